/* Opens links, and keeps a browser's address and history in step with the studio's pages.
 *
 * A level, a hand-out and a program of the pupil's own have an address. Any other page has that of the one under it,
 * and an entry of its own in the history, so that Back closes it. Once it has closed, that entry is stepped back from:
 *
 *     pages                     history
 *     map                       ("", 0)
 *     map, level                ("", 0)  ("v1/karel/07-tidy-up", 0)
 *     map, level, Hand in       ("", 0)  ("v1/karel/07-tidy-up", 0)  ("v1/karel/07-tidy-up", 1) */
#ifndef ADDRESS_H
#define ADDRESS_H

#include "tools/studio/link.h"

/* Asks who is working first, if that is not known. The link must be in the studio's arena. */
void link_open(Studio *studio, Link link);

typedef enum {
    ADDRESS_SHOWN,
    ADDRESS_OPENING, /* the entry will be replaced with whatever opens */
    ADDRESS_STEPPING_BACK,
} AddressState;

typedef struct {
    const char *text; /* after the # */
    int pages_over;
} HistoryEntry;

typedef struct {
    Studio *studio;
    HistoryEntry entry; /* the present one */
    AddressState state;
    Link wanted;
} Address;

/* The browser has come to an entry: at the start, by Back or Forward, or by a link. A new one has no pages over it. */
void address_arrive(Address *address, const char *text, int pages_over);

typedef enum { HISTORY_STAYS, HISTORY_PUSH, HISTORY_REPLACE, HISTORY_BACK } HistoryMove;

/* What the browser must do next with the entry, which this has changed. Call it until the history stays. */
HistoryMove address_follow(Address *address);

#endif
