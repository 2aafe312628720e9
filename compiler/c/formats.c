/* Formats of printf and scanf that do not fit their values, as in printf("%s", count).
 *
 * That takes each value's type, with no compiler to ask. One pass over the tokens notes the declarations and their
 * scopes, and types are worked out for the expressions that beginners write. All else has an unknown type, which fits
 * every format. */
#include "compiler/c/parts.h"

enum { DEEPEST_EXPRESSION = 50, DIGITS_OF_ANY_INT = 9 };

/* Of two numbers, the later is the type of their sum. */
typedef enum { UNKNOWN, VOID, STRUCT, BOOL, CHAR, SHORT, INT, LONG, LONG_LONG, FLOAT, DOUBLE, LONG_DOUBLE } Base;

static const struct {
    const char *name, *to_print, *to_scan;
} bases[] = {
    [UNKNOWN] = {"", NULL, NULL},  [VOID] = {"void", NULL, NULL},    [STRUCT] = {"struct", NULL, NULL},
    [BOOL] = {"bool", "d", NULL},  [CHAR] = {"char", "c", "c"},      [SHORT] = {"short", "d", "hd"},
    [INT] = {"int", "d", "d"},     [LONG] = {"long", "ld", "ld"},    [LONG_LONG] = {"long long", "lld", "lld"},
    [FLOAT] = {"float", "f", "f"}, [DOUBLE] = {"double", "f", "lf"}, [LONG_DOUBLE] = {"long double", "Lf", "Lf"},
};

typedef struct {
    Base base;
    int pointers; /* an array counts as one */
} Type;

typedef struct Declared {
    Type type; /* for a function, of its result */
    bool is_typedef, is_function;
    const CToken *scope_end;
    struct Declared *hidden; /* the one of that name in an outer scope */
} Declared;

typedef struct {
    Arena *arena;
    const CTokens *tokens;
    Declared **innermost; /* by a name's index */
    Declared **members;   /* likewise, of all structs together */
    int depth;
    Diagnostics *diagnostics;
} Scopes;

static const Declared *look_up(const Scopes *scopes, const CToken *token)
{
    if (!token->name || c_token_names(token, NAME_MACRO))
        return NULL;
    Declared **found = &scopes->innermost[token->name->index];
    while (*found && (*found)->scope_end <= token)
        *found = (*found)->hidden;
    return *found;
}

static Base base_named(const char *word)
{
    for (Base base = VOID; base <= LONG_DOUBLE; base++)
        if (strcmp(word, bases[base].name) == 0)
            return base;
    return UNKNOWN;
}

/* The base of "long double" or "long int", a word at a time. */
static Base add_word(Base base, Base word)
{
    if (base == LONG && word == LONG)
        return LONG_LONG;
    if (MIN(base, word) == LONG && MAX(base, word) == DOUBLE)
        return LONG_DOUBLE;
    return base != UNKNOWN && word == INT ? base : word;
}

/* A name from a header, or a macro, is taken for a type if a name follows it, as in size_t n or FILE *in. */
static bool seems_a_type(const CToken *token)
{
    if (c_token_among(token, "return else do goto case sizeof"))
        return false;
    while (c_token_is(token + 1, "*"))
        token++;
    return token[1].name;
}

/* Reads the words of a type, and returns the token after them: the same one if no type starts here. */
static const CToken *read_type(const Scopes *scopes, const CToken *token, Declared *declared)
{
    Type *type = &declared->type;
    bool has_base = false;
    bool is_foreign = false;
    for (; token->name; token++) {
        const Declared *named = look_up(scopes, token);
        Base word = base_named(token->text);
        if (c_token_among(token, "typedef static extern const volatile register inline auto")) {
            declared->is_typedef |= c_token_is(token, "typedef");
            continue;
        }
        if (c_token_among(token, "struct union enum")) {
            type->base = c_token_is(token, "enum") ? INT : STRUCT;
            token += token[1].name != NULL;
            if (c_token_is(token + 1, "{"))
                token = token[1].next - 1;
        } else if (word && !named) {
            type->base = add_word(type->base, word);
        } else if (c_token_among(token, "signed unsigned")) {
            type->base = add_word(type->base, INT);
        } else if (!has_base && named && named->is_typedef) {
            *type = named->type;
        } else if (!has_base && !named && seems_a_type(token)) {
            is_foreign = true;
        } else {
            break;
        }
        has_base = true;
    }
    if (is_foreign)
        type->base = UNKNOWN;
    return token;
}

