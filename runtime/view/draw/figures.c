#include "runtime/view/draw/figures.h"

#include <math.h>

static Colour paint_of(const Placement *place, Colour colour)
{
    return mixed(colour, FLOOR, place->pale);
}

Spot place_spot(const Placement *place, double ahead, double right)
{
    double cosine = cos(place->angle) * place->side;
    double sine = sin(place->angle) * place->side;
    return (Spot){place->centre.x + ahead * cosine - right * sine, place->centre.y + ahead * sine + right * cosine};
}

Placement place_within(const Placement *place, Spot centre, double size)
{
    return (Placement){place->canvas, place_spot(place, centre.x, centre.y), size * place->side, place->angle,
                       place->pale};
}

void place_box(const Placement *place, Spot centre, Spot half, double radius, Colour colour)
{
    double side = place->side;
    Box box = {
        place_spot(place, centre.x, centre.y), {half.x * side, half.y * side}, radius * side, .angle = place->angle};
    canvas_box(place->canvas, box, paint_of(place, colour));
}

void place_disc(const Placement *place, Spot centre, double radius, Colour colour)
{
    canvas_disc(place->canvas, place_spot(place, centre.x, centre.y), radius * place->side, paint_of(place, colour));
}

void place_line(const Placement *place, Spot from, Spot to, double width, Colour colour)
{
    canvas_line(place->canvas, place_spot(place, from.x, from.y), place_spot(place, to.x, to.y),
                MAX(1, width * place->side), paint_of(place, colour));
}

void place_triangle(const Placement *place, Spot a, Spot b, Spot c, Colour colour)
{
    canvas_triangle(place->canvas, place_spot(place, a.x, a.y), place_spot(place, b.x, b.y),
                    place_spot(place, c.x, c.y), paint_of(place, colour));
}

static void place_text(const Placement *place, Spot centre, double size, const char *text, Colour colour)
{
    Pen pen = {(int)(size * place->side), paint_of(place, colour), .bold = size * place->side >= 12};
    if (pen.size >= 6)
        font_centred(place->canvas, pen, place_spot(place, centre.x, centre.y), text);
}

double chance(int piece, unsigned salt)
{
    unsigned bits = ((unsigned)piece * 8 + salt + 1) * 2654435761U;
    bits = (bits ^ bits >> 15) * 2246822519U;
    return (bits >> 16) / 65536.0;
}

void draw_badge(const Placement *place, const char *text, Colour paper, Colour ink)
{
    place_disc(place, (Spot){0}, 0.5, ink);
    place_disc(place, (Spot){0}, 0.5 - MAX(0.055, 1 / place->side), paper);
    place_text(place, (Spot){0}, 0.68, text, ink);
}

static void draw_count(const Placement *place, int count, Colour colour)
{
    place_text(place, (Spot){0.355, 0.335}, MAX(0.23, 10 / place->side), (char[]){(char)('0' + count), '\0'}, colour);
}

static void draw_marks(const Placement *place, int count)
{
    /* As on a die: a bit for each of nine places, row by row. */
    static const short faces[] = {0, 0020, 0104, 0124, 0505, 0525, 0555, 0575, 0757, 0777};
    const char digit[] = {(char)('0' + count), '\0'};
    if (place->side < (count == 1 ? DETAILED / 2 : DETAILED)) {
        Placement badge = place_within(place, (Spot){0}, 0.84);
        draw_badge(&badge, digit, AMBER, INK);
        return;
    }
    double one_of_many = count <= 5 ? 0.3 : 0.235;
    double size = count == 1 ? MAX(0.48, MIN(0.75, 17 / place->side)) : one_of_many;
    double shift = count == 1 ? 0 : -0.045;
    for (int i = 0; i < 9; i++) {
        int row = i / 3;
        Placement coin = place_within(place, (Spot){(i % 3 - 1) * 0.235 + shift, (row - 1) * 0.235 + shift}, size);
        if (faces[count] >> i & 1) {
            place_disc(&coin, (Spot){0, 0.05}, 0.5, 0xB86E00);
            place_disc(&coin, (Spot){0, -0.03}, 0.48, 0xE8960A);
            place_disc(&coin, (Spot){0, -0.03}, 0.39, AMBER);
            place_line(&coin, (Spot){-0.22, -0.1}, (Spot){-0.08, -0.25}, 0.1, PALE_AMBER);
        }
    }
    if (count > 1)
        draw_count(place, count, BROWN);
}

