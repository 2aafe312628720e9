/* With x, y and z for wall, lit and unlit in any order, these are the only rows worth writing:
 *
 *     row             runs at          steps, with the instruction
 *     (none)          every kind       1
 *     x?              x                1 or 2
 *     nx?             all but x        1 or 2
 *     nx? y?          x and y          2 or 3
 *     nx? y? z?       z and empty      2 or 3
 *     nx? y? z? z?    all but empty    3 or 4
 *
 * No row runs at empty alone, since its last condition says yes to something else. Any other row runs at the same kinds
 * as one of these, and is neither shorter nor at any kind faster.
 *
 * A shortest row is also a fastest, so --max-steps never calls for a longer one: the steps above show that for lengths
 * 0 and 1, and a guard that needs more has no choice of kinds left. */
#include "tools/solve/guard.h"

#include <limits.h>

static int asks_for(Kind kind, bool negated)
{
    return CODE_CONDITION + 2 * ((int)kind - KIND_WALL) + negated;
}

/* LLONG_MAX if the row does not do what the guard must. */
static long long steps_of_row(const Conditions *row, Guard guard, const int *visits)
{
    long long steps = 0;
    for (Kind kind = KIND_EMPTY; kind < KIND_COUNT; kind++) {
        bool runs = true;
        for (int i = 0; i < row->length; i++) {
            steps += runs ? visits[kind] : 0;
            runs = !runs || condition_holds(row->codes[i], kind);
        }
        if ((runs ? guard.skips : guard.runs) >> kind & 1)
            return LLONG_MAX;
        steps += runs ? visits[kind] : 0;
    }
    return steps;
}

Conditions guard_conditions(Guard guard, const int visits[KIND_COUNT], long long *steps)
{
    Conditions best = {0};
    long long fewest = LLONG_MAX;
    for (Kind x = KIND_WALL; x < KIND_COUNT; x++)
        for (Kind y = KIND_WALL; y < KIND_COUNT; y++)
            for (int negated = 0; negated < 2 && y != x; negated++) {
                int last = asks_for(KIND_WALL + KIND_LIT + KIND_UNLIT - x - y, false);
                Conditions row = {guard_length(guard), {asks_for(x, negated), asks_for(y, false), last, last}};
                long long taken = steps_of_row(&row, guard, visits);
                if (taken < fewest) {
                    fewest = taken;
                    best = row;
                }
            }
    *steps += fewest;
    return best;
}
