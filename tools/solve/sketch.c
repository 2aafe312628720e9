/* Most sketches can never become the best program, and the sooner that is known the smaller the search.
 *
 * The best program has the least memory, then the fewest steps; between equals, the earliest switches and then the
 * fewest left turns. Each rule here names something that it cannot contain, because a twin without it would be better.
 * A twin has the same effect and never needs more steps or depth, so the rules hold under any limits. Nor does
 * it need a call or a kind of condition that the program lacks, so they hold under any Restriction.
 *
 * A sketch that breaks a rule may still be mended as it grows: "d i" is wasteful, but "d p? i" and "d a i" are not.
 * So the rules count the instructions that mending takes at least, and a sketch is dropped when there is no room left
 * for them. One instruction may serve two rules, so counts are added only where it cannot. */
#include "tools/solve/parts.h"

#include <limits.h>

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

Needs needs_of(const Puzzle *puzzle)
{
    Needs needs = {SWITCH, tour_close_lower_bound(puzzle), !puzzle->world->immediate};
    int pose = puzzle->start;
    int in_line = puzzle->squares[pose >> 2] == KAREL_LIGHT_OFF;
    if (puzzle->unlit.count > in_line)
        needs.codes |= FORWARD;
    for (int next; (next = pose_after(puzzle, pose, CODE_FORWARD)) != pose; pose = next)
        in_line += puzzle->squares[next >> 2] == KAREL_LIGHT_OFF;
    if (puzzle->unlit.count > in_line)
        needs.codes |= RIGHT | LEFT;
    return needs;
}

/* The codes that are wasteful with no guard, straight after this line.
 *
 *     wasteful    twin
 *     d i         nothing; likewise i d
 *     p? d i      np? i; likewise i d, and any other single condition
 *     i i         d d
 *     d e         e d, whatever guards the turn: a switch does not change the square ahead
 *
 * In normal mode "e e" is like "d i", and a body that calls itself with no guard never returns. In immediate mode both
 * can win half way. */
static Codes wasteful_after(const SketchLine *line, const Needs *needs, int body)
{
    static const Codes turns[CODE_CALL + MOST_BODIES][LONGEST_GUARD + 1] = {
        [CODE_RIGHT] = {SWITCH | LEFT, SWITCH | LEFT, SWITCH, SWITCH, SWITCH},
        [CODE_LEFT] = {SWITCH | RIGHT | LEFT, SWITCH | RIGHT, SWITCH, SWITCH, SWITCH},
    };
    bool switches = line->code == CODE_SWITCH && line->conditions <= 1;
    return turns[line->code][line->conditions] | (needs->ends ? switches * SWITCH | 1 << (CODE_CALL + body) : 0);
}

/* Counts wasteful stretches that share no line, since each of those takes an instruction of its own to mend. */
static int count_flaws(const Sketch *sketch, const Needs *needs, int body)
{
    const SketchLine *line = &sketch->lines[body];
    Codes anywhere = wasteful_after(line, needs, body);
    Codes wasteful = anywhere;
    Codes previous = 0;
    int flaws = 0;
    while (line->next != NO_LINE) {
        line = &sketch->lines[line->next];
        Codes plain = !line->conditions << line->code;
        bool flawed = plain & wasteful;
        flaws += flawed;
        /* "d d d" has the twin "i". */
        wasteful = flawed ? anywhere : wasteful_after(line, needs, body) | (previous & plain & RIGHT);
        previous = flawed ? 0 : plain;
    }
    return flaws;
}

/* Shares out the room among the bodies. Each must mend its flaws, and have two instructions, since a single one could
 * stand in place of its calls. */
static bool share_room(Sketch *sketch)
{
    int left = sketch->room;
    for (int i = 1; i < sketch->body_count; i++) {
        Body *body = &sketch->bodies[i];
        left -= body->room = (unsigned char)MAX(2 - body->memory, body->flaws);
    }
    sketch->bodies[MAIN].room = 0;
    for (int i = 0; i < sketch->body_count; i++)
        sketch->bodies[i].room += left;
    return left >= 0;
}