static void draw_light(const Placement *place, bool lit)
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

void draw_contents(const Placement *place, karel_square square)
{
    if (square == SQUARE_ANY)
        place_text(place, (Spot){0}, 0.55, "?", FAINT);
    else if (KAREL_IS_LIGHT(square))
        draw_light(place, square == KAREL_LIGHT_ON);
    else if (square != 0 && square != KAREL_WALL)
        draw_marks(place, square);
}

void draw_home(const Placement *place)
{
    place_box(place, (Spot){0, 0.14}, (Spot){0.27, 0.2}, 0.03, 0xBFE6CB);
    place_triangle(place, (Spot){0, -0.38}, (Spot){-0.4, -0.02}, (Spot){0.4, -0.02}, 0x8FD2A5);
    place_box(place, (Spot){0, 0.22}, (Spot){0.07, 0.125}, 0.02, FLOOR);
}

void draw_flag(const Placement *place)
{
    place_triangle(place, (Spot){-0.24, -0.46}, (Spot){0.44, -0.2}, (Spot){-0.24, 0.08}, PURPLE);
    place_line(place, (Spot){-0.26, -0.42}, (Spot){-0.26, 0.42}, 0.1, INK);
}

void draw_crash(const Placement *place)
{
    for (int i = 0; i < 3; i++) {
        Placement turned = *place;
        turned.angle = i * M_PI / 6;
        place_box(&turned, (Spot){0}, (Spot){0.37, 0.37}, 0, RED);
    }
    place_text(place, (Spot){0}, 0.65, "!", WHITE);
}

void draw_to_change(const Placement *place)
{
    double width = MAX(0.045, MIN(0.1, 2 / place->side));
    for (int corner = 0; corner < 4; corner++) {
        Spot at = {corner % 2 ? 0.455 : -0.455, corner / 2 ? 0.455 : -0.455};
        place_line(place, at, (Spot){0.58 * at.x, at.y}, width, LILAC);
        place_line(place, at, (Spot){at.x, 0.58 * at.y}, width, LILAC);
    }
}

void draw_wanted_number(const Placement *place, karel_square wanted)
{
    double size = MAX(0.22, MIN(0.45, 20 / place->side));
    Placement tag = place_within(place, (Spot){0.02, 0.5 * size - 0.47}, size); /* between a cross and a flag */
    place_box(&tag, (Spot){0}, (Spot){0.85, 0.5}, 0.5, PURPLE);
    place_text(&tag, (Spot){-0.3, 0}, 0.7, "→", WHITE);
    place_text(&tag, (Spot){0.33, 0}, 0.7, KAREL_IS_LIGHT(wanted) ? "!" : (char[]){(char)('0' + wanted), '\0'}, WHITE);
}

/* On an empty square, a ring of dashes that they would fill. Else the number. */
void draw_wanted(const Placement *place, karel_square now, karel_square wanted)
{
    if (now != 0 || KAREL_IS_LIGHT(wanted)) {
        draw_wanted_number(place, wanted);
        return;
    }
    Placement part = place_within(place, (Spot){0}, wanted == 1 ? 1 : 0.72);
    part.pale = 0.8;
    draw_contents(&part, wanted);
    if (wanted > 1 && place->side < 3 * DETAILED) {
        draw_wanted_number(place, wanted);
        return;
    }
    if (wanted > 1) {
        part.pale = 0;
        draw_count(&part, wanted, PURPLE);
    }
    int dashes = wanted == 1 ? 12 : 18;
    double radius = wanted == 1 ? 0.31 : 0.46;
    part = *place;
    for (int i = 0; i < dashes; i++) {
        part.angle = 2 * M_PI * i / dashes;
        place_line(&part, (Spot){radius, -0.033}, (Spot){radius, 0.033}, 0.032, LILAC);
    }
}

