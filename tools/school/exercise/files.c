#include "tools/school/exercise/exercise.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>

static const char GOAL[] = ".goal", SOLUTION[] = "solution";

/* From its dot on. */
static const char *ending_of(const char *name)
{
    const char *dot = strrchr(name, '.');
    return dot ? dot : strchr(name, '\0');
}

/* Where the word starts, if the name has it just before its ending and any digits; else NULL. */
static const char *last_word(const char *name, const char *word)
{
    const char *end = ending_of(name);
    while (end > name && isdigit((unsigned char)end[-1]))
        end--;
    size_t length = strlen(word);
    return (size_t)(end - name) >= length && strncasecmp(end - length, word, length) == 0 ? end - length : NULL;
}

const char *exercise_file_stem(Arena *arena, const char *name)
{
    const char *goal = last_word(name, GOAL);
    return arena_copy(arena, name, (size_t)((goal ? goal : ending_of(name)) - name));
}

/* start.karel, or start-cs.karel for one language of the messages. */
static bool is_start(const char *name)
{
    static const char *const stems[] = {"start", "start-en", "start-cs", "start-es"};
    size_t length = (size_t)(ending_of(name) - name);
    for (int i = 0; i < COUNT_OF(stems); i++)
        if (length == strlen(stems[i]) && strncasecmp(name, stems[i], length) == 0)
            return file_ends_in(name, ENDINGS_OF_PROGRAMS & ~ENDING_K99);
    return false;
}

static FileRole role_in_folder(const char *name)
{
    if (file_ends_in(name, ENDING_TXT))
        return last_word(name, GOAL) ? ROLE_GOAL : ROLE_WORLD;
    if (file_ends_in(name, ENDING_PATTERN))
        return ROLE_PATTERN;
    const char *solution = last_word(name, SOLUTION);
    if (solution && solution == name && file_ends_in(name, ENDINGS_OF_PROGRAMS & ~ENDING_K99))
        return ROLE_SOLUTION;
    if (is_start(name))
        return ROLE_START;
    if (strcasecmp(name, SETTINGS_FILE) == 0)
        return ROLE_SETTINGS;
    if (strcasecmp(name, README_FILE) == 0)
        return ROLE_README;
    if (strcmp(name, HAND_OUT_PAGE) == 0)
        return ROLE_PAGE;
    bool near = file_ends_in(name, ENDING_INI) || spelling_nearest(ending_of(name), (const char *[]){".pattern", NULL});
    return near && strcasecmp(name, "desktop.ini") != 0 ? ROLE_MISNAMED : ROLE_NONE;
}

static FileRole role_beside(const char *world, const char *name)
{
    size_t length = (size_t)(ending_of(world) - world);
    if (strcmp(name, world) == 0)
        return ROLE_WORLD;
    if (strlen(name) < length || !file_names_match(world, name, length))
        return ROLE_NONE;
    if (last_word(name, GOAL) == name + length && file_ends_in(name, ENDING_TXT))
        return ROLE_GOAL;
    if (strcasecmp(name + length, ".ini") == 0)
        return ROLE_SETTINGS;
    return strcasecmp(name + length, ".ini.txt") == 0 ? ROLE_WORLD : ROLE_NONE; /* to be told off for its name */
}

FileRole exercise_file_role(const ExerciseFiles *files, const char *name)
{
    if (files->world)
        return role_beside(files->world, name);
    return file_is_hidden(name) ? ROLE_NONE : role_in_folder(name);
}

const ExerciseFile *exercise_file_with_role(const ExerciseFiles *files, FileRole role)
{
    ARRAY_EACH (const ExerciseFile, file, files->list)
        if (exercise_file_role(files, file->name) == role)
            return file;
    return NULL;
}

const ExerciseFile *exercise_start_file(const ExerciseFiles *files, const ProgramLanguage *language)
{
    const ExerciseFile *found = NULL;
    ARRAY_EACH (const ExerciseFile, file, files->list) {
        if (exercise_file_role(files, file->name) != ROLE_START || language_of_file(file->name) != language)
            continue;
        const char *dash = strchr(file->name, '-');
        if (dash ? strncasecmp(dash + 1, messages_language(), strlen("cs")) == 0 : !found)
            found = file;
    }
    return found;
}

bool exercise_is_hand_out(const ExerciseFiles *files)
{
    if (files->is_level || exercise_file_with_role(files, ROLE_PATTERN))
        return false;
    if (exercise_file_with_role(files, ROLE_PAGE))
        return true;
    return !files->on_disk && !exercise_file_with_role(files, ROLE_SOLUTION); /* One from a link has no page. */
}

const char *exercise_file_path(Arena *arena, const ExerciseFiles *files, const char *name)
{
    return arena_printf(arena, "%s%s", files->folder, name);
}

const Source *exercise_file_source(const ExerciseFiles *files, const ExerciseFile *file, const char *encoding,
                                   Diagnostics *diagnostics)
{
    Arena *arena = diagnostics->arena;
    const char *path = exercise_file_path(arena, files, file->name);
    if (!file->problem)
        return source_decode(path, file->bytes.start, file->bytes.size, encoding, diagnostics);
    report_error(diagnostics, span_of_file(arena, path), _("cannot read this file: %s"), file->problem);
    return NULL;
}

void exercise_files_take(Arena *arena, ExerciseFiles *files, ZipMembers members, const char *folder)
{
    size_t length = strlen(folder);
    ARRAY_EACH (const ZipMember, member, members) {
        if (strncmp(member->name, folder, length) != 0)
            continue;
        const char *name = member->name + length;
        if (!strchr(name, '/') && exercise_file_role(files, name) != ROLE_NONE)
            ARRAY_PUSH(arena, files->list, (ExerciseFile){name, member->bytes, member->problem});
    }
    _Static_assert(offsetof(ExerciseFile, name) == 0, "a file is sorted as its name is");
    ARRAY_SORT(files->list, file_compare_names);
}

