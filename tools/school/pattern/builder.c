#include "tools/school/pattern/builder.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

enum { ROBOTS_RULE = MOST_PATTERN_RULES }; /* the rules of other places are the numbers of the ones */

void *squares_for_largest(Arena *arena, const Pattern *pattern)
{
    return arena_adopt(arena, malloc((size_t)pattern->largest[AXIS_COLUMNS] * (size_t)pattern->largest[AXIS_ROWS]));
}

Builder *builder_new(Arena *arena, const Pattern *pattern)
{
    Builder *builder = ARENA_NEW(arena, Builder, 1);
    builder->pattern = pattern;
    builder->arena = builder->chooser.arena = arena;
    builder->world = *pattern->grid;
    builder->world.squares = squares_for_largest(arena, pattern);
    builder->letters = squares_for_largest(arena, pattern);
    builder->spare = squares_for_largest(arena, pattern);
    for (Axis axis = 0; axis < AXIS_COUNT; axis++)
        builder->lines[axis] = ARENA_NEW(arena, Line, pattern->largest[axis]);
    builder->shared_counts = ARENA_NEW(arena, int, pattern->repeats.count);
    builder->shared_choices = ARENA_NEW(arena, int, pattern->repeats.count);
    return builder;
}

static int marks_on(karel_square square)
{
    return square <= MOST_CAPACITY ? square : 0;
}

/* It is built whole at its lowest square. */
static void build_tower(Builder *builder, Point foot, const Squares *squares)
{
    int width = builder->world.width;
    int first = builder_index(builder, foot);
    const unsigned char *letters = &builder->letters[first];
    if (foot.y > 1 && letters[-width] == *letters)
        return;
    int tallest = 1;
    while (foot.y + tallest <= builder->world.height && letters[tallest * width] == *letters)
        tallest++;
    int height = choose(&builder->chooser, CHOICE_SQUARE, 0, foot, tallest + 1);
    for (int i = 0; i < tallest; i++)
        builder->world.squares[first + i * width] = squares->items[i >= height];
}

/* It gives up as soon as there are too many marks on the letters, even for the ones to take away, so that the ways to
 * go on from there are not all tried. */
static bool choose_squares(Builder *builder)
{
    const Pattern *pattern = builder->pattern;
    World *world = &builder->world;
    int marks = -MOST_CAPACITY * pattern->ones.count;
    const unsigned char *letters = builder->letters;
    int index = 0;
    for (Point at = {1, 1}; at.y <= world->height; at.y++)
        for (at.x = 1; at.x <= world->width; at.x++, index++) {
            if (letters[index] == NO_LETTER)
                continue;
            const Letter *letter = &pattern->letters[letters[index]];
            if (letter->kind == LETTER_ANY_OF)
                world->squares[index] =
                    letter->squares.items[choose(&builder->chooser, CHOICE_SQUARE, 0, at, letter->squares.count)];
            else if (letter->kind == LETTER_TOWER)
                build_tower(builder, at, &letter->squares);
            marks += marks_on(world->squares[index]);
            if (marks > pattern->most_marks)
                return false;
        }
    return true;
}

/* Lists the squares of the letter, or of any, that are not marked in `spare`. */
static void list_places(Builder *builder, int letter, bool walls_too)
{
    while (builder->places.room < builder_area(builder))
        ARRAY_PUSH(builder->arena, builder->places, (Point){0});
    const World world = builder->world;
    const unsigned char *letters = builder->letters;
    const unsigned char *taken = builder->spare;
    Point *next = builder->places.items;
    int index = 0;
    for (Point at = {1, 1}; at.y <= world.height; at.y++)
        for (at.x = 1; at.x <= world.width; at.x++, index++) {
            *next = at; /* with no branch, which walls at random would mislead */
            next += (letter == NO_LETTER || letters[index] == letter) & !taken[index] &
                    (walls_too | (world.squares[index] != KAREL_WALL));
        }
    builder->places.count = (int)(next - builder->places.items);
}

/* Takes one out of the list. False if there is none. */
static bool pick_place(Builder *builder, int rule, Point *place)
{
    Points *places = &builder->places;
    if (places->count == 0)
        return false;
    int picked = choose_place(&builder->chooser, rule, places->items, places->count);
    *place = places->items[picked];
    memmove(&places->items[picked], &places->items[picked + 1], sizeof *place * (size_t)(--places->count - picked));
    return true;
}

