#include "compiler/c/protocol.h"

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

/* A short message goes in one write, so that it wakes the other side once. A worker whose program has spoilt the heap
 * must still be able to send, so nothing is allocated. */
bool message_send(const Channel *channel, const Bytes *parts, int count)
{
    static const char zeros[ALIGNMENT];
    char buffer[4096];
    size_t used = 0;
    for (int i = 0; i < count; i++, used += sizeof(size_t))
        memcpy(buffer + used, &parts[i].size, sizeof(size_t));
    for (const Bytes *part = parts; part < parts + count; part++) {
        if (used + padded(part->size) + ALIGNMENT * (size_t)count > sizeof buffer) {
            if (!channel_send(channel, buffer, used) || !channel_send(channel, part->start, part->size))
                return false;
            used = 0;
        } else if (part->size) {
            memcpy(buffer + used, part->start, part->size);
            used += part->size;
        }
        memcpy(buffer + used, zeros, padded(part->size) - part->size);
        used += padded(part->size) - part->size;
    }
    return channel_send(channel, buffer, used);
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
