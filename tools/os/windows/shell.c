/* Both shells know double quotes. But PowerShell takes a first word that starts with one for a mere text, and between
 * them it expands $name, as cmd does %name%. In such words only the signs themselves are quoted: C:\My" "class. */
#include "tools/os/shell.h"

#include "runtime/base/stream.h"

#include <string.h>

static const char SIGNS[] = " &|<>^(){},;'@#$%";

/* A backslash before a quote would escape it. */
static void write_quote(Stream *line)
{
    size_t end = line->size;
    for (size_t at = end; at > 0 && line->text[at - 1] == '\\'; at--)
        stream_byte(line, '\\');
    stream_byte(line, '"');
}

static void write_quoted(Stream *line, const char *text, size_t length)
{
    write_quote(line);
    stream_write(line, text, length);
    write_quote(line);
}

static void write_signs_quoted(Stream *line, const char *word)
{
    while (*word) {
        size_t plain = strcspn(word, SIGNS);
        size_t signs = strspn(word + plain, SIGNS);
        stream_write(line, word, plain);
        if (signs)
            write_quoted(line, word + plain, signs);
        word += plain + signs;
    }
}

const char *shell_command(Arena *arena, Paths words)
{
    Stream line = {0};
    ARRAY_EACH (const char *, word, words) {
        stream_put(&line, word == words.items ? "" : " ");
        if (word == words.items || strpbrk(*word, "$%") || (**word && !strpbrk(*word, SIGNS)))
            write_signs_quoted(&line, *word);
        else
            write_quoted(&line, *word, strlen(*word));
    }
    return stream_close(&line, arena);
}
