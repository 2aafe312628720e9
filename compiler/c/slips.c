/* Legal C that does not do what a beginner meant:
 *
 *     while (n > 0); {        if (n = 3)        turn_right;        int count(void) { int n = 0; }
 *
 * They are found in the tokens, so they need no compiler and are the same with each. A warning that is sometimes wrong
 * teaches pupils to ignore warnings. So where the same words could be an idiom, as in `while (*to++ = *from++);`,
 * nothing is said. */
#include "compiler/c/parts.h"

/* Keeps the C stack small. What lies deeper gets the benefit of the doubt. */
enum { DEEPEST_STATEMENT = 200 };

/* Tokens, up to the one before the end. */
typedef struct {
    const CToken *first, *end;
} Phrase;

/* What an if or a loop tests. */
static Phrase condition_of(const CToken *keyword)
{
    Phrase head = {keyword + 2, keyword[1].next - 1};
    if (!c_token_is(keyword, "for"))
        return head;
    const CToken *semicolon = c_tokens_seek(head.first, head.end, ";");
    if (semicolon == head.end)
        return head;
    return (Phrase){semicolon + 1, c_tokens_seek(semicolon + 1, head.end, ";")};
}

static bool is_always_true(Phrase condition)
{
    if (condition.first == condition.end)
        return true;
    return condition.first + 1 == condition.end &&
           (c_token_among(condition.first, "1 true") || c_token_names(condition.first, NAME_MACRO));
}

/* Whether the layout shows that what follows the ';' was meant to belong to the keyword. */
static bool body_seems_to_follow(const CToken *keyword, const CToken *semicolon)
{
    const CToken *next = semicolon + 1;
    if (c_token_is(next, "{"))
        return true;
    if (!next->kind || c_token_is(next, "}") || next->line == semicolon->line)
        return false;
    Span own = span_indentation(keyword->span);
    Span its = span_indentation(next->span);
    return span_length(its) > span_length(own) && memcmp(its.start, own.start, (size_t)span_length(own)) == 0;
}

static void check_empty_body(const CToken *keyword, const CToken *body, Diagnostics *diagnostics)
{
    if (!c_token_is(body, ";") || body->line != body[-1].line)
        return;
    bool is_else = c_token_is(keyword, "else");
    if (c_token_is(keyword, "if") && c_token_is(body + 1, "else"))
        return;
    bool is_useless = !is_else && !c_loop_head_acts(keyword) && !is_always_true(condition_of(keyword));
    if (!is_useless && !body_seems_to_follow(keyword, body))
        return;
    report_warning(diagnostics, body->span, _("this ';' ends the '%s', so what follows does not belong to it"),
                   keyword->text);
    report_help(diagnostics, _("remove the ';'"));
    report_fix(diagnostics, body->span, "%s", "");
}

static bool is_constant(const CToken *token)
{
    token += c_token_is(token, "-");
    bool literal = token->kind == TOKEN_NUMBER || token->kind == TOKEN_CHARACTER;
    return (literal || c_token_among(token, "true false NULL")) && c_token_among(token + 1, ") ; && ||");
}

/* A call gives something new each time, and so does a loop that steps a pointer on. Either is worth keeping. */
static bool may_be_new(const CToken *keyword, Phrase value)
{
    for (const CToken *token = value.first; token < value.end; token++)
        if (c_token_among(token, "++ --") || (token->name && c_token_is(token + 1, "(")))
            return true;
    return !c_token_is(keyword, "if") && value.end > value.first + 1;
}

static void warn_of_assignment(const CToken *equals, Diagnostics *diagnostics)
{
    report_warning(diagnostics, equals->span, _("one = changes the variable, and does not compare it"));
    report_suggestion(diagnostics, "==");
}

static void check_condition(const CToken *keyword, Diagnostics *diagnostics)
{
    Phrase condition = condition_of(keyword);
    if (c_tokens_seek(condition.first, condition.end, ", ?") < condition.end)
        return;
    const CToken *equals = c_tokens_seek(condition.first, condition.end, "=");
    if (equals < condition.end &&
        (is_constant(equals + 1) || !may_be_new(keyword, (Phrase){equals + 1, condition.end})))
        warn_of_assignment(equals, diagnostics);
    /* A second pair of parentheses says "I mean it", but not in (a = 1) && (b = 2). */
    for (const CToken *part = condition.first; part < condition.end; part = part->next) {
        if (!c_token_is(part, "(") || !c_token_among(part - 1, "( && ||") || !c_token_among(part->next, ") && ||"))
            continue;
        bool is_whole = part == condition.first && part->next == condition.end;
        equals = c_tokens_seek(part + 1, part->next, "=");
        if (!is_whole && equals < part->next && is_constant(equals + 1))
            warn_of_assignment(equals, diagnostics);
    }
}

