#include "compiler/front/karel_syntax.h"

#include <stdlib.h>

enum { TAB_WIDTH = 4 };

#define ACTION(constant, name, word, ...) {word, LINE_ACTION, constant},
#define SENSE(constant, name, word, ...) {word, .value = (constant)},

const Keyword karel_whole_lines[] = {
    ACTION_TABLE(ACTION, NO_ROW, ACTION) /* and then: */
    {"VLEVO VBOK", LINE_ACTION, ACTION_TURN_LEFT},
    {"OPAKUJ", LINE_REPEAT, FOREVER},
    {"RYCHLE", LINE_HURRY, 0},
    {"POMALU", LINE_SLOW, 0},
    {"KONEC", LINE_END, 0},
    {"KONEC JINAK", LINE_ELSE, 0},
    {"KONEC, JINAK", LINE_ELSE, 0},
    {"KONEC,JINAK", LINE_ELSE, 0},
    {"JINAK", LINE_ELSE, 0},
    {0},
};

const Keyword karel_first_words[] = {
    {"PRIKAZ", LINE_DEFINE, 0}, {"OPAKUJ", LINE_REPEAT, 0}, {"DOKUD", LINE_WHILE, 0},
    {"KDYZ", LINE_IF, 0},       {"AZ", LINE_UNTIL, 0},      {0},
};

const Keyword karel_senses[] = {SENSE_TABLE(SENSE, NO_ROW, SENSE){0}};

static const char IS[] = "je ", IS_NOT[] = "neni ";

const Keyword *karel_keyword(const Keyword *table, const char *key, size_t length)
{
    for (; table->word; table++)
        if ((*table->word | 0x20) == *key && strlen(table->word) == length &&
            strncasecmp(table->word, key, length) == 0)
            return table;
    return NULL;
}

static const char *skip_verb(const char *condition)
{
    if (starts_with(condition, IS))
        return condition + strlen(IS);
    return starts_with(condition, IS_NOT) ? condition + strlen(IS_NOT) : condition;
}

/* condition: ("JE" | "NENI")? sense */
static bool read_condition(const char *text, Meaning *meaning)
{
    meaning->negated = starts_with(text, IS_NOT);
    text = skip_verb(text);
    const Keyword *sense = karel_keyword(karel_senses, text, strlen(text));
    meaning->value = sense ? sense->value : 0;
    return sense != NULL;
}

/* count: digit+ ("-"? "KRAT")? */
static bool read_count(const char *text, Meaning *meaning)
{
    if (*text < '0' || *text > '9')
        return false;
    char *rest = NULL;
    long long count = strtoll(text, &rest, 10);
    meaning->value = (int)count;
    return count <= MOST_REPEATS && (!*rest || strcmp(rest + strspn(rest, " -"), "krat") == 0);
}

Meaning karel_meaning(const char *loose_key)
{
    if (!*loose_key)
        return (Meaning){.kind = LINE_NONE};
    const Keyword *whole = karel_keyword(karel_whole_lines, loose_key, strlen(loose_key));
    if (whole)
        return (Meaning){.kind = whole->kind, .value = whole->value};
    size_t length = strcspn(loose_key, " ");
    const Keyword *first = karel_keyword(karel_first_words, loose_key, length);
    if (!first)
        return (Meaning){.kind = LINE_NAME};
    const char *rest = loose_key + length + (loose_key[length] == ' ');
    Meaning meaning = {.kind = first->kind};
    if (first->kind == LINE_DEFINE)
        return meaning;
    bool is_sound = first->kind == LINE_REPEAT ? read_count(rest, &meaning) : read_condition(rest, &meaning);
    return is_sound ? meaning : (Meaning){.kind = LINE_NAME, .resembles = first->kind};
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

Line karel_line(Arena *scratch, Span text, int number)
{
    const char *comment = comment_start(text);
    Span code = span_trim((Span){text.source, text.start, comment});
    Line line = {.place = {code, number}, .has_comment = comment < text.end};
    KeyRoom room;
    if (span_length(code) > 0)
        line.meaning = karel_meaning(unicode_loose_key_in(&room, scratch, code.start, code.end));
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
    Meaning completed = karel_meaning(arena_printf(scratch, "%skrat", span_loose_key(scratch, line->place.span)));
    if (completed.kind == LINE_REPEAT)
        line->meaning = completed;
    return completed.kind == LINE_REPEAT;
}

Span karel_operand(Span statement)
{
    while (statement.start < statement.end && !unicode_is_blank(unicode_next(&statement.start, statement.end)))
        continue;
    return span_trim(statement);
}
