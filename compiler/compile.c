#include "compiler/compile.h"

#include "compiler/backend/in_memory.h"
#include "compiler/emit/emit.h"
#include "runtime/os/files.h"
#include "runtime/text/decode.h"

#include <string.h>

/* Inlined commands do not poll, so MOST_DEPTH returns through this many actions must fit the lower half of the fuel. */
enum { MOST_INLINED_BY_CC = 1000, MOST_INLINED_BY_LIBTCC = 4000 };

bool is_c_file(const char *path)
{
    return path && file_has_ending(path, ".c");
}

bool compile_inlines(const Tree *tree, bool for_libtcc)
{
    return tree->memory <= (for_libtcc ? MOST_INLINED_BY_LIBTCC : MOST_INLINED_BY_CC);
}

Tree *compile_source(const Compilation *compilation, const Source *source, Setup *setup)
{
    int errors = setup->diagnostics.errors;
    FrontOptions front = compilation->front;
    front.entry = compilation->loader.entry;
    Tree *tree = front_parse(source, front, &setup->diagnostics);
    setup->program =
        (Program){.language = tree->language, .memory = tree->memory, .source = source, .world = tree->world};
    if (!tree->entry || (front.entry && setup->diagnostics.errors == errors))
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

void compile_code(Tree *tree, Setup *setup, bool watched, bool optimise)
{
    Program *program = &setup->program;
    Emitted emitted =
        emit_c(setup->arena, tree, (EmitOptions){.target = C_FOR_LIBTCC, .optimise = optimise && !watched});
    program->main = compile_in_memory(emitted.text, !watched && compile_inlines(tree, true), &setup->diagnostics);
    program->sites = emitted.sites.items;
    program->site_count = emitted.sites.count;
    if (watched)
        compile_listing(tree, setup);
}

static void load(const Loader *loader, Setup *setup, bool watched)
{
    const Compilation *compilation = (const Compilation *)loader;
    Tree *tree = compile_tree(compilation, setup);
    if (!tree && watched && setup->program.source)
        setup->program.tints = front_tints(setup->arena, setup->program.source, setup->program.language);
    if (tree)
        compile_code(tree, setup, watched, compilation->optimise != OPTIMISE_OFF);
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
