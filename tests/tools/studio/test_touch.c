/* Fingers, the on-screen keyboard and the mirror for screen readers, on a tablet that is held either way. */
#include "runtime/text/text.h"
#include "tests/support/studio_driver.h"

enum { FINGER = 44, OVER_KEYBOARD = 240 };

/* The last two are the least that a browser's bars leave. */
static const Rect screens[] = {
    {.width = 768, 1024}, {.width = 1024, 768}, {.width = 1366, 768}, {.width = 768, 900}, {.width = 1024, 600}};
static double now = 1;
static Keyboard keyboard; /* as the last touch would have it */

static void lay_out(int width, int height)
{
    ui_draw(driven, &(Canvas){NULL, width, height, {0, 0, width, height}});
}

static void use_tablet(void)
{
    driven->for_fingers = driven->in_browser = true;
    driven->density = 1;
    studio.warning = "The first visit has a line under each page.";
    settle();
}

static void pass(double seconds)
{
    for (double end = now + seconds; now < end;)
        ui_follow_finger(driven, now += 1.0 / 60);
}

static void touch(Touch what, Spot at, double seconds_after)
{
    keyboard = ui_touch(driven, what, at);
    pass(seconds_after);
    driven->screen.tick(driven->screen.self, 0);
    ui_lay_out(driven);
}

static void hold(Spot at, double seconds)
{
    touch(TOUCH_DOWN, at, seconds);
    touch(TOUCH_UP, at, 0.5);
}

static void tap(const char *name)
{
    hold(rect_centre(zone(name)->shown), 0.1);
}

/* It stops before it is lifted. */
static void swipe(Spot from, Spot by)
{
    Spot to = {from.x + by.x, from.y + by.y};
    touch(TOUCH_DOWN, from, 0.05);
    touch(TOUCH_MOVE, to, 0.5);
    touch(TOUCH_UP, to, 0.5);
}

static void assert_can_be_touched(const Zone *target)
{
    Rect rect = target->rect;
    bool in_view = target->scroll || memcmp(&target->shown, &rect, sizeof rect) == 0;
    if (rect.width < FINGER || rect.height < FINGER || !in_view)
        fail_msg("%s is %d by %d at %d,%d in %s, %d wide", target->area.name, rect.width, rect.height, rect.x, rect.y,
                 driven->title, driven->canvas.width);
}

static void assert_keyboard_leaves_caret(Zone field, Rect screen)
{
    Handler before = driven->focus;
    ui_focus_button(driven, field.handler);
    lay_out(screen.width, screen.height);
    lay_out(screen.width, OVER_KEYBOARD);
    assert_true(ui_is_typing(driven));
    Rect caret = driven->typed.caret;
    if (rect_overlap(caret, ui_focused(driven)->shown).height < caret.height)
        fail_msg("the keyboard hides a caret in %s, %d wide", driven->title, screen.width);
    driven->focus = before;
    lay_out(screen.width, screen.height);
}

static void assert_suits(Rect screen)
{
    lay_out(screen.width, screen.height);
    int targets = 0;
    for (int i = driven->first_live; i < driven->zones.count; i++) {
        Zone each = driven->zones.items[i];
        if (each.kind == ZONE_BUTTON || each.area.focus == FOCUS_TYPING || each.area.pointer == POINTER_HAND) {
            assert_can_be_touched(&each);
            targets++;
        }
        if (each.area.focus == FOCUS_TYPING)
            assert_keyboard_leaves_caret(each, screen);
    }
    assert_true(targets > 0);
    Mirror mirror = ui_mirror(driven);
    ARRAY_EACH (const Mirrored, item, mirror)
        if (!*item->text && !*item->label)
            fail_msg("something at %d,%d has no words in %s", item->rect.x, item->rect.y, driven->title);
}

