/* Trials of programs in the worlds of patterns. */
#include "tests/support/unit.h"
#include "tools/box/box.h"
#include "tools/school/pattern/trial.h"

#define TO_THE_WALL "DOKUD NENI ZED\nKROK\nKONEC\n"
#define EMPTY_IT "DOKUD JE ZNACKA\nZVEDNI\nKONEC\n"
#define TIDY EMPTY_IT "DOKUD NENI ZED\nKROK\n" EMPTY_IT "KONEC\n"
#define SPIN(times) "OPAKUJ " times "\nVLEVO-VBOK\nKONEC\n"

static const char PILES[] = "a: 0-5\nrepeat: column 1, 1-30\na\n", CORRIDORS[] = "repeat: column 1, 1-100\n.\n";
static const Limits LIMITS = {.max_steps = 1000000, .max_depth = 1000};

static Arena *arena;

static void free_setup(void *setup)
{
    setup_free(setup);
}

static const Program *program_of(const char *text)
{
    Setup *setup = setup_of_text(text, NULL);
    arena_defer(arena, free_setup, setup);
    return &setup->program;
}

static const Pattern *pattern_of(const char *text)
{
    const Pattern *pattern = pattern_read(source_of_text(arena, "pattern", text), &(Diagnostics){.arena = arena});
    assert_non_null(pattern);
    return pattern;
}

/* Either solution may be NULL. */
static TrialRules rules_of(const char *solution, const char *other)
{
    const Program **solutions = ARENA_NEW(arena, const Program *, 2);
    solutions[0] = solution ? program_of(solution) : NULL;
    solutions[1] = other ? program_of(other) : NULL;
    return (TrialRules){solutions, !!solution + !!other, {true, true, false}, 2000, LIMITS, .budget = 500000000};
}

static const TrialReport *try_with(TrialRules rules, const char *pattern, const char *program)
{
    return trial_advance(trial_new(arena, cases_new(arena, pattern_of(pattern), rules), program_of(program)),
                         MOST_STEPS);
}

static const TrialReport *try(const char *solution, const char *pattern, const char *program)
{
    return try_with(rules_of(solution, NULL), pattern, program);
}

static void check_failure(const TrialReport *report, Outcome outcome, const char *world)
{
    assert_int_equal(report->verdict, TRIAL_FAILED);
    assert_int_equal(report->result.outcome, outcome);
    assert_string_equal(world_text(arena, report->world), world);
}

TEST(right_in_all_is_said_only_of_all)
{
    TrialRules rules = rules_of(TIDY, NULL);
    const char *pattern = "a: . 1\nrepeat: column 1, 12 times\na\n";
    rules.worlds = 4096;
    assert_string_equal(trial_in_words(arena, try_with(rules, pattern, TIDY)), "right in all 4,096 worlds");
    rules.worlds = 4095;
    assert_string_equal(trial_in_words(arena, try_with(rules, pattern, TIDY)), "right in the 4,095 worlds tried");
}

TEST(a_failure_in_a_large_world_is_shrunk)
{
    const char *counts = EMPTY_IT "OPAKUJ 20\nKDYZ NENI ZED\nKROK\n" EMPTY_IT "KONEC\nKONEC\n";
    const TrialReport *report = try(TIDY, PILES, counts);
    check_failure(report, OUTCOME_WRONG_WORLD, ">.....................\n");
    assert_true(report->tried > 1000);
    assert_string_equal(world_text(arena, report->goals.items[0]), "robot: 22,1\n......................\n");
}

/* Only the one column that matters is left, though it was neither the first nor the last. */
TEST(copies_are_cut_out_of_the_middle)
{
    TrialRules rules = rules_of(TIDY, NULL);
    rules.worlds = 2;
    const char *four_at_most = "DOKUD NENI ZED\nKROK\nOPAKUJ 4\nKDYZ JE ZNACKA\nZVEDNI\nKONEC\nKONEC\nKONEC\n";
    check_failure(try_with(rules, "a: 0-5\nrepeat: column 2, 1-300\n>a\n", four_at_most), OUTCOME_WRONG_WORLD,
                  "size: 2,1\n>5\n");
}

