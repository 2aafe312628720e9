/* There is one verdict, and it is the check's. A run shows only the world of its own tab, so one that ends well is not
 * praised: it starts the check, as the button does. */
#include "tools/studio/lesson_panel.h"

#include "tools/studio/lesson_hints.h"
#include "tools/studio/prediction.h"
#include "tools/studio/prose_view.h"

static const double CHECK_SECONDS = 0.008, SECONDS_OF_JOY = 1.2;

enum { PICK_TAB, NEXT_HINT, CHECK, GO_ON, ASK_AGAIN, LIST_VERSIONS, BRING_BACK, START_OVER, DISMISS };

/* A kept program, as the list shows it. */
typedef struct {
    const char *title, *scores;
    const char *text;
    const char *glimpse; /* its start, in one line */
} ListedProgram;

/* What the end of the run on show leads to. */
typedef enum {
    RUN_IS_PUPILS, /* the check, if it ends well */
    RUN_IS_REPLAY, /* nothing: it shows what the check has found */
    RUN_HAS_ENDED, /* nothing more, until it is back at its start */
} RunOnShow;

struct LessonPanel {
    Studio *studio;
    LiveRun *run;
    Lesson *lesson;
    Button go_on;
    Hints *hints;
    Prediction *prediction; /* NULL in any other kind of lesson */
    bool has_failed;        /* in a run or a check, so a hint may be wanted */
    bool shows_verdict;
    double verdict_waits; /* seconds, in which the robot that was watched can be seen to rejoice */
    RunOnShow state;
    Scroll statement_scroll, hint_scroll;

    Arena *versions_arena; /* NULL unless they show */
    ARRAY(ListedProgram) versions;
    Scroll versions_scroll;
};

LessonPanel *lesson_panel_new(Studio *studio, LiveRun *run, Button go_on)
{
    LessonPanel *panel = ARENA_NEW(run->lesson->arena, LessonPanel, 1);
    *panel = (LessonPanel){studio, run, run->lesson, go_on, .hints = hints_new(run)};
    if (run->lesson->kind == LESSON_TO_PREDICT)
        panel->prediction = prediction_new(run, &studio->pupil);
    return panel;
}

static void say_stars_are_lost(LessonPanel *panel)
{
    studio_say(panel->studio, _("Your stars cannot be saved"),
               cannot_save(panel->lesson->arena, panel->studio->pupil.progress.path));
}

bool lesson_panel_start_run(LessonPanel *panel)
{
    if (panel->prediction && !prediction_start_run(panel->prediction))
        say_stars_are_lost(panel);
    return panel->prediction != NULL;
}

static bool is_given_a_start(const LessonPanel *panel)
{
    return exercise_start_file(&panel->lesson->exercise.files, panel->run->language) != NULL;
}

/* Those that a pupil needs now, whichever level brings them. */
static int needed_controls(const LessonPanel *panel)
{
    const Lesson *lesson = panel->lesson;
    const Player *player = panel->run->app.player;
    int needed = panel->has_failed ? CONTROL_HINT : 0;
    if (lesson->tabs.count > 1)
        needed |= CONTROL_CHECK;
    if (lesson->kind != LESSON_TO_WRITE)
        needed |= CONTROL_STEPS;
    if (lesson->kind == LESSON_TO_WATCH)
        needed |= CONTROL_CALLS;
    if (is_given_a_start(panel))
        needed |= CONTROL_UNDO;
    if (lesson->check && lesson->check->right)
        needed |= (lesson->met_memory ? 0 : CONTROL_LENGTH) | (lesson->met_time ? 0 : CONTROL_TIME);
    if (player && player->tape.furthest.outcome == OUTCOME_TOO_DEEP) /* The forecast speaks of End. */
        needed |= CONTROL_TIMELINE;
    return needed;
}

/* One who brings a file of her own to a level is no beginner, and must be able to save it. */
static bool shows_all(const LessonPanel *panel)
{
    bool is_other_file = panel->lesson->kind == LESSON_TO_WRITE && !panel->lesson->is_answer;
    return is_other_file || notes_number(&panel->studio->pupil.settings, ALL_CONTROLS, 0);
}

