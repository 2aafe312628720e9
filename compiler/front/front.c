/* Decides which language a file is in, and has it read into a tree.
 *
 * Karel is in one of three tongues, and has a statement on each line. karel_line.c tells what one line is,
 * karel_outline.c looks over them all for the names and the kind of file, and karel_parse.c builds the tree. Robotín
 * has tokens: robotin_scan.c, robotin_parse.c.
 *
 * A valid program pays for no hint. Only after an error is a line searched for the everyday words of everyday.c, and a
 * file for what else it may be: pasted with its line numbers, a world, or the program of another Karel. A Karel file
 * with errors is also read again under Robot Karel's looser rules, and the reading with fewer errors stands. */
#include "compiler/front/front.h"

#include "compiler/front/karel_hints.h"
#include "compiler/front/reading.h"
#include "compiler/front/robotin_syntax.h"
#include "runtime/run/program.h"

#include <limits.h>
#include <stdlib.h>

typedef struct {
    Language language;
    bool weak; /* the file does not show it: it is empty, or as likely a mistyped program in the other */
} LanguageGuess;

static bool shows_tongue(Meaning meaning)
{
    return meaning.resembles || meaning.kind > LINE_NAME;
}

static bool shows_karel(Meaning meaning)
{
    return line_opens(meaning.kind) || (meaning.kind == LINE_ACTION && meaning.value != ACTION_STOP);
}

