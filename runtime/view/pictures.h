/* Pictures, drawn by the same code as the window but with no display. Only one thread may draw. */
#ifndef PICTURES_H
#define PICTURES_H

#include "runtime/view/draw/world.h"

/* What has been drawn on a canvas: see ui_begin(). */
Bytes pictures_canvas_png(Arena *arena, const Canvas *canvas);

/* The world alone, in its own shape, and no more than so many pixels wide or high. */
Bytes pictures_world_png(Arena *arena, const WorldView *view, int most_pixels);

/* The end of a run. The setup's arena owns this and the next. */
Bytes pictures_png(const Setup *setup, const Result *result);

/* Runs a watched program, and films it. */
Bytes pictures_gif(const Setup *setup, const RunOptions *options, Result *result);

#endif