int lesson_panel_hidden(const LessonPanel *panel)
{
    const Lesson *lesson = panel->lesson;
    int hidden = shows_all(panel) ? 0 : lesson->arrivals.later & ~needed_controls(panel);
    if (lesson->kind != LESSON_TO_WRITE)
        hidden |= CONTROL_CHECK | CONTROL_VERSIONS | CONTROL_HAND_IN | CONTROL_SHARE | CONTROL_LENGTH | CONTROL_TIME;
    if (lesson->kind == LESSON_TO_PREDICT)
        hidden |= CONTROL_PATH | CONTROL_C;
    return hidden;
}

int lesson_panel_arriving(const LessonPanel *panel)
{
    const Lesson *lesson = panel->lesson;
    bool is_known = shows_all(panel) || pupil_stars(&panel->studio->pupil, lesson->id) > 0;
    return is_known ? 0 : lesson->arrivals.here & ~lesson_panel_hidden(panel);
}

static void obey(void *target, int command, int value);

static Button ask_again_button(LessonPanel *panel)
{
    return (Button){.label = N_("Another start"), .handler = {obey, panel, ASK_AGAIN, 0}, BUTTON_PRIMARY};
}

void lesson_panel_show(LessonPanel *panel, Scene *scene, Ui *ui)
{
    if (panel->prediction)
        prediction_show(panel->prediction, scene);
    Button again = ask_again_button(panel);
    if (panel->prediction && panel->prediction->state >= GUESS_WAS_WRONG)
        scene->hint_button = (void *)arena_copy(ui->arena, &again, sizeof again);
    int arriving = lesson_panel_arriving(panel);
    scene->facts.has_calls |= (arriving & CONTROL_CALLS) != 0;
    const char *news = arrivals_in_words(ui->arena, arriving);
    if (news && panel->prediction && scene->hint.text)
        scene->hint.text = arena_printf(ui->arena, "%s\n%s", scene->hint.text, news);
    else if (news)
        scene->hint = (Banner){NOTE_INFO, news};
}

void lesson_panel_close_dialog(LessonPanel *panel)
{
    panel->shows_verdict = false;
    arena_free(panel->versions_arena);
    panel->versions_arena = NULL;
    memset(&panel->versions, 0, sizeof panel->versions);
}

static void blame_exercise(LessonPanel *panel, const Diagnostics *diagnostics)
{
    studio_say_error(panel->studio, _("This exercise has a mistake. Tell your teacher."), diagnostics);
}

static void start_check(LessonPanel *panel)
{
    Setup *setup = setup_new();
    Diagnostics diagnostics = {.arena = panel->lesson->arena};
    panel->shows_verdict = false;
    panel->verdict_waits = 0;
    if (!lesson_start_check(panel->lesson, setup, live_run_compile(panel->run, setup, false), &diagnostics))
        blame_exercise(panel, &diagnostics);
}

static void check_on_request(LessonPanel *panel)
{
    kept_file_flush(panel->run->box->file); /* first, for it may bring another program's change */
    if (live_run_prepare(panel->run))
        start_check(panel);
}

static void show_failure(LessonPanel *panel, const Finding *failure)
{
    App *app = &panel->run->app;
    panel->has_failed = true;
    live_run_restart(panel->run);
    if (app->player && failure->world) {
        /* C stops at its statements too, which the check did not count. */
        player_seek(app->player, panel->run->language->has_tree ? failure->steps + 1 : MOST_STEPS - 1);
        panel->state = RUN_IS_REPLAY;
    }
    const char *lead = _("Not yet. It goes wrong in this world.");
    if (!failure->world || panel->lesson->tabs.count == 1)
        lead = _("Not yet.");
    else if (failure->is_pattern)
        lead = _("Nearly! Here is a new world where it goes wrong.");
    Arena *arena = panel->lesson->arena;
    const char *cause = message_beside_board(arena, &app->setup->program, failure->message, failure->outcome,
                                             failure->left, failure->goals);
    app_notify(app, NOTE_ERROR, "%s\n%s", lead, sentence_at_line(arena, failure->line, cause));
}

