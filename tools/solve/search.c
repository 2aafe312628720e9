/* There are about ten times as many programs of each size as of the one before, and nearly all fail within a few steps.
 * So the search does not write a program and then run it. It runs a sketch, at first empty, and writes each instruction
 * at the moment when that first has an effect. Programs share their run up to there, and one with an instruction that
 * never has an effect, which cannot be the best, is never tried at all.
 *
 * Whenever the run passes from one line to the next with a sight that it has not had at that place, there is a choice:
 * put in a line that acts now, guard the next line so that it is skipped now, or go on. A guard keeps the past as it
 * was, so nothing is run twice. Say that the sketch is
 *
 *     s1
 *     s1: a s1
 *
 * and the robot has walked up to a wall. The place after "a" has only seen empty squares, and now sees a wall. A turn
 * can go in there, as "a p? d s1"; the call can become "np? s1"; and a switch can go in with no guard, if this is the
 * first time that the robot is on a light there. Each is followed to its end on a copy of the sketch.
 *
 * sketch.c has the guards, and the reasons to drop a sketch. */
#include "tools/solve/parts.h"

#include "tools/os/spawn.h"

#include <stdatomic.h>
#include <stdint.h>
#include <stdlib.h>

/* The board, the calls and the switches of the run that a searcher is following.
 *
 * The lists only grow as the run goes on, so a RunPoint, which holds their lengths, is enough to come back to. */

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

static const uint64_t SCATTER = 0x9E3779B97F4A7C15;

enum { EXACT_LIGHTS = 64 };

static RunHistory history_new(Arena *arena, const Puzzle *puzzle)
{
    size_t most = (size_t)puzzle->limits.max_steps + 1;
    RunHistory history = {*puzzle, puzzle_kinds(arena, puzzle), ARENA_NEW(arena, uint64_t, puzzle->size),
                          arena_adopt(arena, calloc(most, sizeof(int))),
                          .calls = arena_adopt(arena, calloc(most, sizeof(Call)))};
    uint64_t count = 0;
    for (int square = 0; square < puzzle->size; square++)
        if (history.kinds[square] >= KIND_LIT) {
            history.signs[square] = count < EXACT_LIGHTS ? 1ULL << count : count * count * SCATTER;
            count++;
        }
    return history;
}

/* With more lights than bits, equal signs may deceive: the switches since then must really cancel out. */
static bool same_lights(const RunHistory *history, const Call *then, const RunPoint *now)
{
    enum { ODD = KIND_COUNT };
    if (then->lights != now->lights || history->puzzle.lights <= EXACT_LIGHTS)
        return then->lights == now->lights;
    bool cancel = true;
    for (int i = then->switches; i < now->switches; i++)
        history->kinds[history->switched[i]] ^= ODD;
    for (int i = then->switches; i < now->switches; i++) {
        cancel &= !(history->kinds[history->switched[i]] & ODD);
        history->kinds[history->switched[i]] &= ~ODD;
    }
    return cancel;
}

/* Whether that call is still open, and the lights really are as they were then. */
static bool history_is_within(const RunHistory *history, const RunPoint *now, int call)
{
    int open = now->call;
    while (open > call)
        open = history->calls[open].outer;
    return open == call && same_lights(history, &history->calls[call], now);
}

/* Whether the call that just returned changed no more than one action could. */
static bool history_call_did_little(const RunHistory *history, const RunPoint *now)
{
    const Call *then = &history->calls[now->returned];
    if (now->switches == then->switches + 1)
        return now->pose == then->pose && history->switched[then->switches] == now->pose >> 2;
    bool near = now->pose == then->pose;
    for (int move = CODE_FORWARD; move <= CODE_LEFT; move++)
        near |= now->pose == pose_after(&history->puzzle, then->pose, move);
    return near && same_lights(history, then, now);
}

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

enum { SHARED_CHOICES = 5, STEPS_BETWEEN_CLOCKS = 1 << 18 };

typedef struct {
    const Puzzle *puzzle;
    Needs needs;
    Family family;
    int size;
    double deadline;
    atomic_int next_ticket, max_steps;
    atomic_bool cut_short;
    atomic_flag recording; /* locks the rest, for no longer than a copy takes */
    Sketch best;
    bool found;
} Search;

typedef struct {
    Search *search;
    int choices; /* that led to the present sketch */
    int ticket, passed, until_clock;
    int moves[CODE_LEFT + 1][HEADING_COUNT]; /* what each adds to a pose, with no wall ahead */
    RunHistory history;
} Searcher;

