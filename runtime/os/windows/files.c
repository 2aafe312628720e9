/* Files on Windows: their paths, reading them, and writing them whole. */
#include "runtime/os/files_parts.h"
#include "runtime/os/windows/win32.h"

#include <errno.h>
#include <io.h>
#include <stdio.h>
#include <stdlib.h>

/* Paths as text. */

static const char LONG_FORM[] = "\\\\?\\", LONG_SHARE[] = "\\\\?\\UNC\\";

static bool is_device(const wchar_t *path)
{
    return wcsncmp(path, L"\\\\.\\", 4) == 0;
}

wchar_t *wide_path(Arena *arena, const char *path)
{
    wchar_t *typed = wide_text(arena, path);
    DWORD count = GetFullPathNameW(typed, 0, NULL, NULL);
    wchar_t *whole = ARENA_NEW(arena, wchar_t, count + 1);
    if (count == 0 || GetFullPathNameW(typed, count, whole, NULL) == 0)
        return typed; /* which Windows will then refuse, with the cause */
    const char *text = utf8_text(arena, whole);
    if (starts_with(text, LONG_FORM) || is_device(whole))
        return whole;
    if (starts_with(text, "\\\\"))
        return wide_text(arena, arena_printf(arena, "%s%s", LONG_SHARE, text + 2));
    return wide_text(arena, arena_printf(arena, "%s%s", LONG_FORM, text));
}

/* The other way, to the form that people write. */
static char *utf8_path(Arena *arena, const wchar_t *path)
{
    char *text = utf8_text(arena, path);
    if (starts_with(text, LONG_SHARE))
        return arena_printf(arena, "\\\\%s", text + strlen(LONG_SHARE));
    char *rest = text + (starts_with(text, LONG_FORM) ? strlen(LONG_FORM) : 0);
    return *rest && rest[1] == ':' ? rest : text;
}

const char *file_base_name(const char *path)
{
    bool has_drive = *path && path[1] == ':';
    const char *name = has_drive ? path + 2 : path;
    for (const char *slash; (slash = strpbrk(name, "/\\"));)
        name = slash + 1;
    return name;
}

static wchar_t *wide_start(Arena *arena, const char *path, size_t length)
{
    char *start = arena_copy(arena, path, strnlen(path, length));
    for (char *slash = start; (slash = strchr(slash, '/'));)
        *slash = '\\';
    return wide_text(arena, start);
}

bool file_names_match(const char *one, const char *other, size_t length)
{
    Arena *arena = arena_new();
    int order = CompareStringOrdinal(wide_start(arena, one, length), -1, wide_start(arena, other, length), -1, TRUE);
    arena_free(arena);
    return order == CSTR_EQUAL;
}

/* Reading files, and asking about them. */

enum { LARGEST_READ = 1 << 20, TYPED_AT_ONCE = 1024, CTRL_Z = 0x1A };

HANDLE open_shared(const wchar_t *path, DWORD access)
{
    return CreateFileW(path, access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL, OPEN_EXISTING,
                       FILE_FLAG_BACKUP_SEMANTICS, NULL);
}

static long long read_some(void *file, char *bytes, size_t size)
{
    DWORD got = 0;
    if (ReadFile(file, bytes, (DWORD)MIN(size, LARGEST_READ), &got, NULL) || GetLastError() == ERROR_BROKEN_PIPE)
        return got;
    fail_with_last_error();
    return -1;
}

/* ReadFile would give a console's letters in its code page. Ctrl-Z ends the text. */
static char *read_typed(Arena *arena, HANDLE console, size_t *size)
{
    Stream text = {0};
    wchar_t typed[TYPED_AT_ONCE + 1];
    wchar_t *end = NULL;
    for (DWORD got = 0; !end && ReadConsoleW(console, typed, TYPED_AT_ONCE, &got, NULL) && got > 0;) {
        typed[got] = L'\0';
        end = wcschr(typed, CTRL_Z);
        if (end)
            *end = L'\0';
        stream_put(&text, utf8_text(arena, typed));
    }
    *size = text.size;
    return stream_close(&text, arena);
}

