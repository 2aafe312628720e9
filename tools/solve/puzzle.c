#include "tools/solve/parts.h"

#include "compiler/front/robotin_syntax.h"

enum { WORDS_A_LINE = 32 };

Puzzle puzzle_of(Arena *arena, const World *world, Limits limits, Restriction restriction)
{
    int row = world->width + 2;
    Puzzle puzzle = {world, limits, .size = row * (world->height + 2), .lights = world_lights(world)};
    puzzle.restriction = restriction;
    for (Kind kind = KIND_EMPTY; kind < KIND_COUNT; kind++)
        puzzle.seen_as[kind] = kind >= KIND_LIT && restriction != WITH_ALL ? KIND_EMPTY : kind;
    puzzle.squares = memset(arena_alloc(arena, (size_t)puzzle.size), KAREL_WALL, (size_t)puzzle.size);
    for (Heading heading = HEADING_EAST; heading < HEADING_COUNT; heading++) {
        Point step = point_ahead((Point){0, 0}, heading);
        puzzle.ahead[heading] = step.y * row + step.x;
    }
    puzzle.start = 4 * (world->robot.y * row + world->robot.x) + (int)world->heading;
    for (Point at = {1, 1}; at.y <= world->height; at.y++)
        for (at.x = 1; at.x <= world->width; at.x++)
            if ((puzzle.squares[at.y * row + at.x] = *world_at(world, at)) == KAREL_LIGHT_OFF)
                ARRAY_PUSH(arena, puzzle.unlit, at.y * row + at.x);
    return puzzle;
}

unsigned char *puzzle_kinds(Arena *arena, const Puzzle *puzzle)
{
    unsigned char *kinds = arena_alloc(arena, (size_t)puzzle->size);
    for (int i = 0; i < puzzle->size; i++)
        if (KAREL_IS_LIGHT(puzzle->squares[i]))
            kinds[i] = puzzle->squares[i] == KAREL_LIGHT_ON ? KIND_LIT : KIND_UNLIT;
        else
            kinds[i] = puzzle->squares[i] == KAREL_WALL ? KIND_WALL : KIND_EMPTY;
    return kinds;
}

int code_memory(const Code *code)
{
    int memory = 0;
    ARRAY_EACH (const int, each, *code)
        memory += *each != CODE_NEXT_BODY;
    return memory;
}

char *code_text(Arena *arena, const Code *code)
{
    Stream out = {0};
    int body = 0;
    int words = 0;
    ARRAY_EACH (const int, each, *code) {
        if (*each == CODE_NEXT_BODY) {
            stream_printf(&out, "\ns%d:", ++body);
            words = 1;
            continue;
        }
        if (words++ > 0)
            stream_put(&out, words % WORDS_A_LINE ? " " : "\n");
        if (*each >= CODE_CALL)
            stream_printf(&out, "s%d", *each - CODE_CALL);
        else
            stream_printf(&out, "%s%s", robotin_words[*each].word, *each >= CODE_CONDITION ? "?" : "");
    }
    stream_byte(&out, '\n');
    return stream_close(&out, arena);
}
