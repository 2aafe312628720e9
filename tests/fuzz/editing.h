/* The fuzzer's targets in the editing core and the language server. */
#ifndef FUZZ_EDITING_H
#define FUZZ_EDITING_H

#include "tools/edit/edit.h"

/* Asks every question at a few places, and checks that formatting keeps the program. */
void try_editing(const Source *source, Language language);

/* The bytes as they come, and then each of their lines as a message. */
void try_protocol(const char *bytes, size_t size);

#endif
