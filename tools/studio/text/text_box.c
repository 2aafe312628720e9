#include "tools/studio/text/text_box.h"

#include "compiler/compile.h"

#include <stdlib.h>

/* The list of words. */

enum { MOST_SHOWN = 6 };

static bool is_karel(TextPane *pane)
{
    return edit_tree(typing_analysed(&pane->typing)->analysis)->language == KAREL_LANGUAGE_KAREL;
}

static bool is_open(Completion *completion)
{
    TextPane *pane = completion->pane;
    const Document *document = pane->document;
    if (!completion->wanted || !pane->typing.language->has_tree || !typing_is_under_way(&pane->typing))
        return false;
    bool shows_run = pane->highlight.lit.end && !completion->asked;
    if (shows_run || !pane->ui || !ui_has_focus(pane->ui, pane))
        return false;
    AnalysedText *analysed = typing_analysed(&pane->typing);
    completion->offer = analysed_completions(analysed, document->cursor);
    const Completions *offer = &completion->offer;
    completion->chosen = MAX(0, MIN(completion->chosen, offer->words.count - 1));
    /* Robotín's next instruction could be anything, and the rest of a word may already stand after the cursor. */
    bool has_start = offer->range.start < document->cursor || is_karel(pane);
    bool at_end = place_word(&document->source, document->cursor).end <= document->cursor ||
                  document->source.text[document->cursor] == ' ';
    bool on_text =
        place_after_blanks(&document->source, document_line_round(document, document->cursor).start) < document->cursor;
    bool opens_by_itself = !offer->complete && has_start && at_end && on_text;
    return offer->words.count > 0 && (completion->asked || opens_by_itself);
}

/* SCHOD may be a whole name that is yet to be defined, though SCHODY exists. So may any word of Robotín. */
static bool takes_enter(const Completion *completion)
{
    TextPane *pane = completion->pane;
    if (completion->picked || completion->asked)
        return true;
    const Word *word = &completion->offer.words.items[completion->chosen];
    Arena *arena = arena_new();
    const char *key = unicode_loose_key(arena, word->text, strchr(word->text, '\0'));
    const char *typed = span_loose_key(arena, document_span(pane->document, completion->offer.range));
    bool cut_short = *typed && strlen(key) > strlen(typed) && key[strlen(typed)] != ' ';
    arena_free(arena);
    return cut_short && word->kind != WORD_PROCEDURE && is_karel(pane);
}

static void write_word(void *target, int command, int index)
{
    (void)command;
    Completion *completion = target;
    Typing *typing = &completion->pane->typing;
    document_select(typing->document, completion->offer.range.start, completion->offer.range.end);
    typing_type(typing, completion->offer.words.items[index].text);
    /* After "KDYŽ " come the conditions. */
    *completion =
        (Completion){completion->pane, .wanted = text_pane_text(completion->pane)[typing->document->cursor - 1] == ' '};
}

static bool take_key(Completion *completion, SDL_Keycode key)
{
    int count = completion->offer.words.count;
    if (key == SDLK_UP || key == SDLK_DOWN) {
        completion->chosen = (completion->chosen + (key == SDLK_UP ? count - 1 : takes_enter(completion))) % count;
        completion->picked = true;
    } else if (key == SDLK_TAB || (key == SDLK_RETURN && takes_enter(completion))) {
        write_word(completion, 0, completion->chosen);
    } else if (key == SDLK_ESCAPE) {
        completion->wanted = false;
    } else {
        return false;
    }
    return true;
}

