#include "tools/os/message.h"

#include <ctype.h>
#include <stdlib.h>

enum { NO_LENGTH = -1 };

Bytes message_framed(Arena *arena, Bytes body)
{
    Stream framed = {0};
    stream_printf(&framed, "Content-Length: %zu\r\n\r\n", body.size);
    stream_write(&framed, body.start, body.size);
    return stream_close_bytes(&framed, arena);
}

static int next_byte(MessageInput input)
{
    unsigned char byte = 0;
    return input.read(input.from, &byte, 1) ? byte : EOF;
}

/* The rest of the line, which must be a number. */
static long long read_length(MessageInput input)
{
    char line[32] = "";
    size_t size = 0;
    for (int byte; (byte = next_byte(input)) != EOF && byte != '\n';)
        if (size + 1 < sizeof line)
            line[size++] = (char)byte;
    char *rest = NULL;
    long long length = strtoll(line, &rest, 10);
    if (rest == line || rest[strspn(rest, " \t\r")])
        return NO_LENGTH;
    return length >= 0 && length <= (long long)input.most ? length : NO_LENGTH;
}

/* False if the input ends first. */
static bool read_header(MessageInput input, long long *length)
{
    static const char name[] = "content-length:";
    size_t matched = 0;
    bool any_text = false;
    bool line_is_empty = true;
    for (int byte; (byte = next_byte(input)) != EOF;) {
        if (byte == '\n' && line_is_empty && any_text)
            return true;
        line_is_empty = byte == '\n' || (line_is_empty && byte == '\r');
        any_text |= !line_is_empty;
        if (tolower(byte) != name[matched])
            matched = 0;
        if (tolower(byte) == name[matched])
            matched++;
        if (!name[matched]) {
            *length = read_length(input);
            matched = 0;
            line_is_empty = true;
        }
    }
    return false;
}

MessageState message_read(Arena *arena, MessageInput input, Bytes *body)
{
    long long length = NO_LENGTH;
    if (!read_header(input, &length))
        return MESSAGE_NO_MORE;
    if (length == NO_LENGTH)
        return MESSAGE_WITHOUT_LENGTH;
    char *bytes = arena_adopt(arena, calloc(1, (size_t)length + 1));
    *body = (Bytes){bytes, (size_t)length};
    return input.read(input.from, bytes, body->size) ? MESSAGE_READ : MESSAGE_NO_MORE;
}

Bytes wire_close(Wire *wire, Arena *arena)
{
    return stream_close_bytes(&wire->unsent, arena);
}

Wire wire_to_receive(Arena *arena, Bytes message)
{
    return (Wire){arena, .unread = message};
}

bool wire_was_whole(const Wire *wire)
{
    return !wire->broken && wire->unread.size == 0;
}

/* Whether so many more bytes can be passed. */
static bool has_room(Wire *wire, size_t size)
{
    if (wire->arena && size > wire->unread.size)
        wire->broken = true;
    return !wire->broken;
}

void pass_plain(Wire *wire, void *memory, size_t size)
{
    if (!wire->arena) {
        stream_write(&wire->unsent, memory, size);
    } else if (has_room(wire, size)) {
        memcpy(memory, wire->unread.start, size);
        wire->unread.start += size;
        wire->unread.size -= size;
    } else {
        memset(memory, 0, size);
    }
}

void *pass_count(Wire *wire, const void *items, int *count, size_t item_size)
{
    PASS(wire, *count);
    if (!wire->arena)
        return (void *)items;
    if (!has_room(wire, (unsigned)*count)) /* Each item takes at least a byte. */
        *count = 0;
    return arena_alloc(wire->arena, item_size * (size_t)*count + 1);
}

void *pass_optional(Wire *wire, const void *thing, size_t size)
{
    char exists = (char)(thing != NULL);
    PASS(wire, exists);
    if (!exists)
        return NULL;
    return wire->arena ? arena_alloc(wire->arena, size) : (void *)thing;
}

void pass_bytes(Wire *wire, Bytes *bytes)
{
    if (!pass_optional(wire, bytes->start, 1)) {
        if (wire->arena)
            *bytes = (Bytes){0};
        return;
    }
    int size = (int)bytes->size;
    char *start = pass_count(wire, bytes->start, &size, 1);
    pass_plain(wire, start, (size_t)size);
    if (wire->arena)
        *bytes = (Bytes){start, (size_t)size};
}

void pass_text(Wire *wire, const char **text)
{
    Bytes bytes = {0};
    if (!wire->arena && *text)
        bytes = (Bytes){*text, strlen(*text)};
    pass_bytes(wire, &bytes);
    if (wire->arena)
        *text = bytes.start;
}

/* For a text that is never NULL. */
static void pass_words(Wire *wire, const char **text)
{
    pass_text(wire, text);
    if (!*text)
        *text = "";
}

/* A source goes only once for a run of spans in it. */
static void pass_span(Wire *wire, Span *span, const Source **latest)
{
    if (!pass_optional(wire, span->source, 1))
        return;
    const Source *source = pass_optional(wire, span->source == *latest ? NULL : span->source, sizeof *source);
    if (source) {
        const char *name = source->name;
        const char *text = source->text;
        pass_words(wire, &name);
        pass_words(wire, &text);
        *latest = wire->arena ? source_of_text(wire->arena, name, text) : source;
    }
    source = *latest;
    int start = span->start && source ? (int)(span->start - source->text) : -1;
    int length = span_length(*span);
    PASS(wire, start);
    PASS(wire, length);
    if (!wire->arena || !source)
        return;
    *span = (Span){.source = source};
    if (start >= 0 && length >= 0 && length <= source->end - source->text - start)
        *span = (Span){source, source->text + start, source->text + start + length};
}

static void pass_diagnostic(Wire *wire, Diagnostic *diagnostic, const Source **latest)
{
    PASS(wire, diagnostic->severity);
    pass_span(wire, &diagnostic->span, latest);
    pass_words(wire, &diagnostic->message);
    PASS_COUNT(wire, diagnostic->remarks);
    ARRAY_EACH (Remark, remark, diagnostic->remarks) {
        pass_span(wire, &remark->span, latest);
        pass_words(wire, &remark->text);
    }
    PASS_COUNT(wire, diagnostic->fixes);
    ARRAY_EACH (Fix, fix, diagnostic->fixes) {
        pass_span(wire, &fix->span, latest);
        pass_words(wire, &fix->text);
        pass_text(wire, &fix->label);
    }
}

void pass_diagnostics(Wire *wire, Diagnostics *diagnostics)
{
    const Source *latest = NULL;
    int count = diagnostics->list.count;
    Diagnostic **list = pass_count(wire, diagnostics->list.items, &count, sizeof(Diagnostic *));
    if (wire->arena)
        *diagnostics = (Diagnostics){.arena = wire->arena, .list = {list, count, count}};
    for (int i = 0; i < count; i++) {
        if (wire->arena)
            list[i] = ARENA_NEW(wire->arena, Diagnostic, 1);
        pass_diagnostic(wire, list[i], &latest);
        if (!wire->arena)
            continue;
        if (list[i]->severity != SEVERITY_WARNING)
            list[i]->severity = SEVERITY_ERROR;
        diagnostics->errors += list[i]->severity == SEVERITY_ERROR;
        diagnostics->warnings += list[i]->severity == SEVERITY_WARNING;
    }
}
