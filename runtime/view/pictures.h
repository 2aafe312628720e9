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

/* The world in the scenery of its look, under a title that may be NULL. */
void draw_postcard(Ui *ui, Rect rect, const WorldView *view, const char *title);
Bytes pictures_postcard_png(Arena *arena, const WorldView *view, const char *title);

/* Runs a watched program, and films it. */
Bytes pictures_gif(const Setup *setup, const RunOptions *options, Result *result);

/* The same a little at a time. It lives in the setup's arena, and may be left at any point. With a look it is a film of
 * a postcard, which has no program in it. */
typedef struct Film Film;
Film *film_new(const Setup *setup, Limits limits, const Look *look, const char *title);

/* Each works for about so many seconds, and gives NULL until it is done. First the run, and then the GIF. */
const Result *film_run(Film *film, double seconds);
const Bytes *film_draw(Film *film, double seconds);

/* From 0 to 1. */
double film_share_drawn(const Film *film);

#endif
