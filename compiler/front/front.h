/* From a program's source to its checked tree. */
#ifndef FRONT_H
#define FRONT_H

#include "compiler/front/tree.h"

typedef struct {
    int language;                    /* 0 to guess, else 1 + the Language */
    int world_language;              /* the same, for a file that does not show its own */
    const char *entry;               /* or NULL */
    bool entry_if_needed;            /* a file with a main program runs that instead */
    bool entry_optional;             /* it is only checked, so it need not have anything to run */
    const ProgramLanguage *expected; /* by an exercise; or NULL */
    const char *taught; /* the cards of a course so far, in Czech, one a line: advice keeps to them. Or NULL */
} FrontOptions;

/* By its ending or, where that names none, by the exercise. NULL if the text must show it. */
static inline const ProgramLanguage *front_language(FrontOptions options, const char *path)
{
    const ProgramLanguage *named = language_of_file(path);
    return named ? named : options.expected;
}

/* Always returns a tree. It is sound only if no errors were added; its entry is NULL if one must still be chosen. */
Tree *front_parse(const Source *source, FrontOptions options, Diagnostics *diagnostics);

/* Whether the file is clearly a world, and no program. */
bool front_is_world(const Source *source);

/* Czech Karel in another tongue: a program, a line, or keywords alone, like "JE ZEĎ". Names and comments stay. */
const char *karel_in_tongue(Arena *arena, const char *czech, Tongue tongue);

/* A TINT_ for each byte of the source, which need not be free of errors. */
const char *front_tints(Arena *arena, const Source *source, Language language);

#endif
