#include "runtime/run/setup.h"

const RunOptions default_run_options = {.max_steps = MOST_STEPS, .max_depth = DEFAULT_DEPTH, .speed = 1};

Setup *setup_new(void)
{
    Arena *arena = arena_new();
    Setup *setup = ARENA_NEW(arena, Setup, 1);
    setup->arena = setup->diagnostics.arena = arena;
    return setup;
}

void setup_free(Setup *setup)
{
    if (setup)
        arena_free(setup->arena);
}

static World *with_mode(World *world, const RunOptions *options)
{
    if (world && world->language == KAREL_LANGUAGE_ROBOTIN && options->mode != MODE_OF_BOARD)
        world->immediate = options->mode == MODE_IMMEDIATE;
    return world;
}

World *setup_read_world(const char *path, Language language, const RunOptions *options, Diagnostics *diagnostics)
{
    const Source *source = source_load(path, options->encoding, diagnostics);
    return source ? with_mode(world_read(source, language, diagnostics), options) : NULL;
}

World *setup_read_any_world(const char *path, const RunOptions *options, Diagnostics *diagnostics)
{
    const Source *source = source_load(path, options->encoding, diagnostics);
    return source ? with_mode(world_read_any(source, diagnostics), options) : NULL;
}

static const World *read_goal(const char *path, const World *world, const RunOptions *options, Diagnostics *diagnostics)
{
    const Source *source = source_load(path, options->encoding, diagnostics);
    return source ? world_read_goal(source, world, diagnostics) : NULL;
}

static World *load_world(Setup *setup, const RunOptions *options, bool any_language)
{
    const Program *program = &setup->program;
    if (!options->world && !setup->world_source)
        return program->world ? world_copy(setup->arena, program->world)
                              : world_default(setup->arena, program->language);
    if (!setup->world_source)
        return NULL;
    if (any_language)
        return world_read_any(setup->world_source, &setup->diagnostics);
    return world_read(setup->world_source, program->language, &setup->diagnostics);
}

static void take_stamps(Setup *setup, const Loader *loader, const RunOptions *options)
{
    setup->program_stamp = file_stamp(loader ? loader->path : NULL);
    setup->world_stamp = file_stamp(options->world);
    setup->goal_stamps = ARENA_NEW(setup->arena, unsigned long long, options->goals.count);
    for (int i = 0; i < options->goals.count; i++)
        setup->goal_stamps[i] = file_stamp(options->goals.items[i]);
}

static void load_goals(Setup *setup, const RunOptions *options)
{
    for (Span line = {0}; setup->world_source && world_next_goal(setup->world_source, &line);) {
        const World *goal = world_read_goal_at(line, setup->world, &setup->diagnostics);
        if (goal)
            ARRAY_PUSH(setup->arena, setup->goals, goal);
    }
    ARRAY_EACH (const char *, path, options->goals) {
        const World *goal = read_goal(*path, setup->world, options, &setup->diagnostics);
        if (goal)
            ARRAY_PUSH(setup->arena, setup->goals, goal);
    }
}

Setup *setup_load(const Loader *loader, const RunOptions *options, bool watched)
{
    Setup *setup = setup_new();
    take_stamps(setup, loader, options);
    /* The world may decide the program's language, so it is read first; its errors still come second. */
    Diagnostics of_world = {.arena = setup->arena};
    setup->world_source =
        options->world ? source_load(options->world, options->encoding, &of_world) : options->world_source;
    if (loader)
        loader->load(loader, setup, watched);
    diagnostics_append(&setup->diagnostics, &of_world);
    /* After an error the program's language may be a wrong guess, which is no fault of the world's. */
    setup->world = with_mode(load_world(setup, options, !loader || setup->diagnostics.errors), options);
    if (setup->world)
        load_goals(setup, options);
    return setup;
}

Limits limits_of(const RunOptions *options)
{
    return (Limits){.max_steps = options->max_steps, .max_depth = (int)options->max_depth};
}
