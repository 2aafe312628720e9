/* The widget kit, on a screen of its own, and a world drawn with no App. */
#include "runtime/view/pictures.h"
#include "tests/support/unit.h"

enum { ROWS = 30, ASK = 100, ANSWER, CANCEL };

static Ui ui;
static Canvas canvas;

static struct {
    int pressed, margin, open_tab;
    int keys_in_field, keys_left_over;
    bool asks;
    Scroll scroll;
} screen;

static void obey(__attribute__((unused)) void *target, int command, int value)
{
    screen.pressed = command;
    screen.asks = command == ASK;
    screen.open_tab = value;
}

static Handler handler(int command, int value)
{
    return (Handler){obey, NULL, command, value};
}

static bool count_key(void *count, const Event *event)
{
    bool counts = (event->kind == EVENT_KEY && event->key == SDLK_a) || event->tap;
    *(int *)count += counts;
    return counts;
}

static void draw(__attribute__((unused)) void *self, Ui *own)
{
    Layout page = ui_column(own, rect_inset(own->canvas.clip, screen.margin), GAP_NONE);
    ui_listen(own, count_key, &screen.keys_left_over);
    ui_area(own, layout_next(&page, 40), (Area){"field", count_key, &screen.keys_in_field, .focus = FOCUS_TYPING});
    ui_button(own, layout_next(&page, 40), &(Button){.text = "ask", .handler = handler(ASK, 0), .key = SDLK_q});
    Layout list = ui_list_begin(own, layout_next(&page, 200), GAP_NONE, &screen.scroll);
    Button tabs[ROWS];
    for (int i = 0; i < ROWS; i++) {
        ui_button(
            own, layout_next(&list, 40),
            &(Button){.text = arena_printf(own->arena, "row %d", i), .handler = handler(i, 0), .disabled = i == 1});
        tabs[i] = (Button){
            .text = arena_printf(own->arena, "tab %d", i), .handler = handler(-1, i), .lit = i == screen.open_tab};
    }
    ui_list_end(&list, &screen.scroll);
    ui_tabs(own, layout_next(&page, 40), tabs, ROWS);
    if (screen.asks)
        ui_question(own, "?", NULL, &(Button){.text = "answer", .handler = handler(ANSWER, 0)}, 1, handler(CANCEL, 0));
}

static int reset(__attribute__((unused)) void **unused)
{
    ui_free(&ui);
    ui = (Ui){.screen.draw = draw};
    memset(&screen, 0, sizeof screen);
    canvas_resize(&canvas, 1024, 768);
    ui_draw(&ui, &canvas);
    return 0;
}

static void send(Event event)
{
    ui_send(&ui, &event);
    ui_draw(&ui, &canvas);
}

static void press(SDL_Keycode key, int times)
{
    while (times-- > 0)
        send((Event){EVENT_KEY, .key = key});
}

static void click(const char *name)
{
    send((Event){EVENT_PRESS, .at = rect_centre(ui_zone_named(&ui, name)->rect), .button = SDL_BUTTON_LEFT});
}

TEST(a_click_goes_by_the_present_layout_and_not_the_last_frame)
{
    screen.margin = 80;
    click("row 2");
    assert_int_equal(screen.pressed, 0);
    click("row 2");
    assert_int_equal(screen.pressed, 2);
    Spot above = rect_centre(ui_zone_named(&ui, "row 2")->rect);
    above.y -= ui_zone_named(&ui, "row 2")->rect.height;
    send((Event){EVENT_PRESS, .at = above, .button = SDL_BUTTON_LEFT});
    click("row 9");
    assert_int_equal(screen.pressed, 2); /* One is disabled, and the other is scrolled out of view. */
}

TEST(the_focus_skips_what_is_disabled_and_is_scrolled_into_view)
{
    press(SDLK_TAB, 4);
    assert_string_equal(ui_focused(&ui)->area.name, "row 2");
    press(SDLK_TAB, 20);
    press(SDLK_UP, 1);
    assert_int_equal(ui_focused(&ui)->shown.height, 40);
    press(SDLK_RETURN, 1);
    assert_int_equal(screen.pressed, 21);
}

TEST(arrows_go_down_a_list_to_its_end_before_they_leave_it)
{
    press(SDLK_TAB, 3);
    press(SDLK_DOWN, ROWS - 2);
    assert_string_equal(ui_focused(&ui)->area.name, "row 29");
    press(SDLK_DOWN, 1);
    assert_memory_equal(ui_focused(&ui)->area.name, "tab", 3);
}

TEST(letters_type_only_while_the_text_has_the_focus)
{
    click("field");
    click("row 0");
    press(SDLK_a, 1);
    press(SDLK_q, 1);
    send((Event){EVENT_SHIFT, .tap = true});
    assert_true(screen.keys_in_field == 1 && screen.keys_left_over == 0 && !screen.asks);
    press(SDLK_ESCAPE, 1);
    press(SDLK_a, 1);
    press(SDLK_q, 1);
    assert_true(screen.keys_in_field == 1 && screen.keys_left_over == 1 && screen.asks);
}