TEST(any_solution_gives_a_goal)
{
    TrialRules rules = rules_of("POLOZ\n", "KDYZ NENI ZED\nKROK\nKONEC\nPOLOZ\n");
    const char *either = "KDYZ NENI ZED\nKROK\nKDYZ JE ZED\n" SPIN("2") "KROK\nKONEC\nKONEC\nPOLOZ\n";
    assert_int_equal(try_with(rules, CORRIDORS, either)->verdict, TRIAL_RIGHT_IN_ALL);
    assert_int_equal(try_with(rules, CORRIDORS, "VLEVO-VBOK\n")->goals.count, 1);
    const TrialReport *report = try_with(rules, CORRIDORS, TO_THE_WALL "POLOZ\n");
    check_failure(report, OUTCOME_WRONG_WORLD, ">..\n");
    assert_int_equal(report->goals.count, 2);
}

TEST(only_what_is_checked_matters)
{
    const char *takes = EMPTY_IT "KROK\nKROK\n";
    assert_int_equal(try("KROK\nKROK\n", "a: 0-2\nturn: any\na..\n", takes)->verdict, TRIAL_FAILED);
    assert_int_equal(try("KROK\nKROK\n", "a: 0-2\nignore: a\nturn: any\na..\n", takes)->verdict, TRIAL_RIGHT_IN_ALL);
    assert_int_equal(try("KROK\n", ">?\n", "KROK\nPOLOZ\n")->verdict, TRIAL_RIGHT_IN_ALL);
    TrialRules rules = rules_of("KROK\n", NULL);
    assert_int_equal(try_with(rules, ">.\n", "KROK\nVLEVO-VBOK\n")->verdict, TRIAL_RIGHT_IN_ALL);
    rules.checks = (Checks){.heading = true};
    assert_int_equal(try_with(rules, ">.\n", "KROK\nVLEVO-VBOK\n")->verdict, TRIAL_FAILED);
    assert_int_equal(try_with(rules, ">.\n", "POLOZ\n")->verdict, TRIAL_RIGHT_IN_ALL);
}

TEST(a_solution_that_fails_is_the_exercises_fault)
{
    TrialRules rules =
        rules_of(TO_THE_WALL, "OPAKUJ 20\nKDYZ NENI ZED\nKROK\nKONEC\nKONEC\nKDYZ NENI ZED\nZVEDNI\nKONEC\n");
    rules.worlds = 4;
    const TrialReport *report = try_with(rules, CORRIDORS, TO_THE_WALL);
    assert_int_equal(report->verdict, TRIAL_SOLUTION_FAILED);
    assert_ptr_equal(report->result.program, rules.solutions[1]);
    assert_int_equal(report->result.outcome, OUTCOME_NO_MARK);
    assert_int_equal(report->world->width, 22);
}

TEST(a_slow_program_has_not_failed_but_an_endless_one_has)
{
    TrialRules rules = rules_of(TO_THE_WALL, NULL);
    rules.budget = 2000000;
    const TrialReport *report = try_with(rules, CORRIDORS, SPIN("100000") TO_THE_WALL);
    assert_int_equal(report->verdict, TRIAL_TOO_SLOW);
    assert_int_equal(report->tried, 11);
    check_failure(try_with(rules, CORRIDORS, "DOKUD NENI ZED\n" SPIN("4") "KONEC\n"), OUTCOME_ENDLESS, ">.\n");
    TrialRules nearly_as_slow = rules_of(SPIN("50000") TO_THE_WALL, NULL);
    nearly_as_slow.budget = rules.budget;
    assert_int_equal(try_with(nearly_as_slow, CORRIDORS, SPIN("100000") TO_THE_WALL)->verdict, TRIAL_RIGHT_IN_ALL);
    rules.limits.max_steps = MOST_STEPS;
    assert_int_equal(try_with(rules, CORRIDORS, SPIN("2000000000"))->verdict, TRIAL_TOO_SLOW);
}

