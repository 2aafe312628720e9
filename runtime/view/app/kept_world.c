#include "runtime/view/app/kept_world.h"

static const Source *source_copy(Arena *arena, const Source *source)
{
    Source *copy = source_of_text(arena, arena_text(arena, source->name), arena_text(arena, source->text));
    copy->encoding = arena_text(arena, source->encoding);
    copy->encoding_origin = source->encoding_origin;
    return copy;
}

/* As karelc would when it is next given this text; NULL if it would refuse. */
static const World *read_world(const KeptWorld *self, const Source *source, Arena *arena)
{
    const App *app = self->app;
    Diagnostics ignored = {.arena = arena};
    const World *shown = app->editor ? editor_world(app->editor) : app->setup->world;
    if (shown && offers_fix_language(&app->offers))
        return world_read(source, shown->language, &ignored);
    return world_read_any(source, &ignored);
}

/* The file's text round the edited world, or NULL if it cannot hold that: a project holds a program too, and what
 * cannot be read as a world may be anything. */
static const char *rewritten(const KeptWorld *self, const Source *old, Arena *arena)
{
    const World *world = editor_world(self->app->editor);
    if (project_city_start(old) || !read_world(self, old, arena))
        return NULL;
    const char *text = world_rewrite(arena, old, world);
    const World *read = read_world(self, source_of_text(arena, old->name, text), arena);
    return read && world_same_layout(read, world) ? text : NULL;
}

static void forget_text(KeptWorld *self)
{
    arena_free(self->text_arena);
    self->text_arena = NULL;
    self->written = NULL;
}

static const char *text_of(void *target, int *cursor)
{
    KeptWorld *self = target;
    *cursor = 0;
    if (!editor_has_changes(self->app->editor))
        return self->base ? self->base->text : "";
    const World *world = editor_world(self->app->editor);
    if (self->written && world_same_layout(self->written, world))
        return self->text;
    forget_text(self);
    Arena *arena = self->text_arena = arena_new();
    const char *text = self->base ? rewritten(self, self->base, arena) : NULL;
    self->text = text ? text : world_text(arena, world);
    self->written = world_copy(arena, world);
    return self->text;
}

static bool take(void *target, const Source *text)
{
    KeptWorld *self = target;
    App *app = self->app;
    if (!app->editor)
        return false;
    Arena *arena = arena_new();
    const World *world = *text->text ? read_world(self, text, arena) : NULL;
    bool is_a_step = world && !world_same_layout(world, editor_world(app->editor));
    if (world)
        editor_replace(app->editor, world);
    else
        app_drop_edits(app);
    arena_free(arena);
    return is_a_step;
}

static bool restore(void *target, const char *text, int cursor)
{
    (void)cursor;
    KeptWorld *self = target;
    App *app = self->app;
    Arena *arena = arena_new();
    const World *world = read_world(self, source_of_text(arena, "", text), arena);
    if (world && !app->editor)
        app_do(app, DO_EDIT, 0);
    bool is_back = world && app->editor;
    if (is_back)
        editor_replace(app->editor, world);
    arena_free(arena);
    return is_back;
}

static void rebase(void *target, const Source *base)
{
    KeptWorld *self = target;
    App *app = self->app;
    Arena *arena = arena_new();
    self->base = *base->text ? source_copy(arena, base) : NULL;
    arena_free(self->base_arena);
    self->base_arena = arena;
    forget_text(self);
    const World *world = app->editor && self->base ? read_world(self, self->base, arena) : NULL;
    if (!world)
        return;
    editor_note_saved(app->editor, world);
    /* The file may have keys that the editor has not seen, and a goal that did not fit the old world may fit this. */
    if (app->editor_is_behind || app->setup->diagnostics.errors)
        handler_run(self->reload);
}

static void changed(void *self)
{
    handler_run(((KeptWorld *)self)->reload);
}

