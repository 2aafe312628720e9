/* libtcc optimises nothing, so the speed has to be in the C that it is given. These passes work on the graph of the hot
 * code, which lower.c builds. Take a robot that walks round its room:
 *
 *     OPAKUJ 1000000
 *       KDYZ JE ZED
 *         VLEVO-VBOK
 *       KONEC
 *       KROK
 *     KONEC
 *
 *     split_by_heading   copies the graph for each heading seen, so the turn becomes an edge into the next copy
 *     recount_marks      puts a table in place of tests for marks that have no pattern: see shortcuts.c
 *     expect_walks       makes moves of a walk that is always equally long, likewise
 *     copy_hot_paths     gives hot paths ops of their own, on through polls: here a dozen passes in a row
 *     skip_known_tests   with no wall ahead, KROK checks nothing
 *     merge_guards       checks once for a row of POLOZ or ZVEDNI
 *     defer_updates      leaves counts, moves and marks pending, so `at` and `fuel` change once a path
 *
 * Facing east, and without its hot path, the loop becomes this. `karelc -O --emit-c` shows all of it.
 *
 *     east:
 *         if (at[1] == KAREL_WALL) goto turned_north;
 *         if (--left_0 == 0) goto after_the_loop;
 *         at += 1;
 *         if ((fuel -= KAREL_COST(3, 1)) < 0) { way_out = 0; goto out; }
 *         goto east;
 */
#include "compiler/optimise/optimise.h"

#include <stdlib.h>

/* What is known at an op: which squares nearby are open or walls, and how many marks lie on those lately touched. */

/* A zeroed one knows nothing. */
typedef struct {
    short x, y;            /* from the robot */
    unsigned char marks;   /* at least */
    unsigned char missing; /* from the most that any square can hold, at least */
    unsigned char space;   /* for more marks, at least */
    bool used;
} Pile;

enum { KNOWN_PILES = 4 };

typedef struct {
    Squares open, walls;
    Pile piles[KNOWN_PILES]; /* the one last touched first */
} Facts;

static const Squares WEST_COLUMN = 0x0101010101010101, HERE = 1ULL << ROBOTS_SQUARE;

static Squares ahead_of(Heading heading)
{
    Point step = point_ahead((Point){0, 0}, heading);
    return 1ULL << (ROBOTS_SQUARE + step.y * SQUARES_SIDE + step.x);
}

static Squares seen_after_move(Squares squares, Heading heading)
{
    switch (heading) {
    case HEADING_EAST: return (squares & ~WEST_COLUMN) >> 1;
    case HEADING_WEST: return (squares << 1) & ~WEST_COLUMN;
    case HEADING_NORTH: return squares >> SQUARES_SIDE;
    default: return squares << SQUARES_SIDE;
    }
}

static Facts facts_none(void)
{
    return (Facts){.open = HERE};
}

static int find_pile(const Facts *facts, int x, int y)
{
    int at = 0;
    while (at < KNOWN_PILES && !(facts->piles[at].used && facts->piles[at].x == x && facts->piles[at].y == y))
        at++;
    return at;
}

static Pile pile_at(const Facts *facts, int x, int y)
{
    int at = find_pile(facts, x, y);
    return at < KNOWN_PILES ? facts->piles[at] : (Pile){0};
}

static unsigned char clamped(int count)
{
    return (unsigned char)MIN(MAX(count, 0), MOST_CAPACITY);
}

/* For the square under the robot. The pile touched longest ago is forgotten to make room. */
static void note_pile(Facts *facts, int marks, int missing, int space)
{
    int old = MIN(find_pile(facts, 0, 0), KNOWN_PILES - 1);
    memmove(&facts->piles[1], &facts->piles[0], sizeof(Pile) * (size_t)old);
    facts->piles[0] = (Pile){0, 0, clamped(marks), clamped(missing), clamped(space), true};
}

static Facts after_move(Facts facts, Heading heading)
{
    Point step = point_ahead((Point){0, 0}, heading);
    facts.open = seen_after_move(facts.open, heading) | HERE;
    facts.walls = seen_after_move(facts.walls, heading);
    for (Pile *pile = facts.piles; pile < facts.piles + KNOWN_PILES && pile->used; pile++) {
        pile->x = (short)(pile->x - step.x);
        pile->y = (short)(pile->y - step.y);
    }
    return facts;
}

