/* The page puts its parts together, each of which keeps its own state: the text with its run (live_run.h), and either a
 * lesson (lesson_panel.h) or a world of the pupil's own. The statement is on top, the palette and the text are at the
 * left, and the world is at the right. */
#include "tools/studio/program_page.h"

#include "tools/studio/lesson_panel.h"
#include "tools/studio/link.h"
#include "tools/studio/pages.h"
#include "tools/studio/share.h"

#include <math.h>

enum { NEXT_LEVEL, HAND_IN, SHARE, CONTINUE_IN_C, TOGGLE_PREVIEW, TOGGLE_BREAKPOINT, RESTART, DISMISS };

typedef struct {
    Arena *arena;
    Studio *studio;
    LiveRun run;
    LessonPanel *panel; /* NULL without a lesson */
    OwnWorld world;
    RunPane *run_pane; /* NULL in a language with no variables */
    bool previews;
} ProgramPage;

/* What is to be done once the page has gone. It lives in the studio's arena. */
typedef struct {
    Studio *studio;
    const char *level;   /* to open; or NULL */
    OpenProgram program; /* to hand in */
} Sequel;

static void run_sequel(void *target, int command, int value)
{
    (void)value;
    const Sequel *sequel = target;
    if (command == HAND_IN) {
        hand_in_open(sequel->studio, sequel->program.text ? &sequel->program : NULL);
    } else if (sequel->level) {
        Work work = work_new();
        work.exercise = sequel->level;
        work.is_level = true;
        program_page_open(sequel->studio, &work);
    }
}

static Handler sequel_new(int command, Sequel sequel)
{
    return (Handler){run_sequel, arena_copy(sequel.studio->arena, &sequel, sizeof sequel), command, 0};
}

static const char *path_of(const ProgramPage *page)
{
    return page->run.box->file->options.path;
}

static void flush(ProgramPage *page)
{
    own_world_flush(&page->world);
    kept_file_flush(page->run.box->file);
}

/* It has no text if it is a teacher's solution. */
static OpenProgram describe_program(const ProgramPage *page, Arena *arena)
{
    const LiveRun *run = &page->run;
    const Lesson *lesson = run->lesson;
    OpenProgram program = {.text = arena_text(arena, run->box->document->source.text)};
    const Pupil *pupil = &page->studio->pupil;
    if (pupil_must_not_pass_on(pupil, path_of(page)))
        return (OpenProgram){0};
    if (run->box->file->options.saves_itself && kept_file_is_unsaved(run->box->file)) {
        const char *folder = file_base_name(folder_parent(arena, path_of(page)));
        program.unsaved = arena_printf(arena, "%s/%s", folder, file_base_name(path_of(page)));
    }
    if (lesson) {
        program.name = arena_printf(arena, "%s%s", lesson->name, lesson->kept.ending);
        program.kept.folder = arena_text(arena, lesson->kept.folder);
        program.kept.ending = strrchr(program.name, '.');
        program.is_answer = lesson->is_answer;
        return program;
    }
    const char *world_path = page->world.options.world;
    const World *world = world_path && pupil_must_not_pass_on(pupil, world_path) ? NULL : live_run_world(run);
    program.name = arena_text(arena, file_base_name(path_of(page)));
    program.world = world ? world_text_with_goals(arena, world, run->app.setup->goals) : "";
    return program;
}

/* A first name renames the pupil's folder, so the pages that may have a file in it are closed before that. */
static void hand_in(ProgramPage *page)
{
    Studio *studio = page->studio;
    flush(page);
    Handler then = sequel_new(HAND_IN, (Sequel){studio, .program = describe_program(page, studio->arena)});
    if (!studio->pupil.name && (page->run.box->file->options.saves_itself || studio->pages.count > 2))
        studio_to_map_then(studio, then);
    else
        who_greet(studio, then);
}

static void open_with_lesson(ProgramPage *page, Work work)
{
    const Lesson *lesson = page->run.lesson;
    if (lesson) {
        work.exercise = lesson->path;
        work.is_level = lesson->number > 0;
    }
    program_page_open(page->studio, &work);
}

/* The program as it is stays open underneath. An exercise goes along, so that the C can be checked too. */
static void continue_in_c(ProgramPage *page)
{
    LiveRun *run = &page->run;
    flush(page);
    if (!live_run_prepare(run) || !run->tree)
        return;
    Diagnostics diagnostics = {.arena = page->arena};
    Work work = work_new();
    work.program =
        in_c_continue(&page->studio->pupil, run->tree, live_run_world(run), run->app.setup->goals, &diagnostics);
    if (work.program)
        open_with_lesson(page, work);
    else
        studio_say_error(page->studio, _("Your work cannot be saved"), &diagnostics);
}

