#include "tools/studio/kept_hand_outs.h"

#include "runtime/view/keep/disk.h"
#include "tools/studio/kept_programs.h"
#include "tools/studio/work.h"

const char *const SCORES[] = {"stars", "memory", "time", NULL};

static const char *task_text(Arena *arena, const Task *task)
{
    return task->world ? world_text_with_goals(arena, task->world, task->goals) : "";
}

/* How many worlds of the one, with their goals, the other has too. */
static int count_common_tasks(Arena *arena, const Exercise *one, const Exercise *other)
{
    Texts texts = {0};
    ARRAY_EACH (const Task, task, other->tasks)
        ARRAY_PUSH(arena, texts, task_text(arena, task));

    int count = 0;
    ARRAY_EACH (const Task, task, one->tasks)
        count += texts_have(texts, task_text(arena, task));
    return count;
}

static const char *requirements_text(Arena *arena, const ExerciseSettings *settings)
{
    Stream text = {0};
    stream_printf(&text, "%d %lld %d", settings->par_memory, (long long)settings->par_time, settings->max_memory);
    for (int i = 0; i < CONSTRUCT_COUNT; i++)
        if (settings->must_use[i])
            stream_printf(&text, " %d", i);
    return stream_close(&text, arena);
}

HandOutChange hand_out_change(Arena *arena, const Exercise *later, const Exercise *earlier)
{
    int common = count_common_tasks(arena, later, earlier);
    const char *statement = exercise_statement(later);
    if (common == 0 && (!*statement || strcmp(statement, exercise_statement(earlier)) != 0))
        return HAND_OUT_IS_OTHER;
    bool requires_the_same =
        strcmp(requirements_text(arena, &later->settings), requirements_text(arena, &earlier->settings)) == 0;
    return requires_the_same && common == later->tasks.count ? HAND_OUT_ASKS_THE_SAME : HAND_OUT_ASKS_MORE;
}

Exercise hand_out_of_members(const char *name, ZipMembers members, Diagnostics *diagnostics)
{
    ExerciseFiles files = {.name = name, .folder = ""};
    ARRAY_EACH (const ZipMember, member, members)
        if (files.list.count == 0 && exercise_file_role(&files, file_base_name(member->name)) == ROLE_WORLD)
            exercise_files_take(diagnostics->arena, &files, members,
                                file_folder_prefix(diagnostics->arena, member->name));
    return exercise_of_files(files, (ExerciseOptions){.with_goals = true}, &default_run_options, diagnostics);
}

/* "maze" of "exercises/maze 2.zip". */
static const char *without_number(Arena *arena, const char *zip)
{
    const char *name = with_ending(arena, file_base_name(zip), "");
    const char *space = strrchr(name, ' ');
    bool has_number = space && space[1 + strspn(space + 1, "0123456789")] == '\0';
    return has_number ? arena_copy(arena, name, (size_t)(space - name)) : name;
}

Exercise hand_out_at(Arena *arena, const char *zip)
{
    const ExerciseOptions wanted = {.with_goals = true};
    return exercise_load(zip, wanted, &default_run_options, &(Diagnostics){.arena = arena});
}

const char *hand_out_find(Arena *arena, const char *zip, const Exercise *exercise)
{
    Paths all = {0};
    folder_list(arena, folder_parent(arena, zip), &all);
    const char *found = NULL;
    ARRAY_EACH (const char *, other, all) {
        if (!file_ends_in(*other, ENDING_ZIP) || strcmp(without_number(arena, *other), without_number(arena, zip)) != 0)
            continue;
        /* "maze 1" and "maze 2" may be two exercises with one statement, so a correction must have the very name. */
        Exercise there = hand_out_at(arena, *other);
        HandOutChange change = hand_out_change(arena, exercise, &there);
        if (change != HAND_OUT_IS_OTHER && file_same(*other, zip))
            return zip;
        if (change == HAND_OUT_ASKS_THE_SAME && hand_out_change(arena, &there, exercise) == change && !found)
            found = *other;
    }
    return found;
}

/* Scores stand in the progress under a name, such as "exercises/maze". */

static const char *name_of_zip(Arena *arena, const char *zip)
{
    return arena_printf(arena, EXERCISE_WORK "/%s", with_ending(arena, file_base_name(zip), ""));
}

/* For a version that another has replaced. It goes by what the version asks. */
static const char *name_of_version(Arena *arena, const Exercise *exercise)
{
    Stream asked = {0};
    stream_put(&asked, requirements_text(arena, &exercise->settings));
    ARRAY_EACH (const Task, task, exercise->tasks)
        stream_put(&asked, task_text(arena, task));
    return arena_printf(arena, "replaced/%llx", text_hash(stream_close(&asked, arena)));
}

