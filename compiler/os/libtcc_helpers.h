/* Functions that libtcc's code calls on this system without being asked to. */
#ifndef LIBTCC_HELPERS_H
#define LIBTCC_HELPERS_H

typedef struct {
    const char *name;
    const void *address;
} Symbol;

/* The last has no name. The template holds them too: see compiler/backend/standalone.c. */
extern const Symbol karel_libtcc_helpers[];

#endif
