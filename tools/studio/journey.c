/* The stops stand in rows, which run to the right and to the left in turn. A chapter has a strip of sky with its sign,
 * and under that as many rows as its stops need. Each row spans the map, so the path always turns at an edge:
 *
 *              [ 1  Setting off ]
 *       (opening)--(1)--(2)--(3)--(ending)-.
 *              [ 2  Again and again ]      |
 *     .--(7)-----(6)-----(5)----(opening)-'
 *     '--(8)-----(9)-----(10)---(ending)
 */
#include "tools/studio/journey.h"

#include <stdlib.h>

/* The level that she opened last if it is solved, and else the one that she wrote in last. A mere look counts for
 * nothing. */
static int stop_worked_at(Arena *arena, const Journey *journey, const Pupil *pupil)
{
    const char *last = notes_get(&pupil->progress, arena, "last");
    int found = 0;
    unsigned long long latest = 0;
    for (int i = 0; i < journey->stops.count; i++) {
        const Stop *stop = &journey->stops.items[i];
        if (last && strcmp(stop->id, last) == 0 && stop->stars > 0)
            return i;
        const char *name = file_base_name(stop->id);
        unsigned long long time = file_time(pupil_path(pupil, arena, COURSE_WORK, name, journey->language->ending));
        if (time > 0 && time >= latest) {
            latest = time;
            found = i;
        }
    }
    return found;
}

/* The first unsolved level from there on, for a teacher may have had the class skip some. */
static int next_stop(const Journey *journey, int from)
{
    int count = journey->stops.count;
    for (int i = from; i < from + count; i++) {
        const Stop *stop = &journey->stops.items[i % count];
        if (stop->kind == STOP_LEVEL && stop->stars == 0)
            return i % count;
    }
    return -1;
}

static void add_stop(Arena *arena, Journey *journey, const Level *level, Stop stop)
{
    stop.id = arena_printf(arena, "%s/%s", level->track, level->name);
    stop.leg = journey->legs.count - 1;
    ARRAY_PUSH(arena, journey->stops, stop);
    journey->legs.items[stop.leg].count++;
}

static void add_level(Arena *arena, Journey *journey, const Level *level, const Pupil *pupil)
{
    ExerciseSettings settings = level_settings(arena, level);
    Texts title = exercise_settings_texts(&settings, TEXT_TITLE);
    int stars = pupil_stars(pupil, arena_printf(arena, "%s/%s", level->track, level->name));
    add_stop(arena, journey, level,
             (Stop){STOP_LEVEL, .title = title.count > 0 ? title.items[0] : level_title(arena, level),
                    .number = ++journey->levels, stars, settings.mends, settings.predicts});
    Leg *leg = &journey->legs.items[journey->legs.count - 1];
    leg->levels++;
    leg->solved += stars > 0;
    leg->stars += stars;
    journey->stars += stars;
}

Journey journey_read(Arena *arena, Levels levels, const Pupil *pupil, const ProgramLanguage *language)
{
    Journey journey = {.language = language};
    for (int i = 0; i < levels.count; i++) {
        const Level *level = &levels.items[i];
        const Chapter *chapter = level->chapter;
        if (strcmp(level->track, language->id) != 0)
            continue;
        if (journey.legs.count == 0 || level[-1].chapter != chapter) {
            ARRAY_PUSH(arena, journey.legs,
                       (Leg){chapter, chapter_text(arena, chapter, TEXT_TITLE), look_named(chapter->look),
                             .first = journey.stops.count});
            add_stop(arena, &journey, &chapter->example, (Stop){STOP_OPENING, .title = _("How it works")});
        }
        add_level(arena, &journey, level, pupil);
        if (i + 1 == levels.count || level[1].chapter != chapter)
            add_stop(arena, &journey, &chapter->example, (Stop){STOP_ENDING, .title = _("End of the chapter")});
    }
    journey.next = next_stop(&journey, stop_worked_at(arena, &journey, pupil));
    return journey;
}

/* Where things are. The measures are to be scaled. */

