#include "tests/support/unit.h"

#include <stdatomic.h>

static const char *const LETTERS[] = {"á", "č", "ď", "é", "ě", "í", "ň", "ñ", "ó", "ř", "š", "ť", "ú", "ů", "ý", "ž"};
static const char PLAIN[] = "acdeeinnorstuuyz";

static atomic_int arrivals;

/* Each thread waits for the other before each letter. */
static void make_keys(void *unused)
{
    (void)unused;
    Arena *arena = arena_new();
    for (int i = 0; i < COUNT_OF(LETTERS); i++) {
        for (arrivals++; arrivals < 2 * (i + 1);)
            continue;
        text_loose_key(arena, LETTERS[i]);
    }
    arena_free(arena);
}

TEST(two_threads_may_meet_a_new_letter_together)
{
    Thread *other = thread_new(make_keys, NULL, NULL, 1 << 20);
    thread_resume(other);
    make_keys(NULL);
    thread_free(other);
    Arena *arena = arena_new();
    for (int i = 0; i < COUNT_OF(LETTERS); i++)
        assert_string_equal(text_loose_key(arena, LETTERS[i]), ((char[]){PLAIN[i], '\0'}));
    arena_free(arena);
}

int unit_main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(two_threads_may_meet_a_new_letter_together)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
