#include "compiler/front/language.h"

#include "compiler/front/karel_line.h"
#include "compiler/front/robotin_scan.h"
#include "runtime/os/files.h"
#include "runtime/world/world_file.h"

static bool has_karel_statement(const Source *source)
{
    Arena *scratch = arena_new();
    bool found = false;
    for (Span text = {0}; !found && source_next_line(source, &text);) {
        Meaning meaning = karel_line(scratch, text, 0).meaning;
        found = line_opens(meaning.kind) || (meaning.kind == LINE_ACTION && meaning.value != ACTION_STOP);
    }
    arena_free(scratch);
    return found;
}

typedef struct {
    int instructions; /* like "a" and "aad"; but "a" and "i" are Czech words too */
    int punctuated;   /* labels and conditions */
    int other_words;
} Signs;

static bool is_surely_robotin(Signs signs)
{
    int all = signs.instructions + signs.punctuated;
    return all >= 2 + (signs.punctuated ? 0 : signs.other_words);
}

static void count_signs(Signs *signs, Span line)
{
    if (*line.start == ';' || *line.start == '#')
        return;
    Scanner scanner = {.rest = line};
    for (Token token; !is_surely_robotin(*signs) && (token = robotin_scan(&scanner)).kind != TOKEN_END;)
        if (token.kind == TOKEN_LABEL || token.kind == TOKEN_CONDITION)
            signs->punctuated++;
        else if (token.kind != TOKEN_COMMENT)
            ++*(robotin_is_run_together(token.place.span) ? &signs->instructions : &signs->other_words);
}

LanguageGuess language_guess(const Source *source)
{
    const ProgramLanguage *named = language_of_file(source->name);
    if (named)
        return (LanguageGuess){named->robot, false};
    if (has_karel_statement(source) || project_city_start(source))
        return (LanguageGuess){KAREL_LANGUAGE_KAREL, false};

    Signs signs = {0};
    for (Span text = {0}; !is_surely_robotin(signs) && source_next_line(source, &text);)
        count_signs(&signs, span_trim(text));
    int all = signs.instructions + signs.punctuated;
    return (LanguageGuess){all ? KAREL_LANGUAGE_ROBOTIN : KAREL_LANGUAGE_KAREL,
                           !is_surely_robotin(signs) && all <= signs.other_words};
}
