/* The page puts its parts together, each of which keeps its own state: the text with its run (live_run.h), and either a
 * lesson (lesson_panel.h) or a world of the pupil's own. The task, the palette and the text are in a narrow
 * column at the left, and all the rest is the world's. */
#include "tools/studio/program_page.h"

#include "tools/studio/language_card.h"
#include "tools/studio/lesson_panel.h"
#include "tools/studio/link.h"
#include "tools/studio/pages.h"
#include "tools/studio/share.h"

#include <math.h>

enum {
    NEXT_LEVEL,
    GO_BACK,
    TRY_EXAMPLE,
    HAND_IN,
    SHARE,
    CONTINUE_IN_C,
    TOGGLE_PREVIEW,
    TOGGLE_BREAKPOINT,
    RESTART,
    DISMISS
};

typedef struct {
    Arena *arena;
    Studio *studio;
    LiveRun run;
    LessonPanel *panel; /* NULL without a lesson */
    OwnWorld world;
    RunPane *run_pane; /* NULL in a language with no variables */
    LanguageCard card;
    const char *start_text; /* of a lesson, as it was last put into a tongue */
    bool previews;
} ProgramPage;

/* What is to be done once the page has gone. It lives in the studio's arena. */
typedef struct {
    Studio *studio;
    const char *level;   /* that has been finished */
    OpenProgram program; /* to hand in */
} Sequel;

static void run_sequel(void *target, int command, int value)
{
    (void)value;
    const Sequel *sequel = target;
    if (command == HAND_IN)
        hand_in_open(sequel->studio, sequel->program.text ? &sequel->program : NULL);
    else
        sequel->studio->open.go_on(sequel->studio, sequel->level);
}

static Handler sequel_new(int command, Sequel sequel)
{
    return (Handler){run_sequel, arena_copy(sequel.studio->arena, &sequel, sizeof sequel), command, 0};
}

static const char *path_of(const ProgramPage *page)
{
    return page->run.box->file->options.path;
}

/* An example, or a program to read, is in no file. */
static bool is_for_show(const ProgramPage *page)
{
    return page->run.lesson && page->run.lesson->kind != LESSON_TO_WRITE;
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
    if (lesson && !is_for_show(page)) {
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
    if (is_for_show(page))
        return true;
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
        bool is_dealt_with = page->panel && lesson_panel_start_run(page->panel);
        if (!is_dealt_with && live_run_prepare(run) && run->tree)
            app_notify(&run->app, NOTE_INFO, "%s", _("This program has nothing for the robot to do yet."));
    } else if (command == DO_RUN_ENTRY && value < run->app.setup->entries.count) {
        run->box->pane->typing.front.entry = arena_text(page->arena, run->app.setup->entries.items[value]);
        live_run_restart(run);
        app_do(&run->app, DO_PLAY_OR_PAUSE, 0);
    }
}

/* It opens on top, so that the pupil's program stays as it is. */
static void try_example(ProgramPage *page, int number)
{
    ExerciseFiles files = language_card_example(&page->card, page->arena, number);
    Work work = work_new();
    work.exercise = files.name;
    work.example = &files;
    work.is_example = true;
    flush(page);
    program_page_open(page->studio, &work);
}

