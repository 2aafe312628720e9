#include "compiler/front/robotin_syntax.h"

enum { LONGEST_BUILTIN = sizeof "nle" - 1 };

#define ACTION(constant, name, karel, word, ...) {word, TOKEN_ACTION, constant, false},
#define SENSE(constant, name, karel, word, ...) \
    {word, TOKEN_CONDITION, constant, false}, {"n" word, TOKEN_CONDITION, constant, true},

const RobotinWord robotin_words[] = {ACTION_TABLE(NO_ROW, ACTION, ACTION) SENSE_TABLE(NO_ROW, SENSE, SENSE)};

Scanner robotin_scanner(const Source *source, Diagnostics *diagnostics)
{
    return (Scanner){{source, source->text, source->end}, 1, true, diagnostics};
}

bool robotin_is_run_together(Span word)
{
    return strspn(word.start, "adieADIE") >= (size_t)span_length(word);
}

static bool starts_foreign_comment(const char *text)
{
    return *text == ';' || *text == '#' || strncmp(text, "//", 2) == 0;
}

static const RobotinWord *builtin_of(const char *start, const char *end)
{
    char word[LONGEST_BUILTIN + 1] = "";
    for (int length = 0; start < end;) {
        int character = unicode_next(&start, end);
        if (unicode_is_invisible(character))
            continue;
        if (character >= 0x80 || length == LONGEST_BUILTIN)
            return NULL;
        word[length++] = (char)(character | 0x20);
    }
    for (int i = 0; i < COUNT_OF(robotin_words); i++)
        if (*robotin_words[i].word == *word && strcmp(robotin_words[i].word, word) == 0)
            return &robotin_words[i];
    return NULL;
}

/* The first character from `at` on that fails the test. */
static const char *skip(const char *at, const char *end, bool (*test)(int))
{
    for (const char *next = at; at < end && test(unicode_next(&next, end));)
        at = next;
    return at;
}

static bool continues_word(int character)
{
    return unicode_is_word(character) || unicode_is_invisible(character);
}

/* word: letter+;  condition: word "?";  label: word blank* ":" */
static Token scan_word(Scanner *scanner, const char *start, bool opens_line)
{
    Span *rest = &scanner->rest;
    const char *end = rest->start = skip(rest->start, rest->end, continues_word);
    if (end[-1] & 0x80) /* It may be invisible. */
        end = span_trim((Span){rest->source, start, end}).end;
    const RobotinWord *builtin = builtin_of(start, end);
    const char *colon = skip(rest->start, rest->end, unicode_is_trimmed);
    TokenKind kind = TOKEN_CALL;
    if (*colon == ':') {
        kind = TOKEN_LABEL;
        rest->start = colon + 1;
    } else if (builtin && builtin->kind == TOKEN_ACTION) {
        kind = TOKEN_ACTION;
    } else if (builtin && *rest->start == '?') {
        kind = TOKEN_CONDITION;
        end = ++rest->start;
    }
    return (Token){kind, {{rest->source, start, end}, scanner->line}, builtin, opens_line};
}

/* comment: "(" (comment | other)* ")" */
static Token scan_comment(Scanner *scanner, Span bracket, bool opens_line)
{
    Token token = {TOKEN_COMMENT, {span_at_end(bracket), scanner->line}, NULL, opens_line};
    const char *at = bracket.end;
    int depth = 1;
    for (; depth > 0 && at < scanner->rest.end; at++) {
        depth += (*at == '(') - (*at == ')');
        scanner->line += *at == '\n';
    }
    scanner->rest.start = at;
    token.place.span.end = at - (depth == 0);
    if (depth > 0 && scanner->diagnostics) {
        report_error(scanner->diagnostics, bracket, _("this comment has no ')' to end it"));
        report_help(scanner->diagnostics, _("comments nest: every '(' inside one needs its own ')'"));
        report_fix(scanner->diagnostics, span_at_end(span_whole_line(bracket)), ")");
    }
    return token;
}

