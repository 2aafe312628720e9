#include "tools/studio/work_files.h"

#include "tools/school/report/report.h"
#include "tools/studio/work.h"

#include <ctype.h>
#include <stdlib.h>
#include <time.h>

/* Names. */

static const char NOT_IN_NAMES[] = "/\\:*?\"<>|";
enum { LONGEST_NAME = 100 };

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
    return false;
}

const char *name_problem(const char *name)
{
    if (!*name)
        return _("Type a name first.");
    if (*name == '.' || strpbrk(name, NOT_IN_NAMES))
        return _("A name cannot start with a dot, or hold any of / \\ : * ? \" < > |");
    if (strlen(name) > LONGEST_NAME)
        return _("Choose a shorter name.");
    if (is_reserved(name) || strcasecmp(name, NO_NAME) == 0 || strcasecmp(name, OWN_EXERCISES) == 0)
        return _("The computer keeps this name for itself. Add something to it.");
    return name[strlen(name) - 1] == '.' ? _("Leave out the dot at the end.") : NULL;
}

const char *name_made_safe(Arena *arena, const char *name)
{
    char *safe = arena_printf(arena, "%s%s", is_reserved(name) || !*name ? "_" : "", unicode_valid(arena, name));
    for (char *at = safe; *at; at++) {
        bool is_bad_edge = (at == safe && *at == '.') || (!at[1] && strchr(". ", *at));
        if (is_bad_edge || (unsigned char)*at < ' ' || strchr(NOT_IN_NAMES, *at))
            *at = '_';
    }
    return safe;
}

/* Reading. */

/* Whether it lies right in that folder, or at any depth. */

static bool lies_in(const WorkFile *file, const char *folder)
{
    size_t length = strlen(folder);
    return starts_with(file->name, folder) && strrchr(file->name, '/') == file->name + length;
}

static bool lies_under(const WorkFile *file, const char *folder)
{
    return starts_with(file->name, folder) && file->name[strlen(folder)] == '/';
}

static bool is_hand_out(const WorkFile *file)
{
    return lies_in(file, EXERCISE_WORK) && file_ends_in(file->name, ENDING_ZIP);
}

static bool is_own_work(const WorkFile *file)
{
    return lies_in(file, OWN_PROGRAMS) || lies_in(file, OWN_PROGRAMS "/" REMOVED);
}

/* The depth is bounded, since a link may lead in a circle. */
static const char *read_folder(Arena *arena, const char *folder, const char *prefix, int depth, WorkFiles *files)
{
    Paths inside = {0};
    folder_list(arena, folder, &inside);
    ARRAY_EACH (const char *, path, inside) {
        const char *name = arena_printf(arena, "%s%s", prefix, file_base_name(*path));
        const char *problem = NULL;
        if (file_kind(*path) == FILE_FOLDER && depth > 0) {
            problem = read_folder(arena, *path, arena_printf(arena, "%s/", name), depth - 1, files);
        } else if (file_kind(*path) == FILE_REGULAR) {
            Bytes bytes = read_bytes(arena, *path);
            if (!bytes.start)
                return arena_printf(arena, _("Cannot read %s: %s"), *path, file_error_cause());
            ARRAY_PUSH(arena, *files, (WorkFile){name, bytes, file_time(*path)});
        }
        if (problem)
            return problem;
    }
    return NULL;
}

const char *work_files_read(Arena *arena, const char *folder, WorkFiles *files)
{
    enum { DEEPEST = 5 };
    return read_folder(arena, folder, "", DEEPEST, files);
}

void work_files_put(Arena *arena, WorkFiles *files, WorkFile put)
{
    if (!put.time)
        put.time = (unsigned long long)time(NULL) * 1000000000;
    ARRAY_EACH (WorkFile, file, *files)
        if (strcmp(file->name, put.name) == 0) {
            *file = put;
            return;
        }
    ARRAY_PUSH(arena, *files, put);
}

static bool is_at(const char *path, const WorkFile *file)
{
    Arena *arena = arena_new();
    bool equal = bytes_are_equal(read_bytes(arena, path), file->bytes);
    arena_free(arena);
    return equal;
}

