#include "runtime/world/goal.h"

#include "runtime/text/messages.h"

enum { MOST_LISTED = 5 };

bool goal_square_met(karel_square wanted, karel_square found)
{
    return wanted == SQUARE_ANY || (wanted == KAREL_WALL ? 0 : wanted) == (found == KAREL_WALL ? 0 : found);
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

/* Returns how many differences there are, and lists the first ones. */
static int compare(Arena *arena, const World *goal, const World *world, const char **list)
{
    int wrong = 0;
    for (Point at = {1, 1}; at.y <= world->height; at.y++)
        for (at.x = 1; at.x <= world->width; at.x++) {
            karel_square wanted = *world_at(goal, at);
            karel_square found = *world_at(world, at);
            if (!goal_square_met(wanted, found) && ++wrong <= MOST_LISTED)
                *list = joined(arena, *list,
                               arena_printf(arena, _("square %d,%d has %s, but should have %s"), at.x, at.y,
                                            contents(arena, found), contents(arena, wanted)));
        }
    int more = wrong - MOST_LISTED;
    if (more > 0)
        *list = joined(arena, *list,
                       arena_printf(arena, P_("%d more square differs", "%d more squares differ", more), more));
    if (!goal->any_robot && !point_equal(goal->robot, world->robot)) {
        *list = joined(arena, *list,
                       arena_printf(arena, _("the robot is at %d,%d, but should be at %d,%d"), world->robot.x,
                                    world->robot.y, goal->robot.x, goal->robot.y));
        wrong++;
    }
    if (!goal->any_heading && goal->heading != world->heading) {
        *list = joined(arena, *list,
                       arena_printf(arena, _("the robot is %s, but should be %s"), heading_in_words(world->heading),
                                    heading_in_words(goal->heading)));
        wrong++;
    }
    return wrong;
}

const char *goal_mismatch(Arena *arena, const World *const *goals, int count, const World *world)
{
    const char *nearest = NULL;
    int fewest = 0;
    for (int i = 0; i < count; i++) {
        const char *list = NULL;
        int wrong = compare(arena, goals[i], world, &list);
        if (i == 0 || wrong < fewest) {
            nearest = list;
            fewest = wrong;
        }
    }
    return nearest;
}
