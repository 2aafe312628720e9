/* The studio without SDL: the preview, dropped files, and the whole course. It works in the current folder. */
#include "tests/support/studio_driver.h"
#include "tools/studio/pages.h"

#include <math.h>

/* A letter for each action, which is a capital where it is lit. */
static const char *path_with_cursor_on(int line)
{
    Document *document = program_page()->box->document;
    text_box_go_to(program_page()->box, document_line(document, line - 1).start);
    settle();
    const PathPreview *path = &program_page()->preview.path;
    char *letters = arena_alloc(arena, (size_t)path->count + 1);
    for (int i = 0; i < path->count; i++)
        letters[i] = (char)((path->steps[i].lit ? 'A' : 'a') + path->steps[i].at.x - 1);
    return letters;
}

TEST(a_line_lights_its_action_its_block_or_its_call)
{
    DROP(put("p.karel", "PRIKAZ DVA\nKROK\nKROK\nKONEC\nPOLOZ\nDVA\nOPAKUJ 2\nKROK\nKONEC\nDVA\n"),
         put("w.txt", ">.....\n"));
    static const char *const paths[] = {"aBCdeF", "aBcdeF", "abCdef", "aBCdeF", "Abcdef",
                                        "aBCdef", "abcDEf", "abcDEf", "abcDEf", "abcdeF"};
    for (int i = 0; i < COUNT_OF(paths); i++)
        assert_string_equal(path_with_cursor_on(i + 1), paths[i]);
    const PathPreview *path = &program_page()->preview.path;
    assert_int_equal(path->outcome, OUTCOME_HIT_WALL);
    assert_int_equal(*world_at(path->end, (Point){1, 1}), 1);
}

TEST(a_program_without_end_leaves_the_studio_at_rest)
{
    DROP(put("long.karel", "OPAKUJ 2000000000\nOPAKUJ 2000000000\nVLEVO-VBOK\nKONEC\nKONEC\n"));
    assert_true(isinf(studio.ui.screen.tick(&studio, 0)));
    assert_true(program_page()->preview.path.count > 0 && !program_page()->preview.path.end);
}

TEST(the_c_is_written_again_for_each_run_of_one_text)
{
    DROP(put("named.karel", "PRIKAZ JDI\nKROK\nKONEC\nJDI\n"), "karel/07-tidy-up");
    press("Show the program in C");
    press("Check");
    assert_non_null(strstr(program_page()->app.setup->program.c_source->text, "static void jdi(void)"));
    assert_null(strstr(program_page()->app.setup->program.c_source->text, "karelc"));
}

TEST(dropped_files_are_known_in_any_order)
{
    DROP(put("yard.goal.txt", ".>\n"), put("yard.txt", ">.\n"), put("mine.txt", "KROK\n"));
    assert_string_equal(program_page()->box->file->options.path, "mine.txt");
    assert_true(program_page()->app.setup->world->width == 2 && program_page()->app.setup->goals.count == 1);
    DROP(put("wide.txt", ">..\n"));
    assert_true(studio.pages.count == 2 && program_page()->app.setup->world->width == 3);
    DROP(put("yard.karel", "KROK\n"));
    assert_true(studio.pages.count == 2 && program_page()->app.setup->world->width == 2);
    DROP("yard.karel", put("other.karel", ""));
    assert_string_equal(zone("dialog")->words, "other.karel");
    DROP(put("not a.zip", "nonsense"));
    assert_string_equal(zone("dialog")->words, "This cannot be opened");
}

static void visit_disk(void)
{
    own_world_flush(program_page()->own);
    settle();
}

TEST(a_world_with_a_mistake_is_still_a_world_and_shows_once_it_is_mended)
{
    DROP(put("board.txt", "XXXX\n>oQo\n"));
    assert_non_null(strstr(zone("error")->words, "Line 2"));
    put("board.txt", "XXXXX\n>oooo\n");
    visit_disk();
    assert_int_equal(app_scene(&program_page()->app).world->width, 5);
    send((Event){EVENT_TEXT, .text = "a"});
    assert_non_null(program_page()->app.player);

    press("go back");
    DROP("board.txt");
    assert_string_equal(program_page()->box->document->source.text, "a");
    press("go back");
    press("programs");
    press("board.robotin");
    assert_int_equal(app_scene(&program_page()->app).world->width, 5);
}

