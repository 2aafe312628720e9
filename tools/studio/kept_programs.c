#include "tools/studio/kept_programs.h"

#include "tools/studio/work.h"

#include <stdlib.h>

static bool free_after(Arena *arena, bool done)
{
    arena_free(arena);
    return done;
}

bool save_bytes(const char *path, Bytes bytes)
{
    Arena *arena = arena_new();
    return free_after(arena,
                      folder_make(folder_parent(arena, path)) && file_save(path, bytes.start, bytes.size, false));
}

bool bytes_are_blank(Bytes bytes)
{
    return strspn(bytes.start, " \t\r\n") == bytes.size;
}

KeptPlace kept_place_of(Arena *arena, const char *answer)
{
    const char *name = file_base_name(answer);
    const char *stem = with_ending(arena, name, "");
    const char *all = arena_printf(arena, "%s" KEPT_FOLDER, file_folder_prefix(arena, answer));
    return (KeptPlace){folder_path(arena, all, stem), name + strlen(stem)};
}

/* Moves past the word and the number after it. If they are not there, the place becomes NULL. */
static long long take_number(const char **at, const char *word)
{
    enum { MOST_DIGITS = 15 };
    if (!*at || !starts_with(*at, word)) {
        *at = NULL;
        return 0;
    }
    const char *digits = *at + strlen(word);
    size_t count = strspn(digits, "0123456789");
    *at = count > 0 && count <= MOST_DIGITS ? digits + count : NULL;
    return strtoll(digits, NULL, 10);
}

static KeptProgram program_at(const char *path)
{
    const char *at = file_base_name(path);
    long long number = take_number(&at, "");
    long long memory = take_number(&at, "-memory");
    long long time = take_number(&at, "-time");
    if (!at || number >= MOST_REPEATS || memory > MOST_REPEATS)
        return (KeptProgram){.path = path};
    return (KeptProgram){path, (int)number, (int)memory, time};
}

KeptPrograms kept_programs(Arena *arena, KeptPlace place)
{
    Paths paths = {0};
    folder_list(arena, place.folder, &paths);
    KeptPrograms programs = {0};
    for (int passed = 1; passed >= 0; passed--)
        for (int i = paths.count - 1; i >= 0; i--) {
            KeptProgram program = program_at(paths.items[i]);
            bool is_program = file_has_ending(program.path, place.ending) && !file_is_hidden(program.path);
            if (is_program && (program.number > 0) == passed)
                ARRAY_PUSH(arena, programs, program);
        }
    return programs;
}

static bool save_under_free_name(Arena *arena, KeptPlace place, const char *name, Bytes bytes)
{
    NumberedNames names = {folder_path(arena, place.folder, name), " %d", place.ending, .first = 0};
    return save_bytes(file_free_name(arena, names), bytes);
}

bool keep_passed_program(KeptPlace place, const char *text, int memory, long long time)
{
    Arena *arena = arena_new();
    Bytes bytes = text_bytes(text);
    KeptPrograms earlier = kept_programs(arena, place);
    int number = earlier.count > 0 ? earlier.items[0].number + 1 : 1;
    const char *name = arena_printf(arena, "%d-memory%d-time%lld", number, memory < 0 ? 0 : memory, time);
    if (!save_under_free_name(arena, place, name, bytes))
        return free_after(arena, false);
    ARRAY_EACH (const KeptProgram, program, earlier)
        if (bytes_are_equal(bytes, read_bytes(arena, program->path)))
            file_remove(program->path);
    return free_after(arena, true);
}

bool keep_program(KeptPlace place, Bytes bytes, const char *name)
{
    Arena *arena = arena_new();
    bool is_wanted = !bytes_are_blank(bytes);
    KeptPrograms earlier = kept_programs(arena, place);
    ARRAY_EACH (const KeptProgram, program, earlier)
        is_wanted &= !bytes_are_equal(bytes, read_bytes(arena, program->path));
    return free_after(arena, !is_wanted || save_under_free_name(arena, place, name, bytes));
}

bool keep_copy_of_program(KeptPlace place, const char *path, const char *name)
{
    Arena *arena = arena_new();
    Bytes bytes = read_bytes(arena, path);
    return free_after(arena, bytes.start && keep_program(place, bytes, name));
}

void drop_beaten_programs(KeptPlace place)
{
    Arena *arena = arena_new();
    KeptPrograms programs = kept_programs(arena, place);
    /* From the oldest on, so that of two equals the later stays. */
    for (int i = programs.count - 1; i > 0; i--) {
        KeptProgram *program = &programs.items[i];
        ARRAY_EACH (const KeptProgram, rival, programs) {
            bool as_short = rival->memory <= program->memory;
            bool as_quick = rival->time <= program->time;
            if (rival != program && program->number && rival->number && as_short && as_quick) {
                file_remove(program->path);
                program->number = 0;
            }
        }
    }
    arena_free(arena);
}
