#include "tools/school/pattern/builder.h"

#include <karel_engine.h>
#include <limits.h>
#include <stdlib.h>

/* For an array that is filled again for each world, and so hardly ever grows. */
#define QUICK_PUSH(arena, array, ...)                                                \
    ((array).count < (array).room ? ((array).items[(array).count++] = (__VA_ARGS__)) \
                                  : ARRAY_PUSH(arena, array, __VA_ARGS__))

/* Where the kind of choice is known, most of such a function falls away. */
#define FOR_EACH_SQUARE static inline __attribute__((always_inline))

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

FOR_EACH_SQUARE int at_random(Chooser *chooser, ChoiceKind kind, int options)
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
    } else if (kind == CHOICE_SQUARE && chooser->scarcity > 1 && random_below(chooser, chooser->scarcity) > 0) {
        return 0; /* Or the first squares would use up all the marks. */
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

FOR_EACH_SQUARE int choose(Chooser *chooser, ChoiceKind kind, int rule, Point at, int options)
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

/* The places are in order, row by row from the bottom. Returns the index of one. */
static int choose_place(Chooser *chooser, int rule, const Point *places, int count)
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

/* Repeats a pattern's columns and its rows, each on their own. A square of the world is then the grid's square at its
 * column and row, except in stairs, where a column and a row of different steps meet over or under the piece. */

/* Of its squares, and of where it lies among the squares that the pattern names. */
static uint64_t hash_of_line(const Pattern *pattern, Axis axis, int line)
{
    const World *grid = pattern->grid;
    bool is_column = axis == AXIS_COLUMNS;
    uint64_t hash = hash_with(axis, line >= (is_column ? grid->home.x : grid->home.y));
    ARRAY_EACH (const Start, start, pattern->starts)
        hash = hash_with(hash, line >= (is_column ? start->point.x : start->point.y));
    for (int along = 1; along <= (is_column ? grid->height : grid->width); along++) {
        const karel_square *square = world_at(grid, is_column ? (Point){line, along} : (Point){along, line});
        hash = hash_with(hash, (uint64_t)*square * LETTER_COUNT + pattern->grid_letters[square - grid->squares]);
    }
    return hash;
}

static void hash_new_lines(Builder *builder)
{
    for (Axis axis = 0; axis < AXIS_COUNT; axis++)
        while (builder->lines_hashed[axis] < builder->line_count[axis]) {
            const Line *line = &builder->lines[axis][builder->lines_hashed[axis]++];
            uint64_t step = line->stairs ? (uint64_t)line->stairs->from << 32 | (uint64_t)line->step : 0;
            builder->layout = hash_with(builder->layout, builder->line_hashes[axis][line->of_grid] + step);
        }
}

/* The choice is -1 if there was none to make. */
static int choose_count(Builder *builder, int repeat, Point at, int *choice)
{
    const Repeat *range = &builder->pattern->repeats.items[repeat];
    *choice = range->most > range->least ? builder->chooser.made.count : -1;
    if (builder->notes_layouts && *choice >= 0) {
        hash_new_lines(builder);
        uint64_t place = hash_with(builder->copies_to_come, (uint64_t)repeat);
        QUICK_PUSH(builder->arena, builder->before_count, hash_with(builder->layout, scramble(place)));
    }
    return range->least + choose(&builder->chooser, CHOICE_COUNT, repeat, at, range->most - range->least + 1);
}

static void add_lines(Builder *builder, Axis axis, int from, int to, int first_part, Line line);

static void add_copies(Builder *builder, Axis axis, int index, Line line)
{
    const Parts *parts = &builder->pattern->parts[axis];
    const Part *part = &parts->items[index];
    bool is_one_line = part->from == part->to && (index + 1 == parts->count || part[1].from > part->to);
    int choice = builder->shared_choices[part->repeat];
    int count = builder->shared_counts[part->repeat];
    int next = builder->line_count[axis] + 1;
    if (!builder->pattern->repeats.items[part->repeat].shared)
        count =
            choose_count(builder, part->repeat, axis == AXIS_COLUMNS ? (Point){next, 0} : (Point){0, next}, &choice);
    if (is_one_line && !part->slant && !builder->notes_copies) { /* the usual case, and much faster so */
        Line *lines = &builder->lines[axis][next - 1];
        for (int i = 0; i < count; i++)
            lines[i] = line;
        builder->line_count[axis] += count;
        return;
    }
    uint64_t outer_to_come = builder->copies_to_come;
    for (int i = 0; i < count; i++) {
        int number = part->slant == SLANT_FALLING ? count - 1 - i : i;
        int from = builder->line_count[axis] + 1;
        builder->copies_to_come = hash_with(outer_to_come, (uint64_t)(count - i));
        if (part->slant)
            builder->copies_to_come = hash_with(builder->copies_to_come, (uint64_t)number);
        add_lines(builder, axis, part->from, part->to, index + 1, part->slant ? (Line){part, .step = number} : line);
        QUICK_PUSH(builder->arena, builder->copies, (Copy){choice, number, axis, from, builder->line_count[axis]});
    }
    builder->copies_to_come = outer_to_come;
}

/* Adds what these columns or rows of the grid stand for. Only the parts from the first on can lie in them. */
static void add_lines(Builder *builder, Axis axis, int from, int to, int first_part, Line line)
{
    const Parts *parts = &builder->pattern->parts[axis];
    for (line.of_grid = from; line.of_grid <= to; line.of_grid++) {
        while (first_part < parts->count && parts->items[first_part].from < line.of_grid)
            first_part++;
        if (first_part < parts->count && parts->items[first_part].from == line.of_grid) {
            add_copies(builder, axis, first_part, line);
            line.of_grid = parts->items[first_part].to;
        } else {
            builder->lines[axis][builder->line_count[axis]++] = line;
        }
    }
}

static int grid_row(const Line *column, const Line *row)
{
    if (!column->stairs || !row->stairs || column->stairs->repeat != row->stairs->repeat || column->step == row->step)
        return row->of_grid;
    return row->step > column->step ? row->stairs->to + 1 : row->stairs->from - 1;
}

static void fill(Builder *builder)
{
    const World grid = *builder->pattern->grid; /* a copy, which no square written can be taken to change */
    const unsigned char *grid_letters = builder->pattern->grid_letters;
    const Line *columns = builder->lines[AXIS_COLUMNS];
    const Line *rows = builder->lines[AXIS_ROWS];
    karel_square *square = builder->world.squares;
    unsigned char *letter = builder->letters;
    int width = builder->world.width;
    for (const Line *row = rows; row < rows + builder->world.height; row++, square += width, letter += width) {
        if (row > rows && !row->stairs && !row[-1].stairs && row->of_grid == row[-1].of_grid) {
            memcpy(square, square - width, (size_t)width);
            memcpy(letter, letter - width, (size_t)width);
            continue;
        }
        for (int x = 0; x < width; x++) {
            const Line *column = &columns[x];
            int y = grid_row(column, row);
            int index = (y - 1) * grid.width + column->of_grid - 1;
            bool inside = y >= 1 && y <= grid.height;
            square[x] = (karel_square)(inside ? grid.squares[index] : KAREL_WALL);
            letter[x] = inside ? grid_letters[index] : NO_LETTER;
        }
    }
}

/* Chooses the counts, and fills the world with the grid's squares and letters. */
static void stretch_grid(Builder *builder)
{
    const Pattern *pattern = builder->pattern;
    builder->copies.count = builder->line_count[AXIS_COLUMNS] = builder->line_count[AXIS_ROWS] = 0;
    builder->before_count.count = builder->lines_hashed[AXIS_COLUMNS] = builder->lines_hashed[AXIS_ROWS] = 0;
    builder->layout = 0;
    for (int i = 0; i < pattern->repeats.count; i++)
        if (pattern->repeats.items[i].shared) {
            builder->shared_counts[i] = choose_count(builder, i, (Point){0}, &builder->shared_choices[i]);
            builder->layout = hash_with(builder->layout, (uint64_t)builder->shared_counts[i]);
        }
    add_lines(builder, AXIS_COLUMNS, 1, pattern->grid->width, 0, (Line){0});
    add_lines(builder, AXIS_ROWS, 1, pattern->grid->height, 0, (Line){0});
    if (builder->notes_layouts)
        hash_new_lines(builder);
    builder->world.width = builder->line_count[AXIS_COLUMNS];
    builder->world.height = builder->line_count[AXIS_ROWS];
    fill(builder);
}

/* Where a square of the grid has its first copy, or the square that takes its place. */
static Point stretch_point(const Builder *builder, Point of_grid)
{
    const Line *columns = builder->lines[AXIS_COLUMNS];
    const Line *rows = builder->lines[AXIS_ROWS];
    Point at = {1, 1};
    while (at.x < builder->line_count[AXIS_COLUMNS] && columns[at.x - 1].of_grid < of_grid.x)
        at.x++;
    while (at.y < builder->line_count[AXIS_ROWS] && grid_row(&columns[at.x - 1], &rows[at.y - 1]) < of_grid.y)
        at.y++;
    return at;
}

/* Grows a maze from the robot's square. A square next to exactly one open square may be opened or left a wall; one next
 * to more would close a loop. Each square is decided once, so every maze without loops comes of exactly one row of
 * choices. The newest neighbours are taken first, which makes the passages long. */

/* What is known of a square. The lowest bits count its open neighbours. A wall of the grid is neither of the maze nor
 * drawn open. */
enum { NEIGHBOURS = 7, NEXT_TO_MAZE = 8, REACHED = 16, OF_MAZE = 32, DRAWN_OPEN = 64 };

/* As on a board, a square is y * KAREL_ROW + x, and there are walls all round, so that no neighbour needs a test. */
typedef struct {
    unsigned char *known;
    int *waiting, *drawn; /* the tops of two stacks */
} Maze;

static Point point_of(unsigned square)
{
    return (Point){(int)(square % KAREL_ROW), (int)(square / KAREL_ROW)};
}

static void maze_begin(const Builder *builder, unsigned char *known)
{
    const World world = builder->world; /* a copy, which no byte written can be taken to change */
    const Letter *meanings = builder->pattern->letters;
    const unsigned char *letter = builder->letters;
    const karel_square *square = world.squares;
    for (int y = 0; y <= world.height + 1; y++, known += KAREL_ROW) {
        memset(known, 0, (size_t)world.width + 2);
        for (int x = 1; y >= 1 && y <= world.height && x <= world.width; x++, letter++, square++)
            if (meanings[*letter].kind == LETTER_MAZE)
                known[x] = OF_MAZE;
            else if (*square != KAREL_WALL)
                known[x] = DRAWN_OPEN;
    }
}

/* The order of the neighbours differs from square to square, or every maze would be a spiral. */
static void reach(Maze *maze, int square)
{
    static const int clockwise[] = {KAREL_EAST, KAREL_SOUTH, KAREL_WEST, KAREL_NORTH,
                                    KAREL_EAST, KAREL_SOUTH, KAREL_WEST, KAREL_NORTH};
    maze->known[square] |= REACHED;
    int sign = maze->known[square] & OF_MAZE ? NEXT_TO_MAZE : 0;
    Point point = point_of(square);
    uint64_t order = scramble((uint64_t)point.x << 32 | (uint64_t)point.y);
    bool turns_left = order >> 63;
    int way = 1 - 2 * turns_left;
    const int *move = &clockwise[-order % HEADING_COUNT + turns_left * HEADING_COUNT];
#pragma GCC unroll 4
    for (int i = 0; i < HEADING_COUNT; i++) {
        int next = square + move[i * way];
        int known = maze->known[next];
        maze->known[next] = (unsigned char)((known | sign) + 1);
        *maze->waiting = next; /* with no branch, which a maze would mislead */
        maze->waiting += known == OF_MAZE;
        if (known == DRAWN_OPEN)
            *maze->drawn++ = next;
    }
}

/* False if a square that is drawn open has not been reached. */
static bool build_walls(World world, const unsigned char *known)
{
    int unreached = 0;
    karel_square *square = world.squares;
    for (int y = 1; y <= world.height; y++)
        for (int x = 1; x <= world.width; x++, square++) {
            int if_wall = known[y * KAREL_ROW + x] & REACHED ? 0 : ~0;
            unreached |= known[y * KAREL_ROW + x] & if_wall;
            *square = (karel_square)((*square & ~if_wall) | (KAREL_WALL & if_wall));
        }
    return !(unreached & DRAWN_OPEN);
}

/* False if it leaves an open square out of the robot's reach, or closes a loop. Open squares that the grid draws are
 * reached as soon as the maze touches them, so that it does not come twice. */
static bool maze_grow(Builder *builder)
{
    const Maze empty = {builder->spare, builder->waiting, builder->drawn};
    Maze maze = empty;
    maze_begin(builder, maze.known);
    *maze.drawn++ = builder->world.robot.y * KAREL_ROW + builder->world.robot.x;
    while (maze.drawn > empty.drawn || maze.waiting > empty.waiting) {
        bool drawn = maze.drawn > empty.drawn;
        int square = drawn ? *--maze.drawn : *--maze.waiting;
        bool closes_loop = (maze.known[square] & NEIGHBOURS) > 1;
        if (drawn && closes_loop && maze.known[square] & NEXT_TO_MAZE)
            return false;
        if (drawn || (!closes_loop && !choose(&builder->chooser, CHOICE_WALL, 0, point_of(square), 2)))
            reach(&maze, square);
    }
    return build_walls(builder->world, maze.known);
}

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
    size_t with_border = (size_t)KAREL_ROW * (size_t)(pattern->largest[AXIS_ROWS] + 2);
    size_t most_places = 1 + (size_t)pattern->largest[AXIS_COLUMNS] * (size_t)pattern->largest[AXIS_ROWS];
    builder->spare = arena_adopt(arena, malloc(with_border));
    builder->places = arena_adopt(arena, malloc(sizeof(Point) * most_places));
    builder->waiting = arena_adopt(arena, malloc(sizeof(int) * most_places));
    builder->drawn = arena_adopt(arena, malloc(sizeof(int) * most_places));
    for (int i = 0; i < pattern->grid->width * pattern->grid->height; i++) {
        const Letter *letter = &pattern->letters[pattern->grid_letters[i]];
        builder->chooses_squares |= letter->kind == LETTER_ANY_OF || letter->kind == LETTER_TOWER;
    }
    for (Axis axis = 0; axis < AXIS_COUNT; axis++) {
        builder->lines[axis] = ARENA_NEW(arena, Line, pattern->largest[axis]);
        builder->line_hashes[axis] = ARENA_NEW(arena, uint64_t, 1 + grid_size(pattern, axis));
        for (int line = 1; line <= grid_size(pattern, axis); line++)
            builder->line_hashes[axis][line] = hash_of_line(pattern, axis, line);
    }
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

static Squares squares_with_at_most(const Squares *squares, int marks)
{
    Squares fitting = {0};
    for (int i = 0; i < squares->count; i++)
        if (marks_on(squares->items[i]) <= marks)
            fitting.items[fitting.count++] = squares->items[i];
    return fitting;
}

/* A draw takes the fewest marks where its choice has more than there is room for. Else few large ones would fit. */
FOR_EACH_SQUARE karel_square choose_square(Chooser *chooser, Choice choice, const Squares *squares, long long room)
{
    int chosen = choose(chooser, choice.kind, choice.rule, choice.at, squares->count);
    if (chosen > 0 && chooser->way == CHOOSE_AT_RANDOM && marks_on(squares->items[chosen]) > room)
        chosen = chooser->made.items[chooser->made.count - 1].value = 0;
    return squares->items[chosen];
}

/* A letter is offered only the squares that keep to `most-marks`, allowing for what the ones may take away. Else most
 * choices would give no world. */
static bool choose_squares(Builder *builder)
{
    const Pattern *pattern = builder->pattern;
    World *world = &builder->world;
    if (!builder->chooses_squares)
        return true;
    long long marks_left = pattern->most_marks + (long long)MOST_CAPACITY * pattern->ones.count;
    long long for_ones = 0; /* what they may take away, and the least that they add */
    ARRAY_EACH (const One, one, pattern->ones)
        for_ones += MOST_CAPACITY + marks_on(one->squares.items[0]);
    builder->chooser.scarcity = (int)(builder_area(builder) / (pattern->most_marks + 1LL));
    const unsigned char *letters = builder->letters;
    int index = 0;
    for (Point at = {1, 1}; at.y <= world->height; at.y++)
        for (at.x = 1; at.x <= world->width; at.x++, index++) {
            if (letters[index] == NO_LETTER || letters[index] == IGNORED_SQUARE)
                continue;
            const Letter *letter = &pattern->letters[letters[index]];
            const Squares *squares = &letter->squares;
            Squares fitting;
            if (letter->kind == LETTER_ANY_OF && marks_left < MOST_CAPACITY) {
                fitting = squares_with_at_most(squares, (int)marks_left);
                if (fitting.count == 0)
                    return false;
                squares = &fitting;
            }
            if (letter->kind == LETTER_ANY_OF)
                world->squares[index] =
                    choose_square(&builder->chooser, (Choice){CHOICE_SQUARE, .at = at}, squares, marks_left - for_ones);
            else if (letter->kind == LETTER_TOWER)
                build_tower(builder, at, squares);
            marks_left -= marks_on(world->squares[index]);
            if (marks_left < 0)
                return false;
        }
    return true;
}

/* Lists the squares of the letter, or of any, that are not marked in `spare`. */
static void list_places(Builder *builder, int letter, bool walls_too)
{
    const World world = builder->world;
    const unsigned char *letters = builder->letters;
    const unsigned char *taken = builder->spare;
    int letter_mask = letter == NO_LETTER ? 0 : ~0;
    int closed = walls_too ? -1 : KAREL_WALL;
    Point *next = builder->places;
    int index = 0;
    for (Point at = {1, 1}; at.y <= world.height; at.y++)
        for (at.x = 1; at.x <= world.width; at.x++, index++) {
            *next = at; /* with no branch, which walls at random would mislead */
            next += !(((letters[index] & letter_mask) ^ letter) | taken[index]) & (world.squares[index] != closed);
        }
    builder->place_count = (int)(next - builder->places);
}

/* Takes one out of the list. False if there is none. */
static bool pick_place(Builder *builder, int rule, Point *place)
{
    Point *places = builder->places;
    if (builder->place_count == 0)
        return false;
    int picked = choose_place(&builder->chooser, rule, places, builder->place_count--);
    *place = places[picked];
    memmove(&places[picked], &places[picked + 1], sizeof *place * (size_t)(builder->place_count - picked));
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

/* How many more `most-marks` allows. */
static int room_for_marks(const Builder *builder)
{
    int marks = 0;
    for (int i = 0; builder->pattern->most_marks != INT_MAX && i < builder_area(builder); i++)
        marks += marks_on(builder->world.squares[i]);
    return builder->pattern->most_marks - marks;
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
            choose_square(&builder->chooser, (Choice){CHOICE_ONE, .rule = i}, &one->squares, room_for_marks(builder));
    }
    return *world_at(world, world->robot) != KAREL_WALL;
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
    if (builder_area(builder) == 0 || !choose_squares(builder) || !place_robot(builder))
        return false;
    if (pattern->has_maze && !maze_grow(builder))
        return false;
    if (!place_ones(builder) || room_for_marks(builder) < 0)
        return false;
    if (pattern->has_lights && world_lights(world) == 0)
        return false;
    world->home = stretch_point(builder, pattern->grid->home);
    int left_turns = choose(&builder->chooser, CHOICE_TURN, 0, (Point){0}, pattern->turns ? HEADING_COUNT : 1);
    if (left_turns > 0)
        turn_world(builder, left_turns);
    return true;
}
