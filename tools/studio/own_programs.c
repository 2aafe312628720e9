#include "tools/studio/own_programs.h"

#include "runtime/view/keep/disk.h"
#include "tools/studio/work.h"

#include <errno.h>
#include <stdlib.h>
#include <time.h>

static const unsigned long long SECOND = 1000000000;

/* A USB stick rounds a file's time. */
enum { SECONDS_OF_ROUNDING = 2 };

static const char *folder_of(const Pupil *pupil, Arena *arena, bool removed)
{
    const char *own = folder_path(arena, pupil->folder, OWN_PROGRAMS);
    return removed ? folder_path(arena, own, REMOVED) : own;
}

static bool is_program(const char *path)
{
    return !file_is_hidden(path) && file_ends_in(path, ENDINGS_OF_PROGRAMS);
}

static int latest_first(const void *one, const void *other)
{
    unsigned long long first = file_time(*(const char *const *)one);
    unsigned long long second = file_time(*(const char *const *)other);
    return first == second ? file_compare_names(one, other) : (first < second) - (first > second);
}

Paths own_programs(const Pupil *pupil, Arena *arena, bool removed)
{
    Paths all = {0};
    Paths programs = {0};
    folder_list(arena, folder_of(pupil, arena, removed), &all);
    ARRAY_EACH (const char *, path, all)
        if (is_program(*path))
            ARRAY_PUSH(arena, programs, *path);
    if (removed)
        ARRAY_SORT(programs, latest_first);
    return programs;
}

const char *own_program_world(const Pupil *pupil, Arena *arena, const char *path)
{
    const char *noted = notes_get(&pupil->progress, arena, pupil_world_key(arena, path));
    const char *world = noted && file_exists(noted) ? noted : with_ending(arena, path, ".txt");
    return file_exists(world) ? world : NULL;
}

/* The files that go by a program's name, whether or not the program exists. */
typedef struct {
    Paths worlds; /* with the goals */
    Paths programs;
} Namesakes;

static Namesakes namesakes_of(Arena *arena, const char *path)
{
    const char *stem = with_ending(arena, file_base_name(path), "");
    Namesakes found = {0};
    Paths all = {0};
    folder_list(arena, folder_parent(arena, path), &all);
    ARRAY_EACH (const char *, other, all) {
        const char *name = file_base_name(*other);
        if (!file_names_match(name, stem, strlen(stem)))
            continue;
        bool has_stem = strlen(with_ending(arena, name, "")) == strlen(stem);
        if (is_program(name) && has_stem)
            ARRAY_PUSH(arena, found.programs, *other);
        else if (file_ends_in(name, ENDING_TXT) &&
                 (has_stem || strlen(exercise_file_stem(arena, name)) == strlen(stem)))
            ARRAY_PUSH(arena, found.worlds, *other);
    }
    return found;
}

static bool name_is_free(void *arena, const char *path)
{
    Namesakes found = namesakes_of(arena, path);
    return found.programs.count + found.worlds.count == 0 && !file_exists(path);
}

/* The program comes last, so that it is never found without its world. */
static Paths files_of(Arena *arena, const char *path)
{
    Paths worlds = namesakes_of(arena, path).worlds;
    Paths files = {0};
    ARRAY_EACH (const char *, world, worlds) /* house.goal.txt may be the world of house.goal.karel. */
        if (strlen(*world) == strlen(with_ending(arena, path, ".txt")) ||
            namesakes_of(arena, *world).programs.count == 0)
            ARRAY_PUSH(arena, files, *world);
    ARRAY_PUSH(arena, files, path);
    return files;
}

/* Tells apart what these files hold. */
static unsigned long long fingerprint(Arena *arena, Paths files)
{
    Stream all = {0};
    ARRAY_EACH (const char *, file, files) {
        Bytes bytes = read_bytes(arena, *file);
        for (size_t i = 0; i < bytes.size; i++) /* UTF-16 has NULs in it. */
            stream_printf(&all, "%02x", (unsigned char)bytes.start[i]);
        stream_put(&all, "/");
    }
    return text_hash(stream_close(&all, arena));
}

