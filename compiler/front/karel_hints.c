/* One slip should give one error, with the text that repairs it. So a line that is not known is put into Karel's words
 * (karel_meant.c), the guess is checked against the blocks round it, and the parser reads on as if it had been written
 * so: after "opakuj 4x" its KONEC is no surprise. Where a guess could change what the program does, there is advice and
 * no repair. */
#include "compiler/front/karel_hints.h"

#include <stdlib.h>

/* A line end, and the indentation of the span's line. */
static const char *new_line_like(Arena *arena, Span like)
{
    Span blanks = span_indentation(like);
    return arena_printf(arena, "\n%.*s", span_length(blanks), blanks.start);
}

void karel_fix_by_removing(Span statement, Diagnostics *diagnostics)
{
    Span line = span_whole_line(statement);
    bool alone = span_trim(line).end == statement.end;
    line.end += *line.end == '\n';
    report_fix(diagnostics, alone ? line : statement, "%s", "");
}

void karel_fix_by_ending(Tongue tongue, const Line *opener, const Line *last, Diagnostics *diagnostics)
{
    int indentation = line_indentation(opener);
    const Line *final = opener;
    for (const Line *line = opener + 1; line <= last; line++) {
        LineKind kind = line->meaning.kind;
        if (kind == LINE_NONE)
            continue;
        if (line_indentation(line) + (kind == LINE_ELSE && opener->meaning.kind == LINE_IF) <= indentation)
            break;
        final = line;
    }
    /* Where nothing is indented, nothing tells. */
    if (final == opener && indentation == 0)
        final = last;
    report_fix(diagnostics, span_at_end(span_whole_line(final->place.span)), "%s%s",
               new_line_like(diagnostics->arena, opener->place.span),
               tongue_prose(diagnostics->arena, tongue, karel_end_of(opener->meaning.kind)));
}

enum { QUARTER_TURN = 90, SMALLEST_ANGLE = 45, MOST_WRITTEN_OUT = 12 };

typedef struct {
    Span span;
    Surroundings around;
    Names *names;
    Diagnostics *diagnostics;
    Arena *arena;
} Hinter;

static Tongue tongue_of(const Hinter *self)
{
    return self->around.reading.tongue;
}

/* A message or a keyword, in the program's tongue. */
__attribute__((format_arg(2))) static const char *said(const Hinter *self, const char *text)
{
    return tongue_prose(self->arena, tongue_of(self), text);
}

static bool is_taught(const Hinter *self, const char *czech)
{
    return taught_covers(self->around.reading.taught, czech);
}

/* For advice that brings up a keyword which the writer has not used. Returns whether it is given. */
static PRINTF_LIKE(2, 3) bool help_if_taught(const Hinter *self, const char *format, ...)
{
    if (!is_taught(self, format))
        return false;
    va_list arguments;
    va_start(arguments, format);
    report_help(self->diagnostics, "%s", arena_vprintf(self->arena, said(self, format), arguments));
    va_end(arguments);
    return true;
}

/* Advice on the count or the condition of a statement. */

static bool advise_on_joined_if(const Hinter *self, const char *one, Idea joiner, const char *other)
{
    bool is_given =
        joiner == IDEA_OR
            ? help_if_taught(
                  self,
                  _("conditions cannot be joined: write 'KDYZ %s', and after its JINAK 'KDYZ %s' with the same "
                    "statements"),
                  one, other)
            : help_if_taught(self, _("conditions cannot be joined: write 'KDYZ %s', and inside it 'KDYZ %s'"), one,
                             other);
    if (is_given && self->around.body_end == LINE_ELSE)
        report_help(self->diagnostics, "%s",
                    said(self, joiner == IDEA_OR ? _("the JINAK that you have now goes to the second KDYZ")
                                                 : _("each of the two needs a copy of the JINAK that you have now")));
    return is_given;
}

