/* The hints for a pupil's own program, and when there are none. */
#include "tests/support/studio_driver.h"
#include "tools/school/report/report.h"

#define NO_LAST_MARK "DOKUD NENI ZED\n  POLOZ\n  KROK\nKONEC\n"

/* Past the written hints. NULL if there is nothing after them. */
static const char *own_hint(void)
{
    while (shows("Hint")) {
        press("Hint");
        if (!says("hint text", "Hint "))
            break;
    }
    return shows("hint text") ? zone("hint text")->words : NULL;
}

static const char *make_carpet(const char *folder, const char *settings)
{
    make_exercise(folder, arena_printf(arena, "Carpet\n%s", settings), ">.....\n", "111111\n");
    put(folder_path(arena, folder, "b.txt"), ">..\n");
    put(folder_path(arena, folder, "b.goal.txt"), "111\n");
    return folder;
}

TEST(hints_end_with_that_where_and_what)
{
    write_program("karel/05-carpet", NO_LAST_MARK);
    assert_non_null(strstr(own_hint(), "one change from right"));
    press("Hint");
    assert_says("hint text", "at line ");
    assert_false(says("hint text", "POLO"));
    press("Hint");
    assert_says("hint text", "Add 'POLO");
    assert_string_equal(typed(), NO_LAST_MARK);
    press("Hint");
    assert_false(shows("hint text"));
}

TEST(a_procedure_that_is_never_called_gets_its_call_and_then_no_hint)
{
    write_program("karel/05-carpet", "PRIKAZ KOBEREC\n" NO_LAST_MARK "POLOZ\nKONEC\n");
    own_hint();
    press("Hint");
    press("Hint");
    assert_says("hint text", "Add 'KOBEREC'");
    replace_program(NO_LAST_MARK "POLOZ\n");
    assert_non_null(strstr(own_hint(), "it works"));
}

TEST(the_cursor_shows_where_in_a_line)
{
    write_program("robotin/02-la-esquina", "a a d a a e\n");
    own_hint();
    press("Hint");
    assert_string_equal(typed() + program_page()->box->document->cursor, "d a a e\n");
}

TEST(not_one_frame_has_a_hint_for_another_text)
{
    write_program("karel/05-carpet", NO_LAST_MARK);
    own_hint();
    press("Hint");
    document_set_text(program_page()->box->document, "KROK\n");
    ui_draw(driven, &(Canvas){NULL, 1024, 768, {0, 0, 1024, 768}});
    assert_says("hint text", "You have changed");
    press("Hint");
    assert_says("hint text", "no hint");
}

TEST(no_level_gives_a_hint_for_next_to_nothing)
{
    Levels levels = course_levels(arena);
    ARRAY_EACH (const Level, level, levels) {
        bool is_karels = strcmp(level->track, "karel") == 0;
        const char *texts[] = {"", is_karels ? "KROK\n" : "a\n", is_karels ? "POLOZ\n" : "e\n"};
        if (strcmp(level->track, "c") == 0 || level_settings(arena, level).predicts)
            continue;
        DROP(arena_printf(arena, "%s/%s", level->track, level->name));
        for (int i = 0; i < COUNT_OF(texts); i++) {
            replace_program(texts[i]);
            assert_non_null(strstr(own_hint(), "no hint"));
        }
        press("go back");
    }
}

TEST(a_teacher_may_switch_them_off_and_a_hand_out_has_none)
{
    write_program(make_carpet("open", ""), NO_LAST_MARK);
    assert_non_null(strstr(own_hint(), "one change"));
    press("go back");
    write_program(make_carpet("test", "repair: no"), NO_LAST_MARK);
    assert_null(own_hint());
    press("go back");

    Exercise exercise = exercise_load(make_carpet("given", "hint: Look."), (ExerciseOptions){.with_goals = true},
                                      &default_run_options, &(Diagnostics){.arena = arena});
    ZipMembers forms[] = {hand_out_members(arena, &exercise), hand_out_texts(arena, &exercise)};
    for (int i = 0; i < COUNT_OF(forms); i++) {
        Bytes zip = zip_pack(arena, forms[i]);
        assert_true(file_write("given.zip", zip.start, zip.size, false));
        write_program("given.zip", NO_LAST_MARK);
        assert_true(shows("Hint"));
        assert_null(own_hint());
        press("go back");
    }
}

TEST(the_starting_text_is_not_the_pupils)
{
    put(folder_path(arena, make_carpet("begun", ""), "start.karel"), NO_LAST_MARK);
    DROP("begun");
    assert_string_equal(typed(), NO_LAST_MARK);
    assert_non_null(strstr(own_hint(), "no hint"));
    replace_program(NO_LAST_MARK "VLEVO-VBOK\nVLEVO-VBOK\nVLEVO-VBOK\nVLEVO-VBOK\n");
    assert_non_null(strstr(own_hint(), "no hint"));
}

int unit_main(void)
{
    arena = arena_new();
    const struct CMUnitTest tests[] = {
        CASE(hints_end_with_that_where_and_what),
        CASE(a_procedure_that_is_never_called_gets_its_call_and_then_no_hint),
        CASE(the_cursor_shows_where_in_a_line),
        CASE(not_one_frame_has_a_hint_for_another_text),
        CASE(no_level_gives_a_hint_for_next_to_nothing),
        CASE(a_teacher_may_switch_them_off_and_a_hand_out_has_none),
        CASE(the_starting_text_is_not_the_pupils),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