/* Without recursion, a body runs no more often than there are chains of calls that lead to it: at most the product of
 * the numbers of calls of all bodies. An instruction more at most doubles that, or the actions in the bodies. */
static bool must_recurse(const Sketch *sketch, const Needs *needs)
{
    long long most = MAX(sketch->other_actions, 1);
    for (int i = 1; i < sketch->body_count; i++)
        most *= sketch->bodies[i].calls;
    return !sketch->recurses && sketch->main_actions + (most << sketch->room) < needs->actions;
}

/* Recursion takes a call. If it is to end it takes a guard on some call, and if every body has returned, either a guard
 * on the new call or a new body with a call of its own. */
static int lacks_for_recursion(const Sketch *sketch, const Needs *needs)
{
    bool lacks_guard = needs->ends && !sketch->guards_a_call;
    if (!sketch->must_recurse)
        return sketch->recurses && lacks_guard;
    bool all_returned = true;
    for (int i = 1; i < sketch->body_count; i++)
        all_returned &= sketch->bodies[i].returned;
    return 1 + (lacks_guard || all_returned);
}

/* A body that does not stay can be written out in place of its calls. That twin is better if there is one call, or if
 * there are two and the body has two instructions. So a body with no more than that must grow to three, or gain a call
 * or a guard elsewhere. Only a call of itself with no guard would both lengthen it and make it stay. */
static int lacks_to_pay_off(const Body *body, const Needs *needs)
{
    if (body->stays || body->calls > 2 || body->memory > 2)
        return 0;
    return MAX(1, 2 + (needs->ends || body->returned) - body->memory);
}

/* Promises room to the actions and the calls that the sketch lacks. */
static bool find_wanted(Sketch *sketch, const Needs *needs)
{
    int called_once = 0;
    sketch->wanted = sketch->missing;
    for (int i = 1; i < sketch->body_count; i++) {
        const Body *body = &sketch->bodies[i];
        if (lacks_to_pay_off(body, needs) > sketch->room)
            return false;
        bool once = !body->stays && body->calls == 1;
        called_once += once;
        sketch->wanted |= once << (CODE_CALL + i);
    }
    sketch->must_recurse = must_recurse(sketch, needs);
    int for_recursion = lacks_for_recursion(sketch, needs);
    if (for_recursion > called_once)
        sketch->wanted |= CALLS;
    int actions = !!(sketch->missing & FORWARD) + !!(sketch->missing & RIGHT) + !!(sketch->missing & SWITCH);
    int spare = sketch->room - actions - MAX(called_once, for_recursion);
    sketch->spare = (unsigned char)spare;
    return spare >= 0;
}

Sketch sketch_new(const Needs *needs, int size)
{
    unsigned char room = (unsigned char)size;
    return (Sketch){.bodies[MAIN].room = room,
                    .line_count = MOST_BODIES,
                    .body_count = 1,
                    .room = room,
                    .spare = room,
                    .missing = needs->codes};
}

Codes sketch_candidates(const Sketch *sketch, const Needs *needs, int body, int after, int most_subroutines)
{
    int room = sketch->bodies[body].room;
    /* A new subroutine takes two instructions besides its call. */
    int callees = MIN(sketch->body_count - (room < 3), MIN(most_subroutines, MOST_BODIES - 1));
    Codes codes = FORWARD | RIGHT | LEFT | SWITCH | ((1 << callees) - 1) << (CODE_CALL + 1);
    if (sketch->spare == 0)
        codes &= sketch->wanted;
    /* Nothing can mend a flaw in the main program, which runs once, or in a body that is then full. */
    return body == MAIN || room == 1 ? codes & ~wasteful_after(&sketch->lines[after], needs, body) : codes;
}

static void count_call(Sketch *sketch, int caller, int callee)
{
    sketch->body_count += callee == sketch->body_count;
    sketch->bodies[callee].calls++;
    sketch->bodies[callee].stays |= caller == callee;
    int reached = sketch->bodies[callee].reaches | 1 << callee;
    sketch->recurses |= reached >> caller & 1;
    for (int i = 1; i < sketch->body_count; i++)
        if (i == caller || sketch->bodies[i].reaches >> caller & 1)
            sketch->bodies[i].reaches |= reached;
}

