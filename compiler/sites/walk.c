/* One loop stands in for every piece of the stepped form. At each site it calls the karel_at_ function that the piece
 * would have called, so the rules, the counts, the pauses and the way into a region are all the same. */
#include "compiler/sites/walk.h"

#include "runtime/run/fuel.h"

#define FUNCTION_ROW(constant, name, ...) [constant] = karel_at_##name,
static karel_command *const actions[] = {EACH_ACTION(FUNCTION_ROW)};
static karel_question *const senses[] = {EACH_SENSE(FUNCTION_ROW)};

/* Returns the site that comes next. */
static inline int visit(int site, const Flow *flow)
{
    switch (flow->kind) {
    case AT_ACTION: actions[flow->action](site); break;
    case AT_TEST: return senses[flow->sense](site) ? flow->next : flow->other;
    case AT_PASS: karel_at_pass(site); break;
    case AT_CALL: karel_at_call(site); break;
    case AT_LOOP: karel_at_loop(site); break;
    case AT_COUNT: karel_at_count(site, flow->count); break;
    case AT_AGAIN: return karel_at_again(site) ? flow->next : flow->other;
    case AT_BACK: break;
    case AT_HURRY: karel_at_hurry(site); break;
    case AT_RETURN: return karel_at_return(site);
    }
    return flow->next;
}

/* A command leaves it by a jump, to pause or to fail. */
static int walk(int site)
{
    const Flow *flows = ((const WalkedCode *)machine_now->program->code)->flows;
    while (site != NO_SITE)
        site = visit(site, &flows[site]);
    return NO_SITE;
}

void walked_code_open(WalkedCode *walked, Arena *arena, Sites sites)
{
    sites.tables.pieces = ARENA_NEW(arena, karel_piece *, piece_count(&sites));
    for (int i = 0; i < piece_count(&sites); i++)
        sites.tables.pieces[i] = walk;
    *walked = (WalkedCode){.flows = sites.flows};
    code_open(&walked->code, arena, sites.tables);
}