bool work_has_more(const char *one, const char *other)
{
    Arena *arena = arena_new();
    WorkFiles files = {0};
    bool has_more = work_files_read(arena, one, &files) != NULL;
    ARRAY_EACH (const WorkFile, file, files)
        if (lies_in(file, COURSE_WORK) || lies_in(file, EXERCISE_WORK) || is_own_work(file))
            has_more |= !is_at(folder_path(arena, other, file->name), file);
    arena_free(arena);
    return has_more;
}

static NoteChanges progress_of(Arena *arena, const WorkFile *file)
{
    char *bytes = arena_copy(arena, file->bytes.start, file->bytes.size);
    return notes_of_text(arena, source_decode(PROGRESS, bytes, file->bytes.size, NULL, &(Diagnostics){.arena = arena}));
}

static Exercise exercise_of(const WorkFile *zip, Diagnostics *diagnostics)
{
    Arena *arena = diagnostics->arena;
    ZipMembers members = {0};
    zip_unpack(arena, zip->bytes, &(size_t){0}, &members);
    return hand_out_of_members(with_ending(arena, file_base_name(zip->name), ""), members, diagnostics);
}

/* A piece is the files that make one piece of work, such as a program and its world. They share a stem. */

typedef struct {
    Arena *arena;
    WorkFiles files;
} Piece;

static Piece piece_of(Arena *arena, WorkFiles files, const char *name)
{
    Piece piece = {.arena = arena};
    const char *stem = with_ending(arena, name, "");
    ARRAY_EACH (const WorkFile, file, files)
        if (starts_with(file->name, stem) && strrchr(file->name, '.') == file->name + strlen(stem))
            ARRAY_PUSH(arena, piece.files, *file);
    return piece;
}

static const char *path_with_stem(Arena *arena, const WorkFile *file, const char *stem)
{
    return arena_printf(arena, "%s%s", stem, file->name + strlen(with_ending(arena, file->name, "")));
}

static bool piece_fits_at(void *context, const char *stem)
{
    const Piece *piece = context;
    ARRAY_EACH (const WorkFile, file, piece->files) {
        const char *path = path_with_stem(piece->arena, file, stem);
        if (file_exists(path) && !is_at(path, file))
            return false;
    }
    return true;
}

static bool save_file(const char *path, const WorkFile *file)
{
    if (is_at(path, file))
        return true;
    bool saved = save_bytes(path, file->bytes);
    if (saved && file->time)
        file_set_time(path, file->time);
    return saved;
}

static bool save_piece(Piece piece, const char *stem)
{
    ARRAY_EACH (const WorkFile, file, piece.files)
        if (!save_file(path_with_stem(piece.arena, file, stem), file))
            return false;
    return true;
}

static bool read_piece(Piece *piece, const char *path, bool with_namesakes)
{
    Arena *arena = piece->arena;
    const char *stem = with_ending(arena, file_base_name(path), "");
    Paths all = {0};
    if (with_namesakes)
        folder_list(arena, folder_parent(arena, path), &all);
    else
        ARRAY_PUSH(arena, all, path);
    ARRAY_EACH (const char *, other, all) {
        const char *its_stem = with_ending(arena, file_base_name(*other), "");
        if (!file_names_match(its_stem, stem, strlen(stem) + 1) ||
            (with_namesakes && file_kind(*other) != FILE_REGULAR))
            continue;
        WorkFile file = {*other, read_bytes(arena, *other), file_time(*other)};
        if (!file.bytes.start)
            return false;
        ARRAY_PUSH(arena, piece->files, file);
    }
    return true;
}

/* A world must not be added to a program that has none. */
static bool is_free_or_same(void *context, const char *stem)
{
    const Piece *piece = context;
    Piece found = {.arena = piece->arena};
    if (!read_piece(&found, path_with_stem(piece->arena, piece->files.items, stem), true))
        return false;
    return (found.files.count == 0 || found.files.count == piece->files.count) && piece_fits_at(context, stem);
}

/* With a number from the first on, where 0 is none. Returns the path of its first file, or NULL. */
static const char *add_piece(Piece piece, const char *stem, int first)
{
    stem = file_free_name(piece.arena, (NumberedNames){stem, " %d", "", first, is_free_or_same, &piece});
    return save_piece(piece, stem) ? path_with_stem(piece.arena, piece.files.items, stem) : NULL;
}