static const char *gone_key(Arena *arena, const char *program, Paths files)
{
    const char *both = arena_printf(arena, "%s %llx", file_base_name(program), fingerprint(arena, files));
    return arena_printf(arena, GONE " %llx", text_hash(both));
}

/* The time up to which such files count as gone from that name; or 0. */
static unsigned long long gone_until(const Pupil *pupil, Arena *arena, const char *program, Paths files)
{
    const char *noted = notes_get(&pupil->progress, arena, gone_key(arena, program, files));
    return noted ? strtoull(noted, NULL, 10) + SECONDS_OF_ROUNDING * SECOND : 0;
}

static unsigned long long latest_time(Paths files)
{
    unsigned long long latest = 0;
    ARRAY_EACH (const char *, file, files)
        latest = MAX(latest, file_time(*file));
    return latest;
}

typedef struct {
    Pupil *pupil;
    Arena *arena;
    const char *from, *to;
    Paths files;
} Move;

static const char *new_path(const Move *move, const char *file)
{
    Arena *arena = move->arena;
    const char *rest = file_base_name(file) + strlen(with_ending(arena, file_base_name(move->from), ""));
    return arena_printf(arena, "%s%s", with_ending(arena, move->to, ""), rest);
}

/* All of them or, after a failure, none. */
static bool copy_files(const Move *move)
{
    Arena *arena = move->arena;
    unsigned long long arrival =
        MAX((unsigned long long)time(NULL) * SECOND, gone_until(move->pupil, arena, move->to, move->files) + SECOND);
    Paths made = {0};
    ARRAY_EACH (const char *, file, move->files) {
        const char *copy = new_path(move, *file);
        if (file_exists(copy)) /* It is the same. */
            continue;
        Bytes bytes = read_bytes(arena, *file);
        if (!bytes.start || !save_bytes(copy, bytes)) {
            int cause = errno;
            ARRAY_EACH (const char *, path, made)
                file_remove(*path);
            errno = cause;
            return false;
        }
        file_set_time(copy, arrival);
        ARRAY_PUSH(arena, made, copy);
    }
    return true;
}

static void move_if_free(const char *from, const char *to)
{
    if (file_exists(from) && !file_exists(to))
        folder_rename(from, to);
}

static void move_unsaved_work(const Move *move, Paths folders, const char *file)
{
    Arena *arena = move->arena;
    const char *to = new_path(move, file);
    RecoveryCopies copies = recovery_find(arena, folders, file);
    for (int i = copies.count - 1; i >= 0; i--) /* The newest stays so. */
        move_if_free(copies.items[i].path, recovery_new_path(arena, folder_parent(arena, copies.items[i].path), to));
    ARRAY_EACH (const char *, folder, folders)
        move_if_free(recovery_encoding_path(arena, *folder, file), recovery_encoding_path(arena, *folder, to));
}

/* It has versions for each level or hand-out that it has passed. */
static void move_versions(const Move *move, Paths folders)
{
    Arena *arena = move->arena;
    Paths exercises = {0};
    folder_list(arena, folder_path(arena, move->pupil->folder, EXERCISE_WORK), &exercises);
    ARRAY_EACH (const char *, path, exercises)
        *path = arena_printf(arena, EXERCISE_WORK "/%s", with_ending(arena, file_base_name(*path), ""));
    Levels levels = course_levels(arena);
    ARRAY_EACH (const Level, level, levels)
        ARRAY_PUSH(arena, exercises, arena_printf(arena, "%s/%s", level->track, level->name));
    ARRAY_EACH (const char *, folder, folders)
        ARRAY_EACH (const char *, exercise, exercises)
            move_if_free(pupil_passed_folder(arena, *folder, *exercise, move->from, false),
                         pupil_passed_folder(arena, *folder, *exercise, move->to, false));
}

