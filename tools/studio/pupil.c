#include "tools/studio/pupil.h"

#include "runtime/view/keep/disk.h"
#include "tools/os/user.h"
#include "tools/studio/work.h"

#include <errno.h>
#include <time.h>

static const char OUR_FOLDER[] = "karelc";

const char *pupil_name_of(const char *folder)
{
    return strcmp(file_base_name(folder), NO_NAME) == 0 ? NULL : file_base_name(folder);
}

static const char *spare_progress_path(const Pupil *pupil, Arena *arena)
{
    const char *name = arena_printf(arena, "progress-%llx.ini", text_hash(pupil->folder));
    return folder_path(arena, folder_path(arena, pupil->settings_folder, UNSAVED), name);
}

void pupil_keep_progress(Pupil *pupil)
{
    Notes *progress = &pupil->progress;
    if (progress->unsaved.count == 0)
        return;
    Arena *arena = arena_new();
    Notes spare = {0};
    notes_open(&spare, spare_progress_path(pupil, arena));
    /* A stick that is gone must not be made anew, with stars and no work. */
    bool has_folder = file_exists(pupil->folder) || strcmp(pupil->work_folder, pupil->usual_folder) == 0;
    if (has_folder && notes_save(progress)) {
        file_remove(spare.path);
    } else {
        notes_join(&spare, progress->unsaved);
        if (spare.unsaved.count > 0)
            notes_save(&spare);
    }
    notes_close(&spare);
    arena_free(arena);
}

void pupil_put_progress(const Pupil *pupil, Arena *arena, WorkFiles *files)
{
    const Source *held = pupil->progress.source;
    if (held && pupil->progress.unsaved.count > 0)
        work_files_put(arena, files,
                       (WorkFile){PROGRESS, .bytes = {arena_text(arena, held->text), strlen(held->text)}});
}

static void take_spare_progress(Pupil *pupil)
{
    Arena *arena = arena_new();
    const char *path = spare_progress_path(pupil, arena);
    if (file_exists(path)) {
        notes_join(&pupil->progress, notes_of_text(arena, source_load(path, NULL, &(Diagnostics){.arena = arena})));
        if (pupil->progress.unsaved.count == 0)
            file_remove(path);
    }
    arena_free(arena);
}

static void enter(Pupil *pupil, const char *folder)
{
    pupil->folder = arena_text(pupil->arena, folder);
    pupil->work_folder = folder_parent(pupil->arena, pupil->folder);
    pupil->name = pupil_name_of(pupil->folder);
    notes_open(&pupil->progress, folder_path(pupil->arena, pupil->folder, PROGRESS));
    take_spare_progress(pupil);
}

static const char *settings_folder(Arena *arena)
{
    const char *home = user_folder_from_variable(arena, "KARELC_HOME");
    return home ? home : folder_path(arena, user_folder_for_settings(arena), OUR_FOLDER);
}

void pupil_open(Pupil *pupil)
{
    Arena *arena = arena_new();
    const char *home = user_folder_from_variable(arena, "KARELC_HOME");
    *pupil = (Pupil){arena, .settings_folder = settings_folder(arena)};
    notes_open(&pupil->settings, folder_path(arena, pupil->settings_folder, "settings.ini"));
    const char *last = notes_get(&pupil->settings, arena, "folder");
    pupil->usual_folder = home ? home : folder_path(arena, user_folder_for_work(arena), OUR_FOLDER);
    enter(pupil, last && folder_parent(arena, last) ? last : folder_path(arena, pupil->usual_folder, NO_NAME));
}

void pupil_close(Pupil *pupil)
{
    pupil_keep_progress(pupil);
    notes_close(&pupil->settings);
    notes_close(&pupil->progress);
    arena_free(pupil->arena);
}

static const char *cannot_write(Pupil *pupil, const char *folder)
{
    const char *cause = file_error_cause();
    return arena_printf(pupil->arena, _("Your work cannot be saved in %s: %s."), text_printable(pupil->arena, folder),
                        cause);
}

