/* What stands on a square. */
#ifndef FIGURES_H
#define FIGURES_H

#include "runtime/view/kit/kit.h"
#include "runtime/world/world.h"

/* Where a figure is drawn. Its measures are fractions of the side, from the centre. */
typedef struct {
    const Canvas *canvas;
    Spot centre;
    double side;  /* of a square, in pixels */
    double angle; /* clockwise from east */
    double pale;  /* from 0 to 1, where it is lost in the floor */
} Placement;

/* Below this side, details would only be noise. */
enum { DETAILED = 26 };

Spot place_spot(const Placement *place, double ahead, double right);
void place_box(const Placement *place, Spot centre, Spot half, double radius, Colour colour);
void place_disc(const Placement *place, Spot centre, double radius, Colour colour);
void place_line(const Placement *place, Spot from, Spot to, double width, Colour colour);
void place_triangle(const Placement *place, Spot a, Spot b, Spot c, Colour colour);

/* The same place, moved by fractions of its side and shrunk. */
Placement place_within(const Placement *place, Spot centre, double size);

/* From 0 to 1, and the same in every frame. The salt is below 8. */
double chance(int piece, unsigned salt);

/* Marks, a light, or a goal's sign for anything. */
void draw_contents(const Placement *place, karel_square square);
void draw_home(const Placement *place);
void draw_flag(const Placement *place);
void draw_crash(const Placement *place);

/* A disc that fills the place, with a number or a sign. */
void draw_badge(const Placement *place, const char *text, Colour paper, Colour ink);

/* A square that is yet to be changed, and one that was left wrong. */
void draw_to_change(const Placement *place);
void draw_wrong(const Placement *place);

/* Where a goal wants so many marks. */
void draw_wanted(const Placement *place, karel_square now, karel_square wanted);
void draw_wanted_number(const Placement *place, karel_square wanted);

/* A pin, which points at the place's centre. */
void draw_guess(const Placement *place);

typedef enum { MOOD_CALM, MOOD_HAPPY, MOOD_SAD, MOOD_HURT } Mood;

typedef struct {
    Language language; /* Karel or Robotín */
    Mood mood;
    bool faces_anywhere; /* in a goal */
    double travel;       /* in squares, which turns its tracks */
} Robot;

void draw_robot(const Placement *place, Robot robot);

#endif