/* It gets each of the pane's events first. */
static bool completion_listen(void *target, const Event *event)
{
    Completion *completion = target;
    TextPane *pane = completion->pane;
    bool is_key = event->kind == EVENT_KEY;
    if (is_key && event->ctrl && event->key == SDLK_SPACE) {
        *completion = (Completion){pane, true, .asked = true};
        typing_resume(&pane->typing);
        return true;
    }
    if (is_key && !event->ctrl && !event->alt && is_open(completion) && take_key(completion, event->key))
        return true;
    bool dismisses = is_key && (event->key == SDLK_RETURN || event->key == SDLK_DELETE);
    if (event->kind == EVENT_TEXT)
        *completion = (Completion){pane, .wanted = true};
    else if (event->kind == EVENT_PRESS || dismisses)
        completion->wanted = false;
    return false;
}

static void draw_completion(Completion *completion, Ui *ui, Rect rect, int index)
{
    const char *text = text_printable(ui->arena, completion->offer.words.items[index].text);
    Area area = {arena_printf(ui->arena, "complete %s", text), .pointer = POINTER_HAND};
    ui_add_zone(ui, (Zone){ZONE_BUTTON, rect, .area = area, .handler = {write_word, completion, 0, index}});
    bool lit = index == completion->chosen && takes_enter(completion);
    if (lit || ui_hovers(ui, rect))
        canvas_rounded(&ui->canvas, rect, ui->size.tight_gap, lit ? SKY : PALE);
    Layout row = ui_row(ui, rect_middle(rect, rect.width - ui->size.gap), GAP_NONE);
    if (index == completion->chosen)
        layout_last(&row, ui_label(ui, row.rest, ui_pen(ui, TEXT_SMALL, SOFT_INK), ALIGN_RIGHT, lit ? "Enter" : "Tab"));
    Pen pen = completion->pane->font.pen;
    pen.colour = INK;
    ui_label(ui, row.rest, pen, ALIGN_LEFT, text);
}

static void completion_draw(Completion *completion, Ui *ui)
{
    const TextPane *pane = completion->pane;
    if (!is_open(completion))
        return;
    const WordList *words = &completion->offer.words;
    Rect word = text_pane_cells(pane, completion->offer.range);
    if (!rect_contains(pane->view, rect_centre(word)))
        return;
    int row_height = MAX(ui->size.target, pane->font.line_height + ui->size.tight_gap);
    int margin = ui->size.tight_gap;
    Pen small = ui_pen(ui, TEXT_SMALL, SOFT_INK);
    const char *help = words->items[completion->chosen].help;
    Rect list = {.width = ui->size.pane};
    list.height = 2 * margin + ui_paragraph_height(small, list.width - 4 * margin, help);
    int room = MAX(word.y, ui->canvas.height - word.y - word.height) - list.height;
    int shown = MAX(1, MIN(MIN(words->count, MOST_SHOWN), room / row_height));
    int first = MAX(0, completion->chosen - shown + 1);
    list.height += shown * row_height;
    list.x = MAX(0, MIN(word.x - 2 * margin, ui->canvas.width - list.width));
    list.y = word.y + word.height + list.height <= ui->canvas.height ? word.y + word.height : word.y - list.height;
    draw_popup(ui, list);
    ui_add_zone(ui, (Zone){ZONE_BUTTON, list, .area.name = "completions"});
    Layout column = ui_column(ui, ui_inset(ui, list, GAP_TIGHT), GAP_NONE);
    for (int i = first; i < first + shown; i++)
        draw_completion(completion, ui, layout_next(&column, row_height), i);
    column.rest = rect_middle(column.rest, list.width - 4 * margin);
    layout_text(&column, small, help);
}

/* Finding. */

enum { FIND_HERE, FIND_NEXT, FIND_PREVIOUS, FIND_CLOSE };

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

static void run_find(void *target, int command, int value)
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

static void find_bar_init(FindBar *bar, Arena *arena, TextPane *pane)
{
    *bar = (FindBar){pane, text_field_new(arena, TEXT_ONE_LINE, "sought", ""), .found = true};
    bar->field->placeholder = N_("Find");
    bar->field->first = on_find_key;
    bar->field->owner = bar;
}

static void find_bar_open(FindBar *bar)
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

