/* Stand-ins for functions that our libraries call, and that an executable must not import. */
#include <stdio.h>
#include <windows.h>

/* The runtime is compiled for msvcrt.dll, but a user's gcc may link it with the UCRT. So it must use only what MinGW
 * offers with both. Jansson calls this one other function. */
int (*snprintf_for_jansson)(char *, size_t, const char *, ...) __asm__("__imp__snprintf") = __mingw_snprintf;

/* Windows looks for winmm.dll and version.dll beside the program first, and before any of its code has run. That may be
 * the Downloads folder. So SDL's calls of the first are passed on to the system's own copy. */
static UINT call_timer(const char *name, UINT period)
{
    FARPROC function = GetProcAddress(LoadLibraryExW(L"winmm.dll", NULL, LOAD_LIBRARY_SEARCH_SYSTEM32), name);
    return function ? ((UINT(*)(UINT))(void *)function)(period) : TIMERR_NOCANDO;
}

static UINT begin_period(UINT period)
{
    return call_timer("timeBeginPeriod", period);
}

static UINT end_period(UINT period)
{
    return call_timer("timeEndPeriod", period);
}

UINT (*begin_period_for_sdl)(UINT) __asm__("__imp_timeBeginPeriod") = begin_period;
UINT (*end_period_for_sdl)(UINT) __asm__("__imp_timeEndPeriod") = end_period;

/* SDL wants the second only to know the input methods of Windows XP, and does without an answer. */
DWORD no_version(void) __asm__("GetFileVersionInfoSizeA");
DWORD no_version_info(void) __asm__("GetFileVersionInfoA") __attribute__((alias("GetFileVersionInfoSizeA")));
DWORD no_version_value(void) __asm__("VerQueryValueA") __attribute__((alias("GetFileVersionInfoSizeA")));

DWORD no_version(void)
{
    return 0;
}
