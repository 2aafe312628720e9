#include "tools/school/exercise/exercise.h"

static bool is_program(const Source *source, Arena *arena)
{
    if (language_of_file(source->name))
        return true;
    Diagnostics trial = {.arena = arena};
    return front_parse(source, (FrontOptions){.entry_optional = true}, &trial)->memory > 0 && !trial.errors;
}

/* Outside keys and comments, it has more letters that are no squares than anything else. */
static bool is_prose(const Source *source)
{
    int letters = 0;
    int others = 0;
    for (Span line = {0}; source_next_line(source, &line);) {
        Span code = span_before(line, ';');
        KeyLine key = key_line(code);
        if (key.value.start && key.name.start[0] >= 'a' && !memchr(key.name.start, ' ', span_length(key.name)))
            continue;
        for (const char *at = code.start; at < code.end;) {
            int character = unicode_next(&at, code.end);
            bool letter = character > 'z' || (character >= 'A' && unicode_is_word(character));
            if (letter && (character > 'z' || !strchr("Xxov", character)))
                letters++;
            else
                others += !unicode_is_blank(character);
        }
    }
    return letters > others && letters > 3;
}

/* Says what to do with a file that did not read as a world, or has no goal. False, with nothing said, if it seems meant
 * as a world. */
static bool report_misplaced_file(const ExerciseFiles *files, const Source *source, bool is_world,
                                  Diagnostics *diagnostics)
{
    Arena *arena = diagnostics->arena;
    Span file = span_of_file(arena, source->name);
    const char *name = file_base_name(source->name);
    const char *meant = exercise_file_stem(arena, name);
    FileRole role = exercise_file_role(files, meant);
    if (file_ends_in(name, ENDING_TXT) && role != ROLE_NONE && role != ROLE_MISNAMED) {
        report_error(diagnostics, file,
                     _("this file has an extra .txt: Notepad adds that ending, and Windows hides it"));
        report_help(diagnostics, _("rename it to %s; in Notepad's Save as, put the name in double quotes"), meant);
    } else if (!is_world && is_program(source, arena)) {
        report_error(diagnostics, file, "%s",
                     files->world ? _("this is a program, but the exercise comes first: karelc grade EXERCISE PROGRAM")
                                  : _("this is a program, but every .txt file in an exercise is taken for a world"));
        if (!files->world)
            report_help(diagnostics, _("if it is the model answer, rename it to solution.karel or solution.robotin; "
                                       "else move it out of the folder"));
    } else if (!is_world && !files->world && is_prose(source)) {
        report_error(diagnostics, file, _("this is text, but every .txt file in an exercise is taken for a world"));
        report_help(diagnostics, _("if it is the statement, rename it to README.md, or put it into exercise.ini after "
                                   "'statement:'; else move it out of the folder"));
    } else {
        return false;
    }
    return true;
}

static void warn_of_misnamed_file(const char *path, Diagnostics *diagnostics)
{
    report_warning(diagnostics, span_of_file(diagnostics->arena, path), "%s",
                   file_ends_in(path, ENDING_INI) ? _("this file is not read: a folder's settings are in exercise.ini")
                                                  : _("this file is not read: a pattern's name ends in .pattern"));
}

typedef struct {
    Exercise *exercise;
    const RunOptions *options;
    Diagnostics *diagnostics;
    const char **task_keys; /* of their stems */
    bool has_lights;
} Reading;

static int mode_of(const Reading *self)
{
    return self->options->mode == MODE_OF_BOARD ? self->exercise->settings.mode : self->options->mode;
}

static const char *stem_key(Arena *arena, const char *name)
{
    const char *stem = exercise_file_stem(arena, name);
    return unicode_key(arena, stem, strchr(stem, '\0'));
}

const char *task_goal_path(Arena *arena, const Task *task)
{
    return arena_printf(arena, "%.*s%s.goal.txt", (int)(strlen(task->path) - strlen(task->name)), task->path,
                        exercise_file_stem(arena, task->name));
}