const char *work_files_add(Arena *arena, WorkFiles files, const char *stem)
{
    return add_piece((Piece){arena, files}, stem, 0);
}

static unsigned long long time_of(Piece piece)
{
    unsigned long long latest = 0;
    ARRAY_EACH (const WorkFile, file, piece.files)
        latest = MAX(latest, file->time);
    return latest;
}

/* Joining. */

/* A hand-out that is brought, and what becomes of it. */
typedef struct {
    const WorkFile *zip;
    Exercise exercise;
    const char *path; /* in the folder */
    bool keeps_scores;
} BroughtHandOut;

typedef struct {
    Arena *arena;
    WorkFiles files;
    const char *folder;
    Paths *differed;
    Notes progress;
    ARRAY(BroughtHandOut) hand_outs;
} Join;

static const char *find_copy(const Join *join, const BroughtHandOut *brought)
{
    const char *path = folder_path(join->arena, join->folder, brought->zip->name);
    return is_at(path, brought->zip) ? path : hand_out_find(join->arena, path, &brought->exercise);
}

/* Of two versions the later stays, and the stars of the earlier count only if it asks for nothing new. */
static bool join_versions(Join *join, BroughtHandOut *brought)
{
    Arena *arena = join->arena;
    if (is_at(brought->path, brought->zip))
        return true;
    Exercise there = hand_out_at(arena, brought->path);
    if (brought->zip->time <= file_time(brought->path)) {
        brought->keeps_scores = hand_out_change(arena, &there, &brought->exercise) == HAND_OUT_ASKS_THE_SAME;
        return true;
    }
    bool asks_the_same = hand_out_change(arena, &brought->exercise, &there) == HAND_OUT_ASKS_THE_SAME;
    if (asks_the_same && there.patterns.count > brought->exercise.patterns.count) /* It is the whole exercise. */
        return true;
    return hand_out_make_way(arena, &join->progress, brought->path, &brought->exercise) &&
           save_file(brought->path, brought->zip);
}

/* Of two different ones the later gets the plain name. That is settled first, since it moves what is there. */
static bool join_hand_outs(Join *join)
{
    Arena *arena = join->arena;
    ARRAY_EACH (const WorkFile, file, join->files) {
        if (!is_hand_out(file))
            continue;
        BroughtHandOut brought = {file, exercise_of(file, &(Diagnostics){.arena = arena}), .keeps_scores = true};
        ARRAY_PUSH(arena, join->hand_outs, brought);
        const char *path = folder_path(arena, join->folder, file->name);
        bool takes_name = file_exists(path) && file->time > file_time(path) && !find_copy(join, &brought);
        if (takes_name && !hand_out_set_aside(arena, &join->progress, path))
            return false;
    }
    ARRAY_EACH (BroughtHandOut, brought, join->hand_outs)
        brought->path = find_copy(join, brought);
    ARRAY_EACH (BroughtHandOut, brought, join->hand_outs) {
        bool has_copy = brought->path != NULL;
        if (!has_copy)
            brought->path = hand_out_free_path(arena, folder_path(arena, join->folder, brought->zip->name));
        if (has_copy ? !join_versions(join, brought) : !save_file(brought->path, brought->zip))
            return false;
    }
    return true;
}

/* If the text is a hand-out's name between those two, it gets the name that the hand-out has now. */
static const BroughtHandOut *follow_hand_out(const Join *join, const char **text, const char *start, const char *rest)
{
    Arena *arena = join->arena;
    ARRAY_EACH (const BroughtHandOut, brought, join->hand_outs) {
        if (strcmp(*text, arena_printf(arena, "%s%s%s", start, brought->exercise.files.name, rest)) != 0)
            continue;
        *text = arena_printf(arena, "%s%s%s", start, with_ending(arena, file_base_name(brought->path), ""), rest);
        return brought;
    }
    return NULL;
}

