#include "compiler/front/karel_operand_hints.h"

#include "runtime/base/bounds.h"
#include "runtime/text/messages.h"

#include <string.h>

static void advise_on_joined_if(const char *one, Idea joiner, const char *other, bool has_else,
                                Diagnostics *diagnostics)
{
    if (joiner == IDEA_OR)
        report_help(diagnostics,
                    _("conditions cannot be joined: write 'KDYZ %s', and after its JINAK 'KDYZ %s' with the same "
                      "statements"),
                    one, other);
    else
        report_help(diagnostics, _("conditions cannot be joined: write 'KDYZ %s', and inside it 'KDYZ %s'"), one,
                    other);
    if (has_else)
        report_help(diagnostics, "%s",
                    joiner == IDEA_OR ? _("the JINAK that you have now goes to the second KDYZ")
                                      : _("each of the two needs a copy of the JINAK that you have now"));
}

/* The construct is IDEA_NONE if more follows the second condition. */
static void advise_on_joining(Idea construct, Condition first, Idea joiner, Condition second, LineKind body_end,
                              Diagnostics *diagnostics)
{
    Arena *arena = diagnostics->arena;
    /* In "NENI ZED A ZNACKA", the NENI may or may not be meant for both. */
    bool clear = joiner == IDEA_NOR || second.has_verb || !first.negated;
    second.negated |= joiner == IDEA_NOR;
    const char *one = karel_condition_text(arena, first, false);
    const char *other = karel_condition_text(arena, second, false);
    if (clear && construct == IDEA_IF)
        advise_on_joined_if(one, joiner, other, body_end == LINE_ELSE, diagnostics);
    else if (clear && construct == IDEA_WHILE && joiner != IDEA_OR && body_end != LINE_UNTIL)
        report_help(
            diagnostics,
            _("conditions cannot be joined: inside 'KDYZ %s', write 'DOKUD %s' and end it with 'AZ %s' in place "
              "of KONEC"),
            other, one, karel_condition_text(arena, second, true));
    else
        report_help(diagnostics, _("conditions cannot be joined: test each with a KDYZ of its own; to repeat, put them "
                                   "in a procedure that calls itself"));
}

void karel_advise_on_operand(const Meant *meant, LineKind body_end, Diagnostics *diagnostics)
{
    if (meant->kind == LINE_REPEAT) {
        report_help(diagnostics, _("write the count in digits, alone on the rest of the line: OPAKUJ 4"));
        return;
    }
    Words rest = meant->operand;
    Condition first = karel_take_condition(&rest);
    Idea after = everyday_whole(rest, PART_LINE).idea;
    Idea joiner = everyday_take(&rest, PART_CONDITION).idea;
    Condition second = karel_take_condition(&rest);
    if (first.sense && second.sense && (joiner == IDEA_AND || joiner == IDEA_NOR || joiner == IDEA_OR))
        advise_on_joining(rest.count ? IDEA_NONE : meant->match.idea, first, joiner, second, body_end, diagnostics);
    else if (first.sense && (after == IDEA_LEFT || after == IDEA_RIGHT))
        report_help(diagnostics, _("Karel cannot look to the side, and a turn goes on a line of its own"));
    else if (first.sense && idea_rows[after].karel)
        report_help(diagnostics, _("%s stands alone on its line"), idea_rows[after].karel);
    else
        report_help(diagnostics, _("a condition is JE or NENI, then ZED, ZNACKA, DOMOV, SEVER, JIH, ZAPAD or VYCHOD"));
}

void karel_report_operand(Span statement, const Meant *meant, LineKind body_end, Diagnostics *diagnostics)
{
    Span operand = karel_operand(statement);
    const char *quoted = span_quote(diagnostics->arena, operand);
    if (span_length(operand) == 0) {
        report_error(diagnostics, statement, _("'%s' needs a condition after it, like JE ZED"),
                     span_quote(diagnostics->arena, statement));
        return;
    }
    if (meant->kind == LINE_REPEAT)
        report_error(diagnostics, operand, _("expected a count from 0 to %d after OPAKUJ, but found '%s'"),
                     MOST_REPEATS, quoted);
    else
        report_error(diagnostics, operand, _("'%s' is not a condition"), quoted);
    if (!meant->statement) {
        karel_advise_on_operand(meant, body_end, diagnostics);
    } else if (strchr(meant->statement, ' ')) {
        report_suggestion(diagnostics, strchr(meant->statement, ' ') + 1);
    } else {
        report_help(diagnostics, _("OPAKUJ alone on its line repeats without end"));
        report_fix(diagnostics, statement, "%s", meant->statement);
    }
}