/* The first family is within the number of worlds, and the others are cut short by their size or their solution. */
TEST(the_exercise_alone_decides_which_worlds_are_tried)
{
    static const char *const exercises[][2] = {
        {SPIN("10000") TO_THE_WALL, "repeat: column 1, 1-300\n.\n"},
        {TO_THE_WALL, "repeat: column 1, 200-300\nrepeat: row 1, 200-250\n.\n"},
        {SPIN("10000") TO_THE_WALL, "a: . 1\nrepeat: column 1, 1-300\na\n"},
        {TO_THE_WALL, "a: . 1\nmost-marks: 2\nrepeat: column 1, 1-300\nrepeat: row 1, 1-30\na\n"},
    };
    const char *wrong_in_the_widest = SPIN("500") "OPAKUJ 298\nKDYZ NENI ZED\nKROK\nKONEC\nKONEC\n";
    for (int i = 0; i < COUNT_OF(exercises); i++) {
        TrialRules rules = rules_of(exercises[i][0], NULL);
        rules.budget = 2000000;
        const TrialReport *quick = try_with(rules, exercises[i][1], TO_THE_WALL);
        const TrialReport *slower = try_with(rules, exercises[i][1], SPIN("1000") TO_THE_WALL);
        assert_int_equal(quick->verdict, i == 0 ? TRIAL_RIGHT_IN_ALL : TRIAL_RIGHT_IN_TRIED);
        assert_in_range(quick->tried, 10, rules.worlds - 1);
        assert_true(slower->verdict == quick->verdict && slower->tried == quick->tried);
        const TrialReport *wrong = try_with(rules, exercises[i][1], wrong_in_the_widest);
        assert_int_equal(wrong->verdict, TRIAL_FAILED);
        assert_int_equal(wrong->world->width, 300);
    }
}

TEST(even_one_world_is_one_of_the_largest)
{
    TrialRules rules = rules_of(TO_THE_WALL, NULL);
    rules.worlds = 1;
    assert_int_equal(try_with(rules, CORRIDORS, "OPAKUJ 98\nKDYZ NENI ZED\nKROK\nKONEC\nKONEC\n")->verdict,
                     TRIAL_FAILED);
}

TEST(no_verdict_depends_on_the_programs_before_it)
{
    static const char *const programs[] = {TIDY, TO_THE_WALL, SPIN("200000") TIDY, SPIN("100") TIDY,
                                           EMPTY_IT "OPAKUJ 27\nKDYZ NENI ZED\nKROK\n" EMPTY_IT "KONEC\nKONEC\n"};
    TrialRules rules = rules_of(TIDY, NULL);
    rules.budget = 100000;
    for (int first = 0; first < COUNT_OF(programs); first++) {
        Cases *cases = cases_new(arena, pattern_of(PILES), rules);
        for (int i = 0; i < COUNT_OF(programs); i++) {
            const char *program = programs[(first + i) % COUNT_OF(programs)];
            const TrialReport *alone = try_with(rules, PILES, program);
            const TrialReport *later = trial_advance(trial_new(arena, cases, program_of(program)), MOST_STEPS);
            assert_true(later->verdict == alone->verdict && later->tried == alone->tried);
            assert_true(!alone->world || worlds_equal(later->world, alone->world));
        }
    }
}

TEST(a_solution_that_outlasts_the_budget_is_no_fault_of_the_program)
{
    TrialRules rules = rules_of(SPIN("100000") TO_THE_WALL, NULL);
    rules.budget = 100000;
    assert_int_equal(try_with(rules, ">..\n", TO_THE_WALL)->verdict, TRIAL_RIGHT_IN_ALL);
}

