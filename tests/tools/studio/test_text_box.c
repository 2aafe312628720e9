/* The editor as a child works it, with keys and clicks but no window. */
#include "runtime/view/window.h"
#include "tests/support/unit.h"
#include "tools/studio/text/text_box.h"

enum { PLAIN = 0, CTRL = 1, SHIFT = 2, WIDTH = 1000, HEIGHT = 1400 };

static Arena *arena;
static Ui ui;
static TextBox *box;
static TextPane *field;
static Settings settings;

static void draw(void *self, Ui *on)
{
    (void)self;
    text_pane_draw(field, on, (Rect){700, 0, 100, 38});
    text_box_draw(box, on, (Rect){0, 0, 400, 400});
    text_box_draw_palette(box, on, (Rect){410, 0, 260, HEIGHT});
    text_box_draw_over(box, on);
    text_pane_draw_menu(on);
}

static void lay_out(void)
{
    ui_draw(&ui, &(Canvas){NULL, WIDTH, HEIGHT, {0, 0, WIDTH, HEIGHT}});
}

static void send(Event event)
{
    ui_send(&ui, &event);
    lay_out();
}

static int finish(void **state)
{
    (void)state;
    if (box) {
        text_box_close(box);
        ui_free(&ui);
        arena_free(arena);
    }
    box = NULL;
    return 0;
}

static void start(const char *name, const char *text)
{
    finish(NULL);
    arena = arena_new();
    const char *error = NULL;
    box = text_box_open(&(KeptFileOptions){name, .first_text = text}, (FrontOptions){0}, arena, &error);
    field = text_field_new(arena, TEXT_ONE_LINE, "field", "");
    settings = (Settings){0};
    box->document->settings = &settings;
    ui = (Ui){.screen.draw = draw};
    ui_focus(&ui, box->pane);
    lay_out();
}

static void press(SDL_Keycode key, int with)
{
    send((Event){EVENT_KEY, key, .ctrl = with & CTRL, .shift = with & SHIFT});
}

static void type(const char *text)
{
    for (const char *end = strchr(text, '\0'), *next = text; text < end; text = next) {
        int character = unicode_next(&next, end);
        press(character == '\n' ? SDLK_RETURN : character, PLAIN);
        if (character >= ' ')
            send((Event){EVENT_TEXT, .text = arena_copy(arena, text, (size_t)(next - text))});
    }
}

static void click_at(Spot at, int clicks)
{
    send((Event){EVENT_PRESS, .at = at, .button = SDL_BUTTON_LEFT, .clicks = clicks});
}

static void click(const char *name)
{
    const Zone *zone = ui_zone_named(&ui, name);
    if (!zone)
        fail_msg("there is no '%s'", name);
    else
        click_at(rect_centre(zone->shown), 1);
    send((Event){.kind = EVENT_RELEASE});
}

static Spot spot_of(int place)
{
    Rect cell = text_pane_cells(box->pane, (Range){place, place});
    return (Spot){cell.x + 1, rect_centre(cell).y};
}

static Spot spot_at(const char *words)
{
    const char *text = box->document->source.text;
    assert_non_null(strstr(text, words));
    return spot_of((int)(strstr(text, words) - text));
}

static void tap_on(const char *words)
{
    click_at(spot_at(words), 1);
    send((Event){.kind = EVENT_RELEASE});
}

static void pick_up(const char *name, Spot to)
{
    click_at(rect_centre(ui_zone_named(&ui, name)->shown), 1);
    send((Event){EVENT_DRAG, .at = to});
}

static void carry(const char *name, Spot to)
{
    pick_up(name, to);
    send((Event){EVENT_RELEASE, .at = to});
}

static const char *selected(void)
{
    return document_part(box->document, arena, document_selection(box->document));
}

/* With | at the cursor. */
static const char *shown(void)
{
    const char *text = box->document->source.text;
    return arena_printf(arena, "%.*s|%s", box->document->cursor, text, text + box->document->cursor);
}

