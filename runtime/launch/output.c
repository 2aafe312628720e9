#include "runtime/launch/launch.h"

#include <errno.h>
#include <inttypes.h>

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

Output output_new(const char *path, OutputKind kind, Paths inputs, bool force)
{
    Arena *arena = arena_new();
    Destination destination;
    bool printed = file_find_destination(arena, path, &destination) && destination.descriptor == fileno(stdout);
    arena_free(arena);
    return (Output){path, kind, inputs, force, printed ? stdout : NULL};
}

bool outputs_collide(const Output *one, const Output *other)
{
    Arena *arena = arena_new();
    Destination a;
    Destination b;
    bool same = file_find_destination(arena, one->path, &a) && file_find_destination(arena, other->path, &b) &&
                file_names_match(a.path, b.path, strlen(a.path) + 1);
    arena_free(arena);
    return same || (one->stream && other->stream);
}

bool check_spares_inputs(const char *path, Paths inputs, Diagnostics *diagnostics)
{
    ARRAY_EACH (const char *, input, inputs)
        if (*input && file_same(*input, path)) {
            report_error(diagnostics, span_of_file(diagnostics->arena, path),
                         _("writing this would destroy the input '%s'"), *input);
            report_help(diagnostics, _("choose another name for the output"));
            return false;
        }
    return true;
}

/* A file that holds just the new contents has nothing to lose either. Release 0.1.0 wrote its C without a seal. */
static bool has_nothing_to_lose(const Output *output, Bytes contents)
{
    Arena *arena = arena_new();
    Bytes old = read_bytes(arena, output->path);
    bool safe = old.start && (seal_is_intact(output->kind, old) || bytes_are_equal(old, contents));
    arena_free(arena);
    return safe;
}

static bool refuse_to_replace(const Output *output, Diagnostics *diagnostics)
{
    static const char *const causes[] = {
        [OUTPUT_C] = N_("this file would be lost: it is not C that karelc wrote, or it has been edited since"),
        [OUTPUT_EXECUTABLE] =
            N_("this file would be lost: it is not an executable that karelc built, or it has been changed since"),
        [OUTPUT_PNG] = N_("this file would be lost: it is not a PNG that karelc drew, or it has been edited since"),
        [OUTPUT_GIF] = N_("this file would be lost: it is not a GIF that karelc drew, or it has been edited since"),
        [OUTPUT_WORLD] =
            N_("this file would be lost: it is not a world that karelc wrote, or it has been edited since"),
        [OUTPUT_ZIP] = N_("this file would be lost: karelc did not write it, or it has been changed since"),
    };
    report_error(diagnostics, span_of_file(diagnostics->arena, output->path), "%s", _(causes[output->kind]));
    report_help(diagnostics, _("choose another name for the output, or pass --force to replace this file"));
    return false;
}

static bool check_stream(const Output *output, Diagnostics *diagnostics)
{
    if (output->kind == OUTPUT_C || output->force || !system_is_terminal(output->stream))
        return true;
    report_error(diagnostics, span_of_file(diagnostics->arena, "<stdout>"),
                 _("this output is not text, and would garble the terminal"));
    report_help(diagnostics, _("send it to a file or a pipe, or pass --force"));
    return false;
}

static bool check(const Output *output, Bytes contents, Diagnostics *diagnostics)
{
    if (!check_spares_inputs(output->path, output->inputs, diagnostics))
        return false;
    if (output->stream)
        return check_stream(output, diagnostics);
    Destination destination;
    if (!file_find_destination(diagnostics->arena, output->path, &destination))
        return report_file_error(diagnostics, output->path, _("cannot write this file: %s"));
    return !destination.holds_data || output->force || has_nothing_to_lose(output, contents) ||
           refuse_to_replace(output, diagnostics);
}

bool output_check(const Output *output, Diagnostics *diagnostics)
{
    return check(output, (Bytes){"", 0}, diagnostics);
}

bool output_write(const Output *output, Bytes contents, Diagnostics *diagnostics)
{
    Bytes file = seal_add(diagnostics->arena, output->kind, contents);
    if (!check(output, contents, diagnostics))
        return false;
    if (output->stream) {
        fwrite(file.start, 1, file.size, output->stream);
        return true;
    }
    if (file_save(output->path, file.start, file.size, output->kind == OUTPUT_EXECUTABLE))
        return true;
    return errno != EINTR && report_file_error(diagnostics, output->path, _("cannot write this file: %s"));
}
