#include "tools/edit/habits.h"

#include "runtime/base/stream.h"
#include "runtime/text/unicode.h"

#include <string.h>

enum { MOST_ROWS_READ = 300, USUAL_STEP = 2, WIDEST_STEP = 8, TAB_STEP = WIDEST_STEP + 1 };

static const char *const accented[][2] = {
    {"POLOZ", "POLOŽ"}, {"PRIKAZ", "PŘÍKAZ"}, {"KDYZ", "KDYŽ"},   {"AZ", "AŽ"},         {"NENI", "NENÍ"},
    {"ZED", "ZEĎ"},     {"ZNACKA", "ZNAČKA"}, {"ZAPAD", "ZÁPAD"}, {"VYCHOD", "VÝCHOD"}, {"NOVY", "NOVÝ"},
};

static const char *with_accents(Span word)
{
    size_t length = (size_t)span_length(word);
    for (int i = 0; i < COUNT_OF(accented); i++)
        if (strlen(accented[i][0]) == length && strncasecmp(accented[i][0], word.start, length) == 0)
            return accented[i][1];
    return NULL;
}

/* 1 for keywords with accents, -1 for some that lack theirs, and 0 for those that have none. */
static int accent_vote(Span keywords)
{
    if (!unicode_is_ascii(keywords.start, keywords.end))
        return 1;
    for (; span_length(keywords) > 0; keywords = karel_operand(keywords))
        if (with_accents(span_before(keywords, ' ')))
            return -1;
    return 0;
}

LetterCase letter_case_of(Span statement)
{
    if (*statement.start >= 'a')
        return CASE_LOWER;
    Span word = span_before(statement, ' ');
    for (const char *at = word.start; at < word.end; at++)
        if (*at >= 'a' && *at <= 'z')
            return CASE_TITLE;
    return CASE_UPPER;
}

/* By how many spaces the body is indented more than its opener, or TAB_STEP; 0 if that is not clear. */
static int step_vote(const BlockRow *opener, const BlockRow *body)
{
    Span outer = span_indentation(row_span(opener));
    Span inner = span_indentation(row_span(body));
    int more = span_length(inner) - span_length(outer);
    if (more == 1 && inner.end[-1] == '\t')
        return TAB_STEP;
    return more > 0 && more <= WIDEST_STEP && inner.end[-1] == ' ' ? more : 0;
}

static int most_voted(const int *votes, int count, int usual)
{
    for (int i = 0; i < count; i++)
        usual = votes[i] > votes[usual] ? i : usual;
    return usual;
}

Habits habits_find(Arena *arena, const Blocks *blocks)
{
    int accents = 0;
    int cases[CASE_COUNT] = {0};
    int steps[TAB_STEP + 1] = {0};
    int read = 0;
    for (const BlockRow *row = blocks->rows; row < blocks->rows_end && read < MOST_ROWS_READ; row++) {
        LineKind kind = row->line->meaning.kind;
        read += kind != LINE_NONE;
        if (row->opener && kind != LINE_NONE && !role_outdents(row->role))
            steps[step_vote(row->opener, row)]++;
        if (kind == LINE_NONE || kind == LINE_NAME || (kind == LINE_DEFINE && blocks->dictionary))
            continue;
        accents += accent_vote(kind == LINE_DEFINE ? span_before(row_span(row), ' ') : row_span(row));
        cases[letter_case_of(row_span(row))]++;
    }
    steps[0] = 0;
    int step = most_voted(steps, COUNT_OF(steps), USUAL_STEP);
    return (Habits){accents >= 0, (LetterCase)most_voted(cases, CASE_COUNT, CASE_UPPER),
                    step == TAB_STEP ? "\t" : arena_printf(arena, "%*s", step, "")};
}

const char *habits_spell(Arena *arena, Habits habits, Span words)
{
    Stream out = {0};
    for (Span rest = words; rest.start < rest.end;) {
        Span word = span_before(rest, ' ');
        const char *text = habits.accents ? with_accents(word) : NULL;
        text = text ? text : span_copy(arena, word);
        if (habits.letter_case != CASE_UPPER)
            text = unicode_key(arena, text, strchr(text, '\0'));
        stream_printf(&out, "%s%s", text, word.end < rest.end ? " " : "");
        rest.start = word.end + (word.end < rest.end);
    }
    char *spelt = stream_close(&out, arena);
    if (habits.letter_case == CASE_TITLE && *spelt)
        *spelt = *words.start;
    return spelt;
}