/* A broken link is taken, so that it is reported and no world or goal goes missing. */
static void read_if_wanted(Arena *arena, ExerciseFiles *files, const char *path)
{
    ExerciseFile file = {.name = file_base_name(path)};
    if (exercise_file_role(files, file.name) == ROLE_NONE || file_kind(path) == FILE_FOLDER ||
        file_kind(path) == FILE_SPECIAL)
        return;
    file.bytes.start = file_read(arena, path, (size_t)MOST_FILE_MIB << 20, &file.bytes.size);
    if (!file.bytes.start)
        file.problem = errno == EFBIG
                           ? arena_printf(arena, _("this file is larger than the limit of %d MiB"), MOST_FILE_MIB)
                           : arena_text(arena, file_error_cause());
    ARRAY_PUSH(arena, files->list, file);
}

static bool read_world(const char *path, ExerciseFiles *files, Diagnostics *diagnostics)
{
    Arena *arena = diagnostics->arena;
    const char *name = file_base_name(path);
    *files = (ExerciseFiles){exercise_file_stem(arena, name), file_folder_prefix(arena, path), name, .on_disk = true};
    if (last_word(name, GOAL) > name)
        return report_error(diagnostics, span_of_file(arena, path), _("this is a goal: give its world, %s%s.txt"),
                            files->folder, files->name);
    Paths all = {0};
    if (!folder_list(arena, files->folder, &all))
        return report_file_error(diagnostics, files->folder, _("cannot read this folder: %s"));
    read_if_wanted(arena, files, path);
    ARRAY_EACH (const char *, other, all)
        if (!file_names_match(file_base_name(*other), name, strlen(name) + 1))
            read_if_wanted(arena, files, *other);
    return true;
}

static bool read_folder(const char *path, ExerciseFiles *files, Diagnostics *diagnostics)
{
    Arena *arena = diagnostics->arena;
    Paths all = {0};
    if (!folder_list(arena, path, &all))
        return report_file_error(diagnostics, path, _("cannot read this folder: %s"));
    const char *real = file_real_path(arena, *path ? path : ".");
    const char *with_slash = arena_printf(arena, "%s%s", path, *file_base_name(path) ? "/" : "");
    *files = (ExerciseFiles){file_base_name(real ? real : path), with_slash, .on_disk = true};
    ARRAY_EACH (const char *, each, all)
        read_if_wanted(arena, files, *each);
    /* Windows unpacks a hand-out into one more folder of the same name. */
    const char *inner = exercise_file_path(arena, files, files->name);
    const char *real_inner = all.count == 1 && file_kind(inner) == FILE_FOLDER ? file_real_path(arena, inner) : NULL;
    if (real && real_inner && strcmp(real_inner, real) != 0 && folder_holds(real, real_inner))
        return read_folder(inner, files, diagnostics);
    return true;
}

static int depth_of(const char *name)
{
    int depth = 0;
    for (; *name; name++)
        depth += *name == '/';
    return depth;
}

/* The outermost folder that has worlds, or NULL if there are several. */
static const char *folder_in_zip(Arena *arena, ZipMembers members)
{
    const char *found = NULL;
    bool several = false;
    ARRAY_EACH (const ZipMember, member, members) {
        if (exercise_file_role(&(ExerciseFiles){0}, file_base_name(member->name)) != ROLE_WORLD)
            continue;
        const char *folder = file_folder_prefix(arena, member->name);
        if (!found || depth_of(folder) < depth_of(found)) {
            found = folder;
            several = false;
        }
        several |= depth_of(folder) == depth_of(found) && strcmp(folder, found) != 0;
    }
    if (several)
        return NULL;
    return found ? found : "";
}

static bool read_zip(const char *path, ExerciseFiles *files, Diagnostics *diagnostics)
{
    Arena *arena = diagnostics->arena;
    Bytes zip = read_bytes(arena, path);
    if (!zip.start)
        return report_file_error(diagnostics, path, _("cannot read this file: %s"));
    ZipMembers members = {0};
    const char *problem = zip_unpack(arena, zip, &(size_t){0}, &members);
    if (problem)
        return report_error(diagnostics, span_of_file(arena, path), _("cannot read this file: %s"), problem);
    const char *folder = folder_in_zip(arena, members);
    if (!folder)
        return report_error(diagnostics, span_of_file(arena, path),
                            _("this zip is not one exercise: it has .txt files in several folders"));
    /* A download may rename the zip, but not the folder in it. */
    const char *name = *folder ? file_base_name(arena_copy(arena, folder, strlen(folder) - 1))
                               : exercise_file_stem(arena, file_base_name(path));
    *files = (ExerciseFiles){.name = name, .folder = arena_printf(arena, "%s/%s", path, folder)};
    exercise_files_take(arena, files, members, folder);
    return true;
}

bool exercise_files_read(const char *path, ExerciseFiles *files, Diagnostics *diagnostics)
{
    Arena *arena = diagnostics->arena;
    if (file_kind(path) == FILE_FOLDER)
        return read_folder(path, files, diagnostics);
    if (file_ends_in(path, ENDING_ZIP))
        return read_zip(path, files, diagnostics);
    if (file_kind(path) != FILE_REGULAR)
        return read_folder(path, files, diagnostics);
    if (role_in_folder(file_base_name(path)) == ROLE_SETTINGS)
        return read_folder(file_folder_prefix(arena, path), files, diagnostics);
    if (file_ends_in(path, ENDING_INI))
        path = arena_printf(arena, "%.*s.txt", (int)(ending_of(path) - path), path);
    return read_world(path, files, diagnostics);
}
