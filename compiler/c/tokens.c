#include "compiler/c/tokens.h"

#include "runtime/run/program.h"
#include "runtime/view/draw/code.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static bool is_in_word(char character)
{
    return isalnum((unsigned char)character) || character == '_' || (unsigned char)character >= 0x80;
}

static int compare_texts(const void *one, const void *other)
{
    return strcmp((*(const CToken *const *)one)->text, (*(const CToken *const *)other)->text);
}

static bool is_one_of(const CToken *token, const char *signs)
{
    return *token->text && strchr(signs, *token->text);
}

static void find_functions(Arena *arena, CTokens *tokens)
{
    int open = 0;
    const CToken *head = NULL;
    for (const CToken *token = tokens->first; token < tokens->end; token++) {
        if (open == 0 && c_token_is_name(token) && c_token_is(token + 1, "("))
            head = token;
        else if (open == 0 && head && c_token_is(token, "{") && c_token_is(token - 1, ")"))
            ARRAY_PUSH(arena, tokens->functions, head);
        open += is_one_of(token, "{(") - is_one_of(token, "})");
    }
    tokens->by_name = ARENA_NEW(arena, const CToken *, tokens->functions.count);
    for (int i = 0; i < tokens->functions.count; i++)
        tokens->by_name[i] = tokens->functions.items[i];
    qsort(tokens->by_name, (size_t)tokens->functions.count, sizeof *tokens->by_name, compare_texts);
}

static void find_variables(Arena *arena, CTokens *tokens)
{
    int open = 0;
    bool external = false;
    for (const CToken *token = tokens->first; token < tokens->end; token++) {
        external = c_token_is(token, "extern") || (external && !c_token_is(token, ";"));
        if (open == 0 && !external && c_token_is_name(token) &&
            (c_token_is_name(token - 1) || is_one_of(token - 1, "*,}")) && is_one_of(token + 1, "=;,["))
            ARRAY_PUSH(arena, tokens->variables, token);
        open += is_one_of(token, "{(") - is_one_of(token, "})");
    }
}

CTokens c_tokens(Arena *arena, const Source *source)
{
    enum { MARGIN = 2 };
    const char *tints = c_tints(arena, source);
    ARRAY(CToken) list = {0};
    for (int i = 0; i < MARGIN; i++)
        ARRAY_PUSH(arena, list, (CToken){.text = ""});
    int line = 1;
    for (const char *at = source->text, *end; at < source->end; at = end) {
        char tint = tints[at - source->text];
        end = at + 1;
        if (*at == '#' && tint == TINT_KEYWORD)
            end = at + strcspn(at, "\n");
        else if (tint == TINT_VALUE && *at != '\n')
            while (end < source->end && tints[end - source->text] == TINT_VALUE && *end != '\n')
                end++;
        else if (tint != TINT_COMMENT && is_in_word(*at))
            while (is_in_word(*end))
                end++;
        line += *at == '\n';
        if (*at != '#' && tint != TINT_COMMENT && !isspace((unsigned char)*at))
            ARRAY_PUSH(arena, list, (CToken){{source, at, end}, line, arena_copy(arena, at, (size_t)(end - at))});
    }
    for (int i = 0; i < MARGIN; i++)
        ARRAY_PUSH(arena, list, (CToken){.text = ""});
    CTokens tokens = {.first = list.items + MARGIN, .end = list.items + list.count - MARGIN};
    find_functions(arena, &tokens);
    find_variables(arena, &tokens);
    return tokens;
}

bool c_token_is(const CToken *token, const char *text)
{
    return strcmp(token->text, text) == 0;
}

bool c_token_is_name(const CToken *token)
{
    return is_in_word(*token->text) && !isdigit((unsigned char)*token->text);
}

const CToken *c_tokens_find(CTokens tokens, const char *text, int line)
{
    for (const CToken *token = tokens.first; token < tokens.end; token++)
        if ((!line || token->line == line) && c_token_is(token, text))
            return token;
    return NULL;
}

const CToken *c_tokens_function(CTokens tokens, const char *name)
{
    const CToken *wanted = &(CToken){.text = name};
    const CToken **found =
        bsearch(&wanted, tokens.by_name, (size_t)tokens.functions.count, sizeof wanted, compare_texts);
    return found ? *found : NULL;
}
