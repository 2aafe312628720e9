/* What is still wrong with the exercise; and, once nothing is, its hand-out and its class. */
#include "compiler/os/toolchain.h"
#include "runtime/launch/launch.h"
#include "tools/school/report/report.h"
#include "tools/studio/link.h"
#include "tools/studio/pages.h"
#include "tools/studio/program_page.h"
#include "tools/studio/teach/steps.h"

enum { TRY, COPY_LINK, DOWNLOAD_HAND_OUT, SAVE_HAND_OUT, SHOW_HAND_OUT, GRADE, REMAKE_GOALS, SHOW_FOLDER };

typedef struct {
    Step step;
    const char *hand_out; /* once it is saved */
    bool has_copy;        /* the whole exercise has been downloaded */
    bool asks_to_remove;
    Scroll scroll;
} Finish;

typedef struct {
    NoteKind kind;
    const char *text;
} Advice;

typedef struct {
    Arena *arena;
    const EditedExercise *edited;
    ARRAY(Advice) list;
    bool blocked, has_old_goals;
} Review;

static void advise(Review *review, NoteKind kind, const char *name, const char *text)
{
    if (name)
        text = arena_printf(review->arena, "%s: %s", edited_label(review->edited, review->arena, name), text);
    ARRAY_PUSH(review->arena, review->list, (Advice){kind, text});
    review->blocked |= kind == NOTE_ERROR;
}

static bool lacks_goal(const Task *task)
{
    return task->world && task->goals.count == 0 && world_lights(task->world) == 0;
}

/* A missing goal has advice for the command line, so it is worded here afresh. */
static void review_files(Review *review, const EditedExercise *edited)
{
    const Exercise *exercise = &edited->exercise;
    bool needs_solution = false;
    ARRAY_EACH (const Task, task, exercise->tasks)
        if (lacks_goal(task) && exercise->language == KAREL_LANGUAGE_ROBOTIN)
            advise(review, NOTE_ERROR, task->name, _("there is no light to switch on"));
        else
            needs_solution |= lacks_goal(task);
    ARRAY_EACH (const ExercisePattern, pattern, edited->usable.patterns) {
        bool is_hidden = edited_is_hidden(edited, pattern->name);
        if (is_hidden && exercise->language == KAREL_LANGUAGE_ROBOTIN && !pattern_has_lights(pattern->pattern))
            advise(review, NOTE_ERROR, pattern->name, _("there is no light to switch on"));
        else
            needs_solution |= !pattern_has_lights(pattern->pattern);
        const char *doubt = edited_doubt_pattern(edited, pattern->name, pattern->pattern);
        if (doubt)
            advise(review, NOTE_WARNING, pattern->name, doubt);
    }
    if (exercise->tasks.count == 0)
        advise(review, NOTE_ERROR, NULL, _("Add a world that pupils see."));
    if (needs_solution && !edited->solution)
        advise(review, NOTE_ERROR, NULL, _("Write the solution: the goals are made from it."));
    ARRAY_EACH (Diagnostic *, each, edited->problems.list) {
        const Source *source = (*each)->span.source;
        FileRole role = source ? exercise_file_role(&exercise->files, file_base_name(source->name)) : ROLE_NONE;
        bool told = false;
        ARRAY_EACH (const Task, task, exercise->tasks)
            if (lacks_goal(task) && source && strcmp(source->name, task->path) == 0)
                told = true;
        if (!told)
            advise(review, (*each)->severity == SEVERITY_ERROR ? NOTE_ERROR : NOTE_WARNING, NULL,
                   error_in_words(review->arena, *each));
        if (role == ROLE_GOAL && edited->check)
            review->has_old_goals = true;
    }
    review->blocked |= edited->problems.errors > 0;
}

