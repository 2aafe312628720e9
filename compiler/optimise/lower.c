/* Turns a program's hot statements into a flow graph. The others, and every command that fails, are handed over.
 *
 * The graph is built forwards, from the open edge `at`, and its edges carry the costs. So KROK becomes
 *
 *     visit ─ if open ─ move ─ (1 step, 1 action) ─ …
 *                └ hand over
 *
 * Lowering recurses as the tree does: a statement may be a loop or a call, which hold more. */
#include "compiler/optimise/optimise.h"

#include <math.h>

#define ONE_STEP ((Cost){1, 0})
#define ONE_ACTION ((Cost){1, 1})

/* An edge that leads nowhere yet. Its op is NO_OP after a hand-over, where only a poll can bring a run back. */
typedef struct {
    int op;
    bool other;
    int unpolled; /* the most steps since a poll */
} Cursor;

typedef struct {
    int op;
    double times;
} Resume;

/* The one copy of a procedure that calls jump to. */
typedef struct {
    const Procedure *procedure;
    int entry, exit;
    ARRAY(Resume) resumes;
    bool is_reached; /* as far as the profile shows, and not only by a recursion deeper than any seen */
} Body;

typedef struct {
    Graph *graph;
    const Profile *profile;
    double worth;
    int budget;
    Body **bodies; /* by the index of a procedure */
    ARRAY(Body *) wanted, reached;
    Cursor at;
    int site, scope;
    int counter;         /* the next one's number */
    const Counter *live; /* or NULL */
    bool is_reached;     /* of the body that this is in */
    double share;        /* of all runs of this source, those that this copy of it gets */
} Lowering;

/* The bar of lower_flat. */
static const double FLAT = 0;

/* Straight code polls too, after this many steps. That is also how soon a run can come back into it. */
enum { LONGEST_UNPOLLED = 400 };

/* The graph starts at the polls outside inlined calls, and those inside are normally reached from them. But the way
 * there may be cold, so one that runs this often starts the graph too. */
enum { OFTEN = 10000 };

/* A guess at how often Robotín walks against a wall, or switches where there is no light. */
static const float IDLE_SHARE = 0.2F;

static Edge *edge_at(const Lowering *self, Cursor cursor)
{
    Op *op = &self->graph->ops.items[cursor.op];
    return cursor.other ? &op->other : &op->next;
}

/* It is not yet linked in. */
static int lower_new_op(Lowering *self, OpKind kind)
{
    Op op = {kind, .next.to = NO_OP, .other.to = NO_OP, .site = self->site, .scope = self->scope};
    ARRAY_PUSH(self->graph->arena, self->graph->ops, op);
    return self->graph->ops.count - 1;
}

static void lower_link(Lowering *self, Cursor from, int op)
{
    if (from.op == NO_OP)
        return;
    edge_at(self, from)->to = op;
    Op *target = &self->graph->ops.items[op];
    if (target->kind == OP_JOIN)
        target->unpolled = MAX(target->unpolled, from.unpolled);
}

static void lower_go_on_from(Lowering *self, int join)
{
    self->at = (Cursor){join, false, self->graph->ops.items[join].unpolled};
}

/* Links a new op in, and goes on from it. */
static Op *lower_add(Lowering *self, OpKind kind)
{
    int op = lower_new_op(self, kind);
    lower_link(self, self->at, op);
    self->at = (Cursor){op, false, self->at.unpolled};
    return &self->graph->ops.items[op];
}

static void lower_spend(Lowering *self, Cost cost)
{
    if (self->at.op != NO_OP)
        edge_at(self, self->at)->cost = cost_sum(edge_at(self, self->at)->cost, cost);
    self->at.unpolled += cost.steps;
}

static int calls_open(const Lowering *self)
{
    return self->scope == NO_SCOPE ? 0 : self->graph->scopes.items[self->scope].calls;
}

static void lower_poll(Lowering *self, int site)
{
    self->site = site;
    bool inlined = calls_open(self) > 0;
    Op *poll = lower_add(self, OP_POLL);
    poll->poll.times = (float)(self->share * profile_times(self->profile, site));
    poll->poll.starts_graph = !inlined || (poll->poll.times >= OFTEN && !self->profile->guessed);
    self->at.unpolled = 0;
}

