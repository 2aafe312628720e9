#include "compiler/front/front.h"

#include "compiler/front/language.h"
#include "compiler/front/parsers.h"
#include "compiler/front/reading.h"
#include "compiler/front/robotin_scan.h"
#include "runtime/os/files.h"
#include "runtime/text/messages.h"
#include "runtime/text/other_karels.h"
#include "runtime/text/pasted.h"
#include "runtime/world/world_file.h"

#include <stdlib.h>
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
    report_suggestion(diagnostics, names_nearest(names, typed).meant);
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
                     _("this file has no main program: to run a procedure, write its name on a line under its KONEC"));
        report_help(diagnostics, _("or choose one with --entry NAME"));
        list_choices(tree, diagnostics);
    }
}

bool front_is_world(const Source *source)
{
    Diagnostics trial = {.arena = arena_new()};
    const World *world = project_city_start(source) ? NULL : world_read_any(source, &trial);
    /* One row of letters that happen to be squares, like "x" or "oo", is more likely a mistyped program. */
    bool convincing = world && (world->height > 1 || strpbrk(source->text, "<>^"));
    arena_free(trial.arena);
    return convincing;
}

/* One way of reading a file, and what came of it. */
typedef struct {
    Tree *tree;
    Names *names;
    Outline outline;
    Diagnostics *diagnostics;
    int faults; /* its errors, less any about the choice of an entry */
} Attempt;

static Attempt attempt(Arena *arena, const Source *source, Language language, KarelRules rules, FrontOptions options)
{
    Diagnostics *diagnostics = ARENA_NEW(arena, Diagnostics, 1);
    diagnostics->arena = arena;
    Tree *tree = ARENA_NEW(arena, Tree, 1);
    tree->source = source;
    tree->language = language;
    tree->entry = tree->main = ARENA_NEW(arena, Procedure, 1);
    Names *names = names_new(tree, diagnostics);
    Outline outline = {.fits_rules = true};
    if (language == KAREL_LANGUAGE_KAREL)
        outline = karel_parse(tree, (KarelReading){rules, options.entry}, names, diagnostics);
    else
        robotin_parse(tree, names, diagnostics);
    tree->main->index = tree->procedures.count;
    Attempt result = {tree, names, outline, diagnostics, diagnostics->errors};
    if (outline.fits_rules && !result.faults)
        choose_entry(tree, options, names, diagnostics);
    return result;
}

/* Looser rules must do better: find fewer faults, or find the entry that the usual ones did not. */
static Attempt best_attempt(Arena *arena, const Source *source, Language language, FrontOptions options)
{
    Attempt best = attempt(arena, source, language, RULES_USUAL, options);
    for (KarelRules rules = RULES_DASHED_COUNTS; language == KAREL_LANGUAGE_KAREL && rules <= RULES_FREE_NAMES;
         rules++) {
        if (!best.diagnostics->errors || (!best.faults && !options.entry))
            break;
        if (!karel_rules_may_fit(&best.outline, rules, arena))
            continue;
        Attempt looser = attempt(arena, source, language, rules, options);
        bool better = looser.outline.fits_rules && (looser.faults < best.faults || !looser.diagnostics->errors);
        free((better ? best : looser).outline.lines.items);
        best = better ? looser : best;
    }
    return best;
}

/* A procedure may be named like a word of another Karel. */
static bool uses_own_name(Span line, void *context)
{
    const Attempt *read = context;
    Scanner scanner = {.rest = line};
    Span name = read->tree->language == KAREL_LANGUAGE_KAREL ? karel_line(read->diagnostics->arena, line, 0).place.span
                                                             : robotin_scan(&scanner).place.span;
    return name.start && names_find(read->names, name);
}

/* Replaces the errors with one, if the file is no program of ours at all. */
static bool explain_wrong_kind(Attempt *read, bool meant_as_robotin)
{
    Diagnostics *diagnostics = read->diagnostics;
    const Source *source = read->tree->source;
    Sighting other = other_karel_by_signature(source);
    if (!other.karel && !meant_as_robotin)
        other = other_karel_by_words(diagnostics->arena, source, uses_own_name, read);
    if (!other.karel && !front_is_world(source))
        return false;
    Span first = diagnostics_first_error(diagnostics)->span;
    *diagnostics = (Diagnostics){.arena = diagnostics->arena};
    if (other.karel) {
        other_karel_report(other, diagnostics);
    } else {
        report_error(diagnostics, first, _("this file is a world, not a program"));
        report_help(diagnostics,
                    _("the program comes first: karelc PROGRAM WORLD; to look at a world alone: karelc world WORLD"));
    }
    return true;
}

static void advise_on_language(Language guessed, Diagnostics *diagnostics)
{
    diagnostics->latest = diagnostics_first_error(diagnostics);
    report_help(diagnostics, "%s",
                guessed == KAREL_LANGUAGE_KAREL ? _("the file was read as Karel; if it is Robotín, pass --lang robotin")
                                                : _("the file was read as Robotín; if it is Karel, pass --lang karel"));
}

FrontReading front_read(const Source *source, FrontOptions options, Diagnostics *diagnostics)
{
    LanguageGuess guess = options.language ? (LanguageGuess){.weak = true} : language_guess(source);
    int given = options.language ? options.language : options.world_language;
    bool guessed = !guess.weak || !given;
    Language language = guessed ? guess.language : (Language)(given - 1);
    Attempt read = best_attempt(diagnostics->arena, source, language, options);
    bool meant_as_robotin =
        language == KAREL_LANGUAGE_ROBOTIN && (!guessed || file_ends_in(source->name, ENDING_ROBOTIN));
    bool is_explained =
        read.faults && (pasted_explain(source, read.diagnostics) || explain_wrong_kind(&read, meant_as_robotin));
    if (read.faults && !is_explained && guessed && guess.weak)
        advise_on_language(language, read.diagnostics);
    diagnostics_append(diagnostics, read.diagnostics);
    return (FrontReading){read.tree, read.names, read.outline};
}

Tree *front_parse(const Source *source, FrontOptions options, Diagnostics *diagnostics)
{
    FrontReading reading = front_read(source, options, diagnostics);
    free(reading.outline.lines.items);
    return reading.tree;
}