static bool place_robot(Builder *builder)
{
    const Pattern *pattern = builder->pattern;
    Chooser *chooser = &builder->chooser;
    World *world = &builder->world;
    const Start *start = &pattern->starts.items[choose(chooser, CHOICE_START, 0, (Point){0}, pattern->starts.count)];
    world->heading = start->headings[choose(chooser, CHOICE_HEADING, 0, (Point){0}, start->heading_count)];
    if (start->point.x) {
        world->robot = stretch_point(builder, start->point);
        return *world_at(world, world->robot) != KAREL_WALL;
    }
    memset(builder->spare, false, (size_t)builder_area(builder));
    list_places(builder, start->letter, false);
    return pick_place(builder, ROBOTS_RULE, &world->robot);
}

static bool place_ones(Builder *builder)
{
    const Pattern *pattern = builder->pattern;
    World *world = &builder->world;
    memset(builder->spare, false, (size_t)builder_area(builder));
    for (int i = 0; i < pattern->ones.count; i++) {
        const One *one = &pattern->ones.items[i];
        bool walls_too = one->letter != NO_LETTER && pattern->letters[one->letter].kind != LETTER_MAZE;
        if (i == 0 || one[-1].letter != one->letter)
            list_places(builder, one->letter, walls_too);
        Point place;
        if (!pick_place(builder, i, &place))
            return false;
        builder->spare[builder_index(builder, place)] = true;
        *world_at(world, place) =
            one->squares.items[choose(&builder->chooser, CHOICE_ONE, i, (Point){0}, one->squares.count)];
    }
    return *world_at(world, world->robot) != KAREL_WALL;
}

static bool has_too_many_marks(const Builder *builder)
{
    int marks = 0;
    for (int i = 0; builder->pattern->most_marks != INT_MAX && i < builder_area(builder); i++)
        marks += marks_on(builder->world.squares[i]);
    return marks > builder->pattern->most_marks;
}

static Point turned_point(const World *world, Point point, int left_turns)
{
    Point opposite = {world->width + 1 - point.x, world->height + 1 - point.y};
    const Point turned[] = {point, {opposite.y, point.x}, opposite, {point.y, opposite.x}};
    return turned[left_turns];
}

static void turn_bytes(const Builder *builder, unsigned char *bytes, int left_turns)
{
    const World *world = &builder->world;
    int new_width = left_turns % 2 ? world->height : world->width;
    const unsigned char *old = memcpy(builder->spare, bytes, (size_t)builder_area(builder));
    for (Point at = {1, 1}; at.y <= world->height; at.y++)
        for (at.x = 1; at.x <= world->width; at.x++) {
            Point to = turned_point(world, at, left_turns);
            bytes[(to.y - 1) * new_width + to.x - 1] = *old++;
        }
}

static void turn_world(Builder *builder, int left_turns)
{
    World *world = &builder->world;
    turn_bytes(builder, (unsigned char *)world->squares, left_turns);
    if (builder->pattern->ignores)
        turn_bytes(builder, builder->letters, left_turns);
    world->robot = turned_point(world, world->robot, left_turns);
    world->heading = heading_turned(world->heading, left_turns);
    if (builder->pattern->has_home)
        world->home = turned_point(world, world->home, left_turns);
    if (left_turns % 2) {
        world->width = builder->line_count[AXIS_ROWS];
        world->height = builder->line_count[AXIS_COLUMNS];
    }
}

bool builder_build(Builder *builder)
{
    const Pattern *pattern = builder->pattern;
    World *world = &builder->world;
    builder->chooser.made.count = 0;
    stretch_grid(builder);
    if (builder_area(builder) == 0 || !choose_squares(builder) || !place_robot(builder) ||
        (pattern->has_maze && !maze_grow(builder)) || !place_ones(builder) || has_too_many_marks(builder) ||
        (pattern->has_lights && world_lights(world) == 0))
        return false;
    world->home = stretch_point(builder, pattern->grid->home);
    int left_turns = choose(&builder->chooser, CHOICE_TURN, 0, (Point){0}, pattern->turns ? HEADING_COUNT : 1);
    if (left_turns > 0)
        turn_world(builder, left_turns);
    return true;
}
