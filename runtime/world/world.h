/* A world at rest: as a file describes it, or as a run left it. */
#ifndef WORLD_H
#define WORLD_H

#include "runtime/base/arena.h"
#include "runtime/text/languages.h"

#include <karel.h>
#include <karel_engine.h>

/* Each is a left turn from the one before. */
typedef enum { HEADING_EAST, HEADING_NORTH, HEADING_WEST, HEADING_SOUTH, HEADING_COUNT } Heading;
extern const char *const heading_names[]; /* as in files and JSON, then NULL */
extern const char heading_arrows[];

/* From 1,1 at the bottom left. */
typedef struct {
    int x, y;
} Point;

enum { CLASSIC_WIDTH = 10, CLASSIC_HEIGHT = 15, CLASSIC_CAPACITY = 5, SCHOOL_CAPACITY = 8 };

/* In a goal, a square that may hold anything. */
enum { SQUARE_ANY = -1 };

typedef struct {
    Language language;
    int width, height;
    karel_square *squares; /* row by row from the bottom: a number of marks, KAREL_WALL or a light */
    Point robot, home;
    Heading heading;
    int capacity;
    bool immediate;
    int par_memory, par_time;    /* 0 for none */
    const char *title;           /* or NULL */
    bool classic;                /* its file is a classic city */
    bool any_robot, any_heading; /* a goal may leave these open */
} World;

/* Empty, with the robot and its home at the bottom left. */
World *world_new(Arena *arena, Language language, int width, int height);
World *world_copy(Arena *arena, const World *world);

/* Where a program runs when it is given no world. */
World *world_default(Arena *arena, Language language);
World *world_default_for_dictionary(Arena *arena);

static inline karel_square *world_at(const World *world, Point point)
{
    return &world->squares[(point.y - 1) * world->width + point.x - 1];
}

static inline bool world_has_classic_size(const World *world)
{
    return world->width == CLASSIC_WIDTH && world->height == CLASSIC_HEIGHT;
}

static inline bool point_equal(Point one, Point other)
{
    return one.x == other.x && one.y == other.y;
}

static inline Heading heading_turned(Heading heading, int left_turns)
{
    return (Heading)((unsigned)((int)heading + left_turns) % HEADING_COUNT);
}

static inline Point point_ahead(Point point, Heading heading)
{
    static const Point moves[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    return (Point){point.x + moves[heading].x, point.y + moves[heading].y};
}

static inline bool world_contains(const World *world, Point point)
{
    return point.x >= 1 && point.x <= world->width && point.y >= 1 && point.y <= world->height;
}

/* Any one of them will do. */
typedef ARRAY(const World *) Goals;

Goals goals_copy(Arena *arena, Goals goals);

/* The same squares, robot and home. */
bool world_same_layout(const World *a, const World *b);

/* How many squares hold exactly this. */
int world_count(const World *world, karel_square square);
int world_lights(const World *world);

/* With neither marks nor lights, it suits either language. */
bool world_is_bare(const World *world);

/* Why a program in this language cannot run in the world, or NULL. */
const char *world_unfit_for(const World *world, Language language);

/* As in a free world file. */
char square_symbol(karel_square square);

/* "facing east", in the user's language. */
const char *heading_in_words(Heading heading);

#endif
