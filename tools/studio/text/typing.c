#include "tools/studio/text/typing.h"

static AnalysedText *analysed_new(const Document *document, const ProgramLanguage *language, FrontOptions front)
{
    Arena *arena = arena_new();
    AnalysedText *analysed = ARENA_NEW(arena, AnalysedText, 1);
    front.entry = arena_text(arena, front.entry);
    front.taught = arena_text(arena, front.taught);
    *analysed = (AnalysedText){arena,
                               document_copy(document, arena),
                               .users = 1,
                               document->revision,
                               front,
                               .language = messages_language(),
                               .scan_tints = language->scan_tints,
                               .completed_at = -1};
    if (language->has_tree) {
        analysed->analysis = edit_analyse(arena, analysed->source, front);
        analysed->problems = edit_problems(analysed->analysis);
        analysed->commands = edit_commands(analysed->analysis);
        analysed->procedures = edit_procedures(analysed->analysis);
    } else {
        analysed->procedures = edit_c_functions(arena, analysed->source);
    }
    return analysed;
}

static bool same_text(const char *one, const char *other)
{
    return one && other ? strcmp(one, other) == 0 : one == other;
}

static bool same_options(FrontOptions one, FrontOptions other)
{
    if (one.language != other.language || one.world_language != other.world_language)
        return false;
    if (one.entry_if_needed != other.entry_if_needed || one.entry_optional != other.entry_optional)
        return false;
    return same_text(one.entry, other.entry) && same_text(one.taught, other.taught);
}

static bool analysed_is_current(const AnalysedText *analysed, const Document *document, FrontOptions front)
{
    return analysed->revision == document->revision && same_options(analysed->front, front) &&
           strcmp(analysed->language, messages_language()) == 0;
}

static void let_go(void *text)
{
    AnalysedText *analysed = text;
    if (analysed && --analysed->users == 0)
        arena_free(analysed->arena);
}

void analysed_keep(AnalysedText *analysed, Arena *keeper)
{
    analysed->users++;
    arena_defer(keeper, let_go, analysed);
}

const char *analysed_tints(AnalysedText *analysed)
{
    if (!analysed->tints)
        analysed->tints = analysed->analysis ? edit_tints(analysed->analysis)
                                             : analysed->scan_tints(analysed->arena, analysed->source);
    return analysed->tints;
}

const Tiles *analysed_tiles(AnalysedText *analysed)
{
    if (analysed->analysis && !analysed->tiles.analysis)
        analysed->tiles = edit_tiles(analysed->analysis);
    return &analysed->tiles;
}

Completions analysed_completions(AnalysedText *analysed, int cursor)
{
    if (analysed->completed_at != cursor)
        analysed->completions = edit_complete(analysed->analysis, cursor);
    analysed->completed_at = cursor;
    return analysed->completions;
}

static const char C_STEP[] = "    ";

AnalysedText *typing_analysed(Typing *typing)
{
    if (!typing->analysed || !analysed_is_current(typing->analysed, typing->document, typing->front)) {
        let_go(typing->analysed);
        typing->analysed = analysed_new(typing->document, typing->language, typing->front);
        typing->analyses++;
    }
    return typing->analysed;
}

void typing_free(Typing *typing)
{
    let_go(typing->analysed);
}

static void note_written(Typing *typing)
{
    typing->written_revision = typing->document->revision;
    typing->written_cursor = typing->document->cursor;
}

bool typing_is_under_way(const Typing *typing)
{
    const Document *document = typing->document;
    return typing->written_revision == document->revision && typing->written_cursor == document->cursor;
}

void typing_resume(Typing *typing)
{
    if (!typing_is_under_way(typing))
        typing->displaced = NULL;
    note_written(typing);
}

void typing_finish(Typing *typing)
{
    typing->written_cursor = -1;
    typing->finished_revision = typing->document->revision;
}

static void make(Document *document, Change change)
{
    if (!change.text)
        return;
    document_replace(document, change.range, change.text);
    document_leave_cursor(document, change.cursor);
}