static bool shows(const char *name)
{
    return ui_zone_named(&ui, name) != NULL;
}

TEST(typing_indents_and_closes_blocks_without_nagging)
{
    start("a.karel", "");
    for (const char *at = "OPAKUJ 4\nKDYZ JE ZED\nVLEVO-VBOK\nKONEC\nKROK"; *at; at++) {
        type((char[]){*at, '\0'});
        if (shows("error"))
            fail_msg("an error at:\n%s", shown());
    }
    assert_string_equal(shown(), "OPAKUJ 4\n  KDYZ JE ZED\n    VLEVO-VBOK\n  KONEC\n  KROK|\nKONEC");
    press(SDLK_z, CTRL);
    assert_string_equal(shown(), "OPAKUJ 4\n  KDYZ JE ZED\n    VLEVO-VBOK\n  KONEC\n  |\nKONEC");
    press(SDLK_BACKSPACE, PLAIN);
    assert_string_equal(shown(), "OPAKUJ 4\n  KDYZ JE ZED\n    VLEVO-VBOK\n  KONEC|\nKONEC");
}

TEST(enter_completes_half_a_word_and_never_a_whole_one)
{
    start("a.karel", "\nPRIKAZ KROK ZPET\nKONEC\nPRIKAZ OTOC SE\nKONEC");
    type("ZV\n\nKROK\nOTO\nOTOC\t");
    assert_non_null(strstr(shown(), "ZVEDNI\nKROK\nOTO\nOTOC SE|\n"));
    type("\nK");
    assert_true(shows("completions"));
    press(SDLK_ESCAPE, PLAIN);
    assert_true(!shows("completions") && ui_has_focus(&ui, box->pane));
    type("R");
    click("complete KROK ZPET");
    assert_non_null(strstr(shown(), "\nKROK ZPET|\n"));
    press(SDLK_ESCAPE, PLAIN);
    assert_false(ui_has_focus(&ui, box->pane));

    start("a.robotin", "\nfila: a");
    type("f\nfi\t");
    assert_string_equal(shown(), "f\nfila|\nfila: a");
}

TEST(a_mistake_shows_once_its_line_is_left_and_one_key_mends_it)
{
    start("a.karel", "");
    type("KORK");
    assert_false(shows("error"));
    type("\nPOL");
    assert_non_null(strstr(ui_zone_named(&ui, "error")->words, "Line 1"));
    press(SDLK_F2, PLAIN);
    assert_non_null(strstr(box->document->source.text, "KROK\nPOL"));
    assert_non_null(strstr(ui_zone_named(&ui, "error")->words, "Line 2"));
    click("problem");
    assert_string_equal(shown(), "KROK\n|POL");
}

TEST(a_program_is_written_and_taken_apart_by_clicks)
{
    start("a.karel", "KROK");
    click_at((Spot){200, 300}, 1);
    const char *const clicks[] = {"write OPAKUJ 4", "write KDYŽ JE ZEĎ", "write KROK", "write KONEC", "write POLOŽ"};
    for (int i = 0; i < COUNT_OF(clicks); i++)
        click(clicks[i]);
    assert_string_equal(shown(), "KROK\nOPAKUJ 4\n  KDYŽ JE ZEĎ\n    KROK\n  KONEC\n  POLOŽ|\nKONEC");
    tap_on("4");
    click("count +1");
    click("count +1");
    press(SDLK_ESCAPE, PLAIN);
    tap_on("JE");
    click("choose NENÍ ZEĎ");
    assert_false(shows("chooser"));
    click("tile 6");
    click("Take away");
    click("Take away");
    assert_string_equal(box->document->source.text, "KROK\nOPAKUJ 6\n  KROK\nKONEC");
    click("Undo");
    assert_string_equal(box->document->source.text, "KROK\nOPAKUJ 6\n  KDYŽ NENÍ ZEĎ\n    KROK\n  KONEC\nKONEC");
}

