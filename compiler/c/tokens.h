/* The words and signs of C, without its comments and its # lines: enough to find a name, with no parser. */
#ifndef C_TOKENS_H
#define C_TOKENS_H

#include "runtime/text/source.h"

typedef struct {
    Span span;
    int line;
    const char *text;
} CToken;

/* Two empty tokens stand before the first and after the last, so a token's neighbours can always be read. */
typedef struct {
    const CToken *first, *end;
    ARRAY(const CToken *) functions; /* the name at the head of each definition */
    const CToken **by_name;          /* the same, sorted */
    ARRAY(const CToken *) variables; /* the names that are declared outside every function, and not as extern */
} CTokens;

CTokens c_tokens(Arena *arena, const Source *source);

bool c_token_is(const CToken *token, const char *text);
bool c_token_is_name(const CToken *token);

/* The first with this text on the line, or anywhere for line 0; or NULL. */
const CToken *c_tokens_find(CTokens tokens, const char *text, int line);

/* Its name among the functions, or NULL. */
const CToken *c_tokens_function(CTokens tokens, const char *name);

#endif
