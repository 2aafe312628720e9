#include "runtime/view/play/player.h"
#include "tests/support/unit.h"

#include <math.h>

static const char CARRY[] = "PRIKAZ TAM\n"
                            "  KDYZ NENI ZED\n"
                            "    POLOZ\n"
                            "    KROK\n"
                            "    TAM\n"
                            "    KROK\n"
                            "    ZVEDNI\n"
                            "  KONEC JINAK\n"
                            "    OPAKUJ 2\n"
                            "      VLEVO-VBOK\n"
                            "    KONEC\n"
                            "  KONEC\n"
                            "KONEC\n"
                            "OPAKUJ 20000\n"
                            "  TAM\n"
                            "  VLEVO-VBOK\n"
                            "KONEC\n"
                            "ZVEDNI\n";

static Setup *setup;
static Settings settings;
static Player *player;

static void settle(double seconds)
{
    player_tick(player, seconds);
    while (player_tick(player, 0) == 0)
        continue;
}

static void play(Setup *played, Limits limits)
{
    setup = played;
    settings = (Settings){.speed = 1};
    player = player_new(setup, setup->world, limits, &settings);
    settle(0);
}

static void start(const char *program, const char *world)
{
    play(setup_of_text(program, world), limits_of(&default_run_options));
}

static int finish(void **state)
{
    (void)state;
    player_free(player);
    setup_free(setup);
    return 0;
}

static int line(void)
{
    return program_line(&setup->program, player->now.progress.site);
}

static void make(void (*move)(Player *))
{
    move(player);
    settle(0);
}

static void seek(long long position)
{
    player_seek(player, position);
    settle(0);
}

static Moment copy_of_now(void)
{
    Moment copy = player->now;
    copy.world = world_copy(setup->arena, copy.world);
    return copy;
}

static void assert_now_is(const Moment *expected)
{
    const Moment *now = &player->now;
    assert_true(worlds_equal(now->world, expected->world));
    assert_int_equal(now->progress.outcome, expected->progress.outcome);
    assert_int_equal(now->progress.site, expected->progress.site);
    assert_int_equal(now->progress.steps, expected->progress.steps);
    assert_int_equal(now->progress.actions, expected->progress.actions);
    assert_int_equal(now->progress.depth, expected->progress.depth);
    assert_int_equal(now->calls_left_out, expected->calls_left_out);
    assert_int_equal(now->call_count, expected->call_count);
    assert_memory_equal(now->calls, expected->calls, sizeof(FoldedCall) * (size_t)now->call_count);
}

TEST(back_after_forward_restores_everything_at_any_point)
{
    enum { PLACES = 40, STEPS = 5 };
    Moment moments[PLACES][STEPS];
    unsigned seed = 1;
    start(CARRY, NULL);
    for (int place = 0; place < PLACES; place++) {
        seek(place ? player_position(player) + random_below(&seed, 30000) : 0);
        for (int step = 0; step < STEPS; step++) {
            moments[place][step] = copy_of_now();
            make(player_step);
        }
    }
    assert_false(player_at_end(player));
    for (int round = 0; round < 2 * PLACES; round++) {
        const Moment *expected = moments[random_below(&seed, PLACES)];
        seek(expected[STEPS - 1].progress.steps);
        for (int step = STEPS - 1; step >= 0; step--) {
            assert_now_is(&expected[step]);
            make(player_step_back);
        }
    }
}

static void move_at_random(unsigned *seed, int steps)
{
    static void (*const moves[])(Player *) = {player_step,      player_step,     player_step_back, player_step_back,
                                              player_step_over, player_step_out, player_run_to_end};
    int choice = random_below(seed, COUNT_OF(moves) + 4);
    if (choice < COUNT_OF(moves)) {
        make(moves[choice]);
    } else if (choice == COUNT_OF(moves)) {
        settings = (Settings){.speed = 300, .playing = true};
        settle(1);
        make(player_pause);
    } else {
        seek(random_below(seed, random_below(seed, 2) ? steps : 300));
    }
}

TEST(every_moment_reached_is_that_of_a_headless_run)
{
    int moments = 0;
    for (int trial = 0; trial < 300 && (setup = setup_of_trial(trial, trial % 2 ? OPTIMISE_ON : OPTIMISE_IF_LONG));
         trial++) {
        unsigned seed = (unsigned)trial;
        Limits limits = {.max_steps = trial % 10 ? 300000 : 9000000, .max_depth = 2000, .lets_endless_play = true};
        Setup *plain = setup_of_trial(trial, OPTIMISE_OFF);
        Machine *headless = machine_new(plain->arena);
        Moment expected = {.world = world_copy(plain->arena, plain->world)};
        play(setup, limits);
        for (int i = 0; i < 8; i++, moments++) {
            move_at_random(&seed, (int)limits.max_steps);
            machine_start(headless, &plain->program, plain->world, limits);
            long long until = player_at_end(player) ? MOST_STEPS : player_position(player);
            moment_capture(&expected, headless, machine_run(headless, until, NULL, NULL));
            assert_now_is(&expected);
        }
        finish(NULL);
        setup_free(plain);
    }
    assert_true(moments >= 1000);
}

