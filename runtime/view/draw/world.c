/* A camera says where the squares lie. The layers are then drawn from the bottom: squares, the preview, the robot, and
 * what must not be hidden by the robot. */
#include "runtime/view/draw/world.h"

#include <math.h>

static const double FOLLOWING_SIDE = 22, LARGEST_SIDE = 240;

/* The robot may stray this far from the middle, as a share of the view, before the view moves. */
static const double SLACK = 0.25;

const Camera whole_world_camera = {.side = 1e-9};

static double aim_axis(double centre, double robot, bool follows, double in_view, int squares)
{
    if (in_view >= squares)
        return squares / 2.0;
    if (follows)
        centre = MIN(MAX(centre, robot - SLACK * in_view), robot + SLACK * in_view);
    return MIN(MAX(centre, in_view / 2), squares - in_view / 2);
}

static void camera_aim(Camera *camera, const World *world, Rect view, Spot robot, double scale, int largest)
{
    double whole = MIN((double)MAX(view.width, 1) / world->width, (double)MAX(view.height, 1) / world->height);
    double fitted = MIN(whole, largest * scale);
    double side = fitted < SMALLEST_FITTED_SIDE ? FOLLOWING_SIDE * scale : fitted;
    if (camera->side > 0)
        side = MIN(MAX(camera->side, fitted), LARGEST_SIDE * scale);
    if (side >= 4)
        side = floor(side);
    camera->shown_side = side;
    camera->centre.x = aim_axis(camera->centre.x, robot.x, !camera->roams, view.width / side, world->width);
    camera->centre.y = aim_axis(camera->centre.y, robot.y, !camera->roams, view.height / side, world->height);
    Spot middle = rect_centre(view);
    camera->origin = (Spot){round(middle.x - camera->centre.x * side), round(middle.y - camera->centre.y * side)};
}

Point camera_square_at(const Camera *camera, const World *world, Spot spot)
{
    return (Point){(int)floor((spot.x - camera->origin.x) / camera->shown_side) + 1,
                   world->height - (int)floor((spot.y - camera->origin.y) / camera->shown_side)};
}

void camera_zoom(Camera *camera, double factor, const Spot *about)
{
    camera->side = camera->shown_side * factor;
    camera->roams = about != NULL;
    if (!about || camera->shown_side <= 0 || camera->side > LARGEST_SIDE)
        return;
    camera->centre.x += ((about->x - camera->origin.x) / camera->shown_side - camera->centre.x) * (1 - 1 / factor);
    camera->centre.y += ((about->y - camera->origin.y) / camera->shown_side - camera->centre.y) * (1 - 1 / factor);
}

void camera_pan(Camera *camera, Spot pixels)
{
    camera->roams = true;
    camera->centre.x -= pixels.x / camera->shown_side;
    camera->centre.y -= pixels.y / camera->shown_side;
}

/* In pixels. A smaller square shows only as a colour, and the robot is never smaller. */
enum { SMALLEST_FIGURE = 7, SMALLEST_ROBOT = 26 };

/* A world's squares as they lie on the canvas. */
typedef struct {
    const World *world;
    const Look *look;
    const Camera *camera;
    Canvas canvas;
    Arena *arena;
    double scale, side;
    Point first, last; /* the squares in view */
} Grid;

#define EACH_SQUARE(point, grid)                                                \
    for (Point point = (grid)->first; (point).y <= (grid)->last.y; (point).y++) \
        for ((point).x = (grid)->first.x; (point).x <= (grid)->last.x; (point).x++)

static const Look *look_of(const WorldView *view)
{
    return view->look ? view->look : &plain_look;
}

/* A pixel more is taken at the far edges, since one may hold several squares. */
static Grid grid_in_view(const WorldView *view, const Camera *camera, Canvas canvas, const Ui *ui)
{
    const World *world = view->world;
    Rect clip = canvas.clip;
    Point first = camera_square_at(camera, world, (Spot){clip.x, clip.y + clip.height + 1});
    Point last = camera_square_at(camera, world, (Spot){clip.x + clip.width + 1, clip.y});
    first.y = MAX(first.y, 1);
    last.x = MIN(last.x, world->width);
    return (Grid){world, look_of(view), camera, canvas, ui->arena, ui->scale, camera->shown_side, first, last};
}

