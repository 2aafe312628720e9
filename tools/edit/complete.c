/* What can be written at the cursor. */
#include "compiler/front/robotin_scan.h"
#include "runtime/text/unicode.h"
#include "tools/edit/commands.h"

#include <string.h>

typedef struct {
    const Analysis *analysis;
    const char *typed; /* as a loose key */
    Completions found;
} Search;

/* For what is typed from start up to the point. The rest of a word that the point is in is replaced too. */
static Search search_new(const Analysis *analysis, const char *start, Span point)
{
    Span replaced = {point.source, start, point.start};
    const char *end = point.source->end;
    for (const char *next = point.start; start < point.start && next < end;) {
        int character = unicode_next(&next, end);
        if (!unicode_is_word(character) && character != '-' && character != '?')
            break;
        replaced.end = next;
    }
    const char *typed = unicode_loose_key(analysis->arena, start, point.start);
    if (*typed && point.start[-1] == ' ')
        typed = arena_printf(analysis->arena, "%s ", typed);
    return (Search){analysis, typed, {.range = range_of(replaced)}};
}

/* VLEVO-VBOK can be written with a space. */
static bool fits(const Search *search, const char *text)
{
    KeyRoom room;
    const char *key = unicode_loose_key_in(&room, search->analysis->arena, text, strchr(text, '\0'));
    const char *typed = search->typed;
    for (; *typed && (*typed == *key || (*typed == ' ' && *key == '-')); typed++)
        key++;
    return !*typed;
}

static void offer(Search *search, Word word)
{
    ARRAY_PUSH(search->analysis->arena, search->found.words, word);
}

static void offer_procedures(Search *search)
{
    WordList procedures = edit_procedures(search->analysis);
    ARRAY_EACH (const Word, word, procedures)
        if (fits(search, word->text))
            offer(search, *word);
}

static bool may_stand_in(LineKind kind, const BlockRow *opener)
{
    switch (kind) {
    case LINE_NONE: return false;
    case LINE_DEFINE: return !opener;
    case LINE_END: return opener != NULL;
    case LINE_ELSE: return opener && opener->role == LINE_IF;
    case LINE_UNTIL: return opener && role_is_loop(opener->role);
    case LINE_SLOW: return opener && opener->role == LINE_HURRY;
    default: return true;
    }
}

static Completions karel_statements(const Analysis *analysis, const char *start, Span point)
{
    Search search = search_new(analysis, start, point);
    const BlockRow *opener = row_open_after(row_above(&analysis->blocks, point));
    if (analysis->blocks.dictionary && !opener)
        return search.found;
    for (const LanguageCommand *each = commands_of(analysis); each->text; each++) {
        LanguageCommand command = *each;
        const char *keyword = arena_copy(analysis->arena, command.text, strcspn(command.text, " "));
        bool has_operand = strchr(command.text, ' ') || command.line == LINE_DEFINE;
        command.text = arena_printf(analysis->arena, "%s%s", keyword, has_operand ? " " : "");
        if (may_stand_in(command.line, opener) && fits(&search, keyword))
            offer(&search, command_word(analysis, &command));
    }
    offer_procedures(&search);
    return search.found;
}

static Completions karel_conditions(const Analysis *analysis, const char *start, Span point)
{
    Search search = search_new(analysis, start, point);
    for (const LanguageCommand *command = commands_of(analysis); command->text; command++)
        if (command->kind == WORD_CONDITION &&
            (fits(&search, command->text) || fits(&search, strchr(command->text, ' '))))
            offer(&search, command_word(analysis, command));
    return search.found;
}

static Completions karel_complete(const Analysis *analysis, Span point)
{
    Span before = {point.source, span_whole_line(point).start, point.start};
    Line line = karel_line(analysis->arena, before, 0);
    if (line.has_comment || blocks_in_city(&analysis->blocks, point))
        return (Completions){.range = range_of(point)};
    Span code = line.meaning.kind == LINE_NONE ? point : line.place.span;
    Completions found = {0};
    Span operand = karel_operand(code);
    if (role_has_condition(line.meaning.kind == LINE_NAME ? line.meaning.resembles : line.meaning.kind) &&
        (span_length(operand) > 0 || code.end < point.start))
        found = karel_conditions(analysis, span_length(operand) > 0 ? operand.start : point.start, point);
    if (found.words.count == 0)
        found = karel_statements(analysis, code.start, point);
    const BlockRow *row = row_at(&analysis->blocks, point);
    found.complete =
        row && (row->line->meaning.kind != LINE_NAME || names_find(analysis->reading.names, row_span(row)));
    return found;
}

static Completions robotin_complete(const Analysis *analysis, Span point)
{
    Token token = robotin_token_at(point);
    if (token.kind == TOKEN_COMMENT || token.kind == TOKEN_LABEL)
        return (Completions){.range = range_of(point)};
    Search search = search_new(analysis, token.kind == TOKEN_END ? point.start : token.place.span.start, point);
    for (const LanguageCommand *command = commands_of(analysis); command->text; command++)
        if (command->kind != WORD_BLOCK && fits(&search, command->text))
            offer(&search, command_word(analysis, command));
    offer_procedures(&search);
    search.found.complete = token.kind == TOKEN_CALL ? names_find(analysis->reading.names, token.place.span) != NULL
                                                     : token.kind != TOKEN_END;
    return search.found;
}

Completions edit_complete(const Analysis *analysis, int cursor)
{
    return (analysis->karel ? karel_complete : robotin_complete)(analysis, analysis_point(analysis, cursor));
}
