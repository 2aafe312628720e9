/* The two steps that are forms for exercise.ini. A field or a switch rewrites its own key in that file's text, and the
 * form is filled again when anything else changes the text. */
#include "tools/studio/teach/steps.h"

#include "tools/school/grade/marks.h"

#include <math.h>

enum { PICK_LANGUAGE, TOGGLE_CHECK, TOGGLE_CONSTRUCT, TOGGLE_REPAIR, TOGGLE_MODE, FIND_PARS };
enum { POINTS = TEXT_KINDS, MAX_MEMORY, PAR_MEMORY, PAR_TIME, ENTRY, FIELD_COUNT };

static const double SECONDS_BETWEEN_LOOKS = 0.1;

static const char *const keys[FIELD_COUNT] = {"title",      "statement",  "hint",     "points",
                                              "max-memory", "par-memory", "par-time", "entry"};

typedef struct {
    Step step;
    long long revision; /* of the file's text that the fields show */
    int language;       /* of the texts */
    TextPane *fields[FIELD_COUNT];
    long long field_revisions[FIELD_COUNT];
    Scroll scroll;

    /* The solver's search for the pars. It is under way while it has jobs. */
    Solving solving;
    Solution least_memory, least_time;
    const char *board;   /* that it is for, as text */
    const char *verdict; /* on the last one, or NULL */
    bool is_proved;
} Form;

static ExerciseSettings settings_of(const Form *form, Arena *arena)
{
    return exercise_settings_read(&form->step.file->document->source, &(Diagnostics){.arena = arena});
}

static void fill(Form *form)
{
    Arena *arena = arena_new();
    ExerciseSettings settings = settings_of(form, arena);
    const int numbers[FIELD_COUNT] = {
        [POINTS] = settings.points, settings.max_memory, settings.par_memory, settings.par_time};
    for (int i = 0; i < FIELD_COUNT; i++) {
        const char *text = numbers[i] ? arena_printf(arena, "%d", numbers[i]) : "";
        if (i == ENTRY && settings.entry)
            text = settings.entry;
        if (i < TEXT_KINDS)
            text = texts_joined(arena, settings.texts[i][form->language], "\n");
        if (i == TEXT_STATEMENT && !exercise_settings_texts(&settings, i).count && form->step.edited->exercise.readme)
            text = form->step.edited->exercise.readme;
        document_reset(form->fields[i]->document, text);
        form->field_revisions[i] = form->fields[i]->document->revision;
    }
    form->revision = form->step.file->document->revision;
    arena_free(arena);
}

static void set(Form *form, Arena *arena, const char *key, Texts values)
{
    Document *document = form->step.file->document;
    document_set_text(document, exercise_settings_rewrite(arena, document->source.text, key, values));
    form->revision = document->revision;
}

static void store_field(Form *form, int index)
{
    Arena *arena = arena_new();
    const Document *document = form->fields[index]->document;
    Texts values = {0};
    if (index != TEXT_HINT)
        ARRAY_PUSH(arena, values, document->source.text);
    for (int line = 0; index == TEXT_HINT && line < document_line_count(document); line++)
        ARRAY_PUSH(arena, values, document_part(document, arena, document_line(document, line)));
    set(form, arena, index < TEXT_KINDS ? exercise_settings_text_key(index, form->language) : keys[index], values);
    form->field_revisions[index] = document->revision;
    arena_free(arena);
}

static void start_solving(Form *form)
{
    Arena *arena = form->step.arena;
    const World *board = world_copy(arena, exercise_board(&form->step.edited->exercise));
    form->board = world_text(arena, board);
    form->least_memory = form->least_time = (Solution){0};
    form->verdict = NULL;
    form->solving = (Solving){.seconds = USUAL_SOLVER_SECONDS};
    ARRAY_PUSH(arena, form->solving.jobs, (SolveJob){board, true, USUAL_SOLVER_STEPS, &form->least_time});
    ARRAY_PUSH(arena, form->solving.jobs, (SolveJob){board, false, USUAL_SOLVER_STEPS, &form->least_memory});
    solving_start(&form->solving);
}

