#include "runtime/view/draw/figures.h"

#include "runtime/base/min_max.h"
#include "runtime/view/kit/font.h"
#include "runtime/view/kit/theme.h"

#include <math.h>

static Colour paint_of(const Place *place, Colour colour)
{
    return mixed(colour, FLOOR, place->pale);
}

Spot place_spot(const Place *place, double ahead, double right)
{
    double cosine = cos(place->angle) * place->side;
    double sine = sin(place->angle) * place->side;
    return (Spot){place->centre.x + ahead * cosine - right * sine, place->centre.y + ahead * sine + right * cosine};
}

Place place_within(const Place *place, Spot centre, double size)
{
    return (Place){place->canvas, place_spot(place, centre.x, centre.y), size * place->side, place->angle, place->pale};
}

void place_box(const Place *place, Spot centre, Spot half, double radius, Colour colour)
{
    double side = place->side;
    Box box = {
        place_spot(place, centre.x, centre.y), {half.x * side, half.y * side}, radius * side, .angle = place->angle};
    canvas_box(place->canvas, box, paint_of(place, colour));
}

void place_disc(const Place *place, Spot centre, double radius, Colour colour)
{
    canvas_disc(place->canvas, place_spot(place, centre.x, centre.y), radius * place->side, paint_of(place, colour));
}

void place_line(const Place *place, Spot from, Spot to, double width, Colour colour)
{
    canvas_line(place->canvas, place_spot(place, from.x, from.y), place_spot(place, to.x, to.y),
                MAX(1, width * place->side), paint_of(place, colour));
}

void place_triangle(const Place *place, Spot a, Spot b, Spot c, Colour colour)
{
    canvas_triangle(place->canvas, place_spot(place, a.x, a.y), place_spot(place, b.x, b.y),
                    place_spot(place, c.x, c.y), paint_of(place, colour));
}

static void place_text(const Place *place, Spot centre, double size, const char *text, Colour colour)
{
    Pen pen = {(int)(size * place->side), paint_of(place, colour), .bold = size * place->side >= 12};
    if (pen.size >= 6)
        font_centred(place->canvas, pen, place_spot(place, centre.x, centre.y), text);
}

void draw_wall(const Canvas *canvas, Rect square)
{
    enum { COURSES = 3 };
    bool detailed = square.width >= DETAILED / 2;
    canvas_fill(canvas, square, detailed ? MORTAR : BRICK);
    Canvas inside = canvas_within(canvas, square);
    int joint = MAX(1, square.width / 26);
    for (int course = 0; course < COURSES && detailed; course++) {
        int top = square.y + course * square.height / COURSES;
        int bottom = square.y + (course + 1) * square.height / COURSES;
        for (int quarter = -(course % 2); quarter < 4; quarter += 2) {
            int left = square.x + quarter * square.width / 4;
            int right = square.x + (quarter + 2) * square.width / 4;
            Rect brick = {left + joint / 2, top + joint / 2, right - left - joint, bottom - top - joint};
            canvas_rounded(&inside, brick, square.width / 22, mixed(BRICK, WHITE, 0.2));
            cut_top(&brick, square.width / 30);
            canvas_rounded(&inside, brick, square.width / 22, BRICK);
        }
    }
}

void draw_badge(const Place *place, const char *text, Colour paper, Colour ink)
{
    place_disc(place, (Spot){0}, 0.5, ink);
    place_disc(place, (Spot){0}, 0.5 - MAX(0.055, 1 / place->side), paper);
    place_text(place, (Spot){0}, 0.68, text, ink);
}

static void draw_marks(const Place *place, int count)
{
    /* As on a die: a bit for each of nine places, row by row. */
    static const short faces[] = {0, 0020, 0104, 0124, 0505, 0525, 0555, 0575, 0757, 0777};
    const char digit[] = {(char)('0' + count), '\0'};
    if (place->side < (count == 1 ? DETAILED / 2 : DETAILED)) {
        Place badge = place_within(place, (Spot){0}, 0.84);
        draw_badge(&badge, digit, AMBER, INK);
        return;
    }
    double size = count == 1 ? MAX(0.48, MIN(0.75, 17 / place->side)) : count <= 5 ? 0.3 : 0.235;
    double shift = count == 1 ? 0 : -0.045;
    for (int i = 0; i < 9; i++) {
        int row = i / 3;
        Place coin = place_within(place, (Spot){(i % 3 - 1) * 0.235 + shift, (row - 1) * 0.235 + shift}, size);
        if (faces[count] >> i & 1) {
            place_disc(&coin, (Spot){0, 0.05}, 0.5, 0xB86E00);
            place_disc(&coin, (Spot){0, -0.03}, 0.48, 0xE8960A);
            place_disc(&coin, (Spot){0, -0.03}, 0.39, AMBER);
            place_line(&coin, (Spot){-0.22, -0.1}, (Spot){-0.08, -0.25}, 0.1, PALE_AMBER);
        }
    }
    if (count > 1)
        place_text(place, (Spot){0.385, 0.36}, MAX(0.23, 10 / place->side), digit, BROWN);
}

