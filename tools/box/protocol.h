/* What passes between karelc and the worker that runs C for it. Both are the same program, so structs go as they are.
 * First the program is loaded; then each request is for one run. Each message is a fixed number of parts. */
#ifndef C_PROTOCOL_H
#define C_PROTOCOL_H

#include "runtime/base/stream.h"
#include "runtime/run/machine.h"
#include "tools/os/spawn.h"

enum { LOAD_WATCHED, LOAD_NAME, LOAD_TEXT, LOAD_PARTS };

/* The `about` is empty if it was not loaded. The trouble is an error that is not the program's. */
enum { LOADED_ABOUT, LOADED_WORLD, LOADED_LOG, LOADED_TROUBLE, LOADED_PARTS };

/* While more requests are to come at once, the worker may hold its answers back, to send them together. */
enum { RUN_LIMITS, RUN_WORLD, RUN_SQUARES, RUN_MORE_TO_COME, RUN_PARTS };

/* After a run with a fault the worker ends. The last three are empty unless it is watched. */
enum { RAN_END, RAN_WORLD, RAN_SQUARES, RAN_STEPS, RAN_CALLS, RAN_PRINTED, RAN_PARTS };

#define BYTES_OF(thing) ((Bytes){(const char *)&(thing), sizeof(thing)})

Bytes bytes_of_text(const char *text);
Bytes bytes_of_squares(const World *world);

/* False if the other side has gone. Each part that is received is aligned, and has a NUL after it. */
bool message_send(const Channel *channel, const Bytes *parts, int count);
bool message_receive(const Channel *channel, Arena *arena, Bytes *parts, int count);

/* Gathers messages for one write, since waking the other side takes far longer than a short run. */
typedef struct {
    size_t used;
    char bytes[16 << 10];
} Outbox;

/* A message that does not fit is sent at once, with those before it. */
bool outbox_put(Outbox *outbox, const Channel *channel, const Bytes *parts, int count);
bool outbox_send(Outbox *outbox, const Channel *channel);

#endif
