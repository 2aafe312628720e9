#include "runtime/text/text.h"

#include <stdlib.h>

KeyLine key_line(Span line)
{
    Span name = span_before(line, ':');
    KeyLine key = {.line = line, .name = span_trim(name)};
    if (name.end < line.end)
        key.value = span_trim((Span){line.source, name.end + 1, line.end});
    return key;
}

Span key_plain_value(Span value)
{
    value = span_trim(span_before(span_before(value, ';'), '#'));
    const char *inside = value.start;
    if (inside == value.end || !unicode_is_quote(unicode_next(&inside, value.end)))
        return value;
    for (const char *at = inside; at < value.end;) {
        const char *here = at;
        if (unicode_is_quote(unicode_next(&at, value.end)))
            return at == value.end ? span_trim((Span){value.source, inside, here}) : value;
    }
    return value;
}

const char *key_as_written(Arena *arena, const char *name)
{
    char *written = arena_text(arena, name);
    for (char *at = written; (at = strpbrk(at, ":\r\n"));)
        *at = '_';
    return written;
}

const char *key_get(Arena *arena, const Source *source, const char *name)
{
    name = key_as_written(arena, name);
    const char *wanted = unicode_key(arena, name, strchr(name, '\0'));
    KeyRoom room;
    for (Span line = {0}; source_next_line(source, &line);) {
        KeyLine key = key_line(line);
        if (key.value.start && strcmp(unicode_key_in(&room, arena, key.name.start, key.name.end), wanted) == 0)
            return span_copy(arena, key.value);
    }
    return NULL;
}

bool key_is_first(Span name, Span *first, Diagnostics *diagnostics)
{
    if (!first->start) {
        *first = name;
        return true;
    }
    report_error(diagnostics, name, _("'%s' is given twice"), span_quote(diagnostics->arena, name));
    report_note(diagnostics, *first, _("it was first given here"));
    return false;
}

bool key_read_number(const char *name, Span value, int most, int *number, Diagnostics *diagnostics)
{
    const char *digits = span_loose_key(diagnostics->arena, value);
    long long given = digits[strspn(digits, "0123456789")] ? 0 : strtoll(digits, NULL, 10);
    if (given < 1 || given > most)
        return report_error(diagnostics, value, _("'%s' takes a whole number from %d to %d"), name, 1, most);
    *number = (int)given;
    return true;
}

int key_read_choice(const char *name, Span word, const char *const *choices, Diagnostics *diagnostics)
{
    const char *typed = span_loose_key(diagnostics->arena, word);
    int choice = word_index(typed, choices);
    if (choice >= 0)
        return choice;
    const char *list = texts_joined(diagnostics->arena, texts_of(choices), ", ");
    report_error(diagnostics, word, _("'%s' takes only these words: %s"), name, list);
    report_suggestion(diagnostics, spelling_nearest(typed, choices));
    return -1;
}
