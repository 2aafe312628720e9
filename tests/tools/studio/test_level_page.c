/* A level's page as a beginner meets it: its controls, its board, its texts, predicting, and examples.
 *
 * With CONTACT_SHEET naming a folder, it also saves there a picture of every level in every language. */
#include "runtime/view/pictures.h"
#include "tests/support/studio_driver.h"
#include "tools/school/report/report.h"

static const char FIRST[] = "karel/three-steps";

static Canvas screen;

static void draw_at(int width, int height)
{
    canvas_resize(&screen, width, height);
    ui_draw(&studio.ui, &screen);
}

static const char *id_of(const Level *level)
{
    return arena_printf(arena, "%s/%s", level->track, level->name);
}

static void watch(void)
{
    for (int i = 0; i < 100; i++) {
        studio.ui.screen.tick(&studio, 1);
        settle();
    }
}

static void play(void)
{
    press("Play");
    watch();
}

static const char *buttons_on_show(void)
{
    const char *names = "";
    ARRAY_EACH (const Zone, each, studio.ui.zones)
        if (each->kind == ZONE_BUTTON && each->area.name)
            names = arena_printf(arena, "%s%s, ", names, each->area.name);
    return names;
}

TEST(the_first_level_has_one_card_and_play_and_what_a_stuck_pupil_needs_comes_to_her)
{
    as_a_beginner();
    DROP(FIRST);
    assert_string_equal(buttons_on_show(), "go back, language, write STEP, Play, ");
    press("write STEP");
    assert_true(shows("Take away") && !shows("Hint") && !shows("Restart"));
    int play_was_at = zone("Play")->rect.x;
    play();
    assert_says("error", "must end at the flag");
    assert_true(shows("Hint") && shows("Restart"));
    assert_int_equal(zone("Play")->rect.x, play_was_at);

    press("write STEP");
    press("write STEP");
    press_key(SDLK_F7);
    assert_true(title_has("paused at step 1") && !shows("Step"));
    press_key(SDLK_F8);
    assert_true(shows("Next level"));
}

TEST(a_program_to_mend_is_in_the_pupils_tongue_and_can_be_started_over)
{
    write_program("karel/the-early-turn", "wrecked");
    press("Start over");
    assert_true(strstr(typed(), "STEP") && !strstr(typed(), "KROK"));
    press("language");
    press("Español");
    assert_non_null(strstr(typed(), "AVANZA"));
}

TEST(a_setting_shows_every_control)
{
    as_a_beginner();
    DROP(FIRST);
    press("language");
    press("Show all buttons from level 1");
    press("Done");
    restart();
    DROP(FIRST);
    assert_true(shows("Check") && shows("Step") && shows("Hand in") && shows("Goal") && shows("Faster"));
}

TEST(each_control_is_brought_once_in_a_track_and_is_then_introduced)
{
    as_a_beginner();
    Levels levels = course_levels(arena);
    int brought = 0;
    ARRAY_EACH (const Level, level, levels) {
        Texts names = level_settings(arena, level).brings;
        brought = level > levels.items && strcmp(level[-1].track, level->track) == 0 ? brought : 0;
        ARRAY_EACH (const char *, name, names) {
            if (!control_named(*name) || brought & control_named(*name))
                fail_msg("%s brings %s", level->name, *name);
            brought |= control_named(*name);
            DROP(id_of(level));
            if (!says("info", arrivals_in_words(arena, control_named(*name)) + strlen("New! ")) ||
                !says(arena_printf(arena, "new %s", *name), ""))
                fail_msg("%s does not introduce %s", level->name, *name);
        }
    }
}

TEST(the_board_is_large_and_the_goal_gets_its_own_on_request)
{
    DROP(make_exercise("yard", "Go.", "......\n......\n......\n>.....\n", ".....>\n......\n..2...\n......\n"));
    draw_at(1366, 768);
    Rect alone = zone("world")->rect;
    assert_true(alone.width * alone.height > 1366 * 768 / 4);
    press("Goal");
    draw_at(1366, 768);
    assert_true(zone("Goal")->lit && zone("world")->rect.width < alone.width * 3 / 4);
}

TEST(a_mark_stays_in_sight_on_the_square_where_the_robot_must_end)
{
    DROP(make_exercise("fetch", "Fetch.", ">1\n", ".>\n"));
    Spot middle = spot_in("world", 0.75, 0.5);
    draw_at(1024, 768);
    assert_int_equal(canvas_row(&screen, (int)middle.y)[(int)middle.x], AMBER);
}

