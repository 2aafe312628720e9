/* The families that patterns stand for, against counts and matchers that owe nothing to the builder. */
#include "tests/support/unit.h"
#include "tools/school/pattern/pattern.h"

#include <stdlib.h>

static Arena *arena;

static Sequence *sequence_of(const char *text, int most)
{
    Diagnostics diagnostics = {.arena = arena};
    const Pattern *pattern = pattern_read(source_of_text(arena, "pattern", text), &diagnostics);
    diagnostics_print(&diagnostics, stderr);
    assert_non_null(pattern);
    return sequence_new(arena, pattern, (most + 1) / 2, most);
}

static int compare_texts(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

/* Sorted, and checked to be all different. */
static const char **all_texts(Sequence *sequence)
{
    int count = sequence_count(sequence);
    const char **texts = ARENA_NEW(arena, const char *, count);
    for (int i = 0; i < count; i++)
        texts[i] = world_text(arena, sequence_world(sequence, i));
    qsort((void *)texts, (size_t)count, sizeof *texts, compare_texts);
    for (int i = 1; i < count; i++)
        assert_string_not_equal(texts[i - 1], texts[i]);
    return texts;
}

static bool has_world(const char *pattern, const char *world)
{
    Sequence *sequence = sequence_of(pattern, DEFAULT_WORLDS);
    return bsearch((const void *)&world, (const void *)all_texts(sequence), (size_t)sequence_count(sequence),
                   sizeof world, compare_texts) != NULL;
}

/* It is whole when there is just room for it, and not with one place less. */
static void check_size(const char *pattern, int size)
{
    for (int most = size + 1; most >= size - 1 && most > 0; most--) {
        Sequence *sequence = sequence_of(pattern, most);
        all_texts(sequence);
        assert_int_equal(sequence_count(sequence), most < size ? most : size);
        assert_int_equal(sequence_is_whole(sequence), most >= size);
    }
}

TEST(families_have_the_sizes_that_arithmetic_gives)
{
    check_size(">..\n", 1);
    check_size("a: . 1\nrepeat: column 1, 12 times\na\n", 4096);
    check_size("a: 0-5\nrepeat: column 1, 1-4 times\na\n", 6 + 36 + 216 + 1296);
    check_size("capacity: 9\na: 0-9\nmost-marks: 9\naa.\n", 55);
    check_size("a: 0-5\nmost-marks: 2\naaaaaaaaaaaa\n", 1 + 12 + 12 + 66);
    check_size("repeat: column 1, 1-5\nrepeat: row 1, 1-7\n.\n", 35);
    check_size("repeat: column 1, row 1, 1-3\nrobot: anywhere any\n.\n", 4 * (1 + 4 + 9));
    check_size("w: X\none: . in w\nrepeat: row 1, 1-10\n>w.\n", 55);
    check_size("one: 1-2 anywhere\none: 3 anywhere\n>.X.\n", 3 * 2 * 2);
    check_size("h: X under .\n.hh\n.hh\n>hh\n", 16);
    check_size("robot: 2,1 north south\n>.<\n", 4);
    check_size("a: . X\nrobot: in a\naa\n", 4);
    check_size("a: . o\n>aaa\n", 7);
    check_size("repeat: row 1, column 2 rising, 0-2\nrepeat: column 2, 1-3\nrepeat: row 1, 1-2\n...\n>XX\n",
               1 + 6 + 36);
}

TEST(a_world_that_comes_about_in_many_ways_counts_once)
{
    check_size("repeat: column 2, 0-20\nrepeat: column 3, 0-20\nrepeat: column 4, 0-20\n>...\n", 61);
    check_size("repeat: column 1, 1-10\nrepeat: column 1, 1-2\n.\n", 20);
    check_size("turn: any\nrobot: anywhere any\n..\n..\n", 16);
    check_size("a: . 0 0-1 1\na\n", 2);
    check_size("repeat: column 1, 1-9\nrepeat: column 1, 1-9\n.\n", 81);
    check_size("a: . 1\nrepeat: column 1, 1-3\nrepeat: column 1, 1-3\na\n", 1022);
    check_size(
        "repeat: column 2, 0-40\nrepeat: column 3, 0-40\nrepeat: column 4, 0-40\nrepeat: column 5, 0-40\n>....\n", 161);
}

TEST(columns_that_look_alike_differ_if_the_robot_or_the_home_lies_between_them)
{
    check_size("repeat: column 1, 0-5\nrepeat: column 3, 0-5\n.>.\n", 36);
    check_size("repeat: column 2, 0-5\nrepeat: column 4, 0-5\nhome: 3,1\n>...\n", 36);
    check_size("repeat: row 2, 0-5\nrepeat: row 3, 0-5\nrepeat: row 4, 0-5\nrobot: 1,1\nrobot: 1,4\n.\n.\n.\n.\n", 71);
}

TEST(few_marks_on_many_squares_are_all_found)
{
    check_size("a: 0-5\nmost-marks: 1\nrepeat: column 1, 40\nrepeat: row 1, 40\na\n", 1601);
    check_size("a: 1 3 X\nmost-marks: 3\n>aa\n", 6);
}

TEST(parts_lie_where_the_manual_says)
{
    const char *stairs = "repeat: row 1, column 2 rising, 0-3\n...\n>XX\n";
    assert_true(has_world(stairs, ">.\n"));
    assert_true(has_world(stairs, ".....\n...XX\n..XXX\n>XXXX\n"));
    assert_true(has_world("repeat: row 1, column 2 rising, 2\nrepeat: column 2, 1-2\nrepeat: row 1, 1-2\n...\n>XX\n",
                          ".....\n...XX\n...XX\n>XXXX\n"));
    assert_true(has_world("repeat: row 1, column 2 rising, column 4 falling, 2\n.....\n>XXX.\n",
                          ".......\n..XXX..\n>XXXXX.\n"));
    assert_true(has_world("repeat: row 2, column 2 falling, 2\n...\n.o.\n>..\n", "....\n.o..\n..o.\n>...\n"));
    assert_true(has_world("repeat: row 1, column 1 falling, 3\n..\n>.\n", "home: 1,3\n....\n>...\nX...\nXX..\n"));
    assert_true(has_world("repeat: row 1, column 1 rising, 2\n>.\nX.\n", "...\n>X.\nXX.\n"));
    assert_true(has_world("repeat: column 2, 2\nhome: 3,1\n..<\n", "home: 4,1\n...<\n"));
    assert_true(has_world("turn: any\nhome: 1,1\n2..\n>X1\n", "home: 2,1\n.1\n.X\n2^\n"));
    assert_true(has_world("turn: any\n2..\n>X1\n", "v2\nX.\n1.\n"));
    assert_true(has_world("turn: any\n2..\n>X1\n", "1X<\n..2\n"));
}

typedef struct {
    int marks; /* a bit for each number of them that a square may have */
    int least, most;
} Stretch;

static bool matches(const Stretch *stretches, int count, const int *row, int length)
{
    if (count == 0)
        return length == 0;
    for (int taken = 0; taken <= stretches->most && taken <= length; taken++) {
        if (taken > 0 && !(stretches->marks & 1 << row[taken - 1]))
            return false;
        if (taken >= stretches->least && matches(stretches + 1, count - 1, row + taken, length - taken))
            return true;
    }
    return false;
}

enum { STRETCHES = 3, LONGEST_ROW = 7, KINDS = 3 };

static int count_matching(const Stretch *stretches, int *row, int length)
{
    int count = length > 0 && matches(stretches, STRETCHES, row, length);
    for (int marks = 0; length < LONGEST_ROW && marks < KINDS; marks++) {
        row[length] = marks;
        count += count_matching(stretches, row, length + 1);
    }
    return count;
}

TEST(random_corridors_are_all_there_once)
{
    unsigned seed = 1;
    for (int round = 0; round < 60; round++) {
        Stretch stretches[STRETCHES];
        const char *text = "abc\n";
        for (int i = 0; i < STRETCHES; i++) {
            int marks = 1 + random_below(&seed, (1 << KINDS) - 1);
            stretches[i] = (Stretch){marks, random_below(&seed, 2), 1 + random_below(&seed, i == 1 ? 3 : 2)};
            text = arena_printf(arena, "%c:%s%s%s\nrepeat: column %d, %d-%d\n%s", 'a' + i, marks & 1 ? " ." : "",
                                marks & 2 ? " 1" : "", marks & 4 ? " 2" : "", i + 1, stretches[i].least,
                                stretches[i].most, text);
        }
        int row[LONGEST_ROW];
        check_size(text, count_matching(stretches, row, 0));
        Sequence *sequence = sequence_of(text, DEFAULT_WORLDS);
        const World *world = NULL;
        for (int i = 0; (world = sequence_world(sequence, i)); i++) {
            for (int x = 0; x < world->width; x++)
                row[x] = (unsigned char)world->squares[x];
            assert_true(matches(stretches, STRETCHES, row, world->width));
        }
    }
}

static const char *random_repeat(unsigned *seed)
{
    static const char *const parts[] = {"column 1",    "column 2",        "column 3",
                                        "columns 1-2", "columns 1-3",     "row 1",
                                        "row 2",       "column 1, row 2", "row 1, column 2 rising"};
    int least = random_below(seed, 2);
    return arena_printf(arena, "repeat: %s, %d-2\n", parts[random_below(seed, COUNT_OF(parts))], least);
}

/* The walk passes over counts that lead where others have, and draws pass over nothing. */
TEST(draws_find_no_world_that_the_walk_has_missed)
{
    static const char *const grids[] = {"...\n>..\n", "...\n.>.\n", "home: 3,2\n...\n>..\n", ".1.\n>X.\n"};
    unsigned seed = 1;
    int compared = 0;
    for (int round = 0; round < 120; round++) {
        const char *text = grids[round % COUNT_OF(grids)];
        for (int i = 0; i < 3; i++)
            text = arena_printf(arena, "%s%s", random_repeat(&seed), text);
        const Pattern *pattern = pattern_read(source_of_text(arena, "pattern", text), &(Diagnostics){.arena = arena});
        if (!pattern)
            continue;
        Sequence *walked = sequence_new(arena, pattern, DEFAULT_WORLDS, DEFAULT_WORLDS);
        int count = sequence_count(walked);
        assert_true(sequence_is_whole(walked));
        assert_int_equal(sequence_count(sequence_new(arena, pattern, 0, count + 1)), count);
        compared++;
    }
    assert_true(compared > 60);
}

static int flood(World *world, Point at)
{
    if (!world_contains(world, at) || *world_at(world, at) == KAREL_WALL)
        return 0;
    *world_at(world, at) = KAREL_WALL;
    int count = 1;
    for (Heading heading = 0; heading < HEADING_COUNT; heading++)
        count += flood(world, point_ahead(at, heading));
    return count;
}

/* Its open squares hang together, with one join fewer than there are of them. */
static bool is_maze(const World *world)
{
    int open = world->width * world->height - world_count(world, KAREL_WALL);
    int joins = 0;
    for (Point at = {1, 1}; at.y <= world->height; at.y++)
        for (at.x = 1; at.x <= world->width; at.x++)
            for (Heading heading = HEADING_EAST; heading <= HEADING_NORTH; heading++) {
                Point next = point_ahead(at, heading);
                joins += world_contains(world, next) && *world_at(world, at) != KAREL_WALL &&
                         *world_at(world, next) != KAREL_WALL;
            }
    return joins == open - 1 && flood(world_copy(arena, world), world->robot) == open;
}

TEST(mazes_are_all_those_without_loops)
{
    World *world = world_new(arena, KAREL_LANGUAGE_KAREL, 4, 3);
    int all = 0;
    int to_the_corner = 0;
    for (int walls = 0; walls < 1 << 12; walls += 2) {
        for (int i = 0; i < 12; i++)
            world->squares[i] = walls & 1 << i ? KAREL_WALL : 0;
        all += is_maze(world);
        to_the_corner += is_maze(world) && world->squares[11] == 0;
    }
    check_size("m: maze\nmmmm\nmmmm\nmmmm\n", all);
    check_size("m: maze\nmmm1\nmmmm\n>mmm\n", to_the_corner);
    Sequence *large = sequence_of(
        "m: maze\nrepeat: column 1, 1-30\nrepeat: row 1, 1-30\nrobot: anywhere any\none: 1 anywhere\nm\n", 300);
    assert_int_equal(sequence_count(large), 300);
    for (int i = 0; i < 300; i++)
        assert_true(is_maze(sequence_world(large, i)) && world_count(sequence_world(large, i), 1) == 1);
}

TEST(the_small_come_first_and_then_a_spread_to_the_largest)
{
    Sequence *sequence = sequence_of("a: 0-1\nrepeat: column 1, 1-60\na\n", 1000);
    bool widths[61] = {false};
    unsigned sum = 0;
    for (int i = 0; i < 1000; i++) {
        const World *world = sequence_world(sequence, i);
        if (i < 500)
            assert_true(i + 2 >= 1 << world->width && i + 2 < 2 << world->width);
        widths[world->width] = true;
        for (int x = 0; x < world->width; x++)
            sum = sum * 31 + (unsigned char)world->squares[x];
    }
    assert_null(memchr(widths + 1, false, 60));
    assert_int_equal(sequence_world(sequence, 999)->width, 60);
    assert_null(sequence_world(sequence, 1000));
    assert_false(sequence_is_whole(sequence));
    assert_int_equal(sum, 0x2dc86f67); /* on every machine */
}

TEST(a_search_that_gives_up_does_not_call_the_family_whole)
{
    Sequence *sequence = sequence_of("repeat: column 1, 1-30\nrepeat: column 1, 1-30\n.\n", DEFAULT_WORLDS);
    assert_in_range(sequence_count(sequence), 500, 900);
    assert_false(sequence_is_whole(sequence));
}

int unit_main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(families_have_the_sizes_that_arithmetic_gives),
        cmocka_unit_test(a_world_that_comes_about_in_many_ways_counts_once),
        cmocka_unit_test(columns_that_look_alike_differ_if_the_robot_or_the_home_lies_between_them),
        cmocka_unit_test(few_marks_on_many_squares_are_all_found),
        cmocka_unit_test(parts_lie_where_the_manual_says),
        cmocka_unit_test(random_corridors_are_all_there_once),
        cmocka_unit_test(draws_find_no_world_that_the_walk_has_missed),
        cmocka_unit_test(mazes_are_all_those_without_loops),
        cmocka_unit_test(the_small_come_first_and_then_a_spread_to_the_largest),
        cmocka_unit_test(a_search_that_gives_up_does_not_call_the_family_whole),
    };
    arena = arena_new();
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    arena_free(arena);
    return failed;
}
