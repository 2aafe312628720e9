/* Plays the other programs on a Windows PC, for test_windows.py. Its standard input says when to go on.
 *
 *   neighbour hold FILE SHARING    keeps a file open, as an editor or a virus scanner does, until the input ends
 *   neighbour box                  prints the text of karelc's message box
 *   neighbour console COMMAND      runs a command line in a Czech console, and prints the console's settings before
 *                                  and after, the exit status and the screen. A line of input is typed; ^C is Ctrl-C */
#include <fcntl.h>
#include <io.h>
#include <stdio.h>
#include <stdlib.h>
#include <windows.h>

enum { CZECH_CONSOLE = 852, COLUMNS = 200, ROWS = 200, LONGEST_LINE = 4096 };

static SECURITY_ATTRIBUTES inherited = {sizeof inherited, NULL, TRUE};

static int hold(const wchar_t *path, DWORD sharing)
{
    if (CreateFileW(path, GENERIC_READ, sharing, NULL, OPEN_EXISTING, 0, NULL) == INVALID_HANDLE_VALUE)
        return 1;
    puts("held");
    fflush(stdout);
    while (getchar() != EOF)
        continue;
    return 0;
}

static HANDLE open_console(const wchar_t *name)
{
    return CreateFileW(name, GENERIC_READ | GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_WRITE, &inherited,
                       OPEN_EXISTING, 0, NULL);
}

static BOOL WINAPI survive(DWORD event)
{
    (void)event;
    return TRUE;
}

static DWORD WINAPI type_input(void *keyboard)
{
    _setmode(fileno(stdin), _O_BINARY); /* Else Ctrl-Z would end it. */
    for (char line[LONGEST_LINE]; fgets(line, sizeof line, stdin);) {
        wchar_t text[LONGEST_LINE] = L"";
        MultiByteToWideChar(CP_UTF8, 0, line, -1, text, LONGEST_LINE);
        if (wcscmp(text, L"^C\n") == 0) {
            GenerateConsoleCtrlEvent(CTRL_C_EVENT, 0);
            continue;
        }
        for (const wchar_t *at = text; *at; at++) {
            KEY_EVENT_RECORD key = {TRUE, 1, *at == L'\n' ? VK_RETURN : 0, 0, {*at == L'\n' ? L'\r' : *at}, 0};
            WriteConsoleInputW(keyboard, &(INPUT_RECORD){KEY_EVENT, {.KeyEvent = key}}, 1, &(DWORD){0});
        }
    }
    return 0;
}

static DWORD run(wchar_t *command, HANDLE input, HANDLE output, DWORD flags)
{
    STARTUPINFOW start = {.cb = sizeof start,
                          .dwFlags = STARTF_USESTDHANDLES,
                          .hStdInput = input,
                          .hStdOutput = output,
                          .hStdError = output};
    PROCESS_INFORMATION started;
    DWORD status = 1;
    if (CreateProcessW(NULL, command, NULL, NULL, TRUE, flags, NULL, NULL, &start, &started)) {
        WaitForSingleObject(started.hProcess, INFINITE);
        GetExitCodeProcess(started.hProcess, &status);
    }
    return status;
}

static void print_line(const wchar_t *line)
{
    char text[LONGEST_LINE] = "";
    WideCharToMultiByte(CP_UTF8, 0, line, -1, text, sizeof text, NULL, NULL);
    puts(text);
}

static void print_settings(HANDLE screen)
{
    DWORD mode = 0;
    GetConsoleMode(screen, &mode);
    printf("code pages %u and %u, mode %lu\n", GetConsoleCP(), GetConsoleOutputCP(), mode);
}

static int in_console(wchar_t *command)
{
    HANDLE keyboard = open_console(L"CONIN$");
    HANDLE screen = open_console(L"CONOUT$");
    SetConsoleScreenBufferSize(screen, (COORD){COLUMNS, ROWS});
    SetConsoleCP(CZECH_CONSOLE);
    SetConsoleOutputCP(CZECH_CONSOLE);
    SetConsoleCtrlHandler(survive, TRUE);
    CreateThread(NULL, 0, type_input, keyboard, 0, NULL);
    print_settings(screen);
    DWORD status = run(command, keyboard, screen, 0);
    print_settings(screen);
    printf("%lu\n", status);
    for (int y = 0; y < ROWS; y++) {
        wchar_t row[COLUMNS + 1] = L"";
        ReadConsoleOutputCharacterW(screen, row, COLUMNS, (COORD){0, (short)y}, &(DWORD){0});
        print_line(row);
    }
    fflush(stdout);
    ExitProcess(0);
}

static int read_box(void)
{
    enum { TEXT_OF_A_BOX = 0xFFFF };
    wchar_t text[LONGEST_LINE] = L"";
    SendDlgItemMessageW(FindWindowW(L"#32770", L"karelc"), TEXT_OF_A_BOX, WM_GETTEXT, LONGEST_LINE, (LPARAM)text);
    print_line(text);
    return 0;
}

int wmain(int count, wchar_t **words)
{
    if (count == 2)
        return read_box();
    if (count == 4)
        return hold(words[2], wcstoul(words[3], NULL, 10));
    if (_wgetenv(L"HAS_CONSOLE"))
        return in_console(words[2]);
    /* Only a new process can have a console that needs no display. */
    _wputenv(L"HAS_CONSOLE=1");
    return (int)run(GetCommandLineW(), GetStdHandle(STD_INPUT_HANDLE), GetStdHandle(STD_OUTPUT_HANDLE),
                    CREATE_NO_WINDOW);
}
