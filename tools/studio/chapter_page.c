#include "tools/studio/chapter_page.h"

#include "tools/studio/program_page.h"
#include "tools/studio/prose_view.h"

/* OPEN_STOP has the stop as its value. */
enum { OPEN_STOP, TRY_EXAMPLE, GO_TO_C, TO_MAP };

static const double CONFETTI_SECONDS = 2.5;

typedef struct {
    Studio *studio;
    const char *id; /* of the chapter's example */
    StopKind kind;
    double seconds; /* for which it has shown */
    Scroll scroll;

    Arena *arena; /* of the rest, which is read again in another language */
    Journey journey;
    const Stop *stop;
    const Leg *leg;
    Prose text;
    const World *world; /* the example's; or NULL */
} ChapterPage;

static Journey journey_with(Arena *arena, const Pupil *pupil, const char *id)
{
    return journey_read(arena, course_levels(arena), pupil, language_with_id(arena_copy(arena, id, strcspn(id, "/"))));
}

/* Of a level, or of a chapter's opening. */
static const Stop *stop_with(const Journey *journey, const char *id)
{
    const Stop *stop = journey->stops.items;
    while (stop + 1 < journey->stops.items + journey->stops.count && strcmp(stop->id, id) != 0)
        stop++;
    return stop;
}

static void open_level(Studio *studio, const char *id, bool is_example)
{
    Work work = work_new();
    work.exercise = id;
    work.is_level = true;
    work.is_example = is_example;
    program_page_open(studio, &work);
}

/* The page gives way to the next, so that the way back always leads to the map. It has no questions to ask. */
static void run(void *target, int command, int value)
{
    ChapterPage *page = target;
    Studio *studio = page->studio;
    Arena *arena = arena_new();
    Journey journey = journey_with(arena, &studio->pupil, command == GO_TO_C ? IN_C->id : page->id);
    studio_back(studio);
    if (command == TRY_EXAMPLE)
        open_level(studio, journey.stops.items[value].id, true);
    else if (command != TO_MAP)
        stop_open(studio, &journey.stops.items[value]);
    arena_free(arena);
}

static Handler handler_for(ChapterPage *page, int command, const Stop *stop)
{
    return (Handler){run, page, command, (int)(stop - page->journey.stops.items)};
}

static int opening_buttons(ChapterPage *page, Arena *arena, Button *buttons)
{
    buttons[0] = (Button){.text = arena_printf(arena, _("Start with level %d"), page->stop[1].number),
                          "go on",
                          .handler = handler_for(page, OPEN_STOP, page->stop + 1)};
    buttons[1] = (Button){"▶", N_("Try the example"), .handler = handler_for(page, TRY_EXAMPLE, page->stop), BUTTON_GO,
                          .key = SDLK_RETURN};
    return 2;
}

/* Karel's course goes on in C. */
static int ending_buttons(ChapterPage *page, Arena *arena, Button *buttons)
{
    int count = 0;
    for (const Stop *stop = page->stop - page->leg->levels; stop < page->stop && count == 0; stop++)
        if (stop->stars == 0)
            buttons[count++] = (Button){.text = arena_printf(arena, _("Try level %d"), stop->number),
                                        "unsolved level",
                                        .handler = handler_for(page, OPEN_STOP, stop)};
    Button on = {"▶", N_("To the map"), .name = "go on", {run, page, TO_MAP, 0}, BUTTON_GO, .key = SDLK_RETURN};
    if (page->stop->leg + 1 < page->journey.legs.count) {
        on.label = N_("Next chapter");
        on.handler = handler_for(page, OPEN_STOP, page->stop + 1);
    } else if (page->journey.language == IN_KAREL) {
        on.label = N_("Go on in C");
        on.handler.command = GO_TO_C;
    }
    buttons[count] = on;
    return count + 1;
}

static bool is_won(const ChapterPage *page)
{
    return page->kind == STOP_ENDING && page->leg->solved == page->leg->levels;
}

static void draw_prize(const ChapterPage *page, Ui *ui, Rect rect)
{
    const Leg *leg = page->leg;
    Layout column = ui_column(ui, rect, GAP_NONE);
    Rect stars = rect_middle(layout_last(&column, ui->size.item), ui->size.side);
    Placement both = {&ui->canvas, rect_centre(column.rest), .side = MIN(column.rest.height, 0.6 * rect.width)};
    Placement cup = place_within(&both, (Spot){0.33, 0}, 1);
    Placement robot = place_within(&both, (Spot){-0.45, 0.1}, 0.75);
    canvas_glow(&ui->canvas, cup.centre, 0.8 * cup.side, is_won(page) ? YELLOW : WHITE);
    draw_cup(&cup, is_won(page));
    draw_robot(&robot, (Robot){page->journey.language->robot, .mood = is_won(page) ? MOOD_HAPPY : MOOD_CALM});
    canvas_rounded(&ui->canvas, stars, stars.height, leg->look->accent);
    ui_label(ui, stars, ui_bold(ui, TEXT_HEADING, WHITE), ALIGN_CENTRE,
             arena_printf(ui->arena, "★ %d / %d", leg->stars, MOST_STARS * leg->levels));
}

