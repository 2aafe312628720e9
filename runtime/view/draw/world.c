/* The layers of a world, from the bottom: squares, the preview, the robot, and what must not be hidden by the robot. */
#include "runtime/view/draw/world.h"

#include "runtime/base/min_max.h"
#include "runtime/view/draw/grid.h"
#include "runtime/view/kit/widgets.h"
#include "runtime/world/goal.h"

#include <math.h>

static double eased(double phase)
{
    return phase * phase * (3 - 2 * phase);
}

static const Motion *motion_of(const WorldView *view)
{
    return view->motion ? view->motion : &no_motion;
}

/* In squares, from the top left corner. */
static Spot robot_spot(const World *world, const Motion *motion)
{
    Point toward = motion->bumps ? point_ahead(world->robot, world->heading) : motion->from;
    double share = motion->bumps ? 0.3 * sin(M_PI * motion->phase) : 1 - eased(motion->phase);
    return (Spot){world->robot.x - 0.5 + (toward.x - world->robot.x) * share,
                  world->height - world->robot.y + 0.5 - (toward.y - world->robot.y) * share};
}

static Place robot_place(const Grid *grid, const World *world, const Motion *motion)
{
    Spot origin = grid->camera->origin;
    Spot spot = robot_spot(world, motion);
    double angle = heading_angle(world->heading);
    double turn = remainder(heading_angle(motion->from_heading) - angle, 2 * M_PI);
    double least = MIN(SMALLEST_ROBOT, MAX(grid->canvas.clip.width, grid->canvas.clip.height) / 12.0);
    return (Place){&grid->canvas,
                   {origin.x + spot.x * grid->side, origin.y + spot.y * grid->side},
                   MAX(grid->side, least),
                   .angle = angle + turn * (1 - eased(motion->phase))};
}

static Mood mood_of(const WorldView *view)
{
    if (view->won)
        return MOOD_HAPPY;
    if (view->outcome == OUTCOME_UNSOLVED || view->outcome == OUTCOME_WRONG_WORLD)
        return MOOD_SAD;
    return outcome_status(view->outcome) == STATUS_FAILURE ? MOOD_HURT : MOOD_CALM;
}

/* The robot covers its square, so what lies there is shown again in a corner. */
static void draw_under_robot(const Place *square, karel_square under)
{
    Place corner = place_within(square, (Spot){0.32, 0.32}, MAX(0.38, MIN(0.7, 15 / square->side)));
    if (KAREL_IS_LIGHT(under)) {
        draw_badge(&corner, "", WHITE, SOFT_INK);
        corner.side *= 1.15;
        draw_contents(&corner, under);
    } else if (under > 0 && under != KAREL_WALL) {
        draw_badge(&corner, (char[]){square_symbol(under), '\0'}, AMBER, INK);
    }
}

static void draw_the_robot(const Grid *grid, const WorldView *view)
{
    const World *world = view->world;
    const Motion *motion = motion_of(view);
    Place place = robot_place(grid, world, motion);
    bool stays = point_equal(motion->from, world->robot) && !motion->bumps;
    bool turns = motion->from_heading != world->heading;
    if (place.side > grid->side)
        canvas_glow(&grid->canvas, place.centre, 1.2 * place.side, WHITE);
    /* It stoops to a mark or a light, and jumps for joy. */
    if (stays && !turns)
        place.side *= 1 - 0.16 * sin(M_PI * motion->phase);
    double jump = fabs(sin(3 * M_PI * view->celebration)) * (1 - view->celebration / 2);
    place.centre.y -= 0.22 * jump * place.side;
    place.side *= 1 + 0.25 * jump;
    draw_robot(&place, (Robot){world->language, mood_of(view), view->is_goal && world->any_heading,
                               stays && !turns ? 0 : eased(motion->phase)});
    Place square = grid_place(grid, world->robot);
    if (stays || motion->phase > 0.6)
        draw_under_robot(&square, *world_at(world, world->robot));
}