static void stop_solving(void *self)
{
    Form *form = self;
    batch_close(&form->solving.batch);
    form->solving = (Solving){0};
}

/* Returns what to say of them. */
static const char *take_pars(Form *form)
{
    Arena *arena = form->step.arena;
    Solution memory = form->least_memory;
    Solution time = form->least_time;
    form->is_proved = memory.text && time.text && memory.optimal && time.optimal;
    if (!memory.text || !time.text)
        return _("The solver found no program for this board.");
    const char *pars[] = {arena_printf(arena, "%d", memory.memory), arena_printf(arena, "%lld", time.steps)};
    for (int i = 0; i < COUNT_OF(pars); i++)
        set(form, arena, keys[PAR_MEMORY + i], (Texts){.items = &pars[i], .count = 1});
    fill(form);
    const char *proved = _("proved best");
    const char *unproved = _("solver's best, not proved");
    return arena_printf(arena, _("Commands: %s (%s). Time: %s (%s)."), pars[0], memory.optimal ? proved : unproved,
                        pars[1], time.optimal ? proved : unproved);
}

/* Pars are for one board in one mode, so a change of either ends the search. */
static double follow_solver(Form *form)
{
    Arena *arena = arena_new();
    const World *board = exercise_board(&form->step.edited->exercise);
    bool is_stale = form->board && (!board || strcmp(world_text(arena, board), form->board) != 0);
    arena_free(arena);
    if (is_stale)
        form->board = form->verdict = NULL;
    if (form->solving.jobs.count == 0)
        return INFINITY;
    if (!is_stale && !batch_wait(&form->solving.batch, 0))
        return SECONDS_BETWEEN_LOOKS;
    if (!is_stale)
        form->verdict = take_pars(form);
    stop_solving(form);
    return INFINITY;
}

static double tick(void *self, double seconds)
{
    (void)seconds;
    Form *form = self;
    bool changed_outside = form->revision != form->step.file->document->revision;
    for (int i = 0; i < FIELD_COUNT; i++)
        if (form->field_revisions[i] != form->fields[i]->document->revision)
            store_field(form, i);
    if (changed_outside)
        fill(form);
    return follow_solver(form);
}

static void set_list(Form *form, Arena *arena, const char *key, const char *const *names, const bool *chosen)
{
    Texts words = {0};
    for (int i = 0; names[i]; i++)
        if (chosen[i])
            ARRAY_PUSH(arena, words, names[i]);
    const char *list = texts_joined(arena, words, ", ");
    set(form, arena, key, (Texts){.items = &list, .count = 1});
}

static bool is_immediate(const Exercise *exercise)
{
    const World *first = exercise->tasks.count > 0 ? exercise->tasks.items->world : NULL;
    return first ? first->immediate : exercise->settings.mode == MODE_IMMEDIATE;
}

static void run(void *target, int command, int value)
{
    Form *form = target;
    Arena *arena = arena_new();
    tick(form, 0);
    ExerciseSettings settings = settings_of(form, arena);
    bool checks[] = {settings.checks.marks, settings.checks.square, settings.checks.heading};
    if (command == PICK_LANGUAGE) {
        form->language = value;
        fill(form);
    } else if (command == TOGGLE_REPAIR) {
        set_list(form, arena, "repair", (const char *[]){"no", NULL}, &(bool){!settings.hides_repairs});
    } else if (command == TOGGLE_MODE) {
        const char *mode = is_immediate(&form->step.edited->exercise) ? "normal" : "immediate";
        set(form, arena, "mode", (Texts){.items = &mode, .count = 1});
    } else if (command == FIND_PARS) {
        if (form->solving.jobs.count == 0 && exercise_board(&form->step.edited->exercise))
            start_solving(form);
    } else if (command == TOGGLE_CONSTRUCT) {
        settings.must_use[value] = !settings.must_use[value];
        set_list(form, arena, "must-use", construct_names, settings.must_use);
    } else {
        checks[value] = !checks[value];
        if (checks[0] || checks[1] || checks[2])
            set_list(form, arena, "checks", check_names, checks);
    }
    arena_free(arena);
}

