#include "compiler/c/advice.h"

#include "compiler/backend/symbols.h"
#include "compiler/c/commands.h"
#include "compiler/c/library.h"
#include "runtime/base/words.h"
#include "runtime/text/messages.h"
#include "runtime/text/spelling.h"
#include "runtime/text/unicode.h"

#include <string.h>

static void consider(Arena *arena, Spelling *spelling, const char *key, const char *shown)
{
    spelling_consider(spelling, text_loose_key(arena, key), shown);
}

/* A command, by any of its names; or else a name of the program's own, or of the library's. */
static const char *name_meant(Arena *arena, CTokens tokens, const CToken *name)
{
    Spelling spelling = {.typed = text_loose_key(arena, name->text)};
    bool called = c_token_is(name + 1, "(");
    for (const CToken *token = tokens.first; token < tokens.end; token++)
        if (c_token_is_name(token) && !c_token_is(token, name->text) && c_token_is(token + 1, "(") == called &&
            (c_token_is_name(token - 1) || c_token_is(token - 1, "*") || (!called && token < name)))
            consider(arena, &spelling, token->text, token->text);
    for (const CCommand *command = c_commands; command->name; command++) {
        const char *shown = arena_printf(arena, "%s%s", command->name, called ? "" : "()");
        consider(arena, &spelling, command->name, shown);
        if (called || c_token_is(name + 1, ";")) {
            consider(arena, &spelling, command->short_name, shown);
            if (command->language == KAREL_LANGUAGE_KAREL)
                consider(arena, &spelling, command->word, shown);
        }
    }
    for (const Symbol *function = karel_c_functions; called && function->name; function++)
        if (*function->name != '_' && !starts_with(function->name, "karel"))
            consider(arena, &spelling, function->name, function->name);
    return spelling.meant;
}

static void advise_including(const char *header, Diagnostics *diagnostics)
{
    report_help(diagnostics, _("put this line at the top: #include <%s>"), header);
}

static void advise_parentheses(const CToken *name, Diagnostics *diagnostics)
{
    report_suggestion(diagnostics, arena_printf(diagnostics->arena, "%s()", name->text));
}

void advise_on_unknown_name(CTokens tokens, const CToken *name, Diagnostics *diagnostics)
{
    const char *shown = span_quote(diagnostics->arena, name->span);
    bool called = c_token_is(name + 1, "(");
    if (c_is_command(name->text) && !called) {
        report_error(diagnostics, name->span, _("a command needs parentheses after its name"));
        advise_parentheses(name, diagnostics);
        return;
    }
    report_error(diagnostics, name->span,
                 called ? _("there is no command or function '%s'") : _("the name '%s' is not known here"), shown);
    const char *meant = name_meant(diagnostics->arena, tokens, name);
    if (c_is_command(name->text))
        advise_including("karel.h", diagnostics);
    else if (c_token_is(name, "karel_turn_right"))
        report_help(diagnostics, _("Karel turns only left: write a function that does so three times"));
    else if (meant)
        report_suggestion(diagnostics, meant);
    else if (c_token_is(name + 1, "="))
        report_help(diagnostics, _("a new variable needs its type before it, as in: int %s = 0;"), shown);
    else if (!called)
        report_help(diagnostics, _("a variable is known only below its declaration, and inside the same { }"));
}

void advise_on_main(CTokens tokens, const Source *source, Diagnostics *diagnostics)
{
    const CToken *main = c_tokens_function(tokens, "main");
    const CToken *own = c_tokens_function(tokens, "karel_main");
    const CToken *blamed = main ? main : own;
    report_error(diagnostics, blamed ? blamed->span : (Span){.source = source}, "%s",
                 main ? _("a robot's program starts in karel_main, not in main")
                      : _("the program has no place to start"));
    report_help(diagnostics, "%s",
                main && own ? _("give this function another name, or remove it")
                            : _("begin the main function with exactly this: 'void karel_main(void)'"));
    if (main && !own && c_token_is(main - 1, "int"))
        report_help(diagnostics, _("it returns nothing, so leave out 'return 0;'"));
}

