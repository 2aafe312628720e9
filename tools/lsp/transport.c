#include "tools/lsp/transport.h"

#include "runtime/base/bounds.h"
#include "runtime/text/unicode.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* JSON can take six bytes for one of the largest file. */
enum { MOST_MESSAGE_BYTES = 6 * MOST_FILE_MIB << 20, NO_LENGTH = -1 };

typedef struct {
    bool ended, any_text;
    long long length;
} Header;

/* The rest of the line, which must be a number. */
static long long read_length(FILE *in)
{
    char line[32] = "";
    size_t size = 0;
    for (int byte; (byte = getc(in)) != EOF && byte != '\n';)
        if (size + 1 < sizeof line)
            line[size++] = (char)byte;
    char *rest = NULL;
    long long length = strtoll(line, &rest, 10);
    return rest > line && !rest[strspn(rest, " \t\r")] && length >= 0 && length <= MOST_MESSAGE_BYTES ? length
                                                                                                      : NO_LENGTH;
}

static Header read_header(FILE *in)
{
    static const char name[] = "content-length:";
    Header header = {.length = NO_LENGTH};
    size_t matched = 0;
    bool line_is_empty = true;
    for (int byte; (byte = getc(in)) != EOF;) {
        if (byte == '\n' && line_is_empty && header.any_text)
            return header;
        line_is_empty = byte == '\n' || (line_is_empty && byte == '\r');
        header.any_text |= !line_is_empty;
        matched = tolower(byte) == name[matched] ? matched + 1 : tolower(byte) == *name;
        if (!name[matched]) {
            header.length = read_length(in);
            matched = 0;
            line_is_empty = true;
        }
    }
    return (Header){.ended = true};
}

Received lsp_receive(Arena *arena, FILE *in)
{
    Header header = read_header(in);
    if (header.ended)
        return (Received){0};
    if (header.length == NO_LENGTH)
        return (Received){.fault = "the header needs a Content-Length that is a number, and not too large"};
    size_t size = (size_t)header.length;
    char *body = arena_adopt(arena, calloc(1, size + 1));
    if (fread(body, 1, size, in) != size)
        return (Received){0};
    json_error_t error;
    json_t *json = json_loadb(body, size, JSON_ALLOW_NUL | JSON_DECODE_ANY, &error);
    /* Neovim passes on the stray bytes of a file as they are. */
    if (!json && json_error_code(&error) == json_error_invalid_utf8)
        json = json_loads(unicode_valid(arena, body), JSON_ALLOW_NUL | JSON_DECODE_ANY, &error);
    return (Received){json, json ? NULL : unicode_valid(arena, error.text)};
}

bool lsp_send(FILE *out, json_t *message)
{
    json_object_set_new(message, "jsonrpc", json_string("2.0"));
    char *body = json_dumps(message, JSON_COMPACT);
    if (!body)
        out_of_memory();
    fprintf(out, "Content-Length: %zu\r\n\r\n", strlen(body));
    fputs(body, out);
    free(body);
    json_decref(message);
    return fflush(out) == 0;
}
