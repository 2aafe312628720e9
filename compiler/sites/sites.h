/* Numbers the sites of a program, the points at which a run can stand, and says what happens at each and where the run
 * goes next. They are numbered in the order of the source, a procedure at a time.
 *
 *     OPAKUJ 4      0 count 4
 *                   1 pass
 *       KE ZDI      2 call
 *                   3 back
 *     KONEC         4 again: to 1, or on
 *                   5 return
 *
 * Every pass of a loop starts one site after the loop's own, except that a loop without a count comes back to its own.
 */
#ifndef SITES_H
#define SITES_H

#include "compiler/front/tree.h"
#include "runtime/run/program.h"

typedef enum {
    /* Each of these is a step. */
    AT_ACTION,
    AT_TEST,
    AT_PASS,
    AT_CALL,
    /* These are not. */
    AT_LOOP, /* the top of a loop without a count */
    AT_COUNT,
    AT_AGAIN,
    AT_BACK, /* from the call one site before */
    AT_HURRY,
    AT_RETURN,
} SiteKind;

/* Kept small, since there can be millions. */
typedef struct {
    SiteKind kind : 8;
    Action action : 8;
    Sense sense : 8;
    int line; /* in the source, even where the site shows nothing */
    int next; /* for a test, where the run goes if the answer is yes; for a call, the callee's first site */
    union {
        int other; /* where AT_TEST goes on no, and AT_AGAIN once the loop is over */
        int count; /* of AT_COUNT */
    };
} Flow;

static inline bool flow_branches(const Flow *flow)
{
    return flow->kind == AT_TEST || flow->kind == AT_AGAIN;
}

typedef struct {
    Site *sites;
    Flow *flows;
    struct karel_code tables; /* with no pieces or regions yet */
} Sites;

static inline int piece_count(const Sites *sites)
{
    return (sites->tables.site_count + KAREL_PIECE_SITES - 1) / KAREL_PIECE_SITES;
}

/* Notes the numbers in the tree. */
Sites sites_number(Arena *arena, Tree *tree);

#endif
