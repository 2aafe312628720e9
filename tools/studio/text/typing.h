/* What keys and clicks do to a document, with as much help as its kind of text has. */
#ifndef TYPING_H
#define TYPING_H

#include "tools/studio/text/insight.h"

typedef enum { TEXT_ONE_LINE, TEXT_PLAIN, TEXT_C, TEXT_ROBOT } TextKind;

typedef struct {
    Document *document;
    TextKind kind;
    FrontOptions front; /* may be changed at any time */
    Insight *insight;
    long long written_revision;
    int written_cursor;
    long long finished_revision; /* the text that was last to be run */
    const char *displaced;       /* the supplied end that the one being typed has replaced, or NULL */
} Typing;

/* Of TEXT_C and TEXT_ROBOT. It is made when it is first wanted after a change. */
Insight *typing_insight(Typing *typing);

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

/* A step of its own. */
void typing_apply(Typing *typing, Change change);

#endif
