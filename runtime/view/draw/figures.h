/* What stands on a square. `side` is the square's, in pixels. */
#ifndef FIGURES_H
#define FIGURES_H

#include "runtime/view/draw/canvas.h"

typedef enum { MOOD_CALM, MOOD_HAPPY, MOOD_HURT, MOOD_GHOST } Mood;

/* The angle is clockwise from east. */
void draw_robot(const Canvas *canvas, Spot centre, double side, double angle, Mood mood);

void draw_wall(const Canvas *canvas, Rect square);
void draw_marks(const Canvas *canvas, Spot centre, double side, int count);
void draw_light(const Canvas *canvas, Spot centre, double side, bool lit);
void draw_home(const Canvas *canvas, Spot centre, double side);

/* A number or a sign in a small disc. */
void draw_badge(const Canvas *canvas, Spot centre, double radius, const char *text, Colour paper, Colour ink);

#endif
