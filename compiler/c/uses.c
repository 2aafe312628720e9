/* Walks the program from karel_main, and into each function, macro or table when it is first mentioned. As for a robot
 * program, what cannot be reached does not count, and nor does a loop, a condition or a function with nothing in it. */
#include "compiler/c/parts.h"

/* Keeps the C stack small. */
enum { DEEPEST_WALK = 1000 };

typedef struct {
    bool reached, open;
    const CName *hidden_in; /* the function that has a variable of this name */
} Walked;

typedef struct {
    Walked *names;
    int depth;
    CUses uses;
} Walk;

static bool is_empty(const CToken *statement)
{
    for (const CToken *token = statement; token < statement->after; token++)
        if (!c_token_among(token, "{ ; }"))
            return false;
    return statement->kind != TOKEN_NONE; /* A macro's loop has its body where it is used. */
}

static bool tests_only(const CToken *keyword, const char *constants)
{
    return c_token_among(keyword + 2, constants) && c_token_is(keyword + 3, ")");
}

/* As in for (n = 0; !karel_wall_ahead(); n++), where one that only counts does not. */
static bool asks_in_head(const CToken *loop)
{
    const CToken *end = loop[1].next;
    const CToken *test = c_tokens_seek(loop + 2, end, ";");
    return c_token_is(c_tokens_seek(test + 1, end, "; ("), "(");
}

static void note_keyword(const CToken *token, CUses *uses)
{
    uses->condition |= c_token_is(token, "?");
    if (!token->name || !c_token_is(token + 1, "("))
        return;
    const CToken *body = token[1].next;
    bool decides = !tests_only(token, "0 1 true false");
    if (c_token_among(token, "if switch")) {
        bool has_branch = !is_empty(body) || c_token_is(body->after, "else");
        if (decides && has_branch)
            uses->condition = true;
    }
    bool does_something = c_token_starts_loop(token) && (!is_empty(body) || c_loop_head_acts(token));
    if (!token->closes_do && !does_something)
        return;
    if (!tests_only(token, "0 false"))
        uses->loop = true;
    if (c_token_among(token, "while karel_while") ? decides : asks_in_head(token))
        uses->condition = true;
}

/* The token to go on from, past what never runs. */
static const CToken *next_live(const CToken *token)
{
    if (c_token_among(token, "if while") && !token->closes_do && tests_only(token, "0 false"))
        return token[1].next->after;
    if (!c_token_is(token, ";") || !token->inside || !c_token_is(token->inside, "{"))
        return token + 1;
    const CToken *start = token;
    while (start - 1 > token->inside && !c_token_among(start - 1, "; }"))
        start--;
    const CToken *next = token + 1;
    if (c_token_among(start, "return karel_stop exit")) /* The rest of the block is dead, up to a label. */
        while (next < token->inside->next - 1 && !c_token_is(next, "case") && !c_token_is(next + 1, ":"))
            next = MAX(next + 1, next->after);
    return next;
}

static void walk_definition(Walk *walk, const CName *name);

static void note_name(Walk *walk, const CName *within, const CToken *token)
{
    Walked *walked = &walk->names[token->name->index];
    bool called = c_token_is(token + 1, "(");
    bool follows_macro = called && c_token_names(token - 1, NAME_MACRO); /* which may be the head of a loop */
    bool declared = token[-1].name && !c_token_among(token - 1, "return else do") && !follows_macro;
    if (token->name->kind != NAME_MACRO) {
        if (declared && !called)
            walked->hidden_in = within;
        bool is_hidden = !called && walked->hidden_in == within;
        if (declared || is_hidden || c_token_among(token - 1, ". ->"))
            return;
    }
    if (token->name->kind == NAME_FUNCTION) {
        if (!called && c_token_is(token + 1, ";") && !c_token_among(token - 1, "= & return"))
            return;
        walk->uses.function |= !is_empty(token->name->definition[1].next);
        walk->uses.recursion |= walked->open;
    }
    walk_definition(walk, token->name);
}

static void walk_definition(Walk *walk, const CName *name)
{
    Walked *walked = &walk->names[name->index];
    if (walked->reached || walk->depth == DEEPEST_WALK)
        return;
    walked->reached = walked->open = true;
    walk->depth++;
    for (const CToken *token = name->definition + 1; token < name->end; token = next_live(token)) {
        note_keyword(token, &walk->uses);
        if (token->name && token->name->definition)
            note_name(walk, name, token);
    }
    walk->depth--;
    walked->open = false;
}

CUses c_uses(const Source *source)
{
    Arena *arena = arena_new();
    CTokens tokens = c_tokens(arena, source);
    Walk walk = {.names = ARENA_NEW(arena, Walked, tokens.names.count)};
    const CToken *main = c_tokens_definition(&tokens, "karel_main", NAME_FUNCTION);
    if (main)
        walk_definition(&walk, main->name);
    arena_free(arena);
    return walk.uses;
}