static void review_solution(Review *review, const Check *check)
{
    Arena *arena = review->arena;
    bool asks_nothing = check->right;
    for (const Finding *finding = check->findings; finding < check->findings + check->count; finding++) {
        asks_nothing &= finding->is_pattern || !finding_needs_work(finding);
        const char *cause = check_cause_in_words(arena, finding->line, finding->message);
        if (finding->passed && finding->tried_all && finding->tried == 1 &&
            !edited_is_hidden(review->edited, finding->name))
            advise(review, NOTE_WARNING, finding->name,
                   _("this pattern is a single world, yet patterns carry half of the points. Let a part of it vary, or "
                     "remove it."));
        if (finding->passed)
            continue;
        if (finding_gives_goal(finding)) {
            review->has_old_goals = true;
            advise(
                review, NOTE_WARNING, finding->name,
                arena_printf(arena, _("this goal was not made here, and your solution does not meet it: %s"), cause));
        } else {
            advise(review, NOTE_ERROR, finding->name, arena_printf(arena, _("the solution fails here: %s"), cause));
        }
    }
    ARRAY_EACH (const char *, unmet, check->unmet)
        advise(review, NOTE_WARNING, NULL,
               arena_printf(arena, _("Your own solution misses a requirement: %s."), *unmet));
    if (asks_nothing)
        advise(review, NOTE_WARNING, NULL,
               _("Each world on show meets its goal from the start, so almost any program passes there. Under "
                 "Requirements, see what must be the same at the end."));
    if (check->right && check->stars < MOST_STARS)
        advise(review, NOTE_WARNING, NULL,
               arena_printf(arena,
                            _("Your own solution misses a star: its length is %d, and its time %lld. If no program "
                              "does better, change the numbers under Requirements."),
                            check->memory, check->time));
}

/* What no other step shows, or a teacher may not have meant. */
static void review_programs(Review *review, const EditedExercise *edited)
{
    const ExerciseFiles *files = &edited->exercise.files;
    const ExerciseFile *solution = exercise_file_with_role(files, ROLE_SOLUTION);
    ARRAY_EACH (const ExerciseFile, file, files->list) {
        FileRole role = exercise_file_role(files, file->name);
        if (role == ROLE_START && solution && file->bytes.size > 0 && bytes_are_equal(file->bytes, solution->bytes))
            advise(review, NOTE_WARNING, NULL, _("The starting program is your solution, and pupils will see it."));
        if (role == ROLE_SOLUTION && file != solution)
            advise(review, NOTE_INFO, file->name,
                   _("this is one more right answer, which can be changed or removed in the exercise's folder"));
    }
    if (edited->check && edited_note_last_square(edited))
        advise(review, NOTE_INFO, NULL, edited_note_last_square(edited));
}

static Review review_of(const EditedExercise *edited, Arena *arena)
{
    Review review = {arena, edited, .blocked = edited->checking};
    if (edited->checking) {
        advise(&review, NOTE_INFO, NULL, _("Your solution is being tried…"));
        return review;
    }
    review_files(&review, edited);
    if (edited->check)
        review_solution(&review, edited->check);
    else if (!review.blocked && edited->exercise.language == KAREL_LANGUAGE_ROBOTIN)
        advise(&review, NOTE_WARNING, NULL,
               _("There is no solution, so nothing shows that every light can be reached."));
    review_programs(&review, edited);
    if (!*exercise_statement(&edited->exercise))
        advise(&review, NOTE_WARNING, NULL, _("There is no statement, so pupils will see only the worlds."));
    if (!review.blocked)
        advise(&review, NOTE_SUCCESS, NULL, _("The exercise is ready."));
    if (!review.blocked && edited->exercise.patterns.count == 0)
        advise(&review, NOTE_INFO, NULL,
               _("It has no pattern, so a program that works only in the worlds on show gets full marks."));
    return review;
}

/* An earlier hand-out is replaced, and no other file. */
static bool may_take_hand_out(void *arena, const char *path)
{
    Output output = output_new(path, OUTPUT_ZIP, (Paths){0}, false);
    return !file_exists(path) || output_check(&output, &(Diagnostics){.arena = arena});
}

