/* What differs between systems when an executable is built. */
#ifndef TOOLCHAIN_H
#define TOOLCHAIN_H

#include "runtime/base/arena.h"

#include <stdbool.h>

typedef struct {
    const char *executable_ending; /* may be empty */
    const char *const *compilers;  /* to look for on the PATH, up to a NULL */
    bool libtcc_lacks_long_double; /* it makes one a double, though the C library does not */
} Toolchain;

extern const Toolchain toolchain;

/* A path by which a library can open the file of that ASCII name in the folder, whatever letters the folder has. Until
 * the arena is freed, no other relative path may be used. */
const char *path_for_libraries(Arena *arena, const char *folder, const char *name);

#endif
