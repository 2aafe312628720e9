/* Machines side by side: a run is the same at every pause, whatever was optimised and wherever it was copied. */
#include "runtime/run/open_calls.h"
#include "tests/support/unit.h"

typedef struct {
    Setup *setup;
    Machine *machine;
    const Progress *progress;
} Runner;

static Runner start(Setup *setup, Limits limits)
{
    Runner runner = {.setup = setup, machine_new(setup->arena)};
    machine_start(runner.machine, &setup->program, setup->world, limits);
    runner.progress = machine_run(runner.machine, 0, NULL, NULL);
    return runner;
}

static World *world_of(const Runner *runner, Arena *arena)
{
    World *world = world_copy(arena, runner->setup->world);
    machine_store(runner->machine, world);
    return world;
}

static bool are_same(const Runner *one, const Runner *other)
{
    const Progress *a = one->progress;
    const Progress *b = other->progress;
    Arena *arena = arena_new();
    bool same =
        a->outcome == b->outcome && a->site == b->site && a->steps == b->steps && a->actions == b->actions &&
        a->depth == b->depth && a->was_all_lit == b->was_all_lit && a->cycle.passes == b->cycle.passes &&
        (a->outcome != OUTCOME_RUNNING || (a->kind == b->kind && a->hurry == b->hurry)) &&
        memcmp(open_calls_sites(one->machine), open_calls_sites(other->machine), sizeof(int) * (size_t)a->depth) == 0 &&
        worlds_equal(world_of(one, arena), world_of(other, arena));
    arena_free(arena);
    return same;
}

/* Goes on in a new machine, from a snapshot. */
static void move_to_new_machine(Runner *runner, Limits limits)
{
    Snapshot snapshot = {0};
    snapshot_take(&snapshot, runner->machine);
    *runner = start(runner->setup, limits);
    runner->progress = snapshot_restore(&snapshot, runner->machine);
    snapshot_drop(&snapshot);
}

/* The same program in the same world, with its sites walked. */
static Setup *walked(const Setup *compiled)
{
    Setup *setup = setup_new();
    compile_to_walk(compile_source(&(Compilation){0}, compiled->program.source, setup), setup, false, OPTIMISE_OFF);
    setup->world = compiled->world;
    return setup;
}

/* With no region to race against, the look-up makes every step that it can. */
static void keep_only_lookup(ProgramCode *code)
{
    code->forms[FORM_BRANCHES] = (Entrances){0};
    code->fastest = FORM_LOOKUP;
    code->consider_optimising = NULL;
}

typedef struct {
    long long plain, guessed, profiled; /* sites gone through in the stepped form */
    long long plain_with_lookup, looked_up;
} Tally;

static void compare_forms(int trial, Setup *setup, Tally *tally)
{
    static const int depths[] = {3, 14, 40, 300, 5000, 5000};
    unsigned seed = (unsigned)trial;
    Limits limits = {trial % 8 == 1 ? 400000 : 40000, depths[random_below(&seed, COUNT_OF(depths))],
                     .lets_endless_play = true};
    Setup *setups[] = {setup, setup_of_trial(trial, OPTIMISE_ON), setup_of_trial(trial, OPTIMISE_OFF), walked(setup)};
    bool looks_up = trial % 2 && setups[1]->program.code->forms[FORM_LOOKUP].region;
    if (looks_up)
        keep_only_lookup(setups[1]->program.code);
    Runner runners[COUNT_OF(setups)];
    for (int i = 0; i < COUNT_OF(setups); i++) {
        /* The first steps of a run with such loops are watched, and so never reach a region. */
        setups[i]->program.code->tables.may_loop &= trial % 8 == 1;
        runners[i] = start(setups[i], limits);
    }
    for (int pause = 0; runners->progress->outcome == OUTCOME_RUNNING; pause++) {
        long long until = runners->progress->steps + 1 + random_below(&seed, pause % 3 ? 100 + 500 * pause : 20);
        if (pause > 0 && random_below(&seed, pause) == 0)
            instant_optimise(setups[2]->program.code);
        if (pause == 3 && trial % 3 == 0)
            instant_optimise(setups[3]->program.code);
        for (int i = 0; i < COUNT_OF(runners); i++) {
            if (i > 0 && random_below(&seed, 8) == 0)
                move_to_new_machine(&runners[i], limits);
            runners[i].progress = machine_run(runners[i].machine, until, NULL, NULL);
            if (!are_same(runners, &runners[i]))
                fail_msg("trial %d, form %d, at step %lld", trial, i, runners->progress->steps);
        }
    }
    tally->plain += slow_visits(&setups[0]->program);
    tally->guessed += slow_visits(&setups[1]->program);
    tally->profiled += slow_visits(&setups[2]->program);
    if (looks_up) {
        tally->plain_with_lookup += slow_visits(&setups[0]->program);
        tally->looked_up += slow_visits(&setups[1]->program);
    }
    for (int i = 0; i < COUNT_OF(setups); i++)
        setup_free(setups[i]);
}

