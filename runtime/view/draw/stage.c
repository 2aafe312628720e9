/* The world beside its goal, the legend under them, and the confetti of a win. */
#include "runtime/view/draw/figures.h"
#include "runtime/view/draw/scene.h"

#include <math.h>

enum { LEGEND_FIGURE = 22, MOST_LEGEND_ITEMS = 8, COMFORTABLE_SIDE = 24 };

/* The two are easiest to compare at one size. Only where that would be too small does the goal give way. */
static const double LEAST_GOAL_SHARE = 0.6;

typedef struct {
    const char *words;
    void (*draw)(const Placement *place); /* or NULL for what a square holds */
    karel_square square;
    int row, x;
} LegendItem;

typedef struct {
    LegendItem items[MOST_LEGEND_ITEMS];
    int count;
    int row_widths[MOST_LEGEND_ITEMS];
} Legend;

/* Of a caption, or a row of the legend. */
static int row_height(const Ui *ui)
{
    return ui->size.line + ui->size.tight_gap;
}

static void explain(Legend *legend, Ui *ui, int width, LegendItem item)
{
    int own = scaled(ui, LEGEND_FIGURE + 5 + 16) + (int)font_width(ui_pen(ui, TEXT_SMALL, INK), item.words);
    item.row = legend->count > 0 ? legend->items[legend->count - 1].row : 0;
    item.row += legend->count > 0 && legend->row_widths[item.row] + own > width;
    item.x = legend->row_widths[item.row];
    legend->row_widths[item.row] += own;
    legend->items[legend->count++] = item;
}

static bool has_marks(const World *world)
{
    return world_count(world, 0) + world_count(world, KAREL_WALL) < world->width * world->height;
}

static void draw_one_wanted(const Placement *place)
{
    Placement larger = place_within(place, (Spot){0}, 1.4);
    draw_wanted(&larger, 0, 1);
}

static void draw_number_wanted(const Placement *place)
{
    draw_badge(place, "→", PURPLE, WHITE);
}

static void explain_wanted(Legend *legend, Ui *ui, int width, const World *start, const World *goal)
{
    bool has_ring = false;
    bool has_number = false;
    for (int i = 0; goal_fits(goal, start) && i < goal->width * goal->height; i++)
        if (!goal_square_met(goal->squares[i], start->squares[i]))
            *(start->squares[i] == 0 ? &has_ring : &has_number) = true;
    if (has_ring)
        explain(legend, ui, width, (LegendItem){_("marks wanted"), .draw = draw_one_wanted});
    if (has_number)
        explain(legend, ui, width, (LegendItem){_("leave this many"), .draw = draw_number_wanted});
}

static bool scene_shows_goal(const Scene *scene)
{
    return scene->shows_goal || !scene->offers.look;
}

/* Its items keep their room through a run, so that the world does not jump. */
static Legend legend_of(const Scene *scene, Ui *ui, int width, const WorldView *view)
{
    const World *goal = view->goal;
    const World *start = scene->setup->world ? scene->setup->world : scene->world;
    bool wrong = scene->result && scene->result->outcome == OUTCOME_WRONG_WORLD;
    bool only_a_walk = goal && !has_marks(start) && !has_marks(goal);
    Legend legend = {0};
    if (start->language == KAREL_LANGUAGE_KAREL) {
        if (!only_a_walk)
            explain(&legend, ui, width, (LegendItem){_("mark"), .square = 1});
        if (world_view_shows_home(view))
            explain(&legend, ui, width, (LegendItem){_("home"), .draw = draw_home});
    } else {
        explain(&legend, ui, width, (LegendItem){_("light off"), .square = KAREL_LIGHT_OFF});
        explain(&legend, ui, width, (LegendItem){_("light on"), .square = KAREL_LIGHT_ON});
    }
    if (goal && !goal->any_robot)
        explain(&legend, ui, width, (LegendItem){_("finish here"), .draw = draw_flag});
    if (goal && world_count(goal, SQUARE_ANY) > 0 && scene_shows_goal(scene))
        explain(&legend, ui, width, (LegendItem){_("anything"), .square = SQUARE_ANY});
    if (goal && view->is_stage && !wrong)
        explain_wanted(&legend, ui, width, start, goal);
    else if (goal && (wrong || !only_a_walk))
        explain(&legend, ui, width, (LegendItem){_("to be changed"), .draw = draw_to_change});
    if (wrong && goal) {
        legend.items[legend.count - 1].words = _("wrong");
        legend.items[legend.count - 1].draw = draw_wrong;
    }
    return legend;
}

