#include "tools/school/pattern/chooser.h"

#include "runtime/base/min_max.h"

enum { SHARES = 32, ONE_WALL_IN = 7, ONE_LONGEST_IN = 4, COORDINATE_BITS = 16 };

void chooser_list(Chooser *chooser)
{
    chooser->way = CHOOSE_LISTED;
    chooser->listed.count = 0;
}

static int random_below(Chooser *chooser, int bound)
{
    chooser->random += 0x9E3779B97F4A7C15U;
    return (int)((scramble(chooser->random) >> 32) * (uint64_t)bound >> 32);
}

/* Squares that choose evenly never give a long empty stretch or a full one, and those are where programs fail. */
void chooser_randomise(Chooser *chooser, uint64_t seed, int reach, bool longest)
{
    static const int leanings[][2] = {{0, 0}, {0, 0}, {0, 0}, {0, 0}, {16, 0}, {26, 0}, {31, 0}, {0, 30}};
    chooser->way = CHOOSE_AT_RANDOM;
    chooser->random = scramble(seed);
    chooser->reach = reach;
    chooser->longest = longest;
    const int *leaning = leanings[random_below(chooser, COUNT_OF(leanings))];
    chooser->firsts = leaning[0];
    chooser->lasts = leaning[1];
}

static int at_random(Chooser *chooser, ChoiceKind kind, int options)
{
    if (kind == CHOICE_WALL)
        return random_below(chooser, ONE_WALL_IN) == 0;
    if (kind == CHOICE_COUNT) {
        int top = ((options - 1) * chooser->reach + FULL_REACH - 1) / FULL_REACH;
        return chooser->longest || random_below(chooser, ONE_LONGEST_IN) == 0 ? top : random_below(chooser, top + 1);
    }
    if (kind == CHOICE_SQUARE && chooser->firsts + chooser->lasts > 0) {
        int share = random_below(chooser, SHARES);
        if (share < chooser->firsts + chooser->lasts)
            return share < chooser->firsts ? 0 : options - 1;
    }
    return random_below(chooser, options);
}

/* In the order of places. */
static int number_of(Point point)
{
    return point.y << COORDINATE_BITS | point.x;
}

static uint64_t key_of(ChoiceKind kind, int rule, Point at)
{
    return (uint64_t)number_of(at) << 32 | (uint64_t)rule << COORDINATE_BITS | kind;
}

/* Where the square of a place is kept, as its value is at 0,0. */
static const Point SQUARE_OF_PLACE = {1, 1};

void chooser_imitate(Chooser *chooser)
{
    chooser->way = CHOOSE_ALIKE;
    chooser->alike.arena = chooser->arena;
    table_clear(&chooser->alike);
}

void chooser_show(Chooser *chooser, Choice choice)
{
    if (choice.kind == CHOICE_PLACE && choice.at.x)
        table_add(&chooser->alike, key_of(choice.kind, choice.rule, SQUARE_OF_PLACE), number_of(choice.at));
    else
        table_add(&chooser->alike, key_of(choice.kind, choice.rule, choice.at), choice.value);
}

int choose(Chooser *chooser, ChoiceKind kind, int rule, Point at, int options)
{
    if (options == 1)
        return 0;
    int value = 0;
    if (chooser->way == CHOOSE_AT_RANDOM)
        value = at_random(chooser, kind, options);
    else if (chooser->way == CHOOSE_ALIKE)
        value = table_get(&chooser->alike, key_of(kind, rule, at));
    else if (chooser->made.count < chooser->listed.count)
        value = chooser->listed.items[chooser->made.count];
    value = MIN(value, options - 1);
    QUICK_PUSH(chooser->arena, chooser->made, (Choice){kind, rule, at, value, options});
    return value;
}

int choose_place(Chooser *chooser, int rule, const Point *places, int count)
{
    if (count == 1)
        return 0;
    int place = choose(chooser, CHOICE_PLACE, rule, (Point){0}, count);
    int shown =
        chooser->way == CHOOSE_ALIKE ? table_get(&chooser->alike, key_of(CHOICE_PLACE, rule, SQUARE_OF_PLACE)) : 0;
    while (place < count - 1 && number_of(places[place]) < shown)
        place++;
    Choice *made = &chooser->made.items[chooser->made.count - 1];
    made->value = place;
    made->at = places[place];
    return place;
}
