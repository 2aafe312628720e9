/* For tests of leaks. */
#ifndef HEAP_H
#define HEAP_H

#include <stddef.h>

/* What malloc has handed out and not had back. */
size_t heap_bytes_in_use(void);

#endif
