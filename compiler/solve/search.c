/* The search runs a draft, and writes an instruction only when the run reaches it. Programs that begin alike share that
 * part of their run, and instructions that are never reached are never tried. */
#include "compiler/solve/search.h"

#include "compiler/os/workers.h"
#include "compiler/solve/draft.h"
#include "runtime/os/system.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum {
    ALL_CONDITIONS = (1 << CONDITION_COUNT) - 1,
    WALL_CONDITIONS = 3,
    SHARED_CHOICES = 5,
    STEPS_BETWEEN_CLOCKS = 1 << 18,
    EXACT_LIGHTS = 64
};

typedef struct {
    const Puzzle *puzzle;
    Family family;
    Needs needs;
    int size;
    double deadline;
    uint64_t *signs; /* for each square with a light: a bit of its own, while there are enough */
    atomic_int next_ticket, max_steps;
    atomic_bool cut_short;
    pthread_mutex_t lock;
    Draft best;
    bool found;
} Search;

/* Frames are never overwritten while a choice above them is open, so taking the choice back costs nothing. */
typedef struct {
    uint64_t lights;
    int pose, slot, switches; /* on entry */
    int return_slot, outer, depth;
} Frame;

typedef struct {
    uint64_t lights;
    int pose, slot, steps, unlit;
    int switches; /* entries in the trail */
    int frame, frames;
    int watched, watch_until; /* Brent's method: an open frame to compare new ones with, until there are so many */
    int choices;
} Run;

typedef struct {
    Search *search;
    Draft draft;
    karel_square *squares;
    int *trail; /* the squares switched */
    Frame *frames;
    int ticket, passed, until_clock;
} Worker;

static void run(Worker *worker, Run now);

static void record(Worker *worker, const Run *now)
{
    Search *search = worker->search;
    pthread_mutex_lock(&search->lock);
    if (now->steps <= search->max_steps) {
        search->best = worker->draft;
        search->found = true;
        search->max_steps = now->steps - 1;
    }
    pthread_mutex_unlock(&search->lock);
}

/* Every worker walks the top of the tree. The branches below it are numbered, and each goes to whoever asks first. */
static void choose(Worker *worker, Run now)
{
    if (++now.choices == SHARED_CHOICES) {
        if (worker->passed > worker->ticket)
            worker->ticket = worker->search->next_ticket++;
        if (worker->passed++ != worker->ticket)
            return;
    }
    run(worker, now);
}

static void try_code(Worker *worker, const Run *now, int code)
{
    const Search *search = worker->search;
    Draft *draft = &worker->draft;
    int slot = now->slot;
    draft->slots[slot] = (unsigned char)code;
    draft->choices[slot] = ALL_CONDITIONS;
    /* A step into a wall does nothing anyway, so it needs no test for one. */
    bool tests_step =
        code == CODE_FORWARD && slot % BODY_SLOTS > 0 && draft->slots[slot - 1] == SLOT_CONDITION &&
        (slot % BODY_SLOTS == 1 || (draft->slots[slot - 2] != SLOT_CONDITION && draft->slots[slot - 2] != SLOT_HOLE));
    int guard = tests_step ? draft->choices[slot - 1] : ALL_CONDITIONS;
    if (!(guard & ~WALL_CONDITIONS) || draft_is_wasteful(draft, slot, search->needs) ||
        draft->memory + draft_lacks(draft, search->needs) > search->size)
        return;
    if (tests_step)
        draft->choices[slot - 1] &= (unsigned char)~WALL_CONDITIONS;
    choose(worker, *now);
    if (tests_step)
        draft->choices[slot - 1] = (unsigned char)guard;
}

