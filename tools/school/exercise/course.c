#include "tools/school/exercise/exercise.h"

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
    level.files = (ExerciseFiles){.name = level.name, .folder = folder, .world = single ? listed : NULL};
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
