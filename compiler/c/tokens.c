#include "compiler/c/parts.h"

#include <ctype.h>
#include <stb_ds.h>

enum { MARGIN = 3 };

static const char *after_literal(const char *at)
{
    char quote = *at++;
    for (; *at && *at != quote && *at != '\n'; at++)
        if (*at == '\\' && at[1])
            at++;
    return *at == quote ? at + 1 : at;
}

static const char *after_comment(const char *at, const char *end)
{
    if (at[1] == '*') {
        const char *closing = strstr(at + 2, "*/");
        return closing ? closing + 2 : end;
    }
    while (*at && (*at != '\n' || at[-1] == '\\'))
        at++;
    return at;
}

/* A number takes in its point, and the sign of its exponent. */
static const char *after_word(const char *at, const char *end, bool is_number)
{
    for (const char *next = at; at < end; at = next) {
        int character = unicode_next(&next, end);
        bool is_exponents_sign = is_number && strchr("+-", *at) && strchr("eEpP", at[-1]);
        bool in_number = is_exponents_sign || (is_number && character == '.');
        if (!in_number && !unicode_is_word(character) && !unicode_is_invisible(character))
            break;
    }
    return at;
}

static size_t length_of_sign(const char *at)
{
    if (starts_with(at, "<<=") || starts_with(at, ">>=") || starts_with(at, "..."))
        return 3;
    bool doubled = at[1] == *at && strchr("+-<>&|#", *at);
    bool with_equals = at[1] == '=' && strchr("+-*/%<>&|^!=", *at);
    return doubled || with_equals || starts_with(at, "->") ? 2 : 1;
}

const char *c_scan(const char *at, const char *end, CTokenKind *kind)
{
    const char *next = at;
    int character = unicode_next(&next, end);
    *kind = TOKEN_BLANK;
    if (character == '\n' || unicode_is_blank(character) || unicode_is_invisible(character))
        return next;
    if (character == '\\' && *next == '\n')
        return next + 1;
    if (character == '/' && (*next == '*' || *next == '/')) {
        *kind = TOKEN_COMMENT;
        return after_comment(at, end);
    }
    if (character == '"' || character == '\'') {
        *kind = character == '"' ? TOKEN_STRING : TOKEN_CHARACTER;
        return after_literal(at);
    }
    bool is_number = isdigit((unsigned char)at[character == '.']);
    if (is_number || unicode_is_word(character)) {
        *kind = is_number ? TOKEN_NUMBER : TOKEN_NAME;
        return after_word(next, end, is_number);
    }
    *kind = TOKEN_SIGN;
    return next > at + 1 ? next : at + length_of_sign(at);
}

typedef struct {
    char *key;
    CName *value;
} NameEntry;

typedef ARRAY(CToken) TokenList;

typedef struct {
    Arena *arena;
    CTokens tokens;
    TokenList code;
    TokenList directive; /* the tokens so far of a # line */
    int skipped;         /* how many #ifs are open, from an #if 0 inward */
} Lexer;

static CName *name_of(Lexer *lexer, const char *text)
{
    NameEntry *table = lexer->tokens.by_text;
    const NameEntry *known = shgetp_null(table, text);
    CName *name = known ? known->value : ARENA_NEW(lexer->arena, CName, 1);
    if (!known) {
        name->index = lexer->tokens.names.count;
        ARRAY_PUSH(lexer->arena, lexer->tokens.names, name);
        shputs(table, ((NameEntry){(char *)text, name}));
    }
    lexer->tokens.by_text = table;
    return name;
}

static void free_names(void *thing)
{
    NameEntry *table = thing;
    shfree(table);
}

static const char *visible_text(Arena *arena, Span span)
{
    char *text = arena_alloc(arena, (size_t)span_length(span) + 1);
    char *out = text;
    for (const char *at = span.start, *next = at; at < span.end; at = next)
        if (!unicode_is_invisible(unicode_next(&next, span.end)))
            while (at < next)
                *out++ = *at++;
    return text;
}

