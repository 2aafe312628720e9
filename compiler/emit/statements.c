/* The C for people of a procedure's body: each statement as its command, each loop as a loop. */
#include "compiler/emit/c_text.h"
#include "compiler/emit/study_parts.h"

/* Longer chains of conditions are written a line each: an expression would be unreadable, and too deep to compile. */
enum { LONGEST_EXPRESSION = 2 };

Place echo_of(const Tree *tree, Place place)
{
    if (place.span.start && tree->language == KAREL_LANGUAGE_KAREL)
        place.span = span_trim(span_whole_line(place.span));
    return place;
}

static Place echo_of_node(const Emitter *emitter, ShortPlace place)
{
    return echo_of(emitter->tree, tree_place(emitter->tree, place));
}

/* A brace says all that a bare KONEC does. */
static Place echo_of_end(const Emitter *emitter, ShortPlace end)
{
    Place echo = echo_of_node(emitter, end);
    return echo.span.end == tree_place(emitter->tree, end).span.end ? (Place){.line = end.line} : echo;
}

/* For a command in the row that is written next. */
static void note_line(const Emitter *emitter, int site)
{
    if (emitter->sites)
        emitter->sites[site].c_line = emitter->out->line;
}

static const char *test_code(const Emitter *emitter, const Test *test, bool inverted)
{
    note_line(emitter, test->site);
    return arena_printf(emitter->out->arena, "%s%s_%s()", test->negated != inverted ? "!" : "",
                        language_names[emitter->tree->language], c_sense_names[test->sense]);
}

static bool is_long_chain(const Test *test)
{
    for (int i = 0; test && i < LONGEST_EXPRESSION; i++)
        test = test->next;
    return test != NULL;
}

static void emit_body(const Emitter *emitter, const Node *body)
{
    emitter->out->indent++;
    emit_statements(emitter, body);
    emitter->out->indent--;
}

static void emit_chain(const Emitter *emitter, const Block *block)
{
    Writer *out = emitter->out;
    Test *first = block->test;
    if (is_long_chain(first)) {
        writer_row(out, echo_of_node(emitter, first->place), "robotin_runs = %s;", test_code(emitter, first, false));
        for (Test *test = first->next; test; test = test->next)
            writer_row(out, echo_of_node(emitter, test->place), "robotin_runs = !robotin_runs || %s;",
                       test_code(emitter, test, false));
        writer_line(out, "if (robotin_runs) {");
    } else if (first->next) {
        Place echo = echo_of_node(emitter, first->place);
        if (first->next->place.line == echo.line)
            echo.span.end = first->next->place.start + first->next->place.length;
        const char *skipped = test_code(emitter, first, true);
        writer_row(out, echo, "if (%s || %s) {", skipped, test_code(emitter, first->next, false));
    } else {
        writer_row(out, echo_of_node(emitter, first->place), "if (%s) {", test_code(emitter, first, false));
    }
}

static void emit_if(const Emitter *emitter, const Block *block)
{
    emit_chain(emitter, block);
    emit_body(emitter, block->body);
    if (block->middle.line) {
        writer_row(emitter->out, echo_of_node(emitter, block->middle), "} else {");
        emit_body(emitter, block->otherwise);
    }
    writer_row(emitter->out, echo_of_end(emitter, block->end), "}");
}

static bool is_do_while(const Emitter *emitter, const Block *block)
{
    return !emitter->counted && block->until && !block->test && block->count == FOREVER;
}

static void emit_loop_head(const Emitter *emitter, const Node *node)
{
    Writer *out = emitter->out;
    const Block *block = node->block;
    Place echo = echo_of_node(emitter, node->place);
    const char *counter = c_counter_name(out->arena, emitter->counters);
    note_line(emitter, node->site);
    note_line(emitter, node->site + 1);
    if (block->test)
        writer_row(out, echo, "%s (%s) {", emitter->counted ? "karel_while" : "while",
                   test_code(emitter, block->test, false));
    else if (is_do_while(emitter, block))
        writer_row(out, echo, "do {");
    else if (block->count == FOREVER)
        writer_row(out, echo, "%s {", emitter->counted ? "karel_forever ()" : "while (true)");
    else if (emitter->counted)
        writer_row(out, echo, "karel_repeat (%d) {", block->count);
    else
        writer_row(out, echo, "for (int %s = 0; %s < %d; %s++) {", counter, counter, block->count, counter);
}

static void emit_loop(const Emitter *emitter, const Node *node)
{
    Writer *out = emitter->out;
    const Block *block = node->block;
    Emitter inside = *emitter;
    inside.counters += node_is_counted(node);
    emit_loop_head(emitter, node);
    emit_body(&inside, block->body);
    if (is_do_while(emitter, block)) {
        writer_row(out, echo_of_node(emitter, block->end), "} while (%s);", test_code(emitter, block->until, true));
    } else if (block->until) {
        writer_row(out, echo_of_node(emitter, block->end), "    if (%s)", test_code(emitter, block->until, false));
        writer_row(out, (Place){.line = block->end.line}, "        break;");
        writer_row(out, (Place){.line = block->end.line}, "}");
    } else {
        writer_row(out, echo_of_end(emitter, block->end), "}");
    }
}

static void emit_comment(Writer *out, const Node *node)
{
    ShortPlace text = node->place;
    if (text.length == 0)
        writer_line(out, "%s", "");
    else
        writer_line(out, "/* %s */", c_comment_text(out->arena, text.start, text.start + text.length));
}

static void emit_statement(const Emitter *emitter, const Node *node)
{
    Writer *out = emitter->out;
    switch (node->kind) {
    case NODE_COMMENT: emit_comment(out, node); break;
    case NODE_ACTION:
        note_line(emitter, node->site);
        writer_row(out, echo_of_node(emitter, node->place), "%s_%s();", language_names[emitter->tree->language],
                   c_action_names[node->action]);
        break;
    case NODE_CALL:
        note_line(emitter, node->site);
        writer_row(out, echo_of_node(emitter, node->place), emitter->counted ? "karel_call(%s);" : "%s();",
                   node->callee->c_name);
        break;
    case NODE_IF: emit_if(emitter, node->block); break;
    case NODE_REPEAT:
    case NODE_WHILE: emit_loop(emitter, node); break;
    case NODE_HURRY:
        writer_row(out, echo_of_node(emitter, node->place), "karel_hurry();");
        emit_statements(emitter, node->block->body);
        writer_row(out, echo_of_node(emitter, node->block->end), "karel_slow_down();");
        break;
    }
}

static bool is_gap(const Node *node)
{
    return node->kind == NODE_COMMENT && node->place.length == 0;
}

void emit_statements(const Emitter *emitter, const Node *list)
{
    bool after_gap = true;
    for (; list; list = list->next) {
        if (!is_gap(list) || (!after_gap && list->next))
            emit_statement(emitter, list);
        after_gap = is_gap(list);
    }
}

void emit_comments(Writer *out, const Node *comments)
{
    for (; comments; comments = comments->next)
        if (!is_gap(comments))
            emit_comment(out, comments);
}

static void find_long_chain(Node *node, void *found)
{
    *(bool *)found |= node->kind == NODE_IF && is_long_chain(node->block->test);
}

void emit_variables(const Emitter *emitter, Node *body)
{
    bool long_chain = false;
    nodes_visit(body, find_long_chain, &long_chain);
    if (long_chain)
        writer_line(emitter->out, "bool robotin_runs; /* whether the next instruction runs or is skipped */");
}
