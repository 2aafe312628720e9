/* What differs from one language to another, for those who take a program in any of them. */
#ifndef LANGUAGE_TOOLS_H
#define LANGUAGE_TOOLS_H

#include "compiler/compile.h"
#include "tools/box/box.h"

typedef struct {
    /* For the Loader of a Compilation. */
    void (*load)(const Loader *loader, Setup *setup, bool watched);

    /* A robot's program gives its tree, or NULL after errors. C has none: it is loaded into the box. */
    Tree *(*compile)(const Compilation *compilation, const Source *source, BoxOptions box, Setup *setup);

    /* A TINT_ for each byte of a program that has been compiled, with or without errors. */
    const char *(*tints)(Arena *arena, const Program *program);

    /* Whether the author, and not the language, chose a word of this tint. */
    bool (*is_own_word)(char tint);
} LanguageTools;

/* For NULL, which stands for a language that the text must show, those of the robots. */
const LanguageTools *language_tools(const ProgramLanguage *language);

#endif
