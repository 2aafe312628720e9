#include "runtime/base/words.h"

#include "runtime/base/stream.h"

#include <stdbool.h>
#include <string.h>

const char *const *split_words(Arena *arena, const char *text, const char *separators)
{
    Texts words = {0};
    for (const char *at = text ? text : ""; *at; at += strspn(at, separators)) {
        char *word = arena_alloc(arena, strlen(at) + 1);
        char *end = word;
        for (bool quoted = false; *at && (quoted || !strchr(separators, *at)); at++)
            if (*at == '"')
                quoted = !quoted;
            else
                *end++ = *at;
        if (end > word)
            ARRAY_PUSH(arena, words, word);
    }
    ARRAY_PUSH(arena, words, NULL);
    return words.items;
}

int word_index(const char *word, const char *const *words)
{
    for (int i = 0; words[i]; i++)
        if (strcmp(word, words[i]) == 0)
            return i;
    return -1;
}

const char *texts_joined(Arena *arena, Texts texts, const char *separator)
{
    Stream out = {0};
    for (int i = 0; i < texts.count; i++)
        stream_printf(&out, "%s%s", i ? separator : "", texts.items[i]);
    return stream_close(&out, arena);
}
