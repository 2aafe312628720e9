/* The pipeline, from a file to a program that is ready to run in this process. */
#ifndef COMPILE_H
#define COMPILE_H

#include "compiler/front/front.h"
#include "compiler/instant.h"
#include "runtime/run/setup.h"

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

#endif