static void check_separator(const Scanner *scanner, Span mark)
{
    Diagnostics *diagnostics = scanner->diagnostics;
    if (*mark.start == ')') {
        report_error(diagnostics, mark, _("this ')' has no '(' before it"));
        report_fix(diagnostics, mark, "%s", "");
    } else if (*mark.start == ':') {
        report_error(diagnostics, mark, _("':' needs the name of a subroutine before it, on the same line"));
    } else if (*mark.start == '?') {
        report_warning(diagnostics, mark, _("this '?' means nothing"));
        report_help(diagnostics, _("it goes straight after p, np, le, nle, la or nla"));
        report_fix(diagnostics, mark, "%s", "");
    } else if (scanner->line_is_fresh && starts_foreign_comment(mark.start)) {
        report_warning(diagnostics, mark, _("this does not start a comment: the rest of the line is run"));
        report_help(diagnostics, _("a comment goes between '(' and ')'"));
        Span line = {mark.source, mark.start, span_whole_line(mark).end};
        Span words = span_trim((Span){mark.source, mark.start + strspn(mark.start, ";#/"), line.end});
        report_fix(diagnostics, line, "(%.*s)", span_length(words), words.start);
    }
}

Token robotin_scan(Scanner *scanner)
{
    Span *rest = &scanner->rest;
    while (rest->start < rest->end && !(scanner->diagnostics && diagnostics_full(scanner->diagnostics))) {
        if (*rest->start == ' ') { /* The commonest by far. */
            rest->start++;
            continue;
        }
        const char *start = rest->start;
        int character = unicode_next(&rest->start, rest->end);
        Span mark = {rest->source, start, rest->start};
        if (character == '(' || (unicode_is_word(character) && !unicode_is_invisible(character))) {
            bool opens_line = scanner->line_is_fresh;
            scanner->line_is_fresh = false;
            return character == '(' ? scan_comment(scanner, mark, opens_line) : scan_word(scanner, start, opens_line);
        }
        if (scanner->diagnostics && character == UNICODE_STRAY_BYTE) {
            source_check_text(mark, scanner->diagnostics);
            break;
        }
        if (scanner->diagnostics)
            check_separator(scanner, mark);
        scanner->line += character == '\n';
        scanner->line_is_fresh = character == '\n' || (scanner->line_is_fresh && unicode_is_blank(character));
    }
    return (Token){.kind = TOKEN_END};
}

/* Only a comment runs on over a line's end, so lines with no bracket and no colon can be passed over. */
Token robotin_scan_to_label(Scanner *scanner)
{
    Span *rest = &scanner->rest;
    for (;;) {
        const char *mark = rest->start + strcspn(rest->start, "(:");
        const char *line = mark;
        while (line > rest->start && line[-1] != '\n')
            line--;
        for (rest->start = line; rest->start <= mark;) {
            Token token = robotin_scan(scanner);
            if (token.kind == TOKEN_LABEL || token.kind == TOKEN_END)
                return token;
        }
    }
}

Scanner robotin_scanner_near(Span point)
{
    const Source *source = point.source;
    const char *colon = source->text;
    const char *comment_end = source->text; /* of the last comment before that colon */
    Scanner scanner = robotin_scanner(source, NULL);
    for (const char *at = source->text; (at += strcspn(at, "(:")) < point.start;) {
        if (*at == ':') {
            colon = at++;
            comment_end = scanner.rest.start;
        } else {
            scanner.rest.start = at;
            robotin_scan(&scanner);
            at = scanner.rest.start;
        }
    }
    const char *line = span_whole_line((Span){source, colon, colon}).start;
    return (Scanner){{source, MAX(line, comment_end), source->end}, 1, line >= comment_end, NULL};
}

Token robotin_token_at(Span point)
{
    Scanner scanner = robotin_scanner_near(point);
    Token token = robotin_scan(&scanner);
    while (token.kind != TOKEN_END && token.place.span.end < point.start)
        token = robotin_scan(&scanner);
    return token.kind != TOKEN_END && token.place.span.start <= point.start ? token : (Token){.kind = TOKEN_END};
}

bool robotin_is_taught(const char *taught, const char *word)
{
    if (!taught)
        return true;
    Token wanted = robotin_scan(&(Scanner){.rest = span_of_text(word)});
    Scanner cards = {.rest = span_of_text(taught)};
    for (Token card; (card = robotin_scan(&cards)).kind != TOKEN_END;) {
        bool same_value = card.builtin && wanted.builtin && card.builtin->value == wanted.builtin->value;
        if (card.kind == wanted.kind && (card.kind == TOKEN_LABEL || same_value))
            return true;
    }
    return false;
}
