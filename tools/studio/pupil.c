#include "tools/studio/pupil.h"

#include "runtime/base/min_max.h"
#include "runtime/os/folder.h"
#include "runtime/text/diagnostics.h"
#include "runtime/text/messages.h"
#include "runtime/text/unicode.h"
#include "tools/os/user_folders.h"

#include <ctype.h>
#include <string.h>

static const char OUR_FOLDER[] = "karelc", NO_NAME[] = "no-name", PROGRESS[] = "progress.ini", UNSAVED[] = "unsaved";

const char *pupil_name_of(const char *folder)
{
    return strcmp(file_base_name(folder), NO_NAME) == 0 ? NULL : file_base_name(folder);
}

static void enter(Pupil *pupil, const char *folder)
{
    pupil->folder = arena_printf(pupil->arena, "%s", folder);
    pupil->work_folder = folder_parent(pupil->arena, pupil->folder);
    pupil->name = pupil_name_of(pupil->folder);
    notes_open(&pupil->progress, folder_path(pupil->arena, pupil->folder, PROGRESS));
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

const char *pupil_become(Pupil *pupil, const char *folder)
{
    const char *problem = try_writing(pupil, folder);
    if (problem)
        return problem;
    enter(pupil, folder);
    notes_set(&pupil->settings, "folder", pupil->folder); /* A profile that keeps nothing is no reason to stop. */
    return NULL;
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

const char *pupil_choose_name(Pupil *pupil, const char *name)
{
    if (name_problem(name))
        return name_problem(name);
    const char *folder = folder_named(pupil->arena, pupil->work_folder, name);
    if (!pupil->name && file_exists(pupil->folder) && !file_exists(folder) && !folder_rename(pupil->folder, folder))
        return cannot_write(pupil, folder);
    return pupil_become(pupil, folder);
}

/* The depth is bounded, since a link may lead in a circle. */
static void add_files(Arena *arena, const char *folder, int depth, Paths *files)
{
    Paths inside = {0};
    folder_list(arena, folder, &inside);
    ARRAY_EACH (const char *, path, inside)
        if (file_kind(*path) == FILE_FOLDER && depth > 0)
            add_files(arena, *path, depth - 1, files);
        else if (file_kind(*path) == FILE_REGULAR)
            ARRAY_PUSH(arena, *files, *path);
}

/* Nothing is replaced, so a copy that broke off can be made again. */
static bool copy_work(Arena *arena, const char *from, const char *to)
{
    enum { LARGEST_FILE = 1 << 28, DEEPEST = 5 };
    Paths files = {0};
    add_files(arena, from, DEEPEST, &files);
    ARRAY_EACH (const char *, path, files) {
        const char *copy = arena_printf(arena, "%s%s", to, *path + strlen(from));
        if (file_exists(copy))
            continue;
        size_t size = 0;
        const char *bytes = file_read(arena, *path, LARGEST_FILE, &size);
        if (!bytes || !folder_make(folder_parent(arena, copy)) || !file_save(copy, bytes, size, false))
            return false;
    }
    return true;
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
    if (!copy_work(arena, pupil->folder, own))
        return cannot_write(pupil, folder);
    return pupil_become(pupil, own);
}

const char *pupil_path(const Pupil *pupil, Arena *arena, const char *folder, const char *name, const char *ending)
{
    return folder_path(arena, folder_path(arena, pupil->folder, folder), arena_printf(arena, "%s%s", name, ending));
}

const char *pupil_shared_recovery_folder(Arena *arena)
{
    return folder_path(arena, settings_folder(arena), UNSAVED);
}

Paths pupil_recovery_folders(const Pupil *pupil, Arena *arena)
{
    Paths folders = {0};
    const char *shared = folder_path(arena, pupil->settings_folder, UNSAVED);
    if (pupil->name) { /* The first name moves the folder, while a file may be open. */
        ARRAY_PUSH(arena, folders, folder_path(arena, pupil->folder, UNSAVED));
        ARRAY_PUSH(arena, folders, folder_path(arena, shared, pupil->name));
    }
    ARRAY_PUSH(arena, folders, shared);
    return folders;
}

bool pupil_owns(const Pupil *pupil, const char *path)
{
    Arena *arena = arena_new();
    const char *real_folder = file_real_path(arena, pupil->folder);
    const char *real_path = file_real_path(arena, path);
    bool owns = real_folder && real_path ? folder_holds(real_folder, real_path) : folder_holds(pupil->folder, path);
    arena_free(arena);
    return owns;
}

const char *pupil_new_program(const Pupil *pupil, Arena *arena, const char *name, const char *ending)
{
    for (int number = 1;; number++) {
        const char *numbered = number > 1 ? arena_printf(arena, "%s %d", name, number) : name;
        const char *path = pupil_path(pupil, arena, OWN_PROGRAMS, numbered, ending);
        if (!file_exists(path) && !file_exists(pupil_path(pupil, arena, OWN_PROGRAMS, numbered, ".txt")))
            return path;
    }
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
    /* Even what the notes hold already is written, for the last attempt may have failed. */
    return notes_set_number(&pupil->progress, key, MAX(stars, notes_number(&pupil->progress, key, 0)));
}

/* Windows takes these for devices, whatever follows a dot. */
static bool is_reserved(const char *name)
{
    static const char *const words[] = {"con", "prn", "aux", "nul", "com", "lpt"};
    size_t length = strcspn(name, ".");
    for (int i = 0; i < COUNT_OF(words); i++) {
        bool numbered = i >= COUNT_OF(words) - 2;
        if (length == 3U + numbered && strncasecmp(name, words[i], 3) == 0 &&
            (!numbered || isdigit((unsigned char)name[3])))
            return true;
    }
    return strcasecmp(name, NO_NAME) == 0;
}

const char *name_problem(const char *name)
{
    enum { LONGEST_NAME = 100 };
    if (!*name)
        return _("Type a name first.");
    if (*name == '.' || strpbrk(name, "/\\:*?\"<>|"))
        return _("A name cannot start with a dot, or hold any of / \\ : * ? \" < > |");
    if (strlen(name) > LONGEST_NAME)
        return _("Choose a shorter name.");
    if (is_reserved(name))
        return _("The computer keeps this name for itself. Add something to it.");
    return name[strlen(name) - 1] == '.' ? _("Leave out the dot at the end.") : NULL;
}
