/* The programs that are kept beside an answer, so that going on with it can never cost the pupil a mark.
 *
 * Those of maze.karel are the files in kept/maze/. A name says all that is known of one, so there is no index to fall
 * out of step, and two such folders can be poured together:
 *
 *     3-memory6-time40.karel    the third program that passed
 *     before.karel              any other, of which it is not known whether it passes
 */
#ifndef KEPT_PROGRAMS_H
#define KEPT_PROGRAMS_H

#include "runtime/os/files.h"

#define KEPT_FOLDER "kept"

/* Names for a text that was an answer before its passes were kept, and for one from another work folder. */
#define KEPT_BEFORE "before"
#define KEPT_ELSEWHERE "other-folder"

typedef struct {
    const char *path;
    int number; /* greater for a later one; 0 unless it is known to have passed */
    int memory;
    long long time;
} KeptProgram;

typedef ARRAY(KeptProgram) KeptPrograms;

/* Where the programs of one answer are. */
typedef struct {
    const char *folder, *ending;
} KeptPlace;

KeptPlace kept_place_of(Arena *arena, const char *answer);

/* The latest comes first, and those that are not known to have passed last. */
KeptPrograms kept_programs(Arena *arena, KeptPlace place);

/* Adds it as the latest. The cause of failure is in errno. */
bool keep_passed_program(KeptPlace place, const char *text, int memory, long long time);

/* Adds it, or a copy of the file, under that name, unless it is blank or there already. The cause of failure is in
 * errno. */
bool keep_program(KeptPlace place, Bytes bytes, const char *name);
bool keep_copy_of_program(KeptPlace place, const char *path, const char *name);

/* Removes each program but the latest that another matches or beats in both length and time. */
void drop_beaten_programs(KeptPlace place);

/* It makes the file's folder too. The cause of failure is in errno. */
bool save_bytes(const char *path, Bytes bytes);

/* They have a NUL after them. */
bool bytes_are_blank(Bytes bytes);

#endif