static bool starts_statement(const CToken *token)
{
    if (!token->inside || !c_token_is(token->inside, "{"))
        return false;
    return c_token_among(token - 1, "; { } else do") ||
           (c_token_is(token - 1, ")") && !c_token_among(token - 2, "void *"));
}

/* turn_right; or if (!is_free) */
static bool lacks_parentheses(const CToken *name)
{
    const CToken *before = name - 1 - c_token_is(name - 1, "!");
    if (c_token_is(before, "(") && c_token_among(before - 1, "if while"))
        return c_token_is(name + 1, ")");
    return c_token_is(name + 1, ";") && c_token_among(name - 1, "; { } else )") && starts_statement(name) &&
           name->after == name + 2;
}

/* A parameter or a local variable may have a function's name. */
static bool is_declared_as_variable(const CToken *name)
{
    bool follows_type = (name[-1].name && !c_token_among(name - 1, "else do return")) || c_token_among(name - 1, "* ,");
    return name->inside && follows_type && !c_token_is(name + 1, "(");
}

enum { LESS = 1, EQUAL = 2, GREATER = 4, ANY_ORDER = LESS | EQUAL | GREATER };

/* Ifs in a row, each of which returns. They may well cover every case, as do four for the four headings. That they do
 * not is known only of a single one, and of those that compare the same two things: x > 0, and x < 0. */
typedef struct {
    int count;
    Phrase left, right;
    int orders; /* of left and right, that are covered */
} Cases;

static bool is_same(Phrase one, Phrase other)
{
    if (one.end - one.first != other.end - other.first)
        return false;
    while (one.first < one.end && c_token_is(one.first, other.first->text))
        one.first++, other.first++;
    return one.first == one.end;
}

static void add_case(Cases *cases, Phrase condition)
{
    const CToken *sign = c_tokens_seek(condition.first, condition.end, "< <= == != >= >");
    Phrase left = {condition.first, sign};
    Phrase right = {sign + 1, condition.end};
    if (cases->count++ == 0)
        *cases = (Cases){1, left, right, 0};
    bool mirrored = is_same(left, cases->right) && is_same(right, cases->left);
    bool repeated = is_same(left, cases->left) && is_same(right, cases->right);
    if (sign == condition.end || !(mirrored || repeated))
        cases->orders = ANY_ORDER;
    if (c_token_among(sign, "<= == >="))
        cases->orders |= EQUAL;
    if (c_token_among(sign, "< <= !="))
        cases->orders |= mirrored ? GREATER : LESS;
    if (c_token_among(sign, "> >= !="))
        cases->orders |= mirrored ? LESS : GREATER;
}

/* How a statement can be left, other than by return. */
typedef struct {
    bool at_end, by_break;
} Exits;

typedef struct {
    bool *may_stop; /* by a name's index: a call of it may never come back */
    int depth;
} Walk;

static bool stops_at(const bool *may_stop, const CToken *statement)
{
    if (c_token_names(statement, NAME_MACRO))
        return true;
    if (!statement->name || !c_token_is(statement + 1, "("))
        return false;
    return may_stop[statement->name->index] || c_token_among(statement, "exit _Exit abort assert karel_stop longjmp");
}

static Exits exits_of(Walk *walk, const CToken *statement, Cases *cases);

static bool is_label(const CToken *statement)
{
    return c_token_is(statement, "case") || (statement->name && c_token_is(statement + 1, ":"));
}

static Exits exits_of_block(Walk *walk, const CToken *brace)
{
    Exits block = {.at_end = true};
    Cases cases = {0};
    for (const CToken *statement = brace + 1; statement < brace->next - 1; statement = statement->after) {
        if (!c_token_is(statement, "if"))
            cases = (Cases){0};
        Exits exits = exits_of(walk, statement, &cases);
        block.at_end = (block.at_end || is_label(statement)) && exits.at_end;
        block.by_break |= exits.by_break;
    }
    return block;
}

static Exits exits_of_if(Walk *walk, const CToken *keyword, Cases *cases)
{
    const CToken *body = keyword[1].next;
    Exits exits = exits_of(walk, body, &(Cases){0});
    if (exits.at_end)
        *cases = (Cases){0};
    else
        add_case(cases, condition_of(keyword));
    if (!c_token_is(body->after, "else")) {
        bool is_last = c_token_is(keyword->after, "}");
        exits.at_end = !(is_last && cases->count > 1 && cases->orders == ANY_ORDER);
        return exits;
    }
    Exits otherwise = exits_of(walk, body->after + 1, cases);
    return (Exits){exits.at_end || otherwise.at_end, exits.by_break || otherwise.by_break};
}

