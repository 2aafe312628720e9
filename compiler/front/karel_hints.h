/* Errors and advice for a line of Karel that is neither a statement nor a known name. */
#ifndef KAREL_HINTS_H
#define KAREL_HINTS_H

#include "compiler/front/karel_syntax.h"

/* Puts a line that is not Karel into Karel's words. It reports nothing. */

typedef struct {
    Match match;           /* the idea of the whole line, or of its opening */
    LineKind kind;         /* what Karel has for that idea, or LINE_NONE */
    const char *statement; /* a valid line that says all that this one says, or NULL */
    Words operand;         /* what follows the opening */
    Span name;             /* that it defines or calls */
} Meant;

/* "until" opens a loop, unless the program lacks an end. */
Meant karel_meant(Arena *arena, Tongue tongue, Span line, bool lacks_end);

/* The tongue in which a line is a statement, or else the program's own. */
Tongue karel_tongue_of_stranger(Arena *arena, Span line, Tongue own);

/* The tongue with a keyword that the line, or a word of it, is nearly, or else the usual one. */
Tongue karel_tongue_of_slip(Arena *arena, Span line, Tongue usual);

/* The digits of a count that was typed on a Czech keyboard without Shift: "+ě" is 12. Or NULL. */
const char *karel_shiftless_count(Arena *arena, Span operand);

/* Whether a name is more likely a line that opens a block. */
bool karel_is_misspelt_opener(Arena *arena, Tongue tongue, const Line *line);

/* The same, beyond doubt: it starts nearly as a keyword does, or has a count or a condition. CYKLUS and FUNKCE 1 do
 * not. */
bool karel_is_surely_opener(Arena *arena, Tongue tongue, const Line *line);

typedef struct {
    const char *sense; /* NULL if the words are no condition */
    bool negated, has_verb;
} Condition;

/* Takes a condition from the start of the words, up to any that cannot be part of it. */
Condition karel_take_condition(Words *words);

const char *karel_condition_text(Arena *arena, Tongue tongue, Condition condition, bool opposite);

/* A name without the brackets, colon or full stop that other languages put after it. */
Span karel_bare_name(Span name);

/* Fixes for the latest error that add or remove whole lines of Karel. */

/* Its line goes too, unless that has a comment. */
void karel_fix_by_removing(Span statement, Diagnostics *diagnostics);

/* Ends the block where its indentation ends, and after the last line at the latest. */
void karel_fix_by_ending(Tongue tongue, const Line *opener, const Line *last, Diagnostics *diagnostics);

/* What the rest of the program says about the line. */
typedef struct {
    KarelReading reading;
    int surplus_ends; /* below 0 if blocks lack their ends */
    bool in_block, in_dictionary;
    bool may_end;      /* it stands where the open block's end could */
    bool heads_block;  /* the next line is indented more */
    LineKind body_end; /* if it opened a block: the JINAK or the end that would come first, or LINE_NONE */
} Surroundings;

/* What to read the line as from here on, so that one mistake gives one error. */
typedef struct {
    LineKind kind;           /* LINE_NONE to pass over it */
    Span name;               /* that it defines */
    const char *comment_end; /* of another language's comment that it opens, or NULL */
} Recovery;

Recovery karel_report_unknown(const Line *line, Surroundings around, Names *names, Diagnostics *diagnostics);

/* For a dictionary's name that may be meant to open a block, like CYKLUS. */
void karel_warn_of_doubtful_name(const Line *line, Surroundings around, Diagnostics *diagnostics);

/* For KROK;KROK, where the second is only a comment. */
void karel_check_semicolon(Tongue tongue, const Line *line, Names *names, Diagnostics *diagnostics);

/* What the rest of a Karel program says about a line that is not known. */

/* Sees to it that a mistake in a definition is reported there, and not at the calls. */
void karel_excuse_calls(const Outline *outline, Names *names, Diagnostics *diagnostics);

/* previous is the statement before the line, and opener that of the innermost open block; or NULL. */
Surroundings karel_surroundings(const Outline *outline, const Line *line, const Line *previous, const Line *opener);

/* Reports a "PRIKAZ A" that is meant to call A, and returns whether it is one. */
bool karel_report_call_with_prikaz(const Outline *outline, const Line *line, Names *names, Diagnostics *diagnostics);

#endif
