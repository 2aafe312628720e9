/* What the plain window shows, and how a run is worked in it. */
#include "runtime/view/window/pace.h"
#include "tests/support/viewer_driver.h"

#include <math.h>

#define SPIN "OPAKUJ 2000000000\nOPAKUJ 2000000000\nVLEVO-VBOK\nKONEC\nKONEC\n"

/* Counts the frames of 30 ticks in which the program never rests, on a clock where a tick takes 10 ms. */
static int busy_frames(double frame_seconds, bool touched)
{
    put("prog.karel", SPIN);
    options.speed = INFINITY;
    open_app("prog.karel", NULL);
    Pace pace = pace_new(0);
    int frames = 0;
    for (int tick = 0; tick < 30; tick++) {
        double now = tick * 0.01 + frames * frame_seconds;
        if (pace_advance(&pace, &viewer.ui, now, touched)) {
            pace_note_frame(&pace, now + 0.01, now + 0.01 + frame_seconds);
            frames++;
        }
        assert_true(pace_wait(&pace, now) == 0);
    }
    viewer_close(&viewer);
    return frames;
}

TEST(slow_frames_are_drawn_seldom_at_full_speed_but_a_key_gets_one_at_once)
{
    assert_in_range(busy_frames(0.001, false), 5, 10);
    assert_in_range(busy_frames(0.01, false), 1, 3);
    assert_int_equal(busy_frames(0.01, true), 30);
}

/* What a key must bring into view, wherever the window is large enough to be used. */
typedef struct {
    SDL_Keycode key;
    Colour colour;
    const char *clickable;
} View;

static void assert_shows(View view)
{
    assert_int_not_equal(count_pixels(&frame, frame.clip, view.colour), 0);
    ARRAY_EACH (const Zone, zone, viewer.ui.zones)
        if (zone->area.name) {
            assert_true(zone->rect.width > 0 && zone->rect.height > 0);
            assert_memory_equal(&zone->shown, &zone->rect, sizeof(Rect));
        }
    const Zone *zone = ui_zone_named(&viewer.ui, view.clickable);
    assert_non_null(zone);
    assert_ptr_equal(ui_zone_at(&viewer.ui, rect_centre(zone->rect)), zone);
}

TEST(every_view_draws_at_every_size)
{
    static const View views[] = {{SDLK_RIGHT, ROBOTIN_ORANGE, "Back"},
                                 {SDLK_c, PURPLE, "c"},
                                 {SDLK_h, BLUE, "Close"},
                                 {SDLK_ESCAPE, ROBOTIN_ORANGE, "Over"},
                                 {SDLK_z, ROBOTIN_ORANGE, "Zoom out"},
                                 {SDLK_END, PALE_RED, "timeline"},
                                 {SDLK_f, BRICK, "Restart"},
                                 {SDLK_e, BLUE, "Taller"}};
    static const Rect sizes[] = {
        {.width = 1, 1}, {.width = 90, 700}, {.width = 640, 400}, {.width = 2000, 130}, {.width = 1921, 1080}};
    put("prog.robotin", "(ñ)\tp? a f\nf: e a a e f\n");
    put("board.txt", "title: ñ\n>o*X\n");
    open_app("prog.robotin", "board.txt");
    for (const View *view = views; view < views + COUNT_OF(views); view++) {
        press_key(view->key);
        REPEAT_WHILE (app_tick(app, 1) == 0)
            continue;
        for (const Rect *size = sizes; size < sizes + COUNT_OF(sizes); size++) {
            draw_frame(size->width, size->height);
            assert_int_equal(count_pixels(&frame, frame.clip, 0), 0); /* Nothing is black, or left unpainted. */
            if (size->width >= 640 && size->height >= 400)
                assert_shows(*view);
        }
    }
    viewer_close(&viewer);
}

