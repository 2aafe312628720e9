#include "tools/studio/lesson.h"

#include "runtime/view/keep/disk.h"

#include <limits.h>

enum { MOST_ADDED_TABS = 3 };

void lesson_read_cards(Lesson *lesson)
{
    if (lesson->level)
        lesson->cards = course_cards(lesson->arena, lesson->course, lesson->level);
}

static void find_place_in_course(Lesson *lesson, Levels levels, const Level *level)
{
    Arena *arena = lesson->arena;
    for (int i = 0; lesson->kind != LESSON_TO_WATCH && &levels.items[i] <= level; i++)
        lesson->number += strcmp(levels.items[i].track, level->track) == 0;
    lesson->look = look_named(level->chapter->look);
    lesson->course = levels;
    lesson->level = level;
    lesson_read_cards(lesson);
    lesson->arrivals = arrivals_at(arena, levels, level);
    lesson->path = lesson->id = arena_printf(arena, "%s/%s", level->track, level->name);
}

/* A browser saves a second download as "maze (1).zip", and the teacher will look for maze.karel. */
static const char *without_copy_number(Arena *arena, const char *name)
{
    const char *open = strrchr(name, '(');
    size_t digits = open ? strspn(open + 1, "0123456789") : 0;
    if (!digits || strcmp(open + 1 + digits, ")") != 0 || open - name < 2)
        return name;
    return arena_copy(arena, name, (size_t)(open - name - (open[-1] == ' ')));
}

/* The largest world that still has large squares. */
int most_telling_task(const Exercise *exercise)
{
    enum { LONGEST_SIDE = 10 };
    int best = 0;
    int best_size = 0;
    for (int i = 0; i < exercise->tasks.count; i++) {
        const World *world = exercise->tasks.items[i].world;
        if (!world || MAX(world->width, world->height) > LONGEST_SIDE)
            continue;
        int size = 2 * world->width * world->height - world_count(world, 0);
        if (size > best_size) {
            best = i;
            best_size = size;
        }
    }
    return best;
}

/* And the other way round. */
static int tab_of_task(const Lesson *lesson, int task)
{
    if (task == 0)
        return lesson->first_task;
    return task == lesson->first_task ? 0 : task;
}

Lesson *lesson_open(const Work *work, Diagnostics *diagnostics)
{
    Arena *arena = diagnostics->arena;
    const ExerciseOptions wanted = {.with_goals = !work->example};
    Levels levels = course_levels(arena);
    const Level *level = NULL;
    if (work->is_example)
        level = course_find_example(levels, work->exercise);
    else if (work->is_level || !file_exists(work->exercise))
        level = course_find(levels, work->exercise);
    const ExerciseFiles *files = level ? &level->files : work->example;
    Lesson *lesson = ARENA_NEW(arena, Lesson, 1);
    lesson->arena = arena;
    lesson->path = arena_text(arena, work->exercise);
    lesson->exercise = files ? exercise_of_files(*files, wanted, &work->options, diagnostics)
                             : exercise_load(lesson->path, wanted, &work->options, diagnostics);
    if (diagnostics->errors)
        return NULL;
    if (work->is_example)
        lesson->kind = LESSON_TO_WATCH;
    else if (level && lesson->exercise.settings.predicts)
        lesson->kind = LESSON_TO_PREDICT;
    lesson->name = without_copy_number(arena, lesson->exercise.files.name);
    lesson->ending = exercise_language(&lesson->exercise)->ending;
    lesson->kept.ending = lesson->ending;
    lesson->id = arena_printf(arena, EXERCISE_WORK "/%s", lesson->name);
    if (level)
        find_place_in_course(lesson, levels, level);
    lesson->first_task = most_telling_task(&lesson->exercise);
    for (int i = 0; i < lesson->exercise.tasks.count; i++) {
        const Task *task = &lesson->exercise.tasks.items[tab_of_task(lesson, i)];
        ARRAY_PUSH(arena, lesson->tabs, (Tab){task->world, task->goals, TICK_NONE});
    }
    if (lesson->tabs.count == 0) /* It has only patterns. */
        ARRAY_PUSH(arena, lesson->tabs, (Tab){.world = world_default(arena, lesson->exercise.language)});
    return lesson;
}

/* A teacher who tries her own exercise must not leave its solution in a pupil's folder. */
static bool keep_hand_out(const Lesson *lesson, Pupil *pupil)
{
    const char *path = pupil_path(pupil, lesson->arena, EXERCISE_WORK, lesson->name, ".zip");
    if (lesson->number || file_same(path, lesson->path) || pupil_must_not_pass_on(pupil, lesson->path))
        return true;
    return hand_out_keep(lesson->arena, &pupil->progress, path, &lesson->exercise);
}

