/* All three compilers write "file:line: error: text", some with a column. A message that a beginner often meets is
 * replaced by advice, the same for each compiler, and any other is passed on. Notes are left out, since they lead into
 * the macros of karel.h, and so is all that a linker says beyond the names that it lacks. */
#include "compiler/c/parts.h"

#include "runtime/text/tongues.h"

#include <ctype.h>
#include <stdlib.h>

static bool says(const char *text, const char *words)
{
    return strstr(text, words) != NULL;
}

static void consider(Arena *arena, Spelling *spelling, const char *key, const char *shown)
{
    spelling_consider(spelling, text_loose_key(arena, key), shown);
}

/* A command, by any of its names; or else a name of the program's own, or of the library's. */
static const char *name_meant(Arena *arena, const CTokens *tokens, const CToken *name)
{
    Spelling spelling = {.typed = text_loose_key(arena, name->text)};
    bool called = c_token_is(name + 1, "(");
    for (const CToken *token = tokens->first; token < tokens->end; token++) {
        if (!token->name || token->name == name->name || c_token_is(token + 1, "(") != called)
            continue;
        bool is_declared = token[-1].name || c_token_is(token - 1, "*");
        if (is_declared || (!called && token < name))
            consider(arena, &spelling, token->text, token->text);
    }
    for (const CCommand *command = c_commands; command->name; command++) {
        const char *shown = arena_printf(arena, "%s%s", command->name, called ? "" : "()");
        consider(arena, &spelling, command->name, shown);
        if (called || c_token_is(name + 1, ";")) {
            consider(arena, &spelling, command->short_name, shown);
            for (Tongue tongue = 0; tongue < TONGUE_COUNT && command->language == KAREL_LANGUAGE_KAREL; tongue++)
                consider(arena, &spelling, tongue_prose(arena, tongue, command->word), shown);
        }
    }
    for (const CFunction *function = c_functions; called && function->name; function++)
        consider(arena, &spelling, function->name, function->name);
    return spelling.meant;
}

static void advise_including(const char *header, Diagnostics *diagnostics)
{
    report_help(diagnostics, _("put this line at the top: #include <%s>"), header);
}

/* The header that has this command, constant or type; or NULL. */
static const char *header_with(Arena *arena, const char *name)
{
    for (int i = 0; !starts_with(c_header_name(i), "karel"); i++) {
        const char *text = c_header_text(c_header_name(i));
        if (says(text, arena_printf(arena, "#define %s ", name)) || says(text, arena_printf(arena, " %s;", name)))
            return c_header_name(i);
    }
    return c_command_named(name) ? "karel.h" : NULL;
}

static void advise_on_unknown_name(const CTokens *tokens, const CToken *name, Diagnostics *diagnostics)
{
    const char *shown = span_quote(diagnostics->arena, name->span);
    bool called = c_token_is(name + 1, "(");
    if (c_command_named(name->text) && !called) {
        report_error(diagnostics, name->span, _("a command needs parentheses after its name"));
        report_suggestion(diagnostics, arena_printf(diagnostics->arena, "%s()", name->text));
        return;
    }
    report_error(diagnostics, name->span,
                 called ? _("there is no command or function '%s'") : _("the name '%s' is not known here"), shown);
    const char *meant = name_meant(diagnostics->arena, tokens, name);
    const char *header = header_with(diagnostics->arena, name->text);
    if (header)
        advise_including(header, diagnostics);
    else if (c_token_is(name, "karel_turn_right"))
        report_help(diagnostics, _("Karel turns only left: write a function that does so three times"));
    else if (meant)
        report_suggestion(diagnostics, meant);
    else if (c_token_is(name + 1, "="))
        report_help(diagnostics, _("a new variable needs its type before it, as in: int %s = 0;"), shown);
    else if (name[1].name && name[1].line == name->line)
        report_help(diagnostics,
                    _("a variable has a type such as int, double or char, and a text is an array of char"));
    else if (!called)
        report_help(diagnostics, _("a variable is known only below its declaration, and inside the same { }"));
}

