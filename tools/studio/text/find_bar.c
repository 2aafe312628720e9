#include "tools/studio/text/find_bar.h"

enum { FIND_HERE, FIND_NEXT, FIND_PREVIOUS, FIND_CLOSE, FIND_TOGGLE_REPLACING, FIND_REPLACE, FIND_REPLACE_ALL };

static Range first_or_last_match(const Source *source, const char *wanted, Range within, int way)
{
    if (way != FIND_PREVIOUS)
        return place_find(source, wanted, within);
    Range last = {0};
    for (Range match; (match = place_find(source, wanted, within)).end; within.start = match.end)
        last = match;
    return last;
}

/* It goes round from the end of the text to its start. */
static void search(FindBar *bar, int way)
{
    Document *document = bar->pane->document;
    const char *wanted = text_pane_text(bar->field);
    Range selection = document_selection(document);
    int from = way == FIND_NEXT ? selection.end : selection.start;
    Range before = {0, from};
    Range after = {from, document_size(document)};
    Range match = first_or_last_match(&document->source, wanted, way == FIND_PREVIOUS ? before : after, way);
    if (!match.end)
        match = first_or_last_match(&document->source, wanted, way == FIND_PREVIOUS ? after : before, way);
    bar->found = match.end || !*wanted;
    bar->searched = bar->field->document->revision;
    if (match.end)
        document_select(document, match.start, match.end);
}

/* The selection, if it is a match. Either way, the next match is then selected. */
static void replace_one(FindBar *bar)
{
    Document *document = bar->pane->document;
    Range selection = document_selection(document);
    Range match = place_find(&document->source, text_pane_text(bar->field), selection);
    if (match.end && match.start == selection.start && match.end == selection.end) {
        const char *text = text_pane_text(bar->replacement);
        if (typing_has_room(&bar->pane->typing, match, strlen(text)))
            typing_apply(&bar->pane->typing, (Change){match, text, match.start + (int)strlen(text)}, (Change){0});
    }
    search(bar, FIND_NEXT);
}

/* As one change, from the first match to the last, since the rest of the text moves with each. */
static void replace_all(FindBar *bar)
{
    Document *document = bar->pane->document;
    const Source *source = &document->source;
    Range rest = {0, document_size(document)};
    Range changed = {0};
    Stream out = {0};
    bool fits = true;
    bar->replaced = 0;
    for (Range match; fits && (match = place_find(source, text_pane_text(bar->field), rest)).end;
         rest.start = match.end) {
        if (bar->replaced++ == 0)
            changed.start = changed.end = match.start;
        stream_write(&out, source->text + changed.end, (size_t)(match.start - changed.end));
        stream_put(&out, text_pane_text(bar->replacement));
        changed.end = match.end;
        fits = typing_has_room(&bar->pane->typing, changed, out.size);
    }
    Arena *arena = arena_new();
    const char *text = stream_close(&out, arena);
    if (fits && bar->replaced > 0)
        typing_apply(&bar->pane->typing, (Change){changed, text, changed.start + (int)strlen(text)}, (Change){0});
    arena_free(arena);
    bar->replaced = fits ? bar->replaced : -1;
    bar->replaced_in = document->revision;
}

static void run_find(void *target, int command, int value)
{
    (void)value;
    FindBar *bar = target;
    switch (command) {
    case FIND_CLOSE:
        bar->open = false;
        ui_focus(bar->pane->ui, bar->pane);
        break;
    case FIND_TOGGLE_REPLACING: bar->replaces = !bar->replaces; break;
    case FIND_REPLACE: replace_one(bar); break;
    case FIND_REPLACE_ALL: replace_all(bar); break;
    default: search(bar, command);
    }
}

static bool on_find_key(void *target, const Event *event)
{
    FindBar *bar = target;
    if (event->kind != EVENT_KEY)
        return false;
    bool is_enter_in_field = event->key == SDLK_RETURN && !event->ctrl && ui_has_focus(bar->pane->ui, bar->field);
    if (event->key == SDLK_F3 || is_enter_in_field)
        search(bar, event->shift ? FIND_PREVIOUS : FIND_NEXT);
    else if (event->key == SDLK_ESCAPE && bar->open)
        run_find(bar, FIND_CLOSE, 0);
    else
        return false;
    return true;
}

