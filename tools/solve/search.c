/* There are about ten times as many programs of each size as of the one before, and nearly all fail within a few steps.
 * So the search does not write a program and then run it. It runs a draft, at first empty, and writes each instruction
 * at the moment when that first has an effect. Programs share their run up to there, and one with an instruction that
 * never has an effect, which cannot be the best, is never tried at all.
 *
 * Whenever the run passes from one line to the next with a sight that it has not had at that place, there is a choice:
 * put in a line that acts now, guard the next line so that it is skipped now, or go on. A guard keeps the past as it
 * was, so nothing is run twice. Say that the draft is
 *
 *     s1
 *     s1: a s1
 *
 * and the robot has walked up to a wall. The place after "a" has only seen empty squares, and now sees a wall. A turn
 * can go in there, as "a p? d s1"; the call can become "np? s1"; and a switch can go in with no guard, if this is the
 * first time that the robot is on a light there. Each is followed to its end on a copy of the draft.
 *
 * guard.c has the guards, draft.c the reasons to drop a draft, and history.h the state of the run. */
#include "tools/solve/search.h"

#include "runtime/os/system.h"
#include "tools/os/workers.h"
#include "tools/solve/history.h"
#include "tools/solve/spell.h"

#include <stdatomic.h>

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
    Draft best;
    bool found;
} Search;

typedef struct {
    Search *search;
    int choices; /* that led to the present draft */
    int ticket, passed, until_clock;
    int moves[CODE_LEFT + 1][HEADING_COUNT]; /* what each adds to a pose, with no wall ahead */
    RunHistory history;
} Worker;

static void run(Worker *worker, Draft *draft, const RunPoint *from);

static void record(Search *search, const Draft *draft)
{
    Arena *arena = arena_new();
    long long steps = spell_draft(arena, search->puzzle, draft).steps;
    arena_free(arena);
    while (atomic_flag_test_and_set(&search->recording))
        ;
    if (steps <= search->max_steps) {
        search->best = *draft;
        search->found = true;
        search->max_steps = (int)steps - 1;
    }
    atomic_flag_clear(&search->recording);
}

/* Every worker walks the top of the tree. The branches below it are numbered, and each goes to whoever asks first. */
static bool takes_branch(Worker *worker)
{
    if (worker->passed > worker->ticket)
        worker->ticket = worker->search->next_ticket++;
    return worker->passed++ == worker->ticket;
}

static void follow(Worker *worker, Draft *draft, const RunPoint *now)
{
    if ((++worker->choices != SHARED_CHOICES || takes_branch(worker)) && !worker->search->cut_short)
        run(worker, draft, now);
    worker->choices--;
}

/* The codes that have no effect at any of these sights. */
static Codes idle_at(Sights sights)
{
    return (sights & sights_for(CODE_FORWARD) ? 0 : FORWARD) | (sights & sights_for(CODE_SWITCH) ? 0 : SWITCH);
}

/* A new line acts now, and must not have acted at any sight that its place has had before. */
static void try_lines(Worker *worker, const Draft *draft, const RunPoint *now, Sights sight, Codes codes)
{
    const Search *search = worker->search;
    Sights seen = draft->lines[now->line].seen_after;
    codes &= draft_candidates(draft, &search->needs, now->body, now->line, search->family.subroutines);
    codes &= ~idle_at(sight);
    /* Most of the time there is no room for a guard. */
    if (seen && (draft->bodies[now->body].room < 2 || !search->family.conditions))
        codes &= idle_at(seen);
    for (; codes; codes &= codes - 1) {
        int code = __builtin_ctz(codes);
        Guard guard = {kinds_in(sight), kinds_in(seen & sights_for(code))};
        if (!draft_affords(draft, now->body, code, 1, guard_length(guard)))
            continue;
        Draft grown = *draft;
        if (draft_insert(&grown, &search->needs, now->body, now->line, code, guard)) {
            grown.lines[now->line].seen_after |= sight;
            follow(worker, &grown, now);
        }
    }
}

/* The main program runs once, so it only grows at its end, and needs no guards. */
static void extend_main(Worker *worker, const Draft *draft, const RunPoint *now, Sights sight)
{
    enum { NEW_RECURSION = 3 };
    if (now->unlit == 0) {
        record(worker->search, draft);
        return;
    }
    /* From here recursion takes a call, and then a guarded call in an old body or two instructions in a new one. */
    int room = draft->bodies[MAIN].room;
    if (room == 0 || (draft->must_recurse && draft->room < NEW_RECURSION))
        return;
    /* One action, or none, would do the same in fewer steps. */
    if (draft->lines[now->line].code >= CODE_CALL && history_call_did_little(&worker->history, now))
        return;
    /* The last instruction must be a call if a body has yet to grow, or if one switch here is not enough. */
    bool last_calls = room < draft->room || now->unlit > 1 || worker->history.kinds[now->pose >> 2] != KIND_UNLIT;
    bool calls_only = (room == 1 && last_calls) || (draft->must_recurse && draft->room == NEW_RECURSION);
    try_lines(worker, draft, now, sight, calls_only ? CALLS : ALL_CODES);
}

