#include "runtime/view/play/editor.h"
#include "tests/support/unit.h"

static const char CLASSIC[] = "; one\ncapacity: 8 ; two\n\n\n\n\n\n\n\n\n\n\n\n  X 2 ; three\n; four\n  X 2\n  X 2\n\n";
static const char *const files[] = {
    CLASSIC,
    "; one\ntitle: A; two\n\nrobot: 2,1 north ; three\n.2.#\n....\n\n; four\n",
    "; one\nmode: immediate ; two\npar-time: 4\n>o ; three\n.* ; four\n",
    "; one\n; two\nsize: 2,1 ; three\nhome: 2,1 ; four\n11\n",
    "; one\n; two\n; three\n; four\n",
};

static World *read_text(Arena *arena, const char *text)
{
    return world_read_any(source_of_text(arena, "world", text), &(Diagnostics){.arena = arena});
}

static void edit_at_random(Editor *editor, unsigned *seed)
{
    const World *world = editor_world(editor);
    Point point = {1 + random_below(seed, world->width), 1 + random_below(seed, world->height)};
    editor->tool = (Tool)random_below(seed, TOOL_COUNT);
    if (random_below(seed, 8) == 0)
        editor_resize(editor, random_below(seed, 5) - 2, random_below(seed, 5) - 2);
    else if (editor_offers(editor, editor->tool, true))
        editor_press(editor, point, random_below(seed, 4) == 0);
}

TEST(any_edit_is_saved_with_every_comment_and_key_and_can_be_undone)
{
    for (unsigned round = 0; round < 2000; round++) {
        unsigned seed = round;
        Arena *arena = arena_new();
        const char *text = files[round % COUNT_OF(files)];
        const World *original = read_text(arena, text);
        Editor *editor = editor_new(original);
        int edits = random_below(&seed, 12);
        for (int i = 0; i < edits; i++)
            edit_at_random(editor, &seed);
        const char *saved = world_rewrite(arena, source_of_text(arena, "world", text), editor_world(editor));
        assert_true(worlds_equal(read_text(arena, saved), editor_world(editor)));
        assert_true(strstr(saved, "; one") && strstr(saved, "; two") && strstr(saved, "; three") &&
                    strstr(saved, "; four"));
        assert_true(worlds_equal(read_text(arena, world_text(arena, editor_world(editor))), editor_world(editor)));
        for (int i = 0; i < edits; i++)
            editor_undo(editor);
        assert_true(worlds_equal(editor_world(editor), original));
        editor_free(editor);
        arena_free(arena);
    }
}

TEST(a_classic_city_stays_classic_while_it_has_that_size)
{
    Arena *arena = arena_new();
    const Source *old = source_of_text(arena, "world", CLASSIC);
    Editor *editor = editor_new(read_text(arena, CLASSIC));
    editor->tool = TOOL_ROBOT;
    editor_press(editor, (Point){7, 7}, false);
    assert_true(read_text(arena, world_rewrite(arena, old, editor_world(editor)))->classic);
    editor_resize(editor, 1, 0);
    assert_false(read_text(arena, world_rewrite(arena, old, editor_world(editor)))->classic);
    editor_free(editor);
    arena_free(arena);
}

static void assert_resized_is(const char *text, int more_rows, const char *expected)
{
    Arena *arena = arena_new();
    Editor *editor = editor_new(read_text(arena, text));
    editor_resize(editor, 0, more_rows);
    assert_string_equal(world_rewrite(arena, source_of_text(arena, "world", text), editor_world(editor)), expected);
    editor_free(editor);
    arena_free(arena);
}

TEST(a_comment_stays_with_its_row_when_rows_come_and_go)
{
    static const char text[] = "; head\n.X   ; wall\n; between\n.2 ; marks\n>.; start\n";
    assert_resized_is(text, 0, text);
    assert_resized_is(text, 2, "; head\n..\n..\n.X   ; wall\n; between\n.2 ; marks\n>.; start\n");
    assert_resized_is(text, -1, "; head\n; wall\n; between\n.2 ; marks\n>.; start\n");
    assert_resized_is("\n\n\n\n\n\n\n\n\n\n\n\n\n X ; second\n\n", -12,
                      "..........\n.X........ ; second\n>.........\n");
}

TEST(marks_that_the_file_no_longer_allows_bring_their_capacity)
{
    static const char *const cases[][3] = {
        {"capacity: 8\n>.7\n", "capacity: 2 ; few\n>.\n", "capacity: 8 ; few\n>.7\n"},
        {"capacity: 8\n>.7\n", ">.\n", "capacity: 8\n>.7\n"},
        {">.5\n", "capacity: 2\n>.\n", "capacity: 5\n>.5\n"},
        {">.\n", "size: 2,1 # a\n>.\n", "size: 2,1 ; a\n>.\n"},
        {"capacity: 8\n>.2\n", "capacity: 2\n>.\n", "capacity: 2\n>.2\n"},
    };
    Arena *arena = arena_new();
    for (int i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(
            world_rewrite(arena, source_of_text(arena, "world", cases[i][1]), read_text(arena, cases[i][0])),
            cases[i][2]);
    arena_free(arena);
}

TEST(a_stroke_is_undone_as_one_and_spares_the_robot)
{
    Arena *arena = arena_new();
    Editor *editor = editor_new(read_text(arena, ".>..\n"));
    editor_press(editor, (Point){1, 1}, false);
    for (int x = 2; x <= 5; x++)
        editor_drag(editor, (Point){x, 1});
    assert_string_equal(world_text(arena, editor_world(editor)), "size: 4,1\nX>XX\n");
    editor_undo(editor);
    assert_string_equal(world_text(arena, editor_world(editor)), ".>..\n");
    editor_free(editor);
    arena_free(arena);
}

int unit_main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_edit_is_saved_with_every_comment_and_key_and_can_be_undone),
        cmocka_unit_test(a_classic_city_stays_classic_while_it_has_that_size),
        cmocka_unit_test(a_comment_stays_with_its_row_when_rows_come_and_go),
        cmocka_unit_test(marks_that_the_file_no_longer_allows_bring_their_capacity),
        cmocka_unit_test(a_stroke_is_undone_as_one_and_spares_the_robot),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