/* Release 0.2.0 gave stars and kept nothing. The text as it was left is likely the one that earned them. */
static bool keep_starred_text(const Lesson *lesson, const Pupil *pupil)
{
    const char *answer = lesson_answer_path(lesson, pupil);
    if (pupil_stars(pupil, lesson->id) == 0 || !file_exists(answer))
        return true;
    KeptPrograms kept = kept_programs(lesson->arena, lesson->kept);
    ARRAY_EACH (const KeptProgram, program, kept)
        if (program->number > 0 || starts_with(file_base_name(program->path), KEPT_BEFORE))
            return true;
    return keep_copy_of_program(lesson->kept, answer, KEPT_BEFORE);
}

static const char *passed_folder(const Lesson *lesson, const char *recovery_folder, const char *path)
{
    return pupil_passed_folder(lesson->arena, recovery_folder, lesson->id, path, lesson->is_answer);
}

/* For an answer's passes, while the pupil's folder takes nothing. */
static KeptPlace spare_place(const Lesson *lesson, const Pupil *pupil)
{
    const char *folder = pupil_profile_folder(pupil, lesson->arena);
    return (KeptPlace){passed_folder(lesson, folder, lesson_answer_path(lesson, pupil)), lesson->ending};
}

static void fetch_spare_passes(Lesson *lesson, const Pupil *pupil)
{
    KeptPlace spare = spare_place(lesson, pupil);
    KeptPrograms programs = kept_programs(lesson->arena, spare);
    ARRAY_EACH (const KeptProgram, program, programs) {
        const char *name = with_ending(lesson->arena, file_base_name(program->path), "");
        if (!keep_copy_of_program(lesson->kept, program->path, name)) {
            lesson->kept = spare;
            return;
        }
        file_remove(program->path);
    }
}

bool lesson_take_up(Lesson *lesson, Pupil *pupil)
{
    lesson->is_answer = true;
    lesson->kept = kept_place_of(lesson->arena, lesson_answer_path(lesson, pupil));
    notes_refresh(&pupil->progress);
    fetch_spare_passes(lesson, pupil);
    return keep_starred_text(lesson, pupil) && keep_hand_out(lesson, pupil) &&
           notes_set(&pupil->progress, "last", lesson->id);
}

/* Nothing is written beside such a file, whose folder may be someone else's. */
void lesson_take_other_file(Lesson *lesson, const Pupil *pupil, const char *path)
{
    Paths places = pupil_recovery_folders(pupil, lesson->arena);
    lesson->kept.folder = passed_folder(lesson, places.items[0], path);
    ARRAY_EACH (const char *, place, places) /* It may be from before the pupil had a name. */
        if (file_exists(passed_folder(lesson, *place, path)))
            lesson->kept.folder = passed_folder(lesson, *place, path);
    const ProgramLanguage *language = language_of_file(path);
    bool needs_its_ending = language && !language->has_tree; /* The front end tells its own by their text. */
    lesson->kept.ending = needs_its_ending ? language->ending : lesson->ending;
}

const char *lesson_answer_path(const Lesson *lesson, const Pupil *pupil)
{
    return pupil_path(pupil, lesson->arena, lesson->number ? COURSE_WORK : EXERCISE_WORK, lesson->name, lesson->ending);
}

const char *lesson_start_text(const Lesson *lesson)
{
    const ProgramLanguage *language = language_of_file(lesson->kept.ending);
    const char *text = exercise_start_text(lesson->arena, &lesson->exercise, language);
    bool is_ours = lesson->number || lesson->kind == LESSON_TO_WATCH;
    if (text && is_ours && language == IN_KAREL)
        return karel_in_tongue(lesson->arena, text, tongue_of_user());
    return text ? text : "";
}

bool lesson_has_taught(const Lesson *lesson, const char *part)
{
    ARRAY_EACH (const char *, card, lesson->cards)
        if (strstr(*card, part))
            return true;
    return lesson->cards.count == 0;
}

const char *lesson_title(const Lesson *lesson, Arena *arena)
{
    const char *title = exercise_title(&lesson->exercise);
    return lesson->number ? arena_printf(arena, "%d. %s", lesson->number, title) : title;
}

void lesson_show_world(Lesson *lesson, const World *world, Goals goals)
{
    for (lesson->tab = 0; lesson->tab < lesson->tabs.count; lesson->tab++) {
        const Tab *tab = &lesson->tabs.items[lesson->tab];
        bool is_added = lesson->tab >= lesson->exercise.tasks.count;
        if (is_added ? world_same_layout(tab->world, world) : tab->world == world)
            return;
    }
    int own = lesson->exercise.tasks.count;
    if (lesson->tabs.count == own + MOST_ADDED_TABS) {
        memmove(&lesson->tabs.items[own], &lesson->tabs.items[own + 1], sizeof(Tab) * (MOST_ADDED_TABS - 1));
        lesson->tab = --lesson->tabs.count;
    }
    ARRAY_PUSH(lesson->arena, lesson->tabs,
               (Tab){world_copy(lesson->arena, world), goals_copy(lesson->arena, goals), TICK_NONE});
}

