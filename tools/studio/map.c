/* The studio's first page. It has a tab for each track (journey.h), and others for what is not the course's
 * (free_play.h). */
#include "tools/studio/pages.h"

#include "tools/studio/chapter_page.h"
#include "tools/studio/free_play.h"

#include <math.h>

enum { PICK_TAB, OPEN_STOP, GO_ON, WHO, HAND_IN, TEACH };

/* The tabs are the tracks, and then the lists of cards. */
enum { TRACKS = PROGRAM_LANGUAGE_COUNT, TABS = TRACKS + CARDS_FROM_FRIENDS + 1 };

static const struct {
    const char *id, *title;
} card_tabs[] = {
    [CARDS_OWN] = {OWN_PROGRAMS, N_("My programs")},
    [CARDS_FROM_TEACHER] = {EXERCISE_WORK, N_("From my teacher")},
    [CARDS_FROM_FRIENDS] = {"challenges", N_("From friends")},
};

typedef struct {
    Studio *studio;
    Arena *journey_arena; /* NULL until the map has shown */
    Journey journeys[TRACKS];
    const char *last; /* the level or hand-out that was opened last; or NULL */
    FreePlay *free_play;
    int tab;
    JourneyView view;
    bool is_stale;
} Map;

static bool has_tab(const Map *map, int tab)
{
    return tab <= TRACKS + CARDS_OWN || free_play_count(map->free_play, (CardList)(tab - TRACKS)) > 0;
}

/* A chapter that she has not begun starts with its opening. The first does not, so that one click leads to a level. */
static const Stop *stop_to_go_on_with(const Map *map)
{
    const Journey *journey = &map->journeys[map->tab];
    const Stop *next = &journey->stops.items[journey->next];
    bool has_begun = journey->legs.items[next->leg].solved > 0 || (map->last && strcmp(map->last, next->id) == 0);
    return next->leg > 0 && next[-1].kind == STOP_OPENING && !has_begun ? next - 1 : next;
}

static void run(void *target, int command, int value)
{
    Map *map = target;
    Studio *studio = map->studio;
    switch (command) {
    case PICK_TAB:
        map->tab = value;
        journey_view_clear(&map->view, false);
        break;
    case OPEN_STOP: stop_open(studio, &map->journeys[map->tab].stops.items[value]); break;
    case GO_ON: stop_open(studio, stop_to_go_on_with(map)); break;
    case WHO: who_open(studio); break;
    case HAND_IN: hand_in_open(studio, NULL); break;
    default: studio->open.make_exercise(studio);
    }
}

static int tabs_of(Map *map, Button *tabs)
{
    int count = 0;
    for (int i = 0; i < TABS; i++) {
        if (!has_tab(map, i))
            continue;
        tabs[count++] = (Button){.text = i < TRACKS ? program_languages[i].name : _(card_tabs[i - TRACKS].title),
                                 i < TRACKS ? program_languages[i].id : card_tabs[i - TRACKS].id,
                                 {run, map, PICK_TAB, i},
                                 .lit = i == map->tab,
                                 .least_width = 90};
    }
    return count;
}

enum { GO_ON_WIDTH = 240, STARS_WIDTH = 140 };

static void draw_progress(Map *map, Layout row, const Journey *journey)
{
    Ui *ui = row.ui;
    Button go_on = {"▶",       .name = "go on",    {run, map, GO_ON, 0},
                    BUTTON_GO, .key = SDLK_RETURN, .least_width = GO_ON_WIDTH};
    Rect stars = layout_next(&row, scaled(ui, STARS_WIDTH));
    ui_label(ui, stars, ui_bold(ui, TEXT_HEADING - 2, BROWN), ALIGN_CENTRE,
             arena_printf(ui->arena, "★ %d / %d", journey->stars, MOST_STARS * journey->levels));
    if (journey->next < 0) {
        ui_label(ui, row.rest, ui_bold(ui, TEXT_NORMAL, GREEN), ALIGN_CENTRE, _("You have solved every level!"));
        return;
    }
    int number = journey->stops.items[journey->next].number;
    bool has_begun = journey->stars > 0 || number > 1;
    go_on.text = arena_printf(ui->arena, has_begun ? _("Go on with level %d") : _("Start with level %d"), number);
    ui_button(ui, row.rest, &go_on);
}