static int legend_rows(const Legend *legend)
{
    return legend->count ? legend->items[legend->count - 1].row + 1 : 0;
}

static void draw_items(const Legend *legend, Ui *ui, Rect rect)
{
    for (const LegendItem *item = legend->items; item < legend->items + legend->count; item++) {
        Spot at = {rect.x + (rect.width - legend->row_widths[item->row]) / 2.0 + item->x + scaled(ui, 8),
                   rect.y + (item->row + 0.5) * row_height(ui)};
        int side = scaled(ui, LEGEND_FIGURE);
        Placement place = {&ui->canvas, {at.x + side / 2.0, at.y}, .side = side};
        canvas_box(&ui->canvas, (Box){place.centre, {side / 2.0, side / 2.0}, .radius = side / 6.0}, FLOOR);
        if (item->draw)
            item->draw(&place);
        else
            draw_contents(&place, item->square);
        font_text(&ui->canvas, ui_pen(ui, TEXT_SMALL, SOFT_INK), (Spot){at.x + side + scaled(ui, 5), at.y},
                  item->words);
    }
}

typedef struct {
    Rect world, goal;
    double side;
} Split;

static Rect turned_if(bool turned, Rect rect)
{
    return turned ? (Rect){rect.y, rect.x, rect.height, rect.width} : rect;
}

/* Side by side; or, with x and y changing places, one above the other. */
static Split split(const Ui *ui, Rect area, const WorldView *view, bool stacked)
{
    Spot margins = world_margins(ui, view);
    area = turned_if(stacked, area);
    Rect around = turned_if(stacked, (Rect){.width = (int)margins.x, (int)margins.y + row_height(ui)});
    Rect squares = turned_if(stacked, (Rect){.width = view->world->width, view->world->height});
    int gap = scaled(ui, stacked ? 2 : 14);
    double along = MAX(1.0, area.width - 2 * around.width - gap) / squares.width;
    double across = MAX(1.0, area.height - around.height) / squares.height;
    double side = MIN(MIN(across, along / (1 + LEAST_GOAL_SHARE)), LARGEST_FITTED_SIDE * ui->scale);
    if (along / 2 >= scaled(ui, COMFORTABLE_SIDE) || side < 0.56 * along)
        side = MIN(side, along / 2);
    double goal_side = MIN(side, along - side);
    Rect world = {.width = around.width + (int)(side * squares.width), around.height + (int)(side * squares.height)};
    Rect goal = {.width = around.width + (int)(goal_side * squares.width),
                 around.height + (int)(goal_side * squares.height)};
    /* A world that is not shown whole can use all the room. */
    if (view->camera->side > 0 || side < SMALLEST_FITTED_SIDE)
        world = (Rect){.width = area.width - gap - goal.width, area.height};
    world.x = area.x + (area.width - world.width - gap - goal.width) / 2;
    world.y = area.y + (area.height - world.height) / 2;
    goal.x = world.x + world.width + gap;
    goal.y = stacked ? area.y + (area.height - goal.height) / 2 : world.y;
    return (Split){turned_if(stacked, world), turned_if(stacked, goal), side};
}

