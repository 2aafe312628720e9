/* Each tab has the folder in its own memory, and the browser's storage lies between them. Files go to and fro one by
 * one, so no tab can undo another's work. For each, the tab remembers both sides as they were when they last agreed:
 *
 *     here      stored
 *     changed   same       it is stored, or removed there
 *     same      changed    it is taken, or removed here. A kept file then sees the change, as from another program
 *     changed   changed    the stored one is taken, and this one joins it as if it came from another work folder
 *
 * Saving in memory never fails, so a pupil whose browser is full can still work, and take her work away in a file. What
 * found no room is in the page's second copy, from which the next start has it.
 *
 * A stored value is a line with file_time() and a number that tells it from any other, and then the file's bytes. The
 * empty name holds the version of all this. contrib/web/page/storage.ts is the other side. */
#include "tools/studio/os/web/storage.h"

#include "runtime/os/system.h"
#include "runtime/view/keep/disk.h"
#include "tools/studio/work_files.h"

#include <stb_ds.h>
#include <stdlib.h>

/* These two give a copy from malloc, or NULL. Each name has a NUL after it. */
char *FROM_PAGE(page_stored_names)(void);
char *FROM_PAGE(page_stored)(const char *name, size_t most, size_t *size);

/* With no bytes it removes the name. */
StorageState FROM_PAGE(page_store)(const char *name, const char *bytes, size_t size);

enum { LONGEST_HEAD = 48 };

/* The stamp of a file that only the second copy has as it is. It differs from any, and from that of no file. */
static const unsigned long long UNSTORED = -1ULL;

/* Either is 0 where there is no file. */
typedef struct {
    char *key;
    unsigned long long stamp, version;
    bool is_in_doubt; /* either side may have changed since */
} Agreement;

static Agreement *agreements;

/* Another tab has changed what is stored under that name. */
FOR_PAGE void storage_doubt(const char *name)
{
    if (!agreements)
        sh_new_strdup(agreements);
    if (shgeti(agreements, name) < 0)
        shputs(agreements, ((Agreement){.key = (char *)name}));
    shgetp(agreements, name)->is_in_doubt = true;
}

static void doubt_files(Arena *arena, const char *path)
{
    Paths inside = {0};
    if (file_kind(path) == FILE_REGULAR)
        storage_doubt(path + strlen(STORED_FOLDER "/"));
    else
        folder_list(arena, path, &inside);
    ARRAY_EACH (const char *, each, inside)
        doubt_files(arena, *each);
}

/* This tab has written, moved or removed a file or a folder. */
FOR_PAGE void storage_doubt_path(const char *path)
{
    Arena *arena = arena_new();
    const char *folder = file_real_path(arena, file_folder(arena, path));
    path = folder ? folder_path(arena, folder, file_base_name(path)) : path;
    if (starts_with(path, STORED_FOLDER "/")) {
        doubt_files(arena, path);
        for (int i = 0; i < shlen(agreements); i++)
            agreements[i].is_in_doubt |= starts_with(agreements[i].key, path + strlen(STORED_FOLDER "/"));
    }
    arena_free(arena);
}

FOR_PAGE void storage_doubt_all(void)
{
    Arena *arena = arena_new();
    for (int i = 0; i < shlen(agreements); i++)
        agreements[i].is_in_doubt = true;
    for (const char *name = arena_adopt(arena, page_stored_names()); *name; name = strchr(name, '\0') + 1)
        storage_doubt(name);
    doubt_files(arena, STORED_FOLDER);
    arena_free(arena);
}

static Bytes stored(Arena *arena, const char *name, size_t most)
{
    Bytes value = {0};
    char *copy = page_stored(name, most, &value.size);
    value.start = copy ? arena_adopt(arena, copy) : NULL;
    return value;
}

static unsigned long long version_of(Arena *arena, Bytes value)
{
    return value.start ? text_hash(arena_copy(arena, value.start, line_size(value.start))) : 0;
}

/* The file must be new. Each call to the files costs as much as the rest together, and a start makes thousands. */
static bool create_from(Arena *arena, const char *path, Bytes value)
{
    size_t head = MIN(value.size, line_size(value.start) + 1);
    Bytes bytes = {value.start + head, value.size - head};
    bool is_made = file_create(path, bytes.start, bytes.size) ||
                   (folder_make(folder_parent(arena, path)) && file_create(path, bytes.start, bytes.size));
    file_set_time(path, strtoull(value.start, NULL, 10));
    return is_made;
}