static void run(Searcher *searcher, Sketch *sketch, const RunPoint *from);

static void record(Search *search, const Sketch *sketch)
{
    Arena *arena = arena_new();
    long long steps = spell_sketch(arena, search->puzzle, sketch).steps;
    arena_free(arena);
    while (atomic_flag_test_and_set(&search->recording))
        ;
    if (steps <= search->max_steps) {
        search->best = *sketch;
        search->found = true;
        search->max_steps = (int)steps - 1;
    }
    atomic_flag_clear(&search->recording);
}

/* Every searcher walks the top of the tree. The branches below it are numbered, and each goes to whoever asks first. */
static bool takes_branch(Searcher *searcher)
{
    if (searcher->passed > searcher->ticket)
        searcher->ticket = searcher->search->next_ticket++;
    return searcher->passed++ == searcher->ticket;
}

static void follow(Searcher *searcher, Sketch *sketch, const RunPoint *now)
{
    if ((++searcher->choices != SHARED_CHOICES || takes_branch(searcher)) && !searcher->search->cut_short)
        run(searcher, sketch, now);
    searcher->choices--;
}

/* The codes that have no effect at any of these sights. */
static Codes idle_at(Sights sights)
{
    Codes idle = 0;
    if (!(sights & sights_for(CODE_FORWARD)))
        idle |= FORWARD;
    if (!(sights & sights_for(CODE_SWITCH)))
        idle |= SWITCH;
    return idle;
}

/* A new line acts now, and must not have acted at any sight that its place has had before. */
static void try_lines(Searcher *searcher, const Sketch *sketch, const RunPoint *now, Sights sight, Codes codes)
{
    const Search *search = searcher->search;
    Sights seen = sketch->lines[now->line].seen_after;
    codes &= sketch_candidates(sketch, &search->needs, now->body, now->line, search->family.subroutines);
    codes &= ~idle_at(sight);
    /* Most of the time there is no room for a guard. */
    if (seen && (sketch->bodies[now->body].room < 2 || !search->family.conditions))
        codes &= idle_at(seen);
    for (; codes; codes &= codes - 1) {
        int code = __builtin_ctz(codes);
        Guard guard = {kinds_in(sight), kinds_in(seen & sights_for(code))};
        if (!sketch_affords(sketch, now->body, code, 1, guard_length(guard)))
            continue;
        Sketch grown = *sketch;
        if (!sketch_insert(&grown, &search->needs, now->body, now->line, code, guard))
            continue;
        if (search->puzzle->restriction == WITHOUT_RECURSION && (grown.recurses || grown.must_recurse))
            continue;
        grown.lines[now->line].seen_after |= sight;
        follow(searcher, &grown, now);
    }
}

/* The main program runs once, so it only grows at its end, and needs no guards. */
static void extend_main(Searcher *searcher, const Sketch *sketch, const RunPoint *now, Sights sight)
{
    enum { NEW_RECURSION = 3 };
    if (now->unlit == 0) {
        record(searcher->search, sketch);
        return;
    }
    /* From here recursion takes a call, and then a guarded call in an old body or two instructions in a new one. */
    int room = sketch->bodies[MAIN].room;
    if (room == 0 || (sketch->must_recurse && sketch->room < NEW_RECURSION))
        return;
    /* One action, or none, would do the same in fewer steps. */
    if (sketch->lines[now->line].code >= CODE_CALL && history_call_did_little(&searcher->history, now))
        return;
    /* The last instruction must be a call if a body has yet to grow, or if one switch here is not enough. */
    bool last_calls = room < sketch->room || now->unlit > 1 || searcher->history.kinds[now->pose >> 2] != KIND_UNLIT;
    bool needs_recursion = sketch->must_recurse && sketch->room == NEW_RECURSION;
    bool calls_only = needs_recursion || (room == 1 && last_calls);
    try_lines(searcher, sketch, now, sight, calls_only ? CALLS : ALL_CODES);
}

static bool affords_guard(const Sketch *sketch, int body, int line, Guard guard)
{
    return sketch_affords(sketch, body, sketch->lines[line].code, 0,
                          guard_length(guard) - sketch->lines[line].conditions);
}