TEST(step_buttons_keep_their_names_on_any_screen)
{
    static const char *const names[] = {"Play", "Restart", "Back", "Step", "Over", "Out", "End"};
    static const int sizes[][2] = {{1366, 768}, {1024, 768}, {768, 1024}, {1000, 620}};
    write_program("karel/10-maze", "PRIKAZ A\nKROK\nKONEC\nA\n");
    for (int i = 0; i < 6 * COUNT_OF(sizes); i++) {
        messages_use_language(tongue_codes[i % 3]);
        studio.ui.for_fingers = i % 2;
        draw_at(sizes[i / 6][0], sizes[i / 6][1]);
        int named = 0;
        ARRAY_EACH (const Zone, each, studio.ui.zones)
            for (int j = 0; j < COUNT_OF(names); j++)
                named += each->area.name && strcmp(each->area.name, names[j]) == 0 && !each->shows_tip;
        if (named != COUNT_OF(names))
            fail_msg("only %d have their names at %d in %s", named, sizes[i / 6][0], tongue_codes[i % 3]);
    }
}

TEST(messages_point_at_squares_and_name_none)
{
    write_program(make_exercise("row", "Go.", ">.......\n", ".111111>\n"), "KROK\n");
    play();
    assert_says("error", "The squares with a red cross still need marks");
    replace_program("POLOZ\n");
    press("Check");
    assert_says("error", "The squares with a red cross are not as");
    assert_null(strpbrk(zone("error")->words, "0123456789"));
    DROP(put("dark.robotin", "a e"), put("dark.txt", ">ooooooooo\n"));
    play();
    assert_string_equal(zone("error")->words, "8 lights are still off: they have red crosses");
}

TEST(code_in_a_text_is_told_from_words_and_put_into_the_tongue)
{
    Prose prose = prose_of(arena, "Say `KROK`, KROK ` alone.\n```\nOPAKUJ 2\n```\n`", IN_KAREL, TONGUE_EN);
    assert_string_equal(prose.text, "Say STEP, KROK ` alone.\nREPEAT 2\n`");
    assert_memory_equal(prose.kinds, "    ````                kkkkkk", 30);
    assert_string_equal(prose_of(arena, "```\nnever closed", IN_C, TONGUE_EN).text, "```\nnever closed");

    DROP(make_exercise("walk", "Use `KROK`.", ">.\n", ".>\n"));
    assert_says("task", "Use STEP.");
    replace_program("AVANZA\n");
    assert_says("task", "Use AVANZA.");
    const char *page = hand_out_members(arena, &program_page()->lesson->exercise).items[0].bytes.start;
    assert_non_null(strstr(page, "Use <code>STEP</code>."));
}

TEST(beating_a_par_is_remarked_on)
{
    make_exercise("short", "Go.", ">..\n", "..>\n");
    put("short/exercise.ini", "par-memory: 3\n");
    write_program("short", "KROK\nKROK\n");
    press("Check");
    assert_says("success", "even shorter");
    press("Stay here");
    put("short/exercise.ini", "par-memory: 2\n");
    press("go back");
    DROP("short");
    press("Check");
    assert_true(shows("Stay here") && !shows("success"));
}

static Point where_the_robot_ends(void)
{
    const Setup *setup = program_page()->app.setup;
    return result_of_running(arena, machine_new(arena), &setup->program, setup->world, default_check_options.limits,
                             (Goals){0})
        .world->robot;
}

static void pick(Point square)
{
    const World *world = program_page()->app.setup->world;
    click(spot_in("world", (square.x - 0.5) / world->width, (world->height - square.y + 0.5) / world->height));
}

static Texts levels_to_predict(void)
{
    Texts ids = {0};
    Levels levels = course_levels(arena);
    ARRAY_EACH (const Level, level, levels)
        if (level_settings(arena, level).predicts)
            ARRAY_PUSH(arena, ids, id_of(level));
    assert_true(ids.count > 0);
    return ids;
}

TEST(nothing_shows_the_answer_before_the_guess_and_a_first_right_one_earns_all_the_stars)
{
    const char *level = "karel/where-will-he-stop";
    DROP(level);
    const char *text = arena_text(arena, typed());
    static const SDL_Keycode keys[] = {SDLK_F5, SDLK_F7, SDLK_F8, SDLK_END, SDLK_RIGHT, SDLK_BACKSPACE};
    for (int i = 0; i < COUNT_OF(keys); i++)
        press_key(keys[i]);
    watch();
    assert_true(!program_page()->app.player && program_page()->preview.path.count == 0);
    assert_string_equal(typed(), text);
    pick(where_the_robot_ends());
    play();
    assert_true(shows("Next level"));
    assert_int_equal(pupil_stars(&studio.pupil, level), MOST_STARS);
    press("Next level");
    assert_false(file_exists(pupil_path(&studio.pupil, arena, COURSE_WORK, strchr(level, '/') + 1, ".karel")));
}

TEST(after_a_wrong_guess_a_press_on_the_board_brings_another_start)
{
    DROP("karel/where-will-he-stop");
    Point start = program_page()->app.setup->world->robot;
    pick(start);
    play();
    assert_says("warning", "Not that square");
    pick(where_the_robot_ends());
    assert_false(point_equal(program_page()->app.setup->world->robot, start));
    assert_says("info", "Where will the robot end?");
}

