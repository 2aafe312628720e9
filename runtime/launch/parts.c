#include "runtime/launch/launch.h"

/* The default world as a world file; NULL if there is none. */
static const char *default_world(Arena *arena, const struct karel_about *about)
{
    if (!about->world)
        return NULL;
    Stream text = {0};
    for (const char *const *piece = about->world; *piece; piece++)
        stream_put(&text, *piece);
    return stream_close(&text, arena);
}

void parts_load(struct karel_parts parts, Setup *setup, bool watched)
{
    struct karel_about about = parts.about ? *parts.about : (struct karel_about){.memory = NO_MEMORY};
    const struct karel_listing *listing = parts.listing;
    bool runs_main = !parts.code || (listing->plain && !watched);
    setup->program = (Program){
        .language = about.language,
        .memory = about.memory,
        .source = source_of_text(setup->arena, listing->name, listing->source),
        .c_source = listing->c_source ? source_of_text(setup->arena, "C", listing->c_source) : NULL,
        .tints = listing->tints,
        .written_in_c = listing->written_in_c,
        .main = runs_main ? parts.main : NULL,
    };
    if (parts.code) {
        setup->program.sites = parts.code->sites;
        setup->program.site_count = parts.code->site_count;
        setup->program.code = ARENA_NEW(setup->arena, ProgramCode, 1);
        code_open(setup->program.code, setup->arena, *parts.code);
    }
    const char *world = listing->world ? listing->world : default_world(setup->arena, &about);
    if (world)
        setup->program.world =
            world_read(source_of_text(setup->arena, "<default world>", world), about.language, &setup->diagnostics);
}