static char *read_opened(Arena *arena, HANDLE file, size_t most, size_t *size)
{
    DWORD mode = 0;
    return GetConsoleMode(file, &mode) ? read_typed(arena, file, size) : read_all(arena, read_some, file, most, size);
}

char *file_read(Arena *arena, const char *path, size_t most, size_t *size)
{
    if (strcmp(path, "-") == 0)
        return read_opened(arena, GetStdHandle(STD_INPUT_HANDLE), most, size);
    const wchar_t *wide = wide_path(arena, path);
    HANDLE file = NULL;
    for (int waits = 0; (file = open_shared(wide, GENERIC_READ)) == INVALID_HANDLE_VALUE;)
        if (GetLastError() != ERROR_SHARING_VIOLATION || !wait_for_other_program(&waits))
            break;
    if (file == INVALID_HANDLE_VALUE) {
        fail_with_last_error();
        return NULL;
    }
    char *bytes = read_opened(arena, file, most, size);
    int cause = errno;
    CloseHandle(file);
    errno = !bytes && file_kind(path) == FILE_FOLDER ? EISDIR : cause;
    return bytes;
}

static FileKind describe_opened(HANDLE file, BY_HANDLE_FILE_INFORMATION *about)
{
    if (GetFileType(file) != FILE_TYPE_DISK || !GetFileInformationByHandle(file, about))
        return FILE_SPECIAL;
    return about->dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? FILE_FOLDER : FILE_REGULAR;
}

/* A file that is opened for no access can be asked about whoever holds it. A device is not opened at all, since that
 * would use up a pipe. */
static FileKind describe_file(const char *path, BY_HANDLE_FILE_INFORMATION *about)
{
    Arena *arena = arena_new();
    const wchar_t *wide = wide_path(arena, path);
    FileKind kind = FILE_SPECIAL;
    if (!is_device(wide)) {
        HANDLE file = open_shared(wide, 0);
        kind = file == INVALID_HANDLE_VALUE ? FILE_UNREACHABLE : describe_opened(file, about);
        if (kind == FILE_UNREACHABLE)
            fail_with_last_error();
        else
            CloseHandle(file);
    }
    arena_free(arena);
    return kind;
}

FileKind file_kind(const char *path)
{
    return describe_file(path, &(BY_HANDLE_FILE_INFORMATION){0});
}

const char *file_real_path(Arena *arena, const char *path)
{
    const wchar_t *wide = wide_path(arena, path);
    HANDLE file = open_shared(wide, 0);
    if (file == INVALID_HANDLE_VALUE) {
        fail_with_last_error();
        return NULL;
    }
    DWORD count = GetFinalPathNameByHandleW(file, NULL, 0, 0);
    wchar_t *real = ARENA_NEW(arena, wchar_t, count + 1);
    /* Some virtual drives cannot say, and have no links either. */
    bool known = count > 0 && GetFinalPathNameByHandleW(file, real, count + 1, 0) > 0;
    CloseHandle(file);
    return utf8_path(arena, known ? real : wide);
}

static unsigned long long joined(DWORD high, DWORD low)
{
    return (unsigned long long)high << 32 | low;
}

static unsigned long long time_of(const BY_HANDLE_FILE_INFORMATION *about)
{
    return joined(about->ftLastWriteTime.dwHighDateTime, about->ftLastWriteTime.dwLowDateTime);
}

/* Windows counts ticks since 1601. */
static const unsigned long long TICKS_BY_1970 = 116444736000000000, TICK_NANOSECONDS = 100;

unsigned long long file_time(const char *path)
{
    BY_HANDLE_FILE_INFORMATION about = {0};
    if (describe_file(path, &about) != FILE_REGULAR || time_of(&about) < TICKS_BY_1970)
        return 0;
    return (time_of(&about) - TICKS_BY_1970) * TICK_NANOSECONDS;
}

void file_set_time(const char *path, unsigned long long time)
{
    Arena *arena = arena_new();
    HANDLE file = open_shared(wide_path(arena, path), FILE_WRITE_ATTRIBUTES);
    arena_free(arena);
    if (file == INVALID_HANDLE_VALUE)
        return;
    unsigned long long ticks = TICKS_BY_1970 + time / TICK_NANOSECONDS;
    SetFileTime(file, NULL, NULL, &(FILETIME){(DWORD)ticks, (DWORD)(ticks >> 32)});
    CloseHandle(file);
}