static void outline(const Grid *grid, Point point, Colour colour)
{
    Rect square = grid_square(grid, point);
    square = rect_inset(square, MIN(0, (square.width - SMALLEST_FIGURE) / 2));
    int stroke = MAX(2, MIN(square.width / 16, (int)(5 * grid->scale)));
    /* The white is for when it lies on a wall. */
    canvas_outline(&grid->canvas, square, square.width / 8, stroke + (stroke + 1) / 2, WHITE);
    canvas_outline(&grid->canvas, square, square.width / 8, stroke, colour);
}

static void draw_failure(const Grid *grid, const World *world, Outcome outcome, double pale)
{
    if (outcome != OUTCOME_HIT_WALL && outcome != OUTCOME_NO_MARK && outcome != OUTCOME_SQUARE_FULL)
        return;
    Point place = outcome == OUTCOME_HIT_WALL ? point_ahead(world->robot, world->heading) : world->robot;
    outline(grid, world_contains(world, place) ? place : world->robot, mixed(RED, FLOOR, pale));
    Place robot = grid_place(grid, world->robot);
    robot.angle = outcome == OUTCOME_HIT_WALL ? heading_angle(world->heading) : -0.75 * M_PI;
    Place spark = {&grid->canvas, place_spot(&robot, 0.5, 0), MAX(MIN(0.46 * grid->side, 36 * grid->scale), 18),
                   .pale = pale};
    draw_crash(&spark);
}

static void draw_preview(const Grid *grid, const PathPreview *preview)
{
    grid_draw_path(grid, preview);
    const World *end = preview->end;
    if (!end || point_equal(end->robot, grid->world->robot))
        return;
    Place place = robot_place(grid, end, &no_motion);
    place.pale = 0.5;
    place.side *= place.side > 2 * SMALLEST_ROBOT ? 0.72 : 0.9;
    draw_robot(&place, (Robot){end->language, .mood = mood_of(&(WorldView){.outcome = preview->outcome})});
    Place square = grid_place(grid, end->robot);
    square.pale = 0.35;
    draw_under_robot(&square, *world_at(end, end->robot));
}

/* What of the preview the robot would hide. */
static void draw_preview_over_robot(const Grid *grid, const World *end, Outcome outcome)
{
    Point robot = grid->world->robot;
    karel_square then = *world_at(end, robot);
    Place above = grid_place(grid, robot);
    above.centre.y -= 0.64 * above.side;
    above.pale = 0.35;
    if (then != *world_at(grid->world, robot))
        draw_under_robot(&above, then);
    draw_failure(grid, end, outcome, 0.3);
}

static void draw_differences(const Grid *grid, const World *goal, bool wrong)
{
    /* On a map, marks for more squares than this would only hide it. */
    int left = grid->side < SMALLEST_FIGURE ? 200 * wrong : INT32_MAX;
    EACH_SQUARE (point, grid) {
        if (goal_square_met(*world_at(goal, point), *world_at(grid->world, point)))
            continue;
        if (left-- == 0)
            return;
        Place place = grid_place(grid, point);
        (wrong ? draw_wrong : draw_to_change)(&place);
    }
}

static void draw_goal(const Grid *grid, const World *goal, bool wrong)
{
    const World *world = grid->world;
    if (wrong)
        draw_differences(grid, goal, true);
    bool misplaced = !goal->any_robot && !point_equal(goal->robot, world->robot);
    Place robot = grid_place(grid, world->robot);
    if (wrong && (misplaced || (!goal->any_heading && goal->heading != world->heading)))
        draw_wrong(&robot);
    if (misplaced) {
        Place square = grid_place(grid, goal->robot);
        bool bare = *world_at(world, goal->robot) == 0;
        Place flag = place_within(&square, bare ? (Spot){0} : (Spot){-0.26, -0.22}, bare ? 0.62 : 0.42);
        flag.side = MAX(flag.side, 12);
        draw_flag(&flag);
    }
}

