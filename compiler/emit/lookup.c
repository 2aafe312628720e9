/* The C of a look-up: its table, and the loop that follows it. See optimise/lookup.c. */
#include "compiler/emit/emit.h"

#include <limits.h>
#include <stb_ds.h>

/* The rules of a row. Each counts its next row from this one, so like code has like lines, and they are written once.
 * That mostly keeps even a large program's in the processor's nearest cache. */
typedef struct {
    struct karel_rule rules[RULES_A_ROW];
} Line;

/* A square is an index into its line as it is. So a wall's rule lies in the last place of a later line. */
enum { LINE_LENGTH = 13, LINES_TO_WALL = KAREL_WALL / LINE_LENGTH };
_Static_assert(KAREL_WALL % LINE_LENGTH == LINE_LENGTH - 1 && MOST_CAPACITY < LINE_LENGTH - 1, "no two rules collide");

static struct karel_rule packed(const Rule *rule, int row)
{
    if (rule->cost.steps == 0)
        return (struct karel_rule){0};
    return (struct karel_rule){(int)KAREL_COST(rule->cost.steps, rule->cost.actions),
                               rule->row - row,
                               board_offset(rule->move),
                               (karel_square)rule->square,
                               (signed char)(MOST_CAPACITY + 1 - rule->capacity),
                               (short)(rule->counter - NO_COUNTER)};
}

static void emit_rule(Writer *out, int place, const struct karel_rule *rule)
{
    if (rule->cost)
        writer_line(out, "    [%d] = {%d, %d, %d, %d, %d, %d},", place, rule->cost, rule->rows, rule->move,
                    rule->square, rule->spare, rule->counter);
}

static void emit_rules(Writer *out, const Lookup *lookup, const Tree *tree, const Sites *sites)
{
    struct {
        Line key;
    } *lines = NULL;
    writer_line(out, "static const int karel_rows[] = {");
    for (int row = 0; row < lookup->rows.count; row++) {
        Line line;
        for (int place = 0; place < RULES_A_ROW; place++)
            line.rules[place] = packed(&lookup->rules.items[row * RULES_A_ROW + place], row);
        if (hmgeti(lines, line) < 0)
            hmputs(lines, (__typeof__(*lines)){line});
        Place echo = {.span = echo_of_site(out, tree, sites, lookup->rows.items[row].site).span};
        writer_row(out, echo, "    %d,", (int)hmgeti(lines, line) * LINE_LENGTH);
    }
    writer_line(out, "};");
    int count = (int)hmlen(lines);
    writer_line(out, "static const struct karel_rule karel_rules[] = {");
    for (int i = 0; i < count; i++)
        for (int place = 0; place < RULES_A_ROW; place++)
            emit_rule(out, i * LINE_LENGTH + square_of_rule(place), &lines[i].key.rules[place]);
    writer_line(out, "    [%d] = {0},", (count + LINES_TO_WALL) * LINE_LENGTH);
    writer_line(out, "};");
    writer_end_paragraph(out);
    hmfree(lines);
}

static void emit_loop(Writer *out)
{
    writer_line(out, "do {");
    out->indent++;
    writer_line(out, "register const struct karel_rule *rule = karel_rules + *row + *at;");
    writer_line(out, "register int *counter = left + rule->counter;");
    writer_line(out, "if (KAREL_RARELY(rule->spare < least_spare || *counter == 1)) break;");
    writer_line(out, "*at = rule->square;");
    writer_line(out, "at += rule->move;");
    writer_line(out, "row += rule->rows;");
    writer_line(out, "--*counter;");
    writer_line(out, "fuel -= rule->cost;");
    out->indent--;
    writer_line(out, "} while (fuel >= 0);");
}

/* The first of its counters is for the rules that end no pass, and outlasts any tank of fuel. */
static void emit_function(Writer *out, int counters)
{
    writer_line(out, "int karel_run_lookup(int poll)");
    writer_line(out, "{");
    out->indent++;
    writer_line(out, "register karel_square *at = karel_now.at;");
    writer_line(out, "register long long fuel = karel_now.fuel;");
    writer_line(out, "register const int *row = karel_rows + poll;");
    writer_line(out, "int least_spare = %d - karel_now.capacity;", MOST_CAPACITY + 1);
    writer_line(out, "int left[%d];", 1 + counters);
    writer_line(out, "left[0] = %d;", INT_MAX);
    for (int i = 0; i < counters; i++)
        writer_line(out, "left[%d] = karel_now.left[%d];", 1 + i, i);
    emit_loop(out);
    for (int i = 0; i < counters; i++)
        writer_line(out, "karel_now.left[%d] = left[%d];", i, 1 + i);
    writer_line(out, "karel_now.at = at;");
    writer_line(out, "karel_now.fuel = fuel;");
    writer_line(out, "return (int)(row - karel_rows);");
    out->indent--;
    writer_line(out, "}");
    writer_end_paragraph(out);
}

EmittedRegion emit_lookup(Writer *out, const Lookup *lookup, const Tree *tree, const Sites *sites)
{
    const Graph *graph = lookup->graph;
    emit_rules(out, lookup, tree, sites);
    emit_function(out, graph->counters);
    int count = lookup->rows.count;
    struct karel_exit *exits = ARENA_NEW(graph->arena, struct karel_exit, count);
    for (int i = 0; i < count; i++) {
        const LookupRow *row = &lookup->rows.items[i];
        int ahead = board_offset(point_ahead((Point){0, 0}, row->heading));
        exits[i] = (struct karel_exit){row->site, row->scope, row->heading, row->looks_ahead ? -ahead : 0, 0};
    }
    struct karel_region tables = {
        .exits = exits, .scopes = graph->scopes.items, .polls = count, .steps = MOST_RULE_STEPS, .room = graph->room};
    return (EmittedRegion){"lookup", tables, count, graph->scopes.count};
}