static unsigned long long stamp_of(const BY_HANDLE_FILE_INFORMATION *about)
{
    return (time_of(about) ^ (unsigned long long)about->nFileSizeLow << 40) * 31 +
           joined(about->nFileIndexHigh, about->nFileIndexLow);
}

/* Some network drives give every file the index 0, so the size and the time, which are in the stamp, count too. */
bool file_same(const char *one, const char *other)
{
    BY_HANDLE_FILE_INFORMATION a = {0};
    BY_HANDLE_FILE_INFORMATION b = {0};
    FileKind kind =
        strcmp(one, "-") == 0 ? describe_opened(GetStdHandle(STD_INPUT_HANDLE), &a) : describe_file(one, &a);
    if (kind != FILE_REGULAR || describe_file(other, &b) != FILE_REGULAR)
        return false;
    bool same_index = a.nFileIndexHigh == b.nFileIndexHigh && a.nFileIndexLow == b.nFileIndexLow;
    return same_index && a.dwVolumeSerialNumber == b.dwVolumeSerialNumber && stamp_of(&a) == stamp_of(&b);
}

unsigned long long file_stamp(const char *path)
{
    BY_HANDLE_FILE_INFORMATION about = {0};
    return path && describe_file(path, &about) == FILE_REGULAR ? stamp_of(&about) : 0;
}

/* Writing whole files. */

enum { LARGEST_WRITE = 1 << 20 };

/* FileRenameInfoEx and two of its flags, which Windows 10 has and MinGW's headers lack. */
static const FILE_INFO_BY_HANDLE_CLASS RENAME_WITH_FLAGS = 22;
enum { RENAME_REPLACES = 1, RENAME_WHILE_OPEN = 2 };

static bool fail_with(int cause)
{
    errno = cause;
    return false;
}

static bool find_new_file(Arena *arena, const char *path, Destination *destination)
{
    /* A colon would name a hidden stream inside another file. */
    if (!*file_base_name(path) || strpbrk(file_base_name(path), "<>:\"|?*"))
        return fail_with(*file_base_name(path) ? EINVAL : ENOENT);
    const char *folder = file_real_path(arena, file_folder(arena, path));
    if (!folder)
        return false;
    /* Windows drops the dots and spaces at a name's end. */
    destination->path = utf8_path(arena, wide_path(arena, folder_path(arena, folder, file_base_name(path))));
    /* A folder's name loses those only where it is the last, so "sub \a.txt" has now become another file's name. A link
     * that leads nowhere is not to be replaced either. */
    if (GetFileAttributesW(wide_path(arena, destination->path)) != INVALID_FILE_ATTRIBUTES)
        return fail_with(ENOENT);
    return file_kind(folder) == FILE_FOLDER || fail_with(ENOTDIR);
}

bool file_find_destination(Arena *arena, const char *path, Destination *destination)
{
    bool printed = strcmp(path, "-") == 0 || strcasecmp(path, "CON") == 0 || strcasecmp(path, "CONOUT$") == 0;
    *destination = (Destination){.path = path, .descriptor = printed ? fileno(stdout) : -1};
    if (printed)
        return true;
    BY_HANDLE_FILE_INFORMATION about = {0};
    switch (describe_file(path, &about)) {
    case FILE_UNREACHABLE: return errno == ENOENT && find_new_file(arena, path, destination);
    case FILE_FOLDER: return fail_with(EISDIR);
    case FILE_SPECIAL: return destination->in_place = true;
    default:
        destination->path = file_real_path(arena, path);
        destination->holds_data = about.nFileSizeLow || about.nFileSizeHigh;
        return about.dwFileAttributes & FILE_ATTRIBUTE_READONLY ? fail_with(EACCES) : destination->path != NULL;
    }
}

static bool write_all(HANDLE file, const char *bytes, size_t size)
{
    for (DWORD written = 0; size > 0; bytes += written, size -= written)
        if (!WriteFile(file, bytes, (DWORD)MIN(size, LARGEST_WRITE), &written, NULL))
            return fail_with_last_error();
    return true;
}

