#include "tools/studio/work.h"

Work work_new(void)
{
    Work work = {.options = default_run_options};
    work.options.speed = 3;
    return work;
}

const char *with_ending(Arena *arena, const char *path, const char *ending)
{
    const char *dot = strrchr(file_base_name(path), '.');
    return arena_printf(arena, "%.*s%s", (int)(dot ? (size_t)(dot - path) : strlen(path)), path, ending);
}

/* Most of a world's text is squares, even if it has a mistake; and little of a program's is. */
static bool is_mostly_squares(const Source *source)
{
    int balance = 0;
    for (Span line = {0}; source_next_line(source, &line);) {
        Span code = span_trim(span_before(line, ';'));
        if (key_line(code).value.start)
            continue;
        for (const char *at = code.start; at < code.end; at++)
            if (*at != ' ')
                balance += strchr(".#Xxo*<>^?0123456789", *at) ? 1 : -1;
    }
    return balance > 1;
}

/* A new, empty file could be either, and is likelier to become a program. */
static bool is_world_file(Arena *arena, const char *path, const char *encoding)
{
    Diagnostics as_program = {.arena = arena};
    bool readable = !language_of_file(path) && file_kind(path) == FILE_REGULAR;
    const Source *source = readable ? source_load(path, encoding, &as_program) : NULL;
    if (!source || project_city_start(source) || !(front_is_world(source) || is_mostly_squares(source)))
        return false;
    front_parse(source, (FrontOptions){0}, &as_program);
    return as_program.errors > 0;
}

/* For NAME.goal.txt or NAME.goal2.txt it is NAME.txt; else NULL. */
static const char *world_of_goal(Arena *arena, const char *path)
{
    const char *name = file_base_name(path);
    if (exercise_file_role(&(ExerciseFiles){0}, name) != ROLE_GOAL)
        return NULL;
    return arena_printf(arena, "%.*s%s.txt", (int)(name - path), path, exercise_file_stem(arena, name));
}

/* False if the part is taken. */
static bool fill(const char **part, const char *path)
{
    if (*part)
        return false;
    *part = path;
    return true;
}

const char *work_take_files(Work *work, Arena *arena, Paths paths)
{
    RunOptions *options = &work->options;
    Paths unclear = {0};
    ARRAY_EACH (const char *, path, paths) {
        bool fits = true;
        if (language_of_file(*path))
            fits = fill(&work->program, *path);
        else if (exercise_is_named_by(*path))
            fits = fill(&work->exercise, *path);
        else if (!world_of_goal(arena, *path) && !is_world_file(arena, *path, options->encoding))
            ARRAY_PUSH(arena, unclear, *path);
        else if (world_of_goal(arena, *path) || !fill(&options->world, *path))
            ARRAY_PUSH(arena, options->goals, *path);
        if (!fits)
            return *path;
    }
    ARRAY_EACH (const char *, path, unclear)
        if (!fill(&work->program, *path) && !fill(&options->world, *path))
            return *path;
    const char *world = options->goals.count > 0 ? world_of_goal(arena, options->goals.items[0]) : NULL;
    if (!options->world && world && file_exists(world))
        options->world = world;
    return NULL;
}

const char *one_file_too_many(void)
{
    return _("this is one file too many: open one program, with one world or one exercise");
}

void work_find_world(Work *work, Arena *arena)
{
    if (!work->program || work->options.world || work->exercise)
        return;
    const char *beside = with_ending(arena, work->program, ".txt");
    if (!file_same(beside, work->program) && is_world_file(arena, beside, work->options.encoding))
        work->options.world = beside;
}

FrontOptions work_front(const Work *work, Arena *arena)
{
    FrontOptions front = work->front;
    const RunOptions *options = &work->options;
    const Source *world =
        options->world ? source_load(options->world, options->encoding, &(Diagnostics){.arena = arena}) : NULL;
    front.world_language = world ? world_shown_language(world) : 0;
    front.entry = arena_text(arena, front.entry);
    return front;
}