/* The number of the first line that passes the test, or 0. STOP shows nothing, as every tongue has it. */
static int first_line_that(bool (*passes)(Meaning), const Source *source, Tongue tongue)
{
    Arena *scratch = arena_new();
    int found = 0;
    int number = 1;
    for (Span text = {0}; !found && source_next_line(source, &text); number++) {
        Line line = karel_line(scratch, tongue, text, 0);
        bool is_stop = line.meaning.kind == LINE_ACTION && after_words(line.place.span.start, "STOP");
        found = passes(line.meaning) && !is_stop ? number : 0;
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
    while (!is_surely_robotin(*signs)) {
        Token token = robotin_scan(&scanner);
        if (token.kind == TOKEN_END)
            return;
        if (token.kind == TOKEN_COMMENT)
            continue;
        if (token.kind == TOKEN_LABEL || token.kind == TOKEN_CONDITION)
            signs->punctuated++;
        else if (robotin_is_run_together(token.place.span))
            signs->instructions++;
        else
            signs->other_words++;
    }
}

/* By its extension, else by its content. */
static LanguageGuess language_guess(const Source *source)
{
    const ProgramLanguage *named = language_of_file(source->name);
    if (named)
        return (LanguageGuess){named->robot, false};
    if (first_line_that(shows_karel, source, TONGUE_CS) || project_city_start(source))
        return (LanguageGuess){KAREL_LANGUAGE_KAREL, false};

    Signs signs = {0};
    for (Span text = {0}; !is_surely_robotin(signs) && source_next_line(source, &text);)
        count_signs(&signs, span_trim(text));
    int all = signs.instructions + signs.punctuated;
    bool weak = !is_surely_robotin(signs) && all <= signs.other_words;
    return (LanguageGuess){all > 0 ? KAREL_LANGUAGE_ROBOTIN : KAREL_LANGUAGE_KAREL, weak};
}

enum { MOST_CHOICES_LISTED = 40 };

static void list_choices(const Tree *tree, Diagnostics *diagnostics)
{
    Arena *arena = diagnostics->arena;
    if (tree->procedures.count == 0)
        return;
    const char *list = span_quote(arena, tree->procedures.items[0]->name);
    for (int i = 1; i < tree->procedures.count && i < MOST_CHOICES_LISTED; i++)
        list = arena_printf(arena, "%s, %s", list, span_quote(arena, tree->procedures.items[i]->name));
    if (tree->procedures.count > MOST_CHOICES_LISTED)
        list = arena_printf(arena, "%s, …", list);
    report_help(diagnostics, _("its procedures are: %s"), list);
}

static void choose_named_entry(Tree *tree, const char *name, Names *names, Diagnostics *diagnostics)
{
    Span typed = {tree->source, name, strchr(name, '\0')};
    tree->entry = names_find(names, typed);
    if (tree->entry)
        return;
    report_error(diagnostics, (Span){.source = tree->source},
                 _("the procedure to run is '%s', but this file has none of that name"), name);
    report_suggestion(diagnostics, names_nearest(names, typed).meant);
    list_choices(tree, diagnostics);
    report_how_it_was_read(diagnostics);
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
        Span first = tree->procedures.items[0]->name;
        if (strchr(first.end, '.'))
            report_help(diagnostics,
                        _("the main program goes before the first label: a full stop does not end a subroutine"));
        else
            report_help(diagnostics, _("it goes at the top, above '%s:'"), span_quote(diagnostics->arena, first));
        robotin_fix_late_main(tree, diagnostics);
    } else if (!options.entry_optional) {
        tree->entry = NULL;
        report_error(
            diagnostics, (Span){.source = tree->source}, "%s",
            tongue_prose(
                diagnostics->arena, tree->tongue,
                _("this file has no main program: to run a procedure, write its name on a line under its KONEC")));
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

static Attempt attempt(Arena *arena, const Source *source, Language language, KarelReading reading,
                       FrontOptions options)
{
    Diagnostics *diagnostics = ARENA_NEW(arena, Diagnostics, 1);
    diagnostics->arena = arena;
    Tree *tree = ARENA_NEW(arena, Tree, 1);
    tree->source = source;
    tree->language = language;
    tree->tongue = reading.tongue;
    tree->entry = tree->main = ARENA_NEW(arena, Procedure, 1);
    Names *names = names_new(tree, diagnostics);
    Outline outline = {.fits_rules = true};
    if (language == KAREL_LANGUAGE_KAREL)
        outline = karel_parse(tree, reading, names, diagnostics);
    else
        robotin_parse(tree, reading.taught, names, diagnostics);
    tree->main->index = tree->procedures.count;
    Attempt result = {tree, names, outline, diagnostics, diagnostics->errors};
    if (outline.fits_rules && !result.faults)
        choose_entry(tree, options, names, diagnostics);
    return result;
}

/* Keeps one of the two. */
static Attempt choose(Attempt held, Attempt other, bool other_is_better)
{
    free(other_is_better ? held.outline.lines.items : other.outline.lines.items);
    return other_is_better ? other : held;
}

/* Looser rules must do better: find fewer faults, or find the entry that the usual ones did not. */
static Attempt read_in_tongue(Arena *arena, const Source *source, Tongue tongue, FrontOptions options)
{
    KarelReading reading = {RULES_USUAL, tongue, options.taught, options.entry};
    Attempt best = attempt(arena, source, KAREL_LANGUAGE_KAREL, reading, options);
    for (reading.rules++; tongue == TONGUE_CS && reading.rules <= RULES_FREE_NAMES; reading.rules++) {
        if (!best.diagnostics->errors || (!best.faults && !options.entry))
            break;
        if (!karel_rules_may_fit(&best.outline, reading.rules, arena))
            continue;
        Attempt looser = attempt(arena, source, KAREL_LANGUAGE_KAREL, reading, options);
        bool better = looser.outline.fits_rules && (looser.faults < best.faults || !looser.diagnostics->errors);
        best = choose(best, looser, better);
    }
    return best;
}

static int count_unknown_lines(const Attempt *read)
{
    int unknown = 0;
    ARRAY_EACH (const Line, line, read->outline.lines)
        unknown += line->meaning.kind == LINE_NAME && !names_find(read->names, line->place.span);
    return unknown;
}

/* For a file with no statement. KROKK is Czech, whoever reads it. */
static Tongue tongue_of_slips(Arena *arena, const Source *source)
{
    for (Span text = {0}; source_next_line(source, &text);) {
        Line line = karel_line(arena, TONGUE_CS, text, 0);
        if (line.meaning.kind == LINE_NAME)
            return karel_tongue_of_slip(arena, line.place.span, tongue_of_user());
    }
    return tongue_of_user();
}

/* The first tongue in which the file is sound, and Czech comes first. Else the one that leaves the fewest lines
 * unknown, and of two such the one that the file starts in. */
static Attempt read_karel(Arena *arena, const Source *source, FrontOptions options)
{
    if (file_ends_in(source->name, ENDING_K99) || project_city_start(source))
        return read_in_tongue(arena, source, TONGUE_CS, options);
    Attempt best = {0};
    int fewest = INT_MAX;
    int earliest = 0;
    for (Tongue tongue = 0; tongue < TONGUE_COUNT && (!best.tree || best.faults); tongue++) {
        int first = first_line_that(shows_tongue, source, tongue);
        if (!first)
            continue;
        Attempt read = read_in_tongue(arena, source, tongue, options);
        int unknown = read.faults ? count_unknown_lines(&read) : -1;
        bool better = unknown < fewest || (unknown == fewest && first < earliest);
        best = choose(best, read, better);
        fewest = better ? unknown : fewest;
        earliest = better ? first : earliest;
    }
    return best.tree ? best : read_in_tongue(arena, source, tongue_of_slips(arena, source), options);
}

/* Czech words tell Karel from Robotín before anything is read. The others may be a subroutine's name, like avanza, so
 * they count only where a file that was merely guessed to be Robotín turns out to be none. */
static Attempt read_robotin(Arena *arena, const Source *source, FrontOptions options, LanguageGuess guess, bool guessed)
{
    Attempt read = attempt(arena, source, KAREL_LANGUAGE_ROBOTIN, (KarelReading){.taught = options.taught}, options);
    if (!read.faults || !guessed || language_of_file(source->name))
        return read;
    if (!first_line_that(shows_karel, source, TONGUE_EN) && !first_line_that(shows_karel, source, TONGUE_ES))
        return read;
    Attempt karel = read_karel(arena, source, options);
    return choose(read, karel, guess.weak || !karel.faults);
}

/* Another Karel's word may be one of ours too, or a procedure's name. Only its punctuation gives away a WHILE. */
static bool is_ours(Span text, void *context)
{
    const Attempt *read = context;
    Arena *arena = read->diagnostics->arena;
    if (read->tree->language != KAREL_LANGUAGE_KAREL) {
        Span name = robotin_scan(&(Scanner){.rest = text}).place.span;
        return name.start && names_find(read->names, name);
    }
    Line line = karel_line(arena, karel_tongue_of_stranger(arena, text, read->tree->tongue), text, 0);
    const char *key = span_loose_key(arena, line.place.span);
    bool is_english = read->tree->tongue == TONGUE_EN;
    if (shows_tongue(line.meaning) || (is_english && keyword_take(karel_whole_lines, TONGUE_EN, &key)))
        return !strpbrk(span_copy(arena, line.place.span), "({:");
    return names_find(read->names, line.place.span);
}

/* Replaces the errors with one, if the file is no program of ours at all. */
static bool explain_wrong_kind(Attempt *read, bool meant_as_robotin)
{
    Diagnostics *diagnostics = read->diagnostics;
    const Source *source = read->tree->source;
    Sighting other = other_karel_by_signature(source);
    if (!other.karel && !meant_as_robotin && !read->outline.reading.taught)
        other = other_karel_by_words(diagnostics->arena, source, is_ours, read);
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

/* A Spanish child may write AVANZA for Robotín too, but ends no block. */
static bool is_plainly_karel(const Attempt *read)
{
    ARRAY_EACH (const Line, line, read->outline.lines) {
        if (read->tree->tongue == TONGUE_EN && shows_karel(line->meaning))
            return true;
        if (read->tree->tongue == TONGUE_ES && line_closes(line->meaning.kind))
            return true;
    }
    return false;
}

FrontReading front_read(const Source *source, FrontOptions options, Diagnostics *diagnostics)
{
    LanguageGuess guess = options.language ? (LanguageGuess){.weak = true} : language_guess(source);
    int given = options.language ? options.language : options.world_language;
    bool guessed = !guess.weak || !given;
    Language language = guessed ? guess.language : (Language)(given - 1);
    Attempt read = language == KAREL_LANGUAGE_KAREL ? read_karel(diagnostics->arena, source, options)
                                                    : read_robotin(diagnostics->arena, source, options, guess, guessed);
    language = read.tree->language;
    bool meant_as_robotin =
        language == KAREL_LANGUAGE_ROBOTIN && (!guessed || file_ends_in(source->name, ENDING_ROBOTIN));
    bool is_explained =
        read.faults && (pasted_explain(source, read.diagnostics) || explain_wrong_kind(&read, meant_as_robotin));
    if (read.faults && !is_explained && guessed && guess.weak && !is_plainly_karel(&read))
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

/* Syntax colours come from the same code that reads the languages. */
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

static Tongue tongue_as_read(Arena *scratch, const Source *source)
{
    if (!first_line_that(shows_tongue, source, TONGUE_EN) && !first_line_that(shows_tongue, source, TONGUE_ES))
        return TONGUE_CS;
    Attempt read = read_karel(scratch, source, (FrontOptions){.entry_optional = true});
    free(read.outline.lines.items);
    return read.tree->tongue;
}

static void tint_karel(char *tints, const Source *source)
{
    const char *city = project_city_start(source);
    Arena *scratch = arena_new();
    Tongue tongue = tongue_as_read(scratch, source);
    for (Span text = {0}; source_next_line(source, &text) && text.start != city;) {
        Line line = karel_line(scratch, tongue, text, 0);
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
        tint(tints, (Span){source, token_start(token), scanner.rest.start}, kinds[token.kind]);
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
