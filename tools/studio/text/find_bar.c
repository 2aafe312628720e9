#include "tools/studio/text/find_bar.h"

#include "runtime/text/messages.h"

#include <string.h>

enum { FIND_HERE, FIND_NEXT, FIND_PREVIOUS, FIND_CLOSE };

static Range last_match(const Source *source, const char *wanted, Range within)
{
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
    bool back = way == FIND_PREVIOUS;
    Range match = (back ? last_match : place_find)(&document->source, wanted, back ? before : after);
    if (!match.end)
        match = (back ? last_match : place_find)(&document->source, wanted, back ? after : before);
    bar->found = match.end || !*wanted;
    bar->searched = bar->field->document->revision;
    if (match.end)
        document_select(document, match.start, match.end);
}

static void run(void *target, int command, int value)
{
    (void)value;
    FindBar *bar = target;
    if (command != FIND_CLOSE) {
        search(bar, command);
        return;
    }
    bar->open = false;
    ui_focus(bar->pane->ui, bar->pane);
}

static bool on_key(void *target, const Event *event)
{
    FindBar *bar = target;
    bool finds =
        event->key == SDLK_F3 || (event->key == SDLK_RETURN && !event->ctrl && ui_has_focus(bar->pane->ui, bar->field));
    if (event->kind != EVENT_KEY || !(finds || (event->key == SDLK_ESCAPE && bar->open)))
        return false;
    run(bar, !finds ? FIND_CLOSE : event->shift ? FIND_PREVIOUS : FIND_NEXT, 0);
    return true;
}

void find_bar_init(FindBar *bar, Arena *arena, TextPane *pane)
{
    *bar = (FindBar){pane, text_field_new(arena, TEXT_ONE_LINE, "sought", ""), .found = true};
    bar->field->placeholder = N_("Find");
    bar->field->first = on_key;
    bar->field->owner = bar;
}

void find_bar_open(FindBar *bar)
{
    Arena *arena = arena_new();
    const char *selected = document_part(bar->pane->document, arena, document_selection(bar->pane->document));
    Document *field = bar->field->document;
    if (*selected && !strchr(selected, '\n'))
        document_set_text(field, selected);
    document_select(field, 0, document_size(field));
    bar->open = true;
    ui_focus(bar->pane->ui, bar->field);
    arena_free(arena);
}

void find_bar_draw(FindBar *bar, Ui *ui, Rect *area)
{
    ui_listen(ui, on_key, bar);
    bar->pane->sought = NULL;
    if (!bar->open)
        return;
    if (bar->searched != bar->field->document->revision)
        search(bar, FIND_HERE);
    bar->pane->sought = text_pane_text(bar->field);
    Rect row = cut_top(area, scaled(ui, BUTTON_HEIGHT));
    cut_top(area, scaled(ui, 6));
    Button buttons[] = {{"↑", N_("Previous match"), .handler = {run, bar, FIND_PREVIOUS, 0}, .icon_only = true},
                        {"↓", N_("Next match"), .handler = {run, bar, FIND_NEXT, 0}, .icon_only = true},
                        {"✕", N_("Stop searching"), .handler = {run, bar, FIND_CLOSE, 0}, .icon_only = true}};
    Rect right = cut_right(&row, ui_row_width(ui, buttons, COUNT_OF(buttons)));
    cut_right(&row, scaled(ui, 6));
    text_pane_draw(bar->field, ui, row);
    ui_button_row(ui, right, buttons, COUNT_OF(buttons), 0);
    if (!bar->found)
        ui_label(ui, cut_top(area, scaled(ui, 22)), ui_pen(ui, TEXT_SMALL, RED), ALIGN_LEFT,
                 _("That is not in the text."));
}
