/* The maker shows one step at a time. Whatever leaves a step waits until that step's work is on the disk. */
#include "tools/studio/teach/steps.h"

#include <math.h>

enum { GO_TO_STEP, GO_TO_FILE, ADD_WORLD, TOGGLE_HIDDEN, OFFER_STARTERS, ADD_PATTERN, REMOVE, GRADE_DROPPED, CLOSE };
enum { STATEMENT, WORLDS, SOLUTION, PATTERNS, REQUIREMENTS, START, FINISH, STEP_COUNT };
enum { NEW_WIDTH = 7, NEW_HEIGHT = 4 };

static const struct {
    const char *label;
    StepOpener *open;
    FileRole role;
} steps[STEP_COUNT] = {
    {N_("Statement"), statement_step, ROLE_SETTINGS},       {N_("Worlds"), world_step, ROLE_WORLD},
    {N_("Solution"), solution_step, ROLE_SOLUTION},         {N_("Patterns"), pattern_step, ROLE_PATTERN},
    {N_("Requirements"), requirements_step, ROLE_SETTINGS}, {N_("Starting program"), start_step, ROLE_START},
    {N_("Hand out and grade"), finish_step, ROLE_NONE},
};

typedef struct {
    Arena *arena;
    Studio *studio;
    EditedExercise edited;
    int number;
    Step step;
    Page page;           /* of the step */
    const char *problem; /* why it has none */
    Paths dropped;
    bool asks_to_remove;
} Maker;

static bool has_many_files(int number)
{
    return number == WORLDS || number == PATTERNS;
}

static Paths names_in(const Maker *maker, Arena *arena, int number)
{
    const ExerciseFiles *files = &maker->edited.exercise.files;
    Paths names = {0};
    ARRAY_EACH (const ExerciseFile, file, files->list) {
        FileRole role =
            edited_is_hidden(&maker->edited, file->name) ? ROLE_WORLD : exercise_file_role(files, file->name);
        if (role == steps[number].role)
            ARRAY_PUSH(arena, names, arena_text(arena, file->name));
    }
    return names;
}

static void close_step(Maker *maker)
{
    if (maker->page.close)
        maker->page.close(maker->page.self);
    if (maker->step.file)
        text_file_close(maker->step.file);
    ui_focus(&maker->studio->ui, NULL);
    maker->page = (Page){0};
    maker->edited.open = NULL;
    arena_free(maker->step.arena);
    maker->step = (Step){0};
}

/* Beside its file, another version would become one more world or solution of the exercise. */
static void open_file(Maker *maker)
{
    Step *step = &maker->step;
    const Pupil *user = &maker->studio->pupil;
    step->options =
        (KeptFileOptions){folder_path(step->arena, maker->edited.folder, step->name),
                          .recovery_folders = pupil_recovery_folders(user, step->arena),
                          .side_folder = folder_path(step->arena, maker->edited.folder, REMOVED_FOLDER),
                          .spare_folder = pupil_spare_folder(user, maker->edited.folder), .saves_itself = true};
    if (maker->number == WORLDS)
        return;
    step->file = text_file_open(&step->options, step->arena, &maker->problem);
    maker->edited.open = step->file ? step->file->kept : NULL;
}

/* Worlds and patterns without a name have no page, but room for adding one. */
static void open_step(Maker *maker, int number, const char *name)
{
    Arena *arena = arena_new();
    if (!has_many_files(number) && number != FINISH)
        name = edited_file_name(&maker->edited, arena, steps[number].role);
    maker->number = number;
    maker->step = (Step){maker->studio, &maker->edited, arena, .name = arena_text(arena, name)};
    maker->problem = NULL;
    if (name && number != FINISH)
        open_file(maker);
    if ((name && !maker->problem) || number == FINISH)
        maker->page = steps[number].open(maker->step);
    edited_read(&maker->edited);
}

static const char *first_name(const Maker *maker, int number)
{
    Paths names = names_in(maker, maker->arena, number);
    return names.count > 0 ? names.items[0] : NULL;
}

static void say_if_failed(Maker *maker, const char *failure)
{
    if (failure)
        studio_say(maker->studio, _("The exercise's folder cannot be written to"), failure);
}

