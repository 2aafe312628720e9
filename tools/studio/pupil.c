#include "tools/studio/pupil.h"

#include "tools/os/user.h"
#include "tools/studio/work.h"

#include <ctype.h>
#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <time.h>

static const char NEW_FILE[] = "; Written by karelc's studio.\nversion: 1\n";

void notes_open(Notes *notes, const char *path)
{
    Arena *arena = arena_new();
    Notes opened = {arena, arena_text(arena, path), .stamp = file_stamp(path)};
    opened.source = file_exists(path) ? source_load(opened.path, NULL, &(Diagnostics){.arena = arena})
                                      : source_of_text(arena, opened.path, NEW_FILE);
    notes_close(notes);
    *notes = opened;
}

void notes_close(Notes *notes)
{
    arena_free(notes->arena);
    *notes = (Notes){0};
}

bool notes_refresh(Notes *notes)
{
    unsigned long long stamp = file_stamp(notes->path);
    bool changed = stamp != 0 && stamp != notes->stamp;
    if (changed)
        notes_open(notes, notes->path);
    return changed;
}

const char *notes_get(const Notes *notes, Arena *arena, const char *key)
{
    return notes->source ? key_get(arena, notes->source, key) : NULL;
}

int notes_number(const Notes *notes, const char *key, int otherwise)
{
    Arena *arena = arena_new();
    const char *value = notes_get(notes, arena, key);
    char *end = NULL;
    long long number = value ? strtoll(value, &end, 10) : -1;
    bool sound = value && end != value && number >= INT_MIN && number <= INT_MAX;
    arena_free(arena);
    return sound ? (int)number : otherwise;
}

bool notes_set(Notes *notes, const char *key, const char *value)
{
    if (!notes->source)
        notes_open(notes, notes->path);
    notes_refresh(notes);
    const Source *old = notes->source;
    if (!old) {
        errno = EIO; /* To replace it would lose what it holds. */
        return false;
    }
    const char *text = key_set(notes->arena, old, key, value);
    notes->source = source_of_text(notes->arena, notes->path, text);
    const char *folder = folder_parent(notes->arena, notes->path);
    return (!folder || folder_make(folder)) && file_save(notes->path, text, strlen(text), false);
}

bool notes_set_number(Notes *notes, const char *key, int number)
{
    char value[sizeof "-2147483648"];
    snprintf(value, sizeof value, "%d", number);
    return notes_set(notes, key, value);
}

static const char OUR_FOLDER[] = "karelc", NO_NAME[] = "no-name", PROGRESS[] = "progress.ini", UNSAVED[] = "unsaved";

const char *pupil_name_of(const char *folder)
{
    return strcmp(file_base_name(folder), NO_NAME) == 0 ? NULL : file_base_name(folder);
}

