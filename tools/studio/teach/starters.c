/* Patterns to start from. A pattern that puts the robot where no world on show does fails answers that the statement
 * allows, so each is written for the exercise. For robots that all start at the top left, facing south, a room is:
 *
 *     repeat: column 2, 1-14 times
 *     repeat: row 1, 1-14 times
 *     robot: 1,2 south
 *     ..
 *     ..
 *
 * The robot's own column and row do not repeat, so he stays in his corner. */
#include "runtime/view/draw/world.h"
#include "tools/studio/teach/steps.h"

typedef enum { SHAPE_FIRST_WORLD, SHAPE_CORRIDOR, SHAPE_ROOM, SHAPE_DRAWN } Shape;

typedef struct {
    const char *label;
    Shape shape;
    Language language;
    const char *picture; /* one world of the family */
    const char *squares; /* what a letter stands for, or NULL for empty ones */
    const char *text;    /* further keys, and the grid if it is drawn */
} Starter;

static const Starter starters[] = {
    {N_("Like your first world"), SHAPE_FIRST_WORLD, .text = ""},
    {N_("Corridors"), SHAPE_CORRIDOR, KAREL_LANGUAGE_KAREL, ">.....", NULL, ""},
    {N_("Corridors with marks"), SHAPE_CORRIDOR, KAREL_LANGUAGE_KAREL, ">2.13.", ". 1-4", ""},
    {N_("Rooms"), SHAPE_ROOM, KAREL_LANGUAGE_KAREL, ".....\n.....\n>....", NULL, ""},
    {N_("Stairs"), SHAPE_DRAWN, KAREL_LANGUAGE_KAREL, ".....\n...XX\n..XXX\n>XXXX", NULL,
     "repeat: row 1, column 2 rising, 1-30 times\n...\n.XX\n"},
    {N_("Hurdles"), SHAPE_DRAWN, KAREL_LANGUAGE_KAREL, ".......\n....X..\n>X..X.1", NULL,
     "h: X under .\nrepeat: columns 2-3, 0-8 times\nrepeat: column 3, 1-4 times\nrepeat: row 2, 0-8 times\n"
     "....\n.h..\n.X.1\n"},
    {N_("Mazes"), SHAPE_ROOM, KAREL_LANGUAGE_KAREL, "..1X.\n.XXX.\n.....\n>X.X.", "maze", "one: 1 anywhere\n"},
    {N_("Corridors with lights"), SHAPE_CORRIDOR, KAREL_LANGUAGE_ROBOTIN, ">o.oo.", ". o", ""},
    {N_("Stairs"), SHAPE_DRAWN, KAREL_LANGUAGE_ROBOTIN, "....o\n...XX\n..XXX\n>XXXX", NULL,
     "repeat: row 1, column 2 rising, 1-30 times\n..o\n.XX\n"},
};

/* The edges that the robot may start at, along one axis. In a world one square wide he is at both. */
enum { AT_LOW = 1, AT_HIGH = 2 };

/* What the worlds on show have in common. */
typedef struct {
    int edges[2]; /* along x and y */
    bool headings[HEADING_COUNT];
    Heading heading;  /* one of those */
    bool is_vertical; /* he always faces north or south, and has room to go there */
    bool on_bare_square, at_moved_home;
} RobotStart;

static int edges_of(int place, int size)
{
    return (place == 1 ? AT_LOW : 0) | (place == size ? AT_HIGH : 0);
}

static RobotStart robot_start_of(const Exercise *exercise, Shape shape)
{
    RobotStart start = {{AT_LOW | AT_HIGH, AT_LOW | AT_HIGH}, .on_bare_square = true};
    bool always_at_home = true;
    bool always_vertical = true;
    ARRAY_EACH (const Task, task, exercise->tasks) {
        const World *world = task->world;
        if (!world)
            continue;
        start.edges[0] &= edges_of(world->robot.x, world->width);
        start.edges[1] &= edges_of(world->robot.y, world->height);
        start.heading = world->heading;
        start.headings[world->heading] = true;
        start.on_bare_square &= *world_at(world, world->robot) == 0;
        start.at_moved_home |= !point_equal(world->home, (Point){1, 1});
        start.is_vertical |= world->height > 1;
        always_at_home &= point_equal(world->home, world->robot);
        always_vertical &= world->heading == HEADING_NORTH || world->heading == HEADING_SOUTH;
    }
    if (shape == SHAPE_DRAWN && !(start.edges[0] & start.edges[1] & AT_LOW)) /* It is drawn for the bottom left. */
        start = (RobotStart){.heading = HEADING_EAST};
    start.headings[start.heading] = true;
    start.at_moved_home &= always_at_home;
    start.is_vertical &= always_vertical;
    return start;
}

static void write_robot(Stream *out, const char *place, const RobotStart *start)
{
    stream_printf(out, "robot: %s", place);
    for (Heading heading = 0; heading < HEADING_COUNT; heading++)
        if (start->headings[heading])
            stream_printf(out, " %s", heading_names[heading]);
    stream_byte(out, '\n');
}

/* One axis of a corridor or a room. */
typedef struct {
    int size;  /* of the grid */
    int robot; /* his line, or 0 for any */
} Side;

