/* What karelc carries to make executables from. Packed, the two forms of the runtime take the room of one. */
#include "compiler/backend/parts.h"
#include "runtime/os/system.h"

#include <stdint.h>
#include <stdlib.h>
#include <zlib.h>

EMBED(runtime_gz, "libkarel.o.gz");
EMBED(link_flags, "link.flags");
EMBED(template_gz, "template.gz");
EMBED(symbols, "template.symbols");

const CarriedForLinking carried_for_linking = {link_flags, symbols};

/* Added to the size of the window, it tells zlib to expect gzip's header. */
enum { AS_GZIP = 16 };

static Bytes unpack(Arena *arena, const char *start, const char *end)
{
    uint32_t size = 0; /* gzip ends with it, low byte first */
    memcpy(&size, end - sizeof size, sizeof size);
    Bytef *bytes = arena_adopt(arena, malloc(size));
    z_stream stream = {
        .next_in = (Bytef *)start, .avail_in = (uInt)(end - start), .next_out = bytes, .avail_out = size};
    if (inflateInit2(&stream, AS_GZIP + MAX_WBITS) != Z_OK || inflate(&stream, Z_FINISH) != Z_STREAM_END)
        out_of_memory();
    inflateEnd(&stream);
    return (Bytes){(const char *)bytes, size};
}

Bytes unpack_runtime_object(Arena *arena)
{
    return unpack(arena, runtime_gz, runtime_gz_end);
}

Bytes unpack_template(Arena *arena)
{
    return unpack(arena, template_gz, template_gz_end);
}
