/* The faint preview of a run. A path may cross a square any number of times, so it is first gathered into a few bits
 * for each square in view, and each stretch is then drawn once. */
#include "runtime/base/min_max.h"
#include "runtime/view/draw/grid.h"
#include "runtime/view/kit/theme.h"

/* A square's bits: one for each heading in which it is left, and one for any other action on it. Then the same for the
 * lit part of the path. */
enum { ACTS = 1 << HEADING_COUNT, LIT_SHIFT = HEADING_COUNT + 1, EVERY_BIT = (1 << LIT_SHIFT) - 1 };

enum { USUAL_SIDE = 50 };

static unsigned short *bits_at(const Grid *grid, unsigned short *bits, Point point)
{
    return &bits[(point.y - grid->first.y) * (grid->last.x - grid->first.x + 1) + point.x - grid->first.x];
}

static unsigned short *gather(const Grid *grid, const PathPreview *preview)
{
    unsigned short *bits =
        ARENA_NEW(grid->arena, unsigned short, (grid->last.x - grid->first.x + 1) * (grid->last.y - grid->first.y + 1));
    Point from = grid->world->robot;
    for (const PathStep *step = preview->steps; step && step < preview->steps + preview->count; from = step++->at) {
        if (from.x < grid->first.x || from.x > grid->last.x || from.y < grid->first.y || from.y > grid->last.y)
            continue;
        int bit = point_equal(point_ahead(from, step->heading), step->at) ? 1 << step->heading : 0;
        bit |= point_equal(from, step->at) ? ACTS : 0;
        *bits_at(grid, bits, from) |= bit | (step->lit ? bit << LIT_SHIFT : 0);
    }
    return bits;
}

static void draw_stretches(const Grid *grid, Point point, int bits, bool lit)
{
    Colour colour = lit ? LIT_PATH : PATH;
    /* Measures stop growing with large squares, so that the path stays faint. */
    double shrink = MIN(1, 0.4 + 0.6 * USUAL_SIDE / grid->side);
    int width = MAX(lit ? 2 : 1, (int)(grid->side * shrink * (lit ? 0.12 : 0.07)));
    Place place = grid_place(grid, point);
    for (Heading heading = 0; heading < HEADING_COUNT; heading++) {
        if (!(bits >> heading & 1))
            continue;
        Spot to = grid_place(grid, point_ahead(point, heading)).centre;
        Spot low = {MIN(to.x, place.centre.x), MIN(to.y, place.centre.y)};
        Rect line = {(int)(low.x - width / 2.0 + 0.5), (int)(low.y - width / 2.0 + 0.5),
                     (int)(to.x + place.centre.x - 2 * low.x) + width,
                     (int)(to.y + place.centre.y - 2 * low.y) + width};
        canvas_rounded(&grid->canvas, line, grid->side >= DETAILED ? width / 2 : 0, colour);
        place.angle = heading_angle(heading);
        double half = shrink * (lit ? 0.17 : 0.12);
        if (grid->side >= DETAILED)
            place_triangle(&place, (Spot){0.54 + 1.4 * half, 0}, (Spot){0.54, -half}, (Spot){0.54, half}, colour);
    }
    if (bits & ACTS && lit)
        canvas_ring(&grid->canvas, place.centre, 0.4 * grid->side, MAX(1, 0.06 * shrink * grid->side), colour);
}

/* What is there now stays in sight, with what it would become beside it. */
static void draw_change(const Grid *grid, Point point, karel_square now, karel_square then)
{
    Place place = grid_place(grid, point);
    Place corner = place_within(&place, (Spot){0.3, -0.3}, 0.36);
    place.pale = 0.5;
    if (now == 0 || then == KAREL_LIGHT_ON)
        draw_contents(&place, then);
    else
        draw_badge(&corner, KAREL_IS_LIGHT(then) ? "○" : arena_printf(grid->arena, "%+d", then - now), WHITE, BLUE);
}

void grid_draw_path(const Grid *grid, const PathPreview *preview)
{
    unsigned short *bits = gather(grid, preview);
    for (int lit = 0; lit <= 1; lit++)
        EACH_SQUARE (point, grid) {
            int own = *bits_at(grid, bits, point) >> lit * LIT_SHIFT & EVERY_BIT;
            if (own)
                draw_stretches(grid, point, own, lit);
        }
    if (grid->side < 2 * SMALLEST_FIGURE)
        return;
    EACH_SQUARE (point, grid) {
        karel_square now = *world_at(grid->world, point);
        Place place = grid_place(grid, point);
        if (*bits_at(grid, bits, point))
            draw_contents(&place, now);
        if (preview->end && *world_at(preview->end, point) != now)
            draw_change(grid, point, now, *world_at(preview->end, point));
    }
}