enum { SKY_HEIGHT = 150, ROW_HEIGHT = 176, ROW_MIDDLE = 66, WAVE = 20, NARROWEST_STOP = 128, WIDEST_MAP = 1300 };
enum { DISC = 31, TURN = 66, PATH_WIDTH = 26, PROP = 52 };

typedef struct {
    Spot at;
    double way;   /* 1 in a row that runs to the right, else -1 */
    double space; /* to the next stop of its row */
    int row;      /* counted through all the chapters */
} StopPlace;

typedef struct {
    Ui *ui;
    const Journey *journey;
    Rect whole;
    StopPlace *stops;
    Rect *legs;
} Plan;

static Plan plan_of(const Journey *journey, Ui *ui, Rect area)
{
    Plan plan = {ui, journey, area, ARENA_NEW(ui->arena, StopPlace, journey->stops.count),
                 ARENA_NEW(ui->arena, Rect, journey->legs.count)};
    Rect middle = rect_middle(area, MIN(area.width, scaled(ui, WIDEST_MAP)) - 2 * scaled(ui, TURN + PATH_WIDTH + 8));
    int most_across = MAX(2, 1 + middle.width / scaled(ui, NARROWEST_STOP));
    int y = area.y;
    int row = 0;
    for (int i = 0; i < journey->legs.count; i++) {
        const Leg *leg = &journey->legs.items[i];
        int rows = (leg->count + most_across - 1) / most_across;
        plan.legs[i] = (Rect){area.x, y, area.width, scaled(ui, SKY_HEIGHT) + rows * scaled(ui, ROW_HEIGHT)};
        y += scaled(ui, SKY_HEIGHT);
        for (int line = 0; line < rows; line++, row++, y += scaled(ui, ROW_HEIGHT)) {
            int first = leg->first + line * leg->count / rows;
            int count = leg->first + (line + 1) * leg->count / rows - first;
            double way = row % 2 ? -1 : 1;
            double space = (double)middle.width / MAX(1, count - 1);
            for (int k = 0; k < count; k++) {
                Spot at = {rect_centre(middle).x + way * (k - (count - 1) / 2.0) * space,
                           y + ui->scale * (ROW_MIDDLE + WAVE * sin(2.3 * (first + k)))};
                plan.stops[first + k] = (StopPlace){at, way, space, row};
            }
        }
    }
    plan.whole.height = y - area.y;
    return plan;
}

static bool is_in_view(const Plan *plan, double top, double bottom)
{
    const Canvas *canvas = &plan->ui->canvas;
    return canvas->pixels && bottom >= canvas->clip.y && top <= canvas->clip.y + canvas->clip.height;
}

/* The path. */

/* Between a stop and the next, as a Bézier curve that leaves and arrives along their rows. */
static Spot path_at(const Plan *plan, int stop, double share)
{
    const StopPlace *from = &plan->stops[stop];
    const StopPlace *to = from + 1;
    double reach = from->row == to->row ? from->space / 2 : plan->ui->scale * TURN * 4 / 3;
    double rest = 1 - share;
    double weights[] = {rest * rest * rest, 3 * rest * rest * share, 3 * rest * share * share, share * share * share};
    double first = weights[0] + weights[1];
    return (Spot){first * from->at.x + (1 - first) * to->at.x + reach * (weights[1] * from->way - weights[2] * to->way),
                  first * from->at.y + (1 - first) * to->at.y};
}

static void draw_path(const Plan *plan, double width, Colour colour)
{
    for (int i = 0; i + 1 < plan->journey->stops.count; i++) {
        const StopPlace *from = &plan->stops[i];
        int parts = from->row == from[1].row ? 12 : 28;
        double margin = plan->ui->scale * (2 * WAVE + width);
        for (int k = 0; k < parts && is_in_view(plan, from->at.y - margin, from[1].at.y + margin); k++)
            canvas_line(&plan->ui->canvas, path_at(plan, i, (double)k / parts), path_at(plan, i, (k + 1.0) / parts),
                        width * plan->ui->scale, colour);
    }
}

static bool is_passed(const Journey *journey, const Stop *stop)
{
    const Leg *leg = &journey->legs.items[stop->leg];
    if (stop->kind == STOP_LEVEL)
        return stop->stars > 0;
    return stop->kind == STOP_OPENING ? leg->solved > 0 : leg->solved == leg->levels;
}

