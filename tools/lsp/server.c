/* Messages are handled one at a time, and each is quick, so none is ever cancelled. Errors of the protocol are for
 * whoever writes a client, and are not translated. */
#include "tools/lsp/lsp.h"

#include "runtime/base/version.h"
#include "tools/os/message.h"

#include <stb_ds.h>
#include <stdlib.h>

typedef struct {
    json_t *json;      /* the caller's to free */
    const char *fault; /* why there is none; without either, the input has ended */
} Received;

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
    static const char FIRST_HALF[] = "89abAB";
    static const char SECOND_HALF[] = "cdefCDEF";
    static const char REPLACEMENT[] = {'\\', 'u', 'F', 'F', 'F', 'D'};
    const size_t escape = sizeof REPLACEMENT;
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

/* After a fault, it goes on at the next "Content-Length:", wherever that stands. */
static Received lsp_receive(Arena *arena, FILE *in)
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

/* Frees the message. False if nobody reads any more. */
static bool lsp_send(FILE *out, json_t *message)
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

enum { PARSE_ERROR = -32700, INVALID_REQUEST = -32600, NO_SUCH_METHOD = -32601, INVALID_PARAMS = -32602 };
enum { NOT_INITIALISED = -32002, SYNC_INCREMENTAL = 2, MESSAGE_ERROR = 1 };

static const char *const unit_names[] = {[UNITS_UTF16] = "utf-16", [UNITS_UTF8] = "utf-8", [UNITS_UTF32] = "utf-32"};

typedef struct {
    FILE *out;
    bool initialised, shut_down, done;
    Units units;
    OpenFile **files; /* an stb_ds array */
} Server;

/* A result, or an error's code and text. A notification that went well has neither. */
typedef struct {
    json_t *result;
    int code;
    const char *text;
} Reply;

static void send_message(Server *server, json_t *message)
{
    server->done |= !lsp_send(server->out, message);
}

static void notify(Server *server, const char *method, json_t *params)
{
    send_message(server, json_pack("{ss so}", "method", method, "params", params));
}

