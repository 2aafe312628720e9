/* A page that plays a program for others to watch. Nothing on it can change a file. */
#ifndef PROJECTOR_H
#define PROJECTOR_H

#include "runtime/run/result.h"
#include "tools/studio/studio.h"

typedef struct {
    const char *title, *program;
    Language language;
    bool in_c; /* which the user must have chosen to trust */
    const World *world;
    Goals goals;
} Show;

/* All of the show is copied. */
void projector_open(Studio *studio, const Show *show);

#endif