/* Draw it before the pane. */
static void find_bar_draw(FindBar *bar, Layout *column)
{
    Ui *ui = column->ui;
    ui_listen(ui, on_find_key, bar);
    bar->pane->sought = NULL;
    if (!bar->open)
        return;
    if (bar->searched != bar->field->document->revision)
        search(bar, FIND_HERE);
    bar->pane->sought = text_pane_text(bar->field);
    Layout row = ui_row(ui, layout_next(column, ui->size.control), GAP_TIGHT);
    Button buttons[] = {{"↑", N_("Previous match"), .handler = {run_find, bar, FIND_PREVIOUS, 0}, .icon_only = true},
                        {"↓", N_("Next match"), .handler = {run_find, bar, FIND_NEXT, 0}, .icon_only = true},
                        {"✕", N_("Stop searching"), .handler = {run_find, bar, FIND_CLOSE, 0}, .icon_only = true}};
    Rect right = layout_last(&row, ui_row_width(ui, buttons, COUNT_OF(buttons)));
    text_pane_draw(bar->field, ui, row.rest);
    ui_button_row(ui, right, buttons, COUNT_OF(buttons), 0);
    if (!bar->found)
        layout_label(column, ui_pen(ui, TEXT_SMALL, RED), _("That is not in the text."));
}

/* Problems. */

enum { PROBLEM_SHOW, PROBLEM_NEXT, PROBLEM_REPAIR, MOST_REPAIRS = 3 };

static bool is_error(const Problem *problem)
{
    return problem->diagnostic->severity == SEVERITY_ERROR;
}

static int line_of(const ProblemList *list, const Problem *problem)
{
    return problem->range.end ? document_line_at(list->pane->document, problem->range.start) : -1;
}

static int rank(const ProblemList *list, const Problem *problem)
{
    const Document *document = list->pane->document;
    bool on_line = line_of(list, problem) == document_line_at(document, document->cursor);
    bool at_cursor = on_line && problem->range.start <= document->cursor && document->cursor <= problem->range.end;
    return 2 * (on_line + at_cursor) + is_error(problem);
}

/* Call it first in a pass. C has only the problems that are given, which may be NULL. */
static void problem_list_gather(ProblemList *list, Ui *ui, const Diagnostics *found_by_run)
{
    TextPane *pane = list->pane;
    const Document *document = pane->document;
    const AnalysedText *analysed = typing_analysed(&pane->typing);
    Problems all = analysed->problems;
    if (!analysed->analysis && found_by_run)
        all = edit_problems_of_c(ui->arena, &document->source, found_by_run);
    bool writing = typing_is_under_way(&pane->typing) && ui_has_focus(ui, pane);
    /* What is about the whole file, such as a missing main program, waits longer: the palette's clicks write too. */
    bool building = analysed->analysis && ui_has_focus(ui, pane) && document_can_undo(document) &&
                    pane->typing.finished_revision != document->revision;
    *list = (ProblemList){.pane = pane};
    ARRAY_EACH (const Problem, problem, all) {
        bool unfinished = analysed->analysis ? edit_is_unfinished(analysed->analysis, problem, document->cursor)
                                             : line_of(list, problem) >= document_line_at(document, document->cursor);
        bool waits = writing || building;
        if (problem->range.end)
            waits = writing && unfinished;
        if (!waits && document_size(document) > 0)
            ARRAY_PUSH(ui->arena, list->shown, *problem);
    }
    ARRAY_EACH (const Problem, problem, list->shown)
        if (!list->current || rank(list, problem) > rank(list, list->current))
            list->current = problem;
}

