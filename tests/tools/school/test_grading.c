/* Grading in the background, as the studio does it. This program is its own worker. */
#include "tests/support/unit.h"
#include "tools/school/grade/marks.h"

static Arena *arena;
static Exercise exercise;

static Grading *start(const char *const *programs, long long max_steps)
{
    GradingRequest request = {{&exercise, .count = 1}, .check = default_check_options};
    request.check.limits.max_steps = max_steps;
    for (int i = 0; programs[i]; i++) {
        const char *path = ARRAY_PUSH(arena, request.paths, arena_printf(arena, "pupil%d.karel", i));
        assert_true(file_write(path, programs[i], strlen(programs[i]), false));
    }
    return grading_start(&request);
}

TEST(a_grading_that_would_never_end_is_cancelled)
{
    const char *slow = "OPAKUJ 2000000000\nOPAKUJ 2000000000\nVLEVO-VBOK\nKONEC\nKONEC\n";
    Grading *grading = start((const char *[]){"KROK\n", slow, slow, NULL}, MOST_STEPS);
    while (grading_progress(grading).done == 0)
        assert_false(grading_wait(grading, 0.01));
    assert_int_equal(grading_progress(grading).total, 3);
    grading_free(grading);
}

TEST(mistakes_are_grouped_in_the_language_chosen)
{
    messages_use_language("cs");
    Grading *grading = start((const char *[]){"KORK\n", "VLEVO-VBOK\nZVEDNI\n", "ZVEDNI\n", NULL}, 1000);
    while (!grading_wait(grading, 1))
        continue;
    Mistakes mistakes = mistakes_of(arena, grading_grades(grading));
    assert_int_equal(mistakes.count, 2);
    const Mistake *commonest = mistakes.items;
    assert_int_equal(commonest->entries.count, 2);
    assert_string_equal(commonest->example->text, "ZVEDNI\n");
    assert_int_equal(commonest->finding->line, 1);
    assert_ptr_equal(commonest->finding->world, exercise.tasks.items->world);
    assert_non_null(commonest->finding->left);
    assert_string_equal(commonest->finding->message, _("there is no mark here to pick up"));
    grading_free(grading);
}

TEST(a_program_gets_its_own_pupils_headers_and_no_others)
{
    const char *names[] = {"Eva_1_assignsubmission_file_a.c",
                           "Eva_1_assignsubmission_file_own.h",
                           "Jan/a.c",
                           "Jan/lib/deep.h",
                           "Ota.c",
                           "common.h"};
    ZipMembers members = {0};
    for (int i = 0; i < COUNT_OF(names); i++)
        ARRAY_PUSH(arena, members, (ZipMember){names[i], {names[i], strlen(names[i])}, NULL});
    Bytes zip = zip_pack(arena, members);
    const char *path = "class.zip";
    assert_true(file_write(path, zip.start, zip.size, false));
    Class class = *class_read((Paths){&path, 1, 1}, (Exercises){&exercise, .count = 1}, &(Diagnostics){.arena = arena});
    assert_int_equal(class.rows.count, 4);
    const Submission *eva = &class.rows.items[1];
    assert_int_equal(eva->headers.count, 1);
    assert_string_equal(eva->headers.items->name, "own.h");
    assert_string_equal(eva->headers.items->bytes.start, names[1]);
    const Submission *jan = &class.rows.items[2];
    assert_int_equal(jan->headers.count, 1);
    assert_string_equal(jan->headers.items->name, "lib/deep.h");
    assert_int_equal(class.rows.items[3].headers.count, 0);
}

int unit_main(void)
{
    arena = arena_new();
    exercise = exercise_load("04-to-the-wall", (ExerciseOptions){.with_goals = true}, &default_run_options,
                             &(Diagnostics){.arena = arena});
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_grading_that_would_never_end_is_cancelled),
                                       cmocka_unit_test(a_program_gets_its_own_pupils_headers_and_no_others),
                                       cmocka_unit_test(mistakes_are_grouped_in_the_language_chosen)};
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    arena_free(arena);
    return failures;
}