static void reward(LessonPanel *panel)
{
    App *app = &panel->run->app;
    if (!app_scene(app).result) {
        live_run_restart(panel->run);
        app_do(app, DO_RUN_TO_END, 0);
        panel->state = RUN_IS_REPLAY;
    }
    Pupil *pupil = &panel->studio->pupil;
    Lesson *lesson = panel->lesson;
    if (!lesson_keep_program(lesson, pupil, panel->run->box->document->source.text))
        studio_say(panel->studio, _("Your work cannot be saved"), cannot_save(lesson->arena, lesson->kept.folder));
    if (!lesson_award(lesson, pupil))
        say_stars_are_lost(panel);
}

static void give_verdict(LessonPanel *panel)
{
    const Lesson *lesson = panel->lesson;
    if (lesson->check->fault.errors) {
        blame_exercise(panel, &lesson->check->fault);
    } else if (lesson->failure) {
        show_failure(panel, lesson->failure);
    } else {
        lesson_panel_close_dialog(panel);
        panel->shows_verdict = true;
        if (lesson->check->right)
            reward(panel);
    }
}

/* A run that has come to its end ticks its own tab. */
static void follow_run(LessonPanel *panel)
{
    Lesson *lesson = panel->lesson;
    if (!live_run_is_current(panel->run))
        return;
    Scene scene = app_scene(&panel->run->app);
    bool is_at_start = !scene.result && (!scene.player || player_position(scene.player) == 0);
    bool replay_is_void = panel->state == RUN_IS_REPLAY && !lesson->check;
    bool was_rewound = panel->state == RUN_HAS_ENDED && is_at_start;
    if (replay_is_void || was_rewound)
        panel->state = RUN_IS_PUPILS;
    if (!scene.result || scene.motion.phase < 1 || panel->state == RUN_HAS_ENDED)
        return;
    bool ended_well = outcome_status(scene.result->outcome) == STATUS_SUCCESS;
    if (panel->state == RUN_IS_PUPILS && !lesson->checking) {
        lesson->tabs.items[lesson->tab].tick = ended_well ? TICK_RIGHT : TICK_WRONG;
        panel->has_failed |= !ended_well;
        if (ended_well)
            start_check(panel);
        panel->verdict_waits = SECONDS_OF_JOY;
    }
    panel->state = RUN_HAS_ENDED;
}

static double tick_prediction(LessonPanel *panel, double seconds)
{
    Prediction *prediction = panel->prediction;
    panel->run->app.offers.withholds_praise = true;
    double rest = live_run_tick(panel->run, seconds, prediction->state != GUESS_IS_OPEN);
    if (prediction_follow(prediction, seconds)) {
        panel->shows_verdict = true;
        panel->verdict_waits = SECONDS_OF_JOY;
    }
    panel->has_failed |= prediction->state == GUESS_WAS_WRONG;
    return prediction->state == GUESS_WAS_RIGHT && prediction->celebration < 1 ? MIN(rest, FRAME_SECONDS) : rest;
}

double lesson_panel_tick(LessonPanel *panel, double seconds, bool with_preview)
{
    Lesson *lesson = panel->lesson;
    if (panel->shows_verdict)
        panel->verdict_waits -= seconds;
    if (lesson->kind == LESSON_TO_WATCH)
        return live_run_tick(panel->run, seconds, with_preview);
    if (lesson->kind == LESSON_TO_PREDICT)
        return tick_prediction(panel, seconds);
    follow_run(panel); /* A run that was started again may be over within one tick. */
    double rest = live_run_tick(panel->run, seconds, with_preview);
    follow_run(panel);
    bool has_verdict = lesson_check(lesson, CHECK_SECONDS);
    if (has_verdict)
        give_verdict(panel);
    panel->run->app.offers.withholds_praise = !lesson->check || !lesson->check->right;
    bool is_busy = lesson->checking || hints_work(panel->hints, CHECK_SECONDS);
    if (panel->shows_verdict && panel->verdict_waits > 0)
        rest = MIN(rest, panel->verdict_waits);
    return has_verdict || is_busy ? 0 : rest;
}