static const char *path_after(const Join *join, const WorkFile *file)
{
    Arena *arena = join->arena;
    const char *name = file->name;
    const char *base = file_base_name(name);
    if (lies_in(file, EXERCISE_WORK))
        follow_hand_out(join, &name, EXERCISE_WORK "/", base + strlen(with_ending(arena, base, "")));
    else if (lies_under(file, EXERCISE_WORK))
        follow_hand_out(join, &name, EXERCISE_WORK "/" KEPT_FOLDER "/", base - 1);
    return folder_path(arena, join->folder, name);
}

static bool join_progress(Join *join, const WorkFile *file)
{
    Arena *arena = join->arena;
    NoteChanges all = progress_of(arena, file);
    NoteChanges lines = {0};
    ARRAY_EACH (NoteChange, line, all) {
        const char *start = arena_printf(arena, "%.*s " EXERCISE_WORK "/", (int)strcspn(line->key, " "), line->key);
        const BroughtHandOut *brought = follow_hand_out(join, &line->key, start, "");
        if (!brought || brought->keeps_scores)
            ARRAY_PUSH(arena, lines, *line);
    }
    notes_join(&join->progress, lines);
    return notes_save(&join->progress);
}

/* The newer version gets the name. An older answer joins the kept programs, and anything else gets a number. */
static bool keep_both(Join *join, const WorkFile *file, Piece brought, const char *path)
{
    Arena *arena = join->arena;
    bool is_own = is_own_work(file);
    bool is_answer = language_of_file(path) && (lies_in(file, COURSE_WORK) || lies_in(file, EXERCISE_WORK));
    if ((lies_in(file, OWN_PROGRAMS) || is_answer) && file_exists(path) && !is_at(path, file))
        ARRAY_PUSH(arena, *join->differed, file_base_name(path));
    Piece found = {.arena = arena};
    if (!read_piece(&found, path, is_own))
        return false;
    bool brought_is_newer = time_of(brought) >= time_of(found);
    Piece older = brought_is_newer ? found : brought;
    const char *stem = with_ending(arena, path, "");
    bool is_kept = is_answer ? keep_program(kept_place_of(arena, path), older.files.items->bytes, KEPT_ELSEWHERE)
                             : older.files.count > 0 && add_piece(older, stem, 2);
    return is_kept && (!brought_is_newer || save_piece(brought, stem));
}

static bool join_file(Join *join, const WorkFile *file)
{
    Arena *arena = join->arena;
    const char *path = path_after(join, file);
    if (is_hand_out(file) || (lies_in(file, UNSAVED) && file_exists(path)))
        return true;
    if (strcmp(file->name, PROGRESS) == 0)
        return join_progress(join, file);
    Piece piece = {.arena = arena};
    if (is_own_work(file))
        piece = piece_of(arena, join->files, file->name);
    if (piece.files.count == 0)
        ARRAY_PUSH(arena, piece.files, *file);
    if (piece_fits_at(&piece, with_ending(arena, path, "")))
        return save_file(path, file);
    return keep_both(join, file, piece, path);
}

bool work_files_join(Arena *arena, WorkFiles files, const char *folder, Paths *differed)
{
    Join join = {arena, files, folder, .differed = differed};
    notes_open(&join.progress, folder_path(arena, folder, PROGRESS));
    bool joined = join_hand_outs(&join);
    for (int i = 0; joined && i < files.count; i++)
        joined = join_file(&join, &files.items[i]);
    notes_close(&join.progress);
    return joined;
}

/* Packing. */

static const char LIST[] = "work-1";
enum { MOST_FILES = 5000, MOST_PROGRESS_BYTES = 64 << 10 };

/* Not the place of a world, which is this computer's, and would have any file here handed in. */
static bool line_travels(Arena *arena, const NoteChange *line)
{
    const char *word = arena_copy(arena, line->key, strcspn(line->key, " "));
    return word_index(word, SCORES) >= 0 || word_index(word, (const char *const[]){"last", "version", GONE, NULL}) >= 0;
}