TEST(a_new_programs_world_saves_itself)
{
    press("programs");
    press("New program for Karel");
    press("OK");
    press("Edit world");
    press("world");
    visit_disk();
    press("Undo");
    press("world");
    press("go back");
    press("Program.karel");
    assert_int_equal(world_count(app_scene(&program_page()->app).world, KAREL_WALL), 1);
}

TEST(the_two_pars_may_be_met_by_two_programs)
{
    const char *const programs[] = {"f. f: a e, np? f.", "a e a e a e a e a e a e a e a e a e"};
    assert_true(folder_make("corridor"));
    put("corridor/row.txt", ">ooooooooo\n");
    put("corridor/exercise.ini", "par-memory: 5\npar-time: 18\n");
    for (int i = 0; i < COUNT_OF(programs); i++) {
        write_program("corridor", programs[i]);
        press("Check");
        assert_int_equal(pupil_stars(&studio.pupil, EXERCISE_WORK "/corridor"), 2 + i);
    }
}

TEST(check_says_why_a_procedure_alone_does_nothing)
{
    DROP("karel/turn-right");
    press("write DEFINE RIGHT");
    press("write STEP");
    assert_null(ui_zone_named(&studio.ui, "error"));
    press("Check");
    assert_says("error", "write its name");
    assert_null(strstr(zone("error")->words, "--"));
    DROP("robotin/05-el-pasillo");
    type("luz: a e");
    assert_null(ui_zone_named(&studio.ui, "warning"));
    press("Check");
    assert_says("warning", "the main program is empty");
}

TEST(the_note_under_the_world_says_what_to_do_next)
{
    write_program("karel/three-steps", "PRIKAZ TOC\nVLEVO-VBOK\nTOC\nKONEC\nTOC\n");
    press("Check");
    assert_says("error", "Not yet.\nLine 3");
    assert_false(says("error", "condition"));
    write_program("karel/calls-itself", "PRIKAZ TOC\nVLEVO-VBOK\nTOC\nKONEC\nTOC\n");
    press("Check");
    assert_says("error", "Recursion needs a condition");
    write_program("karel/put-a-mark", "KROK\nKROK\n");
    text_box_go_to(program_page()->box, 5);
    send((Event){EVENT_KEY, .key = SDLK_F9});
    press("End");
    assert_says("info", "breakpoint on line 2");
    write_program("karel/round-the-corner", "KRK\n");
    assert_null(ui_zone_named(&studio.ui, "hint"));
}

TEST(the_tools_keep_their_places_when_the_text_is_saved)
{
    DROP("karel/three-steps");
    int before = zone("Find")->rect.x;
    press("write STEP");
    press("Check");
    assert_non_null(zone("Saved"));
    assert_int_equal(zone("Find")->rect.x, before);
}

TEST(a_low_window_gives_the_world_the_room_of_the_hint)
{
    write_program("karel/three-steps", "KROK\n");
    assert_says("hint", "Play");
    send((Event){EVENT_KEY, .key = SDLK_ESCAPE});
    press("Hint");
    for (int i = 0; i < 4; i++)
        send((Event){EVENT_KEY, .key = SDLK_PLUS, .ctrl = true});
    ui_draw(&studio.ui, &(Canvas){NULL, 1024, 700, {0, 0, 1024, 700}});
    assert_null(ui_zone_named(&studio.ui, "hint"));
    assert_true(zone("world")->rect.height > 80);
}

TEST(tab_goes_on_from_the_text_that_esc_has_left)
{
    DROP("karel/10-maze");
    send((Event){EVENT_KEY, .key = SDLK_ESCAPE});
    send((Event){EVENT_KEY, .key = SDLK_TAB});
    assert_ptr_equal(ui_focused(&studio.ui), zone("world 1 "));
}

