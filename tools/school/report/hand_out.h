/* The hand-out: a zip of what pupils may see of an exercise, with its statement as a page too. */
#ifndef HAND_OUT_H
#define HAND_OUT_H

#include "tools/school/exercise/exercise.h"

/* For zip_pack(). The exercise must be free of errors. It draws, so it belongs on the window's thread. */
ZipMembers hand_out_members(Arena *arena, const Exercise *exercise);

#endif
