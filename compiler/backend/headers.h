/* The runtime's headers, which karelc carries so that it works from any folder. */
#ifndef HEADERS_H
#define HEADERS_H

#include "compiler/front/tree.h"

const char *header_text(void);
const char *engine_header_text(void);

/* The lines that go before the headers: sites are numbered, and commands are inlined or calls. */
const char *header_settings(bool inlined);

#endif
