#include "tools/os/spawn.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MILLISECONDS_BETWEEN_LOOKS = 50 };

bool channel_spawn(Channel *channel, const char *word)
{
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return false;
    char number[sizeof "2147483647"];
    snprintf(number, sizeof number, "%d", ends[1]);
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_adddup2(&files, ends[1], ends[1]); /* which keeps it open in this child alone */
    pid_t process = 0;
    int failure = posix_spawn(&process, "/proc/self/exe", &files, NULL,
                              (char *const[]){"karelc", (char *)word, number, NULL}, environ);
    posix_spawn_file_actions_destroy(&files);
    close(ends[1]);
    *channel = (Channel){.process = process, .descriptor = ends[0]};
    if (failure)
        close(ends[0]);
    errno = failure;
    return failure == 0;
}

Channel channel_to_parent(const char *word)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    return (Channel){.descriptor = (int)strtol(word, NULL, 10)};
}

/* A child simply reads: its parent ends it, and one that is confined may not poll. */
static bool wait_for_bytes(const Channel *channel)
{
    while (!channel_is_cancelled(channel))
        if (!channel->process ||
            poll(&(struct pollfd){channel->descriptor, POLLIN, 0}, 1, MILLISECONDS_BETWEEN_LOOKS) > 0)
            return true;
    return false;
}

bool channel_send(const Channel *channel, const void *bytes, size_t size)
{
    for (size_t done = 0; done < size;) {
        ssize_t sent = write(channel->descriptor, (const char *)bytes + done, size - done);
        if (sent <= 0)
            return false;
        done += (size_t)sent;
    }
    return true;
}

bool channel_receive(const Channel *channel, void *bytes, size_t size)
{
    for (size_t done = 0; done < size;) {
        ssize_t got = wait_for_bytes(channel) ? read(channel->descriptor, (char *)bytes + done, size - done) : 0;
        if (got <= 0)
            return false;
        done += (size_t)got;
    }
    return true;
}

void channel_close(const Channel *channel)
{
    close(channel->descriptor);
    kill(channel->process, SIGKILL);
    waitpid(channel->process, NULL, 0);
}
