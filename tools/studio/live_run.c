#include "tools/studio/live_run.h"

#include "tools/studio/gallery.h"

#include <limits.h>

static const double PREVIEW_SECONDS = 0.005;

/* The C to study is a third of the work for a key, so it is written only once its pane is open. */
static const char NOTHING[] = "";
static const Source C_TO_COME = {.name = "C", .text = NOTHING, .end = NOTHING};

enum { MOST_PREVIEW_STEPS = 200000, MOST_PATH_STEPS = 40000, STEPS_BETWEEN_LOOKS = 256 };

static void preview_clear(Preview *preview)
{
    arena_free(preview->arena);
    *preview = (Preview){.machine = preview->machine};
}

static void light_if_an_end(Preview *preview, int first, int last)
{
    int line = preview->first_lit;
    if (line == preview->last_lit && (line == first || line == last) && last > first) {
        preview->first_lit = first;
        preview->last_lit = last;
    }
}

static void light_block(Node *node, void *preview)
{
    if (node_is_block(node))
        light_if_an_end(preview, node->place.line, node->block->end.line);
}

/* The line lights what it does itself, in the block or procedure that it opens or ends, and in what it calls. */
static void preview_start(Preview *preview, const Tree *tree, const Program *program, const World *world, Limits limits,
                          int line)
{
    preview_clear(preview);
    preview->arena = arena_new();
    preview->world = world_copy(preview->arena, world);
    preview->program = program;
    preview->first_lit = preview->last_lit = line;
    preview->lit_below = INT_MAX;
    for (int i = 0; i <= tree->procedures.count; i++) {
        const Procedure *procedure = tree_procedure(tree, i);
        if (procedure && procedure != tree->main)
            light_if_an_end(preview, procedure->place.line, procedure->end.line);
        if (procedure)
            nodes_visit(procedure->body, light_block, preview);
    }
    machine_start(preview->machine, program, world, limits);
}

/* Where the last step has left the robot, if that step was an action. */
static void note_action(Preview *preview, const Progress *progress, Point at, Heading heading)
{
    if (progress->actions > preview->actions && preview->steps.count < MOST_PATH_STEPS)
        ARRAY_PUSH(preview->arena, preview->steps, (PathStep){at, heading, preview->lit});
    preview->actions = progress->actions;
}

static bool see_step(void *context, const Progress *progress)
{
    Preview *preview = context;
    note_action(preview, progress, machine_robot_now(), (Heading)karel_now.heading);
    if (progress->depth <= preview->lit_below)
        preview->lit_below = INT_MAX;
    int line = program_line(preview->program, progress->site);
    preview->lit = progress->depth > preview->lit_below || (line >= preview->first_lit && line <= preview->last_lit);
    if (preview->lit && progress->kind == KAREL_CALLS && preview->lit_below == INT_MAX)
        preview->lit_below = progress->depth;
    return progress->steps % STEPS_BETWEEN_LOOKS == STEPS_BETWEEN_LOOKS - 1 && system_seconds() > preview->deadline;
}

/* Returns whether there is more to do. */
static bool preview_work(Preview *preview)
{
    if (!preview->program)
        return false;
    preview->deadline = system_seconds() + PREVIEW_SECONDS;
    const Progress *progress = machine_run(preview->machine, MOST_PREVIEW_STEPS, see_step, preview);
    if (progress->outcome != OUTCOME_RUNNING) {
        machine_store(preview->machine, preview->world);
        note_action(preview, progress, preview->world->robot, preview->world->heading);
        preview->path.end = preview->world;
    }
    preview->path =
        (PathPreview){preview->steps.items, preview->steps.count, preview->path.end, .outcome = progress->outcome};
    if (preview->path.end || progress->steps >= MOST_PREVIEW_STEPS)
        preview->program = NULL;
    return preview->program != NULL;
}

static const Look *usual_look(const LiveRun *run)
{
    if (run->lesson && starts_with(run->lesson->name, CHALLENGE))
        return look_named("beach");
    return gallery_look(run->language);
}

