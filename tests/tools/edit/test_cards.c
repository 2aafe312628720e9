/* What dropping, carrying and commenting do to a text. In these texts, '^' is where something is picked up and '|'
 * where it is let go. TRIALS sets how many programs the seeded test builds. */
#include "tests/support/unit.h"
#include "tools/edit/cards.h"

#include <stdlib.h>

static Arena *arena;
static const char *file_name;

static Tiles tiles_of(const char *text)
{
    return edit_tiles(
        edit_analyse(arena, source_of_text(arena, file_name, text), (FrontOptions){.entry_optional = true}));
}

static const char *changed(const char *text, Change change)
{
    return edit_apply(arena, source_of_text(arena, file_name, text), &change, 1);
}

static const char *dropped(const char *text, Drop drop)
{
    return changed(changed(text, drop.taken), drop.put);
}

typedef struct {
    const char *text;
    int from, to;
} Marked;

static Marked unmark(const char *marked)
{
    char *text = arena_text(arena, marked);
    Marked found = {text, -1, -1};
    int length = 0;
    for (; *marked; marked++)
        if (*marked == '^')
            found.from = length;
        else if (*marked == '|')
            found.to = length;
        else
            text[length++] = *marked;
    text[length] = '\0';
    return found;
}

static const char *with_card(const char *marked, const char *card)
{
    Marked page = unmark(marked);
    Tiles tiles = tiles_of(page.text);
    Word word = edit_cards(tiles.analysis, &card, 1).items[0];
    assert_non_null(word.text);
    return dropped(page.text, edit_drop_card(&tiles, &word, page.to));
}

/* With no '|', it is thrown away. */
static const char *moved(const char *marked)
{
    Marked page = unmark(marked);
    Tiles tiles = tiles_of(page.text);
    const Tile *tile = tile_before(&tiles, page.from);
    if (page.to < 0)
        return changed(page.text, edit_discard(&tiles, tile));
    return dropped(page.text, edit_drop_tile(&tiles, tile, page.to));
}

static const char *commented(const char *marked, const ProgramLanguage *language)
{
    Marked page = unmark(marked);
    const Source *source = source_of_text(arena, "", page.text);
    return changed(page.text,
                   edit_comment(arena, (Span){source, source->text + page.from, source->text + page.to}, language));
}

#define SAME assert_string_equal

TEST(a_card_lands_where_it_is_dropped)
{
    file_name = "a.karel";
    SAME(with_card("KROK\n|POLOŽ", "OPAKUJ 9"), "KROK\nOPAKUJ 9\n  \nKONEC\nPOLOŽ");
    SAME(with_card("opakuj 2|\n  \nkonec", "KDYŽ JE ZNAČKA"), "opakuj 2\n  když je značka\n    \n  konec\nkonec");
    SAME(with_card("REPEAT 2\n\tSTEP\n|END", "POLOŽ"), "REPEAT 2\n\tSTEP\n\tPUT\nEND");
    SAME(with_card("KDYŽ ZEĎ\n  KROK|\n  POLOŽ\nKONEC", "JINAK"), "KDYŽ ZEĎ\n  KROK\nJINAK\n  POLOŽ\nKONEC");
    SAME(with_card("KDYŽ ZEĎ\n  KROK\nKONEC|", "JINAK"), "KDYŽ ZEĎ\n  KROK\nJINAK\n  \nKONEC");
    SAME(with_card("KROK|", "JINAK"), "KROK");
    SAME(with_card("DOKUD ZEĎ| ; x\nKONEC", "JE SEVER"), "DOKUD JE SEVER ; x\nKONEC");
    SAME(with_card("OPAKUJ 2\n  KROK|\nKONEC", "PŘÍKAZ Vpravo"), "OPAKUJ 2\n  KROK\nKONEC\n\nPŘÍKAZ Vpravo\n  \nKONEC");
    SAME(with_card("PŘÍKAZ A\nKONEC|\n\nA", "KROK"), "PŘÍKAZ A\nKONEC\n\nKROK\nA");
    SAME(with_card("A\n\n|PŘÍKAZ A\nKONEC", "KROK"), "A\nKROK\n\nPŘÍKAZ A\nKONEC");
    SAME(with_card("A\n  KROK\nKONEC|\nB\n  A\nKONEC", "KROK"), "A\n  KROK\nKONEC\nB\n  A\nKONEC");
    file_name = "a.robotin";
    SAME(with_card("a, |d", "p?"), "a p?, d");
    SAME(with_card("|s: a", "e"), "e\ns: a");
    SAME(with_card("s\n|s: a", "e"), "s\ns: e a");
    SAME(with_card("a|\nluz: e", "luz:"), "a\nluz2: \nluz: e");
}

