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

static Level level_of(Arena *arena, ZipMembers members, const char *track, const char *listed, const Chapter *chapter)
{
    bool single = file_ends_in(listed, ENDING_TXT);
    Level level = {.track = track, .name = exercise_file_stem(arena, file_base_name(listed)), .chapter = chapter};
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

static const Chapter *chapter_of(Arena *arena, ZipMembers members, const char *track, const char *listed, int number)
{
    Chapter *chapter = ARENA_NEW(arena, Chapter, 1);
    chapter->example = level_of(arena, members, track, listed, chapter);
    chapter->number = number;
    chapter->look = level_settings(arena, &chapter->example).look;
    return chapter;
}

Levels course_levels(Arena *arena)
{
    ZipMembers members = all_files(arena);
    Levels levels = {0};
    for (int i = 0; i < PROGRAM_LANGUAGE_COUNT; i++) {
        const char *track = program_languages[i].id;
        const Source *list = list_of(arena, members, track);
        const Chapter *chapter = NULL;
        for (Span line = {0}; source_next_line(list, &line);) {
            const char *listed = span_copy(arena, span_trim(span_before(line, ';')));
            if (starts_with(listed, "chapters/"))
                chapter = chapter_of(arena, members, track, listed, chapter ? chapter->number + 1 : 1);
            else if (*listed)
                ARRAY_PUSH(arena, levels, level_of(arena, members, track, listed, chapter));
        }
    }
    return levels;
}

Levels course_levels_to_write(Arena *arena)
{
    Levels all = course_levels(arena);
    Levels levels = {0};
    ARRAY_EACH (const Level, level, all)
        if (!level_settings(arena, level).predicts)
            ARRAY_PUSH(arena, levels, *level);
    return levels;
}

static bool is_named(const Level *level, const char *name)
{
    size_t length = strlen(level->track);
    bool has_track = strncmp(name, level->track, length) == 0 && name[length] == '/';
    return strcasecmp(has_track ? name + length + 1 : name, level->name) == 0;
}

const Level *course_find(Levels levels, const char *name)
{
    ARRAY_EACH (const Level, level, levels)
        if (is_named(level, name))
            return level;
    return NULL;
}

const Level *course_find_example(Levels levels, const char *name)
{
    ARRAY_EACH (const Level, level, levels)
        if (is_named(&level->chapter->example, name))
            return &level->chapter->example;
    return NULL;
}

ExerciseSettings level_settings(Arena *arena, const Level *level)
{
    const ExerciseFile *file = exercise_file_with_role(&level->files, ROLE_SETTINGS);
    return exercise_settings_read(file ? source_of_text(arena, file->name, file->bytes.start) : NULL,
                                  &(Diagnostics){.arena = arena});
}

static const char *level_text(Arena *arena, const Level *level, SettingsText kind)
{
    ExerciseSettings settings = level_settings(arena, level);
    Texts texts = exercise_settings_texts(&settings, kind);
    return texts.count ? texts.items[0] : level->name;
}

const char *level_title(Arena *arena, const Level *level)
{
    return level_text(arena, level, TEXT_TITLE);
}

const char *chapter_text(Arena *arena, const Chapter *chapter, SettingsText kind)
{
    return level_text(arena, &chapter->example, kind);
}

static void add_cards(Arena *arena, Texts *cards, const Level *level)
{
    Texts own = level_settings(arena, level).cards;
    ARRAY_EACH (const char *, card, own)
        if (!texts_have(*cards, *card))
            ARRAY_PUSH(arena, *cards, *card);
}

Texts course_cards(Arena *arena, Levels levels, const Level *level)
{
    Texts cards = {0};
    add_cards(arena, &cards, level);
    ARRAY_EACH (const Level, earlier, levels) {
        if (is_named(earlier, level->name) || is_named(&earlier->chapter->example, level->name))
            break;
        if (strcmp(earlier->track, level->track) == 0)
            add_cards(arena, &cards, earlier);
    }
    return cards;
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
    return exercise_settings_rewrite(arena, exercise_settings_without_course_keys(arena, text), "language",
                                     (Texts){.items = (const char *[]){level->track}, .count = 1});
}

ZipMembers level_copy(Arena *arena, const Level *level, const char *title)
{
    const char *start_name = arena_printf(arena, "start.%s", level->track);
    const ExerciseFile *start = exercise_start_file(&level->files, language_of_file(start_name));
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
            new.name = start_name;
        }
        if (role != ROLE_START || file == start)
            ARRAY_PUSH(arena, copy, new);
    }
    return copy;
}