static void lower_visit(Lowering *self, int site)
{
    if (self->at.unpolled >= LONGEST_UNPOLLED)
        lower_poll(self, site);
    self->site = site;
    lower_add(self, OP_VISIT);
}

/* Opens a scope inside the present one, which it returns for closing it again. */
static int lower_open_scope(Lowering *self, int site, int passes_left)
{
    Graph *graph = self->graph;
    int outer = self->scope;
    Scope scope = outer == NO_SCOPE ? (Scope){0} : graph->scopes.items[outer];
    scope = (Scope){site, outer, passes_left, scope.calls, scope.loops};
    if (passes_left == 0) { /* It is a call. */
        scope.calls++;
        scope.loops = self->counter;
    }
    graph->room = MAX(graph->room, scope.calls);
    ARRAY_PUSH(graph->arena, graph->scopes, scope);
    self->scope = graph->scopes.count - 1;
    return outer;
}

static void hand_over(Lowering *self)
{
    if (self->at.op != NO_OP)
        lower_add(self, OP_HAND_OVER);
    self->at = (Cursor){.op = NO_OP};
}

static void join(Lowering *self, Cursor other)
{
    int op = lower_new_op(self, OP_JOIN);
    lower_link(self, self->at, op);
    lower_link(self, other, op);
    lower_go_on_from(self, op);
}

/* Goes on where the answer is yes, and returns the edge where it is no. */
static Cursor lower_branch(Lowering *self, OpKind kind)
{
    lower_add(self, kind);
    return (Cursor){self->at.op, true, self->at.unpolled};
}

/* A branch that hands the run over on no, before the command has done anything. */
static void lower_require(Lowering *self, OpKind kind)
{
    Cursor fails = lower_branch(self, kind);
    lower_link(self, fails, lower_new_op(self, OP_HAND_OVER));
}

static Cursor lower_test(Lowering *self, const Test *test)
{
    static const struct {
        OpKind kind;
        Heading facing;
    } branches[] = {
        [SENSE_WALL] = {OP_IF_OPEN, 0},
        [SENSE_MARK] = {OP_IF_MARK, 0},
        [SENSE_HOME] = {OP_IF_HOME, 0},
        [SENSE_LIT] = {OP_IF_LIT, 0},
        [SENSE_UNLIT] = {OP_IF_UNLIT, 0},
        [SENSE_EAST] = {OP_IF_FACING, HEADING_EAST},
        [SENSE_NORTH] = {OP_IF_FACING, HEADING_NORTH},
        [SENSE_WEST] = {OP_IF_FACING, HEADING_WEST},
        [SENSE_SOUTH] = {OP_IF_FACING, HEADING_SOUTH},
    };
    lower_visit(self, test->site);
    lower_spend(self, ONE_STEP);
    Cursor no = lower_branch(self, branches[test->sense].kind);
    Op *op = &self->graph->ops.items[no.op];
    bool asks_opposite = test->sense == SENSE_WALL;
    double yes = self->profile->visits[test->site].yes / MAX(1, profile_times(self->profile, test->site));
    op->no_share = (float)(asks_opposite ? yes : 1 - yes);
    if (op->kind == OP_IF_FACING)
        op->facing = branches[test->sense].facing;
    else
        op->count = 1;
    self->at.other = test->negated != asks_opposite;
    no.other = !self->at.other;
    return no;
}