static Rect grid_square(const Grid *grid, Point point)
{
    Spot origin = grid->camera->origin;
    int side = (int)ceil(grid->side);
    return (Rect){(int)(origin.x + (point.x - 1) * grid->side),
                  (int)(origin.y + (grid->world->height - point.y) * grid->side), side, side};
}

static Placement grid_place(const Grid *grid, Point point)
{
    return (Placement){&grid->canvas, rect_centre(grid_square(grid, point)), .side = grid->side};
}

static double heading_angle(Heading heading)
{
    return -M_PI / 2 * heading;
}

static Colour map_colour(const Look *look, karel_square square)
{
    if (square == KAREL_WALL || square == KAREL_LIGHT_OFF)
        return square == KAREL_WALL ? look->mortar : FAINT;
    return square == 0 || square == SQUARE_ANY ? look->floor : AMBER;
}

/* Too small for figures: each pixel takes the colour of its square. */
static void draw_as_map(const Grid *grid)
{
    Rect clip = grid->canvas.clip;
    Colour colours[UINT8_MAX + 1];
    for (int i = 0; i < COUNT_OF(colours); i++)
        colours[i] = map_colour(grid->look, (karel_square)i);
    int *columns = ARENA_NEW(grid->arena, int, clip.width);
    for (int x = 0; x < clip.width; x++)
        columns[x] =
            MIN(camera_square_at(grid->camera, grid->world, (Spot){clip.x + x, clip.y}).x, grid->world->width) - 1;
    for (int y = clip.y; y < clip.y + clip.height; y++) {
        int row = MAX(1, camera_square_at(grid->camera, grid->world, (Spot){clip.x, y}).y);
        const karel_square *squares = world_at(grid->world, (Point){1, row});
        Colour *pixels = canvas_row(&grid->canvas, y) + clip.x;
        for (int x = 0; x < clip.width; x++)
            pixels[x] = colours[(uint8_t)squares[columns[x]]];
    }
}

static void draw_square(const Grid *grid, Point point, bool is_home)
{
    const Look *look = grid->look;
    karel_square contents = *world_at(grid->world, point);
    Rect square = grid_square(grid, point);
    Canvas inside = canvas_within(&grid->canvas, square);
    Placement place = {&inside, rect_centre(square), .side = grid->side};
    if (contents == KAREL_WALL) {
        bool detailed = square.width >= DETAILED / 2;
        canvas_fill(&inside, square, detailed ? look->mortar : look->wall);
        if (detailed)
            look->draw_wall(&place, look);
        return;
    }
    canvas_fill(&inside, square, look->seam);
    int seam = grid->side >= DETAILED ? MAX(1, (int)grid->scale) : 1;
    canvas_fill(&inside, (Rect){square.x + seam, square.y + seam, square.width - seam, square.height - seam},
                (point.x + point.y) % 2 ? look->other_floor : look->floor);
    if (is_home)
        draw_home(&place);
    draw_contents(&place, contents);
}

static void copy_square(const Canvas *canvas, Rect from, Rect to)
{
    Rect shown = rect_overlap(to, canvas->clip);
    for (int y = shown.y; y < shown.y + shown.height && shown.width > 0; y++)
        memcpy(canvas_row(canvas, y) + shown.x, canvas_row(canvas, from.y + y - to.y) + from.x + shown.x - to.x,
               sizeof(Colour) * (size_t)shown.width);
}

/* Each kind of square is drawn once where it shows whole, and then copied. */
static void grid_draw_squares(const Grid *grid, bool shows_home)
{
    if (grid->side < SMALLEST_FIGURE) {
        draw_as_map(grid);
        return;
    }
    /* Behind a goal's robot that has no arrow, the roof would pass for one. */
    const World *world = grid->world;
    if (world->any_heading && !world->any_robot && point_equal(world->home, world->robot))
        shows_home = false;
    Rect drawn[UINT8_MAX + 1][2] = {0};
    EACH_SQUARE (point, grid) {
        Rect square = grid_square(grid, point);
        Rect *twin = &drawn[(uint8_t)*world_at(grid->world, point)][(point.x + point.y) % 2];
        bool is_home = shows_home && point_equal(point, world->home);
        if (twin->width > 0 && !is_home) {
            copy_square(&grid->canvas, *twin, square);
            continue;
        }
        draw_square(grid, point, is_home);
        Rect shown = rect_overlap(square, grid->canvas.clip);
        if (!is_home && shown.width == square.width && shown.height == square.height)
            *twin = square;
    }
}

