/* From C as people save and paste it to C that a compiler takes. Outside literals and comments, a no-break space is a
 * space and a zero-width one is nothing. A curly quote or a dash cannot be told from the right one on the screen, and
 * no other compiler would take it, so that is one error, with a repair for the whole text. */
#include "compiler/c/parts.h"

/* A region stands between the declaration of its tables and their definition. */
static const char TABLES[] = "static const struct karel_region karel_tables_";

/* The -O C of release 0.1.0 is the plain program, which first asks each of its regions to do the work. Those regions
 * were written for another engine, so they are emptied, and decline. Later releases guard theirs with #if. */
static const Source *without_old_regions(Arena *arena, const Source *source)
{
    if (!strstr(source->text, TABLES))
        return source;
    Stream text = {0};
    int region_lines = 0;
    for (Span line = {0}; source_next_line(source, &line); stream_byte(&text, '\n')) {
        bool names_tables = starts_with(line.start, TABLES);
        if (region_lines == 1)
            stream_printf(&text, "%.*s { return false; }", span_length(line), line.start);
        else if (region_lines == 0 && !names_tables)
            stream_write(&text, line.start, (size_t)span_length(line));
        if (names_tables)
            region_lines = region_lines == 0;
        else if (region_lines > 0)
            region_lines++;
    }
    return source_of_text(arena, source->name, stream_close(&text, arena));
}

/* Word's line end, a form feed and their kin end a line of a Source. Inside a literal they are text, so they are put
 * back there, and a backslash joins the lines. */
static const Source *with_literals_as_typed(Arena *arena, const Source *source)
{
    const char *saved = source->as_saved;
    if (!saved || saved == source->text)
        return source;
    Stream text = {0};
    const char *saved_end = strchr(saved, '\0');
    while (saved_end > saved && strchr("\r\n\x1A", saved_end[-1]))
        saved_end--;
    const char *line_end = saved + line_size(saved);
    for (const char *at = saved; at < saved_end;) {
        CTokenKind kind;
        const char *end = c_scan(at, saved_end, &kind);
        bool is_closed = end > at + 1 && end[-1] == *at;
        bool is_literal = is_closed && (kind == TOKEN_STRING || kind == TOKEN_CHARACTER);
        if (!is_literal && !starts_with(at, "/*"))
            end = MIN(end, MAX(line_end, at + 1));
        while (at < end) {
            if (at < line_end) {
                stream_byte(&text, *at++);
                continue;
            }
            int size = line_end_size(at);
            if (is_literal && !strchr("\r\n", *at))
                stream_printf(&text, "%.*s\\", size, at);
            stream_byte(&text, '\n');
            at += MAX(size, 1);
            line_end = at + line_size(at);
        }
    }
    return source_of_text(arena, source->name, stream_close(&text, arena));
}

static const char *with_plain_blanks(Arena *arena, const Source *source)
{
    Stream text = {0};
    for (const char *at = source->text; at < source->end;) {
        CTokenKind kind;
        const char *end = c_scan(at, source->end, &kind);
        bool stays = kind == TOKEN_STRING || kind == TOKEN_CHARACTER || unicode_is_ascii(at, end);
        for (const char *next = at; !stays && at < end; at = next) {
            int character = unicode_next(&next, end);
            if (unicode_is_blank(character))
                stream_byte(&text, ' ');
            else if (!unicode_is_invisible(character))
                stream_write(&text, at, (size_t)(next - at));
        }
        stream_write(&text, at, (size_t)(end - at));
        at = end;
    }
    return stream_close(&text, arena);
}

/* Something that a word processor put in place of what was typed. */
typedef struct {
    Span span;
    const char *typed; /* or NULL, if there is no such thing here */
    Span sign;         /* the first character that is wrong */
    const char *right_sign;
} Substitute;

