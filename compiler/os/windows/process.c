#include "compiler/os/toolchain.h"
#include "compiler/os/windows/start.h"
#include "runtime/os/system.h"

#include <errno.h>
#include <stdlib.h>

/* PROC_THREAD_ATTRIBUTE_JOB_LIST, which Windows 10 has and MinGW's headers lack. */
enum { ATTRIBUTE_JOB_LIST = 0x2000D };

static BOOL CALLBACK create_job(INIT_ONCE *once, void *job, void **unused)
{
    (void)once, (void)unused;
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {.BasicLimitInformation.LimitFlags =
                                                       JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE |
                                                       JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION};
    *(HANDLE *)job = CreateJobObjectW(NULL, NULL);
    return SetInformationJobObject(*(HANDLE *)job, JobObjectExtendedLimitInformation, &limits, sizeof limits);
}

/* Windows ends a job's processes when its last handle is closed, and only karelc has one. */
static HANDLE own_job(void)
{
    static INIT_ONCE once = INIT_ONCE_STATIC_INIT;
    static HANDLE job;
    InitOnceExecuteOnce(&once, create_job, &job, NULL);
    return job;
}

/* Backslashes are doubled before a quote, and nowhere else. */
static void write_quoted(Stream *line, const char *word)
{
    stream_byte(line, '"');
    for (; *word; word++) {
        char after_slashes = word[strspn(word, "\\")];
        bool precedes_quote = after_slashes == '"' || after_slashes == '\0';
        if (*word == '"' || (*word == '\\' && precedes_quote))
            stream_byte(line, '\\');
        stream_byte(line, *word);
    }
    stream_byte(line, '"');
}

static wchar_t *command_line(Arena *arena, const char *const *arguments)
{
    Stream line = {0};
    for (; *arguments; arguments++) {
        write_quoted(&line, *arguments);
        stream_put(&line, arguments[1] ? " " : "");
    }
    return wide_text(arena, stream_close(&line, arena));
}

static void close_handle(void *handle)
{
    CloseHandle(handle);
}

