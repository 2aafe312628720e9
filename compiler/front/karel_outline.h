/* The first look at a Karel file: its lines, whether it is a dictionary, and the names that it defines. */
#ifndef KAREL_OUTLINE_H
#define KAREL_OUTLINE_H

#include "compiler/front/karel_line.h"
#include "compiler/front/names.h"

/* Robot Karel accepts some lines that mean something else here. Its rules are tried only on a file that has errors
 * under the usual ones, so they change no valid program. */
typedef enum {
    RULES_USUAL,
    RULES_DASHED_COUNTS, /* "OPAKUJ 2-" is a loop, and not a name */
    RULES_FREE_NAMES,    /* also, a dictionary's names may be like "PŘÍKAZ 1", "ÚKOL #2" and "VLEVO VBOK" */
} KarelRules;

typedef struct {
    KarelRules rules;
    const char *entry; /* or NULL; a file in which it could name a dictionary's procedure is taken for one */
} KarelReading;

typedef struct {
    ARRAY(Line) lines; /* less the empty ones; from malloc, as they are many and soon done with */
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

/* The name that a line defines. */
Span line_defined_name(const Outline *outline, const Line *line);

#endif