static void save_hand_out(void *target, const char *folder)
{
    Finish *self = target;
    const EditedExercise *edited = self->step.edited;
    Arena *arena = self->step.arena;
    if (edited->problems.errors) /* The folder has changed meanwhile. */
        return;
    const char *stem = folder_path(arena, folder, edited->exercise.files.name);
    const char *path =
        file_free_name(arena, (NumberedNames){stem, " (%d)", ".zip", .is_free = may_take_hand_out, arena});
    Output output = output_new(path, OUTPUT_ZIP, (Paths){0}, false);
    Diagnostics diagnostics = {.arena = arena};
    notes_set(&self->step.studio->pupil.settings, "hand-out-folder", folder);
    self->hand_out = NULL;
    if (output_write(&output, zip_pack(arena, hand_out_members(arena, &edited->exercise)), &diagnostics))
        self->hand_out = output.path;
    else if (diagnostics.errors)
        studio_say_error(self->step.studio, _("The hand-out is not saved"), &diagnostics);
}

static void copy_link(const Finish *self)
{
    const EditedExercise *edited = self->step.edited;
    const char *name = edited->exercise.files.name;
    if (!edited->problems.errors)
        link_give(self->step.studio, link_to_hand_out(self->step.arena, &edited->exercise, name), name);
}

static void run(void *target, int command, int value)
{
    (void)value;
    Finish *self = target;
    Studio *studio = self->step.studio;
    EditedExercise *edited = self->step.edited;
    Work work = work_new();
    work.exercise = edited->folder;
    const char *failure = NULL;
    switch (command) {
    case TRY: program_page_open(studio, &work); break;
    case DOWNLOAD_HAND_OUT:
        studio_give_file(studio, arena_printf(self->step.arena, "%s.zip", edited->exercise.files.name),
                         zip_pack(self->step.arena, hand_out_members(self->step.arena, &edited->exercise)));
        break;
    case COPY_LINK: copy_link(self); break;
    case SAVE_HAND_OUT:
        file_chooser_open(studio, (FileChoice){N_("Where shall the hand-out be saved?"), .takes_folder = true,
                                               notes_get(&studio->pupil.settings, self->step.arena, "hand-out-folder"),
                                               save_hand_out, self});
        break;
    case SHOW_HAND_OUT: studio_show_file(folder_parent(self->step.arena, self->hand_out)); break;
    case GRADE: marking_choose_class(studio, edited->folder, self->step.arena); break;
    case REMAKE_GOALS: failure = edited_write_goals(edited, true); break;
    default: studio_show_file(edited->folder); self->has_copy = files_are_downloads;
    }
    if (failure)
        studio_say(studio, _("The goals are not saved"), failure);
}

/* Its pages have closed, so nothing is saved again. */
static void remove_folder(void *folder, int command, int value)
{
    (void)command, (void)value;
    scratch_folder_remove(folder);
}

static void ask_to_remove(void *self, int command, int asks)
{
    (void)command;
    ((Finish *)self)->asks_to_remove = asks;
}

static void remove_exercise(void *target, int command, int value)
{
    (void)command, (void)value;
    const Step *step = &((Finish *)target)->step;
    char *folder = arena_text(step->studio->arena, step->edited->folder);
    studio_to_map_then(step->studio, (Handler){remove_folder, folder, 0, 0});
}

/* Whoever uses the device next could read the solution, and a browser has no other way to delete it. */
static void draw_removal(Finish *self, Ui *ui)
{
    Button answers[] = {{.label = N_("Cancel"), .handler = {ask_to_remove, self, 0, false}, BUTTON_PRIMARY},
                        {.label = N_("Remove"), .handler = {remove_exercise, self, 0, 0}}};
    ui_question(ui, _("Remove it from this browser"),
                _("First see that the file has been downloaded. Only it can bring the exercise back."), answers,
                COUNT_OF(answers), answers[0].handler);
}

