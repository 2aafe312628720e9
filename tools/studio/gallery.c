#include "tools/studio/gallery.h"

#include "runtime/launch/launch.h"

/* As course.c has its files. Each example is a folder with a title, a world and starting programs. */
EMBED(gallery_files, "gallery.bin");

static const char *text_named(const ExerciseFiles *files, const char *name)
{
    ARRAY_EACH (const ExerciseFile, file, files->list)
        if (strcmp(file->name, name) == 0)
            return file->bytes.start;
    return NULL;
}

static Example example_of(Arena *arena, ZipMembers members, const char *folder)
{
    const char *id = arena_copy(arena, folder, strcspn(folder, "/"));
    Level level = {.name = id, .files = {.name = id, .folder = folder}};
    exercise_files_take(arena, &level.files, members, folder);
    const ProgramLanguage *language = level_settings(arena, &level).language;
    const ExerciseFile *start = exercise_start_file(&level.files, language);
    const char *program = start ? start->bytes.start : "";
    return (Example){id,
                     level_title(arena, &level),
                     language,
                     language == IN_KAREL ? karel_in_tongue(arena, program, tongue_of_user()) : program,
                     text_named(&level.files, "world.txt"),
                     text_named(&level.files, "world.goal.txt"),
                     .is_blank = starts_with(id, "new-")};
}

Examples gallery_examples(Arena *arena)
{
    ZipMembers members = {0};
    for (const char *name = gallery_files; name < gallery_files_end;) {
        const char *text = strchr(name, '\0') + 1;
        ARRAY_PUSH(arena, members, (ZipMember){.name = name, .bytes = text_bytes(text)});
        name = strchr(text, '\0') + 1;
    }
    Examples examples = {0};
    ARRAY_EACH (const ZipMember, member, members)
        if (strcmp(file_base_name(member->name), SETTINGS_FILE) == 0)
            ARRAY_PUSH(arena, examples, example_of(arena, members, file_folder_prefix(arena, member->name)));
    return examples;
}

WorkFiles example_files(Arena *arena, const Example *example)
{
    WorkFiles files = {0};
    const char *name = arena_printf(arena, "example%s", example->language->ending);
    ARRAY_PUSH(arena, files, (WorkFile){name, .bytes = text_bytes(example->program)});
    ARRAY_PUSH(arena, files, (WorkFile){"example.txt", .bytes = text_bytes(example->world)});
    return files;
}

const Look *gallery_look(const ProgramLanguage *language)
{
    if (language == IN_C)
        return look_named("workshop");
    return look_named(language == IN_KAREL ? "meadow" : "space");
}