void lesson_forget_check(Lesson *lesson)
{
    setup_free(lesson->checked);
    lesson->checked = NULL;
    lesson->check = NULL;
    lesson->failure = NULL;
    lesson->checking = false;
    ARRAY_EACH (Tab, tab, lesson->tabs)
        tab->tick = TICK_NONE;
}

bool lesson_start_check(Lesson *lesson, Setup *setup, Tree *tree, Diagnostics *diagnostics)
{
    lesson_forget_check(lesson);
    lesson->checked = setup;
    CheckOptions options = default_check_options;
    if (!lesson->checker)
        lesson->checker = checker_new(&lesson->exercise, options, diagnostics);
    lesson->checking = lesson->checker != NULL;
    if (lesson->checking)
        lesson->check = check_start(lesson->checker, setup, tree);
    return lesson->checking;
}

/* Earlier counterexamples are small, so these runs need no slices. One in C could still keep the window waiting. */
static void tick_added_tabs(Lesson *lesson)
{
    const Program *program = &lesson->checked->program;
    if (program_language(program)->has_variables)
        return;
    Arena *scratch = arena_new();
    for (int i = lesson->exercise.tasks.count; i < lesson->tabs.count; i++) {
        Tab *tab = &lesson->tabs.items[i];
        bool has_goal = tab->goals.count > 0 || world_lights(tab->world) > 0;
        if (tab->tick != TICK_NONE || !has_goal || world_unfit_for(tab->world, program->language))
            continue;
        Result result = result_of_running(scratch, machine_new(scratch), program, tab->world,
                                          default_check_options.limits, tab->goals);
        tab->tick = outcome_status(result.outcome) == STATUS_SUCCESS ? TICK_RIGHT : TICK_WRONG;
    }
    arena_free(scratch);
}

bool lesson_check(Lesson *lesson, double seconds)
{
    if (!lesson->checking)
        return false;
    const Check *check = lesson->check;
    bool over = check_continue(lesson->check, seconds);
    int own = lesson->exercise.tasks.count;
    for (int i = 0; i < check->done && i < own; i++)
        lesson->tabs.items[tab_of_task(lesson, i)].tick = check->findings[i].passed ? TICK_RIGHT : TICK_WRONG;
    /* A world on show is easier to mend than a new one, so the patterns need not be waited for. */
    for (int i = 0; i < check->done && check->done >= own && !lesson->failure; i++) {
        const Finding *finding = &check->findings[i < own ? tab_of_task(lesson, i) : i];
        lesson->failure = finding->passed ? NULL : finding;
    }
    if (lesson->failure && lesson->failure->world) {
        lesson_show_world(lesson, lesson->failure->world, lesson->failure->goals);
        lesson->tabs.items[lesson->tab].tick = TICK_WRONG;
    }
    lesson->checking = !over && !lesson->failure;
    if (!lesson->checking)
        tick_added_tabs(lesson);
    return !lesson->checking;
}

/* A hand-out is graded in more worlds than it has, so an earlier pass may be the only one that is right in those. */
bool lesson_keep_program(Lesson *lesson, const Pupil *pupil, const char *text)
{
    const Check *check = lesson->check;
    if (!keep_passed_program(lesson->kept, text, check->memory, check->time)) {
        if (!lesson->is_answer)
            return false;
        lesson->kept = spare_place(lesson, pupil);
        return keep_passed_program(lesson->kept, text, check->memory, check->time);
    }
    if (lesson->number)
        drop_beaten_programs(lesson->kept);
    return true;
}

static bool note_par(const Lesson *lesson, Pupil *pupil, const char *name, int par, long long score, bool *met)
{
    *met |= !par || score <= par;
    if (!lesson->is_answer || !par)
        return true;
    const char *key = arena_printf(lesson->arena, "%s %s", name, lesson->id);
    int best = notes_number(&pupil->progress, key, INT_MAX);
    *met |= best <= par;
    return score >= best || notes_set_number(&pupil->progress, key, (int)score);
}

bool lesson_award(Lesson *lesson, Pupil *pupil)
{
    const ExerciseSettings *settings = &lesson->exercise.settings;
    const Check *check = lesson->check;
    notes_refresh(&pupil->progress);
    bool saved = note_par(lesson, pupil, "memory", settings->par_memory, check->memory, &lesson->met_memory);
    saved &= note_par(lesson, pupil, "time", settings->par_time, check->time, &lesson->met_time);
    if (lesson->is_answer)
        saved &= pupil_raise(pupil, lesson->id, lesson_stars(lesson));
    return saved;
}

int lesson_stars(const Lesson *lesson)
{
    return 1 + lesson->met_memory + lesson->met_time;
}
