/* Looks for a way out of the box. */
#ifndef BOXING_H
#define BOXING_H

#include <stddef.h>
#include <stdint.h>

/* The bytes are changes to a sound image, which is then loaded, run, wound back and looked into. */
void try_image(const uint8_t *bytes, size_t size);

/* The bytes choose functions of the library, and what to call them with. */
void try_host_calls(const uint8_t *bytes, size_t size);

#endif
