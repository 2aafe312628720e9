/* Where a cursor can stand. A place is a count of bytes. A character is a letter with its accents, or a stray byte. */
#ifndef PLACES_H
#define PLACES_H

#include "tools/edit/edit.h"

/* The start of the character that holds the place, which may lie outside the text. */
int place_of_character(const Source *source, int place);

/* These stop at the ends of the text. */
int place_before(const Source *source, int place);
int place_after(const Source *source, int place);
int place_a_word_before(const Source *source, int place);
int place_a_word_after(const Source *source, int place);
int place_after_blanks(const Source *source, int place);

/* The word, the blanks or the signs at a place. VLEVO-VBOK and np? are one word each. */
Range place_word(const Source *source, int place);

/* The first match that starts within `from`, with capitals and accents ignored. It is empty if there is none. */
Range place_find(const Source *source, const char *wanted, Range from);

#endif
