/* A page that plays a program for others to watch. Nothing on it can change a file. */
#include "tools/studio/teach/teach.h"

#include "runtime/view/app/app.h"
#include "tools/edit/language_tools.h"

enum { ACTIONS_A_SECOND = 3 };

typedef struct {
    Arena *arena;
    Studio *studio;
    const char *title;
    App app;
} Projector;

static void draw(void *self, Ui *ui, Rect area)
{
    Projector *projector = self;
    Scene scene = app_listen(&projector->app, ui);
    studio_bar(projector->studio, &area, projector->title, NULL, 0);
    Layout page = ui_column(ui, ui_inset(ui, area, GAP_NORMAL), GAP_NORMAL);
    draw_controls(&scene, &page);
    Layout panes = ui_panes(ui, page.rest, GAP_NORMAL);
    Layout side = ui_column(ui, layout_last(&panes, layout_share(&panes, 1.0 / 3)), GAP_NORMAL);
    draw_call_stack(&scene, &side);
    if (scene.shows_c && scene.viewport->c_pane.source)
        draw_c_pane(&scene, ui, side.rest);
    else
        draw_source_pane(&scene, ui, side.rest);
    Layout stage = ui_column(ui, panes.rest, GAP_TIGHT);
    draw_banner(&scene, &stage);
    draw_stage(&scene, ui, stage.rest);
    draw_overlay(&scene, ui);
}

static double tick(void *self, double seconds)
{
    return app_tick(&((Projector *)self)->app, seconds);
}

static void close_projector(void *self)
{
    Projector *projector = self;
    app_close(&projector->app);
}

static Setup *setup_of(const Show *show)
{
    Setup *setup = setup_new();
    Arena *arena = setup->arena;
    const char *name = arena_printf(arena, "program%s", show->language->ending);
    const Source *source = source_of_text(arena, name, arena_text(arena, show->program));
    Tree *tree =
        language_tools(show->language)->compile(&(Compilation){0}, source, (BoxOptions){.watched = true}, setup);
    if (tree)
        compile_to_walk(tree, setup, true, OPTIMISE_IF_LONG);
    setup->world = world_copy(arena, show->world);
    setup->goals = goals_copy(arena, show->goals);
    return setup;
}

void projector_open(Studio *studio, const Show *show)
{
    Arena *arena = arena_new();
    Projector *projector = ARENA_NEW(arena, Projector, 1);
    *projector = (Projector){arena, studio, .title = arena_text(arena, show->title)};
    /* It waits, so that the class can say first what will happen. */
    RunOptions options = default_run_options;
    options.paused = true;
    options.speed = ACTIONS_A_SECOND;
    options.max_steps = default_check_options.limits.max_steps;
    app_open(&projector->app, &options, (Handler){0});
    app_show(&projector->app, setup_of(show));
    studio_push(studio, (Page){projector, draw, close_projector, .tick = tick, .arena = arena});
}

enum { SHORTEST_NAME = 3 };

static const char *end_of_word(const char *at, const char *end)
{
    for (const char *next = at; at < end && *at != '_' && unicode_is_word(unicode_next(&next, end));)
        at = next;
    return at;
}

/* From 1, or 0 if the word is none of them. */
static int number_among(const char *const *names, const char *word)
{
    for (int i = 0; names[i]; i++)
        if (strlen(word) >= SHORTEST_NAME && strcmp(names[i], word) == 0)
            return i + 1;
    return 0;
}

const char *entry_anonymous_text(Arena *arena, const Entry *entry)
{
    const char *pupil = entry->submission->pupil;
    const char *const *names = split_words(arena, text_loose_key(arena, pupil), " ,.-_");
    const char *end = strchr(entry->text, '\0');
    Stream out = {0};
    for (const char *at = entry->text, *next = NULL; at < end; at = next) {
        char tint = entry->tints[at - entry->text];
        next = end_of_word(at, end);
        if (next == at)
            unicode_next(&next, end);
        KeyRoom room;
        bool is_own_word = language_tools(entry->language)->is_own_word(tint);
        int name = is_own_word ? number_among(names, unicode_loose_key_in(&room, arena, at, next)) : 0;
        if (tint == TINT_COMMENT)
            stream_put(&out, *at == '\n' ? "\n" : "");
        else if (name)
            stream_printf(&out, "XX%d", name);
        else
            stream_write(&out, at, (size_t)(next - at));
    }
    return stream_close(&out, arena);
}

void projector_open_mistake(Studio *studio, const Mistake *mistake)
{
    Arena *arena = arena_new();
    const Task *first = mistake->grades->exercise->tasks.items;
    const Entry *entry = mistake->example;
    Show show = {mistake->title, entry_anonymous_text(arena, entry), entry->language, first->world, first->goals};
    if (mistake->finding && mistake->finding->world) {
        show.world = mistake->finding->world;
        show.goals = mistake->finding->goals;
    }
    projector_open(studio, &show);
    arena_free(arena);
}
