/* The plain window and its files: reloading, editing and saving. */
#include "tests/support/os/heap.h"
#include "tests/support/viewer_driver.h"

#include <math.h>

static void assert_file_is(const char *path, const char *text)
{
    size_t size = 0;
    assert_string_equal(file_read(viewer.arena, path, 1000, &size), text);
}

static void tab_to(const char *name)
{
    for (int presses = 0; !has(name) || ui_focused(&viewer.ui) != ui_zone_named(&viewer.ui, name); presses++) {
        assert_in_range(presses, 0, 30);
        press_key(SDLK_TAB);
    }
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
        FILE *file = fopen("prog.karel", "wb"); /* put() would wait for the disk each time. */
        assert_non_null(file);
        fputs(i % 2 ? "OPAKUJ 3\nKROK\nKONEC\n" : "OPAKUJ 3\nKROK\n", file);
        fclose(file);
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
    int one_wish = shown_in("world", LILAC);
    assert_int_not_equal(one_wish, 0);
    for (int far = 0; far < 2; far++) {
        put(options.goals.items[far], "..111\n");
        put(options.goals.items[!far], "; near\n....1\n");
        notice_saves();
        assert_int_equal(shown_in("world", LILAC), one_wish);
    }
    put(options.goals.items[1], ".1...\n");
    notice_saves();
    run_to_end();
    assert_int_equal(shown_in("world", LILAC), 0);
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

int unit_main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(a_thousand_reloads_leak_nothing),
        CASE(unsaved_edits_survive_a_reload_and_a_change_outside_is_not_replaced_unasked),
        CASE(a_project_is_never_saved_over),
        CASE(a_save_during_loading_is_seen_and_not_replaced),
        CASE(saving_keeps_what_another_program_wrote_and_the_file_still_loads),
        CASE(a_file_that_has_stopped_being_a_world_is_not_saved_over),
        CASE(undoing_every_edit_brings_the_world_that_the_file_now_holds),
        CASE(closing_at_the_end_asks_about_edits),
        CASE(a_resized_world_is_told_that_its_goal_does_not_fit_and_never_meets_it),
        CASE(every_goal_is_watched_and_the_nearest_is_shown),
        CASE(the_picker_does_not_hide_an_error_in_the_world),
        CASE(saving_a_world_that_fits_its_goal_again_ends_the_error),
        CASE(the_notice_of_a_save_does_not_hide_a_later_error),
        CASE(a_world_is_edited_and_a_breakpoint_set_with_keys_alone),
        CASE(a_failed_save_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
