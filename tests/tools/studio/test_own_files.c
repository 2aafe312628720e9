/* A pupil's own program on the studio's page: its encoding, a failure to save it, and leaving it. */
#include "tests/support/studio_driver.h"

static void edit(const char *path)
{
    Work work = work_new();
    work.program = path;
    program_page_open(&studio, &work);
    settle();
}

static bool holds(const char *path, const char *text)
{
    return strcmp(text_of(path), text) == 0;
}

TEST(an_old_file_keeps_its_encoding_until_it_lacks_a_letter)
{
    edit(put("old.karel", "POLO\xA6\r\n"));
    assert_string_equal(zone("CP852")->words, "POLOŽ");
    press("CP852");
    press_key(SDLK_END);
    write_keys(";á");
    press_with_ctrl(SDLK_s);
    AWAIT(holds("old.karel", "POLO\xA6;\xA0\r\n"));
    write_keys("ñ");
    press_with_ctrl(SDLK_s);
    AWAIT(shows("Save in UTF-8"));
    press("Save in UTF-8");
    AWAIT(holds("old.karel", "\xEF\xBB\xBFPOLOŽ;áñ\r\n"));
}

TEST(a_folder_that_has_gone_is_an_error_until_it_is_back)
{
    assert_true(folder_make("stick"));
    edit("stick/a.karel");
    write_keys("KROK");
    assert_int_equal(rename("stick", "elsewhere"), 0);
    press_with_ctrl(SDLK_s);
    AWAIT(shows("Go on writing"));
    press("Go on writing");
    assert_true(says("error", "Cannot save a.karel: no such file or folder"));
    assert_true(folder_make("stick"));
    press("Choose what to do");
    press("Try again");
    AWAIT(holds("stick/a.karel", "KROK"));
}

TEST(leaving_asks_about_unsaved_text)
{
    edit("a.karel");
    write_keys("KROK");
    press("go back");
    assert_true(says("dialog", "Save your changes to a.karel?"));
    press_key(SDLK_ESCAPE);
    write_keys("\nSTOP");
    press("go back");
    press("Save");
    assert_non_null(zone("go on"));
    AWAIT(holds("a.karel", "KROK\nSTOP"));
}

static void share(const char *what)
{
    press(what);
    choose_folder("shared");
    press("OK");
}

TEST(a_program_is_shared_as_files_and_none_is_replaced)
{
    assert_true(folder_make("shared"));
    put("walk.txt", ">..\n");
    DROP(put("walk.karel", "KROK\n"));
    press("Share");
    share("The program");
    share("The program");
    share("Its world");
    share("The program in C");
    share("A picture of the world");
    assert_true(holds("shared/walk.karel", "KROK\n") && holds("shared/walk (2).karel", "KROK\n"));
    assert_non_null(strstr(text_of("shared/walk.txt"), ">.."));
    assert_non_null(strstr(text_of("shared/walk.c"), "karel_step();"));
    assert_true(starts_with(text_of("shared/walk.png"), "\x89PNG"));
}

int unit_main(void)
{
    arena = arena_new();
    const struct CMUnitTest tests[] = {
        CASE(an_old_file_keeps_its_encoding_until_it_lacks_a_letter),
        CASE(a_folder_that_has_gone_is_an_error_until_it_is_back),
        CASE(a_program_is_shared_as_files_and_none_is_replaced),
        CASE(leaving_asks_about_unsaved_text),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
