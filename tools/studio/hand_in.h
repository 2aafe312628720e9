/* The hand-in: one zip with all of a pupil's answers, which the teacher can grade. */
#ifndef HAND_IN_H
#define HAND_IN_H

#include "tools/studio/studio.h"

/* Saves it, and shows a page that says where; a pupil without a name is asked for one first. The program, if any, goes
 * in too, under the name given. */
void hand_in_open(Studio *studio, const char *name, const char *program);

#endif