/* The heir keeps any better ones that it has. */
static bool pass_scores(Arena *arena, Notes *progress, const char *name, const char *heir, bool keeps_them)
{
    for (const char *const *score = SCORES; *score; score++) {
        const char *key = arena_printf(arena, "%s %s", *score, name);
        NoteChange line = {arena_printf(arena, "%s %s", *score, heir), notes_get(progress, arena, key)};
        if (!line.value || !*line.value)
            continue;
        notes_join(progress, (NoteChanges){&line, 1, 1});
        if (!(keeps_them ? notes_save(progress) : notes_set(progress, key, "")))
            return false;
    }
    return true;
}

/* All that the pupil's folder may have for the hand-out that is kept under this path. */
static Paths paths_for_hand_out(Arena *arena, const char *zip)
{
    Paths paths = {0};
    ARRAY_PUSH(arena, paths, kept_place_of(arena, zip).folder);
    for (int i = 0; i < PROGRAM_LANGUAGE_COUNT; i++)
        ARRAY_PUSH(arena, paths, with_ending(arena, zip, program_languages[i].ending));
    ARRAY_PUSH(arena, paths, zip);
    return paths;
}

static bool is_free_for_hand_out(void *arena, const char *zip)
{
    Paths paths = paths_for_hand_out(arena, zip);
    ARRAY_EACH (const char *, path, paths)
        if (file_exists(*path))
            return false;
    return true;
}

const char *hand_out_free_path(Arena *arena, const char *zip)
{
    NumberedNames names = {with_ending(arena, zip, ""), " %d", ".zip", 0, is_free_for_hand_out, arena};
    return file_free_name(arena, names);
}

static bool move_hand_out(Arena *arena, Notes *progress, const char *old_path, const char *new_path)
{
    if (!pass_scores(arena, progress, name_of_zip(arena, old_path), name_of_zip(arena, new_path), false))
        return false;
    Paths from = paths_for_hand_out(arena, old_path);
    Paths to = paths_for_hand_out(arena, new_path);
    for (int i = 0; i < from.count; i++)
        if (file_exists(from.items[i]) && !folder_rename(from.items[i], to.items[i]))
            return false;
    return true;
}

bool hand_out_set_aside(Arena *arena, Notes *progress, const char *zip)
{
    return move_hand_out(arena, progress, zip, hand_out_free_path(arena, zip));
}

/* If the exercise was set aside for another one, the two change places. */
static bool take_name_back(Arena *arena, Notes *progress, const char *zip, const Exercise *exercise)
{
    const char *copy = hand_out_find(arena, zip, exercise);
    if (!copy || copy == zip || strcmp(without_number(arena, copy), with_ending(arena, file_base_name(zip), "")) != 0)
        return true;
    return hand_out_set_aside(arena, progress, zip) && move_hand_out(arena, progress, copy, zip);
}

bool hand_out_make_way(Arena *arena, Notes *progress, const char *zip, const Exercise *exercise)
{
    Exercise kept = hand_out_at(arena, zip);
    HandOutChange change = hand_out_change(arena, exercise, &kept);
    if (change == HAND_OUT_IS_OTHER)
        return hand_out_set_aside(arena, progress, zip);
    const char *name = name_of_zip(arena, zip);
    return pass_scores(arena, progress, name, name_of_version(arena, &kept), change == HAND_OUT_ASKS_THE_SAME) &&
           pass_scores(arena, progress, name_of_version(arena, exercise), name, true);
}

bool hand_out_keep(Arena *arena, Notes *progress, const char *zip, const Exercise *exercise)
{
    const ExerciseFiles *files = &exercise->files;
    ZipMembers members = {0};
    ARRAY_EACH (const ExerciseFile, file, files->list) {
        FileRole role = exercise_file_role(files, file->name);
        if (role != ROLE_NONE)
            ARRAY_PUSH(arena, members,
                       (ZipMember){role == ROLE_SETTINGS ? SETTINGS_FILE : file->name, file->bytes, NULL});
    }
    Bytes bytes = zip_pack(arena, members);
    if (bytes_are_equal(read_bytes(arena, zip), bytes)) /* Its time says which version is the later. */
        return true;
    bool has_way = !file_exists(zip) || (take_name_back(arena, progress, zip, exercise) &&
                                         hand_out_make_way(arena, progress, zip, exercise));
    return has_way && save_bytes(zip, bytes);
}
