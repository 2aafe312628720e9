/* Builds the tree from Robotín's instructions. */
#include "compiler/front/parsers.h"
#include "compiler/front/robotin_hints.h"
#include "runtime/text/messages.h"
#include "runtime/text/unicode.h"

enum { MOST_PHRASES_SOUGHT = 1000 };

typedef struct {
    Tree *tree;
    Names *names;
    Diagnostics *diagnostics;
    Arena *arena;
    Scanner *scanner;
    Procedure *procedure;
    NodeList list;
    Node **heading; /* where the comments start that stand on their own lines after the last instruction, or NULL */
    Node *chain;    /* the conditions that still wait for their instruction */
    Test *last_test;
    int unknown_words;
} Parser;

static Node *add_instruction(Parser *parser, NodeKind kind, Place place)
{
    NodeList guarded = {parser->chain ? &parser->chain->block->body : NULL};
    Node *node = node_append(parser->arena, parser->chain ? &guarded : &parser->list, kind, place);
    parser->chain = NULL;
    return node;
}

static void add_call(Parser *parser, const Token *token)
{
    Procedure *callee = names_find(parser->names, token->place.span);
    add_instruction(parser, NODE_CALL, token->place)->callee = callee;
    if (callee) {
        callee->called |= callee != parser->procedure;
        return;
    }
    bool worth_a_look = ++parser->unknown_words <= MOST_PHRASES_SOUGHT;
    const char *phrase_end = worth_a_look ? robotin_report_phrase(token, parser->names, parser->diagnostics) : NULL;
    if (phrase_end) {
        parser->scanner->rest.start = phrase_end;
    } else if (!names_is_excused(parser->names, token->place.span)) {
        names_excuse(parser->names, token->place.span);
        robotin_report_unknown(token, parser->names, parser->diagnostics);
    }
}

static void check_negation(const Token *condition, Diagnostics *diagnostics)
{
    Span span = condition->place.span;
    if (span.start == span.source->text || span.start[-1] != '!')
        return;
    const RobotinWord *opposite = condition->builtin + (condition->builtin->negated ? -1 : 1);
    span.start--;
    report_warning(diagnostics, span, _("'!' does not turn a condition round"));
    report_help(diagnostics, _("for the opposite, write '%s?'"), opposite->word);
    report_fix(diagnostics, span, "%s?", opposite->word);
}

static void add_condition(Parser *parser, const Token *token)
{
    check_negation(token, parser->diagnostics);
    Test *test = ARENA_NEW(parser->arena, Test, 1);
    *test = (Test){.sense = (Sense)token->builtin->value,
                   .negated = token->builtin->negated,
                   .place = place_shortened(token->place)};
    if (parser->chain) {
        parser->last_test->next = test;
    } else {
        parser->chain = node_append(parser->arena, &parser->list, NODE_IF, token->place);
        parser->chain->block->test = test;
    }
    parser->last_test = test;
}

static void add_comment(Parser *parser, const Token *token)
{
    if (token->opens_line && !parser->heading)
        parser->heading = parser->list.tail;
    Span rest = token->place.span;
    for (int line = token->place.line; rest.start < rest.end; line++) {
        Span text = span_before(rest, '\n');
        if (!span_is_blank(text))
            node_append(parser->arena, &parser->list, NODE_COMMENT, (Place){span_trim(text), line});
        rest.start = text.end + 1;
    }
}

static Node *take_heading(Parser *parser)
{
    if (!parser->heading)
        return NULL;
    Node *comments = *parser->heading;
    *parser->heading = NULL;
    parser->list.tail = parser->heading;
    return comments;
}

static void end_body(Parser *parser)
{
    if (parser->chain)
        report_warning(parser->diagnostics, tree_place(parser->tree, parser->last_test->place).span,
                       _("this condition has no instruction after it to skip"));
    parser->chain = NULL;
}

static void start_subroutine(Parser *parser, const Token *label)
{
    end_body(parser);
    if (label->builtin && label->builtin->kind == TOKEN_ACTION)
        report_error(parser->diagnostics, label->place.span,
                     _("'%s' is an instruction, so it cannot name a subroutine"), label->builtin->word);
    parser->procedure = names_define(parser->names, label->place.span, label->place);
    parser->procedure->comments = take_heading(parser);
    parser->list = (NodeList){&parser->procedure->body};
}

/* program: instruction* (label instruction*)* */
static void parse_token(Parser *parser, const Token *token)
{
    if (token->kind == TOKEN_COMMENT) {
        add_comment(parser, token);
        return;
    }
    if (parser->heading == &parser->tree->main->body)
        parser->tree->preface = take_heading(parser);
    if (token->kind == TOKEN_LABEL)
        start_subroutine(parser, token);
    else if (token->kind == TOKEN_CONDITION)
        add_condition(parser, token);
    else if (token->kind == TOKEN_CALL)
        add_call(parser, token);
    else
        add_instruction(parser, NODE_ACTION, token->place)->action = (Action)token->builtin->value;
    parser->tree->memory += token->kind != TOKEN_LABEL;
    parser->heading = NULL;
}

void robotin_parse(Tree *tree, Names *names, Diagnostics *diagnostics)
{
    Scanner scanner = robotin_scanner(tree->source, NULL);
    for (Token token; (token = robotin_scan_to_label(&scanner)).kind != TOKEN_END;)
        names_declare(names, token.place.span);

    Parser parser = {
        tree, names, diagnostics, diagnostics->arena, &scanner, .procedure = tree->main, .list = {&tree->main->body}};
    scanner = robotin_scanner(tree->source, diagnostics);
    for (Token token; (token = robotin_scan(&scanner)).kind != TOKEN_END;) {
        /* A word that a stray byte cuts short is no unknown name: the next token reports the byte. */
        const char *after = scanner.rest.start;
        if (token.kind != TOKEN_CALL || after == scanner.rest.end ||
            unicode_next(&after, scanner.rest.end) != UNICODE_STRAY_BYTE)
            parse_token(&parser, &token);
        /* The error about "pared?" takes in its '?'. */
        if (token.kind == TOKEN_CALL && *scanner.rest.start == '?' && !names_find(names, token.place.span))
            scanner.rest.start++;
    }
    if (!diagnostics->errors)
        end_body(&parser);
}
