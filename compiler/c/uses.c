#include "compiler/c/uses.h"

#include "compiler/c/tokens.h"

static void note_call(CTokens tokens, const CToken *call, const CToken *caller, CUses *uses)
{
    const CToken *callee = c_tokens_function(tokens, call->text);
    uses->function |= callee != NULL;
    uses->recursion |= callee && callee >= caller;
}

CUses c_uses(const Source *source)
{
    Arena *arena = arena_new();
    CTokens tokens = c_tokens(arena, source);
    CUses uses = {0};
    int braces = 0;
    int heads = 0; /* that have been passed */
    for (const CToken *token = tokens.first; token < tokens.end; token++) {
        bool is_while = c_token_is(token, "while") || c_token_is(token, "karel_while");
        uses.loop |= is_while || c_token_is(token, "for") || c_token_is(token, "karel_repeat") ||
                     c_token_is(token, "karel_forever");
        uses.condition |= is_while || c_token_is(token, "if") || c_token_is(token, "switch") || c_token_is(token, "?");
        heads += heads < tokens.functions.count && token == tokens.functions.items[heads];
        braces += c_token_is(token, "{") - c_token_is(token, "}");
        if (braces > 0 && heads > 0 && (c_token_is(token + 1, "(") || c_token_is(token - 2, "karel_call")))
            note_call(tokens, token, tokens.functions.items[heads - 1], &uses);
    }
    arena_free(arena);
    return uses;
}