static Spot just_under(const char *words)
{
    Spot spot = spot_at(words);
    return (Spot){spot.x, spot.y + 5};
}

TEST(a_move_is_one_step_and_breakpoints_go_along)
{
    const char *text = "KROK\nOPAKUJ 2\n  KROK ; here\nKONEC\nPOLOZ\n";
    start("a.karel", text);
    settings_toggle_breakpoint(&settings, 3);
    settings_toggle_breakpoint(&settings, 5);
    carry("tile 2", just_under("POLOZ"));
    assert_string_equal(shown(), "KROK\nPOLOZ\nOPAKUJ 2\n  KROK ; here\nKONEC|");
    assert_true(settings.breakpoint_count == 2 && settings_has_breakpoint(&settings, 2) &&
                settings_has_breakpoint(&settings, 4));
    click("Undo");
    assert_string_equal(box->document->source.text, text);
    assert_true(settings.breakpoint_count == 2 && settings_has_breakpoint(&settings, 3) &&
                settings_has_breakpoint(&settings, 5));
    carry("tile 4", (Spot){500, 300});
    assert_string_equal(box->document->source.text, "KROK\nPOLOZ\n");
    click("Undo");
    assert_true(settings_has_breakpoint(&settings, 3) && !document_can_undo(box->document));
}

TEST(a_drag_can_be_given_up)
{
    start("a.karel", "KROK\nPOLOZ");
    carry("write ZVEDNI", (Spot){900, 900});
    pick_up("tile 1", (Spot){900, 900});
    press(SDLK_ESCAPE, PLAIN);
    send((Event){.kind = EVENT_RELEASE});
    pick_up("write ZVEDNI", just_under("KROK"));
    send((Event){EVENT_RELEASE, .cancelled = true});
    assert_false(document_can_undo(box->document));
    pick_up("tile 2", (Spot){900, 900});
    document_set_text(box->document, "STOP"); /* as when its file changes */
    send((Event){.kind = EVENT_RELEASE});
    assert_string_equal(box->document->source.text, "STOP");
}

TEST(the_text_scrolls_under_what_is_held_at_its_edge)
{
    start("a.karel", "POLOZ");
    for (int i = 0; i < 30; i++)
        click("write KROK");
    press(SDLK_HOME, CTRL);
    Spot edge = {200, box->pane->view.y + box->pane->view.height - 1};
    pick_up("write ZVEDNI", edge);
    while (hand_scroll(&box->hand))
        lay_out();
    send((Event){.kind = EVENT_RELEASE});
    assert_non_null(strstr(shown(), "KROK\nPOLOZ\nZVEDNI|"));
}

TEST(a_levels_cards_come_first_and_its_name_becomes_a_call)
{
    static const char *const cards[] = {"PŘÍKAZ VPRAVO", "KDYŽ JE ZNAČKA", "KDYŽ JE ZEĎ", "KROK", "nonsense"};
    start("a.karel", "");
    box->palette.offered = (CardTexts){cards, COUNT_OF(cards), 1};
    type("krok");
    assert_string_equal(box->palette.cards.items[0].text, "příkaz VPRAVO");
    assert_true(box->palette.cards.count == 4 && shows("write když je značka") && shows("write konec"));
    click("write příkaz VPRAVO");
    assert_string_equal(box->palette.cards.items[0].text, "VPRAVO");
    assert_true(box->palette.cards.count == 5 && shows("write příkaz"));
}

TEST(a_new_subroutine_is_not_warned_of_until_the_program_is_run)
{
    start("a.robotin", "");
    click("write s1:");
    assert_false(shows("warning"));
    typing_finish(&box->pane->typing);
    lay_out();
    carry("write a", rect_centre(ui_zone_named(&ui, "warning")->shown));
    click("write s1");
    click("write s1");
    assert_string_equal(shown(), "s1 s1|\ns1: a ");
}