/* Evenly spaced dots, which have the chapter's colour where she has been. */
static void draw_footsteps(const Plan *plan)
{
    enum { PARTS = 120, STRIDE = 17 };
    const Journey *journey = plan->journey;
    double scale = plan->ui->scale;
    for (int i = 0; i + 1 < journey->stops.count; i++) {
        if (!is_in_view(plan, plan->stops[i].at.y - 3 * WAVE * scale, plan->stops[i + 1].at.y + 3 * WAVE * scale))
            continue;
        const Stop *stop = &journey->stops.items[i];
        bool is_trodden = is_passed(journey, stop);
        Colour colour = is_trodden ? journey->legs.items[stop->leg].look->accent : 0xE3CF9F;
        Spot last = plan->stops[i].at;
        for (int k = 1; k < PARTS; k++) {
            Spot at = path_at(plan, i, (double)k / PARTS);
            if (length_of(at.x - last.x, at.y - last.y) < STRIDE * scale)
                continue;
            canvas_disc(&plan->ui->canvas, at, (is_trodden ? 4 : 3) * scale, colour);
            last = at;
        }
    }
}

/* The scenery. */

static void draw_land(const Plan *plan, int index)
{
    Ui *ui = plan->ui;
    const Leg *leg = &plan->journey->legs.items[index];
    Rect land = plan->legs[index];
    if (!is_in_view(plan, land.y, land.y + land.height))
        return;
    canvas_fill(&ui->canvas, land, leg->look->near_land);
    draw_backdrop(ui, (Rect){land.x, land.y, land.width, scaled(ui, SKY_HEIGHT)}, leg->look);
    for (int i = leg->first; leg->look->draw_prop && i + 1 < leg->first + leg->count; i++) {
        const StopPlace *stop = &plan->stops[i];
        if (stop->row != stop[1].row || stop->space < scaled(ui, NARROWEST_STOP + 0.5 * PROP))
            continue;
        Spot foot = path_at(plan, i, 0.5);
        foot.y += scaled(ui, PATH_WIDTH + PROP + 10);
        leg->look->draw_prop(&(Placement){&ui->canvas, foot, .side = scaled(ui, PROP)}, i);
    }
}

/* The journey's top lies so far above the canvas's. */
static void paint_scenery(const Journey *journey, Ui *ui, Canvas canvas, int offset)
{
    Canvas window = ui->canvas;
    ui->canvas = canvas;
    Plan plan = plan_of(journey, ui, (Rect){0, -offset, canvas.width, 0});
    canvas_fill(&canvas, canvas.clip, journey->legs.items[journey->legs.count - 1].look->near_land);
    for (int i = 0; i < journey->legs.count; i++)
        draw_land(&plan, i);
    draw_path(&plan, PATH_WIDTH + 6, 0xC9A96A);
    draw_path(&plan, PATH_WIDTH, 0xFFF3D1);
    draw_footsteps(&plan);
    ui->canvas = window;
}

static void draw_scenery(const Journey *journey, Ui *ui, Rect area, JourneyView *view)
{
    Rect shown = rect_overlap(area, ui->canvas.clip);
    if (!ui->canvas.pixels || shown.width == 0 || shown.height == 0)
        return;
    Canvas *scenery = &view->scenery;
    int moved = view->scroll.offset - view->scenery_offset;
    bool fits = scenery->width == area.width && scenery->height == area.height && view->scenery_scale == ui->scale;
    int kept = fits ? MAX(0, area.height - abs(moved)) : 0;
    canvas_resize(scenery, area.width, area.height);
    if (kept > 0)
        memmove(canvas_row(scenery, MAX(0, -moved)), canvas_row(scenery, MAX(0, moved)),
                sizeof(Colour) * (size_t)kept * (size_t)area.width);
    Rect new = {0, moved > 0 ? kept : 0, area.width, area.height - kept};
    if (new.height > 0)
        paint_scenery(journey, ui, canvas_within(scenery, new), view->scroll.offset);
    view->scenery_offset = view->scroll.offset;
    view->scenery_scale = ui->scale;
    for (int y = shown.y; y < shown.y + shown.height; y++)
        memcpy(canvas_row(&ui->canvas, y) + shown.x, canvas_row(scenery, y - area.y) + shown.x - area.x,
               sizeof(Colour) * (size_t)shown.width);
}

