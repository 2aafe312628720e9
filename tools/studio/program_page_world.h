/* The program page's world, where that is a file: taking, saving and remembering it. */
#ifndef PROGRAM_PAGE_WORLD_H
#define PROGRAM_PAGE_WORLD_H

#include "tools/studio/live_run.h"
#include "tools/studio/studio.h"

/* What a recovery copy holds. All are NULL while there is none. */
typedef struct {
    Arena *arena;
    const char *path;
    const World *world;
} CopiedWorld;

typedef struct {
    Arena *arena;
    Studio *studio;
    LiveRun *run;
    bool is_pupils; /* the program is in the pupil's folder */
    OwnWorld own;
    CopiedWorld copied;
} PageWorld;

/* A world in the pupil's folder saves itself, until that fails once. The first two return whether
 * nothing is left unsaved, and the third whether there is anything new to show. */
bool program_page_save_world(PageWorld *page);
bool program_page_keep_world(PageWorld *page);
bool program_page_look_at_world(PageWorld *page);

/* The first keeps a recovery copy equal to the unsaved edits, and the second brings back one from before. */
void program_page_copy_world(PageWorld *page);
void program_page_recover_world(PageWorld *page);

/* The second is for a world that was dropped, which in a lesson becomes a tab. */
void program_page_use_own_world(PageWorld *page, Work work);
void program_page_take_world(PageWorld *page, const Work *work);

/* Whether one of the pupil's programs was last run in that world. */
bool program_page_world_belongs_to(const PageWorld *page, const char *program, const char *world);

#endif