static const char *title_of(KeptPrograms all, const KeptProgram *program)
{
    if (program->number == 0 && starts_with(file_base_name(program->path), KEPT_ELSEWHERE))
        return _("From your work elsewhere");
    if (program->number == 0)
        return _("An earlier text");
    if (program == all.items)
        return _("The latest that passed");
    bool is_shortest = program->memory > 0;
    bool is_quickest = true;
    ARRAY_EACH (const KeptProgram, other, all) {
        if (other->number == 0 || other == program)
            continue;
        int margin = other < program; /* Of two equals, the later has the title. */
        is_shortest &= program->memory + margin <= other->memory;
        is_quickest &= program->time + margin <= other->time;
    }
    if (is_shortest)
        return _("The shortest that passed");
    return is_quickest ? _("The quickest that passed") : _("An earlier one that passed");
}

static const char *scores_of(Arena *arena, const KeptProgram *program)
{
    if (program->number == 0)
        return "";
    if (program->memory == 0)
        return arena_printf(arena, _("time %lld"), program->time);
    return arena_printf(arena, _("length %d, time %lld"), program->memory, program->time);
}

static const char *glimpse_of(Arena *arena, const Source *source)
{
    enum { ENOUGH = 300 };
    Stream glimpse = {0};
    for (Span line = {0}; glimpse.size < ENOUGH && source_next_line(source, &line);) {
        Span words = span_trim(line);
        if (words.start < words.end)
            stream_printf(&glimpse, "%s  ", unicode_printable(arena, words.start, words.end));
    }
    return stream_close(&glimpse, arena);
}

static void list_versions(LessonPanel *panel)
{
    Arena *arena = panel->versions_arena = arena_new();
    panel->versions_scroll = (Scroll){0};
    KeptPrograms all = kept_programs(arena, panel->lesson->kept);
    ARRAY_EACH (const KeptProgram, program, all) {
        Diagnostics diagnostics = {.arena = arena};
        const Source *source = source_load(program->path, NULL, &diagnostics);
        ListedProgram version = {title_of(all, program), .scores = scores_of(arena, program)};
        version.text = source ? source->text : NULL;
        version.glimpse = source ? glimpse_of(arena, source) : diagnostics_first_error(&diagnostics)->message;
        ARRAY_PUSH(arena, panel->versions, version);
    }
}

static void replace_text(LessonPanel *panel, const char *text)
{
    LiveRun *run = panel->run;
    typing_finish(&run->box->pane->typing);
    document_set_text(run->box->document, text);
    live_run_go_to_start(run);
    ui_focus(&panel->studio->ui, run->box->pane);
    live_run_restart(run);
    app_notify(&run->app, NOTE_INFO, "%s", _("The button ↶ above the text brings back what was here."));
}

static void obey(void *target, int command, int value)
{
    LessonPanel *panel = target;
    if (command == BRING_BACK)
        replace_text(panel, panel->versions.items[value].text);
    lesson_panel_close_dialog(panel);
    switch (command) {
    case PICK_TAB:
        panel->lesson->tab = value;
        live_run_restart(panel->run);
        panel->state = RUN_IS_PUPILS;
        break;
    case NEXT_HINT: hints_next(panel->hints); break;
    case CHECK: check_on_request(panel); break;
    case LIST_VERSIONS: list_versions(panel); break;
    case START_OVER: replace_text(panel, lesson_start_text(panel->lesson)); break;
    case GO_ON: handler_run(panel->go_on.handler); break;
    case ASK_AGAIN: prediction_ask(panel->prediction); break;
    default: break;
    }
}

int lesson_panel_bar_buttons(LessonPanel *panel, int hidden, Button *buttons)
{
    int count = 0;
    if (panel->lesson->exercise.settings.mends)
        buttons[count++] = (Button){.label = N_("Start over"), .handler = {obey, panel, START_OVER, 0}, BUTTON_ON_DARK};
    if (!(hidden & CONTROL_VERSIONS))
        buttons[count++] = (Button){"❐", N_("Versions"), .handler = {obey, panel, LIST_VERSIONS, 0}, BUTTON_ON_DARK};
    return count;
}

static Button go_on_button(LessonPanel *panel)
{
    Button button = panel->go_on;
    button.handler = (Handler){obey, panel, GO_ON, 0};
    return button;
}

