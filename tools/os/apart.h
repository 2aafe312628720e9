/* Work that could bring karelc down is done apart: a question goes to another karelc as bytes, and bytes come back. On
 * a desktop that is another process, and in a browser another instance of the module. message.h words the bytes. */
#ifndef APART_H
#define APART_H

#include "runtime/base/base.h"

#include <stdatomic.h>

typedef struct {
    const char *word; /* on the command line of its process */

    /* It runs in the other karelc, which may be asked again. The arena lasts until the reply has gone. */
    Bytes (*answer)(Arena *arena, Bytes question);

    /* Of memory, and of the processor's time. Unless they are 0, it gives up every right before it reads a question. */
    size_t most_bytes;
    int most_seconds;
} Service;

/* It has no bytes if the other karelc crashed, was stopped at a limit, or never started. */
typedef struct {
    Bytes bytes;
    int why_not_started; /* a value of errno, or 0 */
} Reply;

/* Asks a karelc that serves this question alone, and waits for it. */
Reply apart_ask(const Service *service, Arena *arena, Bytes question);

/* For main() to call first. If the command line asks for this service, it serves and never returns. */
void apart_serve_if_asked(const Service *service, int argc, char **argv);

/* Many questions, shared out among one karelc for each core, while the caller goes on. One that is lost costs a single
 * reply, and another takes its place. The two functions may be called on several threads at once. */
typedef struct {
    const Service *service;
    int count; /* of the jobs, which are begun in order */

    /* `previous` is the job that the same karelc answered last, or NO_JOB if it is new. */
    Bytes (*ask)(void *context, Arena *arena, int job, int previous);

    /* The reply lasts only for this call, and the arena until the batch is closed. False stops the batch. */
    bool (*take)(void *context, Arena *arena, int job, Reply reply);
    void *context;

    /* These start zeroed. */
    atomic_int begun, done;
    atomic_bool stopped;
    struct Lanes *lanes;
} Batch;

enum { NO_JOB = -1 };

/* It must not move from then on. */
void batch_start(Batch *batch);

/* Whether it is over, after at most so many seconds. A browser cannot wait, and answers at once. */
bool batch_wait(Batch *batch, double seconds);

/* Stops it, if it was started and is not over. */
void batch_close(Batch *batch);

#endif
