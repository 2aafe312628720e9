/* Smooth shapes on pixels in memory. The window and the pictures are both drawn here, so they look the same. */
#ifndef CANVAS_H
#define CANVAS_H

#include <math.h>
#include <stdbool.h>
#include <stdint.h>

/* 0xTTRRGGBB, where TT is transparency: a plain 0xRRGGBB is solid. */
typedef uint32_t Colour;

typedef struct {
    int x, y, width, height;
} Rect;

typedef struct {
    double x, y;
} Spot;

typedef struct {
    Colour *pixels; /* with none, nothing is drawn */
    int width, height;
    Rect clip;
} Canvas;

/* hypot() would need a newer C library. */
static inline double length_of(double x, double y)
{
    return sqrt(x * x + y * y);
}

static inline Colour faded(Colour colour, double strength)
{
    return (colour & 0xFFFFFF) | (Colour)(255 - 255 * strength) << 24;
}

/* So much of the way from one solid colour to another. */
Colour mixed(Colour from, Colour to, double share);

Rect rect_inset(Rect rect, int margin);
Rect rect_overlap(Rect one, Rect other);
bool rect_contains(Rect rect, Spot spot);
Spot rect_centre(Rect rect);

/* Its pixels are kept until it is resized; a size of 0 frees them. */
void canvas_resize(Canvas *canvas, int width, int height);

/* The same pixels, with drawing confined to a rectangle. */
Canvas canvas_within(const Canvas *canvas, Rect rect);

static inline Colour *canvas_row(const Canvas *canvas, int y)
{
    return canvas->pixels + y * canvas->width;
}

/* Cover has a byte for each pixel of the rectangle: how much of it is painted, from 0 to 255. */
void canvas_stencil(const Canvas *canvas, Rect rect, const unsigned char *cover, Colour colour);

void canvas_fill(const Canvas *canvas, Rect rect, Colour colour);
void canvas_rounded(const Canvas *canvas, Rect rect, int radius, Colour colour);

/* Just inside the rectangle. */
void canvas_outline(const Canvas *canvas, Rect rect, int radius, int stroke, Colour colour);

/* A rounded box, turned clockwise by an angle. With a stroke above 0, only its outline. */
typedef struct {
    Spot centre, half;
    double radius, angle, stroke;
} Box;

void canvas_box(const Canvas *canvas, Box box, Colour colour);
void canvas_disc(const Canvas *canvas, Spot centre, double radius, Colour colour);
void canvas_ring(const Canvas *canvas, Spot centre, double radius, double stroke, Colour colour);
void canvas_line(const Canvas *canvas, Spot from, Spot to, double stroke, Colour colour);
void canvas_triangle(const Canvas *canvas, Spot a, Spot b, Spot c, Colour colour);
void canvas_star(const Canvas *canvas, Spot centre, double radius, double angle, Colour colour);
void canvas_glow(const Canvas *canvas, Spot centre, double radius, Colour colour);

#endif
