#include "tools/edit/language_tools.h"

#include "runtime/view/draw/code.h"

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

static const char *boxed_tints(Arena *arena, const Program *program)
{
    return c_tints(arena, program->source);
}

static bool boxed_is_own_word(char tint)
{
    return tint != TINT_KEYWORD && tint != TINT_ACTION;
}

const LanguageTools *language_tools(const ProgramLanguage *language)
{
    static const LanguageTools of_robots = {robot_compile, robot_tints, robot_is_own_word};
    static const LanguageTools of_c = {boxed_compile, boxed_tints, boxed_is_own_word};
    return language == IN_C ? &of_c : &of_robots;
}
