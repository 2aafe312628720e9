/* The plain C of a procedure's body: each statement as its command, each loop as a loop. */
#include "compiler/emit/c_text.h"
#include "compiler/emit/emitter.h"

#include <sys/param.h>

/* Longer chains of conditions are written a line each: an expression would be unreadable, and too deep to compile. */
enum { LONGEST_EXPRESSION = 2 };

static const char *const action_names[] = {
    [ACTION_STEP] = "step",
    [ACTION_TURN_LEFT] = "turn_left",
    [ACTION_PUT] = "put_mark",
    [ACTION_PICK] = "pick_mark",
    [ACTION_STOP] = "stop",
    [ACTION_FORWARD] = "forward",
    [ACTION_TURN_RIGHT] = "turn_right",
    [ACTION_SWITCH] = "switch_light",
};

static const char *const sense_names[] = {
    [SENSE_EAST] = "facing_east",   [SENSE_NORTH] = "facing_north", [SENSE_WEST] = "facing_west",
    [SENSE_SOUTH] = "facing_south", [SENSE_WALL] = "wall_ahead",    [SENSE_MARK] = "on_mark",
    [SENSE_HOME] = "at_home",       [SENSE_LIT] = "lit_ahead",      [SENSE_UNLIT] = "unlit_ahead",
};

Place echo_of(const Emitter *emitter, Place place)
{
    if (place.span.start && !emitter->out.bare && emitter->tree->language == KAREL_LANGUAGE_KAREL)
        place.span = span_trim(span_whole_line(place.span));
    return place;
}

/* A brace says all that a bare KONEC does. */
static Place echo_of_end(const Emitter *emitter, Place end)
{
    Place echo = echo_of(emitter, end);
    return echo.span.end == end.span.end ? (Place){.line = end.line} : echo;
}

/* For a command in the row that is written next. */
static int add_site(Emitter *emitter, Place place, int flags)
{
    Site site = {(int)(place.span.start - emitter->tree->source->text), span_length(place.span), place.line,
                 emitter->out.line, flags};
    ARRAY_PUSH(emitter->arena, emitter->emitted.sites, site);
    return emitter->emitted.sites.count - 1;
}

static const char *test_code(Emitter *emitter, const Test *test, bool skips, bool inverted)
{
    add_site(emitter, test->place, (test->negated ? SITE_NEGATED : 0) | (skips ? SITE_SKIPS : 0));
    return arena_printf(emitter->arena, "%s%s_%s()", test->negated != inverted ? "!" : "",
                        language_names[emitter->tree->language], sense_names[test->sense]);
}

static bool is_long_chain(const Test *test)
{
    for (int i = 0; test && i < LONGEST_EXPRESSION; i++)
        test = test->next;
    return test != NULL;
}

static void emit_body(Emitter *emitter, Node *body)
{
    emitter->out.indent++;
    emit_statements(emitter, body);
    emitter->out.indent--;
}

static void emit_chain(Emitter *emitter, const Block *block)
{
    Writer *out = &emitter->out;
    Test *first = block->test;
    if (is_long_chain(first)) {
        writer_row(out, first->place, "robotin_runs = %s;", test_code(emitter, first, true, false));
        for (Test *test = first->next; test; test = test->next)
            writer_row(out, test->place, "if (robotin_runs) robotin_runs = %s; else robotin_runs = 1;",
                       test_code(emitter, test, test->next || block->body, false));
        writer_line(out, "if (robotin_runs) {");
    } else if (first->next) {
        Place both = {{first->place.span.source, first->place.span.start, first->next->place.span.end},
                      first->place.line};
        const char *skipped = test_code(emitter, first, true, true);
        writer_row(out, first->next->place.line == both.line ? both : first->place, "if (%s || %s) {", skipped,
                   test_code(emitter, first->next, block->body, false));
    } else {
        bool skips = emitter->tree->language == KAREL_LANGUAGE_ROBOTIN && block->body;
        writer_row(out, echo_of(emitter, first->place), "if (%s) {", test_code(emitter, first, skips, false));
    }
}

static void emit_if(Emitter *emitter, const Block *block)
{
    emit_chain(emitter, block);
    emit_body(emitter, block->body);
    if (block->middle.line) {
        writer_row(&emitter->out, echo_of(emitter, block->middle), "} else {");
        emit_body(emitter, block->otherwise);
    }
    writer_row(&emitter->out, echo_of_end(emitter, block->end), "}");
}