/* The main program runs once, so an instruction there that does nothing, or a condition, can be left out. */
static void try_instructions(Worker *worker, const Run *now)
{
    const Search *search = worker->search;
    Draft *draft = &worker->draft;
    bool repeats = now->slot >= BODY_SLOTS;
    if (repeats || pose_after(search->puzzle, now->pose, CODE_FORWARD) != now->pose)
        try_code(worker, now, CODE_FORWARD);
    if (repeats || KAREL_IS_LIGHT(worker->squares[now->pose >> 2]))
        try_code(worker, now, CODE_SWITCH);
    try_code(worker, now, CODE_RIGHT);
    try_code(worker, now, CODE_LEFT);
    for (int body = 1; body < draft->bodies; body++)
        try_code(worker, now, SLOT_CALL + body);
    if (repeats && search->family.conditions)
        try_code(worker, now, SLOT_CONDITION);
    if (draft->bodies <= search->family.subroutines && draft->bodies < MOST_BODIES &&
        draft->memory + 2 <= search->size) {
        try_code(worker, now, SLOT_CALL + draft->bodies++);
        draft->bodies--;
    }
}

static void extend(Worker *worker, const Run *now)
{
    Draft *draft = &worker->draft;
    if (now->slot < BODY_SLOTS && now->unlit == 0) {
        record(worker, now);
        return;
    }
    if (now->slot >= BODY_SLOTS)
        try_code(worker, now, SLOT_END);
    if (draft->memory < worker->search->size) {
        draft->memory++;
        try_instructions(worker, now);
        draft->memory--;
    }
    draft->slots[now->slot] = SLOT_OPEN;
}

static void skip_new_hole(Worker *worker, Run now)
{
    Draft *draft = &worker->draft;
    draft->slots[now.slot++] = SLOT_HOLE;
    if (++draft->memory + draft_lacks(draft, worker->search->needs) <= worker->search->size)
        run(worker, now);
    draft->memory--;
    draft->slots[now.slot - 1] = SLOT_OPEN;
}

/* A condition is decided only as far as its answers require. */
static void split_condition(Worker *worker, const Run *now, int met)
{
    unsigned char *choices = &worker->draft.choices[now->slot];
    unsigned char all = *choices;
    *choices = all & (unsigned char)met;
    choose(worker, *now);
    *choices = all & (unsigned char)~met;
    choose(worker, *now);
    *choices = all;
}

/* With more lights than bits, equal signs may deceive: the switches since then must really cancel out. */
static bool switches_cancel(const Worker *worker, int from, int to)
{
    enum { ODD = 2 };
    bool cancel = true;
    for (int i = from; i < to; i++)
        worker->squares[worker->trail[i]] ^= ODD;
    for (int i = from; i < to; i++) {
        cancel &= !(worker->squares[worker->trail[i]] & ODD);
        worker->squares[worker->trail[i]] &= ~ODD;
    }
    return cancel;
}

/* False if the call can never return: it repeats one that is still open, in the same world. */
static inline bool call(Worker *worker, Run *now, int body)
{
    const Puzzle *puzzle = worker->search->puzzle;
    const Frame *watched = &worker->frames[now->watched];
    int entry = body * BODY_SLOTS;
    int depth = worker->frames[now->frame].depth + 1;
    if (depth > puzzle->limits.max_depth ||
        (watched->pose == now->pose && watched->lights == now->lights && watched->slot == entry &&
         (puzzle->lights <= EXACT_LIGHTS || switches_cancel(worker, watched->switches, now->switches))))
        return false;
    worker->frames[now->frames] = (Frame){now->lights, now->pose, entry, now->switches, now->slot, now->frame, depth};
    now->frame = now->frames++;
    now->slot = entry;
    if (now->frames > now->watch_until) {
        now->watched = now->frame;
        now->watch_until = now->frames + now->frames / 2;
    }
    return true;
}

static inline void leave(const Worker *worker, Run *now)
{
    const Frame *frame = &worker->frames[now->frame];
    now->watched = now->watched == now->frame ? frame->outer : now->watched;
    now->slot = frame->return_slot;
    now->frame = frame->outer;
}

/* False if that wins the run. */
static inline bool switch_light(Worker *worker, Run *now)
{
    int square = now->pose >> 2;
    if (!KAREL_IS_LIGHT(worker->squares[square]))
        return true;
    worker->trail[now->switches++] = square;
    now->lights ^= worker->search->signs[square];
    if (!KAREL_SWITCH(worker->squares[square], now->unlit) || worker->search->needs.ends)
        return true;
    record(worker, now);
    return false;
}

