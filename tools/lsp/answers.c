#include "tools/lsp/lsp.h"

#include "runtime/run/report.h"

/* The protocol's numbers. */
enum { LSP_ERROR = 1, LSP_WARNING = 2, SYMBOL_FUNCTION = 12 };
static const int completion_kinds[] = {
    [WORD_ACTION] = 2, [WORD_PROCEDURE] = 3, [WORD_BLOCK] = 14, [WORD_CONDITION] = 21};

enum { MOST_COMPLETIONS = 200 };

static json_t *location_of(const OpenFile *file, Range range)
{
    return json_pack("{ss so}", "uri", file->uri, "range", open_file_range(file, range));
}

static json_t *diagnostic_of(const OpenFile *file, const Problem *problem)
{
    const Diagnostic *diagnostic = problem->diagnostic;
    json_t *related = json_array();
    ARRAY_EACH (const Remark, remark, diagnostic->remarks)
        if (remark->span.start)
            json_array_append_new(related, json_pack("{so so}", "location", location_of(file, range_of(remark->span)),
                                                     "message", json_of_text(remark->text)));
    return json_pack("{so si ss so so}", "range", open_file_range(file, problem->range), "severity",
                     diagnostic->severity == SEVERITY_ERROR ? LSP_ERROR : LSP_WARNING, "source", "karelc", "message",
                     json_of_text(diagnostic_summary(file->arena, diagnostic)), "relatedInformation", related);
}

json_t *lsp_diagnostics(const OpenFile *file)
{
    json_t *list = json_array();
    Problems problems = edit_problems(file->analysis);
    ARRAY_EACH (const Problem, problem, problems)
        json_array_append_new(list, diagnostic_of(file, problem));
    return list;
}

static bool shares_a_line(const OpenFile *file, Range one, Range other)
{
    int gap_start = MIN(one.end, other.end);
    int gap_end = MAX(one.start, other.start);
    return gap_start >= gap_end || !memchr(file->source->text + gap_start, '\n', (size_t)(gap_end - gap_start));
}

static json_t *code_actions(Query query)
{
    const OpenFile *file = query.file;
    json_t *list = json_array();
    Problems problems = edit_problems(file->analysis);
    ARRAY_EACH (const Problem, problem, problems) {
        if (!shares_a_line(file, problem->range, query.range))
            continue;
        ARRAY_EACH (const Repair, repair, problem->repairs)
            json_array_append_new(list,
                                  json_pack("{so ss sb s[o] s{s{s[o]}}}", "title", json_of_text(repair->label), "kind",
                                            "quickfix", "isPreferred", problem->repairs.count == 1, "diagnostics",
                                            diagnostic_of(file, problem), "edit", "changes", file->uri,
                                            open_file_edit(file, repair->change.range, repair->change.text)));
    }
    return list;
}

/* The client's own filter does not ignore accents. So each item gives what was typed as the text to filter by, and the
 * list is incomplete, to be asked for again after the next letter. */
static json_t *completion(Query query)
{
    const OpenFile *file = query.file;
    Completions found = edit_complete(file->analysis, query.range.start);
    const char *typed = arena_copy(file->arena, file->source->text + found.range.start,
                                   (size_t)(query.range.start - found.range.start));
    json_t *items = json_array();
    for (int i = 0; i < MIN(found.words.count, MOST_COMPLETIONS); i++) {
        const Word *word = &found.words.items[i];
        json_array_append_new(items,
                              json_pack("{so si so so* so so}", "label", json_of_text(word->text), "kind",
                                        completion_kinds[word->kind], "detail", json_of_text(word->help), "filterText",
                                        *typed ? json_of_text(typed) : NULL, "sortText", json_sprintf("%03d", i),
                                        "textEdit", open_file_edit(file, found.range, word->text)));
    }
    return json_pack("{sb so}", "isIncomplete", true, "items", items);
}

static json_t *hover(Query query)
{
    Mention mention = edit_mention(query.file->analysis, query.range.start);
    if (!mention.word.text)
        return json_null();
    const char *text = *mention.word.help ? mention.word.help : mention.word.text;
    return json_pack("{s{ss so} so}", "contents", "kind", "plaintext", "value", json_of_text(text), "range",
                     open_file_range(query.file, mention.range));
}

