#include "runtime/world/world.h"

enum { BOARD_SIDE = 11, DICTIONARY_SIDE = 10 };

const char *const heading_names[] = {"east", "north", "west", "south", NULL};
const char heading_arrows[] = ">^<v";

World *world_new(Arena *arena, Language language, int width, int height)
{
    World *world = ARENA_NEW(arena, World, 1);
    *world = (World){
        .language = language,
        .width = width,
        .height = height,
        .squares = ARENA_NEW(arena, karel_square, width * height),
        .robot = {1, 1},
        .home = {1, 1},
        .capacity = CLASSIC_CAPACITY,
    };
    return world;
}

World *world_copy(Arena *arena, const World *world)
{
    World *copy = ARENA_NEW(arena, World, 1);
    *copy = *world;
    copy->squares = (karel_square *)arena_copy(arena, world->squares, (size_t)world->width * (size_t)world->height);
    return copy;
}

World *world_default(Arena *arena, Language language)
{
    if (language == KAREL_LANGUAGE_KAREL) {
        World *city = world_new(arena, language, CLASSIC_WIDTH, CLASSIC_HEIGHT);
        city->classic = true;
        return city;
    }
    World *board = world_new(arena, language, BOARD_SIDE, BOARD_SIDE);
    board->robot = (Point){BOARD_SIDE / 2 + 1, BOARD_SIDE / 2 + 1};
    return board;
}

World *world_default_for_dictionary(Arena *arena)
{
    World *city = world_new(arena, KAREL_LANGUAGE_KAREL, DICTIONARY_SIDE, DICTIONARY_SIDE);
    city->capacity = SCHOOL_CAPACITY;
    return city;
}

Goals goals_copy(Arena *arena, Goals goals)
{
    Goals copy = {0};
    ARRAY_EACH (const World *, goal, goals)
        ARRAY_PUSH(arena, copy, world_copy(arena, *goal));
    return copy;
}

bool world_same_layout(const World *a, const World *b)
{
    return a->width == b->width && a->height == b->height && point_equal(a->robot, b->robot) &&
           a->heading == b->heading && point_equal(a->home, b->home) &&
           memcmp(a->squares, b->squares, (size_t)a->width * (size_t)a->height) == 0;
}

int world_count(const World *world, karel_square square)
{
    int count = 0;
    for (int i = 0; i < world->width * world->height; i++)
        count += world->squares[i] == square;
    return count;
}

int world_lights(const World *world)
{
    return world_count(world, KAREL_LIGHT_OFF) + world_count(world, KAREL_LIGHT_ON);
}

bool world_is_bare(const World *world)
{
    return world_count(world, 0) + world_count(world, KAREL_WALL) == world->width * world->height;
}

const char *world_unfit_for(const World *world, Language language)
{
    if (world->language == language || world_is_bare(world))
        return NULL;
    return language == KAREL_LANGUAGE_KAREL ? _("the program is in Karel, but the world is for Robotín")
                                            : _("the program is in Robotín, but the world is for Karel");
}

char square_symbol(karel_square square)
{
    switch (square) {
    case 0: return '.';
    case KAREL_WALL: return 'X';
    case KAREL_LIGHT_OFF: return 'o';
    case KAREL_LIGHT_ON: return '*';
    case SQUARE_ANY: return '?';
    default: return (char)('0' + square);
    }
}

const char *heading_in_words(Heading heading)
{
    static const char *const words[] = {N_("facing east"), N_("facing north"), N_("facing west"), N_("facing south")};
    return _(words[heading]);
}
