#include "compiler/pattern/cases.h"

enum { MOST_KEPT_BYTES = 64 << 20 };

Cases *cases_new(Arena *arena, const Pattern *pattern, TrialRules rules)
{
    Cases *cases = ARENA_NEW(arena, Cases, 1);
    *cases = (Cases){arena, pattern, rules, .sequence = sequence_new(arena, pattern, (rules.worlds + 1) / 2, rules.worlds)};
    return cases;
}

Case *case_new(Arena *arena, const Cases *cases, const Builder *built)
{
    int area = builder_area(built);
    Case *one = ARENA_NEW(arena, Case, 1);
    one->world = built->world;
    one->world.squares = (karel_square *)arena_copy(arena, built->world.squares, (size_t)area);
    one->goals = ARENA_NEW(arena, const World *, cases->rules.solution_count + 1);
    if (cases->pattern->ignores) {
        bool *ignored = ARENA_NEW(arena, bool, area);
        for (int i = 0; i < area; i++)
            ignored[i] = builder_letter(built, i)->ignored && built->world.squares[i] != KAREL_WALL;
        one->ignored = ignored;
    }
    return one;
}

void case_add_goal(Arena *arena, const Cases *cases, Case *one, const World *left)
{
    one->solved++;
    if (cases->pattern->has_lights || (one->goal_count > 0 && goal_met(one->goals, one->goal_count, left)))
        return;
    World *goal = world_copy(arena, left);
    goal_make(goal, cases->rules.checks);
    for (int i = 0; one->ignored && i < goal->width * goal->height; i++)
        if (one->ignored[i])
            goal->squares[i] = SQUARE_ANY;
    one->goals[one->goal_count++] = goal;
}

bool cases_would_keep(const Cases *cases, int number)
{
    return number == cases->kept.count && cases->kept_bytes < MOST_KEPT_BYTES;
}

void cases_keep(Cases *cases, const Case *one)
{
    size_t area = (size_t)one->world.width * (size_t)one->world.height;
    cases->kept_bytes += sizeof *one + (sizeof(World) + area) * (size_t)(one->goal_count + 1);
    ARRAY_PUSH(cases->arena, cases->kept, one);
}
