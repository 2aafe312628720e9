/* Keeps the run and the preview in step with the text. */
#include "compiler/compile.h"
#include "runtime/text/messages.h"
#include "tools/studio/desk_parts.h"
#include "tools/studio/in_c/in_c.h"

#include <string.h>

static const double PREVIEW_SECONDS = 0.005;

/* The C to study is a third of the work for a key, so it is written only once its pane is open. */
static const char NOTHING[] = "";
static const Source C_TO_COME = {.name = "C", .text = NOTHING, .end = NOTHING};

Tree *desk_compile(Desk *desk, Setup *setup, bool watched)
{
    const Document *document = desk->box->document;
    if (desk->in_c) {
        in_c_compile(document, desk->revision_to_run == document->revision, watched, setup);
        return NULL;
    }
    const Analysis *analysis = text_box_analysis(desk->box, setup->arena);
    Tree *tree = edit_tree(analysis);
    setup->diagnostics = *edit_diagnostics(analysis);
    setup->diagnostics.arena = setup->arena;
    /* Elsewhere, a main program that is missing is only yet to be written. */
    bool has_choice = !tree->entry || (desk->box->pane->typing.front.entry && !setup->diagnostics.errors);
    compile_note_tree(tree, has_choice && (tree->dictionary || tree->entry) && !desk->lesson, setup);
    if (!setup->diagnostics.errors)
        compile_code(tree, setup, false, OPTIMISE_IF_LONG);
    setup->program.tints = edit_tints(analysis);
    setup->program.c_source = setup->diagnostics.errors ? NULL : &C_TO_COME;
    return setup->diagnostics.errors ? NULL : tree;
}

void desk_show_afresh(Desk *desk)
{
    preview_clear(&desk->preview);
    desk->is_stale = true;
    desk_catch_up(desk);
}

void desk_catch_up(Desk *desk)
{
    long long revision = desk->box->document->revision;
    if (desk->shown_revision == revision && !desk->is_stale)
        return;
    if (desk->lesson && desk->shown_revision != revision)
        lesson_forget_check(desk->lesson);
    Setup *setup = setup_new();
    desk->tree = desk_compile(desk, setup, true);
    Lesson *lesson = desk->lesson;
    Tab tab = lesson ? lesson->tabs.items[lesson->tab] : own_world_get(&desk->own, &setup->program);
    if (tab.world) {
        World *world = world_copy(setup->arena, tab.world);
        world->par_memory = lesson ? lesson->exercise.settings.par_memory : world->par_memory;
        setup->world = world;
        for (int i = 0; i < tab.goals.count; i++)
            ARRAY_PUSH(setup->arena, setup->goals, world_copy(setup->arena, tab.goals.items[i]));
    } else {
        setup->diagnostics.errors++; /* Nothing can run. The desk shows why. */
    }
    preview_stop(&desk->preview);
    app_show(&desk->app, setup);
    desk->box->c_diagnostics = desk->in_c ? &setup->diagnostics : NULL;
    /* A program that does nothing has ended already, but it has not failed until it is run. */
    if (!desk->in_c && desk->app.player && player_at_end(desk->app.player))
        app_stop(&desk->app);
    desk->shown_revision = revision;
    desk->is_stale = false;
    desk->previewed_line = desk->tree ? 0 : desk->previewed_line;
}

void desk_write_c(Desk *desk)
{
    App *app = &desk->app;
    if (app->scene.shows_c && app->setup->program.c_source == &C_TO_COME) {
        Setup *setup = app->setup;
        const char *text = in_c_text(setup->arena, desk->tree, (Site *)setup->program.sites);
        setup->program.c_source = source_of_text(setup->arena, "C", text);
        scene_show(&app->scene, setup);
    }
}

/* While a word is half written, the path stays as it was and does not flicker. */
bool desk_preview(Desk *desk)
{
    const App *app = &desk->app;
    const Document *document = desk->box->document;
    int line = document_line_at(document, document->cursor) + 1;
    if (!desk->previews || app->editing || (!app->player && line != desk->previewed_line)) {
        preview_clear(&desk->preview);
        line = 0;
    } else if (app->player && desk->tree && line != desk->previewed_line) {
        preview_start(&desk->preview, desk->tree, &app->setup->program,
                      app->editor ? editor_world(app->editor) : app->setup->world, limits_of(&app->options), line);
    }
    desk->previewed_line = line;
    return preview_work(&desk->preview, PREVIEW_SECONDS);
}

bool desk_refuses_to_run(Desk *desk)
{
    if (desk->in_c) { /* A header that it includes may have changed, even if its text has not. */
        desk->revision_to_run = desk->box->document->revision;
        desk->is_stale = true;
    }
    typing_finish(&desk->box->pane->typing);
    desk_catch_up(desk);
    App *app = &desk->app;
    const Diagnostic *error = diagnostics_first_error(&app->setup->diagnostics);
    const char *text = desk->box->document->source.text;
    if (!text[strspn(text, " \t\n")]) {
        app_notify(app, NOTE_INFO, "%s", _("Write a program first. Click a command, or type it."));
        return true;
    }
    if (error && scene_lacks_entry(&app->scene)) {
        app_do(app, DO_LIST_ENTRIES, 0);
    } else if (error) {
        text_box_go_to(desk->box, error->span.start ? (int)(error->span.start - error->span.source->text) : 0);
        app_notify(app, NOTE_WARNING, "%s", _("Mend the mistake in your program first."));
    }
    return error != NULL;
}
