/* Karel has one statement a line. What one line is, the outline of a whole file, and its parser. */
#ifndef KAREL_SYNTAX_H
#define KAREL_SYNTAX_H

#include "compiler/front/names.h"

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

Meaning line_meaning(Tongue tongue, const char *loose_key);
Line karel_line(Arena *scratch, Tongue tongue, Span text, int number);

/* The line that has this meaning, in capitals with accents; of a definition, only its keyword. */
const char *karel_statement(Arena *arena, Tongue tongue, Meaning meaning);

/* The keywords of a line that is a statement or a block's end, and how another tongue says them. */
Span line_keywords(const Line *line);
const char *line_keywords_in(Arena *arena, const Line *line, Tongue tongue);

/* In columns. */
int line_indentation(const Line *line);

/* Reads a line like "OPAKUJ 2-" as the loop that it is in Robot Karel. Returns whether it is one. */
bool karel_take_dashed_count(Arena *scratch, Line *line);

/* The statement after its keyword, or a name after its first word. */
Span karel_operand(Span statement);

static inline bool line_opens(LineKind kind)
{
    return kind >= LINE_DEFINE && kind <= LINE_HURRY;
}

static inline bool line_is_loop(LineKind kind)
{
    return kind == LINE_REPEAT || kind == LINE_WHILE;
}

/* Whether JINAK, KONEC, AZ or POMALU may stand in a block of that kind. */
static inline bool line_may_end(LineKind end, LineKind opener)
{
    switch (end) {
    case LINE_ELSE: return opener == LINE_IF;
    case LINE_UNTIL: return line_is_loop(opener);
    case LINE_SLOW: return opener == LINE_HURRY;
    default: return true;
    }
}

/* The Czech word that ends a block of this kind. */
static inline const char *karel_end_of(LineKind opener)
{
    return opener == LINE_HURRY ? "POMALU" : "KONEC";
}

static inline bool line_closes(LineKind kind)
{
    return kind >= LINE_END;
}

/* The first look at a Karel file: its lines, whether it is a dictionary, and the names that it defines. */

/* Robot Karel accepts some lines that mean something else here. Its rules are tried only on a file that has errors
 * under the usual ones, so they change no valid program. */
typedef enum {
    RULES_USUAL,
    RULES_DASHED_COUNTS, /* "OPAKUJ 2-" is a loop, and not a name */
    RULES_FREE_NAMES,    /* also, a dictionary's names may be like "PŘÍKAZ 1", "ÚKOL #2" and "VLEVO VBOK" */
} KarelRules;

typedef struct {
    KarelRules rules;
    Tongue tongue;
    const char *taught; /* as in FrontOptions */
    const char *entry;  /* or NULL; a file in which it could name a dictionary's procedure is taken for one */
} KarelReading;

typedef struct {
    ARRAY(Line) lines; /* less the empty ones; from malloc, as they are many and soon done with */
    KarelReading reading;
    bool dictionary;
    bool nearly_dictionary;    /* it has the shape of one only because of misspelt openers */
    bool lacks_end;            /* some block is never closed */
    int surplus_ends;          /* how many more ends there are than openers, a dictionary's names included */
    const Line *stray_main;    /* where a main program starts after a dictionary's last procedure, or NULL */
    const Line *doubtful_name; /* a dictionary's first, if all its names read like openers; or NULL */
    bool fits_rules;           /* false if the file does not need the looser rules asked for, or does not suit them */
} Outline;

/* In a dictionary, the lines that start procedures become LINE_DEFINE. Stops at the project's city, if there is one. */
Outline karel_outline(const Source *source, KarelReading reading, Names *names, Diagnostics *diagnostics);

/* Whether looser rules are worth another reading, going by an earlier one. */
bool karel_rules_may_fit(const Outline *earlier, KarelRules rules, Arena *arena);

static inline Line *outline_end(const Outline *outline)
{
    return outline->lines.count ? outline->lines.items + outline->lines.count : outline->lines.items;
}

/* Whether the next statement is indented more than this one. */
bool line_heads_block(const Outline *outline, const Line *line);

/* The name that a line defines. */
Span line_defined_name(const Outline *outline, const Line *line);

/* Fills in a tree that has its source and an empty main program.
 * Parses nothing if the rules do not fit the file. The outline's lines are the caller's to free. */
Outline karel_parse(Tree *tree, KarelReading reading, Names *names, Diagnostics *diagnostics);

#endif
