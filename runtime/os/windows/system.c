/* The process on Windows: its arguments, its console, a start from Explorer, and Ctrl-C. */
#include "runtime/os/system.h"
#include "runtime/os/windows/win32.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <stdatomic.h>
#include <stdlib.h>

/* Windows gives a program its command line as one text, with the wildcards left in. */

typedef ARRAY(char *) Words;

static bool ends_word(char character)
{
    return character == ' ' || character == '\t' || character == '\0';
}

/* By the C library's rules, where backslashes escape only before a quote, but for one case: PowerShell completes a
 * folder as ".\My tasks\", and that quote must close the word. No file has a quote in its name. */
static char *read_word(Arena *arena, const char **line)
{
    Stream word = {0};
    const char *at = *line;
    for (bool quoted = false; *at && (quoted || !ends_word(*at));) {
        size_t slashes = strspn(at, "\\");
        if (at[slashes] != '"') {
            stream_write(&word, at, slashes ? slashes : 1);
            at += slashes ? slashes : 1;
            continue;
        }
        bool closes_folder =
            slashes == 1 && quoted && ends_word(at[2]) && !memchr(*line + 1, '"', (size_t)(at - *line));
        stream_write(&word, at, closes_folder ? 1 : slashes / 2);
        at += slashes + 1;
        if (slashes % 2 == 1 && !closes_folder)
            stream_byte(&word, '"');
        else
            quoted = !quoted;
    }
    *line = at;
    return stream_close(&word, arena);
}

static char **finish(Arena *arena, Words words, int *count)
{
    *count = words.count;
    ARRAY_PUSH(arena, words, NULL);
    return words.items;
}

static char **arguments_as_typed(Arena *arena, int *count)
{
    Words words = {0};
    const char *line = utf8_text(arena, GetCommandLineW());
    do
        ARRAY_PUSH(arena, words, read_word(arena, &line));
    while (*(line += strspn(line, " \t")));
    return finish(arena, words, count);
}

/* FindFirstFile's own matching would also go by the short names of DOS, where a.txt2 is A~1.TXT. */
static bool matches(const wchar_t *pattern, const wchar_t *name)
{
    const wchar_t *after_star = NULL;
    const wchar_t *star_took = NULL;
    while (*name)
        if (*pattern == L'*')
            after_star = ++pattern, star_took = name;
        else if (*pattern == L'?' || (*pattern && CompareStringOrdinal(pattern, 1, name, 1, TRUE) == CSTR_EQUAL))
            pattern++, name++;
        else if (after_star)
            pattern = after_star, name = ++star_took;
        else
            return false;
    return pattern[wcsspn(pattern, L"*")] == L'\0';
}

/* Adds what matches, even if it cannot be opened. The first so many bytes of the path hold no wildcard. */
static void expand(Arena *arena, char *path, size_t settled, Words *words)
{
    const char *wildcard = strpbrk(path + settled, "*?");
    if (!wildcard) {
        if (path[settled] == '\0' || file_exists(path) || (errno != ENOENT && errno != ENOTDIR))
            ARRAY_PUSH(arena, *words, path);
        return;
    }
    const char *rest = wildcard + strcspn(wildcard, "/\\");
    const char *part = arena_copy(arena, path, (size_t)(rest - path));
    const char *pattern = file_base_name(part);
    const char *folder = arena_copy(arena, part, (size_t)(pattern - part));
    if (strcmp(pattern, "*.*") == 0)
        pattern = "*"; /* On Windows that takes in names with no dot. */
    Paths all = {0};
    folder_list(arena, folder, &all);
    ARRAY_EACH (const char *, each, all) {
        const char *name = file_base_name(*each);
        if ((*name != '.' || *pattern == '.') && matches(wide_text(arena, pattern), wide_text(arena, name)))
            expand(arena, arena_printf(arena, "%s%s%s", folder, name, rest), strlen(folder) + strlen(name), words);
    }
}