/* The faint preview of a run. A path may cross a square any number of times, so it is first gathered into a few bits
 * for each square in view, and each stretch is then drawn once. */

/* A square's bits: one for each heading in which it is left, and one for any other action on it. Then the same for the
 * lit part of the path. */
enum { ACTS = 1 << HEADING_COUNT, LIT_SHIFT = HEADING_COUNT + 1, EVERY_BIT = (1 << LIT_SHIFT) - 1 };

enum { USUAL_SIDE = 50, LARGEST_BADGE = 36 };

static unsigned short *bits_at(const Grid *grid, unsigned short *bits, Point point)
{
    return &bits[(point.y - grid->first.y) * (grid->last.x - grid->first.x + 1) + point.x - grid->first.x];
}

static unsigned short *gather(const Grid *grid, const PathPreview *preview)
{
    unsigned short *bits =
        ARENA_NEW(grid->arena, unsigned short, (grid->last.x - grid->first.x + 1) * (grid->last.y - grid->first.y + 1));
    Point from = preview->start.x ? preview->start : grid->world->robot;
    for (const PathStep *step = preview->steps; step && step < preview->steps + preview->count; from = step++->at) {
        if (from.x < grid->first.x || from.x > grid->last.x || from.y < grid->first.y || from.y > grid->last.y)
            continue;
        int bit = point_equal(point_ahead(from, step->heading), step->at) ? 1 << step->heading : 0;
        bit |= point_equal(from, step->at) ? ACTS : 0;
        *bits_at(grid, bits, from) |= bit | (step->lit ? bit << LIT_SHIFT : 0);
    }
    return bits;
}

static void draw_stretches(const Grid *grid, Point point, int bits, bool lit)
{
    Colour colour = lit ? LIT_PATH : mixed(PATH, BLUE, 0.3);
    /* Measures stop growing with large squares, so that the path stays faint. */
    double shrink = MIN(1, 0.4 + 0.6 * USUAL_SIDE / grid->side);
    double share = lit ? 0.12 : 0.07;
    int least_width = lit ? 2 : 1;
    int width = MAX(least_width, (int)(grid->side * shrink * share));
    Placement place = grid_place(grid, point);
    for (Heading heading = 0; heading < HEADING_COUNT; heading++) {
        if (!(bits >> heading & 1))
            continue;
        Spot to = grid_place(grid, point_ahead(point, heading)).centre;
        Spot low = {MIN(to.x, place.centre.x), MIN(to.y, place.centre.y)};
        Rect line = {(int)(low.x - width / 2.0 + 0.5), (int)(low.y - width / 2.0 + 0.5),
                     (int)(to.x + place.centre.x - 2 * low.x) + width,
                     (int)(to.y + place.centre.y - 2 * low.y) + width};
        canvas_rounded(&grid->canvas, line, grid->side >= DETAILED ? width / 2 : 0, colour);
        place.angle = heading_angle(heading);
        double half = shrink * (lit ? 0.17 : 0.12);
        if (grid->side >= DETAILED)
            place_triangle(&place, (Spot){0.54 + 1.4 * half, 0}, (Spot){0.54, -half}, (Spot){0.54, half}, colour);
    }
    if (bits & ACTS && lit)
        canvas_ring(&grid->canvas, place.centre, 0.4 * grid->side,
                    MAX(1, MIN(0.06 * shrink * grid->side, 4 * grid->scale)), colour);
}

