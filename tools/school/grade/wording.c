#include "tools/school/grade/wording.h"

#include "runtime/text/messages.h"
#include "runtime/text/unicode.h"
#include "tools/school/exercise/check_words.h"

#include <string.h>

enum { MOST_NAMES_LISTED = 3 };

const char *score_heading(Arena *arena, const Grades *grades, Score score)
{
    static const char *const names[] = {N_("passed"), N_("points"), N_("memory"), N_("time")};
    const ExerciseSettings *settings = &grades->exercise->settings;
    int par = score == SCORE_MEMORY ? settings->par_memory : settings->par_time;
    if (score == SCORE_PASSED || score == SCORE_POINTS)
        return arena_printf(arena, _("%s (of %d)"), _(names[score]),
                            score == SCORE_PASSED ? grades->checks : settings->points);
    return par ? arena_printf(arena, _("%s (par %d)"), _(names[score]), par) : _(names[score]);
}

static bool works_on_show(const Check *check)
{
    const Finding *failure = check_first_failure(check);
    return !failure || failure->is_pattern;
}

bool entry_score(const Entry *entry, Score score, double *value)
{
    const Check *check = &entry->check;
    *value = (const double[]){check->passed, check->points, check->memory, (double)check->time}[score];
    if (score == SCORE_TIME)
        return works_on_show(check) && !check->findings->is_pattern;
    return score == SCORE_MEMORY ? check->memory != NO_MEMORY : !entry->problem;
}

const char *entry_score_text(Arena *arena, const Entry *entry, Score score)
{
    double value = 0;
    if (!entry_score(entry, score, &value))
        return "";
    return score == SCORE_POINTS ? points_in_words(arena, value) : arena_printf(arena, "%.0f", value);
}

const char *finding_in_words(Arena *arena, const Finding *finding)
{
    if (finding->is_pattern && !finding->world && finding->outcome != OUTCOME_ERROR)
        return finding->message;
    const char *outcome = outcome_in_words(finding->outcome);
    if (finding->passed)
        return outcome;
    outcome = finding->line ? arena_printf(arena, _("%s (line %d)"), outcome, finding->line) : outcome;
    return text_printable(arena, arena_printf(arena, "%s: %s", outcome, finding->message));
}

Texts entry_reservations(Arena *arena, const Entry *entry)
{
    Texts texts = {0};
    if (entry->problem)
        ARRAY_PUSH(arena, texts, text_printable(arena, arena_printf(arena, _("not graded: %s"), entry->problem)));
    ARRAY_EACH (const char *, unmet, entry->check.unmet)
        ARRAY_PUSH(arena, texts, *unmet);
    if (entry->check.only_idle)
        ARRAY_PUSH(arena, texts, _("It passes only where there is nothing to do, which earns no points."));
    return texts;
}

/* The failures from that one on that have its outcome and line. */
static const char *failures_like(Arena *arena, const Check *check, int first, bool *told)
{
    const Finding *finding = &check->findings[first];
    Texts same = {0};
    Texts similar = {0};
    for (int i = first; i < check->count; i++) {
        const Finding *other = &check->findings[i];
        if (other->outcome != finding->outcome || other->line != finding->line)
            continue;
        Texts *names = strcmp(other->message, finding->message) == 0 ? &same : &similar;
        ARRAY_PUSH(arena, *names, text_printable(arena, other->name));
        told[i] = true;
    }
    const char *where =
        same.count == check->count && same.count > 1 ? _("all worlds") : texts_joined(arena, same, ", ");
    const char *text = arena_printf(arena, "%s: %s", where, finding_in_words(arena, finding));
    return similar.count ? arena_printf(arena, _("%s; likewise in %s"), text, texts_joined(arena, similar, ", "))
                         : text;
}

Texts entry_verdicts(Arena *arena, const Entry *entry)
{
    const Check *check = &entry->check;
    Texts texts = entry_reservations(arena, entry);
    if (!entry->problem && check->memory == 0 && check->passed < check->count) {
        ARRAY_PUSH(arena, texts, _("the program is empty"));
        return texts;
    }
    bool *told = ARENA_NEW(arena, bool, check->count);
    for (int i = 0; i < check->count && !entry->problem; i++)
        if (!told[i] && !check->findings[i].passed)
            ARRAY_PUSH(arena, texts, failures_like(arena, check, i, told));
    return texts;
}

const char *pattern_pass_in_words(const Grades *grades, int check)
{
    ARRAY_EACH (const Entry, entry, grades->entries) {
        const Finding *finding = &entry->check.findings[check];
        if (finding->is_pattern && finding->passed)
            return finding->message;
    }
    return NULL;
}

const char *entry_among_several(Arena *arena, const Entry *entry)
{
    int count = entry->submission->programs;
    return count < 2 ? NULL
                     : arena_printf(arena,
                                    P_("this pupil handed in %d file; each has its own row",
                                       "this pupil handed in %d files; each has its own row", count),
                                    count);
}

Entries entry_same_as(Arena *arena, const Entry *entry)
{
    Entries others = {0};
    const Entry *last = entry;
    while (last->same > last)
        last = last->same;
    for (const Entry *each = last->same; each; each = each == last ? NULL : each->same)
        if (each->submission->owner != entry->submission->owner)
            ARRAY_PUSH(arena, others, each);
    return others;
}

const char *entry_same_as_text(Arena *arena, const Grades *grades, const Entry *entry)
{
    Entries others = entry_same_as(arena, entry);
    Texts names = {0};
    for (int i = 0; i < others.count && i < MOST_NAMES_LISTED; i++)
        ARRAY_PUSH(arena, names, entry_label(arena, grades, others.items[i]));
    const char *list = others.count ? texts_joined(arena, names, "; ") : NULL;
    int more = others.count - names.count;
    return more ? arena_printf(arena, P_("%s and %d more", "%s and %d more", more), list, more) : list;
}

const char *same_as_caution(void)
{
    return _("\"Same as\" means the same apart from names, comments and layout. Short answers often agree.");
}

const char *entry_label(Arena *arena, const Grades *grades, const Entry *entry)
{
    return grades->class.only_files ? text_printable(arena, entry->submission->path) : entry->submission->label;
}

const char *label_heading(const Grades *grades)
{
    return grades->class.only_files ? _("program") : _("pupil");
}

const char *texts_joined(Arena *arena, Texts texts, const char *separator)
{
    Stream out = {0};
    for (int i = 0; i < texts.count; i++)
        stream_printf(&out, "%s%s", i ? separator : "", texts.items[i]);
    return stream_close(&out, arena);
}
