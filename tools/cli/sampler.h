/* A pattern's file as `karelc world` shows it: its samples, with goals from the solutions that stand beside it. */
#ifndef SAMPLER_H
#define SAMPLER_H

#include "runtime/base/stream.h"
#include "runtime/run/setup.h"
#include "tools/school/pattern/samples.h"

typedef struct {
    const RunOptions *options; /* their world is the pattern */
    Diagnostics diagnostics;   /* whose arena holds it all */
    Samples *samples;          /* NULL after errors in the pattern. Those in the solutions only cost the goals */
    Paths inputs;
    unsigned long long stamp; /* of those, when they were read */
    int page;
} Sampler;

Sampler sampler_load(const RunOptions *options);

/* Whether a file has been saved since. */
bool sampler_is_stale(const Sampler *sampler);

/* The first page. */
Bytes sampler_png(Sampler *sampler);

/* In the window, which is open, until it is closed. The sampler is loaded again whenever it is stale. */
void sampler_show(Sampler *sampler);

/* Whether the file is named as a pattern, perhaps with an ending that Notepad added. */
bool is_pattern_file(const char *path);

#endif