static void close_if_allowed(void *self, int command, int value);

static bool may_close(void *self)
{
    ProgramPage *page = self;
    Handler then = {close_if_allowed, page, 0, 0};
    return own_world_may_close(&page->world, then) && kept_file_may_close(page->run.box->file, then);
}

static void close_if_allowed(void *self, int command, int value)
{
    (void)command, (void)value;
    if (may_close(self))
        studio_go_on(((ProgramPage *)self)->studio);
}

static void obey_app(void *target, int command, int value)
{
    ProgramPage *page = target;
    LiveRun *run = &page->run;
    if (command == DO_SAVE && page->world.world) {
        kept_world_save(page->world.world);
    } else if (command == DO_START) {
        if (live_run_prepare(run) && run->tree)
            app_notify(&run->app, NOTE_INFO, "%s", _("This program has nothing for the robot to do yet."));
    } else if (command == DO_RUN_ENTRY && value < run->app.setup->entries.count) {
        run->box->pane->typing.front.entry = arena_text(page->arena, run->app.setup->entries.items[value]);
        live_run_restart(run);
        app_do(&run->app, DO_PLAY_OR_PAUSE, 0);
    }
}

static void obey(void *target, int command, int value)
{
    (void)value;
    ProgramPage *page = target;
    LiveRun *run = &page->run;
    switch (command) {
    case NEXT_LEVEL: {
        const char *next = arena_text(page->studio->arena, run->lesson->next);
        studio_back_then(page->studio, sequel_new(NEXT_LEVEL, (Sequel){page->studio, .level = next}));
        break;
    }
    case HAND_IN: hand_in(page); break;
    case SHARE:
        flush(page);
        share_open(page->studio, run);
        break;
    case CONTINUE_IN_C: continue_in_c(page); break;
    case TOGGLE_PREVIEW:
        page->previews = !page->previews;
        notes_set_number(&page->studio->pupil.settings, "preview", page->previews);
        break;
    case TOGGLE_BREAKPOINT: app_do(&run->app, DO_TOGGLE_BREAKPOINT, live_run_cursor_line(run)); break;
    case RESTART: live_run_restart(run); break;
    default: break;
    }
}

static const KeyHelp key_help[] = {
    {N_("F5 or Ctrl+Enter"), N_("play or pause, also while you type")},
    {"F6 · F7", N_("a step back · a step on")},
    {"F8", N_("check your program")},
    {"F9", N_("a breakpoint on this line")},
    {"F2 · F4", N_("mend the mistake · go to the next one")},
    {"Ctrl+F", N_("find in the text")},
    {"Esc", N_("leave the text, to use the keys below")},
};

static void add_shortcuts(ProgramPage *page, const Scene *scene, Ui *ui)
{
    ui_shortcut(ui, SDLK_F5, false, scene_handler(scene, DO_PLAY_OR_PAUSE, 0));
    ui_shortcut(ui, SDLK_RETURN, true, scene_handler(scene, DO_PLAY_OR_PAUSE, 0));
    ui_repeating_shortcut(ui, SDLK_F6, scene_handler(scene, DO_STEP_BACK, 0));
    ui_repeating_shortcut(ui, SDLK_F7, scene_handler(scene, DO_STEP, 0));
    ui_shortcut(ui, SDLK_F9, false, (Handler){obey, page, TOGGLE_BREAKPOINT, 0});
    ui_shortcut(ui, SDLK_ESCAPE, false, (Handler){obey, page, DISMISS, 0}); /* One Esc too many must not leave. */
}

static void draw_bar(ProgramPage *page, Ui *ui, Rect *area)
{
    const LiveRun *run = &page->run;
    const char *title = run->lesson ? lesson_title(run->lesson, ui->arena) : file_base_name(path_of(page));
    Button buttons[] = {
        page->panel ? lesson_panel_versions_button(page->panel) : (Button){0},
        {page->previews ? "☑" : "☐", N_("Show the path"), .handler = {obey, page, TOGGLE_PREVIEW, 0}, BUTTON_ON_DARK,
         .disabled = !run->language->has_tree},
        {"↗", N_("Share"), .handler = {obey, page, SHARE, 0}, BUTTON_ON_DARK},
        {"✉", N_("Hand in"), .handler = {obey, page, HAND_IN, 0}, BUTTON_ON_DARK},
    };
    int first = page->panel ? 0 : 1;
    studio_bar(page->studio, area, title, buttons + first, COUNT_OF(buttons) - first);
    if (run->app.player || run->app.editing)
        ui->title = arena_printf(ui->arena, "%s: %s - karelc", title, app_state_in_words(&run->app, ui->arena));
}