static void advise_on_main(const CTokens *tokens, const Source *source, Diagnostics *diagnostics)
{
    const CToken *main = c_tokens_definition(tokens, "main", NAME_FUNCTION);
    const CToken *own = c_tokens_definition(tokens, "karel_main", NAME_FUNCTION);
    const CToken *blamed = main ? main : own;
    const char *message =
        main ? _("a robot's program starts in karel_main, not in main") : _("the program has no place to start");
    report_error(diagnostics, blamed ? blamed->span : (Span){.source = source}, "%s", message);
    report_help(diagnostics, "%s",
                main && own ? _("give this function another name, or remove it")
                            : _("begin the main function with exactly this: 'void karel_main(void)'"));
    if (main && !own && c_token_is(main - 1, "int"))
        report_help(diagnostics, _("it returns nothing, so leave out 'return 0;'"));
}

/* Whether the braces explain an error on this line. */
static bool advise_on_braces(const CTokens *tokens, int line, Diagnostics *diagnostics)
{
    int open = 0;
    const CToken *outside = NULL;
    for (const CToken *token = tokens->first; token < tokens->end; token++) {
        open += c_token_is(token, "{") - c_token_is(token, "}");
        if (outside || open > 0 || token->line != line || token[-1].name)
            continue;
        if (open < 0 || c_command_named(token->text) || c_token_among(token, "if else while for return"))
            outside = token;
    }
    if (outside) {
        report_error(diagnostics, outside->span, _("this stands outside every function"));
        report_help(diagnostics, _("commands belong between the { and } of a function; is there a } too many above?"));
        return true;
    }
    if (open <= 0 || line < tokens->end[-1].line)
        return false;
    report_error(diagnostics, tokens->end[-1].span, _("the program ends before every { has its }"));
    /* After a } at the margin, the one that is missing is further up. */
    Span last_line = span_whole_line(tokens->end[-1].span);
    if (open == 1 && *last_line.start != '}')
        report_fix(diagnostics, span_at_end(last_line), "\n}");
    return true;
}

static bool advise_on_arguments(const CTokens *tokens, int line, Diagnostics *diagnostics)
{
    for (const CToken *token = tokens->first; token < tokens->end; token++)
        if (token->line == line && c_command_named(token->text) && !c_token_is(token + 2, ")")) {
            report_error(diagnostics, token->span, _("a command takes nothing between its parentheses"));
            report_help(diagnostics, _("to repeat it, put it in a for loop"));
            return true;
        }
    return false;
}

/* C takes a function that it has not been told of for one on ints. */
static bool own_passes_for_int(const CToken *function)
{
    for (const CToken *token = function - 2; token < function[1].next; token++)
        if (c_token_among(token, "double float long"))
            return false;
    return c_token_among(function - 1, "int void");
}

/* gcc and clang know most of the library by heart, and call it rightly all the same. */
static bool library_passes_for_int(const CFunction *function, bool by_libtcc)
{
    const char *const forgotten[] = {"atol",  "atof",  "strtol",  "strtod",   "strtok",
                                     "fopen", "fgets", "bsearch", "difftime", NULL};
    if (!by_libtcc)
        return word_index(function->name, forgotten) < 0;
    bool wide_result = strchr(function->result, '*') || says(function->result, "long");
    return !wide_result && !says(function->result, "double") && !says(function->parameters, "double") &&
           !says(function->parameters, "float");
}

/* For a function that is called with no declaration above. It is an error if the call would go wrong. False if the
 * function is not known. */
