#include "tools/school/grade/mistakes.h"

#include "runtime/text/messages.h"
#include "tools/school/exercise/check_words.h"

#include <stdlib.h>
#include <string.h>

/* The title is what a group shares. Where a pattern's run went wrong depends on the world that was found. */
static const char *title_of(Arena *arena, const Entry *entry, const Finding *failure)
{
    if (!failure)
        return entry->check.unmet.count ? entry->check.unmet.items[0] : NULL;
    if (failure->outcome == OUTCOME_ERROR)
        return _("the program has an error, so it cannot run");
    if (entry->check.memory == 0)
        return _("the program is empty");
    bool ends_wrong = failure->outcome == OUTCOME_WRONG_WORLD || failure->outcome == OUTCOME_UNSOLVED;
    return arena_printf(arena, "%s: %s", failure->name,
                        ends_wrong && !failure->is_pattern ? failure->message : outcome_in_words(failure->outcome));
}

static Mistake *mistake_titled(Arena *arena, Mistakes *mistakes, const char *title)
{
    ARRAY_EACH (Mistake, each, *mistakes)
        if (strcmp(each->title, title) == 0)
            return each;
    ARRAY_PUSH(arena, *mistakes, (Mistake){.title = title});
    return &mistakes->items[mistakes->count - 1];
}

static int compare_mistakes(const void *first, const void *second)
{
    const Mistake *one = first;
    const Mistake *other = second;
    return one->entries.count != other->entries.count ? other->entries.count - one->entries.count
                                                      : strcmp(one->title, other->title);
}

Mistakes mistakes_of(Arena *arena, const Grades *grades)
{
    Mistakes mistakes = {0};
    ARRAY_EACH (const Entry, entry, grades->entries) {
        const Finding *failure = check_first_failure(&entry->check);
        const char *title = entry->problem ? NULL : title_of(arena, entry, failure);
        if (!title)
            continue;
        Mistake *mistake = mistake_titled(arena, &mistakes, title);
        ARRAY_PUSH(arena, mistake->entries, entry);
        if (!mistake->example || strlen(entry->text) < strlen(mistake->example->text)) {
            mistake->example = entry;
            mistake->finding = failure;
        }
    }
    if (mistakes.count > 0)
        qsort(mistakes.items, (size_t)mistakes.count, sizeof *mistakes.items, compare_mistakes);
    return mistakes;
}

int grades_beaten_by(const Grades *grades, int check)
{
    int count = 0;
    ARRAY_EACH (const Entry, entry, grades->entries)
        count += !entry->check.findings[check].passed && entry->check.findings[check].outcome != OUTCOME_ERROR;
    return count;
}
