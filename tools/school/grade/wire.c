#include "tools/school/grade/wire.h"

#include <string.h>

Wire wire_to_send(const Channel *channel)
{
    Wire wire = {.channel = channel};
    stream_write(&wire.unsent, &(size_t){0}, sizeof(size_t));
    return wire;
}

Wire wire_to_receive(const Channel *channel, Arena *arena)
{
    size_t size = 0;
    bool came = channel_receive(channel, &size, sizeof size);
    char *bytes = arena_alloc(arena, came ? size : 0);
    came = came && channel_receive(channel, bytes, size);
    return (Wire){channel, arena, .unread = {bytes, size}, .broken = !came};
}

bool wire_finish(Wire *wire)
{
    if (wire->arena)
        return !wire->broken;
    memcpy(wire->unsent.text, &(size_t){wire->unsent.size - sizeof(size_t)}, sizeof(size_t));
    Arena *arena = arena_new();
    Bytes message = stream_close_bytes(&wire->unsent, arena);
    bool sent = channel_send(wire->channel, message.start, message.size);
    arena_free(arena);
    return sent;
}

void pass(Wire *wire, void *bytes, size_t size)
{
    if (!wire->arena) {
        stream_write(&wire->unsent, bytes, size);
    } else if (wire->broken) {
        memset(bytes, 0, size);
    } else {
        memcpy(bytes, wire->unread.start, size);
        wire->unread.start += size;
    }
}

/* Returns the block that was sent, or the one received. */
static void *pass_block(Wire *wire, const void *block, size_t size)
{
    void *passed = wire->arena ? arena_alloc(wire->arena, size + 1) : (void *)block;
    if (size)
        pass(wire, passed, size);
    return passed;
}

void pass_bytes(Wire *wire, Bytes *bytes)
{
    pass(wire, bytes, sizeof *bytes);
    if (bytes->start)
        bytes->start = pass_block(wire, bytes->start, bytes->size);
}

void pass_text(Wire *wire, const char **text)
{
    Bytes bytes = {wire->arena ? NULL : *text, !wire->arena && *text ? strlen(*text) : 0};
    pass_bytes(wire, &bytes);
    if (wire->arena)
        *text = bytes.start;
}

void pass_texts(Wire *wire, const char ***texts, int count)
{
    *texts = pass_block(wire, *texts, sizeof **texts * (size_t)count);
    for (int i = 0; i < count; i++)
        pass_text(wire, &(*texts)[i]);
}

static const World *pass_world(Wire *wire, const World *world)
{
    if (!world)
        return NULL;
    World *passed = pass_block(wire, world, sizeof *world);
    pass_text(wire, &passed->title);
    passed->squares = pass_block(wire, passed->squares, (size_t)passed->width * (size_t)passed->height);
    return passed;
}

static void pass_finding(Wire *wire, Finding *finding)
{
    pass_text(wire, &finding->name);
    pass_text(wire, &finding->message);
    pass_text(wire, &finding->counterexample);
    finding->world = pass_world(wire, finding->world);
    finding->left = pass_world(wire, finding->left);
    const World **goals = pass_block(wire, finding->goals.items, sizeof(World *) * (size_t)finding->goals.count);
    for (int i = 0; i < finding->goals.count; i++)
        goals[i] = pass_world(wire, goals[i]);
    finding->goals.items = goals;
}

static void pass_span(Wire *wire, Span *span)
{
    if (!span->source)
        return;
    Source *source = pass_block(wire, span->source, sizeof *source);
    ptrdiff_t start = span->start ? span->start - source->text : 0;
    ptrdiff_t length = span->end - span->start;
    pass_text(wire, &source->name);
    pass_text(wire, &source->text);
    if (!wire->arena)
        return;
    span->source = source_of_text(wire->arena, source->name, source->text);
    span->start = span->start ? span->source->text + start : NULL;
    span->end = span->start ? span->start + length : NULL;
}

static void pass_diagnostics(Wire *wire, Diagnostics *diagnostics)
{
    Diagnostic **list =
        pass_block(wire, diagnostics->list.items, sizeof(Diagnostic *) * (size_t)diagnostics->list.count);
    for (int i = 0; i < diagnostics->list.count; i++) {
        Diagnostic *each = list[i] = pass_block(wire, list[i], sizeof *each);
        pass_span(wire, &each->span);
        pass_text(wire, &each->message);
        each->remarks.items = pass_block(wire, each->remarks.items, sizeof(Remark) * (size_t)each->remarks.count);
        ARRAY_EACH (Remark, remark, each->remarks) {
            pass_span(wire, &remark->span);
            pass_text(wire, &remark->text);
        }
    }
    if (wire->arena)
        *diagnostics = (Diagnostics){wire->arena,
                                     {list, diagnostics->list.count, diagnostics->list.count},
                                     diagnostics->errors,
                                     diagnostics->warnings,
                                     NULL};
}

void pass_check(Wire *wire, Check *check)
{
    check->findings = pass_block(wire, check->findings, sizeof(Finding) * (size_t)check->count);
    for (int i = 0; i < check->count; i++)
        pass_finding(wire, &check->findings[i]);
    pass_texts(wire, &check->unmet.items, check->unmet.count);
    pass_diagnostics(wire, &check->fault);
}
