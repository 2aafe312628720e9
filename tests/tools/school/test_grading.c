/* Grading in the background, as the studio does it. This program is its own worker. */
#include "runtime/base/bounds.h"
#include "runtime/text/messages.h"
#include "tests/support/unit.h"
#include "tools/school/grade/marks.h"

#include <string.h>

static Arena *arena;
static Exercise exercise;

static Grading *start(const char *const *programs, long long max_steps)
{
    GradingRequest request = {&exercise, .check = default_check_options};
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

int main(int argc, char **argv)
{
    if (argc == 3 && strcmp(argv[1], GRADING_PROCESS_WORD) == 0)
        return grading_process_serve(argv[2]);
    arena = arena_new();
    exercise = exercise_load("04-to-the-wall", (ExerciseOptions){.with_goals = true}, &default_run_options,
                             &(Diagnostics){.arena = arena});
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_grading_that_would_never_end_is_cancelled),
                                       cmocka_unit_test(mistakes_are_grouped_in_the_language_chosen)};
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    arena_free(arena);
    return failures;
}
