#include "compiler/emit/c_text.h"

#include "compiler/emit/c_library.h"

#include <stb_ds.h>

enum { LONGEST_NAME = 60 };

#define SPACED_NAME(type, name, parameters) #name " "

/* C's keywords to C23, what compilers predefine or call on their own, the loops' counters, and what a learner may soon
 * include. */
static const char reserved[] =
    " alignas alignof asm auto bool break case char const constexpr continue default defined do double else enum extern"
    " false float for goto if inline int long nullptr register restrict return short signed sizeof static static_assert"
    " struct switch thread_local true typedef typeof typeof_unqual union unsigned void volatile while"
    " main linux unix i386 alloca asprintf vasprintf va_start va_end va_copy va_arg va_list i j k"
    " assert div errno gamma getline index isinf isnan j0 j1 jn offsetof random remove rename rewind select signal"
    " size_t stderr stdin stdout system y0 y1 yn " EACH_C_FUNCTION(SPACED_NAME);

#define C_NAME(constant, name, ...) [constant] = #name,
const char *const c_action_names[] = {EACH_ACTION(C_NAME)};
const char *const c_sense_names[] = {EACH_SENSE(C_NAME)};

const char *c_comment_text(Arena *arena, const char *start, const char *end)
{
    const char *text = unicode_printable(arena, start, end);
    if (!strpbrk(text, "*?"))
        return text;
    char *safe = arena_alloc(arena, 2 * strlen(text) + 1);
    for (char *to = safe; *text; text++) {
        *to++ = *text;
        if (strncmp(text, "/*", 2) == 0 || strncmp(text, "*/", 2) == 0 || strncmp(text, "?\?/", 3) == 0)
            *to++ = ' ';
    }
    return safe;
}

void c_write_string(Stream *out, const char *start, const char *end)
{
    stream_byte(out, '"');
    for (const char *at = start; at < end;) {
        const char *here = at;
        int character = unicode_next(&at, end);
        bool may_start_trigraph = character == '?' && here > start && here[-1] == '?';
        if (character == '\n')
            stream_put(out, "\\n");
        else if (character == '"' || character == '\\' || may_start_trigraph)
            stream_printf(out, "\\%c", character);
        else if (unicode_is_printable(character))
            stream_write(out, here, (size_t)(at - here));
        else
            for (; here < at; here++)
                stream_printf(out, "\\%03o", (unsigned char)*here);
    }
    stream_byte(out, '"');
}

const char *c_string(Arena *arena, const char *start, const char *end)
{
    Stream stream = {0};
    c_write_string(&stream, start, end);
    return stream_close(&stream, arena);
}

const char *c_counter_name(Arena *arena, int loops_outside)
{
    static const char *const letters[] = {"i", "j", "k"};
    return loops_outside < COUNT_OF(letters) ? letters[loops_outside] : arena_printf(arena, "i%d", loops_outside + 1);
}

static const char *plain_name(Arena *arena, Span name)
{
    char plain[LONGEST_NAME + 1] = "";
    int length = 0;
    for (const char *at = span_loose_key(arena, name); *at && length < LONGEST_NAME; at++)
        if ((*at >= 'a' && *at <= 'z') || (*at >= '0' && *at <= '9'))
            plain[length++] = *at;
        else if (length > 0 && plain[length - 1] != '_')
            plain[length++] = '_';
    if (length > 0 && plain[length - 1] == '_')
        plain[--length] = '\0';
    if (length == 0)
        return "procedure";
    bool like_a_counter = *plain == 'i' && !plain[1 + strspn(plain + 1, "0123456789")];
    bool taken = *plain <= '9' || like_a_counter || strstr(reserved, arena_printf(arena, " %s ", plain)) ||
                 starts_with(plain, "karel_") || starts_with(plain, "robotin_");
    return arena_printf(arena, "%s%s", taken ? "do_" : "", plain);
}

void c_name_procedures(Arena *arena, Tree *tree)
{
    struct {
        const char *key;
        int value; /* the last number tried after this name */
    } *used = NULL;
    ARRAY_EACH (Procedure *, each, tree->procedures) {
        char *plain = (char *)plain_name(arena, (*each)->name);
        char *name = plain;
        while (shgeti(used, name) >= 0)
            name = arena_printf(arena, "%s_%d", plain, ++shgetp(used, plain)->value);
        shput(used, name, 1);
        (*each)->c_name = name;
    }
    shfree(used);
    tree->main->c_name = "karel_main";
}

enum { INDENT = 4, FIRST_ECHO_COLUMN = 44, LAST_ECHO_COLUMN = 68, WIDEST_PADDED_ECHO = 30 };

void writer_open(Writer *writer)
{
    writer->stream = (Stream){0};
    writer->line = 1;
}

void writer_row(Writer *writer, Place source, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    if (writer->bare) {
        if (writer->line_file && source.line)
            stream_printf(&writer->stream, "#line %d %s\n", source.line, writer->line_file);
        stream_vprintf(&writer->stream, format, arguments);
        stream_byte(&writer->stream, '\n');
    } else {
        ARRAY_PUSH(writer->arena, writer->paragraph,
                   (Row){writer->indent * INDENT, arena_vprintf(writer->arena, format, arguments), source});
    }
    va_end(arguments);
    writer->line++;
}

static void flush(Writer *writer)
{
    Stream *out = &writer->stream;
    int column = FIRST_ECHO_COLUMN;
    int echo_width = 0;
    ARRAY_EACH (const Row, row, writer->paragraph) {
        Span echo = row->source.span;
        int needed = row->indent + text_width(row->code) + 1;
        int width = unicode_width(echo.start, echo.end);
        if (echo.start && needed <= LAST_ECHO_COLUMN)
            column = MAX(column, (needed + INDENT - 1) / INDENT * INDENT);
        echo_width = MAX(echo_width, width <= WIDEST_PADDED_ECHO ? width : 0);
    }
    ARRAY_EACH (const Row, row, writer->paragraph) {
        if (writer->line_file && row->source.line)
            stream_printf(out, "#line %d %s\n", row->source.line, writer->line_file);
        stream_printf(out, "%*s%s", *row->code ? row->indent : 0, "", row->code);
        if (writer->echoes && row->source.span.start) {
            const char *echo = c_comment_text(writer->arena, row->source.span.start, row->source.span.end);
            stream_printf(out, "%*s/* %s%*s */", MAX(1, column - row->indent - text_width(row->code)), "", echo,
                          MAX(0, echo_width - text_width(echo)), "");
        }
        stream_byte(out, '\n');
    }
    writer->paragraph.count = 0;
}

void writer_end_paragraph(Writer *writer)
{
    writer_line(writer, "%s", "");
    flush(writer);
}

char *writer_close(Writer *writer)
{
    flush(writer);
    char *text = stream_close(&writer->stream, writer->arena);
    if (writer->stream.size >= 2 && text[writer->stream.size - 2] == '\n')
        text[writer->stream.size - 1] = '\0';
    return text;
}