TEST(a_card_dropped_far_below_fills_the_new_block)
{
    start("a.karel", "KROK");
    carry("write OPAKUJ 4", (Spot){200, 380});
    carry("write POLOŽ", (Spot){200, 380});
    carry("write KROK", (Spot){200, 380});
    assert_string_equal(shown(), "KROK\nOPAKUJ 4\n  POLOŽ\nKONEC\nKROK|");
}

TEST(a_text_that_is_read_only_is_only_selected)
{
    start("a.karel", "KROK\nOPAKUJ 2\nKONEC");
    box->pane->is_read_only = true;
    type("x\n\t");
    carry("tile 1", (Spot){900, 900});
    tap_on("2");
    press(SDLK_a, CTRL);
    for (const char *key = "xvk\b"; *key; key++)
        press(*key, CTRL);
    assert_string_equal(selected(), "KROK\nOPAKUJ 2\nKONEC");
    assert_false(document_can_undo(box->document) || shows("chooser") || shows("Take away"));
}

TEST(matches_are_replaced_one_by_one_or_in_one_step)
{
    start("a.karel", "SKOK\nskok\nKROK\nSkók");
    settings_toggle_breakpoint(&settings, 3);
    press(SDLK_h, CTRL);
    type("skok");
    click("replacement");
    type("skok 2\n");
    assert_string_equal(shown(), "skok 2\nskok|\nKROK\nSkók");
    click("All");
    assert_string_equal(shown(), "skok 2 2\nskok 2\nKROK\nskok 2|");
    assert_true(box->find.replaced == 3 && settings_has_breakpoint(&settings, 3));
    click("Undo");
    assert_string_equal(box->document->source.text, "skok 2\nskok\nKROK\nSkók");
}

TEST(each_language_has_its_comments)
{
    static const char *const cases[][3] = {{"a.karel", "KROK\nPOLOZ", "; KROK\n; POLOZ"},
                                           {"a.robotin", "a e\nd", "(a e)\n(d)"},
                                           {"a.c", "f();", "// f();"}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        start(cases[i][0], cases[i][1]);
        press(SDLK_a, CTRL);
        press(SDLK_SLASH, CTRL);
        assert_string_equal(box->document->source.text, cases[i][2]);
        click("Make a comment, or code again");
        assert_string_equal(box->document->source.text, cases[i][1]);
    }
}

TEST(a_program_is_translated_unless_a_name_clashes)
{
    start("a.karel", "PRIKAZ LEFT\n  KROK ; jdi\nKONEC\nLEFT");
    click("Translate the program");
    click("translate to en");
    assert_true(strstr(ui_zone_named(&ui, "warning")->words, "LEFT") && !document_can_undo(box->document));
    click("translate to es");
    assert_string_equal(box->document->source.text, "APRENDE LEFT\n  AVANZA ; jdi\nFIN\nLEFT");
    assert_true(shows("write AVANZA") && !shows("translate to es"));
}

TEST(c_takes_dropped_cards_too)
{
    start("a.c", "void f(void) {\n    g();\n}");
    carry("write if", just_under("{"));
    carry("write karel_on_mark", (Spot){200, 380});
    assert_string_equal(shown(), "void f(void) {\n    if (karel_on_mark()|) {\n    }\n    g();\n}");
    click_at((Spot){200, 380}, 1);
    click("write karel_step");
    assert_non_null(strstr(shown(), "g();\n    karel_step();|\n}"));
    click("write else");
    click("write f");
    assert_non_null(strstr(shown(), "{\n    } else {\n        f();|\n    }\n    g();"));
    click("write karel_wall_ahead");
    assert_non_null(strstr(shown(), "f();\n        if (karel_wall_ahead()) {\n            |\n        }\n"));
}

