/* Has a text compiled by another karelc, which gives up its rights before it reads a byte of it. The text and every
 * header that it may include go there, and an image and libtcc's messages come back. */
#include "compiler/c/tokens.h"
#include "tools/box/generator.h"
#include "tools/box/parts.h"
#include "tools/os/message.h"

#include <errno.h>

static bool has_header(const BoxHeaders *headers, const char *name)
{
    ARRAY_EACH (const BoxHeader, header, *headers)
        if (strcmp(header->name, name) == 0)
            return true;
    return false;
}

/* The name in a line such as #include "name", or NULL. */
static const char *included_name(Arena *arena, Span line)
{
    const char *at = line.start + strspn(line.start, " \t");
    if (*at++ != '#')
        return NULL;
    at += strspn(at, " \t");
    if (!starts_with(at, "include"))
        return NULL;
    at += strlen("include");
    at += strspn(at, " \t");
    if (*at != '"' && *at != '<')
        return NULL;
    at += strncmp(at + 1, "./", 2) == 0 ? 3 : 1;
    return arena_copy(arena, at, strcspn(at, "\">\n"));
}

bool box_may_include(Arena *arena, const char *path, const char *folder)
{
    path = file_real_path(arena, path);
    folder = file_real_path(arena, *folder ? folder : ".");
    return path && folder && file_kind(path) == FILE_REGULAR && folder_holds(folder, path);
}

static void add_own_header(Arena *arena, BoxHeaders *headers, const char *folder, const char *name)
{
    if (headers->count == MOST_OWN_HEADERS || has_header(headers, name) || c_header_text(name) ||
        !file_ends_in(name, ENDING_H | ENDING_C))
        return;
    const char *path = arena_printf(arena, "%s/%s", folder, name);
    if (!box_may_include(arena, path, folder))
        return;
    const Source *source = source_load(path, NULL, &(Diagnostics){.arena = arena});
    if (source)
        ARRAY_PUSH(arena, *headers, (BoxHeader){name, source->text});
}

BoxHeaders box_headers_beside(Arena *arena, const Source *source)
{
    BoxHeaders headers = {0};
    const char *folder = file_folder(arena, source->name);
    for (int i = -1; i < headers.count; i++) {
        const Source *includer = i < 0 ? source : source_of_text(arena, "", headers.items[i].text);
        const char *beside = i < 0 ? "" : file_folder_prefix(arena, headers.items[i].name);
        for (Span line = {0}; source_next_line(includer, &line);) {
            const char *name = included_name(arena, line);
            if (!name)
                continue;
            add_own_header(arena, &headers, folder, arena_printf(arena, "%s%s", beside, name));
            add_own_header(arena, &headers, folder, name);
        }
    }
    return headers;
}

/* Each goes before the first text that names it. */
static void write_with_headers(Arena *arena, Stream *out, const char *text, BoxHeaders headers, bool *written)
{
    const char *key = text_loose_key(arena, text);
    for (int i = 0; i < MIN(headers.count, MOST_OWN_HEADERS); i++)
        if (!written[i] && strstr(key, text_loose_key(arena, file_base_name(headers.items[i].name)))) {
            written[i] = true;
            write_with_headers(arena, out, headers.items[i].text, headers, written);
        }
    stream_printf(out, "%s\n", text);
}

const Source *box_whole_source(Arena *arena, const Program *program)
{
    Stream out = {0};
    write_with_headers(arena, &out, program->source->text, boxed_of(program)->options.headers,
                       (bool[MOST_OWN_HEADERS]){0});
    return source_of_text(arena, program->source->name, stream_close(&out, arena));
}