void journey_view_clear(JourneyView *view, bool keeps_place)
{
    canvas_resize(&view->scenery, 0, 0);
    if (!keeps_place)
        *view = (JourneyView){0};
}

static void draw_sign(const Plan *plan, int index)
{
    Ui *ui = plan->ui;
    const Leg *leg = &plan->journey->legs.items[index];
    Pen pen = ui_bold(ui, TEXT_HEADING, WHITE);
    Pen small = ui_bold(ui, TEXT_NORMAL, PALE_AMBER);
    const char *title = arena_printf(ui->arena, "%d · %s", leg->chapter->number, leg->title);
    const char *stars = arena_printf(ui->arena, "★ %d / %d", leg->stars, MOST_STARS * leg->levels);
    int stars_width = (int)font_width(small, stars) + ui->size.wide_gap;
    Rect sign = rect_middle(ui_inset(ui, plan->legs[index], GAP_WIDE),
                            (int)font_width(pen, title) + stars_width + 2 * ui->size.wide_gap + 1);
    sign.height = ui->size.item;
    canvas_rounded(&ui->canvas, rect_inset(sign, -scaled(ui, 3)), sign.height, WHITE);
    canvas_rounded(&ui->canvas, sign, sign.height, leg->look->accent);
    Layout row = ui_row(ui, rect_middle(sign, sign.width - 2 * ui->size.wide_gap), GAP_NONE);
    ui_label(ui, layout_next(&row, row.rest.width - stars_width), pen, ALIGN_LEFT, title);
    ui_label(ui, row.rest, small, ALIGN_RIGHT, stars);
}

/* The stops. */

void draw_cup(const Placement *place, bool is_won)
{
    Colour metal = is_won ? AMBER : FAINT;
    Colour shade = mixed(metal, is_won ? BROWN : INK, 0.25);
    for (int side = -1; side <= 1; side += 2)
        canvas_ring(place->canvas, place_spot(place, side * 0.28, -0.2), 0.13 * place->side, 0.06 * place->side, shade);
    place_box(place, (Spot){0, 0.2}, (Spot){0.05, 0.14}, 0, shade);
    place_box(place, (Spot){0, 0.35}, (Spot){0.2, 0.06}, 0.04, shade);
    place_box(place, (Spot){0, -0.12}, (Spot){0.27, 0.27}, 0.27, metal);
    place_box(place, (Spot){0, -0.27}, (Spot){0.27, 0.15}, 0.03, metal);
    canvas_star(place->canvas, place_spot(place, 0, -0.15), 0.16 * place->side, 0, WHITE);
}

static void draw_book(const Placement *place, Colour cover)
{
    place_box(place, (Spot){0, 0.03}, (Spot){0.46, 0.32}, 0.06, cover);
    for (int side = -1; side <= 1; side += 2) {
        place_box(place, (Spot){side * 0.21, -0.02}, (Spot){0.19, 0.29}, 0.05, PALE_AMBER);
        for (int line = -1; line <= 1; line++)
            place_box(place, (Spot){side * 0.21, line * 0.14 - 0.02}, (Spot){0.12, 0.025}, 0.025, cover);
    }
}

static void draw_spanner(const Placement *badge, Colour paper)
{
    Placement place = *badge;
    place.angle = -M_PI / 4;
    place_box(&place, (Spot){0}, (Spot){0.5, 0.5}, 0.5, paper);
    place_box(&place, (Spot){-0.1, 0}, (Spot){0.26, 0.07}, 0.07, WHITE);
    place_box(&place, (Spot){0.17, 0}, (Spot){0.19, 0.19}, 0.19, WHITE);
    place_box(&place, (Spot){0.29, 0}, (Spot){0.13, 0.07}, 0.03, paper);
}