int lesson_panel_buttons(LessonPanel *panel, int hidden, Button *buttons)
{
    const Lesson *lesson = panel->lesson;
    int count = 0;
    const char *hint = hints_label(panel->hints);
    if (hint && !(hidden & CONTROL_HINT))
        buttons[count++] = (Button){.label = hint, .name = "Hint", {obey, panel, NEXT_HINT, 0}};
    if (!(hidden & CONTROL_CHECK))
        buttons[count++] = (Button){"✓",
                                    lesson->checking ? N_("Checking…") : N_("Check"),
                                    .name = "Check",
                                    {obey, panel, CHECK, 0},
                                    BUTTON_PRIMARY,
                                    .least_width = 130};
    else if (lesson->kind == LESSON_TO_WATCH)
        buttons[count++] = go_on_button(panel);
    return count;
}

/* The course's statements name their requirements themselves. */
static const char *statement_of(const Lesson *lesson, Arena *arena)
{
    const char *text = exercise_statement(&lesson->exercise);
    if (lesson->kind == LESSON_TO_WATCH) { /* The rest of a chapter's opening has just been read. */
        const char *last = strrchr(text, '\n');
        return last && !starts_with(last + 1, "```") ? last + 1 : text;
    }
    Texts required = lesson->number ? (Texts){0} : score_requirements(arena, &lesson->exercise);
    ARRAY_EACH (const char *, sentence, required)
        text = arena_printf(arena, "%s%s%s", text, *text ? "\n" : "", *sentence);
    return text;
}

/* A text on a card, beside the figure that says it. */

static Pen task_pen(const Ui *ui)
{
    return ui_pen(ui, TEXT_NORMAL + 1, INK);
}

static int card_height(Ui *ui, Prose prose, int width)
{
    int room = width - ui->size.item - 3 * ui->size.gap - ui->size.wide_gap * 2 / 3; /* less the list's bar */
    return MAX(ui->size.item, prose_height(ui, task_pen(ui), room, prose)) + 2 * ui->size.gap;
}

/* Returns the place of the figure. */
static Placement draw_said(Ui *ui, Rect card, Prose prose, Scroll *scroll)
{
    Layout row = ui_row(ui, ui_card(ui, card), GAP_NORMAL);
    Rect figure = layout_next(&row, ui->size.item);
    figure.height = figure.width;
    Layout text = ui_list_begin(ui, row.rest, GAP_NONE, scroll);
    layout_next(&text, (row.rest.height - prose_height(ui, task_pen(ui), text.rest.width, prose)) / 2);
    layout_prose(&text, task_pen(ui), prose);
    ui_list_end(&text, scroll);
    return (Placement){&ui->canvas, rect_centre(figure), .side = figure.width};
}

static Prose task_of(const LessonPanel *panel, Ui *ui)
{
    return live_run_prose(panel->run, ui->arena, statement_of(panel->lesson, ui->arena));
}

int lesson_panel_task_height(const LessonPanel *panel, Ui *ui, int width)
{
    Prose task = task_of(panel, ui);
    return *task.text ? card_height(ui, task, width) : 0;
}

void lesson_panel_draw_task(LessonPanel *panel, Ui *ui, Rect rect)
{
    if (panel->lesson->kind == LESSON_TO_WRITE)
        ui_shortcut(ui, SDLK_F8, false, (Handler){obey, panel, CHECK, 0});
    if (rect.height == 0)
        return;
    Prose task = task_of(panel, ui);
    ui_add_zone(ui, (Zone){ZONE_WORDS, rect, .area.name = "task", .words = task.text});
    Placement figure = draw_said(ui, rect, task, &panel->statement_scroll);
    figure = place_within(&figure, (Spot){0, 0.05}, 1.25);
    draw_robot(&figure, (Robot){panel->lesson->exercise.language, .faces_anywhere = true});
}

void lesson_panel_draw_hint(LessonPanel *panel, Layout *column)
{
    Ui *ui = column->ui;
    const char *text = hints_text(panel->hints, ui->arena);
    if (!text)
        return;
    Prose hint = live_run_prose(panel->run, ui->arena, text);
    Rect card = layout_next(column, MIN(card_height(ui, hint, column->rest.width), layout_share(column, 0.35)));
    ui_add_zone(ui, (Zone){ZONE_WORDS, card, .area.name = "hint text", .words = hint.text, .is_news = true});
    Placement figure = draw_said(ui, card, hint, &panel->hint_scroll);
    draw_contents(&figure, KAREL_LIGHT_ON);
    canvas_outline(&ui->canvas, card, scaled(ui, CORNER), scaled(ui, 2), AMBER);
}

