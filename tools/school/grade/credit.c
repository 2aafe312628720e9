/* Worlds alone rank pupils backwards: a loop that misses the last mark passes none, and the word POLOZ passes one. So a
 * program that can be repaired earns the share of the repaired one that the pupil wrote, if that is more.
 *
 * One rule is fixed: what passes the worlds on show, and then fails a pattern or lacks a requirement, stays at half.
 * The limits here keep that program from earning more by a further slip, which would make it fail on show too. */
#include "tools/school/grade/credit.h"

#include "tools/school/grade/answer.h"
#include "tools/school/repair/for_pupil.h"

#include <math.h>

static bool works_on_show(const Check *check)
{
    const Finding *failure = check_first_failure(check);
    return !failure || failure->is_pattern;
}

/* Whether a program that needs only this edit may well pass the worlds on show. */
static bool may_hide_on_show(const Exercise *exercise, RepairKind kind)
{
    const bool *must_use = exercise->settings.must_use;
    if (kind == REPAIR_WRAP)
        return must_use[CONSTRUCT_LOOP] || must_use[CONSTRUCT_CONDITION];
    if (kind == REPAIR_REMOVE)
        return exercise->settings.max_memory > 0;
    return exercise->patterns.count > 0 && kind > REPAIR_REMOVE;
}

/* All of these count in whole tenths of a point, so that the mark is the same on every machine. */
static long long tenths_for_repair(const Check *check, const Exercise *exercise, const Repaired *repaired)
{
    if (!repaired || (works_on_show(check) && !repaired->only_adds_or_moves))
        return 0;
    long long full = 10LL * exercise->settings.points;
    long long tenths = full * repaired->written / repaired->whole;
    bool is_hard_coded = false;
    ARRAY_EACH (const RepairEdit, edit, repaired->edits) {
        is_hard_coded |= edit->was_counted && exercise->patterns.count > 0;
        if (repaired->edits.count > 1 && may_hide_on_show(exercise, edit->kind))
            tenths = MIN(tenths, full / 2);
    }
    return is_hard_coded ? full * repaired->written / repaired->whole / 2 : tenths;
}

static const char *words_of(Arena *arena, const Source *source, Language language)
{
    return fingerprint_of_text(arena, source->text, front_tints(arena, source, language));
}

static bool is_untouched(Arena *arena, const Exercise *exercise, const Source *source)
{
    const char *words = words_of(arena, source, exercise->language);
    Texts starts = repair_starting_texts(arena, exercise);
    ARRAY_EACH (const char *, start, starts)
        if (**start && strcmp(words, words_of(arena, source_of_text(arena, "", *start), exercise->language)) == 0)
            return true;
    return false;
}

static void describe(Credit *credit, Arena *arena, const Exercise *exercise, const Repaired *repaired)
{
    ARRAY_EACH (const RepairEdit, edit, repaired->edits)
        ARRAY_PUSH(arena, credit->edits, edit->sentence);
    credit->program = repaired->source->as_saved;
    credit->is_near_miss = repaired->edits.count == 1 && 2 * repaired->written > repaired->whole;
    credit->is_for_pupil = repair_is_for_pupil(exercise, repaired);
}

/* One slip, such as a forgotten call, may fail the worlds and the requirement both, and is not paid for twice. */
static bool lacks_requirement(const Check *check, const Credit *credit)
{
    return check->unmet.count > 0 && (works_on_show(check) || credit->edits.count != 1);
}

static void raise_to(Check *check, long long tenths, const char *reason, Credit *credit)
{
    if (lacks_requirement(check, credit))
        tenths /= 2;
    if ((double)tenths / 10 <= check->points)
        return;
    check->points = (double)tenths / 10;
    check->only_idle = false;
    credit->reason = reason;
}

static const Repaired *repair_of(Checker *checker, const Setup *setup, FrontOptions front)
{
    RepairSearch *search =
        repair_start(setup->arena, checker_exercise(checker), checker, setup->program.source, front, MOST_REPAIR_EDITS);
    repair_continue(search, INFINITY);
    return repair_found(search);
}

Credit credit_give(Check *check, Checker *checker, const Setup *setup, FrontOptions front)
{
    const Exercise *exercise = checker_exercise(checker);
    const Source *source = setup->program.source;
    if (check->right || check->fault.errors || !source)
        return (Credit){0};
    Credit credit = {.narrowly = check_narrowness(check, checker, setup)};
    if (!program_language(&setup->program)->has_tree || check->memory == 0)
        return credit;
    const Repaired *repaired = repair_of(checker, setup, front);
    if (repaired)
        describe(&credit, setup->arena, exercise, repaired);
    if (is_untouched(setup->arena, exercise, source)) {
        check->points = 0;
        credit.reason = _("This is the starting program as it was given, which earns no points.");
        return credit;
    }
    /* What lacks a requirement earns half, and a slip in it must not cost that half too. */
    if (!repaired && check->unmet.count > 0 && check->passed < check->count)
        repaired = repair_of(checker_without_requirements(setup->arena, checker), setup, front);
    if (credit.narrowly == FAILS_BY_LAST_SQUARE)
        raise_to(check, 10LL * exercise->settings.points / 2, _("The right marks earn half of the points."), &credit);
    raise_to(check, tenths_for_repair(check, exercise, repaired),
             _("The points are for how much of a right program is there already."), &credit);
    return credit;
}
