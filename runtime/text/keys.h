/* Lines like "name: value", as in worlds, patterns, exercise.ini, hand-in.ini and the studio's own files. */
#ifndef KEYS_H
#define KEYS_H

#include "runtime/text/diagnostics.h"

typedef struct {
    Span line;
    Span name;  /* all before the first colon, trimmed */
    Span value; /* all after it, trimmed. It has no start if there is no colon */
} KeyLine;

KeyLine key_line(Span line);

/* For a value that is no free text: less a comment after ';' or '#', and less any quotes round it. */
Span key_plain_value(Span value);

/* The value on the first line with that name, in any case, or NULL. */
const char *key_get(Arena *arena, const Source *source, const char *name);

/* The text with that line replaced, or else added at the end. Every other line stays as it is. */
const char *key_set(Arena *arena, const Source *source, const char *name, const char *value);

/* Notes the name's place in *first, or reports that it has been given before. */
bool key_is_first(Span name, Span *first, Diagnostics *diagnostics);

/* Stores a whole number from 1 to most, or reports what the key takes. */
bool key_read_number(const char *name, Span value, int most, int *number, Diagnostics *diagnostics);

/* The word's place among the choices, which end in NULL; or -1 after an error. */
int key_read_choice(const char *name, Span word, const char *const *choices, Diagnostics *diagnostics);

#endif
