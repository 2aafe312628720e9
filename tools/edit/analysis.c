/* All that is worked out once for each revision of a text: the front end's reading, which of Karel's lines belong
 * together, and how the author writes. Every other function of edit.h is a question to that. */
#include "tools/edit/analysis.h"

#include "compiler/front/robotin_syntax.h"

#include <stdlib.h>

/* What a name would be if no procedure had it. */
static LineKind role_of_unknown(const Outline *outline, const Line *line, const BlockRow *opener)
{
    LineKind resembles = line->meaning.resembles;
    bool ends_loop = resembles == LINE_UNTIL && opener && line_is_loop(opener->role);
    if (line_opens(resembles) || ends_loop)
        return resembles;
    const char *text = line->place.span.start;
    bool goes_on_after_end = strncasecmp(text, "konec ", 6) == 0 || strncasecmp(text, "konec,", 6) == 0;
    if (opener && opener->role == LINE_IF && goes_on_after_end)
        return LINE_ELSE;
    if (!line_heads_block(outline, line))
        return LINE_NAME;
    return opener ? LINE_IF : LINE_DEFINE;
}

static LineKind role_of(const FrontReading *reading, bool dictionary, const Line *line, const BlockRow *opener)
{
    if (line->meaning.kind != LINE_NAME)
        return line->meaning.kind;
    if (dictionary && !opener)
        return LINE_DEFINE;
    LineKind role = role_of_unknown(&reading->outline, line, opener);
    return role == LINE_NAME || names_find(reading->names, line->place.span) ? LINE_NAME : role;
}

/* A project is a dictionary even before its first procedure is whole. */
static bool is_dictionary(const FrontReading *reading)
{
    const Tree *tree = reading->tree;
    if (reading->outline.dictionary)
        return true;
    if (!file_ends_in(tree->source->name, ENDING_K99))
        return false;
    return tree->procedures.count == 0 && !nodes_do_something(tree->main->body);
}

static Blocks blocks_find(Arena *arena, const FrontReading *reading)
{
    const Outline *outline = &reading->outline;
    BlockRow *rows = ARENA_NEW(arena, BlockRow, outline->lines.count);
    Blocks blocks = {rows, rows + outline->lines.count, is_dictionary(reading), NULL};
    if (reading->tree->language == KAREL_LANGUAGE_KAREL)
        blocks.city = project_city_start(reading->tree->source);
    const BlockRow *open = NULL;
    for (BlockRow *row = rows; row < blocks.rows_end; row++) {
        row->line = &outline->lines.items[row - rows];
        row->role = role_of(reading, blocks.dictionary, row->line, open);
        row->opener = row->role == LINE_DEFINE ? NULL : open;
        row->depth = row->opener ? open->depth + !role_outdents(row->role) : 0;
        if (open && line_closes(row->role))
            rows[open - rows].end = row;
        open = row_open_after(row);
    }
    return blocks;
}