static const char *try_writing(Pupil *pupil, const char *folder)
{
    Notes progress = {0};
    notes_open(&progress, folder_path(pupil->arena, folder, PROGRESS));
    bool written = notes_set_number(&progress, "version", notes_number(&progress, "version", 1));
    const char *problem = written ? NULL : cannot_write(pupil, folder);
    notes_close(&progress);
    return problem;
}

const char *pupil_check_folder(Pupil *pupil)
{
    return try_writing(pupil, pupil->folder);
}

static bool is_pupils(Arena *arena, const char *folder)
{
    return file_exists(folder_path(arena, folder, PROGRESS));
}

static void add_pupils(Arena *arena, const char *work_folder, Paths *found)
{
    Paths all = {0};
    folder_list(arena, work_folder, &all);
    ARRAY_EACH (const char *, folder, all)
        if (is_pupils(arena, *folder))
            ARRAY_PUSH(arena, *found, *folder);
}

Paths pupil_find_folders(const Pupil *pupil, Arena *arena, bool on_drives)
{
    Paths found = {0};
    add_pupils(arena, pupil->work_folder, &found);
    UserFolders places = on_drives ? user_folders(arena) : (UserFolders){0};
    ARRAY_EACH (const UserFolder, place, places) {
        const char *there = folder_path(arena, place->path, OUR_FOLDER);
        if (place->kind == FOLDER_DRIVE && !file_names_match(there, pupil->work_folder, strlen(there) + 1))
            add_pupils(arena, there, &found);
    }
    return found;
}

/* Jana Nová may well type "jana nova" next week. */
static const char *folder_named(Arena *arena, const char *work_folder, const char *name)
{
    Paths found = {0};
    add_pupils(arena, work_folder, &found);
    ARRAY_EACH (const char *, folder, found)
        if (strcmp(text_loose_key(arena, file_base_name(*folder)), text_loose_key(arena, name)) == 0)
            return *folder;
    return folder_path(arena, work_folder, name);
}

KeptPlace pupil_brought_hand_ins(Arena *arena, const char *folder)
{
    return (KeptPlace){folder_path(arena, folder_path(arena, folder, UNSAVED), "handed-in"), ".zip"};
}

static const char *join_work(Pupil *pupil, WorkFiles files, const char *folder)
{
    Arena *arena = arena_new();
    Paths differed = {0};
    const char *problem = work_files_join(arena, files, folder, &differed) ? NULL : cannot_write(pupil, folder);
    pupil->differed = paths_copy(pupil->arena, differed);
    pupil->has_joined = true;
    notes_refresh(&pupil->progress);
    arena_free(arena);
    return problem;
}

static const char *bring_work(Pupil *pupil, const char *from, const char *to)
{
    Arena *arena = arena_new();
    WorkFiles files = {0};
    const char *problem = work_files_read(arena, from, &files);
    if (strcmp(from, pupil->folder) == 0)
        pupil_put_progress(pupil, arena, &files);
    problem = problem ? arena_text(pupil->arena, problem) : join_work(pupil, files, to);
    const char *hand_in = arena_printf(arena, "%s.zip", from);
    bool has_hand_in = !problem && file_exists(hand_in) && !file_same(hand_in, arena_printf(arena, "%s.zip", to));
    if (has_hand_in && !keep_copy_of_program(pupil_brought_hand_ins(arena, to), hand_in, file_base_name(from)))
        problem = cannot_write(pupil, to);
    arena_free(arena);
    return problem;
}

const char *pupil_bring_work(Pupil *pupil)
{
    const char *problem = bring_work(pupil, pupil->left_behind, pupil->folder);
    pupil->left_behind = NULL;
    return problem;
}

/* For a setting that each pupil's name has. */
static const char *key_for(Arena *arena, const char *setting, const char *folder)
{
    return arena_printf(arena, "%s %s", setting, text_loose_key(arena, file_base_name(folder)));
}

/* Where someone of that folder's name last worked under this login. */
static const char *last_folder_like(Pupil *pupil, const char *folder)
{
    const char *noted = notes_get(&pupil->settings, pupil->arena, key_for(pupil->arena, "folder", folder));
    return noted ? noted : folder_named(pupil->arena, pupil->work_folder, file_base_name(folder));
}