bool advise_on_braces(CTokens tokens, int line, Diagnostics *diagnostics)
{
    int open = 0;
    const CToken *outside = NULL;
    for (const CToken *token = tokens.first; token < tokens.end; token++) {
        open += c_token_is(token, "{") - c_token_is(token, "}");
        if (!outside && open <= 0 && token->line == line && !c_token_is_name(token - 1) &&
            (open < 0 || c_is_command(token->text)))
            outside = token;
    }
    if (outside) {
        report_error(diagnostics, outside->span, _("this stands outside every function"));
        report_help(diagnostics, _("commands belong between the { and } of a function; is there a } too many above?"));
        return true;
    }
    if (open <= 0 || line < tokens.end[-1].line)
        return false;
    report_error(diagnostics, tokens.end[-1].span, _("the program ends before every { has its }"));
    return true;
}

bool advise_on_arguments(CTokens tokens, int line, Diagnostics *diagnostics)
{
    for (const CToken *token = tokens.first; token < tokens.end; token++)
        if (token->line == line && c_is_command(token->text) && !c_token_is(token + 2, ")")) {
            report_error(diagnostics, token->span, _("a command takes nothing between its parentheses"));
            report_help(diagnostics, _("to repeat it, put it in a for loop"));
            return true;
        }
    return false;
}

static bool passes_for_int(CTokens tokens, const CToken *function)
{
    for (const CToken *token = function; token < tokens.end && !c_token_is(token, "{"); token++)
        if (c_token_is(token, "double") || c_token_is(token, "float"))
            return false;
    return c_token_is(function - 1, "int") || c_token_is(function - 1, "void");
}

bool advise_on_undeclared_call(CTokens tokens, const CToken *name, bool taken_for_int, Diagnostics *diagnostics)
{
    const CToken *below = c_tokens_function(tokens, name->text);
    const char *header = c_is_command(name->text) ? "karel.h" : c_library_header_of(diagnostics->arena, name->text);
    if (!below && !header)
        return false;
    const char *text = arena_printf(diagnostics->arena, _("'%s' is used before C has been told of it"), name->text);
    if (taken_for_int && !(below ? passes_for_int(tokens, below) : c_library_passes_for_int(name->text)))
        report_error(diagnostics, name->span, "%s", text);
    else
        report_warning(diagnostics, name->span, "%s", text);
    if (below)
        report_note(diagnostics, below->span, _("C reads from the top, so move this function above its first use"));
    else
        advise_including(header, diagnostics);
    return true;
}

static bool opens_condition(const CToken *token)
{
    return c_token_is(token, "(") && (c_token_is(token - 1, "if") || c_token_is(token - 1, "while"));
}

static bool stands_alone(const CToken *token)
{
    const CToken *before = token - 1 - c_token_is(token - 1, "!");
    if (opens_condition(before))
        return c_token_is(token + 1, ")");
    bool after_condition = c_token_is(before, ")") && !c_token_is(before - 1, "void") && !c_token_is(before - 1, "*");
    return c_token_is(token + 1, ";") &&
           (after_condition || c_token_is(before, "else") || strpbrk(before->text, ";{}") == before->text);
}

void advise_on_slips(CTokens tokens, Diagnostics *diagnostics)
{
    for (const CToken *token = tokens.first; token < tokens.end; token++) {
        if (!c_token_is_name(token))
            continue;
        if (stands_alone(token) && c_tokens_function(tokens, token->text)) {
            report_warning(diagnostics, token->span, _("without parentheses, this does not call the function"));
            advise_parentheses(token, diagnostics);
        } else if (opens_condition(token - 1) && c_token_is(token + 1, "=") && !c_token_is(token + 2, "=")) {
            report_warning(diagnostics, token[1].span, _("one = changes the variable, and does not compare it"));
            report_suggestion(diagnostics, "==");
        }
    }
}