TEST(calls_show_only_for_a_program_that_has_procedures)
{
    put("prog.karel", "OPAKUJ 2\nKROK\nKONEC\n");
    open_app("prog.karel", NULL);
    assert_false(has("calls") || has("Over"));
    put("prog.karel", "DVA\nPRIKAZ DVA\nKROK\nKONEC\n");
    notice_saves();
    assert_true(has("calls") && has("Over"));
    viewer_close(&viewer);
}

TEST(the_home_shows_only_where_it_matters)
{
    enum { ROOF = 0x8FD2A5 };
    put("prog.karel", "KROK ; domov\n");
    put("city.txt", ".>.\n");
    open_app("prog.karel", "city.txt");
    assert_int_equal(shown_in("world", ROOF), 0);
    put("prog.karel", "když je domov\nKROK\nKONEC\n");
    notice_saves();
    assert_int_not_equal(shown_in("world", ROOF), 0);
    put("prog.karel", "KROK\n");
    put("city.txt", "home: 3,1\n.>.\n");
    notice_saved_world();
    assert_int_not_equal(shown_in("world", ROOF), 0);
    viewer_close(&viewer);
}

TEST(a_win_is_celebrated_and_then_nothing_moves)
{
    put("prog.karel", "KROK\n");
    put("city.txt", ">.\n");
    use_goals(".>\n", ".>\n");
    open_app("prog.karel", "city.txt");
    app_do(app, DO_RUN_TO_END, 0);
    int frames = 0;
    REPEAT_WHILE (!isinf(app_tick(app, 0.1)))
        assert_in_range(frames += app->celebration > 0, 0, 30);
    assert_in_range(frames, 10, 30);
    viewer_close(&viewer);
}

TEST(the_robot_hides_neither_a_wrong_square_nor_its_marks)
{
    put("prog.karel", "POLOZ\n");
    put("city.txt", ">.\n");
    use_goals("2.\n", "3.\n");
    open_app("prog.karel", "city.txt");
    run_to_end();
    assert_in_range(shown_in("world", RED), 2000, 10000);
    assert_in_range(shown_in("world", AMBER), 500, 10000);
    viewer_close(&viewer);
}

static void assert_key_leads_to(SDL_Keycode key, long long step)
{
    press_key(key);
    assert_true(title_has(arena_printf(arena, "paused at step %lld ", step)));
}

TEST(space_pauses_and_speed_keys_leave_it_paused)
{
    options.speed = 30;
    open_app(put("prog.karel", SPIN), NULL);
    AWAIT(title_has("playing") && player_position(app->player) > 0);
    press_key(SDLK_SPACE);
    assert_true(title_has("paused"));
    long long steps = player_position(app->player);
    type("+");
    send((Event){EVENT_SHIFT, .tap = true});
    assert_key_leads_to(SDLK_RIGHT, steps + 1);
    assert_key_leads_to(SDLK_r, 0);
    assert_int_equal(viewer_close(&viewer), STATUS_INTERRUPTED);
}

TEST(stepping_breakpoints_and_the_timeline)
{
    options.paused = true;
    open_app(put("prog.karel", "DVA\nDVA\nPOLOZ\nPRIKAZ DVA\nKROK\nKROK\nKONEC\n"), NULL);
    AWAIT(title_has("paused at step 0 "));
    assert_key_leads_to(SDLK_DOWN, 3);
    assert_key_leads_to(SDLK_RIGHT, 4);
    assert_key_leads_to(SDLK_UP, 6);
    assert_key_leads_to(SDLK_LEFT, 5);
    assert_key_leads_to(SDLK_HOME, 0);
    Spot third_line = spot_in("source", 0.1, 0);
    third_line.y += 2.5 * app->viewport.source_pane.line_height;
    click(third_line);
    assert_true(shown_in("source", RED) > 50);
    assert_key_leads_to(SDLK_END, 6);
    drag(spot_in("timeline", 0.8, 0.5), spot_in("timeline", 0.3, -1));
    assert_true(title_has("paused at step 2 "));
    press("Play");
    assert_true(title_has("playing"));
    viewer_close(&viewer);
}