static void add_task(Reading *self, const char *name, const Source *source)
{
    Arena *arena = self->diagnostics->arena;
    Exercise *exercise = self->exercise;
    Task task = {.name = name, .path = exercise_file_path(arena, &exercise->files, name), .source = source};
    Diagnostics as_world = {.arena = arena};
    World *world = NULL;
    if (source && exercise->settings.language)
        world = world_read(source, exercise->settings.language->robot, &as_world);
    else if (source)
        world = world_read_any(source, &as_world);
    if (source && !world && report_misplaced_file(&exercise->files, source, false, self->diagnostics))
        return;
    diagnostics_append(self->diagnostics, &as_world);
    if (world && world->language == KAREL_LANGUAGE_ROBOTIN && mode_of(self) != MODE_OF_BOARD)
        world->immediate = mode_of(self) == MODE_IMMEDIATE;
    if (world && world_lights(world) > 0)
        self->has_lights = true;
    task.world = world;
    self->task_keys[exercise->tasks.count] = stem_key(arena, name);
    ARRAY_PUSH(arena, exercise->tasks, task);
}

/* Letter case and the form of accents count only where they tell two worlds apart. */
static Task *task_of_goal(const Reading *self, const char *name)
{
    Arena *arena = self->diagnostics->arena;
    const char *key = stem_key(arena, name);
    Task *found = NULL;
    for (int i = 0; i < self->exercise->tasks.count; i++) {
        Task *task = &self->exercise->tasks.items[i];
        if (strcmp(self->task_keys[i], key) == 0 &&
            (!found || strcmp(exercise_file_stem(arena, task->name), exercise_file_stem(arena, name)) == 0))
            found = task;
    }
    return found;
}

/* A goal at fault is there as NULL for now, so that it is not missed as well. */
static void add_goal(Reading *self, const char *name, const Source *source)
{
    Arena *arena = self->diagnostics->arena;
    const ExerciseFiles *files = &self->exercise->files;
    Task *task = task_of_goal(self, name);
    if (!task)
        report_error(self->diagnostics, span_of_file(arena, exercise_file_path(arena, files, name)),
                     _("this goal has no world: there is no %s%s.txt"), files->folder, exercise_file_stem(arena, name));
    else if (task->world)
        ARRAY_PUSH(arena, task->goals, source ? world_read_goal(source, task->world, self->diagnostics) : NULL);
}

static void finish_goals(const Reading *self, Task *task)
{
    Diagnostics *diagnostics = self->diagnostics;
    for (Span at = {0}; task->world && world_next_goal(task->source, &at);)
        ARRAY_PUSH(diagnostics->arena, task->goals, world_read_goal_at(at, task->world, diagnostics));
    if (task->world && task->goals.count == 0 && world_lights(task->world) == 0 &&
        !report_misplaced_file(&self->exercise->files, task->source, true, diagnostics)) {
        report_error(diagnostics, span_of_file(diagnostics->arena, task->path),
                     _("this world has neither a goal nor lights, so nothing could fail on it"));
        report_help(diagnostics, _("write %s, or have it written with --make-goals SOLUTION"),
                    task_goal_path(diagnostics->arena, task));
    }
    int sound = 0;
    ARRAY_EACH (const World *, goal, task->goals)
        if (*goal)
            task->goals.items[sound++] = *goal;
    task->goals.count = sound;
}

static void add_pattern(Reading *self, const char *name, const Source *source)
{
    Arena *arena = self->diagnostics->arena;
    Pattern *pattern = source ? pattern_read(source, self->diagnostics) : NULL;
    if (pattern && mode_of(self) != MODE_OF_BOARD)
        pattern_set_immediate(pattern, mode_of(self) == MODE_IMMEDIATE);
    if (pattern && pattern_has_lights(pattern))
        self->has_lights = true;
    ARRAY_PUSH(arena, self->exercise->patterns,
               (ExercisePattern){name, exercise_file_path(arena, &self->exercise->files, name), pattern, source});
}

static void add_settings(Reading *self, const char *name, const Source *source)
{
    (void)name;
    self->exercise->settings = exercise_settings_read(source, self->diagnostics);
}

