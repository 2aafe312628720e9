/* The hand-in: one zip with all of a pupil's work, which the teacher can grade. */
#ifndef HAND_IN_H
#define HAND_IN_H

#include "tools/studio/kept_programs.h"
#include "tools/studio/studio.h"

/* The program on whose page Hand in was pressed. It may be unsaved, or lie outside the pupil's folder. */
typedef struct {
    const char *name; /* in a lesson, that of the answer to it */
    const char *text;
    const char *world; /* the text of a world with its goals; NULL in a lesson */
    KeptPlace kept;    /* in a lesson */
    bool is_answer;    /* it is the pupil's own file for the lesson */
} OpenProgram;

/* Saves it, and shows a page that says where; a pupil without a name is asked for one first. The program, which may be
 * NULL, must outlast the page. */
void hand_in_open(Studio *studio, const OpenProgram *program);

#endif