/* The construct is IDEA_NONE if more follows the second condition. */
static void advise_on_joining(const Hinter *self, Idea construct, Condition first, Idea joiner, Condition second)
{
    Arena *arena = self->arena;
    /* In "NENI ZED A ZNACKA", the NENI may or may not be meant for both. */
    bool clear = joiner == IDEA_NOR || second.has_verb || !first.negated;
    second.negated |= joiner == IDEA_NOR;
    const char *one = karel_condition_text(arena, tongue_of(self), first, false);
    const char *other = karel_condition_text(arena, tongue_of(self), second, false);
    if (clear && construct == IDEA_IF && advise_on_joined_if(self, one, joiner, other))
        return;
    bool can_end_early = clear && construct == IDEA_WHILE && joiner != IDEA_OR && self->around.body_end != LINE_UNTIL;
    if (can_end_early &&
        help_if_taught(
            self,
            _("conditions cannot be joined: inside 'KDYZ %s', write 'DOKUD %s' and end it with 'AZ %s' in place "
              "of KONEC"),
            other, one, karel_condition_text(arena, tongue_of(self), second, true)))
        return;
    /* No card stands for recursion. */
    if (self->around.reading.taught)
        report_help(self->diagnostics, _("a line can have only one condition"));
    else
        help_if_taught(self, _("conditions cannot be joined: test each with a KDYZ of its own; to repeat, put them "
                               "in a procedure that calls itself"));
}

/* Those that have been taught, or else all. */
static void list_conditions(const Hinter *self)
{
    Texts taught = {0};
    Texts all = {0};
    for (const Keyword *sense = karel_senses; *sense->said; sense++) {
        ARRAY_PUSH(self->arena, all, sense->said[tongue_of(self)]);
        if (is_taught(self, sense->said[TONGUE_CS]))
            ARRAY_PUSH(self->arena, taught, sense->said[tongue_of(self)]);
    }
    report_help(self->diagnostics, said(self, _("Karel can ask %s, or the opposite, like NENI ZED")),
                texts_joined(self->arena, taught.count ? taught : all, ", "));
}

/* Adds to the latest error, for an operand that could not be put into Karel's words. */
static void advise_on_operand(const Hinter *self, const Meant *meant)
{
    Diagnostics *diagnostics = self->diagnostics;
    if (meant->kind == LINE_REPEAT) {
        report_help(diagnostics, "%s",
                    said(self, _("write the count in digits, alone on the rest of the line: OPAKUJ 4")));
        return;
    }
    Words rest = meant->operand;
    Condition first = karel_take_condition(&rest);
    Idea after = everyday_whole(rest, PART_LINE).idea;
    Idea joiner = everyday_take(&rest, PART_CONDITION).idea;
    Condition second = karel_take_condition(&rest);
    bool joins = joiner == IDEA_AND || joiner == IDEA_NOR || joiner == IDEA_OR;
    if (first.sense && second.sense && joins)
        advise_on_joining(self, rest.count ? IDEA_NONE : meant->match.idea, first, joiner, second);
    else if (first.sense && (after == IDEA_LEFT || after == IDEA_RIGHT))
        report_help(diagnostics, _("Karel cannot look to the side, and a turn goes on a line of its own"));
    else if (first.sense && idea_rows[after].karel)
        report_help(diagnostics, _("%s stands alone on its line"), said(self, idea_rows[after].karel));
    else
        list_conditions(self);
}

/* Returns whether it has said all that there is to say. */
static bool report_count(const Hinter *self, Span operand)
{
    Diagnostics *diagnostics = self->diagnostics;
    long long count = strspn(operand.start, "0123456789") ? strtoll(operand.start, NULL, 10) : 0;
    if (count > MOST_REPEATS) {
        report_error(diagnostics, operand, _("Karel cannot count so far"));
        report_help(diagnostics, _("write a number of nine digits at most"));
        return true;
    }
    report_error(diagnostics, operand, said(self, _("OPAKUJ needs a number after it, and '%s' is not one")),
                 span_quote(self->arena, operand));
    const char *digits = karel_shiftless_count(self->arena, operand);
    if (digits) {
        report_help(diagnostics, _("on a Czech keyboard, hold Shift to type %s"), digits);
        report_fix(diagnostics, operand, "%s", digits);
    }
    return digits != NULL;
}