TEST(what_is_carried_takes_its_comments_along)
{
    file_name = "a.karel";
    SAME(moved("^KROK ; go\nOPAKUJ 2\n  POLOZ|\nKONEC"), "OPAKUJ 2\n  POLOZ\n  KROK ; go\nKONEC");
    SAME(moved("|KROK\nOPAKUJ 2\n  KDYZ ZED\n    ; why\n  ^KONEC\nKONEC"),
         "KDYZ ZED\n  ; why\nKONEC\nKROK\nOPAKUJ 2\nKONEC");
    SAME(moved("^OPAKUJ 2\n  KROK|\nKONEC"), "OPAKUJ 2\n  KROK\nKONEC");
    SAME(moved("; Turns.\n^PRIKAZ A\nKONEC\n\nA|"), "A\n\n; Turns.\nPRIKAZ A\nKONEC");
    SAME(moved("KDYZ ZED\n|  KROK\n^JINAK\nKONEC"), "KDYZ ZED\nJINAK\n  KROK\nKONEC");
    SAME(moved("KROK\n^OPAKUJ 2\n  KROK\nKONEC\nPOLOZ"), "KROK\nPOLOZ");
    const char *text = "OPAKUJ 2 ; twice\n  KROK\nKONEC # done";
    SAME(changed(text, edit_removal(tiles_of(text).analysis, 0)), "; twice\nKROK\n# done");
    file_name = "a.robotin";
    SAME(moved("a ^d (turn) s\ns: e|"), "a (turn) s\ns: e d");
    SAME(moved("a ^p?d"), "a d");
    SAME(moved("s t|\ns: a\n(the other)\n^t: d, e."), "s t\n(the other)\nt: d, e.\ns: a");
    SAME(moved("a\n^s: a\n   e\nt: d"), "a\nt: d");
}

TEST(lines_become_comments_and_come_back)
{
    SAME(commented("OPA^KUJ 2\n\n  KROK ; go\n|KONEC", IN_KAREL), "; OPAKUJ 2\n\n  ; KROK ; go\nKONEC");
    SAME(commented("^;KROK\n  # POLOZ|", IN_KAREL), "KROK\n  POLOZ");
    SAME(commented("^; note\nKROK|", IN_KAREL), "; ; note\n; KROK");
    SAME(commented("f();\n    g(^|);", IN_C), "f();\n    // g();");
    SAME(commented("^|(a) d (e)", IN_ROBOTIN), "((a) d (e))");
    SAME(commented("^a (one\n two) e|", IN_ROBOTIN), "(a (one)\n (two) e)");
    SAME(commented("^(a (one)\n (two) e)|", IN_ROBOTIN), "a (one\n two) e");
}

static int by_text(const void *one, const void *other)
{
    return strcmp(*(const char *const *)one, *(const char *const *)other);
}

/* Karel's lines or Robotín's tiles that do not start in a range, in order or sorted. */
static const char *contents(const char *text, Range left_out, bool sorted)
{
    Tiles tiles = tiles_of(text);
    bool is_karel = edit_tree(tiles.analysis)->language == KAREL_LANGUAGE_KAREL;
    ARRAY(const char *) parts = {0};
    ARRAY_EACH (const Tile, tile, tiles.all) {
        const char *start = text + tile->range.start;
        size_t length = is_karel ? strcspn(start, "\n") : (size_t)(tile->range.end - tile->range.start);
        if (tile->range.start < left_out.start || tile->range.start >= left_out.end)
            ARRAY_PUSH(arena, parts, arena_copy(arena, start, length));
    }
    if (sorted && parts.count)
        qsort(parts.items, (size_t)parts.count, sizeof *parts.items, by_text);
    Stream out = {0};
    ARRAY_EACH (const char *, part, parts)
        stream_printf(&out, "%s|", *part);
    return stream_close(&out, arena);
}