/* Returns the room that is left for the text. */
static Rect draw_c_to_study(ProgramPage *page, const Scene *scene, Ui *ui, Rect area)
{
    bool fits_beside = area.width >= 2 * ui->size.pane;
    Layout halves = fits_beside ? ui_row(ui, area, GAP_TIGHT) : ui_column(ui, area, GAP_TIGHT);
    Layout c = ui_column(ui, layout_last(&halves, layout_share(&halves, 0.5)), GAP_TIGHT);
    layout_last_button(&c, &(Button){"✎", N_("Continue in C"), .handler = {obey, page, CONTINUE_IN_C, 0}});
    draw_c_pane(scene, ui, c.rest);
    return halves.rest;
}

static void draw_text_side(ProgramPage *page, const Scene *scene, Ui *ui, Rect area)
{
    TextBox *box = page->run.box;
    bool shows_c = scene->shows_c && page->run.language->has_tree;
    /* The palette gives way to the C, and to text that is enlarged for a projector. */
    int least_for_text = shows_c ? 2 * ui->size.pane : ui->size.pane * 4 / 5;
    Layout side = ui_column(ui, area, GAP_TIGHT);
    if (page->run_pane)
        run_pane_draw(page->run_pane, scene, &side);
    Layout row = ui_row(ui, side.rest, GAP_TIGHT);
    if (area.width >= ui->size.side + least_for_text)
        live_run_draw_palette(&page->run, ui, layout_next(&row, ui->size.side));
    Layout column = ui_column(ui, shows_c ? draw_c_to_study(page, scene, ui, row.rest) : row.rest, GAP_NORMAL);
    const Player *player = scene->player; /* C has one only once it is asked to run. */
    bool has_begun = player && (page->run_pane || player_position(player) > 0 || player_is_moving(player));
    if (has_begun && !page->run_pane && column.rest.height >= 3 * ui->size.card)
        draw_call_stack(scene, &column);
    box->pane->highlight = has_begun ? scene_highlight(scene) : (Highlight){0};
    text_box_draw(box, ui, column.rest);
}

/* After the text is drawn, for that finds the problem on show. */
static const char *hint_of(const LiveRun *run)
{
    const Problem *problem = run->box->problems.current;
    if (problem && problem->diagnostic->severity == SEVERITY_ERROR)
        return NULL;
    if (document_size(run->box->document) == 0)
        return run->lesson ? NULL : _("With the button ▦ you can build a world of your own.");
    return _("Play shows what the robot does.");
}

static void draw_world_side(ProgramPage *page, const Scene *scene, Ui *ui, Rect area)
{
    Layout column = ui_column(ui, area, GAP_TIGHT);
    if (page->world.world)
        kept_file_draw_notice(page->world.world->kept, &column);
    if (!scene->world) {
        const char *error = error_in_words(ui->arena, diagnostics_first_error(&page->world.loaded->diagnostics));
        const char *format = files_are_downloads ? _("%s\nMend the file, and open it again.")
                                                 : _("%s\nMend the file and save it, and the world will show here.");
        layout_note(&column, NOTE_ERROR, arena_printf(ui->arena, format, error));
        return;
    }
    if (page->panel)
        lesson_panel_draw_tabs(page->panel, &column);
    draw_controls(scene, &column);
    draw_banner(scene, &column);
    Layout scores = ui_row(ui, layout_last(&column, ui->size.line), GAP_NORMAL);
    draw_scores(scene, &scores, false);
    draw_stage(scene, ui, column.rest);
}

/* Lines of C are long, so they get more than half, as long as the world keeps its room. */
static int text_side_length(const ProgramPage *page, const Layout *panes)
{
    if (!panes->is_row && !page->run.language->has_long_lines) /* The buttons take much of the world's height. */
        return layout_share(panes, page->run.app.editing ? 0.25 : 0.42);
    int half = layout_share(panes, 0.5);
    if (!page->run.language->has_long_lines && !page->run.app.shows_c)
        return half;
    int most = layout_share(panes, 1) - 12 * panes->ui->size.control; /* for the buttons under the world */
    return MAX(half, MIN(layout_share(panes, 0.645), most));
}