void typing_apply(Typing *typing, Change first, Change second)
{
    document_begin(typing->document, EDIT_ALONE);
    make(typing->document, first);
    make(typing->document, second);
}

bool typing_has_room(const Typing *typing, Range replaced, size_t length)
{
    size_t kept = (size_t)(document_size(typing->document) - (replaced.end - replaced.start));
    return kept + length <= (size_t)MOST_FILE_MIB << 20;
}

static Range indentation_round(const Document *document, int place)
{
    int start = document_line_round(document, place).start;
    return (Range){start, place_after_blanks(&document->source, start)};
}

static const char *indentation_step(Typing *typing)
{
    return typing->language->has_tree ? edit_indentation_step(typing_analysed(typing)->analysis) : C_STEP;
}

/* Takes away a tab, or the spaces back to the last whole step. */
static void move_out(Document *document, Range blanks, int step)
{
    int width = blanks.end - blanks.start;
    if (width == 0)
        return;
    int taken = document->source.text[blanks.end - 1] == ' ' ? (width - 1) % step + 1 : 1;
    document_replace(document, (Range){blanks.end - taken, blanks.end}, "");
}

/* A typed KONEC takes the place of the supplied one at once, since no Enter follows the last line of a program. */
static void displace_end(Typing *typing)
{
    Document *document = typing->document;
    Range supplied = {document_line_round(document, document->cursor).end,
                      edit_enter(typing_analysed(typing)->analysis, document->cursor).range.end};
    if (supplied.end <= supplied.start)
        return;
    int cursor = document->cursor;
    typing->displaced = document_part(document, document->arena, supplied);
    document_replace(document, supplied, "");
    document_leave_cursor(document, cursor);
}

/* It may be about to become KONEC JINAK, or a name. */
static void put_end_back(Typing *typing)
{
    Document *document = typing->document;
    int cursor = document->cursor;
    if (typing->displaced && typing_is_under_way(typing) && document->anchor == cursor) {
        int end = document_line_round(document, cursor).end;
        document_replace(document, (Range){end, end}, typing->displaced);
        document_leave_cursor(document, cursor);
    }
    typing->displaced = NULL;
}

static bool lacks_a_brace(Typing *typing)
{
    const char *text = typing->document->source.text;
    const char *tints = analysed_tints(typing_analysed(typing));
    int open = 0;
    for (int i = 0; text[i]; i++)
        if (tints[i] == TINT_PLAIN)
            open += (text[i] == '{') - (text[i] == '}');
    return open > 0;
}

/* A closing brace moves out, or takes the place of the one that was supplied on the next line. */
static void make_way_for_brace(Typing *typing)
{
    Document *document = typing->document;
    const char *text = document->source.text;
    int cursor = document->cursor;
    Range blanks = indentation_round(document, cursor);
    if (cursor != blanks.end || document->anchor != cursor)
        return;
    Range below = indentation_round(document, place_after(&document->source, cursor));
    if (text[cursor] == '\n' && text[below.end] == '}' && !lacks_a_brace(typing)) {
        document_replace(document, (Range){below.end, below.end + 1}, "");
        document_replace(document, (Range){blanks.start, below.start}, "");
        document_leave_cursor(document, blanks.start + below.end - below.start);
    } else {
        move_out(document, blanks, (int)strlen(C_STEP));
    }
}

void typing_type(Typing *typing, const char *text)
{
    Document *document = typing->document;
    document_begin(document, EDIT_TYPING);
    put_end_back(typing);
    if (typing->language->has_braces && *text == '}')
        make_way_for_brace(typing);
    document_insert(document, text);
    if (typing->language->has_tree) {
        make(document, edit_reindent(typing_analysed(typing)->analysis, document->cursor));
        displace_end(typing);
    }
    note_written(typing);
}