static void draw_stop_stars(const Placement *disc, int stars)
{
    for (int i = 0; i < MOST_STARS; i++) {
        Spot at = place_spot(disc, (i - 1) * 0.36, i == 1 ? 0.53 : 0.44);
        double lean = (1 - i) * 0.3;
        canvas_star(disc->canvas, at, 0.225 * disc->side, lean, i < stars ? BROWN : FAINT);
        canvas_star(disc->canvas, at, 0.165 * disc->side, lean, i < stars ? YELLOW : WHITE);
    }
}

static void draw_disc(const Plan *plan, int index, bool is_hovered)
{
    Ui *ui = plan->ui;
    const Stop *stop = &plan->journey->stops.items[index];
    Colour accent = plan->journey->legs.items[stop->leg].look->accent;
    bool is_next = index == plan->journey->next;
    bool is_filled = is_next || stop->stars > 0;
    Colour colour = is_next ? GO_GREEN : accent;
    Placement disc = {&ui->canvas, plan->stops[index].at, .side = 2 * ui->scale * (DISC + 3 * (is_hovered || is_next))};
    if (is_next)
        canvas_glow(disc.canvas, disc.centre, 1.3 * disc.side, YELLOW);
    canvas_disc(disc.canvas, place_spot(&disc, 0, 0.08), 0.5 * disc.side, mixed(colour, INK, 0.45));
    canvas_disc(disc.canvas, disc.centre, 0.5 * disc.side, is_filled ? WHITE : colour);
    canvas_disc(disc.canvas, disc.centre, 0.44 * disc.side, is_filled ? colour : WHITE);
    Placement inside = place_within(&disc, (Spot){0}, 0.66);
    if (stop->kind == STOP_OPENING)
        draw_book(&inside, accent);
    else if (stop->kind == STOP_ENDING)
        draw_cup(&inside, is_passed(plan->journey, stop));
    else
        font_centred(disc.canvas, ui_bold(ui, 26, is_filled ? WHITE : accent), disc.centre,
                     arena_printf(ui->arena, "%d", stop->number));
    if (stop->stars > 0)
        draw_stop_stars(&disc, stop->stars);
    Placement badge = place_within(&disc, (Spot){0.46, -0.3}, 0.46);
    if (stop->mends || stop->predicts)
        canvas_disc(disc.canvas, badge.centre, 0.58 * badge.side, WHITE);
    if (stop->mends)
        draw_spanner(&badge, RED);
    else if (stop->predicts)
        draw_badge(&badge, "?", PURPLE, WHITE);
}

static const char *kind_in_words(const Stop *stop)
{
    if (stop->mends)
        return _("Mend it");
    return stop->predicts ? _("Predict it") : NULL;
}

/* In up to two lines, under the kind of level if it has one. */
static void draw_name(Ui *ui, Rect room, const Stop *stop)
{
    Pen pen = ui_pen(ui, TEXT_SMALL - 1, INK);
    Pen bold = ui_bold(ui, TEXT_SMALL - 2, stop->mends ? RED : PURPLE);
    int margin = ui->size.tight_gap;
    int widest = room.width - 2 * margin;
    const char *end = font_fit(pen, stop->title, widest);
    const char *gap = end;
    while (*end && gap > stop->title && *gap != ' ')
        gap--;
    if (gap > stop->title)
        end = gap;
    const char *lines[] = {kind_in_words(stop), arena_copy(ui->arena, stop->title, (size_t)(end - stop->title)),
                           *end ? end + (*end == ' ') : NULL};
    int line_height = pen.size * 5 / 4;
    int width = 0;
    room.height = margin;
    for (int i = 0; i < COUNT_OF(lines); i++)
        if (lines[i]) {
            width = MAX(width, MIN(widest, (int)font_width(i == 0 ? bold : pen, lines[i]) + 1));
            room.height += line_height;
        }
    canvas_rounded(&ui->canvas, rect_middle(room, width + 3 * margin), scaled(ui, 9), faded(WHITE, 0.92));
    Rect line = {room.x + margin, room.y + margin / 2, widest, line_height};
    for (int i = 0; i < COUNT_OF(lines); i++)
        if (lines[i]) {
            ui_label(ui, line, i == 0 ? bold : pen, ALIGN_CENTRE, lines[i]);
            line.y += line_height;
        }
}