void find_bar_init(FindBar *bar, Arena *arena, TextPane *pane)
{
    *bar = (FindBar){pane, text_field_new(arena, TEXT_ONE_LINE, "sought", ""),
                     text_field_new(arena, TEXT_ONE_LINE, "replacement", ""), .found = true};
    bar->field->placeholder = N_("Find");
    bar->replacement->placeholder = N_("Replace with");
    bar->replacement->on_enter = (Handler){run_find, bar, FIND_REPLACE, 0};
    bar->field->first = bar->replacement->first = on_find_key;
    bar->field->owner = bar->replacement->owner = bar;
}

void find_bar_open(FindBar *bar, bool replaces)
{
    Arena *arena = arena_new();
    const char *selected = document_part(bar->pane->document, arena, document_selection(bar->pane->document));
    Document *field = bar->field->document;
    if (*selected && !strchr(selected, '\n'))
        document_set_text(field, selected);
    document_select(field, 0, document_size(field));
    bar->open = true;
    bar->replaces = replaces && !bar->pane->is_read_only;
    ui_focus(bar->pane->ui, bar->field);
    arena_free(arena);
}

static void draw_field(Layout *column, TextPane *field, Button *buttons, int count)
{
    Ui *ui = column->ui;
    Layout row = ui_row(ui, layout_next(column, ui->size.control), GAP_TIGHT);
    Rect right = layout_last(&row, MIN(ui_row_width(ui, buttons, count), row.rest.width - ui->size.control));
    text_pane_draw(field, ui, row.rest);
    ui_button_row(ui, right, buttons, count, 0);
}

static void draw_outcome(const FindBar *bar, Layout *column)
{
    Ui *ui = column->ui;
    int count = bar->replaced_in == bar->pane->document->revision ? bar->replaced : 0;
    if (count > 0)
        layout_label(column, ui_pen(ui, TEXT_SMALL, GREEN), arena_printf(ui->arena, _("Replaced: %d"), count));
    else if (count < 0)
        layout_label(column, ui_pen(ui, TEXT_SMALL, RED), _("The program would be too long."));
    else if (!bar->found)
        layout_label(column, ui_pen(ui, TEXT_SMALL, RED), _("That is not in the text."));
}

void find_bar_draw(FindBar *bar, Layout *column)
{
    Ui *ui = column->ui;
    ui_listen(ui, on_find_key, bar);
    bar->pane->sought = NULL;
    if (!bar->open)
        return;
    if (bar->searched != bar->field->document->revision) {
        bar->replaced = 0;
        search(bar, FIND_HERE);
    }
    bar->pane->sought = text_pane_text(bar->field);
    Button finding[] = {{"↑", N_("Previous match"), .handler = {run_find, bar, FIND_PREVIOUS, 0}, .icon_only = true},
                        {"↓", N_("Next match"), .handler = {run_find, bar, FIND_NEXT, 0}, .icon_only = true},
                        {"⇄", N_("Find and replace"), .handler = {run_find, bar, FIND_TOGGLE_REPLACING, 0},
                         .lit = bar->replaces, .disabled = bar->pane->is_read_only, .icon_only = true},
                        {"✕", N_("Stop searching"), .handler = {run_find, bar, FIND_CLOSE, 0}, .icon_only = true}};
    Button replacing[] = {{.label = N_("Replace one"), .handler = {run_find, bar, FIND_REPLACE, 0}},
                          {.label = N_("All"), .handler = {run_find, bar, FIND_REPLACE_ALL, 0}}};
    draw_field(column, bar->field, finding, COUNT_OF(finding));
    if (bar->replaces)
        draw_field(column, bar->replacement, replacing, COUNT_OF(replacing));
    draw_outcome(bar, column);
}
