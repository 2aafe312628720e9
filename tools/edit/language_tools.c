#include "tools/edit/language_tools.h"

static Tree *robot_compile(const Compilation *compilation, const Source *source, BoxOptions box, Setup *setup)
{
    (void)box;
    return compile_source(compilation, source, setup);
}

static const char *robot_tints(Arena *arena, const Program *program)
{
    return front_tints(arena, program->source, program->language);
}

static bool robot_is_own_word(char tint)
{
    return tint == TINT_NAME;
}

static Tree *boxed_compile(const Compilation *compilation, const Source *source, BoxOptions box, Setup *setup)
{
    (void)compilation;
    box_load(setup, source, box);
    return NULL;
}

static void boxed_load(const Loader *loader, Setup *setup, bool watched)
{
    const Compilation *compilation = (const Compilation *)loader;
    const Source *source = source_load(compilation->path, compilation->encoding, &setup->diagnostics);
    if (source)
        box_load(setup, source, (BoxOptions){box_headers_beside(setup->arena, source), .watched = watched});
}

static const char *boxed_tints(Arena *arena, const Program *program)
{
    return program_language(program)->scan_tints(arena, program->source);
}

static bool boxed_is_own_word(char tint)
{
    return tint != TINT_KEYWORD && tint != TINT_ACTION;
}

const LanguageTools *language_tools(const ProgramLanguage *language)
{
    static const LanguageTools of_robots = {compilation_load, robot_compile, robot_tints, robot_is_own_word};
    static const LanguageTools of_c = {boxed_load, boxed_compile, boxed_tints, boxed_is_own_word};
    return language == IN_C ? &of_c : &of_robots;
}
