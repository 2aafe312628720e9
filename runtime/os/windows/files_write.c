/* Writing whole files. */
#include "runtime/base/min_max.h"
#include "runtime/os/files_parts.h"
#include "runtime/os/windows/win32.h"

#include <errno.h>
#include <io.h>
#include <stdio.h>
#include <string.h>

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
    destination->path = utf8_path(arena, wide_path(arena, join_path(arena, folder, file_base_name(path))));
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
    if (write_and_close(file, contents) && move(arena, beside, wide_path(arena, path)))
        return true;
    for (int waits = 0; file != INVALID_HANDLE_VALUE && !DeleteFileW(beside) && wait_for_other_program(&waits);)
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
