/* A test with no pattern costs the processor a wrong guess every other time, and then a region is no faster than an
 * interpreter. This pass makes a form of the hot code that has no branch to guess.
 *
 * All that a robot does between two looks at the world is fixed by where it is in the program, its heading, and what it
 * saw. So the code becomes a table, with a row for each statement and heading, and in it a rule for each thing that a
 * square can hold. A rule says what to leave on that square, where to look next, in which row, and at what cost.
 *
 *     KDYZ JE ZNACKA          row 0, on the robot's square     none: leave 1, look ahead, row 1, 2 steps
 *       ZVEDNI                                                 1:    leave 0, look ahead, row 1, 2 steps
 *     KONEC JINAK
 *       POLOZ
 *     KONEC
 *     KDYZ NENI ZED           row 1, on the square ahead       wall: look back, …
 *       KROK                                                   none: leave 1, look ahead, … on through the next pass
 *     KONEC
 *
 * A row that asks about a wall looks at the square ahead, and so knows its marks too if the robot steps there. That
 * makes one look-up for each move. The rules are found by running the graph on each thing that the square can hold.
 * What no rule can do (a call that is not inlined, the start or end of a counted loop, JE DOMOV) is handed over.
 *
 * Each look-up waits for the one before, so where the processor does guess right, this is the slower form. Only a
 * clock can tell: see runtime/run/race.h. */
#include "compiler/optimise/optimise.h"

typedef struct {
    const Graph *graph;
    bool *has_rows; /* by op */
    ARRAY(int) visits;
} Starts;

/* The robot on its way through a rule. Places are counted from the square that the row looks at. */
typedef struct {
    int op;
    Heading heading;
    Point at, start;
    Rule rule;
} Robot;

static const Point LOOKED_AT = {0, 0};

static bool looks_ahead(const Graph *graph, int visit)
{
    return graph->ops.items[graph->ops.items[visit].next.to].kind == OP_IF_OPEN;
}

/* Returns the edge that the op takes, or NULL if one rule cannot go so far. */
static const Edge *run_op(const Op *op, Robot *robot)
{
    Rule *rule = &robot->rule;
    Point ahead = point_ahead(robot->at, robot->heading);
    bool sees_marks = point_equal(robot->at, LOOKED_AT);
    switch (op->kind) {
    case OP_JOIN:
    case OP_VISIT:
    case OP_POLL: break;
    case OP_TURN: robot->heading = heading_turned(robot->heading, op->left_turns); break;
    case OP_IF_FACING: return op->facing == robot->heading ? &op->next : &op->other;
    case OP_MOVE: robot->at = ahead; break;
    case OP_MARK:
        rule->square += op->change;
        rule->capacity = MAX(rule->capacity, op->change > 0 ? rule->square : 0);
        break;
    case OP_IF_OPEN:
        if (point_equal(ahead, LOOKED_AT))
            return rule->square == KAREL_WALL ? &op->other : &op->next;
        return point_equal(ahead, robot->start) ? &op->next : NULL;
    case OP_IF_MARK:
    case OP_NEED_MARKS:
        if (!sees_marks)
            return NULL;
        return rule->square > 0 ? &op->next : &op->other;
    case OP_NEED_SPACE: return sees_marks && rule->square < MOST_CAPACITY ? &op->next : NULL;
    case OP_IF_AGAIN:
        if (rule->counter != NO_COUNTER)
            return NULL;
        rule->counter = op->loop.counter;
        break;
    default: return NULL;
    }
    return &op->next;
}

/* The robot as it stands at the last statement that it can come to. */
static Robot run_far(const Graph *graph, Robot robot)
{
    for (Robot last = robot;;) {
        const Op *op = &graph->ops.items[robot.op];
        if (op->kind == OP_VISIT)
            last = robot;
        const Edge *edge = run_op(op, &robot);
        if (!edge || robot.rule.cost.steps + edge->cost.steps > MOST_RULE_STEPS)
            return last;
        robot.op = edge->to;
        robot.rule.cost = cost_sum(robot.rule.cost, edge->cost);
    }
}

/* The robot at the end of a rule. */
static Robot follow_rule(const Graph *graph, int visit, Heading heading, int place)
{
    bool ahead = looks_ahead(graph, visit);
    Point start = ahead ? point_ahead(LOOKED_AT, heading_turned(heading, 2)) : LOOKED_AT;
    int square = square_of_rule(place);
    Robot robot = {visit, heading, start, start, {.square = square, .counter = NO_COUNTER}};
    return square == KAREL_WALL && !ahead ? robot : run_far(graph, robot);
}

static void add_start(Starts *starts, int visit)
{
    if (!starts->has_rows[visit])
        ARRAY_PUSH(starts->graph->arena, starts->visits, visit);
    starts->has_rows[visit] = true;
}

