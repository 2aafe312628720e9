/* Both robot tracks, finished with no key: by mouse, and by finger on a tablet held either way. Each program is built
 * from the level's solution, out of the cards that the level offers. It needs a copy of examples/course in `course`. */
#include "tests/support/studio_driver.h"

static const struct {
    int width, height;
    bool by_finger;
    const char *language;
} desks[] = {{1366, 700, false, "cs"}, {768, 1024, true, "es"}, {1024, 768, true, "en"}};

static int desk;
static double now = 1;

static void lay_out(void)
{
    Rect screen = {0, 0, desks[desk].width, desks[desk].height};
    ui_draw(driven, &(Canvas){NULL, screen.width, screen.height, screen});
}

static void touch(Touch what, Spot at)
{
    assert_int_not_equal(ui_touch(driven, what, at), KEYBOARD_RISES);
    for (int i = 0; i < 2; i++)
        ui_follow_finger(driven, now += what == TOUCH_UP ? 1 : 0.05);
}

static void point(Touch what, Spot at)
{
    static const EventKind kinds[] = {
        [TOUCH_DOWN] = EVENT_PRESS, [TOUCH_MOVE] = EVENT_DRAG, [TOUCH_UP] = EVENT_RELEASE};
    if (desks[desk].by_finger)
        touch(what, at);
    else
        ui_send(driven, &(Event){kinds[what], .at = at, .button = SDL_BUTTON_LEFT, .clicks = 1});
    lay_out();
}

static void tap_at(Spot at)
{
    point(TOUCH_DOWN, at);
    point(TOUCH_UP, at);
}

static void tap(const char *name)
{
    tap_at(rect_centre(zone(name)->shown));
}

static TextBox *box(void)
{
    return program_page()->box;
}

static const Tiles *tiles(void)
{
    return analysed_tiles(typing_analysed(&box()->pane->typing));
}

/* Where a place of the text is, once it has been scrolled into view by the line numbers. */
static Rect reach(int place)
{
    TextPane *pane = box()->pane;
    Rect cell = text_pane_cells(pane, (Range){place, place});
    REPEAT_WHILE (cell.y<pane->view.y || cell.y + cell.height> pane->view.y + pane->view.height) {
        Spot from = {pane->area.x + 5, rect_centre(pane->view).y};
        int way = cell.y < pane->view.y ? 1 : -1;
        if (desks[desk].by_finger) {
            touch(TOUCH_DOWN, from);
            touch(TOUCH_MOVE, (Spot){from.x, from.y + way * cell.height});
            touch(TOUCH_CANCEL, from);
        } else {
            ui_send(driven, &(Event){EVENT_WHEEL, .at = from, .by = {0, way}});
        }
        lay_out();
        cell = text_pane_cells(pane, (Range){place, place});
    }
    return cell;
}

static void carry(Spot from, Spot to)
{
    point(TOUCH_DOWN, from);
    point(TOUCH_MOVE, to);
    point(TOUCH_UP, to);
}

static void clear_the_text(void)
{
    REPEAT_WHILE (tiles()->all.count > 0) {
        reach(tiles()->all.items[0].range.start);
        carry(rect_centre(zone("tile 1")->shown), rect_centre(box()->palette.scroll.view));
    }
}

/* Just after a place: in the lower half of its row. */
static void drop_card(const Word *card, int place)
{
    const char *name = arena_printf(arena, "write %s", card->text);
    Rect cell = reach(place);
    const Scroll *palette = &box()->palette.scroll;
    if (palette->height > palette->view.height)
        fail_msg("the cards do not fit in %s, %d wide", driven->title, desks[desk].width);
    carry(rect_centre(zone(name)->shown), (Spot){cell.x + 1, cell.y + 0.75 * cell.height});
}

static const Word *card_like(const Word *word)
{
    ARRAY_EACH (const Word, card, box()->palette.cards)
        if (words_are_alike(card, word))
            return card;
    fail_msg("%s lacks a card that its solution needs: %d %d %d", driven->title, word->kind, word->line, word->value);
    return NULL;
}

static void choose_operand(int index, const Word *wanted)
{
    const Tile *tile = &tiles()->all.items[index];
    bool is_count = wanted->line == LINE_REPEAT;
    if (!tile->operand.end || (tile->word.value == wanted->value && tile->word.negated == wanted->negated))
        return;
    tap_at(rect_centre(reach(tile->operand.start)));
    if (is_count && wanted->value <= 20) {
        tap(arena_printf(arena, "choose %d", wanted->value));
    } else if (is_count) {
        for (int lack; (lack = wanted->value - tiles()->all.items[index].word.value) != 0;)
            tap(arena_printf(arena, "count %+d", abs(lack) >= 10 ? 10 * (lack / abs(lack)) : lack / abs(lack)));
        tap(arena_printf(arena, "tile %d", index + 1));
    } else {
        Word condition = {WORD_CONDITION, .value = wanted->value, .negated = wanted->negated};
        WordList commands = typing_analysed(&box()->pane->typing)->commands;
        int at = 0;
        while (!words_are_alike(&commands.items[at], &condition))
            at++;
        tap(arena_printf(arena, "choose %s", commands.items[at].text));
    }
}

