#include "tools/studio/program_page_world.h"

#include "runtime/os/folder.h"
#include "runtime/text/messages.h"
#include "runtime/world/world_file.h"

bool program_page_save_world(PageWorld *page)
{
    bool saved = app_save_world(&page->run->app, &page->own.file);
    if (saved && page->is_pupils && !file_exists(page->run->box->file->options.path))
        text_file_save(page->run->box->file); /* or the world could not be found among the programs */
    page->own.given.world = saved ? NULL : page->own.given.world;
    page->run->app.offers.world_saving |= !saved;
    return saved;
}

bool program_page_keep_world(PageWorld *page)
{
    App *app = &page->run->app;
    if (editor_has_changes(app->editor) && !app->offers.world_saving && program_page_save_world(page))
        app_do(app, DO_NOTHING, 0);
    return !editor_has_changes(app->editor);
}

/* A world with no file of its own goes by its program's. */
static const char *copied_file(const PageWorld *page, Arena *arena)
{
    const char *path = page->own.file.file.path;
    return arena_printf(arena, "%s (world)", path ? path : page->own.file.program);
}

void program_page_copy_world(PageWorld *page)
{
    CopiedWorld old = page->copied;
    const World *world = editor_has_changes(page->run->app.editor) ? editor_world(page->run->app.editor) : NULL;
    if (world ? old.world && world_same_layout(world, old.world) : !old.arena)
        return;
    page->copied = (CopiedWorld){0};
    if (world) {
        Arena *arena = arena_new();
        RecoveryCopy copy = {.file = copied_file(page, arena), .base = page->own.file.file.loaded};
        copy.text = world_text(arena, world);
        page->copied = (CopiedWorld){arena, NULL, world_copy(arena, world)};
        Paths folders = page->run->box->file->options.recovery_folders;
        for (int i = 0; i < folders.count && !page->copied.path; i++) {
            copy.path = recovery_new_path(arena, folders.items[i], copy.file);
            page->copied.path = recovery_write(&copy) ? copy.path : NULL;
        }
    }
    if (old.path && (page->copied.path || !world))
        file_remove(old.path);
    arena_free(old.arena);
}

/* The newest comes back, and any other waits for a later time. */
void program_page_recover_world(PageWorld *page)
{
    App *app = &page->run->app;
    if (page->run->lesson || !app->setup->world)
        return;
    Arena *arena = arena_new();
    RecoveryCopies copies =
        recovery_find(arena, page->run->box->file->options.recovery_folders, copied_file(page, arena));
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
    page->own.file.changed_outside = copies.items[0].base != page->own.file.file.loaded;
    page->copied = (CopiedWorld){arena, copies.items[0].path, NULL};
    app_notify(app, NOTE_INFO, "%s", _("The world that you had not saved is back."));
}

static const char *world_key(Arena *arena, const char *program)
{
    return arena_printf(arena, "world %s", file_base_name(program));
}

/* The pupil's programs remember a world that lies elsewhere. */
void program_page_use_own_world(PageWorld *page, Work work)
{
    Pupil *pupil = &page->studio->pupil;
    const char *key = world_key(page->arena, page->run->box->file->options.path);
    const char *real = work.options.world ? file_real_path(page->arena, work.options.world) : NULL;
    if (page->is_pupils && real)
        notes_set(&pupil->progress, key, pupil_owns(pupil, real) ? "" : real);
    const char *noted = page->is_pupils && !work.options.world ? notes_get(&pupil->progress, page->arena, key) : NULL;
    if (noted && file_exists(noted))
        work.options.world = noted;
    work.program = page->run->box->file->options.path;
    if (page->is_pupils)
        work_find_world(&work, page->arena);
    own_world_close(&page->own);
    own_world_open(&page->own, page->arena, &work, work.program);
    const char *path = page->own.file.file.path;
    page->run->app.offers.world_saving = !path || !pupil_owns(pupil, path);
}

void program_page_take_world(PageWorld *page, const Work *work)
{
    if (!page->run->lesson) {
        program_page_use_own_world(page, *work);
        app_drop_edits(&page->run->app);
        program_page_copy_world(page);
        live_run_restart(page->run);
        program_page_recover_world(page);
        return;
    }
    OwnWorld own;
    own_world_open(&own, page->arena, work, "");
    Tab tab = own_world_get(&own, &(Program){.language = page->run->lesson->exercise.language});
    if (tab.world)
        lesson_show_world(page->run->lesson, tab.world, tab.goals);
    else
        studio_say_error(page->studio, _("This cannot be opened"), &own.loaded->diagnostics);
    own_world_close(&own);
    live_run_restart(page->run);
}

bool program_page_look_at_world(PageWorld *page)
{
    bool changed = !page->run->lesson && own_world_has_changed(&page->own);
    bool edited = editor_has_changes(page->run->app.editor);
    if (changed) {
        page->own.file.changed_outside = edited;
        live_run_restart(page->run);
    }
    if (page->studio->ui.held.target) /* A stroke is under way. */
        return changed;
    changed |= edited && program_page_keep_world(page);
    program_page_copy_world(page);
    return changed;
}

bool program_page_world_belongs_to(const PageWorld *page, const char *program, const char *world)
{
    const char *noted = notes_get(&page->studio->pupil.progress, page->arena, world_key(page->arena, program));
    return noted && world && file_same(noted, world);
}