TEST(a_level_opens_on_a_world_that_shows_its_idea)
{
    static const char *const worlds[][2] = {{"karel/the-other-way-round", "mostly-marks.txt"},
                                            {"karel/the-door", "ahead.txt"},
                                            {"karel/10-maze", "winding.txt"},
                                            {"karel/11-sum", "nine.txt"},
                                            {"c/a-variable", "marked.txt"}};
    for (int i = 0; i < COUNT_OF(worlds); i++) {
        DROP(worlds[i][0]);
        const Lesson *lesson = program_page()->lesson;
        assert_string_equal(lesson->exercise.tasks.items[lesson->first_task].name, worlds[i][1]);
    }
}

TEST(every_level_opens_in_each_language_and_its_solution_wins_all_the_stars)
{
    static const char *const languages[] = {"cs", "es", "en"};
    Levels levels = course_levels(arena);
    ARRAY_EACH (const Level, level, levels) {
        const ExerciseFile *solution = exercise_file_with_role(&level->files, ROLE_SOLUTION);
        if (strcmp(level->track, "c") == 0)
            continue; /* It runs in another karelc. */
        const char *id = arena_printf(arena, "%s/%s", level->track, level->name);
        messages_use_language(languages[(level - levels.items) % COUNT_OF(languages)]);
        DROP(id);
        bool has_start = exercise_file_with_role(&level->files, ROLE_START);
        assert_int_equal(document_size(program_page()->box->document) > 0, has_start);
        assert_null(ui_zone_named(&studio.ui, "error"));
        if (!solution)
            continue;
        document_set_text(program_page()->box->document, solution->bytes.start);
        press("Check");
        assert_int_equal(pupil_stars(&studio.pupil, id), MOST_STARS);
    }
}

TEST(the_chooser_lists_folders_first_and_only_the_files_wanted)
{
    static const char *const files[] = {"b/10.karel", "b/2.KAREL", "b/x.doc", "b/.hidden.karel"};
    assert_true(folder_make("b/z") && folder_make("b/gone"));
    for (int i = 0; i < COUNT_OF(files); i++)
        put(files[i], "");
    file_chooser_open(&studio, (FileChoice){"Open a file", ENDING_KAREL, .start = "b"});
    settle();
    assert_true(zone("z") < zone("2.KAREL") && zone("2.KAREL") < zone("10.karel"));
    assert_null(ui_zone_named(&studio.ui, "x.doc"));
    assert_null(ui_zone_named(&studio.ui, ".hidden.karel"));
    assert_true(folder_rename("b/gone", "away"));
    press("gone");
    assert_says("warning", "cannot be opened");
    for (int depth = 0; depth < 50 && ui_zone_named(&studio.ui, "Up"); depth++)
        press("Up");
    assert_null(ui_zone_named(&studio.ui, "Up"));
    assert_null(ui_zone_named(&studio.ui, "warning"));
}

int unit_main(void)
{
    arena = arena_new();
    const struct CMUnitTest tests[] = {
        CASE(a_line_lights_its_action_its_block_or_its_call),
        CASE(a_program_without_end_leaves_the_studio_at_rest),
        CASE(the_c_is_written_again_for_each_run_of_one_text),
        CASE(dropped_files_are_known_in_any_order),
        CASE(a_world_with_a_mistake_is_still_a_world_and_shows_once_it_is_mended),
        CASE(a_new_programs_world_saves_itself),
        CASE(the_two_pars_may_be_met_by_two_programs),
        CASE(check_says_why_a_procedure_alone_does_nothing),
        CASE(the_note_under_the_world_says_what_to_do_next),
        CASE(the_tools_keep_their_places_when_the_text_is_saved),
        CASE(a_low_window_gives_the_world_the_room_of_the_hint),
        CASE(tab_goes_on_from_the_text_that_esc_has_left),
        CASE(a_level_opens_on_a_world_that_shows_its_idea),
        CASE(the_chooser_lists_folders_first_and_only_the_files_wanted),
        CASE(every_level_opens_in_each_language_and_its_solution_wins_all_the_stars),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
