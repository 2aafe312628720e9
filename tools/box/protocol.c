#include "tools/box/protocol.h"

#include <string.h>

enum { ALIGNMENT = 16, LARGEST_PART = 1 << 28 };

Bytes bytes_of_text(const char *text)
{
    return (Bytes){text, text ? strlen(text) : 0};
}

Bytes bytes_of_squares(const World *world)
{
    return (Bytes){(const char *)world->squares, (size_t)world->width * (size_t)world->height};
}

static size_t padded(size_t size)
{
    return (size / ALIGNMENT + 1) * ALIGNMENT;
}

bool outbox_send(Outbox *outbox, const Channel *channel)
{
    size_t size = outbox->used;
    outbox->used = 0;
    return channel_send(channel, outbox->bytes, size);
}

static bool add(Outbox *outbox, const Channel *channel, const void *bytes, size_t size)
{
    if (outbox->used + size > sizeof outbox->bytes)
        return outbox_send(outbox, channel) && channel_send(channel, bytes, size);
    if (size)
        memcpy(outbox->bytes + outbox->used, bytes, size);
    outbox->used += size;
    return true;
}

/* A worker whose program has spoilt the heap must still be able to send, so nothing is allocated. */
bool outbox_put(Outbox *outbox, const Channel *channel, const Bytes *parts, int count)
{
    static const char zeros[ALIGNMENT];
    size_t total = outbox->used;
    for (const Bytes *part = parts; part < parts + count; part++) {
        total += sizeof part->size + padded(part->size);
        if (!add(outbox, channel, &part->size, sizeof part->size))
            return false;
    }
    for (const Bytes *part = parts; part < parts + count; part++)
        if (!add(outbox, channel, part->start, part->size) ||
            !add(outbox, channel, zeros, padded(part->size) - part->size))
            return false;
    return total <= sizeof outbox->bytes || outbox_send(outbox, channel);
}

bool message_send(const Channel *channel, const Bytes *parts, int count)
{
    Outbox outbox = {0};
    return outbox_put(&outbox, channel, parts, count) && outbox_send(&outbox, channel);
}

bool message_receive(const Channel *channel, Arena *arena, Bytes *parts, int count)
{
    size_t *sizes = ARENA_NEW(arena, size_t, count);
    if (!channel_receive(channel, sizes, sizeof *sizes * (size_t)count))
        return false;
    size_t total = 0;
    for (int i = 0; i < count; i++) {
        if (sizes[i] > LARGEST_PART)
            return false;
        total += padded(sizes[i]);
    }
    char *body = arena_alloc(arena, total);
    for (size_t i = 0, at = 0; i < (size_t)count; at += padded(sizes[i++]))
        parts[i] = (Bytes){body + at, sizes[i]};
    return channel_receive(channel, body, total);
}