/* The way on stands beside the tabs, or under them where there is no room. */
static void draw_head(Map *map, Layout *column)
{
    Ui *ui = column->ui;
    Button tabs[TABS];
    int count = tabs_of(map, tabs);
    Layout row = ui_row(ui, layout_next(column, ui->size.item), GAP_NORMAL);
    int width = scaled(ui, STARS_WIDTH + GO_ON_WIDTH) + ui->size.wide_gap;
    bool fits_beside = ui_row_width(ui, tabs, count) + width + ui->size.wide_gap <= row.rest.width;
    Rect progress = {0};
    if (map->tab < TRACKS)
        progress = fits_beside ? layout_last(&row, width) : layout_next(column, ui->size.item);
    ui_tabs(ui, row.rest, tabs, count);
    if (map->tab < TRACKS)
        draw_progress(map, ui_row(ui, progress, GAP_TIGHT), &map->journeys[map->tab]);
}

static void draw(void *self, Ui *ui, Rect area)
{
    Map *map = self;
    const char *name = map->studio->pupil.name;
    const char *who = name ? span_quote(ui->arena, span_of_text(name)) : _("Who is working?");
    Button buttons[] = {
        {"✎", N_("For teachers"), .handler = {run, map, TEACH, 0}, BUTTON_ON_DARK},
        {"☺", .text = who, .name = "who", {run, map, WHO, 0}, BUTTON_ON_DARK},
        {"✉", N_("Hand in"), .handler = {run, map, HAND_IN, 0}, BUTTON_ON_DARK},
    };
    studio_bar(map->studio, &area, _("Map"), buttons, COUNT_OF(buttons));
    if (!map->journey_arena)
        return;
    int widest = ui->size.page + ui->size.pane;
    Layout column = ui_column(ui, rect_middle(ui_inset(ui, area, GAP_NORMAL), widest), GAP_NORMAL);
    draw_head(map, &column);
    Rect land = {area.x, column.rest.y, area.width, MAX(0, area.y + area.height - column.rest.y)};
    if (map->tab < TRACKS)
        journey_draw(&map->journeys[map->tab], ui, land, &map->view, (Handler){run, map, OPEN_STOP, 0});
    else
        free_play_draw(map->free_play, column.rest, (CardList)(map->tab - TRACKS));
}

static int tab_of(const char *last)
{
    for (int i = 0; i < TRACKS; i++)
        if (starts_with(last, program_languages[i].id) && last[strlen(program_languages[i].id)] == '/')
            return i;
    if (starts_with(last, EXERCISE_WORK "/"))
        return TRACKS + (starts_with(last, EXERCISE_WORK "/" CHALLENGE) ? CARDS_FROM_FRIENDS : CARDS_FROM_TEACHER);
    return 0;
}

/* The map follows her to another track or a hand-out, but keeps its place while the robot does. */
static void read_map(Map *map)
{
    Pupil *pupil = &map->studio->pupil;
    Arena *arena = arena_new();
    notes_refresh(&pupil->progress);
    Levels levels = course_levels(arena);
    for (int i = 0; i < TRACKS; i++) {
        int next = map->journeys[i].next;
        map->journeys[i] = journey_read(arena, levels, pupil, &program_languages[i]);
        journey_view_clear(&map->view, map->journeys[i].next == next);
    }
    free_play_read(map->free_play);
    const char *last = notes_get(&pupil->progress, arena, "last");
    int tab = last && (!map->last || strcmp(last, map->last) != 0) ? tab_of(last) : map->tab;
    if (!has_tab(map, tab))
        tab = 0;
    journey_view_clear(&map->view, tab == map->tab);
    map->tab = tab;
    map->last = last;
    arena_free(map->journey_arena);
    map->journey_arena = arena;
}

/* Nothing is read or written until the map really shows, which it may not when karelc is given a file. */
static double tick(void *self, double seconds)
{
    (void)seconds;
    Map *map = self;
    bool is_first = !map->journey_arena;
    if (map->is_stale)
        read_map(map);
    map->is_stale = false;
    if (is_first)
        who_greet(map->studio, (Handler){0});
    return map->tab == TRACKS + CARDS_OWN && free_play_tick(map->free_play) ? 0 : INFINITY;
}

static void show(void *self)
{
    ((Map *)self)->is_stale = true;
}

static void close_map(void *self)
{
    Map *map = self;
    journey_view_clear(&map->view, false);
    arena_free(map->journey_arena);
}

void map_open(Studio *studio)
{
    Arena *arena = arena_new();
    Map *map = ARENA_NEW(arena, Map, 1);
    *map = (Map){studio, .free_play = free_play_new(arena, studio)};
    studio_push(studio, (Page){map, draw, close_map, tick, .show = show, .arena = arena});
}
