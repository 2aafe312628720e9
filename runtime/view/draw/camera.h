/* Which part of the world is in view. A small world is shown whole; in a large one the view follows the robot. */
#ifndef CAMERA_H
#define CAMERA_H

#include "runtime/view/kit/canvas.h"
#include "runtime/world/world.h"

/* Of a square, when the view is fitted to the world: the largest is to be scaled, and below the smallest the view
 * follows the robot. */
enum { LARGEST_FITTED_SIDE = 150, SMALLEST_FITTED_SIDE = 9 };

typedef struct {
    double side; /* of a square, in pixels; 0 until the user zooms */
    Spot centre; /* in squares, from the top left corner of the world */
    bool roams;  /* the user has moved it off the robot */
    double shown_side;
    Spot origin; /* of the world on the canvas, as last aimed */
} Camera;

/* One that shows the whole world, however small its squares. */
extern const Camera whole_world_camera;

void camera_aim(Camera *camera, const World *world, Rect view, Spot robot, double scale);
Point camera_square_at(const Camera *camera, const World *world, Spot spot);

/* Keeps the square under a spot in place; with no spot, the camera goes back to the robot. */
void camera_zoom(Camera *camera, double factor, const Spot *about);
void camera_pan(Camera *camera, Spot pixels);

#endif