static Rect draw_captioned(Ui *ui, Rect rect, const WorldView *view, const char *caption, Colour colour)
{
    Layout column = ui_column(ui, rect, GAP_NONE);
    layout_next(&column, row_height(ui));
    Rect squares = draw_world(ui, column.rest, view);
    Pen pen = ui_bold(ui, TEXT_NORMAL, colour);
    Spot at = {rect_centre(squares).x, squares.y - scaled(ui, 18)};
    Spot half = {font_width(pen, caption) / 2 + ui->size.gap, ui->size.line / 2.0};
    if (view->is_stage)
        canvas_box(&ui->canvas, (Box){at, half, .radius = half.y}, WHITE);
    font_centred(&ui->canvas, pen, at, caption);
    return squares;
}

static bool stands_at_start(const Scene *scene)
{
    return !scene->moment || (scene->moment->progress.actions == 0 && !scene->result);
}

static Rect draw_beside_goal(const Scene *scene, Ui *ui, Rect area, const WorldView *view, Rect *goal)
{
    Split beside = split(ui, area, view, false);
    Split stacked = split(ui, area, view, true);
    const Split *best = stacked.side > 1.15 * beside.side ? &stacked : &beside;
    *goal =
        draw_captioned(ui, best->goal,
                       &(WorldView){view->goal, .is_goal = true, .coordinates = view->coordinates,
                                    .home_matters = view->home_matters, .look = view->look, .is_stage = view->is_stage},
                       _("Goal"), PURPLE);
    const char *later = scene->result ? _("Your result") : _("Now");
    const char *caption = stands_at_start(scene) ? _("Start") : later;
    return draw_captioned(ui, best->world, view, caption, DEEP_BLUE);
}

/* Thrown up from the two bottom corners. */
void draw_confetti(Ui *ui, Rect area, double time)
{
    enum { PIECES = 110 };
    static const Colour colours[] = {AMBER, KAREL_BLUE, 0xFF5C8A, 0x2FBF71, LILAC, ROBOTIN_ORANGE};
    Canvas canvas = canvas_within(&ui->canvas, area);
    for (int i = 0; i < PIECES; i++) {
        double age = MAX(0, time - 0.15 * chance(i, 0)) / 0.85;
        double thrown = 1 - exp(-6 * age);
        double across = (0.05 + 0.8 * chance(i, 1)) * thrown + 0.015 * sin(14 * age + i);
        double up = (0.4 + 0.75 * chance(i, 2)) * thrown - 0.75 * age * age - 0.03;
        Spot at = {area.x + area.width * (i % 2 ? across : 1 - across), area.y + area.height * (1 - up)};
        double size = ui->scale * (5 + 4 * chance(i, 3));
        double angle = i + 16 * (chance(i, 4) - 0.5) * age;
        Colour colour = faded(colours[i / 2 % COUNT_OF(colours)], MIN(1, 5 * (1 - time)) * MIN(1, MAX(0, 12 * up)));
        if (i % 5 == 0)
            canvas_star(&canvas, at, 2.2 * size, angle, colour);
        else
            canvas_box(&canvas, (Box){at, {size, size * (0.15 + 0.45 * fabs(sin(2 * angle)))}, 1, .angle = angle},
                       colour);
    }
}

/* They take the start of the row, once the user has zoomed or if the squares are small. */
static void draw_zoom_buttons(const Scene *scene, Layout *row)
{
    Ui *ui = row->ui;
    int side = MIN(row->rest.width / scene->world->width, row->rest.height / scene->world->height);
    int least = MAX(scaled(ui, COMFORTABLE_SIDE), scene->editor ? ui->size.target : 0);
    if (!scene->settings || (scene->viewport->camera.side == 0 && side >= least))
        return;
    const Button buttons[] = {
        {"⊕", N_("Zoom in"), .handler = scene_handler(scene, DO_ZOOM_IN, 0), .icon_only = true},
        {"⊖", N_("Zoom out"), .handler = scene_handler(scene, DO_ZOOM_OUT, 0), .icon_only = true},
        {"⊡", N_("Whole world"), .handler = scene_handler(scene, DO_FIT, 0), .icon_only = true},
    };
    Layout column = ui_column(ui, row->rest, GAP_TIGHT);
    bool is_low = row->rest.height < layout_span(&column, COUNT_OF(buttons), ui->size.control);
    int across = is_low ? COUNT_OF(buttons) : 1;
    column.rest = layout_next(row, layout_span(&column, across, ui->size.control));
    for (int i = 0; i < COUNT_OF(buttons); i++)
        ui_button(ui, layout_cell(&column, i, across, ui->size.control), &buttons[i]);
}