static void lower_action(Lowering *self, Action action)
{
    Cursor idle = {.op = NO_OP};
    switch (action) {
    case ACTION_STEP:
        lower_require(self, OP_IF_OPEN);
        lower_add(self, OP_MOVE);
        break;
    case ACTION_PUT:
    case ACTION_PICK:
        lower_require(self, action == ACTION_PUT ? OP_NEED_SPACE : OP_NEED_MARKS);
        self->graph->ops.items[self->at.op].count = 1;
        lower_add(self, OP_MARK)->change = action == ACTION_PUT ? 1 : -1;
        break;
    case ACTION_FORWARD:
        idle = lower_branch(self, OP_IF_OPEN);
        self->graph->ops.items[idle.op].no_share = IDLE_SHARE;
        lower_add(self, OP_MOVE);
        break;
    case ACTION_SWITCH:
        idle = lower_branch(self, OP_IF_LIGHT);
        self->graph->ops.items[idle.op].no_share = IDLE_SHARE;
        lower_require(self, OP_IF_NOT_LAST);
        lower_add(self, OP_SWITCH);
        break;
    case ACTION_TURN_LEFT:
    case ACTION_TURN_RIGHT: lower_add(self, OP_TURN)->left_turns = action == ACTION_TURN_LEFT ? 1 : -1; break;
    case ACTION_STOP: hand_over(self); break;
    }
    if (idle.op != NO_OP)
        join(self, idle);
    lower_spend(self, ONE_ACTION);
}

static void lower_list(Lowering *self, const Node *list);
static Body *lower_want_body(Lowering *self, const Procedure *procedure, bool is_reached);
static void lower_call(Lowering *self, const Node *node);
static void lower_loop(Lowering *self, const Node *loop);

static void lower_if(Lowering *self, const Block *block)
{
    Cursor skipping = lower_test(self, block->test);
    for (const Test *test = block->test->next; test && self->graph->ops.count <= self->budget; test = test->next) {
        Cursor skipping_next = lower_test(self, test);
        join(self, skipping);
        skipping = skipping_next;
    }
    lower_list(self, block->body);
    Cursor done = self->at;
    self->at = skipping;
    lower_list(self, block->otherwise);
    join(self, done);
}

/* A call or a block that has run only once may still hold a hot loop. */
static void lower_node(Lowering *self, const Node *node)
{
    double times = profile_times(self->profile, node->site);
    self->site = node->site;
    bool is_cold = times == 0 || (!profile_is_hot(self->profile, node->site) && !node_is_block(node));
    if (is_cold && (self->worth != FLAT || node->kind == NODE_CALL)) {
        hand_over(self);
        if (times > 0 && node->kind == NODE_CALL)
            lower_want_body(self, node->callee, self->is_reached);
        return;
    }
    if (node->kind == NODE_ACTION || node->kind == NODE_CALL)
        lower_visit(self, node->site);
    switch (node->kind) {
    case NODE_COMMENT: break;
    case NODE_ACTION: lower_action(self, node->action); break;
    case NODE_CALL: lower_call(self, node); break;
    case NODE_IF: lower_if(self, node->block); break;
    case NODE_REPEAT:
    case NODE_WHILE: lower_loop(self, node); break;
    case NODE_HURRY: lower_list(self, node->block->body); break;
    }
}

static void lower_list(Lowering *self, const Node *list)
{
    for (; (list = nodes_first_statement(list)) && self->graph->ops.count <= self->budget; list = list->next)
        lower_node(self, list);
}

/* Calls are inlined where that pays. The others become jumps into one copy of the procedure, which returns by searching
 * for its caller, so that even recursion stays in one C function. Such a copy polls as it starts and as it returns. */

enum {
    DEEPEST_INLINING = 12,
    DEEPEST_RECURSION = 8, /* which leaves levels for what the innermost copy calls */
    DEPTH_A_LEVEL = 12,    /* of the depth limit: a region runs only while there is room for its deepest inlining */
    MOST_LOOPS_ROUND_INLINING = 16,
    CALL_SITES = 4,       /* a real call takes as much code as inlining this many sites */
    SMALL_PROCEDURE = 12, /* with all that it calls: inlined wherever there is any budget */
};

/* Makes each level of an inlined recursion worth less than the one before, even where it runs as often. */
static const double DECAY = 0.8;