TEST(a_typed_end_replaces_the_supplied_one_while_it_is_an_end)
{
    start("a.karel", "");
    type("KDYZ JE ZED\nKROK\nKONEC");
    assert_string_equal(shown(), "KDYZ JE ZED\n  KROK\nKONEC|");
    type(" JINAK\nPOLOZ\nKONEC");
    assert_string_equal(shown(), "KDYZ JE ZED\n  KROK\nKONEC JINAK\n  POLOZ\nKONEC|");
    press(SDLK_BACKSPACE, PLAIN);
    assert_non_null(strstr(shown(), "KONE|\nKONEC"));
}

static const char *after_taking_away(const char *name, const char *text, int cursor)
{
    start(name, text);
    text_box_go_to(box, cursor);
    click("Take away");
    return shown();
}

TEST(taking_away_leaves_a_tidy_text)
{
    assert_string_equal(after_taking_away("a.karel", "KROK\nPOLOZ\n", 2), "|POLOZ\n");
    assert_string_equal(after_taking_away("a.karel", "OPAKUJ 2\n  \nKONEC", 3), "|");
    assert_string_equal(after_taking_away("a.karel", "KDYZ ZED\n  KROK ; a\nJINAK\n  POLOZ\nKONEC", 0),
                        "KROK ; a\nPOLOZ|");
    assert_string_equal(after_taking_away("a.robotin", "a, np? d, e", 6), "a| d, e");
    assert_string_equal(after_taking_away("a.robotin", "a s\ns: e (x) ", 13), "a s\ns: e| ");
    assert_string_equal(after_taking_away("a.robotin", "a\nd, e", 3), "a\n|e");
    assert_string_equal(after_taking_away("a.robotin", "a s\ns: ", 7), "a s|");
    assert_string_equal(after_taking_away("a.c", "f();\ng();\n", 6), "f();|\n");
}

TEST(the_mouse_selects_and_sets_breakpoints)
{
    start("a.karel", "KDYZ JE ZED\n\tKROK\nKONEC\n");
    click_at(spot_of(5), 1);
    send((Event){EVENT_DRAG, .at = spot_of(15)});
    assert_string_equal(selected(), "JE ZED\n\tKR");
    click_at(spot_of(9), 2);
    assert_string_equal(selected(), "ZED");
    send((Event){EVENT_DRAG, .at = spot_of(6)});
    assert_string_equal(selected(), "JE ZED");
    click_at(spot_of(14), 3);
    assert_string_equal(selected(), "\tKROK\n");
    send((Event){EVENT_PRESS, .shift = true, .at = spot_of(8), .button = SDL_BUTTON_LEFT, .clicks = 1});
    assert_string_equal(selected(), "ZED\n");
    click_at((Spot){20, spot_of(14).y}, 1);
    press(SDLK_HOME, CTRL);
    type("\n");
    assert_true(settings.breakpoint_count == 1 && settings.breakpoints[0] == 3);
}

TEST(keys_move_by_the_rows_of_a_wrapped_line)
{
    start("a.robotin", "aaaa bbbb cccc dddd eeee ffff gggg hhhh iiii jjjj kkkk llll mmmm nnnn\nx\nyyyyyyyy");
    assert_true(box->pane->rows.all.count > 3);
    int second = box->pane->rows.all.items[1].bytes.start;
    assert_int_equal(second % 5, 0);
    press(SDLK_END, PLAIN);
    assert_int_equal(box->document->cursor, second - 1);
    press(SDLK_END, CTRL);
    press(SDLK_UP, PLAIN);
    press(SDLK_UP, PLAIN);
    press(SDLK_DOWN, PLAIN);
    press(SDLK_DOWN, SHIFT);
    assert_string_equal(selected(), "\nyyyyyyyy");
}

