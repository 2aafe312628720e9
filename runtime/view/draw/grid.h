/* A world's squares as they lie on the canvas, and the layers that draw_world() puts on them. */
#ifndef GRID_H
#define GRID_H

#include "runtime/view/draw/figures.h"
#include "runtime/view/draw/world.h"

/* In pixels. A smaller square shows only as a colour, and the robot is never smaller. */
enum { SMALLEST_FIGURE = 7, SMALLEST_ROBOT = 26 };

typedef struct {
    const World *world;
    const Camera *camera;
    Canvas canvas;
    Arena *arena;
    double scale, side;
    Point first, last; /* the squares in view */
} Grid;

#define EACH_SQUARE(point, grid)                                                \
    for (Point point = (grid)->first; (point).y <= (grid)->last.y; (point).y++) \
        for ((point).x = (grid)->first.x; (point).x <= (grid)->last.x; (point).x++)

Grid grid_in_view(const World *world, const Camera *camera, Canvas canvas, const Ui *ui);
Rect grid_square(const Grid *grid, Point point);
Place grid_place(const Grid *grid, Point point);
double heading_angle(Heading heading);

/* The floor, the walls, the home and what lies on the squares. */
void grid_draw_squares(const Grid *grid, bool shows_home);

/* path.c: the way that the robot would go, and what it would leave. */
void grid_draw_path(const Grid *grid, const PathPreview *preview);

#endif