static void obey(void *target, int command, int value)
{
    ProgramPage *page = target;
    LiveRun *run = &page->run;
    switch (command) {
    case NEXT_LEVEL: {
        const char *finished = arena_text(page->studio->arena, run->lesson->id);
        studio_back_then(page->studio, sequel_new(NEXT_LEVEL, (Sequel){page->studio, .level = finished}));
        break;
    }
    case GO_BACK: studio_back(page->studio); break;
    case TRY_EXAMPLE: try_example(page, value); break;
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

static void add_shortcuts(ProgramPage *page, const Scene *scene, Ui *ui)
{
    ui_shortcut(ui, SDLK_F5, false, scene_handler(scene, DO_PLAY_OR_PAUSE, 0));
    ui_shortcut(ui, SDLK_RETURN, true, scene_handler(scene, DO_PLAY_OR_PAUSE, 0));
    ui_repeating_shortcut(ui, SDLK_F6, scene_handler(scene, DO_STEP_BACK, 0));
    ui_repeating_shortcut(ui, SDLK_F7, scene_handler(scene, DO_STEP, 0));
    ui_shortcut(ui, SDLK_F9, false, (Handler){obey, page, TOGGLE_BREAKPOINT, 0});
    ui_shortcut(ui, SDLK_ESCAPE, false, (Handler){obey, page, DISMISS, 0}); /* One Esc too many must not leave. */
}

static bool shows(const Scene *scene, int control)
{
    return !(scene->offers.hidden & control);
}

static void draw_bar(ProgramPage *page, const Scene *scene, Ui *ui, Rect *area)
{
    const LiveRun *run = &page->run;
    const char *title = run->lesson ? lesson_title(run->lesson, ui->arena) : file_base_name(path_of(page));
    Button buttons[MOST_LESSON_BUTTONS + 3];
    int count = page->panel ? lesson_panel_bar_buttons(page->panel, scene->offers.hidden, buttons) : 0;
    if (run->language->has_tree && shows(scene, CONTROL_PATH))
        buttons[count++] = (Button){page->previews ? "☑" : "☐", N_("Show the path"),
                                    .handler = {obey, page, TOGGLE_PREVIEW, 0}, BUTTON_ON_DARK};
    if (shows(scene, CONTROL_SHARE))
        buttons[count++] = (Button){"↗", N_("Share"), .handler = {obey, page, SHARE, 0}, BUTTON_ON_DARK};
    if (shows(scene, CONTROL_HAND_IN))
        buttons[count++] = (Button){"✉", N_("Hand in"), .handler = {obey, page, HAND_IN, 0}, BUTTON_ON_DARK};
    ui->bar_colour = scene->offers.look->accent;
    studio_bar(page->studio, area, title, buttons, count);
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

/* A beginner gets Take away once there is something to take. */
static int hidden_tools(const ProgramPage *page, const Scene *scene)
{
    int tools = shows(scene, CONTROL_HELP) ? 0 : TOOL_FIND | TOOL_COMMENT | TOOL_TRANSLATE | TOOL_SAVED;
    if (!shows(scene, CONTROL_UNDO))
        tools |= TOOL_UNDO | (document_size(page->run.box->document) == 0 ? TOOL_TAKE_AWAY : 0);
    return is_for_show(page) ? tools | TOOL_SAVED : tools;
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
    int palette = text_box_palette_width(box, ui, side.rest.height);
    if (palette && area.width >= MIN(palette, ui->size.side) + least_for_text)
        live_run_draw_palette(&page->run, ui, layout_next(&row, MIN(palette, area.width - least_for_text)));
    Layout column = ui_column(ui, shows_c ? draw_c_to_study(page, scene, ui, row.rest) : row.rest, GAP_NORMAL);
    const Player *player = scene->player; /* C has one only once it is asked to run. */
    bool has_begun = player && (page->run_pane || player_position(player) > 0 || player_is_moving(player));
    if (has_begun && !page->run_pane && column.rest.height >= 3 * ui->size.card)
        draw_call_stack(scene, &column);
    box->pane->highlight = has_begun ? scene_highlight(scene) : (Highlight){0};
    box->hidden_tools = hidden_tools(page, scene);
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
    bool is_at_start = !run->app.player || player_position(run->app.player) == 0;
    return is_at_start && run->lesson && run->lesson->number == 1 ? _("Play shows what the robot does.") : NULL;
}

/* A count, with the most that earns a star. It takes the end of the row; with no row, it only returns its width. */
static int draw_measure(Ui *ui, Layout *row, const char *label, long long count, int par)
{
    Pen small = ui_pen(ui, TEXT_SMALL + 1, SOFT_INK);
    Pen large = ui_bold(ui, 19, INK);
    Pen starred = ui_bold(ui, TEXT_SMALL + 1, BROWN);
    const char *number = with_thousands(ui->arena, count);
    const char *star = par ? arena_printf(ui->arena, "★ %d", par) : "";
    int gap = ui->size.gap;
    int star_width = par ? (int)font_width(starred, star) + 2 * gap : 0;
    int width = (int)(font_width(small, _(label)) + MAX(font_width(large, number), font_width(large, "00"))) +
                5 * gap / 2 + star_width;
    if (!row)
        return width + ui->size.tight_gap;
    Rect chip = layout_last(row, width);
    const char *words = arena_printf(ui->arena, "%s %s %s", _(label), number, star);
    ui_add_zone(ui, (Zone){ZONE_WORDS, chip, .area.name = label, .words = words});
    canvas_rounded(&ui->canvas, chip, scaled(ui, CORNER), WHITE);
    Rect end = {chip.x + chip.width - star_width, chip.y, star_width, chip.height};
    canvas_rounded(&ui->canvas, rect_inset(end, scaled(ui, 3)), scaled(ui, CORNER - 3), PALE_AMBER);
    font_centred(&ui->canvas, starred, rect_centre(end), star);
    Spot at = {chip.x + gap, rect_centre(chip).y};
    at.x += font_text(&ui->canvas, small, at, _(label)) + gap / 2.0;
    font_text(&ui->canvas, large, at, number);
    return width;
}

/* They show where they count: for a star or a limit, and in Robotín's free play. The time for a star is that of all
 * the worlds together. */
static int draw_measures(const ProgramPage *page, const Scene *scene, Ui *ui, Layout *row)
{
    const LiveRun *run = &page->run;
    const Lesson *lesson = run->lesson;
    int par_length = lesson ? lesson->exercise.settings.par_memory : scene->world->par_memory;
    int par_time = lesson ? lesson->exercise.settings.par_time : scene->world->par_time;
    bool counts_length = par_length || (lesson ? lesson->exercise.settings.max_memory : run->language == IN_ROBOTIN);
    int length = document_size(run->box->document) ? scene->facts.memory : 0;
    int width = 0;
    if (shows(scene, CONTROL_TIME) && (par_time || !lesson) && !scene->editor)
        width += draw_measure(ui, row, N_("time"), scene->moment ? robot_steps(&scene->moment->progress) : 0,
                              lesson && lesson->exercise.tasks.count > 1 ? 0 : par_time);
    if (shows(scene, CONTROL_LENGTH) && counts_length && run->language->has_tree && !scene->editor)
        width += draw_measure(ui, row, N_("length"), length, par_length);
    return width;
}

/* What does not fit beside the buttons gets a row of its own. */
static void draw_over_board(ProgramPage *page, const Scene *scene, Layout *column)
{
    Ui *ui = column->ui;
    Button buttons[MOST_LESSON_BUTTONS + 1];
    int count = page->panel ? lesson_panel_buttons(page->panel, scene->offers.hidden, buttons) : 0;
    if (scene_goal(scene) && shows(scene, CONTROL_GOAL))
        buttons[count++] =
            (Button){"⚑", N_("Goal"), .handler = scene_handler(scene, DO_SHOW_GOAL, 0), .lit = scene->shows_goal};
    int buttons_width = ui_row_width(ui, buttons, count);
    int measures = draw_measures(page, scene, ui, NULL);
    int tabs = page->panel ? lesson_panel_tabs_width(page->panel, ui) : 0;
    if (!page->panel && count == 0 && measures == 0)
        return;
    Layout first = ui_row(ui, layout_next(column, ui->size.control), GAP_TIGHT);
    Layout second = {0};
    bool fits = tabs + measures + buttons_width <= first.rest.width || tabs + measures == 0;
    if (!fits)
        second = ui_row(ui, layout_next(column, ui->size.control), GAP_TIGHT);
    Layout *row = fits ? &first : &second;
    Rect place = layout_last(&first, buttons_width);
    draw_measures(page, scene, ui, measures <= first.rest.width ? &first : row);
    if (page->panel)
        lesson_panel_draw_tabs(page->panel, ui, row->rest);
    ui_button_row(ui, place, buttons, count, 0);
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
    draw_over_board(page, scene, &column);
    if (page->panel)
        lesson_panel_draw_hint(page->panel, &column);
    draw_controls(scene, &column);
    Rect spare = draw_banner(scene, &column);
    if (shows(scene, CONTROL_GOAL | CONTROL_UNDO)) /* The first level does without. */
        draw_legend(scene, ui, spare);
    draw_stage(scene, ui, ui_inset(ui, column.rest, GAP_TIGHT));
}

/* A longer task scrolls, so that the program keeps its room. */
static int task_height(const ProgramPage *page, const Layout *panes, int width)
{
    Ui *ui = panes->ui;
    int room = panes->rest.height;
    int most = panes->is_row ? MAX(ui->size.card, MIN(room * 9 / 20, room - ui->size.pane)) : room / 5;
    return page->panel ? MIN(lesson_panel_task_height(page->panel, ui, width), most) : 0;
}

/* As narrow as the cards and the text allow. Lines of C are long, so they get more, while the world keeps its room. */
static int text_side_width(ProgramPage *page, const Layout *panes)
{
    Ui *ui = panes->ui;
    int half = layout_share(panes, 0.5) - ui->size.tight_gap;
    if (page->run.language->has_long_lines || page->run.app.shows_c) {
        int most = layout_share(panes, 1) - 12 * ui->size.control; /* for the buttons under the world */
        return MAX(half, MIN(layout_share(panes, page->run.app.shows_c ? 0.645 : 0.56), most));
    }
    int least = MAX(ui->size.pane + ui->size.side * 3 / 4, page->panel ? 0 : layout_share(panes, 0.42));
    int height = panes->rest.height - task_height(page, panes, least) - ui->size.gap;
    int needed = text_box_palette_width(page->run.box, ui, height) + ui->size.pane + 2 * ui->size.wide_gap;
    return MIN(MAX(least, needed), half);
}

/* Beside the world, or on a narrow screen over it. Returns the room that is left for the world. */
static Rect draw_task_and_text(ProgramPage *page, const Scene *scene, Ui *ui, Rect area)
{
    Rect inside = ui_inset(ui, area, GAP_NORMAL);
    Layout panes = ui_panes(ui, inside, GAP_NORMAL);
    int width = panes.is_row ? text_side_width(page, &panes) : inside.width;
    int task = task_height(page, &panes, width);
    const World *first = page->run.lesson ? page->run.lesson->tabs.items[0].world : NULL;
    bool is_corridor = first && first->width >= 4 * first->height; /* It has no use for the height. */
    double share = page->run.language->has_long_lines || is_corridor ? 0.5 : 0.4;
    int height = task + (int)((inside.height - task) * (page->run.app.editing ? 0.25 : share));
    Layout halves = ui_panes(ui, area, GAP_NONE);
    Rect half = layout_next(&halves, (panes.is_row ? width : height) + 2 * ui->size.gap);
    canvas_fill(&ui->canvas, half, mixed(scene->offers.look->accent, WHITE, 0.82));
    Layout side = ui_column(ui, ui_inset(ui, half, GAP_NORMAL), GAP_NORMAL);
    if (page->panel)
        lesson_panel_draw_task(page->panel, ui, layout_next(&side, task));
    draw_text_side(page, scene, ui, side.rest);
    return halves.rest;
}

static void draw(void *self, Ui *ui, Rect area)
{
    ProgramPage *page = self;
    Scene scene = live_run_listen(&page->run, ui);
    scene.offers.hidden = page->panel ? lesson_panel_hidden(page->panel) : 0;
    draw_bar(page, &scene, ui, &area);
    add_shortcuts(page, &scene, ui);
    Rect world_side = draw_task_and_text(page, &scene, ui, area);
    draw_backdrop(ui, world_side, scene.offers.look);
    scene.hint.text = hint_of(&page->run);
    const Lesson *lesson = page->run.lesson;
    scene.is_mostly_silent = lesson && lesson->number != 1 && lesson->kind != LESSON_TO_PREDICT;
    if (page->panel)
        lesson_panel_show(page->panel, &scene, ui);
    draw_world_side(page, &scene, ui, ui_inset(ui, world_side, GAP_NORMAL));
    if (page->panel)
        arrivals_point_out(ui, lesson_panel_arriving(page->panel));
    text_box_draw_over(page->run.box, ui);
    if (scene.overlay == OVERLAY_HELP)
        language_card_draw(&page->card, &scene, ui, notes_number(&page->studio->pupil.settings, ALL_CONTROLS, 0));
    else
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
    bool has_no_switch = page->panel && lesson_panel_hidden(page->panel) & CONTROL_PATH;
    double rest = page->panel ? lesson_panel_tick(page->panel, seconds, page->previews || has_no_switch)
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

/* The language may have changed, and with it the words of the errors, the cards, and a starting program that is
 * untouched. */
static void show(void *self)
{
    ProgramPage *page = self;
    TextBox *box = page->run.box;
    live_run_offer_cards(&page->run);
    if (page->start_text && strcmp(box->document->source.text, page->start_text) == 0) {
        page->start_text = lesson_start_text(page->run.lesson);
        if (strcmp(box->document->source.text, page->start_text) != 0)
            document_set_text(box->document, page->start_text);
    }
    live_run_restart(&page->run);
    ui_focus(&page->studio->ui, box->pane->is_read_only ? NULL : box->pane);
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
    if (link_is_in_file(paths.items[0]) || is_for_show(page))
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

static const char *open_box(ProgramPage *page, const Work *work, Lesson *lesson, KeptFileOptions options,
                            FrontOptions front)
{
    const char *problem = NULL;
    options.first_text = page->start_text = lesson ? lesson_start_text(lesson) : NULL;
    TextBox *box = text_box_open(&options, front, page->arena, &problem);
    if (!box)
        return problem;
    box->pane->is_read_only = lesson && lesson->kind == LESSON_TO_PREDICT;
    live_run_open(&page->run, page->arena, box, lesson, &page->world, work->options, (Handler){obey_app, page, 0, 0});
    page->run_pane =
        page->run.language->has_variables ? run_pane_new(page->arena, &page->run.app, &page->studio->ui) : NULL;
    page->card = (LanguageCard){&page->run, .try_example = {obey, page, TRY_EXAMPLE, 0}};
    return NULL;
}

/* Returns NULL, or why it cannot. */
static const char *open_run(ProgramPage *page, const Work *work, Lesson *lesson)
{
    Pupil *pupil = &page->studio->pupil;
    FrontOptions front = work_front(work, page->arena);
    if (lesson)
        front = exercise_front(&lesson->exercise, front);
    if (lesson && lesson->kind != LESSON_TO_WRITE) { /* Only Ctrl+S makes a file of it, among her own. */
        KeptFileOptions unkept = {.path = pupil_new_program(pupil, page->arena, lesson->name, lesson->ending)};
        return open_box(page, work, lesson, unkept, front);
    }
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
                               .recovery_folders = pupil_recovery_folders(pupil, page->arena),
                               .side_folder = lesson && lesson->is_answer ? lesson->kept.folder : NULL,
                               .spare_folder = pupil_spare_folder(pupil, path),
                               .saves_itself = is_pupils};
    return open_box(page, work, lesson, options, front);
}

static Button go_on_button(ProgramPage *page, const Work *work)
{
    const Lesson *lesson = page->run.lesson;
    if (lesson->number)
        return (Button){"▶", N_("Next level"), .handler = {obey, page, NEXT_LEVEL, 0}, BUTTON_GO};
    if (work->is_example && !work->example)
        return (Button){.label = N_("My turn!"), .handler = {obey, page, NEXT_LEVEL, 0}, BUTTON_PRIMARY};
    if (work->is_example || starts_with(lesson->name, CHALLENGE))
        return (Button){.label = N_("Done"), .handler = {obey, page, GO_BACK, 0}, BUTTON_PRIMARY};
    return (Button){"✉", N_("Hand in"), .handler = {obey, page, HAND_IN, 0}, BUTTON_GO};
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
    bool is_answer = lesson && !work->program && !work->is_example;
    const char *not_kept = is_answer && !lesson_take_up(lesson, pupil) ? cannot_save(arena, pupil->folder) : NULL;
    const Diagnostic *error = diagnostics_first_error(&diagnostics);
    const char *problem = error ? error_in_words(arena, error) : open_run(page, work, lesson);
    if (!run->box) {
        studio_say(studio, _("This cannot be opened"), problem);
        arena_free(arena);
        return;
    }
    if (lesson) {
        page->panel = lesson_panel_new(studio, run, go_on_button(page, work));
    } else {
        page->world = (OwnWorld){arena, pupil, &run->app, run->box->file, .restart = {obey, page, RESTART, 0}};
        own_world_open(&page->world, *work);
    }
    studio_push(studio, (Page){page, draw, close_page, tick, look, show, take_files, may_close, .arena = arena});
    if (not_kept)
        studio_say(studio, _("Your work cannot be saved"), not_kept);
    if (work->is_example) /* There the cursor lights no part of the path. */
        text_box_go_to(run->box, document_size(run->box->document));
    live_run_go_to_start(run);
    if (work->plays)
        app_do(&run->app, DO_PLAY_OR_PAUSE, 0);
}