static Layout begin(Form *form, Ui *ui, Rect area)
{
    Layout page = ui_column(ui, rect_middle(ui_inset(ui, area, GAP_NORMAL), ui->size.page), GAP_NORMAL);
    text_file_draw_notice(form->step.file, &page);
    const Diagnostic *error = edited_error_in(form->step.edited, form->step.name);
    if (error)
        layout_last_note(&page, NOTE_ERROR, error_in_words(ui->arena, error));
    return ui_list_begin(ui, page.rest, GAP_NORMAL, &form->scroll);
}

static void draw_text_field(Form *form, Layout *list, int field, const char *label, int height)
{
    layout_heading(list, label);
    text_pane_draw(form->fields[field], list->ui, layout_next(list, height));
}

static Button switch_of(Form *form, const char *label, bool on, int command, int value)
{
    return (Button){on ? "☑" : "☐", label, .handler = {run, form, command, value}, .lit = on};
}

static void draw_statement(void *self, Ui *ui, Rect area)
{
    Form *form = self;
    Layout list = begin(form, ui, area);
    int spare =
        form->scroll.view.height - layout_span(&list, 3, ui->size.control) - layout_span(&list, 7, ui->size.line);
    draw_text_field(form, &list, TEXT_TITLE, _("Title"), ui->size.control);
    draw_text_field(form, &list, TEXT_STATEMENT, _("What must the program do?"), MAX(ui->size.card, spare * 3 / 5));
    draw_text_field(form, &list, TEXT_HINT, _("Hints, one to a line. A pupil gets them one at a time."),
                    MAX(ui->size.card, spare * 2 / 5));
    Button repair = switch_of(form, N_("Show a pupil who is one change from right what to change"),
                              !form->step.edited->exercise.settings.hides_repairs, TOGGLE_REPAIR, 0);
    layout_buttons(&list, &repair, 1);
    layout_remark(&list, _("It shows on the pupil's page of the report, and never in a hand-out."));
    Button languages[] = {
        {.label = N_("For everybody")}, {.text = "English"}, {.text = "Čeština"}, {.text = "Español"}};
    _Static_assert(COUNT_OF(languages) == TEXT_LANGUAGES, "one for each ending of a key");
    for (int i = 0; i < TEXT_LANGUAGES; i++) {
        languages[i].handler = (Handler){run, form, PICK_LANGUAGE, i};
        languages[i].lit = i == form->language;
        languages[i].icon = languages[i].lit ? "●" : "○";
    }
    layout_remark(&list, _("One text is enough. If you add a translation, pupils see it in their own language."));
    layout_buttons(&list, languages, TEXT_LANGUAGES);
    ui_list_end(&list, &form->scroll);
}

static void draw_short_field(Form *form, Layout *list, int field, const char *label, const char *remark)
{
    Ui *ui = list->ui;
    Layout row = ui_row(ui, layout_next(list, ui->size.control), GAP_NORMAL);
    ui_label(ui, layout_next(&row, layout_share(&row, 0.36)), ui_bold(ui, TEXT_NORMAL, INK), ALIGN_LEFT, label);
    text_pane_draw(form->fields[field], ui, layout_next(&row, field == ENTRY ? ui->size.side : 3 * ui->size.control));
    layout_label(&row, ui_pen(ui, TEXT_SMALL, SOFT_INK), remark);
}

static void draw_solver(Form *form, Layout *list)
{
    bool is_solving = form->solving.jobs.count > 0;
    bool has_board = exercise_board(&form->step.edited->exercise);
    layout_buttons(list,
                   &(Button){.label = N_("Fill in both from the solver"),
                             .handler = {run, form, FIND_PARS, 0},
                             .disabled = is_solving || !has_board},
                   1);
    if (is_solving)
        layout_note(list, NOTE_INFO, _("The solver is looking for the best programs. It takes up to 20 seconds."));
    else if (form->verdict)
        layout_note(list, form->is_proved ? NOTE_SUCCESS : NOTE_WARNING, form->verdict);
    else if (!has_board)
        layout_remark(list, solver_needs_board());
}

