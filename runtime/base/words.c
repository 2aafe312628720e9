#include "runtime/base/words.h"

#include <stdbool.h>
#include <string.h>

const char *const *split_words(Arena *arena, const char *text, const char *separators)
{
    ARRAY(const char *) words = {0};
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