static Range range_put(Drop drop)
{
    return (Range){drop.put.range.start, drop.put.range.start + (int)strlen(drop.put.text ? drop.put.text : "")};
}

static void assert_still_sound(const char *before, const char *after)
{
    const Analysis *analysis = tiles_of(after).analysis;
    bool is_karel = edit_tree(analysis)->language == KAREL_LANGUAGE_KAREL;
    if (edit_diagnostics(analysis)->errors || (is_karel && edit_format(analysis).count > 0))
        fail_msg("%s\n--- became ---\n%s", before, after);
}

static const char *drop_a_card(const char *text, unsigned *seed)
{
    Tiles tiles = tiles_of(text);
    WordList cards = edit_commands(tiles.analysis);
    const Word *card = &cards.items[random_below(seed, MIN(cards.count, 16))];
    Drop drop = edit_drop_card(&tiles, card, random_below(seed, (int)strlen(text) + 1));
    const char *after = dropped(text, drop);
    bool replaces = drop.kind == LANDS_AT && !drop.blanks && drop.range.end > drop.range.start;
    if (!replaces)
        SAME(contents(after, range_put(drop), false), contents(text, (Range){0}, false));
    return after;
}

static int moves_made;

static const char *carry_a_tile(const char *text, unsigned *seed)
{
    Tiles tiles = tiles_of(text);
    const Tile *tile = &tiles.all.items[random_below(seed, tiles.all.count)];
    const char *rest = contents(text, edit_piece(&tiles, tile), false);
    SAME(contents(changed(text, edit_discard(&tiles, tile)), (Range){0}, false), rest);
    Drop drop = edit_drop_tile(&tiles, tile, random_below(seed, (int)strlen(text) + 1));
    const char *after = dropped(text, drop);
    SAME(contents(after, (Range){0}, true), contents(text, (Range){0}, true));
    if (drop.kind != LANDS_NOWHERE) {
        SAME(contents(after, range_put(drop), false), rest);
        moves_made++;
    }
    return after;
}

TEST(no_drag_spoils_a_program_or_loses_any_of_it)
{
    static const char *const starts[][2] = {
        {"a.karel", "; top\n\n; Goes.\nPRIKAZ A ; one\n  KDYZ ZED\n    KROK # two\n  JINAK ; three\n    ; four\n  "
                    "KONEC\nKONEC\n\nA\n"},
        {"a.karel", "repeat 3 ; one\n\tstep\n\n\tput\nend ; two"},
        {"a.robotin", "(top)\ns, a p?d.\n\n(one\n two)\ns: a (three (four)) e,\n   np? s.\nt: i"},
    };
    const char *wanted = getenv("TRIALS");
    for (int trial = wanted ? (int)strtol(wanted, NULL, 10) : 90; trial > 0; trial--) {
        unsigned seed = (unsigned)trial;
        Arena *outer = arena;
        arena = arena_new();
        file_name = starts[trial % 3][0];
        const char *text = starts[trial % 3][1];
        for (int i = 0; i < 25; i++) {
            const char *after = random_below(&seed, 3) ? carry_a_tile(text, &seed) : drop_a_card(text, &seed);
            assert_still_sound(text, after);
            text = after;
        }
        const ProgramLanguage *language = language_of_file(file_name);
        const char *hidden = commented(arena_printf(arena, "^%s|", text), language);
        Tiles tiles = tiles_of(hidden);
        ARRAY_EACH (const Tile, tile, tiles.all)
            assert_true(tile->is_comment);
        SAME(commented(arena_printf(arena, "^%s|", hidden), language), text);
        arena_free(arena);
        arena = outer;
    }
    assert_true(moves_made > 500);
}

int unit_main(void)
{
    arena = arena_new();
    messages_use_language("cs");
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_card_lands_where_it_is_dropped),
        cmocka_unit_test(what_is_carried_takes_its_comments_along),
        cmocka_unit_test(lines_become_comments_and_come_back),
        cmocka_unit_test(no_drag_spoils_a_program_or_loses_any_of_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