static json_t *definition(Query query)
{
    Word word = edit_mention(query.file->analysis, query.range.start).word;
    return word.text && word.kind == WORD_PROCEDURE ? location_of(query.file, word.name) : json_null();
}

/* The flat form, which every client takes. */
static json_t *symbols(Query query)
{
    json_t *list = json_array();
    WordList procedures = edit_procedures(query.file->analysis);
    ARRAY_EACH (const Word, word, procedures)
        json_array_append_new(list, json_pack("{so si so}", "name", json_of_text(word->text), "kind", SYMBOL_FUNCTION,
                                              "location", location_of(query.file, word->whole)));
    return list;
}

/* The client's tab settings are passed over, so that the result is that of karelc fmt. */
static json_t *formatting(Query query)
{
    json_t *list = json_array();
    Changes changes = edit_format(query.file->analysis);
    ARRAY_EACH (const Change, change, changes)
        json_array_append_new(list, open_file_edit(query.file, change->range, change->text));
    return list;
}

/* The client has made the new line already. So that is taken back, and Enter is pressed in the editing core. */
static json_t *after_enter(const OpenFile *file, int cursor)
{
    const char *text = file->source->text;
    int joint = range_of(span_whole_line((Span){file->source, text + cursor, text + cursor})).start - 1;
    if (joint < 0 || joint + 1 + (int)strspn(text + joint + 1, " \t") < cursor)
        return json_array();
    Arena *arena = file->arena;
    Source *before =
        source_of_text(arena, file->uri, edit_apply(arena, file->source, &(Change){{joint, cursor}, "", 0}, 1));
    Change change = edit_enter(edit_analyse(arena, before, file->options), joint);
    int length = change.cursor - change.range.start;
    json_t *list = json_pack("[o]", open_file_edit(file, (Range){change.range.start, cursor},
                                                   arena_copy(arena, change.text, (size_t)length)));
    Range rest = {cursor, change.range.end + cursor - joint};
    const char *end = change.text + length;
    /* What is put at the cursor would push it on, so the end goes in at the start of the next line, if there is one. */
    if (*end && text[rest.end] == '\n') {
        rest = (Range){rest.end + 1, rest.end + 1};
        end = arena_printf(arena, "%s\n", end + 1);
    }
    if (*end || rest.start < rest.end)
        json_array_append_new(list, open_file_edit(file, rest, end));
    return list;
}

static json_t *typed(Query query)
{
    const char *key = json_string_value(json_object_get(query.params, "ch"));
    if (key && *key == '\n')
        return after_enter(query.file, query.range.start);
    Change change = edit_reindent(query.file->analysis, query.range.start);
    return change.text ? json_pack("[o]", open_file_edit(query.file, change.range, change.text)) : json_array();
}

const QueryKind lsp_queries[] = {
    {"textDocument/codeAction", ABOUT_RANGE, code_actions},
    {"textDocument/completion", ABOUT_POSITION, completion},
    {"textDocument/hover", ABOUT_POSITION, hover},
    {"textDocument/definition", ABOUT_POSITION, definition},
    {"textDocument/documentSymbol", ABOUT_FILE, symbols},
    {"textDocument/formatting", ABOUT_FILE, formatting},
    {"textDocument/onTypeFormatting", ABOUT_POSITION, typed},
    {0},
};

json_t *lsp_capabilities(void)
{
    /* Any letter can make a line an end, or make it a name again. */
    json_t *keys = json_pack("[ssss]", ":", " ", "ž", "Ž");
    for (int letter = 'a'; letter <= 'z'; letter++) {
        json_array_append_new(keys, json_sprintf("%c", letter));
        json_array_append_new(keys, json_sprintf("%c", letter - 'a' + 'A'));
    }
    return json_pack("{s{s[s]} s{} sb sb sb sb s{ss so}}", "codeActionProvider", "codeActionKinds", "quickfix",
                     "completionProvider", "hoverProvider", true, "definitionProvider", true, "documentSymbolProvider",
                     true, "documentFormattingProvider", true, "documentOnTypeFormattingProvider",
                     "firstTriggerCharacter", "\n", "moreTriggerCharacter", keys);
}
