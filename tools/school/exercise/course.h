/* The course that is built into karelc. Nothing of it is unpacked until it is asked for. */
#ifndef COURSE_H
#define COURSE_H

#include "tools/school/exercise/files.h"
#include "tools/school/exercise/settings.h"

typedef struct {
    const char *track; /* "karel", "robotin" or "c" */
    const char *name;  /* "07-tidy-up". With its track it is "karel/07-tidy-up", which exercise_load() takes too */
    ExerciseFiles files;
} Level;

typedef ARRAY(Level) Levels;

/* A track at a time, each in its order. The files' bytes are karelc's own, and are not copied. */
Levels course_levels(Arena *arena);

/* By its name, with or without its track. NULL if there is none. */
const Level *course_find(Levels levels, const char *name);

/* In the language that the messages have now. It reads only the level's settings. */
const char *level_title(Arena *arena, const Level *level);

#endif