/* Follows each choice at a new sight but the one of going on, and returns whether that is possible. */
static bool choose(Searcher *searcher, Sketch *sketch, RunPoint now, Sights sight)
{
    const Search *search = searcher->search;
    if (now.body == MAIN) {
        extend_main(searcher, sketch, &now, sight);
        return false;
    }
    if (sketch->bodies[now.body].room > 0)
        try_lines(searcher, sketch, &now, sight, ALL_CODES);
    SketchLine *before = &sketch->lines[now.line];
    Guard guard = guard_after(sketch, before);
    sketch->bodies[now.body].returned |= before->next == NO_LINE;
    before->seen_after |= sight;
    /* There may be no line, or it is idle here, or its guard has met this kind before. */
    if (!(sketch->lines[before->next].acts & sight) || guard.runs & kinds_in(sight))
        return true;
    Guard skips = {guard.runs, guard.skips | kinds_in(sight)};
    if (search->family.conditions && affords_guard(sketch, now.body, before->next, skips)) {
        Sketch grown = *sketch;
        if (sketch_set_guard(&grown, &search->needs, now.body, before->next, skips))
            follow(searcher, &grown, &now);
    }
    /* To run at one more kind can take a longer guard too. */
    guard.runs |= kinds_in(sight);
    return !guard.skips || (affords_guard(sketch, now.body, before->next, guard) &&
                            sketch_set_guard(sketch, &search->needs, now.body, before->next, guard));
}

/* False if the run is over. */
static inline bool act(Searcher *searcher, const Sketch *sketch, RunPoint *now, int code)
{
    if (code <= CODE_LEFT) {
        now->pose += searcher->moves[code][now->pose & 3];
        return true;
    }
    if (code >= CODE_CALL)
        return history_call(&searcher->history, now, code - CODE_CALL);
    history_switch(&searcher->history, now);
    if (now->unlit > 0 || searcher->search->needs.ends)
        return true;
    record(searcher->search, sketch);
    return false;
}

static void look_at_clock(Searcher *searcher)
{
    searcher->until_clock = STEPS_BETWEEN_CLOCKS;
    if (system_out_of_time(searcher->search->deadline))
        searcher->search->cut_short = true;
}

/* Counts a step for each line, which is never too many, whatever goes in later. record() finds the true number. */
static void run(Searcher *searcher, Sketch *sketch, const RunPoint *from)
{
    RunHistory *history = &searcher->history;
    /* The top of the tree must look the same to every searcher, whatever the others have found meanwhile. */
    int max_steps =
        searcher->choices < SHARED_CHOICES ? (int)history->puzzle.limits.max_steps : searcher->search->max_steps;
    RunPoint now = *from;
    for (;;) {
        Sights sight = sight_at(&history->puzzle, history->kinds, now.pose);
        SketchLine *before = &sketch->lines[now.line];
        const SketchLine *line = &sketch->lines[before->next];
        bool may_change = now.body == MAIN || sketch->bodies[now.body].room > 0 || line->conditions > 0;
        if (!(before->seen_after & sight) && may_change && !choose(searcher, sketch, now, sight))
            break;
        before->seen_after |= sight;
        if (before->next == NO_LINE) {
            history_return(history, &now);
            continue;
        }
        now.line = before->next;
        if (++now.steps > max_steps || (line->acts & sight && !act(searcher, sketch, &now, line->code)))
            break;
    }
    history_go_back(history, &now, from);
    if ((searcher->until_clock -= 1 + now.steps - from->steps) < 0)
        look_at_clock(searcher);
}

static void work(void *context)
{
    Search *search = context;
    const Puzzle *puzzle = search->puzzle;
    Arena *arena = arena_new();
    Searcher searcher = {search, .ticket = -1, .history = history_new(arena, puzzle)};
    for (int heading = 0; heading < HEADING_COUNT; heading++) {
        searcher.moves[CODE_FORWARD][heading] = 4 * puzzle->ahead[heading];
        for (int turn = CODE_RIGHT; turn <= CODE_LEFT; turn++)
            searcher.moves[turn][heading] = pose_after(puzzle, heading, turn) - heading;
    }
    Sketch sketch = sketch_new(&search->needs, search->size);
    run(&searcher, &sketch, &(RunPoint){.pose = puzzle->start, .unlit = puzzle->unlit.count, .calls = 1});
    arena_free(arena);
}

SearchResult search_programs(Arena *arena, const Puzzle *puzzle, Needs needs, Family family, int size,
                             long long max_steps, double deadline)
{
    family.conditions &= puzzle->restriction < WITHOUT_CONDITIONS;
    Search search = {puzzle, needs, family, size, deadline, .max_steps = (int)max_steps, .recording = ATOMIC_FLAG_INIT};
    workers_on_threads(work, &search);
    Code code = search.found ? spell_sketch(arena, puzzle, &search.best).code : (Code){0};
    return (SearchResult){search.found, code, !search.cut_short};
}