static int shown(Colour colour)
{
    draw_frame(1280, 700);
    return count_pixels(&frame, frame.clip, colour);
}

TEST(c_appears_beside_the_source_and_a_crash_is_marked)
{
    options.paused = true;
    open_app(put("prog.karel", "KROK\n"), put("city.txt", ">X\n"));
    assert_true(shown(PURPLE) == 0 && shown(RED) == 0 && shown(KAREL_BLUE) > 0);
    press_key(SDLK_c);
    press_key(SDLK_RIGHT);
    assert_true(title_has("hit a wall") && shown(PURPLE) > 0 && shown(RED) > 1000);
    viewer_close(&viewer);
}

TEST(the_tick_is_for_a_goal_met_or_a_board_solved)
{
    static const struct {
        const char *file, *program, *world, *goal;
        bool praised;
    } runs[] = {
        {"a.karel", "KROK\n", ">.\n", NULL, false},   {"a.karel", "KROK\nSTOP\n", ">.\n", NULL, false},
        {"a.karel", "KROK\n", ">.\n", ">.\n", false}, {"a.karel", "KROK\n", ">.\n", ".>\n", true},
        {"a.robotin", "a\n", ">.\n", NULL, false},    {"a.robotin", "a e\n", ">o\n", NULL, true},
    };
    for (int i = 0; i < COUNT_OF(runs); i++) {
        options.goals = (Paths){0};
        if (runs[i].goal)
            use_goals(runs[i].goal, runs[i].goal);
        open_app(put(runs[i].file, runs[i].program), put("world.txt", runs[i].world));
        run_to_end();
        assert_int_equal(shown(GREEN) > 0, runs[i].praised);
        viewer_close(&viewer);
    }
}

TEST(a_procedure_is_chosen_with_a_click)
{
    options.speed = INFINITY;
    open_app(put("prog.karel", "JEDEN\nKROK\nKONEC\nDVA\nKROK\nKROK\nKONEC\n"), NULL);
    AWAIT(title_has("error"));
    press("DVA");
    AWAIT(title_has("finished at step 2 "));
    viewer_close(&viewer);
}

TEST(the_keyboard_reaches_buttons_and_sets_the_text_size)
{
    options.paused = true;
    open_app(put("prog.karel", "KROK\nKROK\n"), NULL);
    press_key(SDLK_TAB);
    assert_ptr_equal(ui_focused(driven), zone("Play"));
    int usual = zone("Play")->rect.height;
    press_key(SDLK_RIGHT);
    press_key(SDLK_RIGHT);
    assert_key_leads_to(SDLK_RETURN, 1);
    assert_ptr_equal(ui_focused(driven), zone("Step"));
    press_with_ctrl(SDLK_EQUALS);
    assert_true(zone("Play")->rect.height > usual);
    press_with_ctrl(SDLK_0);
    press_key(SDLK_ESCAPE);
    assert_int_equal(zone("Play")->rect.height, usual);
    assert_null(ui_focused(driven));
    press_key(SDLK_ESCAPE);
    assert_true(driven->done);
    assert_int_equal(viewer_close(&viewer), STATUS_INTERRUPTED);
}

int unit_main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(slow_frames_are_drawn_seldom_at_full_speed_but_a_key_gets_one_at_once),
        CASE(every_view_draws_at_every_size),
        CASE(calls_show_only_for_a_program_that_has_procedures),
        CASE(the_home_shows_only_where_it_matters),
        CASE(a_win_is_celebrated_and_then_nothing_moves),
        CASE(the_robot_hides_neither_a_wrong_square_nor_its_marks),
        CASE(space_pauses_and_speed_keys_leave_it_paused),
        CASE(stepping_breakpoints_and_the_timeline),
        CASE(c_appears_beside_the_source_and_a_crash_is_marked),
        CASE(the_tick_is_for_a_goal_met_or_a_board_solved),
        CASE(a_procedure_is_chosen_with_a_click),
        CASE(the_keyboard_reaches_buttons_and_sets_the_text_size),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
