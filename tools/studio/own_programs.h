/* Renames a pupil's own programs, removes them and brings them back. Each is a move, within programs/ or between that
 * and programs/removed/, and nothing is ever deleted or overwritten. All that belongs to a program goes with it: its
 * world and goals, its unsaved work, and its versions.
 *
 * Another computer or an old hand-in may still have the program where it was. So the progress, which travels, notes
 * what has left a name, and how old it was:
 *
 *     gone 8f3c5a1d09b7e245: 1798912800000000000
 *
 * When such work is brought, a program that has that very name and text, and is no newer, joins the removed ones. */
#ifndef OWN_PROGRAMS_H
#define OWN_PROGRAMS_H

#include "tools/studio/pupil.h"

/* By name; or the removed ones, the latest first. */
Paths own_programs(const Pupil *pupil, Arena *arena, bool removed);

/* The file of its world, or NULL. */
const char *own_program_world(const Pupil *pupil, Arena *arena, const char *path);

/* NULL, or a sentence on why not. */
const char *own_program_rename(Pupil *pupil, Arena *arena, const char *path, const char *name);

/* Removes it, or brings it back, with a number if its name is taken there. Returns its new path; or NULL, with the
 * cause in errno. */
const char *own_program_move(Pupil *pupil, Arena *arena, const char *path, bool removes);

/* Applies the notes to work that has been brought, if any has. */
void own_programs_settle(Pupil *pupil);

#endif
