#include "tools/studio/challenge.h"

#include "runtime/view/keep/disk.h"

const World *challenge_board(const Setup *setup, const Result *result)
{
    if (result->outcome != OUTCOME_UNSOLVED)
        return NULL;
    World *board = world_copy(setup->arena, setup->world);
    for (int i = 0; i < board->width * board->height; i++)
        if (result->world->squares[i] == KAREL_LIGHT_OFF)
            board->squares[i] = 0;
    return board;
}

static const char *statement_for(const World *world)
{
    if (world_lights(world) > 0)
        return _("A friend's challenge: switch on every light. Can you match your friend's program, or even beat it?");
    return _("A friend's challenge: leave the world as the goal shows. Can you match your friend's program, or even "
             "beat it?");
}

/* The friend may read another language. */
static void write_statements(Stream *settings, const World *world)
{
    const char *own = messages_language();
    for (const char *const *code = (const char *const[]){"en", "cs", "es", NULL}; *code; code++) {
        messages_use_language(*code);
        stream_printf(settings, "statement-%s: %s\n", *code, statement_for(world));
    }
    messages_use_language(own);
}

static void add_file(Arena *arena, Link *link, const char *folder, const char *name, const char *text)
{
    if (!unicode_is_ascii(text, strchr(text, '\0')))
        text = arena_printf(arena, UNICODE_BYTE_ORDER_MARK "%s", text);
    ARRAY_PUSH(arena, link->files, (ZipMember){arena_printf(arena, "%s/%s", folder, name), text_bytes(text), NULL});
}

static const char *scores_text(const Setup *setup, const Result *result, const char *title)
{
    const Program *program = &setup->program;
    Stream text = {0};
    stream_printf(&text, "title: %s\nlanguage: %s\n", title, program_language(program)->id);
    if (program->memory != NO_MEMORY)
        stream_printf(&text, "par-memory: %d\n", program->memory);
    stream_printf(&text, "par-time: %lld\n", result->steps);
    return stream_close(&text, setup->arena);
}

const char *challenge_make(const Setup *setup, const Result *result, const char *title, Link *link)
{
    Arena *arena = setup->arena;
    if (outcome_status(result->outcome) != STATUS_SUCCESS)
        return arena_printf(arena, "%s\n\n%s", _("A challenge needs a program that ends well."),
                            sentence_at_line(arena, result->line, result->message));
    World *world = world_copy(arena, setup->world);
    world->title = NULL;
    world->par_memory = world->par_time = 0;
    const World *goal = result->world;
    bool has_lights = world_lights(world) > 0;
    if (!has_lights) {
        World *left = world_copy(arena, result->world);
        left->par_memory = left->par_time = 0;
        goal_make(left, (Checks){.marks = true, .square = true});
        goal = left;
    }
    if (has_lights ? world_count(world, KAREL_LIGHT_OFF) == 0 : goal_met((Goals){&goal, 1, 1}, world))
        return _("Your program leaves the world as it was, so your friend would have nothing to do.");

    /* Two challenges of one name would be taken for an exercise and its correction. */
    const char *scores = scores_text(setup, result, title);
    const char *all = arena_printf(arena, "%s%s%s", scores, world_text(arena, world), world_text(arena, goal));
    const char *name = arena_printf(arena, CHALLENGE "%010llx", text_hash(all) >> 24);
    Stream settings = {0};
    stream_put(&settings, scores);
    write_statements(&settings, world);
    *link = (Link){LINK_TO_HAND_OUT, .place = NULL};
    add_file(arena, link, name, "world.txt", world_text(arena, world));
    if (!has_lights)
        add_file(arena, link, name, "world.goal.txt", world_text(arena, goal));
    add_file(arena, link, name, SETTINGS_FILE, stream_close(&settings, arena));
    return NULL;
}