/* For a line whose keyword is right, and of meant's kind. */
static void report_operand(const Hinter *self, const Meant *meant)
{
    Diagnostics *diagnostics = self->diagnostics;
    Span operand = karel_operand(self->span);
    if (span_length(operand) == 0) {
        report_error(diagnostics, self->span, said(self, _("'%s' needs a condition after it, like JE ZED")),
                     span_quote(self->arena, self->span));
        return;
    }
    if (meant->kind != LINE_REPEAT)
        report_error(diagnostics, operand, _("'%s' is not a condition"), span_quote(self->arena, operand));
    else if (report_count(self, operand))
        return;
    if (!meant->statement) {
        advise_on_operand(self, meant);
    } else if (strchr(meant->statement, ' ')) {
        report_suggestion(diagnostics, karel_operand(span_of_text(meant->statement)).start);
    } else {
        report_help(diagnostics, "%s", said(self, _("OPAKUJ alone on its line repeats without end")));
        report_fix(diagnostics, self->span, "%s", meant->statement);
    }
}

/* The sign with which another language's comment starts in the text, like "//"; or a span with no start. */
static Span foreign_comment(Span text)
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

static void report_foreign_comment(Span sign, Diagnostics *diagnostics)
{
    report_error(diagnostics, sign, _("'%s' does not start a comment"), span_quote(diagnostics->arena, sign));
    report_help(diagnostics, _("a comment starts with ';'"));
    if (strncmp(sign.start, "/*", 2) != 0 || strstr(span_quote(diagnostics->arena, span_whole_line(sign)), "*/"))
        report_fix(diagnostics, sign, ";");
}

void karel_check_semicolon(Tongue tongue, const Line *line, Names *names, Diagnostics *diagnostics)
{
    /* With a blank before it, a ';' is meant as a comment. */
    Span code = line->place.span;
    if (*code.end != ';')
        return;
    Line next = karel_line(diagnostics->arena, tongue, (Span){code.source, code.end + 1, span_whole_line(code).end}, 0);
    LineKind kind = next.meaning.kind;
    /* "KONEC; DOKUD NENI ZED" only says what it ends. */
    bool is_label = line_closes(line->meaning.kind) && kind != LINE_ACTION && !line_closes(kind);
    if (kind == LINE_NONE || is_label)
        return;
    if (kind == LINE_NAME && !names_find(names, next.place.span))
        return;
    report_warning(diagnostics, next.place.span, _("'%s' is not run, because ';' starts a comment"),
                   span_quote(diagnostics->arena, next.place.span));
    report_help(diagnostics, _("write each statement on a line of its own"));
    report_fix(diagnostics, (Span){code.source, code.end, next.place.span.end}, "%s%s",
               new_line_like(diagnostics->arena, code), span_quote(diagnostics->arena, next.place.span));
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
    bool is_command = idea == IDEA_STEP || idea == IDEA_LEFT || idea == IDEA_PUT || idea == IDEA_PICK;
    return is_command ? said(self, idea_rows[idea].karel) : NULL;
}

/* Till loops have been taught, it is written out. */
static void fix_by_repeating(const Hinter *self, const char *command, long long count)
{
    const char *new_line = new_line_like(self->arena, self->span);
    if (is_taught(self, "OPAKUJ") && count <= MOST_REPEATS) {
        report_fix(self->diagnostics, self->span, "%s %lld%s\t%s%s%s", said(self, "OPAKUJ"), count, new_line, command,
                   new_line, said(self, "KONEC"));
    } else if (count > 0 && count <= MOST_WRITTEN_OUT) {
        Texts lines = {0};
        while (lines.count < count)
            ARRAY_PUSH(self->arena, lines, command);
        report_fix(self->diagnostics, self->span, "%s", texts_joined(self->arena, lines, new_line));
    }
}

static void fix_idea(const Hinter *self, Idea idea)
{
    if (idea == IDEA_BEGIN || idea == IDEA_END)
        karel_fix_by_removing(self->span, self->diagnostics);
    else if ((idea == IDEA_RIGHT || idea == IDEA_TURN_ROUND) && is_taught(self, idea_rows[IDEA_LEFT].karel))
        fix_by_repeating(self, said(self, idea_rows[IDEA_LEFT].karel), idea == IDEA_RIGHT ? 3 : 2);
}

static void point_to_cards(const Hinter *self)
{
    report_help(self->diagnostics, _("the cards have all the words that this level needs"));
}