/* As a Unix shell does, but in any letter case, and between quotes too, which a path with a space needs. */
static char **arguments_expanded(Arena *arena, char **typed, int *count)
{
    Words words = {0};
    for (char **word = typed; *word; word++) {
        int before = words.count;
        size_t prefix = strncmp(*word, "\\\\?\\", 4) == 0 ? 4 : 0;
        if (word > typed && **word != '-' && strpbrk(*word + prefix, "*?"))
            expand(arena, *word, prefix, &words);
        if (words.count == before)
            ARRAY_PUSH(arena, words, *word);
    }
    return finish(arena, words, count);
}

/* A console reads bytes in its own code page, which outlasts the program, and may garble a letter that comes in two
 * writes, as printf's do. So where standard output or error is a console, it is replaced by a pipe, and a thread passes
 * whole letters on from there as UTF-16. GetStdHandle still gives the console, for the programs that karelc starts. */

enum { AT_ONCE = 4096, LONGEST_LETTER = 4 };

static HANDLE console, reader, writer, relay;
static DWORD mode_before;
static bool takes_escapes, output_is_console, errors_are_console;
static atomic_bool ending;

/* The size, less any start of a letter whose end is yet to come. */
static DWORD whole_letters(const unsigned char *bytes, DWORD size)
{
    for (DWORD back = 1; back < LONGEST_LETTER && back <= size && bytes[size - back] >= 0x80; back++) {
        unsigned first = bytes[size - back];
        if (first >= 0xC0)
            return back < 2U + (first >= 0xE0) + (first >= 0xF0) ? size - back : size;
    }
    return size;
}

static void show(const unsigned char *bytes, DWORD size)
{
    wchar_t letters[AT_ONCE];
    wchar_t shown[2 * AT_ONCE];
    DWORD count = 0;
    for (int i = 0, end = MultiByteToWideChar(CP_UTF8, 0, (const char *)bytes, (int)size, letters, AT_ONCE); i < end;
         i++) {
        if (letters[i] == L'\n')
            shown[count++] = L'\r';
        if (letters[i])
            shown[count++] = letters[i];
    }
    WriteConsoleW(console, shown, count, &count, NULL);
}

static DWORD WINAPI relay_output(void *unused)
{
    (void)unused;
    unsigned char bytes[AT_ONCE];
    for (DWORD size = 0, got = 0; ReadFile(reader, bytes + size, sizeof bytes - size, &got, NULL);) {
        size += got;
        DWORD whole = whole_letters(bytes, size);
        show(bytes, whole);
        memmove(bytes, bytes + whole, size -= whole);
        DWORD waiting = 0;
        if (ending && PeekNamedPipe(reader, NULL, 0, NULL, &waiting, NULL) && waiting == 0)
            break;
    }
    return 0;
}

static void console_restore(void)
{
    if (!relay)
        return;
    if (!atomic_exchange(&ending, true))
        WriteFile(writer, "", 1, &(DWORD){0}, NULL); /* which wakes the thread */
    WaitForSingleObject(relay, INFINITE);
    if (!(mode_before & ENABLE_VIRTUAL_TERMINAL_PROCESSING)) /* Else a worker could undo its parent's restoring. */
        SetConsoleMode(console, mode_before);
}

static void start_relay(HANDLE handle)
{
    if (!CreatePipe(&reader, &writer, NULL, AT_ONCE))
        out_of_memory();
    console = copy_handle(handle);
    takes_escapes = SetConsoleMode(console, mode_before | ENABLE_PROCESSED_OUTPUT | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    relay = CreateThread(NULL, 0, relay_output, NULL, 0, NULL);
    if (!relay)
        out_of_memory();
}

static void relay_stream(FILE *stream, DWORD standard_handle)
{
    redirect_stream(stream, copy_handle(writer));
    SetStdHandle(standard_handle, console);
}

static void console_start(void)
{
    output_is_console = GetConsoleMode(GetStdHandle(STD_OUTPUT_HANDLE), &mode_before);
    errors_are_console = GetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), &mode_before);
    if (!output_is_console && !errors_are_console)
        return;
    start_relay(GetStdHandle(errors_are_console ? STD_ERROR_HANDLE : STD_OUTPUT_HANDLE));
    if (output_is_console)
        relay_stream(stdout, STD_OUTPUT_HANDLE);
    if (errors_are_console)
        relay_stream(stderr, STD_ERROR_HANDLE);
}

bool system_is_terminal(FILE *file)
{
    if (file == stdout)
        return takes_escapes && output_is_console;
    return file == stderr && takes_escapes && errors_are_console;
}

