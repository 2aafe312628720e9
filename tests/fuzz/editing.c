#include "tests/fuzz/editing.h"

#include "tools/edit/cards.h"
#include "tools/lsp/lsp.h"

#include <assert.h>
#include <stdlib.h>

enum { PLACES_TRIED = 5 };

static void check_range(const Source *source, Range range)
{
    assert(range.start >= 0 && range.start <= range.end && range.end <= source->end - source->text);
}

static void check_change(Arena *arena, const Source *source, Change change)
{
    check_range(source, change.range);
    assert(change.cursor >= 0 && change.cursor <= (int)strlen(edit_apply(arena, source, &change, 1)));
}

static void check_drop(Arena *arena, const Source *source, Drop drop)
{
    check_range(source, drop.range);
    check_change(arena, source, drop.taken);
    check_change(arena, source_of_text(arena, source->name, edit_apply(arena, source, &drop.taken, 1)), drop.put);
}

static void try_dragging(Arena *arena, const Source *source, const Analysis *analysis, int at)
{
    Tiles tiles = edit_tiles(analysis);
    WordList commands = edit_commands(analysis);
    ARRAY_EACH (const Word, word, commands)
        check_drop(arena, source, edit_drop_card(&tiles, word, at));
    const Tile *tile = tile_before(&tiles, at);
    if (!tile)
        return;
    check_change(arena, source, edit_discard(&tiles, tile));
    check_drop(arena, source, edit_drop_tile(&tiles, tile, (int)(source->end - source->text) - at));
}

static void try_place(Arena *arena, const Source *source, const Analysis *analysis, int at)
{
    check_change(arena, source, edit_enter(analysis, at));
    check_change(arena, source, edit_reindent(analysis, at));
    check_range(source, edit_complete(analysis, at).range);
    check_range(source, edit_mention(analysis, at).range);
    check_change(arena, source, edit_removal(analysis, at));
    Span selection = {source, source->text + at / 2, source->text + at};
    check_change(arena, source, edit_comment(arena, selection, &program_languages[edit_tree(analysis)->language]));
    try_dragging(arena, source, analysis, at);
    edit_indentation(analysis, at);
    WordList commands = edit_commands(analysis);
    ARRAY_EACH (const Word, word, commands)
        check_change(arena, source, edit_write(analysis, at, word));
    Problems problems = edit_problems(analysis);
    ARRAY_EACH (const Problem, problem, problems) {
        edit_is_unfinished(analysis, problem, at);
        ARRAY_EACH (const Repair, repair, problem->repairs)
            check_change(arena, source, repair->change);
    }
}

void try_editing(const Source *source, Language language)
{
    Arena *arena = arena_new();
    FrontOptions options = {.language = 1 + (int)language, .entry_optional = true};
    const Analysis *analysis = edit_analyse(arena, source, options);
    edit_tints(analysis);
    WordList procedures = edit_procedures(analysis);
    ARRAY_EACH (const Word, word, procedures)
        check_range(source, word->whole);
    for (int i = 0; i < PLACES_TRIED; i++)
        try_place(arena, source, analysis, (int)(source->end - source->text) * i / (PLACES_TRIED - 1));

    Changes changes = edit_format(analysis);
    if (changes.count > 0) {
        const char *text = edit_apply(arena, source, changes.items, changes.count);
        const Analysis *again = edit_analyse(arena, source_of_text(arena, source->name, text), options);
        const Tree *one = edit_tree(analysis);
        const Tree *other = edit_tree(again);
        assert(!edit_diagnostics(again)->errors && edit_format(again).count == 0);
        assert(one->memory == other->memory && one->dictionary == other->dictionary &&
               one->procedures.count == other->procedures.count);
    }
    arena_free(arena);
}

static void serve(Bytes input)
{
    char *output = NULL;
    size_t size = 0;
    FILE *in = fmemopen((void *)input.start, input.size, "r");
    FILE *out = open_memstream(&output, &size);
    lsp_serve(in, out);
    fclose(in);
    fclose(out);
    free(output);
}

void try_protocol(const char *bytes, size_t size)
{
    Arena *arena = arena_new();
    Stream framed = {0};
    for (size_t start = 0, end = 0; start < size; start = ++end) {
        while (end < size && bytes[end] != '\n')
            end++;
        stream_printf(&framed, "Content-Length: %zu\r\n\r\n", end - start);
        stream_write(&framed, bytes + start, end - start);
    }
    serve((Bytes){bytes, size});
    serve(stream_close_bytes(&framed, arena));
    arena_free(arena);
}
