/* Messages between processes. Each is framed as the language server's protocol has it: "Content-Length: N", an empty
 * line, and N bytes. */
#ifndef KARELC_MESSAGE_H
#define KARELC_MESSAGE_H

#include "runtime/text/text.h"

/* The body with its header. */
Bytes message_framed(Arena *arena, Bytes body);

typedef struct {
    bool (*read)(const void *from, void *bytes, size_t size); /* all of them; false at the end */
    const void *from;
    size_t most; /* of a body's bytes */
} MessageInput;

typedef enum { MESSAGE_READ, MESSAGE_WITHOUT_LENGTH, MESSAGE_NO_MORE } MessageState;

/* The body has a NUL after it. After a bad header, the next call goes on at "Content-Length:", wherever that stands. */
MessageState message_read(Arena *arena, MessageInput input, Bytes *body);

/* One message between two karelcs, field by field. One function describes it for both directions: it sends what is
 * there, or fills in what was zeroed.
 *
 *     static void pass_job(Wire *wire, Job *job)
 *     {
 *         pass_text(wire, &job->name);
 *         PASS(wire, job->limit);
 *     }
 *
 * No address crosses, and a message that is shorter than it claims is only broken. A zeroed Wire is one to send. */
typedef struct {
    Arena *arena; /* for what is received; NULL when sending */
    Stream unsent;
    Bytes unread;
    bool broken; /* then all that is taken from it is zero */
} Wire;

/* Ends a message to send. */
Bytes wire_close(Wire *wire, Arena *arena);

Wire wire_to_receive(Arena *arena, Bytes message);

/* Whether what was received was just what has been taken from it. */
bool wire_was_whole(const Wire *wire);

/* For memory that holds no pointer. */
void pass_plain(Wire *wire, void *memory, size_t size);

/* For a number, an enum or a bool. Nothing else can be multiplied, so nothing else compiles. */
#define PASS(wire, number) ((void)((number)*1LL), pass_plain(wire, &(number), sizeof(number)))

/* What is received is aligned, and has a NUL after it. NULL stays NULL. */
void pass_bytes(Wire *wire, Bytes *bytes);
void pass_text(Wire *wire, const char **text);

/* Passes the count, and returns the items: those given or, when receiving, zeroed ones. The caller passes each. */
void *pass_count(Wire *wire, const void *items, int *count, size_t item_size);
#define PASS_COUNT(wire, array)                                                                           \
    ((array).items = pass_count(wire, (array).items, &(array).count, sizeof(__typeof__(*(array).items))), \
     (array).room = (array).count)

/* Whether there is such a thing. It returns the thing given or, when receiving, a zeroed one; or NULL. */
void *pass_optional(Wire *wire, const void *thing, size_t size);

/* With their sources, remarks and repairs. */
void pass_diagnostics(Wire *wire, Diagnostics *diagnostics);

#endif
