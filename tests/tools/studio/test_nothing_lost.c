/* No order of edits, saves, failures, kills and outside changes loses anything that was typed or drawn. Two windows
 * share one file, which is one long row of squares, and each edit puts a wall on a square of its own. In the end every
 * wall must be in some file. SESSIONS tries more. */
#include "tests/support/ui_driver.h"
#include "tools/studio/own_world.h"
#include "tools/studio/text/text_file.h"

#include <stdlib.h>

enum { MOVES = 60, WIDTH = MOVES + 1 };

typedef struct {
    KeptFile *kept; /* NULL while it is closed */
    TextFile *text; /* it edits the file as text, or as a world */
    KeptWorld *world;
    App app;
} Window;

static Window windows[2];
static unsigned seed;
static const char *folder, *path;
static int walls;

static void reload(void *target, __attribute__((unused)) int command, __attribute__((unused)) int value)
{
    Window *window = target;
    app_show(&window->app, kept_world_load(window->world, NULL, default_run_options, false));
}

static void open_window(Window *window, bool as_world)
{
    const char *copies = arena_printf(arena, "%s copies", folder);
    KeptFileOptions options = {path, .recovery_folders = {&copies, 1, 1}, .saves_itself = random_below(&seed, 2)};
    options.spare_folder = arena_printf(arena, "%s spare", folder);
    if (!as_world) {
        window->text = text_file_open(&options, arena, &(const char *){NULL});
        window->kept = window->text->kept;
        return;
    }
    app_open(&window->app, &default_run_options, (Handler){0});
    window->app.offers = (Offers){.world_editing = true};
    window->world = kept_world_open(&window->app, options, NULL, (Handler){reload, window, 0, 0});
    reload(window, 0, 0);
    window->kept = window->world->kept;
    kept_file_recover(window->kept);
}

/* With no question answered, it leaves what a kill after a visit to the disk would. */
static void kill_window(Window *window)
{
    if (window->text) {
        text_file_close(window->text);
    } else if (window->world) {
        kept_world_close(window->world);
        app_close(&window->app);
    }
    *window = (Window){0};
}

static void add_wall(Window *window)
{
    walls++;
    if (window->world) {
        editor_press(window->app.editor, (Point){walls + 1, 1}, false);
        return;
    }
    Document *document = window->text->document;
    int place = (int)(strchr(document->source.text, '>') - document->source.text) + walls;
    document_replace(document, (Range){place, place + 1}, "X");
}

/* The visit is over on the disk, but the window has not heard of it until its next look. So a seed gives one story. */
static void look(KeptFile *file, int time)
{
    kept_file_look(file, time, 0);
    visitor_wait(file->visitor);
}

static void add_wall_outside(void)
{
    char *text = (char *)text_of(path);
    strchr(text, '>')[++walls] = 'X';
    put(path, text);
}

static void pull_or_return_folder(void)
{
    const char *names[] = {folder, "away"};
    int now = !file_exists(folder);
    assert_true(folder_rename(names[now], names[!now]));
}

/* The answers that do not give anything up. */
static void answer(KeptFile *file)
{
    if (kept_file_trouble(file) == KEPT_CONFLICT)
        kept_file_answer(file, ANSWER_KEEP_BOTH);
    else if (kept_file_trouble(file) == KEPT_FAILED)
        kept_file_answer(file, random_below(&seed, 2) ? ANSWER_SAVE : ANSWER_SAVE_COPY);
}

static void move(Window *window, bool as_world, int time)
{
    bool is_there = file_exists(folder);
    int which = random_below(&seed, 12);
    if (which == 0) {
        pull_or_return_folder();
    } else if (which == 1 && is_there) {
        add_wall_outside();
    } else if (!window->kept) {
        if (is_there)
            open_window(window, as_world);
    } else if (which == 2) {
        kill_window(window);
    } else if (which == 3) {
        kept_file_save(window->kept);
    } else if (which == 4) {
        answer(window->kept);
    } else if (which == 5) {
        kept_file_flush(window->kept);
    } else if (which < 9) {
        look(window->kept, time);
    } else {
        add_wall(window);
    }
}

static void note_walls(const char *in_folder, bool *found)
{
    Paths files = {0};
    folder_list(arena, in_folder, &files);
    ARRAY_EACH (const char *, file, files) {
        const char *row = file_is_hidden(*file) ? NULL : strchr(text_of(*file), '>');
        for (int i = 0; row && i < WIDTH; i++)
            found[i] |= row[i] == 'X';
    }
}

/* Whoever comes next gets the unsaved work back, and saves it. */
static void come_back_and_save(Window *window, bool as_world)
{
    if (!file_exists(folder))
        pull_or_return_folder();
    open_window(window, as_world);
    answer(window->kept);
    kept_file_save(window->kept);
    kept_file_flush(window->kept);
    assert_int_equal(kept_file_state(window->kept), KEPT_SAVED);
    kill_window(window);
}

static void run_trial(int trial, bool as_world)
{
    seed = (unsigned)trial;
    walls = 0;
    folder = arena_printf(arena, "%s %d", as_world ? "world" : "text", trial);
    assert_true(folder_make(folder));
    char row[WIDTH + 1] = ">";
    memset(row + 1, '.', WIDTH - 1);
    path = put(folder_path(arena, folder, "row.txt"), arena_printf(arena, "; a comment\n%s\n", row));
    for (int time = 0; time < MOVES; time++)
        move(&windows[random_below(&seed, 2)], as_world, time);
    kill_window(&windows[0]);
    kill_window(&windows[1]);
    come_back_and_save(&windows[0], as_world);

    bool found[WIDTH] = {0};
    note_walls(folder, found);
    note_walls(arena_printf(arena, "%s spare", folder), found);
    for (int wall = 1; wall <= walls; wall++)
        if (!found[wall])
            fail_msg("wall %d of %d is lost in %s", wall, walls, folder);
    assert_non_null(strstr(text_of(path), "; a comment\n"));
    Paths copies = {0};
    folder_list(arena, arena_printf(arena, "%s copies", folder), &copies);
    assert_int_equal(copies.count, 0);
}

static void run_trials(bool as_world)
{
    const char *wanted = getenv("SESSIONS");
    for (int trial = 1; trial <= (wanted ? strtol(wanted, NULL, 10) : 12); trial++)
        run_trial(trial, as_world);
}

TEST(nothing_typed_is_lost)
{
    run_trials(false);
}

TEST(nothing_drawn_is_lost)
{
    run_trials(true);
}

/* As they do when a folder comes back, for both have been trying to save all along. */
TEST(of_two_windows_that_save_at_once_one_is_told)
{
    for (int trial = 0; trial < 8; trial++) {
        folder = ".";
        path = put(arena_printf(arena, "race %d.txt", trial), ">..\n");
        walls = 0;
        for (int i = 0; i < 2; i++)
            open_window(&windows[i], false);
        for (int i = 0; i < 2; i++) {
            add_wall(&windows[i]);
            kept_file_save(windows[i].kept);
        }
        for (int i = 0; i < 2; i++)
            kept_file_look(windows[i].kept, 0, 0);
        int conflicts = 0;
        for (int i = 0; i < 2; i++) {
            kept_file_flush(windows[i].kept);
            conflicts += kept_file_state(windows[i].kept) == KEPT_CONFLICT;
            kill_window(&windows[i]);
        }
        assert_int_equal(conflicts, 1);
    }
}

int unit_main(void)
{
    arena = arena_new();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nothing_typed_is_lost),
        cmocka_unit_test(nothing_drawn_is_lost),
        cmocka_unit_test(of_two_windows_that_save_at_once_one_is_told),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
