/* The window without SDL. It works on files in the current folder. */
#include "runtime/os/folder.h"
#include "runtime/view/app/viewer.h"
#include "runtime/view/window/pace.h"
#include "tests/support/os/heap.h"
#include "tests/support/unit.h"

#include <math.h>
#include <string.h>

static Viewer viewer;
static App *const app = &viewer.app;
static RunOptions options;
static Compilation compilation;

static void put(const char *path, const char *text)
{
    assert_true(file_write(path, text, strlen(text), false));
}

static void assert_file_is(const char *path, const char *text)
{
    size_t size = 0;
    assert_string_equal(file_read(viewer.arena, path, 1000, &size), text);
}

static int reset(__attribute__((unused)) void **state)
{
    options = default_run_options;
    compilation = compilation_new();
    return 0;
}

static void open_app(const char *program, const char *world)
{
    options.world = world;
    compilation_aim(&compilation, program, NULL);
    viewer_open(&viewer, setup_load(&compilation.loader, &options, true), &compilation.loader, &options);
}

static void use_goals(const char *first, const char *second)
{
    static const char *paths[] = {"goal-1.txt", "goal-2.txt"};
    put(paths[0], first);
    put(paths[1], second);
    options.goals = (Paths){paths, 2, 2};
}

static void run_to_end(void)
{
    app_do(app, DO_RUN_TO_END, 0);
    while (!app_scene(app).result)
        app_tick(app, 1);
    app_tick(app, 1);
}

static int count_pixels(const Canvas *canvas, Rect rect, Colour colour)
{
    int count = 0;
    for (int y = rect.y; y < rect.y + rect.height; y++)
        for (int x = rect.x; x < rect.x + rect.width; x++)
            count += canvas_row(canvas, y)[x] == colour;
    return count;
}

static Canvas frame;

static void draw_frame(int width, int height)
{
    canvas_resize(&frame, 0, 0);
    canvas_resize(&frame, width, height);
    app_tick(app, 0);
    ui_draw(&viewer.ui, &frame);
}

static const Zone *has(const char *name)
{
    draw_frame(1280, 700);
    return ui_zone_named(&viewer.ui, name);
}

/* How many pixels have this colour. */
static int shown_in_world(Colour colour)
{
    Rect world = has("world")->rect;
    return count_pixels(&frame, world, colour);
}

static void send(Event event)
{
    draw_frame(1280, 700);
    ui_send(&viewer.ui, &event);
}

static void press_key(SDL_Keycode key)
{
    send((Event){EVENT_KEY, .key = key});
}

static void tab_to(const char *name)
{
    for (int presses = 0; !has(name) || ui_focused(&viewer.ui) != ui_zone_named(&viewer.ui, name); presses++) {
        assert_in_range(presses, 0, 30);
        press_key(SDLK_TAB);
    }
}

static void notice_saves(void)
{
    assert_false(viewer.ui.screen.look(&viewer));
    assert_true(viewer.ui.screen.look(&viewer));
}

static void notice_saved_world(void)
{
    kept_file_flush(viewer.world->kept);
}

static void choose(const char *answer)
{
    tab_to(answer);
    press_key(SDLK_RETURN);
}

static void add_wall(void)
{
    app_do(app, DO_EDIT, 0);
    editor_press(app->editor, (Point){2, 1}, false);
}

TEST(a_thousand_reloads_leak_nothing)
{
    put("prog.karel", "KROK\n");
    open_app("prog.karel", NULL);
    size_t early = 0;
    for (int i = 0; i < 1000; i++) {
        put("prog.karel", i % 2 ? "OPAKUJ 3\nKROK\nKONEC\n" : "OPAKUJ 3\nKROK\n");
        notice_saves();
        app_tick(app, 0);
        assert_true((app->player != NULL) == i % 2);
        early = i == 99 ? heap_bytes_in_use() : early;
    }
    assert_in_range(heap_bytes_in_use(), 0, early + 20000);
    viewer_close(&viewer);
}

TEST(unsaved_edits_survive_a_reload_and_a_change_outside_is_not_replaced_unasked)
{
    put("prog.karel", "KROK\n");
    put("city.txt", "\xEF\xBB\xBF>..\r\n");
    open_app("prog.karel", "city.txt");
    add_wall();
    put("city.txt", "\xEF\xBB\xBF; new\r\n>.1\r\n");
    notice_saved_world();
    assert_true(editor_has_changes(app->editor));
    viewer_do(&viewer, VIEWER_CLOSE, 0);
    press_key(SDLK_s);
    assert_false(viewer.ui.done);
    assert_file_is("city.txt", "\xEF\xBB\xBF; new\r\n>.1\r\n");
    choose("Only mine");
    assert_true(viewer.ui.done);
    assert_file_is("city.txt", "\xEF\xBB\xBF; new\r\n>X.\r\n");
    viewer_close(&viewer);
}

