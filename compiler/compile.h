/* The pipeline, from a file to a program that is ready to run in this process. */
#ifndef COMPILE_H
#define COMPILE_H

#include "compiler/backend/backend.h"
#include "compiler/front/front.h"
#include "compiler/sites/sites.h"
#include "runtime/run/setup.h"

/* The code of an instant run, which libtcc compiles as the run needs it: each piece of the stepped form when it is
 * first reached, and a region for what has turned out to be hot. */

typedef enum { OPTIMISE_IF_LONG, OPTIMISE_OFF, OPTIMISE_ON /* or more */ } Optimise;

/* It lives as long as the diagnostics' arena. NULL after an error. */
ProgramCode *instant_code(const Tree *tree, Sites sites, Optimise optimise, Diagnostics *diagnostics);

/* The same with its sites walked, for a program that may well run briefly. Only a region is ever compiled. */
ProgramCode *instant_walked_code(const Tree *tree, Sites sites, Optimise optimise, Diagnostics *diagnostics);

/* Makes a region now, for what has run so far. */
void instant_optimise(ProgramCode *code);

typedef struct {
    Loader loader; /* first, so that a Loader leads back here; its entry is the one that counts */
    const char *path, *encoding;
    FrontOptions front;
    int optimise;
} Compilation;

/* Its loader reads the file that it is aimed at, and compiles it with libtcc. */
Compilation compilation_new(void);
void compilation_load(const Loader *loader, Setup *setup, bool watched);
void compilation_aim(Compilation *compilation, const char *path, const char *encoding);

/* Reads and parses the program, and notes in setup->program what the tree says of it. NULL after errors. */
Tree *compile_tree(const Compilation *compilation, Setup *setup);
Tree *compile_source(const Compilation *compilation, const Source *source, Setup *setup);

/* The second half of those, for a tree that is parsed already. */
void compile_note_tree(const Tree *tree, bool offers_entries, Setup *setup);

/* Adds the sites to setup->program and, if it is to be watched, what the window shows of it. */
Sites compile_sites(Tree *tree, Setup *setup, bool watched);

/* Compiles the tree with libtcc, and completes setup->program. */
void compile_code(Tree *tree, Setup *setup, bool watched, Optimise optimise);

/* The same for a program whose sites are walked until it has run for long. */
void compile_to_walk(Tree *tree, Setup *setup, bool watched, Optimise optimise);

/* All the C of a robot program at once, for a file or an executable. instant.c makes it as a run needs it. */

typedef struct {
    bool optimise, debug;
    bool counted;    /* the C to study counts passes and calls */
    bool for_libtcc; /* then there is no plain form, and so no use in debug */
} GenerateOptions;

/* One file for people: the C to study or, optimised, the stepped form and its region. */
const char *generate_file(Arena *arena, Tree *tree, GenerateOptions options);

/* The units of an executable. */
Build generate_units(Arena *arena, Tree *tree, const Sites *sites, const Program *program, GenerateOptions options);

#endif
