#include "compiler/solve/draft.h"

#include <sys/param.h>

enum { BEFORE_BODY = SLOT_END };

Needs needs_of(const Puzzle *puzzle)
{
    int pose = puzzle->start;
    int in_line = puzzle->squares[pose >> 2] == KAREL_LIGHT_OFF;
    Needs needs = {.forward = puzzle->unlit.count > in_line, .ends = !puzzle->world->immediate};
    for (int next; (next = pose_after(puzzle, pose, CODE_FORWARD)) != pose; pose = next)
        in_line += puzzle->squares[next >> 2] == KAREL_LIGHT_OFF;
    needs.turn = puzzle->unlit.count > in_line;
    return needs;
}

static int before(const Draft *draft, int slot, int distance)
{
    return slot % BODY_SLOTS < distance ? BEFORE_BODY : draft->slots[slot - distance];
}

/* A hole may yet become a condition. */
static bool may_guard(int code)
{
    return code == SLOT_CONDITION || code == SLOT_HOLE;
}

static bool is_turn(int code)
{
    return code == CODE_RIGHT || code == CODE_LEFT;
}

static bool ends_wastefully(const Draft *draft, int slot, Needs needs)
{
    int last = draft->slots[slot];
    int previous = before(draft, slot, 1);
    /* A closing condition skips nothing, and a subroutine of one instruction can be written in place of its calls. */
    if (last == SLOT_END)
        return previous == SLOT_CONDITION || slot % BODY_SLOTS < 2;
    if (may_guard(previous))
        return false;
    if (needs.ends && last == SLOT_CALL + slot / BODY_SLOTS)
        return true;
    if (may_guard(before(draft, slot, 2)))
        return false;
    /* Turns are written "d", "d d" or "i", after any switch. In immediate mode "e e" can win half way. */
    if (is_turn(previous) && is_turn(last))
        return previous == CODE_LEFT || last == CODE_LEFT ||
               (before(draft, slot, 2) == CODE_RIGHT && !may_guard(before(draft, slot, 3)));
    return last == CODE_SWITCH && (is_turn(previous) || (previous == CODE_SWITCH && needs.ends));
}

bool draft_is_wasteful(const Draft *draft, int slot, Needs needs)
{
    enum { LONGEST_PATTERN = 4 };
    for (int at = slot; at < slot + LONGEST_PATTERN && draft->slots[at] != SLOT_OPEN; at++)
        if (ends_wastefully(draft, at, needs))
            return true;
    return false;
}

int draft_lacks(const Draft *draft, Needs needs)
{
    unsigned seen = 0;
    unsigned earned =
        1; /* bodies with a second call or a guarded one: any other could be written in place of its call */
    int holes = 0;
    int slots_owed = 0;
    for (int body = 0; body < draft->bodies; body++) {
        const unsigned char *slots = &draft->slots[body * BODY_SLOTS];
        int length = 0;
        for (int previous = BEFORE_BODY; slots[length] != SLOT_OPEN && slots[length] != SLOT_END;
             previous = slots[length++]) {
            int code = slots[length];
            if (code >= SLOT_CALL && (seen >> code & 1 || may_guard(previous)))
                earned |= 1U << (code - SLOT_CALL);
            seen |= 1U << code;
            holes += code == SLOT_HOLE;
        }
        if (body > 0)
            slots_owed += MAX(2 - length, length > 0 && slots[length - 1] == SLOT_CONDITION);
    }
    int kinds_owed = draft->bodies - __builtin_popcount(earned) + !(seen & 1U << CODE_SWITCH) +
                     (needs.forward && !(seen & 1U << CODE_FORWARD)) +
                     (needs.turn && !(seen & (1U << CODE_RIGHT | 1U << CODE_LEFT)));
    return MAX(slots_owed, kinds_owed - holes);
}

Code draft_code(Arena *arena, const Draft *draft)
{
    Code code = {0};
    for (int body = 0; body < draft->bodies; body++) {
        if (body > 0)
            ARRAY_PUSH(arena, code, CODE_NEXT_BODY);
        for (int slot = body * BODY_SLOTS; draft->slots[slot] != SLOT_OPEN && draft->slots[slot] != SLOT_END; slot++) {
            int held = draft->slots[slot];
            if (held == SLOT_CONDITION)
                ARRAY_PUSH(arena, code, CODE_CONDITION + __builtin_ctz(draft->choices[slot]));
            else if (held >= SLOT_CALL)
                ARRAY_PUSH(arena, code, CODE_CALL + held - SLOT_CALL);
            else
                ARRAY_PUSH(arena, code, held == SLOT_HOLE ? CODE_FORWARD : held);
        }
    }
    return code;
}
