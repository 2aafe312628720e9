/* The runtime's headers, which karelc carries so that it works from any folder. */
#ifndef HEADERS_H
#define HEADERS_H

#include "compiler/front/tree.h"

const char *header_text(void);
const char *engine_header_text(void);

/* The lines that go before the headers: sites are numbered, and commands are inlined or calls. */
const char *header_settings(bool inlined);

/* The same for C written by hand, which has one form for every run and may loop without any macro of ours: a command is
 * inlined while there is fuel, and a call when the runtime wants to see it. */
const char *header_settings_for_c(void);

#endif