/* A profile that keeps nothing is no reason to stop, so the settings may fail. */
static const char *go_to(Pupil *pupil, const char *folder)
{
    const char *problem = try_writing(pupil, folder);
    if (problem)
        return problem;
    /* Older settings do not say where each pupil worked, and this work folder is about to be forgotten. */
    Paths classmates = pupil_find_folders(pupil, pupil->arena, false);
    ARRAY_EACH (const char *, other, classmates)
        if (!notes_get(&pupil->settings, pupil->arena, key_for(pupil->arena, "folder", *other)))
            notes_set(&pupil->settings, key_for(pupil->arena, "folder", *other), *other);
    pupil_keep_progress(pupil);
    enter(pupil, folder);
    notes_set(&pupil->settings, "folder", pupil->folder);
    notes_set(&pupil->settings, key_for(pupil->arena, "folder", folder), pupil->folder);
    return NULL;
}

const char *pupil_become(Pupil *pupil, const char *folder)
{
    const char *last = last_folder_like(pupil, folder);
    const char *problem = go_to(pupil, folder);
    bool has_moved = !problem && pupil->name && strcmp(last, folder) != 0;
    pupil->left_behind = has_moved && work_has_more(last, folder) ? last : NULL;
    return problem;
}

/* Of the pupil's folder for recovery copies in the profile. */
static const char *unsaved_name(const Pupil *pupil, Arena *arena)
{
    const char *noted = notes_get(&pupil->settings, arena, key_for(arena, UNSAVED, pupil->folder));
    return noted ? noted : file_base_name(pupil->folder);
}

/* A file from elsewhere may be open, so its copies stay where they are, and the next without a name gets a new place.
 */
static bool give_first_name(Pupil *pupil, const char *folder)
{
    Arena *arena = pupil->arena;
    pupil_keep_progress(pupil);
    if (file_exists(pupil->folder) && !folder_rename(pupil->folder, folder))
        return false;
    notes_set(&pupil->settings, key_for(arena, UNSAVED, folder), unsaved_name(pupil, arena));
    notes_set(&pupil->settings, key_for(arena, UNSAVED, NO_NAME),
              arena_printf(arena, "%s-%lld", NO_NAME, (long long)time(NULL)));
    return true;
}

const char *pupil_choose_name(Pupil *pupil, const char *name)
{
    if (name_problem(name))
        return name_problem(name);
    const char *folder = folder_named(pupil->arena, pupil->work_folder, name);
    if (!pupil->name && !file_exists(folder) && !give_first_name(pupil, folder))
        return cannot_write(pupil, folder);
    return pupil_become(pupil, folder);
}

const char *pupil_take_work(Pupil *pupil, const char *name, WorkFiles files)
{
    const char *problem = pupil_choose_name(pupil, name);
    return problem ? problem : join_work(pupil, files, pupil->folder);
}

void pupil_remove_work(Pupil *pupil)
{
    Arena *arena = pupil->arena;
    const char *folder = pupil->folder;
    go_to(pupil, folder_path(arena, pupil->work_folder, NO_NAME));
    WorkFiles files = {0};
    work_files_read(arena, folder, &files);
    ARRAY_EACH (const WorkFile, file, files)
        file_remove(folder_path(arena, folder, file->name));
    file_remove(arena_printf(arena, "%s.zip", folder));
}

const char *pupil_choose_folder(Pupil *pupil, const char *folder)
{
    Arena *arena = pupil->arena;
    if (is_pupils(arena, folder) && folder_parent(arena, folder))
        return pupil_become(pupil, folder);
    Paths found = {0};
    add_pupils(arena, folder, &found);
    if (found.count == 0 && strcmp(file_base_name(folder), OUR_FOLDER) != 0)
        folder = folder_path(arena, folder, OUR_FOLDER);
    const char *own = folder_named(arena, folder, file_base_name(pupil->folder));
    const char *problem = bring_work(pupil, pupil->folder, own);
    return problem ? problem : go_to(pupil, own);
}