static const Program *program_in_c(int passes)
{
    static const char text[] = "#include <karel.h>\nvoid karel_main(void) {\nfor (int i = 0; i < %d; i++) {}\n"
                               "while (!karel_wall_ahead()) karel_step();\n}\n";
    Setup *setup = setup_new();
    arena_defer(arena, free_setup, setup);
    box_load(setup, source_of_text(arena, "program.c", arena_printf(arena, text, passes)), (BoxOptions){0});
    return &setup->program;
}

TEST(c_that_computes_for_long_is_slow_unless_the_solution_does_too)
{
    TrialRules rules = rules_of(TO_THE_WALL, NULL);
    rules.budget = 100000;
    const Pattern *pattern = pattern_of("repeat: column 1, 1-10\n.\n");
    const Program *slow = program_in_c(200000);
    Trial *trial = trial_new(arena, cases_new(arena, pattern, rules), slow);
    assert_int_equal(trial_advance(trial, MOST_STEPS)->verdict, TRIAL_TOO_SLOW);
    rules.solutions = (const Program *[]){program_in_c(50000)};
    trial = trial_new(arena, cases_new(arena, pattern, rules), slow);
    assert_int_equal(trial_advance(trial, MOST_STEPS)->verdict, TRIAL_RIGHT_IN_ALL);
}

TEST(the_step_limit_says_that_the_program_may_be_right)
{
    const TrialReport *report = try(TO_THE_WALL, CORRIDORS, "DOKUD NENI ZED\nKROK\n" SPIN("100000") "KONEC\n");
    check_failure(report, OUTCOME_STEP_LIMIT, ">.....\n");
    assert_non_null(strstr(report->result.message, "right but too slow"));
}

TEST(lights_need_no_solution)
{
    const char *pattern = "mode: immediate\nrepeat: column 2, 0-20\n>.o\n";
    assert_int_equal(try(NULL, pattern, "fila.\nfila: a e, fila.\n")->verdict, TRIAL_RIGHT_IN_ALL);
    check_failure(try(NULL, pattern, "a e, a e, a e.\n"), OUTCOME_UNSOLVED, "mode: immediate\n>...o\n");
    assert_int_equal(try(NULL, pattern, "KROK\n")->result.outcome, OUTCOME_ERROR);
}

static const char *random_program(unsigned *seed)
{
    static const char *const parts[] = {"KDYZ NENI ZED\nKROK\nKONEC\n",     "KDYZ JE ZNACKA\nZVEDNI\nKONEC\n",
                                        "KDYZ JE ZED\nVLEVO-VBOK\nKONEC\n", "KDYZ NENI ZNACKA\nPOLOZ\nKONEC\n",
                                        "KDYZ NENI ZED\nKROK\nKONEC\n",     "VLEVO-VBOK\n"};
    const char *text = "";
    for (int i = 0; i < 4; i++)
        text = arena_printf(arena, "%s%s", text, parts[random_below(seed, COUNT_OF(parts))]);
    return arena_printf(arena, "OPAKUJ 4\n%sKONEC\n", text);
}

static bool belongs(const World *world, const Pattern *pattern)
{
    Sequence *all = sequence_new(arena, pattern, MOST_WORLDS, MOST_WORLDS);
    for (int i = 0; sequence_world(all, i); i++)
        if (worlds_equal(world, sequence_world(all, i)))
            return true;
    return false;
}

/* So few worlds are tried that most failures are met in a large one. The second trial finds some goals kept, and takes
 * turns with a third, a few steps at a time. */