bool c_token_among(const CToken *token, const char *texts)
{
    size_t length = strlen(token->text);
    if (length == 0)
        return false;
    for (const char *at = strstr(texts, token->text); at; at = strstr(at + 1, token->text)) {
        bool starts_word = at == texts || at[-1] == ' ';
        bool ends_word = !at[length] || at[length] == ' ';
        if (starts_word && ends_word)
            return true;
    }
    return false;
}

/* Returns whether they all have partners. One without reaches to the end. */
static bool pair_brackets(CToken *first, CToken *end)
{
    bool balanced = true;
    CToken *open = NULL;
    for (CToken *token = first; token < end; token++) {
        token->next = token + 1;
        if (strchr(")]}", *token->text)) {
            if (!open || strchr("()[]{}", *open->text)[1] != *token->text)
                balanced = false;
            if (open) {
                open->next = token + 1;
                open = (CToken *)open->inside;
            }
        }
        token->inside = open;
        if (strchr("([{", *token->text)) {
            token->next = end;
            open = token;
        }
    }
    return balanced && !open;
}

bool c_token_starts_loop(const CToken *token)
{
    return c_token_is(token + 1, "(") && !token->closes_do &&
           c_token_among(token, "while for karel_while karel_repeat karel_forever");
}

/* Every later token knows its own already. */
static const CToken *find_after(CToken *token)
{
    if (strchr(")]}", *token->text))
        return token;
    if (c_token_is(token, ";") || c_token_is(token, "{"))
        return token->next;
    const CToken *next = token->next;
    bool may_have_list = c_token_is(token, "=") || c_token_is(token, "(");
    bool heads_block = c_token_is(token, "(") && token[-1].name && !c_token_is(token - 1, "return");
    if (may_have_list && !heads_block && c_token_is(next, "{")) /* a = {1, 2}, or (Point){1, 2} */
        return next->next->after;
    CToken *after = (CToken *)next->after;
    if (c_token_is(token, "if") && c_token_is(after, "else"))
        return after[1].after;
    if (c_token_is(token, "do") && c_token_is(after, "while")) {
        after->closes_do = true;
        return after->after;
    }
    return after;
}

static void add_margin(Lexer *lexer, TokenList *list)
{
    for (int i = 0; i < MARGIN; i++)
        ARRAY_PUSH(lexer->arena, *list, (CToken){.text = ""});
}

/* The list began with a margin. Returns whether its brackets are balanced. */
static bool close_list(Lexer *lexer, TokenList *list)
{
    add_margin(lexer, list);
    CToken *first = list->items + MARGIN;
    CToken *end = list->items + list->count - MARGIN;
    for (int i = 0; i < MARGIN; i++)
        end[i].next = end[i].after = end;
    bool balanced = pair_brackets(first, end);
    for (CToken *token = end - 1; token >= first; token--) {
        token->after = find_after(token);
        if (token->name)
            token->name->first = token;
    }
    return balanced;
}

static void define(const CToken *token, CNameKind kind, const CToken *end)
{
    if (token->name->kind != NAME_OTHER && kind == NAME_VARIABLE && !c_token_is(token + 1, "="))
        return;
    token->name->kind = kind;
    token->name->definition = token;
    token->name->end = end;
}

static void end_directive(Lexer *lexer)
{
    TokenList *list = &lexer->directive;
    close_list(lexer, list);
    const CToken *word = list->items + MARGIN + 1;
    if (lexer->skipped) {
        bool ends = c_token_is(word, "endif") || (lexer->skipped == 1 && c_token_among(word, "else elif"));
        lexer->skipped += c_token_among(word, "if ifdef ifndef") - ends;
    } else if (c_token_is(word, "if") && c_token_is(word + 1, "0") && !word[2].kind) {
        lexer->skipped = 1;
    } else if (c_token_is(word, "define") && word[1].name) {
        define(word + 1, NAME_MACRO, list->items + list->count - MARGIN);
    }
    *list = (TokenList){0};
}

static void add_token(Lexer *lexer, CToken token, bool starts_line)
{
    if (starts_line && *token.span.start == '#')
        add_margin(lexer, &lexer->directive);
    if (lexer->skipped && !lexer->directive.count)
        return;
    token.text = visible_text(lexer->arena, token.span);
    token.name = token.kind == TOKEN_NAME ? name_of(lexer, token.text) : NULL;
    TokenList *list = lexer->directive.count ? &lexer->directive : &lexer->code;
    ARRAY_PUSH(lexer->arena, *list, token);
}