TEST(an_answer_that_was_seen_earns_nothing_even_after_a_restart)
{
    Texts levels = levels_to_predict();
    ARRAY_EACH (const char *, level, levels) {
        DROP(*level);
        Point start = program_page()->app.setup->world->robot;
        Point seen = where_the_robot_ends();
        const World *world = program_page()->app.setup->world;
        Heading open = 0;
        while (!world_contains(world, point_ahead(start, open)) ||
               *world_at(world, point_ahead(start, open)) == KAREL_WALL)
            open++;
        pick(point_equal(seen, start) ? point_ahead(start, open) : start);
        press("Play");
        restart();
        DROP(*level);
        for (int stars = 2; stars <= MOST_STARS; stars++) {
            if (point_equal(where_the_robot_ends(), seen))
                fail_msg("%s has too few starts", *level);
            pick(seen = where_the_robot_ends());
            play();
            assert_int_equal(pupil_stars(&studio.pupil, *level), stars);
            press(stars < MOST_STARS ? "Another start" : "Stay here");
        }
    }
}

TEST(help_opens_on_the_language_and_each_example_runs_well_and_leaves_the_program_alone)
{
    static const char *const files[] = {"own.karel", "own.robotin", "own.c"};
    int tried = 0;
    for (int i = 0; i < COUNT_OF(files); i++) {
        DROP(put(files[i], ""));
        for (int number = 0; number < 40; number++) {
            const char *name = arena_printf(arena, "example %d", number);
            if (!shows("language card"))
                press("Help");
            assert_true(zone("language card")->lit);
            if (!says(name, ""))
                continue;
            REPEAT_WHILE (!shows(name) || zone(name)->shown.height < studio.ui.size.control)
                send((Event){EVENT_WHEEL, .at = spot_in("dialog", 0.5, 0.5), .by.y = -1});
            press(name);
            press("Play");
            press("End");
            REPEAT_WHILE (!app_scene(&program_page()->app).result)
                settle();
            assert_int_equal(outcome_status(app_scene(&program_page()->app).result->outcome), STATUS_SUCCESS);
            replace_program("changed");
            press("Done");
            assert_string_equal(typed(), "");
            tried++;
        }
    }
    assert_int_equal(tried, 21);
    assert_false(file_exists(folder_path(arena, studio.pupil.folder, OWN_PROGRAMS)));
}

TEST(help_leaves_out_what_later_levels_teach)
{
    as_a_beginner();
    DROP(FIRST);
    press_key(SDLK_F1);
    assert_true(says("example 0", "STEP") && !shows("example 1"));
}

static void look_at(const Level *level, int number, const char *language)
{
    const char *folder = getenv("CONTACT_SHEET");
    Work work = work_new();
    work.exercise = id_of(level);
    work.is_level = true;
    work.is_example = level == &level->chapter->example;
    program_page_open(&studio, &work);
    settle();
    if (folder) {
        draw_at(1366, 768);
        const char *name = arena_printf(arena, "%s-%03d-%s.png", language, number, level->name);
        assert_true(save_bytes(folder_path(arena, folder, name), pictures_canvas_png(arena, &screen)));
    }
    assert_true(program_page()->app.offers.look != &plain_look);
    assert_null(strchr(zone("task")->words, '`'));
    assert_true(zone("world")->rect.width > 0 && shows("Play"));
    studio_back(&studio);
}

TEST(every_level_and_example_shows_in_every_language)
{
    as_a_beginner();
    Levels levels = course_levels(arena);
    for (const char *const *language = tongue_codes; *language; language++) {
        messages_use_language(*language);
        int number = 0;
        ARRAY_EACH (const Level, level, levels) {
            if (level == levels.items || level[-1].chapter != level->chapter)
                look_at(&level->chapter->example, number++, *language);
            look_at(level, number++, *language);
        }
    }
}

int unit_main(void)
{
    arena = arena_new();
    const struct CMUnitTest tests[] = {
        CASE(the_first_level_has_one_card_and_play_and_what_a_stuck_pupil_needs_comes_to_her),
        CASE(a_program_to_mend_is_in_the_pupils_tongue_and_can_be_started_over),
        CASE(a_setting_shows_every_control),
        CASE(each_control_is_brought_once_in_a_track_and_is_then_introduced),
        CASE(the_board_is_large_and_the_goal_gets_its_own_on_request),
        CASE(a_mark_stays_in_sight_on_the_square_where_the_robot_must_end),
        CASE(step_buttons_keep_their_names_on_any_screen),
        CASE(messages_point_at_squares_and_name_none),
        CASE(code_in_a_text_is_told_from_words_and_put_into_the_tongue),
        CASE(beating_a_par_is_remarked_on),
        CASE(nothing_shows_the_answer_before_the_guess_and_a_first_right_one_earns_all_the_stars),
        CASE(after_a_wrong_guess_a_press_on_the_board_brings_another_start),
        CASE(an_answer_that_was_seen_earns_nothing_even_after_a_restart),
        CASE(help_opens_on_the_language_and_each_example_runs_well_and_leaves_the_program_alone),
        CASE(help_leaves_out_what_later_levels_teach),
        CASE(every_level_and_example_shows_in_every_language),
    };
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    canvas_resize(&screen, 0, 0);
    return failed;
}
