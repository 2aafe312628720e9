/* Seeded random clicks, drags, keys and drops all over the studio. The sanitizers watch the memory, and this watches
 * that the text of a page which closes is in its file. MONKEYS sets how many runs there are. */
#include "tests/support/studio_driver.h"
#include "tools/school/grade/grade.h"

enum { MOVES = 300 };

static unsigned seed;
static Canvas canvas;
static int texts_compared;

#define ANY(array) (array)[random_below(&seed, COUNT_OF(array))]

/* These need a desktop. */
static bool is_off_limits(const Zone *zone)
{
    static const char *const names[] = {"Show the file", "Show the folder", "Show the exercise's folder",
                                        "Open the report", "Open the spreadsheet"};
    for (int i = 0; zone->area.name && i < COUNT_OF(names); i++)
        if (strcmp(zone->area.name, names[i]) == 0)
            return true;
    return false;
}

/* Returns the name of what was pressed. */
static const char *click_something(void)
{
    const Ui *ui = &studio.ui;
    Rect rect = ui->zones.items[ui->first_live + random_below(&seed, ui->zones.count - ui->first_live)].shown;
    Spot at = {rect.x + random_below(&seed, rect.width + 1), rect.y + random_below(&seed, rect.height + 1)};
    const Zone *zone = ui_zone_at(ui, at);
    if (!zone || is_off_limits(zone))
        return "";
    const char *name = arena_printf(arena, "%s", zone->area.name ? zone->area.name : "");
    int button = random_below(&seed, 10) ? SDL_BUTTON_LEFT : SDL_BUTTON_RIGHT;
    ui_send(&studio.ui, &(Event){EVENT_PRESS, .at = at, .button = button, .clicks = 1});
    if (random_below(&seed, 4) == 0)
        ui_send(&studio.ui,
                &(Event){EVENT_DRAG, .at = {random_below(&seed, canvas.width), random_below(&seed, canvas.height)}});
    ui_send(&studio.ui, &(Event){EVENT_RELEASE, .at = at, .button = button});
    return name;
}

static bool is_named_like(const Zone *zone, const char *start)
{
    return zone->area.name && starts_with(zone->area.name, start);
}

static int drags_made;

/* A card or a tile, mostly into the text. Sometimes it is still held when the next move comes. */
static void drag_something(void)
{
    Ui *ui = &studio.ui;
    Rect from = {0};
    int seen = 0;
    for (const Zone *zone = ui->zones.items + ui->first_live; zone < ui->zones.items + ui->zones.count; zone++)
        if ((is_named_like(zone, "write ") || is_named_like(zone, "tile ")) && random_below(&seed, ++seen) == 0)
            from = zone->shown;
    if (from.width == 0 || from.height == 0 || !ui_zone_named(ui, "text"))
        return;
    Rect within = random_below(&seed, 5) ? ui_zone_named(ui, "text")->shown : canvas.clip;
    Spot to = {within.x + random_below(&seed, within.width + 1), within.y + random_below(&seed, within.height + 1)};
    ui_send(ui, &(Event){EVENT_PRESS, .at = rect_centre(from), .button = SDL_BUTTON_LEFT, .clicks = 1});
    ui_send(ui, &(Event){EVENT_DRAG, .at = to});
    ui_draw(ui, random_below(&seed, 10) ? &(Canvas){NULL, canvas.width, canvas.height, canvas.clip} : &canvas);
    if (random_below(&seed, 6))
        ui_send(ui, &(Event){EVENT_RELEASE, .at = to, .button = SDL_BUTTON_LEFT});
    drags_made++;
}

static void press_a_key(void)
{
    static const SDL_Keycode keys[] = {
        SDLK_RETURN, SDLK_RETURN, SDLK_BACKSPACE, SDLK_DELETE, SDLK_LEFT, SDLK_RIGHT, SDLK_UP, SDLK_DOWN, SDLK_HOME,
        SDLK_END,    SDLK_F2,     SDLK_F3,        SDLK_F4,     SDLK_F5,   SDLK_F6,    SDLK_F7, SDLK_F8,   SDLK_F9,
        SDLK_ESCAPE, SDLK_SPACE,  SDLK_a,         SDLK_c,      SDLK_e,    SDLK_f,     SDLK_s,  SDLK_v,    SDLK_x,
        SDLK_y,      SDLK_z,      SDLK_PAGEUP,    SDLK_TAB,    SDLK_h,    SDLK_k};
    SDL_Keycode key = ANY(keys);
    bool ctrl = random_below(&seed, key >= SDLK_a && key <= SDLK_z ? 2 : 6) == 0;
    const Zone *focused = ui_focused(&studio.ui);
    if (!focused || !is_off_limits(focused))
        ui_send(&studio.ui, &(Event){EVENT_KEY, key, ctrl, .shift = random_below(&seed, 4) == 0});
}

