/* The desk's world, where that is a file: taking, saving and remembering it. */
#include "compiler/os/folder.h"
#include "runtime/text/messages.h"
#include "runtime/world/world_file.h"
#include "tools/studio/desk_parts.h"

bool desk_save_world(Desk *desk)
{
    bool saved = app_save_world(&desk->app, &desk->own.file);
    if (saved && desk->is_pupils && !file_exists(desk->box->file->options.path))
        text_file_save(desk->box->file); /* or the world could not be found among the programs */
    desk->own.given.world = saved ? NULL : desk->own.given.world;
    desk->app.scene.offers.world_saving |= !saved;
    return saved;
}

bool desk_keep_world(Desk *desk)
{
    App *app = &desk->app;
    if (editor_has_changes(app->editor) && !app->scene.offers.world_saving && desk_save_world(desk))
        app_do(app, DO_NOTHING, 0);
    return !editor_has_changes(app->editor);
}

/* A world with no file of its own goes by its program's. */
static const char *copied_file(const Desk *desk, Arena *arena)
{
    const char *path = desk->own.file.file.path;
    return arena_printf(arena, "%s (world)", path ? path : desk->own.file.program);
}

void desk_copy_world(Desk *desk)
{
    CopiedWorld old = desk->copied;
    const World *world = editor_has_changes(desk->app.editor) ? editor_world(desk->app.editor) : NULL;
    if (world ? old.world && world_same_layout(world, old.world) : !old.arena)
        return;
    desk->copied = (CopiedWorld){0};
    if (world) {
        Arena *arena = arena_new();
        RecoveryCopy copy = {.file = copied_file(desk, arena), .base = desk->own.file.file.loaded};
        copy.text = world_text(arena, world);
        desk->copied = (CopiedWorld){arena, NULL, world_copy(arena, world)};
        Paths folders = desk->box->file->options.recovery_folders;
        for (int i = 0; i < folders.count && !desk->copied.path; i++) {
            copy.path = recovery_new_path(arena, folders.items[i], copy.file);
            desk->copied.path = recovery_write(&copy) ? copy.path : NULL;
        }
    }
    if (old.path && (desk->copied.path || !world))
        file_remove(old.path);
    arena_free(old.arena);
}

/* The newest comes back, and any other waits for a later time. */
void desk_recover_world(Desk *desk)
{
    App *app = &desk->app;
    if (desk->lesson || !app->setup->world)
        return;
    Arena *arena = arena_new();
    RecoveryCopies copies = recovery_find(arena, desk->box->file->options.recovery_folders, copied_file(desk, arena));
    const World *world = copies.count == 0 ? NULL
                                           : world_read(source_of_text(arena, "", copies.items[0].text),
                                                        app->setup->world->language, &(Diagnostics){.arena = arena});
    if (world)
        app_do(app, DO_EDIT, 0);
    if (!world || !app->editor) {
        arena_free(arena);
        return;
    }
    editor_replace(app->editor, world);
    desk->own.file.changed_outside = copies.items[0].base != desk->own.file.file.loaded;
    desk->copied = (CopiedWorld){arena, copies.items[0].path, NULL};
    app_notify(app, NOTE_INFO, "%s", _("The world that you had not saved is back."));
}

static const char *world_key(Arena *arena, const char *program)
{
    return arena_printf(arena, "world %s", file_base_name(program));
}

/* The pupil's programs remember a world that lies elsewhere. */
void desk_use_own_world(Desk *desk, Work work)
{
    Pupil *pupil = &desk->studio->pupil;
    const char *key = world_key(desk->arena, desk->box->file->options.path);
    const char *real = work.options.world ? file_real_path(desk->arena, work.options.world) : NULL;
    if (desk->is_pupils && real)
        notes_set(&pupil->progress, key, pupil_owns(pupil, real) ? "" : real);
    const char *noted = desk->is_pupils && !work.options.world ? notes_get(&pupil->progress, desk->arena, key) : NULL;
    if (noted && file_exists(noted))
        work.options.world = noted;
    work.program = desk->box->file->options.path;
    if (desk->is_pupils)
        work_find_world(&work, desk->arena);
    own_world_close(&desk->own);
    own_world_open(&desk->own, desk->arena, &work, work.program);
    const char *path = desk->own.file.file.path;
    desk->app.scene.offers.world_saving = !path || !pupil_owns(pupil, path);
}

void desk_take_world(Desk *desk, const Work *work)
{
    if (!desk->lesson) {
        desk_use_own_world(desk, *work);
        app_drop_edits(&desk->app);
        desk_copy_world(desk);
        desk_show_afresh(desk);
        desk_recover_world(desk);
        return;
    }
    OwnWorld own;
    own_world_open(&own, desk->arena, work, "");
    Tab tab = own_world_get(&own, &(Program){.language = desk->lesson->exercise.language});
    if (tab.world)
        lesson_show_world(desk->lesson, tab.world, tab.goals);
    else
        studio_say_error(desk->studio, _("This cannot be opened"), &own.loaded->diagnostics);
    own_world_close(&own);
    desk_show_afresh(desk);
}

bool desk_look_at_world(Desk *desk)
{
    bool changed = !desk->lesson && own_world_has_changed(&desk->own);
    bool edited = editor_has_changes(desk->app.editor);
    if (changed) {
        desk->own.file.changed_outside = edited;
        desk_show_afresh(desk);
    }
    if (desk->studio->ui.held.target) /* A stroke is under way. */
        return changed;
    changed |= edited && desk_keep_world(desk);
    desk_copy_world(desk);
    return changed;
}

bool desk_world_belongs_to(const Desk *desk, const char *program, const char *world)
{
    const char *noted = notes_get(&desk->studio->pupil.progress, desk->arena, world_key(desk->arena, program));
    return noted && world && file_same(noted, world);
}