TEST(a_project_is_never_saved_over)
{
    static const char project[] = "A\nKROK\nKONEC\nVelikost města: 3, 1\nPozice Karla: 1, 1\nOtočení Karla: JIH\n"
                                  "Umístění domova: 1, 1\nDefinice města:\n...\n";
    put("prog.karel", "KROK\n");
    put("project.txt", project);
    put("world.txt", "taken");
    open_app("prog.karel", "project.txt");
    add_wall();
    app_do(app, DO_SAVE, 0);
    assert_file_is("project.txt", project);
    assert_file_is("world.txt", "taken");
    assert_file_is("world-2.txt", "capacity: 8\nvX.\n");
    viewer_close(&viewer);
}

TEST(a_save_during_loading_is_seen_and_not_replaced)
{
    put("prog.karel", "KROK\n");
    put("city.txt", ">..\n");
    options.world = "city.txt";
    compilation_aim(&compilation, "prog.karel", NULL);
    Setup *setup = setup_load(&compilation.loader, &options, true);
    put("city.txt", ">..1\n");
    viewer_open(&viewer, setup, &compilation.loader, &options);
    add_wall();
    app_do(app, DO_SAVE, 0);
    assert_file_is("city.txt", ">X.1\n");
    assert_int_equal(app->setup->world->width, 4);
    viewer_close(&viewer);

    setup = setup_load(&compilation.loader, &options, true);
    put("prog.karel", "KROK\nKROK\n");
    viewer_open(&viewer, setup, &compilation.loader, &options);
    notice_saves();
    assert_int_equal(app->setup->program.memory, 2);
    viewer_close(&viewer);
}

TEST(saving_keeps_what_another_program_wrote_and_the_file_still_loads)
{
    put("prog.karel", "KROK\n");
    put("city.txt", "capacity: 8\n>.7.\n");
    open_app("prog.karel", "city.txt");
    add_wall();
    put("city.txt", "; mine\ntitle: New\ncapacity: 2\n>..\n");
    app_do(app, DO_SAVE, 0);
    choose("Only mine");
    assert_file_is("city.txt", "; mine\ntitle: New\ncapacity: 8\n>X7.\n");
    assert_int_equal(app->setup->diagnostics.errors, 0);
    assert_string_equal(editor_world(app->editor)->title, "New");
    viewer_close(&viewer);
}

TEST(a_file_that_has_stopped_being_a_world_is_not_saved_over)
{
    put("prog.karel", "KROK\n");
    put("city.txt", ">..\n");
    open_app("prog.karel", "city.txt");
    add_wall();
    put("city.txt", "Dear diary\n");
    app_do(app, DO_SAVE, 0);
    assert_file_is("city.txt", "Dear diary\n");
    assert_file_is(viewer.world->kept->path, ">X.\n");
    assert_int_equal(remove(viewer.world->kept->path), 0);
    viewer_close(&viewer);
}

TEST(undoing_every_edit_brings_the_world_that_the_file_now_holds)
{
    put("prog.karel", "KROK\nKROK\nZVEDNI\n");
    put("city.txt", ">..\n");
    open_app("prog.karel", "city.txt");
    add_wall();
    put("city.txt", ">.1.\n");
    notice_saved_world();
    app_do(app, DO_UNDO, 0);
    assert_true(worlds_equal(editor_world(app->editor), app->setup->world));
    app_do(app, DO_EDIT, 0);
    run_to_end();
    assert_int_equal(viewer_close(&viewer), STATUS_SUCCESS);
}

TEST(closing_at_the_end_asks_about_edits)
{
    put("prog.karel", "VLEVO-VBOK\n");
    put("city.txt", ">..\n");
    options.close = true;
    options.speed = INFINITY;
    open_app("prog.karel", "city.txt");
    add_wall();
    app_do(app, DO_EDIT, 0);
    put("city.txt", ">.1.\n");
    notice_saved_world();
    assert_true(has("Choose what to do"));
    for (int ticks = 0; !has("Only the other"); ticks++) {
        assert_in_range(ticks, 0, 100);
        viewer.ui.screen.tick(&viewer, 1);
    }
    assert_false(viewer.ui.done);
    viewer_close(&viewer);
}