static const CToken *read_stars(const CToken *token, Type *type)
{
    for (; c_token_among(token, "* const volatile restrict"); token++)
        type->pointers += c_token_is(token, "*");
    return token;
}

static const CToken *scope_end_in(const Scopes *scopes, const CToken *bracket)
{
    if (!bracket)
        return scopes->tokens->end;
    if (c_token_is(bracket, "{"))
        return bracket->next;
    if (c_token_is(bracket - 1, "for"))
        return bracket[-1].after;
    return c_token_is(bracket->next, "{") ? bracket->next->next : bracket->next;
}

static void declare(Scopes *scopes, const CToken *name, const CToken *inside, Declared declared)
{
    bool in_braces = inside && c_token_is(inside, "{");
    bool is_member =
        in_braces && (c_token_among(inside - 1, "struct union") || c_token_among(inside - 2, "struct union"));
    Declared **slot = &(is_member ? scopes->members : scopes->innermost)[name->name->index];
    declared.scope_end = scope_end_in(scopes, inside);
    declared.hidden = *slot;
    /* Two structs, or two sides of an #if, may disagree. */
    bool is_rival = *slot && (is_member || (*slot)->scope_end == declared.scope_end);
    if (is_rival && ((*slot)->type.base != declared.type.base || (*slot)->type.pointers != declared.type.pointers))
        declared.type.base = UNKNOWN;
    *slot = (Declared *)arena_copy(scopes->arena, &declared, sizeof declared);
}

static void read_declaration(Scopes *scopes, const CToken *start)
{
    Declared common = {0};
    const CToken *token = read_type(scopes, start, &common);
    const CToken *inside = start->inside;
    bool is_parameter = inside && c_token_is(inside, "(") && !c_token_is(inside - 1, "for");
    const CToken *end = inside ? inside->next - 1 : scopes->tokens->end;
    for (bool more = token > start; more; token++) {
        Declared declared = common;
        const CToken *name = read_stars(token, &declared.type);
        if (c_token_is(name, "(")) { /* int (*compare)(…) */
            name = read_stars(name + 1, &declared.type);
            declared.type.base = UNKNOWN;
        }
        if (!name->name)
            return;
        for (const CToken *bracket = name + 1; c_token_is(bracket, "["); bracket = bracket->next)
            declared.type.pointers++;
        declared.is_function = c_token_is(name + 1, "(");
        declare(scopes, name, inside, declared);
        if (is_parameter || (declared.is_function && c_token_is(name[1].next, "{")))
            return;
        token = c_tokens_seek(token, end, ", ;");
        more = c_token_is(token, ",");
    }
}

static Type type_of_literal(const CToken *token)
{
    const char *text = token->text;
    if (token->kind == TOKEN_STRING)
        return (Type){CHAR, 1};
    if (token->kind == TOKEN_CHARACTER)
        return (Type){CHAR, 0};
    size_t digits = strspn(text, "0123456789");
    if (token->kind != TOKEN_NUMBER || strpbrk(text, "xXlL") || digits > DIGITS_OF_ANY_INT)
        return (Type){0};
    return (Type){strpbrk(text, ".eE") ? DOUBLE : INT, 0};
}

