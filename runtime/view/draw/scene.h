/* All that shows of a program in its world, and the parts that draw it.
 *
 * A Scene is a value, made anew for each pass: by app_listen() from the state of an App, or by a picture from a run.
 * Its maker may add to it, and drawing only reads it. What drawing must remember is in the Viewport. */
#ifndef SCENE_H
#define SCENE_H

#include "runtime/view/draw/code.h"
#include "runtime/view/draw/world.h"
#include "runtime/view/play/editor.h"

typedef enum {
    DO_NOTHING,
    DO_PLAY_OR_PAUSE,
    DO_RESTART,
    DO_STEP_BACK,
    DO_STEP,
    DO_STEP_OVER,
    DO_STEP_OUT,
    DO_RUN_TO_END,
    DO_SLOWER,
    DO_FASTER,
    DO_SHOW_C,
    DO_SHOW_GOAL,
    DO_EDIT,
    DO_LIST_ENTRIES,
    DO_ZOOM_IN,
    DO_ZOOM_OUT,
    DO_FIT,
    DO_HELP,
    DO_UNDO,
    DO_NEXT_TOOL,
    DO_CANCEL,
    /* These take a value. */
    DO_PICK_TOOL,
    DO_ADD_COLUMNS,
    DO_ADD_ROWS,
    DO_TOGGLE_BREAKPOINT, /* a line */
    /* These are for the App's host to do. */
    DO_RUN_ENTRY, /* one of the setup's entries */
    DO_SAVE,      /* the edited world */
    DO_START,     /* show a setup that can run, if you can; the App then plays or steps it */
    DO_EDIT_PROGRAM,
} AppCommand;

/* Both are marked with N_. */
typedef struct {
    const char *keys, *meaning;
} KeyHelp;

typedef enum { OVERLAY_NONE, OVERLAY_HELP, OVERLAY_ENTRIES } Overlay;

/* What a beginner can do without. Its keys work all the same. */
enum {
    CONTROL_STEPS = 1 << 0,
    CONTROL_CALLS = 1 << 1,
    CONTROL_TIMELINE = 1 << 2,
    CONTROL_SPEED = 1 << 3,
    CONTROL_C = 1 << 4,
    CONTROL_HELP = 1 << 5,
    FIRST_HOST_CONTROL = 1 << 6,
};

/* What the host lets the user do and see. */
typedef struct {
    bool running;  /* false where there is only a world, to edit */
    bool starting; /* Play and Step work with no program running: the host gets DO_START first */
    bool world_editing;
    bool world_saving;
    bool one_language; /* even with no program */
    bool program_editing;
    bool memory;           /* shows the program's size, even if the world has no par for it */
    bool hides_errors;     /* the host shows the program's errors and warnings itself */
    bool withholds_praise; /* a met goal is no win: the host has more worlds to try */
    bool withholds_advice; /* on conditions, which have not been taught */
    bool hides_coordinates;
    int hidden; /* CONTROL_ bits */

    /* With one, the world is a stage: one large board with the goal faintly on it, at which messages point. */
    const Look *look;
} Offers;

/* What of a program decides the layout. */
typedef struct {
    int memory;
    bool asks_for_home;
    bool has_calls;
} ProgramFacts;

/* For a program with no error. */
ProgramFacts program_facts(const Program *program);

/* Where the user is looking. */
typedef struct {
    Camera camera;
    CodePane source_pane, c_pane;
    Scroll overlay_scroll, output_scroll;
    size_t output_seen; /* bytes, when it was last scrolled to its end */
} Viewport;

/* Readies the panes for a setup. */
void viewport_show(Viewport *viewport, const Setup *setup);
void viewport_free(Viewport *viewport);

/* A sentence under the world. */
typedef struct {
    NoteKind kind;
    const char *text; /* or NULL */
} Banner;

typedef struct {
    Offers offers;
    const Setup *setup;
    ProgramFacts facts;
    const World *world;   /* NULL if it could not be read */
    const Moment *moment; /* NULL unless a program is running */
    Motion motion;
    const Result *result; /* at the end of a run */
    double celebration;   /* from 0 to 1, after a win */
    Banner notice;        /* it comes before all else that there is to say */
    bool shows_c, shows_goal;
    Viewport *viewport;

    const Settings *settings; /* NULL in a picture, which has no controls */
    const Player *player;
    const Editor *editor; /* while editing */
    Point cursor;         /* the keyboard's or the pointer's square, while one is to be chosen */
    Overlay overlay;

    /* Where commands go, and the events of the world and the timeline. */
    Handler handler;
    Area world_area, timeline_area;

    /* For the host to add. */
    const PathPreview *preview; /* it shows while the run stands at its start */
    Banner hint;                /* for when there is nothing else to say */
    const Button *hint_button;  /* stands beside it; or NULL */
    bool is_mostly_silent;      /* no hint comes and goes while the pupil types or plays */
    bool asks_for_square;
    Point guess; /* of where the robot will end */
} Scene;

/* With no program, an empty world may become either language's. */
static inline bool offers_fix_language(const Offers *offers)
{
    return offers->running || offers->one_language;
}

/* Whether the user must choose a procedure before anything can run. */
bool setup_lacks_entry(const Setup *setup);

/* The goal that is nearest to being met; NULL if there is none, or the world no longer has its size. */
const World *scene_goal(const Scene *scene);

/* A run that merely ends may have done the wrong thing: only a goal met or a board solved is praised. */
bool scene_shows_success(const Scene *scene);

/* A program in C has printed something by now. */
static inline bool scene_has_output(const Scene *scene)
{
    return scene->moment && scene->moment->progress.printed > 0;
}

/* While an action is being played, it stays lit. At other times the light is on what comes next. */
int scene_lit_site(const Scene *scene);

/* In the bytes of the program's source. */
Highlight scene_highlight(const Scene *scene);

Handler scene_handler(const Scene *scene, AppCommand command, int value);

/* These parts take what they need from the end of a row or a column, which may be nothing. */
void draw_controls(const Scene *scene, Layout *column); /* the timeline and the buttons */
void draw_call_stack(const Scene *scene, Layout *column);

/* The result, or a hint. With nothing to say, it returns room that is spare. */
Rect draw_banner(const Scene *scene, Layout *column);

/* The world and its goal. With no look, the legend is under them. */
void draw_stage(const Scene *scene, Ui *ui, Rect rect);
void draw_legend(const Scene *scene, Ui *ui, Rect rect);
void draw_source_pane(const Scene *scene, Ui *ui, Rect rect);
void draw_c_pane(const Scene *scene, Ui *ui, Rect rect); /* for when shows_c is set */
void draw_output(const Scene *scene, Ui *ui, Rect rect); /* for a scene that has output */
void draw_overlay(const Scene *scene, Ui *ui);           /* last: the help, or the list of procedures */

/* The rows of the help, for a host that shows it in its own way. The host's keys come first. */
void draw_keys(const Scene *scene, Layout *list, const KeyHelp *hosts, int count);

/* The time goes from 0 to 1. The stage throws its own; this is for a host that covers the stage. */
void draw_confetti(Ui *ui, Rect area, double time);

/* All of them, as the plain window and the pictures have them. */
void draw_scene(const Scene *scene, Ui *ui, Rect area);

#endif