TEST(regions_walks_and_snapshots_change_nothing)
{
    Tally tally = {0};
    Setup *setup = NULL;
    for (int trial = 0; (setup = setup_of_trial(trial, OPTIMISE_OFF)); trial++)
        compare_forms(trial, setup, &tally);
    /* Or it would be the stepped form that is compared with itself. */
    assert_in_range(tally.guessed, 1, tally.plain / 2);
    assert_in_range(tally.profiled, 1, tally.plain / 2);
    assert_in_range(tally.looked_up, 1, tally.plain_with_lookup / 2);
}

TEST(two_machines_share_a_program_and_nothing_else)
{
    static const char laps[] = "PRIKAZ R\nKDYZ NENI ZED\nKROK\nR\nKONEC\nKONEC\n"
                               "OPAKUJ 100001\nR\nVLEVO-VBOK\nKONEC\nPOLOZ\n";
    Setup *setup = setup_of_text(laps, ">....\n.....\n");
    const World *worlds[] = {setup->world, world_default(setup->arena, KAREL_LANGUAGE_KAREL)};
    Limits limits = limits_of(&default_run_options);
    Machine *machines[] = {machine_new(setup->arena), machine_new(setup->arena)};
    const Progress *ends[2];
    for (int i = 0; i < 2; i++)
        machine_start(machines[i], &setup->program, worlds[i], limits);
    for (long long until = 0; until < 5000000; until += 1009)
        for (int i = 0; i < 2; i++)
            ends[i] = machine_run(machines[i], until, NULL, NULL);
    assert_non_null(setup->program.code->forms[FORM_BRANCHES].region);

    for (int i = 0; i < 2; i++) {
        Setup *own = setup_of_text(laps, NULL);
        Result alone =
            result_of_running(own->arena, machine_new(own->arena), &own->program, worlds[i], limits, (Goals){0});
        World *left = world_copy(own->arena, worlds[i]);
        machine_store(machines[i], left);
        assert_int_equal(ends[i]->outcome, OUTCOME_FINISHED);
        assert_int_equal(ends[i]->steps, alone.steps);
        assert_true(worlds_equal(left, alone.world));
        setup_free(own);
    }
    assert_int_not_equal(ends[0]->steps, ends[1]->steps);
    setup_free(setup);
}

TEST(rychle_is_still_counted_after_a_region_has_made_the_calls)
{
    Setup *setup = setup_of_text("PRIKAZ R\nVLEVO-VBOK\nRYCHLE\nR\nPOMALU\nKONEC\nR\n", NULL);
    Runner runner = start(setup, (Limits){.max_steps = MOST_STEPS, .max_depth = MOST_DEPTH});
    const Progress *progress = machine_run(runner.machine, 1000001, NULL, NULL);
    assert_in_range(slow_visits(&setup->program), 1, 500000);
    assert_int_equal(progress->depth, 500001);
    assert_int_equal(progress->hurry, 500000);
    setup_free(setup);
}

TEST(a_proof_goes_on_from_a_snapshot)
{
    Setup *setup = setup_of_text("POLOZ\nOPAKUJ\nVLEVO-VBOK\nKONEC\n", NULL);
    Limits limits = limits_of(&default_run_options);
    Runner straight = start(setup, limits);
    straight.progress = machine_run(straight.machine, MOST_STEPS, NULL, NULL);
    Runner moved = start(setup, limits);
    while (moved.progress->outcome == OUTCOME_RUNNING && moved.progress->steps <= straight.progress->steps) {
        move_to_new_machine(&moved, limits);
        moved.progress = machine_run(moved.machine, moved.progress->steps + 1, NULL, NULL);
    }
    assert_int_equal(straight.progress->outcome, OUTCOME_ENDLESS);
    assert_true(are_same(&straight, &moved));
    setup_free(setup);
}

