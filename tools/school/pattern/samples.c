#include "tools/school/pattern/samples.h"

#include "tools/school/pattern/cases.h"

#include <stdlib.h>

enum { MOST_PAGES = 8, MOST_SAMPLES = MOST_PAGES * SAMPLES_A_PAGE, MOST_SQUARES_COUNTED = 20000000 };
enum { MOST_SQUARES_AT_ONCE = 50 * 50 };

typedef struct {
    int area, width;
    int number; /* in the sequence */
} Ranked;

struct Samples {
    Cases cases;
    Case current;
    Machine *machine;
    Ranked ranked[MOST_SAMPLES];
    int count;
    SamplePage pages[MOST_PAGES];
    const char *family;
};

static const char *count_family(Arena *arena, const Pattern *pattern)
{
    Arena *scratch = arena_new();
    int most =
        MIN(DEFAULT_WORLDS, MOST_SQUARES_COUNTED / (pattern->largest[AXIS_COLUMNS] * pattern->largest[AXIS_ROWS]));
    Sequence *sequence = sequence_new(scratch, pattern, most, most);
    int count = sequence_count(sequence);
    const char *words = arena_printf(arena,
                                     sequence_is_whole(sequence) ? P_("%s world", "%s worlds", count)
                                                                 : P_("at least %s world", "at least %s worlds", count),
                                     with_thousands(scratch, count));
    arena_free(scratch);
    return words;
}

static int compare_ranked(const void *one, const void *other)
{
    const Ranked *a = one;
    const Ranked *b = other;
    if (a->area != b->area)
        return a->area - b->area;
    return a->width != b->width ? b->width - a->width : a->number - b->number;
}

/* A solution is likeliest to do something unmeant in the tiniest worlds. So the first page has one of each of the
 * smallest sizes, the last of its size since the first is bare, and then the largest world. */
static void put_in_order(Ranked *ranked, int count)
{
    qsort(ranked, (size_t)count, sizeof(Ranked), compare_ranked);
    for (int i = 0, taken = 0; i < count; i++) {
        Ranked one = ranked[i];
        bool ends_size = i + 1 < count && (ranked[i + 1].area != one.area || ranked[i + 1].width != one.width);
        if (i + 1 == count || (ends_size && taken < SAMPLES_A_PAGE - 1)) {
            memmove(&ranked[taken + 1], &ranked[taken], sizeof(Ranked) * (size_t)(i - taken));
            ranked[taken++] = one;
        }
    }
    qsort(ranked, (size_t)MIN(count, SAMPLES_A_PAGE), sizeof(Ranked), compare_ranked);
}

bool samples_are_slow(const Pattern *pattern)
{
    return pattern->largest[AXIS_COLUMNS] * pattern->largest[AXIS_ROWS] > MOST_SQUARES_AT_ONCE;
}

Samples *samples_new(Arena *arena, const Pattern *pattern, TrialRules rules)
{
    Samples *samples = ARENA_NEW(arena, Samples, 1);
    Sequence *sequence = sequence_new(arena, pattern, MOST_SAMPLES / 2, MOST_SAMPLES);
    samples->cases = (Cases){arena, pattern, rules, .sequence = sequence};
    samples->current = case_new(arena, &samples->cases);
    samples->machine = machine_new(arena);
    samples->family = count_family(arena, pattern);
    for (const Builder *built; (built = sequence_built(sequence, samples->count)); samples->count++)
        samples->ranked[samples->count] = (Ranked){builder_area(built), built->world.width, samples->count};
    put_in_order(samples->ranked, samples->count);
    return samples;
}

int samples_page_count(const Samples *samples)
{
    return (samples->count + SAMPLES_A_PAGE - 1) / SAMPLES_A_PAGE;
}

static Sample make_sample(Samples *samples, int number)
{
    const Cases *cases = &samples->cases;
    Arena *arena = cases->arena;
    Case *one = &samples->current;
    case_open(one, sequence_built(cases->sequence, number));
    Sample sample = {.world = world_copy(arena, one->worlds)};
    for (int i = 0; i < cases->rules.solution_count; i++) {
        const Program *solution = cases->rules.solutions[i];
        Result result =
            result_of_running(arena, samples->machine, solution, sample.world, cases->rules.limits, (Goals){0});
        if (outcome_status(result.outcome) != STATUS_SUCCESS) {
            sample.fault = arena_printf(arena, _("the solution fails here: %s"), result.message);
            return sample;
        }
        case_add_goal(one, cases, result.world);
    }
    sample.goals = goals_copy(arena, one->goals);
    return sample;
}

const SamplePage *samples_page(Samples *samples, int number)
{
    SamplePage *page = &samples->pages[number];
    int end = MIN((number + 1) * SAMPLES_A_PAGE, samples->count);
    for (int rank = number * SAMPLES_A_PAGE + page->count; rank < end; rank++)
        page->items[page->count++] = make_sample(samples, samples->ranked[rank].number);
    return page;
}

const char *samples_family_in_words(const Samples *samples)
{
    return samples->family;
}