/* The new line starts as this one does, and in C a level further in after a brace, which gets its twin. */
static Change plain_enter(Typing *typing, Arena *arena)
{
    const Document *document = typing->document;
    const char *text = document->source.text;
    int cursor = document->cursor;
    Range blanks = indentation_round(document, cursor);
    const char *margin = document_part(document, arena, (Range){blanks.start, MIN(blanks.end, cursor)});
    bool opens = typing->language->has_braces && cursor > 0 && text[cursor - 1] == '{';
    const char *line = arena_printf(arena, "\n%s%s", margin, opens ? C_STEP : "");
    Change change = {{cursor, cursor}, line, cursor + (int)strlen(line)};
    bool supplies = opens && cursor == document_line_round(document, cursor).end && lacks_a_brace(typing);
    if (supplies)
        change.text = arena_printf(arena, "%s\n%s}", line, margin);
    else if (opens && text[cursor] == '}')
        change.text = arena_printf(arena, "%s\n%s", line, margin);
    return change;
}

void typing_enter(Typing *typing)
{
    Document *document = typing->document;
    Arena *arena = arena_new();
    document_begin(document, EDIT_ALONE);
    document_insert(document, "");
    typing->displaced = NULL;
    make(document, typing->language->has_tree ? edit_enter(typing_analysed(typing)->analysis, document->cursor)
                                              : plain_enter(typing, arena));
    note_written(typing);
    arena_free(arena);
}

void typing_erase(Typing *typing, int to)
{
    Document *document = typing->document;
    document_begin(document, EDIT_ERASING);
    if (to >= document->cursor)
        typing->displaced = NULL;
    put_end_back(typing);
    if (document->anchor == document->cursor)
        document_replace(document, (Range){MIN(to, document->cursor), MAX(to, document->cursor)}, "");
    else
        document_insert(document, "");
    note_written(typing);
}

/* The blanks were supplied, so they go without a press for each: an empty line as a whole, and else a level. */
void typing_backspace(Typing *typing)
{
    Document *document = typing->document;
    int cursor = document->cursor;
    Range blanks = indentation_round(document, cursor);
    bool is_after_indentation = document->anchor == cursor && cursor == blanks.end && cursor > blanks.start;
    if (typing->kind != TEXT_PROGRAM || !is_after_indentation)
        typing_erase(typing, place_before(&document->source, cursor));
    else if (cursor == document_line_round(document, cursor).end)
        typing_erase(typing, MAX(0, blanks.start - 1));
    else
        typing_indent(typing, false);
}

void typing_indent(Typing *typing, bool inwards)
{
    Document *document = typing->document;
    Arena *arena = arena_new();
    const char *step = arena_text(arena, indentation_step(typing));
    Range selection = document_selection(document);
    int last = document_line_at(document, MAX(selection.start, selection.end - 1));
    document_begin(document, EDIT_ALONE);
    for (int line = document_line_at(document, selection.start); line <= last; line++) {
        Range blanks = indentation_round(document, document_line(document, line).start);
        if (!inwards)
            move_out(document, blanks, (int)strlen(step));
        else if (selection.start == selection.end || blanks.end < document_line(document, line).end)
            document_replace(document, (Range){blanks.end, blanks.end}, step);
    }
    arena_free(arena);
}

char *typing_clean(Arena *arena, const char *text)
{
    size_t mark = strlen(UNICODE_BYTE_ORDER_MARK);
    text += strncmp(text, UNICODE_BYTE_ORDER_MARK, mark) == 0 ? mark : 0;
    Stream out = {0};
    for (text = text_with_plain_line_ends(arena, text); *text; text++)
        if (*text != CTRL_Z)
            stream_byte(&out, *text);
    return stream_close(&out, arena);
}

static const char *on_one_line(Arena *arena, const char *text)
{
    char *line = arena_text(arena, text);
    for (char *at = line; (at = strpbrk(at, "\n\t"));)
        *at = at[1] ? ' ' : '\0';
    return line;
}

bool typing_paste(Typing *typing, const char *text)
{
    Arena *arena = arena_new();
    Document *document = typing->document;
    Range selection = document_selection(document);
    if (typing->kind == TEXT_ONE_LINE)
        text = on_one_line(arena, text);
    bool fits = typing_has_room(typing, selection, strlen(text));
    document_begin(document, EDIT_ALONE);
    if (fits && *text)
        document_insert(document, text);
    arena_free(arena);
    return fits;
}