/* Counted, not timed: a run that kept falling out of its region would still give the right result. */
TEST(hot_code_stays_in_its_region)
{
    static const char *const programs[] = {
        /* It is first optimised in the middle of a recursion. */
        "PRIKAZ R\nKDYZ JE ZNACKA\nZVEDNI\nR\nPOLOZ\nKONEC\nKONEC\nPOLOZ\nPOLOZ\nOPAKUJ 3000000\nR\nKONEC\n",
        /* The way to its hot loop is cold: each branch before the call is taken once, and each heading. */
        "PRIKAZ W\nOPAKUJ 5000000\nPOLOZ\nZVEDNI\nKONEC\nKONEC\nOPAKUJ 4\nKDYZ JE SEVER\nKROK\nKONEC JINAK\n"
        "KDYZ JE ZAPAD\nPOLOZ\nKONEC\nKONEC\nW\nVLEVO-VBOK\nKONEC\n",
        /* Its second loop is cold at first. */
        "OPAKUJ 9000000\nVLEVO-VBOK\nKONEC\nOPAKUJ 9000000\nPOLOZ\nZVEDNI\nKONEC\n",
        /* The hot loop is in a procedure that is called once, and that is inlined elsewhere. */
        "PRIKAZ P\nKDYZ JE ZNACKA\nOPAKUJ 15000000\nVLEVO-VBOK\nKONEC\nKONEC\nKONEC\n"
        "OPAKUJ 1000000\nP\nKONEC\nPOLOZ\nP\n",
    };
    for (int i = 0; i < 2 * COUNT_OF(programs); i++) {
        Setup *setup = setup_of_text(programs[i / 2], NULL);
        Runner runner = start(setup, (Limits){.max_steps = MOST_STEPS, .max_depth = i % 2 ? 6 : DEFAULT_DEPTH});
        const Progress *end = machine_run(runner.machine, MOST_STEPS, NULL, NULL);
        assert_int_equal(end->outcome, OUTCOME_FINISHED);
        assert_in_range(slow_visits(&setup->program), 1, end->steps / 20);
        setup_free(setup);
    }
}

/* As in an executable, which can make no new region. */
TEST(a_run_that_keeps_falling_out_of_its_region_takes_the_fallback)
{
    Setup *setup = setup_of_text("OPAKUJ 2000000\nKDYZ JE ZED\nPOLOZ\nZVEDNI\nKONEC\nKONEC\n", ">.\n");
    ProgramCode *code = setup->program.code;
    Limits limits = limits_of(&default_run_options);
    machine_run(start(setup, limits).machine, MOST_STEPS, NULL, NULL);
    Entrances for_no_wall = code->forms[FORM_BRANCHES];
    setup->world = world_read(source_of_text(setup->arena, "world", ">X\n"), KAREL_LANGUAGE_KAREL, &setup->diagnostics);
    machine_run(start(setup, limits).machine, MOST_STEPS, NULL, NULL);
    assert_ptr_not_equal(code->forms[FORM_BRANCHES].region, for_no_wall.region);

    code->fallback = code->forms[FORM_BRANCHES];
    code->forms[FORM_BRANCHES] = for_no_wall;
    code->forms[FORM_LOOKUP] = (Entrances){0};
    code->fastest = FORM_BRANCHES;
    code->consider_optimising = NULL;
    code->slow_steps = 0;
    long long before = slow_visits(&setup->program);
    const Progress *end = machine_run(start(setup, limits).machine, MOST_STEPS, NULL, NULL);
    assert_int_equal(end->steps, 8000000);
    assert_in_range(slow_visits(&setup->program) - before, 1, end->steps / 20);
    setup_free(setup);
}

int unit_main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(regions_walks_and_snapshots_change_nothing),
        cmocka_unit_test(two_machines_share_a_program_and_nothing_else),
        cmocka_unit_test(rychle_is_still_counted_after_a_region_has_made_the_calls),
        cmocka_unit_test(a_proof_goes_on_from_a_snapshot),
        cmocka_unit_test(hot_code_stays_in_its_region),
        cmocka_unit_test(a_run_that_keeps_falling_out_of_its_region_takes_the_fallback),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
