#include "compiler/c/uses.h"

#include "compiler/c/tokens.h"

#include <stb_ds.h>

typedef struct {
    const char *key;
    int value; /* the number of the body in which it is first called */
} Called;

CUses c_uses(const Source *source)
{
    Arena *arena = arena_new();
    CTokens tokens = c_tokens(arena, source);
    CUses uses = {0};
    Called *called = NULL;
    ARRAY(const char *) defined = {0};
    const char *head = "";
    int braces = 0;
    for (const CToken *token = tokens.first; token < tokens.end; token++) {
        bool is_while = c_token_is(token, "while") || c_token_is(token, "karel_while");
        uses.loop |= is_while || c_token_is(token, "for") || c_token_is(token, "karel_repeat") ||
                     c_token_is(token, "karel_forever");
        uses.condition |= is_while || c_token_is(token, "if") || c_token_is(token, "switch") || c_token_is(token, "?");
        if (braces == 0 && c_token_is(token, "{") && c_token_is(token - 1, ")"))
            ARRAY_PUSH(arena, defined, head);
        braces += c_token_is(token, "{") - c_token_is(token, "}");
        if (!c_token_is_name(token) || !(c_token_is(token + 1, "(") || c_token_is(token - 2, "karel_call")))
            continue;
        if (braces == 0)
            head = token->text;
        else if (shgeti(called, token->text) < 0)
            shput(called, token->text, defined.count - 1);
    }
    for (int i = 0; i < defined.count; i++)
        if (shgeti(called, defined.items[i]) >= 0) {
            uses.function = true;
            uses.recursion |= shget(called, defined.items[i]) <= i;
        }
    shfree(called);
    arena_free(arena);
    return uses;
}