static void draw_light(const Place *place, bool lit)
{
    if (lit)
        canvas_glow(place->canvas, place->centre, 0.56 * place->side, faded(YELLOW, 1 - place->pale));
    for (int ray = -2; ray <= 2 && lit && place->side >= DETAILED / 2.0; ray++) {
        Spot way = {sin(0.85 * ray), -cos(0.85 * ray)};
        place_line(place, (Spot){0.3 * way.x, 0.3 * way.y - 0.05}, (Spot){0.39 * way.x, 0.39 * way.y - 0.05}, 0.05,
                   0xE58A00);
    }
    place_box(place, (Spot){0, 0.21}, (Spot){0.1, 0.11}, 0.05, SOFT_INK);
    place_disc(place, (Spot){0, -0.05}, 0.23, lit ? 0xC97400 : SOFT_INK);
    place_disc(place, (Spot){0, -0.05}, 0.23 - MAX(0.035, 1 / place->side), lit ? YELLOW : 0xDDE3EC);
    if (place->side >= DETAILED) {
        place_line(place, (Spot){-0.11, -0.07}, (Spot){-0.04, -0.16}, 0.05, WHITE);
        place_line(place, (Spot){-0.06, 0.235}, (Spot){0.06, 0.235}, 0.025, FAINT);
    }
}

void draw_contents(const Place *place, karel_square square)
{
    if (square == SQUARE_ANY)
        place_text(place, (Spot){0}, 0.55, "?", FAINT);
    else if (KAREL_IS_LIGHT(square))
        draw_light(place, square == KAREL_LIGHT_ON);
    else if (square != 0 && square != KAREL_WALL)
        draw_marks(place, square);
}

void draw_home(const Place *place)
{
    place_box(place, (Spot){0, 0.14}, (Spot){0.27, 0.2}, 0.03, 0xBFE6CB);
    place_triangle(place, (Spot){0, -0.38}, (Spot){-0.4, -0.02}, (Spot){0.4, -0.02}, 0x8FD2A5);
    place_box(place, (Spot){0, 0.22}, (Spot){0.07, 0.125}, 0.02, FLOOR);
}

void draw_flag(const Place *place)
{
    place_triangle(place, (Spot){-0.24, -0.46}, (Spot){0.44, -0.2}, (Spot){-0.24, 0.08}, PURPLE);
    place_line(place, (Spot){-0.26, -0.42}, (Spot){-0.26, 0.42}, 0.1, INK);
}

void draw_crash(const Place *place)
{
    for (int i = 0; i < 3; i++) {
        Place turned = *place;
        turned.angle = i * M_PI / 6;
        place_box(&turned, (Spot){0}, (Spot){0.37, 0.37}, 0, RED);
    }
    place_text(place, (Spot){0}, 0.65, "!", WHITE);
}

void draw_to_change(const Place *place)
{
    double width = MAX(0.045, MIN(0.1, 2 / place->side));
    for (int corner = 0; corner < 4; corner++) {
        Spot at = {corner % 2 ? 0.43 : -0.43, corner / 2 ? 0.43 : -0.43};
        place_line(place, at, (Spot){0.58 * at.x, at.y}, width, LILAC);
        place_line(place, at, (Spot){at.x, 0.58 * at.y}, width, LILAC);
    }
}

void draw_wrong(const Place *place)
{
    int side = (int)MAX(place->side, 7);
    Rect square = {(int)lround(place->centre.x - side / 2.0), (int)lround(place->centre.y - side / 2.0), side, side};
    canvas_outline(place->canvas, square, side / 8, MAX(2, side / 18), RED);
    Place cross = place_within(place, (Spot){-0.33, -0.33}, MAX(0.32, MIN(0.55, 13 / place->side)));
    place_disc(&cross, (Spot){0}, 0.5, RED);
    place_line(&cross, (Spot){-0.19, -0.19}, (Spot){0.19, 0.19}, 0.13, WHITE);
    place_line(&cross, (Spot){-0.19, 0.19}, (Spot){0.19, -0.19}, 0.13, WHITE);
}
