/* A pupil's copies of hand-outs. exercises/maze.zip shares its name with her programs for it and with its stars, so
 * those must follow it wherever two hand-outs want one name. A function that fails leaves the cause in errno. */
#ifndef KEPT_HAND_OUTS_H
#define KEPT_HAND_OUTS_H

#include "tools/school/exercise/exercise.h"
#include "tools/studio/notes.h"

#define EXERCISE_WORK "exercises"

/* The first words of their keys in the progress, and NULL. */
extern const char *const SCORES[];

/* What one hand-out is to an earlier one of its name. A teacher who mends an exercise leaves its statement, or a world
 * with its goal, as it was. */
typedef enum { HAND_OUT_IS_OTHER, HAND_OUT_ASKS_MORE, HAND_OUT_ASKS_THE_SAME } HandOutChange;
HandOutChange hand_out_change(Arena *arena, const Exercise *later, const Exercise *earlier);

/* Of the files that lie beside its first world. With errors, it has whatever could be read. */
Exercise hand_out_of_members(const char *name, ZipMembers members, Diagnostics *diagnostics);

Exercise hand_out_at(Arena *arena, const char *zip);

/* Her copy of the exercise that would have this path, or NULL. It may have been set aside, with a number. */
const char *hand_out_find(Arena *arena, const char *zip, const Exercise *exercise);

/* The zip's path, if no hand-out or program has that name; else one with a number. */
const char *hand_out_free_path(Arena *arena, const char *zip);

/* Gives it such a number, with its programs and stars. */
bool hand_out_set_aside(Arena *arena, Notes *progress, const char *zip);

/* Before the exercise takes the place of the hand-out that is there. If it asks for more, its stars must be earned.
 * Nothing tells which of two links is the later, so the old stars wait for their version to come back. */
bool hand_out_make_way(Arena *arena, Notes *progress, const char *zip, const Exercise *exercise);

/* Saves the exercise there. Another one of that name is set aside, since the teacher will look for the new one's
 * program under the plain name. One that was set aside comes back with its programs and stars. */
bool hand_out_keep(Arena *arena, Notes *progress, const char *zip, const Exercise *exercise);

#endif