/* karelc is a console program, so that cmd and PowerShell wait for it. Explorer therefore opens a console for it. */

enum {
    MOST_KEPT_BYTES = 64 * 1024,
    MOST_SHOWN_LINES = 30, /* which a message box can show on a small screen */
};

/* The reading end of the pipe that standard error has become. */
static HANDLE messages;

static bool is_absolute(const char *path)
{
    return *path && (strncmp(path, "\\\\", 2) == 0 || strncmp(path + 1, ":\\", 2) == 0);
}

/* Explorer says how to show the window, redirects nothing, passes only whole paths, and shares no console. */
static bool comes_from_explorer(char **arguments)
{
    STARTUPINFOW start;
    GetStartupInfoW(&start);
    if (!(start.dwFlags & STARTF_USESHOWWINDOW) || start.dwFlags & STARTF_USESTDHANDLES || start.wShowWindow == SW_HIDE)
        return false;
    while (*++arguments)
        if (!is_absolute(*arguments))
            return false;
    DWORD processes[2];
    return GetConsoleProcessList(processes, COUNT_OF(processes)) == 1;
}

/* FreeConsole closes the standard handles behind the C library's back, so they are given up before it. */
static void leave_console(void)
{
    enum { STANDARD_STREAMS = 3 };
    for (int i = 0; i < STANDARD_STREAMS; i++)
        _close(i);
    FreeConsole();
    for (int i = 0; i < STANDARD_STREAMS; i++)
        _open("NUL", _O_RDWR); /* which takes the lowest free number */
}

bool desktop_started_us(void)
{
    return messages != NULL;
}

static char *take_messages(Arena *arena)
{
    DWORD size = 0;
    if (!messages || !PeekNamedPipe(messages, NULL, 0, NULL, &size, NULL) || size == 0)
        return NULL;
    char *text = arena_alloc(arena, size + 1);
    return ReadFile(messages, text, size, &size, NULL) ? text : NULL;
}

void desktop_forget_messages(void)
{
    Arena *arena = arena_new();
    take_messages(arena);
    arena_free(arena);
}

static void desktop_show_messages(void)
{
    static bool shown; /* Running out of memory here comes back here. */
    if (!messages || shown)
        return;
    shown = true;
    Arena *arena = arena_new();
    char *text = take_messages(arena);
    int lines = 0;
    for (char *at = text; at && *at; at++)
        if (*at == '\n' && ++lines == MOST_SHOWN_LINES)
            at[1] = '\0';
    if (text)
        MessageBoxW(NULL, wide_text(arena, text), L"karelc", MB_ICONERROR | MB_SETFOREGROUND);
    arena_free(arena);
}

static void desktop_start(char **arguments)
{
    if (!comes_from_explorer(arguments))
        return;
    leave_console();
    HANDLE writer = NULL;
    if (!CreatePipe(&messages, &writer, NULL, MOST_KEPT_BYTES))
        out_of_memory();
    /* Nobody reads it meanwhile, so what does not fit is dropped. */
    SetNamedPipeHandleState(writer, &(DWORD){PIPE_NOWAIT}, NULL, NULL);
    redirect_stream(stderr, writer);
}

/* Five taps of Shift ask about Sticky Keys, and holding it about Filter Keys. The two features keep
 * their settings in the same bits of a structure that starts alike. */
typedef struct {
    UINT get, set, size;
    bool suspended;
} ShiftShortcut;

static ShiftShortcut shift_shortcuts[] = {{SPI_GETSTICKYKEYS, SPI_SETSTICKYKEYS, sizeof(STICKYKEYS), false},
                                          {SPI_GETFILTERKEYS, SPI_SETFILTERKEYS, sizeof(FILTERKEYS), false}};

