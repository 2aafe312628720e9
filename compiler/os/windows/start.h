/* Starts programs that end when karelc does, however it ends. */
#ifndef START_H
#define START_H

#include "runtime/os/windows/win32.h"

/* The child gets these for its standard streams, and no other handle. */
typedef struct {
    HANDLE input, output, errors;
} ChildStreams;

/* Returns the process; or NULL, with the cause in errno. */
HANDLE start_program(const wchar_t *path, const char *const *arguments, ChildStreams streams);

#endif