static bool grow(Sketch *sketch, const Needs *needs, int body, const SketchLine *line, int memory)
{
    sketch->room -= memory;
    sketch->bodies[body].memory += memory;
    if (line->code >= CODE_CALL && line->conditions)
        sketch->guards_a_call = sketch->bodies[line->code - CODE_CALL].stays = true;
    if (!find_wanted(sketch, needs))
        return false;
    sketch->bodies[body].flaws = (unsigned char)count_flaws(sketch, needs, body);
    return !sketch->bodies[MAIN].flaws && share_room(sketch);
}

bool sketch_insert(Sketch *sketch, const Needs *needs, int body, int after, int code, Guard guard)
{
    SketchLine *before = &sketch->lines[after];
    SketchLine *line = &sketch->lines[sketch->line_count];
    *line = (SketchLine){(unsigned char)code, before->next, (unsigned char)guard_length(guard),
                         sights_for(code) & ~sights_of(guard.skips), before->seen_after};
    before->next = sketch->line_count++;
    bool turns = code == CODE_RIGHT || code == CODE_LEFT;
    sketch->missing &= turns ? ~(RIGHT | LEFT) : ~(1 << code);
    if (code >= CODE_CALL)
        count_call(sketch, body, code - CODE_CALL);
    else if (body == MAIN)
        sketch->main_actions++;
    else
        sketch->other_actions++;
    return grow(sketch, needs, body, line, 1 + line->conditions);
}

bool sketch_set_guard(Sketch *sketch, const Needs *needs, int body, int line, Guard guard)
{
    SketchLine *guarded = &sketch->lines[line];
    int more = guard_length(guard) - guarded->conditions;
    guarded->conditions += more;
    guarded->acts &= ~sights_of(guard.skips);
    return more == 0 || grow(sketch, needs, body, guarded, more);
}

/* The search does not count visits, since a line that it puts in late was passed before. So the sketch runs again. */
static void count_visits(const Puzzle *puzzle, const Sketch *sketch, int visits[][KIND_COUNT])
{
    Arena *arena = arena_new();
    unsigned char *kinds = puzzle_kinds(arena, puzzle);
    ARRAY(int) calls = {0};
    int pose = puzzle->start;
    int unlit = puzzle->unlit.count;
    for (int at = MAIN; unlit > 0 || !puzzle->world->immediate;) {
        if ((at = sketch->lines[at].next) == NO_LINE) {
            if (calls.count == 0)
                break;
            at = calls.items[--calls.count];
            continue;
        }
        const SketchLine *line = &sketch->lines[at];
        visits[at][kinds[square_ahead(puzzle, pose)]]++;
        if (!(line->acts & sight_at(puzzle, kinds, pose)))
            continue;
        if (line->code >= CODE_CALL) {
            ARRAY_PUSH(arena, calls, at);
            at = line->code - CODE_CALL;
        } else if (line->code == CODE_SWITCH) {
            unlit += switch_kind(&kinds[pose >> 2]);
        } else {
            pose = pose_after(puzzle, pose, line->code);
        }
    }
    arena_free(arena);
}

WrittenOut spell_sketch(Arena *arena, const Puzzle *puzzle, const Sketch *sketch)
{
    int visits[COUNT_OF(sketch->lines)][KIND_COUNT] = {0};
    count_visits(puzzle, sketch, visits);
    WrittenOut spelling = {0};
    for (int body = MAIN; body < sketch->body_count; body++) {
        if (body != MAIN)
            ARRAY_PUSH(arena, spelling.code, CODE_NEXT_BODY);
        for (const SketchLine *before = &sketch->lines[body]; before->next != NO_LINE;
             before = &sketch->lines[before->next]) {
            Conditions conditions =
                guard_conditions(guard_after(sketch, before), visits[before->next], &spelling.steps);
            for (int i = 0; i < conditions.length; i++)
                ARRAY_PUSH(arena, spelling.code, conditions.codes[i]);
            ARRAY_PUSH(arena, spelling.code, sketch->lines[before->next].code);
        }
    }
    return spelling;
}
