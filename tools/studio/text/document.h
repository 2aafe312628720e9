/* A text that is being edited: its cursor, selection and history. It knows nothing of windows, files or languages.
 * Its lines count from 0. */
#ifndef DOCUMENT_H
#define DOCUMENT_H

#include "runtime/view/play/player.h"
#include "tools/edit/edit.h"

#include <stdint.h>

/* Steps of typing, or of erasing, that follow one another in one place are undone together. */
typedef enum { EDIT_ALONE, EDIT_TYPING, EDIT_ERASING } EditKind;

typedef struct Replacement Replacement;

/* The breakpoints of lines that have just been taken out. They come back with those lines, when they are moved or
 * undone. */
typedef struct {
    uint32_t checksum;
    int count;
    int lines[MOST_BREAKPOINTS]; /* from the first that is not blank */
} Lifted;

/* Others may read these fields, but set only `settings`. */
typedef struct {
    Source source;      /* its text moves with each change, so what must last needs document_copy() */
    int cursor, anchor; /* the selection lies between them */
    long long revision; /* grows with each change of the text, and is never 0 */
    Settings *settings; /* whose breakpoints follow their lines; or NULL */

    Arena *arena;
    size_t room;
    ARRAY(int) line_starts;
    ARRAY(Replacement) history;
    int done; /* the rest of the history has been undone */
    EditKind run;
    bool opens_step;
    Lifted lifted;
} Document;

/* The name is a file's, by which the language is known. */
Document *document_new(const char *name, const char *text);
void document_free(Document *document);

const Source *document_copy(const Document *document, Arena *arena);
char *document_part(const Document *document, Arena *arena, Range range);
Span document_span(const Document *document, Range range);

static inline int document_size(const Document *document)
{
    return (int)(document->source.end - document->source.text);
}

int document_line_count(const Document *document);
int document_line_at(const Document *document, int place);

/* Both are less the line's end. */
Range document_line(const Document *document, int line);
Range document_line_round(const Document *document, int place);

Range document_selection(const Document *document);
void document_select(Document *document, int anchor, int cursor);

/* Starts a step of the history, which holds all the replacements up to the next. */
void document_begin(Document *document, EditKind kind);

/* The cursor keeps to the text round it, and goes after what is put where it stands. Lines end in LF. */
void document_replace(Document *document, Range range, const char *text);

/* In place of the selection. */
void document_insert(Document *document, const char *text);

/* Within a step: where the cursor is left, now and when the step is redone. */
void document_leave_cursor(Document *document, int cursor);

/* One step, which touches only what differs. */
void document_set_text(Document *document, const char *text);

/* The same, but the history starts afresh. */
void document_reset(Document *document, const char *text);

bool document_can_undo(const Document *document);
bool document_can_redo(const Document *document);
void document_undo(Document *document);
void document_redo(Document *document);

/* Where a cursor can stand. A place is a count of bytes. A character is a letter with its accents, or a stray byte. */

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
