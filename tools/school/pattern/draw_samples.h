#ifndef DRAW_SAMPLES_H
#define DRAW_SAMPLES_H

#include "runtime/view/kit/ui.h"
#include "tools/school/pattern/samples.h"

/* A card for each, with its goal or its fault. */
void draw_samples(Ui *ui, Rect room, const SamplePage *page);

#endif