/* False while the step has a question, after which `then` is run if the answer allows. */
static bool leave_step(Maker *maker, Handler then)
{
    if (maker->page.tick) /* A form stores its fields. */
        maker->page.tick(maker->page.self, 0);
    if (maker->edited.open && !kept_file_may_close(maker->edited.open, then))
        return false;
    close_step(maker);
    edited_read(&maker->edited);
    say_if_failed(maker, edited_write_goals(&maker->edited, false));
    return true;
}

static const char *add(Maker *maker, const char *stem, const char *ending, const char *text)
{
    const char *name = NULL;
    const char *failure = edited_add(&maker->edited, maker->arena, stem, ending, text, &name);
    say_if_failed(maker, failure);
    return failure ? NULL : name;
}

static const char *add_world(Maker *maker)
{
    const World *empty = world_new(maker->arena, maker->edited.exercise.language, NEW_WIDTH, NEW_HEIGHT);
    return add(maker, _("world"), ".txt", world_text(maker->arena, empty));
}

static void run(void *target, int command, int value)
{
    Maker *maker = target;
    EditedExercise *edited = &maker->edited;
    maker->asks_to_remove = false;
    int number = maker->number;
    const char *name = arena_text(maker->arena, maker->step.name);
    Paths names = names_in(maker, maker->arena, number);
    if (command == GO_TO_FILE && value < names.count)
        name = names.items[value];
    const char *starter = command == ADD_PATTERN ? starter_text(maker->arena, &edited->usable, value) : NULL;
    if (!leave_step(maker, (Handler){run, maker, command, value}))
        return;
    switch (command) {
    case GO_TO_STEP:
        number = value;
        name = first_name(maker, number);
        break;
    case ADD_WORLD: name = add_world(maker); break;
    case TOGGLE_HIDDEN: say_if_failed(maker, edited_toggle_hidden(edited, maker->arena, &name)); break;
    case OFFER_STARTERS: name = NULL; break;
    case ADD_PATTERN: name = add(maker, _("pattern"), PATTERN_ENDING, starter); break;
    case REMOVE:
        say_if_failed(maker, edited_remove(edited, name));
        name = first_name(maker, number);
        break;
    case GRADE_DROPPED:
    case CLOSE: number = FINISH; break;
    default: break;
    }
    if (command == GO_TO_STEP && number == WORLDS && !name)
        name = add_world(maker);
    open_step(maker, number, name);
    if (command == GRADE_DROPPED)
        marking_open(maker->studio, edited->folder, maker->dropped);
    else if (command == CLOSE)
        studio_go_on(maker->studio);
}

static void ask_to_remove(void *maker, int command, int asks)
{
    (void)command;
    ((Maker *)maker)->asks_to_remove = asks;
}

static void draw_removal(Maker *maker, Ui *ui)
{
    Button answers[] = {{.label = N_("Cancel"), .handler = {ask_to_remove, maker, 0, false}},
                        {.label = N_("Remove"), .handler = {run, maker, REMOVE, 0}, BUTTON_PRIMARY}};
    ui_question(ui, edited_label(&maker->edited, ui->arena, maker->step.name),
                arena_printf(ui->arena, _("Take this out of the exercise? Its files stay in the folder '%s' inside."),
                             REMOVED_FOLDER),
                answers, COUNT_OF(answers), answers[0].handler);
}