static Side write_side(Stream *out, const char *axis, int edges, int least, int most)
{
    if (!edges) {
        stream_printf(out, "repeat: %s 1, %d-%d times\n", axis, least, most);
        return (Side){1, 0};
    }
    int robot = edges & AT_LOW ? 1 : 2;
    stream_printf(out, "repeat: %s %d, %d-%d times\n", axis, 3 - robot, least - 1, most - 1);
    return (Side){2, robot};
}

static void write_open_world(Stream *out, Arena *arena, const Starter *starter, const RobotStart *start)
{
    enum { LONGEST_CORRIDOR = 30, LARGEST_ROOM = 15, SMALLEST = 2 };
    bool is_room = starter->shape == SHAPE_ROOM;
    int most = is_room ? LARGEST_ROOM : LONGEST_CORRIDOR;
    Side x = {1, 1};
    Side y = {1, 1};
    if (is_room || !start->is_vertical)
        x = write_side(out, "column", start->edges[0], SMALLEST, most);
    if (is_room || start->is_vertical)
        y = write_side(out, "row", start->edges[1], SMALLEST, most);

    const char *squares = starter->squares ? starter->squares : ".";
    char other = starter->squares ? 'a' : '.';
    char own = other; /* on the robot's squares */
    const char *place = "anywhere";
    if (x.robot && y.robot) {
        place = arena_printf(arena, "%d,%d", x.robot, y.robot);
        if (start->at_moved_home)
            stream_printf(out, "home: %s\n", place);
        if (start->on_bare_square && !is_room)
            own = '.';
    } else if (x.size * y.size > 1) {
        place = "in r";
        own = 'r';
        stream_printf(out, "r: %s\n", squares);
    }
    if (starter->squares)
        stream_printf(out, "a: %s\n", squares);
    write_robot(out, place, start);
    stream_put(out, starter->text);
    for (int row = y.size; row >= 1; row--) {
        for (int column = 1; column <= x.size; column++) {
            bool is_his = (!x.robot || column == x.robot) && (!y.robot || row == y.robot);
            stream_put(out, (char[]){(char)(is_his ? own : other), '\0'});
        }
        stream_byte(out, '\n');
    }
}

const char *starter_text(Arena *arena, const Exercise *exercise, int number)
{
    const Starter *starter = &starters[number];
    if (starter->shape == SHAPE_FIRST_WORLD)
        return task_plain_text(arena, exercise->tasks.items);
    const World *first = exercise->tasks.count > 0 ? exercise->tasks.items->world : NULL;
    RobotStart start = robot_start_of(exercise, starter->shape);
    Stream out = {0};
    if (first && first->capacity > CLASSIC_CAPACITY)
        stream_printf(&out, "capacity: %d\n", first->capacity);
    if (first && first->immediate && exercise->settings.mode == MODE_OF_BOARD)
        stream_put(&out, "mode: immediate\n");
    if (starter->shape == SHAPE_DRAWN) {
        write_robot(&out, "1,1", &start);
        stream_put(&out, starter->text);
    } else {
        write_open_world(&out, arena, starter, &start);
    }
    return stream_close(&out, arena);
}

static int place_at(int edges, int size)
{
    if (edges & AT_LOW)
        return 1;
    return edges ? size : (size + 1) / 2;
}

/* NULL if the starter does not suit the exercise. */
static const World *starter_picture(Arena *arena, const Exercise *exercise, int number)
{
    const Starter *starter = &starters[number];
    if (starter->shape == SHAPE_FIRST_WORLD)
        return exercise->tasks.count > 0 ? exercise->tasks.items->world : NULL;
    if (starter->language != exercise->language)
        return NULL;
    World *world = world_read_any(source_of_text(arena, "", starter->picture), &(Diagnostics){.arena = arena});
    RobotStart start = robot_start_of(exercise, starter->shape);
    if (starter->shape == SHAPE_CORRIDOR && start.is_vertical) {
        world->height = world->width;
        world->width = 1;
    }
    if (starter->shape != SHAPE_DRAWN)
        world->robot = (Point){place_at(start.edges[0], world->width), place_at(start.edges[1], world->height)};
    world->heading = start.heading;
    return world;
}

void starters_draw(Ui *ui, Rect area, const Exercise *exercise, Handler choose)
{
    Layout page = ui_column(ui, rect_middle(area, ui->size.page), GAP_NORMAL);
    layout_heading(&page, _("Start a pattern from one of these, if you want one"));
    layout_remark(&page,
                  _("A pattern stands for thousands of worlds that pupils do not see. Grading tries each program in "
                    "them, and so finds the one that only counts squares where it should look for the wall."));
    int height = MIN(ui->size.picture, layout_share(&page, 0.5));
    for (int i = 0, shown = 0; i < COUNT_OF(starters); i++) {
        const World *world = starter_picture(ui->arena, exercise, i);
        if (!world)
            continue;
        choose.value = i;
        Rect cell = layout_cell(&page, shown++, layout_columns(&page, ui->size.side + ui->size.wide_gap), height);
        Layout card = ui_column(ui, ui_card_button(ui, cell, &(Button){.label = starters[i].label, .handler = choose}),
                                GAP_TIGHT);
        ui_label(ui, layout_last(&card, ui->size.line), ui_bold(ui, TEXT_NORMAL, INK), ALIGN_CENTRE,
                 _(starters[i].label));
        draw_world(ui, card.rest, &(WorldView){.world = world});
    }
}
