/* Worlds, their files and their goals. */
#ifndef WORLD_H
#define WORLD_H

#include "runtime/text/text.h"

#include <karel.h>
#include <karel_engine.h>

/* A world at rest: as a file describes it, or as a run left it. */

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

/* World files: classic cities, free worlds, goals, and the city of a .K99 project. Readers return NULL after errors. */

World *world_read(const Source *source, Language language, Diagnostics *diagnostics);

/* For a world with no program: a board if it has lights or a Robotín key, else a city. */
World *world_read_any(const Source *source, Diagnostics *diagnostics);

/* 1 + the Language that the world's marks, lights or keys show, or 0. It reports nothing. */
int world_shown_language(const Source *source);

/* A goal takes its size and capacity from the world that it belongs to. */
World *world_read_goal(const Source *source, const World *world, Diagnostics *diagnostics);

/* A world's file may hold its goals too, each after a line "goal:". The readers above stop at the first such line.
 * world_next_goal() moves *line, which starts zeroed, to the next of them, and is false after the last. */
bool world_next_goal(const Source *source, Span *line);
World *world_read_goal_at(Span line, const World *world, Diagnostics *diagnostics);

/* The start of the line that opens a project's city, or NULL if the file is no project. */
const char *project_city_start(const Source *source);
World *project_city_read(const Source *source, Diagnostics *diagnostics);

/* As a free world file, which reads back as the same world or goal. */
void world_write(const World *world, FILE *out);
const char *world_text(Arena *arena, const World *world);
const char *world_text_with_goals(Arena *arena, const World *world, Goals goals);

/* The text of a world's file, with a key "ignore" that lists just the goal's squares that may hold anything. */
const char *world_text_ignoring(Arena *arena, const char *text, const World *goal);

/* The text of a world's file after editing: the old one, with its comments and keys, round the new squares, robot and
 * home. A classic city stays classic if it still has that size. */
const char *world_rewrite(Arena *arena, const Source *old, const World *world);

/* One row, without the robot. The text has room for the width and a NUL. */
void world_row_text(const World *world, int y, char *text);

/* Compares the world that a run left with the goals that it should meet. */

/* What a goal that is made from a solution's run asks for. */
typedef struct {
    bool marks, square, heading;
} Checks;

/* Turns the world that a solution left into a goal. */
void goal_make(World *left, Checks checks);

/* Lets the squares that the world's file lists under "ignore" hold anything. */
void goal_ignore_squares(World *goal, const Source *world);

/* A wall counts as a square with no marks. */
bool goal_square_met(karel_square wanted, karel_square found);

bool goal_fits(const World *goal, const World *world);

/* The first of those that differ least from the world, or NULL if there are none. */
const World *goal_nearest(Goals goals, const World *world);

/* True if the world meets one of the goals, or there are none. */
bool goal_met(Goals goals, const World *world);

/* NULL if the world meets one of the goals, or there are none; else how it differs from the nearest. A goal of
 * another size is never met. Only a mismatch takes memory. */
const char *goal_mismatch(Arena *arena, Goals goals, const World *world);

/* The same with no coordinates, for beside a board on which the differences have crosses. The goal must fit. */
const char *goal_mismatch_on_board(Arena *arena, const World *goal, const World *world);

#endif
