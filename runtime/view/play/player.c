#include "runtime/view/play/player.h"

#include "runtime/run/open_calls.h"

#include <limits.h>
#include <math.h>

enum { TURBO = 10 };

static const double speeds[] = {0.25, 0.5, 1, 2, 5, 10, 30, 100, 1000, 10000, INFINITY};

double settings_speed(const Settings *settings)
{
    return settings->turbo ? TURBO * settings->speed : settings->speed;
}

void settings_change_speed(Settings *settings, bool faster)
{
    for (int i = 0; i < COUNT_OF(speeds); i++) {
        double speed = speeds[faster ? i : COUNT_OF(speeds) - 1 - i];
        if (faster ? speed > settings->speed : speed < settings->speed) {
            settings->speed = speed;
            return;
        }
    }
}

static int find_breakpoint(const Settings *settings, int line)
{
    int at = 0;
    while (at < settings->breakpoint_count && settings->breakpoints[at] != line)
        at++;
    return at;
}

bool settings_has_breakpoint(const Settings *settings, int line)
{
    return find_breakpoint(settings, line) < settings->breakpoint_count;
}

void settings_toggle_breakpoint(Settings *settings, int line)
{
    int at = find_breakpoint(settings, line);
    if (at < settings->breakpoint_count)
        settings->breakpoints[at] = settings->breakpoints[--settings->breakpoint_count];
    else if (at < MOST_BREAKPOINTS)
        settings->breakpoints[settings->breakpoint_count++] = line;
}

const Motion no_motion = {.site = NO_SITE, .phase = 1};

void moment_capture(Moment *moment, Machine *machine, const Progress *progress)
{
    machine_store(machine, moment->world);
    moment->call_count = call_stack_fold(open_calls_sites(machine), progress->depth, moment->calls, MOMENT_CALLS,
                                         &moment->calls_left_out);
    moment->progress = *progress;
    moment->progress.calls = NULL;
}

static const double WORK_SECONDS = 0.012, STEP_MOTION_SECONDS = 0.2, LONGEST_MOTION_SECONDS = 0.6;

/* A beat shows its action in the first half, and up to three other steps in the second. */
static const double MOTION_SHARE = 0.5, OTHER_STEP_SHARE = 0.17, FASTEST_WITH_OTHER_STEPS = 5;

static bool is_action(enum karel_step_kind kind)
{
    return kind == KAREL_MOVES || kind == KAREL_ACTS;
}

static void aim_at(Player *player, AimKind aim, long long target)
{
    player->aim = aim;
    player->target = target;
    player->under_way = player->waits_for_input = false;
}

Player *player_new(const Setup *setup, const World *world, Limits limits, Settings *settings)
{
    Arena *arena = arena_new();
    Player *player = ARENA_NEW(arena, Player, 1);
    player->settings = settings;
    player->arena = arena;
    player->now = (Moment){.world = world_copy(arena, world), .progress.site = NO_SITE};
    player->motion = no_motion;
    player->last_site = NO_SITE;
    tape_open(&player->tape, arena, setup, world, limits);
    aim_at(player, AIM_POSITION, 0);
    player_tick(player, 0);
    return player;
}

bool player_free(Player *player)
{
    if (!tape_here(&player->tape))
        return false;
    tape_close(&player->tape);
    arena_free(player->arena);
    return true;
}

bool player_at_end(const Player *player)
{
    return player->now.progress.outcome != OUTCOME_RUNNING;
}

bool player_is_moving(const Player *player)
{
    return !player_at_end(player) && (player->settings->playing || player->aim > AIM_STEP);
}

long long player_position(const Player *player)
{
    return progress_position(&player->now.progress);
}

static int line_of(const Player *player, int site)
{
    return program_line(&player->tape.setup->program, site);
}

/* A line of Robotín holds many instructions: only coming to it counts. */
static bool at_breakpoint(const Player *player, int site)
{
    int line = line_of(player, site);
    return settings_has_breakpoint(player->settings, line) &&
           (line != line_of(player, player->last_site) || site <= player->last_site);
}