TEST(the_clipboard_keeps_stray_bytes_and_takes_any_line_ends)
{
    start("a.karel", "; \xE8\n");
    press(SDLK_a, CTRL);
    press(SDLK_x, CTRL);
    assert_string_equal(window_paste(arena), "; \xEF\xBF\xBD\n");
    send((Event){EVENT_PRESS, .at = spot_of(0), .button = SDL_BUTTON_RIGHT});
    click("Paste (Ctrl+V)");
    assert_false(shows("Paste (Ctrl+V)"));
    window_copy("\xEF\xBB\xBFKROK\r\nKROK\r");
    press(SDLK_INSERT, SHIFT);
    assert_string_equal(shown(), "; \xE8\nKROK\nKROK\n|");
    click("field");
    press(SDLK_v, CTRL);
    assert_string_equal(text_pane_text(field), "KROK KROK");
    press(SDLK_TAB, PLAIN);
    assert_false(ui_has_focus(&ui, field));
}

TEST(what_comes_with_a_pasted_program_goes_at_one_click)
{
    start("pasted.karel", "");
    window_copy("1.\topakuj 2\v2.\t  KROK ; Go…\u20283.\tkonec\r\n");
    press(SDLK_v, CTRL);
    click("repair");
    assert_string_equal(shown(), "opakuj 2\n  KROK ; Go…\nkonec\n|");
    press(SDLK_z, CTRL);
    assert_true(shows("repair"));
}

TEST(finding_goes_round_and_scrolls)
{
    start("a.karel", "POLOŽ\n");
    press(SDLK_END, CTRL);
    for (int i = 0; i < 40; i++)
        type("\n");
    type("poloz");
    press(SDLK_f, CTRL);
    type("oloz");
    assert_string_equal(selected(), "OLOŽ");
    assert_int_equal(box->pane->scroll.offset, 0);
    press(SDLK_RETURN, SHIFT);
    assert_string_equal(selected(), "oloz");
    assert_true(rect_contains(box->pane->view, spot_of(box->document->cursor)));
    type("x");
    assert_false(box->find.found);
    press(SDLK_ESCAPE, PLAIN);
    assert_true(!shows("sought") && ui_has_focus(&ui, box->pane));
}

TEST(the_view_follows_a_run_that_starts_right_after_typing)
{
    start("a.karel", "");
    type("PRIKAZ A\nKROK\n");
    assert_false(shows("error"));
    for (int i = 0; i < 30; i++)
        type("\n");
    assert_false(rect_contains(box->pane->view, spot_of(11)));
    box->pane->highlight.lit = (Stretch){11, 15};
    lay_out();
    assert_true(rect_contains(box->pane->view, spot_of(11)));
}

TEST(c_gets_its_braces)
{
    start("a.c", "");
    type("void f(void) {\nif (x) {\ng();");
    assert_string_equal(shown(), "void f(void) {\n    if (x) {\n        g();|\n    }\n}");
    type("\n}\n}");
    assert_string_equal(shown(), "void f(void) {\n    if (x) {\n        g();\n    }\n}|");
    press(SDLK_a, CTRL);
    press(SDLK_TAB, SHIFT);
    assert_string_equal(box->document->source.text, "void f(void) {\nif (x) {\n    g();\n}\n}");
}

static void note_closing(void *may_close, __attribute__((unused)) int command, __attribute__((unused)) int value)
{
    *(bool *)may_close = true;
}

TEST(closing_asks_and_enter_saves)
{
    start("asked.karel", "");
    type("KROK");
    bool may_close = false;
    Handler then = {note_closing, &may_close, 0, 0};
    assert_false(kept_file_may_close(box->file, then));
    lay_out();
    press(SDLK_ESCAPE, PLAIN);
    assert_true(!shows("dialog") && ui_has_focus(&ui, box->pane) && !file_exists("asked.karel"));
    assert_false(kept_file_may_close(box->file, then));
    lay_out();
    press(SDLK_RETURN, PLAIN);
    assert_true(may_close && file_exists("asked.karel"));
}

