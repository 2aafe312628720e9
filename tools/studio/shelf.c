#include "tools/studio/shelf.h"

#include "compiler/os/folder.h"
#include "runtime/base/min_max.h"
#include "runtime/text/messages.h"
#include "tools/school/exercise/course.h"
#include "tools/studio/work.h"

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

/* The largest world that still has large squares. */
int most_telling_task(const Exercise *exercise)
{
    enum { LONGEST_SIDE = 10 };
    int best = 0;
    int best_size = 0;
    for (int i = 0; i < exercise->tasks.count; i++) {
        const World *world = exercise->tasks.items[i].world;
        bool fits = world && world->width <= LONGEST_SIDE && world->height <= LONGEST_SIDE;
        int size = fits ? 2 * world->width * world->height - world_count(world, 0) : 0;
        best = size > best_size ? i : best;
        best_size = MAX(size, best_size);
    }
    return best;
}

static const World *world_to_show(const Exercise *exercise)
{
    return exercise->tasks.count > 0 ? exercise->tasks.items[most_telling_task(exercise)].world : NULL;
}

static void add_course(Arena *arena, const Pupil *pupil, Shelves *shelves)
{
    Levels levels = course_levels(arena);
    ARRAY_EACH (const Level, level, levels) {
        if (level == levels.items || strcmp(level->track, level[-1].track) != 0)
            ARRAY_PUSH(arena, *shelves, (Shelf){.id = level->track, track_title(level->track)});
        Shelf *shelf = &shelves->items[shelves->count - 1];
        const char *id = arena_printf(arena, "%s/%s", level->track, level->name);
        Exercise exercise =
            exercise_of_files(level->files, (ExerciseOptions){0}, &default_run_options, &(Diagnostics){.arena = arena});
        Item item = {ITEM_LEVEL, id, exercise_title(&exercise), pupil_stars(pupil, id), world_to_show(&exercise)};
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
        if (file_is_hidden(*path) || !(kind == ITEM_PROGRAM ? is_program_file(*path) : file_has_ending(*path, ".zip")))
            continue;
        Item item = {kind, *path, name, .stars = pupil_stars(pupil, arena_printf(arena, "%s/%s", folder, name))};
        Diagnostics ignored = {.arena = arena};
        const char *world = with_ending(arena, *path, ".txt");
        if (kind == ITEM_EXERCISE) {
            Exercise exercise = exercise_load(*path, (ExerciseOptions){0}, &default_run_options, &ignored);
            item.title = ignored.errors ? name : exercise_title(&exercise);
            item.world = world_to_show(&exercise);
        } else if (file_exists(world)) {
            item.world = setup_read_any_world(world, &default_run_options, &ignored);
        }
        ARRAY_PUSH(arena, shelf.items, item);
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
