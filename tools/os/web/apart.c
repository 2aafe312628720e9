/* Work apart in a browser, by other instances of this module, each with its own memory and no way to the page. A
 * service has the same address in all of them. contrib/web/page/apart.ts is the other side.
 *
 * A batch has a Web Worker for each lane. But nothing may wait for a worker, so apart_ask() calls a new instance on its
 * own thread. A crash there is only an exception. To stop a hang, code that may hang is compiled to call
 * __sanitizer_cov_trace_pc() at every branch, which looks at the limits. */
#include "tools/os/apart.h"

#include "runtime/os/web/page.h"

#include <emscripten/heap.h>
#include <errno.h>

typedef struct {
    Batch *batch;
    int job, previous;
} Lane;

struct Lanes {
    Arena *arena;
    Lane *items;
    int count;
};

/* The reply is from malloc, or NULL. */
char *FROM_PAGE(page_ask_instance)(const Service *service, const char *question, size_t size, size_t *reply_size);

/* It starts the lane's worker, unless that is running. The reply comes to apart_take_reply(). */
void FROM_PAGE(page_ask_worker)(Lane *lane, const Service *service, const char *question, size_t size);
void FROM_PAGE(page_end_worker)(Lane *lane);
int FROM_PAGE(page_core_count)(void);

/* Each worker has the exercise and all its worlds, and a tablet has little memory. */
enum { MOST_LANES = 4 };

/* A page has no clock of the processor's time, and on a busy or sleeping device the other would stop a sound text. */
enum { BRANCHES_A_SECOND = 100000000, BRANCHES_BETWEEN_LOOKS = 1 << 16 };

static struct {
    const Service *service;
    long long branches_left;
    Arena *arena;
    Bytes reply;
} serving;

/* NOLINTNEXTLINE(bugprone-reserved-identifier): the compiler sets the name */
void __sanitizer_cov_trace_pc(void)
{
    if (--serving.branches_left % BRANCHES_BETWEEN_LOOKS != 0)
        return;
    if (serving.branches_left <= 0 || emscripten_get_heap_size() > serving.service->most_bytes)
        __builtin_trap();
}

/* The reply lasts until the next question. */
FOR_PAGE const Bytes *apart_answer(const Service *service, const char *question, size_t size)
{
    serving.service = service;
    serving.branches_left = (long long)service->most_seconds * BRANCHES_A_SECOND;
    arena_free(serving.arena);
    serving.arena = arena_new();
    serving.reply = service->answer(serving.arena, (Bytes){question, size});
    return &serving.reply;
}

Reply apart_ask(const Service *service, Arena *arena, Bytes question)
{
    size_t size = 0;
    char *reply = page_ask_instance(service, question.start, question.size, &size);
    return reply ? (Reply){.bytes = {arena_adopt(arena, reply), size}} : (Reply){0};
}

static void begin_next_job(Lane *lane)
{
    Batch *batch = lane->batch;
    if (batch->stopped || batch->begun == batch->count) {
        page_end_worker(lane);
        return;
    }
    lane->job = batch->begun++;
    Arena *arena = arena_new();
    Bytes question = batch->ask(batch->context, arena, lane->job, lane->previous);
    page_ask_worker(lane, batch->service, question.start, question.size);
    arena_free(arena);
}

FOR_PAGE void apart_take_reply(Lane *lane, const char *bytes, size_t size, bool has_started)
{
    Batch *batch = lane->batch;
    Reply reply = {{bytes, size}, has_started ? 0 : EPERM};
    if (!batch->stopped && !batch->take(batch->context, batch->lanes->arena, lane->job, reply))
        batch->stopped = true;
    batch->done++;
    lane->previous = bytes ? lane->job : NO_JOB;
    if (!bytes)
        page_end_worker(lane);
    begin_next_job(lane);
}

void batch_start(Batch *batch)
{
    Arena *arena = arena_new();
    int count = MIN(page_core_count(), MOST_LANES);
    batch->lanes = ARENA_NEW(arena, struct Lanes, 1);
    *batch->lanes = (struct Lanes){arena, ARENA_NEW(arena, Lane, count), count};
    ARRAY_EACH (Lane, lane, *batch->lanes) {
        *lane = (Lane){batch, .previous = NO_JOB};
        begin_next_job(lane);
    }
}

bool batch_wait(Batch *batch, double seconds)
{
    (void)seconds;
    return batch->stopped || batch->done == batch->count;
}

void batch_close(Batch *batch)
{
    if (!batch->lanes)
        return;
    ARRAY_EACH (Lane, lane, *batch->lanes)
        page_end_worker(lane);
    arena_free(batch->lanes->arena);
}
