#include "compiler/front/karel_hints.h"

#include "compiler/front/karel_fixes.h"
#include "compiler/front/karel_operand_hints.h"
#include "runtime/base/bounds.h"
#include "runtime/base/words.h"
#include "runtime/text/messages.h"
#include "runtime/text/unicode.h"

#include <stdlib.h>
#include <string.h>

enum { QUARTER_TURN = 90, SMALLEST_ANGLE = 45 };

typedef struct {
    Span span;
    Surroundings around;
    Names *names;
    Diagnostics *diagnostics;
    Arena *arena;
} Hinter;

Span karel_foreign_comment(Span text)
{
    static const char *const anywhere[] = {"//", "/*"};
    static const char *const opening[] = {"--", "(", "%", "'", "\""};
    for (int i = 0; i < COUNT_OF(opening); i++)
        if (starts_with(text.start, opening[i]))
            return (Span){text.source, text.start, text.start + strlen(opening[i])};
    for (const char *at = text.start; at + 1 < text.end; at++)
        for (int i = 0; i < COUNT_OF(anywhere); i++)
            if (strncmp(at, anywhere[i], 2) == 0)
                return (Span){text.source, at, at + 2};
    return (Span){0};
}

void karel_report_foreign_comment(Span sign, Diagnostics *diagnostics)
{
    report_error(diagnostics, sign, _("'%s' does not start a comment"), span_quote(diagnostics->arena, sign));
    report_help(diagnostics, _("a comment starts with ';'"));
    if (strncmp(sign.start, "/*", 2) != 0 || strstr(span_quote(diagnostics->arena, span_whole_line(sign)), "*/"))
        report_fix(diagnostics, sign, ";");
}

void karel_check_semicolon(const Line *line, Names *names, Diagnostics *diagnostics)
{
    /* With a blank before it, a ';' is meant as a comment. */
    Span code = line->place.span;
    if (*code.end != ';')
        return;
    Line next = karel_line(diagnostics->arena, (Span){code.source, code.end + 1, span_whole_line(code).end}, 0);
    LineKind kind = next.meaning.kind;
    /* "KONEC; DOKUD NENI ZED" only says what it ends. */
    bool is_label = line_closes(line->meaning.kind) && kind != LINE_ACTION && !line_closes(kind);
    if (kind == LINE_NONE || is_label || (kind == LINE_NAME && !names_find(names, next.place.span)))
        return;
    report_warning(diagnostics, next.place.span, _("'%s' is not run, because ';' starts a comment"),
                   span_quote(diagnostics->arena, next.place.span));
    report_help(diagnostics, _("write each statement on a line of its own"));
    report_fix(diagnostics, (Span){code.source, code.end, next.place.span.end}, "%s%s",
               karel_new_line(diagnostics->arena, code), span_quote(diagnostics->arena, next.place.span));
}

static Span span_of_words(Arena *arena, Words words)
{
    const char *text = "";
    for (int i = 0; i < words.count; i++)
        text = arena_printf(arena, "%s %s", text, words.items[i]);
    return span_of_text(text);
}

/* The command or procedure that the words name, or NULL. */
static const char *command_of(const Hinter *self, Words words)
{
    const Procedure *procedure = names_find(self->names, span_of_words(self->arena, words));
    if (procedure)
        return span_quote(self->arena, procedure->name);
    Idea idea = everyday_whole(words, PART_LINE).idea;
    return idea == IDEA_STEP || idea == IDEA_LEFT || idea == IDEA_PUT || idea == IDEA_PICK ? idea_rows[idea].karel
                                                                                           : NULL;
}

static void fix_by_repeating(const Hinter *self, const char *command, long long count)
{
    const char *new_line = karel_new_line(self->arena, self->span);
    if (count <= MOST_REPEATS)
        report_fix(self->diagnostics, self->span, "OPAKUJ %lld%s\t%s%sKONEC", count, new_line, command, new_line);
}

static void fix_idea(const Hinter *self, Idea idea)
{
    if (idea == IDEA_BEGIN || idea == IDEA_END)
        karel_fix_by_removing(self->span, self->diagnostics);
    else if (idea == IDEA_RIGHT || idea == IDEA_TURN_ROUND)
        fix_by_repeating(self, idea_rows[IDEA_LEFT].karel, idea == IDEA_RIGHT ? 3 : 2);
}

