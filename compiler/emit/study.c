/* The C for people: a function for each procedure, each statement as its command, and each loop as a loop. */
#include "compiler/emit/emit.h"
#include "runtime/os/files.h"

typedef struct {
    Writer *out;
    const Tree *tree;
    Site *sites; /* or NULL */
    bool counted;
    int counters; /* of the for loops round what is written next */
} Emitter;

/* Longer chains of conditions are written a line each: an expression would be unreadable, and too deep to compile. */
enum { LONGEST_EXPRESSION = 2 };

/* A Karel line is echoed whole, with its comment. */
static Place echo_of(const Tree *tree, Place place)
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

static void emit_statements(const Emitter *emitter, const Node *list);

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

static void emit_statements(const Emitter *emitter, const Node *list)
{
    bool after_gap = true;
    for (; list; list = list->next) {
        if (!is_gap(list) || (!after_gap && list->next))
            emit_statement(emitter, list);
        after_gap = is_gap(list);
    }
}

static void emit_comments(Writer *out, const Node *comments)
{
    for (; comments; comments = comments->next)
        if (!is_gap(comments))
            emit_comment(out, comments);
}

static void find_long_chain(Node *node, void *found)
{
    if (node->kind == NODE_IF && is_long_chain(node->block->test))
        *(bool *)found = true;
}

static void emit_variables(const Emitter *emitter, Node *body)
{
    bool long_chain = false;
    nodes_visit(body, find_long_chain, &long_chain);
    if (long_chain)
        writer_line(emitter->out, "bool robotin_runs; /* whether the next instruction runs or is skipped */");
}

enum { LONGEST_PIECE = 1024 }; /* C promises string literals of only 4095 bytes. */

typedef struct {
    const Procedure *caller;
    bool *called, *called_early; /* by index */
} Uses;

