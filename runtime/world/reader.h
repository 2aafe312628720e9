/* What the readers and writers of world files share: keys (keys.c), the grid's extent (layout.c) and its squares
 * (squares.c). */
#ifndef READER_H
#define READER_H

#include "runtime/text/keys.h"
#include "runtime/world/world_file.h"

typedef enum {
    KEY_TITLE,
    KEY_ROBOT,
    KEY_HOME,
    KEY_CAPACITY,
    KEY_MODE,
    KEY_PAR_MEMORY,
    KEY_PAR_TIME,
    KEY_SIZE,
    KEY_COUNT
} WorldKey;
extern const char *const key_names[];

typedef struct Reader {
    const Source *source;
    Diagnostics *diagnostics;
    Language language;
    const World *goal_of; /* set when reading a goal */
    Span after;           /* the line "goal:" that it comes after, in its world's own file */
    bool in_project;      /* the city of a .K99, which can have no keys */
    Span keys[KEY_COUNT]; /* the values given */
    Span key_places[KEY_COUNT];

    ARRAY(Span) rows; /* top first, from the first with a square to the last, less comments and trailing blanks */
    struct {
        int bare, blank; /* lines with no characters, and lines of blanks */
    } above, below;      /* the empty lines round the rows */
    bool headed;         /* a comment or key stands above the rows */
    int top_margin;      /* empty rows of a classic city above the first of the rows */
    Span arrow;

    /* Set when reading a pattern, which has keys and symbols of its own. Each returns true if it has dealt with it. */
    bool (*take_key)(struct Reader *reader, Span name, Span value);
    bool (*take_symbol)(struct Reader *reader, Point point, int symbol, Span where);
} Reader;

/* The symbols of a row, one for each square. Word turns three dots into one character, which stands for them all;
 * and what is invisible is no square. */
typedef struct {
    Span rest;
    Span where; /* of the symbol */
    int symbol;
    int dots_left;
} RowSymbols;

/* It starts as {.rest = row}. False after the last. */
bool row_next_symbol(RowSymbols *row);

/* Finds the keys and the rows. False after errors. */
bool reader_sort_lines(Reader *reader);

/* False if the world would suit either language, or neither. */
bool reader_shows_language(const Reader *reader, Language *language);

/* True if the line is a key, good or bad. */
bool reader_take_key(Reader *reader, Span line);
void reader_apply_keys(Reader *reader, World *world);

/* A key's name or value, in the form in which it is compared. */
const char *reader_key(const Reader *reader, Span span);

/* Reads "x,y" from the start of the text and returns what follows; NULL if it is not there. */
const char *reader_scan_point(const char *text, Point *point);

/* An empty world of the size that the rows call for, or NULL. */
World *reader_lay_out(Reader *reader);

void reader_fill_squares(Reader *reader, World *world);
bool reader_fill_square(Reader *reader, World *world, Point point, int symbol, Span where);

/* Reports a robot outside the world or in a wall. */
void reader_check_robot(const Reader *reader, const World *world, Span where);

/* How a world is written (world_write.c): whether its grid shows the robot, and a key's value, or NULL if the world
 * needs none. */
bool writer_uses_arrow(const World *world);
const char *writer_key_value(Arena *arena, const World *world, WorldKey key, bool arrow);
void writer_grid_row(const World *world, int y, bool arrow, char *text);

#endif