static void draw(void *self, Ui *ui, Rect area)
{
    ProgramPage *page = self;
    Scene scene = live_run_listen(&page->run, ui);
    draw_bar(page, ui, &area);
    add_shortcuts(page, &scene, ui);
    Layout column = ui_column(ui, ui_inset(ui, area, GAP_NORMAL), GAP_NORMAL);
    if (page->panel)
        lesson_panel_draw_statement(page->panel, &column);
    Layout panes = ui_panes(ui, column.rest, GAP_NORMAL);
    draw_text_side(page, &scene, ui, layout_next(&panes, text_side_length(page, &panes)));
    scene.hint = hint_of(&page->run);
    draw_world_side(page, &scene, ui, panes.rest);
    text_box_draw_over(page->run.box, ui);
    draw_overlay(&scene, ui);
    if (page->panel)
        lesson_panel_draw_dialog(page->panel, ui);
    if (page->world.world)
        kept_world_draw_question(page->world.world, ui);
}

LiveRun *program_page_run(const Page *page)
{
    return page->draw == draw ? &((ProgramPage *)page->self)->run : NULL;
}

static double tick(void *self, double seconds)
{
    ProgramPage *page = self;
    double rest = page->panel ? lesson_panel_tick(page->panel, seconds, page->previews)
                              : live_run_tick(&page->run, seconds, page->previews);
    if (page->run_pane)
        run_pane_follow(page->run_pane);
    return rest;
}

static bool look(void *self)
{
    ProgramPage *page = self;
    bool world_changed = own_world_look(&page->world);
    return text_box_look(page->run.box) || world_changed;
}

/* The language may have changed, and with it the words of the errors. */
static void show(void *self)
{
    ProgramPage *page = self;
    live_run_restart(&page->run);
    ui_focus(&page->studio->ui, page->run.box->pane);
}

/* In a lesson it becomes a tab. */
static void take_world(ProgramPage *page, Work work)
{
    Lesson *lesson = page->run.lesson;
    if (!lesson) {
        const KeptFile *old = page->world.world->kept;
        if (!work.options.world && old->version->source)
            work.options.world = old->path;
        own_world_open(&page->world, work);
        return;
    }
    KnownProgram known = known_program((Program){.language = lesson->exercise.language});
    Setup *setup = setup_load(&known.loader, &work.options, false);
    if (setup->diagnostics.errors)
        studio_say_error(page->studio, _("This cannot be opened"), &setup->diagnostics);
    else
        lesson_show_world(lesson, setup->world, setup->goals);
    setup_free(setup);
    live_run_restart(&page->run);
}

/* A world or a goal is for the program that is open, and a program or a class's work for the exercise that is. */
static bool take_files(void *self, Paths paths)
{
    ProgramPage *page = self;
    Studio *studio = page->studio;
    const Lesson *lesson = page->run.lesson;
    /* Another page may come on top, and this one then neither saves nor closes. */
    kept_file_answer(page->run.box->file, ANSWER_CANCEL);
    if (page->world.world)
        kept_file_answer(page->world.world->kept, ANSWER_CANCEL);
    if (page->panel)
        lesson_panel_close_dialog(page->panel);
    flush(page);
    if (link_is_in_file(paths.items[0]))
        return false;
    if (lesson && studio->open.grade_class(studio, lesson->path, paths))
        return true;
    Work work = work_new();
    if (work_take_files(&work, page->arena, paths) || work.exercise)
        return false;
    if (work.program) {
        if (!lesson || paths.count > 1 || file_same(work.program, path_of(page)))
            return false;
        open_with_lesson(page, work);
    } else if (editor_has_changes(page->run.app.editor)) {
        app_notify(&page->run.app, NOTE_WARNING, "%s", _("Save this world first, and then drop the other one again."));
    } else {
        take_world(page, work);
    }
    return true;
}

static void close_page(void *self)
{
    ProgramPage *page = self;
    if (page->panel) {
        lesson_panel_close_dialog(page->panel);
        lesson_forget_check(page->run.lesson);
    }
    own_world_close(&page->world);
    live_run_close(&page->run);
}

/* For a world that is opened with no program. One that is opened again brings back what was written for it. */
static const char *own_program_path(const ProgramPage *page, const char *world, FrontOptions front)
{
    const Pupil *pupil = &page->studio->pupil;
    const char *name = world ? with_ending(page->arena, file_base_name(world), "") : _("Program");
    int language = front.language ? front.language : front.world_language;
    const char *ending = program_languages[MAX(0, language - 1)].ending;
    const char *earlier = pupil_path(pupil, page->arena, OWN_PROGRAMS, name, ending);
    return own_world_belongs_to(pupil, earlier, world) ? earlier : pupil_new_program(pupil, page->arena, name, ending);
}

/* What a browser opens is a copy that is gone with the tab. A file of another kind, such as a class's marks or a web
 * page, must not get into its storage by a slip. Returns NULL, or why it cannot. */
