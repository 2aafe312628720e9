#include "tools/edit/analysis.h"

#include "runtime/base/min_max.h"
#include "runtime/base/stream.h"

#include <stdlib.h>
#include <string.h>

Analysis *edit_analyse(Arena *arena, const Source *source, FrontOptions options)
{
    Analysis *analysis = ARENA_NEW(arena, Analysis, 1);
    *analysis = (Analysis){.arena = arena, .source = source, .diagnostics = {.arena = arena}};
    analysis->reading = front_read(source, options, &analysis->diagnostics);
    arena_defer(arena, free, analysis->reading.outline.lines.items);
    analysis->karel = analysis->reading.tree->language == KAREL_LANGUAGE_KAREL;
    analysis->blocks = blocks_find(arena, &analysis->reading);
    analysis->habits = habits_find(arena, &analysis->blocks);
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

const char *analysis_spelt(const Analysis *analysis, const char *text)
{
    if (!analysis->karel)
        return text;
    Stream out = {0};
    while (*text) {
        if (strchr(" \t\n", *text)) {
            if (*text == '\t')
                stream_put(&out, analysis->habits.step);
            else
                stream_byte(&out, *text);
            text++;
            continue;
        }
        Span line = {NULL, text, text + strcspn(text, "\n")};
        const char *name = names_find(analysis->reading.names, line) ? line.start : line.end;
        if (name == line.end && karel_meaning(span_loose_key(analysis->arena, line)).kind == LINE_DEFINE)
            name = span_before(line, ' ').end;
        stream_put(&out, habits_spell(analysis->arena, analysis->habits, (Span){NULL, line.start, name}));
        stream_write(&out, name, (size_t)(line.end - name));
        text = line.end;
    }
    return stream_close(&out, analysis->arena);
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
