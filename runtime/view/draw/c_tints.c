/* Syntax colours for C: enough for what karelc writes, and for a learner's first programs. */
#include "runtime/base/words.h"
#include "runtime/run/program.h"
#include "runtime/view/draw/code_row.h"

#include <ctype.h>
#include <string.h>

static const char keywords[][sizeof "karel_forever"] = {
    "bool",   "break",  "case",        "char",         "const",         "continue",  "default", "do",
    "double", "else",   "enum",        "false",        "for",           "if",        "int",     "long",
    "return", "sizeof", "static",      "struct",       "switch",        "true",      "typedef", "unsigned",
    "void",   "while",  "karel_while", "karel_repeat", "karel_forever", "karel_call"};

static const char *after(const char *text, const char *closing)
{
    const char *found = strstr(text, closing);
    return found ? found + strlen(closing) : strchr(text, '\0');
}

static char tint_of_word(const char *start, const char *end)
{
    size_t length = (size_t)(end - start);
    for (int i = 0; i < COUNT_OF(keywords) && length < sizeof *keywords; i++)
        if (keywords[i][0] == *start && !keywords[i][length] && memcmp(keywords[i], start, length) == 0)
            return TINT_KEYWORD;
    if (isdigit((unsigned char)*start))
        return TINT_VALUE;
    return starts_with(start, "karel_") || starts_with(start, "robotin_") ? TINT_ACTION : TINT_NAME;
}

static const char *scan(const char *at, char *tint)
{
    const char *end = at + 1;
    if (*at == '#' || (*at == '/' && (*end == '*' || *end == '/'))) {
        *tint = *at == '#' ? TINT_KEYWORD : TINT_COMMENT;
        return *at == '/' && *end == '*' ? after(end + 1, "*/") : after(end, "\n");
    }
    if (*at == '"') {
        while (*end && *end != '"' && *end != '\n')
            end += *end == '\\' && end[1] ? 2 : 1;
        *tint = TINT_VALUE;
        return end + (*end == '"');
    }
    for (end = at; isalnum((unsigned char)*end) || *end == '_';)
        end++;
    *tint = (char)(end > at ? tint_of_word(at, end) : TINT_PLAIN);
    return end > at ? end : at + 1;
}

const char *c_tints(Arena *arena, const Source *source)
{
    char *tints = arena_alloc(arena, (size_t)(source->end - source->text) + 1);
    for (const char *at = source->text, *end; at < source->end; at = end) {
        char tint = TINT_PLAIN;
        end = scan(at, &tint);
        memset(tints + (at - source->text), tint, (size_t)(end - at));
    }
    return tints;
}
