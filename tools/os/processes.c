/* Work apart on a desktop. In a batch, a thread looks after each process. */
#include "tools/os/apart.h"

#include "runtime/os/thread.h"
#include "runtime/run/outcome.h"
#include "tools/os/message.h"
#include "tools/os/spawn.h"

#include <errno.h>

enum { MOST_MESSAGE_BYTES = 1 << 30, STACK_BYTES = 8 << 20 };

/* On the clock, for a process that has stopped without using the processor. */
static const double SECONDS_TO_WAIT = 60;

static bool send_message(const Channel *channel, Bytes body)
{
    Arena *arena = arena_new();
    Bytes message = message_framed(arena, body);
    bool sent = channel_send(channel, message.start, message.size);
    arena_free(arena);
    return sent;
}

static bool read_channel(const void *channel, void *bytes, size_t size)
{
    return channel_receive(channel, bytes, size);
}

/* No bytes if the other side has gone. */
static Bytes receive_message(const Channel *channel, Arena *arena)
{
    Bytes body = {0};
    MessageInput input = {read_channel, channel, MOST_MESSAGE_BYTES};
    return message_read(arena, input, &body) == MESSAGE_READ ? body : (Bytes){0};
}

static Reply exchange(const Channel *channel, Arena *arena, Bytes question)
{
    return (Reply){.bytes = send_message(channel, question) ? receive_message(channel, arena) : (Bytes){0}};
}

Reply apart_ask(const Service *service, Arena *arena, Bytes question)
{
    Channel channel = {0};
    if (!channel_spawn(&channel, service->word))
        return (Reply){.why_not_started = errno};
    channel.deadline = system_seconds() + SECONDS_TO_WAIT;
    Reply reply = exchange(&channel, arena, question);
    channel_close(&channel);
    return reply;
}

void apart_serve_if_asked(const Service *service, int argc, char **argv)
{
    if (argc != 3 || strcmp(argv[1], service->word) != 0)
        return;
    Channel parent = channel_to_parent(argv[2]);
    if (service->most_seconds)
        confine_this_process(&parent, service->most_bytes, service->most_seconds);
    for (bool served = true; served;) {
        Arena *arena = arena_new();
        Bytes question = receive_message(&parent, arena);
        served = question.start && send_message(&parent, service->answer(arena, question));
        arena_free(arena);
    }
    system_exit_at_once(STATUS_SUCCESS);
}

typedef struct {
    Batch *batch;
    Arena *arena;
    Thread *thread;
    Channel channel;
    int previous; /* NO_JOB while it has no process */
} Lane;

struct Lanes {
    Arena *arena;
    Lane *items;
    int count;
};

static Reply ask_in_lane(Lane *lane, Arena *arena, int job)
{
    Batch *batch = lane->batch;
    if (lane->previous == NO_JOB && !channel_spawn(&lane->channel, batch->service->word))
        return (Reply){.why_not_started = errno};
    lane->channel.cancelled = &batch->stopped;
    Reply reply = exchange(&lane->channel, arena, batch->ask(batch->context, arena, job, lane->previous));
    lane->previous = reply.bytes.start ? job : NO_JOB;
    if (!reply.bytes.start)
        channel_close(&lane->channel);
    return reply;
}

static void keep_process_busy(void *context)
{
    Lane *lane = context;
    Batch *batch = lane->batch;
    while (!batch->stopped && !system_interrupted()) {
        int job = batch->begun++;
        if (job >= batch->count)
            break;
        Arena *arena = arena_new();
        Reply reply = ask_in_lane(lane, arena, job);
        if (!batch->stopped && !batch->take(batch->context, lane->arena, job, reply))
            batch->stopped = true;
        batch->done++;
        arena_free(arena);
    }
    if (lane->previous != NO_JOB)
        channel_close(&lane->channel);
}

void batch_start(Batch *batch)
{
    Arena *arena = arena_new();
    int count = MIN(system_core_count(), batch->count);
    batch->lanes = ARENA_NEW(arena, struct Lanes, 1);
    *batch->lanes = (struct Lanes){arena, ARENA_NEW(arena, Lane, count), count};
    ARRAY_EACH (Lane, lane, *batch->lanes) {
        *lane = (Lane){batch, arena_new(), thread_new(keep_process_busy, NULL, lane, STACK_BYTES), .previous = NO_JOB};
        thread_resume(lane->thread);
    }
}

bool batch_wait(Batch *batch, double seconds)
{
    double deadline = system_seconds() + seconds;
    ARRAY_EACH (Lane, lane, *batch->lanes) {
        double left = deadline - system_seconds();
        if (!thread_wait(lane->thread, MAX(0, left)))
            return false;
    }
    return true;
}

void batch_close(Batch *batch)
{
    if (!batch->lanes)
        return;
    batch->stopped = true;
    ARRAY_EACH (Lane, lane, *batch->lanes) {
        thread_free(lane->thread);
        arena_free(lane->arena);
    }
    arena_free(batch->lanes->arena);
}