static bool advise_on_undeclared_call(const CTokens *tokens, const CToken *name, bool by_libtcc,
                                      Diagnostics *diagnostics)
{
    const CToken *below = c_tokens_definition(tokens, name->text, NAME_FUNCTION);
    const CFunction *in_library = below ? NULL : c_function_named(name->text);
    if (!below && !in_library && !c_command_named(name->text))
        return false;
    const char *text = arena_printf(diagnostics->arena, _("'%s' is used before C has been told of it"), name->text);
    bool goes_wrong = below && by_libtcc && !own_passes_for_int(below);
    if (goes_wrong || (in_library && !library_passes_for_int(in_library, by_libtcc)))
        report_error(diagnostics, name->span, "%s", text);
    else
        report_warning(diagnostics, name->span, "%s", text);
    if (below)
        report_note(diagnostics, below->span, _("C reads from the top, so move this function above its first use"));
    else
        advise_including(in_library ? c_header_of(in_library) : "karel.h", diagnostics);
    return true;
}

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
    const CTokens *tokens;
    bool failed;
    Diagnostics *diagnostics;
    Message held; /* one from a header of ours, until a line of the program's is known for it */
} Log;

/* Takes ":12" off the end of the place. 0 if it has none. */
static int take_number(char *place)
{
    char *colon = strrchr(place, ':');
    if (!colon || !colon[1] || colon[1 + strspn(colon + 1, "0123456789")])
        return 0;
    *colon = '\0';
    return MAX(1, (int)strtol(colon + 1, NULL, 10));
}

