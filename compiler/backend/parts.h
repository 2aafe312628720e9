/* What the files of this folder share with one another, and with compiler/c. */
#ifndef BACKEND_PARTS_H
#define BACKEND_PARTS_H

#include "compiler/backend/backend.h"
#include "compiler/backend/object_file.h"
#include "compiler/backend/symbols.h"

#include <libtcc.h>

/* libtcc, set up to open no file by itself and to report as karelc does. */
TCCState *libtcc_begin(int output_type, const char *options, Diagnostics *diagnostics);
void libtcc_end(TCCState *state);

/* Has libtcc write what it compiled into the folder, and reads that into the diagnostics' arena. With no folder, as
 * after an error, it only ends. */
bool object_take(ObjectFile *object, TCCState *state, const char *folder, Diagnostics *diagnostics);

/* Puts what the state has compiled into memory, and ends it. Each name, up to a NULL, gets its address if it has
 * one. */
void link_in_memory(TCCState *state, const char *const *names, void **addresses, Diagnostics *diagnostics);

/* All that karel.h and karel_engine.h declare. The last has no name. */
extern const Symbol runtime_symbols[];

/* KAREL_IMPORT, for code in memory. */
#define IMPORTED_FROM_KARELC "__attribute__((dllimport))"

/* A temporary folder for a compiler to work in. It is removed when the arena is freed. NULL after an error. */
const char *scratch_folder(Arena *arena, Diagnostics *diagnostics);

/* Returns the path of the new file, or NULL after an error. */
const char *scratch_put(const char *folder, const char *name, Bytes bytes, Diagnostics *diagnostics);

/* The C of karel_listing: what an executable's window and errors show of its program. */
const char *listing_c(Arena *arena, const Build *build);

/* From an object file that libtcc wrote to a whole executable. Returns no bytes after an error. */
Bytes link_into_template(const ObjectFile *object, Diagnostics *diagnostics);

/* The runtime as an object, for a C compiler to link. */
Bytes unpack_runtime_object(Arena *arena);

/* The runtime already linked, as standalone.c describes. */
Bytes unpack_template(Arena *arena);

#endif
