/* Splits the value of a pattern's key into words. Blanks and commas only part them. */
#include "runtime/base/min_max.h"
#include "runtime/text/messages.h"
#include "runtime/text/unicode.h"
#include "tools/school/pattern/parser.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

typedef enum { CHARACTER_GAP, CHARACTER_DIGIT, CHARACTER_LETTER, CHARACTER_OTHER } CharacterKind;

static CharacterKind next_kind(const char **at, const char *end)
{
    int character = unicode_next(at, end);
    if (character == ',' || unicode_is_blank(character) || unicode_is_invisible(character))
        return CHARACTER_GAP;
    if (character >= '0' && character <= '9')
        return CHARACTER_DIGIT;
    return unicode_is_word(character) ? CHARACTER_LETTER : CHARACTER_OTHER;
}

static const char *skip(const char *at, const char *end, CharacterKind kind)
{
    for (const char *next = at; next < end && next_kind(&next, end) == kind;)
        at = next;
    return at;
}

void words_next(PatternParser *parser)
{
    const char *end = parser->value.end;
    const char *start = skip(parser->word.end, end, CHARACTER_GAP);
    const char *at = start;
    CharacterKind kind = at < end ? next_kind(&at, end) : CHARACTER_OTHER;
    parser->previous = parser->word;
    parser->word = (Span){parser->value.source, start, kind == CHARACTER_OTHER ? at : skip(at, end, kind)};
    parser->text = span_loose_key(parser->arena, parser->word);
}

void words_start(PatternParser *parser, Span value, const char *example)
{
    parser->value = value;
    parser->example = example;
    parser->word = (Span){value.source, value.start, value.start};
    words_next(parser);
}

bool words_take(PatternParser *parser, const char *text)
{
    if (strcmp(parser->text, text) != 0)
        return false;
    words_next(parser);
    return true;
}

bool words_take_number(PatternParser *parser, int *number)
{
    if (*parser->text < '0' || *parser->text > '9')
        return false;
    long long value = strtoll(parser->text, NULL, 10);
    *number = (int)MIN(value, INT_MAX);
    words_next(parser);
    return true;
}

int letter_of(int character)
{
    int small = character >= 'A' && character <= 'Z' ? character - 'A' + 'a' : character;
    return small >= 'a' && small <= 'z' && !strchr("xov", small) ? small - 'a' + 1 : NO_LETTER;
}

bool words_range(PatternParser *parser, const char *wanted, int *from, int *to)
{
    Span first = parser->word;
    if (!words_take_number(parser, from))
        return words_expected(parser, wanted);
    *to = *from;
    if (words_take(parser, "-") && !words_take_number(parser, to))
        return words_expected(parser, _("a number"));
    return *from <= *to || report_error(parser->reader.diagnostics, words_since(parser, first),
                                        _("the smaller number comes first: %d-%d"), *to, *from);
}

bool words_expected(PatternParser *parser, const char *wanted)
{
    Diagnostics *diagnostics = parser->reader.diagnostics;
    if (span_length(parser->word) > 0)
        report_error(diagnostics, parser->word, _("'%s' does not belong here; expected: %s"),
                     span_quote(parser->arena, parser->word), wanted);
    else
        report_error(diagnostics, parser->word, _("the line ends too soon; expected: %s"), wanted);
    report_help(diagnostics, _("write it like '%s'"), parser->example);
    return false;
}

bool words_end(PatternParser *parser)
{
    return span_length(parser->word) == 0 || words_expected(parser, _("the end of the line"));
}

Span words_since(const PatternParser *parser, Span first)
{
    return (Span){first.source, first.start, parser->previous.end};
}

bool parser_has_room(PatternParser *parser, Span where)
{
    if (++parser->rules == MOST_PATTERN_RULES + 1)
        report_error(parser->reader.diagnostics, where, _("a pattern may have at most %d keys, parts and arrows"),
                     MOST_PATTERN_RULES);
    return parser->rules <= MOST_PATTERN_RULES;
}