/* What is there now stays in sight, with what it would become beside it. */
static void draw_change(const Grid *grid, Point point, karel_square now, karel_square then)
{
    Placement place = grid_place(grid, point);
    Placement corner = place_within(&place, (Spot){-0.3, 0.3}, MIN(0.36, LARGEST_BADGE * grid->scale / grid->side));
    place.pale = 0.55;
    place.side *=
        KAREL_IS_LIGHT(then) || place.side < 2 * DETAILED ? 1 : 0.72; /* or it would pass for one that lies there */
    if (now == 0 || then == KAREL_LIGHT_ON)
        draw_contents(&place, then);
    else if (!point_equal(point, grid->world->robot)) /* who would half hide it */
        draw_badge(&corner, KAREL_IS_LIGHT(then) ? "○" : arena_printf(grid->arena, "%+d", then - now), WHITE, BLUE);
}

static void grid_draw_path(const Grid *grid, const PathPreview *preview)
{
    unsigned short *bits = gather(grid, preview);
    for (int lit = 0; lit <= 1; lit++)
        EACH_SQUARE (point, grid) {
            int own = *bits_at(grid, bits, point) >> lit * LIT_SHIFT & EVERY_BIT;
            if (own)
                draw_stretches(grid, point, own, lit);
        }
    if (grid->side < 2 * SMALLEST_FIGURE)
        return;
    EACH_SQUARE (point, grid) {
        karel_square now = *world_at(grid->world, point);
        Placement place = grid_place(grid, point);
        if (*bits_at(grid, bits, point))
            draw_contents(&place, now);
        if (preview->end && *world_at(preview->end, point) != now)
            draw_change(grid, point, now, *world_at(preview->end, point));
    }
}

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