static Button *tabs_of(LessonPanel *panel, Ui *ui, bool are_short)
{
    static const char *const icons[] = {[TICK_NONE] = NULL, [TICK_RIGHT] = "✓", [TICK_WRONG] = "✗"};
    const Lesson *lesson = panel->lesson;
    Button *tabs = ARENA_NEW(ui->arena, Button, lesson->tabs.count);
    for (int i = 0; i < lesson->tabs.count; i++) {
        const char *icon = icons[lesson->tabs.items[i].tick];
        const char *format = i >= lesson->exercise.tasks.count ? _("New %d") : _("World %d");
        tabs[i] = (Button){icon, .handler = {obey, panel, PICK_TAB, i}, .lit = i == lesson->tab};
        tabs[i].text = arena_printf(ui->arena, are_short && !tabs[i].lit ? "%d" : format, i + 1);
        tabs[i].name = arena_printf(ui->arena, "world %d %s", i + 1, icon ? icon : "");
    }
    return tabs;
}

/* It does not depend on the ticks, so that the board stays in its place when they come. */
int lesson_panel_tabs_width(LessonPanel *panel, Ui *ui)
{
    int count = panel->lesson->tabs.count;
    return count > 1
               ? count * (ui->size.control + ui->size.wide_gap + ui->size.tight_gap) + ui->size.item + ui->size.gap
               : 0;
}

void lesson_panel_draw_tabs(LessonPanel *panel, Ui *ui, Rect row)
{
    int count = panel->lesson->tabs.count;
    bool too_wide = ui_row_width(ui, tabs_of(panel, ui, false), count) + ui->size.tight_gap > row.width;
    if (count > 1)
        ui_tabs(ui, row, tabs_of(panel, ui, too_wide), count);
}

static const char *praise(const Lesson *lesson, Arena *arena)
{
    const Check *check = lesson->check;
    const ExerciseSettings *settings = &lesson->exercise.settings;
    const char *text = _("Your program works.");
    if (lesson->exercise.patterns.count > 0)
        text = _("Your program works in the worlds that you saw, and in many more.");
    else if (starts_with(lesson->name, CHALLENGE))
        text = lesson->met_memory && lesson->met_time ? _("You have matched your friend's program!") : text;
    else if (!lesson->number) /* A hand-out comes without the patterns that it is graded by. */
        text = _("Your program works in the worlds that you see. Your teacher may try it in others like them.");
    if (!lesson->met_memory)
        text = arena_printf(arena, _("%s\nFor one more star, make it shorter. Its length is %d, and %d is enough."),
                            text, check->memory, settings->par_memory);
    if (!lesson->met_time)
        text = arena_printf(arena, _("%s\nFor one more star, make it quicker. Its time is %lld, and %d is enough."),
                            text, check->time, settings->par_time);
    return text;
}

/* NULL unless the program is better than a star asks. */
static const char *par_beaten(const Lesson *lesson, Arena *arena)
{
    const Check *check = lesson->check;
    const ExerciseSettings *settings = &lesson->exercise.settings;
    if (check->memory > 0 && check->memory < settings->par_memory)
        return arena_printf(arena, _("That is even shorter than the star asks! Your length is %d, and %d was enough."),
                            check->memory, settings->par_memory);
    if (check->time < settings->par_time)
        return arena_printf(arena, _("That is even quicker than the star asks! Your time is %lld, and %d was enough."),
                            check->time, settings->par_time);
    return NULL;
}

