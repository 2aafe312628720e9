/* Pictures of a run, drawn by the same code as the window but with no display. Errors go to standard error. */
#ifndef PICTURES_H
#define PICTURES_H

#include "runtime/run/result.h"
#include "runtime/run/setup.h"

bool pictures_write_png(const Setup *setup, const Result *result, const char *path);

/* Runs a watched program, and writes the GIF that the options name. */
bool pictures_write_gif(const Setup *setup, const RunOptions *options, Result *result);

#endif
