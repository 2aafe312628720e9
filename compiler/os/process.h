/* Other programs, and a folder for them to work in. A function that fails leaves the cause in errno. */
#ifndef PROCESS_H
#define PROCESS_H

#include "runtime/base/arena.h"

#include <stdbool.h>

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

#endif