TEST(a_resized_world_is_told_that_its_goal_does_not_fit_and_never_meets_it)
{
    static const Point changes[] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {40, 40}};
    put("prog.karel", "VLEVO-VBOK\n");
    put("city.txt", "...\n>..\n");
    use_goals("..1\n...\n", "...\n...\n");
    for (int i = 0; i < COUNT_OF(changes); i++) {
        open_app("prog.karel", "city.txt");
        app_do(app, DO_EDIT, 0);
        assert_false(has("warning"));
        editor_resize(app->editor, changes[i].x, changes[i].y);
        assert_true(has("warning"));
        app_do(app, DO_EDIT, 0);
        assert_true(has("warning"));
        run_to_end();
        assert_true(has("error"));
        assert_non_null(strstr(app_scene(app).result->message, "3 wide and 2 high"));
        assert_int_equal(viewer_close(&viewer), STATUS_FAILURE);
    }
}

TEST(every_goal_is_watched_and_the_nearest_is_shown)
{
    put("prog.karel", "POLOZ\n");
    put("city.txt", ".>...\n");
    options.paused = true;
    use_goals("....1\n", "....1\n");
    open_app("prog.karel", "city.txt");
    int one_wish = shown_in_world(LILAC);
    assert_int_not_equal(one_wish, 0);
    for (int far = 0; far < 2; far++) {
        put(options.goals.items[far], "..111\n");
        put(options.goals.items[!far], "; near\n....1\n");
        notice_saves();
        assert_int_equal(shown_in_world(LILAC), one_wish);
    }
    put(options.goals.items[1], ".1...\n");
    notice_saves();
    run_to_end();
    assert_int_equal(shown_in_world(LILAC), 0);
    assert_true(has("success"));
    viewer_close(&viewer);
}

TEST(the_picker_does_not_hide_an_error_in_the_world)
{
    put("prog.karel", "JEDEN\nKROK\nKONEC\nDVA\nKROK\nKROK\nKONEC\n");
    put("city.txt", ">.!\n");
    open_app("prog.karel", "city.txt");
    assert_int_equal(app->overlay, OVERLAY_ENTRIES);
    app_do(app, DO_RUN_ENTRY, 1);
    assert_int_equal(app->overlay, OVERLAY_NONE);
    assert_true(has("error"));
    viewer_close(&viewer);
}

