/* A pupil's ways through the studio, from a start to a start. */
#include "tests/support/studio_driver.h"

static const char TIDIES[] =
    "DOKUD NENI ZED\nKDYZ JE ZNACKA\nZVEDNI\nJINAK\nKROK\nKONEC\nKONEC\nDOKUD JE ZNACKA\nZVEDNI\nKONEC";
static const char TIDIES_TWENTY_SQUARES[] =
    "DOKUD JE ZNACKA\nZVEDNI\nKONEC\nOPAKUJ 20\nKDYZ NENI ZED\nKROK\nDOKUD JE ZNACKA\nZVEDNI\nKONEC\nKONEC\nKONEC";

static long long steps_shown(void)
{
    return strtoll(strstr(studio.ui.title, "step ") + strlen("step "), NULL, 10);
}

TEST(from_the_first_start_to_the_next_level_and_back_after_a_restart)
{
    DROP("karel/three-steps");
    assert_true(title_has("1. Three steps"));
    assert_true(shows("write STEP") && !shows("write PUT") && !shows("Conditions"));
    press("write STEP");
    press("write STEP");
    press("Check");
    assert_says("error", "must end at the flag");
    press("write STEP");
    press("Check");
    press("Next level");
    assert_true(title_has("2. Round the corner"));

    press("go back");
    DROP("karel/07-tidy-up");
    press("Hint");
    assert_says("hint text", "Hint 1 of 2");
    press("text");
    retype(TIDIES_TWENTY_SQUARES);
    press_key(SDLK_F8);
    assert_true(zone("world 5 ✗")->lit && shows("world 4 ✓"));
    assert_says("error", "a new world");
    assert_true(title_has("goal not met at step"));
    long long steps = steps_shown();
    press_key(SDLK_F6);
    assert_true(title_has(arena_printf(arena, "paused at step %lld ", steps - 1)));
    retype(TIDIES);
    press_key(SDLK_F8);
    press("Stay here");
    assert_true(shows("world 5 ✓"));
    press_key(SDLK_F8);
    assert_true(shows("Next level"));
    press_key(SDLK_RETURN);
    assert_null(program_page_on_top()); /* It was its chapter's last. */
    DROP("karel/the-door");
    assert_true(title_has("27. The door"));
    retype("KROK");
    AWAIT(strstr(text_of(pupil_path(&studio.pupil, arena, COURSE_WORK, "the-door", ".karel")), "KROK"));

    restart();
    assert_says("go on", "Go on with level 27");
    assert_says("karel/three-steps", "★3");
    assert_says("karel/07-tidy-up", "★3");
    press_key(SDLK_RETURN);
    assert_true(title_has("27. The door: paused"));
    press_key(SDLK_F8);
    assert_says("error", "Not yet");
}

static int pixels_of(Colour colour)
{
    Canvas canvas = {ARENA_NEW(arena, Colour, 1280 * 700), 1280, 700, {0, 0, 1280, 700}};
    ui_draw(&studio.ui, &canvas);
    int count = 0;
    for (int i = 0; i < canvas.width * canvas.height; i++)
        count += (canvas.pixels[i] & 0xFFFFFF) == colour;
    return count;
}

TEST(the_preview_follows_the_text_and_can_be_switched_off)
{
    DROP("new.karel", put("yard.txt", ">....\n"));
    retype("KROK\nKROK");
    assert_true(pixels_of(mixed(PATH, BLUE, 0.3)) > 100 && pixels_of(LIT_PATH) > 100);
    press_key(SDLK_RETURN);
    assert_int_equal(pixels_of(LIT_PATH), 0);
    press("Show the path");
    assert_true(pixels_of(mixed(PATH, BLUE, 0.3)) < 100);
    assert_non_null(strstr(text_of(studio.pupil.settings.path), "preview: 0"));

    press_with_ctrl(SDLK_q);
    assert_true(shows("Don't save"));
    assert_false(file_exists("new.karel"));
    press("Save");
    AWAIT(studio.ui.done);
    assert_string_equal(text_of("new.karel"), "KROK\nKROK\n");
}

TEST(a_hand_out_is_solved_found_again_and_handed_in)
{
    ZipMembers members = {0};
    const Level *level = course_find(course_levels(arena), "04-to-the-wall");
    ARRAY_EACH (const ExerciseFile, file, level->files.list)
        ARRAY_PUSH(arena, members, (ZipMember){file->name, file->bytes, NULL});
    assert_true(save_bytes("downloads/zeď (1).zip", zip_pack(arena, members)));
    DROP("downloads/zeď (1).zip");
    retype("PRIKAZ JDI\nKDYZ JE ZED\nPOLOZ\nJINAK\nKROK\nJDI\nKONEC\nKONEC\nJDI");
    press_key(SDLK_F8);
    press("Stay here");
    assert_true(file_remove("downloads/zeď (1).zip"));

    restart();
    const char *without_name = arena_printf(arena, "%s", studio.pupil.folder);
    assert_says("zeď.zip", "★2");
    press("zeď.zip");
    assert_true(title_has("To the wall: paused"));
    press("Hand in");
    write_keys("Jana K\n");
    assert_says("success", "Jana K.zip");
    ZipMembers handed_in = {0};
    Bytes zip = read_bytes(arena, folder_path(arena, studio.pupil.work_folder, "Jana K.zip"));
    assert_null(zip_unpack(arena, zip, &(size_t){0}, &handed_in));
    assert_int_equal(handed_in.count, 3);
    assert_string_equal(handed_in.items[0].name, "zeď.karel");
    assert_string_equal(handed_in.items[1].name, "hand-in.ini");
    assert_false(file_exists(without_name));
}

TEST(a_folder_that_cannot_be_written_is_told_at_once_and_another_is_chosen)
{
    Notes *settings = &studio.pupil.settings;
    assert_true(folder_make("blocked"));
    assert_true(notes_set(settings, "folder", file_real_path(arena, put("blocked/Eva", ""))));
    assert_true(notes_set(settings, "language", "cs"));
    assert_true(folder_make("stick/karelc/Petr"));
    put("stick/karelc/Petr/progress.ini", "stars karel/three-steps: 2\n");
    restart();
    assert_says("warning", "nejde uložit");
    press("Choose another folder");
    press("stick");
    press("Choose this folder");
    press("Petr");
    assert_says("karel/three-steps", "★2");
    press("language");
    press("Español");
    assert_says("go on", "nivel 2");

    messages_use_language("en");
    restart();
    assert_true(title_has("¿Quién eres?"));
    assert_true(shows("Eva") && shows("Petr"));
}

int unit_main(void)
{
    arena = arena_new();
    const struct CMUnitTest tests[] = {
        CASE(from_the_first_start_to_the_next_level_and_back_after_a_restart),
        CASE(the_preview_follows_the_text_and_can_be_switched_off),
        CASE(a_hand_out_is_solved_found_again_and_handed_in),
        CASE(a_folder_that_cannot_be_written_is_told_at_once_and_another_is_chosen),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