static void draw_stars_earned(LessonPanel *panel, Ui *ui)
{
    const Lesson *lesson = panel->lesson;
    const Prediction *prediction = panel->prediction;
    Handler dismiss = {obey, panel, DISMISS, 0};
    int stars = prediction ? pupil_stars(&panel->studio->pupil, lesson->id) : lesson_stars(lesson);
    bool asks_again = prediction && stars < MOST_STARS;
    const char *text = prediction ? _("The robot ended just where you said.") : praise(lesson, ui->arena);
    if (asks_again)
        text = arena_printf(ui->arena, _("%s\nFor one more star, get the next start right too."), text);
    Layout column = ui_dialog_begin(ui, ui->size.dialog, _("Well done!"), dismiss);
    draw_stars(ui, layout_next(&column, ui->size.card), stars);
    ui_add_zone(ui, (Zone){ZONE_WORDS, column.rest, .area.name = "praise", .words = text});
    layout_text(&column, ui_pen(ui, TEXT_NORMAL, INK), text);
    const char *feat = prediction ? NULL : par_beaten(lesson, ui->arena);
    if (feat)
        layout_note(&column, NOTE_SUCCESS, feat);
    layout_space(&column, GAP_NORMAL);
    Layout foot = ui_row(ui, layout_next(&column, ui->size.control), GAP_TIGHT);
    Button go_on = go_on_button(panel);
    Button other = asks_again ? ask_again_button(panel) : (Button){.label = N_("Stay here"), .handler = dismiss};
    layout_last_button(&foot, &go_on);
    layout_last_button(&foot, &other);
    ui_dialog_end(&column);
    double celebration = prediction ? prediction->celebration : panel->run->app.celebration;
    if (celebration > 0 && celebration < 1)
        draw_confetti(ui, ui->canvas.clip, celebration);
}

static void draw_unmet(LessonPanel *panel, Ui *ui)
{
    const char *text = _("The robot does the right thing. The task asks for a little more:");
    ARRAY_EACH (const char *, unmet, panel->lesson->check->unmet)
        text = arena_printf(ui->arena, "%s\n• %s", text, sentence_at_line(ui->arena, 0, *unmet));
    draw_message(ui, _("Nearly there!"), text, (Handler){obey, panel, DISMISS, 0});
}

static void draw_version(LessonPanel *panel, Ui *ui, Rect rect, int index)
{
    const ListedProgram *version = &panel->versions.items[index];
    Button button = {.text = version->title, .handler = {obey, panel, BRING_BACK, index}, .disabled = !version->text};
    Layout lines = ui_column(ui, ui_card_button(ui, rect, &button), GAP_NONE);
    Layout top = ui_row(ui, layout_next(&lines, ui->size.line), GAP_NORMAL);
    layout_label(&top, ui_bold(ui, TEXT_NORMAL, INK), version->title);
    ui_label(ui, top.rest, ui_pen(ui, TEXT_SMALL, INK), ALIGN_RIGHT, version->scores);
    layout_label(&lines, ui_pen(ui, TEXT_SMALL, SOFT_INK), version->glimpse);
}

static void draw_versions(LessonPanel *panel, Ui *ui)
{
    Handler dismiss = {obey, panel, DISMISS, 0};
    int count = panel->versions.count;
    Layout column = ui_dialog_begin(ui, ui->size.dialog, _("Versions"), dismiss);
    layout_text(&column, ui_pen(ui, TEXT_NORMAL, INK),
                count ? _("These are handed in too, and the best one counts. Click one to bring it back.")
                      : _("Once your program passes, it is kept here, and you can change it without fear."));
    int height = 2 * ui->size.line + 2 * ui->size.gap;
    int room = column.rest.height - ui->size.control - 2 * column.gap;
    if (count > 0) {
        Rect view = layout_next(&column, MIN(room, layout_span(&column, count, height)));
        Layout list = ui_list_begin(ui, view, GAP_NORMAL, &panel->versions_scroll);
        for (int i = 0; i < count; i++)
            draw_version(panel, ui, layout_next(&list, height), i);
        ui_list_end(&list, &panel->versions_scroll);
    }
    Layout foot = ui_row(ui, layout_next(&column, ui->size.control), GAP_TIGHT);
    layout_last_button(&foot, &(Button){.label = N_("Cancel"), .handler = dismiss});
    layout_button(&foot, &(Button){.label = N_("Start over"), .handler = {obey, panel, START_OVER, 0}});
    ui_dialog_end(&column);
}

void lesson_panel_draw_dialog(LessonPanel *panel, Ui *ui)
{
    const Check *check = panel->lesson->check;
    if (panel->versions_arena)
        draw_versions(panel, ui);
    if (!panel->shows_verdict || panel->verdict_waits > 0)
        return;
    if (panel->prediction || (check && check->right))
        draw_stars_earned(panel, ui);
    else if (check)
        draw_unmet(panel, ui);
}