static const char *copy_among_own(const ProgramPage *page, const char **path, FrontOptions front)
{
    Arena *arena = page->arena;
    const char *whole_name = file_base_name(*path);
    const char *name = with_ending(arena, whole_name, "");
    const char *ending = whole_name + strlen(name);
    Diagnostics diagnostics = {.arena = arena};
    const Source *source = source_load(*path, NULL, &diagnostics);
    if (source && !language_of_file(*path))
        ending = program_languages[front_parse(source, front, &diagnostics)->language].ending;
    if (diagnostics.errors && !language_of_file(*path) && !file_ends_in(*path, ENDING_TXT))
        return arena_printf(arena, _("%s is not a program, a world or an exercise."), whole_name);
    if (!source)
        return NULL; /* Opening it will say why. */
    Bytes bytes = read_bytes(arena, *path);
    *path = pupil_new_program(&page->studio->pupil, arena, name, ending);
    return save_bytes(*path, bytes) ? NULL : cannot_save(arena, whole_name);
}

/* Returns NULL, or why it cannot. */
static const char *open_run(ProgramPage *page, const Work *work, Lesson *lesson)
{
    Pupil *pupil = &page->studio->pupil;
    FrontOptions front = work_front(work, page->arena);
    if (lesson)
        front = exercise_front(&lesson->exercise, front);
    const char *path = work->program;
    const char *problem = NULL;
    if (path && files_are_downloads && !pupil_owns(pupil, path))
        problem = copy_among_own(page, &path, front);
    if (problem)
        return problem;
    if (!path)
        path = lesson ? lesson_answer_path(lesson, pupil) : own_program_path(page, work->options.world, front);
    else if (lesson)
        lesson_take_other_file(lesson, pupil, path);
    bool is_pupils = pupil_owns(pupil, path);
    if (is_pupils && !folder_make(folder_parent(page->arena, path)))
        problem = pupil_check_folder(pupil);
    if (problem)
        return problem;
    KeptFileOptions options = {path,
                               work->options.encoding,
                               lesson ? lesson_start_text(lesson) : NULL,
                               pupil_recovery_folders(pupil, page->arena),
                               .side_folder = lesson && lesson->is_answer ? lesson->kept.folder : NULL,
                               .spare_folder = pupil_spare_folder(pupil, path),
                               .saves_itself = is_pupils};
    TextBox *box = text_box_open(&options, front, page->arena, &problem);
    if (!box)
        return problem;
    live_run_open(&page->run, page->arena, box, lesson, &page->world, work->options, (Handler){obey_app, page, 0, 0});
    page->run.app.offers.more_help = key_help;
    page->run.app.offers.more_help_count = COUNT_OF(key_help);
    page->run_pane =
        page->run.language->has_variables ? run_pane_new(page->arena, &page->run.app, &page->studio->ui) : NULL;
    return NULL;
}

void program_page_open(Studio *studio, const Work *work)
{
    Arena *arena = arena_new();
    Pupil *pupil = &studio->pupil;
    ProgramPage *page = ARENA_NEW(arena, ProgramPage, 1);
    LiveRun *run = &page->run;
    *page = (ProgramPage){arena, .studio = studio};
    page->previews = notes_number(&pupil->settings, "preview", 1);
    Diagnostics diagnostics = {.arena = arena};
    Lesson *lesson = work->exercise ? lesson_open(work, &diagnostics) : NULL;
    bool is_answer = lesson && !work->program;
    const char *not_kept = is_answer && !lesson_take_up(lesson, pupil) ? cannot_save(arena, pupil->folder) : NULL;
    const Diagnostic *error = diagnostics_first_error(&diagnostics);
    const char *problem = error ? error_in_words(arena, error) : open_run(page, work, lesson);
    if (!run->box) {
        studio_say(studio, _("This cannot be opened"), problem);
        arena_free(arena);
        return;
    }
    if (lesson) {
        Handler go_on = {obey, page, lesson->number ? NEXT_LEVEL : HAND_IN, 0};
        page->panel = lesson_panel_new(studio, run, go_on);
    } else {
        page->world = (OwnWorld){arena, pupil, &run->app, run->box->file, .restart = {obey, page, RESTART, 0}};
        own_world_open(&page->world, *work);
    }
    studio_push(studio, (Page){page, draw, close_page, tick, look, show, take_files, may_close, .arena = arena});
    if (not_kept)
        studio_say(studio, _("Your work cannot be saved"), not_kept);
    live_run_go_to_start(run);
    if (work->plays)
        app_do(&run->app, DO_PLAY_OR_PAUSE, 0);
}