static Exits exits_by_keyword(Walk *walk, const CToken *statement, Cases *cases)
{
    if (c_token_is(statement, "{"))
        return exits_of_block(walk, statement);
    if (c_token_is(statement, "if") && c_token_is(statement + 1, "("))
        return exits_of_if(walk, statement, cases);
    if (c_token_starts_loop(statement)) {
        Exits body = exits_of(walk, statement[1].next, &(Cases){0});
        return (Exits){.at_end = body.by_break || !is_always_true(condition_of(statement))};
    }
    if (c_token_is(statement, "do") && statement[1].after->closes_do) {
        Exits body = exits_of(walk, statement + 1, &(Cases){0});
        return (Exits){.at_end = body.by_break || (body.at_end && !is_always_true(condition_of(statement[1].after)))};
    }
    if (c_token_is(statement, "switch")) { /* Its cases may well cover every value. */
        Exits body = exits_of(walk, statement[1].next, &(Cases){0});
        return (Exits){.at_end = body.at_end || body.by_break};
    }
    bool jumps = c_token_among(statement, "return goto break continue");
    return (Exits){!jumps && !stops_at(walk->may_stop, statement), c_token_is(statement, "break")};
}

static Exits exits_of(Walk *walk, const CToken *statement, Cases *cases)
{
    while (is_label(statement))
        statement = c_tokens_seek(statement, statement->after, ":")->next;
    if (walk->depth == DEEPEST_STATEMENT)
        return (Exits){0};
    walk->depth++;
    Exits exits = exits_by_keyword(walk, statement, cases);
    walk->depth--;
    return exits;
}

static bool gives_value(const CToken *function)
{
    if (c_token_among(function, "main karel_main"))
        return false;
    if (c_token_is(function - 1, "*"))
        return true;
    for (const CToken *word = function - 1; word->name; word--) {
        bool names_void = c_token_is(word->name->first - 1, "void") && c_token_is(word->name->first - 2, "typedef");
        if (c_token_is(word, "void") || names_void || c_token_names(word, NAME_MACRO))
            return false;
    }
    return function[-1].name && !c_token_among(function - 1, "static inline");
}

static void check_returns(Walk *walk, const CToken *function, Diagnostics *diagnostics)
{
    const CToken *body = function[1].next;
    const CToken *closing = body->next - 1;
    if (!gives_value(function))
        return;
    for (const CToken *token = body; token < closing; token++)
        if (c_token_is(token, "return") && c_token_is(token + 1, ";"))
            report_warning(diagnostics, token->span, _("'%s' must return a value, and this return has none"),
                           function->text);
    if (!exits_of(walk, body, &(Cases){0}).at_end)
        return;
    report_warning(diagnostics, closing->span, _("'%s' can get here without returning a value"), function->text);
    report_help(diagnostics, _("add a return with the value, or write void before its name if it has none to give"));
}

static bool *find_what_may_stop(Arena *arena, const CTokens *tokens)
{
    bool *may_stop = ARENA_NEW(arena, bool, tokens->names.count);
    const CName *function = NULL;
    for (const CToken *token = tokens->first; token < tokens->end; token++) {
        if (token->name && token == token->name->definition)
            function = token->name;
        else if (function && stops_at(may_stop, token) && starts_statement(token))
            may_stop[function->index] = true;
    }
    return may_stop;
}

void warn_of_slips(const CTokens *tokens, Diagnostics *diagnostics)
{
    Arena *arena = arena_new();
    Walk walk = {find_what_may_stop(arena, tokens), 0};
    bool *is_variable = ARENA_NEW(arena, bool, tokens->names.count);
    for (const CToken *token = tokens->first; token < tokens->end; token++) {
        if (!token->name)
            continue;
        bool is_if = c_token_is(token, "if") && c_token_is(token + 1, "(");
        if (is_if || c_token_starts_loop(token))
            check_empty_body(token, token[1].next, diagnostics);
        if (is_if || (c_token_among(token, "while for karel_while") && c_token_is(token + 1, "(")))
            check_condition(token, diagnostics);
        if (c_token_is(token, "else"))
            check_empty_body(token, token + 1, diagnostics);
        if (!c_token_names(token, NAME_FUNCTION))
            continue;
        is_variable[token->name->index] |= is_declared_as_variable(token);
        if (token == token->name->definition) {
            check_returns(&walk, token, diagnostics);
        } else if (!is_variable[token->name->index] && lacks_parentheses(token)) {
            report_warning(diagnostics, token->span, _("without parentheses, this does not call the function"));
            report_suggestion(diagnostics, arena_printf(diagnostics->arena, "%s()", token->text));
        }
    }
    arena_free(arena);
}