/* Counts the frames of 30 ticks in which the program never rests, on a clock where a tick takes 10 ms. */
static int busy_frames(double frame_seconds, bool touched)
{
    put("prog.karel", "OPAKUJ 2000000000\nOPAKUJ 2000000000\nVLEVO-VBOK\nKONEC\nKONEC\n");
    options.speed = INFINITY;
    open_app("prog.karel", NULL);
    Pace pace = pace_new(0);
    int frames = 0;
    for (int tick = 0; tick < 30; tick++) {
        double now = tick * 0.01 + frames * frame_seconds;
        if (pace_advance(&pace, &viewer.ui.screen, now, touched)) {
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
        while (app_tick(app, 1) == 0)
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

static void resize_and_save(int rows)
{
    app_do(app, DO_EDIT, 0);
    app_do(app, DO_ADD_ROWS, rows);
    app_do(app, DO_SAVE, 0);
    app_do(app, DO_EDIT, 0);
}

TEST(saving_a_world_that_fits_its_goal_again_ends_the_error)
{
    put("prog.karel", "KROK\n");
    put("city.txt", ">.\n");
    use_goals(".>\n", ".1\n");
    open_app("prog.karel", "city.txt");
    resize_and_save(1);
    put("prog.karel", "KROK\n\n");
    notice_saves();
    assert_int_not_equal(app->setup->diagnostics.errors, 0);
    resize_and_save(-1);
    assert_int_equal(app->setup->diagnostics.errors, 0);
    assert_non_null(app->player);
    viewer_close(&viewer);
}

TEST(the_notice_of_a_save_does_not_hide_a_later_error)
{
    put("prog.karel", "KROK\n");
    put("city.txt", ">..\n");
    open_app("prog.karel", "city.txt");
    add_wall();
    app_do(app, DO_EDIT, 0);
    app_do(app, DO_SAVE, 0);
    assert_non_null(app->notice.text);
    put("prog.karel", "KORK\nKROK\n");
    notice_saves();
    assert_null(app->notice.text);
    assert_true(has("error"));
    viewer_close(&viewer);
}

TEST(a_world_is_edited_and_a_breakpoint_set_with_keys_alone)
{
    put("prog.karel", "KROK\nKROK\n");
    put("city.txt", ">..\n");
    options.paused = true;
    open_app("prog.karel", "city.txt");
    tab_to("source");
    press_key(SDLK_DOWN);
    press_key(SDLK_RETURN);
    assert_true(settings_has_breakpoint(&app->settings, 2));
    tab_to("Edit world");
    press_key(SDLK_RETURN);
    press_key(SDLK_t);
    tab_to("world");
    static const SDL_Keycode keys[] = {SDLK_UP, SDLK_RIGHT, SDLK_RETURN, SDLK_RETURN, SDLK_RETURN, SDLK_DELETE};
    for (int i = 0; i < COUNT_OF(keys); i++)
        press_key(keys[i]);
    tab_to("Save");
    press_key(SDLK_RETURN);
    assert_file_is("city.txt", ">2.\n");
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
    assert_int_equal(shown_in_world(ROOF), 0);
    put("prog.karel", "když je domov\nKROK\nKONEC\n");
    notice_saves();
    assert_int_not_equal(shown_in_world(ROOF), 0);
    put("prog.karel", "KROK\n");
    put("city.txt", "home: 3,1\n.>.\n");
    notice_saved_world();
    assert_int_not_equal(shown_in_world(ROOF), 0);
    viewer_close(&viewer);
}

TEST(a_failed_save_is_an_error)
{
    put("prog.karel", "KROK\n");
    assert_true(folder_make("leaving"));
    put("leaving/city.txt", ">..\n");
    open_app("prog.karel", "leaving/city.txt");
    add_wall();
    assert_true(folder_rename("leaving", "left"));
    app_do(app, DO_SAVE, 0);
    choose("Keep editing (Esc)");
    assert_non_null(strstr(has("error")->words, "Cannot save"));
    viewer_do(&viewer, VIEWER_CLOSE, 0);
    assert_true(has("Discard (D)") && !viewer.ui.done);
    choose("Save a copy");
    assert_true(viewer.ui.done);
    assert_file_is("city-2.txt", ">X.\n");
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
    while (!isinf(app_tick(app, 0.1)))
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
    assert_in_range(shown_in_world(RED), 2000, 10000);
    assert_in_range(shown_in_world(AMBER), 500, 10000);
    viewer_close(&viewer);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(a_thousand_reloads_leak_nothing, reset),
        cmocka_unit_test_setup(unsaved_edits_survive_a_reload_and_a_change_outside_is_not_replaced_unasked, reset),
        cmocka_unit_test_setup(a_project_is_never_saved_over, reset),
        cmocka_unit_test_setup(a_save_during_loading_is_seen_and_not_replaced, reset),
        cmocka_unit_test_setup(saving_keeps_what_another_program_wrote_and_the_file_still_loads, reset),
        cmocka_unit_test_setup(a_file_that_has_stopped_being_a_world_is_not_saved_over, reset),
        cmocka_unit_test_setup(undoing_every_edit_brings_the_world_that_the_file_now_holds, reset),
        cmocka_unit_test_setup(closing_at_the_end_asks_about_edits, reset),
        cmocka_unit_test_setup(a_resized_world_is_told_that_its_goal_does_not_fit_and_never_meets_it, reset),
        cmocka_unit_test_setup(every_goal_is_watched_and_the_nearest_is_shown, reset),
        cmocka_unit_test_setup(the_picker_does_not_hide_an_error_in_the_world, reset),
        cmocka_unit_test_setup(slow_frames_are_drawn_seldom_at_full_speed_but_a_key_gets_one_at_once, reset),
        cmocka_unit_test_setup(every_view_draws_at_every_size, reset),
        cmocka_unit_test_setup(saving_a_world_that_fits_its_goal_again_ends_the_error, reset),
        cmocka_unit_test_setup(the_notice_of_a_save_does_not_hide_a_later_error, reset),
        cmocka_unit_test_setup(a_world_is_edited_and_a_breakpoint_set_with_keys_alone, reset),
        cmocka_unit_test_setup(calls_show_only_for_a_program_that_has_procedures, reset),
        cmocka_unit_test_setup(the_home_shows_only_where_it_matters, reset),
        cmocka_unit_test_setup(a_failed_save_is_an_error, reset),
        cmocka_unit_test_setup(a_win_is_celebrated_and_then_nothing_moves, reset),
        cmocka_unit_test_setup(the_robot_hides_neither_a_wrong_square_nor_its_marks, reset),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