/* The literal may open or close with a curly quote, or both. One inside it, as in “it’s”, is text. */
static Substitute find_curly_literal(Arena *arena, const Source *source, const char *start, char quote)
{
    const char *inside = start;
    unicode_next(&inside, source->end);
    Substitute found = {{source, start, inside}, .right_sign = arena_printf(arena, "%c", quote)};
    found.sign = found.span;
    found.typed = *start == quote ? NULL : found.right_sign;
    for (const char *at = inside, *next = at; *at && *at != '\n'; at = next) {
        int character = unicode_next(&next, source->end);
        if (character == '\\' && *next && *next != '\n')
            unicode_next(&next, source->end);
        if (character != quote && unicode_plain_form(character) != quote)
            continue;
        if (*start == quote)
            found.sign = (Span){source, at, next};
        found.span.end = next;
        found.typed = arena_printf(arena, "%c%.*s%c", quote, (int)(at - inside), inside, quote);
        break;
    }
    return found;
}

static Substitute find_substitute(Arena *arena, Span token, CTokenKind kind)
{
    static const struct {
        int character;
        const char *typed;
    } signs[] = {{u'…', "..."}, {u'≤', "<="}, {u'≥', ">="}, {u'≠', "!="}, {u'×', "*"}, {u'→', "->"}};
    const char *at = token.start;
    int character = unicode_next(&at, token.end);
    if (kind == TOKEN_STRING || kind == TOKEN_CHARACTER) {
        bool closed = token.end > at && token.end[-1] == character;
        return closed ? (Substitute){0} : find_curly_literal(arena, token.source, token.start, (char)character);
    }
    if (kind != TOKEN_SIGN || character < 0x80)
        return (Substitute){0};
    char plain = unicode_plain_form(character);
    if (plain == '"' || plain == '\'')
        return find_curly_literal(arena, token.source, token.start, plain);
    const char *typed = NULL;
    if (plain == '-') /* n-- becomes one dash too. */
        typed = *at && strchr(";),]", *at) ? "--" : "-";
    for (int i = 0; i < COUNT_OF(signs); i++)
        if (signs[i].character == character)
            typed = signs[i].typed;
    return (Substitute){token, typed, token, typed};
}

/* A compiler does not read the words of these lines, or of #if 0. */
static const char *after_prose(const Source *source, const char *at)
{
    const char *end = NULL;
    if (starts_with(at, "#if 0"))
        end = strstr(at, "#e");
    else if (starts_with(at, "#error") || starts_with(at, "#warning") || starts_with(at, "#pragma"))
        end = strchr(at, '\n');
    else
        return at;
    return end ? end : source->end;
}

static bool refuse_substitutes(const Source *source, Diagnostics *diagnostics)
{
    Arena *arena = diagnostics->arena;
    Substitute first = {0};
    const char *repaired_until = NULL;
    Stream repair = {0};
    for (const char *at = after_prose(source, source->text); at < source->end; at = after_prose(source, at)) {
        CTokenKind kind;
        Span token = {source, at, c_scan(at, source->end, &kind)};
        Substitute found = find_substitute(arena, token, kind);
        at = found.typed ? found.span.end : token.end;
        if (!found.typed)
            continue;
        if (first.typed)
            stream_write(&repair, repaired_until, (size_t)(found.span.start - repaired_until));
        else
            first = found;
        stream_put(&repair, found.typed);
        repaired_until = at;
    }
    if (!first.typed)
        return false;
    report_error(diagnostics, first.sign, _("C does not know the sign %s: write %s in its place"),
                 span_quote(arena, first.sign), first.right_sign);
    report_help(diagnostics, _("word processors, slides and chats put in such signs by themselves"));
    Fix fix = {{source, first.span.start, repaired_until}, stream_close(&repair, arena), _("Put in the plain signs")};
    ARRAY_PUSH(arena, diagnostics->latest->fixes, fix);
    pasted_explain(source, diagnostics);
    return true;
}

const char *c_prepare(const Source *source, Diagnostics *diagnostics)
{
    bool is_ascii = unicode_is_ascii(source->text, source->end);
    if (!is_ascii && refuse_substitutes(source, diagnostics))
        return NULL;
    Arena *scratch = arena_new();
    CTokens tokens = c_tokens(scratch, source);
    if (tokens.balanced) {
        warn_of_slips(&tokens, diagnostics);
        warn_of_formats(&tokens, diagnostics);
    }
    arena_free(scratch);
    source = without_old_regions(diagnostics->arena, with_literals_as_typed(diagnostics->arena, source));
    return is_ascii ? source->text : with_plain_blanks(diagnostics->arena, source);
}
