/* A contest ranks the right programs by one score. As in the solver, the other score breaks a tie. */
#include "tools/school/grade/marks.h"

#include <stdlib.h>

long long entry_score(const Entry *entry, Ranking by)
{
    if (!entry->check.right || (by == BY_MEMORY && entry->check.memory == NO_MEMORY))
        return NO_SCORE;
    return by == BY_MEMORY ? entry->check.memory : entry->check.time;
}

static int compare_scores(const Entry *one, const Entry *other, Ranking by)
{
    long long first = entry_score(one, by);
    long long second = entry_score(other, by);
    return (first > second) - (first < second);
}

int entries_compare(const Entry *one, const Entry *other, Ranking by)
{
    int order = compare_scores(one, other, by);
    return order ? order : compare_scores(one, other, by == BY_MEMORY ? BY_TIME : BY_MEMORY);
}

static int by_rows(const Entry *one, const Entry *other, Ranking by)
{
    int order = entries_compare(one, other, by);
    return order ? order : (int)(one->submission - other->submission);
}

static int by_memory(const void *one, const void *other)
{
    return by_rows(one, other, BY_MEMORY);
}

static int by_time(const void *one, const void *other)
{
    return by_rows(one, other, BY_TIME);
}

void contest_rank(Arena *arena, Grades *grades)
{
    Ranking by = grades->ranking;
    if (by == UNRANKED)
        return;
    ARRAY_SORT(grades->entries, by == BY_MEMORY ? by_memory : by_time);
    bool *has_rank = ARENA_NEW(arena, bool, grades->class.pupils);
    const Entry *previous = NULL;
    int ranked = 0;
    ARRAY_EACH (Entry, entry, grades->entries) {
        if (entry_score(entry, by) == NO_SCORE || has_rank[entry->submission->owner])
            continue;
        has_rank[entry->submission->owner] = true;
        ranked++;
        entry->rank = previous && entries_compare(previous, entry, by) == 0 ? previous->rank : ranked;
        previous = entry;
    }
}

const World *exercise_board(const Exercise *exercise)
{
    const Task *task = exercise->tasks.items;
    bool asks_more = exercise->patterns.count > 0 || exercise->settings.entry || exercise->settings.max_memory;
    for (int i = 0; i < CONSTRUCT_COUNT; i++)
        asks_more |= exercise->settings.must_use[i];
    if (asks_more || exercise->tasks.count != 1 || !task->world || task->goals.count > 0)
        return NULL;
    return world_lights(task->world) > 0 ? task->world : NULL;
}

const char *solver_needs_board(void)
{
    return _("The solver has no best to show: it takes one Robotín board, with no patterns, entry or requirements.");
}

/* The proof must cover the longest run that was ranked. */
SolveJob contest_solve_job(Grades *grades, long long max_steps)
{
    long long steps = max_steps ? MIN(max_steps, USUAL_SOLVER_STEPS) : USUAL_SOLVER_STEPS;
    ARRAY_EACH (const Entry, entry, grades->entries)
        if (entry->check.right)
            steps = MAX(steps, MIN(entry->check.time, MOST_SOLVER_STEPS));
    grades->solver_steps = steps;
    return (SolveJob){exercise_board(grades->exercise), grades->ranking == BY_TIME, steps, &grades->best};
}

long long contest_best(const Grades *grades)
{
    return grades->ranking == BY_MEMORY ? grades->best.memory : grades->best.steps;
}

const char *contest_in_words(Arena *arena, const Grades *grades)
{
    const Solution *best = &grades->best;
    if (!exercise_board(grades->exercise))
        return solver_needs_board();
    if (!best->text)
        return _("The solver found no program for this board.");
    if (!best->optimal)
        return arena_printf(
            arena, _("The solver's best has memory %d and time %lld. It is not proved: there may be a better one."),
            best->memory, best->steps);
    if (grades->ranking == BY_TIME)
        return arena_printf(arena, _("The solver has proved that no program takes less time than %lld."), best->steps);
    return arena_printf(arena, _("The solver has proved that no program of up to %lld steps has less memory than %d."),
                        grades->solver_steps, best->memory);
}
