/* All three compilers write "file:line: error: text", some with a column. A message that a beginner often meets is
 * replaced by advice, the same for each compiler, and any other is passed on. Notes are left out, since they lead into
 * the macros of karel.h, and so is all that a linker says beyond the names that it lacks. */
#include "compiler/c/messages.h"

#include "compiler/c/advice.h"
#include "compiler/c/commands.h"
#include "compiler/c/library.h"
#include "runtime/base/min_max.h"
#include "runtime/os/files.h"
#include "runtime/text/messages.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

typedef enum { ERROR, FATAL_ERROR, WARNING, NOTE, NO_MESSAGE } Kind;

typedef struct {
    Kind kind;
    const char *file; /* NULL for the program's own */
    int line, column;
    const char *text;
} Message;

typedef struct {
    Arena *arena;
    const Source *source;
    CTokens tokens;
    const char *log;
    Diagnostics *diagnostics;
    Message held; /* one from a header of ours, until a line of the program's is known for it */
} Reader;

/* Takes ":12" off the end of the place. 0 if it has none. */
static int take_number(char *place)
{
    char *colon = strrchr(place, ':');
    if (!colon || !colon[1] || colon[1 + strspn(colon + 1, "0123456789")])
        return 0;
    *colon = '\0';
    return MAX(1, (int)strtol(colon + 1, NULL, 10));
}

static Message parse(const Reader *reader, const char *row)
{
    static const char *const marks[] = {": error: ", ": fatal error: ", ": warning: ", ": note: "};
    for (Kind kind = 0; kind < NO_MESSAGE; kind++) {
        const char *mark = strstr(row, marks[kind]);
        char *place = mark ? arena_copy(reader->arena, row, (size_t)(mark - row)) : NULL;
        int last = place ? take_number(place) : 0;
        if (!last)
            continue;
        int before = take_number(place);
        bool own = strcmp(place, reader->source->name) == 0 || strcmp(place, "<string>") == 0;
        return (Message){kind, own ? NULL : place, before ? before : last, before ? last : 0,
                         mark + strlen(marks[kind])};
    }
    return (Message){.kind = NO_MESSAGE};
}

static bool says(const char *text, const char *words)
{
    return strstr(text, words) != NULL;
}

static const char *first_quoted(Arena *arena, const char *text)
{
    const char *start = strpbrk(text, "'`\"");
    return start ? arena_copy(arena, start + 1, strcspn(start + 1, "'\"")) : "";
}

/* The header that a message misses, or NULL. */
static const char *missing_header(Arena *arena, const char *text)
{
    const char *end = strstr(text, ": No such file");
    if (end)
        return arena_copy(arena, text, (size_t)(end - text));
    return says(text, "' not found") || says(text, "' file not found") ? first_quoted(arena, text) : NULL;
}

/* The name that a linker misses, or NULL. */
static const char *missing_symbol(Arena *arena, const char *row)
{
    const char *lld = strstr(row, "undefined symbol: ");
    const char *ld = strstr(row, "undefined reference to ");
    return lld ? lld + strlen("undefined symbol: ") : ld ? first_quoted(arena, ld) : NULL;
}

/* One message for a line is enough, and the others mostly follow from it. */
static bool is_explained(const Reader *reader, int line, bool error)
{
    ARRAY_EACH (Diagnostic *, each, reader->diagnostics->list)
        if ((*each)->span.source == reader->source && span_line((*each)->span) == line &&
            (!error || (*each)->severity == SEVERITY_ERROR))
            return true;
    return false;
}

/* Compilers count the columns of tabs and accents in different ways, so past those it is the whole line. */
static Span span_of_message(const Reader *reader, Message message)
{
    if (message.file)
        return span_of_file(reader->arena,
                            arena_printf(reader->arena, "%s:%d", file_base_name(message.file), message.line));
    Span line = {0};
    Span last = {.source = reader->source};
    for (int number = 0; number < message.line && source_next_line(reader->source, &line); number++)
        last = line;
    int plain = 0;
    while (plain < span_length(last) && isprint((unsigned char)last.start[plain]))
        plain++;
    for (const CToken *token = reader->tokens.first; message.column <= plain && token < reader->tokens.end; token++)
        if (token->line == message.line && token->span.start - last.start == message.column - 1)
            return token->span;
    return last.start ? span_trim(last) : last;
}

/* A compiler may notice only on the next line. Returns the token that it should have followed, or NULL. */
static const CToken *before_missing_semicolon(const Reader *reader, Message message)
{
    const char *next = strstr(message.text, "(got ");
    next = next ? next : strstr(message.text, " before ");
    next = next ? first_quoted(reader->arena, next) : "";
    const CToken *last = NULL;
    for (const CToken *token = reader->tokens.first; token < reader->tokens.end && token->line <= message.line;
         token++) {
        bool ends_line = token[1].line != token->line && !strchr(";{}", *token->text);
        bool is_next = c_token_is(token + 1, next) || (says(next, "karel_") && c_is_command(token[1].text));
        if (ends_line && !last && (token->line == message.line || (token[1].line == message.line && is_next)))
            last = token;
    }
    return last;
}

/* These three are false if they have no advice. */
static bool advise_on_name(const Reader *reader, Message message, const CToken *name)
{
    const char *text = message.text;
    if ((says(text, "implicit") || says(text, "undeclared function")) && says(text, "function")) {
        bool failed = says(reader->log, "error") || says(reader->log, "undefined ");
        if (!(failed && c_is_command(name->text)) &&
            advise_on_undeclared_call(reader->tokens, name, !message.column, reader->diagnostics))
            return message.kind == WARNING;
        if (!failed)
            return false;
    } else if (c_token_is(name, "karel_main") && says(text, " types for ")) {
        advise_on_main(reader->tokens, reader->source, reader->diagnostics);
        return true;
    } else if (!says(text, "undeclared")) {
        return false;
    }
    advise_on_unknown_name(reader->tokens, name, reader->diagnostics);
    return true;
}

