/* The outline of the C for people: its heading, a function for each procedure, and what the program says about itself.
 */
#include "compiler/emit/c_text.h"
#include "compiler/emit/study_parts.h"
#include "runtime/os/files.h"
#include "runtime/text/unicode.h"
#include "runtime/world/world_file.h"

#include <string.h>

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

static void emit_body(const Emitter *emitter, const Procedure *procedure)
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
        if (list->kind != NODE_COMMENT)
            line = node_is_block(list) && list->block->end.line ? list->block->end.line : list->place.line;
    return line;
}

static void emit_procedure(const Emitter *emitter, const Procedure *procedure)
{
    emit_comments(emitter->out, procedure->comments);
    open_function(emitter, "static ", procedure->c_name, procedure->place);
    emit_body(emitter, procedure);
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
        emit_body(emitter, tree->main);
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
    writer_line(out, "const struct karel_about karel_about = {.language = %s, .memory = %d%s};",
                tree->language == KAREL_LANGUAGE_KAREL ? "KAREL_LANGUAGE_KAREL" : "KAREL_LANGUAGE_ROBOTIN",
                tree->memory, tree->world ? ", .world = karel_world" : "");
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