static bool aim_is_met(const Player *player, const Progress *progress)
{
    switch (player->aim) {
    case AIM_STEP: return true;
    case AIM_DEPTH: return progress->depth <= player->target;
    case AIM_ACTIONS: return player->target <= 0 && progress->hurry <= 0;
    default: return false;
    }
}

static bool pause_test(void *context, const Progress *progress)
{
    Player *player = context;
    bool breaks = player->under_way && player->settings->breakpoint_count > 0 && at_breakpoint(player, progress->site);
    if (breaks || (player->under_way && aim_is_met(player, progress))) {
        player->settings->playing &= !breaks;
        player->aim = AIM_NONE;
        return true;
    }
    player->under_way = true;
    player->last_site = progress->site;
    if (is_action(progress->kind)) {
        player->action_site = progress->site;
        player->last_action = progress->kind;
        player->target -= player->aim == AIM_ACTIONS && progress->hurry <= 0;
    }
    return false;
}

static void show(Player *player, const Progress *progress, bool wound)
{
    const World *world = player->now.world;
    Motion motion = {world->robot, world->heading, .site = wound ? NO_SITE : player->action_site};
    long long actions = progress->actions - player->now.progress.actions;
    bool crashes = progress->outcome == OUTCOME_HIT_WALL && !player_at_end(player);
    moment_capture(&player->now, player->tape.machine, progress);
    bool made_one_move = !wound && actions == 1 && player->last_action == KAREL_MOVES;
    motion.bumps = crashes || (made_one_move && point_equal(motion.from, world->robot));
    if (crashes && actions != 0)
        motion = (Motion){world->robot, world->heading, true, NO_SITE, 0};
    if (crashes || actions == 1 || actions == -1)
        player->motion = motion;
    else if (actions != 0)
        player->motion = no_motion;
    if (player_at_end(player) && !player->result.world)
        player->result = result_of(player->arena, &player->tape.setup->program, progress,
                                   world_copy(player->arena, world), player->tape.setup->goals);
}

/* One slice of the way to the aim. */
static void pursue(Player *player, const Progress *here)
{
    bool ended = here->outcome != OUTCOME_RUNNING;
    long long position = progress_position(here);
    if (player->aim == AIM_POSITION) {
        bool ends_before = ended && position < player->target;
        bool cannot_go_back = position > player->target && !tape_rewinds(&player->tape);
        if (position == player->target || ends_before || cannot_go_back)
            player->aim = AIM_NONE;
        else
            tape_toward(&player->tape, player->target);
    } else if (ended) {
        player->aim = AIM_NONE;
    } else if (player->aim == AIM_END && player->settings->breakpoint_count == 0) {
        tape_toward(&player->tape, MOST_STEPS - 1);
    } else if (here->waits_for_input) {
        player->under_way = true; /* That step has been let through, and must not be judged again. */
        player->last_site = here->site;
        tape_forward(&player->tape, here->steps + 1, NULL, NULL);
    } else if (!pause_test(player, here)) {
        tape_forward(&player->tape, MOST_STEPS, pause_test, player);
    }
}

static void work(Player *player, double deadline)
{
    bool wound = player->aim == AIM_POSITION || player->aim == AIM_END;
    const Progress *here = tape_here(&player->tape);
    while (here && player->aim != AIM_NONE) {
        long long steps = here->steps;
        pursue(player, here);
        here = tape_here(&player->tape);
        player->waits_for_input = here && here->waits_for_input && here->steps == steps && player->aim != AIM_NONE;
        if (player->waits_for_input || system_seconds() > deadline)
            break;
    }
    /* On the way back the machine replays the past, which is not for showing. */
    if (here && (player->aim != AIM_POSITION || here->steps > player->now.progress.steps))
        show(player, here, wound);
}

