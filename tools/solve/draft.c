/* Most drafts can never become the best program, and the sooner that is known the smaller the search.
 *
 * The best program has the least memory, then the fewest steps; between equals, the earliest switches and then the
 * fewest left turns. Each rule here names something that it cannot contain, because a twin without it would be better.
 * A twin has the same effect and never needs more steps or depth, so the rules hold under any limits.
 *
 * A draft that breaks a rule may still be mended as it grows: "d i" is wasteful, but "d p? i" and "d a i" are not.
 * So the rules count the instructions that mending takes at least, and a draft is dropped when there is no room left
 * for them. One instruction may serve two rules, so counts are added only where it cannot. */
#include "tools/solve/draft.h"

#include "runtime/base/min_max.h"
#include "tools/solve/tour.h"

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
static Codes wasteful_after(const DraftLine *line, const Needs *needs, int body)
{
    static const Codes turns[CODE_CALL + MOST_BODIES][LONGEST_GUARD + 1] = {
        [CODE_RIGHT] = {SWITCH | LEFT, SWITCH | LEFT, SWITCH, SWITCH, SWITCH},
        [CODE_LEFT] = {SWITCH | RIGHT | LEFT, SWITCH | RIGHT, SWITCH, SWITCH, SWITCH},
    };
    bool switches = line->code == CODE_SWITCH && line->conditions <= 1;
    return turns[line->code][line->conditions] | (needs->ends ? switches * SWITCH | 1 << (CODE_CALL + body) : 0);
}

/* Counts wasteful stretches that share no line, since each of those takes an instruction of its own to mend. */
static int count_flaws(const Draft *draft, const Needs *needs, int body)
{
    const DraftLine *line = &draft->lines[body];
    Codes anywhere = wasteful_after(line, needs, body);
    Codes wasteful = anywhere;
    Codes previous = 0;
    int flaws = 0;
    while (line->next != NO_LINE) {
        line = &draft->lines[line->next];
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
static bool share_room(Draft *draft)
{
    int left = draft->room;
    for (int i = 1; i < draft->body_count; i++) {
        Body *body = &draft->bodies[i];
        left -= body->room = (unsigned char)MAX(2 - body->memory, body->flaws);
    }
    draft->bodies[MAIN].room = 0;
    for (int i = 0; i < draft->body_count; i++)
        draft->bodies[i].room += left;
    return left >= 0;
}

/* Without recursion, a body runs no more often than there are chains of calls that lead to it: at most the product of
 * the numbers of calls of all bodies. An instruction more at most doubles that, or the actions in the bodies. */
static bool must_recurse(const Draft *draft, const Needs *needs)
{
    long long most = MAX(draft->other_actions, 1);
    for (int i = 1; i < draft->body_count; i++)
        most *= draft->bodies[i].calls;
    return !draft->recurses && draft->main_actions + (most << draft->room) < needs->actions;
}

/* Recursion takes a call. If it is to end it takes a guard on some call, and if every body has returned, either a guard
 * on the new call or a new body with a call of its own. */
static int lacks_for_recursion(const Draft *draft, const Needs *needs)
{
    bool lacks_guard = needs->ends && !draft->guards_a_call;
    if (!draft->must_recurse)
        return draft->recurses && lacks_guard;
    bool all_returned = true;
    for (int i = 1; i < draft->body_count; i++)
        all_returned &= draft->bodies[i].returned;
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

/* Promises room to the actions and the calls that the draft lacks. */
static bool find_wanted(Draft *draft, const Needs *needs)
{
    int called_once = 0;
    draft->wanted = draft->missing;
    for (int i = 1; i < draft->body_count; i++) {
        const Body *body = &draft->bodies[i];
        if (lacks_to_pay_off(body, needs) > draft->room)
            return false;
        bool once = !body->stays && body->calls == 1;
        called_once += once;
        draft->wanted |= once << (CODE_CALL + i);
    }
    draft->must_recurse = must_recurse(draft, needs);
    int for_recursion = lacks_for_recursion(draft, needs);
    draft->wanted |= for_recursion > called_once ? CALLS : 0;
    int actions = !!(draft->missing & FORWARD) + !!(draft->missing & RIGHT) + !!(draft->missing & SWITCH);
    int spare = draft->room - actions - MAX(called_once, for_recursion);
    draft->spare = (unsigned char)spare;
    return spare >= 0;
}

Draft draft_new(const Needs *needs, int size)
{
    unsigned char room = (unsigned char)size;
    return (Draft){.bodies[MAIN].room = room,
                   .line_count = MOST_BODIES,
                   .body_count = 1,
                   .room = room,
                   .spare = room,
                   .missing = needs->codes};
}

Codes draft_candidates(const Draft *draft, const Needs *needs, int body, int after, int most_subroutines)
{
    int room = draft->bodies[body].room;
    /* A new subroutine takes two instructions besides its call. */
    int callees = MIN(draft->body_count - (room < 3), MIN(most_subroutines, MOST_BODIES - 1));
    Codes codes = FORWARD | RIGHT | LEFT | SWITCH | ((1 << callees) - 1) << (CODE_CALL + 1);
    codes &= draft->spare > 0 ? codes : draft->wanted;
    /* Nothing can mend a flaw in the main program, which runs once, or in a body that is then full. */
    return body == MAIN || room == 1 ? codes & ~wasteful_after(&draft->lines[after], needs, body) : codes;
}

static void count_call(Draft *draft, int caller, int callee)
{
    draft->body_count += callee == draft->body_count;
    draft->bodies[callee].calls++;
    draft->bodies[callee].stays |= caller == callee;
    int reached = draft->bodies[callee].reaches | 1 << callee;
    draft->recurses |= reached >> caller & 1;
    for (int i = 1; i < draft->body_count; i++)
        draft->bodies[i].reaches |= (draft->bodies[i].reaches | 1 << i) >> caller & 1 ? reached : 0;
}

static bool grow(Draft *draft, const Needs *needs, int body, const DraftLine *line, int memory)
{
    draft->room -= memory;
    draft->bodies[body].memory += memory;
    if (line->code >= CODE_CALL && line->conditions)
        draft->guards_a_call = draft->bodies[line->code - CODE_CALL].stays = true;
    if (!find_wanted(draft, needs))
        return false;
    draft->bodies[body].flaws = (unsigned char)count_flaws(draft, needs, body);
    return !draft->bodies[MAIN].flaws && share_room(draft);
}

bool draft_insert(Draft *draft, const Needs *needs, int body, int after, int code, Guard guard)
{
    DraftLine *before = &draft->lines[after];
    DraftLine *line = &draft->lines[draft->line_count];
    *line = (DraftLine){(unsigned char)code, before->next, (unsigned char)guard_length(guard),
                        sights_for(code) & ~sights_of(guard.skips), before->seen_after};
    before->next = draft->line_count++;
    draft->missing &= ~(1 << code & (RIGHT | LEFT) ? RIGHT | LEFT : 1 << code);
    if (code >= CODE_CALL)
        count_call(draft, body, code - CODE_CALL);
    else if (body == MAIN)
        draft->main_actions++;
    else
        draft->other_actions++;
    return grow(draft, needs, body, line, 1 + line->conditions);
}

bool draft_set_guard(Draft *draft, const Needs *needs, int body, int line, Guard guard)
{
    DraftLine *guarded = &draft->lines[line];
    int more = guard_length(guard) - guarded->conditions;
    guarded->conditions += more;
    guarded->acts &= ~sights_of(guard.skips);
    return more == 0 || grow(draft, needs, body, guarded, more);
}