static Type type_of_name(const Scopes *scopes, const CToken *token)
{
    const CName *name = token->name;
    if (name->kind == NAME_MACRO)
        return name->end == name->definition + 2 ? type_of_literal(name->definition + 1) : (Type){0};
    const Declared *declared = look_up(scopes, token);
    bool called = c_token_is(token + 1, "(");
    if (declared)
        return declared->is_function == called ? declared->type : (Type){0};
    const CCommand *command = c_command_named(token->text);
    if (command && command->is_condition)
        return (Type){BOOL, 0};
    const CFunction *function = called ? c_function_named(token->text) : NULL;
    return (Type){function ? base_named(function->result) : UNKNOWN, 0};
}

static Type pointed_at(Type type)
{
    return type.pointers ? (Type){type.base, type.pointers - 1} : (Type){0};
}

static Type type_of(Scopes *scopes, const CToken *first, const CToken *end);

/* A name, a literal or parentheses, with the calls, indexes and members after it. Moves *at past all that. */
static Type type_of_postfix(Scopes *scopes, const CToken **at)
{
    const CToken *token = *at;
    Type type = type_of_literal(token);
    if (token->name)
        type = type_of_name(scopes, token);
    else if (c_token_is(token, "("))
        type = type_of(scopes, token + 1, token->next - 1);
    for (token = token->next; c_token_among(token, "( [ . -> ++ --"); token = token->next) {
        if (c_token_is(token, "["))
            type = pointed_at(type);
        if (c_token_among(token, ". ->") && (++token)->name) {
            const Declared *member = scopes->members[token->name->index];
            type = member && type.base == STRUCT ? member->type : (Type){0};
        }
    }
    *at = token;
    return type;
}

/* The same, with the signs and casts before it. */
static Type type_of_operand(Scopes *scopes, const CToken **at)
{
    const CToken *sign = *at;
    Declared cast = {0};
    const CToken *after_type = c_token_is(sign, "(") ? read_type(scopes, sign + 1, &cast) : sign + 1;
    bool is_cast = after_type > sign + 1 && read_stars(after_type, &cast.type) == sign->next - 1;
    if (scopes->depth == DEEPEST_EXPRESSION) {
        *at = scopes->tokens->end;
        return (Type){0};
    }
    scopes->depth++;
    bool is_prefix = is_cast || c_token_among(sign, "& * - + ! ++ --");
    *at = is_prefix ? sign->next : sign;
    Type type = is_prefix ? type_of_operand(scopes, at) : type_of_postfix(scopes, at);
    scopes->depth--;
    if (is_cast)
        return cast.type;
    if (c_token_is(sign, "!"))
        return (Type){INT, 0};
    type.pointers += c_token_is(sign, "&");
    return c_token_is(sign, "*") ? pointed_at(type) : type;
}

static Type type_of(Scopes *scopes, const CToken *first, const CToken *end)
{
    const CToken *token = first;
    Type type = type_of_operand(scopes, &token);
    while (token < end && c_token_among(token, "+ - * / %")) {
        token++;
        Type other = type_of_operand(scopes, &token);
        bool are_numbers = MIN(type.base, other.base) >= BOOL && !type.pointers && !other.pointers;
        type = (Type){are_numbers ? MAX(INT, MAX(type.base, other.base)) : UNKNOWN, 0};
    }
    return token == end ? type : (Type){0};
}

/* One % of a format. */
typedef struct {
    Span span;
    Span kind; /* its length and its letter, as the lf of %5.2lf */
    char letter;
    int stars;
} Conversion;

static Conversion read_conversion(const CToken *literal, const char *percent, bool scans)
{
    const Source *source = literal->span.source;
    const char *kind = percent + 1 + strspn(percent + 1, scans ? "*0123456789" : "-+ #0123456789.*");
    const char *letter = kind + strspn(kind, "hlLzjt");
    const char *end = letter + 1;
    if (*letter == '[')
        for (end += 1 + (*end == '^'); end < literal->span.end && end[-1] != ']';)
            end++;
    Conversion conversion = {{source, percent, end}, {source, kind, end}, *letter, 0};
    for (const char *at = percent; at < kind; at++)
        conversion.stars += *at == '*';
    return conversion;
}