static Facts facts_after(Facts facts, const Op *op, bool yes)
{
    Pile here = pile_at(&facts, 0, 0);
    switch (op->kind) {
    case OP_POLL: return facts_none(); /* A run can come in here. */
    case OP_MOVE: return after_move(facts, op->heading);
    case OP_WALK: return (Facts){.open = HERE, .walls = ahead_of(op->heading)};
    case OP_MARK: note_pile(&facts, here.marks + op->change, here.missing - op->change, here.space - op->change); break;
    case OP_RECOUNT: note_pile(&facts, 0, 0, 0); break;
    case OP_IF_OPEN:
        if (yes)
            facts.open |= ahead_of(op->heading);
        else
            facts.walls |= ahead_of(op->heading);
        break;
    case OP_IF_LIT:
    case OP_IF_UNLIT: facts.open |= yes ? ahead_of(op->heading) : 0; break;
    case OP_IF_MARK:
    case OP_NEED_MARKS:
        if (yes)
            note_pile(&facts, MAX(here.marks, op->count), here.missing, here.space);
        else if (op->kind == OP_IF_MARK && op->count == 1) /* Every square has room for at least one mark. */
            note_pile(&facts, here.marks, MOST_CAPACITY, MAX(here.space, 1));
        break;
    case OP_NEED_SPACE:
        if (yes)
            note_pile(&facts, here.marks, here.missing, MAX(here.space, op->count));
        break;
    default: break;
    }
    return facts;
}

/* What holds whichever of the two does. */
static Facts facts_common(const Facts *one, const Facts *other)
{
    Facts common = {.open = one->open & other->open, .walls = one->walls & other->walls};
    Pile *added = common.piles;
    for (const Pile *pile = one->piles; pile < one->piles + KNOWN_PILES && pile->used; pile++) {
        Pile twin = pile_at(other, pile->x, pile->y);
        if (twin.used)
            *added++ = (Pile){pile->x,
                              pile->y,
                              MIN(pile->marks, twin.marks),
                              MIN(pile->missing, twin.missing),
                              MIN(pile->space, twin.space),
                              true};
    }
    return common;
}

/* The edge that a branch is known to take, or NULL. */
static const Edge *known_way(const Facts *facts, const Op *op)
{
    bool yes = false;
    bool no = false;
    switch (op->kind) {
    case OP_IF_OPEN: yes = facts->open & ahead_of(op->heading); /* fall through */
    case OP_IF_LIT:
    case OP_IF_UNLIT: no = facts->walls & ahead_of(op->heading); break;
    case OP_IF_MARK:
    case OP_NEED_MARKS:
        yes = pile_at(facts, 0, 0).marks >= op->count;
        no = pile_at(facts, 0, 0).missing == MOST_CAPACITY;
        break;
    case OP_NEED_SPACE: yes = pile_at(facts, 0, 0).space >= op->count; break;
    default: break;
    }
    if (yes)
        return &op->next;
    return no ? &op->other : NULL;
}

/* The same edge, led on past the tests whose answer is known. */
static Edge facts_skip_tests(const Op *ops, Edge edge, const Facts *facts)
{
    while (edge.to != NO_OP) {
        const Edge *way = known_way(facts, &ops[edge.to]);
        if (!way)
            break;
        edge = edge_then(edge, *way);
    }
    return edge;
}

/* Copies each op once for every heading in which the robot can reach it. The heading is then a matter of where the
 * program is: a turn is a jump to another copy and costs nothing, and the square ahead is a constant distance away.
 * A statement that has never been seen in some heading gets no copy for it, but a hand-over. */

typedef struct {
    Graph *graph;
    const Profile *profile;
    const Op *originals;
    int (*copies)[HEADING_COUNT]; /* 1 + the copy of an original, or 0 */
} Splitter;

static bool is_wanted(const Splitter *splitter, const Op *op, Heading heading)
{
    return profile_is_hot(splitter->profile, op->site) && splitter->profile->visits[op->site].facing[heading] > 0;
}