TEST(a_crash_can_be_stepped_back_from)
{
    start(CARRY, NULL);
    make(player_run_to_end);
    assert_int_equal(player->result.outcome, OUTCOME_NO_MARK);
    Moment end = copy_of_now();
    make(player_step_back);
    assert_false(player_at_end(player));
    assert_int_equal(line(), 18);
    make(player_step_back);
    assert_int_equal(line(), 16);
    make(player_step);
    make(player_step);
    assert_now_is(&end);
}

TEST(over_and_out_go_by_the_calls)
{
    start(CARRY, NULL);
    make(player_step);
    assert_int_equal(line(), 15);
    make(player_step_over);
    assert_int_equal(line(), 16);
    seek(6);
    assert_int_equal(player->now.progress.depth, 2);
    make(player_step_out);
    assert_int_equal(line(), 6);
    assert_int_equal(player->now.progress.depth, 1);
}

TEST(a_breakpoint_pauses_at_any_speed)
{
    start(CARRY, NULL);
    settings_toggle_breakpoint(&settings, 16);
    settings.speed = INFINITY;
    for (int round = 0; round < 2; round++) {
        long long before = player_position(player);
        settings.playing = true;
        settle(1);
        assert_false(settings.playing);
        assert_int_equal(line(), 16);
        assert_true(player_position(player) > before);
    }
}

TEST(the_pace_is_one_action_a_second_and_ten_with_shift)
{
    start(CARRY, NULL);
    settings.playing = true;
    for (int i = 0; i < 3 * 64; i++)
        settle(1.0 / 64);
    assert_int_equal(player->now.progress.actions, 3);
    settings.turbo = true;
    for (int i = 0; i < 64; i++)
        settle(1.0 / 64);
    assert_int_equal(player->now.progress.actions, 13);
    make(player_pause);
    settings_change_speed(&settings, true);
    settle(5);
    assert_int_equal(player->now.progress.actions, 13);
}

TEST(a_hurried_block_takes_no_time)
{
    start("RYCHLE\nOPAKUJ 9\nKROK\nKONEC\nPOMALU\nPOLOZ\n", NULL);
    settings.playing = true;
    settle(0.01);
    assert_int_equal(player->now.progress.actions, 9);
    assert_int_equal(line(), 6);
}

TEST(a_runaway_recursion_is_foreseen)
{
    start("f f: d f", NULL);
    assert_int_equal(player_position(player), 0);
    assert_non_null(strstr(player_forecast(player, setup->arena), "too deep"));
}

TEST(a_patrol_plays_on_with_a_notice)
{
    start("OPAKUJ\nVLEVO-VBOK\nKONEC\n", NULL);
    assert_non_null(strstr(player_forecast(player, setup->arena), "after every 4 passes"));
    seek(1000000);
    assert_false(player_at_end(player));
}

TEST(a_long_patrol_in_a_large_world_is_remembered_evenly_within_the_budget)
{
    enum { SIDE = 1000, STEPS = 1000000000 };
    setup = setup_of_text("OPAKUJ\nVLEVO-VBOK\nKONEC\n", NULL);
    setup->world = world_new(setup->arena, KAREL_LANGUAGE_KAREL, SIDE, SIDE);
    play(setup, limits_of(&default_run_options));
    seek(STEPS);
    const History *history = &player->tape.history;
    size_t bytes = 0;
    for (int i = 0; i < history->count; i++)
        bytes += history->snapshots[i].size;
    assert_in_range(bytes, HISTORY_BYTES / 3, HISTORY_BYTES);
    for (long long steps = 0; steps < STEPS; steps += STEPS / 100)
        assert_in_range(steps - history_before(history, steps)->steps, 0, STEPS / 16);
}

TEST(a_loop_that_does_not_act_ends)
{
    start("KROK\nDOKUD NENI ZED\nKONEC\n", NULL);
    settings.playing = true;
    settle(1);
    settle(1);
    assert_int_equal(player->result.outcome, OUTCOME_ENDLESS);
    make(player_step_back);
    assert_false(player_at_end(player));
}

int unit_main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(back_after_forward_restores_everything_at_any_point, finish),
        cmocka_unit_test(every_moment_reached_is_that_of_a_headless_run),
        cmocka_unit_test_teardown(a_long_patrol_in_a_large_world_is_remembered_evenly_within_the_budget, finish),
        cmocka_unit_test_teardown(a_crash_can_be_stepped_back_from, finish),
        cmocka_unit_test_teardown(over_and_out_go_by_the_calls, finish),
        cmocka_unit_test_teardown(a_breakpoint_pauses_at_any_speed, finish),
        cmocka_unit_test_teardown(the_pace_is_one_action_a_second_and_ten_with_shift, finish),
        cmocka_unit_test_teardown(a_hurried_block_takes_no_time, finish),
        cmocka_unit_test_teardown(a_runaway_recursion_is_foreseen, finish),
        cmocka_unit_test_teardown(a_patrol_plays_on_with_a_notice, finish),
        cmocka_unit_test_teardown(a_loop_that_does_not_act_ends, finish),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