static void draw_files(Maker *maker, Ui *ui, Rect rect)
{
    Layout row = ui_row(ui, rect, GAP_TIGHT);
    bool worlds = maker->number == WORLDS;
    Paths names = names_in(maker, ui->arena, maker->number);
    Button remove = {"✗", N_("Remove"), .name = "ask to remove", .handler = {ask_to_remove, maker, 0, true},
                     .disabled = !maker->step.name};
    layout_last_button(&row, &remove);
    const char *add = worlds ? N_("Add a world") : N_("Add a pattern");
    layout_last_button(&row, &(Button){"+", add, .handler = {run, maker, worlds ? ADD_WORLD : OFFER_STARTERS, 0}});
    bool is_hidden = edited_is_hidden(&maker->edited, maker->step.name);
    if (worlds)
        layout_last_button(&row, &(Button){is_hidden ? "☑" : "☐", N_("Hidden from pupils"),
                                           .handler = {run, maker, TOGGLE_HIDDEN, 0}, .lit = is_hidden,
                                           .disabled = !edited_task(&maker->edited, maker->step.name)});
    Button *tabs = ARENA_NEW(ui->arena, Button, names.count);
    for (int i = 0; i < names.count; i++)
        tabs[i] = (Button){.text = edited_label(&maker->edited, ui->arena, names.items[i]),
                           .handler = {run, maker, GO_TO_FILE, i},
                           .lit = maker->step.name && strcmp(names.items[i], maker->step.name) == 0};
    if (names.count > 0)
        ui_tabs(ui, row.rest, tabs, names.count);
}

static void draw(void *self, Ui *ui, Rect area)
{
    Maker *maker = self;
    const Exercise *exercise = &maker->edited.exercise;
    studio_bar(maker->studio, &area, exercise_title(exercise), NULL, 0);
    Layout page = ui_column(ui, ui_inset(ui, area, GAP_NORMAL), GAP_NORMAL);
    Button tabs[STEP_COUNT];
    for (int i = 0; i < STEP_COUNT; i++)
        tabs[i] = (Button){.text = arena_printf(ui->arena, "%d. %s", i + 1, _(steps[i].label)),
                           .name = steps[i].label,
                           .handler = {run, maker, GO_TO_STEP, i},
                           .lit = i == maker->number};
    ui_tabs(ui, layout_next(&page, ui->size.control), tabs, STEP_COUNT);
    if (maker->number == WORLDS || (maker->number == PATTERNS && names_in(maker, ui->arena, PATTERNS).count > 0))
        draw_files(maker, ui, layout_next(&page, ui->size.control));
    if (maker->page.draw)
        maker->page.draw(maker->page.self, ui, page.rest);
    else if (maker->problem)
        layout_note(&page, NOTE_ERROR, maker->problem);
    else if (maker->number == PATTERNS)
        starters_draw(ui, page.rest, &maker->edited.usable, (Handler){run, maker, ADD_PATTERN, 0});
    if (maker->step.file)
        text_file_draw_question(maker->step.file, ui);
    if (maker->asks_to_remove)
        draw_removal(maker, ui);
}

static double tick(void *self, double seconds)
{
    Maker *maker = self;
    double rest = maker->page.tick ? maker->page.tick(maker->page.self, seconds) : INFINITY;
    if (maker->studio->ui.held.target) /* The exercise is not read again for each square of a stroke. */
        return rest;
    return edited_work(&maker->edited) ? 0 : rest;
}

static bool look(void *self)
{
    Maker *maker = self;
    bool changed = maker->page.look && maker->page.look(maker->page.self);
    changed |= maker->step.file && text_file_look(maker->step.file);
    return edited_look(&maker->edited) || changed;
}

/* The language may have changed, and with it the words of the problems. */
static void show(void *self)
{
    edited_read(&((Maker *)self)->edited);
}

static bool take_files(void *self, Paths paths)
{
    Maker *maker = self;
    if (!marking_is_class(paths))
        return false;
    maker->dropped = paths_copy(maker->arena, paths);
    run(maker, GRADE_DROPPED, 0);
    return true;
}

static bool may_close(void *self)
{
    Maker *maker = self;
    if (!leave_step(maker, (Handler){run, maker, CLOSE, 0}))
        return false;
    open_step(maker, FINISH, NULL);
    return true;
}

static void close_maker(void *self)
{
    Maker *maker = self;
    close_step(maker);
    edited_close(&maker->edited);
}

void maker_open(Studio *studio, const char *folder)
{
    Arena *arena = arena_new();
    Maker *maker = ARENA_NEW(arena, Maker, 1);
    *maker = (Maker){arena, studio, .edited.folder = arena_text(arena, folder)};
    studio_push(studio, (Page){maker, draw, close_maker, tick, look, show, take_files, may_close, .arena = arena});
    open_step(maker, STATEMENT, NULL);
}