/* Some network drives have no way to do this. */
static bool flush_to_disk(HANDLE file)
{
    return FlushFileBuffers(file) || GetLastError() == ERROR_INVALID_FUNCTION ||
           GetLastError() == ERROR_NOT_SUPPORTED || fail_with_last_error();
}

static bool write_and_close(HANDLE file, Contents contents)
{
    if (file == INVALID_HANDLE_VALUE)
        return fail_with_last_error();
    bool written = write_all(file, contents.bytes, contents.size) && (!contents.durable || flush_to_disk(file));
    return CloseHandle(file) ? written : written && fail_with_last_error();
}

/* Who may use the file; or NULL, for whatever its folder gives. */
static void *rights_of(Arena *arena, const wchar_t *path)
{
    DWORD size = 0;
    GetFileSecurityW(path, DACL_SECURITY_INFORMATION, NULL, 0, &size);
    void *rights = arena_alloc(arena, size);
    return size && GetFileSecurityW(path, DACL_SECURITY_INFORMATION, rights, size, &size) ? rights : NULL;
}

bool file_create(const char *path, const void *bytes, size_t size)
{
    Arena *arena = arena_new();
    const wchar_t *wide = wide_path(arena, path);
    HANDLE file = CreateFileW(wide, GENERIC_WRITE, 0, NULL, CREATE_NEW, FILE_ATTRIBUTE_NORMAL, NULL);
    bool created = file != INVALID_HANDLE_VALUE;
    bool done = created ? write_and_close(file, (Contents){bytes, size, .durable = true}) : fail_to_create();
    int cause = errno;
    if (created && !done)
        DeleteFileW(wide);
    arena_free(arena);
    errno = cause;
    return done;
}

static HANDLE create_beside(Arena *arena, const char *path, const wchar_t **name)
{
    SECURITY_ATTRIBUTES rights = {sizeof rights, rights_of(arena, wide_path(arena, path)), FALSE};
    for (int attempt = 0;; attempt++) {
        *name = wide_path(
            arena, arena_printf(arena, "%s\\.karelc-%lu-%d", file_folder(arena, path), GetCurrentProcessId(), attempt));
        HANDLE file = CreateFileW(*name, GENERIC_WRITE, 0, &rights, CREATE_NEW, FILE_ATTRIBUTE_NORMAL, NULL);
        if (file != INVALID_HANDLE_VALUE || GetLastError() != ERROR_FILE_EXISTS)
            return file;
    }
}

/* MoveFileEx replaces no file that is open. On NTFS this does, if its holder allows deleting, as scanners do. */
static bool move_over_open_file(Arena *arena, const wchar_t *from, const wchar_t *to)
{
    DWORD name_size = (DWORD)(wcslen(to) * sizeof *to);
    FILE_RENAME_INFO *request = arena_alloc(arena, sizeof *request + name_size);
    request->Flags = RENAME_REPLACES | RENAME_WHILE_OPEN;
    request->FileNameLength = name_size;
    memcpy((char *)request + offsetof(FILE_RENAME_INFO, FileName), to, name_size);
    HANDLE file = open_shared(from, DELETE);
    if (file == INVALID_HANDLE_VALUE)
        return false;
    bool moved = SetFileInformationByHandle(file, RENAME_WITH_FLAGS, request, sizeof *request + name_size);
    CloseHandle(file);
    return moved;
}

static bool is_held(const wchar_t *path)
{
    HANDLE file = CreateFileW(path, GENERIC_WRITE, 0, NULL, OPEN_EXISTING, 0, NULL);
    if (file == INVALID_HANDLE_VALUE)
        return GetLastError() == ERROR_SHARING_VIOLATION;
    CloseHandle(file);
    return false;
}

/* ReplaceFile is not used, because it takes several steps, and a failure between them leaves no file of this name. */
static bool move(Arena *arena, const wchar_t *from, const wchar_t *to)
{
    for (int waits = 0; !MoveFileExW(from, to, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH);) {
        fail_with_last_error();
        int cause = errno;
        if (cause != EACCES && cause != EBUSY) /* A file that is held gives either. */
            return false;
        if (move_over_open_file(arena, from, to))
            break;
        if (!wait_for_other_program(&waits))
            return fail_with(is_held(to) ? EBUSY : cause);
    }
    return true;
}