static bool vanishes(const Splitter *splitter, const Op *op, Heading heading)
{
    if (op->kind == OP_VISIT)
        return is_wanted(splitter, op, heading);
    return op->kind == OP_JOIN || op->kind == OP_TURN || op->kind == OP_IF_FACING;
}

static Edge follow(Splitter *splitter, Edge edge, Heading heading)
{
    if (edge.to == NO_OP)
        return edge;
    const Op *op = &splitter->originals[edge.to];
    for (; vanishes(splitter, op, heading); op = &splitter->originals[edge.to]) {
        bool says_no = op->kind == OP_IF_FACING && op->facing != heading;
        edge = edge_then(edge, says_no ? op->other : op->next);
        if (op->kind == OP_TURN)
            heading = heading_turned(heading, op->left_turns);
    }
    int *copy = &splitter->copies[edge.to][heading];
    if (!*copy) {
        Op added = *op;
        added.heading = heading;
        if (op->kind == OP_POLL)
            added.poll.times *= (float)(splitter->profile->visits[op->site].facing[heading] /
                                        (1 + profile_times(splitter->profile, op->site)));
        if (op->kind == OP_VISIT) {
            added.kind = OP_HAND_OVER;
            added.next = (Edge){.to = NO_OP};
        }
        ARRAY_PUSH(splitter->graph->arena, splitter->graph->ops, added);
        *copy = splitter->graph->ops.count;
    }
    return (Edge){*copy - 1, edge.cost};
}

/* A poll is written out on each way into it, so a loop that only turns needs some other op to jump to. */
static void land_after(Graph *graph, int poll)
{
    Op landing = graph->ops.items[poll];
    OpKind next = graph->ops.items[landing.next.to].kind;
    if (next != OP_POLL && next != OP_HAND_OVER)
        return;
    landing.kind = OP_NOTHING;
    graph->ops.items[poll].next = (Edge){.to = graph->ops.count};
    ARRAY_PUSH(graph->arena, graph->ops, landing);
}

static void split_by_heading(Graph *graph, const Profile *profile)
{
    int count = graph->ops.count;
    Splitter splitter = {graph, profile, graph->ops.items,
                         arena_alloc(graph->arena, sizeof *splitter.copies * (size_t)count)};
    graph->ops.count = graph->ops.room = 0;
    for (int i = 0; i < count; i++)
        for (Heading heading = HEADING_EAST; heading < HEADING_COUNT; heading++) {
            const Op *op = &splitter.originals[i];
            if (op->kind == OP_POLL && op->poll.starts_graph && is_wanted(&splitter, op, heading))
                follow(&splitter, (Edge){.to = i}, heading);
        }
    for (int i = 0; i < graph->ops.count; i++) {
        Op op = graph->ops.items[i];
        op.next = follow(&splitter, op.next, op.heading);
        op.other = follow(&splitter, op.other, op.heading);
        graph->ops.items[i] = op;
        if (op.kind == OP_POLL)
            ARRAY_PUSH(graph->arena, graph->polls, i);
    }
    ARRAY_EACH (const int, poll, graph->polls)
        land_after(graph, *poll);
}

/* Gives each hot path from a poll ops of its own. Where paths join, what they knew is lost and all but one must catch
 * up; a copy has neither cost. A copied path also runs on through polls while it is still short, which unrolls tight
 * loops, and through the return from a call that it has made itself. Where it cools, it rejoins the shared ops. */

/* A path of fewer ops than this goes past a poll. It is then taken to be so much less frequent, since the polls that it
 * leaves out no longer start paths of their own. */
enum { SHORT_PATH = 24 };
static const double PAST_A_POLL = 0.7;

/* Many visits leave no op behind, so a path is hot if it gets one in this many times the budget of them all. */
static const double SHARES_AN_OP = 3;

typedef struct Opened {
    int scope;
    const struct Opened *outer;
} Opened;

typedef struct {
    Facts facts;
    const Opened *calls; /* that the path has made and not returned from */
    double times;
    int length;
} Path;

typedef struct {
    Graph *graph;
    const Op *originals;
    double least_times;
    int budget, capacity;
} Copier;

