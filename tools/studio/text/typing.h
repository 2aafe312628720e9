/* What keys and clicks do to a document, with as much help as its kind of text has. */
#ifndef TYPING_H
#define TYPING_H

#include "tools/edit/cards.h"
#include "tools/studio/text/document.h"

/* What is known of one revision of a program. Each part is worked out once, since a screen asks at every pass. */
typedef struct {
    Arena *arena;
    const Source *source;
    Analysis *analysis; /* NULL in a language with no tree */
    Problems problems;  /* none without an analysis */
    WordList commands;  /* likewise */
    WordList procedures;

    int users;
    long long revision;
    FrontOptions front;
    const char *language; /* of its messages */
    TintScanner *scan_tints;
    const char *tints;
    Tiles tiles;
    Completions completions;
    int completed_at;
} AnalysedText;

/* A run goes on using its tree while the text changes, so an analysed text lasts at least as long as the keeper. */
void analysed_keep(AnalysedText *analysed, Arena *keeper);

/* A TINT_ for each byte. */
const char *analysed_tints(AnalysedText *analysed);

/* None without an analysis. */
const Tiles *analysed_tiles(AnalysedText *analysed);

Completions analysed_completions(AnalysedText *analysed, int cursor);

typedef enum { TEXT_ONE_LINE, TEXT_PLAIN, TEXT_PROGRAM } TextKind;

typedef struct {
    Document *document;
    TextKind kind;
    const ProgramLanguage *language; /* a zeroed one, unless it is a program */
    FrontOptions front;              /* may be changed at any time */
    AnalysedText *analysed;
    int analyses; /* how many there have been, by which what points into one knows when it has gone */
    long long written_revision;
    int written_cursor;
    long long finished_revision; /* the text that was last to be run */
    const char *displaced;       /* the supplied end that the one being typed has replaced, or NULL */
} Typing;

void typing_free(Typing *typing);

/* Of a TEXT_PROGRAM. It is made when it is first wanted after a change. */
AnalysedText *typing_analysed(Typing *typing);

/* Whether the last thing done was to write or erase at the cursor. */
bool typing_is_under_way(const Typing *typing);
/* Makes that so, though nothing has been written. */
void typing_resume(Typing *typing);
/* And the opposite, so that no mistake is kept back as unfinished. */
void typing_finish(Typing *typing);

void typing_type(Typing *typing, const char *text);
void typing_enter(Typing *typing);

/* The selection, or else up to a place. */
void typing_erase(Typing *typing, int to);
void typing_backspace(Typing *typing);

/* Tab and Shift+Tab: every selected line moves a level. */
void typing_indent(Typing *typing, bool inwards);

/* Text from elsewhere, with LF for its line ends, and without the marks that start and end a file. */
char *typing_clean(Arena *arena, const char *text);

/* False, with nothing done, if the file would be too large to open again. */
bool typing_paste(Typing *typing, const char *text);

/* One after the other, as a step of their own. */
void typing_apply(Typing *typing, Change first, Change second);

/* Whether a change leaves the file small enough to open again. */
bool typing_has_room(const Typing *typing, Range replaced, size_t length);

#endif
