/* Messages between the grader and a worker. Both are the same program, so a struct goes through as it is, and what it
 * points to follows. One function describes a message for both directions: it sends what is there, or fills it in. */
#ifndef WIRE_H
#define WIRE_H

#include "tools/os/spawn.h"
#include "tools/school/exercise/check.h"

typedef struct {
    const Channel *channel;
    Arena *arena; /* for what is received; NULL when sending */
    Stream unsent;
    Bytes unread;
    bool broken;
} Wire;

Wire wire_to_send(const Channel *channel);

/* Waits for a whole message. If none comes, all that is taken from the wire is zero. */
Wire wire_to_receive(const Channel *channel, Arena *arena);

/* Ends the message. False if the other side has gone. */
bool wire_finish(Wire *wire);

void pass(Wire *wire, void *bytes, size_t size);

/* What is received has a NUL after it. A text may be NULL. */
void pass_bytes(Wire *wire, Bytes *bytes);
void pass_text(Wire *wire, const char **text);

/* These are for a part of a struct that has been passed already, so both sides know its counts and what is NULL. */
void pass_texts(Wire *wire, const char ***texts, int count);
void pass_check(Wire *wire, Check *check);

#endif
