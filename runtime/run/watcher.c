#include "runtime/run/watcher.h"

#include "runtime/base/bounds.h"
#include "runtime/run/board.h"

#include <sys/param.h>

enum {
    FIRST_WATCH = 64,
    SHORTEST_WATCH = 1 << 15, /* until then it watches without a break, so that a pupil's loop is proved early */
    WATCHED_SHARE = 512,
    SQUARES_COPIED_A_STEP = 64,
};

static struct {
    long long from, until;
    bool following, copied;
    Sighting loop; /* its first sighting, and then the one at which the world was copied */
    long long passes;
    const karel_square *at;
    const struct karel_way *way;
    int differing_row;
} self;

static karel_square copy[MOST_WORLD_SIDE * MOST_WORLD_SIDE];

static void plan_watch(long long from)
{
    self.from = from;
    self.until = from + MIN(from, MAX(SHORTEST_WATCH, from / WATCHED_SHARE));
    self.following = false;
}

static void plan_watch_after(long long steps)
{
    while (self.until <= steps && self.from < MOST_STEPS / 2)
        plan_watch(2 * self.from);
}

void watcher_start(long long steps)
{
    self.differing_row = 0;
    plan_watch(FIRST_WATCH);
    plan_watch_after(steps);
}

long long watcher_patience(long long steps)
{
    return MAX(0, self.from - steps);
}

/* The followed loop cannot start again without a pass of a loop round it, or a new call at its depth or less. */
static bool has_exited(const Sighting *now)
{
    if (now->event == KAREL_AT_CALL)
        return now->depth < self.loop.depth;
    return now->depth < self.loop.depth || (now->depth == self.loop.depth && now->order < self.loop.order);
}

void watcher_enter_region(int depth)
{
    self.following = self.following && !has_exited(&(Sighting){KAREL_AT_CALL, .depth = depth});
}

static Cycle see_pass(const Sighting *now)
{
    if (self.copied) {
        self.passes++;
        if (karel_now.at == self.at && karel_now.way == self.way && board_equals(copy, &self.differing_row))
            return (Cycle){self.passes, now->actions > self.loop.actions};
    } else if (now->steps - self.loop.steps >= (long long)board_size() / SQUARES_COPIED_A_STEP) {
        board_save(copy);
        self.at = karel_now.at;
        self.way = karel_now.way;
        self.loop = *now;
        self.passes = 0;
        self.copied = true;
    }
    return (Cycle){0};
}

Cycle watcher_see(const Sighting *now)
{
    plan_watch_after(now->steps);
    bool relevant = now->event == KAREL_AT_LOOP || now->event == KAREL_AT_PASS || now->event == KAREL_AT_CALL;
    if (now->steps < self.from || !relevant)
        return (Cycle){0};
    self.following = self.following && !has_exited(now);
    if (now->event != KAREL_AT_LOOP)
        return (Cycle){0};
    if (!self.following) {
        self.following = true;
        self.copied = false;
        self.loop = *now;
    }
    return now->depth == self.loop.depth && now->order == self.loop.order ? see_pass(now) : (Cycle){0};
}
