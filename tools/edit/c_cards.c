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
    for (int i = 0; i < COUNT_OF(blocks); i++)
        ARRAY_PUSH(arena, words, card_like(karels, blocks[i].name, blocks[i].like));
    add_functions(arena, &words, robot, true);
    return words;
}

static Change write_statement(Arena *arena, Span line, const char *statement)
{
    bool is_empty = span_is_blank(line);
    Span model = line;
    if (span_length(line) == 0 && line.start > line.source->text) /* It has no indentation of its own. */
        model = span_whole_line((Span){line.source, line.start - 1, line.start - 1});
    bool opens = span_length(model) > 0 && model.end[-1] == '{';
    const char *margin = arena_printf(arena, "%.*s%s", (int)strspn(model.start, " \t"), model.start, opens ? STEP : "");
    Change change = {range_of(is_empty ? line : span_at_end(line)), NULL, -1};
    Stream text = {0};
    stream_printf(&text, "%s%s", is_empty ? "" : "\n", margin);
    for (; *statement; statement++)
        if (*statement == '|')
            change.cursor = change.range.start + (int)text.size;
        else
            stream_printf(&text, "%c%s", *statement, *statement == '\n' ? margin : "");
    change.text = stream_close(&text, arena);
    return change;
}

Change edit_c_write(Arena *arena, Span selection, const Word *word)
{
    if (word->kind == WORD_CONDITION) {
        const char *call = arena_printf(arena, "%s()", word->text);
        return (Change){range_of(selection), call, range_of(selection).start + (int)strlen(call)};
    }
    const char *statement = arena_printf(arena, "%s();|", word->text);
    for (int i = 0; i < COUNT_OF(blocks); i++)
        if (strcmp(blocks[i].name, word->text) == 0)
            statement = blocks[i].text;
    return write_statement(arena, span_whole_line(span_at_end(selection)), statement);
}
