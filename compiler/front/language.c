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

LanguageGuess language_guess(const Source *source)
{
    if (file_has_ending(source->name, ".robotin"))
        return (LanguageGuess){KAREL_LANGUAGE_ROBOTIN, false};
    if (file_has_ending(source->name, ".karel") || file_has_ending(source->name, ".K99") ||
        has_karel_statement(source) || project_city_start(source))
        return (LanguageGuess){KAREL_LANGUAGE_KAREL, false};

    int signs = 0;
    for (Span text = {0}; signs < 2 && source_next_line(source, &text);) {
        Scanner scanner = {.rest = span_trim(text)};
        if (*scanner.rest.start == ';' || *scanner.rest.start == '#')
            continue;
        for (Token token; signs < 2 && (token = robotin_scan(&scanner)).kind != TOKEN_END;)
            signs +=
                token.kind != TOKEN_COMMENT && (token.kind != TOKEN_CALL || robotin_is_run_together(token.place.span));
    }
    return (LanguageGuess){signs ? KAREL_LANGUAGE_ROBOTIN : KAREL_LANGUAGE_KAREL, signs < 2};
}
