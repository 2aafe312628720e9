#include "tools/studio/prediction.h"

enum { MOST_RIDDLE_STEPS = 20000, MOST_TRIED_STARTS = 1000, LARGE_PRIME = 7919 };

static Result run_from(const Prediction *prediction, Arena *arena, Machine *machine, Point start, Heading heading)
{
    const App *app = &prediction->run->app;
    World *world = world_copy(arena, prediction->world);
    world->robot = start;
    world->heading = heading;
    Limits limits = limits_of(&app->options);
    limits.max_steps = MOST_RIDDLE_STEPS;
    return result_of_running(arena, machine, &app->setup->program, world, limits, (Goals){0});
}

/* Robotín need not light everything from another start. */
static bool ends_by_itself(Outcome outcome)
{
    return outcome_status(outcome) == STATUS_SUCCESS || outcome == OUTCOME_UNSOLVED;
}

/* The level's own comes first. The others are about as long, and none ends where the one before it did. */
static void find_riddles(Prediction *prediction)
{
    const World *world = prediction->world;
    Arena *arena = prediction->run->lesson->arena;
    Arena *scratch = arena_new();
    Machine *machine = machine_new(scratch);
    Result own = run_from(prediction, scratch, machine, world->robot, world->heading);
    Point last_end = own.world->robot;
    ARRAY_PUSH(arena, prediction->riddles, (Riddle){world->robot, world->heading, last_end});
    int starts = HEADING_COUNT * world->width * world->height;
    for (int i = 0; i < MIN(starts, MOST_TRIED_STARTS); i++) {
        int place = i * LARGE_PRIME % starts;
        int square = place / HEADING_COUNT;
        Riddle riddle = {{1 + square % world->width, 1 + square / world->width}, .heading = place % HEADING_COUNT};
        if (*world_at(world, riddle.start) == KAREL_WALL || point_equal(riddle.start, world->robot))
            continue;
        Result result = run_from(prediction, scratch, machine, riddle.start, riddle.heading);
        riddle.end = result.world->robot;
        bool is_new = !point_equal(riddle.end, last_end) && !point_equal(riddle.end, riddle.start);
        if (is_new && ends_by_itself(result.outcome) && 2 * result.actions >= own.actions) {
            ARRAY_PUSH(arena, prediction->riddles, riddle);
            last_end = riddle.end;
        }
    }
    arena_free(scratch);
}

static const char *guesses_key(const Prediction *prediction)
{
    const Lesson *lesson = prediction->run->lesson;
    return arena_printf(lesson->arena, "guesses %s", lesson->id);
}

static int guesses_made(const Prediction *prediction)
{
    enum { MOST_COUNTED = 1000000 };
    return MIN(MAX(0, notes_number(&prediction->pupil->progress, guesses_key(prediction), 0)), MOST_COUNTED);
}

void prediction_ask(Prediction *prediction)
{
    Riddle riddle = prediction->riddles.items[guesses_made(prediction) % prediction->riddles.count];
    prediction->world->robot = riddle.start;
    prediction->world->heading = riddle.heading;
    prediction->answer = riddle.end;
    prediction->state = GUESS_IS_OPEN;
    prediction->guess = (Point){0};
    prediction->celebration = 0;
    live_run_restart(prediction->run);
    app_stop(&prediction->run->app);
}

Prediction *prediction_new(LiveRun *run, Pupil *pupil)
{
    Lesson *lesson = run->lesson;
    Prediction *prediction = ARENA_NEW(lesson->arena, Prediction, 1);
    *prediction = (Prediction){run, pupil, .world = world_copy(lesson->arena, lesson->tabs.items[0].world)};
    lesson->tabs.items[0] = (Tab){.world = prediction->world};
    lesson->tabs.count = 1;
    live_run_restart(run);
    find_riddles(prediction);
    prediction_ask(prediction);
    return prediction;
}