static void add_each(Reading *self, FileRole role, void (*add)(Reading *, const char *, const Source *))
{
    const ExerciseFiles *files = &self->exercise->files;
    ARRAY_EACH (const ExerciseFile, file, files->list)
        if (exercise_file_role(files, file->name) == role)
            add(self, file->name, exercise_file_source(files, file, self->options->encoding, self->diagnostics));
}

/* For a file, or NULL, that grading does not need, so what is wrong with it is no error. */
static const char *text_of(const Exercise *exercise, const ExerciseFile *file, Arena *arena)
{
    const Source *source =
        file ? exercise_file_source(&exercise->files, file, exercise->encoding, &(Diagnostics){.arena = arena}) : NULL;
    return source ? unicode_valid(arena, source->text) : NULL;
}

/* Beside Karel or Robotín, such a file may be there by chance, and must not stop the grading. */
static void report_start(const Exercise *exercise, const ExerciseFile *file, Diagnostics *diagnostics)
{
    Diagnostics errors = {.arena = diagnostics->arena};
    exercise_file_source(&exercise->files, file, exercise->encoding, &errors);
    const Diagnostic *error = diagnostics_first_error(&errors);
    if (file_ends_in(file->name, ENDING_C))
        diagnostics_append(diagnostics, &errors);
    else
        report_warning(diagnostics, error->span, _("pupils will not get this file: %s"), error->message);
}

static void settle_language(Reading *self, bool for_robotin)
{
    Exercise *exercise = self->exercise;
    ExerciseSettings *settings = &exercise->settings;
    for_robotin = settings->language ? settings->language == IN_ROBOTIN : for_robotin || self->has_lights;
    exercise->language = for_robotin ? KAREL_LANGUAGE_ROBOTIN : KAREL_LANGUAGE_KAREL;
    if (for_robotin && settings->must_use[CONSTRUCT_LOOP]) {
        Arena *arena = self->diagnostics->arena;
        const char *name = exercise_file_with_role(&exercise->files, ROLE_SETTINGS)->name;
        report_error(self->diagnostics, span_of_file(arena, exercise_file_path(arena, &exercise->files, name)),
                     _("must-use asks for a loop, but Robotín has none: he repeats by recursion"));
    }
    const World *board = exercise->tasks.count == 1 ? exercise->tasks.items->world : NULL;
    if (board && !settings->par_memory)
        settings->par_memory = board->par_memory;
    if (board && !settings->par_time)
        settings->par_time = board->par_time;
}

static const char *taught_by(Arena *arena, const char *name)
{
    Levels levels = course_levels(arena);
    const Level *level = course_find(levels, name);
    Texts cards = level ? course_cards(arena, levels, level) : (Texts){0};
    return cards.count ? texts_joined(arena, cards, "\n") : NULL;
}

Exercise exercise_of_files(ExerciseFiles files, ExerciseOptions wanted, const RunOptions *options,
                           Diagnostics *diagnostics)
{
    Arena *arena = diagnostics->arena;
    Exercise exercise = {.files = files,
                         .settings = exercise_settings_read(NULL, diagnostics),
                         .encoding = options->encoding,
                         .asked_entry = wanted.entry};
    Reading reading = {&exercise, options, diagnostics, .task_keys = ARENA_NEW(arena, const char *, files.list.count)};
    ARRAY_EACH (const ExerciseFile, file, files.list) {
        const char *path = exercise_file_path(arena, &files, file->name);
        FileRole role = exercise_file_role(&files, file->name);
        if (role == ROLE_MISNAMED)
            warn_of_misnamed_file(path, diagnostics);
        if (role == ROLE_START && !text_of(&exercise, file, arena))
            report_start(&exercise, file, diagnostics);
        if (files.on_disk && role != ROLE_SOLUTION)
            ARRAY_PUSH(arena, exercise.paths, path);
    }
    add_each(&reading, ROLE_SETTINGS, add_settings);
    add_each(&reading, ROLE_WORLD, add_task);
    add_each(&reading, ROLE_PATTERN, add_pattern);
    exercise.readme = text_of(&exercise, exercise_file_with_role(&files, ROLE_README), arena);
    settle_language(&reading, wanted.for_robotin);
    if (wanted.with_goals && files.is_level)
        exercise.taught = taught_by(arena, files.name);
    if (wanted.with_goals && !exercise.settings.predicts) {
        add_each(&reading, ROLE_GOAL, add_goal);
        ARRAY_EACH (Task, task, exercise.tasks)
            finish_goals(&reading, task);
    }
    return exercise;
}