static bool may_pass_poll(const Copier *copier, const Path *path)
{
    bool is_short = path->length > 0 && path->length < SHORT_PATH;
    return is_short && path->times * PAST_A_POLL >= copier->least_times && copier->budget > 0;
}

static Edge skip_known(const Copier *copier, Edge edge, Path *path)
{
    for (;;) {
        edge = facts_skip_tests(copier->originals, edge, &path->facts);
        const Op *op = &copier->originals[edge.to];
        if (op->kind == OP_IF_CALLER && path->calls) {
            edge = edge_then(edge, path->calls->scope < op->scope_bound ? op->next : op->other);
        } else if (op->kind == OP_POLL && may_pass_poll(copier, path)) {
            edge = edge_then(edge, op->next);
            path->times *= PAST_A_POLL;
        } else {
            return edge;
        }
    }
}

static Edge copy_path(Copier *copier, Edge edge, Path path)
{
    Edge direct = facts_skip_tests(copier->originals, edge, &path.facts);
    if (path.times < copier->least_times || copier->budget <= 0)
        return direct;
    edge = skip_known(copier, direct, &path);
    Op op = copier->originals[edge.to];
    if (op.kind == OP_POLL || op.kind == OP_HAND_OVER)
        return edge;
    if (op.kind != OP_MOVE && op.kind != OP_MARK) {
        copier->budget--;
        path.length++;
    }
    /* The profile cannot tell the sixth level of a recursion on marks from the first, but by then the pile is gone. */
    if (op.kind == OP_IF_MARK && pile_at(&path.facts, 0, 0).missing + op.count > copier->capacity)
        op.no_share = 1;
    Opened opened = {op.scope, path.calls};
    if (op.kind == OP_CALL)
        path.calls = &opened;
    if (op.kind == OP_RESUME && path.calls)
        path.calls = path.calls->outer;

    /* The likely side first, while the budget lasts. */
    for (int side = 0; side <= op_is_branch(&op); side++) {
        bool yes = (side == 0) != op_mostly_says_no(&op);
        double share = yes ? 1 - op.no_share : op.no_share;
        Path on = {facts_after(path.facts, &op, yes), path.calls, path.times * share, path.length};
        Edge *way = yes ? &op.next : &op.other;
        *way = copy_path(copier, *way, on);
    }
    ARRAY_PUSH(copier->graph->arena, copier->graph->ops, op);
    return (Edge){copier->graph->ops.count - 1, edge.cost};
}

typedef struct {
    float times;
    int op;
} Start;

static int hottest_first(const void *one, const void *other)
{
    const Start *a = one;
    const Start *b = other;
    if (a->times != b->times)
        return a->times < b->times ? 1 : -1;
    return a->op - b->op;
}

/* Adds about `budget` ops, and puts the hottest polls first. */
static void copy_hot_paths(Graph *graph, const Profile *profile, int budget)
{
    Start *starts = ARENA_NEW(graph->arena, Start, graph->polls.count);
    for (int i = 0; i < graph->polls.count; i++)
        starts[i] = (Start){graph->ops.items[graph->polls.items[i]].poll.times, graph->polls.items[i]};
    qsort(starts, (size_t)graph->polls.count, sizeof *starts, hottest_first);
    Copier copier = {graph,
                     (const Op *)arena_copy(graph->arena, graph->ops.items, sizeof(Op) * (size_t)graph->ops.count),
                     profile->times / (SHARES_AN_OP * budget), budget, profile->capacity};
    for (int i = 0; i < graph->polls.count; i++) {
        Edge edge =
            copy_path(&copier, copier.originals[starts[i].op].next, (Path){facts_none(), .times = starts[i].times});
        graph->ops.items[starts[i].op].next = edge;
        graph->polls.items[i] = starts[i].op;
    }
}

/* Works out what is known at each op, on every way there. An edge that leads to a test with a known answer then goes
 * straight past it. */

typedef struct {
    Facts facts;
    bool reached, waiting;
} Knowledge;

typedef struct {
    Graph *graph;
    Knowledge *known;
    ARRAY(int) queue;
} Analysis;

