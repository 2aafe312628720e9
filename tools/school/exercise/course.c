#include "tools/school/exercise/exercise.h"

#include "runtime/launch/launch.h"

/* For each file in examples/course: its path from there, a NUL, its bytes and a NUL. */
EMBED(course_files, "course.bin");

static ZipMembers all_files(Arena *arena)
{
    ZipMembers members = {0};
    for (const char *name = course_files; name < course_files_end;) {
        const char *text = strchr(name, '\0') + 1;
        ARRAY_PUSH(arena, members, (ZipMember){.name = name, .bytes = {text, strlen(text)}});
        name = strchr(text, '\0') + 1;
    }
    return members;
}

static Level level_of(Arena *arena, ZipMembers members, const char *track, const char *listed)
{
    bool single = file_ends_in(listed, ENDING_TXT);
    Level level = {.track = track, .name = single ? exercise_file_stem(arena, listed) : listed};
    const char *folder = single ? arena_printf(arena, "%s/", track) : arena_printf(arena, "%s/%s/", track, listed);
    level.files =
        (ExerciseFiles){.name = level.name, .folder = folder, .world = single ? listed : NULL, .is_level = true};
    exercise_files_take(arena, &level.files, members, folder);
    return level;
}

static const Source *list_of(Arena *arena, ZipMembers members, const char *track)
{
    const char *name = arena_printf(arena, "%s/levels.list", track);
    ARRAY_EACH (const ZipMember, member, members)
        if (strcmp(member->name, name) == 0)
            return source_of_text(arena, name, member->bytes.start);
    return source_of_text(arena, name, "");
}

Levels course_levels(Arena *arena)
{
    ZipMembers members = all_files(arena);
    Levels levels = {0};
    for (int i = 0; i < PROGRAM_LANGUAGE_COUNT; i++) {
        const Source *list = list_of(arena, members, program_languages[i].id);
        for (Span line = {0}; source_next_line(list, &line);) {
            Span listed = span_trim(span_before(line, ';'));
            if (span_length(listed) > 0)
                ARRAY_PUSH(arena, levels,
                           level_of(arena, members, program_languages[i].id,
                                    unicode_printable(arena, listed.start, listed.end)));
        }
    }
    return levels;
}

const Level *course_find(Levels levels, const char *name)
{
    ARRAY_EACH (const Level, level, levels) {
        size_t length = strlen(level->track);
        bool has_track = strncmp(name, level->track, length) == 0 && name[length] == '/';
        if (strcasecmp(has_track ? name + length + 1 : name, level->name) == 0)
            return level;
    }
    return NULL;
}

const char *level_title(Arena *arena, const Level *level)
{
    const ExerciseFile *file = exercise_file_with_role(&level->files, ROLE_SETTINGS);
    ExerciseSettings settings = exercise_settings_read(
        file ? source_of_text(arena, file->name, file->bytes.start) : NULL, &(Diagnostics){.arena = arena});
    Texts title = exercise_settings_texts(&settings, TEXT_TITLE);
    return title.count ? title.items[0] : level->name;
}

/* Only the texts that the teacher sees are kept, since a translation would go on telling of the level. */
static const char *settings_for_copy(Arena *arena, const Level *level, const char *text, const char *title)
{
    ExerciseSettings settings = exercise_settings_read(source_of_text(arena, "", text), &(Diagnostics){.arena = arena});
    for (SettingsText kind = 0; kind < TEXT_KINDS; kind++) {
        Texts own =
            kind == TEXT_TITLE ? (Texts){.items = &title, .count = 1} : exercise_settings_texts(&settings, kind);
        for (int language = 0; language < TEXT_LANGUAGES; language++)
            text = exercise_settings_rewrite(arena, text, exercise_settings_text_key(kind, language),
                                             language == 0 ? own : (Texts){0});
    }
    return exercise_settings_rewrite(arena, text, "language",
                                     (Texts){.items = (const char *[]){level->track}, .count = 1});
}

ZipMembers level_copy(Arena *arena, const Level *level, const char *title)
{
    const ExerciseFile *start = exercise_start_file(&level->files, IN_C);
    ZipMembers copy = {0};
    ARRAY_EACH (const ExerciseFile, file, level->files.list) {
        ExerciseFile new = *file;
        FileRole role = exercise_file_role(&level->files, file->name);
        if (role == ROLE_SETTINGS) {
            const char *text = settings_for_copy(arena, level, file->bytes.start, title);
            new = (ExerciseFile){SETTINGS_FILE, {text, strlen(text)}, NULL};
        } else if (file_has_ending(file->name, ".goal.txt")) {
            new.bytes = seal_add(arena, OUTPUT_WORLD, file->bytes);
        } else if (file == start) {
            new.name = "start.c";
        }
        if (role != ROLE_START || file == start)
            ARRAY_PUSH(arena, copy, new);
    }
    return copy;
}
