/* Draws one world into a rectangle. */
#ifndef DRAW_WORLD_H
#define DRAW_WORLD_H

#include "runtime/view/draw/look.h"
#include "runtime/view/play/player.h"

/* Of a square, when the view is fitted to the world: the largest is to be scaled, and below the smallest the view
 * follows the robot. */
enum { LARGEST_FITTED_SIDE = 150, LARGEST_STAGE_SIDE = 200, SMALLEST_FITTED_SIDE = 9 };

/* Which part of the world is in view. A small world is shown whole; in a large one the view follows the robot. */
typedef struct {
    double side; /* of a square, in pixels; 0 until the user zooms */
    Spot centre; /* in squares, from the top left corner of the world */
    bool roams;  /* the user has moved it off the robot */
    double shown_side;
    Spot origin; /* of the world on the canvas, as last aimed */
} Camera;

/* One that shows the whole world, however small its squares. */
extern const Camera whole_world_camera;

Point camera_square_at(const Camera *camera, const World *world, Spot spot);

/* Keeps the square under a spot in place; with no spot, the camera goes back to the robot. */
void camera_zoom(Camera *camera, double factor, const Spot *about);
void camera_pan(Camera *camera, Spot pixels);

/* Where the robot is after an action. */
typedef struct {
    Point at;
    Heading heading;
    bool lit; /* the action is on the line under the cursor */
} PathStep;

/* What a program would do, to be shown faintly. */
typedef struct {
    const PathStep *steps; /* from the world's own robot on. Any number will do: a stretch is drawn once */
    int count;
    const World *end; /* what it would leave, and where the robot would stand; or NULL */
    Outcome outcome;  /* a crash is marked at the end's robot */
    Point start;      /* for the trail of a run that is under way or over, which began there */
} PathPreview;

/* Only the world is needed. */
typedef struct {
    const World *world;
    const World *goal; /* squares that differ from it are marked; it must have the world's size */
    bool is_goal;      /* the world is itself a goal, which may leave squares and the robot open */
    Outcome outcome;   /* of a run that has ended in this world: a crash is marked, and what differs is now wrong */
    bool won;
    double celebration;   /* from 0 to 1 while a win is being celebrated */
    const Motion *motion; /* of the robot, on its way here */
    const PathPreview *preview;
    bool coordinates;
    bool home_matters; /* else a home shows only if the world has set one, away from the corner */
    Camera *camera;    /* with none, the whole world shows */
    Point cursor;      /* a square to outline */
    const Look *look;  /* with none, the plain one */
    bool is_stage;     /* what the goal wants shows faintly, and lights that were left off are marked */
    Point guess;       /* a square to put a pin in */
} WorldView;

static inline bool world_view_shows_home(const WorldView *view)
{
    const World *world = view->world;
    return world->language == KAREL_LANGUAGE_KAREL && (view->home_matters || !point_equal(world->home, (Point){1, 1}));
}

/* The width and height that the frame and the coordinates take. */
Spot world_margins(const Ui *ui, const WorldView *view);

/* Returns the part of the rectangle that the squares take. */
Rect draw_world(Ui *ui, Rect rect, const WorldView *view);

#endif
