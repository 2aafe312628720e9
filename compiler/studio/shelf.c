#include "compiler/studio/shelf.h"

#include "compiler/exercise/course.h"
#include "compiler/os/folder.h"
#include "compiler/studio/work.h"
#include "runtime/text/messages.h"

#include <string.h>

static const char *track_title(const char *track)
{
    return strcmp(track, "karel") == 0 ? "Karel" : strcmp(track, "robotin") == 0 ? "Robotín" : "C";
}

/* The first unsolved level from the last one opened on, for a teacher may have had the class skip some. */
static int next_level(const Shelf *shelf, const char *last)
{
    int from = 0;
    for (int i = 0; last && i < shelf->items.count; i++)
        from = strcmp(shelf->items.items[i].path, last) == 0 ? i : from;
    for (int i = from; i < from + shelf->items.count; i++)
        if (shelf->items.items[i % shelf->items.count].stars == 0)
            return i % shelf->items.count;
    return -1;
}

static void add_course(Arena *arena, const Pupil *pupil, Shelves *shelves)
{
    Levels levels = course_levels(arena);
    ARRAY_EACH (const Level, level, levels) {
        if (level == levels.items || strcmp(level->track, level[-1].track) != 0)
            ARRAY_PUSH(arena, *shelves, (Shelf){.id = level->track, track_title(level->track)});
        Shelf *shelf = &shelves->items[shelves->count - 1];
        const char *id = arena_printf(arena, "%s/%s", level->track, level->name);
        Item item = {ITEM_LEVEL, id, level_title(arena, level), pupil_stars(pupil, id)};
        ARRAY_PUSH(arena, shelf->items, item);
        shelf->stars += item.stars;
    }
    ARRAY_EACH (Shelf, shelf, *shelves)
        shelf->next = next_level(shelf, notes_get(&pupil->progress, arena, "last"));
}

static Shelf read_folder(Arena *arena, const Pupil *pupil, const char *folder, const char *title, ItemKind kind)
{
    Shelf shelf = {folder, title, .next = -1};
    Paths paths = {0};
    folder_list(arena, folder_path(arena, pupil->folder, folder), &paths);
    ARRAY_EACH (const char *, path, paths) {
        const char *name = with_ending(arena, file_base_name(*path), "");
        if (!file_is_hidden(*path) && (kind == ITEM_PROGRAM ? is_program_file(*path) : file_has_ending(*path, ".zip")))
            ARRAY_PUSH(arena, shelf.items,
                       (Item){kind, *path, name, pupil_stars(pupil, arena_printf(arena, "%s/%s", folder, name))});
    }
    return shelf;
}

Shelves shelves_read(Arena *arena, const Pupil *pupil)
{
    Shelves shelves = {0};
    add_course(arena, pupil, &shelves);
    ARRAY_PUSH(arena, shelves, read_folder(arena, pupil, OWN_PROGRAMS, _("My programs"), ITEM_PROGRAM));
    Shelf exercises = read_folder(arena, pupil, EXERCISE_WORK, _("From my teacher"), ITEM_EXERCISE);
    if (exercises.items.count > 0)
        ARRAY_PUSH(arena, shelves, exercises);
    return shelves;
}