TEST(counterexamples_fail_and_belong_and_do_not_depend_on_slices)
{
    static const char *const patterns[] = {
        "a: 0-2 X\nrepeat: column 2, 0-6\nturn: any\n>a\n",
        "m: maze\nrepeat: column 1, 1-4\nrepeat: row 1, 1-3\nrobot: anywhere any\none: 1 anywhere\nm\n",
        "h: X under .\nrepeat: columns 2-3, 0-3\nrepeat: column 3, 1-2\nrepeat: row 2, 0-3\n....\n.h..\n>X.1\n",
        "a: 0-1\nrepeat: row 1, column 2 rising, 0-3\nrepeat: column 2, 1-2\nrepeat: row 1, 1-2\n..a\n>XX\n",
        "w: X\none: . 2 in w\nrepeat: column 1, column 3, 1-5\nrepeat: row 1, 1-5\nrobot: anywhere\n.w.\n",
    };
    unsigned seed = 1;
    int failures = 0;
    for (int round = 0; round < 60; round++) {
        const Pattern *pattern = pattern_of(patterns[round % COUNT_OF(patterns)]);
        const char *solution = random_program(&seed);
        const Program *program = program_of(arena_printf(arena, "%sKDYZ NENI ZED\nKROK\nKONEC\n", solution));
        TrialRules rules = rules_of(solution, NULL);
        rules.worlds = 6;
        Cases *cases = cases_new(arena, pattern, rules);
        const TrialReport *whole = trial_advance(trial_new(arena, cases, program), MOST_STEPS);
        Trial *sliced = trial_new(arena, cases, program);
        Trial *other = trial_new(arena, cases, program_of(solution));
        while (trial_advance(sliced, 1 + random_below(&seed, 40))->verdict == TRIAL_RUNNING)
            trial_advance(other, 1 + random_below(&seed, 400));
        assert_int_equal(trial_advance(other, MOST_STEPS)->verdict, TRIAL_RIGHT_IN_TRIED);
        const TrialReport *report = trial_advance(sliced, 1);
        assert_true(report->verdict == whole->verdict && report->tried == whole->tried);
        if (report->verdict != TRIAL_FAILED)
            continue;
        failures++;
        assert_true(worlds_equal(report->world, whole->world) && belongs(report->world, pattern));
        Machine *machine = machine_new(arena);
        Result right = result_of_running(arena, machine, rules.solutions[0], report->world, LIMITS, report->goals);
        Result wrong = result_of_running(arena, machine, program, report->world, LIMITS, report->goals);
        assert_int_equal(right.outcome, OUTCOME_FINISHED);
        assert_int_equal(wrong.outcome, OUTCOME_WRONG_WORLD);
        assert_string_equal(wrong.message, report->result.message);
    }
    assert_true(failures >= 20);
}

TEST(a_slice_ends_inside_a_long_run)
{
    Cases *cases = cases_new(arena, pattern_of(">.\n"), rules_of("KROK\n", NULL));
    Trial *trial = trial_new(arena, cases, program_of(SPIN("400000") "KROK\n"));
    int slices = 1;
    while (trial_advance(trial, 10000)->verdict == TRIAL_RUNNING)
        slices++;
    assert_in_range(slices, 80, 82);
}

int unit_main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(right_in_all_is_said_only_of_all),
        cmocka_unit_test(a_failure_in_a_large_world_is_shrunk),
        cmocka_unit_test(copies_are_cut_out_of_the_middle),
        cmocka_unit_test(any_solution_gives_a_goal),
        cmocka_unit_test(only_what_is_checked_matters),
        cmocka_unit_test(a_solution_that_fails_is_the_exercises_fault),
        cmocka_unit_test(a_slow_program_has_not_failed_but_an_endless_one_has),
        cmocka_unit_test(the_exercise_alone_decides_which_worlds_are_tried),
        cmocka_unit_test(even_one_world_is_one_of_the_largest),
        cmocka_unit_test(no_verdict_depends_on_the_programs_before_it),
        cmocka_unit_test(a_solution_that_outlasts_the_budget_is_no_fault_of_the_program),
        cmocka_unit_test(c_that_computes_for_long_is_slow_unless_the_solution_does_too),
        cmocka_unit_test(the_step_limit_says_that_the_program_may_be_right),
        cmocka_unit_test(lights_need_no_solution),
        cmocka_unit_test(counterexamples_fail_and_belong_and_do_not_depend_on_slices),
        cmocka_unit_test(a_slice_ends_inside_a_long_run),
    };
    arena = arena_new();
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    arena_free(arena);
    return failed;
}