/* For what Karel has no word for. Returns whether there is advice. */
static bool advise_on_idea(const Hinter *self, Idea idea)
{
    const char *advice = NULL;
    if (idea == IDEA_RIGHT && is_taught(self, "PRIKAZ"))
        advice = _("Karel only turns left: three times VLEVO-VBOK is a right turn, and PRIKAZ can give that a name");
    else if (idea == IDEA_RIGHT)
        advice = _("Karel only turns left: three times VLEVO-VBOK is a right turn");
    else if (idea == IDEA_TURN || idea == IDEA_TURN_ROUND)
        advice = _("VLEVO-VBOK turns Karel left; twice turns him round, and three times turns him right");
    else if (idea == IDEA_BACK)
        advice = _("Karel only steps forward: twice VLEVO-VBOK turns him round");
    else if (idea == IDEA_BEGIN)
        advice = _("no word marks where a program or a block starts: leave this line out");
    else if (idea == IDEA_END && !self->around.in_block)
        advice = is_taught(self, "STOP") ? _("a program ends by itself after its last line, and STOP ends it sooner")
                                         : _("a program ends by itself after its last line");
    else
        return false;
    const char *own = idea == IDEA_BEGIN || idea == IDEA_END ? NULL : names_with_idea(self->names, idea);
    if (own)
        report_suggestion(self->diagnostics, own);
    else if (is_taught(self, advice))
        report_help(self->diagnostics, "%s", said(self, advice));
    else
        point_to_cards(self);
    return true;
}

