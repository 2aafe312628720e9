/* Karel has one statement a line. This tells what one line is. */
#ifndef KAREL_LINE_H
#define KAREL_LINE_H

#include "compiler/front/tree.h"

typedef enum {
    LINE_NONE, /* empty, or only a comment */
    LINE_NAME,
    LINE_ACTION,
    LINE_DEFINE,
    LINE_REPEAT,
    LINE_WHILE,
    LINE_IF,
    LINE_HURRY,
    LINE_ELSE,
    LINE_END,
    LINE_UNTIL,
    LINE_SLOW,
} LineKind;

typedef struct {
    const char *word; /* as a loose key, in capitals */
    LineKind kind;
    int value; /* an Action or a Sense */
} Keyword;

/* Each table ends with a zeroed entry. */
extern const Keyword karel_whole_lines[], karel_first_words[], karel_senses[];

/* There is one for each line of a program, so it is kept small. */
typedef struct {
    LineKind kind : 8;
    LineKind resembles : 8; /* for a name that starts with a keyword, like AŽ KE ZDI, or a statement gone wrong */
    bool negated;
    int value; /* the Action, the count or the Sense */
} Meaning;

typedef struct {
    Meaning meaning;
    Place place; /* without indentation and comment; of a line that is only a comment, its text */
    bool has_comment, after_gap;
} Line;

Meaning karel_meaning(const char *loose_key);
Line karel_line(Arena *scratch, Span text, int number);

/* In columns. */
int line_indentation(const Line *line);

/* Reads a line like "OPAKUJ 2-" as the loop that it is in Robot Karel. Returns whether it is one. */
bool karel_take_dashed_count(Arena *scratch, Line *line);

/* The statement after its first word. */
Span karel_operand(Span statement);

/* The keyword that the first `length` bytes of a loose key spell, or NULL. */
const Keyword *karel_keyword(const Keyword *table, const char *key, size_t length);

static inline bool line_opens(LineKind kind)
{
    return kind >= LINE_DEFINE && kind <= LINE_HURRY;
}

static inline bool line_closes(LineKind kind)
{
    return kind >= LINE_END;
}

#endif