static const char *text_at(json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

static Units choose_units(json_t *offered)
{
    for (size_t i = 0; i < json_array_size(offered); i++)
        for (Units units = 0; units < UNITS_COUNT; units++) {
            const char *name = json_string_value(json_array_get(offered, i));
            if (name && strcmp(name, unit_names[units]) == 0)
                return units;
        }
    return UNITS_UTF16;
}

static Reply initialise(Server *server, json_t *params)
{
    server->initialised = true;
    json_t *general = json_object_get(json_object_get(params, "capabilities"), "general");
    server->units = choose_units(json_object_get(general, "positionEncodings"));
    messages_use_language(text_at(params, "locale"));
    json_t *capabilities = lsp_capabilities();
    json_object_update_new(capabilities, json_pack("{ss s{sb si}}", "positionEncoding", unit_names[server->units],
                                                   "textDocumentSync", "openClose", true, "change", SYNC_INCREMENTAL));
    return (Reply){.result = json_pack("{so s{ss ss}}", "capabilities", capabilities, "serverInfo", "name", "karelc",
                                       "version", KARELC_VERSION)};
}

/* Its index, or -1. */
static int find_file(const Server *server, json_t *params)
{
    const char *uri = text_at(json_object_get(params, "textDocument"), "uri");
    for (int i = 0; i < arrlen(server->files); i++)
        if (strcmp(server->files[i]->uri, uri) == 0)
            return i;
    return -1;
}

static const Reply NOT_OPEN = {NULL, INVALID_PARAMS, "textDocument.uri names no open document"};

static void publish(Server *server, const OpenFile *file, json_t *version, json_t *diagnostics)
{
    notify(server, "textDocument/publishDiagnostics",
           json_pack("{ss sO* so}", "uri", file->uri, "version", json_is_integer(version) ? version : NULL,
                     "diagnostics", diagnostics));
}

static void check(Server *server, OpenFile *file, json_t *params)
{
    open_file_analyse(file);
    publish(server, file, json_object_get(json_object_get(params, "textDocument"), "version"), lsp_diagnostics(file));
}

static Reply close_file(Server *server, json_t *params)
{
    int index = find_file(server, params);
    if (index < 0)
        return NOT_OPEN;
    publish(server, server->files[index], NULL, json_array());
    open_file_free(server->files[index]);
    arrdelswap(server->files, index);
    return (Reply){0};
}

static Reply open_file(Server *server, json_t *params)
{
    json_t *document = json_object_get(params, "textDocument");
    OpenFile *file = open_file_new(text_at(document, "uri"), text_at(document, "languageId"), server->units);
    if (!*file->uri || !open_file_change(file, document)) {
        open_file_free(file);
        return (Reply){NULL, INVALID_PARAMS, "textDocument needs a uri and a text"};
    }
    close_file(server, params);
    arrput(server->files, file);
    check(server, file, params);
    return (Reply){0};
}

static Reply change_file(Server *server, json_t *params)
{
    int index = find_file(server, params);
    if (index < 0)
        return NOT_OPEN;
    json_t *changes = json_object_get(params, "contentChanges");
    bool sound = json_is_array(changes);
    for (size_t i = 0; sound && i < json_array_size(changes); i++)
        sound = open_file_change(server->files[index], json_array_get(changes, i));
    check(server, server->files[index], params);
    return sound ? (Reply){0}
                 : (Reply){NULL, INVALID_PARAMS, "each of contentChanges needs a text, and a sound range or none"};
}

static Reply answer(const Server *server, const QueryKind *kind, json_t *params)
{
    int index = find_file(server, params);
    if (index < 0)
        return NOT_OPEN;
    Query query = {server->files[index], .params = params};
    json_t *range = json_object_get(params, "range");
    if (kind->subject == ABOUT_POSITION)
        query.range.start = query.range.end = open_file_offset(query.file, json_object_get(params, "position"));
    else if (kind->subject == ABOUT_RANGE)
        query.range = (Range){open_file_offset(query.file, json_object_get(range, "start")),
                              open_file_offset(query.file, json_object_get(range, "end"))};
    if (query.range.start < 0 || query.range.end < query.range.start)
        return (Reply){NULL, INVALID_PARAMS, "the position or the range is malformed"};
    return (Reply){.result = kind->answer(query)};
}

static Reply handle_request(Server *server, const char *method, json_t *params)
{
    if (strcmp(method, "initialize") == 0)
        return server->initialised ? (Reply){NULL, INVALID_REQUEST, "initialize comes only once"}
                                   : initialise(server, params);
    if (!server->initialised)
        return (Reply){NULL, NOT_INITIALISED, "initialize must come first"};
    if (server->shut_down)
        return (Reply){NULL, INVALID_REQUEST, "only exit may follow shutdown"};
    if (strcmp(method, "shutdown") == 0) {
        server->shut_down = true;
        return (Reply){.result = json_null()};
    }
    for (const QueryKind *kind = lsp_queries; kind->method; kind++)
        if (strcmp(method, kind->method) == 0)
            return answer(server, kind, params);
    return (Reply){NULL, NO_SUCH_METHOD, "there is no such method"};
}

static Reply handle_notification(Server *server, const char *method, json_t *params)
{
    server->done |= strcmp(method, "exit") == 0;
    if (!server->initialised || server->shut_down)
        return (Reply){0};
    if (strcmp(method, "textDocument/didOpen") == 0)
        return open_file(server, params);
    if (strcmp(method, "textDocument/didChange") == 0)
        return change_file(server, params);
    return strcmp(method, "textDocument/didClose") == 0 ? close_file(server, params) : (Reply){0};
}

static void reply_to(Server *server, json_t *id, Reply reply)
{
    send_message(server, reply.result ? json_pack("{sO? so}", "id", id, "result", reply.result)
                                      : json_pack("{sO? s{si ss}}", "id", id, "error", "code", reply.code, "message",
                                                  reply.text));
}

static void handle(Server *server, json_t *message)
{
    json_t *id = json_object_get(message, "id");
    json_t *params = json_object_get(message, "params");
    const char *method = text_at(message, "method");
    bool sound_id = json_is_number(id) || json_is_string(id);
    if (!*method && (json_object_get(message, "result") || json_object_get(message, "error")))
        return;
    if (!*method || (id && !sound_id)) {
        reply_to(server, sound_id ? id : NULL, (Reply){NULL, INVALID_REQUEST, "this is no request or notification"});
    } else if (id) {
        reply_to(server, id, handle_request(server, method, params));
    } else {
        /* A notification can have no reply, so its error goes to the client's log. */
        Reply reply = handle_notification(server, method, params);
        if (reply.code)
            notify(server, "window/logMessage",
                   json_pack("{si so}", "type", MESSAGE_ERROR, "message", json_sprintf("%s: %s", method, reply.text)));
    }
}

bool lsp_serve(FILE *in, FILE *out)
{
    Server server = {.out = out};
    while (!server.done) {
        Arena *arena = arena_new();
        Received received = lsp_receive(arena, in);
        if (received.json)
            handle(&server, received.json);
        else if (received.fault)
            reply_to(&server, NULL, (Reply){NULL, PARSE_ERROR, received.fault});
        else
            server.done = true;
        json_decref(received.json);
        arena_free(arena);
    }
    for (int i = 0; i < arrlen(server.files); i++)
        open_file_free(server.files[i]);
    arrfree(server.files);
    return server.shut_down;
}
