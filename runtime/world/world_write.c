#include "runtime/base/bounds.h"
#include "runtime/base/stream.h"
#include "runtime/world/reader.h"

void world_row_text(const World *world, int y, char *text)
{
    for (int x = 1; x <= world->width; x++)
        *text++ = square_symbol(*world_at(world, (Point){x, y}));
    *text = '\0';
}

bool writer_uses_arrow(const World *world)
{
    return !world->any_robot && !world->any_heading && *world_at(world, world->robot) == 0;
}

void writer_grid_row(const World *world, int y, bool arrow, char *text)
{
    world_row_text(world, y, text);
    if (arrow && y == world->robot.y)
        text[world->robot.x - 1] = heading_arrows[world->heading];
}

static const char *number_unless(Arena *arena, int number, int usual)
{
    return number == usual ? NULL : arena_printf(arena, "%d", number);
}

/* With no empty square there is no dot, and the grid would be read as a classic city. */
static bool needs_size(const World *world, bool arrow)
{
    return world->language == KAREL_LANGUAGE_KAREL && !world_has_classic_size(world) && world_count(world, 0) <= arrow;
}

const char *writer_key_value(Arena *arena, const World *world, WorldKey key, bool arrow)
{
    switch (key) {
    case KEY_TITLE: return world->title;
    case KEY_MODE: return world->immediate ? "immediate" : NULL;
    case KEY_PAR_MEMORY: return number_unless(arena, world->par_memory, 0);
    case KEY_PAR_TIME: return number_unless(arena, world->par_time, 0);
    case KEY_CAPACITY: return number_unless(arena, world->capacity, CLASSIC_CAPACITY);
    case KEY_HOME:
        return point_equal(world->home, (Point){1, 1}) ? NULL
                                                       : arena_printf(arena, "%d,%d", world->home.x, world->home.y);
    case KEY_SIZE: return needs_size(world, arrow) ? arena_printf(arena, "%d,%d", world->width, world->height) : NULL;
    default:
        if (arrow)
            return NULL;
        if (world->any_robot)
            return world->any_heading ? NULL : heading_names[world->heading];
        return arena_printf(arena, "%d,%d%s%s", world->robot.x, world->robot.y, world->any_heading ? "" : " ",
                            world->any_heading ? "" : heading_names[world->heading]);
    }
}

const char *world_text(Arena *arena, const World *world)
{
    bool arrow = writer_uses_arrow(world);
    Stream out = {0};
    for (WorldKey key = 0; key < KEY_COUNT; key++) {
        const char *value = writer_key_value(arena, world, key, arrow);
        if (value)
            stream_printf(&out, "%s: %s\n", key_names[key], value);
    }
    char row[MOST_WORLD_SIDE + 1];
    for (int y = world->height; y >= 1; y--) {
        writer_grid_row(world, y, arrow, row);
        stream_printf(&out, "%s\n", row);
    }
    return stream_close(&out, arena);
}

const char *world_text_with_goals(Arena *arena, const World *world, const World *const *goals, int count)
{
    Stream out = {0};
    stream_put(&out, world_text(arena, world));
    for (int i = 0; i < count; i++)
        stream_printf(&out, "goal:\n%s", world_text(arena, goals[i]));
    return stream_close(&out, arena);
}

void world_write(const World *world, FILE *out)
{
    Arena *arena = arena_new();
    fputs(world_text(arena, world), out);
    arena_free(arena);
}