static Placement robot_place(const Grid *grid, const World *world, const Motion *motion)
{
    Spot origin = grid->camera->origin;
    Spot spot = robot_spot(world, motion);
    double angle = heading_angle(world->heading);
    double turn = remainder(heading_angle(motion->from_heading) - angle, 2 * M_PI);
    double least = MIN(SMALLEST_ROBOT, MAX(grid->canvas.clip.width, grid->canvas.clip.height) / 12.0);
    return (Placement){&grid->canvas,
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
static void draw_under_robot(const Placement *square, karel_square under)
{
    Placement corner = place_within(square, (Spot){0.32, 0.32}, MAX(0.38, MIN(0.7, 15 / square->side)));
    if (KAREL_IS_LIGHT(under)) {
        draw_badge(&corner, "", WHITE, SOFT_INK);
        corner.side *= 1.15;
        draw_contents(&corner, under);
    } else if (under == SQUARE_ANY) {
        draw_badge(&corner, "?", WHITE, SOFT_INK);
    } else if (under > 0 && under != KAREL_WALL) {
        draw_badge(&corner, (char[]){square_symbol(under), '\0'}, AMBER, INK);
    }
}

static void draw_the_robot(const Grid *grid, const WorldView *view)
{
    const World *world = view->world;
    const Motion *motion = motion_of(view);
    Placement place = robot_place(grid, world, motion);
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
    double phase = stays && !turns ? 0 : eased(motion->phase);
    draw_robot(&place, (Robot){world->language, mood_of(view), view->is_goal && world->any_heading, phase});
    Placement square = grid_place(grid, world->robot);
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
    Placement robot = grid_place(grid, world->robot);
    robot.angle = outcome == OUTCOME_HIT_WALL ? heading_angle(world->heading) : -0.75 * M_PI;
    Placement spark = {&grid->canvas, place_spot(&robot, 0.5, 0), MAX(MIN(0.46 * grid->side, 36 * grid->scale), 18),
                       .pale = pale};
    draw_crash(&spark);
}

static void draw_preview(const Grid *grid, const PathPreview *preview)
{
    grid_draw_path(grid, preview);
    if (preview->start.x)
        canvas_disc(&grid->canvas, grid_place(grid, preview->start).centre, 0.12 * grid->side, BLUE);
    const World *end = preview->end;
    if (!end || point_equal(end->robot, grid->world->robot))
        return;
    Placement place = robot_place(grid, end, &no_motion);
    place.pale = 0.5;
    place.side *= place.side > 2 * SMALLEST_ROBOT ? 0.72 : 0.9;
    draw_robot(&place, (Robot){end->language, .mood = mood_of(&(WorldView){.outcome = preview->outcome})});
    Placement square = grid_place(grid, end->robot);
    square.pale = 0.35;
    draw_under_robot(&square, *world_at(end, end->robot));
}

/* What of the preview the robot would hide. */
static void draw_preview_over_robot(const Grid *grid, const World *end, Outcome outcome)
{
    Point robot = grid->world->robot;
    karel_square then = *world_at(end, robot);
    Placement above = grid_place(grid, robot);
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
        Placement place = grid_place(grid, point);
        (wrong ? draw_wrong : draw_to_change)(&place);
    }
}

static karel_square wanted_at(const World *goal, Point point)
{
    return (karel_square)(*world_at(goal, point) == KAREL_WALL ? 0 : *world_at(goal, point));
}

/* Under the path, which must stay in sight. */
static void draw_faint_goal(const Grid *grid, const World *goal, bool shows_home)
{
    if (!goal->any_robot) {
        Rect square = grid_square(grid, goal->robot);
        canvas_rounded(&grid->canvas, rect_inset(square, square.width / 20), square.width / 7,
                       mixed(WHITE, LILAC, 0.25));
        Placement place = grid_place(grid, goal->robot);
        if (shows_home && point_equal(goal->robot, grid->world->home))
            draw_home(&place);
        draw_contents(&place, *world_at(grid->world, goal->robot));
    }
    EACH_SQUARE (point, grid) {
        karel_square now = *world_at(grid->world, point);
        karel_square wanted = wanted_at(goal, point);
        Placement place = grid_place(grid, point);
        if (!goal_square_met(wanted, now))
            draw_wanted(&place, now, wanted);
    }
}

/* Which way the robot must face at the end. */
static void draw_wanted_heading(const Grid *grid, const World *goal)
{
    Placement place = grid_place(grid, goal->any_robot ? grid->world->robot : goal->robot);
    place.angle = heading_angle(goal->heading);
    place_line(&place, (Spot){0.46, 0}, (Spot){0.35, -0.13}, 0.06, PURPLE);
    place_line(&place, (Spot){0.46, 0}, (Spot){0.35, 0.13}, 0.06, PURPLE);
}

static void draw_unlit(const Grid *grid)
{
    EACH_SQUARE (point, grid) {
        Placement place = grid_place(grid, point);
        if (*world_at(grid->world, point) == KAREL_LIGHT_OFF)
            draw_wrong(&place);
    }
}

static void draw_goal(const Grid *grid, const WorldView *view, bool is_faint)
{
    const World *world = grid->world;
    const World *goal = view->goal;
    bool wrong = view->outcome == OUTCOME_WRONG_WORLD;
    if (wrong)
        draw_differences(grid, goal, true);
    bool misplaced = !goal->any_robot && !point_equal(goal->robot, world->robot);
    Placement robot = grid_place(grid, world->robot);
    bool misturned = !goal->any_heading && goal->heading != world->heading;
    if (wrong && (misplaced || misturned))
        draw_wrong(&robot);
    if (is_faint && !wrong && !goal_square_met(wanted_at(goal, world->robot), *world_at(world, world->robot)))
        draw_wanted_number(&robot, wanted_at(goal, world->robot));
    if (misplaced) {
        Placement square = grid_place(grid, goal->robot);
        const World *end = view->preview ? view->preview->end : NULL;
        bool bare = *world_at(world, goal->robot) == 0 && !(end && point_equal(end->robot, goal->robot));
        bare &= !is_faint || goal_square_met(wanted_at(goal, goal->robot), 0);
        Placement flag = bare ? place_within(&square, (Spot){0}, 0.62)
                              : place_within(&square, (Spot){is_faint ? 0.32 : -0.26, -0.22}, 0.42);
        flag.side = MAX(flag.side, 12);
        draw_flag(&flag);
    }
}

static void draw_coordinates(const Grid *grid, Ui *ui, Rect frame)
{
    Pen pen = ui_pen(ui, 13, grid->look->ink);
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
    int plain = view->coordinates ? 5 : 3;
    return scaled(ui, view->is_stage ? 7 : plain);
}

Spot world_margins(const Ui *ui, const WorldView *view)
{
    int borders = 2 * border_of(ui, view);
    if (!view->coordinates)
        return (Spot){borders, borders};
    int short_numbers = view->world->height >= 10 ? 24 : 16;
    return (Spot){borders + scaled(ui, view->world->height >= 100 ? 36 : short_numbers), borders + scaled(ui, 19)};
}

/* The frame is a wall only where the world ends. */
static void draw_frame(const Canvas *canvas, Rect shown, Rect whole, int border, Colour colour)
{
    Rect frame = rect_inset(shown, -border);
    canvas_outline(canvas, frame, 2 * border, 2 * border, colour);
    const Rect sides[] = {{frame.x, frame.y, frame.width, border},
                          {frame.x, shown.y + shown.height, frame.width, border},
                          {frame.x, shown.y, border, shown.height},
                          {shown.x + shown.width, shown.y, border, shown.height}};
    for (int i = 0; i < COUNT_OF(sides); i++)
        canvas_fill(canvas, rect_overlap(sides[i], whole), FAINT);
}

static void draw_shadow(const Canvas *canvas, Rect frame, int depth)
{
    Rect foot = {frame.x, frame.y + frame.height - 3 * depth, frame.width, 4 * depth};
    canvas_rounded(canvas, foot, 2 * depth, faded(INK, 0.25));
}

Rect draw_world(Ui *ui, Rect rect, const WorldView *view)
{
    const World *world = view->world;
    int border = border_of(ui, view);
    Spot margins = world_margins(ui, view);
    rect = (Rect){rect.x + (int)margins.x - border, rect.y + border, MAX(0, rect.width - (int)margins.x),
                  MAX(0, rect.height - (int)margins.y)};
    Camera fixed = whole_world_camera;
    Camera *camera = view->camera ? view->camera : &fixed;
    camera_aim(camera, world, rect, robot_spot(world, motion_of(view)), ui->scale,
               view->is_stage ? LARGEST_STAGE_SIDE : LARGEST_FITTED_SIDE);
    Rect whole = {(int)camera->origin.x, (int)camera->origin.y, (int)(world->width * camera->shown_side),
                  (int)(world->height * camera->shown_side)};
    Rect shown = rect_overlap(whole, rect);
    Canvas canvas = canvas_within(&ui->canvas, shown);
    Rect clip = canvas.clip;
    if (!canvas.pixels || clip.width == 0 || clip.height == 0)
        return shown;
    Grid grid = grid_in_view(view, camera, canvas, ui);
    if (view->is_stage)
        draw_shadow(&ui->canvas, rect_inset(shown, -border), border);
    draw_frame(&ui->canvas, shown, whole, border, grid.look->mortar);
    if (view->coordinates)
        draw_coordinates(&grid, ui, rect_inset(shown, -border));
    grid_draw_squares(&grid, world_view_shows_home(view));
    bool is_stage = view->is_stage && grid.side >= 2 * SMALLEST_FIGURE;
    if (view->goal && is_stage)
        draw_faint_goal(&grid, view->goal, world_view_shows_home(view));
    else if (view->goal && view->outcome != OUTCOME_WRONG_WORLD)
        draw_differences(&grid, view->goal, false);
    if (view->preview)
        draw_preview(&grid, view->preview);
    if (world_contains(world, view->cursor))
        outline(&grid, view->cursor, BLUE);

    grid.canvas = canvas_within(&ui->canvas, rect_inset(shown, -(view->celebration > 0 ? (int)grid.side : 4 * border)));
    if (!view->is_goal || !world->any_robot)
        draw_the_robot(&grid, view);
    if (view->goal)
        draw_goal(&grid, view, is_stage);
    if (view->goal && is_stage && !view->goal->any_heading && !view->won)
        draw_wanted_heading(&grid, view->goal);
    if (view->is_stage && view->outcome == OUTCOME_UNSOLVED && grid.side >= SMALLEST_FIGURE)
        draw_unlit(&grid);
    if (world_contains(world, view->guess)) {
        Placement pin = grid_place(&grid, view->guess);
        outline(&grid, view->guess, PURPLE);
        if (point_equal(view->guess, world->robot))
            pin = place_within(&pin, (Spot){0.32, -0.2}, 0.6);
        draw_guess(&pin);
    }
    if (view->preview && view->preview->end)
        draw_preview_over_robot(&grid, view->preview->end, view->preview->outcome);
    draw_failure(&grid, world, view->outcome, 0);
    return shown;
}
