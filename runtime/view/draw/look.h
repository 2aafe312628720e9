/* How a board and its surroundings are painted. Each chapter of the course has a look of its own. */
#ifndef LOOK_H
#define LOOK_H

#include "runtime/view/draw/figures.h"

typedef struct Look Look;

/* Floors are all light and walls all dark, so that marks, lights and the path read alike on each. */
struct Look {
    const char *name;
    Colour accent; /* white text reads on it */
    Colour ink;    /* for text on the backdrop */

    Colour floor, other_floor, seam;
    Colour wall, mortar; /* the frame has the mortar's */
    void (*draw_wall)(const Placement *square, const Look *look);

    Colour sky, horizon, far_land, near_land;
    int land;                                             /* its share of the height, in per cent */
    bool has_peaks;                                       /* else hills */
    void (*draw_aloft)(const Placement *place, int kind); /* a cloud, or the like. Kinds count up from 0 */
    void (*draw_prop)(const Placement *foot, int kind);   /* a tree, or the like, which stands on the place's centre */
};

/* The plain window's. */
extern const Look plain_look;

/* The plain one for NULL, or for a name that none has. */
const Look *look_named(const char *name);

/* Sky, land and scenery, in a rectangle of any shape. */
void draw_backdrop(Ui *ui, Rect rect, const Look *look);

#endif
