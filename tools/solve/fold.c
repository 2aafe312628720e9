/* Compresses a tour: the stretch whose repeats save the most becomes a subroutine, again and again. */
#include "tools/solve/tour.h"

#include <stdint.h>
#include <string.h>

enum { LONGEST_STRETCH = 24, MOST_SUBROUTINES = 200 };

typedef struct {
    int start, length, saving;
} Stretch;

/* Hashes only steer the choice: the replacing compares the instructions themselves. */
typedef struct {
    uint64_t hash;
    int count, end;
} Tally;

typedef struct {
    Tally *tallies;
    size_t slots;
    uint64_t *hashes; /* of the stretch that starts at each place; 0 if it would cross a body's end */
} Counter;

static void count_stretches(const Counter *counter, const Code *code, int length, Stretch *best)
{
    memset(counter->tallies, 0, sizeof(Tally) * counter->slots);
    for (int start = 0; start + length <= code->count; start++) {
        uint64_t *hash = &counter->hashes[start];
        int last = code->items[start + length - 1];
        *hash = *hash && last != CODE_NEXT_BODY ? (*hash * 0x9E3779B97F4A7C15 + 2 * (uint64_t)last + 2) | 1 : 0;
        size_t slot = (size_t)(*hash >> 32) % counter->slots;
        while (counter->tallies[slot].hash && counter->tallies[slot].hash != *hash)
            slot = (slot + 1) % counter->slots;
        Tally *tally = &counter->tallies[slot];
        if (!*hash || start < tally->end)
            continue;
        *tally = (Tally){*hash, tally->count + 1, start + length};
        int saving = tally->count * (length - 1) - length;
        if (saving > best->saving)
            *best = (Stretch){start, length, saving};
    }
}

static Stretch best_stretch(const Counter *counter, const Code *code)
{
    Stretch best = {0};
    for (int i = 0; i < code->count; i++)
        counter->hashes[i] = 0x2545F4914F6CDD1D;
    for (int length = 1; length <= LONGEST_STRETCH && 2 * length <= code->count; length++)
        count_stretches(counter, code, length, &best);
    return best;
}

static Code with_subroutine(Arena *arena, const Code *code, Stretch stretch, int number)
{
    Code folded = {0};
    const int *body = &code->items[stretch.start];
    for (int i = 0; i < code->count;) {
        bool matches = i + stretch.length <= code->count &&
                       memcmp(&code->items[i], body, sizeof *body * (size_t)stretch.length) == 0;
        ARRAY_PUSH(arena, folded, matches ? CODE_CALL + number : code->items[i]);
        i += matches ? stretch.length : 1;
    }
    ARRAY_PUSH(arena, folded, CODE_NEXT_BODY);
    for (int i = 0; i < stretch.length; i++)
        ARRAY_PUSH(arena, folded, body[i]);
    return folded;
}

static long long steps_of_body(const Code *code, const int *starts, long long *known, int body)
{
    if (known[body])
        return known[body];
    for (int i = starts[body]; i < code->count && code->items[i] != CODE_NEXT_BODY; i++)
        known[body] +=
            1 + (code->items[i] >= CODE_CALL ? steps_of_body(code, starts, known, code->items[i] - CODE_CALL) : 0);
    return known[body];
}

static long long steps_of(const Code *code)
{
    int starts[MOST_SUBROUTINES + 1] = {0};
    long long known[MOST_SUBROUTINES + 1] = {0};
    for (int i = 0, body = 0; i < code->count; i++)
        if (code->items[i] == CODE_NEXT_BODY)
            starts[++body] = i + 1;
    return steps_of_body(code, starts, known, 0);
}

Code tour_fold(Arena *arena, const Code *tour, long long max_steps)
{
    size_t slots = 2 * (size_t)tour->count + 1;
    Counter counter = {ARENA_NEW(arena, Tally, slots), slots, ARENA_NEW(arena, uint64_t, tour->count)};
    Code code = *tour;
    for (int number = 1; number <= MOST_SUBROUTINES; number++) {
        Stretch stretch = best_stretch(&counter, &code);
        Code folded = stretch.saving > 0 ? with_subroutine(arena, &code, stretch, number) : code;
        if (stretch.saving <= 0 || steps_of(&folded) > max_steps)
            break;
        code = folded;
    }
    return code;
}