static void run_problem(void *target, int command, int value)
{
    ProblemList *list = target;
    const Problem *problem = list->current;
    if (command == PROBLEM_REPAIR) {
        text_pane_apply(list->pane, problem->repairs.items[value].change);
        return;
    }
    int cursor = list->pane->document->cursor;
    if (command == PROBLEM_NEXT) {
        problem = list->shown.items;
        for (int i = list->shown.count - 1; i >= 0; i--)
            if (list->shown.items[i].range.start > cursor)
                problem = &list->shown.items[i];
    }
    text_pane_select(list->pane, (Range){problem->range.start, problem->range.start});
}

static Button repair_button(ProblemList *list, const Ui *ui, int index)
{
    Arena *arena = ui->arena;
    const char *label = list->current->repairs.items[index].label;
    Handler repair = {run_problem, list, PROBLEM_REPAIR, index};
    if (index > 0)
        return (Button){.text = label, .name = arena_printf(arena, "repair %d", index + 1), repair};
    if (!ui->for_fingers)
        label = arena_printf(arena, "%s (F2)", label);
    return (Button){.text = label, "repair", repair, BUTTON_PRIMARY, .key = SDLK_F2};
}

static void problem_list_draw_message(ProblemList *list, Layout *column)
{
    Ui *ui = column->ui;
    const Problem *problem = list->current;
    if (!problem)
        return;
    Button buttons[MOST_REPAIRS + 1];
    int count = MIN(problem->repairs.count, MOST_REPAIRS);
    for (int i = 0; i < count; i++)
        buttons[i] = repair_button(list, ui, i);
    Handler next = {run_problem, list, PROBLEM_NEXT, 0};
    ui_shortcut(ui, SDLK_F4, false, next);
    if (list->shown.count > 1)
        buttons[count++] = (Button){
            "↓", .text = arena_printf(ui->arena, "%d/%d", (int)(problem - list->shown.items) + 1, list->shown.count),
            .name = "next problem", .handler = next};
    const char *text = diagnostic_summary(ui->arena, problem->diagnostic);
    /* Advice about options is no help in a window. */
    if (strstr(text, " --"))
        text = problem->diagnostic->message;
    text = sentence_at_line(ui->arena, line_of(list, problem) + 1, text);
    Rect note = layout_last_notice(column, is_error(problem) ? NOTE_ERROR : NOTE_WARNING, text, buttons, count);
    ui_add_zone(ui, (Zone){ZONE_BUTTON, note, .area = {"problem", .pointer = POINTER_HAND},
                           .handler = {run_problem, list, PROBLEM_SHOW, 0}});
}

/* An error's is a zigzag, and a warning's a row of dots. */
static void underline(Ui *ui, Rect cells, bool error)
{
    double step = 3.5 * ui->scale;
    double y = cells.y + cells.height - 2 * ui->scale;
    for (int i = 0; i * step < cells.width; i++) {
        double rise = (i % 2 ? 1.5 : -1.5) * ui->scale;
        Spot at = {cells.x + i * step, y};
        if (error)
            canvas_line(&ui->canvas, (Spot){at.x, y - rise}, (Spot){at.x + step, y + rise}, 1.5 * ui->scale, RED);
        else if (i % 2)
            canvas_disc(&ui->canvas, at, 1.6 * ui->scale, BROWN);
    }
}

static void mark(const TextPane *pane, Ui *ui, const Problem *problem)
{
    Range rest = problem->range;
    rest.end = MIN(rest.end, document_line_round(pane->document, rest.start).end);
    do {
        underline(ui, text_pane_cells(pane, rest), is_error(problem));
        rest.start = MAX(rest.start + 1, text_pane_row(pane, rest.start).end);
    } while (rest.start < rest.end);
    Rect row = text_pane_cells(pane, problem->range);
    Spot sign = {pane->view.x + pane->view.width - 0.8 * pane->font.cell, rect_centre(row).y};
    canvas_disc(&ui->canvas, sign, 0.75 * pane->font.cell, is_error(problem) ? RED : BROWN);
    font_centred(&ui->canvas, ui_bold(ui, 11, WHITE), sign, is_error(problem) ? "✗" : "!");
}