/* What it prints or reads into, or UNKNOWN for those that differ between systems. */
static Base base_wanted(Conversion conversion, bool scans)
{
    const char *length = conversion.kind.start;
    if (strchr("cs[", conversion.letter))
        return *length == 'l' ? UNKNOWN : CHAR;
    if (strchr("fFeEgGaA", conversion.letter)) {
        if (*length == 'L')
            return LONG_DOUBLE;
        return scans && *length != 'l' ? FLOAT : DOUBLE;
    }
    if (strchr("pn", conversion.letter) || strchr("zjtL", *length))
        return UNKNOWN;
    if (*length == 'l')
        return length[1] == 'l' ? LONG_LONG : LONG;
    if (*length == 'h')
        return length[1] == 'h' ? CHAR : SHORT;
    return INT;
}

/* What a value becomes on its way to printf. */
static Base promoted(Base base)
{
    if (base == FLOAT)
        return DOUBLE;
    if (base == LONG_LONG) /* They are the same wherever marks are given. */
        return LONG;
    return base >= BOOL ? MAX(base, INT) : base;
}

static bool fits(Conversion conversion, Base wanted, Type type, bool scans)
{
    if (!scans && conversion.letter != 's')
        return !type.pointers && promoted(type.base) == promoted(wanted);
    if (scans && type.pointers > 1) /* &name, of an array, is the right address. */
        return true;
    return type.pointers >= 1 && (type.base == wanted || type.base == VOID);
}

static void check_value(Scopes *scopes, Conversion conversion, const CToken *value, const CToken *end, bool scans)
{
    Diagnostics *diagnostics = scopes->diagnostics;
    Type type = type_of(scopes, value, end);
    Base wanted = base_wanted(conversion, scans);
    if (type.base == UNKNOWN || wanted == UNKNOWN || fits(conversion, wanted, type, scans))
        return;
    Span span = c_tokens_span(value, end);
    const char *shown = span_quote(scopes->arena, span);
    if (scans && !type.pointers && conversion.letter != 's') {
        report_warning(diagnostics, span,
                       _("scanf needs the address of a variable, which is written with & before it"));
        report_suggestion(diagnostics, arena_printf(diagnostics->arena, "&%s", span_copy(scopes->arena, span)));
        return;
    }
    const char *name = arena_printf(scopes->arena, "%s%s%.*s", bases[type.base].name, type.pointers ? " " : "",
                                    type.pointers, "********");
    report_warning(diagnostics, conversion.span, _("'%s' does not fit '%s', whose type is %s"),
                   span_quote(scopes->arena, conversion.span), shown, name);
    const char *right = NULL;
    if (type.base == CHAR && type.pointers == 1 && !c_token_is(value, "&"))
        right = "s";
    else if (type.pointers == scans)
        right = scans ? bases[type.base].to_scan : bases[type.base].to_print;
    if (right)
        report_suggestion(diagnostics, arena_printf(diagnostics->arena, "%%%s", right));
}

/* Moves *comma, which stands before the next value, past those that the conversion takes. False if they run out. */
static bool take_values(Scopes *scopes, Conversion conversion, const CToken **comma, bool scans)
{
    for (int values = scans ? !conversion.stars : conversion.stars + 1; values > 0; values--) {
        if (!c_token_is(*comma, ",")) {
            report_warning(scopes->diagnostics, conversion.span, _("there is no value for '%s' after the format"),
                           span_quote(scopes->arena, conversion.span));
            report_help(scopes->diagnostics, _("each %% needs a value of its own; for the sign itself, write %%%%"));
            return false;
        }
        const CToken *value = *comma + 1;
        *comma = c_tokens_seek(value, scopes->tokens->end, ", )");
        if (values == 1 && value < *comma)
            check_value(scopes, conversion, value, *comma, scans);
    }
    return true;
}

