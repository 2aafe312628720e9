/* The text under the editor: its history against a plain string, its places, and its breakpoints. */
#include "tests/support/unit.h"
#include "tools/studio/text/document.h"

static const char *const pieces[] = {"",   "a",    "KROK",     "\n",   "\n\n  x\n", " ", "ž",
                                     "\t", "\xC5", "\xCC\x8C", "\xBE", "漢",        "😀", "\xFD\x81"};

static void check_lines(const Document *document)
{
    const char *text = document->source.text;
    int line = 0;
    for (const char *start = text;; line++) {
        const char *end = start + strcspn(start, "\n");
        assert_int_equal(document_line(document, line).start, start - text);
        assert_int_equal(document_line(document, line).end, end - text);
        assert_int_equal(document_line_at(document, (int)(end - text)), line);
        if (!*end)
            break;
        start = end + 1;
    }
    assert_int_equal(document_line_count(document), line + 1);
    assert_int_equal(document->cursor, place_of_character(&document->source, document->cursor));
}

/* Returns the text that it should make. */
static const char *edit_at_random(Document *document, Arena *arena, const char *text, unsigned *seed)
{
    int size = (int)strlen(text);
    int place = random_below(seed, size + 1);
    document_select(document, place, place + random_below(seed, 9) - 4);
    for (int count = 1 + random_below(seed, 3); count > 0; count--) {
        Range range = document_selection(document);
        const char *piece = pieces[random_below(seed, COUNT_OF(pieces))];
        text = arena_printf(arena, "%.*s%s%s", range.start, text, piece, text + range.end);
        if (count == 1 && document->opens_step && random_below(seed, 2))
            document_set_text(document, text);
        else
            document_insert(document, piece);
    }
    return text;
}

TEST(edits_undo_and_redo_agree_with_a_plain_string)
{
    enum { MOVES = 400 };
    for (unsigned trial = 1; trial <= 100; trial++) {
        unsigned seed = trial;
        Arena *arena = arena_new();
        const char *texts[MOVES + 1] = {"OPAKUJ 4\n  KROK\nKONEC\n"};
        Document *document = document_new("a.karel", texts[0]);
        for (int move = 0, now = 0, last = 0; move < MOVES; move++) {
            long long revision = document->revision;
            int kind = random_below(&seed, 4);
            if (kind == 0) {
                document_undo(document);
                now -= now > 0;
            } else if (kind == 1) {
                document_redo(document);
                now += now < last;
            } else {
                const char *text = edit_at_random(document, arena, texts[now], &seed);
                last = document->revision > revision ? ++now : last;
                texts[now] = text;
            }
            assert_string_equal(document->source.text, texts[now]);
            assert_int_equal(document_can_undo(document), now > 0);
            assert_int_equal(document_can_redo(document), now < last);
            check_lines(document);
        }
        document_free(document);
        arena_free(arena);
    }
}

static void type(Document *document, const char *text)
{
    document_begin(document, EDIT_TYPING);
    document_insert(document, text);
}

TEST(a_run_of_typing_is_one_step_until_the_cursor_moves)
{
    Document *document = document_new("", "xy");
    document_select(document, 0, 1);
    type(document, "a");
    type(document, "b");
    document_select(document, 3, 3);
    type(document, "c");
    document_undo(document);
    assert_string_equal(document->source.text, "aby");
    document_undo(document);
    assert_string_equal(document->source.text, "xy");
    assert_true(document->anchor == 0 && document->cursor == 1);
    document_redo(document);
    assert_int_equal(document->cursor, 2);
    document_free(document);
}

TEST(a_huge_paste_is_undone)
{
    enum { SIZE = 3 << 20 };
    Arena *arena = arena_new();
    char *huge = memset(arena_alloc(arena, SIZE + 1), 'k', SIZE);
    Document *document = document_new("", "KROK\n");
    document_insert(document, huge);
    document_select(document, 0, SIZE + 5);
    document_insert(document, "");
    document_undo(document);
    assert_int_equal(document_size(document), SIZE + 5);
    document_undo(document);
    assert_string_equal(document->source.text, "KROK\n");
    document_free(document);
    arena_free(arena);
}

TEST(the_cursor_passes_a_letter_with_its_accents_and_a_stray_byte_alone)
{
    Document *document = document_new("", "Z\xCC\x8C\xC5\xFD\x81ž\n\xCC\x8C");
    const int stops[] = {0, 3, 4, 6, 8, 9, 11};
    for (int i = 1; i < COUNT_OF(stops); i++) {
        assert_int_equal(place_after(&document->source, stops[i - 1]), stops[i]);
        assert_int_equal(place_before(&document->source, stops[i]), stops[i - 1]);
    }
    document_free(document);
}

TEST(words_hold_their_hyphens_and_question_marks)
{
    Document *document = document_new("", "  VLEVO-VBOK, np?\na");
    const Source *source = &document->source;
    assert_int_equal(place_a_word_after(source, 0), 12);
    assert_int_equal(place_a_word_after(source, 17), 18);
    assert_int_equal(place_a_word_before(source, 17), 14);
    assert_int_equal(place_a_word_before(source, 18), 17);
    assert_int_equal(place_word(source, 12).start, 2);
    assert_int_equal(place_word(source, 15).end, 17);
    document_free(document);
}

TEST(finding_ignores_capitals_and_accents)
{
    Document *document = document_new("", "KDYŽ JE ZEĎ\nkdyz\xCC\x8C je zed");
    Range all = {0, document_size(document)};
    Range first = place_find(&document->source, "kdyz je", all);
    assert_true(first.start == 0 && first.end == 8);
    Range second = place_find(&document->source, "KDYŽ", (Range){1, all.end});
    assert_true(second.start == 14 && second.end == 20);
    assert_int_equal(place_find(&document->source, "zedx", all).end, 0);
    assert_int_equal(place_find(&document->source, "", all).end, 0);
    document_free(document);
}

static int breakpoint_after(Range range, const char *text)
{
    Settings settings = {.breakpoints = {2}, .breakpoint_count = 1};
    Document *document = document_new("", "A\n  BB\nC\n");
    document->settings = &settings;
    document_replace(document, range, text);
    document_free(document);
    return settings.breakpoint_count ? settings.breakpoints[0] : 0;
}

TEST(a_breakpoint_follows_its_statement)
{
    assert_int_equal(breakpoint_after((Range){0, 0}, "\n\n"), 4);
    assert_int_equal(breakpoint_after((Range){4, 4}, "\n"), 3);
    assert_int_equal(breakpoint_after((Range){6, 6}, "\n"), 2);
    assert_int_equal(breakpoint_after((Range){0, 2}, ""), 1);
    assert_int_equal(breakpoint_after((Range){4, 6}, "X"), 2);
    assert_int_equal(breakpoint_after((Range){2, 6}, "BB\n"), 2);
    assert_int_equal(breakpoint_after((Range){2, 7}, ""), 0);
    assert_int_equal(breakpoint_after((Range){1, 6}, ""), 0);
}

int unit_main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(edits_undo_and_redo_agree_with_a_plain_string),
        cmocka_unit_test(a_run_of_typing_is_one_step_until_the_cursor_moves),
        cmocka_unit_test(a_huge_paste_is_undone),
        cmocka_unit_test(the_cursor_passes_a_letter_with_its_accents_and_a_stray_byte_alone),
        cmocka_unit_test(words_hold_their_hyphens_and_question_marks),
        cmocka_unit_test(finding_ignores_capitals_and_accents),
        cmocka_unit_test(a_breakpoint_follows_its_statement),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
