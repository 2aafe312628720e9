/* Picks the worlds of a pattern that are tried, and shrinks one that fails. Which they are depends on the exercise
 * alone, so no program can keep away from the large ones.
 *
 * Worlds are found in two ways. The walk meets every row of choices once. It starts from all zeros, and from each row
 * goes on to those that have one choice raised by 1: the last that is not 0, or a later one. A row that raises a count
 * waits until the worlds of the present size are done, so the small come first. Draws are random, and reach for larger
 * counts as their number or their budget is used up, whichever goes faster.
 *
 *     the walk: the smallest            draws: ever larger, to the largest     the walk: are there more than `most`?
 *     half the number, or the budget    the rest of either                     if not, all of them are tried
 *
 * Different choices can give the same world, so each is remembered by a hash of 63 bits. When draws keep missing, the
 * family may be nearly used up, and the walk goes on. Only a walk that has come to its end shows that it is whole. */
#include "tools/school/pattern/sequence.h"

#include <limits.h>

enum {
    NO_ROW = -1,
    DRAWS_PATIENCE = 4, /* misses in a row, after which the other way takes every second turn */
    WALKS_PATIENCE = 256,
    ONE_LONGEST_IN = 8,
    SPARE_ROWS = 500000,
    ROWS_A_WORLD = 4,
    MOST_ROWS_DONE = 3500000,
    /* Squares that each of the two ways may build in vain, before it is given up. */
    SPARE_WASTE = 20000000,
    WASTE_A_WORLD = 2000,
    WASTE_A_MISS = 32,
    MISSES_A_FIND = 8, /* of its own size, which each new world pays for */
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
    int most;
    int smallest, wanted; /* how many. The budget may lower both */
    ARRAY(Recipe) found;
    Table hashes;
    bool ended, whole;
    int misses; /* in a row */

    long long budget, cost, cost_of_smallest;
    int charged; /* the worlds that `cost` is for */

    ARRAY(Row) rows;
    Queue same_size, larger;
    Table layouts;
    bool rows_dropped, has_many_places;
    long long walks_waste, most_walks_waste;

    int draws;
    long long draws_waste, most_draws_waste;
};

Sequence *sequence_new(Arena *arena, const Pattern *pattern, int smallest, int most)
{
    Sequence *sequence = ARENA_NEW(arena, Sequence, 1);
    *sequence = (Sequence){arena, builder_new(arena, pattern), -1, most, smallest, most, .budget = LLONG_MAX};
    sequence->hashes.arena = sequence->layouts.arena = arena;
    sequence->most_walks_waste = sequence->most_draws_waste = SPARE_WASTE + (long long)WASTE_A_WORLD * most;
    ARRAY_PUSH(arena, sequence->rows, (Row){.earlier = NO_ROW});
    ARRAY_PUSH(arena, sequence->larger.rows, 0);
    return sequence;
}

void sequence_set_budget(Sequence *sequence, long long budget)
{
    sequence->budget = budget;
    sequence->most_walks_waste += budget / 2;
}

void sequence_charge(Sequence *sequence, int number, long long cost)
{
    if (number != sequence->charged)
        return;
    sequence->charged++;
    sequence->cost += cost;
    if (sequence->charged <= sequence->smallest)
        sequence->cost_of_smallest = sequence->cost;
    if (sequence->cost >= sequence->budget / 2)
        sequence->smallest = MIN(sequence->smallest, sequence->charged);
    if (sequence->cost >= sequence->budget) /* One of the largest is still to come. */
        sequence->wanted = MIN(sequence->wanted, sequence->charged + 1);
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
    bool grows = is_empty(&sequence->same_size);
    Queue *queue = grows ? &sequence->larger : &sequence->same_size;
    sequence->builder->notes_layouts = grows;
    return (Recipe){.row = queue->rows.items[queue->done++]};
}

static bool has_too_many_rows(const Sequence *sequence)
{
    int most_waiting = SPARE_ROWS + ROWS_A_WORLD * sequence->most;
    int waiting = sequence->rows.count - sequence->same_size.done - sequence->larger.done;
    return waiting > most_waiting || sequence->rows.count > most_waiting + MOST_ROWS_DONE;
}

/* The builder has just made that row's choices. Where other counts have led to the same columns and rows, all that
 * can follow is in a queue already. */
static void queue_rows_after(Sequence *sequence, int number)
{
    Row row = sequence->rows.items[number];
    const Builder *builder = sequence->builder;
    bool is_new_layout = !builder->notes_layouts || table_add(&sequence->layouts, builder->layout, 0);
    int end = is_new_layout ? builder->chooser.made.count : builder->before_count.count;
    for (int i = row.position; i < end && !sequence->rows_dropped; i++) {
        const Choice *choice = &builder->chooser.made.items[i];
        int raised = choice->value + 1;
        bool is_count = choice->kind == CHOICE_COUNT;
        if (raised == choice->options)
            continue;
        if (is_count && !table_add(&sequence->layouts, hash_with(builder->before_count.items[i], raised), 0))
            continue;
        Queue *queue = is_count ? &sequence->larger : &sequence->same_size;
        ARRAY_PUSH(sequence->arena, queue->rows, sequence->rows.count);
        ARRAY_PUSH(sequence->arena, sequence->rows, (Row){i == row.position ? row.earlier : number, i, raised});
        sequence->rows_dropped = has_too_many_rows(sequence);
        if (choice->kind == CHOICE_PLACE && choice->options > sequence->most)
            sequence->has_many_places = true;
    }
}

