#include "compiler/front/front.h"

#include "compiler/front/language.h"
#include "compiler/front/parsers.h"
#include "runtime/text/messages.h"
#include "runtime/world/world_file.h"

#include <string.h>

enum { MOST_CHOICES_LISTED = 40 };

static void list_choices(const Tree *tree, Diagnostics *diagnostics)
{
    const char *list = "";
    for (int i = 0; i < tree->procedures.count && i <= MOST_CHOICES_LISTED; i++)
        list = arena_printf(diagnostics->arena, "%s%s%s", list, i ? ", " : "",
                            i < MOST_CHOICES_LISTED ? span_quote(diagnostics->arena, tree->procedures.items[i]->name)
                                                    : "…");
    if (*list)
        report_help(diagnostics, _("its procedures are: %s"), list);
}

static void choose_named_entry(Tree *tree, const char *name, Names *names, Diagnostics *diagnostics)
{
    Span typed = {tree->source, name, strchr(name, '\0')};
    tree->entry = names_find(names, typed);
    if (tree->entry)
        return;
    report_error(diagnostics, (Span){.source = tree->source},
                 _("--entry names '%s', but this file has no such procedure"), name);
    Spelling spelling = {.typed = span_loose_key(diagnostics->arena, typed)};
    names_offer(names, &spelling);
    report_suggestion(diagnostics, spelling.meant);
    list_choices(tree, diagnostics);
}

static void warn_of_uncalled(const Tree *tree, Diagnostics *diagnostics)
{
    ARRAY_EACH (Procedure *, each, tree->procedures)
        if (!(*each)->called)
            report_warning(diagnostics, (*each)->name, _("'%s' is never called"),
                           span_quote(diagnostics->arena, (*each)->name));
}

static void choose_entry(Tree *tree, FrontOptions options, Names *names, Diagnostics *diagnostics)
{
    bool has_main = nodes_do_something(tree->main->body) || tree->procedures.count == 0;
    if (options.entry && !(has_main && options.entry_if_needed)) {
        choose_named_entry(tree, options.entry, names, diagnostics);
    } else if (has_main) {
        warn_of_uncalled(tree, diagnostics);
    } else if (tree->language == KAREL_LANGUAGE_ROBOTIN) {
        report_warning(diagnostics, tree->procedures.items[0]->name, _("the main program is empty, so nothing runs"));
        report_help(diagnostics,
                    _("the main program goes before the first label: a full stop does not end a subroutine"));
    } else if (!options.entry_optional) {
        tree->entry = NULL;
        report_error(diagnostics, (Span){.source = tree->source},
                     _("this file has no main program: choose a procedure to run with --entry NAME"));
        list_choices(tree, diagnostics);
    }
}

static bool is_world_file(const Source *source)
{
    Diagnostics trial = {.arena = arena_new()};
    const World *world = project_city_start(source) ? NULL : world_read_any(source, &trial);
    /* One row of letters that happen to be squares, like "x" or "oo", is more likely a mistyped program. */
    bool convincing = world && (world->height > 1 || strpbrk(source->text, "<>^"));
    arena_free(trial.arena);
    return convincing;
}

static void explain_wrong_kind(const Tree *tree, LanguageGuess guess, Diagnostics *diagnostics)
{
    Diagnostic *first = diagnostics_first_error(diagnostics);
    if (is_world_file(tree->source)) {
        *diagnostics = (Diagnostics){.arena = diagnostics->arena};
        report_error(diagnostics, first->span, _("this file is a world, not a program"));
        report_help(diagnostics,
                    _("the program comes first: karelc PROGRAM WORLD; to look at a world alone: karelc world WORLD"));
    } else if (guess.weak) {
        diagnostics->latest = first;
        report_help(diagnostics, "%s",
                    guess.language == KAREL_LANGUAGE_KAREL
                        ? _("the file was read as Karel; if it is Robotín, pass --lang robotin")
                        : _("the file was read as Robotín; if it is Karel, pass --lang karel"));
    }
}

Tree *front_parse(const Source *source, FrontOptions options, Diagnostics *diagnostics)
{
    LanguageGuess guess =
        options.language ? (LanguageGuess){(Language)(options.language - 1), false} : language_guess(source);
    Tree *tree = ARENA_NEW(diagnostics->arena, Tree, 1);
    tree->source = source;
    tree->language = guess.language;
    tree->entry = tree->main = ARENA_NEW(diagnostics->arena, Procedure, 1);
    Names *names = names_new(tree, diagnostics);
    if (tree->language == KAREL_LANGUAGE_KAREL)
        karel_parse(tree, options.entry && !options.entry_if_needed, names, diagnostics);
    else
        robotin_parse(tree, names, diagnostics);
    tree->main->index = tree->procedures.count;
    if (diagnostics->errors)
        explain_wrong_kind(tree, guess, diagnostics);
    else
        choose_entry(tree, options, names, diagnostics);
    return tree;
}
