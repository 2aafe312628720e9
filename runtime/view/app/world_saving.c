#include "runtime/view/app/world_saving.h"

#include "runtime/text/decode.h"
#include "runtime/text/messages.h"
#include "runtime/world/world_file.h"

#include <string.h>

/* An editor may save in several moves, so a file must look the same twice running. */
bool watched_file_was_saved(WatchedFile *file)
{
    unsigned long long now = file_stamp(file->path);
    bool settled = now != 0 && now == file->last_seen;
    file->last_seen = now;
    return settled && now != file->loaded;
}

typedef struct {
    const char *path, *text;
    const Source *like; /* the file whose encoding and line ends are kept, or NULL */
} Saving;

/* As karelc would when it is next given this file; NULL if it would refuse. */
static const World *read_back(const App *app, const Source *source, Arena *arena)
{
    Diagnostics ignored = {.arena = arena};
    return offers_fix_language(&app->offers) ? world_read(source, editor_world(app->editor)->language, &ignored)
                                             : world_read_any(source, &ignored);
}

/* The file is read afresh, for another program may have changed its comments and keys. There is no path where it must
 * not be replaced: a project holds a program too, and a file that cannot be read as a world may hold anything. */
static Saving in_own_file(const App *app, const WorldFile *own, Arena *arena)
{
    const char *path = own->file.path;
    if (!path || strcmp(path, "-") == 0 || (own->program && file_same(own->program, path)))
        return (Saving){0};
    const World *world = editor_world(app->editor);
    const Source *old = app->setup->world_source;
    if (file_exists(path))
        old = file_kind(path) == FILE_REGULAR ? source_load(path, own->encoding, &(Diagnostics){.arena = arena}) : NULL;
    else if (!old)
        return (Saving){path, world_text(arena, world), NULL};
    if (!old || project_city_start(old) || !read_back(app, old, arena))
        return (Saving){0};
    const char *text = world_rewrite(arena, old, world);
    const World *saved = read_back(app, source_of_text(arena, path, text), arena);
    return saved && world_same_layout(saved, world) ? (Saving){path, text, old} : (Saving){0};
}

static Saving in_new_file(const App *app, const WorldFile *own, Arena *arena)
{
    const char *beside = own->program ? own->program : "";
    beside = own->file.path && file_kind(own->file.path) == FILE_REGULAR ? own->file.path : beside;
    const char *folder = file_folder_prefix(arena, beside);
    const char *path = arena_printf(own->arena, "%sworld.txt", folder);
    for (int number = 2; file_exists(path); number++)
        path = arena_printf(own->arena, "%sworld-%d.txt", folder, number);
    return (Saving){path, world_text(arena, editor_world(app->editor)), NULL};
}

static bool save(App *app, WorldFile *own, Arena *arena)
{
    Saving saving = in_own_file(app, own, arena);
    unsigned long long stamp = file_stamp(own->file.path);
    if (saving.path && (own->changed_outside || stamp != own->file.loaded)) {
        own->changed_outside = false;
        own->file.loaded = stamp;
        app_notify(app, NOTE_WARNING, "%s",
                   _("The file has changed since you began to edit. Save again to replace its squares with yours."));
        return false;
    }
    saving = saving.path ? saving : in_new_file(app, own, arena);
    if (!source_save(saving.path, saving.text, saving.like, own->encoding)) {
        app_notify(app, NOTE_ERROR, _("Cannot save %s: %s"), saving.path, file_error_cause());
        return false;
    }
    stamp = file_stamp(saving.path);
    own->file = (WatchedFile){saving.path, stamp, stamp};
    own->changed_outside = app->editor_is_behind = false;
    editor_note_saved(app->editor);
    app->setup->world_source = source_load(saving.path, own->encoding, &(Diagnostics){.arena = app->setup->arena});
    app_notify(app, NOTE_INFO, _("Saved as %s"), saving.path);
    return true;
}

bool app_save_world(App *app, WorldFile *world)
{
    Arena *scratch = arena_new();
    bool saved = app->editor && save(app, world, scratch);
    arena_free(scratch);
    return saved;
}
