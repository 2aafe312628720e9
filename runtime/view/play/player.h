/* Plays a run: at a pace, step by step, or to any moment. It knows nothing of drawing or of input. */
#ifndef PLAYER_H
#define PLAYER_H

#include "runtime/view/play/tape.h"

enum { MOMENT_CALLS = 8 };

/* One moment of a run, copied out of the machine to be drawn. */
typedef struct {
    World *world;
    Progress progress; /* its calls are the machine's, and are not kept */
    FoldedCall calls[MOMENT_CALLS];
    int call_count, calls_left_out;
} Moment;

/* How the robot got to a moment, while that is being shown. */
typedef struct {
    Point from;
    Heading from_heading;
    bool bumps;   /* into the wall ahead */
    int site;     /* of the action */
    double phase; /* from 0 to 1, where it is over */
} Motion;

extern const Motion no_motion;

/* The moment's world must have the size of the machine's. */
void moment_capture(Moment *moment, Machine *machine, const Progress *progress);

typedef enum {
    AIM_NONE,
    AIM_POSITION,
    AIM_STEP,
    AIM_DEPTH,   /* until no more calls than this are open */
    AIM_ACTIONS, /* so many more */
    AIM_END,
} AimKind;

enum { MOST_BREAKPOINTS = 64 };
#define FRAME_SECONDS (1.0 / 60)

/* What outlives one run. */
typedef struct {
    double speed; /* actions a second, or infinity */
    bool turbo;   /* SHIFT */
    bool playing;
    bool scouts_late; /* not while it stands paused at the start, as it does after each key in an editor */
    int breakpoints[MOST_BREAKPOINTS]; /* lines */
    int breakpoint_count;
} Settings;

typedef struct {
    Settings *settings;
    Arena *arena;
    Tape tape;
    Moment now;
    Motion motion;
    Result result; /* once the end has been shown */

    AimKind aim;
    long long target;
    bool waits_for_input; /* The aim stays, and is taken up at the first tick after the input has come. */
    bool under_way;       /* the aim has let a step be made */
    int last_site, action_site;
    enum karel_step_kind last_action;
    double beat;     /* of the wait for the next action, from 0 to 1 */
    int other_steps; /* shown in this beat */
} Player;

Player *player_new(const Setup *setup, const World *world, Limits limits, Settings *settings);

/* False, and nothing is freed, while a program written in C is busy. */
bool player_free(Player *player);

/* Lets time pass, and works for a few milliseconds at most. Returns how many seconds may pass before the next call. */
double player_tick(Player *player, double seconds);

/* Playing, or on its way to the end or out of a call. */
bool player_is_moving(const Player *player);
bool player_at_end(const Player *player);
long long player_position(const Player *player);

/* Each of these pauses. */
void player_pause(Player *player);
void player_step(Player *player);
void player_step_over(Player *player);
void player_step_out(Player *player);
void player_seek(Player *player, long long position);
void player_step_back(Player *player);
void player_run_to_end(Player *player);

/* What the scout has found that the viewer should not have to wait for, or NULL. */
const char *player_forecast(const Player *player, Arena *arena);

double settings_speed(const Settings *settings);
void settings_change_speed(Settings *settings, bool faster);
bool settings_has_breakpoint(const Settings *settings, int line);
void settings_toggle_breakpoint(Settings *settings, int line);

#endif