static void draw_review(Finish *self, Ui *ui, Rect area, const Review *review)
{
    const char *place = self->step.edited->folder;
    Button show = {.label = N_("Show the exercise's folder"), .handler = {run, self, SHOW_FOLDER, 0}};
    if (files_are_downloads) {
        place = _("Only this browser has the exercise. It may forget it, and anyone who uses it can see the solution. "
                  "Download a copy; on a shared device, then remove it.");
        show.label = N_("Download the whole exercise");
    }
    Layout column = ui_column(ui, area, GAP_NORMAL);
    Button remove = {.label = N_("Remove it from this browser"), .handler = {ask_to_remove, self, 0, true}};
    if (self->has_copy)
        ui_button_row(ui, layout_last(&column, ui->size.control), &remove, 1, 1);
    ui_button_row(ui, layout_last(&column, ui->size.control), &show, 1, 1);
    int height = ui_paragraph_height(ui_pen(ui, TEXT_SMALL, INK), area.width, place);
    Layout path = ui_column(ui, layout_last(&column, height), GAP_NONE);
    layout_remark(&path, place);
    Layout list = ui_list_begin(ui, column.rest, GAP_NORMAL, &self->scroll);
    if (review->has_old_goals)
        layout_buttons(
            &list,
            &(Button){.label = N_("Make those goals from the solution"), .handler = {run, self, REMAKE_GOALS, 0}}, 1);
    ARRAY_EACH (const Advice, advice, review->list)
        layout_note(&list, advice->kind, advice->text);
    ui_list_end(&list, &self->scroll);
}

static void draw(void *target, Ui *ui, Rect area)
{
    Finish *self = target;
    Review review = review_of(self->step.edited, ui->arena);
    Layout panes = ui_panes(ui, rect_middle(area, ui->size.page), GAP_WIDE);
    draw_review(self, ui, layout_next(&panes, layout_share(&panes, panes.is_row ? 0.5 : 0.38)), &review);
    Layout card = ui_column(ui, ui_inset(ui, ui_card(ui, panes.rest), GAP_TIGHT), GAP_NORMAL);
    Button button = {.label = N_("Try it as a pupil"), .handler = {run, self, TRY, 0}, .disabled = review.blocked};
    layout_buttons(&card, &button, 1);

    layout_space(&card, GAP_WIDE);
    layout_heading(&card, _("Before the lesson"));
    layout_remark(
        &card, _("The hand-out is a zip with the statement and the worlds, and no solution, pattern or hidden world. "
                 "Pupils drop it on karelc's window."));
    Button hand_out[] = {
        {.label = N_("Save the hand-out…"),
         .handler = {run, self, SAVE_HAND_OUT, 0},
         BUTTON_PRIMARY,
         .disabled = review.blocked},
        {.label = N_("Show the file"), .handler = {run, self, SHOW_HAND_OUT, 0}},
    };
    if (files_are_downloads) {
        hand_out->label = N_("Download the hand-out");
        hand_out->handler.command = DOWNLOAD_HAND_OUT;
    }
    bool has_site = self->step.studio->site != NULL;
    if (has_site)
        hand_out[1] =
            (Button){.label = N_("Copy a link"), .handler = {run, self, COPY_LINK, 0}, .disabled = review.blocked};
    layout_buttons(&card, hand_out, self->hand_out || has_site ? 2 : 1);
    if (self->hand_out)
        layout_note(&card, NOTE_SUCCESS, arena_printf(ui->arena, _("Saved as %s"), self->hand_out));

    layout_space(&card, GAP_WIDE);
    layout_heading(&card, _("After the lesson"));
    layout_remark(&card, _("Drop the zip from Moodle, Classroom or Teams on this window, or a folder with the "
                           "pupils' files. Or choose it:"));
    button = (Button){
        .label = N_("Grade a class…"), .handler = {run, self, GRADE, 0}, BUTTON_PRIMARY, .disabled = review.blocked};
    layout_buttons(&card, &button, 1);
    if (self->asks_to_remove)
        draw_removal(self, ui);
}

Page finish_step(Step step)
{
    Finish *self = ARENA_NEW(step.arena, Finish, 1);
    self->step = step;
    return (Page){.self = self, .draw = draw};
}