static void enter(Pupil *pupil, const char *folder)
{
    pupil->folder = arena_text(pupil->arena, folder);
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

/* Pouring one of a pupil's folders into another. The first is only read, and nothing in the second is lost, so a move
 * that broke off can be made again. */
typedef struct {
    Arena *arena;
    const char *from, *to;
    Paths differed;
} Move;

static const char *path_after(const Move *move, const char *path)
{
    return arena_printf(move->arena, "%s%s", move->to, path + strlen(move->from));
}

static bool files_are_equal(const char *one, const char *other)
{
    Arena *arena = arena_new();
    bool equal = bytes_are_equal(read_bytes(arena, one), read_bytes(arena, other));
    arena_free(arena);
    return equal;
}

static bool copy_file(Arena *arena, const char *from, const char *to)
{
    Bytes bytes = read_bytes(arena, from);
    return bytes.start && save_bytes(to, bytes);
}

static bool lies_in(const Move *move, const char *path, const char *folder)
{
    return strcmp(folder_parent(move->arena, path), folder_path(move->arena, move->from, folder)) == 0;
}

/* The files that make one piece of work, such as a program and its world. */
typedef struct {
    Arena *arena;
    Paths files;
} Piece;

static Piece piece_of(Arena *arena, const char *path, bool with_namesakes)
{
    Piece piece = {.arena = arena};
    ARRAY_PUSH(arena, piece.files, path);
    Paths all = {0};
    if (with_namesakes)
        folder_list(arena, folder_parent(arena, path), &all);
    const char *name = file_base_name(path);
    ARRAY_EACH (const char *, other, all) {
        const char *its_name = file_base_name(*other);
        bool is_namesake = strcmp(with_ending(arena, its_name, ""), with_ending(arena, name, "")) == 0;
        if (is_namesake && strcmp(its_name, name) != 0 && file_kind(*other) == FILE_REGULAR)
            ARRAY_PUSH(arena, piece.files, *other);
    }
    return piece;
}

static unsigned long long time_of(Piece piece)
{
    unsigned long long latest = 0;
    ARRAY_EACH (const char *, path, piece.files)
        latest = MAX(latest, file_time(*path));
    return latest;
}

static const char *path_with_stem(Arena *arena, const char *path, const char *stem)
{
    return arena_printf(arena, "%s%s", stem, path + strlen(with_ending(arena, path, "")));
}

static bool piece_fits_at(void *context, const char *stem)
{
    const Piece *piece = context;
    ARRAY_EACH (const char *, path, piece->files) {
        const char *copy = path_with_stem(piece->arena, *path, stem);
        if (file_exists(copy) && !files_are_equal(*path, copy))
            return false;
    }
    return true;
}

static bool copy_piece(Piece piece, const char *stem)
{
    ARRAY_EACH (const char *, path, piece.files)
        if (!copy_file(piece.arena, *path, path_with_stem(piece.arena, *path, stem)))
            return false;
    return true;
}

/* The newer version gets the name. An older answer joins the kept programs, and anything else gets a number. */
static bool keep_both(Move *move, const char *path)
{
    Arena *arena = move->arena;
    const char *target = path_after(move, path);
    bool is_own = lies_in(move, path, OWN_PROGRAMS);
    bool is_answer = language_of_file(path) && (lies_in(move, path, COURSE_WORK) || lies_in(move, path, EXERCISE_WORK));
    if (is_own || is_answer)
        ARRAY_PUSH(arena, move->differed, file_base_name(path));
    Piece brought = piece_of(arena, path, is_own);
    Piece found = piece_of(arena, target, is_own);
    bool brought_is_newer = time_of(brought) >= time_of(found);
    Piece older = brought_is_newer ? found : brought;
    const char *stem = with_ending(arena, target, "");
    NumberedNames stems = {stem, " %d", "", 2, piece_fits_at, &older};
    bool is_kept = is_answer ? keep_copy_of_program(kept_place_of(arena, target), older.files.items[0], KEPT_ELSEWHERE)
                             : copy_piece(older, file_free_name(arena, stems));
    return is_kept && (!brought_is_newer || copy_piece(brought, stem));
}

/* The most stars and the best scores of both count. */
static bool join_progress(Arena *arena, const Notes *from, Notes *to)
{
    for (Span line = {0}; from->source && source_next_line(from->source, &line);) {
        KeyLine entry = key_line(line);
        if (entry.value.start == entry.value.end)
            continue;
        const char *key = span_copy(arena, entry.name);
        const char *there = notes_get(to, arena, key);
        int brought = notes_number(from, key, 0);
        int found = notes_number(to, key, 0);
        bool is_score = starts_with(key, "memory ") || starts_with(key, "time ");
        bool has_more_stars = starts_with(key, "stars ") && brought > found;
        bool is_better = has_more_stars || (is_score && brought < found);
        if (there && *there && !is_better)
            continue;
        if (!notes_set(to, key, span_copy(arena, entry.value)))
            return false;
    }
    return true;
}

static bool move_file(Move *move, const char *path)
{
    const char *target = path_after(move, path);
    if (!file_exists(target))
        return copy_file(move->arena, path, target);
    if (lies_in(move, path, UNSAVED) || files_are_equal(path, target))
        return true;
    if (strcmp(path, folder_path(move->arena, move->from, PROGRESS)) != 0)
        return keep_both(move, path);
    Notes from = {0};
    Notes to = {0};
    notes_open(&from, path);
    notes_open(&to, target);
    bool joined = join_progress(move->arena, &from, &to);
    notes_close(&from);
    notes_close(&to);
    return joined;
}

KeptPlace pupil_brought_hand_ins(Arena *arena, const char *folder)
{
    return (KeptPlace){folder_path(arena, folder_path(arena, folder, UNSAVED), "handed-in"), ".zip"};
}

static Paths files_of(Arena *arena, const char *folder)
{
    enum { DEEPEST = 5 };
    Paths files = {0};
    add_files(arena, folder, DEEPEST, &files);
    return files;
}

static const char *bring_work(Pupil *pupil, const char *from, const char *to)
{
    Move move = {arena_new(), from, .to = to};
    Paths files = files_of(move.arena, from);
    bool moved = true;
    for (int i = 0; moved && i < files.count; i++)
        moved = move_file(&move, files.items[i]);
    const char *hand_in = arena_printf(move.arena, "%s.zip", from);
    if (moved && file_exists(hand_in) && !file_same(hand_in, arena_printf(move.arena, "%s.zip", to)))
        moved = keep_copy_of_program(pupil_brought_hand_ins(move.arena, to), hand_in, file_base_name(from));
    const char *problem = moved ? NULL : cannot_write(pupil, to);
    pupil->differed = paths_copy(pupil->arena, move.differed);
    arena_free(move.arena);
    return problem;
}

const char *pupil_bring_work(Pupil *pupil)
{
    const char *problem = bring_work(pupil, pupil->left_behind, pupil->folder);
    pupil->left_behind = NULL;
    notes_refresh(&pupil->progress);
    return problem;
}

/* Whether the last folder has a program or a world that this one lacks, or has in another version. */
static bool has_more_work(const char *last, const char *folder)
{
    Move move = {arena_new(), last, .to = folder};
    Paths files = files_of(move.arena, last);
    bool has_more = false;
    ARRAY_EACH (const char *, path, files) {
        const char *there = path_after(&move, *path);
        bool is_work = lies_in(&move, *path, COURSE_WORK) || lies_in(&move, *path, EXERCISE_WORK) ||
                       lies_in(&move, *path, OWN_PROGRAMS);
        if (is_work && !files_are_equal(*path, there))
            has_more = true;
    }
    arena_free(move.arena);
    return has_more;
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
    pupil->left_behind = has_moved && has_more_work(last, folder) ? last : NULL;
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

const char *pupil_spare_folder(const Pupil *pupil, const char *path)
{
    return folder_holds(pupil->work_folder, path) ? pupil->usual_folder : pupil->work_folder;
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
    return arena_printf(arena, "world %s", file_base_name(program));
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
    size_t length = strcspn(name, ".");
    bool is_numbered = length == 4 && isdigit((unsigned char)name[3]);
    static const char *const plain[] = {"con", "prn", "aux", "nul", NULL};
    static const char *const numbered[] = {"com", "lpt", NULL};
    for (const char *const *word = is_numbered ? numbered : plain; *word; word++)
        if ((length == 3 || is_numbered) && strncasecmp(name, *word, 3) == 0)
            return true;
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
