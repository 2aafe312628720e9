/* Syntax colours for the window, from the same code that reads the languages. */
#include "compiler/front/reading.h"
#include "compiler/front/robotin_scan.h"
#include "runtime/run/program.h"
#include "runtime/world/world_file.h"

#include <string.h>

static void tint(char *tints, Span span, char kind)
{
    memset(tints + (span.start - span.source->text), kind, (size_t)span_length(span));
}

static void tint_line(char *tints, const Line *line, bool in_dictionary)
{
    LineKind kind = line->meaning.kind;
    Span code = line->place.span;
    if (line->has_comment)
        tint(tints, span_trim(span_whole_line(code)), TINT_COMMENT);
    if (kind == LINE_NAME || (kind == LINE_DEFINE && in_dictionary)) {
        tint(tints, code, TINT_NAME);
    } else if (kind != LINE_NONE) {
        tint(tints, code, kind == LINE_ACTION ? TINT_ACTION : TINT_KEYWORD);
        if (line_opens(kind) || kind == LINE_UNTIL)
            tint(tints, karel_operand(code), kind == LINE_DEFINE ? TINT_NAME : TINT_VALUE);
    }
}

static void tint_karel(char *tints, const Source *source)
{
    const char *city = project_city_start(source);
    Arena *scratch = arena_new();
    for (Span text = {0}; source_next_line(source, &text) && text.start != city;) {
        Line line = karel_line(scratch, text, 0);
        tint_line(tints, &line, false);
    }
    arena_free(scratch);
}

static void tint_robotin(char *tints, const Source *source)
{
    static const char kinds[] = {[TOKEN_ACTION] = TINT_ACTION,
                                 [TOKEN_CONDITION] = TINT_VALUE,
                                 [TOKEN_CALL] = TINT_NAME,
                                 [TOKEN_LABEL] = TINT_KEYWORD,
                                 [TOKEN_COMMENT] = TINT_COMMENT};
    Scanner scanner = robotin_scanner(source, NULL);
    for (Token token; (token = robotin_scan(&scanner)).kind != TOKEN_END;)
        tint(tints, (Span){source, token.place.span.start - (token.kind == TOKEN_COMMENT), scanner.rest.start},
             kinds[token.kind]);
}

static char *plain_tints(Arena *arena, const Source *source)
{
    size_t size = (size_t)(source->end - source->text);
    return memset(arena_alloc(arena, size + 1), TINT_PLAIN, size);
}

const char *front_tints(Arena *arena, const Source *source, Language language)
{
    char *tints = plain_tints(arena, source);
    (language == KAREL_LANGUAGE_KAREL ? tint_karel : tint_robotin)(tints, source);
    return tints;
}

const char *reading_tints(Arena *arena, const FrontReading *reading)
{
    const Tree *tree = reading->tree;
    if (tree->language != KAREL_LANGUAGE_KAREL)
        return front_tints(arena, tree->source, tree->language);
    char *tints = plain_tints(arena, tree->source);
    ARRAY_EACH (const Line, line, reading->outline.lines)
        tint_line(tints, line, reading->outline.dictionary);
    return tints;
}
