#include "tests/fuzz/carrying.h"

#include "tools/studio/address.h"
#include "tools/studio/start.h"

#include <assert.h>
#include <ftw.h>
#include <stdlib.h>

static const char HER_TEXT[] = "KROK ; her own\n";
static const char *const HER_FILES[] = {"programs/a.karel", "course/a.karel", "exercises/a.karel"};

static ZipMembers members_of(Arena *arena, char *text, const char *between)
{
    ZipMembers members = {0};
    for (char *name; (name = strsep(&text, between)) && text;) {
        char *content = strsep(&text, between);
        Bytes bytes = {content, strlen(content)};
        if (file_ends_in(name, ENDING_ZIP))
            bytes = zip_pack(arena, members_of(arena, content, "~"));
        ARRAY_PUSH(arena, members, (ZipMember){name, bytes, NULL});
    }
    return members;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk)
{
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

static const char *new_home(Arena *arena)
{
    const char *home = arena_printf(arena, "%s/karelc-home", getenv("FUZZ_FOLDER"));
    nftw(home, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    for (int i = 0; i < COUNT_OF(HER_FILES); i++) {
        const char *path = arena_printf(arena, "%s/" NO_NAME "/%s", home, HER_FILES[i]);
        assert(folder_make(folder_parent(arena, path)) && file_create(path, HER_TEXT, strlen(HER_TEXT)));
    }
    setenv("KARELC_HOME", home, true);
    return home;
}

/* Nothing is written beside her folder, and nothing of hers is gone. */
static void check_home(Arena *arena, const char *home)
{
    WorkFiles files = {0};
    assert(!work_files_read(arena, home, &files));
    int hers = 0;
    ARRAY_EACH (const WorkFile, file, files) {
        assert(starts_with(file->name, NO_NAME "/") || strcmp(file->name, "settings.ini") == 0);
        hers += strcmp(file->bytes.start, HER_TEXT) == 0;
    }
    assert(hers >= COUNT_OF(HER_FILES));
}

void try_link(const char *bytes, size_t size)
{
    Arena *arena = arena_new();
    Link link;
    link_read(arena, arena_copy(arena, bytes, size), &link);
    for (LinkKind kind = LINK_TO_PROGRAM; kind <= LINK_TO_HAND_OUT; kind++) {
        Link sent = {kind, .files = members_of(arena, arena_copy(arena, bytes, size), "|")};
        if (link_read(arena, link_write(arena, sent), &link))
            continue;
        const char *home = new_home(arena);
        Studio studio;
        studio_start(&studio);
        link_open(&studio, link);
        studio_close(&studio);
        check_home(arena, home);
    }
    arena_free(arena);
}

void try_work(const char *bytes, size_t size)
{
    Arena *arena = arena_new();
    WorkFiles files = {0};
    if (!work_files_unpack(arena, zip_pack(arena, members_of(arena, arena_copy(arena, bytes, size), "|")), &files)) {
        const char *home = new_home(arena);
        for (int i = 0; i < 2; i++)
            work_files_join(arena, files, folder_path(arena, home, NO_NAME), &(Paths){0});
        check_home(arena, home);
    }
    arena_free(arena);
}
