/* The words that can be written: the commands of the language and the procedures of the text. For a palette, for
 * hover, and for completion. */
#include "compiler/front/robotin_syntax.h"
#include "tools/edit/analysis.h"

typedef struct {
    WordKind kind;
    bool negated;
    const char *text; /* Karel's in Czech capitals, with an example of its operand */
    const char *help; /* in English */
    LineKind line;    /* of Karel; LINE_NONE for a condition */
    int value;        /* the Action or the Sense */
} LanguageCommand;

#define KAREL_ACTION(constant, name, word, letter, said, help) {WORD_ACTION, false, word, help, LINE_ACTION, constant},
#define KAREL_SENSE(constant, name, word, letter, said, is, is_not, ...) \
    {WORD_CONDITION, false, "JE " word, is, LINE_NONE, constant},        \
        {WORD_CONDITION, true, "NENI " word, is_not, LINE_NONE, constant},

static const LanguageCommand karel[] = {
    ACTION_TABLE(KAREL_ACTION, NO_ROW, KAREL_ACTION) /* and then: */
    {WORD_BLOCK, false, "OPAKUJ 4", N_("Repeat the lines up to KONEC so many times."), .line = LINE_REPEAT},
    {WORD_BLOCK, false, "DOKUD NENI ZED", N_("Repeat the lines up to KONEC while the condition holds."),
     .line = LINE_WHILE},
    {WORD_BLOCK, false, "KDYZ JE ZED", N_("Do the lines up to KONEC only if the condition holds."), .line = LINE_IF},
    {WORD_BLOCK, false, "JINAK", N_("Do the next lines if the condition does not hold."), .line = LINE_ELSE},
    {WORD_BLOCK, false, "KONEC", N_("End the block."), .line = LINE_END},
    {WORD_BLOCK, false, "PRIKAZ", N_("Teach Karel a new command. Its name alone then runs it."), .line = LINE_DEFINE},
    {WORD_BLOCK, false, "AZ JE ZED", N_("In place of a loop's KONEC: stop repeating once the condition holds."),
     .line = LINE_UNTIL},
    {WORD_BLOCK, false, "RYCHLE", N_("Play the lines up to POMALU without waiting."), .line = LINE_HURRY},
    {WORD_BLOCK, false, "POMALU", N_("End RYCHLE, and play at the usual speed again."), .line = LINE_SLOW},
    SENSE_TABLE(KAREL_SENSE, NO_ROW, KAREL_SENSE){0},
};

#define ROBOTIN_ACTION(constant, name, karel, word, said, help) {WORD_ACTION, false, word, help, LINE_NONE, constant},
#define ROBOTIN_SENSE(constant, name, karel, word, said, is, is_not) \
    {WORD_CONDITION, false, word "?", is, LINE_NONE, constant},      \
        {WORD_CONDITION, true, "n" word "?", is_not, LINE_NONE, constant},
#define SHARED_SENSE(constant, name, karel, word, said, karel_is, karel_is_not, is, is_not) \
    ROBOTIN_SENSE(constant, name, karel, word, said, is, is_not)

static const LanguageCommand robotin[] = {
    ACTION_TABLE(NO_ROW, ROBOTIN_ACTION, ROBOTIN_ACTION) /* and then: */
    {WORD_BLOCK, false, "s1:", N_("Start a subroutine. Its name alone then runs it."), .line = LINE_DEFINE},
    SENSE_TABLE(NO_ROW, ROBOTIN_SENSE, SHARED_SENSE){0},
};

/* The table ends with a zeroed entry. */
static const LanguageCommand *commands_of(const Analysis *analysis)
{
    return analysis->karel ? karel : robotin;
}

static Word command_word(const Analysis *analysis, const LanguageCommand *command)
{
    return (Word){command->kind,
                  analysis_spelt(analysis, command->text),
                  tongue_prose(analysis->arena, edit_tongue(analysis), _(command->help)),
                  .line = command->line,
                  .value = command->value,
                  .negated = command->negated};
}

WordList edit_commands(const Analysis *analysis)
{
    WordList words = {0};
    for (const LanguageCommand *command = commands_of(analysis); command->text; command++)
        ARRAY_PUSH(analysis->arena, words, command_word(analysis, command));
    return words;
}

/* The procedures of a text that may have errors, and what stands at a position. */

static Word procedure_word(const Analysis *analysis, Span name, Span comment)
{
    Arena *arena = analysis->arena;
    Span help = comment.start ? span_trim(span_before(comment, '\n')) : comment;
    return (Word){
        WORD_PROCEDURE, span_copy(arena, name), help.start ? unicode_printable(arena, help.start, help.end) : "",
        range_of(name), range_of(name),         .line = LINE_NAME};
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
    Span point = analysis_point(analysis, at);
    return analysis->karel ? karel_mention(analysis, point) : robotin_mention(analysis, point);
}

/* What can be written at the cursor. */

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
    for (const char *typed = search->typed; *typed; typed++, key++) {
        bool space_for_hyphen = *typed == ' ' && *key == '-';
        if (*typed != *key && !space_for_hyphen)
            return false;
    }
    return true;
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
    if (kind == LINE_DEFINE)
        return !opener;
    if (role_outdents(kind))
        return opener && line_may_end(kind, opener->role);
    return kind != LINE_NONE;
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
        Word word = command_word(analysis, &command);
        if (may_stand_in(command.line, opener) && analysis_has_taught(analysis, keyword) && fits(&search, word.text))
            offer(&search, word);
    }
    offer_procedures(&search);
    return search.found;
}

static Completions karel_conditions(const Analysis *analysis, const char *start, Span point)
{
    Search search = search_new(analysis, start, point);
    for (const LanguageCommand *command = commands_of(analysis); command->text; command++) {
        if (command->kind != WORD_CONDITION)
            continue;
        Word word = command_word(analysis, command);
        const char *tail = word.text;
        while (tail && !fits(&search, tail))
            tail = strchr(tail + 1, ' ');
        if (tail && analysis_has_taught(analysis, command->text))
            offer(&search, word);
    }
    return search.found;
}

static Completions karel_complete(const Analysis *analysis, Span point)
{
    Span before = {point.source, span_whole_line(point).start, point.start};
    Line line = karel_line(analysis->arena, edit_tongue(analysis), before, 0);
    if (line.has_comment || blocks_in_city(&analysis->blocks, point))
        return (Completions){.range = range_of(point)};
    Span code = line.meaning.kind == LINE_NONE ? point : line.place.span;
    Completions found = {0};
    Span operand = karel_operand(code);
    LineKind role = line.meaning.kind == LINE_NAME ? line.meaning.resembles : line.meaning.kind;
    bool has_operand = span_length(operand) > 0;
    if (role_has_condition(role) && (has_operand || code.end < point.start))
        found = karel_conditions(analysis, has_operand ? operand.start : point.start, point);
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
        if (command->kind != WORD_BLOCK && fits(&search, command->text) && analysis_has_taught(analysis, command->text))
            offer(&search, command_word(analysis, command));
    offer_procedures(&search);
    search.found.complete = token.kind == TOKEN_CALL ? names_find(analysis->reading.names, token.place.span) != NULL
                                                     : token.kind != TOKEN_END;
    return search.found;
}

Completions edit_complete(const Analysis *analysis, int cursor)
{
    Span point = analysis_point(analysis, cursor);
    return analysis->karel ? karel_complete(analysis, point) : robotin_complete(analysis, point);
}
