/* The pupil's folder and progress. */
#include "tests/support/os/heap.h"
#include "tests/support/unit.h"
#include "tools/studio/pupil.h"

#include <stdlib.h>

static Arena *arena;

static void put(const char *path, const char *text)
{
    assert_true(folder_make(folder_parent(arena, path)));
    assert_true(file_write(path, text, strlen(text), false));
}

static const char *text_of(const char *path)
{
    const char *text = file_read(arena, path, 1 << 16, &(size_t){0});
    assert_non_null(text);
    return text;
}

static void start(Pupil *pupil, const char *home)
{
    putenv(arena_printf(arena, "KARELC_HOME=%s", home));
    pupil_open(pupil);
}

TEST(notes_keep_the_lines_that_they_do_not_know)
{
    put("notes/p.ini", "\xEF\xBB\xBFversion: 7\r\nnonsense\r\n  Stars  A :  2 \r\nstars b: many\r\nfuture: x: y");
    Notes notes = {0};
    notes_open(&notes, "notes/p.ini");
    assert_int_equal(notes_number(&notes, "stars a", 0), 2);
    assert_int_equal(notes_number(&notes, "stars b", -1), -1);
    assert_string_equal(notes_get(&notes, arena, "future"), "x: y");
    assert_true(notes_set_number(&notes, "stars a", 3) && notes_set(&notes, "new", "one"));
    assert_string_equal(text_of("notes/p.ini"),
                        "version: 7\nnonsense\nstars a: 3\nstars b: many\nfuture: x: y\nnew: one\n");
    notes_close(&notes);
}

TEST(joining_many_lines_takes_memory_in_proportion)
{
    enum { LINES = 5000, BYTES_A_LINE = 1000 };
    put("notes/long.ini", "stars 7: 3\ntime 8: 20\ntime 9: 20\n");
    NoteChanges lines = {0};
    for (int i = 0; i < LINES; i++)
        ARRAY_PUSH(arena, lines, (NoteChange){arena_printf(arena, "stars %d", i), "2"});
    ARRAY_PUSH(arena, lines, (NoteChange){"time 8", "10"});
    ARRAY_PUSH(arena, lines, (NoteChange){"time 9", "30"});
    ARRAY_PUSH(arena, lines, (NoteChange){"stars 1", "1"});
    Notes notes = {0};
    notes_open(&notes, "notes/long.ini");
    size_t before = heap_bytes_in_use();
    notes_join(&notes, lines);
    assert_in_range(heap_bytes_in_use(), 0, before + (size_t)LINES * BYTES_A_LINE);
    assert_true(starts_with(notes.source->text, "stars 7: 3\ntime 8: 10\ntime 9: 20\nstars 0: 2\nstars 1: 2\n"));
    assert_int_equal(notes_number(&notes, "stars 4999", 0), 2);
    notes_close(&notes);
}

TEST(stars_outlast_an_odd_name_and_a_failed_save)
{
    Pupil pupil;
    start(&pupil, "odd");
    put("odd/no-name", "in the way");
    assert_false(pupil_raise(&pupil, "task: 1", 2));
    assert_true(file_remove("odd/no-name"));
    assert_true(pupil_raise(&pupil, "task: 1", 2));
    pupil_close(&pupil);
    start(&pupil, "odd");
    assert_int_equal(pupil_stars(&pupil, "task: 1"), 2);
    pupil_close(&pupil);
}

TEST(stars_that_the_disk_refused_are_saved_once_it_has_room)
{
    enum { ROOM_BEFORE_THE_END, ROOM_AFTER_THE_END, NO_ROOM_IN_THE_PROFILE, WAYS };
    for (int way = 0; way < WAYS; way++) {
        const char *home = arena_printf(arena, "full-%d", way);
        const char *obstacle = folder_path(arena, home, "no-name");
        put(obstacle, "in the way");
        if (way == NO_ROOM_IN_THE_PROFILE)
            put(folder_path(arena, home, "unsaved"), "in the way");
        Pupil pupil;
        start(&pupil, home);
        assert_false(pupil_raise(&pupil, "a", 2) || pupil_raise(&pupil, "b", 2));
        if (way == ROOM_AFTER_THE_END)
            pupil_close(&pupil);
        assert_true(file_remove(obstacle));
        put(folder_path(arena, obstacle, "progress.ini"), "stars b: 3\n"); /* by another window */
        if (way != ROOM_AFTER_THE_END)
            pupil_close(&pupil);
        start(&pupil, home);
        assert_int_equal(pupil_stars(&pupil, "a") * 10 + pupil_stars(&pupil, "b"), 23);
        pupil_close(&pupil);
        assert_non_null(strstr(text_of(folder_path(arena, obstacle, "progress.ini")), "stars a: 2"));
    }
}

