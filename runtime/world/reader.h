/* The steps of reading a world, for those who read something like one: a pattern, and a file that is being edited. */
#ifndef READER_H
#define READER_H

#include "runtime/world/world.h"

typedef enum {
    KEY_TITLE,
    KEY_ROBOT,
    KEY_HOME,
    KEY_CAPACITY,
    KEY_MODE,
    KEY_PAR_MEMORY,
    KEY_PAR_TIME,
    KEY_SIZE,
    KEY_IGNORE,
    KEY_COUNT
} WorldKey;
extern const char *const key_names[];

typedef struct {
    int bare;  /* with no characters */
    int blank; /* with only blanks */
} EmptyLines;

typedef struct WorldReader {
    const Source *source;
    Diagnostics *diagnostics;
    Language language;
    const World *goal_of; /* set when reading a goal */
    Span after;           /* the line "goal:" that it comes after, in its world's own file */
    bool in_project;      /* the city of a .K99, which can have no keys */
    Span keys[KEY_COUNT]; /* the values given */
    Span key_places[KEY_COUNT];

    ARRAY(Span) rows; /* top first, from the first with a square to the last, less comments and trailing blanks */
    EmptyLines above, below; /* round the rows */
    bool headed;             /* a comment or key stands above the rows */
    int top_margin;          /* empty rows of a classic city above the first of the rows */
    Span arrow;

    /* Set when reading a pattern, which has keys and symbols of its own. Each returns true if it has dealt with it. */
    bool (*take_key)(struct WorldReader *reader, Span name, Span value);
    bool (*take_symbol)(struct WorldReader *reader, Point point, int symbol, Span where);
} WorldReader;

/* Finds the keys and the rows. False after errors. */
bool reader_sort_lines(WorldReader *reader);

/* False if the world would suit either language, or neither. */
bool reader_shows_language(const WorldReader *reader, Language *language);

void reader_apply_keys(WorldReader *reader, World *world);

/* A key's name or value, in the form in which it is compared. */
const char *reader_key(const WorldReader *reader, Span span);

/* An empty world of the size that the rows call for, or NULL. */
World *reader_lay_out(WorldReader *reader);

void reader_fill_squares(WorldReader *reader, World *world);
bool reader_fill_square(WorldReader *reader, World *world, Point point, int symbol, Span where);

/* Reports a robot outside the world or in a wall. */
void reader_check_robot(const WorldReader *reader, const World *world, Span where);

#endif