TEST(a_dialog_takes_the_focus_and_gives_it_back)
{
    click("field");
    click("ask");
    assert_null(ui_zone_named(&ui, "field"));
    press(SDLK_a, 1);
    press(SDLK_TAB, 3);
    press(SDLK_RETURN, 1);
    assert_int_equal(screen.pressed, ANSWER);
    click("ask");
    press(SDLK_ESCAPE, 1);
    assert_int_equal(screen.pressed, CANCEL);
    press(SDLK_a, 1);
    assert_true(screen.keys_in_field == 1 && screen.keys_left_over == 0);
}

TEST(the_second_click_of_two_does_not_close_the_dialog_that_the_first_opened)
{
    Spot at = rect_centre(ui_zone_named(&ui, "ask")->rect);
    for (int clicks = 1; clicks <= 2; clicks++)
        send((Event){EVENT_PRESS, .at = at, .button = SDL_BUTTON_LEFT, .clicks = clicks});
    assert_true(screen.asks);
    send((Event){EVENT_PRESS, .at = at, .button = SDL_BUTTON_LEFT, .clicks = 1});
    assert_false(screen.asks);
}

TEST(every_tab_can_be_reached_and_the_open_one_shows)
{
    for (int page = 0; page < ROWS && ui_zone_named(&ui, "›"); page++)
        click("›");
    assert_non_null(ui_zone_named(&ui, "tab 29"));
    assert_null(ui_zone_named(&ui, "tab 0"));
    assert_true(ui_zone_named(&ui, arena_printf(ui.arena, "tab %d", screen.open_tab))->lit);
}

TEST(text_grows_only_as_far_as_it_fits_and_shrinks_at_the_first_asking)
{
    for (int i = 0; i < 20; i++)
        send((Event){EVENT_KEY, SDLK_PLUS, .ctrl = true});
    double largest = ui.scale;
    assert_true(largest > 1.2 && canvas.width / largest >= 800);
    send((Event){EVENT_KEY, SDLK_MINUS, .ctrl = true});
    assert_true(ui.scale < largest);
}

TEST(paragraphs_break_at_spaces_at_line_ends_and_inside_a_word_too_long)
{
    Pen pen = {16, .mono = true};
    Rect four = {.width = (int)font_width(pen, "1234")};
    assert_int_equal(font_paragraph(NULL, pen, four, 0, "žluť kůň"), 2);
    assert_int_equal(font_paragraph(NULL, pen, four, 0, "a\n\nb"), 3);
    assert_int_equal(font_paragraph(NULL, pen, four, 0, "123456789"), 3);
    assert_int_equal(font_paragraph(NULL, pen, (Rect){0}, 0, "ab"), 2);
}

static int count_pixels(Colour colour)
{
    int count = 0;
    for (int i = 0; i < canvas.width * canvas.height; i++)
        count += canvas.pixels[i] == colour;
    return count;
}

TEST(a_preview_lights_its_part_of_the_path_at_any_size_of_world)
{
    static const int sides[] = {4, 60, 1000};
    PathStep steps[] = {{{1, 2}, HEADING_NORTH, false}, {{2, 2}, HEADING_EAST, false}, {{3, 2}, HEADING_EAST, false}};
    for (int i = 0; i < COUNT_OF(sides); i++) {
        ui_begin(&ui, &canvas, 1);
        World *world = world_new(ui.arena, KAREL_LANGUAGE_KAREL, sides[i], sides[i]);
        WorldView view = {world, .preview = &(PathPreview){steps, .count = COUNT_OF(steps)}, .is_goal = true};
        world->any_robot = true;
        for (int lit = 0; lit <= 1; lit++) {
            steps[2].lit = lit;
            canvas_fill(&canvas, canvas.clip, WHITE);
            draw_world(&ui, canvas.clip, &view);
            assert_true((lit || count_pixels(mixed(PATH, BLUE, 0.3)) > 0) && (count_pixels(LIT_PATH) > 0) == lit);
        }
        Bytes png = pictures_world_png(ui.arena, &view, 200);
        assert_memory_equal(png.start + 12, "IHDR\0\0\0", 7);
        assert_in_range((unsigned char)png.start[19], 150, 200);
    }
}

int unit_main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(a_click_goes_by_the_present_layout_and_not_the_last_frame, reset),
        cmocka_unit_test_setup(the_focus_skips_what_is_disabled_and_is_scrolled_into_view, reset),
        cmocka_unit_test_setup(arrows_go_down_a_list_to_its_end_before_they_leave_it, reset),
        cmocka_unit_test_setup(letters_type_only_while_the_text_has_the_focus, reset),
        cmocka_unit_test_setup(a_dialog_takes_the_focus_and_gives_it_back, reset),
        cmocka_unit_test_setup(the_second_click_of_two_does_not_close_the_dialog_that_the_first_opened, reset),
        cmocka_unit_test_setup(every_tab_can_be_reached_and_the_open_one_shows, reset),
        cmocka_unit_test_setup(text_grows_only_as_far_as_it_fits_and_shrinks_at_the_first_asking, reset),
        cmocka_unit_test_setup(paragraphs_break_at_spaces_at_line_ends_and_inside_a_word_too_long, reset),
        cmocka_unit_test_setup(a_preview_lights_its_part_of_the_path_at_any_size_of_world, reset),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
