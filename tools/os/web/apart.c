/* Questions are answered by the instance that asks them. */
#include "tools/os/apart.h"

Reply apart_ask(const Service *service, Arena *arena, Bytes question)
{
    return (Reply){.bytes = service->answer(arena, question)};
}

struct Lanes {
    Arena *arena;
};

void batch_start(Batch *batch)
{
    Arena *arena = arena_new();
    batch->lanes = ARENA_NEW(arena, struct Lanes, 1);
    batch->lanes->arena = arena;
}

bool batch_wait(Batch *batch, double seconds)
{
    (void)seconds;
    if (batch->stopped || batch->done == batch->count)
        return true;
    Arena *scratch = arena_new();
    int job = batch->begun++;
    Reply reply = apart_ask(batch->service, scratch, batch->ask(batch->context, scratch, job, NO_JOB));
    batch->stopped = !batch->take(batch->context, batch->lanes->arena, job, reply);
    batch->done++;
    arena_free(scratch);
    return false;
}

void batch_close(Batch *batch)
{
    if (batch->lanes)
        arena_free(batch->lanes->arena);
}
