/* The board, the calls and the switches of the run that a worker is following.
 *
 * The lists only grow as the run goes on, so a RunPoint, which holds their lengths, is enough to come back to. */
#ifndef HISTORY_H
#define HISTORY_H

#include "tools/solve/draft.h"

#include <stdint.h>

enum { RECENT_BITS = 12 };

typedef struct {
    uint64_t lights; /* the signs of the switches so far, joined by exclusive or */
    int pose, unlit, steps;
    int body, line;     /* the line was run last */
    int call, returned; /* the call that is running, and the one that returned last */
    int calls, switches;
} RunPoint;

typedef struct {
    uint64_t lights;
    int pose, switches, body; /* on entry */
    int line, outer, depth;   /* where it returns to, and in which call */
} Call;

typedef struct {
    Puzzle puzzle;
    unsigned char *kinds;
    uint64_t *signs;              /* for each square with a light: a bit of its own, while there are enough */
    int *switched;                /* squares */
    Call *calls;                  /* the first stands for the main program */
    int recent[1 << RECENT_BITS]; /* calls, by a hash of their entry; any may be stale */
} RunHistory;

RunHistory history_new(Arena *arena, const Puzzle *puzzle);

/* Whether the call that just returned changed no more than one action could. */
bool history_call_did_little(const RunHistory *history, const RunPoint *now);

/* Whether that call is still open, and the lights really are as they were then. */
bool history_is_within(const RunHistory *history, const RunPoint *now, int call);

static const uint64_t SCATTER = 0x9E3779B97F4A7C15;

/* False if the call is too deep, or repeats an open one in the same world: the run would then go round for ever. */
static inline bool history_call(RunHistory *history, RunPoint *now, int body)
{
    uint64_t hash = (now->lights * SCATTER + (uint64_t)now->pose * MOST_BODIES + (uint64_t)body) * SCATTER;
    int *recent = &history->recent[hash >> (64 - RECENT_BITS)];
    const Call *like = &history->calls[*recent];
    if (like->lights == now->lights && like->pose == now->pose && like->body == body && *recent <= now->call) {
        RunPoint copy = *now; /* keeps `now` in registers */
        if (history_is_within(history, &copy, *recent))
            return false;
    }
    int depth = history->calls[now->call].depth + 1;
    history->calls[now->calls] = (Call){now->lights, now->pose, now->switches, body, now->line, now->call, depth};
    *recent = now->call = now->calls++;
    now->line = now->body = body;
    return depth <= history->puzzle.limits.max_depth;
}

static inline void history_return(const RunHistory *history, RunPoint *now)
{
    const Call *call = &history->calls[now->returned = now->call];
    now->line = call->line;
    now->call = call->outer;
    now->body = history->calls[call->outer].body;
}

/* The robot must be on a light. */
static inline void history_switch(RunHistory *history, RunPoint *now)
{
    int square = now->pose >> 2;
    history->switched[now->switches++] = square;
    now->lights ^= history->signs[square];
    now->unlit += switch_kind(&history->kinds[square]);
}

static inline void history_go_back(RunHistory *history, const RunPoint *now, const RunPoint *then)
{
    for (int i = then->switches; i < now->switches; i++)
        switch_kind(&history->kinds[history->switched[i]]);
}

#endif