TEST(a_name_must_suit_a_folder_on_any_system)
{
    static const char *const bad[] = {"..", "a/b", "CON", "Aux.x", "com1", "LPT9", "No-name", "Jan."};
    static const char *const good[] = {"Conchita", "Nula", "com", "coma", "J. Nová"};
    for (int i = 0; i < COUNT_OF(bad); i++)
        assert_non_null(name_problem(bad[i]));
    for (int i = 0; i < COUNT_OF(good); i++)
        assert_null(name_problem(good[i]));
}

TEST(two_windows_lose_no_stars)
{
    Pupil one;
    Pupil other;
    start(&one, "two");
    start(&other, "two");
    assert_true(pupil_raise(&one, "a", 3) && pupil_raise(&other, "b", 1) && pupil_raise(&other, "a", 2));
    assert_true(pupil_raise(&one, "c", 2));
    pupil_close(&one);
    pupil_close(&other);
    start(&one, "two");
    assert_int_equal(pupil_stars(&one, "a") * 100 + pupil_stars(&one, "b") * 10 + pupil_stars(&one, "c"), 312);
    pupil_close(&one);
}

TEST(the_first_name_takes_over_the_work_and_a_second_starts_afresh)
{
    Pupil pupil;
    start(&pupil, "names");
    assert_true(pupil_raise(&pupil, "a", 3));
    assert_null(pupil_choose_name(&pupil, "Jana Nová"));
    assert_int_equal(pupil_stars(&pupil, "a"), 3);
    assert_null(pupil_choose_name(&pupil, "Petr"));
    assert_int_equal(pupil_stars(&pupil, "a"), 0);
    assert_non_null(pupil_choose_name(&pupil, "../Eva"));
    assert_null(pupil_choose_name(&pupil, "jana nova"));
    pupil_close(&pupil);
    start(&pupil, "names");
    assert_string_equal(pupil.name, "Jana Nová");
    assert_int_equal(pupil_find_folders(&pupil, arena, false).count, 2);
    pupil_close(&pupil);
}

TEST(work_is_copied_to_a_new_folder_and_found_there_from_a_wiped_profile)
{
    Pupil pupil;
    start(&pupil, "monday");
    assert_null(pupil_choose_name(&pupil, "Jana"));
    put("monday/Jana/course/a.karel", "KROK\n");
    put("monday/Jana/programs/old/w.txt", ">.\n");
    assert_true(pupil_raise(&pupil, "a", 2));
    put("a/file", "");
    assert_non_null(pupil_choose_folder(&pupil, "a/file"));
    assert_string_equal(pupil.work_folder, "monday");
    assert_null(pupil_choose_folder(&pupil, "stick"));
    assert_string_equal(text_of("stick/karelc/Jana/course/a.karel"), "KROK\n");
    assert_string_equal(text_of("stick/karelc/Jana/programs/old/w.txt"), ">.\n");
    pupil_close(&pupil);

    start(&pupil, "tuesday");
    assert_null(pupil_choose_name(&pupil, "Jana"));
    put("tuesday/Jana/course/a.karel", "POLOZ\n");
    put("tuesday/Jana/course/b.karel", "ZVEDNI\n");
    assert_null(pupil_choose_folder(&pupil, "stick"));
    assert_string_equal(text_of("stick/karelc/Jana/course/b.karel"), "ZVEDNI\n");
    assert_int_equal(pupil_stars(&pupil, "a"), 2);
    assert_string_equal(text_of("stick/karelc/Jana/course/a.karel"), "POLOZ\n");
    assert_string_equal(text_of("stick/karelc/Jana/course/kept/a/other-folder.karel"), "KROK\n");
    pupil_close(&pupil);
}

int unit_main(void)
{
    arena = arena_new();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(notes_keep_the_lines_that_they_do_not_know),
        cmocka_unit_test(joining_many_lines_takes_memory_in_proportion),
        cmocka_unit_test(stars_outlast_an_odd_name_and_a_failed_save),
        cmocka_unit_test(stars_that_the_disk_refused_are_saved_once_it_has_room),
        cmocka_unit_test(a_name_must_suit_a_folder_on_any_system),
        cmocka_unit_test(two_windows_lose_no_stars),
        cmocka_unit_test(the_first_name_takes_over_the_work_and_a_second_starts_afresh),
        cmocka_unit_test(work_is_copied_to_a_new_folder_and_found_there_from_a_wiped_profile),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