static void draw_requirements(void *self, Ui *ui, Rect area)
{
    Form *form = self;
    const EditedExercise *edited = form->step.edited;
    const ExerciseSettings *settings = &edited->exercise.settings;
    bool for_karel = edited->exercise.language == KAREL_LANGUAGE_KAREL;
    Layout list = begin(form, ui, area);
    Button checks[] = {switch_of(form, N_("the marks"), settings->checks.marks, TOGGLE_CHECK, 0),
                       switch_of(form, N_("where the robot stands"), settings->checks.square, TOGGLE_CHECK, 1),
                       switch_of(form, N_("which way he faces"), settings->checks.heading, TOGGLE_CHECK, 2)};
    if (for_karel) {
        layout_heading(&list, _("At the end, these must be as your solution leaves them:"));
        layout_buttons(&list, checks, COUNT_OF(checks));
    } else {
        Button mode = switch_of(form, N_("Immediate mode: a board is solved as soon as every light is on"),
                                is_immediate(&edited->exercise), TOGGLE_MODE, 0);
        layout_buttons(&list, &mode, 1);
    }
    static const char *const labels[CONSTRUCT_COUNT] = {N_("a loop"), N_("a procedure"), N_("recursion"),
                                                        N_("a condition")};
    Button constructs[CONSTRUCT_COUNT];
    int count = 0;
    for (int i = 0; i < CONSTRUCT_COUNT; i++)
        if (i != CONSTRUCT_LOOP || for_karel || settings->must_use[i])
            constructs[count++] = switch_of(form, labels[i], settings->must_use[i], TOGGLE_CONSTRUCT, i);
    layout_heading(&list, _("The program must use:"));
    layout_buttons(&list, constructs, count);

    const Check *check = edited->checking ? NULL : edited->check;
    const char *memory = check ? arena_printf(ui->arena, _("Your solution has %lld."), (long long)check->memory) : "";
    const char *time = check ? arena_printf(ui->arena, _("Your solution has %lld."), check->time) : "";
    layout_space(&list, GAP_WIDE);
    if (exercise_language(&edited->exercise)->has_tree)
        draw_short_field(form, &list, ENTRY, _("Procedure to run"), _("If empty, the main program."));
    draw_short_field(form, &list, MAX_MEMORY, _("Most commands allowed"), memory);
    draw_short_field(form, &list, PAR_MEMORY, _("Commands for a star"), memory);
    draw_short_field(form, &list, PAR_TIME, _("Time for a star"), time);
    if (!for_karel)
        draw_solver(form, &list);
    draw_short_field(form, &list, POINTS, _("Points for a right answer"), "");
    layout_remark(&list, _("Half of the points are for the worlds that pupils see, and half for any patterns and "
                           "hidden worlds. A missed requirement halves them. A program that is close to right gets the "
                           "share of it that the pupil wrote."));
    ui_list_end(&list, &form->scroll);
}

static Page open_form(Step step, void (*draw)(void *, Ui *, Rect))
{
    Form *form = ARENA_NEW(step.arena, Form, 1);
    *form = (Form){.step = step};
    form->language = exercise_settings_text_language(&step.edited->exercise.settings, TEXT_STATEMENT);
    for (int i = 0; i < FIELD_COUNT; i++) {
        bool has_lines = i == TEXT_STATEMENT || i == TEXT_HINT;
        form->fields[i] = text_field_new(step.arena, has_lines ? TEXT_PLAIN : TEXT_ONE_LINE, keys[i], "");
    }
    fill(form);
    if (draw == draw_statement)
        ui_focus(&step.studio->ui, form->fields[TEXT_STATEMENT]);
    return (Page){form, draw, stop_solving, .tick = tick};
}

Page statement_step(Step step)
{
    return open_form(step, draw_statement);
}

Page requirements_step(Step step)
{
    return open_form(step, draw_requirements);
}
