#include "runtime/os/system.h"

#include "runtime/os/windows/win32.h"

#include <fcntl.h>
#include <io.h>
#include <stdatomic.h>
#include <stdlib.h>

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

void system_start(int *argc, char ***argv)
{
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
}

void system_exit_at_once(int status)
{
    console_restore();
    desktop_show_messages();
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

double system_seconds(void)
{
    LARGE_INTEGER ticks;
    LARGE_INTEGER a_second;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&a_second);
    return (double)ticks.QuadPart / (double)a_second.QuadPart;
}
