/* What a teacher should look at before the marks go out: where karelc is unsure, where the exercise may be unfair, and
 * what has been decided already. */
#include "tools/school/grade/marks.h"

enum { LEAST_ATTEMPT = 5 }; /* commands */

static const char *repair_in_words(Arena *arena, const Credit *credit)
{
    int count = credit->edits.count;
    return arena_printf(arena, P_("%d change from right: %s", "%d changes from right: %s", count), count,
                        text_printable(arena, texts_joined(arena, credit->edits, " ")));
}

static bool is_zero_for_an_attempt(const Entry *entry)
{
    if (entry->problem || entry->check.points > 0 || entry->choice.is_set || !entry->language->has_tree)
        return false;
    bool is_attempt = entry->check.memory == NO_MEMORY || entry->check.memory >= LEAST_ATTEMPT;
    return is_attempt && !entry->credit.program && !entry->credit.reason;
}

Texts entry_attention(Arena *arena, const Entry *entry)
{
    Texts texts = entry_choices(arena, entry);
    const char *several = entry_among_several(arena, entry);
    if (entry->problem)
        ARRAY_PUSH(arena, texts, entry_why_ungraded(arena, entry));
    if (several)
        ARRAY_PUSH(arena, texts, several);
    if (entry->choice.solution && entry->check.passed < entry->check.count)
        ARRAY_PUSH(arena, texts, _("This answer cannot be a solution, since it does not end well in every world."));
    if (entry->credit.narrowly)
        ARRAY_PUSH(arena, texts, narrowness_in_words(entry->credit.narrowly));
    if (is_zero_for_an_attempt(entry))
        ARRAY_PUSH(arena, texts, _("No repair was found, so its zero may be too harsh."));
    if (entry->credit.is_near_miss)
        ARRAY_PUSH(arena, texts, repair_in_words(arena, &entry->credit));
    return texts;
}

Texts entry_notes(Arena *arena, const Entry *entry)
{
    Texts notes = entry_attention(arena, entry);
    Texts verdicts = entry_verdicts(arena, entry);
    if (entry->credit.program && entry->own_points > 0) /* Else it keeps nothing of the pupil's. */
        ARRAY_PUSH(arena, verdicts, repair_in_words(arena, &entry->credit));
    ARRAY_EACH (const char *, verdict, verdicts)
        if (!texts_have(notes, *verdict))
            ARRAY_PUSH(arena, notes, *verdict);
    return notes;
}

/* One pupil is no sign of anything. */
static const char *doubt_of_pattern(Arena *arena, const Grades *grades, int pattern)
{
    int on_show = 0;
    int failed = 0;
    ARRAY_EACH (const Entry, entry, grades->entries)
        if (works_on_show(&entry->check)) {
            on_show++;
            failed += !entry->check.findings[pattern].passed;
        }
    if (failed < 2 || 2 * failed <= on_show)
        return NULL;
    return arena_printf(arena,
                        _("%s fails %d of the %d programs that pass the worlds on show. Does it ask more than the "
                          "statement, or is the solution wrong in some of its worlds?"),
                        text_printable(arena, grades_check_name(grades, pattern)), failed, on_show);
}

Texts grades_attention(Arena *arena, const Grades *grades)
{
    Texts texts = {0};
    for (int i = grades->exercise->tasks.count; i < grades->checks; i++) {
        const char *doubt = doubt_of_pattern(arena, grades, i);
        if (doubt)
            ARRAY_PUSH(arena, texts, doubt);
    }
    ARRAY_EACH (const Choice, choice, grades->lapsed)
        ARRAY_PUSH(arena, texts,
                   arena_printf(arena, _("%s: your choice about %s has lapsed, since the pupil's work has changed."),
                                text_printable(arena, choice->pupil), text_printable(arena, choice->file)));
    ARRAY_EACH (const Choice, choice, grades->of_other_class)
        ARRAY_PUSH(arena, texts,
                   arena_printf(arena,
                                _("%s: your mark for no work was set in the class %s. If this is that class under "
                                  "another name, the mark has lapsed: set it again."),
                                text_printable(arena, choice->pupil), text_printable(arena, choice->group)));
    return texts;
}

bool entry_may_be_solution(const Entry *entry)
{
    const Check *check = &entry->check;
    for (const Finding *finding = check->findings; finding < check->findings + check->count; finding++)
        if (!finding->passed && finding->outcome != OUTCOME_WRONG_WORLD)
            return false;
    return check->passed < check->count && check->memory != 0;
}

int grades_attention_count(Arena *arena, const Grades *grades)
{
    int count = grades_attention(arena, grades).count;
    ARRAY_EACH (const Entry, entry, grades->entries)
        count += entry_attention(arena, entry).count > 0 && !choice_is_made(&entry->choice);
    return count;
}
