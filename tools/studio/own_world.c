#include "tools/studio/own_world.h"

#include "tools/studio/pages.h"

static void describe_program(const Loader *loader, Setup *setup, bool watched)
{
    (void)watched;
    setup->program = ((const KnownProgram *)loader)->program;
}

KnownProgram known_program(Program program)
{
    return (KnownProgram){{.load = describe_program}, program};
}

bool own_world_belongs_to(const Pupil *pupil, const char *program, const char *world)
{
    Arena *arena = arena_new();
    const char *noted = notes_get(&pupil->progress, arena, pupil_world_key(arena, program));
    bool belongs = noted && world && file_same(noted, world);
    arena_free(arena);
    return belongs;
}

/* What a browser opens is a copy that is gone with the tab, so it is copied once more, beside its program if it can. */
static const char *kept_copy(const OwnWorld *own, const char *world, const char *program)
{
    Arena *arena = own->arena;
    const char *copy = with_ending(arena, program, ".txt");
    if (file_exists(copy)) {
        const char *stem = with_ending(arena, file_base_name(world), "");
        copy =
            file_free_name(arena, (NumberedNames){arena_printf(arena, "%s/.worlds/%s", own->pupil->work_folder, stem),
                                                  " %d", .ending = ".txt"});
    }
    Bytes bytes = read_bytes(arena, world);
    return bytes.start && save_bytes(copy, bytes) ? copy : world;
}

/* The pupil's programs remember a world that lies elsewhere. */
static void find_pupils_world(OwnWorld *own, Work *work)
{
    Notes *progress = &own->pupil->progress;
    const char *key = pupil_world_key(own->arena, work->program);
    if (work->options.world) {
        if (files_are_downloads && !folder_holds(own->pupil->work_folder, work->options.world))
            work->options.world = kept_copy(own, work->options.world, work->program);
        const char *real = file_real_path(own->arena, work->options.world);
        if (real)
            notes_set(progress, key, pupil_owns(own->pupil, real) ? "" : real);
        return;
    }
    const char *noted = notes_get(progress, own->arena, key);
    if (noted && file_exists(noted))
        work->options.world = noted;
    work_find_world(work, own->arena);
}

/* NULL if the place is taken by a file that is not this world's. */
static const char *path_for(const Work *work, Arena *arena)
{
    if (work->options.world)
        return work->options.world;
    const char *beside = with_ending(arena, work->program, ".txt");
    return file_exists(beside) || file_ends_in(work->program, ENDING_TXT) ? NULL : beside;
}

static void reload(void *target, int command, int value)
{
    (void)command, (void)value;
    OwnWorld *own = target;
    own->loaded_base = 0;
    handler_run(own->restart);
}

static void close_file(OwnWorld *own)
{
    if (own->world)
        kept_world_close(own->world);
    own->world = NULL;
}

void own_world_open(OwnWorld *own, Work work)
{
    Arena *arena = own->arena;
    KeptFileOptions options = own->program_file->options;
    work.program = options.path;
    if (options.saves_itself)
        find_pupils_world(own, &work);
    const char *path = path_for(&work, arena);
    options.path = arena_text(arena, path);
    options.encoding = arena_text(arena, work.options.encoding);
    options.first_text = NULL;
    options.saves_itself = path && pupil_owns(own->pupil, path);

    close_file(own);
    app_drop_edits(own->app);
    own->options = work.options;
    own->options.world = options.path && file_exists(options.path) ? options.path : NULL;
    own->options.encoding = options.encoding;
    own->options.goals = paths_copy(arena, work.options.goals);
    own->world = kept_world_open(own->app, options, work.program, (Handler){reload, own, 0, 0});
    own->saved_base = own->world->kept->base;
    own->app->offers.world_saving = !own->world->kept->options.saves_itself;
    reload(own, 0, 0);
    kept_file_recover(own->world->kept);
}

void own_world_close(OwnWorld *own)
{
    own_world_flush(own);
    close_file(own);
    setup_free(own->loaded);
}

Tab own_world_get(OwnWorld *own, const Program *program)
{
    const KeptWorld *world = own->world;
    /* A file is not read again for each key. The default world may be in the program's text. */
    bool is_current = world->base && own->loaded_base == world->kept->base;
    if (!is_current || own->loaded->program.language != program->language) {
        KnownProgram known = known_program(*program);
        setup_free(own->loaded);
        own->loaded = kept_world_load(world, &known.loader, own->options, false);
        own->loaded_base = world->kept->base;
    }
    return own->loaded->diagnostics.errors ? (Tab){0} : (Tab){own->loaded->world, own->loaded->goals, TICK_NONE};
}

static bool goals_have_changed(const OwnWorld *own)
{
    for (int i = 0; own->loaded && i < own->options.goals.count; i++)
        if (file_stamp(own->options.goals.items[i]) != own->loaded->goal_stamps[i])
            return true;
    return false;
}

/* A world is found by its program, so once it is saved that needs a file, even an empty one. */
static void give_program_a_file(OwnWorld *own)
{
    KeptFile *program = own->program_file;
    bool is_newly_saved = own->saved_base != own->world->kept->base;
    own->saved_base = own->world->kept->base;
    if (is_newly_saved && program->options.saves_itself && !program->version->source)
        kept_file_save(program);
}

bool own_world_look(OwnWorld *own)
{
    if (!own->world)
        return false;
    bool has_new_goals = goals_have_changed(own);
    if (has_new_goals)
        reload(own, 0, 0);
    bool is_news = kept_world_look(own->world, SECONDS_BETWEEN_VISITS);
    give_program_a_file(own);
    return is_news || has_new_goals;
}

void own_world_flush(OwnWorld *own)
{
    if (!own->world)
        return;
    kept_file_flush(own->world->kept);
    give_program_a_file(own);
}

bool own_world_may_close(OwnWorld *own, Handler then)
{
    own_world_flush(own);
    return !own->world || kept_world_may_close(own->world, then);
}
