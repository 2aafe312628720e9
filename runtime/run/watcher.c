#include "runtime/run/watcher.h"

enum {
    FIRST_WATCH = 64,
    SHORTEST_WATCH = 1 << 15, /* until then it watches without a break, so that a pupil's loop is proved early */
    GLANCE = 1 << 12,         /* after that, every other watch is only this long */
    WATCHED_SHARE = 1024,
    SQUARES_COPIED_A_STEP = 64,
    /* A late watch is given up once the calls have grown by a level for so many of its steps. That is mostly a
     * recursion running away, and a loop that does go so deep is left to a longer watch. */
    STEPS_A_LEVEL = 16,
};

static const long long EVERY_OTHER_DOUBLING = 0x5555555555555555;

static bool is_late(long long from)
{
    return from > 2 * SHORTEST_WATCH;
}

static void plan_watch(Watcher *watcher, long long from)
{
    bool glances = is_late(from) && (from & EVERY_OTHER_DOUBLING);
    *watcher = (Watcher){from, from + (glances ? GLANCE : MIN(from, MAX(SHORTEST_WATCH, from / WATCHED_SHARE))),
                         .differing_row = watcher->differing_row};
}

void watcher_start(Watcher *watcher, long long unwatched_steps)
{
    long long from = FIRST_WATCH;
    while (from <= unwatched_steps / 2)
        from *= 2;
    watcher->differing_row = 0;
    plan_watch(watcher, from);
}

long long watcher_next(Watcher *watcher, long long steps)
{
    while (watcher->until <= steps && watcher->from < MOST_STEPS / 2)
        plan_watch(watcher, 2 * watcher->from);
    return watcher->from;
}

/* The followed loop cannot start again without a pass of a loop round it, or a new call at its depth or less. */
static bool has_exited(const LoopSighting *loop, const LoopSighting *now)
{
    if (now->sight == KAREL_SEES_CALL)
        return now->depth < loop->depth;
    return now->depth < loop->depth || (now->depth == loop->depth && now->site < loop->site);
}

static Cycle see_pass(Watcher *watcher, const LoopSighting *now, const Board *board, karel_square *copy)
{
    const LoopSighting *then = &watcher->loop;
    if (watcher->copied) {
        watcher->passes++;
        if (now->square == then->square && now->heading == then->heading &&
            board_equals(board, copy, &watcher->differing_row))
            return (Cycle){watcher->passes, now->actions > then->actions};
    } else if (now->steps - then->steps >= (long long)board_size(board) / SQUARES_COPIED_A_STEP) {
        board_save(board, copy);
        watcher->loop = *now;
        watcher->passes = 0;
        watcher->copied = true;
    }
    return (Cycle){0};
}

Cycle watcher_see(Watcher *watcher, const LoopSighting *now, const Board *board, karel_square *copy)
{
    if (now->steps < watcher_next(watcher, now->steps))
        return (Cycle){0};
    if (!watcher->depth_bound) {
        long long levels = MIN((watcher->until - watcher->from) / STEPS_A_LEVEL, MOST_DEPTH);
        watcher->depth_bound = now->depth + (is_late(watcher->from) ? (int)levels : MOST_DEPTH) + 1;
    }
    if (now->depth >= watcher->depth_bound) {
        watcher->until = now->steps;
        return (Cycle){0};
    }
    watcher->following = watcher->following && !has_exited(&watcher->loop, now);
    if (now->sight != KAREL_SEES_LOOP)
        return (Cycle){0};
    if (!watcher->following) {
        watcher->following = true;
        watcher->copied = false;
        watcher->loop = *now;
    }
    bool followed = now->depth == watcher->loop.depth && now->site == watcher->loop.site;
    return followed ? see_pass(watcher, now, board, copy) : (Cycle){0};
}