/* The change is not written to the user's profile, so even after a kill it lasts only until they log off. */
static void suspend_shortcut(ShiftShortcut *shortcut, bool suspend)
{
    FILTERKEYS keys = {.cbSize = shortcut->size};
    if (shortcut->suspended == suspend || !SystemParametersInfoW(shortcut->get, keys.cbSize, &keys, 0))
        return;
    bool in_use = keys.dwFlags & FKF_FILTERKEYSON;
    bool has_shortcut = keys.dwFlags & FKF_HOTKEYACTIVE;
    if (suspend && (in_use || !has_shortcut))
        return;
    keys.dwFlags = suspend ? keys.dwFlags & ~FKF_HOTKEYACTIVE : keys.dwFlags | FKF_HOTKEYACTIVE;
    if (SystemParametersInfoW(shortcut->set, keys.cbSize, &keys, 0))
        shortcut->suspended = suspend;
}

void desktop_claim_shift(bool claimed)
{
    for (size_t i = 0; i < COUNT_OF(shift_shortcuts); i++)
        suspend_shortcut(&shift_shortcuts[i], claimed);
}

/* Ctrl-C, and the start and the end. */

enum { STATUS_OF_CTRL_C = 130, MILLISECONDS_TO_TIDY_UP = 4000 };

static atomic_bool catching, interrupted;
static SRWLOCK holding = SRWLOCK_INIT;

void hold_interrupts(void)
{
    AcquireSRWLockShared(&holding);
}

void release_interrupts(void)
{
    ReleaseSRWLockShared(&holding);
}

/* It runs on a thread of its own. */
static BOOL WINAPI on_interrupt(DWORD event)
{
    if (!catching) {
        AcquireSRWLockExclusive(&holding);
        system_exit_at_once(STATUS_OF_CTRL_C);
    }
    interrupted = true;
    if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT) /* The console is closing: returning ends the process. */
        Sleep(MILLISECONDS_TO_TIDY_UP);
    return TRUE;
}

/* For every way of ending. */
static void tidy_up(void)
{
    desktop_claim_shift(false);
    console_restore();
    desktop_show_messages();
}

static LPTOP_LEVEL_EXCEPTION_FILTER filter_before;

static LONG WINAPI on_crash(EXCEPTION_POINTERS *exception)
{
    tidy_up();
    return filter_before ? filter_before(exception) : EXCEPTION_CONTINUE_SEARCH;
}

void system_start(int *argc, char ***argv)
{
    SetDefaultDllDirectories(LOAD_LIBRARY_SEARCH_SYSTEM32); /* and not beside the program, as in Downloads */
    SetErrorMode(SEM_FAILCRITICALERRORS); /* A drive with no disk is an error to report, not a dialogue. */
    Arena *for_good = arena_new();
    *argv = arguments_expanded(for_good, arguments_as_typed(for_good, argc), argc);
    desktop_start(*argv);
    _setmode(fileno(stdin), _O_BINARY);
    _setmode(fileno(stdout), _O_BINARY);
    _setmode(fileno(stderr), _O_BINARY);
    setvbuf(stderr, NULL, _IONBF, 0);
    console_start();
    SetConsoleCtrlHandler(on_interrupt, TRUE);
    atexit(tidy_up);
    filter_before = SetUnhandledExceptionFilter(on_crash);
}

void system_exit_at_once(int status)
{
    tidy_up();
    _exit(status);
}

const char *system_languages(void)
{
    static char list[256];
    wchar_t names[sizeof list];
    ULONG count = 0;
    ULONG length = COUNT_OF(names);
    if (GetUserPreferredUILanguages(MUI_LANGUAGE_NAME, &count, names, &length))
        for (ULONG i = 0; i + 2 < length; i++) /* Each name ends with a NUL, and so does the list. */
            list[i] = (char)(names[i] ? names[i] : ':');
    return list;
}

void system_catch_interrupts(void)
{
    catching = true;
}

bool system_interrupted(void)
{
    return interrupted;
}

/* The C library's errno for this is mostly EINVAL. */
bool system_reader_has_gone(FILE *file)
{
    return GetFileType((HANDLE)_get_osfhandle(fileno(file))) == FILE_TYPE_PIPE;
}

int system_core_count(void)
{
    DWORD_PTR ours = 1;
    DWORD_PTR all = 0;
    GetProcessAffinityMask(GetCurrentProcess(), &ours, &all);
    return __builtin_popcountll(ours);
}

double system_seconds(void)
{
    LARGE_INTEGER ticks;
    LARGE_INTEGER a_second;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&a_second);
    return (double)ticks.QuadPart / (double)a_second.QuadPart;
}