/* The program's name is passed over first, since it may hold anything. */
static Message parse(const Log *log, const char *row)
{
    static const char *const marks[] = {": error: ", ": fatal error: ", ": warning: ", ": note: "};
    const char *name = starts_with(row, "<string>:") ? "<string>" : log->source->name;
    bool own = starts_with(row, name) && row[strlen(name)] == ':';
    row += own ? strlen(name) : 0;
    for (const char *mark = row; (mark = strstr(mark, ": ")); mark++)
        for (Kind kind = 0; kind < NO_MESSAGE; kind++) {
            if (!starts_with(mark, marks[kind]))
                continue;
            char *place = arena_copy(log->arena, row, (size_t)(mark - row));
            int last = take_number(place);
            int before = take_number(place);
            /* The rest is source that a compiler shows under its message. */
            if (!last || isspace((unsigned char)*row) || (kind <= FATAL_ERROR && !log->failed))
                return (Message){.kind = NO_MESSAGE};
            const char *file = own ? NULL : place;
            const char *text = mark + strlen(marks[kind]);
            if (before)
                return (Message){kind, file, before, last, text};
            return (Message){kind, file, last, 0, text};
        }
    return (Message){.kind = NO_MESSAGE};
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

/* One message for a line is enough, and the others mostly follow from it. */
static bool is_explained(const Log *log, int line, bool error)
{
    ARRAY_EACH (Diagnostic *, each, log->diagnostics->list)
        if ((*each)->span.source == log->source && span_line((*each)->span) == line &&
            (!error || (*each)->severity == SEVERITY_ERROR))
            return true;
    return false;
}

/* Compilers count the columns of tabs and accents in different ways, so past those it is the whole line. */
static Span span_of_message(const Log *log, Message message)
{
    if (message.file)
        return span_of_file(log->arena, arena_printf(log->arena, "%s:%d", file_base_name(message.file), message.line));
    Span line = {0};
    Span last = {.source = log->source};
    for (int number = 0; number < message.line && source_next_line(log->source, &line); number++)
        last = line;
    int plain = 0;
    while (plain < span_length(last) && isprint((unsigned char)last.start[plain]))
        plain++;
    for (const CToken *token = log->tokens->first; message.column <= plain && token < log->tokens->end; token++)
        if (token->line == message.line && token->span.start - last.start == message.column - 1)
            return token->span;
    return last.start ? span_trim(last) : last;
}

static bool may_end_statement(const CToken *token)
{
    if (!c_token_is(token, ")"))
        return !c_token_among(token, "; { } else do");
    const CToken *opening = token[-1].next == token + 1 ? token - 1 : token[-1].inside;
    return !opening || !c_token_among(opening - 1, "if while for switch") || opening[-1].closes_do;
}

/* A compiler may notice only on the next line. Returns the token that it should have followed, or NULL. */
static const CToken *before_missing_semicolon(const Log *log, Message message)
{
    const char *met = strstr(message.text, "(got ");
    met = met ? met : strstr(message.text, " before ");
    met = met ? first_quoted(log->arena, met) : "";
    const CToken *at_line_end = NULL;
    for (const CToken *token = log->tokens->first; token < log->tokens->end && token->line <= message.line; token++) {
        const CToken *next = token + 1;
        if (!may_end_statement(token))
            continue;
        bool may_be_command = !*met || says(met, "karel_");
        bool is_met = c_token_is(next, met) || (may_be_command && c_command_named(next->text));
        bool is_complete = token->kind != TOKEN_SIGN || c_token_among(token, ") ] ++ --");
        bool starts_anew = c_token_is(next, "}") || (next->name && !token->name);
        if (next->line == message.line && is_complete && is_met && (next->line > token->line || starts_anew))
            return token;
        if (token->line == message.line && next->line != token->line)
            at_line_end = token;
    }
    return at_line_end;
}

static bool is_undeclared_call(const char *text)
{
    return says(text, "undeclared function") || (says(text, "implicit") && says(text, "function"));
}

/* False if it has no advice. */
static bool advise_on_name(const Log *log, Message message, const CToken *name)
{
    const char *text = message.text;
    if (is_undeclared_call(text)) {
        if (!(log->failed && c_command_named(name->text)) &&
            advise_on_undeclared_call(log->tokens, name, !message.column, log->diagnostics))
            return message.kind == WARNING;
        if (!log->failed)
            return false;
    } else if (c_token_is(name, "karel_main") && says(text, " types for ")) {
        advise_on_main(log->tokens, log->source, log->diagnostics);
        return true;
    } else if (!says(text, "undeclared")) {
        return false;
    }
    advise_on_unknown_name(log->tokens, name, log->diagnostics);
    return true;
}

/* libtcc reads on to the next quote, lines below, and all that a compiler says after that is noise. */
static bool advise_on_open_literal(const Log *log, Message message)
{
    for (const CToken *token = log->tokens->first; token < log->tokens->end && token->line <= message.line; token++) {
        bool is_literal = token->kind == TOKEN_STRING || token->kind == TOKEN_CHARACTER;
        if (!is_literal || (token->text[1] && token->span.end[-1] == *token->text))
            continue;
        if (!is_explained(log, token->line, true))
            report_error(log->diagnostics, token->span, _("the %c that closes this is missing"), *token->text);
        return true;
    }
    return false;
}

static bool has_its_if(const CTokens *tokens, const CToken *otherwise)
{
    for (const CToken *token = otherwise; token >= tokens->first; token--)
        if (c_token_is(token, "if") && token + 1 < otherwise && token[1].next->after == otherwise)
            return true;
    return false;
}

/* What is wrong from this token on, where libtcc's own words would not tell a beginner; or NULL. */
static const char *misshapen(const Log *log, const char *text, const CToken *token)
{
    bool wants_a_start = says(text, "identifier expected") || says(text, "expected expression") || says(text, "'else'");
    if (wants_a_start && c_token_is(token, "else") && !has_its_if(log->tokens, token))
        return _("this 'else' has no 'if'; is there a ';' too many above, or are { } missing?");
    if (c_token_is(token, "for") && c_token_is(token + 1, "(") &&
        !c_token_is(c_tokens_seek(token + 2, token[1].next, ";"), ";"))
        return _("the three parts of a 'for' have ';' between them, as in: for (int i = 0; i < 4; i++)");
    bool cannot_assign = says(text, "lvalue expected") || says(text, "array type");
    if (cannot_assign && token->name && c_token_is(token + 1, "=") && token[2].kind == TOKEN_STRING)
        return _("= cannot put a text into an array; use strcpy, from string.h");
    return NULL;
}

static bool advise_on_form(const Log *log, Message message)
{
    const char *text = message.text;
    if (advise_on_open_literal(log, message) || advise_on_braces(log->tokens, message.line, log->diagnostics))
        return true;
    for (const CToken *token = log->tokens->first; token < log->tokens->end && token->line <= message.line; token++) {
        const char *mistake = token->line == message.line ? misshapen(log, text, token) : NULL;
        if (mistake) {
            report_error(log->diagnostics, token->span, "%s", mistake);
            return true;
        }
    }
    if (says(text, "macro") && (says(text, "too many arg") || says(text, "takes just 0")))
        return advise_on_arguments(log->tokens, message.line, log->diagnostics);
    const CToken *unended = says(text, "expected") && says(text, "';'") ? before_missing_semicolon(log, message) : NULL;
    if (!unended)
        return false;
    report_error(log->diagnostics, span_at_end(unended->span), _("a ';' is missing here"));
    report_fix(log->diagnostics, span_at_end(unended->span), ";");
    return true;
}

static const char *standard_header_names(Arena *arena)
{
    Stream names = {0};
    for (int i = 0; !starts_with(c_header_name(i), "karel"); i++)
        stream_printf(&names, "%s%s", i ? ", " : "", c_header_name(i));
    return stream_close(&names, arena);
}

static bool advise(const Log *log, Message message)
{
    const char *header = missing_header(log->arena, message.text);
    if (header) {
        report_error(log->diagnostics, span_of_message(log, (Message){.line = message.line}),
                     _("there is no header '%s'"), header);
        report_help(log->diagnostics, _("these are always there: karel.h, %s"), standard_header_names(log->arena));
        return true;
    }
    if (says(message.text, "variable inner length")) {
        report_error(log->diagnostics, span_of_message(log, message),
                     _("this is not supported: only the first length of an array parameter can be a variable"));
        report_help(log->diagnostics, _("give the others as fixed numbers, as in: int grid[][20]"));
        return true;
    }
    const char *quoted = first_quoted(log->arena, message.text);
    const CToken *name = c_tokens_find(log->tokens, quoted, message.line);
    name = name ? name : c_tokens_find(log->tokens, quoted, 0);
    return (message.kind != WARNING && advise_on_form(log, message)) || (name && advise_on_name(log, message, name));
}

static void report_message(const Log *log, Message message)
{
    if (message.file && log->diagnostics->errors) /* A header only suffers from those. */
        return;
    if (says(message.text, "might return no value") || says(message.text, "'return' with no value"))
        return; /* slips.c knows better than libtcc. */
    if (message.kind == WARNING && says(message.text, "missing terminating"))
        return; /* An error follows. */
    bool may_be_error = message.kind != WARNING || is_undeclared_call(message.text);
    if (!message.file && (is_explained(log, message.line, may_be_error) || advise(log, message)))
        return;
    Span span = span_of_message(log, message);
    const char *option = strstr(message.text, " [-W");
    char *text = arena_copy(log->arena, message.text, option ? (size_t)(option - message.text) : strlen(message.text));
    for (char *inner; (inner = strstr(text, "karel_do_"));) /* which is what a command's macro calls */
        memmove(inner + strlen("karel_"), inner + strlen("karel_do_"), strlen(inner) - strlen("karel_do_") + 1);
    if (message.kind == WARNING)
        report_warning(log->diagnostics, span, "%s", text);
    else
        report_error(log->diagnostics, span, "%s", text);
}

static void report_missing(const Log *log, const char *symbol)
{
    const CToken *name = c_tokens_find(log->tokens, symbol, 0);
    if (name && !c_token_is(name, "karel_main") && !is_explained(log, name->line, true))
        advise_on_unknown_name(log->tokens, name, log->diagnostics);
}

/* What a linker's row says, as data. */
static void read_link_error(Arena *arena, const char *row, CReport *report)
{
    const char *lld = strstr(row, "undefined symbol: ");
    const char *ld = strstr(row, "undefined reference to ");
    if (lld || ld) {
        const char *name = lld ? lld + strlen("undefined symbol: ") : first_quoted(arena, ld);
        report->starts_wrongly |= strcmp(name, "karel_main") == 0;
        ARRAY_PUSH(arena, report->missing, name);
    }
    report->starts_wrongly |= says(row, "multiple definition of `main'") || says(row, "duplicate symbol: main");
    report->too_large |= says(row, "relocation truncated");
}

/* The program's line that has the #include, if the row names it; else 0. */
static int line_of_include(const Log *log, const char *row)
{
    const char *from = strstr(row, " from ");
    Message place = parse(log, arena_printf(log->arena, "%s note: ", from ? from + strlen(" from ") : ""));
    return place.kind == NOTE && !place.file ? place.line : 0;
}

static void report_held(Log *log)
{
    if (log->held.kind != NO_MESSAGE)
        report_message(log, log->held);
    log->held.kind = NO_MESSAGE;
}

/* An error in one of our headers comes from the program: from the line that uses a macro, which a note then names, or
 * else from what stands above the #include. */
static void take_message(Log *log, Message message, int included_at)
{
    const char *file = message.file ? file_base_name(message.file) : "";
    if (message.kind == NOTE) {
        if (message.file)
            return;
        log->held.line = message.line;
        log->held.column = message.column;
    }
    report_held(log);
    if (message.kind == NOTE)
        return;
    if (c_header_text(file))
        log->held = (Message){message.kind, NULL, MAX(1, included_at), 0, message.text};
    else
        report_message(log, message);
}

/* False if the compiler lacks one of its own headers. */
static bool read_log(Log *log, CReport *report)
{
    int included_at = 0;
    const Source *rows = source_of_text(log->arena, "", report->log ? report->log : "");
    for (Span row = {0}; source_next_line(rows, &row) && !diagnostics_full(log->diagnostics);) {
        const char *text = arena_copy(log->arena, row.start, strcspn(row.start, "\r\n"));
        Message message = parse(log, text);
        const char *header = message.kind <= FATAL_ERROR ? missing_header(log->arena, message.text) : NULL;
        if (header && c_header_text(header))
            return false;
        if (message.kind != NO_MESSAGE)
            take_message(log, message, included_at);
        else if (line_of_include(log, text))
            included_at = line_of_include(log, text);
        else if (log->failed && !isspace((unsigned char)*text))
            read_link_error(log->arena, text, report);
    }
    report_held(log);
    return true;
}

bool c_report_what_is_known(const Source *source, const CReport *given, Diagnostics *diagnostics)
{
    if (!given->failed && !(given->log && *given->log))
        return false;
    Arena *arena = diagnostics->arena;
    int errors = diagnostics->errors;
    CTokens tokens = c_tokens(arena, source);
    CReport report = *given;
    Log log = {arena, source, &tokens, report.failed, diagnostics, .held.kind = NO_MESSAGE};
    if (!read_log(&log, &report))
        return false;
    if (report.starts_wrongly)
        advise_on_main(&tokens, source, diagnostics);
    if (report.too_large)
        report_error(diagnostics, (Span){.source = source}, _("the program's arrays are too large"));
    ARRAY_EACH (const char *, name, report.missing)
        report_missing(&log, *name);
    pasted_explain(source, diagnostics);
    return diagnostics->errors > errors;
}

void c_report(const Source *source, const CReport *report, Diagnostics *diagnostics)
{
    c_report_what_is_known(source, report, diagnostics);
    if (!report->failed || diagnostics->errors)
        return;
    const char *cause = report->missing.count ? report->missing.items[0] : report->log;
    report_error(diagnostics, (Span){.source = source}, _("libtcc cannot compile the program: %s"),
                 span_quote(diagnostics->arena, span_before(span_of_text(cause ? cause : ""), '\n')));
}
