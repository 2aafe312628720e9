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

/* Whether an escape like \uD83D stands there, whose second digit is one of those. */
static bool is_surrogate(const char *at, const char *digits)
{
    return strncasecmp(at, "\\ud", 3) == 0 && strspn(at + 3, digits) > 0 &&
           strspn(at + 3, "0123456789abcdefABCDEF") >= 3;
}

/* Neovim passes on the stray bytes of a file, and VS Code half a surrogate pair. jansson refuses both, and a change
 * that is lost leaves the server with another text than the client's. */
static const char *with_valid_characters(Arena *arena, Bytes json)
{
    static const char FIRST_HALF[] = "89abAB", SECOND_HALF[] = "cdefCDEF", REPLACEMENT[] = "\\uFFFD";
    const size_t escape = strlen(REPLACEMENT);
    char *copy = arena_copy(arena, json.start, json.size);
    const char *end = copy + json.size;
    for (const char *next = copy; next < end;) {
        char *at = copy + (next - copy);
        if (is_surrogate(at, FIRST_HALF) && is_surrogate(at + escape, SECOND_HALF))
            next += 2 * escape;
        else if (is_surrogate(at, FIRST_HALF) || is_surrogate(at, SECOND_HALF))
            memcpy(at, REPLACEMENT, escape);
        else if (at[0] == '\\' && at[1] == '\\')
            next += 2;
        else if (unicode_next(&next, end) == UNICODE_STRAY_BYTE)
            *at = LSP_UNKNOWN_BYTE;
    }
    return copy;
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
    if (!json)
        json = json_loadb(with_valid_characters(arena, body), body.size, JSON_ALLOW_NUL | JSON_DECODE_ANY, &error);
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