static Body *lower_want_body(Lowering *self, const Procedure *procedure, bool is_reached)
{
    Body **body = &self->bodies[procedure->index];
    if (!*body) {
        *body = ARENA_NEW(self->graph->arena, Body, 1);
        **body = (Body){procedure, .entry = lower_new_op(self, OP_JOIN)};
        ARRAY_PUSH(self->graph->arena, self->wanted, *body);
    }
    if (is_reached && !(*body)->is_reached)
        ARRAY_PUSH(self->graph->arena, self->reached, *body);
    (*body)->is_reached |= is_reached;
    return *body;
}

static void lower_real_call(Lowering *self, const Procedure *callee, double times, bool is_reached)
{
    Body *body = lower_want_body(self, callee, is_reached);
    lower_add(self, OP_CALL)->live = self->live;
    lower_link(self, self->at, body->entry);
    self->at = (Cursor){.op = NO_OP};
    lower_add(self, OP_RESUME)->live = self->live;
    ARRAY_PUSH(self->graph->arena, body->resumes, (Resume){self->at.op, times});
    self->graph->calls = true;
}

static bool is_inside(const Graph *graph, int scope, int site)
{
    while (scope != NO_SCOPE && graph->scopes.items[scope].site != site)
        scope = graph->scopes.items[scope].outer;
    return scope != NO_SCOPE;
}

static bool is_open(const Lowering *self, int site)
{
    return is_inside(self->graph, self->scope, site);
}

/* What is left of an allowance of hot sites once the list is written out with all that it calls; negative if it does
 * not fit. Each call uses some up, so recursion ends too. */
static int left_after(const Profile *profile, const Node *list, int allowance)
{
    for (; (list = nodes_first_statement(list)) && allowance >= 0; list = list->next) {
        if (profile_times(profile, list->site) == 0)
            break;
        allowance--;
        if (list->kind == NODE_CALL)
            allowance = left_after(profile, list->callee->body, allowance);
        if (!node_is_block(list))
            continue;
        allowance = left_after(profile, list->block->body, allowance);
        allowance = left_after(profile, list->block->otherwise, allowance);
        for (const Test *test = list->block->test; test && test->next && allowance >= 0; test = test->next)
            allowance--;
    }
    return allowance;
}

static bool is_worth_inlining(const Lowering *self, const Node *call, double times)
{
    Weight weight = self->profile->weights[call->callee->index];
    if (calls_open(self) >= MIN(DEEPEST_INLINING, self->profile->max_depth / DEPTH_A_LEVEL) ||
        self->counter > MOST_LOOPS_ROUND_INLINING)
        return false;
    if (self->worth == FLAT)
        return !is_open(self, call->site);
    if (calls_open(self) >= DEEPEST_RECURSION && is_open(self, call->site))
        return false;
    int allowance = isinf(self->worth) ? CALL_SITES : SMALL_PROCEDURE;
    bool is_only_caller = weight.callers == 1 && !is_open(self, call->site);
    bool is_hot_enough = times >= self->worth * MAX(weight.size, 1);
    return is_only_caller || is_hot_enough || left_after(self->profile, call->callee->body, allowance) >= 0;
}

static bool is_deeper_than_seen(const Lowering *self, const Node *call)
{
    unsigned deepest = self->profile->visits[call->site].deepest;
    return !self->profile->guessed && (unsigned)calls_open(self) > deepest && is_open(self, call->site);
}

static void lower_call(Lowering *self, const Node *node)
{
    double share = self->share;
    double times = share * profile_times(self->profile, node->site);
    bool too_deep = is_deeper_than_seen(self, node);
    bool inlined = !too_deep && is_worth_inlining(self, node, times);
    if (!inlined) {
        lower_require(self, OP_NEED_ROOM);
        self->graph->ops.items[self->at.op].count = calls_open(self) + 1;
    }
    lower_spend(self, ONE_STEP);
    int outer = lower_open_scope(self, node->site, 0);
    if (inlined) {
        self->share = DECAY * MIN(share, times / MAX(1, profile_times(self->profile, node->callee->return_site)));
        lower_list(self, node->callee->body);
    } else {
        lower_real_call(self, node->callee, times, self->is_reached && !too_deep);
    }
    self->scope = outer;
    self->share = share;
}

