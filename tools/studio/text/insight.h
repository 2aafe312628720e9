/* What is known of one revision of a program. Each part is worked out once, since a screen asks at every pass. */
#ifndef INSIGHT_H
#define INSIGHT_H

#include "tools/studio/text/document.h"

typedef struct {
    Arena *arena;
    const Source *source;
    Analysis *analysis; /* NULL for C, which has none of the next three either */
    Problems problems;
    WordList commands, procedures;

    int users;
    long long revision;
    FrontOptions front;
    const char *language; /* of its messages */
    const char *tints;
    Completions completions;
    int completed_at;
} Insight;

Insight *insight_new(const Document *document, bool in_c, FrontOptions front);
bool insight_is_current(const Insight *insight, const Document *document, FrontOptions front);

/* A run goes on using its tree while the text changes, so an insight lasts until its maker and its keepers let go. */
void insight_keep(Insight *insight, Arena *keeper);
void insight_let_go(Insight *insight);

/* A TINT_ for each byte. */
const char *insight_tints(Insight *insight);

Completions insight_completions(Insight *insight, int cursor);

#endif
