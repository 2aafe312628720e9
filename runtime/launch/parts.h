/* How an executable's runtime finds the program in it. */
#ifndef PARTS_H
#define PARTS_H

#include "runtime/run/setup.h"

#include <stdint.h>

/* Each is the address of karel_ and its name. */
extern struct karel_parts {
    const struct karel_code *code;       /* NULL in C written by hand */
    const struct karel_about *about;     /* may be NULL in C written by hand */
    const struct karel_listing *listing; /* NULL in C that was built without karelc */
    void (*main)(void);
} karel_parts;

/* Fills in setup->program. There must be a listing. */
void parts_load(struct karel_parts parts, Setup *setup, bool watched);

/* A pointer that the template sets at its start, once the system has chosen where it lies in memory. */
typedef struct {
    int32_t place, target;
} LatePointer;

/* Where karelc has put those. All distances are from this variable. */
extern struct karel_late_pointers {
    int32_t first, count;
} karel_late_pointers;

#endif