static void arrive(Analysis *analysis, Edge edge, Facts facts)
{
    int op = facts_skip_tests(analysis->graph->ops.items, edge, &facts).to;
    if (op == NO_OP)
        return;
    Knowledge *known = &analysis->known[op];
    if (known->reached)
        facts = facts_common(&known->facts, &facts);
    if (!known->waiting && (!known->reached || memcmp(&facts, &known->facts, sizeof facts) != 0)) {
        ARRAY_PUSH(analysis->graph->arena, analysis->queue, op);
        known->waiting = true;
    }
    known->facts = facts;
    known->reached = true;
}

static void skip_known_tests(Graph *graph)
{
    const Op *ops = graph->ops.items;
    Analysis analysis = {graph, .known = ARENA_NEW(graph->arena, Knowledge, graph->ops.count)};
    ARRAY_EACH (const int, poll, graph->polls)
        arrive(&analysis, (Edge){.to = *poll}, facts_none());
    for (int i = 0; i < analysis.queue.count; i++) {
        const Op *op = &ops[analysis.queue.items[i]];
        Knowledge *known = &analysis.known[analysis.queue.items[i]];
        known->waiting = false;
        arrive(&analysis, op->next, facts_after(known->facts, op, true));
        if (op_is_branch(op))
            arrive(&analysis, op->other, facts_after(known->facts, op, false));
    }

    /* An edge skips a test only on facts of its own, so the skipping is done on the graph as it was analysed. */
    Edge(*ways)[2] = arena_alloc(graph->arena, sizeof *ways * (size_t)graph->ops.count);
    for (int i = 0; i < graph->ops.count; i++)
        for (int yes = 0; yes < 2; yes++) {
            Edge edge = ways[i][yes] = yes ? ops[i].next : ops[i].other;
            if (edge.to == NO_OP || !analysis.known[i].reached)
                continue;
            Facts facts = facts_after(analysis.known[i].facts, &ops[i], yes);
            ways[i][yes] = facts_skip_tests(ops, edge, &facts);
        }
    for (int i = 0; i < graph->ops.count; i++) {
        graph->ops.items[i].open = analysis.known[i].facts.open;
        graph->ops.items[i].other = ways[i][0];
        graph->ops.items[i].next = ways[i][1];
    }
}

/* Five POLOZ in a row need one check for space, not five. The first guard asks for all that the straight code after it
 * needs of that square, and skip_known_tests then drops the others. If it fails where it need not have, the stepped
 * form takes over a few steps before it would have anyway. */

enum { GUARD_LOOK_AHEAD = 64 };

/* Whether the marks that follow can no longer be told by square. */
static bool ends_look_ahead(const Op *op)
{
    return op->kind == OP_POLL || op->kind == OP_WALK || op->kind == OP_RECOUNT || op->kind == OP_HAND_OVER;
}

static int most_needed(const Graph *graph, const Op *guard)
{
    int sign = guard->kind == OP_NEED_SPACE ? 1 : -1;
    int needed = guard->count;
    int used = 0;
    Point at = {0, 0};
    const Op *op = &graph->ops.items[guard->next.to];
    for (int i = 0; i < GUARD_LOOK_AHEAD && !ends_look_ahead(op); i++) {
        if (op_is_branch(op) && graph->ops.items[op->other.to].kind != OP_HAND_OVER)
            break;
        if (op->kind == OP_MOVE)
            at = point_ahead(at, op->heading);
        if (op->kind == OP_MARK && point_equal(at, (Point){0, 0}))
            used += sign * op->change;
        needed = MAX(needed, used);
        op = &graph->ops.items[op->next.to];
    }
    return MIN(needed, MOST_CAPACITY);
}

static void merge_guards(Graph *graph)
{
    ARRAY_EACH (Op, op, graph->ops)
        if (op->kind == OP_NEED_SPACE || op->kind == OP_NEED_MARKS)
            op->count = most_needed(graph, op);
}

/* Puts off counting, moving and changing marks. The first path laid to an op decides what is pending there, and pays
 * nothing. Any other path makes up the difference as it arrives, so a loop updates each variable once a pass. The
 * likely paths are laid first. */