static const char *move(void)
{
    static const char *const texts[] = {"KROK",        "OPAKUJ 3", "KONEC", "PRIKAZ A", "A",
                                        "KDYŽ JE ZEĎ", " ",        "ñ",     "; ",       "a"};
    static const char *const files[] = {"a.karel", "a.txt", "b.robotin", "board.txt", "a.goal.txt", "old.karel"};
    static const char *const contents[] = {"KROK\n", ">..\n", ">.\r\n.X\r\n", ">oo\n", "; \xE8\nPOLOZ\n", "", ">Q\n"};
    static const char *const levels[] = {"karel/three-steps", "karel/07-tidy-up", "task"};
    ARRAY_EACH (const Zone, zone, studio.ui.zones)
        if (zone->area.name && strcmp(zone->area.name, "Up") == 0) { /* The chooser leads out of the test's folder. */
            studio_back(&studio);
            return "";
        }
    int kind = random_below(&seed, 100);
    if (kind < 45)
        return click_something();
    if (kind < 57)
        drag_something();
    else if (kind < 77)
        press_a_key();
    else if (kind < 93)
        ui_send(&studio.ui, &(Event){EVENT_TEXT, .text = ANY(texts)});
    else if (kind < 96)
        put(files[kind % 3 * 2 + random_below(&seed, 2)], ANY(contents));
    else
        ui_send(&studio.ui,
                &(Event){EVENT_DROP, .paths = {&(const char *){kind < 99 ? ANY(files) : ANY(levels)}, 1, 1}});
    return "";
}

static bool is_open(const KeptFile *file)
{
    ARRAY_EACH (const Page, page, studio.pages)
        if (program_page_run(page) && program_page_run(page)->box->file == file)
            return true;
    return false;
}

/* One tick is all that the window promises between two presses. */
static void move_and_watch(void)
{
    Screen *screen = &studio.ui.screen;
    const KeptFile *file = program_page_on_top() ? program_page()->box->file : NULL;
    if (file && !pupil_owns(&studio.pupil, file->options.path))
        file = NULL;
    if (file && !file->version->source && !kept_file_is_unsaved(file))
        file = NULL; /* What a level starts with is not saved. */
    const Lesson *lesson = file ? program_page()->lesson : NULL;
    if (lesson && lesson->kind != LESSON_TO_WRITE)
        file = NULL; /* Nor is a chapter's example. */
    bool is_only_looked_at = file && !lesson && program_page()->box->document->history.count == 0;
    const char *path = file ? arena_printf(arena, "%s", file->options.path) : NULL;
    const char *text = file ? arena_printf(arena, "%s", kept_file_text(file)) : NULL;
    const char *pressed = move();
    screen->look(screen->self);
    screen->tick(screen->self, 0.1);
    ui_draw(&studio.ui, random_below(&seed, 30) ? &(Canvas){NULL, canvas.width, canvas.height, canvas.clip} : &canvas);
    if (!file || is_open(file) || (is_only_looked_at && !file_exists(path))) /* The gallery drops such a copy. */
        return;
    FileVersion *saved = version_read(path, NULL);
    if (!saved->source || strcmp(saved->source->text, text) != 0)
        fail_msg("%s lacks its text after '%s'", path, pressed);
    version_free(saved);
    texts_compared++;
}

TEST(no_order_of_moves_breaks_the_studio_or_loses_a_text)
{
    const char *wanted = getenv("MONKEYS");
    assert_true(folder_make("task"));
    put("task/a.txt", ">.\n");
    put("task/a.goal.txt", ".>\n");
    for (int run = wanted ? (int)strtol(wanted, NULL, 10) : 6; run > 0; run--) {
        seed = (unsigned)run;
        print_message("seed %d\n", run); /* for a sanitizer that stops the test */
        canvas_resize(&canvas, run % 4 ? 1024 : 640, run % 4 ? 768 : 400);
        start(NULL);
        settle();
        if (run % 3 == 0) {
            press("For teachers");
            press(run % 2 ? "New, for Karel" : "New, for Robotín");
            type("new");
            press("OK");
        } else if (run % 3 == 1) {
            DROP("karel/07-tidy-up");
            type("KROK");
        }
        ui_draw(&studio.ui, &canvas);
        for (int i = 0; i < MOVES && !studio.ui.done; i++)
            move_and_watch();
        end(NULL);
    }
    assert_true(texts_compared > 0 && drags_made > 0);
}

int unit_main(void)
{
    arena = arena_new();
    const struct CMUnitTest tests[] = {cmocka_unit_test(no_order_of_moves_breaks_the_studio_or_loses_a_text)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