static bool advise_on_form(const Reader *reader, Message message)
{
    const char *text = message.text;
    if (advise_on_braces(reader->tokens, message.line, reader->diagnostics))
        return true;
    if (says(text, "macro") && (says(text, "too many arg") || says(text, "takes just 0")))
        return advise_on_arguments(reader->tokens, message.line, reader->diagnostics);
    const CToken *unended =
        says(text, "expected") && says(text, "';'") ? before_missing_semicolon(reader, message) : NULL;
    if (unended)
        report_error(reader->diagnostics, unended->span, _("a ';' is missing after this"));
    return unended != NULL;
}

static bool advise(const Reader *reader, Message message)
{
    const char *header = missing_header(reader->arena, message.text);
    if (header) {
        report_error(reader->diagnostics, span_of_message(reader, (Message){.line = message.line}),
                     _("there is no header '%s'"), header);
        report_help(reader->diagnostics, _("these are always there: karel.h, %s"),
                    c_library_header_names(reader->arena));
        return true;
    }
    const char *quoted = first_quoted(reader->arena, message.text);
    const CToken *name = c_tokens_find(reader->tokens, quoted, message.line);
    name = name ? name : c_tokens_find(reader->tokens, quoted, 0);
    return (message.kind != WARNING && advise_on_form(reader, message)) ||
           (name && advise_on_name(reader, message, name));
}

static void report_message(const Reader *reader, Message message)
{
    if (message.file && reader->diagnostics->errors) /* A header only suffers from those. */
        return;
    if (!message.file && (is_explained(reader, message.line, message.kind != WARNING) || advise(reader, message)))
        return;
    Span span = span_of_message(reader, message);
    const char *option = strstr(message.text, " [-W");
    char *text =
        arena_copy(reader->arena, message.text, option ? (size_t)(option - message.text) : strlen(message.text));
    for (char *inner; (inner = strstr(text, "karel_do_"));) /* which is what a command's macro calls */
        memmove(inner + strlen("karel_"), inner + strlen("karel_do_"), strlen(inner) - strlen("karel_do_") + 1);
    if (message.kind == WARNING)
        report_warning(reader->diagnostics, span, "%s", text);
    else
        report_error(reader->diagnostics, span, "%s", text);
}

static void report_link_error(const Reader *reader, const char *row)
{
    const char *symbol = missing_symbol(reader->arena, row);
    const CToken *name = symbol ? c_tokens_find(reader->tokens, symbol, 0) : NULL;
    if (name && !c_token_is(name, "karel_main") && !is_explained(reader, name->line, true))
        advise_on_unknown_name(reader->tokens, name, reader->diagnostics);
}

/* The program's line that has the #include, if the row names it; else 0. */
static int line_of_include(const Reader *reader, const char *row)
{
    const char *from = strstr(row, " from ");
    Message place = parse(reader, arena_printf(reader->arena, "%s note: ", from ? from + strlen(" from ") : ""));
    return place.kind == NOTE && !place.file ? place.line : 0;
}

static void report_held(Reader *reader)
{
    if (reader->held.kind != NO_MESSAGE)
        report_message(reader, reader->held);
    reader->held.kind = NO_MESSAGE;
}

/* An error in one of our headers comes from the program: from the line that uses a macro, which a note then names, or
 * else from what stands above the #include. */
static void take_message(Reader *reader, Message message, int included_at)
{
    const char *file = message.file ? file_base_name(message.file) : "";
    if (message.kind == NOTE) {
        if (message.file)
            return;
        reader->held.line = message.line;
        reader->held.column = message.column;
    }
    report_held(reader);
    if (message.kind == NOTE)
        return;
    if (strcmp(file, "karel.h") == 0 || c_library_has_header(file))
        reader->held = (Message){message.kind, NULL, MAX(1, included_at), 0, message.text};
    else
        report_message(reader, message);
}

bool c_explain(const Source *source, const char *log, Diagnostics *diagnostics)
{
    Arena *arena = diagnostics->arena;
    Diagnostics found = {.arena = arena};
    Reader reader = {arena, source, c_tokens(arena, source), log, &found, .held.kind = NO_MESSAGE};
    advise_on_slips(reader.tokens, &found);
    if (says(log, "multiple definition of `main'") || says(log, "duplicate symbol: main") ||
        says(log, "undefined reference to `karel_main'") || says(log, "undefined symbol: karel_main"))
        advise_on_main(reader.tokens, source, &found);
    if (says(log, "relocation truncated"))
        report_error(&found, (Span){.source = source}, _("the program's arrays are too large"));

    int included_at = 0;
    const Source *rows = source_of_text(arena, "", log);
    for (Span row = {0}; source_next_line(rows, &row) && !diagnostics_full(&found);) {
        const char *text = arena_copy(arena, row.start, strcspn(row.start, "\r\n"));
        Message message = parse(&reader, text);
        const char *header = message.kind <= FATAL_ERROR ? missing_header(arena, message.text) : NULL;
        if (header && c_library_has_header(header))
            return false;
        if (message.kind != NO_MESSAGE)
            take_message(&reader, message, included_at);
        else if (line_of_include(&reader, text))
            included_at = line_of_include(&reader, text);
        else
            report_link_error(&reader, text);
    }
    report_held(&reader);
    diagnostics_append(diagnostics, &found);
    return found.errors > 0;
}
