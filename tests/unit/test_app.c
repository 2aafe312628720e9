/* The window without SDL. It works on files in the current folder. */
#include "runtime/os/files.h"
#include "runtime/view/window/app.h"
#include "tests/unit/unit.h"

#include <malloc.h>
#include <string.h>

static App app;
static Compilation compilation;

static void put(const char *path, const char *text)
{
    assert_true(file_write(path, text, strlen(text), false));
}

static void assert_file_is(const char *path, const char *text)
{
    size_t size = 0;
    assert_string_equal(file_read(app.arena, path, 1000, &size), text);
}

static void open_app(const char *program, const char *world)
{
    RunOptions options = default_run_options;
    options.world = world;
    compilation = compilation_new();
    compilation_aim(&compilation, program, NULL);
    app_open(&app, setup_load(&compilation.loader, &options, true), &compilation.loader, &options);
}

static void notice_saves(void)
{
    assert_false(app_watch_files(&app));
    assert_true(app_watch_files(&app));
}

static void add_wall(void)
{
    app_do(&app, DO_EDIT, 0);
    editor_press(app.editor, (Point){2, 1}, false);
}

TEST(a_thousand_reloads_leak_nothing)
{
    put("prog.karel", "KROK\n");
    open_app("prog.karel", NULL);
    size_t early = 0;
    for (int i = 0; i < 1000; i++) {
        put("prog.karel", i % 2 ? "OPAKUJ 3\nKROK\nKONEC\n" : "OPAKUJ 3\nKROK\n");
        notice_saves();
        app_tick(&app, 0);
        assert_true((app.player != NULL) == i % 2);
        early = i == 99 ? mallinfo2().uordblks : early;
    }
    assert_in_range(mallinfo2().uordblks, 0, early + 20000);
    app_close(&app);
}

TEST(unsaved_edits_survive_a_reload_and_a_change_outside_is_not_replaced_unasked)
{
    put("prog.karel", "KROK\n");
    put("city.txt", "\xEF\xBB\xBF>..\r\n");
    open_app("prog.karel", "city.txt");
    add_wall();
    put("city.txt", "\xEF\xBB\xBF; new\r\n>.1\r\n");
    notice_saves();
    assert_true(editor_has_changes(app.editor));
    app_do(&app, DO_CLOSE, 0);
    app_do(&app, DO_SAVE_AND_CLOSE, 0);
    assert_false(app.done);
    assert_file_is("city.txt", "\xEF\xBB\xBF; new\r\n>.1\r\n");
    app_do(&app, DO_SAVE, 0);
    assert_file_is("city.txt", "\xEF\xBB\xBF; new\r\n>X.\r\n");
    app_close(&app);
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
    app_do(&app, DO_SAVE, 0);
    assert_file_is("project.txt", project);
    assert_file_is("world.txt", "taken");
    assert_file_is("world-2.txt", "capacity: 8\nvX.\n");
    app_close(&app);
}

TEST(every_view_draws_at_every_size)
{
    static const Command commands[] = {DO_STEP,       DO_SHOW_C, DO_HELP, DO_CANCEL, DO_ZOOM_IN,
                                       DO_RUN_TO_END, DO_FIT,    DO_EDIT, DO_CLOSE};
    static const Rect sizes[] = {
        {.width = 1, 1}, {.width = 90, 700}, {.width = 640, 400}, {.width = 2000, 130}, {.width = 1921, 1080}};
    put("prog.robotin", "(ñ)\tp? a f\nf: e a a e f\n");
    put("board.txt", "title: ñ\n>o*X\n");
    open_app("prog.robotin", "board.txt");
    Canvas canvas = {0};
    for (int i = 0; i < COUNT_OF(commands) * COUNT_OF(sizes); i++) {
        if (i % COUNT_OF(sizes) == 0)
            app_do(&app, commands[i / COUNT_OF(sizes)], 0);
        app_tick(&app, 0.1);
        canvas_resize(&canvas, sizes[i % COUNT_OF(sizes)].width, sizes[i % COUNT_OF(sizes)].height);
        scene_draw(&app.scene, &canvas);
        assert_int_not_equal(canvas.pixels[0], 0);
    }
    canvas_resize(&canvas, 0, 0);
    app_close(&app);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_thousand_reloads_leak_nothing),
        cmocka_unit_test(unsaved_edits_survive_a_reload_and_a_change_outside_is_not_replaced_unasked),
        cmocka_unit_test(a_project_is_never_saved_over),
        cmocka_unit_test(every_view_draws_at_every_size),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