static void assert_page_suits_fingers(void)
{
    static const char *const languages[] = {"cs", "es", "en"};
    use_tablet();
    for (int i = 0; i < COUNT_OF(languages); i++) {
        messages_use_language(languages[i]);
        for (int j = 0; j < COUNT_OF(screens); j++)
            assert_suits(screens[j]);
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
    press("Done");
    visit("who");
    visit("Choose another folder");
    press("go back");
    press("go back");
    visit("programs");
    visit("New program for Karel");
    press_key(SDLK_ESCAPE);
    press("karel");
    visit("go on");
    visit("Help");
    visit("Keys and mouse");
    press("Close");
    visit("Hint");
    write_keys("KROK\nKROK\nKROK");
    visit("Check");
    press("Stay here");
    visit("Versions");
    press("Cancel");
    visit("Hand in");
    give_name("Eva");
    assert_page_suits_fingers();
}

TEST(programs_suit_fingers)
{
    DROP(put("own.karel", "DVA\nPRIKAZ DVA\nKROK\nKORK\nKONEC\n"));
    assert_page_suits_fingers();
    replace_program("DVA\nPRIKAZ DVA\nKROK\nKONEC\n");
    visit("Step");
    visit("Show the program in C");
    press("Show the program in C");
    visit("Edit world");
    press("Run");
    press_with_ctrl(SDLK_s);
    visit("Share");
    DROP("karel/10-maze");
    replace_program("OPAKUJ 3\nKROK\nKONEC\n");
    text_box_go_to(program_page()->box, 0);
    visit("Check");
    visit("Find");
    press("Stop searching");
    retype("OPAKUJ 3\nK");
    assert_non_null(zone("completions"));
    assert_page_suits_fingers();
    DROP("robotin/15-el-laberinto");
    visit("Hint");
    DROP("c/counting");
    replace_program(
        "#include <stdio.h>\nvoid karel_main(void)\n{\n    int n = printf(\"n?\\n\");\n    scanf(\"%d\", &n);\n}\n");
    press("Play");
    AWAIT(shows("No more input"));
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
    write_keys("KROK\n");
    visit("Patterns");
    visit("Corridors");
    visit("Requirements");
    visit("Starting program");
    visit("Hand out and grade");
    assert_true(folder_make("7A/Eva") && folder_make("7A/Jan"));
    put("7A/Eva/three-steps.karel", "KROK\nKROK\nKROK\n");
    put("7A/Jan/three-steps.karel", "KROK\n");
    DROP("karel/three-steps");
    DROP("7A");
    AWAIT(says("success", "7A"));
    assert_page_suits_fingers();
    visit("Show to the class");
    press("go back");
    visit("Look at each pupil, and set marks");
    visit("Jan");
}

TEST(the_pages_of_a_term_and_a_contest_suit_fingers)
{
    assert_true(folder_make("7B/Eva") && folder_make("7B/Jan"));
    put("7B/Eva/01-primera-luz.robotin", "a a e");
    put("7B/Jan/02-la-esquina.robotin", "a");
    press("For teachers");
    press("New, for Robotín");
    write_keys("Luz\n");
    visit("Requirements");
    press("go back");
    visit("robotin");
    press("Grade all levels…");
    choose_folder("7B");
    AWAIT(says("success", "7B"));
    assert_page_suits_fingers();
    press("Rank by memory");
    AWAIT(says("success", "7B"));
    assert_page_suits_fingers();
}

static void open_long_program(void)
{
    use_tablet();
    const char *text = "";
    for (int i = 0; i < 100; i++)
        text = arena_printf(arena, "%sVLEVO-VBOK\n", text);
    DROP(put("long.karel", text));
}

TEST(on_an_upright_tablet_the_world_goes_under_the_program)
{
    use_tablet();
    press("go on");
    Rect text = zone("text")->rect;
    assert_true(zone("world")->rect.x >= text.x + text.width);
    lay_out(768, 1024);
    text = zone("text")->rect;
    assert_true(zone("world")->rect.y >= text.y + text.height);
}

TEST(a_drag_scrolls_by_its_own_length_and_presses_nothing)
{
    open_long_program();
    TextBox *box = program_page()->box;
    swipe(spot_in("text", 0.5, 0.9), (Spot){3, -200});
    assert_int_equal(box->pane->scroll.offset, 200);
    assert_false(document_can_undo(box->document) || box->document->cursor > 0 || keyboard != KEYBOARD_STAYS);
    tap("Show the program in C");
    const CodePane *c = &program_page()->app.viewport.c_pane;
    int top = c->top;
    swipe(spot_in("c", 0.5, 0.9), (Spot){0, -3 * c->line_height});
    assert_int_equal(c->top, top + 3);
}

TEST(a_palette_that_is_too_long_scrolls_and_its_cards_leave_it_sideways)
{
    use_tablet();
    const char *text = "KROK\n";
    for (int i = 0; i < 40; i++)
        text = arena_printf(arena, "%sPRIKAZ P%d\nKONEC\n", text, i);
    DROP(put("many.karel", text));
    swipe(spot_in("write POLOZ", 0.5, 0.5), (Spot){0, -30});
    assert_int_equal(program_page()->box->palette.scroll.offset, 30);
    Spot from = spot_in("write POLOZ", 0.5, 0.5);
    Spot to = spot_in("tile 1", 2, 0.2);
    swipe(from, (Spot){to.x - from.x, to.y - from.y});
    assert_true(starts_with(typed(), "POLOZ\nKROK\n"));
    swipe(spot_in("tile 1", 0.5, 0.7), (Spot){0, FINGER});
    assert_true(starts_with(typed(), "KROK\nPOLOZ\n"));
}

TEST(in_a_low_window_a_drag_reaches_the_end_of_a_list)
{
    use_tablet();
    lay_out(1024, 300);
    for (int i = 0; i < 40; i++)
        swipe((Spot){500, 280}, (Spot){0, -250});
    const Zone *last = zone("karel/deeper-and-deeper ending");
    assert_int_equal(last->shown.height, last->rect.height);
}

TEST(a_flick_glides_until_a_touch_stops_it)
{
    open_long_program();
    const TextPane *pane = program_page()->box->pane;
    Spot at = spot_in("text", 0.5, 0.9);
    touch(TOUCH_DOWN, at, 0.01);
    for (int i = 1; i <= 5; i++)
        touch(TOUCH_MOVE, (Spot){at.x, at.y - 30 * i}, 0.01);
    touch(TOUCH_UP, at, 0.1);
    int offset = pane->scroll.offset;
    assert_in_range(offset, 220, 400);
    hold(at, 0.1);
    assert_int_equal(pane->scroll.offset, offset);
    assert_false(keyboard != KEYBOARD_STAYS || driven->finger.state != FINGER_AWAY);
}

TEST(only_a_tap_in_text_raises_the_keyboard)
{
    settle();
    tap("go on");
    assert_true(driven->for_fingers && keyboard == KEYBOARD_STAYS);
    const struct {
        const char *name;
        Keyboard keyboard;
    } taps[] = {{"write STEP", KEYBOARD_STAYS}, {"tile 1", KEYBOARD_STAYS}, {"text", KEYBOARD_RISES},
                {"Undo", KEYBOARD_STAYS},       {"Hint", KEYBOARD_FALLS},   {"Find", KEYBOARD_RISES}};
    for (int i = 0; i < COUNT_OF(taps); i++) {
        tap(taps[i].name);
        assert_int_equal(keyboard, taps[i].keyboard);
    }
}

TEST(a_resting_finger_selects_a_word_or_explains_a_button)
{
    open_long_program();
    hold(spot_in("text", 0.3, 0.5), 0.6);
    tap("Cut (Ctrl+X)");
    assert_int_equal(strlen(typed()), 100 * strlen("VLEVO-VBOK\n") - strlen("VLEVO-VBOK"));
    hold(spot_in("Undo", 0.5, 0.5), 0.6);
    assert_false(shows("Redo"));
    tap("Undo");
    assert_true(shows("Redo"));
}

TEST(a_finger_paints_walls_and_after_a_rest_moves_the_world)
{
    open_long_program();
    tap("Edit world");
    const App *app = &program_page()->app;
    swipe(spot_in("world", 0.5, 0.1), (Spot){0, 3 * app->viewport.camera.shown_side});
    assert_int_equal(world_count(editor_world(app->editor), KAREL_WALL), 4);
    for (int i = 0; i < 3; i++)
        tap("Zoom in");
    double before = app->viewport.camera.centre.y;
    Spot at = spot_in("world", 0.5, 0.5);
    touch(TOUCH_DOWN, at, 0.6);
    touch(TOUCH_MOVE, (Spot){at.x, at.y + 50}, 0.1);
    touch(TOUCH_UP, at, 0.1);
    assert_true(app->viewport.camera.centre.y < before);
    assert_int_equal(world_count(editor_world(app->editor), KAREL_WALL), 4);
}

static Mirrored mirrored(MirrorRole role, const char *text)
{
    settle();
    Mirror mirror = ui_mirror(driven);
    ARRAY_EACH (const Mirrored, item, mirror)
        if (item->role == role && strstr(item->text, text))
            return *item;
    fail_msg("the mirror lacks %s", text);
    return (Mirrored){0};
}

TEST(a_level_is_solved_through_the_mirror)
{
    use_tablet();
    ui_press_mirrored(driven, mirrored(MIRROR_BUTTON, "Start with level 1").id);
    settle();
    mirrored(MIRROR_TEXT, arena_text(arena, zone("task")->words));
    for (int i = 0; i < 3; i++) {
        ui_press_mirrored(driven, mirrored(MIRROR_BUTTON, "STEP").id);
        ui_press_mirrored(driven, mirrored(MIRROR_BUTTON, "Check").id);
        mirrored(MIRROR_NEWS, i < 2 ? "Not yet" : "Your program works");
    }
    mirrored(MIRROR_NEWS, "★3");
    ui_press_mirrored(driven, mirrored(MIRROR_BUTTON, "Stay here").id);
    assert_string_equal(mirrored(MIRROR_FIELD, "STEP\nSTEP\nSTEP").label, "Program");
}

TEST(a_mistakes_sentence_is_whole_on_an_upright_projector)
{
    assert_true(folder_make("7C/Jan"));
    put("7C/Jan/put-a-mark.karel", "POLOZ\n");
    use_tablet();
    DROP("karel/put-a-mark");
    DROP("7C");
    AWAIT(shows("Show to the class"));
    press("Show to the class");
    lay_out(768, 1024);
    Mirror mirror = ui_mirror(driven);
    int titles = 0;
    ARRAY_EACH (const Mirrored, item, mirror) {
        if (strcmp(arena_printf(arena, "%s - karelc", item->text), driven->title) != 0)
            continue;
        int needed = ui_paragraph_height(ui_bold(driven, TEXT_NORMAL, INK), item->rect.width, item->text);
        assert_in_range(needed, driven->size.control + 1, item->rect.height);
        titles++;
    }
    assert_int_equal(titles, 1);
}

TEST(fingers_are_told_of_no_keys)
{
    driven->for_fingers = true;
    DROP(put("keys.karel", "KORK\n"));
    press("Play");
    assert_null(strstr(zone("repair")->words, "F2"));
    press("repair");
    press("Edit world");
    press("Mark");
    assert_says("hint", "Tap");
}

int unit_main(void)
{
    arena = arena_new();
    const struct CMUnitTest tests[] = {
        CASE(the_pupils_pages_suit_fingers),
        CASE(programs_suit_fingers),
        CASE(the_teachers_pages_suit_fingers),
        CASE(the_pages_of_a_term_and_a_contest_suit_fingers),
        CASE(on_an_upright_tablet_the_world_goes_under_the_program),
        CASE(a_drag_scrolls_by_its_own_length_and_presses_nothing),
        CASE(a_palette_that_is_too_long_scrolls_and_its_cards_leave_it_sideways),
        CASE(in_a_low_window_a_drag_reaches_the_end_of_a_list),
        CASE(a_flick_glides_until_a_touch_stops_it),
        CASE(only_a_tap_in_text_raises_the_keyboard),
        CASE(a_resting_finger_selects_a_word_or_explains_a_button),
        CASE(a_finger_paints_walls_and_after_a_rest_moves_the_world),
        CASE(a_level_is_solved_through_the_mirror),
        CASE(a_mistakes_sentence_is_whole_on_an_upright_projector),
        CASE(fingers_are_told_of_no_keys),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
