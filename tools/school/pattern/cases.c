/* A pattern's worlds with their goals. They are kept packed, up to 64 MB, for the next program. */
#include "tools/school/pattern/cases.h"

enum { MOST_KEPT_BYTES = 64 << 20 };

typedef struct {
    short x, y, heading;
} KeptRobot;

/* Only what differs from case to case, since for most worlds that is far less than a World. */
struct KeptCase {
    long long steps;
    short width, height, home_x, home_y, goal_count;
    KeptRobot robots[]; /* of the start and each goal; then come the squares of each */
};

Cases *cases_new(Arena *arena, const Pattern *pattern, TrialRules rules)
{
    Cases *cases = ARENA_NEW(arena, Cases, 1);
    Sequence *sequence = sequence_new(arena, pattern, rules.worlds / 2, rules.worlds);
    sequence_set_budget(sequence, rules.budget);
    *cases = (Cases){arena, pattern, rules, .sequence = sequence};
    return cases;
}

Case case_new(Arena *arena, const Cases *cases)
{
    int solutions = cases->rules.solution_count;
    Case one = {ARENA_NEW(arena, World, 1 + solutions),
                {ARENA_NEW(arena, const World *, solutions), .room = solutions},
                .ignored = squares_for_largest(arena, cases->pattern)};
    for (int i = 0; i <= solutions; i++) {
        World *world = &one.worlds[i];
        *world = *cases->pattern->grid;
        world->squares = squares_for_largest(arena, cases->pattern);
        if (i > 0) {
            world->width = 0;
            goal_make(world, cases->rules.checks);
            one.goals.items[i - 1] = world;
        }
    }
    return one;
}

/* Into squares of its own. */
static void assign(World *world, const World *from)
{
    karel_square *squares = memcpy(world->squares, from->squares, (size_t)from->width * (size_t)from->height);
    *world = *from;
    world->squares = squares;
}

void case_open(Case *one, const Builder *built)
{
    assign(one->worlds, &built->world);
    one->goals.count = one->solved = 0;
    one->steps = 0;
    for (int i = 0; built->pattern->ignores && i < builder_area(built); i++)
        one->ignored[i] = builder_letter(built, i)->ignored && built->world.squares[i] != KAREL_WALL;
}

void case_add_goal(Case *one, const Cases *cases, const World *left)
{
    one->solved++;
    if (cases->pattern->has_lights || (one->goals.count > 0 && goal_met(one->goals, left)))
        return;
    World *goal = &one->worlds[++one->goals.count];
    assign(goal, left);
    goal_make(goal, cases->rules.checks);
    for (int i = 0; cases->pattern->ignores && i < goal->width * goal->height; i++)
        if (one->ignored[i])
            goal->squares[i] = SQUARE_ANY;
}

void cases_keep(Cases *cases, const Case *one, int number)
{
    if (number != cases->kept.count || cases->kept_bytes > MOST_KEPT_BYTES)
        return;
    const World *start = one->worlds;
    size_t area = (size_t)start->width * (size_t)start->height;
    size_t bytes = sizeof(KeptCase) + (sizeof(KeptRobot) + area) * (size_t)(1 + one->goals.count);
    KeptCase *kept = arena_alloc(cases->arena, bytes);
    *kept = (KeptCase){one->steps,           (short)start->width,  (short)start->height,
                       (short)start->home.x, (short)start->home.y, (short)one->goals.count};
    char *squares = (char *)&kept->robots[1 + one->goals.count];
    for (int i = 0; i <= one->goals.count; i++, squares += area) {
        const World *world = &one->worlds[i];
        kept->robots[i] = (KeptRobot){(short)world->robot.x, (short)world->robot.y, (short)world->heading};
        memcpy(squares, world->squares, area);
    }
    cases->kept_bytes += bytes;
    ARRAY_PUSH(cases->arena, cases->kept, kept);
}

void case_open_kept(Case *one, const Cases *cases, int number)
{
    const KeptCase *kept = cases->kept.items[number];
    size_t area = (size_t)kept->width * (size_t)kept->height;
    const char *squares = (const char *)&kept->robots[1 + kept->goal_count];
    for (int i = 0; i <= kept->goal_count; i++, squares += area) {
        World *world = &one->worlds[i];
        world->width = kept->width;
        world->height = kept->height;
        world->robot = (Point){kept->robots[i].x, kept->robots[i].y};
        world->heading = (Heading)kept->robots[i].heading;
        memcpy(world->squares, squares, area);
    }
    one->worlds->home = (Point){kept->home_x, kept->home_y};
    one->goals.count = kept->goal_count;
    one->solved = cases->rules.solution_count;
    one->steps = kept->steps;
}
