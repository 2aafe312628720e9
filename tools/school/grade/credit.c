/* Worlds alone rank pupils backwards: a loop that misses the last mark passes none, and the word POLOZ passes one. So a
 * program that can be repaired earns the share of the repaired one that the pupil wrote, if that is more.
 *
 * Short programs have much in common, so two edits turn the answer to one task into that to another, with most of it
 * kept. So only one slip earns the whole share, and all else half of it. That is less than what a program earns by
 * passing the worlds on show, so it never pays to spoil such a program by a further slip. */
#include "tools/school/grade/credit.h"

#include "tools/school/grade/answer.h"
#include "tools/school/repair/for_pupil.h"

#include <math.h>

bool works_on_show(const Check *check)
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

/* One slip may fail the worlds and a requirement both, as a forgotten call does, and is not paid for twice. */
static bool earns_whole_share(const Check *check, const Exercise *exercise, const Repaired *repaired,
                              Narrowness narrowly)
{
    if (works_on_show(check))
        return repaired->only_adds_or_moves && check->unmet.count == 0;
    int slips = 0;
    ARRAY_EACH (const RepairEdit, edit, repaired->edits) {
        bool is_hard_coded = edit->was_counted && exercise->patterns.count > 0;
        if (is_hard_coded || (repaired->edits.count > 1 && may_hide_on_show(exercise, edit->kind)))
            return false;
        slips += edit->kind != REPAIR_FIX && !edit->is_same_turn;
    }
    /* One STOP may cut a long program for another task down to a short right one. A program that is only long-winded
     * shows by its worlds what it is for. */
    bool is_for_other_task = repaired->is_mostly_needless && check->passed < 2 && narrowly != FAILS_BY_LAST_SQUARE;
    return slips + is_for_other_task <= 1;
}

static const char *words_of(Arena *arena, const Source *source, const ProgramLanguage *language)
{
    const char *tints =
        language->has_tree ? front_tints(arena, source, language->robot) : language->scan_tints(arena, source);
    return fingerprint_of_text(arena, source->text, tints);
}

static bool is_untouched(Arena *arena, const Exercise *exercise, const Source *source, const ProgramLanguage *language)
{
    const char *words = words_of(arena, source, language);
    Texts starts = exercise_starting_texts(arena, exercise, language);
    ARRAY_EACH (const char *, start, starts)
        if (**start && strcmp(words, words_of(arena, source_of_text(arena, "", *start), language)) == 0)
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

/* In whole tenths of a point, so that the mark is the same on every machine. */
static void raise_to(Check *check, long long tenths, const char *reason, Credit *credit)
{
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
    const ProgramLanguage *language = program_language(&setup->program);
    if (check->memory == 0)
        return credit;
    const Repaired *repaired = language->has_tree ? repair_of(checker, setup, front) : NULL;
    if (repaired)
        describe(&credit, setup->arena, exercise, repaired);
    if (is_untouched(setup->arena, exercise, source, language)) {
        check->points = 0;
        credit.reason = _("This is the starting program as it was given, which earns no points.");
        return credit;
    }
    if (!language->has_tree)
        return credit;
    bool is_whole = repaired && earns_whole_share(check, exercise, repaired, credit.narrowly);
    /* What lacks a requirement earns half, and a slip in it must not cost that half too. */
    if (!repaired && check->unmet.count > 0 && check->passed < check->count)
        repaired = repair_of(checker_without_requirements(setup->arena, checker), setup, front);
    long long full = 10LL * exercise->settings.points;
    if (credit.narrowly == FAILS_BY_LAST_SQUARE)
        raise_to(check, full / (check->unmet.count > 0 ? 4 : 2), _("The right marks earn half of the points."),
                 &credit);
    if (repaired)
        raise_to(check, full * repaired->written / repaired->whole / (is_whole ? 1 : 2),
                 _("The points are for how much of a right program is there already."), &credit);
    return credit;
}