/* False if the run goes on elsewhere. */
static inline bool test(Worker *worker, Run *now)
{
    int met = conditions_met(worker->squares[square_ahead(worker->search->puzzle, now->pose)]);
    int choices = worker->draft.choices[now->slot - 1];
    if (!(choices & ~met))
        return true;
    Run then = *now;
    if (choices & met) {
        then.slot--, then.steps--;
        split_condition(worker, &then, met);
    } else if (worker->draft.slots[now->slot] == SLOT_OPEN) {
        skip_new_hole(worker, then);
    } else {
        now->slot++;
        return true;
    }
    return false;
}

static void look_at_clock(Worker *worker)
{
    worker->until_clock = STEPS_BETWEEN_CLOCKS;
    if (system_out_of_time(worker->search->deadline))
        worker->search->cut_short = true;
}

static void run(Worker *worker, Run now)
{
    const Puzzle *puzzle = worker->search->puzzle;
    const Run start = now;
    /* The top of the tree must look the same to every worker, whatever the others have found meanwhile. */
    int max_steps = now.choices < SHARED_CHOICES ? (int)puzzle->limits.max_steps : worker->search->max_steps;
    for (bool goes_on = !worker->search->cut_short; goes_on;) {
        int code = worker->draft.slots[now.slot];
        if (code == SLOT_END) {
            leave(worker, &now);
        } else if (code == SLOT_OPEN || code == SLOT_HOLE) {
            Run then = now;
            (code == SLOT_OPEN ? extend : try_instructions)(worker, &then);
            worker->draft.slots[now.slot] = (unsigned char)code;
            break;
        } else if (now.slot++, ++now.steps > max_steps) {
            break;
        } else if (code <= CODE_LEFT) {
            now.pose = pose_after(puzzle, now.pose, code);
        } else if (code == CODE_SWITCH) {
            goes_on = switch_light(worker, &now);
        } else {
            goes_on = code == SLOT_CONDITION ? test(worker, &now) : call(worker, &now, code - SLOT_CALL);
        }
    }
    for (int i = start.switches; i < now.switches; i++)
        worker->squares[worker->trail[i]] = KAREL_SWITCHED(worker->squares[worker->trail[i]]);
    if ((worker->until_clock -= 1 + now.steps - start.steps) < 0)
        look_at_clock(worker);
}

static void work(void *context)
{
    Search *search = context;
    const Puzzle *puzzle = search->puzzle;
    Arena *arena = arena_new();
    size_t most = (size_t)puzzle->limits.max_steps + 2;
    Worker worker = {search,
                     {.bodies = 1},
                     (karel_square *)arena_copy(arena, puzzle->squares, (size_t)puzzle->size),
                     arena_adopt(arena, calloc(most, sizeof(int))),
                     arena_adopt(arena, calloc(most, sizeof(Frame))),
                     .ticket = -1};
    memset(worker.draft.slots, SLOT_OPEN, sizeof worker.draft.slots);
    run(&worker, (Run){.pose = puzzle->start, .unlit = puzzle->unlit.count, .frames = 1});
    arena_free(arena);
}

Findings search_programs(Arena *arena, const Puzzle *puzzle, Family family, int size, long long max_steps,
                         double deadline)
{
    Search search = {puzzle,
                     family,
                     needs_of(puzzle),
                     size,
                     deadline,
                     ARENA_NEW(arena, uint64_t, puzzle->size),
                     .max_steps = (int)max_steps,
                     .lock = PTHREAD_MUTEX_INITIALIZER};
    for (int square = 0, light = 0; square < puzzle->size; square++)
        if (KAREL_IS_LIGHT(puzzle->squares[square]))
            search.signs[square] =
                ++light <= EXACT_LIGHTS ? 1ULL << (light - 1) : (uint64_t)light * (uint64_t)light * 0x9E3779B97F4A7C15;
    workers_on_threads(work, &search);
    return (Findings){search.found, search.found ? draft_code(arena, &search.best) : (Code){0}, !search.cut_short};
}