void live_run_open(LiveRun *run, Arena *arena, TextBox *box, Lesson *lesson, OwnWorld *own, RunOptions options,
                   Handler host)
{
    *run = (LiveRun){box, .lesson = lesson, .own = own, .language = box->pane->typing.language};
    run->preview.machine = machine_new(arena);
    options.paused = true;
    options.close = false;
    if (lesson) {
        options.max_steps = default_check_options.limits.max_steps;
        options.max_depth = default_check_options.limits.max_depth;
    }
    app_open(&run->app, &options, host);
    Offers *offers = &run->app.offers;
    *offers = (Offers){true, .starting = true, .world_editing = !lesson, .hides_errors = true};
    offers->look = lesson && lesson->look ? lesson->look : usual_look(run);
    offers->hides_coordinates =
        lesson && run->language->has_tree && (lesson->number || lesson->kind == LESSON_TO_WATCH);
    offers->withholds_advice = lesson && !lesson_has_taught(lesson, "KDYŽ") && !lesson_has_taught(lesson, "?");
    run->app.settings.scouts_late = true;
    box->document->settings = &run->app.settings;
}

void live_run_offer_cards(LiveRun *run)
{
    Lesson *lesson = run->lesson;
    if (!lesson)
        return;
    lesson_read_cards(lesson);
    run->box->palette.offered =
        (CardTexts){lesson->cards.items, lesson->cards.count, lesson->exercise.settings.cards.count};
}

void live_run_close(LiveRun *run)
{
    preview_clear(&run->preview);
    app_close(&run->app);
    text_box_close(run->box);
}

const World *live_run_world(const LiveRun *run)
{
    return run->app.editor ? editor_world(run->app.editor) : run->app.setup->world;
}

Scene live_run_listen(LiveRun *run, Ui *ui)
{
    Scene scene = app_listen(&run->app, ui);
    scene.preview = run->previewed_line ? &run->preview.path : NULL;
    return scene;
}

void live_run_draw_palette(LiveRun *run, Ui *ui, Rect rect)
{
    run->box->palette.robot = run->app.setup->program.language;
    text_box_draw_palette(run->box, ui, rect);
}

Prose live_run_prose(const LiveRun *run, Arena *arena, const char *text)
{
    const Analysis *analysis = text_box_analysis(run->box, arena);
    return prose_of(arena, text, run->language, analysis ? edit_tongue(analysis) : tongue_of_user());
}

void live_run_go_to_start(LiveRun *run)
{
    if (!run->language->main_heading)
        return;
    const char *text = run->box->document->source.text;
    /* A level's starting program has a comment where the work is to go. */
    const char *note = run->lesson && run->lesson->number ? strstr(text, "    /*") : NULL;
    const char *note_end = note ? strstr(note, "*/") : NULL;
    if (note_end) {
        text_box_go_to(run->box, (int)(note_end + strlen("*/") - text));
        return;
    }
    const char *heading = strstr(text, run->language->main_heading);
    const char *body = heading ? strchr(heading, '{') : NULL;
    text_box_go_to(run->box, body ? (int)(body + 1 - text) : 0);
}

int live_run_cursor_line(const LiveRun *run)
{
    const Document *document = run->box->document;
    return document_line_at(document, document->cursor) + 1;
}

/* In a lesson, a main program that is missing is only yet to be written. */
static bool offers_entries(const LiveRun *run, const Tree *tree, const Setup *setup)
{
    if (run->lesson)
        return false;
    if (!tree->entry)
        return tree->dictionary;
    return run->box->pane->typing.front.entry && !setup->diagnostics.errors;
}

Tree *live_run_compile(LiveRun *run, Setup *setup, bool watched)
{
    const Document *document = run->box->document;
    if (!run->language->has_tree) {
        in_c_compile(document, run->revision_to_run == document->revision, watched, setup);
        return NULL;
    }
    const Analysis *analysis = text_box_analysis(run->box, setup->arena);
    Tree *tree = edit_tree(analysis);
    setup->diagnostics = *edit_diagnostics(analysis);
    setup->diagnostics.arena = setup->arena;
    compile_note_tree(tree, offers_entries(run, tree, setup), setup);
    if (!setup->diagnostics.errors)
        compile_to_walk(tree, setup, false, OPTIMISE_IF_LONG);
    setup->program.tints = edit_tints(analysis);
    if (setup->diagnostics.errors)
        return NULL;
    setup->program.c_source = &C_TO_COME;
    return tree;
}