static bool affords_guard(const Draft *draft, int body, int line, Guard guard)
{
    return draft_affords(draft, body, draft->lines[line].code, 0, guard_length(guard) - draft->lines[line].conditions);
}

/* Follows each choice at a new sight but the one of going on, and returns whether that is possible. */
static bool choose(Worker *worker, Draft *draft, RunPoint now, Sights sight)
{
    const Search *search = worker->search;
    if (now.body == MAIN) {
        extend_main(worker, draft, &now, sight);
        return false;
    }
    if (draft->bodies[now.body].room > 0)
        try_lines(worker, draft, &now, sight, ALL_CODES);
    DraftLine *before = &draft->lines[now.line];
    Guard guard = guard_after(draft, before);
    draft->bodies[now.body].returned |= before->next == NO_LINE;
    before->seen_after |= sight;
    /* There may be no line, or it is idle here, or its guard has met this kind before. */
    if (!(draft->lines[before->next].acts & sight) || guard.runs & kinds_in(sight))
        return true;
    Guard skips = {guard.runs, guard.skips | kinds_in(sight)};
    if (search->family.conditions && affords_guard(draft, now.body, before->next, skips)) {
        Draft grown = *draft;
        if (draft_set_guard(&grown, &search->needs, now.body, before->next, skips))
            follow(worker, &grown, &now);
    }
    /* To run at one more kind can take a longer guard too. */
    guard.runs |= kinds_in(sight);
    return !guard.skips || (affords_guard(draft, now.body, before->next, guard) &&
                            draft_set_guard(draft, &search->needs, now.body, before->next, guard));
}

/* False if the run is over. */
static inline bool act(Worker *worker, const Draft *draft, RunPoint *now, int code)
{
    if (code <= CODE_LEFT) {
        now->pose += worker->moves[code][now->pose & 3];
        return true;
    }
    if (code >= CODE_CALL)
        return history_call(&worker->history, now, code - CODE_CALL);
    history_switch(&worker->history, now);
    if (now->unlit > 0 || worker->search->needs.ends)
        return true;
    record(worker->search, draft);
    return false;
}

static void look_at_clock(Worker *worker)
{
    worker->until_clock = STEPS_BETWEEN_CLOCKS;
    if (system_out_of_time(worker->search->deadline))
        worker->search->cut_short = true;
}

/* Counts a step for each line, which is never too many, whatever goes in later. record() finds the true number. */
static void run(Worker *worker, Draft *draft, const RunPoint *from)
{
    RunHistory *history = &worker->history;
    /* The top of the tree must look the same to every worker, whatever the others have found meanwhile. */
    int max_steps =
        worker->choices < SHARED_CHOICES ? (int)history->puzzle.limits.max_steps : worker->search->max_steps;
    RunPoint now = *from;
    for (;;) {
        Sights sight = sight_at(&history->puzzle, history->kinds, now.pose);
        DraftLine *before = &draft->lines[now.line];
        const DraftLine *line = &draft->lines[before->next];
        bool may_change = now.body == MAIN || draft->bodies[now.body].room > 0 || line->conditions > 0;
        if (!(before->seen_after & sight) && may_change && !choose(worker, draft, now, sight))
            break;
        before->seen_after |= sight;
        if (before->next == NO_LINE) {
            history_return(history, &now);
            continue;
        }
        now.line = before->next;
        if (++now.steps > max_steps || (line->acts & sight && !act(worker, draft, &now, line->code)))
            break;
    }
    history_go_back(history, &now, from);
    if ((worker->until_clock -= 1 + now.steps - from->steps) < 0)
        look_at_clock(worker);
}

static void work(void *context)
{
    Search *search = context;
    const Puzzle *puzzle = search->puzzle;
    Arena *arena = arena_new();
    Worker worker = {search, .ticket = -1, .history = history_new(arena, puzzle)};
    for (int heading = 0; heading < HEADING_COUNT; heading++) {
        worker.moves[CODE_FORWARD][heading] = 4 * puzzle->ahead[heading];
        for (int turn = CODE_RIGHT; turn <= CODE_LEFT; turn++)
            worker.moves[turn][heading] = pose_after(puzzle, heading, turn) - heading;
    }
    Draft draft = draft_new(&search->needs, search->size);
    run(&worker, &draft, &(RunPoint){.pose = puzzle->start, .unlit = puzzle->unlit.count, .calls = 1});
    arena_free(arena);
}

Findings search_programs(Arena *arena, const Puzzle *puzzle, Needs needs, Family family, int size, long long max_steps,
                         double deadline)
{
    Search search = {puzzle, needs, family, size, deadline, .max_steps = (int)max_steps, .recording = ATOMIC_FLAG_INIT};
    workers_on_threads(work, &search);
    Code code = search.found ? spell_draft(arena, puzzle, &search.best).code : (Code){0};
    return (Findings){search.found, code, !search.cut_short};
}
