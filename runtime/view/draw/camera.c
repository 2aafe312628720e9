#include "runtime/view/draw/camera.h"

#include "runtime/base/min_max.h"

#include <math.h>

static const double FOLLOWING_SIDE = 22, LARGEST_SIDE = 240;

/* The robot may stray this far from the middle, as a share of the view, before the view moves. */
static const double SLACK = 0.25;

const Camera whole_world_camera = {.side = 1e-9};

static double aim_axis(double centre, double robot, bool follows, double in_view, int squares)
{
    if (in_view >= squares)
        return squares / 2.0;
    if (follows)
        centre = MIN(MAX(centre, robot - SLACK * in_view), robot + SLACK * in_view);
    return MIN(MAX(centre, in_view / 2), squares - in_view / 2);
}

void camera_aim(Camera *camera, const World *world, Rect view, Spot robot, double scale)
{
    double whole = MIN((double)MAX(view.width, 1) / world->width, (double)MAX(view.height, 1) / world->height);
    double fitted = MIN(whole, LARGEST_FITTED_SIDE * scale);
    double side = fitted < SMALLEST_FITTED_SIDE ? FOLLOWING_SIDE * scale : fitted;
    if (camera->side > 0)
        side = MIN(MAX(camera->side, fitted), LARGEST_SIDE * scale);
    side = side >= 4 ? floor(side) : side;
    camera->shown_side = side;
    camera->centre.x = aim_axis(camera->centre.x, robot.x, !camera->roams, view.width / side, world->width);
    camera->centre.y = aim_axis(camera->centre.y, robot.y, !camera->roams, view.height / side, world->height);
    Spot middle = rect_centre(view);
    camera->origin = (Spot){round(middle.x - camera->centre.x * side), round(middle.y - camera->centre.y * side)};
}

Point camera_square_at(const Camera *camera, const World *world, Spot spot)
{
    return (Point){(int)floor((spot.x - camera->origin.x) / camera->shown_side) + 1,
                   world->height - (int)floor((spot.y - camera->origin.y) / camera->shown_side)};
}

void camera_zoom(Camera *camera, double factor, const Spot *about)
{
    camera->side = camera->shown_side * factor;
    camera->roams = about != NULL;
    if (!about || camera->shown_side <= 0 || camera->side > LARGEST_SIDE)
        return;
    camera->centre.x += ((about->x - camera->origin.x) / camera->shown_side - camera->centre.x) * (1 - 1 / factor);
    camera->centre.y += ((about->y - camera->origin.y) / camera->shown_side - camera->centre.y) * (1 - 1 / factor);
}

void camera_pan(Camera *camera, Spot pixels)
{
    camera->roams = true;
    camera->centre.x -= pixels.x / camera->shown_side;
    camera->centre.y -= pixels.y / camera->shown_side;
}
