#include "tools/studio/pages.h"

#include "tools/studio/program_page.h"

void journey_go_on(Studio *studio, const char *finished)
{
    Arena *arena = arena_new();
    Levels levels = course_levels(arena);
    const Level *level = course_find(levels, finished);
    if (level && level + 1 < levels.items + levels.count && strcmp(level[1].track, level->track) == 0) {
        Work work = work_new();
        work.exercise = arena_printf(arena, "%s/%s", level->track, level[1].name);
        work.is_level = true;
        program_page_open(studio, &work);
    }
    arena_free(arena);
}
