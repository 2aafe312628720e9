/* What the readers of a pattern share: the file and its grid (read.c), the words of a key (words.c), and the keys
 * (read_keys.c, read_repeats.c). All that return bool return false after an error, unless they say otherwise. */
#ifndef PATTERN_PARSER_H
#define PATTERN_PARSER_H

#include "runtime/world/reader.h"
#include "tools/school/pattern/rules.h"

typedef struct {
    Span name, value;
} GivenKey;

typedef struct {
    Reader reader; /* first, so that it leads back here */
    Arena *arena;
    Pattern *pattern;
    ARRAY(GivenKey) keys;
    int rules;

    /* The value that is being read. A word is a number, a run of letters or one other character. */
    Span value, word, previous;
    const char *text;    /* of the word, as it is compared; empty at the end */
    const char *example; /* of the key, for errors */
} PatternParser;

void words_start(PatternParser *parser, Span value, const char *example);
void words_next(PatternParser *parser);

/* These take the word if it is the one wanted, and say whether it was. The letter is NO_LETTER if not. */
bool words_take(PatternParser *parser, const char *text);
bool words_take_number(PatternParser *parser, int *number);
int letter_of(int character);

/* N or N-M. */
bool words_range(PatternParser *parser, const char *wanted, int *from, int *to);

/* Reports that something else belongs here. */
bool words_expected(PatternParser *parser, const char *wanted);
bool words_end(PatternParser *parser);

/* From that word to the last one taken. */
Span words_since(const PatternParser *parser, Span first);

/* Counts a rule, and refuses one too many. */
bool parser_has_room(PatternParser *parser, Span where);

/* A pattern's own keys, then NULL. */
extern const char *const pattern_key_names[];
void read_pattern_keys(PatternParser *parser);

bool read_repeat(PatternParser *parser);

/* Puts the parts in order, and checks how they lie and how large they grow. */
bool settle_repeats(PatternParser *parser);

#endif
