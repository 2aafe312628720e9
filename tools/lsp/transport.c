#include "tools/lsp/transport.h"

#include "runtime/base/bounds.h"
#include "runtime/text/unicode.h"
#include "tools/os/message.h"

#include <stdlib.h>
#include <string.h>

/* JSON can take six bytes for one of the largest file. */
enum { MOST_MESSAGE_BYTES = 6 * MOST_FILE_MIB << 20 };

static bool read_file(const void *file, void *bytes, size_t size)
{
    return fread(bytes, 1, size, (FILE *)file) == size;
}

Received lsp_receive(Arena *arena, FILE *in)
{
    Bytes body = {0};
    MessageState state = message_read(arena, (MessageInput){read_file, in, MOST_MESSAGE_BYTES}, &body);
    if (state == MESSAGE_NO_MORE)
        return (Received){0};
    if (state == MESSAGE_WITHOUT_LENGTH)
        return (Received){.fault = "the header needs a Content-Length that is a number, and not too large"};
    json_error_t error;
    json_t *json = json_loadb(body.start, body.size, JSON_ALLOW_NUL | JSON_DECODE_ANY, &error);
    /* Neovim passes on the stray bytes of a file as they are. */
    if (!json && json_error_code(&error) == json_error_invalid_utf8)
        json = json_loads(unicode_valid(arena, body.start), JSON_ALLOW_NUL | JSON_DECODE_ANY, &error);
    return (Received){json, json ? NULL : unicode_valid(arena, error.text)};
}

bool lsp_send(FILE *out, json_t *message)
{
    json_object_set_new(message, "jsonrpc", json_string("2.0"));
    char *body = json_dumps(message, JSON_COMPACT);
    if (!body)
        out_of_memory();
    Arena *arena = arena_new();
    fputs(message_framed(arena, (Bytes){body, strlen(body)}).start, out);
    arena_free(arena);
    free(body);
    json_decref(message);
    return fflush(out) == 0;
}
