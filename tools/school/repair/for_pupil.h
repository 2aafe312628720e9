/* What a pupil may see of a repair or a hidden world, in a hint or on their page of the report. */
#ifndef FOR_PUPIL_H
#define FOR_PUPIL_H

#include "tools/school/repair/repair.h"

/* A hidden world is a pattern of one world. A pupil is told only how the program ended there. */
#define HIDDEN_ENDING ".hidden" PATTERN_ENDING

/* Not with "repair: no"; and not in a hand-out, where a repair would be right only in the worlds on show. */
bool exercise_shows_repairs(const Exercise *exercise);

/* False for NULL. */
bool repair_is_for_pupil(const Exercise *exercise, const Repaired *repaired);

#endif