/* The first row that starts at or after the text. */
static const BlockRow *row_from(const Blocks *blocks, const char *text)
{
    const BlockRow *low = blocks->rows;
    for (const BlockRow *high = blocks->rows_end; low < high;) {
        const BlockRow *middle = low + (high - low) / 2;
        if (row_span(middle).start < text)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

const BlockRow *row_at(const Blocks *blocks, Span place)
{
    Span line = span_whole_line(place);
    const BlockRow *row = row_from(blocks, line.start);
    return row < blocks->rows_end && row_span(row).start <= line.end && row->role != LINE_NONE ? row : NULL;
}

const BlockRow *row_above(const Blocks *blocks, Span place)
{
    for (const BlockRow *row = row_from(blocks, span_whole_line(place).start); row > blocks->rows;)
        if ((--row)->role != LINE_NONE)
            return row;
    return NULL;
}

const BlockRow *row_below(const Blocks *blocks, Span place)
{
    for (const BlockRow *row = row_from(blocks, span_whole_line(place).end); row < blocks->rows_end; row++)
        if (row->role != LINE_NONE)
            return row;
    return NULL;
}

const BlockRow *row_open_after(const BlockRow *row)
{
    if (!row || line_opens(row->role))
        return row;
    return row->opener && line_closes(row->role) ? row->opener->opener : row->opener;
}

bool row_is_short_of_end(const BlockRow *opener)
{
    while (opener && opener->end)
        opener = opener->opener;
    return opener != NULL;
}

enum { MOST_ROWS_READ = 300, USUAL_STEP = 2, WIDEST_STEP = 8, TAB_STEP = WIDEST_STEP + 1 };

/* 1 for keywords with accents, -1 for some that lack theirs, and 0 for those that have none. */
static int accent_vote(Arena *arena, Span keywords)
{
    if (!unicode_is_ascii(keywords.start, keywords.end))
        return 1;
    for (; span_length(keywords) > 0; keywords = karel_operand(keywords))
        if (keyword_accented(arena, span_before(keywords, ' ')))
            return -1;
    return 0;
}

LetterCase letter_case_of(Span statement)
{
    if (*statement.start >= 'a')
        return CASE_LOWER;
    Span word = span_before(statement, ' ');
    for (const char *at = word.start; at < word.end; at++)
        if (*at >= 'a' && *at <= 'z')
            return CASE_TITLE;
    return CASE_UPPER;
}

/* By how many spaces the body is indented more than its opener, or TAB_STEP; 0 if that is not clear. */
static int step_vote(const BlockRow *opener, const BlockRow *body)
{
    Span outer = span_indentation(row_span(opener));
    Span inner = span_indentation(row_span(body));
    int more = span_length(inner) - span_length(outer);
    if (more == 1 && inner.end[-1] == '\t')
        return TAB_STEP;
    return more > 0 && more <= WIDEST_STEP && inner.end[-1] == ' ' ? more : 0;
}

static int most_voted(const int *votes, int count, int usual)
{
    for (int i = 0; i < count; i++)
        usual = votes[i] > votes[usual] ? i : usual;
    return usual;
}

/* What most of the first lines do. A file that does not show gets capitals, accents and two spaces. */
static WritingStyle style_of_file(Arena *arena, const Blocks *blocks)
{
    int accents = 0;
    int cases[CASE_COUNT] = {0};
    int steps[TAB_STEP + 1] = {0};
    int read = 0;
    for (const BlockRow *row = blocks->rows; row < blocks->rows_end && read < MOST_ROWS_READ; row++) {
        LineKind kind = row->line->meaning.kind;
        read += kind != LINE_NONE;
        if (row->opener && kind != LINE_NONE && !role_outdents(row->role))
            steps[step_vote(row->opener, row)]++;
        bool is_only_name = kind == LINE_NAME || (kind == LINE_DEFINE && blocks->dictionary);
        if (kind == LINE_NONE || is_only_name)
            continue;
        accents += accent_vote(arena, line_keywords(row->line));
        cases[letter_case_of(row_span(row))]++;
    }
    steps[0] = 0;
    int step = most_voted(steps, COUNT_OF(steps), USUAL_STEP);
    return (WritingStyle){accents >= 0, (LetterCase)most_voted(cases, CASE_COUNT, CASE_UPPER),
                          step == TAB_STEP ? "\t" : arena_printf(arena, "%*s", step, "")};
}

static const char *spell_word(Arena *arena, Span word, bool accents)
{
    const char *accented = keyword_accented(arena, word);
    if (!accented || accents)
        return accented ? accented : span_copy(arena, word);
    char *plain = text_loose_key(arena, accented);
    for (char *letter = plain; *letter; letter++)
        *letter += 'A' - 'a';
    return plain;
}

const char *style_spell(Arena *arena, WritingStyle style, Span words)
{
    Stream out = {0};
    for (Span rest = words; rest.start < rest.end;) {
        Span word = span_before(rest, ' ');
        const char *text = spell_word(arena, word, style.accents);
        if (style.letter_case != CASE_UPPER)
            text = unicode_key(arena, text, strchr(text, '\0'));
        stream_printf(&out, "%s%s", text, word.end < rest.end ? " " : "");
        rest.start = word.end + (word.end < rest.end);
    }
    char *spelt = stream_close(&out, arena);
    if (style.letter_case == CASE_TITLE && *spelt)
        *spelt = *words.start;
    return spelt;
}

Analysis *edit_analyse(Arena *arena, const Source *source, FrontOptions options)
{
    Analysis *analysis = ARENA_NEW(arena, Analysis, 1);
    *analysis = (Analysis){.arena = arena, .source = source, .options = options, .diagnostics = {.arena = arena}};
    analysis->reading = front_read(source, options, &analysis->diagnostics);
    arena_defer(arena, free, analysis->reading.outline.lines.items);
    analysis->karel = analysis->reading.tree->language == KAREL_LANGUAGE_KAREL;
    analysis->blocks = blocks_find(arena, &analysis->reading);
    analysis->style = style_of_file(arena, &analysis->blocks);
    analysis->procedures = ARENA_NEW(arena, WordList, 1);
    analysis->procedures->count = -1;
    analysis->tints = ARENA_NEW(arena, const char *, 1);
    return analysis;
}

Tree *edit_tree(const Analysis *analysis)
{
    return analysis->reading.tree;
}

const Diagnostics *edit_diagnostics(const Analysis *analysis)
{
    return &analysis->diagnostics;
}

Tongue edit_tongue(const Analysis *analysis)
{
    return analysis->reading.tree->tongue;
}

const char *edit_tints(const Analysis *analysis)
{
    if (!*analysis->tints)
        *analysis->tints = reading_tints(analysis->arena, &analysis->reading);
    return *analysis->tints;
}

Span analysis_point(const Analysis *analysis, int at)
{
    const Source *source = analysis->source;
    const char *point = source->text + MIN(MAX(at, 0), source->end - source->text);
    return (Span){source, point, point};
}

Change change_of(const Analysis *analysis, Span span, const char *before_cursor, const char *after_cursor)
{
    Range range = range_of(span);
    return (Change){range, arena_printf(analysis->arena, "%s%s", before_cursor, after_cursor),
                    range.start + (int)strlen(before_cursor)};
}

const char *analysis_spelt(const Analysis *analysis, const char *czech)
{
    return analysis_styled(analysis, tongue_prose(analysis->arena, edit_tongue(analysis), czech));
}

const char *analysis_styled(const Analysis *analysis, const char *text)
{
    if (!analysis->karel)
        return text;
    Stream out = {0};
    while (*text) {
        if (strchr(" \t\n", *text)) {
            if (*text == '\t')
                stream_put(&out, analysis->style.step);
            else
                stream_byte(&out, *text);
            text++;
            continue;
        }
        Span line = {NULL, text, text + strcspn(text, "\n")};
        const char *name = names_find(analysis->reading.names, line) ? line.start : line.end;
        if (name == line.end &&
            line_meaning(edit_tongue(analysis), span_loose_key(analysis->arena, line)).kind == LINE_DEFINE)
            name = span_before(line, ' ').end;
        stream_put(&out, style_spell(analysis->arena, analysis->style, (Span){NULL, line.start, name}));
        stream_write(&out, name, (size_t)(line.end - name));
        text = line.end;
    }
    return stream_close(&out, analysis->arena);
}

bool analysis_has_taught(const Analysis *analysis, const char *words)
{
    return (analysis->karel ? taught_covers : robotin_is_taught)(analysis->options.taught, words);
}

char *edit_apply(Arena *arena, const Source *source, const Change *changes, int count)
{
    Stream out = {0};
    int done = 0;
    for (const Change *change = changes; count > 0; change++, count--) {
        if (!change->text)
            continue;
        stream_write(&out, source->text + done, (size_t)(change->range.start - done));
        stream_put(&out, change->text);
        done = change->range.end;
    }
    stream_put(&out, source->text + done);
    return stream_close(&out, arena);
}