const char *exercise_title(const Exercise *exercise)
{
    Texts title = exercise_settings_texts(&exercise->settings, TEXT_TITLE);
    const World *only = exercise->tasks.count == 1 ? exercise->tasks.items->world : NULL;
    if (title.count > 0)
        return title.items[0];
    return only && only->title ? only->title : exercise->files.name;
}

const char *exercise_statement(const Exercise *exercise)
{
    Texts statement = exercise_settings_texts(&exercise->settings, TEXT_STATEMENT);
    if (statement.count > 0)
        return statement.items[0];
    return exercise->readme ? exercise->readme : "";
}

Texts exercise_hints(const Exercise *exercise)
{
    return exercise_settings_texts(&exercise->settings, TEXT_HINT);
}

const char *exercise_start_text(Arena *arena, const Exercise *exercise, const ProgramLanguage *language)
{
    return text_of(exercise, exercise_start_file(&exercise->files, language), arena);
}

Texts exercise_starting_texts(Arena *arena, const Exercise *exercise, const ProgramLanguage *language)
{
    Texts texts = {0};
    ARRAY_PUSH(arena, texts, "");
    ARRAY_EACH (const ExerciseFile, file, exercise->files.list) {
        const ProgramLanguage *own = language_of_file(file->name);
        bool is_wanted =
            exercise_file_role(&exercise->files, file->name) == ROLE_START && (!language || own == language);
        const char *text = is_wanted ? text_of(exercise, file, arena) : NULL;
        if (text)
            ARRAY_PUSH(arena, texts, text);
        for (Tongue tongue = TONGUE_EN; text && own == IN_KAREL && tongue < TONGUE_COUNT; tongue++)
            ARRAY_PUSH(arena, texts, karel_in_tongue(arena, text, tongue));
    }
    return texts;
}

const char *exercise_last_square(const Exercise *exercise)
{
    bool is_checked = false;
    bool is_first_square = true;
    ARRAY_EACH (const Task, task, exercise->tasks)
        ARRAY_EACH (const World *const, goal, task->goals) {
            is_checked |= !(*goal)->any_robot;
            is_first_square &= !(*goal)->any_robot && point_equal((*goal)->robot, task->world->robot);
        }
    if (!is_checked)
        return NULL;
    return is_first_square ? _("The robot must end where he started.")
                           : _("The robot must end on the square that the goal shows.");
}

FrontOptions exercise_front(const Exercise *exercise, FrontOptions asked)
{
    asked.world_language = 1 + (int)exercise->language;
    if (exercise->settings.entry) {
        asked.entry = asked.entry ? asked.entry : exercise->settings.entry;
        asked.entry_if_needed = false;
    }
    asked.taught = exercise->taught;
    asked.expected = exercise->settings.language;
    return asked;
}

const char *exercise_needs_other_language(const Exercise *exercise, const ProgramLanguage *language)
{
    return exercise->settings.language == IN_C && language != IN_C ? _("this exercise is for a program in C") : NULL;
}

const char *exercise_unfit_for(const Exercise *exercise, Language language)
{
    if (exercise->settings.language && language != exercise->language)
        return language == KAREL_LANGUAGE_KAREL ? _("the program is in Karel, but this exercise is for Robotín")
                                                : _("the program is in Robotín, but this exercise is for Karel");
    if (exercise->language == KAREL_LANGUAGE_KAREL && language == KAREL_LANGUAGE_ROBOTIN)
        return _(
            "the program is in Robotín, but an exercise without lights is for Karel unless its settings say otherwise");
    return NULL;
}

Paths exercise_inputs(Arena *arena, const Exercise *exercise, const char *path)
{
    Paths inputs = {0};
    ARRAY_PUSH(arena, inputs, path);
    ARRAY_EACH (const ExerciseFile, file, exercise->files.list)
        ARRAY_PUSH(arena, inputs, exercise_file_path(arena, &exercise->files, file->name));
    return inputs;
}