/* For what Karel has no word for. Returns whether there is advice. */
static bool advise_on_idea(const Hinter *self, Idea idea)
{
    const char *advice = NULL;
    if (idea == IDEA_RIGHT)
        advice = _("Karel only turns left: three times VLEVO-VBOK is a right turn, and PRIKAZ can give that a name");
    else if (idea == IDEA_TURN || idea == IDEA_TURN_ROUND)
        advice = _("VLEVO-VBOK turns Karel left; twice turns him round, and three times turns him right");
    else if (idea == IDEA_BACK)
        advice = _("Karel only steps forward: twice VLEVO-VBOK turns him round");
    else if (idea == IDEA_BEGIN)
        advice = _("no word marks where a program or a block starts: leave this line out");
    else if (idea == IDEA_END && !self->around.in_block)
        advice = _("a program ends by itself after its last line, and STOP ends it sooner");
    else
        return false;
    const char *own = idea == IDEA_BEGIN || idea == IDEA_END ? NULL : names_with_idea(self->names, idea);
    if (own)
        report_suggestion(self->diagnostics, own);
    else
        report_help(self->diagnostics, "%s", advice);
    return true;
}

/* "KROK 3", "3x KROK" and "VLEVO 90". Returns whether there is advice. */
static bool advise_on_count(const Hinter *self, Words words)
{
    const char *count = everyday_take_count(&words);
    for (int at = 1; !count && at < words.count; at++) {
        Words rest = {words.items + at, words.count - at};
        count = everyday_take_count(&rest);
        if (count && rest.count > 0)
            return false;
        words.count = count ? at : words.count;
    }
    if (!count)
        return false;
    const char *command = command_of(self, words);
    Idea idea = everyday_whole(words, PART_LINE).idea;
    long long number = strtoll(count, NULL, 10);
    if (!command)
        return idea != IDEA_BEGIN && idea != IDEA_END && advise_on_idea(self, idea);
    if (number == (idea == IDEA_LEFT ? QUARTER_TURN : 1)) {
        report_suggestion(self->diagnostics, command);
    } else if (idea == IDEA_LEFT && number >= SMALLEST_ANGLE) {
        advise_on_idea(self, IDEA_TURN);
    } else {
        report_help(self->diagnostics, _("%s takes no count: put it between 'OPAKUJ %.10s' and 'KONEC'"), command,
                    count);
        fix_by_repeating(self, command, number);
    }
    return true;
}

/* Whether the blocks round the line bear out a guess that would change them. */
static bool fits(const Hinter *self, const Meant *meant)
{
    bool has_operand = meant->statement && meant->operand.count > 0;
    if (meant->kind == LINE_DEFINE)
        return self->around.surplus_ends > 0 || !self->around.in_block;
    if (line_opens(meant->kind))
        return has_operand || self->around.surplus_ends > 0 || self->around.heads_block;
    if (meant->kind == LINE_ELSE || (meant->match.idea == IDEA_END && meant->match.slips == 0))
        return self->around.in_block;
    return !line_closes(meant->kind) || self->around.may_end;
}

/* For a line in which no statement and no procedure was recognised. */
static Recovery advise_on_rest(const Hinter *self, Words words)
{
    Diagnostics *diagnostics = self->diagnostics;
    const char *key = span_loose_key(self->arena, self->span);
    const Keyword *first = karel_keyword(karel_whole_lines, key, strcspn(key, " ,"));
    const char *name = span_quote(self->arena, self->span);
    if (first && first->kind != LINE_ACTION) {
        report_help(diagnostics, _("%s stands alone on its line"), first->word);
        if (fits(self, &(Meant){.kind = first->kind}))
            return (Recovery){.kind = first->kind};
    } else if (!self->around.in_block && self->around.surplus_ends > 0 && self->around.heads_block) {
        report_suggestion(diagnostics, arena_printf(self->arena, "PRIKAZ %s", name));
        return (Recovery){.kind = LINE_DEFINE, .name = self->span};
    } else if (first) {
        report_help(diagnostics, _("%s stands alone on its line"), first->word);
    }
    if (!self->around.in_dictionary &&
        !(first && words.count > 1 && command_of(self, (Words){words.items + words.count - 1, 1})))
        report_help(diagnostics, _("to teach it to him, write 'PRIKAZ %s', its statements, and 'KONEC'"), name);
    return (Recovery){0};
}

/* A procedure that the line calls in another language's way: "DVA()" or "zavolej DVA". */
static const char *called_procedure(const Hinter *self, const Meant *meant)
{
    const Procedure *called =
        names_find(self->names, meant->match.idea == IDEA_CALL ? meant->name : karel_bare_name(self->span));
    return called ? span_quote(self->arena, called->name) : NULL;
}

