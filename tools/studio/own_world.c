#include "tools/studio/own_world.h"

#include "runtime/os/folder.h"

static const char *copy_path(Arena *arena, const char *path)
{
    return path ? arena_printf(arena, "%s", path) : NULL;
}

static void describe_program(const Loader *loader, Setup *setup, bool watched)
{
    (void)watched;
    setup->program = ((const OwnWorld *)loader)->program;
}

void own_world_open(OwnWorld *own, Arena *arena, const Work *work, const char *program)
{
    *own = (OwnWorld){{.load = describe_program}, .options = work->options};
    own->options.encoding = copy_path(arena, work->options.encoding);
    own->file =
        (WorldFile){{.path = copy_path(arena, work->options.world)}, program, own->options.encoding, .arena = arena};
    if (!own->file.file.path && !file_exists(with_ending(arena, program, ".txt")) && !file_has_ending(program, ".txt"))
        own->file.file.path = with_ending(arena, program, ".txt");
    own->options.goals = paths_copy(arena, work->options.goals);
    if (work->world)
        own->given = tab_copy(arena, work->world, work->goals);
}

void own_world_close(OwnWorld *own)
{
    setup_free(own->loaded);
    own->loaded = NULL;
}

Tab own_world_get(OwnWorld *own, const Program *program)
{
    if (own->given.world)
        return own->given;
    /* A file is not read again for each key. The default world may be in the program's text. */
    if (!own->loaded || own->stale || !own->loaded->world_stamp || own->loaded->world_stamp != own->file.file.loaded ||
        own->program.language != program->language) {
        RunOptions options = own->options;
        WatchedFile *file = &own->file.file;
        options.world = file->path && file_exists(file->path) ? file->path : NULL;
        own->program = *program;
        own_world_close(own);
        own->loaded = setup_load(&own->loader, &options, false);
        file->loaded = own->loaded->world_stamp;
        own->stale = false;
    }
    return own->loaded->diagnostics.errors ? (Tab){0} : (Tab){own->loaded->world, goals_of(own->loaded), TICK_NONE};
}

bool own_world_has_changed(OwnWorld *own)
{
    if (!own->loaded)
        return false;
    own->stale |= watched_file_was_saved(&own->file.file);
    for (int i = 0; i < own->options.goals.count; i++)
        own->stale |= file_stamp(own->options.goals.items[i]) != own->loaded->goal_stamps[i];
    return own->stale;
}