static void draw_coordinates(const Grid *grid, Ui *ui, Rect frame)
{
    Pen pen = ui_pen(ui, 13, SOFT_INK);
    double widest = font_width(pen, arena_printf(ui->arena, "%d", MAX(grid->last.x, grid->last.y)));
    int every = 1;
    for (int i = 0; every * grid->side < widest + 5; i++)
        every *= i % 2 ? 2 : 5;
    for (int x = grid->first.x; x <= grid->last.x; x++) {
        Spot spot = {grid_place(grid, (Point){x, 1}).centre.x, frame.y + frame.height + scaled(ui, 10)};
        if (x % every == 0 && spot.x >= frame.x && spot.x <= frame.x + frame.width)
            font_centred(&ui->canvas, pen, spot, arena_printf(ui->arena, "%d", x));
    }
    for (int y = grid->first.y; y <= grid->last.y; y++) {
        const char *label = y % every == 0 ? arena_printf(ui->arena, "%d", y) : "";
        Spot spot = {frame.x - scaled(ui, 5) - font_width(pen, label), grid_place(grid, (Point){1, y}).centre.y};
        if (spot.y >= frame.y && spot.y <= frame.y + frame.height)
            font_text(&ui->canvas, pen, spot, label);
    }
}

static int border_of(const Ui *ui, const WorldView *view)
{
    return scaled(ui, view->coordinates ? 5 : 3);
}

Spot world_margins(const Ui *ui, const WorldView *view)
{
    int borders = 2 * border_of(ui, view);
    int digits = view->world->height >= 100 ? 36 : view->world->height >= 10 ? 24 : 16;
    return view->coordinates ? (Spot){borders + scaled(ui, digits), borders + scaled(ui, 19)}
                             : (Spot){borders, borders};
}

/* The frame is a wall only where the world ends. */
static void draw_frame(const Canvas *canvas, Rect shown, Rect whole, int border)
{
    Rect frame = rect_inset(shown, -border);
    Rect walled = rect_overlap(frame, rect_inset(whole, -border));
    canvas_outline(canvas, frame, 2 * border, 2 * border, MORTAR);
    Canvas open_sides = canvas_within(canvas, walled);
    Rect beyond = rect_overlap(whole, frame);
    Rect strips[] = {cut_top(&beyond, shown.y - beyond.y), cut_left(&beyond, shown.x - beyond.x),
                     cut_right(&beyond, beyond.width - shown.width), cut_bottom(&beyond, beyond.height - shown.height)};
    for (int i = 0; i < COUNT_OF(strips); i++)
        canvas_fill(&open_sides, strips[i], FAINT);
}

Rect draw_world(Ui *ui, Rect rect, const WorldView *view)
{
    const World *world = view->world;
    int border = border_of(ui, view);
    Spot margins = world_margins(ui, view);
    cut_left(&rect, (int)margins.x - 2 * border);
    cut_bottom(&rect, (int)margins.y - 2 * border);
    rect = rect_inset(rect, border);
    Camera fixed = whole_world_camera;
    Camera *camera = view->camera ? view->camera : &fixed;
    camera_aim(camera, world, rect, robot_spot(world, motion_of(view)), ui->scale);
    Rect whole = {(int)camera->origin.x, (int)camera->origin.y, (int)(world->width * camera->shown_side),
                  (int)(world->height * camera->shown_side)};
    Rect shown = rect_overlap(whole, rect);
    Canvas canvas = canvas_within(&ui->canvas, shown);
    Rect clip = canvas.clip;
    if (!canvas.pixels || clip.width == 0 || clip.height == 0)
        return shown;
    Grid grid = grid_in_view(world, camera, canvas, ui);
    draw_frame(&ui->canvas, shown, whole, border);
    if (view->coordinates)
        draw_coordinates(&grid, ui, rect_inset(shown, -border));
    grid_draw_squares(&grid, world_view_shows_home(view));
    if (view->goal && view->outcome != OUTCOME_WRONG_WORLD)
        draw_differences(&grid, view->goal, false);
    if (view->preview)
        draw_preview(&grid, view->preview);
    if (world_contains(world, view->cursor))
        outline(&grid, view->cursor, BLUE);

    grid.canvas = canvas_within(&ui->canvas, rect_inset(shown, -(view->celebration > 0 ? (int)grid.side : 4 * border)));
    if (!view->is_goal || !world->any_robot)
        draw_the_robot(&grid, view);
    if (view->goal)
        draw_goal(&grid, view->goal, view->outcome == OUTCOME_WRONG_WORLD);
    if (view->preview && view->preview->end)
        draw_preview_over_robot(&grid, view->preview->end, view->preview->outcome);
    draw_failure(&grid, world, view->outcome, 0);
    return shown;
}
