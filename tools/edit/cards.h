/* Building a program with a pointer. The text is the only truth: a tile is a way of looking at a part of it, and
 * whatever is clicked, dropped or carried comes down to a Change. Positions and answers are as in edit.h. */
#ifndef CARDS_H
#define CARDS_H

#include "tools/edit/edit.h"

/* A line of Karel, or a word or a comment of Robotín. */
typedef struct {
    Word word; /* what it means; it has no text */
    bool is_comment;
    Range range;   /* without indentation, and without a comment beside a statement */
    Range operand; /* the count or the condition, which a tap changes; it ends at 0 if there is none */
    int last;      /* the index of the last tile of the block or subroutine that it opens; else its own */
    int opener;    /* of an end or a JINAK, the index of its block's first tile; else its own */
} Tile;

typedef struct {
    const Analysis *analysis;
    ARRAY(Tile) all; /* in the order of the text */
} Tiles;

Tiles edit_tiles(const Analysis *analysis);

/* The last that starts at or before a position, or NULL. */
const Tile *tile_before(const Tiles *tiles, int at);

/* What goes along when a tile is carried: a block with all that it holds, a procedure with the comment above it, a
 * statement with the one beside it. */
Range edit_piece(const Tiles *tiles, const Tile *tile);

/* Cards as a level gives them, with Karel's words in Czech: "KDYŽ JE ZNAČKA", "PŘÍKAZ VPRAVO", "p?", "luz:". One that
 * is nothing of this language's gets no text. */
WordList edit_cards(const Analysis *analysis, const char *const *texts, int count);

/* Whether they are the same command, whatever a block's count, condition or name. */
bool words_are_alike(const Word *one, const Word *other);

typedef enum {
    LANDS_NOWHERE, /* it may not stand there, or already does */
    LANDS_ABOVE,   /* the line of the range */
    LANDS_BELOW,
    LANDS_AT, /* in place of the range, which may be a blank line, or empty between two instructions */
} LandingKind;

typedef struct {
    LandingKind kind;
    Range range;
    const char *blanks; /* that its line will start with; NULL if it gets no line */

    /* A tile is taken before it is put, so `put` is a change of what `taken` leaves. */
    Change taken, put;
} Drop;

/* At the nearest place to a position where it may stand. In Karel, a line's start means above it, and any other
 * position below. */
Drop edit_drop_card(const Tiles *tiles, const Word *card, int at);
Drop edit_drop_tile(const Tiles *tiles, const Tile *tile, int at);

/* Takes away all that goes with a tile. */
Change edit_discard(const Tiles *tiles, const Tile *tile);

/* C has no analysis, and so no tiles. Its cards are the robot's functions, and for, while, if and else. */
WordList edit_c_cards(Arena *arena, Language robot);

/* Its own functions that take and give nothing. */
WordList edit_c_functions(Arena *arena, const Source *source);

/* A statement gets a line under the selection, unless its line is empty. A condition finds a test, and else an if. */
Change edit_c_write(Arena *arena, Span selection, const Word *word);

/* Makes comments of the lines that the selection touches, or if they all are, makes them code again. */
Change edit_comment(Arena *arena, Span selection, const ProgramLanguage *language);

#endif
