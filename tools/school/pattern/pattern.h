/* A pattern is a world file that stands for a family of worlds. docs/patterns.md has the format. */
#ifndef PATTERN_H
#define PATTERN_H

#include "runtime/world/world.h"

#define PATTERN_ENDING ".pattern"

enum { DEFAULT_WORLDS = 10000 };

typedef struct Pattern Pattern;

/* It lives in the diagnostics' arena, and has at least one world. NULL after errors. */
Pattern *pattern_read(const Source *source, Diagnostics *diagnostics);

/* Then every world of it has lights, which are its goal. Any other pattern needs a solution. */
bool pattern_has_lights(const Pattern *pattern);

/* For --immediate and --normal. It changes only Robotín's boards. */
void pattern_set_immediate(Pattern *pattern, bool immediate);

/* Different worlds of a pattern, in an order that is the same on every machine: all of them if there are no more than
 * `most`, else the smallest and then a spread up to the largest. Each is found when it is first asked for. */
typedef struct Sequence Sequence;

/* The first `smallest` are the smallest. It is freed with the arena. */
Sequence *sequence_new(Arena *arena, const Pattern *pattern, int smallest, int most);

/* From 0; NULL past the last. The world holds until the sequence is next used. */
const World *sequence_world(Sequence *sequence, int number);

/* Finds all its worlds, and says how many there are. */
int sequence_count(Sequence *sequence);

/* Once it has been asked for a world past the last: whether the family has no others. */
bool sequence_is_whole(const Sequence *sequence);

#endif
