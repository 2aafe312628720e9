/* The cards of a program in C. */
#include "compiler/c/c.h"
#include "tools/edit/cards.h"

static const char STEP[] = "    ";

/* The cursor is left at the |. Each line after the first gets the first's indentation. */
static const struct {
    const char *name, *like, *text;
} blocks[] = {
    {"for", "OPAKUJ 4", "for (int i = 0; i < 4; i++) {\n    |\n}"},
    {"while", "DOKUD NENI ZED", "while (|) {\n}"},
    {"if", "KDYZ JE ZED", "if (|) {\n}"},
    {"else", "JINAK", " else {\n    |\n}"},
};

/* It has the meaning of the word that the pupil knows it by, and that word for its help. */
static Word card_like(const Analysis *robots, const char *name, const char *like)
{
    Word word = edit_cards(robots, &like, 1).items[0];
    word.help = word.text;
    word.text = name;
    return word;
}

static const Analysis *empty_program(Arena *arena, Language robot)
{
    return edit_analyse(arena, source_of_text(arena, "", ""), (FrontOptions){.language = 1 + (int)robot});
}

static void add_functions(Arena *arena, WordList *words, Language robot, bool conditions)
{
    const Analysis *robots = empty_program(arena, robot);
    for (const CCommand *command = c_commands; command->name; command++)
        if (command->language == robot && command->is_condition == conditions)
            ARRAY_PUSH(arena, *words, card_like(robots, command->name, command->word));
}

WordList edit_c_cards(Arena *arena, Language robot)
{
    WordList words = {0};
    add_functions(arena, &words, robot, false);
    const Analysis *karels = empty_program(arena, KAREL_LANGUAGE_KAREL);
    for (int i = 0; i < COUNT_OF(blocks); i++) {
        Word card = card_like(karels, blocks[i].name, blocks[i].like);
        card.help = arena_copy(arena, card.help, strcspn(card.help, " ")); /* The card leaves its test empty. */
        ARRAY_PUSH(arena, words, card);
    }
    add_functions(arena, &words, robot, true);
    return words;
}

WordList edit_c_functions(Arena *arena, const Source *source)
{
    static const char NAME_LETTERS[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";
    WordList words = {0};
    for (Span line = {0}; source_next_line(source, &line);) {
        if (!starts_with(line.start, "void ") || memchr(line.start, ';', (size_t)span_length(line)))
            continue;
        const char *start = line.start + strlen("void ");
        const char *end = start + strspn(start, NAME_LETTERS);
        const char *name = arena_copy(arena, start, (size_t)(end - start));
        bool takes_nothing = starts_with(end, "(void)") || starts_with(end, "()");
        if (*name && takes_nothing && !strstr(name, "main"))
            ARRAY_PUSH(arena, words, (Word){WORD_PROCEDURE, name, .help = ""});
    }
    return words;
}

static Change write_lines(Arena *arena, Span span, const char *start, const char *margin, const char *statement)
{
    Change change = {range_of(span), NULL, -1};
    Stream text = {0};
    stream_put(&text, start);
    for (; *statement; statement++)
        if (*statement == '|')
            change.cursor = change.range.start + (int)text.size;
        else
            stream_printf(&text, "%c%s", *statement, *statement == '\n' ? margin : "");
    change.text = stream_close(&text, arena);
    return change;
}

/* No statement can stand before the first function or after the last. */
static Span line_in_functions(Span line)
{
    const Source *source = line.source;
    const char *first = strchr(source->text, '{');
    const char *last = strrchr(source->text, '}');
    if (!first || !last || last < first || last[-1] != '\n') /* An indented one ends no function. */
        return line;
    const char *at = MAX(first, MIN(line.start, last - 1));
    return span_whole_line((Span){source, at, at});
}

static Change write_statement(Arena *arena, Span line, const char *statement)
{
    line = line_in_functions(line);
    bool is_empty = span_is_blank(line);
    Span model = line;
    if (span_length(line) == 0 && line.start > line.source->text) /* It has no indentation of its own. */
        model = span_whole_line((Span){line.source, line.start - 1, line.start - 1});
    bool opens = span_length(model) > 0 && model.end[-1] == '{';
    const char *margin = arena_printf(arena, "%s%s", span_copy(arena, span_indentation(model)), opens ? STEP : "");
    return write_lines(arena, is_empty ? line : span_at_end(line),
                       arena_printf(arena, "%s%s", is_empty ? "" : "\n", margin), margin, statement);
}

static bool opens_with(Span line, const char *word)
{
    return starts_with(span_trim(line).start, word);
}

/* After the brace that closes the nearest `if` from this line upwards, unless that has one. */
static Change write_else(Arena *arena, Span line, const char *statement)
{
    const Source *source = line.source;
    while (!opens_with(line, "if (") && line.start > source->text)
        line = span_whole_line((Span){source, line.start - 1, line.start - 1});
    const char *at = opens_with(line, "if (") ? strchr(line.start, '{') : NULL;
    for (int depth = 0; at && *at; at++) {
        depth += (*at == '{') - (*at == '}');
        if (depth > 0)
            continue;
        if (starts_with(at + 1 + strspn(at + 1, " \t\n"), "else"))
            break;
        return write_lines(arena, (Span){source, at + 1, at + 1}, "", span_copy(arena, span_indentation(line)),
                           statement);
    }
    return (Change){0};
}

/* Within the brackets of a test, it goes where it is put. Else it fills a test that is empty, or makes one. */
static Change write_condition(Arena *arena, Span selection, const char *name)
{
    const Source *source = selection.source;
    const char *call = arena_printf(arena, "%s()|", name);
    Span own = span_whole_line(selection);
    int depth = 0;
    for (const char *at = own.start; at < selection.start; at++)
        depth += (*at == '(') - (*at == ')');
    if (depth > 0 || span_length(selection) > 0)
        return write_lines(arena, selection, "", "", call);
    for (Span line = {0}; source_next_line(source, &line);)
        if (opens_with(line, "if ()") || opens_with(line, "while ()")) {
            const char *inside = strchr(line.start, ')');
            return write_lines(arena, (Span){source, inside, inside}, "", "", call);
        }
    return write_statement(arena, own, arena_printf(arena, "if (%s()) {\n    |\n}", name));
}

Change edit_c_write(Arena *arena, Span selection, const Word *word)
{
    if (word->kind == WORD_CONDITION)
        return write_condition(arena, selection, word->text);
    const char *statement = arena_printf(arena, "%s();|", word->text);
    for (int i = 0; i < COUNT_OF(blocks); i++)
        if (word->kind == WORD_BLOCK && strcmp(blocks[i].name, word->text) == 0)
            statement = blocks[i].text;
    Span line = span_whole_line(span_at_end(selection));
    return word->line == LINE_ELSE ? write_else(arena, line, statement) : write_statement(arena, line, statement);
}