static void add_world(LiveRun *run, Setup *setup)
{
    const Lesson *lesson = run->lesson;
    Tab tab = lesson ? lesson->tabs.items[lesson->tab] : own_world_get(run->own, &setup->program);
    if (!tab.world) {
        setup->diagnostics.errors++; /* Nothing can run. The page shows why. */
        return;
    }
    setup->world = world_copy(setup->arena, tab.world);
    setup->goals = goals_copy(setup->arena, tab.goals);
}

static void show_text(LiveRun *run)
{
    long long revision = run->box->document->revision;
    if (run->lesson && run->shown_revision != revision)
        lesson_forget_check(run->lesson);
    Setup *setup = setup_new();
    run->tree = live_run_compile(run, setup, true);
    add_world(run, setup);
    run->preview.program = NULL; /* It is about to be freed. The path so far stays. */
    app_show(&run->app, setup);
    run->box->found_by_run = &setup->diagnostics;
    /* A program that does nothing has ended already, but it has not failed until it is run. */
    if (run->tree && run->app.player && player_at_end(run->app.player))
        app_stop(&run->app);
    run->shown_revision = revision;
    if (run->tree)
        run->previewed_line = 0;
}

bool live_run_is_current(const LiveRun *run)
{
    return run->shown_revision == run->box->document->revision;
}

static void follow_text(LiveRun *run)
{
    if (!live_run_is_current(run))
        show_text(run);
}

void live_run_restart(LiveRun *run)
{
    preview_clear(&run->preview);
    show_text(run);
}

static void write_c_for_pane(LiveRun *run)
{
    Setup *setup = run->app.setup;
    if (!run->app.shows_c || setup->program.c_source != &C_TO_COME)
        return;
    const char *text = in_c_text(setup->arena, run->tree, (Site *)setup->program.sites);
    setup->program.c_source = source_of_text(setup->arena, "C", text);
    viewport_show(&run->app.viewport, setup);
}

/* While a word is half written, the path stays as it was and does not flicker. Returns whether there is more to do. */
static bool work_on_preview(LiveRun *run, bool wanted)
{
    const App *app = &run->app;
    int line = live_run_cursor_line(run);
    bool has_moved = line != run->previewed_line;
    if (!wanted || app->editing || (!app->player && has_moved)) {
        preview_clear(&run->preview);
        line = 0;
    } else if (app->player && run->tree && has_moved) {
        preview_start(&run->preview, run->tree, &app->setup->program, live_run_world(run), limits_of(&app->options),
                      line);
    }
    run->previewed_line = line;
    return preview_work(&run->preview);
}

double live_run_tick(LiveRun *run, double seconds, bool with_preview)
{
    follow_text(run);
    double rest = app_tick(&run->app, seconds);
    write_c_for_pane(run);
    return work_on_preview(run, with_preview) ? 0 : rest;
}

bool live_run_prepare(LiveRun *run)
{
    typing_finish(&run->box->pane->typing);
    run->revision_to_run = run->box->document->revision;
    if (!run->language->has_tree)
        show_text(run); /* A header that it includes may have changed, even if its text has not. */
    else
        follow_text(run);
    App *app = &run->app;
    const Document *document = run->box->document;
    if (bytes_are_blank((Bytes){document->source.text, (size_t)document_size(document)})) {
        app_notify(app, NOTE_INFO, "%s", _("Make a program first. Drag a card into it, or type."));
        return false;
    }
    const Diagnostic *error = diagnostics_first_error(&app->setup->diagnostics);
    if (error && setup_lacks_entry(app->setup)) {
        app_do(app, DO_LIST_ENTRIES, 0);
    } else if (error) {
        text_box_go_to(run->box, error->span.start ? (int)(error->span.start - error->span.source->text) : 0);
        app_notify(app, NOTE_WARNING, "%s", _("Mend the mistake in your program first."));
    }
    return !error;
}
