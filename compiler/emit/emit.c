/* The outline of the C file: its heading, a function for each procedure, and what the program says about itself. */
#include "compiler/emit/c_text.h"
#include "compiler/emit/emitter.h"
#include "compiler/optimise/optimise.h"
#include "runtime/os/files.h"
#include "runtime/text/unicode.h"
#include "runtime/world/world_file.h"

#include <string.h>

enum { LONGEST_PIECE = 1024 }; /* C promises string literals of only 4095 bytes. */

typedef struct {
    const Procedure *caller;
    bool *called, *called_early; /* by index */
} Uses;

static void emit_heading(Emitter *emitter, bool has_regions)
{
    Writer *out = &emitter->out;
    const char *name = file_base_name(emitter->tree->source->name);
    const char *dot = strrchr(name, '.');
    bool plain = dot && dot > name &&
                 strspn(name, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-.") == strlen(name);
    writer_line(out, "/* %s, translated by karelc. Build: cc %s.c $(pkg-config --cflags --libs karel) */",
                c_comment_text(emitter->arena, name, strchr(name, '\0')),
                plain ? arena_copy(emitter->arena, name, (size_t)(dot - name)) : "prog");
    writer_line(out, "#include <karel.h>");
    if (has_regions)
        writer_line(out, "#include <karel_engine.h>");
    writer_end_paragraph(out);
    if (emitter->tree->preface) {
        emit_comments(emitter, emitter->tree->preface);
        writer_end_paragraph(out);
    }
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

static void emit_prototypes(Emitter *emitter, const Uses *uses, int regions)
{
    const Tree *tree = emitter->tree;
    int first_line = emitter->out.line;
    ARRAY_EACH (Procedure *, each, tree->procedures)
        if (uses->called_early[(*each)->index])
            writer_line(&emitter->out, "static void %s(void);", (*each)->c_name);
    for (int number = 1; number <= regions; number++)
        writer_line(&emitter->out, "bool karel_region_%d(void);", number);
    if (emitter->out.line > first_line)
        writer_end_paragraph(&emitter->out);
}

static void emit_body(Emitter *emitter, const Procedure *procedure)
{
    emit_variables(emitter, procedure->body);
    if (emitter->options.optimise && procedure->region) {
        writer_line(&emitter->out, "if (karel_region_%d())", procedure->region);
        writer_line(&emitter->out, "    return;");
    }
    emit_statements(emitter, procedure->body);
}

static void open_function(Emitter *emitter, const char *linkage, const char *name, Place place)
{
    writer_row(&emitter->out, echo_of(emitter, place), "%svoid %s(void)", linkage, name);
    writer_row(&emitter->out, (Place){.line = place.line}, "{");
    emitter->out.indent++;
}

static void close_function(Emitter *emitter, int line)
{
    emitter->out.indent--;
    writer_row(&emitter->out, (Place){.line = line}, "}");
    writer_end_paragraph(&emitter->out);
}

/* For a body that no KONEC closes. */
static int last_line(const Node *list, int line)
{
    for (; list; list = list->next)
        if (list->kind != NODE_COMMENT)
            line = node_is_block(list) && list->block->end.line ? list->block->end.line : list->place.line;
    return line;
}

static void emit_procedure(Emitter *emitter, const Procedure *procedure)
{
    emit_comments(emitter, procedure->comments);
    open_function(emitter, "static ", procedure->c_name, procedure->place);
    emit_body(emitter, procedure);
    close_function(emitter,
                   procedure->end.line ? procedure->end.line : last_line(procedure->body, procedure->place.line));
}

static void emit_main(Emitter *emitter, const Uses *uses)
{
    const Tree *tree = emitter->tree;
    const Node *first = nodes_first_statement(tree->main->body);
    int line = first ? first->place.line : tree->entry->place.line;
    open_function(emitter, "", tree->main->c_name, (Place){.line = line});
    if (tree->entry != tree->main)
        writer_row(&emitter->out, (Place){.line = line}, "%s();", tree->entry->c_name);
    else
        emit_body(emitter, tree->main);
    ARRAY_EACH (Procedure *, each, tree->procedures)
        if (!uses->called[(*each)->index])
            writer_line(&emitter->out, "(void)%s; /* never called */", (*each)->c_name);
    close_function(emitter, last_line(tree->main->body, line));
}

static void emit_world(Emitter *emitter)
{
    const char *text = world_text(emitter->arena, emitter->tree->world);
    writer_line(&emitter->out, "static const char *const karel_world[] = {");
    for (const char *end = strchr(text, '\0'), *at = text; at < end; text = at) {
        while (unicode_next(&at, end) != '\n' && at - text < LONGEST_PIECE)
            continue;
        writer_line(&emitter->out, "    %s,", c_string(emitter->arena, text, at));
    }
    writer_line(&emitter->out, "    0,");
    writer_line(&emitter->out, "};");
}

static void emit_about(Emitter *emitter)
{
    const Tree *tree = emitter->tree;
    if (tree->world)
        emit_world(emitter);
    writer_line(&emitter->out, "const struct karel_about karel_about = {.language = %s, .memory = %d%s};",
                tree->language == KAREL_LANGUAGE_KAREL ? "KAREL_LANGUAGE_KAREL" : "KAREL_LANGUAGE_ROBOTIN",
                tree->memory, tree->world ? ", .world = karel_world" : "");
}

static void emit_region_apart(Emitter *emitter, const Graph *graph, int number)
{
    Emitter apart = *emitter;
    writer_open(&apart.out);
    emit_region(&apart, graph, number);
    ARRAY_PUSH(emitter->arena, emitter->emitted.regions, (RegionText){writer_close(&apart.out), graph->layout.count});
}

Emitted emit_c(Arena *arena, Tree *tree, EmitOptions options)
{
    bool to_study = options.target == C_TO_STUDY || options.target == C_FOR_WINDOW;
    const char *name = tree->source->name;
    Emitter emitter = {.arena = arena,
                       .tree = tree,
                       .options = options,
                       .out = {.arena = arena, .bare = !to_study, .echoes = options.target == C_TO_STUDY}};
    if (options.line_directives)
        emitter.out.line_file = c_string(arena, name, strchr(name, '\0'));
    writer_open(&emitter.out);
    if (!tree->main->c_name)
        c_name_procedures(arena, tree);
    Regions regions = options.optimise ? optimise(arena, tree) : (Regions){0};

    if (to_study)
        emit_heading(&emitter, regions.count > 0);
    Uses uses = find_uses(arena, tree);
    emit_prototypes(&emitter, &uses, regions.count);
    ARRAY_EACH (Procedure *, each, tree->procedures)
        emit_procedure(&emitter, *each);
    emit_main(&emitter, &uses);
    for (int i = 0; i < regions.count; i++)
        (options.target == C_FOR_CC ? emit_region_apart : emit_region)(&emitter, regions.items[i], i + 1);
    if (options.target != C_FOR_LIBTCC)
        emit_about(&emitter);
    emitter.emitted.text = writer_close(&emitter.out);
    return emitter.emitted;
}
