/* What a window, on any system, reads from the zones of its last frame. */
#ifndef ZONES_H
#define ZONES_H

#include "runtime/view/kit/kit.h"

PointerShape zones_pointer_shape(const Ui *ui);

/* For tests. A line for each zone that has a name: the name, its place, its state and its words, with tabs between. */
const char *zones_as_text(const Ui *ui);

#endif
