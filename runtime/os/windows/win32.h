/* What the files for Windows share. Text is UTF-8 in karelc and UTF-16 in Windows, whatever the user's code page. */
#ifndef KARELC_WIN32_H
#define KARELC_WIN32_H

#include "runtime/os/files.h"

#define WIN32_LEAN_AND_MEAN
#include <stdio.h>
#include <windows.h>

wchar_t *wide_text(Arena *arena, const char *text);
char *utf8_text(Arena *arena, const wchar_t *text);

/* Absolute, and in the form that has no limit of 260 characters: \\?\C:\a or \\?\UNC\server\share\a. A name like NUL or
 * CON becomes that of its device: \\.\NUL. */
wchar_t *wide_path(Arena *arena, const char *path);

/* Opens a file, a folder or a device, and keeps no other program from using, renaming or deleting it. */
HANDLE open_shared(const wchar_t *path, DWORD access);

/* An editor or a virus scanner holds a file for a moment after each save. This waits a little, and is false once that
 * has been done for long enough. The count starts at 0. */
bool wait_for_other_program(int *waits);

HANDLE copy_handle(HANDLE handle);

/* From now on the stream writes straight to the handle, which it takes over. */
void redirect_stream(FILE *stream, HANDLE handle);

/* Sets errno from GetLastError(), and returns false. */
bool fail_with_last_error(void);
/* The same, after a failure to make a file or a folder. */
bool fail_to_create(void);

/* Ctrl-C does not end the process between these two. */
void hold_interrupts(void);
void release_interrupts(void);

#endif
