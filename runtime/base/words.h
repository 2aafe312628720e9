/* Words, and lists of them that end in NULL, such as a file's keys, or PATH and CC once they are split. */
#ifndef WORDS_H
#define WORDS_H

#include "runtime/base/arena.h"

#include <stdbool.h>
#include <string.h>

typedef ARRAY(const char *) Texts;

const char *texts_joined(Arena *arena, Texts texts, const char *separator);

/* The words that are not empty, up to a NULL. Double quotes keep a word together. A text that is NULL has no words. */
const char *const *split_words(Arena *arena, const char *text, const char *separators);

static inline bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

/* -1 if it is not among them. */
int word_index(const char *word, const char *const *words);

#endif