static void lower_body(Lowering *self, Body *body)
{
    self->is_reached = body->is_reached;
    self->share = body->is_reached ? 1 : 0;
    lower_go_on_from(self, body->entry);
    lower_poll(self, body->procedure->first_site);
    lower_list(self, body->procedure->body);
    lower_poll(self, body->procedure->return_site);
    body->exit = self->at.op;
}

/* A search among resumes that are in the order of their scopes, which comes to the frequent ones soonest. */
static int lower_search(Lowering *self, const Resume *resumes, int count)
{
    if (count == 1)
        return resumes->op;
    double total = 0;
    for (int i = 0; i < count; i++)
        total += resumes[i].times;
    int early_count = 1;
    double early = resumes->times;
    while (early_count < count - 1 && early + resumes[early_count].times / 2 < total / 2)
        early += resumes[early_count++].times;
    early_count = MIN(MAX(early_count, count / 16), count - count / 16); /* so that it never gets deep */
    int yes = lower_search(self, resumes, early_count);
    int no = lower_search(self, resumes + early_count, count - early_count);
    int test = lower_new_op(self, OP_IF_CALLER);
    Op *ops = self->graph->ops.items;
    ops[test].scope_bound = ops[resumes[early_count].op].scope;
    ops[test].no_share = (float)(total > 0 ? 1 - early / total : 0);
    ops[test].next.to = yes;
    ops[test].other.to = no;
    return test;
}

/* A call that the stepped form made comes first in the search, and is the stepped form's to return from. */
static void lower_return(Lowering *self, const Body *body)
{
    self->site = body->procedure->return_site;
    Resume *resumes = ARENA_NEW(self->graph->arena, Resume, body->resumes.count + 1);
    resumes[0].op = lower_new_op(self, OP_HAND_OVER);
    for (int i = 0; i < body->resumes.count; i++)
        resumes[i + 1] = body->resumes.items[i];
    int search = lower_search(self, resumes, body->resumes.count + 1);
    lower_link(self, (Cursor){.op = body->exit}, search);
    self->graph->ops.items[body->exit].poll.starts_graph = false;
}

static void lower_bodies(Lowering *self)
{
    for (int i = 0; i < self->reached.count; i++)
        lower_body(self, self->reached.items[i]);
    for (int i = 0; i < self->wanted.count; i++)
        if (!self->wanted.items[i]->is_reached)
            lower_body(self, self->wanted.items[i]);
    ARRAY_EACH (Body *, each, self->wanted)
        lower_return(self, *each);
}

/* Loops: a walk to the wall becomes one op, a short loop is unrolled, and the rest poll at the end of a pass. */

enum {
    MOST_UNROLLED_PASSES = 32,
    MOST_UNROLLED_SITES = 200,
    SHORTEST_WALK = 2,
    LOOP_SITES = 12, /* a real loop takes as much code as this many sites */
    WALK_STEPS = 32, /* a walk counts as this many towards the next poll */
};

static bool is_walk(const Node *loop)
{
    const Block *block = loop->block;
    const Node *first = nodes_first_statement(block->body);
    if (loop->kind != NODE_WHILE || block->until || !first)
        return false;
    bool until_wall = block->test->sense == SENSE_WALL && block->test->negated;
    bool only_steps = first->kind == NODE_ACTION && first->action == ACTION_STEP && !nodes_do_something(first->next);
    return until_wall && only_steps;
}

/* A walk of a square or so is quicker as a loop, whose tests are often known. */
static bool is_worth_walking(const Lowering *self, const Node *loop)
{
    const Profile *profile = self->profile;
    double length = profile_walk(profile_times(profile, loop->site + 1), profile_times(profile, loop->site + 2));
    return self->worth != FLAT && (profile->guessed || length >= SHORTEST_WALK);
}

typedef struct {
    const Profile *profile;
    double sites;
} Size;

static void add_size(Node *node, void *context)
{
    Size *size = context;
    size->sites++;
    if (node->kind == NODE_CALL)
        size->sites += size->profile->weights[node->callee->index].size;
}