static void keep_pace(Player *player, double seconds)
{
    double speed = settings_speed(player->settings);
    if (player->aim == AIM_END && !isinf(speed))
        player->aim = AIM_NONE;
    if (player->aim != AIM_NONE)
        return;
    const Progress *now = &player->now.progress;
    player->beat += isinf(speed) ? 0 : seconds * speed;
    if (isinf(speed)) {
        aim_at(player, AIM_END, 0);
    } else if (player->beat >= 1 || now->hurry > 0) {
        double actions = MIN(floor(player->beat), INT_MAX);
        aim_at(player, AIM_ACTIONS, (long long)actions);
        player->beat = fmod(player->beat, 1);
        player->other_steps = 0;
    } else if (speed <= FASTEST_WITH_OTHER_STEPS && !is_action(now->kind) &&
               player->beat >= MOTION_SHARE + (player->other_steps + 1) * OTHER_STEP_SHARE) {
        aim_at(player, AIM_STEP, 0);
        player->other_steps++;
    }
}

double player_tick(Player *player, double seconds)
{
    double deadline = system_seconds() + WORK_SECONDS;
    bool playing = player->settings->playing && !player_at_end(player);
    double duration =
        playing ? MIN(MOTION_SHARE / settings_speed(player->settings), LONGEST_MOTION_SECONDS) : STEP_MOTION_SECONDS;
    if (playing)
        keep_pace(player, seconds);
    player->motion.phase = duration > 0 ? MIN(1, player->motion.phase + seconds / duration) : 1;
    if (player->aim != AIM_NONE)
        work(player, deadline);
    if (duration < FRAME_SECONDS && !player_at_end(player))
        player->motion = no_motion;
    if (player->waits_for_input && player->motion.phase >= 1)
        return INFINITY;
    if (player->aim != AIM_NONE)
        return player->tape.progress ? 0 : FRAME_SECONDS;
    bool waits = player->settings->scouts_late && !playing && player_position(player) == 0;
    while (!waits && tape_scout(&player->tape, player_position(player)))
        if (system_seconds() > deadline)
            return 0;
    if (player->motion.phase < 1)
        return FRAME_SECONDS;
    return playing ? MAX(FRAME_SECONDS, OTHER_STEP_SHARE / 4 / settings_speed(player->settings)) : INFINITY;
}

static void pause_and_aim(Player *player, AimKind aim, long long target)
{
    player->settings->playing = false;
    player->beat = MOTION_SHARE;
    aim_at(player, aim, target);
}

void player_pause(Player *player)
{
    player->settings->playing = false;
    if (player->aim != AIM_POSITION || player->waits_for_input)
        aim_at(player, AIM_POSITION, player->tape.progress ? player_position(player) : 0);
}

/* Keys may come faster than the moves are made. */
static long long position_aimed_at(const Player *player)
{
    if (player->waits_for_input)
        return player_position(player);
    return player->aim == AIM_POSITION ? player->target : player_position(player) + (player->aim == AIM_STEP);
}

void player_step(Player *player)
{
    if (player->aim == AIM_POSITION || player->aim == AIM_STEP)
        player_seek(player, position_aimed_at(player) + 1);
    else
        pause_and_aim(player, AIM_STEP, 0);
}

void player_step_over(Player *player)
{
    pause_and_aim(player, AIM_DEPTH, player->now.progress.depth);
}

void player_step_out(Player *player)
{
    pause_and_aim(player, AIM_DEPTH, player->now.progress.depth - 1);
}

void player_seek(Player *player, long long position)
{
    const Progress *furthest = &player->tape.furthest;
    if (furthest->outcome != OUTCOME_RUNNING)
        position = MIN(position, progress_position(furthest));
    pause_and_aim(player, AIM_POSITION, MAX(position, 0));
}

void player_step_back(Player *player)
{
    player_seek(player, position_aimed_at(player) - 1);
}

void player_run_to_end(Player *player)
{
    pause_and_aim(player, AIM_END, 0);
}

const char *player_forecast(const Player *player, Arena *arena)
{
    const Progress *furthest = &player->tape.furthest;
    if (furthest->cycle.passes > 0)
        return arena_printf(arena, _("Line %d: %s"), line_of(player, furthest->endless_site),
                            cycle_in_words(arena, furthest->cycle));
    if (furthest->outcome == OUTCOME_TOO_DEEP)
        return arena_printf(arena, _("Line %d: this recursion will go too deep. Press End to see where."),
                            line_of(player, furthest->site));
    return NULL;
}