static void problem_list_draw_marks(const ProblemList *list, Ui *ui)
{
    Rect clip = ui_clip(ui, list->pane->view);
    ARRAY_EACH (const Problem, problem, list->shown)
        if (problem->range.end)
            mark(list->pane, ui, problem);
    ui->canvas.clip = clip;
}

/* The palette. */

enum { PALETTE_TAB, PALETTE_COMMAND, PALETTE_PROCEDURE, PALETTE_COUNT };
enum { TAB_COMMANDS, TAB_CONDITIONS };
enum { FEW_PROCEDURES = 8 };

static void change_count(TextPane *pane, const AnalysedText *analysed, int by)
{
    int cursor = pane->document->cursor;
    Range digits = edit_count(analysed->analysis, cursor);
    long long count = strtoll(analysed->source->text + digits.start, NULL, 10);
    count = MAX(1, MIN(MIN(count, MOST_REPEATS) + by, MOST_REPEATS));
    char text[24];
    int growth = snprintf(text, sizeof text, "%lld", count) - (digits.end - digits.start);
    text_pane_apply(pane, (Change){digits, text, cursor + (cursor >= digits.end ? growth : 0)});
}

static void run_palette(void *target, int command, int value)
{
    WordPalette *palette = target;
    TextPane *pane = palette->pane;
    const AnalysedText *analysed = typing_analysed(&pane->typing);
    if (command == PALETTE_TAB) {
        palette->tab = value;
        palette->scroll.offset = 0;
    } else if (command == PALETTE_COUNT) {
        change_count(pane, analysed, value);
    } else {
        const Word *word = &(command == PALETTE_COMMAND ? analysed->commands : analysed->procedures).items[value];
        text_pane_apply(pane, edit_write(analysed->analysis, pane->document->cursor, word));
    }
}

static Pen help_pen(const Ui *ui)
{
    return ui_pen(ui, 13, SOFT_INK);
}

static int card_height(const Layout *list, const char *help)
{
    const Ui *ui = list->ui;
    int margins = 2 * ui->size.tight_gap;
    return ui->size.line + ui_paragraph_height(help_pen(ui), list->rest.width - margins, help) + margins;
}

static void draw_word(Ui *ui, Rect card, const Word *word, Handler handler)
{
    static const char tints[] = {[WORD_ACTION] = TINT_ACTION,
                                 [WORD_BLOCK] = TINT_KEYWORD,
                                 [WORD_CONDITION] = TINT_VALUE,
                                 [WORD_PROCEDURE] = TINT_NAME};
    const char *text = text_printable(ui->arena, word->text);
    const char *help = *word->help ? text_printable(ui->arena, word->help) : _("Your own command.");
    Pen pen = {scaled(ui, 16), tint_colour(tints[word->kind]), .mono = true, .bold = true};
    canvas_rounded(&ui->canvas, card, scaled(ui, 8), mixed(WHITE, pen.colour, ui_hovers(ui, card) ? 0.2 : 0.08));
    Area area = {arena_printf(ui->arena, "write %s", text), .focus = FOCUS_BY_KEYS, .pointer = POINTER_HAND};
    ui_add_zone(
        ui, (Zone){ZONE_BUTTON, card, .area = area, handler, .words = arena_printf(ui->arena, "%s: %s", text, help)});
    Layout lines = ui_column(ui, ui_inset(ui, card, GAP_TIGHT), GAP_NONE);
    layout_label(&lines, pen, text);
    if (word->kind == WORD_PROCEDURE)
        ui_label(ui, lines.rest, help_pen(ui), ALIGN_LEFT, help);
    else
        layout_text(&lines, help_pen(ui), help);
}

static bool is_taught(const WordPalette *palette, Ui *ui, const char *text)
{
    const char *key = unicode_loose_key(ui->arena, text, text + strcspn(text, " "));
    return !palette->taught || strstr(palette->taught, arena_printf(ui->arena, " %s ", key));
}

