/* The map of each track, and its chapters' openings and endings. */
#include "tests/support/studio_driver.h"
#include "tools/studio/chapter_page.h"

static Journey journey_in(const ProgramLanguage *language)
{
    return journey_read(arena, course_levels(arena), &studio.pupil, language);
}

static const char *name_of(const Stop *stop)
{
    if (stop->kind == STOP_LEVEL)
        return stop->id;
    return arena_printf(arena, "%s %s", stop->id, stop->kind == STOP_OPENING ? "opening" : "ending");
}

static void solve_before(const Journey *journey, int end)
{
    for (int i = 0; i < end; i++)
        if (journey->stops.items[i].kind == STOP_LEVEL)
            assert_true(pupil_raise(&studio.pupil, journey->stops.items[i].id, 2));
    restart();
}

static void assert_in_view(const char *name)
{
    assert_memory_equal(&zone(name)->shown, &zone(name)->rect, sizeof(Rect));
}

static void assert_open(const char *id)
{
    assert_string_equal(program_page()->lesson->id, id);
    assert_int_equal(studio.pages.count, 2);
}

TEST(one_click_or_enter_leads_to_the_first_level)
{
    press("go on");
    assert_open("karel/three-steps");
    press("go back");
    press_key(SDLK_RETURN);
    assert_open("karel/three-steps");
    press("go back");
    press("robot");
    assert_open("karel/three-steps");
}

TEST(every_level_has_a_place_of_its_own_that_a_finger_can_hit)
{
    const Rect screens[] = {{0, 0, 1366, 768}, {0, 0, 768, 1024}, {0, 0, 1024, 700}, {0, 0, 640, 900}};
    driven->for_fingers = driven->in_browser = true;
    driven->density = 1;
    int levels = 0;
    for (int track = 0; track < PROGRAM_LANGUAGE_COUNT; track++) {
        press(program_languages[track].id);
        Journey journey = journey_in(&program_languages[track]);
        levels += journey.levels;
        for (const Rect *screen = screens; screen < screens + COUNT_OF(screens); screen++) {
            ui_draw(driven, &(Canvas){NULL, screen->width, screen->height, *screen});
            ARRAY_EACH (const Stop, stop, journey.stops) {
                Rect rect = zone(name_of(stop))->rect;
                assert_false(zone(name_of(stop))->disabled);
                assert_true(MIN(rect.width, rect.height) >= 44 && rect.x >= 0 && rect.x + rect.width <= screen->width);
                for (const Stop *other = journey.stops.items; other < stop; other++) {
                    Rect shared = rect_overlap(rect, zone(name_of(other))->rect);
                    assert_int_equal(shared.width * shared.height, 0);
                }
            }
        }
    }
    assert_int_equal(levels, course_levels(arena).count);
}

TEST(the_map_opens_where_the_robot_stands_and_stays_where_she_scrolls)
{
    Journey journey = journey_in(IN_KAREL);
    int next = journey.legs.items[4].first + 2;
    solve_before(&journey, next);
    const char *id = journey.stops.items[next].id;
    assert_in_view(id);
    assert_true(zone(id)->lit);
    send((Event){EVENT_WHEEL, .at = rect_centre(zone(id)->rect), .by = {0, 100}});
    press("karel/three-steps");
    press("go back");
    assert_in_view("karel/three-steps");
    press("go on");
    assert_open(id);
}

TEST(the_robot_moves_to_a_level_that_she_writes_in_and_not_for_a_look)
{
    DROP("karel/07-tidy-up");
    press("go back");
    assert_true(zone("karel/three-steps")->lit);
    write_program("karel/07-tidy-up", "KROK\n");
    press("go back");
    DROP("karel/12-the-middle");
    press("go back");
    assert_true(zone("karel/07-tidy-up")->lit);
}

static Bytes pixels_after_scrolling(Canvas *canvas, double notches)
{
    ui_send(driven, &(Event){EVENT_WHEEL, .at = {400, 400}, .by = {0, notches}});
    ui_draw(driven, canvas);
    size_t size = sizeof(Colour) * (size_t)canvas->width * (size_t)canvas->height;
    return (Bytes){arena_copy(arena, canvas->pixels, size), size};
}

