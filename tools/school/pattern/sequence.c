/* Finds different worlds of a pattern in two ways.
 *
 * The walk meets every row of choices once. It starts from all zeros, and from each row goes on to those that have one
 * choice raised by 1: the last that is not 0, or a later one. A row that raises a count waits until the worlds of the
 * present size are done, so the small come first. Draws are random, and reach for larger counts as they go on.
 *
 * Different choices can give the same world, so each is remembered by a hash. When draws keep missing, the family may
 * be nearly used up, and the walk goes on. Only a walk that has come to its end shows that the family is whole. */
#include "tools/school/pattern/sequence.h"

#include "runtime/base/min_max.h"

#include <string.h>

enum {
    NO_ROW = -1,
    DRAWS_PATIENCE = 4, /* misses in a row, after which the other way takes every second turn */
    WALKS_PATIENCE = 256,
    ONE_LONGEST_IN = 8,
    SPARE_ROWS = 500000,
    ROWS_A_WORLD = 4,
    /* Squares that may be built in vain. */
    SPARE_WASTE = 20000000,
    WASTE_A_WORLD = 2000,
    WASTE_A_MISS = 32,
};

/* A row of choices: an earlier row, with one more choice that is not 0. */
typedef struct {
    int earlier, position, value;
} Row;

typedef struct {
    ARRAY(int) rows;
    int done;
} Queue;

/* Enough to build a world again. */
typedef struct {
    int row; /* or NO_ROW for a draw */
    int seed, reach;
    bool longest;
} Recipe;

struct Sequence {
    Arena *arena;
    Builder *builder;
    int built; /* the world that the builder holds, or -1 */
    int smallest, most;
    ARRAY(Recipe) found;
    Table hashes;
    bool ended, whole;

    ARRAY(Row) rows;
    Queue same_size, larger;
    bool rows_dropped;
    int draws, misses;
    long long waste;
};

Sequence *sequence_new(Arena *arena, const Pattern *pattern, int smallest, int most)
{
    Sequence *sequence = ARENA_NEW(arena, Sequence, 1);
    *sequence = (Sequence){arena, builder_new(arena, pattern), -1, smallest, most, .hashes.arena = arena};
    ARRAY_PUSH(arena, sequence->rows, (Row){.earlier = NO_ROW});
    ARRAY_PUSH(arena, sequence->larger.rows, 0);
    return sequence;
}

static bool build(Sequence *sequence, Recipe recipe)
{
    Chooser *chooser = &sequence->builder->chooser;
    if (recipe.row == NO_ROW) {
        chooser_randomise(chooser, (uint64_t)recipe.seed, recipe.reach, recipe.longest);
    } else {
        chooser_list(chooser);
        while (chooser->listed.count <= sequence->rows.items[recipe.row].position)
            ARRAY_PUSH(sequence->arena, chooser->listed, 0);
        for (int row = recipe.row; row != NO_ROW; row = sequence->rows.items[row].earlier)
            chooser->listed.items[sequence->rows.items[row].position] = sequence->rows.items[row].value;
    }
    return builder_build(sequence->builder);
}

static bool is_empty(const Queue *queue)
{
    return queue->done == queue->rows.count;
}

static Recipe next_of_walk(Sequence *sequence)
{
    Queue *queue = is_empty(&sequence->same_size) ? &sequence->larger : &sequence->same_size;
    return (Recipe){.row = queue->rows.items[queue->done++]};
}

/* The builder has just made that row's choices. */
static void queue_rows_after(Sequence *sequence, int number)
{
    Row row = sequence->rows.items[number];
    const Choices *made = &sequence->builder->chooser.made;
    for (int i = row.position; i < made->count && !sequence->rows_dropped; i++) {
        const Choice *choice = &made->items[i];
        if (choice->value + 1 == choice->options)
            continue;
        Queue *queue = choice->kind == CHOICE_COUNT ? &sequence->larger : &sequence->same_size;
        ARRAY_PUSH(sequence->arena, queue->rows, sequence->rows.count);
        ARRAY_PUSH(sequence->arena, sequence->rows,
                   (Row){i == row.position ? row.earlier : number, i, choice->value + 1});
        sequence->rows_dropped = sequence->rows.count > SPARE_ROWS + ROWS_A_WORLD * sequence->most;
    }
}

