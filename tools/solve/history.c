#include "tools/solve/history.h"

#include <stdlib.h>

enum { EXACT_LIGHTS = 64 };

RunHistory history_new(Arena *arena, const Puzzle *puzzle)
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

bool history_is_within(const RunHistory *history, const RunPoint *now, int call)
{
    int open = now->call;
    while (open > call)
        open = history->calls[open].outer;
    return open == call && same_lights(history, &history->calls[call], now);
}

bool history_call_did_little(const RunHistory *history, const RunPoint *now)
{
    const Call *then = &history->calls[now->returned];
    if (now->switches == then->switches + 1)
        return now->pose == then->pose && history->switched[then->switches] == now->pose >> 2;
    bool near = now->pose == then->pose;
    for (int move = CODE_FORWARD; move <= CODE_LEFT; move++)
        near |= now->pose == pose_after(&history->puzzle, then->pose, move);
    return near && same_lights(history, then, now);
}