static void move_what_lies_elsewhere(const Move *move)
{
    Arena *arena = move->arena;
    Notes *progress = &move->pupil->progress;
    Paths folders = pupil_recovery_folders(move->pupil, arena);
    move_unsaved_work(move, folders, move->from);
    move_unsaved_work(move, folders, with_ending(arena, move->from, ".txt"));
    move_versions(move, folders);
    const char *world = notes_get(progress, arena, pupil_world_key(arena, move->from));
    if (world || notes_get(progress, arena, pupil_world_key(arena, move->to))) {
        notes_set(progress, pupil_world_key(arena, move->from), "");
        notes_set(progress, pupil_world_key(arena, move->to), world ? world : "");
    }
}

/* It copies first and removes last, so a kill leaves two programs and never half of one. */
static bool move_program(Pupil *pupil, Arena *arena, const char *from, const char *to)
{
    Move move = {pupil, arena, from, to, files_of(arena, from)};
    notes_refresh(&pupil->progress);
    if (!copy_files(&move))
        return false;
    move_what_lies_elsewhere(&move);
    if (strcmp(file_base_name(folder_parent(arena, from)), REMOVED) != 0)
        notes_set(&pupil->progress, gone_key(arena, from, move.files),
                  arena_printf(arena, "%llu", latest_time(move.files)));
    if (!file_remove(from))
        return false;
    if (namesakes_of(arena, from).programs.count == 0) /* house.c may share the world of house.karel. */
        ARRAY_EACH (const char *, file, move.files)
            file_remove(*file);
    return true;
}

/* The lock keeps another window from saving between the copy and the removal. */
static bool move_locked(Pupil *pupil, const char *from, const char *to)
{
    Arena *arena = arena_new();
    folder_lock(arena, folder_of(pupil, arena, false));
    bool moved = move_program(pupil, arena, from, to);
    arena_free(arena);
    return moved;
}

const char *own_program_rename(Pupil *pupil, Arena *arena, const char *path, const char *name)
{
    if (name_problem(name))
        return name_problem(name);
    const char *to = pupil_path(pupil, arena, OWN_PROGRAMS, name, strrchr(path, '.'));
    if (strcmp(to, path) == 0)
        return NULL;
    if (file_same(to, path)) /* Only the letters' case differs, and this disk does not tell. */
        path = own_program_move(pupil, arena, path, true);
    if (path && !name_is_free(arena, to))
        return _("You have a program or a world of that name already. Choose another.");
    if (path && move_locked(pupil, path, to))
        return NULL;
    return arena_printf(arena, _("Cannot save %s: %s"), file_base_name(to), file_error_cause());
}

static bool is_free_or_same(void *target, const char *path)
{
    const Move *move = target;
    Arena *arena = move->arena;
    return name_is_free(arena, path) ||
           (file_exists(path) && fingerprint(arena, files_of(arena, path)) == fingerprint(arena, move->files));
}

const char *own_program_move(Pupil *pupil, Arena *arena, const char *path, bool removes)
{
    const char *stem =
        folder_path(arena, folder_of(pupil, arena, removes), with_ending(arena, file_base_name(path), ""));
    Move move = {.arena = arena, .files = files_of(arena, path)};
    const char *to = file_free_name(arena, (NumberedNames){stem, " %d", strrchr(path, '.'), 0, is_free_or_same, &move});
    return move_locked(pupil, path, to) ? to : NULL;
}

void own_programs_settle(Pupil *pupil)
{
    if (!pupil->has_joined)
        return;
    pupil->has_joined = false;
    Arena *arena = arena_new();
    Paths programs = own_programs(pupil, arena, false);
    ARRAY_EACH (const char *, path, programs) {
        Paths files = files_of(arena, *path);
        unsigned long long until = gone_until(pupil, arena, *path, files);
        if (until > 0 && latest_time(files) <= until)
            own_program_move(pupil, arena, *path, true);
    }
    arena_free(arena);
}
