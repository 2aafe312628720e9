#include "compiler/front/robotin_hints.h"

#include "compiler/front/robotin_phrases.h"
#include "runtime/text/messages.h"

#include <string.h>

enum { LONGEST_SPACED_OUT = 30, MOST_TOKENS_AHEAD = 2000 };

/* Finds the same word again at the start of a line, where a label would stand. */
static Span later_line_start(const Token *call)
{
    Span word = call->place.span;
    Scanner scanner = {.rest = {word.source, word.end, word.source->end}};
    Token token;
    for (int i = 0; i < MOST_TOKENS_AHEAD && (token = robotin_scan(&scanner)).kind != TOKEN_END; i++) {
        Span other = token.place.span;
        if (token.kind == TOKEN_CALL && token.opens_line && span_length(other) == span_length(word) &&
            strncasecmp(other.start, word.start, (size_t)span_length(word)) == 0)
            return other;
    }
    return (Span){0};
}

static const char *spaced_out(Arena *arena, Span word)
{
    const char *text = arena_copy(arena, word.start, 1);
    for (int i = 1; i < span_length(word) && i < LONGEST_SPACED_OUT; i++)
        text = arena_printf(arena, "%s %c", text, word.start[i]);
    return text;
}

/* For what Robotín has no word for, or NULL. */
static const char *advice_on(Idea idea)
{
    switch (idea) {
    case IDEA_TURN:
    case IDEA_TURN_ROUND:
    case IDEA_BACK: return _("'d' turns right, 'i' turns left, and 'd d' turns round");
    case IDEA_PUT:
    case IDEA_PICK:
    case IDEA_MARK: return _("Robotín has no marks; 'e' switches the light under him");
    case IDEA_REPEAT:
    case IDEA_WHILE:
    case IDEA_UNTIL:
    case IDEA_TIMES:
        return _("Robotín has no loops or counts: write it again, or let a subroutine call itself, like 'f: a np? f'");
    case IDEA_IF:
    case IDEA_ELSE:
    case IDEA_NOT:
        return _("a condition decides on the next instruction: 'p? d' turns at a wall, 'np? a' steps if there is none");
    case IDEA_DEFINE:
    case IDEA_CALL: return _("a subroutine starts with its name and a colon, and its name alone calls it");
    case IDEA_STOP:
    case IDEA_END: return _("no word ends the program or a subroutine: each runs up to the next label");
    case IDEA_LIGHT:
    case IDEA_SWITCH: return _("'le?' asks about a lit light ahead, and 'la?' about an unlit one");
    default: return NULL;
    }
}

/* "3", "a3" and "3a". */
static bool is_counted(Words words)
{
    bool has_count = false;
    for (int i = 0; i < words.count; i++) {
        const char *word = words.items[i];
        has_count |= strspn(word, "0123456789") > 0;
        if (strspn(word, "0123456789") == 0 && (word[1] || !strchr("adiex", *word)))
            return false;
    }
    return has_count;
}

/* Returns whether there is advice. A single letter is a usual name for a subroutine, so it gets none. */
static bool advise_by_meaning(Span word, Spelling subroutine, bool may_be_label, Diagnostics *diagnostics)
{
    bool asks = word.end[-1] == '?';
    Words words = everyday_split(diagnostics->arena, subroutine.typed);
    Match match = everyday_whole(words, asks ? PART_CONDITION | PART_LINE : PART_ANY);
    if (is_counted(words) && !subroutine.meant)
        match = (Match){IDEA_TIMES, 0};
    else if (span_length(word) == 1)
        return false;
    const char *own = idea_rows[match.idea].robotin;
    const char *advice = advice_on(match.idea);
    if ((match.slips > 0 || !own) && (subroutine.meant || may_be_label))
        return false;
    if (own && (!asks || strchr(own, '?'))) {
        report_suggestion(diagnostics, own);
        report_suggestion(diagnostics, subroutine.distance == 1 ? subroutine.meant : NULL);
        return true;
    }
    if (advice)
        report_help(diagnostics, "%s", advice);
    return advice != NULL;
}

void robotin_report_unknown(const Token *call, Names *names, Diagnostics *diagnostics)
{
    Arena *arena = diagnostics->arena;
    Span word = call->place.span;
    const char *name = span_quote(arena, word);
    Span with_question = {word.source, word.start, word.end + (*word.end == '?')};
    report_error(diagnostics, with_question, _("there is no subroutine named '%s'"), name);
    Spelling subroutine = names_nearest(names, word);
    Span label = later_line_start(call);
    if (call->builtin) {
        report_help(diagnostics, _("a condition has '?' straight after it: '%s?'"), name);
        const char *next = word.end + strspn(word.end, " ");
        report_fix(diagnostics, (Span){word.source, word.start, *next == '?' ? next + 1 : word.end}, "%s?", name);
    } else if (robotin_is_run_together(word)) {
        report_help(diagnostics, _("instructions need spaces between them: '%s'"), spaced_out(arena, word));
        if (span_length(word) <= LONGEST_SPACED_OUT)
            report_fix(diagnostics, word, "%s", spaced_out(arena, word));
    } else if (advise_by_meaning(with_question, subroutine, label.start, diagnostics)) {
        return;
    } else if (subroutine.meant) {
        report_suggestion(diagnostics, subroutine.meant);
    } else if (label.start) {
        report_note(diagnostics, label, _("if it starts here, it needs a colon: '%s:'"), name);
        report_fix(diagnostics, label, "%s:", name);
    } else {
        report_help(diagnostics, _("to define it, write '%s:' and its instructions after the main program"), name);
    }
}

const char *robotin_report_phrase(const Token *call, Names *names, Diagnostics *diagnostics)
{
    Phrase phrase = robotin_phrase(call, names, diagnostics->arena);
    if (!phrase.span.start)
        return NULL;
    report_error(diagnostics, phrase.span, _("Robotín does not know '%s'"),
                 span_quote(diagnostics->arena, phrase.span));
    if (phrase.instruction)
        report_suggestion(diagnostics, phrase.instruction);
    else if (advice_on(phrase.idea))
        report_help(diagnostics, "%s", advice_on(phrase.idea));
    return phrase.span.end;
}