static void emit_loop_head(Emitter *emitter, Node *node)
{
    Writer *out = &emitter->out;
    Block *block = node->block;
    Place echo = echo_of(emitter, node->place);
    node->site = add_site(emitter, node->place, block->test && block->test->negated ? SITE_NEGATED : 0);
    if (block->test) {
        /* The loop's site and its condition's are alike, since compilers differ in which they expand first. */
        writer_row(out, echo, "karel_while (%s) {", test_code(emitter, block->test, false, false));
    } else if (block->count == FOREVER) {
        add_site(emitter, node->place, 0);
        writer_row(out, echo, "karel_forever () {");
    } else if (emitter->out.bare) {
        writer_row(out, echo, "karel_repeat_with (karel_left[%d], %d) {", emitter->loop_level, block->count);
    } else {
        writer_row(out, echo, "karel_repeat (%d) {", block->count);
    }
}

static void emit_loop(Emitter *emitter, Node *node)
{
    Writer *out = &emitter->out;
    Block *block = node->block;
    if (emitter->options.optimise && block->region)
        writer_line(out, "if (!karel_region_%d())", block->region);
    emit_loop_head(emitter, node);
    emitter->loop_level++;
    emit_body(emitter, block->body);
    emitter->loop_level--;
    if (block->until) {
        writer_row(out, echo_of(emitter, block->end), "    if (%s)", test_code(emitter, block->until, false, false));
        writer_row(out, (Place){.line = block->end.line}, "        break;");
    }
    writer_row(out, block->until ? (Place){.line = block->end.line} : echo_of_end(emitter, block->end), "}");
}

static void emit_comment(Emitter *emitter, const Node *node)
{
    Span text = node->place.span;
    if (emitter->out.bare)
        return;
    if (span_length(text) == 0)
        writer_line(&emitter->out, "%s", "");
    else
        writer_line(&emitter->out, "/* %s */", c_comment_text(emitter->arena, text.start, text.end));
}

static void emit_statement(Emitter *emitter, Node *node)
{
    Writer *out = &emitter->out;
    switch (node->kind) {
    case NODE_COMMENT: emit_comment(emitter, node); break;
    case NODE_ACTION:
        node->site = add_site(emitter, node->place, 0);
        writer_row(out, echo_of(emitter, node->place), "%s_%s();", language_names[emitter->tree->language],
                   action_names[node->action]);
        break;
    case NODE_CALL:
        node->site = add_site(emitter, node->place, 0);
        add_site(emitter, node->place, 0); /* for the return */
        writer_row(out, echo_of(emitter, node->place), "karel_call(%s);", node->callee->c_name);
        break;
    case NODE_IF: emit_if(emitter, node->block); break;
    case NODE_REPEAT:
    case NODE_WHILE: emit_loop(emitter, node); break;
    case NODE_HURRY:
        writer_row(out, echo_of(emitter, node->place), "karel_hurry();");
        emit_statements(emitter, node->block->body);
        writer_row(out, echo_of(emitter, node->block->end), "karel_slow_down();");
        break;
    }
}

static bool is_gap(const Node *node)
{
    return node->kind == NODE_COMMENT && span_length(node->place.span) == 0;
}

void emit_statements(Emitter *emitter, Node *list)
{
    bool after_gap = true;
    for (; list; list = list->next) {
        if (!is_gap(list) || (!after_gap && list->next))
            emit_statement(emitter, list);
        after_gap = is_gap(list);
    }
}

void emit_comments(Emitter *emitter, const Node *comments)
{
    for (; comments; comments = comments->next)
        if (!is_gap(comments))
            emit_comment(emitter, comments);
}

typedef struct {
    int loop_levels;
    bool long_chain;
} Needs;

static void find_needs(const Node *list, int level, Needs *needs)
{
    for (; list; list = list->next) {
        if (!node_is_block(list))
            continue;
        needs->loop_levels = MAX(needs->loop_levels, list->kind == NODE_REPEAT ? level + 1 : 0);
        needs->long_chain |= is_long_chain(list->block->test);
        find_needs(list->block->body, level + node_is_loop(list), needs);
        find_needs(list->block->otherwise, level, needs);
    }
}

void emit_variables(Emitter *emitter, const Node *body)
{
    Needs needs = {0};
    find_needs(body, 0, &needs);
    if (needs.long_chain)
        writer_line(&emitter->out, "bool robotin_runs; /* whether the next instruction runs or is skipped */");
    if (needs.loop_levels && emitter->out.bare)
        writer_line(&emitter->out, "int karel_left[%d];", needs.loop_levels);
}
