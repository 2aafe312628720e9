/* Another karelc, started to do work that could bring a process down, and the channel to it. */
#ifndef SPAWN_H
#define SPAWN_H

#include "runtime/os/system.h"

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>

typedef struct {
    int process; /* 0 for the channel to the parent */
    int descriptor;
    const atomic_bool *cancelled; /* or NULL. Once another thread sets it, waiting ends as it does after Ctrl-C */
    double deadline;              /* by system_seconds, or 0. It ends waiting too */
} Channel;

static inline bool channel_is_cancelled(const Channel *channel)
{
    bool is_late = channel->deadline > 0 && system_out_of_time(channel->deadline);
    return is_late || system_interrupted() || (channel->cancelled && *channel->cancelled);
}

/* Its command line is the word given, and one more for channel_to_parent. The cause of failure is in errno. */
bool channel_spawn(Channel *channel, const char *word);

/* In the new process, which from then on ends when its parent does. */
Channel channel_to_parent(const char *word);

/* False if the other side has gone, or after Ctrl-C. */
bool channel_send(const Channel *channel, const void *bytes, size_t size);
bool channel_receive(const Channel *channel, void *bytes, size_t size);

/* Ends the process, whatever it is doing. */
void channel_close(const Channel *channel);

/* For a process that works on what nobody has vouched for. */

/* Gives up, for good, every right that the system lets it: it keeps the channel, and so much memory and time of the
 * processor. If it then crashes, it ends without a word. */
void confine_this_process(const Channel *parent, size_t bytes, int seconds);

/* Work spread over all cores. */

/* Calls job on each core at once, this thread among them, and waits for all. */
void workers_on_threads(void (*job)(void *context), void *context);

#endif