static bool is_worth_unrolling(const Lowering *self, const Node *loop)
{
    int passes = loop->block->count;
    if (passes <= 1)
        return true;
    if (passes > MOST_UNROLLED_PASSES || !profile_is_hot(self->profile, loop->site) || isinf(self->worth))
        return false;
    Size size = {self->profile, 0};
    nodes_visit(loop->block->body, add_size, &size);
    double sites = (double)passes * size.sites;
    double times = self->share * profile_times(self->profile, loop->site + 1);
    return sites <= LOOP_SITES || (sites <= MOST_UNROLLED_SITES && times >= self->worth * sites);
}

static void lower_pass(Lowering *self, const Node *loop, int exit)
{
    const Block *block = loop->block;
    if (block->test) {
        lower_link(self, lower_test(self, block->test), exit);
    } else {
        lower_visit(self, loop->site + 1);
        lower_spend(self, ONE_STEP);
    }
    lower_list(self, block->body);
    if (block->until) {
        Cursor staying = lower_test(self, block->until);
        lower_link(self, self->at, exit);
        self->at = staying;
    }
}

static void lower_unrolled(Lowering *self, const Node *loop, int exit)
{
    double share = self->share;
    self->share /= MAX(loop->block->count, 1);
    for (int left = loop->block->count; left > 0; left--) {
        int outer = lower_open_scope(self, loop->site + 1, left);
        lower_pass(self, loop, exit);
        self->scope = outer;
    }
    lower_link(self, self->at, exit);
    self->share = share;
}

static int lower_head(Lowering *self)
{
    lower_add(self, OP_JOIN);
    return self->at.op;
}

static void lower_counted(Lowering *self, const Node *loop, int exit)
{
    Counter *counter = ARENA_NEW(self->graph->arena, Counter, 1);
    *counter = (Counter){self->counter - 1, self->live};
    self->live = counter;
    self->graph->counters = MAX(self->graph->counters, self->counter);
    Op *start = lower_add(self, OP_COUNT_FROM);
    start->loop.counter = counter->number;
    start->loop.passes = loop->block->count;
    int head = lower_head(self);
    lower_pass(self, loop, exit);
    self->site = loop->site + 1;
    lower_link(self, lower_branch(self, OP_IF_AGAIN), exit);
    Op *again = &self->graph->ops.items[self->at.op];
    again->loop.counter = counter->number;
    again->no_share = 1 / (float)loop->block->count;
    lower_poll(self, loop->site + 1);
    lower_link(self, self->at, head);
    self->live = counter->outer;
}

static void lower_uncounted(Lowering *self, const Node *loop, int exit)
{
    int head = lower_head(self);
    lower_pass(self, loop, exit);
    lower_poll(self, loop->site);
    lower_link(self, self->at, head);
}

static void lower_loop(Lowering *self, const Node *loop)
{
    int exit = lower_new_op(self, OP_JOIN);
    if (is_walk(loop) && is_worth_walking(self, loop)) {
        lower_visit(self, loop->site);
        lower_add(self, OP_WALK);
        lower_spend(self, ONE_STEP);
        self->at.unpolled += WALK_STEPS;
        lower_link(self, self->at, exit);
    } else if (node_is_counted(loop)) {
        self->counter++;
        if (is_worth_unrolling(self, loop))
            lower_unrolled(self, loop, exit);
        else
            lower_counted(self, loop, exit);
        self->counter--;
    } else {
        lower_uncounted(self, loop, exit);
    }
    lower_go_on_from(self, exit);
}

/* A call is inlined, and a loop unrolled, where each site that this copies would run at least `worth` times. Returns
 * NULL if that takes more than `budget` ops. */
static Graph *lower(Arena *arena, const Tree *tree, const Profile *profile, double worth, int budget)
{
    Graph *graph = ARENA_NEW(arena, Graph, 1);
    graph->arena = arena;
    Lowering self = {
        graph, profile, worth, budget, ARENA_NEW(arena, Body *, tree->procedures.count + 1), .scope = NO_SCOPE};
    lower_want_body(&self, tree->entry, true);
    lower_bodies(&self);
    return graph->ops.count > budget ? NULL : graph;
}