static bool replace(Arena *arena, const char *path, Contents contents)
{
    const wchar_t *beside = NULL;
    HANDLE file = create_beside(arena, path, &beside);
    if (file == INVALID_HANDLE_VALUE)
        return fail_to_create();
    if (write_and_close(file, contents) && move(arena, beside, wide_path(arena, path)))
        return true;
    for (int waits = 0; !DeleteFileW(beside) && wait_for_other_program(&waits);)
        continue;
    return false;
}

/* A file on a disk can pass for a device, and would then be written with no check of what it holds. */
static bool write_to_device(Arena *arena, const char *path, Contents contents)
{
    HANDLE device = open_shared(wide_path(arena, path), GENERIC_WRITE);
    if (device != INVALID_HANDLE_VALUE && GetFileType(device) == FILE_TYPE_DISK) {
        CloseHandle(device);
        return fail_with(EACCES);
    }
    contents.durable = false;
    return write_and_close(device, contents);
}

bool write_to_destination(Arena *arena, const Destination *destination, Contents contents)
{
    if (destination->descriptor >= 0)
        return write_all((HANDLE)_get_osfhandle(destination->descriptor), contents.bytes, contents.size);
    if (destination->in_place)
        return write_to_device(arena, destination->path, contents);
    hold_interrupts(); /* so that Ctrl-C cannot leave the half-written file behind */
    bool done = replace(arena, destination->path, contents);
    release_interrupts();
    return done;
}

/* With the kind of slash that the folder was written with. */
char *folder_path(Arena *arena, const char *folder, const char *name)
{
    const char *slash = strchr(folder, '\\') ? "\\" : "/";
    return arena_printf(arena, "%s%s%s", folder, *file_base_name(folder) ? slash : "", name);
}

bool folder_list(Arena *arena, const char *folder, Paths *paths)
{
    WIN32_FIND_DATAW entry;
    HANDLE search = FindFirstFileW(wide_path(arena, folder_path(arena, folder, "*")), &entry);
    if (search == INVALID_HANDLE_VALUE) /* The top of an empty drive lacks even ".". */
        return GetLastError() == ERROR_FILE_NOT_FOUND || fail_with_last_error();
    do
        if (wcscmp(entry.cFileName, L".") != 0 && wcscmp(entry.cFileName, L"..") != 0)
            ARRAY_PUSH(arena, *paths, folder_path(arena, folder, utf8_text(arena, entry.cFileName)));
    while (FindNextFileW(search, &entry));
    bool complete = GetLastError() == ERROR_NO_MORE_FILES || fail_with_last_error();
    FindClose(search);
    ARRAY_SORT(*paths, file_compare_names);
    return complete;
}

bool folder_make_one(const char *folder)
{
    Arena *arena = arena_new();
    bool made = CreateDirectoryW(wide_path(arena, folder), NULL) || fail_to_create();
    arena_free(arena);
    return made;
}

bool folder_rename(const char *folder, const char *new_path)
{
    Arena *arena = arena_new();
    bool renamed = MoveFileW(wide_path(arena, folder), wide_path(arena, new_path)) || fail_with_last_error();
    arena_free(arena);
    return renamed;
}

bool file_remove(const char *path)
{
    Arena *arena = arena_new();
    bool removed = DeleteFileW(wide_path(arena, path)) || fail_with_last_error();
    arena_free(arena);
    return removed;
}

static void unlock(void *mutex)
{
    ReleaseMutex(mutex);
    CloseHandle(mutex);
}

/* Windows cannot lock a folder, so one mutex stands for them all. */
void folder_lock(Arena *arena, const char *folder)
{
    (void)folder;
    HANDLE mutex = CreateMutexW(NULL, FALSE, L"Local\\karelc saves a file");
    if (!mutex)
        return;
    WaitForSingleObject(mutex, FOLDER_LOCK_MILLISECONDS);
    arena_defer(arena, unlock, mutex);
}