static WorldView view_of(const Scene *scene)
{
    const World *end = scene->preview ? scene->preview->end : NULL; /* It may still be another world's. */
    bool is_trail = scene->preview && scene->preview->start.x;
    bool shows_preview =
        (is_trail || stands_at_start(scene)) && !scene->editor && (!end || goal_fits(end, scene->world));
    return (WorldView){scene->world,
                       scene_goal(scene),
                       .outcome = scene->result ? scene->result->outcome : OUTCOME_RUNNING,
                       .won = scene_shows_success(scene) || scene->celebration > 0,
                       .celebration = scene->celebration < 1 ? scene->celebration : 0,
                       .motion = &scene->motion,
                       .preview = shows_preview ? scene->preview : NULL,
                       .coordinates = !scene->offers.hides_coordinates,
                       .home_matters = scene->facts.asks_for_home || scene->editor,
                       .camera = &scene->viewport->camera,
                       .look = scene->offers.look,
                       .is_stage = scene->offers.look != NULL,
                       .guess = scene->guess};
}

void draw_legend(const Scene *scene, Ui *ui, Rect rect)
{
    WorldView view = view_of(scene);
    Legend legend = legend_of(scene, ui, rect.width, &view);
    int height = legend_rows(&legend) * row_height(ui);
    int width = 0;
    for (int row = 0; row < legend_rows(&legend); row++)
        width = MAX(width, legend.row_widths[row]);
    if (height > rect.height || width == 0 || width > rect.width)
        return;
    rect.y += (rect.height - height) / 2;
    rect.height = height;
    canvas_rounded(&ui->canvas, rect_inset(rect_middle(rect, width), -scaled(ui, 2)), scaled(ui, CORNER), WHITE);
    draw_items(&legend, ui, rect);
}

void draw_stage(const Scene *scene, Ui *ui, Rect rect)
{
    if (!scene->world)
        return;
    WorldView view = view_of(scene);
    if ((scene->editor || scene->asks_for_square) &&
        (ui_has_focus(ui, scene->world_area.target) || ui_hovers(ui, rect)))
        view.cursor = scene->cursor;
    Layout row = ui_row(ui, rect, GAP_NONE);
    draw_zoom_buttons(scene, &row);
    Layout column = ui_column(ui, row.rest, GAP_NONE);
    Legend legend = {0};
    /* A low stage needs all its room for the world. */
    if (!view.is_stage && (scene->settings || view.goal) && rect.height >= ui->size.picture + ui->size.line)
        legend = legend_of(scene, ui, row.rest.width, &view);
    Rect foot = layout_last(&column, legend_rows(&legend) * row_height(ui));
    Rect area = column.rest;
    Rect goal = {0};
    bool has_two = view.goal && scene_shows_goal(scene);
    Rect squares = has_two ? draw_beside_goal(scene, ui, area, &view, &goal) : draw_world(ui, area, &view);
    foot.y = MIN(foot.y, MAX(squares.y + squares.height, goal.y + goal.height) + ui->size.line + ui->size.gap);
    draw_items(&legend, ui, foot);
    ui_area(ui, squares, scene->world_area);
    if (view.celebration > 0)
        draw_confetti(ui, rect, view.celebration);
}