static void act_at_random(unsigned *seed)
{
    static const char *const texts[] = {"OPAKUJ 2\n", "KONEC\n", "K", "JINAK", " ",   "\t", "ž",
                                        "\xCC\x8C",   "漢",      "(", "s:",    "{\n", "}"};
    static const SDL_Keycode keys[] = {SDLK_LEFT,   SDLK_RIGHT,    SDLK_UP,        SDLK_DOWN,   SDLK_HOME, SDLK_END,
                                       SDLK_PAGEUP, SDLK_PAGEDOWN, SDLK_BACKSPACE, SDLK_DELETE, SDLK_TAB,  SDLK_SPACE,
                                       SDLK_x,      SDLK_v,        SDLK_z,         SDLK_y,      SDLK_F2,   SDLK_F4};
    Spot spot = {random_below(seed, 680), random_below(seed, 600)};
    ui_focus(&ui, box->pane);
    int kind = random_below(seed, 6);
    if (kind < 2)
        type(texts[random_below(seed, COUNT_OF(texts))]);
    else if (kind < 4)
        press(keys[random_below(seed, COUNT_OF(keys))], random_below(seed, 6) % 4);
    else if (kind == 4)
        send((Event){random_below(seed, 3) ? EVENT_DRAG : EVENT_RELEASE, .at = spot});
    else if (spot.y > 50 || spot.x < 200) /* not on Save */
        click_at(spot, 1 + random_below(seed, 3));
}

TEST(whatever_is_pressed_can_be_undone)
{
    static const char *const names[] = {"r.karel", "r.robotin", "r.c"};
    for (unsigned trial = 0; trial < 9; trial++) {
        unsigned seed = trial + 1;
        start(names[trial % 3], "KROK\n");
        for (int i = 0; i < 200; i++)
            act_at_random(&seed);
        while (document_can_undo(box->document))
            document_undo(box->document);
        assert_string_equal(box->document->source.text, "KROK\n");
    }
}

int unit_main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(typing_indents_and_closes_blocks_without_nagging),
        cmocka_unit_test(enter_completes_half_a_word_and_never_a_whole_one),
        cmocka_unit_test(a_mistake_shows_once_its_line_is_left_and_one_key_mends_it),
        cmocka_unit_test(a_program_is_written_and_taken_apart_by_clicks),
        cmocka_unit_test(a_move_is_one_step_and_breakpoints_go_along),
        cmocka_unit_test(a_drag_can_be_given_up),
        cmocka_unit_test(the_text_scrolls_under_what_is_held_at_its_edge),
        cmocka_unit_test(a_levels_cards_come_first_and_its_name_becomes_a_call),
        cmocka_unit_test(a_new_subroutine_is_not_warned_of_until_the_program_is_run),
        cmocka_unit_test(a_card_dropped_far_below_fills_the_new_block),
        cmocka_unit_test(a_text_that_is_read_only_is_only_selected),
        cmocka_unit_test(matches_are_replaced_one_by_one_or_in_one_step),
        cmocka_unit_test(each_language_has_its_comments),
        cmocka_unit_test(a_program_is_translated_unless_a_name_clashes),
        cmocka_unit_test(c_takes_dropped_cards_too),
        cmocka_unit_test(a_typed_end_replaces_the_supplied_one_while_it_is_an_end),
        cmocka_unit_test(taking_away_leaves_a_tidy_text),
        cmocka_unit_test(the_mouse_selects_and_sets_breakpoints),
        cmocka_unit_test(keys_move_by_the_rows_of_a_wrapped_line),
        cmocka_unit_test(the_clipboard_keeps_stray_bytes_and_takes_any_line_ends),
        cmocka_unit_test(what_comes_with_a_pasted_program_goes_at_one_click),
        cmocka_unit_test(finding_goes_round_and_scrolls),
        cmocka_unit_test(the_view_follows_a_run_that_starts_right_after_typing),
        cmocka_unit_test(c_gets_its_braces),
        cmocka_unit_test(closing_asks_and_enter_saves),
        cmocka_unit_test(whatever_is_pressed_can_be_undone),
    };
    return cmocka_run_group_tests(tests, NULL, finish);
}
