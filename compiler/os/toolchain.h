/* What the compiler needs of the system: other programs, memory that can run, and the format of executables. */
#ifndef TOOLCHAIN_H
#define TOOLCHAIN_H

#include "runtime/base/base.h"

#include <stdint.h>

/* What differs between systems when an executable is built. */

typedef struct {
    const char *executable_ending; /* may be empty */
    const char *const *compilers;  /* to look for on the PATH, up to a NULL */
    bool libtcc_lacks_long_double; /* it makes one a double, though the C library does not */
} Toolchain;

extern const Toolchain toolchain;

/* A path by which a library can open the file of that ASCII name in the folder, whatever letters the folder has. Until
 * the arena is freed, no other relative path may be used. */
const char *path_for_libraries(Arena *arena, const char *folder, const char *name);

/* Other programs, and a folder for them to work in. A function that fails leaves the cause in errno. */

typedef struct {
    int id;
    bool succeeded;
} Child;

/* Whether child_start() would find a program of this name. */
bool program_is_on_path(Arena *arena, const char *name);

/* Starts a command with no shell. Its temporary files go into the folder. It speaks English, to the file `log` or else
 * to standard error. */
bool child_start(Child *child, const char *const *command, const char *folder, const char *log);

/* False if it still runs at the deadline, by system_seconds(). Ctrl-C ends it. */
bool child_wait(Child *child, double deadline);

/* Replaces this process by an executable that is in memory. Returns only on failure. */
void process_become(const char *bytes, size_t size, const char *const *arguments);

bool scratch_folder_create(Arena *arena, const char **path);
void scratch_folder_remove(const char *path);

/* Whole pages that can be written and run, and last as long as the arena. NULL, with the cause in errno, where the
 * system forbids that. */
void *runnable_memory(Arena *arena, size_t size);

/* Adds code and data to the template, in the system's format for executables. Addresses are those that nm shows. */

enum { EXECUTABLE_PAGE = 4096 };

typedef struct {
    uint64_t address;
    char *bytes;
    size_t size;
} Addition;

static inline uint64_t round_up(uint64_t number, uint64_t unit)
{
    return (number + unit - 1) / unit * unit;
}

/* Where the code must go. The data goes on the first page after it. */
uint64_t executable_free_address(Bytes template);

/* The patch replaces the value of one of the template's variables. */
Bytes executable_extend(Arena *arena, Bytes template, Addition code, Addition data, Addition patch);

/* Functions that libtcc's code calls on this system without being asked to. */

typedef struct {
    const char *name;
    const void *address;
} Symbol;

/* The last has no name. The template holds them too: see compiler/backend/standalone.c. */
extern const Symbol karel_libtcc_helpers[];

#endif
