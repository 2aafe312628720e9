/* The words and signs of C, and the little of its structure that shows without a preprocessor or a parser. It is quick
 * enough for every key, and makes something of any text. */
#ifndef C_TOKENS_H
#define C_TOKENS_H

#include "runtime/text/text.h"

typedef enum {
    TOKEN_NONE,
    TOKEN_BLANK, /* or a line's end */
    TOKEN_COMMENT,
    TOKEN_NAME, /* or a keyword */
    TOKEN_NUMBER,
    TOKEN_CHARACTER,
    TOKEN_STRING,
    TOKEN_SIGN,
} CTokenKind;

/* Returns the end of what starts here. A literal that is not closed ends with its line. */
const char *c_scan(const char *at, const char *end, CTokenKind *kind);

typedef struct CToken CToken;

typedef enum { NAME_OTHER, NAME_FUNCTION, NAME_VARIABLE, NAME_MACRO } CNameKind;

/* One for all the tokens that spell it. Its kind is what the program defines it as, outside every function. */
typedef struct {
    int index; /* from 0 up, for tables of one's own */
    CNameKind kind;
    const CToken *first;      /* mention */
    const CToken *definition; /* its name there, or NULL */
    const CToken *end;        /* of that definition */
} CName;

struct CToken {
    CTokenKind kind;
    Span span;
    int line;
    const char *text;
    CName *name;          /* NULL unless it is one */
    const CToken *inside; /* the bracket that is open round it, or NULL */
    const CToken *next;   /* the token after it; for an opening bracket, after its partner */
    const CToken *after;  /* the first token after a statement that starts here */
    bool closes_do;       /* it is the while of a do */
};

/* No blanks, comments, # lines or #if 0. Empty tokens stand on either side, so three neighbours can always be read. */
typedef struct {
    const CToken *first, *end;
    bool balanced;        /* every bracket has its partner */
    ARRAY(CName *) names; /* by index. A macro's definition has tokens of its own, elsewhere */
    void *by_text;
} CTokens;

CTokens c_tokens(Arena *arena, const Source *source);

static inline bool c_token_is(const CToken *token, const char *text)
{
    return *token->text == *text && strcmp(token->text, text) == 0;
}

/* The texts have a space between them. */
bool c_token_among(const CToken *token, const char *texts);

static inline bool c_token_names(const CToken *token, CNameKind kind)
{
    return token->name && token->name->kind == kind;
}

/* From the start of the first up to the token before the end. */
static inline Span c_tokens_span(const CToken *first, const CToken *end)
{
    return (Span){first->span.source, first->span.start, end[-1].span.end};
}

/* The first of those texts that is in no further brackets; or else the end. */
const CToken *c_tokens_seek(const CToken *from, const CToken *end, const char *texts);

/* A while, a for or one of karel.h's loops, with its "(". The while of a do is none. */
bool c_token_starts_loop(const CToken *token);

/* Whether the head of a loop may change anything that outlasts the loop. */
bool c_loop_head_acts(const CToken *loop);

/* The first with this text on the line, or anywhere for line 0; or NULL. */
const CToken *c_tokens_find(const CTokens *tokens, const char *text, int line);

/* The name at the head of its definition, if it is of that kind; or NULL. */
const CToken *c_tokens_definition(const CTokens *tokens, const char *name, CNameKind kind);

#endif
