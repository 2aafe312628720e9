/* Karel and Robotín. Each is a base with an arrow, which turns, under a face that stays upright and looks that way. */
#include "runtime/view/draw/figures.h"
#include "runtime/view/kit/theme.h"

#include <math.h>

enum { DARK_ORANGE = 0x9A3F06, DARK_TEAL = 0x064E5B, BRIGHT_TEAL = 0x19C3B1, VISOR = 0x1B2440, GLOW = 0x7DF3FF };

static void draw_arrow(const Place *base, Colour edge, Colour colour)
{
    static const Spot corners[] = {{0.5, 0}, {0.25, -0.21}, {0.25, 0.21}, {0.5, 0}};
    place_triangle(base, corners[0], corners[1], corners[2], colour);
    for (int i = 0; i < 3; i++)
        place_line(base, corners[i], corners[i + 1], 0.03, edge);
}

static void draw_tracks(const Place *base, double travel)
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
static void draw_cushion(const Place *base)
{
    place_disc(base, (Spot){-0.05, 0}, 0.395, DARK_TEAL);
    draw_arrow(base, DARK_TEAL, BRIGHT_TEAL);
    place_disc(base, (Spot){-0.05, 0}, 0.367, BRIGHT_TEAL);
}

/* A smile for a bend above 0, and its opposite below. */
static void draw_curve(const Place *face, Spot centre, double half_width, double bend, double width, Colour colour)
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
static bool draw_shut_eye(const Place *face, Spot at, Mood mood, Colour colour)
{
    if (mood == MOOD_HAPPY)
        draw_curve(face, at, 0.052, -0.055, 0.036, colour);
    for (int sign = -1; sign <= 1 && mood == MOOD_HURT; sign += 2)
        place_line(face, (Spot){at.x - 0.042, at.y + sign * 0.042}, (Spot){at.x + 0.042, at.y - sign * 0.042}, 0.032,
                   colour);
    return mood == MOOD_HAPPY || mood == MOOD_HURT;
}

static void draw_mouth(const Place *face, Spot at, Mood mood, Colour colour)
{
    static const double bends[] = {[MOOD_CALM] = 0.032, [MOOD_HAPPY] = 0.06, [MOOD_SAD] = -0.03, [MOOD_HURT] = -0.04};
    if (face->side >= DETAILED)
        draw_curve(face, at, mood == MOOD_HAPPY ? 0.095 : 0.065, bends[mood], 0.028, colour);
}

static void draw_karel(const Place *head, Spot look, Mood mood)
{
    place_line(head, (Spot){-0.17, -0.24}, (Spot){-0.25, -0.41}, 0.035, DEEP_BLUE);
    place_disc(head, (Spot){-0.255, -0.42}, 0.06, DEEP_BLUE);
    place_disc(head, (Spot){-0.255, -0.42}, 0.04, YELLOW);
    place_box(head, (Spot){0}, (Spot){0.305, 0.285}, 0.12, DEEP_BLUE);
    place_box(head, (Spot){0}, (Spot){0.278, 0.258}, 0.095, KAREL_BLUE);
    Place face = place_within(head, (Spot){0.02 * look.x, 0.02 * look.y}, 1);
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

static void draw_robotin(const Place *head, Spot look, Mood mood)
{
    for (int sign = -1; sign <= 1; sign += 2) {
        place_line(head, (Spot){sign * 0.17, -0.22}, (Spot){sign * 0.29, -0.39}, 0.03, DARK_ORANGE);
        place_disc(head, (Spot){sign * 0.295, -0.4}, 0.058, DARK_ORANGE);
        place_disc(head, (Spot){sign * 0.295, -0.4}, 0.04, YELLOW);
    }
    place_disc(head, (Spot){0}, 0.305, DARK_ORANGE);
    place_disc(head, (Spot){0}, 0.28, ROBOTIN_ORANGE);
    place_line(head, (Spot){-0.13, -0.215}, (Spot){-0.05, -0.243}, 0.035, 0xFFD2A6);
    Place face = place_within(head, (Spot){0.028 * look.x, 0.028 * look.y}, 1);
    place_box(&face, (Spot){0, -0.045}, (Spot){0.225, 0.112}, 0.112, VISOR);
    for (int sign = -1; sign <= 1; sign += 2) {
        Spot eye = {sign * 0.095 + 0.025 * look.x, -0.045 + 0.018 * look.y};
        if (!draw_shut_eye(&face, eye, mood, GLOW))
            place_box(&face, eye, (Spot){0.042, 0.06}, 0.042, GLOW);
    }
    draw_mouth(&face, (Spot){0, 0.15}, mood, VISOR);
}

void draw_robot(const Place *place, Robot robot)
{
    bool karel = robot.language == KAREL_LANGUAGE_KAREL;
    Place head = *place;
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