/* The full reach comes three quarters of the way through the draws, and the last is of the largest size. */
static Recipe next_draw(Sequence *sequence)
{
    int number = sequence->found.count;
    long long reach = FULL_REACH;
    if (number >= sequence->smallest && number < sequence->most)
        reach = 1 + reach * 4 * (number + 1 - sequence->smallest) / (3 * (sequence->most - sequence->smallest));
    int seed = ++sequence->draws;
    bool longest = seed % ONE_LONGEST_IN == 0 || (number == sequence->most - 1 && sequence->misses < DRAWS_PATIENCE);
    return (Recipe){NO_ROW, seed, (int)MIN(reach, FULL_REACH), longest};
}

static uint64_t hash_of(const World *world)
{
    uint64_t hash = 0;
    const Point points[] = {{world->width, world->height}, world->robot, world->home};
    for (int i = 0; i < COUNT_OF(points); i++)
        hash = (hash * (MOST_WORLD_SIDE + 1) + (uint64_t)points[i].x) * (MOST_WORLD_SIDE + 1) + (uint64_t)points[i].y;
    hash = scramble(hash * HEADING_COUNT + world->heading);
    const karel_square *square = world->squares;
    int left = world->width * world->height;
    for (uint64_t eight; left >= 8; left -= 8, square += 8) {
        memcpy(&eight, square, 8);
        hash = scramble(hash ^ eight);
    }
    uint64_t rest = 0;
    memcpy(&rest, square, (size_t)left);
    return scramble(hash ^ rest);
}

static bool walk_is_over(const Sequence *sequence)
{
    return is_empty(&sequence->same_size) && is_empty(&sequence->larger);
}

static bool walks_next(const Sequence *sequence)
{
    bool walks = sequence->found.count < sequence->smallest;
    bool other_way = sequence->misses >= (walks ? WALKS_PATIENCE : DRAWS_PATIENCE) && sequence->misses % 2 == 0;
    return walks != other_way && !walk_is_over(sequence);
}

int sequence_search(Sequence *sequence)
{
    Builder *builder = sequence->builder;
    Recipe recipe = walks_next(sequence) ? next_of_walk(sequence) : next_draw(sequence);
    bool is_new = build(sequence, recipe) && table_add(&sequence->hashes, hash_of(&builder->world), 0);
    if (recipe.row != NO_ROW)
        queue_rows_after(sequence, recipe.row);
    sequence->built = -1;
    sequence->misses = is_new ? 0 : sequence->misses + 1;
    sequence->waste += is_new ? 0 : builder_area(builder) + builder->copies.count + WASTE_A_MISS;
    bool one_too_many = is_new && sequence->found.count == sequence->most;
    if (is_new && !one_too_many) {
        sequence->built = sequence->found.count;
        ARRAY_PUSH(sequence->arena, sequence->found, recipe);
    }
    sequence->whole = !one_too_many && walk_is_over(sequence) && !sequence->rows_dropped;
    sequence->ended =
        one_too_many || sequence->whole || sequence->waste > SPARE_WASTE + (long long)WASTE_A_WORLD * sequence->most;
    return builder_area(builder);
}

bool sequence_must_search(const Sequence *sequence, int number)
{
    return number >= sequence->found.count && !sequence->ended;
}

const Builder *sequence_built(Sequence *sequence, int number)
{
    while (sequence_must_search(sequence, number))
        sequence_search(sequence);
    if (number >= sequence->found.count)
        return NULL;
    if (sequence->built != number)
        build(sequence, sequence->found.items[number]);
    sequence->built = number;
    return sequence->builder;
}

const World *sequence_world(Sequence *sequence, int number)
{
    const Builder *builder = sequence_built(sequence, number);
    return builder ? &builder->world : NULL;
}

int sequence_count(Sequence *sequence)
{
    sequence_built(sequence, sequence->most);
    return sequence->found.count;
}

bool sequence_is_whole(const Sequence *sequence)
{
    return sequence->whole;
}

/* Goes through the choices of the best world so far, and lowers each: to 0, by a half, by a quarter, and so on.
 * Lowering a count cuts so many copies out of the world, from any place, and moves the choices that lie beyond them.
 * The builder then makes the same choices where it can, so every attempt belongs to the family. It ends after a round
 * that has brought nothing. */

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
