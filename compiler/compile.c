#include "compiler/compile.h"

#include "compiler/backend/in_memory.h"
#include "compiler/emit/emit.h"
#include "runtime/os/files.h"
#include "runtime/text/decode.h"

#include <string.h>

/* Inlined commands do not poll, so MOST_DEPTH returns through this many actions must fit the lower half of the fuel. */
enum { MOST_INLINED_BY_CC = 1000, MOST_INLINED_BY_LIBTCC = 4000 };

/* Plain code makes about this many steps in the time that optimising takes. */
enum { SHORT_RUN = 150000, SHORT_RUN_A_STATEMENT = 300 };

bool is_c_file(const char *path)
{
    return path && file_has_ending(path, ".c");
}

bool compile_inlines(const Tree *tree, bool for_libtcc)
{
    return !tree->entry->region && tree->memory <= (for_libtcc ? MOST_INLINED_BY_LIBTCC : MOST_INLINED_BY_CC);
}

Tree *compile_source(const Compilation *compilation, const Source *source, Setup *setup)
{
    int errors = setup->diagnostics.errors;
    FrontOptions front = compilation->front;
    front.entry = compilation->loader.entry;
    Tree *tree = front_parse(source, front, &setup->diagnostics);
    setup->program = (Program){.language = tree->language,
                               .memory = tree->memory,
                               .nesting = tree->nesting,
                               .source = source,
                               .world = tree->world};
    if (compilation->loader.path && (!tree->entry || (front.entry && setup->diagnostics.errors == errors)))
        ARRAY_EACH (Procedure *, each, tree->procedures)
            ARRAY_PUSH(setup->arena, setup->entries,
                       arena_copy(setup->arena, (*each)->name.start, (size_t)span_length((*each)->name)));
    return setup->diagnostics.errors == errors ? tree : NULL;
}

Tree *compile_tree(const Compilation *compilation, Setup *setup)
{
    const Source *source = source_load(compilation->path, compilation->encoding, &setup->diagnostics);
    return source ? compile_source(compilation, source, setup) : NULL;
}

void compile_listing(Tree *tree, Setup *setup)
{
    Program *program = &setup->program;
    Emitted shown = emit_c(setup->arena, tree, (EmitOptions){.target = C_FOR_WINDOW});
    program->c_source = source_of_text(setup->arena, "C", shown.text);
    program->sites = shown.sites.items;
    program->site_count = shown.sites.count;
    program->tints = front_tints(setup->arena, tree->source, tree->language);
}

typedef struct {
    Tree *tree;
    Setup *setup;
    ProgramMain *main;
} Optimised;

static ProgramMain *optimised_main(void *context)
{
    Optimised *optimised = context;
    Setup *setup = optimised->setup;
    if (!optimised->main) {
        Tree *tree = optimised->tree;
        Emitted emitted = emit_c(setup->arena, tree, (EmitOptions){.target = C_FOR_LIBTCC, .optimise = true});
        optimised->main = compile_in_memory(emitted.text, compile_inlines(tree, true), &setup->diagnostics);
    }
    return optimised->main ? optimised->main : setup->program.main;
}

void compile_code(Tree *tree, Setup *setup, bool watched, Optimise optimise)
{
    Program *program = &setup->program;
    Emitted emitted = emit_c(setup->arena, tree,
                             (EmitOptions){.target = C_FOR_LIBTCC, .optimise = !watched && optimise >= OPTIMISE_ON});
    /* Calls compile soonest, which is what counts in a first, short run. */
    bool inlined = !watched && optimise != OPTIMISE_IF_LONG && compile_inlines(tree, true);
    program->main = compile_in_memory(emitted.text, inlined, &setup->diagnostics);
    program->sites = emitted.sites.items;
    program->site_count = emitted.sites.count;
    if (watched) {
        compile_listing(tree, setup);
    } else if (optimise == OPTIMISE_IF_LONG) {
        program->faster_main = optimised_main;
        program->faster_context = arena_copy(setup->arena, &(Optimised){tree, setup, NULL}, sizeof(Optimised));
        program->steps_before_faster = SHORT_RUN + (long long)SHORT_RUN_A_STATEMENT * tree->memory;
    }
}

static void load(const Loader *loader, Setup *setup, bool watched)
{
    const Compilation *compilation = (const Compilation *)loader;
    Tree *tree = compile_tree(compilation, setup);
    if (!tree && watched && setup->program.source)
        setup->program.tints = front_tints(setup->arena, setup->program.source, setup->program.language);
    if (tree)
        compile_code(tree, setup, watched, (Optimise)compilation->optimise);
}

Compilation compilation_new(void)
{
    return (Compilation){.loader = {.load = load}};
}

void compilation_aim(Compilation *compilation, const char *path, const char *encoding)
{
    compilation->path = path;
    compilation->encoding = encoding;
    compilation->loader.path = strcmp(path, "-") == 0 ? NULL : path;
}
