#include "tools/studio/kept_hand_outs.h"

#include "tools/studio/kept_programs.h"
#include "tools/studio/work.h"

static const char *task_text(Arena *arena, const Task *task)
{
    return task->world ? world_text_with_goals(arena, task->world, task->goals) : "";
}

/* How many worlds of the one, with their goals, the other has too. */
static int count_common_tasks(Arena *arena, const Exercise *one, const Exercise *other)
{
    ARRAY(const char *) texts = {0};
    ARRAY_EACH (const Task, task, other->tasks)
        ARRAY_PUSH(arena, texts, task_text(arena, task));
    ARRAY_PUSH(arena, texts, NULL);
    int count = 0;
    ARRAY_EACH (const Task, task, one->tasks)
        count += word_index(task_text(arena, task), texts.items) >= 0;
    return count;
}

static bool have_same_requirements(const ExerciseSettings *one, const ExerciseSettings *other)
{
    bool same_pars = one->par_memory == other->par_memory && one->par_time == other->par_time;
    bool same_constructs = memcmp(one->must_use, other->must_use, sizeof one->must_use) == 0;
    return same_pars && same_constructs && one->max_memory == other->max_memory;
}

HandOutChange hand_out_change(Arena *arena, const Exercise *later, const Exercise *earlier)
{
    int common = count_common_tasks(arena, later, earlier);
    const char *statement = exercise_statement(later);
    if (common == 0 && (!*statement || strcmp(statement, exercise_statement(earlier)) != 0))
        return HAND_OUT_IS_OTHER;
    bool asks_the_same = common == later->tasks.count && have_same_requirements(&later->settings, &earlier->settings);
    return asks_the_same ? HAND_OUT_ASKS_THE_SAME : HAND_OUT_ASKS_MORE;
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

static const char *score_key(Arena *arena, const char *score, const char *zip)
{
    return arena_printf(arena, "%s " EXERCISE_WORK "/%s", score, with_ending(arena, file_base_name(zip), ""));
}

/* The heir may be NULL. */
static bool move_scores(Arena *arena, Notes *progress, const char *zip, const char *heir)
{
    static const char *const scores[] = {"stars", "memory", "time"};
    for (int i = 0; i < COUNT_OF(scores); i++) {
        const char *key = score_key(arena, scores[i], zip);
        const char *value = notes_get(progress, arena, key);
        if (!value || !*value)
            continue;
        if (heir && !notes_set(progress, score_key(arena, scores[i], heir), value))
            return false;
        if (!notes_set(progress, key, ""))
            return false;
    }
    return true;
}

bool hand_out_drop_scores(Arena *arena, Notes *progress, const char *zip)
{
    return move_scores(arena, progress, zip, NULL);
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

bool hand_out_set_aside(Arena *arena, Notes *progress, const char *zip)
{
    const char *new_zip = hand_out_free_path(arena, zip);
    if (!move_scores(arena, progress, zip, new_zip))
        return false;
    Paths from = paths_for_hand_out(arena, zip);
    Paths to = paths_for_hand_out(arena, new_zip);
    for (int i = 0; i < from.count; i++)
        if (file_exists(from.items[i]) && !folder_rename(from.items[i], to.items[i]))
            return false;
    return true;
}

static bool make_way(Arena *arena, Notes *progress, const char *zip, const Exercise *exercise)
{
    Exercise kept = hand_out_at(arena, zip);
    switch (hand_out_change(arena, exercise, &kept)) {
    case HAND_OUT_IS_OTHER: return hand_out_set_aside(arena, progress, zip);
    case HAND_OUT_ASKS_MORE: return hand_out_drop_scores(arena, progress, zip);
    default: return true;
    }
}

bool hand_out_keep(Arena *arena, Notes *progress, const char *zip, const Exercise *exercise)
{
    const ExerciseFiles *files = &exercise->files;
    if (file_exists(zip) && !make_way(arena, progress, zip, exercise))
        return false;
    ZipMembers members = {0};
    ARRAY_EACH (const ExerciseFile, file, files->list) {
        FileRole role = exercise_file_role(files, file->name);
        if (role != ROLE_NONE)
            ARRAY_PUSH(arena, members,
                       (ZipMember){role == ROLE_SETTINGS ? SETTINGS_FILE : file->name, file->bytes, NULL});
    }
    return save_bytes(zip, zip_pack(arena, members));
}
