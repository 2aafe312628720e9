/* The procedures of a text that may have errors, and what stands at a position. */
#include "compiler/front/robotin_scan.h"
#include "runtime/text/unicode.h"
#include "tools/edit/commands.h"

#include <string.h>

static Word procedure_word(const Analysis *analysis, Span name, Span comment)
{
    Arena *arena = analysis->arena;
    Span help = comment.start ? span_trim(span_before(comment, '\n')) : comment;
    return (Word){WORD_PROCEDURE, span_copy(arena, name),
                  help.start ? unicode_printable(arena, help.start, help.end) : "", range_of(name), range_of(name)};
}

/* The comment beside a definition, or else the first line of those that touch it from above. */
static Span karel_comment(const Blocks *blocks, const BlockRow *row)
{
    Span code = row_span(row);
    Span rest =
        row->line->has_comment ? span_trim((Span){code.source, code.end, span_whole_line(code).end}) : (Span){0};
    if (span_length(rest) > 1)
        return (Span){code.source, rest.start + 1, rest.end};
    const BlockRow *first = row;
    while (first > blocks->rows && !first->line->after_gap && first[-1].role == LINE_NONE)
        first--;
    return first < row ? row_span(first) : (Span){0};
}

static Span karel_name(const Analysis *analysis, const BlockRow *row)
{
    if (row->line->meaning.kind == LINE_NAME)
        return row_span(row);
    return line_defined_name(&analysis->reading.outline, row->line);
}

static WordList karel_procedures(const Analysis *analysis)
{
    const Blocks *blocks = &analysis->blocks;
    WordList words = {0};
    bool inside = false;
    for (const BlockRow *row = blocks->rows; row < blocks->rows_end; row++) {
        if (row->role == LINE_DEFINE) {
            Span name = karel_name(analysis, row);
            inside = span_length(name) > 0 && (row->line->meaning.kind == LINE_DEFINE || blocks->dictionary);
            if (!inside)
                continue;
            Word word = procedure_word(analysis, name, karel_comment(blocks, row));
            word.whole = range_of(row_span(row));
            ARRAY_PUSH(analysis->arena, words, word);
        } else if (inside && row->role != LINE_NONE) {
            words.items[words.count - 1].whole.end = range_of(row_span(row)).end;
            inside = row_open_after(row) != NULL;
        }
    }
    return words;
}

static WordList robotin_procedures(const Analysis *analysis)
{
    WordList words = {0};
    Scanner scanner = robotin_scanner(analysis->source, NULL);
    Token last = {0};
    for (Token token; (token = robotin_scan(&scanner)).kind != TOKEN_END; last = token) {
        if (token.kind == TOKEN_LABEL) {
            Span comment = last.kind == TOKEN_COMMENT && last.opens_line ? last.place.span : (Span){0};
            ARRAY_PUSH(analysis->arena, words, procedure_word(analysis, token.place.span, comment));
        }
        if (words.count > 0 && token.kind != TOKEN_COMMENT)
            words.items[words.count - 1].whole.end =
                (int)(scanner.rest.start - analysis->source->text + (int)strspn(scanner.rest.start, " ,."));
    }
    return words;
}

WordList edit_procedures(const Analysis *analysis)
{
    if (analysis->procedures->count < 0)
        *analysis->procedures = analysis->karel ? karel_procedures(analysis) : robotin_procedures(analysis);
    return *analysis->procedures;
}

static Mention mention_of_name(const Analysis *analysis, Span name)
{
    const Procedure *procedure = names_find(analysis->reading.names, name);
    WordList words = procedure ? edit_procedures(analysis) : (WordList){0};
    ARRAY_EACH (const Word, word, words)
        if (word->name.start == range_of(procedure->name).start)
            return (Mention){range_of(name), *word};
    return (Mention){0};
}

static Mention mention_of_command(const Analysis *analysis, Span span, LanguageCommand like)
{
    for (const LanguageCommand *command = commands_of(analysis); command->text; command++)
        if (command->kind == like.kind && command->line == like.line && command->value == like.value &&
            command->negated == like.negated) {
            Word word = command_word(analysis, command);
            word.text = span_quote(analysis->arena, span);
            return (Mention){range_of(span), word};
        }
    return (Mention){0};
}

static Mention karel_mention(const Analysis *analysis, Span point)
{
    const BlockRow *row = row_at(&analysis->blocks, point);
    if (!row || point.start < row_span(row).start || point.start > row_span(row).end)
        return (Mention){0};
    Span code = row_span(row);
    Meaning meaning = row->line->meaning;
    if (meaning.kind == LINE_NAME)
        return mention_of_name(analysis, code);
    if (meaning.kind == LINE_ACTION)
        return mention_of_command(analysis, code,
                                  (LanguageCommand){WORD_ACTION, .line = LINE_ACTION, .value = meaning.value});
    if (meaning.kind == LINE_DEFINE || role_has_condition(meaning.kind)) {
        Span operand = meaning.kind == LINE_DEFINE ? karel_name(analysis, row) : karel_operand(code);
        if (point.start < operand.start || span_length(operand) == 0)
            code = span_trim((Span){code.source, code.start, operand.start});
        else if (meaning.kind == LINE_DEFINE)
            return mention_of_name(analysis, operand);
        else
            return mention_of_command(
                analysis, operand,
                (LanguageCommand){WORD_CONDITION, .value = meaning.value, .negated = meaning.negated});
    }
    return mention_of_command(analysis, code, (LanguageCommand){WORD_BLOCK, .line = meaning.kind});
}

static Mention robotin_mention(const Analysis *analysis, Span point)
{
    Token token = robotin_token_at(point);
    if (token.kind == TOKEN_CALL || token.kind == TOKEN_LABEL)
        return mention_of_name(analysis, token.place.span);
    if (token.kind != TOKEN_ACTION && token.kind != TOKEN_CONDITION)
        return (Mention){0};
    return mention_of_command(analysis, token.place.span,
                              (LanguageCommand){token.kind == TOKEN_ACTION ? WORD_ACTION : WORD_CONDITION,
                                                .value = token.builtin->value, .negated = token.builtin->negated});
}

Mention edit_mention(const Analysis *analysis, int at)
{
    return (analysis->karel ? karel_mention : robotin_mention)(analysis, analysis_point(analysis, at));
}