static void draw_commands(WordPalette *palette, Layout *list, WordKind kind)
{
    Ui *ui = list->ui;
    const WordList *commands = &typing_analysed(&palette->pane->typing)->commands;
    ARRAY_EACH (const Word, word, *commands)
        if (word->kind == kind && (kind == WORD_CONDITION || is_taught(palette, ui, word->text)))
            draw_word(ui, layout_next(list, card_height(list, word->help)), word,
                      (Handler){run_palette, palette, PALETTE_COMMAND, (int)(word - commands->items)});
}

/* There can be thousands, so all are of one height, and only those near the view are drawn. */
static void draw_procedures(WordPalette *palette, Layout *list)
{
    const WordList *procedures = &typing_analysed(&palette->pane->typing)->procedures;
    int height = card_height(list, "x");
    Rect view = palette->scroll.view;
    for (int i = 0; i < procedures->count; i++) {
        Rect card = layout_next(list, height);
        if (card.y + 3 * height > view.y && card.y - 2 * height < view.y + view.height)
            draw_word(list->ui, card, &procedures->items[i], (Handler){run_palette, palette, PALETTE_PROCEDURE, i});
    }
}

/* ui_tabs() would find no room for both in Spanish. */
static void draw_tabs(WordPalette *palette, Ui *ui, Rect rect)
{
    static const char *const labels[] = {[TAB_COMMANDS] = N_("Commands"), [TAB_CONDITIONS] = N_("Conditions")};
    Pen pen = ui_pen(ui, TEXT_SMALL, INK);
    Layout row = ui_row(ui, rect, GAP_TIGHT);
    double longer_by = font_width(pen, _(labels[0])) - font_width(pen, _(labels[1]));
    for (int i = 0; i < COUNT_OF(labels); i++) {
        Rect tab = i == 0 ? layout_next(&row, layout_share(&row, 0.5) + (int)(longer_by / 2)) : row.rest;
        ui_button(
            ui, tab,
            &(Button){.name = labels[i], .handler = {run_palette, palette, PALETTE_TAB, i}, .lit = palette->tab == i});
        ui_label(ui, tab, pen, ALIGN_CENTRE, _(labels[i]));
    }
}

int text_box_palette_width(TextBox *box, Ui *ui, int height)
{
    (void)height;
    return box->pane->is_read_only ? 0 : ui->size.side;
}

void text_box_draw_palette(TextBox *box, Ui *ui, Rect rect)
{
    WordPalette *palette = &box->palette;
    ui_card(ui, rect);
    Layout column = ui_column(ui, ui_inset(ui, rect, GAP_TIGHT), GAP_TIGHT);
    if (is_taught(palette, ui, "JE") || is_taught(palette, ui, "NENI"))
        draw_tabs(palette, ui, layout_next(&column, ui->size.control));
    Layout list = ui_list_begin(ui, column.rest, GAP_TIGHT, &palette->scroll);
    draw_commands(palette, &list, palette->tab == TAB_COMMANDS ? WORD_ACTION : WORD_CONDITION);
    if (palette->tab == TAB_COMMANDS) {
        bool few = typing_analysed(&palette->pane->typing)->procedures.count <= FEW_PROCEDURES;
        if (few)
            draw_procedures(palette, &list);
        draw_commands(palette, &list, WORD_BLOCK);
        if (!few)
            draw_procedures(palette, &list);
    }
    ui_list_end(&list, &palette->scroll);
}