static void draw_stop(const Plan *plan, int index, Handler open)
{
    static const char *const name_endings[] = {
        [STOP_OPENING] = " opening", [STOP_LEVEL] = "", [STOP_ENDING] = " ending"};
    Ui *ui = plan->ui;
    const Stop *stop = &plan->journey->stops.items[index];
    Spot at = plan->stops[index].at;
    int width = scaled(ui, NARROWEST_STOP - 6);
    Rect rect = {(int)at.x - width / 2, (int)at.y - scaled(ui, DISC + 8), width, scaled(ui, 2 * DISC + 48)};
    const char *words =
        stop->kind == STOP_LEVEL
            ? arena_printf(ui->arena, "%d. %s ★%d", stop->number, stop->title, stop->stars)
            : arena_printf(ui->arena, "%s: %s", plan->journey->legs.items[stop->leg].title, stop->title);
    Area area = {arena_printf(ui->arena, "%s%s", stop->id, name_endings[stop->kind]), .focus = FOCUS_BY_KEYS,
                 POINTER_HAND};
    open.value = index;
    ui_add_zone(ui, (Zone){ZONE_BUTTON, rect, .area = area, open, .lit = index == plan->journey->next, .words = words});
    if (is_in_view(plan, rect.y - rect.height, rect.y + 2 * rect.height))
        draw_disc(plan, index, ui_hovers(ui, rect));
    draw_name(ui, (Rect){rect.x, (int)at.y + scaled(ui, DISC + (stop->stars > 0 ? 17 : 11)), width, 0}, stop);
}

static int robots_stop(const Journey *journey)
{
    return journey->next < 0 ? journey->stops.count - 1 : journey->next;
}

/* A child will press the robot, too. Keys and screen readers have its stop. */
static void draw_traveller(const Plan *plan, Handler open)
{
    Ui *ui = plan->ui;
    const StopPlace *stop = &plan->stops[robots_stop(plan->journey)];
    Placement place = {&ui->canvas,
                       {stop->at.x, stop->at.y - scaled(ui, DISC + 26)},
                       scaled(ui, 78),
                       .angle = stop->way > 0 ? 0 : M_PI};
    draw_robot(&place, (Robot){plan->journey->language->robot, .mood = MOOD_HAPPY});
    int side = (int)place.side;
    open.value = robots_stop(plan->journey);
    ui_add_zone(ui, (Zone){ZONE_BUTTON,
                           {(int)place.centre.x - side / 2, (int)place.centre.y - side / 2, side, side},
                           .area = {"robot", .focus = FOCUS_NEVER, POINTER_HAND},
                           open});
}

/* It shows the whole of the robot's chapter if it can, and a little of the one before. */
static int offset_for_robot(const Journey *journey, Ui *ui, Rect area)
{
    Plan plan = plan_of(journey, ui, (Rect){area.x, 0, area.width, 0});
    int stop = robots_stop(journey);
    int offset = MAX(plan.legs[journey->stops.items[stop].leg].y - area.height / 8,
                     (int)plan.stops[stop].at.y + scaled(ui, ROW_HEIGHT - ROW_MIDDLE) - area.height);
    return MAX(0, MIN(offset, plan.whole.height - area.height));
}

void journey_draw(const Journey *journey, Ui *ui, Rect area, JourneyView *view, Handler open)
{
    if (view->scroll.offset == view->aimed_offset)
        view->scroll.offset = view->aimed_offset = offset_for_robot(journey, ui, area);
    Layout list = ui_list_begin(ui, area, GAP_NONE, &view->scroll);
    Plan plan = plan_of(journey, ui, (Rect){area.x, list.rest.y, area.width, 0});
    draw_scenery(journey, ui, area, view);
    for (int i = 0; i < journey->stops.count; i++) {
        if (journey->stops.items[i].kind == STOP_OPENING)
            draw_sign(&plan, journey->stops.items[i].leg);
        draw_stop(&plan, i, open);
    }
    draw_traveller(&plan, open);
    layout_next(&list, plan.whole.height);
    ui_list_end(&list, &view->scroll);
}