static void join_with_theirs(Arena *arena, WorkFile ours)
{
    const char *slash = strchr(ours.name, '/');
    const char *folder = arena_copy(arena, ours.name, slash ? (size_t)(slash - ours.name) : 0);
    ours.name = slash ? slash + 1 : ours.name;
    work_files_join(arena, (WorkFiles){&ours, 1, 1}, folder_path(arena, STORED_FOLDER, folder), &(Paths){0});
    doubt_files(arena, STORED_FOLDER); /* The tab may have no other turn. */
}

static void take(Arena *arena, Agreement *agreed)
{
    unsigned long long version = version_of(arena, stored(arena, agreed->key, LONGEST_HEAD));
    if (version == agreed->version)
        return;
    const char *path = folder_path(arena, STORED_FOLDER, agreed->key);
    unsigned long long stamp = file_stamp(path);
    WorkFile ours = {.name = agreed->key};
    if (stamp && stamp != agreed->stamp)
        ours = (WorkFile){agreed->key, read_bytes(arena, path), file_time(path)};
    *agreed = (Agreement){agreed->key, 0, version, .is_in_doubt = ours.bytes.start != NULL};
    if (stamp && (version || !ours.bytes.start))
        file_remove(path);
    if (!version || !create_from(arena, path, stored(arena, agreed->key, SIZE_MAX / 2)))
        return;
    agreed->stamp = file_stamp(path);
    if (ours.bytes.start)
        join_with_theirs(arena, ours);
}

/* Moodle empties its site's storage at each login. That is no wish to remove the files, so they are all stored anew. */
static void forget_what_is_wiped(Arena *arena)
{
    for (int i = 0; i < shlen(agreements); i++)
        if (!stored(arena, agreements[i].key, 1).start)
            agreements[i] = (Agreement){agreements[i].key, .is_in_doubt = true};
}

/* From the second copy, which outlasts such a wipe, and has more room. It counts as a change made here. */
FOR_PAGE void storage_restore(const char *name, const char *value, size_t size)
{
    Arena *arena = arena_new();
    Bytes head = stored(arena, name, LONGEST_HEAD);
    bool is_older = head.start && strtoull(value, NULL, 10) < strtoull(head.start, NULL, 10);
    if (!is_older && create_from(arena, folder_path(arena, STORED_FOLDER, name), (Bytes){value, size})) {
        storage_doubt(name);
        shgetp(agreements, name)->stamp = UNSTORED;
        shgetp(agreements, name)->version = version_of(arena, head);
    }
    arena_free(arena);
}

static Bytes value_of(Arena *arena, const char *path)
{
    Bytes bytes = read_bytes(arena, path);
    if (!bytes.start)
        return bytes;
    Stream value = {0};
    unsigned long long number = text_hash(bytes.start) ^ (unsigned long long)(system_seconds() * 1e6);
    stream_printf(&value, "%llu %llx\n", file_time(path), number);
    stream_write(&value, bytes.start, bytes.size);
    return stream_close_bytes(&value, arena);
}

/* Either the files that are here, or the removal of those that are not. */
static StorageState give_each(Arena *arena, bool removals)
{
    StorageState worst = STORAGE_WORKS;
    for (Agreement *agreed = agreements; agreed < agreements + shlen(agreements); agreed++) {
        if (!agreed->is_in_doubt)
            continue;
        const char *path = folder_path(arena, STORED_FOLDER, agreed->key);
        unsigned long long stamp = file_stamp(path);
        agreed->is_in_doubt = stamp != agreed->stamp;
        if (!agreed->is_in_doubt || removals != !stamp)
            continue;
        Bytes value = value_of(arena, path);
        StorageState state = page_store(agreed->key, value.start, value.size);
        if (state == STORAGE_WORKS)
            *agreed = (Agreement){agreed->key, stamp, version_of(arena, value), false};
        else
            agreed->stamp = UNSTORED;
        worst = MAX(worst, state);
    }
    return worst;
}

/* A file may only have moved, so removals come after it is in one copy at least. They may then make room for it. */
StorageState storage_sync(void)
{
    Arena *arena = arena_new();
    bool is_wiped = !stored(arena, "", 1).start;
    if (is_wiped)
        forget_what_is_wiped(arena);
    for (int i = 0; i < shlen(agreements); i++)
        if (agreements[i].is_in_doubt)
            take(arena, &agreements[i]);
    StorageState state = give_each(arena, false);
    give_each(arena, true);
    if (state != STORAGE_WORKS)
        state = give_each(arena, false);
    if (state == STORAGE_WORKS && is_wiped)
        state = page_store("", "1", 1);
    arena_free(arena);
    return state;
}
