/* What the files of the program page share. */
#ifndef PROGRAM_PAGE_PARTS_H
#define PROGRAM_PAGE_PARTS_H

#include "runtime/view/app/app.h"
#include "tools/studio/in_c/c_palette.h"
#include "tools/studio/lesson.h"
#include "tools/studio/own_world.h"
#include "tools/studio/preview.h"
#include "tools/studio/studio.h"
#include "tools/studio/text/text_box.h"

typedef enum {
    PAGE_PICK_TAB,
    PAGE_NEXT_HINT,
    PAGE_CHECK,
    PAGE_NEXT_LEVEL,
    PAGE_HAND_IN,
    PAGE_CONTINUE_IN_C,
    PAGE_TOGGLE_PREVIEW,
    PAGE_TOGGLE_BREAKPOINT,
    PAGE_SAVE_WORLD_AND_CLOSE,
    PAGE_DROP_WORLD_AND_CLOSE,
    PAGE_DISMISS,
} ProgramPageCommand;

typedef enum { DIALOG_NONE, DIALOG_VERDICT, DIALOG_UNSAVED_WORLD } ProgramPageDialog;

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

    ProgramPageDialog dialog;
    Scroll statement_scroll;
} ProgramPage;

static inline Handler program_page_handler(const ProgramPage *page, ProgramPageCommand command, int value)
{
    return (Handler){page->handler.run, page->handler.target, (int)command, value};
}

/* program_page_run.c. The first compiles the text as it is now, and returns NULL after errors, and for C. */
Tree *program_page_compile(ProgramPage *page, Setup *setup, bool watched);

/* Gives the app the text and the world as they are now, unless it has them. The second always does. */
void program_page_catch_up(ProgramPage *page);
void program_page_show_afresh(ProgramPage *page);

/* For the C pane, if that is open. */
void program_page_write_c(ProgramPage *page);

/* Returns whether there is more to do. */
bool program_page_preview(ProgramPage *page);

/* If the text has errors or is empty, says so and returns true. */
bool program_page_refuses_to_run(ProgramPage *page);

/* program_page_world.c. A world in the pupil's folder saves itself, until that fails once. The first two return whether
 * nothing is left unsaved, and the third whether there is anything new to show. */
bool program_page_save_world(ProgramPage *page);
bool program_page_keep_world(ProgramPage *page);
bool program_page_look_at_world(ProgramPage *page);

/* The first keeps a recovery copy equal to the unsaved edits, and the second brings back one from before. */
void program_page_copy_world(ProgramPage *page);
void program_page_recover_world(ProgramPage *page);

/* The second is for a world that was dropped, which in a lesson becomes a tab. */
void program_page_use_own_world(ProgramPage *page, Work work);
void program_page_take_world(ProgramPage *page, const Work *work);

/* Whether one of the pupil's programs was last run in that world. */
bool program_page_world_belongs_to(const ProgramPage *page, const char *program, const char *world);

/* program_page_check.c. The second returns whether there is more to do. */
void program_page_start_check(ProgramPage *page);
bool program_page_check(ProgramPage *page);

/* program_page_draw.c and program_page_lesson.c. The statement and the tabs cut what they need off the top. */
void program_page_draw(void *self, Ui *ui, Rect area);
void program_page_draw_statement(ProgramPage *page, Ui *ui, Rect *area);
void program_page_draw_tabs(ProgramPage *page, Ui *ui, Rect *area);
void program_page_draw_verdict(ProgramPage *page, Ui *ui);

#endif
