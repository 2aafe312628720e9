/* What the files of the desk share. */
#ifndef DESK_PARTS_H
#define DESK_PARTS_H

#include "runtime/view/app/app.h"
#include "tools/studio/in_c/c_palette.h"
#include "tools/studio/lesson.h"
#include "tools/studio/own_world.h"
#include "tools/studio/preview.h"
#include "tools/studio/studio.h"
#include "tools/studio/text/text_box.h"

typedef enum {
    DESK_PICK_TAB,
    DESK_NEXT_HINT,
    DESK_CHECK,
    DESK_NEXT_LEVEL,
    DESK_HAND_IN,
    DESK_CONTINUE_IN_C,
    DESK_TOGGLE_PREVIEW,
    DESK_TOGGLE_BREAKPOINT,
    DESK_SAVE_WORLD_AND_CLOSE,
    DESK_DROP_WORLD_AND_CLOSE,
    DESK_DISMISS,
} DeskCommand;

typedef enum { DIALOG_NONE, DIALOG_VERDICT, DIALOG_UNSAVED_WORLD } DeskDialog;

/* What a recovery copy holds. All are NULL while there is none. */
typedef struct {
    Arena *arena;
    const char *path;
    const World *world;
} CopiedWorld;

typedef struct {
    Arena *arena;
    Studio *studio;
    Handler handler;
    TextBox *box;
    App app;
    Lesson *lesson; /* or NULL, and then the world is this: */
    OwnWorld own;
    CopiedWorld copied;
    bool is_pupils; /* the file is in the pupil's folder */
    bool is_answer; /* and it is the one for the lesson, which earns stars */

    long long shown_revision; /* of the text that the app has */
    bool is_stale;            /* it is to be shown afresh all the same */
    Tree *tree;               /* of that text; NULL after errors */
    Preview preview;
    bool previews;
    int previewed_line;  /* 0 to have the preview made afresh */
    bool result_is_seen; /* of the run that has ended */

    bool in_c;
    long long revision_to_run; /* the text for which Play or Check was pressed: no other C is run */
    CPalette c_palette;

    DeskDialog dialog;
    Scroll statement_scroll;
} Desk;

static inline Handler desk_handler(const Desk *desk, DeskCommand command, int value)
{
    return (Handler){desk->handler.run, desk->handler.target, (int)command, value};
}

/* desk_run.c. The first compiles the text as it is now, and returns NULL after errors, and for C. */
Tree *desk_compile(Desk *desk, Setup *setup, bool watched);

/* Gives the app the text and the world as they are now, unless it has them. The second always does. */
void desk_catch_up(Desk *desk);
void desk_show_afresh(Desk *desk);

/* For the C pane, if that is open. */
void desk_write_c(Desk *desk);

/* Returns whether there is more to do. */
bool desk_preview(Desk *desk);

/* If the text has errors or is empty, says so and returns true. */
bool desk_refuses_to_run(Desk *desk);

/* desk_world.c. A world in the pupil's folder saves itself, until that fails once. The first two return whether nothing
 * is left unsaved, and the third whether there is anything new to show. */
bool desk_save_world(Desk *desk);
bool desk_keep_world(Desk *desk);
bool desk_look_at_world(Desk *desk);

/* The first keeps a recovery copy equal to the unsaved edits, and the second brings back one from before. */
void desk_copy_world(Desk *desk);
void desk_recover_world(Desk *desk);

/* The second is for a world that was dropped, which in a lesson becomes a tab. */
void desk_use_own_world(Desk *desk, Work work);
void desk_take_world(Desk *desk, const Work *work);

/* Whether one of the pupil's programs was last run in that world. */
bool desk_world_belongs_to(const Desk *desk, const char *program, const char *world);

/* desk_check.c. The second returns whether there is more to do. */
void desk_start_check(Desk *desk);
bool desk_check(Desk *desk);

/* desk_draw.c and desk_lesson.c. The statement and the tabs cut what they need off the top. */
void desk_draw(void *self, Ui *ui, Rect area);
void desk_draw_statement(Desk *desk, Ui *ui, Rect *area);
void desk_draw_tabs(Desk *desk, Ui *ui, Rect *area);
void desk_draw_verdict(Desk *desk, Ui *ui);

#endif