void draw_guess(const Placement *place)
{
    Placement head = place_within(place, (Spot){0, -0.3}, 0.46);
    place_triangle(place, (Spot){0, 0.1}, (Spot){-0.19, -0.18}, (Spot){0.19, -0.18}, PURPLE);
    draw_badge(&head, "?", WHITE, PURPLE);
}

void draw_wrong(const Placement *place)
{
    int side = (int)MAX(place->side, 7);
    Rect square = {(int)lround(place->centre.x - side / 2.0), (int)lround(place->centre.y - side / 2.0), side, side};
    canvas_outline(place->canvas, square, side / 8, MAX(2, side / 18), RED);
    Placement cross = place_within(place, (Spot){-0.33, -0.33}, MAX(0.32, MIN(0.55, 13 / place->side)));
    place_disc(&cross, (Spot){0}, 0.5, RED);
    place_line(&cross, (Spot){-0.19, -0.19}, (Spot){0.19, 0.19}, 0.13, WHITE);
    place_line(&cross, (Spot){-0.19, 0.19}, (Spot){0.19, -0.19}, 0.13, WHITE);
}

/* Karel and Robotín. Each is a base with an arrow, which turns, under a face that stays upright and looks that way. */

enum { DARK_ORANGE = 0x9A3F06, DARK_TEAL = 0x064E5B, BRIGHT_TEAL = 0x19C3B1, VISOR = 0x1B2440, GLOW = 0x7DF3FF };

static void draw_arrow(const Placement *base, Colour edge, Colour colour)
{
    static const Spot corners[] = {{0.5, 0}, {0.25, -0.21}, {0.25, 0.21}, {0.5, 0}};
    place_triangle(base, corners[0], corners[1], corners[2], colour);
    for (int i = 0; i < 3; i++)
        place_line(base, corners[i], corners[i + 1], 0.03, edge);
}

static void draw_tracks(const Placement *base, double travel)
{
    enum { TREADS = 4 };
    for (int sign = -1; sign <= 1; sign += 2) {
        place_box(base, (Spot){-0.04, sign * 0.32}, (Spot){0.32, 0.085}, 0.075, INK);
        for (int i = 0; i < TREADS && base->side >= DETAILED; i++) {
            double along = -0.3 + (i + fmod(TREADS * travel + 0.5, 1)) * 0.125;
            place_line(base, (Spot){along, sign * 0.33}, (Spot){along, sign * 0.375}, 0.025, FAINT);
        }
    }
    draw_arrow(base, DARK_ORANGE, 0xFF7A1A);
}

/* Robotín hovers on it. */
static void draw_cushion(const Placement *base)
{
    place_disc(base, (Spot){-0.05, 0}, 0.395, DARK_TEAL);
    draw_arrow(base, DARK_TEAL, BRIGHT_TEAL);
    place_disc(base, (Spot){-0.05, 0}, 0.367, BRIGHT_TEAL);
}

/* A smile for a bend above 0, and its opposite below. */
static void draw_curve(const Placement *face, Spot centre, double half_width, double bend, double width, Colour colour)
{
    enum { PARTS = 6 };
    Spot last = {0};
    for (int i = 0; i <= PARTS; i++) {
        double across = 2.0 * i / PARTS - 1;
        Spot next = {centre.x + across * half_width, centre.y + bend * (0.5 - across * across)};
        if (i > 0)
            place_line(face, last, next, width, colour);
        last = next;
    }
}

/* Returns false for a mood in which the eye is simply open. */
static bool draw_shut_eye(const Placement *face, Spot at, Mood mood, Colour colour)
{
    if (mood == MOOD_HAPPY)
        draw_curve(face, at, 0.052, -0.055, 0.036, colour);
    for (int sign = -1; sign <= 1 && mood == MOOD_HURT; sign += 2)
        place_line(face, (Spot){at.x - 0.042, at.y + sign * 0.042}, (Spot){at.x + 0.042, at.y - sign * 0.042}, 0.032,
                   colour);
    return mood == MOOD_HAPPY || mood == MOOD_HURT;
}

