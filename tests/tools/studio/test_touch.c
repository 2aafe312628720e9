/* One table of sizes lays out every page for fingers, on a tablet that is held either way. */
#include "tests/support/studio_driver.h"

enum { FINGER = 44 };

static const Sizes for_fingers = {
    .tight_gap = 5,
    .gap = 10,
    .wide_gap = 20,
    .line = 22,
    .control = FINGER,
    .item = 48,
    .card = 84,
    .picture = 170,
    .side = 190,
    .pane = 330,
    .dialog = 540,
    .page = 960,
    .narrow = 900,
    .least_scale = 1,
};

static void lay_out(int width, int height)
{
    ui_draw(driven, &(Canvas){NULL, width, height, {0, 0, width, height}});
}

static void assert_can_be_touched(const Zone *button)
{
    Rect rect = button->rect;
    bool in_view = button->scroll || memcmp(&button->shown, &rect, sizeof rect) == 0;
    if (rect.width < FINGER || rect.height < FINGER || !in_view)
        fail_msg("%s is %d by %d at %d,%d in %s, %d wide", button->area.name, rect.width, rect.height, rect.x, rect.y,
                 driven->title, driven->canvas.width);
}

static void assert_page_suits_fingers(void)
{
    static const Rect screens[] = {{.width = 768, 1024}, {.width = 1024, 768}};
    driven->sizes = &for_fingers;
    settle();
    for (int i = 0; i < COUNT_OF(screens); i++) {
        lay_out(screens[i].width, screens[i].height);
        int buttons = 0;
        ARRAY_EACH (const Zone, each, driven->zones)
            if (each->kind == ZONE_BUTTON) {
                assert_can_be_touched(each);
                buttons++;
            }
        assert_true(buttons > 0);
    }
}

static void visit(const char *button)
{
    press(button);
    assert_page_suits_fingers();
}

TEST(the_pupils_pages_suit_fingers)
{
    assert_page_suits_fingers();
    visit("language");
    assert_ptr_equal(ui_focused(driven), zone("Done"));
    visit("Done");
    visit("who");
    visit("Choose another folder");
    visit("go back");
    visit("go back");
    visit("go on");
    visit("Keys and mouse");
    visit("Close");
    visit("Hint");
    write_keys("KROK\nKROK\nKROK");
    visit("Check");
    visit("Stay here");
    visit("Hand in");
}

TEST(a_program_of_ones_own_suits_fingers)
{
    DROP(put("own.karel", "DVA\nPRIKAZ DVA\nKROK\nKORK\nKONEC\n"));
    assert_page_suits_fingers();
    replace_program("DVA\nPRIKAZ DVA\nKROK\nKONEC\n");
    visit("Step");
    visit("Show the program in C");
    visit("Edit world");
    press("Run");
    DROP("c/counting");
    assert_page_suits_fingers();
}

TEST(the_teachers_pages_suit_fingers)
{
    visit("For teachers");
    visit("New, for Karel");
    write_keys("Wall\n");
    assert_page_suits_fingers();
    visit("Worlds");
    visit("Solution");
    visit("Patterns");
    visit("Corridors");
    visit("Requirements");
    visit("Hand out and grade");
}

TEST(on_an_upright_tablet_the_world_goes_under_the_program)
{
    driven->sizes = &for_fingers;
    press("go on");
    Rect text = zone("text")->rect;
    assert_true(zone("world")->rect.x >= text.x + text.width);
    lay_out(768, 1024);
    text = zone("text")->rect;
    assert_true(zone("world")->rect.y >= text.y + text.height);
    assert_true(zone("world")->rect.height >= FINGER && text.height >= 4 * FINGER);
}

int unit_main(void)
{
    arena = arena_new();
    const struct CMUnitTest tests[] = {
        CASE(the_pupils_pages_suit_fingers),
        CASE(a_program_of_ones_own_suits_fingers),
        CASE(the_teachers_pages_suit_fingers),
        CASE(on_an_upright_tablet_the_world_goes_under_the_program),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