/* As high as its words, in the middle of the room. They scroll if they must, and the buttons stay. */
static void draw_sheet(ChapterPage *page, Ui *ui, Rect room)
{
    const char *heading = page->leg->title;
    if (page->kind == STOP_ENDING)
        heading = is_won(page) ? _("The cup is yours!") : _("End of the chapter");
    int margin = ui->size.wide_gap;
    int height = MIN(room.height, page->scroll.height + ui->size.item + 3 * margin);
    Rect sheet = {room.x, room.y + (room.height - height) / 2, room.width, height};
    ui_card(ui, sheet);
    Layout column = ui_column(ui, rect_inset(sheet, margin), GAP_WIDE);
    Rect foot = layout_last(&column, ui->size.item);
    int measured = page->scroll.height;
    Layout words = ui_list_begin(ui, column.rest, GAP_NORMAL, &page->scroll);
    layout_text(&words, ui_bold(ui, 1.3 * TEXT_HEADING, page->leg->look->accent), heading);
    layout_prose(&words, ui_pen(ui, TEXT_NORMAL + 2, INK), page->text);
    ui_list_end(&words, &page->scroll);
    ui->again |= page->scroll.height != measured;
    Button buttons[2];
    int count = (page->kind == STOP_OPENING ? opening_buttons : ending_buttons)(page, ui->arena, buttons);
    ui_button_row(ui, foot, buttons, count, count - 1);
}

static void draw(void *self, Ui *ui, Rect area)
{
    ChapterPage *page = self;
    const Leg *leg = page->leg;
    ui->bar_colour = leg->look->accent;
    studio_bar(page->studio, &area, arena_printf(ui->arena, _("Chapter %d: %s"), leg->chapter->number, leg->title),
               NULL, 0);
    draw_backdrop(ui, area, leg->look);
    Layout panes = ui_panes(ui, rect_middle(ui_inset(ui, area, GAP_WIDE), ui->size.page + ui->size.side), GAP_WIDE);
    Rect picture = layout_last(&panes, layout_share(&panes, panes.is_row ? 0.46 : 0.34));
    draw_sheet(page, ui, panes.rest);
    if (page->kind == STOP_ENDING) {
        int height = MIN(picture.height, ui->size.pane);
        draw_prize(page, ui, (Rect){picture.x, picture.y + (picture.height - height) / 2, picture.width, height});
    } else if (page->world) {
        draw_world(ui, picture, &(WorldView){page->world, .look = leg->look});
    }
    if (is_won(page) && page->seconds < CONFETTI_SECONDS)
        draw_confetti(ui, area, page->seconds / CONFETTI_SECONDS);
}

static double tick(void *self, double seconds)
{
    ChapterPage *page = self;
    page->seconds += MIN(seconds, 0.1); /* The first tick tells of the page before. */
    return is_won(page) && page->seconds < CONFETTI_SECONDS ? FRAME_SECONDS : INFINITY;
}

static void show(void *self)
{
    ChapterPage *page = self;
    arena_free(page->arena);
    Arena *arena = page->arena = arena_new();
    page->journey = journey_with(arena, &page->studio->pupil, page->id);
    page->stop = stop_with(&page->journey, page->id);
    page->leg = &page->journey.legs.items[page->stop->leg];
    if (page->kind == STOP_ENDING)
        page->stop += page->leg->count - 1;
    const Chapter *chapter = page->leg->chapter;
    const char *text = chapter_text(arena, chapter, page->kind == STOP_OPENING ? TEXT_STATEMENT : TEXT_ENDING);
    int unsolved = page->leg->levels - page->leg->solved;
    if (page->kind == STOP_ENDING && unsolved > 0) /* The chapter's own words praise what she has yet to do. */
        text = arena_printf(arena,
                            P_("%d level of this chapter is still waiting. Solve it to win the cup, now or later.",
                               "%d levels of this chapter are still waiting. Solve them to win the cup, now or later.",
                               unsolved),
                            unsolved);
    page->text = prose_of(arena, text, page->journey.language, tongue_of_user());
    Exercise example = exercise_of_files(chapter->example.files, (ExerciseOptions){0}, &default_run_options,
                                         &(Diagnostics){.arena = arena});
    page->world = example.tasks.count > 0 ? example.tasks.items[most_telling_task(&example)].world : NULL;
}

static void close_page(void *self)
{
    arena_free(((ChapterPage *)self)->arena);
}

void stop_open(Studio *studio, const Stop *stop)
{
    if (stop->kind == STOP_LEVEL) {
        open_level(studio, stop->id, false);
        return;
    }
    Arena *arena = arena_new();
    ChapterPage *page = ARENA_NEW(arena, ChapterPage, 1);
    *page = (ChapterPage){studio, arena_text(arena, stop->id), .kind = stop->kind};
    studio_push(studio, (Page){page, draw, close_page, tick, .show = show, .arena = arena});
}

void journey_go_on(Studio *studio, const char *finished)
{
    Arena *arena = arena_new();
    Journey journey = journey_with(arena, &studio->pupil, finished);
    const Stop *stop = stop_with(&journey, finished);
    if (stop->kind != STOP_ENDING)
        stop_open(studio, stop + 1);
    arena_free(arena);
}