/* It has no start for a file that stays behind. */
static Bytes as_it_travels(Arena *arena, const WorkFile *file)
{
    if (strcmp(file->name, PROGRESS) == 0) {
        NoteChanges lines = progress_of(arena, file);
        Stream text = {0};
        ARRAY_EACH (const NoteChange, line, lines)
            if (line_travels(arena, line))
                stream_printf(&text, "%s: %s\n", line->key, line->value);
        return stream_close_bytes(&text, arena);
    }
    if (is_hand_out(file)) {
        Diagnostics diagnostics = {.arena = arena};
        Exercise exercise = exercise_of(file, &diagnostics);
        if (diagnostics.errors || exercise.tasks.count == 0)
            return (Bytes){0};
        ZipMembers texts = hand_out_texts(arena, &exercise);
        ARRAY_EACH (ZipMember, text, texts) /* A folder in it would keep its name when it is set aside. */
            text->name = file_base_name(text->name);
        return zip_pack(arena, texts);
    }
    bool is_answer = (lies_under(file, COURSE_WORK) || lies_under(file, EXERCISE_WORK)) &&
                     (file_ends_in(file->name, ENDINGS_OF_PROGRAMS | ENDING_H));
    bool is_own = is_own_work(file) && file_ends_in(file->name, ENDINGS_OF_PROGRAMS | ENDING_TXT | ENDING_H);
    /* A teacher's exercise may have been unpacked there, so of the folders only the kept programs go. */
    bool is_placed = lies_in(file, COURSE_WORK) || lies_in(file, EXERCISE_WORK) ||
                     lies_under(file, COURSE_WORK "/" KEPT_FOLDER) || lies_under(file, EXERCISE_WORK "/" KEPT_FOLDER);
    return !file_is_hidden(file->name) && (is_own || (is_answer && is_placed)) ? file->bytes : (Bytes){0};
}

Bytes work_files_pack(Arena *arena, WorkFiles files)
{
    ZipMembers members = {0};
    ARRAY_PUSH(arena, members, (ZipMember){.name = LIST});
    Stream times = {0};
    ARRAY_EACH (const WorkFile, file, files) {
        Bytes bytes = as_it_travels(arena, file);
        if (!bytes.start)
            continue;
        ARRAY_PUSH(arena, members, (ZipMember){file->name, bytes, NULL});
        stream_printf(&times, "%llu %s\n", file->time, file->name);
    }
    members.items[0].bytes = stream_close_bytes(&times, arena);
    return zip_pack(arena, members);
}

static const char *path_made_safe(Arena *arena, const char *path)
{
    const char *slash = strchr(path, '/');
    if (!slash)
        return name_made_safe(arena, path);
    const char *folder = name_made_safe(arena, arena_copy(arena, path, (size_t)(slash - path)));
    return arena_printf(arena, "%s/%s", folder, path_made_safe(arena, slash + 1));
}

const char *made_by_newer_karelc(void)
{
    return _("This was made by a newer karelc. Open it there, or get the new release.");
}

const char *work_files_unpack(Arena *arena, Bytes packed, WorkFiles *files)
{
    enum { LONGEST_PATH = 1000 };
    const char *damaged = _("This file is damaged. Ask for it again, or hand in again where it was made.");
    ZipMembers members = {0};
    size_t unpacked = 0;
    if (zip_unpack(arena, packed, &unpacked, &members) || members.count == 0 || members.count > MOST_FILES)
        return damaged;
    if (strcmp(members.items[0].name, LIST) != 0)
        return made_by_newer_karelc();
    const char *times = members.items[0].bytes.start;
    for (int i = 1; i < members.count; i++) {
        const ZipMember *member = &members.items[i];
        bool is_progress = strcmp(member->name, PROGRESS) == 0;
        if (member->problem || !*times || strlen(member->name) > LONGEST_PATH ||
            (is_progress && member->bytes.size > MOST_PROGRESS_BYTES))
            return damaged;
        WorkFile file = {path_made_safe(arena, member->name), member->bytes, strtoull(times, NULL, 10)};
        if (is_hand_out(&file) && zip_unpack(arena, file.bytes, &unpacked, &(ZipMembers){0})) /* They share a limit. */
            return damaged;
        times += line_size(times);
        times += line_end_size(times);
        file.bytes = as_it_travels(arena, &file);
        if (file.bytes.start)
            ARRAY_PUSH(arena, *files, file);
    }
    return NULL;
}
