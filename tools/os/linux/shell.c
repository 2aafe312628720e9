#include "tools/os/shell.h"

#include "runtime/base/stream.h"

#include <ctype.h>
#include <string.h>

static bool needs_quotes(const char *word)
{
    for (const char *at = word; *at; at++)
        if (!isalnum((unsigned char)*at) && !strchr("-_./,=+:", *at))
            return true;
    return !*word;
}

const char *shell_command(Arena *arena, Paths words)
{
    Stream line = {0};
    ARRAY_EACH (const char *, word, words) {
        const char *quote = needs_quotes(*word) ? "'" : "";
        stream_printf(&line, "%s%s", word == words.items ? "" : " ", quote);
        for (const char *at = *word; *at; at++)
            stream_printf(&line, *at == '\'' ? "'\\'%c" : "%c", *at);
        stream_put(&line, quote);
    }
    return stream_close(&line, arena);
}
