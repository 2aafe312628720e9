/* Keeps the run and the preview in step with the text. */
#include "compiler/compile.h"
#include "runtime/text/messages.h"
#include "tools/studio/in_c/in_c.h"
#include "tools/studio/program_page_parts.h"

#include <string.h>

static const double PREVIEW_SECONDS = 0.005;

/* The C to study is a third of the work for a key, so it is written only once its pane is open. */
static const char NOTHING[] = "";
static const Source C_TO_COME = {.name = "C", .text = NOTHING, .end = NOTHING};

Tree *program_page_compile(ProgramPage *page, Setup *setup, bool watched)
{
    const Document *document = page->box->document;
    if (page->in_c) {
        in_c_compile(document, page->revision_to_run == document->revision, watched, setup);
        return NULL;
    }
    const Analysis *analysis = text_box_analysis(page->box, setup->arena);
    Tree *tree = edit_tree(analysis);
    setup->diagnostics = *edit_diagnostics(analysis);
    setup->diagnostics.arena = setup->arena;
    /* Elsewhere, a main program that is missing is only yet to be written. */
    bool has_choice = !tree->entry || (page->box->pane->typing.front.entry && !setup->diagnostics.errors);
    compile_note_tree(tree, has_choice && (tree->dictionary || tree->entry) && !page->lesson, setup);
    if (!setup->diagnostics.errors)
        compile_to_walk(tree, setup, false, OPTIMISE_IF_LONG);
    setup->program.tints = edit_tints(analysis);
    setup->program.c_source = setup->diagnostics.errors ? NULL : &C_TO_COME;
    return setup->diagnostics.errors ? NULL : tree;
}

void program_page_show_afresh(ProgramPage *page)
{
    preview_clear(&page->preview);
    page->is_stale = true;
    program_page_catch_up(page);
}

void program_page_catch_up(ProgramPage *page)
{
    long long revision = page->box->document->revision;
    if (page->shown_revision == revision && !page->is_stale)
        return;
    if (page->lesson && page->shown_revision != revision)
        lesson_forget_check(page->lesson);
    Setup *setup = setup_new();
    page->tree = program_page_compile(page, setup, true);
    Lesson *lesson = page->lesson;
    Tab tab = lesson ? lesson->tabs.items[lesson->tab] : own_world_get(&page->own, &setup->program);
    if (tab.world) {
        World *world = world_copy(setup->arena, tab.world);
        world->par_memory = lesson ? lesson->exercise.settings.par_memory : world->par_memory;
        setup->world = world;
        for (int i = 0; i < tab.goals.count; i++)
            ARRAY_PUSH(setup->arena, setup->goals, world_copy(setup->arena, tab.goals.items[i]));
    } else {
        setup->diagnostics.errors++; /* Nothing can run. The program page shows why. */
    }
    preview_stop(&page->preview);
    app_show(&page->app, setup);
    page->box->c_diagnostics = page->in_c ? &setup->diagnostics : NULL;
    /* A program that does nothing has ended already, but it has not failed until it is run. */
    if (!page->in_c && page->app.player && player_at_end(page->app.player))
        app_stop(&page->app);
    page->shown_revision = revision;
    page->is_stale = false;
    page->previewed_line = page->tree ? 0 : page->previewed_line;
}

void program_page_write_c(ProgramPage *page)
{
    App *app = &page->app;
    if (app->shows_c && app->setup->program.c_source == &C_TO_COME) {
        Setup *setup = app->setup;
        const char *text = in_c_text(setup->arena, page->tree, (Site *)setup->program.sites);
        setup->program.c_source = source_of_text(setup->arena, "C", text);
        viewport_show(&app->viewport, setup);
    }
}

/* While a word is half written, the path stays as it was and does not flicker. */
bool program_page_preview(ProgramPage *page)
{
    const App *app = &page->app;
    const Document *document = page->box->document;
    int line = document_line_at(document, document->cursor) + 1;
    if (!page->previews || app->editing || (!app->player && line != page->previewed_line)) {
        preview_clear(&page->preview);
        line = 0;
    } else if (app->player && page->tree && line != page->previewed_line) {
        preview_start(&page->preview, page->tree, &app->setup->program,
                      app->editor ? editor_world(app->editor) : app->setup->world, limits_of(&app->options), line);
    }
    page->previewed_line = line;
    return preview_work(&page->preview, PREVIEW_SECONDS);
}

bool program_page_refuses_to_run(ProgramPage *page)
{
    if (page->in_c) { /* A header that it includes may have changed, even if its text has not. */
        page->revision_to_run = page->box->document->revision;
        page->is_stale = true;
    }
    typing_finish(&page->box->pane->typing);
    program_page_catch_up(page);
    App *app = &page->app;
    const Diagnostic *error = diagnostics_first_error(&app->setup->diagnostics);
    const char *text = page->box->document->source.text;
    if (!text[strspn(text, " \t\n")]) {
        app_notify(app, NOTE_INFO, "%s", _("Write a program first. Click a command, or type it."));
        return true;
    }
    if (error && setup_lacks_entry(app->setup)) {
        app_do(app, DO_LIST_ENTRIES, 0);
    } else if (error) {
        text_box_go_to(page->box, error->span.start ? (int)(error->span.start - error->span.source->text) : 0);
        app_notify(app, NOTE_WARNING, "%s", _("Mend the mistake in your program first."));
    }
    return error != NULL;
}
