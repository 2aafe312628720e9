/* Commenting out. Each line gets marks of its own, so that any of them can be brought back alone. */
#include "tools/edit/cards.h"

typedef struct {
    const char *open, *close;
} Marks;

static Marks marks_of(const ProgramLanguage *language)
{
    if (language == IN_ROBOTIN)
        return (Marks){"(", ")"};
    return (Marks){language == IN_C ? "// " : "; ", ""};
}

/* Without its marks; or with no start, if it is not all a comment. Robotín's nest, and `depth` goes from line to line.
 */
static Span uncommented(Span code, Marks marks, int *depth)
{
    size_t length = strcspn(marks.open, " ");
    bool is_karels_other = *marks.open == ';' && *code.start == '#';
    if (strncmp(code.start, marks.open, length) != 0 && !is_karels_other)
        return (Span){0};
    if (!*marks.close) {
        code.start += length + (code.start + length < code.end && code.start[length] == ' ');
        return code;
    }
    for (const char *at = code.start; at < code.end - 1; at++) {
        *depth += (*at == '(') - (*at == ')');
        if (*depth <= 0)
            return (Span){0};
    }
    --*depth;
    return code.end[-1] == ')' ? (Span){code.source, code.start + 1, code.end - 1} : (Span){0};
}

/* NULL if a line's marks are to go, and it has none. */
static const char *remarked(Arena *arena, Span lines, Marks marks, bool adds)
{
    Stream out = {0};
    bool fits = true;
    int depth = 0;
    const char *done = lines.start;
    Span line = span_whole_line(span_at_start(lines));
    do {
        Span code = span_trim(line);
        if (span_length(code) == 0)
            continue;
        Span kept = adds ? code : uncommented(code, marks, &depth);
        fits = kept.start != NULL;
        if (fits)
            stream_printf(&out, "%.*s%s%.*s%s", (int)(code.start - done), done, adds ? marks.open : "",
                          span_length(kept), kept.start, adds ? marks.close : "");
        done = code.end;
    } while (fits && line.end < lines.end && source_next_line(lines.source, &line));
    stream_write(&out, done, (size_t)(lines.end - done));
    const char *text = stream_close(&out, arena);
    return fits ? text : NULL;
}

Change edit_comment(Arena *arena, Span selection, const ProgramLanguage *language)
{
    if (selection.end > selection.start && selection.end[-1] == '\n')
        selection.end--;
    Span lines = {selection.source, span_whole_line(span_at_start(selection)).start,
                  span_whole_line(span_at_end(selection)).end};
    const char *text = remarked(arena, lines, marks_of(language), false);
    if (!text)
        text = remarked(arena, lines, marks_of(language), true);
    return (Change){range_of(lines), text, range_of(lines).start + (int)strlen(text)};
}
