/* What an exercise requires of a program, and what a program earns. */
#ifndef SCORE_H
#define SCORE_H

#include "tools/school/exercise/check.h"

/* A sentence for each requirement, like "The program must use a loop." */
Texts score_requirements(Arena *arena, const Exercise *exercise);

/* A program in C has no tree, and no memory to count. */
Texts score_unmet(Arena *arena, const Exercise *exercise, const Tree *tree, const Program *program);

/* Fills in what follows from the findings. `acted` is whether the robot did anything in a world on show. */
void score_check(Check *check, const Exercise *exercise, bool acted);

#endif