/* Over the pane: − and + beside the count of the loop that the cursor is in. */
static void draw_counter(WordPalette *palette, Ui *ui)
{
    TextPane *pane = palette->pane;
    const Analysis *analysis = typing_analysed(&pane->typing)->analysis;
    Range digits = analysis ? edit_count(analysis, pane->document->cursor) : (Range){0};
    if (digits.start == digits.end || typing_is_under_way(&pane->typing))
        return;
    Rect clip = ui_clip(ui, pane->view);
    /* They stay under the pointer when the count gets another digit. */
    int row_end = text_pane_row(pane, digits.start).end;
    Rect place = text_pane_cells(pane, (Range){digits.start, row_end});
    int spare_cells = 1 + MAX(1, 3 - (digits.end - digits.start));
    int width = MAX(ui->size.target, place.height + ui->size.tight_gap);
    int growth = MAX(0, ui->size.target - place.height);
    place.y -= MIN(growth / 2, abs(place.y - pane->view.y));
    place.height += growth;
    place.x += place.width + spare_cells * pane->font.cell;
    place.width = 2 * width + ui->size.tight_gap;
    place.x = MIN(place.x, pane->view.x + pane->view.width - place.width);
    Layout row = ui_row(ui, place, GAP_TIGHT);
    Button fewer = {"−", N_("Fewer times"), .handler = {run_palette, palette, PALETTE_COUNT, -1}, .icon_only = true};
    Button more = {"+", N_("More times"), .handler = {run_palette, palette, PALETTE_COUNT, 1}, .icon_only = true};
    ui_button(ui, layout_next(&row, width), &fewer);
    ui_button(ui, row.rest, &more);
    ui->canvas.clip = clip;
}

/* The box. */

enum { BOX_UNDO, BOX_REDO, BOX_REMOVE, BOX_FIND, BOX_SAVE };

TextBox *text_box_new(TextFile *file, FrontOptions front)
{
    const KeptFileOptions *options = &file->kept->options;
    const ProgramLanguage *named = language_of_file(options->path);
    const ProgramLanguage *language = named ? named : IN_KAREL; /* Either robot's would do: the text decides. */
    TextPane *pane = text_pane_new(file->arena, TEXT_PROGRAM, "text", file->document);
    TextBox *box = ARENA_NEW(file->arena, TextBox, 1);
    *box = (TextBox){
        file, file->kept, file->document, pane, .completion.pane = pane, .palette.pane = pane, .problems.pane = pane};
    find_bar_init(&box->find, file->arena, pane);
    pane->typing.language = language;
    pane->typing.front = front;
    pane->first = completion_listen;
    pane->owner = &box->completion;
    if (language->main_heading)
        return box;
    pane->placeholder = N_("Type your program here, or click the commands.");
    /* A level goes on where its text ends. */
    if (options->saves_itself && file->document->cursor == 0)
        document_select(file->document, document_size(file->document), document_size(file->document));
    return box;
}

TextBox *text_box_open(const KeptFileOptions *options, FrontOptions front, Arena *arena, const char **error)
{
    TextFile *file = text_file_open(options, arena, error);
    return file ? text_box_new(file, front) : NULL;
}

void text_box_close(TextBox *box)
{
    text_file_close(box->text_file);
}

Analysis *text_box_analysis(TextBox *box, Arena *keeper)
{
    AnalysedText *analysed = typing_analysed(&box->pane->typing);
    analysed_keep(analysed, keeper);
    return analysed->analysis;
}

bool text_box_look(TextBox *box)
{
    bool dragged = text_pane_drag_on(box->pane);
    return text_file_look(box->text_file) || dragged;
}

void text_box_go_to(TextBox *box, int place)
{
    text_pane_select(box->pane, (Range){place, place});
}

/* The selection, or the statement at the cursor; in C, its line. */
static Change removal(TextBox *box)
{
    const Document *document = box->document;
    const Analysis *analysis = typing_analysed(&box->pane->typing)->analysis;
    Range range = document_selection(document);
    if (range.start < range.end)
        return (Change){range, "", range.start};
    if (analysis)
        return edit_removal(analysis, document->cursor);
    range = document_line_round(document, range.start);
    if (range.start > 0)
        range.start--;
    else
        range.end = place_after(&document->source, range.end);
    return (Change){range, "", range.start};
}