TEST(scenery_that_scrolls_into_view_is_as_if_painted_whole)
{
    Canvas canvas = {0};
    canvas_resize(&canvas, 1024, 768);
    settle();
    pixels_after_scrolling(&canvas, 0);
    for (const double *notches = (const double[]){-3.3, -5, 1.7, 0}; *notches != 0; notches++) {
        Bytes scrolled = pixels_after_scrolling(&canvas, *notches);
        press("who");
        press("go back");
        Bytes whole = pixels_after_scrolling(&canvas, 0);
        for (size_t i = 0; i < whole.size; i++) /* An edge may round otherwise. */
            if (abs((unsigned char)whole.start[i] - (unsigned char)scrolled.start[i]) > 8 && i > whole.size / 8)
                fail_msg("row %d differs", (int)(i / sizeof(Colour) / 1024));
    }
    canvas_resize(&canvas, 0, 0);
}

TEST(tab_follows_the_path_and_a_screen_reader_hears_each_stop)
{
    Journey journey = journey_in(IN_KAREL);
    solve_before(&journey, 2);
    driven->in_browser = true;
    settle();
    ui_focus_button(driven, zone("go on")->handler);
    ARRAY_EACH (const Stop, stop, journey.stops) {
        press_key(SDLK_TAB);
        assert_in_view(name_of(stop));
        Mirror mirror = ui_mirror(driven);
        const char *heard = "";
        ARRAY_EACH (const Mirrored, item, mirror)
            if (item->focused)
                heard = item->text;
        assert_non_null(strstr(heard, stop->title));
        assert_int_equal(strstr(heard, "★2") != NULL, stop->number == 1);
        assert_int_equal(strstr(heard, "Mend it") != NULL, stop->mends);
        assert_int_equal(strstr(heard, "Predict it") != NULL, stop->predicts);
    }
    press_key(SDLK_RETURN);
    assert_says("unsolved level", "Try level");
}

TEST(next_level_leads_through_the_ending_the_opening_and_the_example)
{
    Journey journey = journey_in(IN_KAREL);
    const Stop *opening = &journey.stops.items[journey.legs.items[1].first];
    solve_before(&journey, journey.legs.items[1].first);
    journey_go_on(&studio, opening[-2].id);
    settle();
    assert_true(title_has("Chapter 1") && !shows("unsolved level"));
    press("go on");
    assert_true(title_has("Chapter 2"));
    press("go back");
    press("go on");
    press("Try the example");
    assert_true(*typed() && !program_page()->lesson->is_answer);
    press("My turn!");
    assert_open(opening[1].id);
    press("go back");
    press("go on");
    assert_open(opening[1].id);
}

TEST(each_track_can_be_travelled_to_its_end)
{
    settle();
    for (int track = 0; track < PROGRAM_LANGUAGE_COUNT; track++) {
        Journey journey = journey_in(&program_languages[track]);
        ARRAY_EACH (const Leg, leg, journey.legs) {
            const Stop *opening = &journey.stops.items[leg->first];
            stop_open(&studio, opening);
            press("go on");
            assert_open(opening[1].id);
            press("go back");
            journey_go_on(&studio, opening[leg->levels].id);
            press("go on");
            if (opening + leg->count < journey.stops.items + journey.stops.count)
                assert_true(title_has(leg[1].title));
            else if (journey.language == IN_KAREL)
                assert_true(title_has(journey_in(IN_C).legs.items[0].title));
            else
                assert_int_equal(studio.pages.count, 1);
            studio_to_map_then(&studio, (Handler){0});
        }
    }
}

int unit_main(void)
{
    arena = arena_new();
    const struct CMUnitTest tests[] = {
        CASE(one_click_or_enter_leads_to_the_first_level),
        CASE(every_level_has_a_place_of_its_own_that_a_finger_can_hit),
        CASE(the_map_opens_where_the_robot_stands_and_stays_where_she_scrolls),
        CASE(the_robot_moves_to_a_level_that_she_writes_in_and_not_for_a_look),
        CASE(scenery_that_scrolls_into_view_is_as_if_painted_whole),
        CASE(tab_follows_the_path_and_a_screen_reader_hears_each_stop),
        CASE(next_level_leads_through_the_ending_the_opening_and_the_example),
        CASE(each_track_can_be_travelled_to_its_end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
