/* The fuzzer's targets in what carries work from elsewhere. The bytes are names and texts, with a | after each. */
#ifndef FUZZ_CARRYING_H
#define FUZZ_CARRYING_H

#include <stddef.h>

/* As a link's text, and as the files of a link, which is then opened. */
void try_link(const char *bytes, size_t size);

/* As a pupil's packed work, which is joined with what she has. In a zip's text, a ~ stands for the |. */
void try_work(const char *bytes, size_t size);

#endif
