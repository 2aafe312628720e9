/* The channel is a pipe that runs both ways, and is the child's standard output. Handles fit in an int. */
#include "tools/os/spawn.h"
#include "compiler/os/windows/start.h"

enum { MILLISECONDS_BETWEEN_LOOKS = 50, PIPE_BYTES = 64 * 1024, LONGEST_PATH = 32768 };

/* CreatePipe's run one way, and cannot be waited for with a limit. */
static bool create_pipe(Arena *arena, HANDLE *ours, HANDLE *theirs)
{
    static atomic_int count;
    const wchar_t *name =
        wide_text(arena, arena_printf(arena, "\\\\.\\pipe\\karelc-%lu-%d", GetCurrentProcessId(), count++));
    *ours = CreateNamedPipeW(name, PIPE_ACCESS_DUPLEX | FILE_FLAG_OVERLAPPED | FILE_FLAG_FIRST_PIPE_INSTANCE,
                             PIPE_REJECT_REMOTE_CLIENTS, 1, PIPE_BYTES, PIPE_BYTES, 0, NULL);
    if (*ours == INVALID_HANDLE_VALUE)
        return fail_with_last_error();
    *theirs = CreateFileW(name, GENERIC_READ | GENERIC_WRITE, 0, NULL, OPEN_EXISTING, 0, NULL);
    if (*theirs != INVALID_HANDLE_VALUE)
        return true;
    fail_with_last_error();
    CloseHandle(*ours);
    return false;
}

bool channel_spawn(Channel *channel, const char *word)
{
    Arena *arena = arena_new();
    HANDLE ours = NULL;
    HANDLE theirs = NULL;
    HANDLE process = NULL;
    if (create_pipe(arena, &ours, &theirs)) {
        wchar_t *self = ARENA_NEW(arena, wchar_t, LONGEST_PATH);
        GetModuleFileNameW(NULL, self, LONGEST_PATH);
        process = start_program(self, (const char *[]){"karelc", word, "-", NULL},
                                (ChildStreams){GetStdHandle(STD_INPUT_HANDLE), theirs, GetStdHandle(STD_ERROR_HANDLE)});
        CloseHandle(theirs);
        if (!process)
            CloseHandle(ours);
    }
    arena_free(arena);
    *channel = (Channel){.process = HandleToLong(process), .descriptor = HandleToLong(ours)};
    return process != NULL;
}

Channel channel_to_parent(const char *word)
{
    (void)word;
    /* Ctrl-C reaches every process of a console, and it is the parent's to act on. */
    SetConsoleCtrlHandler(NULL, TRUE);
    return (Channel){.descriptor = HandleToLong(GetStdHandle(STD_OUTPUT_HANDLE))};
}

/* Waits for a read or a write that has begun. Returns how many bytes it moved. */
static DWORD finish(const Channel *channel, OVERLAPPED *request)
{
    HANDLE pipe = LongToHandle(channel->descriptor);
    while (WaitForSingleObject(request->hEvent, MILLISECONDS_BETWEEN_LOOKS) == WAIT_TIMEOUT)
        if (channel_is_cancelled(channel))
            CancelIo(pipe);
    DWORD moved = 0;
    return GetOverlappedResult(pipe, request, &moved, TRUE) ? moved : 0;
}

static bool transfer(const Channel *channel, char *bytes, size_t size, bool sending)
{
    HANDLE pipe = LongToHandle(channel->descriptor);
    HANDLE event = CreateEventW(NULL, TRUE, FALSE, NULL);
    for (DWORD moved = 1; size > 0 && moved > 0 && !channel_is_cancelled(channel); bytes += moved, size -= moved) {
        OVERLAPPED request = {.hEvent = event};
        DWORD wanted = (DWORD)MIN(size, PIPE_BYTES);
        bool done = sending ? WriteFile(pipe, bytes, wanted, &moved, &request)
                            : ReadFile(pipe, bytes, wanted, &moved, &request);
        if (!done)
            moved = GetLastError() == ERROR_IO_PENDING ? finish(channel, &request) : 0;
    }
    CloseHandle(event);
    return size == 0;
}

bool channel_send(const Channel *channel, const void *bytes, size_t size)
{
    return transfer(channel, (char *)bytes, size, true);
}

bool channel_receive(const Channel *channel, void *bytes, size_t size)
{
    return transfer(channel, bytes, size, false);
}

void channel_close(const Channel *channel)
{
    HANDLE process = LongToHandle(channel->process);
    TerminateProcess(process, 1);
    WaitForSingleObject(process, INFINITE);
    CloseHandle(process);
    CloseHandle(LongToHandle(channel->descriptor));
}