/* The full reach comes when three quarters of the whole are used. */
static long long reach_after(long long used, long long whole)
{
    return used >= whole ? FULL_REACH : 1 + FULL_REACH * used * 4 / 3 / whole;
}

/* The last is of the largest size. */
static Recipe next_draw(Sequence *sequence)
{
    int number = sequence->found.count;
    long long reach = FULL_REACH;
    if (number >= sequence->smallest) {
        long long spent = sequence->cost_of_smallest;
        reach = reach_after(number + 1 - sequence->smallest, sequence->wanted - sequence->smallest);
        reach = MAX(reach, reach_after(sequence->cost - spent, sequence->budget - spent));
        reach = MAX(reach, reach_after(sequence->draws_waste, sequence->most_draws_waste));
    }
    int seed = ++sequence->draws;
    bool is_last = number == sequence->wanted - 1 && sequence->misses < DRAWS_PATIENCE;
    return (Recipe){NO_ROW, seed, (int)MIN(reach, FULL_REACH), is_last || seed % ONE_LONGEST_IN == 0};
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

static bool may_walk(const Sequence *sequence)
{
    return !walk_is_over(sequence) && sequence->walks_waste <= sequence->most_walks_waste;
}

/* The budget is spent, and it only remains to see whether the family is small enough to be tried whole even so. */
static bool is_counting(const Sequence *sequence)
{
    return sequence->wanted < sequence->most && sequence->found.count >= sequence->wanted;
}

static bool may_draw(const Sequence *sequence)
{
    return !is_counting(sequence) && sequence->draws_waste <= sequence->most_draws_waste;
}

static bool walks_next(const Sequence *sequence)
{
    if (!may_walk(sequence) || !may_draw(sequence))
        return may_walk(sequence);
    bool walks = sequence->found.count < sequence->smallest;
    bool other_way = sequence->misses >= (walks ? WALKS_PATIENCE : DRAWS_PATIENCE) && sequence->misses % 2 == 0;
    return walks != other_way;
}

/* So that worlds of a million squares need not be counted one by one. Each count of a repeat gives another size. */
static bool has_too_many_sizes(const Sequence *sequence)
{
    const Pattern *pattern = sequence->builder->pattern;
    int sizes[AXIS_COUNT] = {1, 1};
    for (Axis axis = 0; axis < AXIS_COUNT; axis++)
        ARRAY_EACH (const Part, part, pattern->parts[axis]) {
            const Repeat *repeat = &pattern->repeats.items[part->repeat];
            if (!repeat->shared)
                sizes[axis] = MAX(sizes[axis], repeat->most - MAX(repeat->least, 1) + 1);
        }
    return pattern->most_marks == INT_MAX && sizes[AXIS_COLUMNS] * sizes[AXIS_ROWS] > sequence->most;
}

/* Whether there is nothing more to learn, though the family is not known to be whole. */
static bool is_exhausted(const Sequence *sequence)
{
    if (is_counting(sequence) && (sequence->rows_dropped || sequence->has_many_places || has_too_many_sizes(sequence)))
        return true;
    return !may_walk(sequence) && !may_draw(sequence);
}

/* The walk must pass the worlds that were drawn too, so it is paid for those as well. */
static void note_waste(Sequence *sequence, bool walked, bool is_new)
{
    const Builder *builder = sequence->builder;
    long long size = builder_area(builder) + builder->copies.count + WASTE_A_MISS;
    long long change = is_new ? -MISSES_A_FIND * size : size;
    if (walked || is_new)
        sequence->walks_waste += change;
    if (!walked)
        sequence->draws_waste += change;
    sequence->misses = is_new ? 0 : sequence->misses + 1;
}

int sequence_search(Sequence *sequence)
{
    Builder *builder = sequence->builder;
    bool walks = walks_next(sequence);
    Recipe recipe = walks ? next_of_walk(sequence) : next_draw(sequence);
    bool is_new = build(sequence, recipe) && table_add(&sequence->hashes, hash_of(&builder->world), 0);
    if (walks)
        queue_rows_after(sequence, recipe.row);
    builder->notes_layouts = false;
    note_waste(sequence, walks, is_new);
    sequence->built = -1;
    bool one_too_many = is_new && sequence->found.count == sequence->most;
    if (is_new && !one_too_many) {
        sequence->built = sequence->found.count;
        ARRAY_PUSH(sequence->arena, sequence->found, recipe);
    }
    sequence->whole = !one_too_many && walk_is_over(sequence) && !sequence->rows_dropped;
    sequence->ended = one_too_many || sequence->whole || is_exhausted(sequence);
    if (sequence->ended && !sequence->whole)
        sequence->found.count = MIN(sequence->found.count, sequence->wanted);
    return builder_area(builder);
}

bool sequence_must_search(const Sequence *sequence, int number)
{
    return !sequence->ended && number >= MIN(sequence->found.count, sequence->wanted);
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