/* For an opener that could not be put into Karel's words. Returns whether there is advice. */
static bool advise_on_opener(const Hinter *self, const Meant *meant)
{
    const char *keyword = idea_rows[meant->match.idea].karel;
    if (meant->kind == LINE_IF && !keyword) {
        report_help(self->diagnostics, _("before a condition, write KDYZ to do something once, or DOKUD to repeat it"));
        return true;
    }
    if (!keyword || !line_opens(meant->kind) || meant->match.idea == IDEA_UNTIL)
        return false;
    report_help(self->diagnostics, _("in Karel, such a line starts with %s"), keyword);
    karel_advise_on_operand(meant, self->around.body_end, self->diagnostics);
    return true;
}

static Recovery advise(const Hinter *self, Meant meant, Spelling procedure)
{
    Diagnostics *diagnostics = self->diagnostics;
    Words words = everyday_split(self->arena, procedure.typed);
    const char *called = called_procedure(self, &meant);
    if (called) {
        report_suggestion(diagnostics, called);
        return (Recovery){0};
    }
    bool fitting = fits(self, &meant);
    bool exact = meant.match.slips == 0;
    if (fitting && meant.statement && (!procedure.meant || meant.match.slips < procedure.distance)) {
        report_suggestion(diagnostics, meant.statement);
        report_suggestion(diagnostics, procedure.distance == 1 ? procedure.meant : NULL);
        return (Recovery){.kind = meant.kind == LINE_ACTION ? LINE_NONE : meant.kind, .name = meant.name};
    }
    if (procedure.distance != 1 && (exact || !meant.statement) && advise_on_idea(self, meant.match.idea)) {
        fix_idea(self, meant.match.idea);
        return (Recovery){0};
    }
    if (advise_on_count(self, words))
        return (Recovery){0};
    if (procedure.meant) {
        report_suggestion(diagnostics, procedure.meant);
        return (Recovery){0};
    }
    if (!fitting || !advise_on_opener(self, &meant))
        return advise_on_rest(self, words);
    return (Recovery){.kind = meant.kind};
}

static Recovery recover_from_comment(const Hinter *self, Span sign)
{
    karel_report_foreign_comment(sign, self->diagnostics);
    Span code = span_trim((Span){sign.source, self->span.start, sign.start});
    Meaning meaning = karel_meaning(span_loose_key(self->arena, code));
    LineKind kind = meaning.kind == LINE_NAME ? meaning.resembles : meaning.kind;
    return (Recovery){.kind = kind == LINE_ACTION ? LINE_NONE : kind,
                      .comment_end = strncmp(sign.start, "/*", 2) == 0 ? strstr(sign.end, "*/") : NULL};
}

Recovery karel_report_unknown(const Line *line, Surroundings around, Names *names, Diagnostics *diagnostics)
{
    Hinter self = {line->place.span, around, names, diagnostics, diagnostics->arena};
    if (names_report_ambiguous(names, self.span))
        return (Recovery){0};
    Span sign = karel_foreign_comment(self.span);
    if (sign.start)
        return recover_from_comment(&self, sign);
    LineKind resembles = line->meaning.resembles;
    Meant meant = karel_meant(self.arena, self.span, around.surplus_ends < 0 || resembles == LINE_UNTIL);
    Spelling procedure = names_nearest(names, self.span);
    /* AŽ KE ZDI is more often a name than an end. */
    bool keyword_is_right = resembles && (!meant.kind || meant.kind == resembles) &&
                            (resembles != LINE_UNTIL || meant.statement || around.may_end);
    if (keyword_is_right && !procedure.meant) {
        meant.kind = resembles;
        karel_report_operand(self.span, &meant, around.body_end, diagnostics);
        return (Recovery){.kind = resembles};
    }
    report_error(diagnostics, self.span, _("Karel does not know '%s'"), span_quote(self.arena, self.span));
    return advise(&self, meant, procedure);
}

void karel_warn_of_doubtful_name(const Line *line, Surroundings around, Diagnostics *diagnostics)
{
    Hinter self = {line->place.span, around, NULL, diagnostics, diagnostics->arena};
    Meant meant = karel_meant(self.arena, self.span, false);
    report_warning(diagnostics, self.span, _("'%s' is read as the name of a procedure"),
                   span_quote(self.arena, self.span));
    if (meant.statement)
        report_suggestion(diagnostics, meant.statement);
    else
        advise_on_opener(&self, &meant);
}
