/* Works the plain window with no display, on files in the current folder. */
#ifndef VIEWER_DRIVER_H
#define VIEWER_DRIVER_H

#include "runtime/view/app/viewer.h"
#include "tests/support/ui_driver.h"

static Viewer viewer;
static App *const app = &viewer.app;
static RunOptions options;
static Compilation compilation;
static Canvas frame;

static inline int reset(__attribute__((unused)) void **state)
{
    arena_free(arena);
    arena = arena_new();
    driven = &viewer.ui;
    options = default_run_options;
    compilation = compilation_new();
    return 0;
}

static inline void open_app(const char *program, const char *world)
{
    options.world = world;
    compilation_aim(&compilation, program, NULL);
    viewer_open(&viewer, setup_load(&compilation.loader, &options, true), &compilation.loader, &options);
}

static inline void use_goals(const char *first, const char *second)
{
    static const char *paths[] = {"goal-1.txt", "goal-2.txt"};
    put(paths[0], first);
    put(paths[1], second);
    options.goals = (Paths){paths, 2, 2};
}

static inline void run_to_end(void)
{
    app_do(app, DO_RUN_TO_END, 0);
    REPEAT_WHILE (!app_scene(app).result)
        app_tick(app, 1);
    app_tick(app, 1);
}

static inline void notice_saves(void)
{
    assert_false(viewer.ui.screen.look(&viewer));
    assert_true(viewer.ui.screen.look(&viewer));
}

static inline void notice_saved_world(void)
{
    kept_file_flush(viewer.world->kept);
}

static inline const Zone *has(const char *name)
{
    app_tick(app, 0);
    ui_draw(&viewer.ui, &(Canvas){NULL, 1280, 700, {0, 0, 1280, 700}});
    return ui_zone_named(&viewer.ui, name);
}

/* On black. */
static inline void draw_frame(int width, int height)
{
    canvas_resize(&frame, 0, 0);
    canvas_resize(&frame, width, height);
    app_tick(app, 0);
    ui_draw(&viewer.ui, &frame);
}

static inline int count_pixels(const Canvas *canvas, Rect rect, Colour colour)
{
    int count = 0;
    for (int y = rect.y; y < rect.y + rect.height; y++)
        for (int x = rect.x; x < rect.x + rect.width; x++)
            count += canvas_row(canvas, y)[x] == colour;
    return count;
}

/* How many pixels of a zone have this colour. */
static inline int shown_in(const char *name, Colour colour)
{
    draw_frame(1280, 700);
    return count_pixels(&frame, zone(name)->rect, colour);
}

#define CASE(name) cmocka_unit_test_setup(name, reset)

#endif