static void emit_heading(Writer *out, const Tree *tree)
{
    const char *name = file_base_name(tree->source->name);
    const char *dot = strrchr(name, '.');
    bool plain = dot && dot > name &&
                 strspn(name, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-.") == strlen(name);
    writer_line(out, "/* %s, translated by karelc. To run it: karelc %s.c */",
                c_comment_text(out->arena, name, strchr(name, '\0')),
                plain ? arena_copy(out->arena, name, (size_t)(dot - name)) : "prog");
    writer_line(out, "#include <karel.h>");
}

static void note_call(Node *node, void *context)
{
    Uses *uses = context;
    if (node->kind != NODE_CALL || node->callee == uses->caller)
        return;
    uses->called[node->callee->index] = true;
    uses->called_early[node->callee->index] |= node->callee->index > uses->caller->index;
}

/* With --entry the main program is left out, and its calls with it. */
static Uses find_uses(Arena *arena, const Tree *tree)
{
    int count = tree->procedures.count + 1;
    Uses uses = {.called = ARENA_NEW(arena, bool, count), .called_early = ARENA_NEW(arena, bool, count)};
    uses.called[tree->entry->index] = true;
    for (int i = 0; i < count; i++) {
        uses.caller = i < tree->procedures.count ? tree->procedures.items[i] : tree->entry;
        nodes_visit(uses.caller->body, note_call, &uses);
    }
    return uses;
}

static void emit_prototypes(const Emitter *emitter, const Uses *uses)
{
    const Tree *tree = emitter->tree;
    int first_line = emitter->out->line;
    ARRAY_EACH (Procedure *, each, tree->procedures)
        if (uses->called_early[(*each)->index])
            writer_line(emitter->out, "static void %s(void);", (*each)->c_name);
    if (emitter->out->line > first_line)
        writer_end_paragraph(emitter->out);
}

static void emit_procedure_body(const Emitter *emitter, const Procedure *procedure)
{
    emit_variables(emitter, procedure->body);
    emit_statements(emitter, procedure->body);
}

static void open_function(const Emitter *emitter, const char *linkage, const char *name, Place place)
{
    writer_row(emitter->out, echo_of(emitter->tree, place), "%svoid %s(void)", linkage, name);
    writer_row(emitter->out, (Place){.line = place.line}, "{");
    emitter->out->indent++;
}

static void close_function(const Emitter *emitter, int line)
{
    emitter->out->indent--;
    writer_row(emitter->out, (Place){.line = line}, "}");
    writer_end_paragraph(emitter->out);
}

/* For a body that no KONEC closes. */
static int last_line(const Node *list, int line)
{
    for (; list; list = list->next)
        if (node_is_block(list) && list->block->end.line)
            line = list->block->end.line;
        else if (list->kind != NODE_COMMENT)
            line = list->place.line;
    return line;
}

static void emit_procedure(const Emitter *emitter, const Procedure *procedure)
{
    emit_comments(emitter->out, procedure->comments);
    open_function(emitter, "static ", procedure->c_name, procedure->place);
    emit_procedure_body(emitter, procedure);
    close_function(emitter,
                   procedure->end.line ? procedure->end.line : last_line(procedure->body, procedure->place.line));
}

static void emit_main(const Emitter *emitter, const Uses *uses)
{
    const Tree *tree = emitter->tree;
    const Node *first = nodes_first_statement(tree->main->body);
    int line = first ? first->place.line : tree->entry->place.line;
    open_function(emitter, "", tree->main->c_name, (Place){.line = line});
    if (tree->entry != tree->main)
        writer_row(emitter->out, (Place){.line = line}, "%s();", tree->entry->c_name);
    else
        emit_procedure_body(emitter, tree->main);
    ARRAY_EACH (Procedure *, each, tree->procedures)
        if (!uses->called[(*each)->index])
            writer_line(emitter->out, "(void)%s; /* never called */", (*each)->c_name);
    close_function(emitter, last_line(tree->main->body, line));
}

static void emit_world(Writer *out, const Tree *tree)
{
    const char *text = world_text(out->arena, tree->world);
    writer_line(out, "static const char *const karel_world[] = {");
    for (const char *end = strchr(text, '\0'), *at = text; at < end; text = at) {
        while (unicode_next(&at, end) != '\n' && at - text < LONGEST_PIECE)
            continue;
        writer_line(out, "    %s,", c_string(out->arena, text, at));
    }
    writer_line(out, "    0,");
    writer_line(out, "};");
}

void emit_about(Writer *out, const Tree *tree)
{
    if (tree->world)
        emit_world(out, tree);
    const char *language = tree->language == KAREL_LANGUAGE_KAREL ? "KAREL_LANGUAGE_KAREL" : "KAREL_LANGUAGE_ROBOTIN";
    const char *world = tree->world ? ", .world = karel_world" : "";
    writer_line(out, "const struct karel_about karel_about = {.language = %s, .memory = %d%s};", language, tree->memory,
                world);
}

static void emit_functions(Writer *out, Tree *tree, Site *sites, bool counted)
{
    Emitter emitter = {out, tree, sites, .counted = counted};
    c_name_procedures(out->arena, tree);
    writer_end_paragraph(out);
    if (tree->preface) {
        emit_comments(out, tree->preface);
        writer_end_paragraph(out);
    }
    Uses uses = find_uses(out->arena, tree);
    emit_prototypes(&emitter, &uses);
    ARRAY_EACH (Procedure *, each, tree->procedures)
        emit_procedure(&emitter, *each);
    emit_main(&emitter, &uses);
}

void emit_study(Writer *out, Tree *tree, Site *sites, bool counted)
{
    emit_heading(out, tree);
    emit_functions(out, tree, sites, counted);
    writer_line(out, "/* For karelc: the language and the size of the original%s. */",
                tree->world ? ", and the world to run in" : "");
    emit_about(out, tree);
}

void emit_to_go_on_with(Writer *out, Tree *tree, Site *sites)
{
    writer_line(out, "#include <karel.h>");
    writer_line(out, "#include <stdio.h>");
    emit_functions(out, tree, sites, false);
    if (tree->language == KAREL_LANGUAGE_ROBOTIN)
        writer_line(out, "const struct karel_about karel_about = {.language = KAREL_LANGUAGE_ROBOTIN};");
}
