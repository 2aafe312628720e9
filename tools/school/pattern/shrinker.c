/* Goes through the choices of the best world so far, and lowers each: to 0, by a half, by a quarter, and so on.
 * Lowering a count cuts so many copies out of the world, from any place, and moves the choices that lie beyond them.
 * The builder then makes the same choices where it can, so every attempt belongs to the family. It ends after a round
 * that has brought nothing. */
#include "tools/school/pattern/shrinker.h"

#include "runtime/base/min_max.h"

#include <string.h>

struct Shrinker {
    Builder *builder;
    Choices choices;
    Copies copies;
    long long size;
    bool improved; /* in this round */

    /* The next attempt. */
    int choice;
    int less;       /* 0 before the first at this choice */
    int first_copy; /* to cut */

    /* For each column and row, whether it is cut, and where it or the next that is left comes to lie. */
    bool cut[AXIS_COUNT][MOST_WORLD_SIDE + 2];
    int moved[AXIS_COUNT][MOST_WORLD_SIDE + 2];
};

/* The area, and then the sum of the choices. */
static long long size_of(const Builder *builder)
{
    long long size = (long long)builder_area(builder) << 32;
    ARRAY_EACH (const Choice, choice, builder->chooser.made)
        size += choice->value;
    return size;
}

static void keep(Shrinker *shrinker)
{
    const Builder *from = shrinker->builder;
    Arena *arena = from->arena;
    shrinker->choices.count = shrinker->copies.count = shrinker->less = 0;
    ARRAY_EACH (const Choice, choice, from->chooser.made)
        ARRAY_PUSH(arena, shrinker->choices, *choice);
    ARRAY_EACH (const Copy, copy, from->copies)
        ARRAY_PUSH(arena, shrinker->copies, *copy);
    shrinker->size = size_of(from);
}

Shrinker *shrinker_new(Arena *arena, const Builder *from)
{
    Shrinker *shrinker = ARENA_NEW(arena, Shrinker, 1);
    Builder *builder = shrinker->builder = builder_new(arena, from->pattern);
    builder->notes_copies = true;
    chooser_list(&builder->chooser);
    ARRAY_EACH (const Choice, choice, from->chooser.made)
        ARRAY_PUSH(arena, builder->chooser.listed, choice->value);
    builder_build(builder);
    keep(shrinker);
    return shrinker;
}

void shrinker_accept(Shrinker *shrinker)
{
    keep(shrinker);
    shrinker->improved = true;
}

/* Moves on to the next attempt. False if there is none. */
static bool advance(Shrinker *shrinker)
{
    for (;; shrinker->choice++) {
        if (shrinker->choice >= shrinker->choices.count) {
            if (!shrinker->improved || shrinker->choices.count == 0)
                return false;
            shrinker->improved = false;
            shrinker->choice = 0;
        }
        const Choice *choice = &shrinker->choices.items[shrinker->choice];
        if (shrinker->less > 0 && choice->kind == CHOICE_COUNT) {
            int last = shrinker->builder->pattern->repeats.items[choice->rule].least + choice->value - shrinker->less;
            if (shrinker->first_copy < last) {
                shrinker->first_copy = MIN(shrinker->first_copy + shrinker->less, last);
                return true;
            }
        }
        shrinker->less = shrinker->less > 0 ? shrinker->less / 2 : choice->value;
        shrinker->first_copy = 0;
        if (shrinker->less > 0)
            return true;
    }
}

static void plan_cut(Shrinker *shrinker)
{
    memset(shrinker->cut, false, sizeof shrinker->cut);
    ARRAY_EACH (const Copy, copy, shrinker->copies)
        if (copy->choice == shrinker->choice && copy->number >= shrinker->first_copy &&
            copy->number < shrinker->first_copy + shrinker->less)
            for (int line = copy->from; line <= copy->to; line++)
                shrinker->cut[copy->axis][line] = true;
    for (Axis axis = 0; axis < AXIS_COUNT; axis++)
        for (int line = 1; line <= shrinker->builder->pattern->largest[axis] + 1; line++)
            shrinker->moved[axis][line] = shrinker->moved[axis][line - 1] + !shrinker->cut[axis][line - 1];
}

const Builder *shrinker_next(Shrinker *shrinker, bool *smaller)
{
    if (!advance(shrinker))
        return NULL;
    plan_cut(shrinker);
    Builder *builder = shrinker->builder;
    chooser_imitate(&builder->chooser);
    for (int i = 0; i < shrinker->choices.count; i++) {
        Choice choice = shrinker->choices.items[i];
        bool cut = shrinker->cut[AXIS_COLUMNS][choice.at.x] || shrinker->cut[AXIS_ROWS][choice.at.y];
        /* The count itself, and those round it, may start at a copy that is cut. */
        if (cut && i > shrinker->choice && choice.kind != CHOICE_PLACE)
            continue;
        choice.at = (Point){shrinker->moved[AXIS_COLUMNS][choice.at.x], shrinker->moved[AXIS_ROWS][choice.at.y]};
        if (i == shrinker->choice) {
            choice.value -= shrinker->less;
            choice.at = choice.kind == CHOICE_PLACE ? (Point){0} : choice.at;
        }
        chooser_show(&builder->chooser, choice);
    }
    *smaller = builder_build(builder) && size_of(builder) < shrinker->size;
    return builder;
}
