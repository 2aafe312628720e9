#include "runtime/world/world.h"

#include <limits.h>

enum { MOST_LISTED = 3 };

void goal_make(World *left, Checks checks)
{
    left->title = NULL;
    left->home = (Point){1, 1};
    left->any_robot = !checks.square;
    left->any_heading = !checks.heading;
    for (int i = 0; !checks.marks && i < left->width * left->height; i++)
        if (left->squares[i] != KAREL_WALL)
            left->squares[i] = SQUARE_ANY;
}

bool goal_square_met(karel_square wanted, karel_square found)
{
    int marks_wanted = wanted == KAREL_WALL ? 0 : wanted;
    int marks_found = found == KAREL_WALL ? 0 : found;
    return wanted == SQUARE_ANY || marks_wanted == marks_found;
}

static const char *contents(Arena *arena, karel_square square)
{
    if (KAREL_IS_LIGHT(square))
        return square == KAREL_LIGHT_ON ? _("a light that is on") : _("a light that is off");
    if (square == 0 || square == KAREL_WALL)
        return _("nothing");
    return arena_printf(arena, P_("%d mark", "%d marks", square), square);
}

static const char *joined(Arena *arena, const char *list, const char *item)
{
    return list ? arena_printf(arena, "%s; %s", list, item) : item;
}

bool goal_fits(const World *goal, const World *world)
{
    return goal->width == world->width && goal->height == world->height;
}

static bool robot_misplaced(const World *goal, const World *world)
{
    return !goal->any_robot && !point_equal(goal->robot, world->robot);
}

static bool heading_wrong(const World *goal, const World *world)
{
    return !goal->any_heading && goal->heading != world->heading;
}

static int count_differences(const World *goal, const World *world)
{
    if (!goal_fits(goal, world))
        return INT_MAX;
    int wrong = robot_misplaced(goal, world) + heading_wrong(goal, world);
    size_t squares = (size_t)world->width * (size_t)world->height;
    if (memcmp(goal->squares, world->squares, squares) != 0)
        for (size_t i = 0; i < squares; i++)
            wrong += !goal_square_met(goal->squares[i], world->squares[i]);
    return wrong;
}

/* The first few, or NULL for none. */
static const char *list_wrong_squares(Arena *arena, const World *goal, const World *world)
{
    const char *list = NULL;
    int wrong = 0;
    for (Point at = {1, 1}; at.y <= world->height; at.y++)
        for (at.x = 1; at.x <= world->width; at.x++) {
            karel_square wanted = *world_at(goal, at);
            karel_square found = *world_at(world, at);
            if (!goal_square_met(wanted, found) && ++wrong <= MOST_LISTED)
                list = joined(arena, list,
                              arena_printf(arena, _("square %d,%d has %s, but should have %s"), at.x, at.y,
                                           contents(arena, found), contents(arena, wanted)));
        }
    int more = wrong - MOST_LISTED;
    if (more > 0)
        list = joined(arena, list,
                      arena_printf(arena, P_("%d more square differs", "%d more squares differ", more), more));
    return list;
}

static const char *heading_complaint(Arena *arena, const World *goal, const World *world)
{
    return arena_printf(arena, _("the robot is %s, but should be %s"), heading_in_words(world->heading),
                        heading_in_words(goal->heading));
}

static const char *and_then(Arena *arena, const char *text, const char *sentence)
{
    return text ? arena_printf(arena, "%s. %s", text, text_capitalised(arena, sentence)) : sentence;
}

const char *goal_mismatch_on_board(Arena *arena, const World *goal, const World *world)
{
    const char *list = NULL;
    int wrong = 0;
    int lacking = 0;
    for (int i = 0; i < world->width * world->height; i++) {
        if (goal_square_met(goal->squares[i], world->squares[i]))
            continue;
        lacking += world->squares[i] < goal->squares[i];
        if (++wrong == 1)
            list = arena_printf(arena, _("the square with the red cross has %s, but should have %s"),
                                contents(arena, world->squares[i]), contents(arena, goal->squares[i]));
    }
    bool has_marks = world->language == KAREL_LANGUAGE_KAREL;
    if (wrong > 1 && has_marks && lacking == wrong)
        list = _("the squares with a red cross still need marks");
    else if (wrong > 1 && has_marks && lacking == 0)
        list = _("the squares with a red cross have too many marks");
    else if (wrong > 1)
        list = _("the squares with a red cross are not as the goal wants them");
    if (robot_misplaced(goal, world))
        list = and_then(arena, list, _("the robot must end at the flag"));
    return heading_wrong(goal, world) ? and_then(arena, list, heading_complaint(arena, goal, world)) : list;
}

static const char *list_differences(Arena *arena, const World *goal, const World *world)
{
    if (!goal_fits(goal, world))
        return arena_printf(arena, _("this goal is %d wide and %d high, but its world is %d wide and %d high"),
                            goal->width, goal->height, world->width, world->height);
    const char *list = list_wrong_squares(arena, goal, world);
    if (robot_misplaced(goal, world))
        list = joined(arena, list,
                      arena_printf(arena, _("the robot is at %d,%d, but should be at %d,%d"), world->robot.x,
                                   world->robot.y, goal->robot.x, goal->robot.y));
    return heading_wrong(goal, world) ? joined(arena, list, heading_complaint(arena, goal, world)) : list;
}

static const World *find_nearest(Goals goals, const World *world, int *fewest)
{
    const World *nearest = NULL;
    for (int i = 0; i < goals.count && (!nearest || *fewest > 0); i++) {
        int wrong = count_differences(goals.items[i], world);
        if (!nearest || wrong < *fewest) {
            nearest = goals.items[i];
            *fewest = wrong;
        }
    }
    return nearest;
}

const World *goal_nearest(Goals goals, const World *world)
{
    return goals.count == 1 ? goals.items[0] : find_nearest(goals, world, &(int){0});
}

bool goal_met(Goals goals, const World *world)
{
    int wrong = 0;
    find_nearest(goals, world, &wrong);
    return wrong == 0;
}

const char *goal_mismatch(Arena *arena, Goals goals, const World *world)
{
    int wrong = 0;
    const World *nearest = find_nearest(goals, world, &wrong);
    return wrong > 0 ? list_differences(arena, nearest, world) : NULL;
}
