#include "compiler/compile.h"

#include "compiler/emit/emit.h"

void compile_note_tree(const Tree *tree, bool offers_entries, Setup *setup)
{
    setup->program =
        (Program){.language = tree->language, .memory = tree->memory, .source = tree->source, .world = tree->world};
    if (offers_entries)
        ARRAY_EACH (Procedure *, each, tree->procedures)
            ARRAY_PUSH(setup->arena, setup->entries, span_copy(setup->arena, (*each)->name));
}

Tree *compile_source(const Compilation *compilation, const Source *source, Setup *setup)
{
    int errors = setup->diagnostics.errors;
    FrontOptions front = compilation->front;
    if (compilation->loader.entry)
        front.entry = compilation->loader.entry;
    if (setup->world_source)
        front.world_language = world_shown_language(setup->world_source);
    Tree *tree = front_parse(source, front, &setup->diagnostics);
    bool has_choice = !tree->entry || (front.entry && setup->diagnostics.errors == errors);
    compile_note_tree(tree, compilation->loader.path && has_choice, setup);
    return setup->diagnostics.errors == errors ? tree : NULL;
}

Tree *compile_tree(const Compilation *compilation, Setup *setup)
{
    const Source *source = source_load(compilation->path, compilation->encoding, &setup->diagnostics);
    return source ? compile_source(compilation, source, setup) : NULL;
}

static void compile_study(Tree *tree, Setup *setup)
{
    Writer out = {.arena = setup->arena};
    writer_open(&out);
    emit_study(&out, tree, (Site *)setup->program.sites, false);
    setup->program.c_source = source_of_text(setup->arena, "C", writer_close(&out));
}

Sites compile_sites(Tree *tree, Setup *setup, bool watched)
{
    Program *program = &setup->program;
    Sites sites = sites_number(setup->arena, tree);
    program->sites = sites.sites;
    program->site_count = sites.tables.site_count;
    if (watched) {
        compile_study(tree, setup);
        program->tints = front_tints(setup->arena, tree->source, tree->language);
    }
    return sites;
}

void compile_code(Tree *tree, Setup *setup, bool watched, Optimise optimise)
{
    setup->program.code = instant_code(tree, compile_sites(tree, setup, watched), optimise, &setup->diagnostics);
}

void compile_to_walk(Tree *tree, Setup *setup, bool watched, Optimise optimise)
{
    setup->program.code = instant_walked_code(tree, compile_sites(tree, setup, watched), optimise, &setup->diagnostics);
}

void compilation_load(const Loader *loader, Setup *setup, bool watched)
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
    return (Compilation){.loader = {.load = compilation_load}};
}

void compilation_aim(Compilation *compilation, const char *path, const char *encoding)
{
    compilation->path = path;
    compilation->encoding = encoding;
    compilation->loader.path = strcmp(path, "-") == 0 ? NULL : path;
}