/* The pupil's procedures have whatever names the cards gave them, in the same order as the solution's. */
static const Word *card_for(const Tiles *solution, const Tile *tile)
{
    if (tile->word.kind != WORD_PROCEDURE)
        return card_like(&tile->word);
    WordList procedures = edit_procedures(solution->analysis);
    int called = 0;
    while (procedures.items[called].name.start != edit_mention(solution->analysis, tile->range.start).word.name.start)
        called++;
    return &typing_analysed(&box()->pane->typing)->procedures.items[called];
}

static int index_of_procedure(int number)
{
    const Word *procedure = &typing_analysed(&box()->pane->typing)->procedures.items[number];
    return (int)(tile_before(tiles(), procedure->name.start) - tiles()->all.items);
}

/* First come all the procedures, empty, so that any can be called. Each tile is then dropped after the one before. */
static void build(const Tiles *solution)
{
    bool is_karel = text_pane_is_karel(box()->pane);
    for (int i = edit_procedures(solution->analysis).count; i > 0; i--)
        drop_card(card_like(&(Word){WORD_BLOCK, .line = LINE_DEFINE}), document_size(box()->document));
    int procedures = 0;
    int last = is_karel ? tiles()->all.count - 1 : -1;
    ARRAY_EACH (const Tile, tile, solution->all) {
        if (tile->is_comment)
            continue;
        if (tile->word.line == LINE_DEFINE) {
            last = index_of_procedure(procedures++);
            continue;
        }
        if (tile->word.line != LINE_END) {
            drop_card(card_for(solution, tile), last < 0 ? 0 : tiles()->all.items[last].range.end);
            choose_operand(last + 1, &tile->word);
        }
        last++;
        if (tile->word.line == LINE_END && solution->all.items[tile->opener].word.line == LINE_DEFINE)
            last = tiles()->all.count - 1;
    }
}

static Tiles solution_of(const Level *level)
{
    const char *format = strcmp(level->track, "karel") == 0 ? "course/karel/%s/solution.karel"
                                                            : "course/robotin/solutions/%s.memory.robotin";
    const char *path = arena_printf(arena, format, level->name);
    if (!file_exists(path))
        path = arena_printf(arena, "course/robotin/solutions/%s.time.robotin", level->name);
    return edit_tiles(
        edit_analyse(arena, source_of_text(arena, path, text_of(path)), (FrontOptions){.entry_optional = true}));
}

/* The test may run the program to find the square; the pupil's side of it is one tap. */
static void predict(void)
{
    const App *app = &program_page()->app;
    const World *world = app->setup->world;
    Arena *scratch = arena_new();
    Result result = result_of_running(scratch, machine_new(scratch), &app->setup->program, world_copy(scratch, world),
                                      limits_of(&app->options), (Goals){0});
    Point end = result.world->robot;
    arena_free(scratch);
    Rect board = zone("world")->shown;
    for (int y = board.y; y < board.y + board.height; y += 10)
        for (int x = board.x; x < board.x + board.width; x += 10)
            if (point_equal(camera_square_at(&app->viewport.camera, world, (Spot){x, y}), end)) {
                tap_at((Spot){x + 10, y + 10});
                return;
            }
    fail_msg("the end of %s is out of view", driven->title);
}

static void pass_time(void)
{
    driven->screen.tick(driven->screen.self, 10);
    lay_out();
}

static void finish(const Level *level)
{
    messages_use_language(desks[desk].language);
    driven->for_fingers = driven->in_browser = desks[desk].by_finger;
    driven->density = 1;
    DROP(arena_printf(arena, "%s/%s", level->track, level->name));
    lay_out();
    pass_time();
    assert_int_equal(box()->pane->scroll.offset, 0);
    if (level_settings(arena, level).predicts) {
        predict();
    } else {
        Tiles solution = solution_of(level);
        clear_the_text();
        build(&solution);
    }
    pass_time();
    tap("Play");
    REPEAT_WHILE (!shows("Stay here")) {
        if (shows("error") || shows("dialog"))
            fail_msg("%s refuses\n%s", driven->title, typed());
        pass_time();
    }
    assert_int_equal(pupil_stars(&studio.pupil, program_page()->lesson->id), MOST_STARS);
    tap("Stay here");
    tap("go back");
}

static void finish_track(const char *track)
{
    as_a_beginner();
    Levels levels = course_levels(arena);
    int finished = 0;
    ARRAY_EACH (const Level, level, levels)
        if (strcmp(level->track, track) == 0) {
            desk = finished++ % COUNT_OF(desks);
            finish(level);
        }
    assert_true(finished >= 30);
}

TEST(karel_is_finished_by_pointer)
{
    finish_track("karel");
}

TEST(robotin_is_finished_by_pointer)
{
    finish_track("robotin");
}

int unit_main(void)
{
    arena = arena_new();
    const struct CMUnitTest tests[] = {CASE(karel_is_finished_by_pointer), CASE(robotin_is_finished_by_pointer)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