/* A copy that can be inherited. A stream that karelc lacks becomes NUL. */
static HANDLE inheritable(Arena *arena, HANDLE handle)
{
    HANDLE copy = handle == INVALID_HANDLE_VALUE ? NULL : copy_handle(handle);
    if (!copy)
        copy = open_shared(L"NUL", GENERIC_READ | GENERIC_WRITE);
    SetHandleInformation(copy, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
    arena_defer(arena, close_handle, copy);
    return copy;
}

HANDLE start_program(const wchar_t *path, const char *const *arguments, ChildStreams streams)
{
    Arena *arena = arena_new();
    HANDLE job = own_job();
    HANDLE handles[] = {inheritable(arena, streams.input), inheritable(arena, streams.output),
                        inheritable(arena, streams.errors)};
    SIZE_T size = 0;
    InitializeProcThreadAttributeList(NULL, 2, 0, &size);
    STARTUPINFOEXW start = {{.cb = sizeof start,
                             .dwFlags = STARTF_USESTDHANDLES,
                             .hStdInput = handles[0],
                             .hStdOutput = handles[1],
                             .hStdError = handles[2]},
                            arena_alloc(arena, size)};
    LPPROC_THREAD_ATTRIBUTE_LIST list = start.lpAttributeList;
    InitializeProcThreadAttributeList(list, 2, 0, &size);
    /* With no console to share, each child would open one. */
    DWORD flags = EXTENDED_STARTUPINFO_PRESENT | (GetConsoleCP() ? 0 : CREATE_NO_WINDOW);
    PROCESS_INFORMATION started = {0};
    if (UpdateProcThreadAttribute(list, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST, handles, sizeof handles, NULL, NULL) &&
        UpdateProcThreadAttribute(list, 0, ATTRIBUTE_JOB_LIST, &job, sizeof job, NULL, NULL) &&
        CreateProcessW(path, command_line(arena, arguments), NULL, NULL, TRUE, flags, NULL, NULL, &start.StartupInfo,
                       &started))
        CloseHandle(started.hThread);
    else
        fail_with_last_error();
    DeleteProcThreadAttributeList(list);
    arena_free(arena);
    return started.hProcess;
}

enum { MILLISECONDS_BETWEEN_LOOKS = 20, LONGEST_PATH = 32768 };

/* Only in the folders that PATH names. CreateProcess would first look in the current one, which may be a pupil's, and
 * SearchPath takes an empty entry for that. */
static const wchar_t *find_program(Arena *arena, const char *name)
{
    const wchar_t *variable = _wgetenv(L"PATH");
    const char *folders = ".";
    if (file_base_name(name) == name)
        folders = utf8_text(arena, variable ? variable : L"");
    wchar_t *path = ARENA_NEW(arena, wchar_t, LONGEST_PATH);
    for (const char *const *folder = split_words(arena, folders, ";"); *folder; folder++)
        if (SearchPathW(wide_text(arena, *folder), wide_text(arena, name), L".exe", LONGEST_PATH, path, NULL))
            return path;
    errno = ENOENT;
    return NULL;
}

bool program_is_on_path(Arena *arena, const char *name)
{
    return find_program(arena, name) != NULL;
}

bool child_start(Child *child, const char *const *command, const char *folder, const char *log)
{
    Arena *arena = arena_new();
    const wchar_t *before = _wgetenv(L"TMP");
    const wchar_t *path = find_program(arena, command[0]);
    const wchar_t *language = _wgetenv(L"LC_ALL");
    HANDLE errors =
        log ? CreateFileW(wide_path(arena, log), GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                          NULL, CREATE_ALWAYS, 0, NULL)
            : GetStdHandle(STD_ERROR_HANDLE);
    SetEnvironmentVariableW(L"LC_ALL", L"C");
    SetEnvironmentVariableW(L"TMP", wide_text(arena, folder));
    HANDLE process = path ? start_program(path, command, (ChildStreams){NULL, errors, errors}) : NULL;
    SetEnvironmentVariableW(L"TMP", before);
    SetEnvironmentVariableW(L"LC_ALL", language);
    if (log)
        CloseHandle(errors);
    arena_free(arena);
    child->id = HandleToLong(process);
    return process != NULL;
}

bool child_wait(Child *child, double deadline)
{
    HANDLE process = LongToHandle(child->id);
    while (WaitForSingleObject(process, MILLISECONDS_BETWEEN_LOOKS) == WAIT_TIMEOUT)
        if (system_interrupted())
            TerminateJobObject(own_job(), 1);
        else if (system_seconds() > deadline)
            return false;
    DWORD status = 1;
    child->succeeded = GetExitCodeProcess(process, &status) && status == 0;
    CloseHandle(process);
    return true;
}

/* Windows runs only files, and cannot replace a process. So this one waits, tidies up, and ends as the other did. */
void process_become(const char *bytes, size_t size, const char *const *arguments)
{
    system_catch_interrupts();
    Arena *arena = arena_new();
    const char *folder = NULL;
    if (scratch_folder_create(arena, &folder)) {
        const char *path = folder_path(arena, folder, "program.exe");
        ChildStreams streams = {GetStdHandle(STD_INPUT_HANDLE), GetStdHandle(STD_OUTPUT_HANDLE),
                                GetStdHandle(STD_ERROR_HANDLE)};
        HANDLE process =
            file_write(path, bytes, size, true) ? start_program(wide_text(arena, path), arguments, streams) : NULL;
        int cause = errno;
        DWORD status = 0;
        if (process && WaitForSingleObject(process, INFINITE) == WAIT_OBJECT_0) {
            GetExitCodeProcess(process, &status);
            CloseHandle(process);
        }
        scratch_folder_remove(folder);
        if (process)
            exit((int)status);
        errno = cause;
    }
    arena_free(arena);
}

bool scratch_folder_create(Arena *arena, const char **path)
{
    wchar_t parent[MAX_PATH + 1] = L"";
    GetTempPathW(COUNT_OF(parent), parent);
    *path = utf8_text(arena, parent);
    for (int attempt = 0;; attempt++) {
        const char *name = arena_printf(arena, "%skarelc-%lu-%d", *path, GetCurrentProcessId(), attempt);
        if (CreateDirectoryW(wide_path(arena, name), NULL)) {
            *path = name;
            return true;
        }
        if (GetLastError() != ERROR_ALREADY_EXISTS)
            return fail_with_last_error();
    }
}

/* A program that has just ended, or a virus scanner, holds its file for a moment longer. */
static void remove_tree(Arena *arena, const char *path, int *waits)
{
    const wchar_t *wide = wide_path(arena, path);
    DWORD attributes = GetFileAttributesW(wide);
    if (attributes == INVALID_FILE_ATTRIBUTES)
        return;
    bool is_folder = attributes & FILE_ATTRIBUTE_DIRECTORY;
    Paths inside = {0};
    if (is_folder && !(attributes & FILE_ATTRIBUTE_REPARSE_POINT))
        folder_list(arena, path, &inside);
    ARRAY_EACH (const char *, each, inside)
        remove_tree(arena, *each, waits);
    while (!(is_folder ? RemoveDirectoryW(wide) : DeleteFileW(wide)) && wait_for_other_program(waits))
        continue;
}

void scratch_folder_remove(const char *path)
{
    Arena *arena = arena_new();
    remove_tree(arena, path, &(int){0});
    arena_free(arena);
}
