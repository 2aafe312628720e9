/* Moodle cleans this HTML, so it is a few kinds of tag, and letters are written as themselves. */
#include "tools/school/grade/online_text.h"

#include "runtime/base/words.h"

#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

static bool is_one_of(const char *word, size_t length, const char *const *words)
{
    for (; *words; words++)
        if (strlen(*words) == length && strncasecmp(word, *words, length) == 0)
            return true;
    return false;
}

static bool at_line_start(const Stream *out)
{
    return out->size == 0 || out->text[out->size - 1] == '\n';
}

/* Returns what comes after the tag. A line end there is only the HTML's own layout. */
static const char *take_tag(const char *at, Stream *out)
{
    static const char *const blocks[] = {"p", "div", "pre", "li", "tr", "h1", "h2", "h3", "h4", "h5", "body", NULL};
    const char *name = at + 1 + (at[1] == '/');
    size_t length = strcspn(name, " \r\n/>");
    bool is_break = is_one_of(name, length, (const char *const[]){"br", NULL});
    bool is_block = is_one_of(name, length, blocks);
    if (is_break || (is_block && !at_line_start(out)))
        stream_byte(out, '\n');
    at += strcspn(at, ">");
    at += *at == '>';
    return is_break || is_block ? at + strspn(at, "\r\n") : at;
}

static const char *take_entity(const char *at, Stream *out)
{
    static const char *const entities[][2] = {
        {"&nbsp;", " "}, {"&lt;", "<"}, {"&gt;", ">"}, {"&amp;", "&"}, {"&quot;", "\""}};
    for (int i = 0; i < COUNT_OF(entities); i++)
        if (starts_with(at, entities[i][0])) {
            stream_put(out, entities[i][1]);
            return at + strlen(entities[i][0]);
        }
    char *end = NULL;
    long long number = at[1] != '#' ? 0 : strtoll(at + 2 + (at[2] == 'x'), &end, at[2] == 'x' ? 16 : 10);
    if (number <= 0 || number > UINT16_MAX || *end != ';') {
        stream_byte(out, '&');
        return at + 1;
    }
    utf8proc_uint8_t letter[4];
    stream_write(out, letter, (size_t)utf8proc_encode_char((int)number, letter));
    return end + 1;
}

Bytes online_text(Arena *arena, const char *html)
{
    Stream out = {0};
    const char *body = strstr(html, "<body");
    for (const char *at = body ? body : html; *at;)
        if (*at == '<')
            at = take_tag(at, &out);
        else if (*at == '&')
            at = take_entity(at, &out);
        else
            stream_byte(&out, *at++);
    return stream_close_bytes(&out, arena);
}