const char *pupil_path(const Pupil *pupil, Arena *arena, const char *folder, const char *name, const char *ending)
{
    return folder_path(arena, folder_path(arena, pupil->folder, folder), arena_printf(arena, "%s%s", name, ending));
}

const char *pupil_shared_recovery_folder(Arena *arena)
{
    return folder_path(arena, settings_folder(arena), UNSAVED);
}

const char *pupil_profile_folder(const Pupil *pupil, Arena *arena)
{
    return folder_path(arena, folder_path(arena, pupil->settings_folder, UNSAVED), unsaved_name(pupil, arena));
}

Paths pupil_recovery_folders(const Pupil *pupil, Arena *arena)
{
    Paths folders = {0};
    if (pupil->name) /* The first name moves the folder, while a file may be open. */
        ARRAY_PUSH(arena, folders, folder_path(arena, pupil->folder, UNSAVED));
    ARRAY_PUSH(arena, folders, pupil_profile_folder(pupil, arena));
    ARRAY_PUSH(arena, folders, folder_path(arena, pupil->settings_folder, UNSAVED));
    return folders;
}

const char *pupil_passed_folder(Arena *arena, const char *recovery_folder, const char *exercise, const char *path,
                                bool is_answer)
{
    const char *folder = is_answer ? NULL : file_real_path(arena, file_folder(arena, path));
    const char *all = arena_printf(arena, "%s\n%s\n%s", exercise, folder ? folder : "", file_base_name(path));
    return folder_path(arena, recovery_folder, arena_printf(arena, "passed-%llx", text_hash(all)));
}

const char *pupil_spare_folder(const Pupil *pupil, const char *path)
{
    return folder_holds(pupil->work_folder, path) ? pupil->usual_folder : pupil->work_folder;
}

static bool lies_within(const char *folder, const char *path)
{
    Arena *arena = arena_new();
    const char *real_folder = file_real_path(arena, folder);
    const char *real_path = file_real_path(arena, path);
    bool lies = real_folder && real_path ? folder_holds(real_folder, real_path) : folder_holds(folder, path);
    arena_free(arena);
    return lies;
}

bool pupil_owns(const Pupil *pupil, const char *path)
{
    return lies_within(pupil->folder, path);
}

bool pupil_must_not_pass_on(const Pupil *pupil, const char *path)
{
    Arena *arena = arena_new();
    bool is_teachers = lies_within(folder_path(arena, pupil->work_folder, OWN_EXERCISES), path) ||
                       lies_within(folder_path(arena, pupil->usual_folder, OWN_EXERCISES), path);
    arena_free(arena);
    return is_teachers;
}

static bool is_free_with_world(void *arena, const char *path)
{
    return !file_exists(path) && !file_exists(with_ending(arena, path, ".txt"));
}

const char *pupil_new_program(const Pupil *pupil, Arena *arena, const char *name, const char *ending)
{
    const char *stem = pupil_path(pupil, arena, OWN_PROGRAMS, name, "");
    return file_free_name(arena, (NumberedNames){stem, " %d", ending, 0, is_free_with_world, arena});
}

const char *pupil_world_key(Arena *arena, const char *program)
{
    const char *folder = folder_parent(arena, program);
    bool is_removed = folder && strcmp(file_base_name(folder), REMOVED) == 0;
    return arena_printf(arena, "world %s%s", is_removed ? REMOVED "/" : "", file_base_name(program));
}

int pupil_stars(const Pupil *pupil, const char *level)
{
    Arena *arena = arena_new();
    int stars = notes_number(&pupil->progress, arena_printf(arena, "stars %s", level), 0);
    arena_free(arena);
    return MAX(0, MIN(stars, MOST_STARS));
}

bool pupil_raise(Pupil *pupil, const char *level, int stars)
{
    notes_refresh(&pupil->progress);
    const char *key = arena_printf(pupil->arena, "stars %s", level);
    bool saved = notes_set_number(&pupil->progress, key, MAX(stars, notes_number(&pupil->progress, key, 0)));
    int cause = errno;
    pupil_keep_progress(pupil);
    errno = cause;
    return saved;
}
