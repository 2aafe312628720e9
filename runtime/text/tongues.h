/* Karel's words in Czech, English and Spanish.
 *
 * A program is in one tongue. Czech is the reference: karelc's own code, messages and course name the keywords in
 * Czech, and they are put into the program's tongue as they are shown. */
#ifndef TONGUES_H
#define TONGUES_H

#include "runtime/base/commands.h"
#include "runtime/text/text.h"

typedef enum { TONGUE_CS, TONGUE_EN, TONGUE_ES, TONGUE_COUNT } Tongue;

extern const char *const tongue_codes[]; /* "cs", "en", "es", then NULL */

/* That of the messages. A program that shows no tongue is taken to be in it. */
Tongue tongue_of_user(void);

/* For a button, in the tongue itself: "Čeština". */
const char *tongue_name(Tongue tongue);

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

enum { FOREVER = -1 };

typedef struct {
    const char *said[TONGUE_COUNT]; /* in capitals, with accents */
    LineKind kind;
    int value; /* an Action, a Sense or FOREVER */
} Keyword;

/* Each table ends with a zeroed entry. Of the rows that mean the same, the first is the one to write. */
extern const Keyword karel_whole_lines[], karel_first_words[], karel_senses[];
extern const Keyword *const karel_not, *const karel_times;

/* Where the text goes on after these whole words, whatever its case and accents; NULL if it does not open with them. */
const char *after_words(const char *text, const char *words);

/* Takes the longest of the table's keywords from the start of the text. With NULL, it takes nothing. */
const Keyword *keyword_take(const Keyword *table, Tongue tongue, const char **text);

/* Likewise a condition, which gives its sense. Words before a sense's last may be left out: "NOT HOME". */
const Keyword *condition_take(Tongue tongue, const char **text, bool *negated);

/* "NENÍ ZEĎ". */
const char *condition_text(Arena *arena, Tongue tongue, Sense sense, bool negated);

/* The word that no way of asking leaves out: "HOME". */
const char *sense_noun(Tongue tongue, Sense sense);

/* Of a program that has been compiled, for the runtime, which has no tree. Czech for NULL. */
Tongue tongue_of_source(const Source *source);

/* One word of a keyword with its accents, given with or without them. NULL if it has none. */
const char *keyword_accented(Arena *arena, Span word);

/* A text of karelc's own, with its Czech keywords, which are in capitals, put into the tongue. Users' names must not be
 * in it yet, so give it a message's format. */
__attribute__((format_arg(3))) const char *tongue_prose(Arena *arena, Tongue tongue, const char *text);

/* Whether the cards that a course has taught so far hold every keyword of such a text. With NULL, all is taught. */
bool taught_covers(const char *taught, const char *text);

#endif