/* The format is one or more literals. The comma is the one after it, or else the closing parenthesis. */
static void check_format(Scopes *scopes, const CToken *format, const CToken *comma, bool scans)
{
    const CToken *closing = format->inside->next - 1;
    const char *letters = scans ? "diuoxXfFeEgGaAcspn[" : "diuoxXfFeEgGaAcspn";
    for (const CToken *literal = format; literal->kind == TOKEN_STRING; literal++)
        for (const char *at = literal->span.start; at < literal->span.end; at++) {
            if (*at != '%')
                continue;
            Conversion conversion = read_conversion(literal, at, scans);
            at = conversion.span.end - 1;
            bool is_known = conversion.letter && strchr(letters, conversion.letter);
            if (conversion.letter != '%' && !(is_known && take_values(scopes, conversion, &comma, scans)))
                return;
        }
    if (comma + 1 < closing)
        report_warning(scopes->diagnostics, c_tokens_span(comma + 1, closing),
                       _("the format has no %% for this value"));
}

/* A macro may stand for several values. */
static bool has_wide_macro(const CToken *from, const CToken *end)
{
    for (const CToken *token = from; token < end; token = token->next) {
        const CName *macro = c_token_names(token, NAME_MACRO) ? token->name : NULL;
        if (macro && c_tokens_seek(macro->definition, macro->end, ", __VA_ARGS__") < macro->end)
            return true;
    }
    return false;
}

static void check_call(Scopes *scopes, const CToken *function)
{
    bool scans = c_token_among(function, "scanf fscanf sscanf");
    if (function->name->kind != NAME_OTHER || !(scans || c_token_among(function, "printf fprintf sprintf snprintf")))
        return;
    const CToken *closing = function[1].next - 1;
    const CToken *format = function + 2;
    int before = c_token_is(function, "snprintf") ? 2 : !c_token_among(function, "printf scanf");
    for (; before > 0 && format < closing; before--)
        format = c_tokens_seek(format, closing, ",") + 1;
    const CToken *comma = format;
    while (comma->kind == TOKEN_STRING)
        comma++;
    if (format < closing && comma > format && c_token_among(comma, ", )") && !has_wide_macro(function + 2, closing))
        check_format(scopes, format, comma, scans);
}

void warn_of_formats(const CTokens *tokens, Diagnostics *diagnostics)
{
    Arena *arena = arena_new();
    Scopes scopes = {arena, tokens, ARENA_NEW(arena, Declared *, tokens->names.count),
                     ARENA_NEW(arena, Declared *, tokens->names.count), .diagnostics = diagnostics};
    for (const CToken *token = tokens->first; token < tokens->end; token++) {
        if (!token->name)
            continue;
        if (token == tokens->first || c_token_among(token - 1, "; { } ( , :"))
            read_declaration(&scopes, token);
        if (c_token_is(token + 1, "("))
            check_call(&scopes, token);
    }
    arena_free(arena);
}

const char *with_formats_for_double(Arena *arena, const char *text)
{
    char *copy = arena_text(arena, text);
    CTokens tokens = c_tokens(arena, source_of_text(arena, "", text));
    for (const CToken *token = tokens.first; token < tokens.end; token++) {
        const char *function = token->inside ? token->inside[-1].text : "";
        if (token->kind != TOKEN_STRING || !(strstr(function, "printf") || strstr(function, "scanf")))
            continue;
        for (const char *at = token->span.start; at < token->span.end; at++) {
            if (*at != '%')
                continue;
            Conversion conversion = read_conversion(token, at, false);
            if (*conversion.kind.start == 'L')
                copy[conversion.kind.start - text] = 'l';
            at = conversion.span.end - 1;
        }
    }
    return copy;
}
