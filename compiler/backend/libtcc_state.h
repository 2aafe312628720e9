/* libtcc, set up to open no file by itself and to report as karelc does. */
#ifndef LIBTCC_STATE_H
#define LIBTCC_STATE_H

#include "runtime/text/diagnostics.h"

#include <libtcc.h>

/* The caller deletes the state, before libtcc_end or after it. */
TCCState *libtcc_begin(int output_type, const char *options, Diagnostics *diagnostics);
void libtcc_end(void);

#endif
