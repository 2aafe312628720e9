#include "compiler/front/karel_hints.h"

#include "runtime/base/bounds.h"
#include "runtime/text/messages.h"
#include "runtime/text/unicode.h"

#include <string.h>

static const char *first_word(Arena *arena, const char *key)
{
    return arena_copy(arena, key, strcspn(key, " "));
}

static const char *after_first_word(const char *key)
{
    key += strcspn(key, " ");
    return key + (*key == ' ');
}

static Spelling nearest_keyword(Arena *arena, const Keyword *table, const char *typed)
{
    Spelling spelling = {.typed = typed};
    for (; table->word; table++)
        spelling_consider(&spelling, unicode_key(arena, table->word, strchr(table->word, '\0')), table->word);
    return spelling;
}

static Meaning meaning_of(Arena *arena, const char *text)
{
    return karel_meaning(unicode_loose_key(arena, text, strchr(text, '\0')));
}

/* The statement that the line becomes once one word is respelt, or NULL. */
static const char *respelt(Arena *arena, Span line)
{
    const char *key = span_loose_key(arena, line);
    size_t letters = strspn(key, "abcdefghijklmnopqrstuvwxyz");
    const Keyword *glued = karel_keyword(karel_first_words, key, letters);
    if (glued && glued->kind == LINE_REPEAT && key[letters] >= '0' && key[letters] <= '9')
        return arena_printf(arena, "%s %s", glued->word, key + letters);
    const char *first = nearest_keyword(arena, karel_first_words, first_word(arena, key)).meant;
    const char *whole = first ? arena_printf(arena, "%s %s", first, span_quote(arena, karel_operand(line))) : NULL;
    if (whole && *after_first_word(key) && meaning_of(arena, whole).kind != LINE_NAME)
        return whole;
    return nearest_keyword(arena, karel_whole_lines, key).meant;
}

LineKind karel_guess_structure(Arena *arena, const Line *line)
{
    if (line->meaning.resembles)
        return line->meaning.resembles;
    const char *statement = respelt(arena, line->place.span);
    LineKind kind = statement ? meaning_of(arena, statement).kind : LINE_NONE;
    return kind == LINE_ACTION ? LINE_NONE : kind;
}

static void report_bad_count(Span operand, Diagnostics *diagnostics)
{
    report_error(diagnostics, operand, _("expected a count from 0 to %d after OPAKUJ, but found '%s'"), MOST_REPEATS,
                 span_quote(diagnostics->arena, operand));
    report_help(diagnostics, _("write the count in digits, alone on the rest of the line: OPAKUJ 4"));
}

static void report_bad_condition(Span statement, Diagnostics *diagnostics)
{
    Arena *arena = diagnostics->arena;
    Span condition = karel_operand(statement);
    if (span_length(condition) == 0) {
        report_error(diagnostics, statement, _("'%s' needs a condition after it, like JE ZED"),
                     span_quote(arena, statement));
        return;
    }
    const char *key = span_loose_key(arena, condition);
    Spelling spelling = {.typed = key};
    for (const Keyword *sense = karel_senses; sense->word; sense++) {
        static const char *const verbs[] = {"JE ", "NENI ", ""};
        for (int i = 0; i < COUNT_OF(verbs); i++) {
            const char *shown = arena_printf(arena, "%s%s", verbs[i], sense->word);
            spelling_consider(&spelling, unicode_key(arena, shown, strchr(shown, '\0')), shown);
        }
    }
    Span wrong = karel_skip_verb(key) == key ? condition : karel_operand(condition);
    report_error(diagnostics, wrong, _("'%s' is not a condition"), span_quote(arena, condition));
    report_suggestion(diagnostics, spelling.meant);
    if (!spelling.meant)
        report_help(diagnostics, _("a condition is JE or NENI, then ZED, ZNACKA, DOMOV, SEVER, JIH, ZAPAD or VYCHOD"));
}

/* Mistakes that are not misspellings. Returns whether the line is one, and may change what it is read as. */
static bool advise_on_habit(const char *key, Diagnostics *diagnostics, LineKind *read_as)
{
    const Keyword *first = karel_keyword(karel_whole_lines, key, strcspn(key, " "));
    const char *rest = after_first_word(key);
    if (strncmp(key, "vpravo", strlen("vpravo")) == 0) {
        report_help(
            diagnostics,
            _("Karel only turns left: three times VLEVO-VBOK is a right turn, and PRIKAZ can give that a name"));
    } else if (strncmp(key, "//", 2) == 0 || strncmp(key, "/*", 2) == 0 || strstr(key, " //")) {
        report_help(diagnostics, _("a comment starts with ';'"));
    } else if (first && first->kind == LINE_ACTION && *rest && strspn(rest, "0123456789") == strlen(rest)) {
        report_help(diagnostics, _("%s takes no count: put it between 'OPAKUJ %.10s' and 'KONEC'"), first->word, rest);
    } else if (first) {
        report_help(diagnostics, _("%s stands alone on its line"), first->word);
        *read_as = first->kind == LINE_ACTION ? LINE_NONE : first->kind;
    } else {
        return false;
    }
    return true;
}

LineKind karel_report_unknown(const Line *line, bool in_dictionary, Names *names, Diagnostics *diagnostics)
{
    Arena *arena = diagnostics->arena;
    Span span = line->place.span;
    if (names_report_ambiguous(names, span))
        return LINE_NONE;
    const char *key = span_loose_key(arena, span);
    Spelling procedure = {.typed = key};
    names_offer(names, &procedure);
    if (line->meaning.resembles && !procedure.meant) {
        if (line->meaning.resembles == LINE_REPEAT)
            report_bad_count(karel_operand(span), diagnostics);
        else
            report_bad_condition(span, diagnostics);
        return line->meaning.resembles;
    }
    Spelling keyword = nearest_keyword(arena, karel_whole_lines, key);
    bool like_procedure = procedure.meant && (!keyword.meant || procedure.distance <= keyword.distance);
    LineKind read_as = like_procedure ? LINE_NONE : karel_guess_structure(arena, line);
    report_error(diagnostics, span, _("Karel does not know '%s'"), span_quote(arena, span));
    if (!like_procedure && !read_as && advise_on_habit(key, diagnostics, &read_as))
        return read_as;
    const char *meant = like_procedure ? procedure.meant : respelt(arena, span);
    if (meant)
        report_suggestion(diagnostics, meant);
    else if (!in_dictionary)
        report_help(diagnostics, _("to teach it to him, write 'PRIKAZ %s', its statements, and 'KONEC'"),
                    span_quote(arena, span));
    return read_as;
}
