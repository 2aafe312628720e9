#include "tools/studio/sections.h"

#include "compiler/os/folder.h"
#include "runtime/base/min_max.h"
#include "runtime/text/messages.h"
#include "tools/school/exercise/course.h"
#include "tools/studio/work.h"

#include <string.h>

static const char *track_title(const char *track)
{
    return language_with_id(track)->name;
}

/* The first unsolved level from the last one opened on, for a teacher may have had the class skip some. */
static int next_level(const Section *section, const char *last)
{
    int from = 0;
    for (int i = 0; last && i < section->cards.count; i++)
        from = strcmp(section->cards.items[i].path, last) == 0 ? i : from;
    for (int i = from; i < from + section->cards.count; i++)
        if (section->cards.items[i % section->cards.count].stars == 0)
            return i % section->cards.count;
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

static void add_course(Arena *arena, const Pupil *pupil, Sections *sections)
{
    Levels levels = course_levels(arena);
    ARRAY_EACH (const Level, level, levels) {
        if (level == levels.items || strcmp(level->track, level[-1].track) != 0)
            ARRAY_PUSH(arena, *sections, (Section){.id = level->track, track_title(level->track)});
        Section *section = &sections->items[sections->count - 1];
        const char *id = arena_printf(arena, "%s/%s", level->track, level->name);
        Exercise exercise =
            exercise_of_files(level->files, (ExerciseOptions){0}, &default_run_options, &(Diagnostics){.arena = arena});
        Card card = {CARD_LEVEL, id, exercise_title(&exercise), pupil_stars(pupil, id), world_to_show(&exercise)};
        ARRAY_PUSH(arena, section->cards, card);
        section->stars += card.stars;
    }
    ARRAY_EACH (Section, section, *sections)
        section->next = next_level(section, notes_get(&pupil->progress, arena, "last"));
}

static Section read_folder(Arena *arena, const Pupil *pupil, const char *folder, const char *title, CardKind kind)
{
    Section section = {folder, title, .next = -1};
    Paths paths = {0};
    folder_list(arena, folder_path(arena, pupil->folder, folder), &paths);
    ARRAY_EACH (const char *, path, paths) {
        const char *name = with_ending(arena, file_base_name(*path), "");
        if (file_is_hidden(*path) || !file_ends_in(*path, kind == CARD_PROGRAM ? ENDINGS_OF_PROGRAMS : ENDING_ZIP))
            continue;
        Card card = {kind, *path, name, .stars = pupil_stars(pupil, arena_printf(arena, "%s/%s", folder, name))};
        Diagnostics ignored = {.arena = arena};
        const char *world = with_ending(arena, *path, ".txt");
        if (kind == CARD_EXERCISE) {
            Exercise exercise = exercise_load(*path, (ExerciseOptions){0}, &default_run_options, &ignored);
            card.title = ignored.errors ? name : exercise_title(&exercise);
            card.world = world_to_show(&exercise);
        } else if (file_exists(world)) {
            card.world = setup_read_any_world(world, &default_run_options, &ignored);
        }
        ARRAY_PUSH(arena, section.cards, card);
    }
    return section;
}

Sections sections_read(Arena *arena, const Pupil *pupil)
{
    Sections sections = {0};
    add_course(arena, pupil, &sections);
    ARRAY_PUSH(arena, sections, read_folder(arena, pupil, OWN_PROGRAMS, _("My programs"), CARD_PROGRAM));
    Section exercises = read_folder(arena, pupil, EXERCISE_WORK, _("From my teacher"), CARD_EXERCISE);
    if (exercises.cards.count > 0)
        ARRAY_PUSH(arena, sections, exercises);
    return sections;
}
