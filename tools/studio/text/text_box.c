#include "tools/studio/text/text_box.h"

#include "compiler/compile.h"

/* The list of words. */

enum { MOST_SHOWN = 6 };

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
    bool has_start = offer->range.start < document->cursor || text_pane_is_karel(pane);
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
    return cut_short && word->kind != WORD_PROCEDURE && text_pane_is_karel(pane);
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

static bool completion_listen(Completion *completion, const Event *event)
{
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
static void problem_list_gather(ProblemList *list, Ui *ui, const Diagnostics *found_by_run, const Hand *hand)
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
    /* So do warnings among cards, where each new procedure starts empty and uncalled. */
    bool uses_cards = building && hand->written == document->revision;
    *list = (ProblemList){.pane = pane};
    ARRAY_EACH (const Problem, problem, all) {
        bool unfinished = analysed->analysis ? edit_is_unfinished(analysed->analysis, problem, document->cursor)
                                             : line_of(list, problem) >= document_line_at(document, document->cursor);
        bool waits = writing || building;
        if (problem->range.end)
            waits = (writing && unfinished) || (uses_cards && !is_error(problem));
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

/* The box. */

enum { BOX_UNDO, BOX_REDO, BOX_REMOVE, BOX_FIND, BOX_COMMENT, BOX_OFFER_TONGUES, BOX_TRANSLATE, BOX_SAVE };

/* It gets each of the pane's events first. */
static bool listen_first(void *target, const Event *event)
{
    TextBox *box = target;
    return !box->pane->is_read_only && (completion_listen(&box->completion, event) || hand_listen(&box->hand, event));
}

TextBox *text_box_new(TextFile *file, FrontOptions front)
{
    const KeptFileOptions *options = &file->kept->options;
    const ProgramLanguage *named = language_of_file(options->path);
    const ProgramLanguage *language = named ? named : IN_KAREL; /* Either robot's would do: the text decides. */
    TextPane *pane = text_pane_new(file->arena, TEXT_PROGRAM, "text", file->document);
    TextBox *box = ARENA_NEW(file->arena, TextBox, 1);
    *box = (TextBox){file,
                     file->kept,
                     file->document,
                     pane,
                     .completion.pane = pane,
                     .hand.pane = pane,
                     .palette.hand = &box->hand,
                     .problems.pane = pane};
    find_bar_init(&box->find, file->arena, pane);
    pane->typing.language = language;
    pane->typing.front = front;
    pane->first = listen_first;
    pane->owner = box;
    if (language->main_heading)
        return box;
    pane->placeholder = N_("Drag a card here, or type.");
    /* A level goes on where its text ends, but is first read from its start. */
    if (options->saves_itself && file->document->cursor == 0) {
        document_select(file->document, document_size(file->document), document_size(file->document));
        pane->followed.revision = file->document->revision;
        pane->followed.cursor = file->document->cursor;
    }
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
    bool dragged = text_pane_drag_on(box->pane) || hand_scroll(&box->hand);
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

/* The text decides between the robots. */
static const ProgramLanguage *language_of(TextBox *box)
{
    const Analysis *analysis = typing_analysed(&box->pane->typing)->analysis;
    return analysis ? &program_languages[edit_tree(analysis)->language] : IN_C;
}

/* Several lines stay selected, so that doing it again brings them back. */
static void comment(TextBox *box)
{
    TextPane *pane = box->pane;
    Arena *arena = arena_new();
    Range selection = document_selection(box->document);
    Change change = edit_comment(arena, document_span(box->document, selection), language_of(box));
    if (!pane->is_read_only && typing_has_room(&pane->typing, change.range, strlen(change.text))) {
        text_pane_apply(pane, change);
        if (selection.end > selection.start)
            document_select(box->document, change.range.start, change.cursor);
    }
    arena_free(arena);
}

/* The cursor keeps to its line. */
static void translate(TextBox *box, Tongue tongue)
{
    Document *document = box->document;
    Translation translation = edit_translate(typing_analysed(&box->pane->typing)->analysis, tongue);
    box->offers_tongues = translation.refusal != NULL;
    if (translation.refusal) {
        box->refusal = translation.refusal;
        box->refused_analysis = box->pane->typing.analyses;
    } else if (translation.change.text) {
        int line = document_line_at(document, document->cursor);
        text_pane_apply(box->pane, translation.change);
        document_leave_cursor(document, document_line(document, MIN(line, document_line_count(document) - 1)).end);
    }
}

static void run(void *target, int command, int value)
{
    TextBox *box = target;
    Document *document = box->document;
    switch (command) {
    case BOX_UNDO: document_undo(document); break;
    case BOX_REDO: document_redo(document); break;
    case BOX_REMOVE: text_pane_apply(box->pane, removal(box)); break;
    case BOX_FIND: find_bar_open(&box->find, value); break;
    case BOX_COMMENT: comment(box); break;
    case BOX_OFFER_TONGUES: box->offers_tongues = !box->offers_tongues; break;
    case BOX_TRANSLATE: translate(box, (Tongue)value); break;
    default: kept_file_save(box->file);
    }
    if (box->pane->ui && ui_has_focus(box->pane->ui, box->pane))
        ui_focus(box->pane->ui, box->pane); /* so that an on-screen keyboard stays up */
}

static int shown_tools(TextBox *box)
{
    int tools = box->pane->is_read_only ? 0 : ~box->hidden_tools & (2 * TOOL_SAVED - 1);
    return text_pane_is_karel(box->pane) ? tools : tools & ~TOOL_TRANSLATE;
}

static void draw_tools(TextBox *box, Layout *column)
{
    Ui *ui = column->ui;
    const Document *document = box->document;
    const KeptFile *file = box->file;
    static const char *const comment_signs[PROGRAM_LANGUAGE_COUNT] = {"; …", "(…)", "//"};
    static const char *const tongue_signs[] = {[TONGUE_CS] = "CS", [TONGUE_EN] = "EN", [TONGUE_ES] = "ES"};
    const Analysis *analysis = typing_analysed(&box->pane->typing)->analysis;
    bool is_empty = document_size(document) == 0;
    const struct {
        int tool;
        Button button;
    } all[] = {
        {TOOL_UNDO,
         {"↶", N_("Undo"), .handler = {run, box, BOX_UNDO, 0}, .disabled = !document_can_undo(document),
          .icon_only = true}},
        {TOOL_UNDO,
         {"↷", N_("Redo"), .handler = {run, box, BOX_REDO, 0}, .disabled = !document_can_redo(document),
          .icon_only = true}},
        {TOOL_TAKE_AWAY, {"⌫", N_("Take away"), .handler = {run, box, BOX_REMOVE, 0}, .disabled = is_empty}},
        {TOOL_FIND, {"⚲", N_("Find"), .handler = {run, box, BOX_FIND, false}, .icon_only = true}},
        {TOOL_COMMENT,
         {comment_signs[language_of(box) - program_languages], N_("Make a comment, or code again"),
          .handler = {run, box, BOX_COMMENT, 0}, .disabled = is_empty, .icon_only = true}},
        {TOOL_TRANSLATE,
         {tongue_signs[analysis ? edit_tongue(analysis) : TONGUE_CS], N_("Translate the program"),
          .handler = {run, box, BOX_OFFER_TONGUES, 0}, .lit = box->offers_tongues, .disabled = is_empty,
          .icon_only = true}},
    };
    int shown = shown_tools(box);
    Button buttons[COUNT_OF(all) + 1];
    int count = 0;
    for (int i = 0; i < COUNT_OF(all); i++)
        if (shown & all[i].tool)
            buttons[count++] = all[i].button;
    buttons[count] = (Button){.label = N_("Save"), .handler = {run, box, BOX_SAVE, 0}, .style = BUTTON_PRIMARY};
    bool waits = kept_file_trouble(file) || (!file->options.saves_itself && kept_file_is_unsaved(file));
    if (box->pane->is_read_only && !waits)
        return;
    /* In a narrow box they take two rows, with room kept for Save. */
    int across = layout_columns(column, ui->size.control);
    int first = count + (waits || !file->options.saves_itself ? 2 : 0) > across ? MIN(across, count) : 0;
    if (first > 0)
        layout_buttons(column, buttons, first);
    Rect row = layout_next(column, ui->size.control);
    Rect tools = row;
    if ((shown & TOOL_SAVED) && !waits) /* The tick always has its room, and its label if the tools leave enough. */
        tools.width -= ui->size.line;
    ui_button_row(ui, tools, buttons + first, count - first + waits, count - first);
    if ((shown & TOOL_SAVED) && !waits && file->version->source && !ui->forgets) {
        Button saved = {"✓", .label = N_("Saved")};
        Layout rest = ui_row(ui, row, GAP_NONE);
        layout_next(&rest, MIN(tools.width, ui_row_width(ui, buttons + first, count - first)));
        saved.icon_only = ui_button_width(ui, &saved) > rest.rest.width;
        layout_last_button(&rest, &saved);
    }
}

static void add_shortcuts(TextBox *box, Ui *ui)
{
    ui_shortcut(ui, SDLK_f, true, (Handler){run, box, BOX_FIND, false});
    ui_shortcut(ui, SDLK_h, true, (Handler){run, box, BOX_FIND, true});
    ui_shortcut(ui, SDLK_s, true, (Handler){run, box, BOX_SAVE, 0});
    /* Czech and Spanish keyboards have no key of its own for a slash. */
    ui_shortcut(ui, SDLK_SLASH, true, (Handler){run, box, BOX_COMMENT, 0});
    ui_shortcut(ui, SDLK_k, true, (Handler){run, box, BOX_COMMENT, 0});
}

static void draw_tongues(TextBox *box, Layout *column)
{
    if (!box->offers_tongues || !(shown_tools(box) & TOOL_TRANSLATE))
        return;
    Tongue present = edit_tongue(typing_analysed(&box->pane->typing)->analysis);
    Button buttons[TONGUE_COUNT];
    for (int i = 0; i < TONGUE_COUNT; i++)
        buttons[i] = (Button){.text = tongue_name((Tongue)i),
                              .name = arena_printf(column->ui->arena, "translate to %s", tongue_codes[i]),
                              .handler = {run, box, BOX_TRANSLATE, i},
                              .lit = i == (int)present};
    layout_buttons(column, buttons, TONGUE_COUNT);
    if (box->refusal && box->refused_analysis == box->pane->typing.analyses)
        layout_note(column, NOTE_WARNING, box->refusal);
}

int text_box_palette_width(TextBox *box, Ui *ui, int height)
{
    return box->pane->is_read_only ? 0 : palette_width(&box->palette, ui, height);
}

void text_box_draw_palette(TextBox *box, Ui *ui, Rect rect)
{
    if (rect.width > 0)
        palette_draw(&box->palette, ui, rect);
}

void text_box_draw(TextBox *box, Ui *ui, Rect rect)
{
    box->pane->ui = ui;
    box->hand.reach = rect;
    ui_card(ui, rect);
    if (ui_has_focus(ui, box->pane))
        canvas_outline(&ui->canvas, rect, scaled(ui, CORNER), scaled(ui, 2), BLUE);
    Layout column = ui_column(ui, ui_inset(ui, rect, GAP_TIGHT), GAP_TIGHT);
    draw_tools(box, &column);
    add_shortcuts(box, ui);
    box->pane->room = column.rest.height;
    draw_tongues(box, &column);
    find_bar_draw(&box->find, &column);
    problem_list_gather(&box->problems, ui, box->found_by_run, &box->hand);
    text_file_draw_notice(box->text_file, &column);
    if (box->pane->refused_paste)
        layout_last_note(
            &column, NOTE_ERROR,
            arena_printf(ui->arena, _("That is too much to paste: a program can have %d MiB."), MOST_FILE_MIB));
    problem_list_draw_message(&box->problems, &column);
    text_pane_draw(box->pane, ui, column.rest);
    problem_list_draw_marks(&box->problems, ui);
}

void text_box_draw_popups(TextBox *box, Ui *ui)
{
    completion_draw(&box->completion, ui);
    hand_draw(&box->hand, ui);
}

void text_box_draw_over(TextBox *box, Ui *ui)
{
    text_box_draw_popups(box, ui);
    text_file_draw_question(box->text_file, ui);
}
