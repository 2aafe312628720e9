#include "runtime/view/draw/grid.h"

#include "runtime/base/min_max.h"
#include "runtime/view/kit/theme.h"

#include <math.h>
#include <string.h>

/* A pixel more is taken at the far edges, since one may hold several squares. */
Grid grid_in_view(const World *world, const Camera *camera, Canvas canvas, const Ui *ui)
{
    Rect clip = canvas.clip;
    Point first = camera_square_at(camera, world, (Spot){clip.x, clip.y + clip.height + 1});
    Point last = camera_square_at(camera, world, (Spot){clip.x + clip.width + 1, clip.y});
    first.y = MAX(first.y, 1);
    last.x = MIN(last.x, world->width);
    return (Grid){world, camera, canvas, ui->arena, ui->scale, camera->shown_side, first, last};
}

Rect grid_square(const Grid *grid, Point point)
{
    Spot origin = grid->camera->origin;
    int side = (int)ceil(grid->side);
    return (Rect){(int)(origin.x + (point.x - 1) * grid->side),
                  (int)(origin.y + (grid->world->height - point.y) * grid->side), side, side};
}

Place grid_place(const Grid *grid, Point point)
{
    return (Place){&grid->canvas, rect_centre(grid_square(grid, point)), .side = grid->side};
}

double heading_angle(Heading heading)
{
    return -M_PI / 2 * heading;
}

static Colour map_colour(karel_square square)
{
    if (square == KAREL_WALL || square == KAREL_LIGHT_OFF)
        return square == KAREL_WALL ? MORTAR : FAINT;
    return square == 0 || square == SQUARE_ANY ? FLOOR : AMBER;
}

/* Too small for figures: each pixel takes the colour of its square. */
static void draw_as_map(const Grid *grid)
{
    Rect clip = grid->canvas.clip;
    Colour colours[UINT8_MAX + 1];
    for (int i = 0; i < COUNT_OF(colours); i++)
        colours[i] = map_colour((karel_square)i);
    int *columns = ARENA_NEW(grid->arena, int, clip.width);
    for (int x = 0; x < clip.width; x++)
        columns[x] =
            MIN(camera_square_at(grid->camera, grid->world, (Spot){clip.x + x, clip.y}).x, grid->world->width) - 1;
    for (int y = clip.y; y < clip.y + clip.height; y++) {
        int row = MAX(1, camera_square_at(grid->camera, grid->world, (Spot){clip.x, y}).y);
        const karel_square *squares = world_at(grid->world, (Point){1, row});
        Colour *pixels = canvas_row(&grid->canvas, y) + clip.x;
        for (int x = 0; x < clip.width; x++)
            pixels[x] = colours[(uint8_t)squares[columns[x]]];
    }
}

static void draw_square(const Grid *grid, Point point, bool is_home)
{
    karel_square contents = *world_at(grid->world, point);
    Rect square = grid_square(grid, point);
    Canvas inside = canvas_within(&grid->canvas, square);
    Place place = {&inside, rect_centre(square), .side = grid->side};
    if (contents == KAREL_WALL) {
        draw_wall(&inside, square);
        return;
    }
    canvas_fill(&inside, square, SEAM);
    int seam = grid->side >= DETAILED ? MAX(1, (int)grid->scale) : 1;
    canvas_fill(&inside, (Rect){square.x + seam, square.y + seam, square.width - seam, square.height - seam},
                (point.x + point.y) % 2 ? OTHER_FLOOR : FLOOR);
    if (is_home)
        draw_home(&place);
    draw_contents(&place, contents);
}

static void copy_square(const Canvas *canvas, Rect from, Rect to)
{
    Rect shown = rect_overlap(to, canvas->clip);
    for (int y = shown.y; y < shown.y + shown.height && shown.width > 0; y++)
        memcpy(canvas_row(canvas, y) + shown.x, canvas_row(canvas, from.y + y - to.y) + from.x + shown.x - to.x,
               sizeof(Colour) * (size_t)shown.width);
}

/* Each kind of square is drawn once where it shows whole, and then copied. */
void grid_draw_squares(const Grid *grid, bool shows_home)
{
    if (grid->side < SMALLEST_FIGURE) {
        draw_as_map(grid);
        return;
    }
    /* Behind a goal's robot that has no arrow, the roof would pass for one. */
    const World *world = grid->world;
    shows_home &= !(world->any_heading && !world->any_robot && point_equal(world->home, world->robot));
    Rect drawn[UINT8_MAX + 1][2] = {0};
    EACH_SQUARE (point, grid) {
        Rect square = grid_square(grid, point);
        Rect *twin = &drawn[(uint8_t)*world_at(grid->world, point)][(point.x + point.y) % 2];
        bool is_home = shows_home && point_equal(point, world->home);
        if (twin->width > 0 && !is_home) {
            copy_square(&grid->canvas, *twin, square);
            continue;
        }
        draw_square(grid, point, is_home);
        Rect shown = rect_overlap(square, grid->canvas.clip);
        if (!is_home && shown.width == square.width && shown.height == square.height)
            *twin = square;
    }
}
