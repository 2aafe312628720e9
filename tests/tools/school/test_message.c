/* What crosses between two karelcs. */
#include "tests/support/unit.h"
#include "tools/os/message.h"

static Bytes sent_diagnostics(Arena *arena)
{
    Diagnostics diagnostics = {.arena = arena_new()};
    const Source *source =
        source_of_text(diagnostics.arena, "a.karel", arena_printf(diagnostics.arena, "KROK\nKORK\n"));
    Span word = {source, source->text + 5, source->text + 9};
    report_error(&diagnostics, word, "unknown");
    report_help(&diagnostics, "advice");
    report_fix(&diagnostics, word, "KROK");
    Wire wire = {0};
    pass_diagnostics(&wire, &diagnostics);
    arena_free(diagnostics.arena);
    return wire_close(&wire, arena);
}

static bool receive(Arena *arena, Bytes message, Diagnostics *diagnostics)
{
    Wire wire = wire_to_receive(arena, message);
    *diagnostics = (Diagnostics){0};
    pass_diagnostics(&wire, diagnostics);
    return wire_was_whole(&wire);
}

TEST(a_repair_outlives_the_memory_of_its_sender)
{
    Arena *arena = arena_new();
    Diagnostics received;
    assert_true(receive(arena, sent_diagnostics(arena), &received));
    const Diagnostic *error = diagnostics_first_error(&received);
    assert_string_equal(error->remarks.items->text, "advice");
    assert_string_equal(error->fixes.items->text, "KROK");
    assert_string_equal(span_copy(arena, error->fixes.items->span), "KORK");
    assert_int_equal(span_line(error->fixes.items->span), 2);
    arena_free(arena);
}

TEST(a_cut_or_changed_message_leads_nowhere_outside_itself)
{
    Arena *arena = arena_new();
    Bytes message = sent_diagnostics(arena);
    Diagnostics received;
    for (size_t at = 0; at < message.size; at++) {
        assert_false(receive(arena, (Bytes){arena_copy(arena, message.start, at), at}, &received));
        char *changed = arena_copy(arena, message.start, message.size);
        changed[at] ^= 0x7F;
        receive(arena, (Bytes){changed, message.size}, &received);
        ARRAY_EACH (Diagnostic *, each, received.list) {
            Span span = (*each)->span;
            assert_non_null((*each)->message);
            assert_true(!span.start || (span.start >= span.source->text && span.end <= span.source->end));
        }
    }
    arena_free(arena);
}

int unit_main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_repair_outlives_the_memory_of_its_sender),
                                       cmocka_unit_test(a_cut_or_changed_message_leads_nowhere_outside_itself)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