static bool file_can_take_world(const KeptWorld *self, Arena *arena)
{
    const KeptFile *kept = self->kept;
    const char *path = kept->options.path;
    if (!path || (self->program && file_same(self->program, path)))
        return false;
    /* What saves itself does not wander off to another file unasked: the user chooses, as in any conflict. */
    if (kept->options.saves_itself || !self->app->editor)
        return true;
    const Source *source = kept->version->source;
    return source ? rewritten(self, source, arena) != NULL : !kept->version->error;
}

static const char *other_path(void *target, Arena *arena)
{
    KeptWorld *self = target;
    if (file_can_take_world(self, arena))
        return NULL;
    const char *beside = self->kept->options.path ? self->kept->options.path : self->program;
    const char *stem = arena_printf(arena, "%sworld", file_folder_prefix(arena, beside ? beside : ""));
    return file_free_name(arena, (NumberedNames){stem, "-%d", ".txt", .first = 0});
}

KeptWorld *kept_world_open(App *app, KeptFileOptions options, const char *program, Handler reload)
{
    Arena *arena = arena_new();
    KeptWorld *self = ARENA_NEW(arena, KeptWorld, 1);
    *self = (KeptWorld){arena, app, .reload = reload, .program = arena_text(arena, program)};
    /* A pipe cannot be read twice. */
    if (options.path && (strcmp(options.path, "-") == 0 || file_kind(options.path) == FILE_SPECIAL))
        options.path = NULL;
    options.stand_in = program ? program : "world.txt";
    options.suffix = " (world)";
    WorkHolder holder = {self, text_of, take, restore, .rebase = rebase, .changed = changed, .other_path = other_path};
    self->kept = kept_file_open(&options, holder);
    if (self->base && project_city_start(self->base))
        self->kept->options.saves_itself = false;
    return self;
}

void kept_world_close(KeptWorld *self)
{
    self->reload = (Handler){0};
    /* A world that was only looked at is no work to bring back, even if its file has gone. */
    kept_file_flush(self->kept);
    if (!editor_has_changes(self->app->editor) && kept_file_state(self->kept) == KEPT_GONE)
        kept_file_answer(self->kept, ANSWER_DISCARD);
    kept_file_close(self->kept);
    arena_free(self->text_arena);
    arena_free(self->base_arena);
    arena_free(self->arena);
}

static void free_arena(void *arena)
{
    arena_free(arena);
}

Setup *kept_world_load(const KeptWorld *self, const Loader *loader, RunOptions options, bool watched)
{
    const KeptFile *kept = self->kept;
    Arena *arena = arena_new();
    const Source *source = kept->version->source ? kept->version->source : self->base;
    if (kept->options.path) /* Reading it again words the error with its place. */
        options.world = kept->version->error ? kept->options.path : NULL;
    if (source)
        options.world_source = source_copy(arena, source);
    Setup *setup = setup_load(loader, &options, watched);
    arena_defer(setup->arena, free_arena, arena);
    return setup;
}

bool kept_world_look(KeptWorld *self, double seconds_between)
{
    KeptFile *kept = self->kept;
    /* With every edit undone, there is nothing to choose. */
    if (kept->version->source && kept->version->hash != kept->base && !editor_has_changes(self->app->editor)) {
        kept_file_answer(kept, ANSWER_TAKE_THEIRS);
        return true;
    }
    return kept_file_look(kept, system_seconds(), seconds_between);
}

bool kept_world_may_close(KeptWorld *self, Handler then)
{
    kept_file_flush(self->kept);
    return !editor_has_changes(self->app->editor) || kept_file_may_close(self->kept, then);
}

void kept_world_save(KeptWorld *self)
{
    if (!self->app->editor)
        return;
    kept_file_save(self->kept);
    kept_file_flush(self->kept);
    if (kept_file_state(self->kept) == KEPT_SAVED)
        app_notify(self->app, NOTE_INFO, _("Saved as %s"), self->kept->path);
}

void kept_world_draw_question(KeptWorld *self, Ui *ui)
{
    ClosingAnswers words = {{.label = N_("Save")}, {.label = N_("Don't save")}, {.label = N_("Keep editing (Esc)")}};
    kept_file_draw_question(self->kept, ui, words);
}