static void run(void *target, int command, int value)
{
    (void)value;
    TextBox *box = target;
    Document *document = box->document;
    switch (command) {
    case BOX_UNDO: document_undo(document); break;
    case BOX_REDO: document_redo(document); break;
    case BOX_REMOVE: text_pane_apply(box->pane, removal(box)); break;
    case BOX_FIND: find_bar_open(&box->find); break;
    default: kept_file_save(box->file);
    }
    if (box->pane->ui && ui_has_focus(box->pane->ui, box->pane))
        ui_focus(box->pane->ui, box->pane); /* so that an on-screen keyboard stays up */
}

static void draw_tools(TextBox *box, Ui *ui, Rect row)
{
    const Document *document = box->document;
    const KeptFile *file = box->file;
    Handler find = {run, box, BOX_FIND, 0};
    Handler save = {run, box, BOX_SAVE, 0};
    Button buttons[] = {
        {"↶", N_("Undo"), .handler = {run, box, BOX_UNDO, 0}, .disabled = !document_can_undo(document),
         .icon_only = true},
        {"↷", N_("Redo"), .handler = {run, box, BOX_REDO, 0}, .disabled = !document_can_redo(document),
         .icon_only = true},
        {"⌫", N_("Take away"), .handler = {run, box, BOX_REMOVE, 0}, .disabled = document_size(document) == 0},
        {"⚲", N_("Find"), .handler = find, .icon_only = true},
        {.label = N_("Save"), .handler = save, .style = BUTTON_PRIMARY},
    };
    int tools = COUNT_OF(buttons) - 1;
    bool waits = kept_file_trouble(file) || (!file->options.saves_itself && kept_file_is_unsaved(file));
    ui_button_row(ui, row, buttons, tools + waits, tools);
    /* It gets the room that is left, so that the tools stay as they are. */
    if (!waits && file->version->source && !ui->forgets) {
        Button saved = {"✓", .label = N_("Saved")};
        Layout rest = ui_row(ui, row, GAP_NONE);
        layout_next(&rest, ui_row_width(ui, buttons, tools));
        saved.icon_only = ui_button_width(ui, &saved) > rest.rest.width;
        if (rest.rest.width >= ui->size.line)
            layout_last_button(&rest, &saved);
    }
    ui_shortcut(ui, SDLK_f, true, find);
    ui_shortcut(ui, SDLK_s, true, save);
}

void text_box_draw(TextBox *box, Ui *ui, Rect rect)
{
    box->pane->ui = ui;
    ui_card(ui, rect);
    if (ui_has_focus(ui, box->pane))
        canvas_outline(&ui->canvas, rect, scaled(ui, CORNER), scaled(ui, 2), BLUE);
    Layout column = ui_column(ui, ui_inset(ui, rect, GAP_TIGHT), GAP_TIGHT);
    draw_tools(box, ui, layout_next(&column, ui->size.control));
    find_bar_draw(&box->find, &column);
    problem_list_gather(&box->problems, ui, box->found_by_run);
    text_file_draw_notice(box->text_file, &column);
    if (box->pane->refused_paste)
        layout_last_note(
            &column, NOTE_ERROR,
            arena_printf(ui->arena, _("That is too much to paste: a program can have %d MiB."), MOST_FILE_MIB));
    problem_list_draw_message(&box->problems, &column);
    text_pane_draw(box->pane, ui, column.rest);
    problem_list_draw_marks(&box->problems, ui);
    draw_counter(&box->palette, ui);
}

void text_box_draw_popups(TextBox *box, Ui *ui)
{
    completion_draw(&box->completion, ui);
}

void text_box_draw_over(TextBox *box, Ui *ui)
{
    text_box_draw_popups(box, ui);
    text_file_draw_question(box->text_file, ui);
}
