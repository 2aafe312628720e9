#include "compiler/front/front.h"
#include "compiler/front/karel_syntax.h"

#include <stdlib.h>

enum { TAB_WIDTH = 4 };

static bool read_condition(Tongue tongue, const char *text, Meaning *meaning)
{
    const Keyword *sense = condition_take(tongue, &text, &meaning->negated);
    meaning->value = sense ? sense->value : 0;
    return sense && !*text;
}

/* count: digit+ ("-"? "KRAT")? */
static bool read_count(Tongue tongue, const char *text, Meaning *meaning)
{
    if (*text < '0' || *text > '9')
        return false;
    char *rest = NULL;
    long long count = strtoll(text, &rest, 10);
    meaning->value = (int)count;
    const char *end = *rest ? after_words(rest + strspn(rest, " -"), karel_times->said[tongue]) : rest;
    return count <= MOST_REPEATS && end && !*end;
}

Meaning line_meaning(Tongue tongue, const char *loose_key)
{
    if (!*loose_key)
        return (Meaning){.kind = LINE_NONE};
    const char *rest = loose_key;
    const Keyword *whole = keyword_take(karel_whole_lines, tongue, &rest);
    if (whole && !*rest)
        return (Meaning){.kind = whole->kind, .value = whole->value};
    rest = loose_key;
    const Keyword *first = keyword_take(karel_first_words, tongue, &rest);
    if (!first || (*rest && *rest != ' '))
        return (Meaning){.kind = LINE_NAME};
    rest += *rest == ' ';
    Meaning meaning = {.kind = first->kind};
    if (first->kind == LINE_DEFINE)
        return meaning;
    bool is_sound = (first->kind == LINE_REPEAT ? read_count : read_condition)(tongue, rest, &meaning);
    return is_sound ? meaning : (Meaning){.kind = LINE_NAME, .resembles = first->kind};
}

const char *karel_statement(Arena *arena, Tongue tongue, Meaning meaning)
{
    for (const Keyword *whole = karel_whole_lines; *whole->said; whole++)
        if (whole->kind == meaning.kind && whole->value == meaning.value)
            return whole->said[tongue];
    const Keyword *first = karel_first_words;
    while (first->kind != meaning.kind)
        first++;
    if (meaning.kind == LINE_DEFINE)
        return first->said[tongue];
    if (meaning.kind == LINE_REPEAT)
        return arena_printf(arena, "%s %d", first->said[tongue], meaning.value);
    return arena_printf(arena, "%s %s", first->said[tongue],
                        condition_text(arena, tongue, (Sense)meaning.value, meaning.negated));
}

static const char *comment_start(Span text)
{
    const char *first = text.start + strcspn(text.start, ";#\n");
    if (first >= text.end)
        return text.end;
    bool after_blank = true;
    for (const char *at = text.start; at < text.end;) {
        if (*at == ';' || (*at == '#' && after_blank))
            return at;
        int character = unicode_next(&at, text.end);
        if (!unicode_is_invisible(character))
            after_blank = unicode_is_blank(character);
    }
    return text.end;
}

Line karel_line(Arena *scratch, Tongue tongue, Span text, int number)
{
    const char *comment = comment_start(text);
    Span code = span_trim((Span){text.source, text.start, comment});
    Line line = {.place = {code, number}, .has_comment = comment < text.end};
    KeyRoom room;
    if (span_length(code) > 0)
        line.meaning = line_meaning(tongue, unicode_loose_key_in(&room, scratch, code.start, code.end));
    if (line.meaning.kind == LINE_NONE && line.has_comment)
        line.place.span = span_trim((Span){text.source, comment + 1, text.end});
    return line;
}

int line_indentation(const Line *line)
{
    int width = 0;
    for (const char *at = line->place.span.start; at > line->place.span.source->text && at[-1] != '\n'; at--)
        width += at[-1] == '\t' ? TAB_WIDTH : (at[-1] & 0xC0) != 0x80;
    return width;
}

bool karel_take_dashed_count(Arena *scratch, Line *line)
{
    if (line->meaning.resembles != LINE_REPEAT)
        return false;
    Meaning completed =
        line_meaning(TONGUE_CS, arena_printf(scratch, "%skrat", span_loose_key(scratch, line->place.span)));
    if (completed.kind == LINE_REPEAT)
        line->meaning = completed;
    return completed.kind == LINE_REPEAT;
}

static Span first_word(Span text)
{
    const char *end = text.start;
    for (const char *next = end; next < text.end && !unicode_is_blank(unicode_next(&next, text.end));)
        end = next;
    return (Span){text.source, text.start, end};
}

static Span after_first_word(Span text)
{
    return span_trim((Span){text.source, first_word(text).end, text.end});
}

Span karel_operand(Span statement)
{
    Span operand = after_first_word(statement);
    /* HASTA QUE is one keyword. */
    bool has_que =
        span_length(operand) > 0 && after_words(statement.start, "HASTA") && after_words(operand.start, "QUE");
    return has_que ? after_first_word(operand) : operand;
}

Span line_keywords(const Line *line)
{
    return line->meaning.kind == LINE_DEFINE ? first_word(line->place.span) : line->place.span;
}

const char *line_keywords_in(Arena *arena, const Line *line, Tongue tongue)
{
    const char *statement = karel_statement(arena, tongue, line->meaning);
    bool is_counted = line->meaning.kind == LINE_REPEAT && line->meaning.value != FOREVER;
    if (!is_counted || strchr("0123456789-", line->place.span.end[-1]))
        return statement;
    return arena_printf(arena, "%s%s%s", statement, tongue == TONGUE_CS ? "-" : " ", karel_times->said[tongue]);
}

/* Whether it is all keywords and punctuation, like "KDYŽ … JINAK", and so no name. */
static bool is_only_keywords(Arena *arena, const char *czech)
{
    const char *key = text_loose_key(arena, czech);
    for (bool negated = false; *key;) {
        const char *after_not = after_words(key, karel_not->said[TONGUE_CS]);
        if (condition_take(TONGUE_CS, &key, &negated) || keyword_take(karel_whole_lines, TONGUE_CS, &key) ||
            keyword_take(karel_first_words, TONGUE_CS, &key))
            continue;
        if (after_not)
            key = after_not;
        else if (unicode_is_word(unicode_next(&key, strchr(key, '\0'))))
            return false;
    }
    return true;
}

const char *karel_in_tongue(Arena *arena, const char *czech, Tongue tongue)
{
    if (tongue == TONGUE_CS)
        return czech;
    const Source *source = source_of_text(arena, "", czech);
    Stream out = {0};
    const char *done = source->text;
    for (Span text = {0}; source_next_line(source, &text);) {
        Line line = karel_line(arena, TONGUE_CS, text, 0);
        Span words = line_keywords(&line);
        const char *code = span_copy(arena, words);
        bool is_name = line.meaning.kind == LINE_NAME;
        if (line.meaning.kind == LINE_NONE || (is_name && !is_only_keywords(arena, code)))
            continue;
        stream_write(&out, done, (size_t)(words.start - done));
        stream_put(&out, is_name ? tongue_prose(arena, tongue, code) : line_keywords_in(arena, &line, tongue));
        done = words.end;
    }
    stream_put(&out, done);
    return stream_close(&out, arena);
}