/* So that a run can come in at the statement that the edge leads to. */
static void add_entrance(Starts *starts, Edge edge)
{
    const Op *ops = starts->graph->ops.items;
    while (edge.to != NO_OP && ops[edge.to].kind == OP_JOIN)
        edge = ops[edge.to].next;
    if (edge.to != NO_OP && ops[edge.to].kind == OP_VISIT)
        add_start(starts, edge.to);
}

/* The statements that need rows: those at which a run comes in, and those at which a rule ends. */
static Starts find_starts(const Graph *graph)
{
    Starts starts = {graph, .has_rows = ARENA_NEW(graph->arena, bool, graph->ops.count)};
    ARRAY_EACH (const Op, op, graph->ops) {
        if (op->kind == OP_POLL || op->kind == OP_RESUME || op->kind == OP_IF_HOME)
            add_entrance(&starts, op->next);
        if (op->kind == OP_IF_AGAIN || op->kind == OP_IF_HOME)
            add_entrance(&starts, op->other);
    }
    for (int i = 0; i < starts.visits.count; i++)
        for (Heading heading = HEADING_EAST; heading < HEADING_COUNT; heading++)
            for (int place = 0; place < RULES_A_ROW; place++)
                add_start(&starts, follow_rule(graph, starts.visits.items[i], heading, place).op);
    return starts;
}

static void add_row(Lookup *lookup, int visit, Heading heading, const int *first_rows)
{
    const Graph *graph = lookup->graph;
    const Op *op = &graph->ops.items[visit];
    ARRAY_PUSH(graph->arena, lookup->rows, (LookupRow){op->site, op->scope, heading, looks_ahead(graph, visit)});
    for (int place = 0; place < RULES_A_ROW; place++) {
        Robot end = follow_rule(graph, visit, heading, place);
        end.rule.row = first_rows[end.op] + (int)end.heading;
        end.rule.move = looks_ahead(graph, end.op) ? point_ahead(end.at, end.heading) : end.at;
        ARRAY_PUSH(graph->arena, lookup->rules, end.rule);
    }
}

/* Rows are in the order of the code, so that in like code a rule leads equally far on. */
static Lookup *lookup_of(Starts starts)
{
    const Graph *graph = starts.graph;
    int *first_rows = ARENA_NEW(graph->arena, int, graph->ops.count);
    for (int op = 1; op < graph->ops.count; op++)
        first_rows[op] = first_rows[op - 1] + (starts.has_rows[op - 1] ? HEADING_COUNT : 0);
    Lookup *lookup = ARENA_NEW(graph->arena, Lookup, 1);
    lookup->graph = graph;
    for (int op = 0; op < graph->ops.count; op++)
        for (Heading heading = HEADING_EAST; heading < HEADING_COUNT && starts.has_rows[op]; heading++)
            add_row(lookup, op, heading, first_rows);
    verify_lookup(lookup);
    return lookup;
}

/* In visits to sites: a hand-over costs about so many, and a wrong guess at least so many. */
enum { HAND_OVER_VISITS = 100, WRONG_GUESS_VISITS = 40 };

/* Whether tests that go both ways are frequent, and what must be handed over is rare. */
static bool may_pay(const Graph *graph, const Tree *tree, const Profile *profile)
{
    bool *counted = ARENA_NEW(graph->arena, bool, tree->main->return_site + 1);
    double hand_overs = 0;
    double doubts = 0;
    ARRAY_EACH (const Op, op, graph->ops) {
        bool is_test = op->kind == OP_IF_MARK || op->kind == OP_IF_OPEN;
        bool hands_over = op->kind == OP_CALL || op->kind == OP_IF_HOME || op->kind == OP_COUNT_FROM;
        if (!(is_test || hands_over) || counted[op->site])
            continue;
        counted[op->site] = true;
        double times = profile_times(profile, op->site);
        if (is_test)
            doubts += times * MIN(op->no_share, 1 - op->no_share);
        else if (op->kind == OP_COUNT_FROM)
            hand_overs += profile_times(profile, op->site + 1) / op->loop.passes;
        else
            hand_overs += times;
    }
    return hand_overs * HAND_OVER_VISITS < profile->times && doubts * WRONG_GUESS_VISITS > profile->times;
}

Lookup *tabulate(Arena *arena, const Tree *tree, const Profile *profile)
{
    const Graph *graph = tree->language == KAREL_LANGUAGE_KAREL ? lower_flat(arena, tree, profile) : NULL;
    if (!graph || !may_pay(graph, tree, profile))
        return NULL;
    Starts starts = find_starts(graph);
    int rows = starts.visits.count * HEADING_COUNT;
    return rows > 0 && rows <= MOST_ROWS ? lookup_of(starts) : NULL;
}
