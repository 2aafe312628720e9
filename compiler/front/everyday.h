/* Finds the ideas in what somebody wrote: by meaning first, and only then by spelling. */
#ifndef EVERYDAY_H
#define EVERYDAY_H

#include "runtime/text/tongues.h"

/* What people call the robots' commands, constructs and conditions. These words only ever lead to hints. */

typedef enum {
    IDEA_NONE,
    IDEA_STEP,
    IDEA_LEFT,
    IDEA_RIGHT,
    IDEA_TURN,
    IDEA_TURN_ROUND,
    IDEA_BACK,
    IDEA_PUT,
    IDEA_PICK,
    IDEA_SWITCH,
    IDEA_STOP,
    IDEA_HURRY,
    IDEA_SLOW,
    IDEA_BEGIN,
    IDEA_ELSE,
    IDEA_END,

    IDEA_DEFINE,
    IDEA_CALL,
    IDEA_REPEAT,
    IDEA_WHILE,
    IDEA_REPEAT_UNTIL,
    IDEA_UNTIL,
    IDEA_IF,

    IDEA_TIMES,
    IDEA_FOREVER,

    IDEA_IS,
    IDEA_NOT,
    IDEA_AND,
    IDEA_NOR,
    IDEA_OR,
    IDEA_FILLER,
    IDEA_AHEAD,
    IDEA_WALL,
    IDEA_NO_WALL,
    IDEA_MARK,
    IDEA_HOME,
    IDEA_NORTH,
    IDEA_SOUTH,
    IDEA_WEST,
    IDEA_EAST,
    IDEA_LIGHT,
    IDEA_LIT,
    IDEA_UNLIT,

    IDEA_UNRELATED,
    IDEA_COUNT
} Idea;

/* Where in a line a word stands. One word can mean different things in different parts. */
typedef enum { PART_LINE = 1, PART_OPENER = 2, PART_COUNT = 4, PART_CONDITION = 8, PART_NONE = 16, PART_ANY = 31 } Part;

typedef struct {
    Part part;
    const char *karel, *robotin; /* how each language says it, or NULL */
    const char *words;
} IdeaRow;

extern const IdeaRow idea_rows[IDEA_COUNT];

/* Words and numbers, without the punctuation round them. Reading moves items on. */
typedef struct {
    const char **items;
    int count;
    Tongue tongue; /* whose keywords they are most likely to be slips of */
} Words;

static inline Words words_part(Words words, int from, int count)
{
    return (Words){words.items + from, count, words.tongue};
}

typedef struct {
    Idea idea;
    int slips; /* 0 unless it was misspelt */
} Match;

/* A text too long to be any statement has no words. */
Words everyday_split(Arena *arena, Tongue tongue, const char *loose_key);

/* The idea that all the words make together. */
Match everyday_whole(Words words, Part part);

/* Takes the longest phrase from the start of the words. With IDEA_NONE, it takes nothing. */
Match everyday_take(Words *words, Part part);

/* Takes a number with any "times" after it, and returns its digits; or NULL. */
const char *everyday_take_count(Words *words);

/* Whether two names, as loose keys, hold different numbers or different ideas: "krok 2" and "krok 3", "jdi vlevo" and
 * "jdi vpravo". */
bool everyday_contradict(Arena *arena, const char *one, const char *other);

#endif