bool prediction_start_run(Prediction *prediction)
{
    LiveRun *run = prediction->run;
    Pupil *pupil = prediction->pupil;
    if (!world_contains(prediction->world, prediction->guess)) {
        app_notify(&run->app, NOTE_WARNING, "%s", _("First pick the square where you think the robot will end."));
        return true;
    }
    notes_refresh(&pupil->progress);
    int earlier = guesses_made(prediction);
    bool is_right = point_equal(prediction->guess, prediction->answer);
    prediction->streak = is_right ? prediction->streak + (earlier == 0 ? 2 : 1) : 0;
    prediction->stars = is_right ? MIN(MOST_STARS, 1 + prediction->streak) : 0;
    prediction->state = GUESS_IS_MADE;
    live_run_restart(run);
    bool is_noted = notes_set_number(&pupil->progress, guesses_key(prediction), earlier + 1);
    return (!is_right || pupil_raise(pupil, run->lesson->id, prediction->stars)) && is_noted;
}

bool prediction_follow(Prediction *prediction, double seconds)
{
    App *app = &prediction->run->app;
    if (prediction->state == GUESS_IS_OPEN)
        app_stop(app);
    if (prediction->state == GUESS_WAS_RIGHT)
        prediction->celebration = MIN(1, prediction->celebration + seconds / CELEBRATION_SECONDS);
    Scene scene = app_scene(app);
    if (prediction->state != GUESS_IS_MADE || !scene.result || scene.motion.phase < 1)
        return false;
    prediction->state = prediction->stars ? GUESS_WAS_RIGHT : GUESS_WAS_WRONG;
    return prediction->stars > 0;
}

static bool on_board(void *target, const Event *event)
{
    Prediction *prediction = target;
    App *app = &prediction->run->app;
    bool picks = event->kind == EVENT_PRESS;
    if (prediction->state == GUESS_WAS_WRONG) { /* She wants to pick again, so she gets a riddle that allows it. */
        if (picks)
            prediction_ask(prediction);
        return picks;
    }
    if (event->kind == EVENT_KEY) {
        picks = event->key == SDLK_RETURN;
        if (!app_move_cursor(app, event->key) && !picks)
            return false;
    } else if (event->kind == EVENT_MOVE || picks) {
        app->cursor = camera_square_at(&app->viewport.camera, prediction->world, event->at);
    } else {
        return false;
    }
    if (picks && world_contains(prediction->world, app->cursor) &&
        *world_at(prediction->world, app->cursor) != KAREL_WALL) {
        prediction->guess = app->cursor;
        app_do(app, DO_NOTHING, 0);
    }
    return true;
}

static Banner banner_of(const Prediction *prediction)
{
    switch (prediction->state) {
    case GUESS_IS_OPEN:
        return (Banner){NOTE_INFO, world_contains(prediction->world, prediction->guess)
                                       ? _("Sure? Press Play and see. You can still pick another square.")
                                       : _("Where will the robot end? Read the program, and pick that square.")};
    case GUESS_WAS_WRONG:
        return (Banner){NOTE_WARNING, _("Not that square. The trail shows where the robot went. Try another start.")};
    case GUESS_WAS_RIGHT: return (Banner){NOTE_SUCCESS, _("The robot ended just where you said.")};
    default: return (Banner){NOTE_HINT, NULL};
    }
}

void prediction_show(Prediction *prediction, Scene *scene)
{
    const PathPreview *path = scene->preview;
    bool has_trail = path && prediction->state >= GUESS_WAS_WRONG;
    if (has_trail)
        prediction->trail = (PathPreview){path->steps, path->count, .start = prediction->world->robot};
    scene->preview = has_trail ? &prediction->trail : NULL;
    scene->guess = prediction->guess;
    scene->result = NULL; /* A light that is left off is no fault here. */
    scene->celebration = prediction->celebration;
    scene->hint = banner_of(prediction);
    scene->asks_for_square = prediction->state == GUESS_IS_OPEN;
    if (scene->asks_for_square || prediction->state == GUESS_WAS_WRONG)
        scene->world_area = (Area){"world", on_board, prediction, FOCUS_BY_KEYS, .pointer = POINTER_HAND};
}