BoxHeaders box_all_headers(Arena *arena, BoxHeaders own)
{
    /* No release has this engine, so C that was written with -O leaves out its optimised part. */
    static const char BEFORE[] = "#define KAREL_LONG_MAX __LONG_MAX__\n#define KAREL_RAND_MAX 2147483647\n"
                                 "#define KAREL_CLOCKS_PER_SEC 1000000L\n#line 1\n";
    static const char AFTER[] = "\n#undef KAREL_ENGINE\n#define KAREL_ENGINE 0\n";
    BoxHeaders headers = {0};
    for (int i = 0; c_header_name(i); i++) {
        const char *name = c_header_name(i);
        ARRAY_PUSH(arena, headers,
                   (BoxHeader){name, arena_printf(arena, "%s%s%s", BEFORE, c_header_text(name), AFTER)});
    }
    ARRAY_EACH (const BoxHeader, header, own)
        ARRAY_PUSH(arena, headers, *header);
    return headers;
}

static void pass_job(Wire *wire, const char **text, BoxHeaders *headers)
{
    pass_text(wire, text);
    PASS_COUNT(wire, *headers);
    ARRAY_EACH (BoxHeader, header, *headers) {
        pass_text(wire, &header->name);
        pass_text(wire, &header->text);
    }
}

static void pass_answer(Wire *wire, Bytes *image, const char **log)
{
    pass_bytes(wire, image);
    pass_text(wire, log);
}

static Bytes compile(Arena *arena, Bytes question)
{
    Wire in = wire_to_receive(arena, question);
    const char *text = NULL;
    BoxHeaders headers = {0};
    pass_job(&in, &text, &headers);
    Wire out = {0};
    if (wire_was_whole(&in)) {
        Stream stream = {0};
        Bytes image = box_generate(arena, text, box_all_headers(arena, headers), &stream);
        const char *log = stream_close(&stream, arena);
        pass_answer(&out, &image, &log);
    }
    return wire_close(&out, arena);
}

const Service box_compiler = {"--box-compiler", compile, .most_bytes = 1 << 30, .most_seconds = 5};

/* A run that fails for want of input says so itself. This is for a program that passes all the same. */
static void warn_of_keyboard(const Source *source, Diagnostics *diagnostics)
{
    CTokens tokens = c_tokens(diagnostics->arena, source);
    for (const CToken *token = tokens.first; token < tokens.end; token++)
        if (c_token_among(token, "scanf getchar") && !c_tokens_definition(&tokens, token->text, NAME_FUNCTION)) {
            report_warning(diagnostics, token->span, _("a check has no keyboard, so this reads nothing there"));
            return;
        }
}

bool box_load(Setup *setup, const Source *source, BoxOptions options)
{
    Diagnostics *diagnostics = &setup->diagnostics;
    setup->program = (Program){.memory = NO_MEMORY, .source = source, .written_in_c = true};
    const char *text = c_prepare(source, diagnostics);
    if (!text)
        return false;
    Wire out = {0};
    pass_job(&out, &text, &options.headers);
    Reply reply = apart_ask(&box_compiler, setup->arena, wire_close(&out, setup->arena));
    errno = reply.why_not_started;
    if (reply.why_not_started)
        return report_file_error(diagnostics, source->name, _("cannot start the built program: %s"));
    Wire in = wire_to_receive(setup->arena, reply.bytes);
    Bytes image = {0};
    CReport report = {0};
    pass_answer(&in, &image, &report.log);
    bool answered = wire_was_whole(&in) && report.log && strlen(report.log) <= MOST_LOG_BYTES;

    int lines = span_line((Span){source, source->end, source->end});
    const Boxed *boxed = answered && image.start ? boxed_load(setup->arena, image, lines, options, &report) : NULL;
    report.failed = !boxed;
    bool has_cause = !image.start || report.missing.count > 0 || report.starts_wrongly || report.too_large;
    if (!answered || (!boxed && !has_cause))
        return report_error(diagnostics, span_of_file(setup->arena, source->name),
                            _("karelc could not get to the end of this C"));
    c_report(source, &report, diagnostics);
    if (boxed && !options.has_keyboard)
        warn_of_keyboard(source, diagnostics);
    if (boxed && !diagnostics->errors)
        boxed_describe(boxed, &setup->program, diagnostics);
    return !diagnostics->errors;
}
