#include "runtime/launch/seal.h"

#include <inttypes.h>
#include <string.h>

/* The bytes that close a format, and so stay after the seal: PNG's IEND chunk, and GIF's trailer. */
static const size_t ending_sizes[] = {[OUTPUT_PNG] = 12, [OUTPUT_GIF] = 1, [OUTPUT_ZIP] = 0};

/* A zip ends with the size of its comment, which its seal replaces. */
enum { ZIP_COMMENT_SIZE_BYTES = 2 };

/* The CRC-32 of the PNG standard. */
static uint32_t checksum(Bytes bytes)
{
    uint32_t table[256];
    for (uint32_t byte = 0; byte < 256; byte++) {
        table[byte] = byte;
        for (int bit = 0; bit < 8; bit++)
            table[byte] = table[byte] >> 1 ^ (table[byte] & 1 ? 0xEDB88320 : 0);
    }
    uint32_t sum = UINT32_MAX;
    for (size_t i = 0; i < bytes.size; i++)
        sum = table[(sum ^ (unsigned char)bytes.start[i]) & 0xFF] ^ sum >> 8;
    return ~sum;
}

static void write_big_endian(Stream *out, uint32_t number)
{
    for (int shift = 24; shift >= 0; shift -= 8)
        stream_byte(out, (int)(number >> shift & 0xFF));
}

static void write_png_comment(Arena *arena, Stream *out, const char *text)
{
    Stream stream = {0};
    stream_printf(&stream, "tEXtComment%c%s", '\0', text);
    Bytes chunk = stream_close_bytes(&stream, arena);
    write_big_endian(out, (uint32_t)(chunk.size - strlen("tEXt")));
    stream_write(out, chunk.start, chunk.size);
    write_big_endian(out, checksum(chunk));
}

/* All the seals of one kind have the same size. */
static Bytes seal_for(Arena *arena, OutputKind kind, Bytes body)
{
    const char *text = arena_printf(
        arena, "Once this file is edited, karelc will not overwrite it. Checksum: %08" PRIx32, checksum(body));
    Stream out = {0};
    switch (kind) {
    case OUTPUT_C: stream_printf(&out, "\n/* %s */\n", text); break;
    case OUTPUT_EXECUTABLE: stream_put(&out, text); break;
    case OUTPUT_PNG: write_png_comment(arena, &out, text); break;
    case OUTPUT_GIF: stream_printf(&out, "\x21\xFE%c%s%c", (int)strlen(text), text, '\0'); break;
    case OUTPUT_WORLD: stream_printf(&out, "; %s\n", text); break;
    case OUTPUT_ZIP: stream_printf(&out, "%c%c%s", (int)strlen(text), '\0', text); break;
    }
    return stream_close_bytes(&out, arena);
}

Bytes seal_add(Arena *arena, OutputKind kind, Bytes contents)
{
    contents.size -= kind == OUTPUT_ZIP ? ZIP_COMMENT_SIZE_BYTES : 0;
    Bytes body = {contents.start, contents.size - ending_sizes[kind]};
    Bytes seal = seal_for(arena, kind, body);
    char *file = arena_alloc(arena, contents.size + seal.size);
    memcpy(file, body.start, body.size);
    memcpy(file + body.size, seal.start, seal.size);
    memcpy(file + body.size + seal.size, body.start + body.size, ending_sizes[kind]);
    return (Bytes){file, contents.size + seal.size};
}

bool seal_is_intact(OutputKind kind, Bytes file)
{
    Arena *arena = arena_new();
    size_t tail = seal_for(arena, kind, (Bytes){0}).size + ending_sizes[kind];
    bool intact = file.size >= tail;
    if (intact) {
        Bytes body = {file.start, file.size - tail};
        Bytes seal = seal_for(arena, kind, body);
        intact = memcmp(body.start + body.size, seal.start, seal.size) == 0;
    }
    arena_free(arena);
    return intact;
}