static void draw_mouth(const Placement *face, Spot at, Mood mood, Colour colour)
{
    static const double bends[] = {[MOOD_CALM] = 0.032, [MOOD_HAPPY] = 0.06, [MOOD_SAD] = -0.03, [MOOD_HURT] = -0.04};
    if (face->side >= DETAILED)
        draw_curve(face, at, mood == MOOD_HAPPY ? 0.095 : 0.065, bends[mood], 0.028, colour);
}

static void draw_karel(const Placement *head, Spot look, Mood mood)
{
    place_line(head, (Spot){-0.17, -0.24}, (Spot){-0.25, -0.41}, 0.035, DEEP_BLUE);
    place_disc(head, (Spot){-0.255, -0.42}, 0.06, DEEP_BLUE);
    place_disc(head, (Spot){-0.255, -0.42}, 0.04, YELLOW);
    place_box(head, (Spot){0}, (Spot){0.305, 0.285}, 0.12, DEEP_BLUE);
    place_box(head, (Spot){0}, (Spot){0.278, 0.258}, 0.095, KAREL_BLUE);
    Placement face = place_within(head, (Spot){0.02 * look.x, 0.02 * look.y}, 1);
    place_box(&face, (Spot){0}, (Spot){0.222, 0.195}, 0.075, 0xF2F9FF);
    for (int sign = -1; sign <= 1; sign += 2) {
        Spot eye = {sign * 0.1 + 0.025 * look.x, -0.045 + 0.025 * look.y};
        if (!draw_shut_eye(&face, eye, mood, INK)) {
            place_box(&face, eye, (Spot){0.052, 0.066}, 0.052, INK);
            place_disc(&face, (Spot){eye.x + 0.016, eye.y - 0.024}, 0.019, WHITE);
        }
        place_disc(&face, (Spot){sign * 0.158, 0.085}, 0.03, 0xFFC2CC);
    }
    draw_mouth(&face, (Spot){0.02 * look.x, 0.105}, mood, INK);
}

static void draw_robotin(const Placement *head, Spot look, Mood mood)
{
    for (int sign = -1; sign <= 1; sign += 2) {
        place_line(head, (Spot){sign * 0.17, -0.22}, (Spot){sign * 0.29, -0.39}, 0.03, DARK_ORANGE);
        place_disc(head, (Spot){sign * 0.295, -0.4}, 0.058, DARK_ORANGE);
        place_disc(head, (Spot){sign * 0.295, -0.4}, 0.04, YELLOW);
    }
    place_disc(head, (Spot){0}, 0.305, DARK_ORANGE);
    place_disc(head, (Spot){0}, 0.28, ROBOTIN_ORANGE);
    place_line(head, (Spot){-0.13, -0.215}, (Spot){-0.05, -0.243}, 0.035, 0xFFD2A6);
    Placement face = place_within(head, (Spot){0.028 * look.x, 0.028 * look.y}, 1);
    place_box(&face, (Spot){0, -0.045}, (Spot){0.225, 0.112}, 0.112, VISOR);
    for (int sign = -1; sign <= 1; sign += 2) {
        Spot eye = {sign * 0.095 + 0.025 * look.x, -0.045 + 0.018 * look.y};
        if (!draw_shut_eye(&face, eye, mood, GLOW))
            place_box(&face, eye, (Spot){0.042, 0.06}, 0.042, GLOW);
    }
    draw_mouth(&face, (Spot){0, 0.15}, mood, VISOR);
}

void draw_robot(const Placement *place, Robot robot)
{
    bool karel = robot.language == KAREL_LANGUAGE_KAREL;
    Placement head = *place;
    head.angle = 0;
    Spot look = {0};
    if (!robot.faces_anywhere) {
        look = (Spot){cos(place->angle), sin(place->angle)};
        if (karel)
            draw_tracks(place, robot.travel);
        else
            draw_cushion(place);
        /* The head sits back, so that more of the arrow shows. */
        head = place_within(&head, (Spot){-0.05 * look.x, -0.05 * look.y}, 1);
    }
    (karel ? draw_karel : draw_robotin)(&head, look, robot.mood);
}