/* "KROK 3", "3x KROK" and "VLEVO 90". Returns whether there is advice. */
static bool advise_on_count(const Hinter *self, Words words)
{
    const char *count = everyday_take_count(&words);
    for (int at = 1; !count && at < words.count; at++) {
        Words rest = words_part(words, at, words.count - at);
        count = everyday_take_count(&rest);
        if (count && rest.count > 0)
            return false;
        if (count)
            words.count = at;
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
        if (!help_if_taught(self, _("%s takes no count: put it between 'OPAKUJ %.10s' and 'KONEC'"), command, count))
            report_help(self->diagnostics, _("%s takes no count: write it again on the next line"), command);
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

/* "KROK KROK POLOZ". Returns whether every word is a command. */
static bool advise_on_splitting(const Hinter *self)
{
    const char *const *pieces = split_words(self->arena, span_quote(self->arena, self->span), " ,");
    Texts lines = {0};
    for (; *pieces; pieces++) {
        Words words = everyday_split(self->arena, tongue_of(self), text_loose_key(self->arena, *pieces));
        const char *command = command_of(self, words);
        /* A right turn gets its own advice afterwards. Of two words, it is more likely part of a name. */
        if (!command && lines.count > 1 && everyday_whole(words, PART_LINE).idea == IDEA_RIGHT)
            command = *pieces;
        if (!command)
            return false;
        ARRAY_PUSH(self->arena, lines, command);
    }
    if (lines.count < 2)
        return false;
    report_help(self->diagnostics, _("write each statement on a line of its own"));
    report_fix(self->diagnostics, self->span, "%s",
               texts_joined(self->arena, lines, new_line_like(self->arena, self->span)));
    return true;
}

/* For a line in which no statement and no procedure was recognised. */
static Recovery advise_on_rest(const Hinter *self)
{
    Diagnostics *diagnostics = self->diagnostics;
    const char *key = span_loose_key(self->arena, self->span);
    const Keyword *first = keyword_take(karel_whole_lines, tongue_of(self), &key);
    if (*key && *key != ' ' && *key != ',')
        first = NULL;
    const char *name = span_quote(self->arena, self->span);
    if (first && first->kind != LINE_ACTION) {
        report_help(diagnostics, _("%s stands alone on its line"), first->said[tongue_of(self)]);
        if (fits(self, &(Meant){.kind = first->kind}))
            return (Recovery){.kind = first->kind};
    } else if (!self->around.in_block && self->around.surplus_ends > 0 && self->around.heads_block) {
        report_suggestion(diagnostics, arena_printf(self->arena, said(self, "PRIKAZ %s"), name));
        return (Recovery){.kind = LINE_DEFINE, .name = self->span};
    } else if (advise_on_splitting(self)) {
        return (Recovery){0};
    } else if (first) {
        report_help(diagnostics, _("%s stands alone on its line"), first->said[tongue_of(self)]);
    }
    if (self->around.in_dictionary)
        return (Recovery){0};
    if (!help_if_taught(self, _("to teach it to him, write 'PRIKAZ %s', its statements, and 'KONEC'"), name) && !first)
        point_to_cards(self);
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
        if (!help_if_taught(self, _("before a condition, write KDYZ to do something once, or DOKUD to repeat it")))
            point_to_cards(self);
        return true;
    }
    if (!keyword || !line_opens(meant->kind) || meant->match.idea == IDEA_UNTIL)
        return false;
    report_help(self->diagnostics, _("in Karel, such a line starts with %s"), said(self, keyword));
    advise_on_operand(self, meant);
    return true;
}

static Recovery advise(const Hinter *self, Meant meant, Spelling procedure)
{
    Diagnostics *diagnostics = self->diagnostics;
    Words words = everyday_split(self->arena, tongue_of(self), procedure.typed);
    const char *called = called_procedure(self, &meant);
    if (called) {
        report_suggestion(diagnostics, called);
        return (Recovery){0};
    }
    bool fitting = fits(self, &meant);
    bool exact = meant.match.slips == 0;
    bool is_nearer = !procedure.meant || meant.match.slips < procedure.distance;
    if (fitting && meant.statement && is_nearer) {
        report_suggestion(diagnostics, meant.statement);
        report_suggestion(diagnostics, procedure.distance == 1 ? procedure.meant : NULL);
        return (Recovery){.kind = meant.kind == LINE_ACTION ? LINE_NONE : meant.kind, .name = meant.name};
    }
    bool trusts_idea = procedure.distance != 1 && (exact || !meant.statement);
    if (trusts_idea && advise_on_idea(self, meant.match.idea)) {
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
        return advise_on_rest(self);
    return (Recovery){.kind = meant.kind};
}

static Recovery recover_from_comment(const Hinter *self, Span sign)
{
    report_foreign_comment(sign, self->diagnostics);
    Span code = span_trim((Span){sign.source, self->span.start, sign.start});
    Meaning meaning = line_meaning(tongue_of(self), span_loose_key(self->arena, code));
    LineKind kind = meaning.kind == LINE_NAME ? meaning.resembles : meaning.kind;
    const char *comment_end = starts_with(sign.start, "/*") ? strstr(sign.end, "*/") : NULL;
    return (Recovery){.kind = kind == LINE_ACTION ? LINE_NONE : kind, .comment_end = comment_end};
}

/* For a statement of another tongue. */
static void report_stranger(const Hinter *self, Tongue other)
{
    const char *quoted = span_quote(self->arena, self->span);
    if (other == TONGUE_CS)
        report_error(self->diagnostics, self->span, _("'%s' is Czech, and a program must keep to one language"),
                     quoted);
    else if (other == TONGUE_EN)
        report_error(self->diagnostics, self->span, _("'%s' is English, and a program must keep to one language"),
                     quoted);
    else
        report_error(self->diagnostics, self->span, _("'%s' is Spanish, and a program must keep to one language"),
                     quoted);
}

Recovery karel_report_unknown(const Line *line, Surroundings around, Names *names, Diagnostics *diagnostics)
{
    Hinter self = {line->place.span, around, names, diagnostics, diagnostics->arena};
    if (names_report_ambiguous(names, self.span))
        return (Recovery){0};
    Span sign = foreign_comment(self.span);
    if (sign.start)
        return recover_from_comment(&self, sign);
    LineKind resembles = line->meaning.resembles;
    Meant meant =
        karel_meant(self.arena, tongue_of(&self), self.span, around.surplus_ends < 0 || resembles == LINE_UNTIL);
    Spelling procedure = names_nearest(names, self.span);
    bool agrees = resembles && (!meant.kind || meant.kind == resembles);
    /* AŽ KE ZDI is more often a name than an end. */
    bool is_rather_name = resembles == LINE_UNTIL && !meant.statement && !around.may_end;
    bool keyword_is_right = agrees && !is_rather_name;
    if (keyword_is_right && !procedure.meant) {
        meant.kind = resembles;
        report_operand(&self, &meant);
        return (Recovery){.kind = resembles};
    }
    Tongue other = karel_tongue_of_stranger(self.arena, self.span, tongue_of(&self));
    if (other != tongue_of(&self))
        report_stranger(&self, other);
    else
        report_error(diagnostics, self.span, _("Karel does not know '%s'"), span_quote(self.arena, self.span));
    return advise(&self, meant, procedure);
}

void karel_warn_of_doubtful_name(const Line *line, Surroundings around, Diagnostics *diagnostics)
{
    Hinter self = {line->place.span, around, NULL, diagnostics, diagnostics->arena};
    Meant meant = karel_meant(self.arena, tongue_of(&self), self.span, false);
    report_warning(diagnostics, self.span, _("'%s' is read as the name of a procedure"),
                   span_quote(self.arena, self.span));
    if (meant.statement)
        report_suggestion(diagnostics, meant.statement);
    else
        advise_on_opener(&self, &meant);
}

/* Another language's comment becomes part of the name beside it, or in a dictionary takes the place of the one below.
 */
static void check_definition_for_comment(const Outline *outline, const Line *line, Names *names,
                                         Diagnostics *diagnostics)
{
    Span name = line_defined_name(outline, line);
    Span sign = foreign_comment(name);
    if (!sign.start)
        return;
    Span lost = {name.source, name.start, sign.start};
    if (sign.start == name.start) {
        const Line *below = line + 1;
        while (below < outline_end(outline) && foreign_comment(below->place.span).start)
            below++;
        if (!outline->dictionary || below == outline_end(outline) || below->meaning.kind != LINE_NAME ||
            line_indentation(below) > line_indentation(line) || names_find(names, below->place.span))
            return;
        lost = below->place.span;
    }
    report_foreign_comment(sign, diagnostics);
    names_excuse(names, lost);
}

void karel_excuse_calls(const Outline *outline, Names *names, Diagnostics *diagnostics)
{
    int unknown = 0;
    ARRAY_EACH (const Line, line, outline->lines) {
        Span text = line->place.span;
        if (line->meaning.kind == LINE_DEFINE && !diagnostics_full(diagnostics)) {
            check_definition_for_comment(outline, line, names, diagnostics);
        } else if (line->meaning.kind == LINE_NAME && unknown < MOST_NESTING && !names_find(names, text)) {
            unknown++;
            Meant meant = karel_meant(diagnostics->arena, outline->reading.tongue, text, false);
            if (meant.kind == LINE_DEFINE)
                names_excuse(names, meant.name);
        }
    }
}

bool karel_report_call_with_prikaz(const Outline *outline, const Line *line, Names *names, Diagnostics *diagnostics)
{
    const Procedure *procedure = names_find(names, line_defined_name(outline, line));
    if (!procedure || line_heads_block(outline, line))
        return false;
    ARRAY_EACH (const Line, other, outline->lines)
        if (other != line && other->meaning.kind == LINE_DEFINE &&
            names_find(names, line_defined_name(outline, other)) == procedure) {
            const char *name = span_quote(diagnostics->arena, procedure->name);
            report_error(diagnostics, line->place.span, _("'%s' is defined twice"), name);
            report_help(diagnostics, _("to call it, write its name alone: '%s'"), name);
            report_fix(diagnostics, line->place.span, "%s", name);
            return true;
        }
    return false;
}

static LineKind body_end(const Outline *outline, const Line *opener)
{
    int depth = 0;
    for (const Line *line = opener + 1; line < outline_end(outline); line++) {
        LineKind kind = line->meaning.kind;
        if (depth == 0 && (kind == LINE_ELSE || line_closes(kind)))
            return kind;
        depth += (line_opens(kind) || line_opens(line->meaning.resembles)) - line_closes(kind);
    }
    return LINE_NONE;
}

Surroundings karel_surroundings(const Outline *outline, const Line *line, const Line *previous, const Line *opener)
{
    int indentation = line_indentation(line);
    bool is_outdented = opener && indentation <= line_indentation(opener) && indentation < line_indentation(previous);
    return (Surroundings){
        .reading = outline->reading,
        .surplus_ends = outline->surplus_ends,
        .in_block = opener != NULL,
        .in_dictionary = outline->dictionary,
        .may_end = is_outdented || (opener && outline->surplus_ends < 0),
        .heads_block = line_heads_block(outline, line),
        .body_end = body_end(outline, line),
    };
}