enum { MARKS_LOOK_AHEAD = 24 };

static Edge likely_edge(const Op *op)
{
    return op_mostly_says_no(op) ? op->other : op->next;
}

/* Marks stay pending only while another change to their square is likely to come. */
static bool changes_again(const Graph *graph, const Op *op, Point square)
{
    Point at = {0, 0};
    for (int i = 0; i < MARKS_LOOK_AHEAD && !ends_look_ahead(op); i++) {
        if (op->kind == OP_MARK && point_equal(at, square))
            return true;
        if (op->kind == OP_MOVE)
            at = point_ahead(at, op->heading);
        op = &graph->ops.items[likely_edge(op).to];
    }
    return false;
}

/* A path that joins this one will make up the difference on the same square. So that must be no wall on any path, and
 * the difference must fit a byte, even where this path puts down more than any run could. */
static bool may_stay_pending(const Op *op, LateMarks late)
{
    return squares_hold(op->open, (Point){late.x, late.y}) && abs(late.marks) <= MOST_CAPACITY;
}

static void write_marks_out(const Graph *graph, Op *op)
{
    int kept = 0;
    for (LateMarks *each = op->pending.squares; each < op->pending.squares + LATE_SQUARES; each++) {
        Point square = {each->x, each->y};
        bool needs_room = op->kind == OP_MARK && kept == LATE_SQUARES - 1 && !point_equal(square, (Point){0, 0});
        if (!each->marks || needs_room || !may_stay_pending(op, *each) || !changes_again(graph, op, square))
            *each = (LateMarks){0};
        kept += each->marks != 0;
    }
}

/* A poll updates the fuel anyway, so it can have the cost and the move pending that the op after it wants. If that is
 * not yet decided, it starts afresh, which is what bounds all that is pending. */
static Pending pending_at_poll(const Graph *graph, const Op *poll, const bool *laid)
{
    if (!laid[poll->next.to])
        return (Pending){0};
    Pending pending = graph->ops.items[poll->next.to].pending;
    pending.cost = cost_difference(pending.cost, poll->next.cost);
    return pending;
}

typedef struct {
    int to;
    Pending pending;
} Arrival;

static void defer_updates(Graph *graph)
{
    bool *laid = ARENA_NEW(graph->arena, bool, graph->ops.count);
    ARRAY(Arrival) paths = {0};
    for (int i = graph->polls.count - 1; i >= 0; i--)
        ARRAY_PUSH(graph->arena, paths, (Arrival){.to = graph->polls.items[i]});
    while (paths.count > 0) {
        Arrival path = paths.items[--paths.count];
        if (path.to == NO_OP || laid[path.to])
            continue;
        Op *op = &graph->ops.items[path.to];
        op->pending = op->kind == OP_POLL ? pending_at_poll(graph, op, laid) : path.pending;
        laid[path.to] = true;
        write_marks_out(graph, op);
        Edge likely = likely_edge(op);
        Edge unlikely = op_mostly_says_no(op) ? op->next : op->other;
        ARRAY_PUSH(graph->arena, paths, (Arrival){unlikely.to, pending_after(op, unlikely)});
        ARRAY_PUSH(graph->arena, paths, (Arrival){likely.to, pending_after(op, likely)});
    }
}

/* The ops that copying hot paths may add. A guess leaves no path out, and so gets fewer. */
enum { COPIED_OPS = 900, GUESSED_COPIED_OPS = 450 };

Graph *optimise(Arena *arena, const Tree *tree, const Profile *profile)
{
    Graph *graph = lower_within_budget(arena, tree, profile);
    if (!graph)
        return NULL;
    split_by_heading(graph, profile);
    measure_and_verify(graph);
    recount_marks(graph, profile);
    expect_walks(graph, profile);
    copy_hot_paths(graph, profile, profile->guessed ? GUESSED_COPIED_OPS : COPIED_OPS);
    measure_and_verify(graph);
    skip_known_tests(graph);
    merge_guards(graph);
    skip_known_tests(graph);
    measure_and_verify(graph);
    defer_updates(graph);
    measure_and_verify(graph);
    return graph->polls.count > 0 ? graph : NULL;
}