static void find_definitions(const CTokens *tokens)
{
    bool makes_variables = true;
    for (const CToken *token = tokens->first; token < tokens->end; token = token->next) {
        makes_variables = c_token_is(token, ";") || (makes_variables && !c_token_among(token, "extern typedef"));
        if (makes_variables && c_token_is(token, "(") && c_token_is(token + 1, "*") && token[2].name)
            define(token + 2, NAME_VARIABLE, c_tokens_seek(token, token->after, ", ;")); /* void (*table[])(void) */
        if (!token->name || c_token_names(token, NAME_MACRO))
            continue;
        bool follows_type = token[-1].name || c_token_among(token - 1, "* , }");
        if (c_token_is(token + 1, "(") && c_token_is(token[1].next, "{"))
            define(token, NAME_FUNCTION, token[1].next->next);
        else if (makes_variables && follows_type && c_token_among(token + 1, "= ; , ["))
            define(token, NAME_VARIABLE, c_tokens_seek(token, token->after, ", ;"));
    }
}

CTokens c_tokens(Arena *arena, const Source *source)
{
    Lexer lexer = {.arena = arena};
    name_of(&lexer, "karel_main"); /* so that the table exists, and looking in it never moves it */
    add_margin(&lexer, &lexer.code);
    int line = 1;
    bool starts_line = true;
    for (const char *at = source->text; at < source->end;) {
        CTokenKind kind;
        const char *end = c_scan(at, source->end, &kind);
        if (*at == '\n' && lexer.directive.count)
            end_directive(&lexer);
        if (kind > TOKEN_COMMENT)
            add_token(&lexer, (CToken){kind, {source, at, end}, .line = line}, starts_line);
        starts_line = *at == '\n' || (starts_line && kind <= TOKEN_COMMENT);
        for (; at < end; at++)
            line += *at == '\n';
    }
    CTokens *tokens = &lexer.tokens;
    arena_defer(arena, free_names, tokens->by_text);
    tokens->balanced = close_list(&lexer, &lexer.code);
    tokens->first = lexer.code.items + MARGIN;
    tokens->end = lexer.code.items + lexer.code.count - MARGIN;
    find_definitions(tokens);
    return *tokens;
}

const CToken *c_tokens_seek(const CToken *from, const CToken *end, const char *texts)
{
    while (from < end && !c_token_among(from, texts))
        from = from->next;
    return from < end ? from : end;
}

bool c_loop_head_acts(const CToken *loop)
{
    /* for (int i = 0; i < 4; i++) changes only its own i. */
    const CName *own = c_token_is(loop + 2, "int") ? loop[3].name : NULL;
    for (const CToken *token = loop + 2; token < loop[1].next; token++) {
        const CCommand *command = token->name ? c_command_named(token->text) : NULL;
        bool calls = token->name && c_token_is(token + 1, "(") && !(command && command->is_condition);
        bool changes = c_token_among(token, "= += -= *= /= %= &= |= ^= <<= >>= ++ --");
        const CName *changed = c_token_among(token - 1, "; ,") ? token[1].name : token[-1].name;
        bool changes_own = own && changed == own;
        if (calls || (changes && !changes_own))
            return true;
        /* A macro may stand for anything, unless it is one token. */
        if (c_token_names(token, NAME_MACRO) && token->name->end > token->name->definition + 2)
            return true;
    }
    return false;
}

const CToken *c_tokens_find(const CTokens *tokens, const char *text, int line)
{
    for (const CToken *token = tokens->first; token < tokens->end; token++)
        if ((!line || token->line == line) && c_token_is(token, text))
            return token;
    return NULL;
}

const CToken *c_tokens_definition(const CTokens *tokens, const char *name, CNameKind kind)
{
    NameEntry *table = tokens->by_text;
    const NameEntry *found = shgetp_null(table, name);
    return found && found->value->kind == kind ? found->value->definition : NULL;
}
