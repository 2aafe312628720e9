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

bool pattern_ignores_squares(const Pattern *pattern);

/* The least width or height that its repeats allow. */
int pattern_shortest_side(const Pattern *pattern);

typedef enum {
    RANGE_OF_WIDTH,
    RANGE_OF_HEIGHT,
    RANGE_OF_STEPS,
    RANGE_OF_COLUMNS, /* from..to, where others repeat too */
    RANGE_OF_ROWS,
    RANGE_OF_PARTS, /* several, with one count */
} RangeKind;

/* A repeat, as a teacher thinks of it: with so many copies, what it sets is base + step * copies. */
typedef struct {
    RangeKind kind;
    Span counts; /* "1-20", in the pattern's text */
    int least, most;
    int base, step;
    int from, to;
} PatternRange;

typedef ARRAY(PatternRange) PatternRanges;
PatternRanges pattern_ranges(Arena *arena, const Pattern *pattern);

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