enum { FLAT_OPS = 4000, FLAT_OPS_A_SITE = 16, MOST_FLAT_OPS = 250000 };

Graph *lower_flat(Arena *arena, const Tree *tree, const Profile *profile)
{
    return lower(arena, tree, profile, FLAT, MIN(FLAT_OPS + FLAT_OPS_A_SITE * profile->size, MOST_FLAT_OPS));
}

enum { MOST_OPS = 4000000, TRIALS = 7 };

/* The ops that inlining and unrolling may add. More would cost a short run more to compile than they save, and crowd
 * the processor's caches. */
enum { GROWTH = 950, GROWTH_FOR_ONE_HEADING = 1400 };

/* The tests that go both ways which they may add. A processor learns the pattern of each copy apart, and once it has
 * too many to remember, the region is several times slower. Unrolling a recursion also takes such tests away: those
 * that search for its caller. */
enum { TESTS_GROWTH = 30, TESTS_GROWTH_IN_RECURSION = 90 };
static const float RARE_ANSWER = 0.05F;

/* A guess leaves no path out, and its region is mostly a fallback. */
enum { GUESSED_GROWTH_DIVISOR = 3 };

/* The bar for inlining is sought between these, in runs of each site that is copied. */
static const double HIGHEST_WORTH = 1e9, LOWEST_WORTH = 0.05;

static bool goes_both_ways(const Op *op)
{
    bool asks_world = op->kind != OP_IF_FACING && op->kind != OP_IF_AGAIN && op->kind != OP_IF_CALLER;
    return asks_world && op->no_share > RARE_ANSWER && op->no_share < 1 - RARE_ANSWER;
}

typedef struct {
    int ops, tests;
    bool recurs;
} Bulk;

static Bulk bulk_of(const Graph *graph)
{
    Bulk bulk = {.ops = graph->ops.count};
    ARRAY_EACH (const Op, op, graph->ops)
        bulk.tests += goes_both_ways(op);
    ARRAY_EACH (const Scope, scope, graph->scopes)
        bulk.recurs |= is_inside(graph, scope->outer, scope->site);
    return bulk;
}

/* It has no ops if it would pass the budget. */
static Bulk bulk_at(const Tree *tree, const Profile *profile, double worth, int budget)
{
    Arena *scratch = arena_new();
    const Graph *trial = lower(scratch, tree, profile, worth, budget);
    Bulk bulk = trial ? bulk_of(trial) : (Bulk){0};
    arena_free(scratch);
    return bulk;
}

/* Lowers the bar as far as the budget allows. That also unrolls recursion, and no chain of calls can explode. */
Graph *lower_within_budget(Arena *arena, const Tree *tree, const Profile *profile)
{
    int least = bulk_at(tree, profile, INFINITY, MOST_OPS).ops;
    if (least == 0)
        return NULL;
    /* The ops are yet to be copied for each heading, so a robot that faces few ways can have more. */
    int growth = GROWTH + (int)(GROWTH_FOR_ONE_HEADING * (double)profile->size / MAX(profile->copies, 1));
    if (profile->guessed)
        growth /= GUESSED_GROWTH_DIVISOR;
    Bulk unforced = bulk_at(tree, profile, HIGHEST_WORTH, 4 * least + growth);
    if (unforced.ops == 0)
        return lower(arena, tree, profile, INFINITY, least);
    int budget = unforced.ops + unforced.ops / 8 + growth;
    double fits = HIGHEST_WORTH;
    double too_low = LOWEST_WORTH;
    for (int i = 0; i < TRIALS; i++) {
        double worth = sqrt(fits * too_low);
        Bulk bulk = bulk_at(tree, profile, worth, budget);
        int added_tests = bulk.tests - unforced.tests - unforced.tests / 8;
        if (bulk.ops > 0 && added_tests <= (bulk.recurs ? TESTS_GROWTH_IN_RECURSION : TESTS_GROWTH))
            fits = worth;
        else
            too_low = worth;
    }
    return lower(arena, tree, profile, fits, budget);
}
