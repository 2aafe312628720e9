/* From C written by hand to something that runs: with the C compiler where there is one that works, else with libtcc.
 */
#ifndef C_BUILD_H
#define C_BUILD_H

#include "compiler/backend/backend.h"
#include "runtime/run/setup.h"

/* Returns no bytes after an error or Ctrl-C, and also, with no error, where libtcc must do the work. */
Bytes c_build_with_cc(const Build *build, Diagnostics *diagnostics);

/* An executable, made by karelc alone. Returns no bytes after an error. */
Bytes c_build_alone(const Build *build, Diagnostics *diagnostics);

/* Compiles it with libtcc, to run in this process, and fills in setup->program. */
void c_build_in_memory(const Source *source, Setup *setup);

/* Reports the log of a failure that libtcc met, or only its warnings. */
void c_report_libtcc_log(const Source *source, const char *log, bool failed, Diagnostics *diagnostics);

#endif
