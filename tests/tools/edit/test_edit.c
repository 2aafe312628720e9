/* The editing core. In these texts, '|' is the cursor. */
#include "tests/support/unit.h"
#include "tools/edit/cards.h"

typedef struct {
    Source *source;
    Analysis *analysis;
    int cursor;
} Page;

static Arena *arena;
static const char *file_name;

static Page page_of(const char *marked)
{
    int cursor = (int)strcspn(marked, "|");
    Source *source = source_of_text(arena, file_name,
                                    arena_printf(arena, "%.*s%s", cursor, marked, marked + cursor + !!marked[cursor]));
    return (Page){source, edit_analyse(arena, source, (FrontOptions){.entry_optional = true}), cursor};
}

static const char *changed(Page page, Change change)
{
    const char *text = edit_apply(arena, page.source, &change, 1);
    int cursor = change.text ? change.cursor : page.cursor;
    return arena_printf(arena, "%.*s|%s", cursor, text, text + cursor);
}

static const char *typed(const char *marked, const char *keys)
{
    for (; *keys; keys++) {
        Page page = page_of(marked);
        if (*keys == '\n') {
            marked = changed(page, edit_enter(page.analysis, page.cursor));
            continue;
        }
        marked = changed(page, (Change){{page.cursor, page.cursor}, arena_copy(arena, keys, 1), page.cursor + 1});
        page = page_of(marked);
        if ((keys[1] & 0xC0) != 0x80)
            marked = changed(page, edit_reindent(page.analysis, page.cursor));
    }
    return marked;
}

/* Clicks in the palette, on the first word that starts with each of the texts. */
static const char *clicked(const char *marked, const char *texts)
{
    for (size_t length; (length = strcspn(texts, ",")); texts += length + !!texts[length]) {
        Page page = page_of(marked);
        WordList words = edit_commands(page.analysis);
        WordList own = edit_procedures(page.analysis);
        ARRAY_EACH (const Word, word, own)
            ARRAY_PUSH(arena, words, *word);
        int at = 0;
        while (at < words.count && strncmp(words.items[at].text, texts, length) != 0)
            at++;
        assert_true(at < words.count);
        marked = changed(page, edit_write(page.analysis, page.cursor, &words.items[at]));
    }
    return marked;
}

static const char *offered(const char *marked)
{
    Page page = page_of(marked);
    Completions found = edit_complete(page.analysis, page.cursor);
    const char *list = found.complete ? "complete:" : "";
    ARRAY_EACH (const Word, word, found.words)
        list = arena_printf(arena, "%s%s,", list, word->text);
    return list;
}

static const char *repaired(const char *text)
{
    Page page = page_of(text);
    Problems problems = edit_problems(page.analysis);
    assert_true(problems.count > 0 && problems.items[0].repairs.count > 0);
    const char *result = edit_apply(arena, page.source, &problems.items[0].repairs.items[0].change, 1);
    assert_int_equal(edit_diagnostics(page_of(result).analysis)->errors, 0);
    return result;
}

static int nagging(const char *marked)
{
    Page page = page_of(marked);
    Problems problems = edit_problems(page.analysis);
    assert_true(problems.count > 0);
    int shown = 0;
    ARRAY_EACH (const Problem, problem, problems)
        shown += !edit_is_unfinished(page.analysis, problem, page.cursor);
    return shown;
}

static const char *mentioned(const char *marked)
{
    Page page = page_of(marked);
    Word word = edit_mention(page.analysis, page.cursor).word;
    return word.text ? arena_printf(arena, "%s@%d %s", word.text, word.name.start, word.help) : "";
}

static const char *formatted(const char *text)
{
    Page page = page_of(text);
    Changes changes = edit_format(page.analysis);
    return edit_apply(arena, page.source, changes.items, changes.count);
}

#define SAME assert_string_equal

TEST(enter_indents_and_supplies_the_end)
{
    SAME(typed("|", "OPAKUJ 4\nKROK"), "OPAKUJ 4\n  KROK|\nKONEC");
    SAME(typed("|", "opakuj 4\nkdyž je zeď\n"), "opakuj 4\n  když je zeď\n    |\n  konec\nkonec");
    SAME(typed("|", "Rychle\n"), "Rychle\n  |\nPomalu");
    SAME(typed("OPAKUJ 4|\nKONEC", "\n"), "OPAKUJ 4\n  |\nKONEC");
    SAME(typed("OPAKUJ 4|\n\tKROK\nPOLOZ", "\n"), "OPAKUJ 4\n\t|\n\tKROK\nPOLOZ");
    SAME(typed("OPAKUJ 4\nKDYZ ZED|\nKONEC", "\n"), "OPAKUJ 4\nKDYZ ZED\n  |\nKONEC\nKONEC");
    SAME(typed("OPAKUJ 4\n    KDYZ ZED|\n    KONEC", "\n"), "OPAKUJ 4\n    KDYZ ZED\n        |\n    KONEC");
    SAME(typed("DOKUD ; hm|", "\n"), "DOKUD ; hm\n  |\nKONEC");
    SAME(typed("OPAKUJ 2\n  KROK| POLOZ\nKONEC", "\n\n"), "OPAKUJ 2\n  KROK\n\n  |POLOZ\nKONEC");
}

TEST(a_typed_end_moves_out_and_takes_the_place_of_the_supplied_one)
{
    SAME(typed("|", "PRIKAZ A\nKDYZ ZED\nKROK\nKONEC JINAK\nPOLOZ\nKONEC\nKONEC\nA"),
         "PRIKAZ A\n  KDYZ ZED\n    KROK\n  KONEC JINAK\n    POLOZ\n  KONEC\nKONEC\nA|");
    SAME(typed("|", "OPAKUJ\nKROK\nAŽ JE ZEĎ\n"), "OPAKUJ\n  KROK\nAŽ JE ZEĎ\n|");
    SAME(typed("|", "OPAKUJ 2\nKONECNE"), "OPAKUJ 2\n  KONECNE|\nKONEC");
    SAME(typed("PRIKAZ AŽ KE ZDI\nKONEC\n|", "OPAKUJ\nAŽ KE ZDI"),
         "PRIKAZ AŽ KE ZDI\nKONEC\nOPAKUJ\n  AŽ KE ZDI|\nKONEC");
}

TEST(dictionaries_are_typed_without_prikaz)
{
    SAME(typed("A\n   KROK\nKONEC\n|", "B\nOPAKUJ 2\n"), "A\n   KROK\nKONEC\nB\n   OPAKUJ 2\n      |\n   KONEC\nKONEC");
    SAME(typed("A\n  KROK|\nKONEC\n", "\nOPAKUJ 2\n"), "A\n  KROK\n  OPAKUJ 2\n    |\n  KONEC\nKONEC\n");
    SAME(clicked("A\n  KROK|\nKONEC\n", "PŘÍKAZ"), "A\n  KROK\nKONEC\n\nNOVÝ\n  |\nKONEC\n");
    file_name = "a.K99";
    SAME(typed("|", "A\n"), "A\n  |\nKONEC");
    SAME(clicked("A\n  KROK\nKONEC\nVelikost města: 1, 1\n|", "PŘÍKAZ"),
         "A\n  KROK\nKONEC\n\nNOVÝ\n  |\nKONEC\n\nVelikost města: 1, 1\n");
    SAME(offered("A\n  KROK\nKONEC\nVelikost města: 1, 1\nK|"), "");
}

TEST(a_program_is_written_by_clicks_alone)
{
    messages_use_language("cs"); /* for an empty text */
    SAME(clicked("|", "KROK,OPAKUJ,POLO,KDYŽ,JE ZNAČ,ZVEDNI,JINAK,KROK,KONEC,STOP,KONEC,VLEVO"),
         "KROK\nOPAKUJ 4\n  POLOŽ\n  KDYŽ JE ZNAČKA\n    ZVEDNI\n  JINAK\n    KROK\n  KONEC\n  "
         "STOP\nKONEC\nVLEVO-VBOK|");
    SAME(clicked("poloz|", "prikaz,krok,prikaz,novy"),
         "poloz\n\nprikaz novy\n  krok\nkonec\n\nprikaz novy 2\n  novy|\nkonec");
    SAME(clicked("|", "PŘÍKAZ,KROK,NOVÝ,NOVÝ"), "PŘÍKAZ NOVÝ\n  KROK\nKONEC\n\nNOVÝ\nNOVÝ|");
    SAME(clicked("|", "PŘÍKAZ,KDYŽ,NOVÝ"), "PŘÍKAZ NOVÝ\n  KDYŽ JE ZEĎ\n    NOVÝ|\n  KONEC\nKONEC");
    SAME(clicked("|", "OPAKUJ,KROK,AŽ,JE DOMOV"), "OPAKUJ 4\n  KROK\nAŽ JE DOMOV|");
    SAME(clicked("|POLOZ", "KONEC,JINAK,NENI ZED"), "KDYZ NENI ZED\n  |\nKONEC\nPOLOZ");
}

TEST(completion_knows_the_place)
{
    messages_use_language("cs");
    SAME(offered("k|"), "KROK,KDYŽ ,");
    SAME(offered("kdyz zed\n  k|\nkonec"), "krok,kdyz ,konec,");
    SAME(offered("KDYŽ ZEĎ\n  j|\nKONEC"), "JINAK,");
    SAME(offered("OPAKUJ 2\n  j|\nKONEC"), "");
    SAME(offered("PŘÍKAZ Přeskoč\nKONEC\npr|"), "PŘÍKAZ ,Přeskoč,");
    SAME(offered("POLOŽ\nDOKUD z|"), "JE ZEĎ,NENÍ ZEĎ,JE ZNAČKA,NENÍ ZNAČKA,JE ZÁPAD,NENÍ ZÁPAD,");
    SAME(offered("POLOZ\nKDYZ není zn|"), "NENI ZNACKA,");
    SAME(offered("PRIKAZ AŽ KE ZDI\nKONEC\naz k|"), "AŽ KE ZDI,");
    SAME(offered("vlevo v|"), "VLEVO-VBOK,");
    SAME(offered("KROK|"), "complete:KROK,");
    SAME(offered("KROK ; k|"), "");
    SAME(offered("PRIKAZ k|"), "complete:");
    Page page = page_of("KDYZ je z|ed ; x");
    Range range = edit_complete(page.analysis, page.cursor).range;
    assert_true(range.start == 5 && range.end == 11);
}

TEST(errors_carry_their_repairs)
{
    SAME(repaired("krok\npolož\npokud je zed\nkonec"), "krok\npolož\nkdyž je zeď\nkonec");
    SAME(repaired("PRIKAZ A\n  OPAKUJ 2\n    KROK\n  POLOZ\nKONEC\nA"),
         "PRIKAZ A\n  OPAKUJ 2\n    KROK\n  KONEC\n  POLOZ\nKONEC\nA");
    SAME(repaired("kdyz zed\n  krok\njinak\n  poloz ; x\nkrok\n"),
         "kdyz zed\n  krok\njinak\n  poloz ; x\nkonec\nkrok\n");
    SAME(repaired("OPAKUJ 2\nKROK\nPOLOZ"), "OPAKUJ 2\nKROK\nPOLOZ\nKONEC");
    SAME(repaired("KROK\n  KONEC\nPOLOZ"), "KROK\nPOLOZ");
    SAME(repaired("KDYZ ZED\nKONEC\nJINAK\nKONEC"), "KDYZ ZED\nJINAK\nKONEC");
    SAME(repaired("OPAKUJ 2\n\tKROK 3\nKONEC"), "OPAKUJ 2\n\tOPAKUJ 3\n\t\tKROK\n\tKONEC\nKONEC");
    SAME(repaired("KROK\nVPRAVO"), "KROK\nOPAKUJ 3\n  VLEVO-VBOK\nKONEC");
    SAME(repaired("KROK // hm"), "KROK ; hm");
    SAME(repaired("KROK;STOP"), "KROK\nSTOP");
    SAME(repaired("prikaz KE ZED\nkonec\nke zde"), "prikaz KE ZED\nkonec\nKE ZED");
    SAME(repaired("OPAKUJ 2\nPOMALU"), "OPAKUJ 2\nKONEC");
    SAME(edit_problems(page_of("dokud zed\n").analysis).items[0].repairs.items[0].label, "Add 'konec'");
}

TEST(the_line_being_written_is_not_nagged_about)
{
    assert_int_equal(nagging("KROK\nKR|"), 0);
    assert_int_equal(nagging("KRK\nPO|"), 1);
    assert_int_equal(nagging(arena_printf(arena, "KONEC %0100d|", 0)), 0);
    assert_int_equal(nagging("OPAKUJ 2\n  KROK\nKO|\nKROK"), 0);
    assert_int_equal(nagging("PRIKAZ A\n  KDYZ JE|\nKONEC\nA"), 0);
    assert_int_equal(nagging("OPAKUJ 2\n  KROK|"), 0);
    assert_int_equal(nagging("OPAKUJ 2\n  KROK\nKROK|\nPOLOZ"), 1);
    assert_int_equal(nagging("KROK\nPRIKAZ A\n  KROK|\nKONEC"), 0);
    assert_int_equal(nagging("KROK|\nPRIKAZ A\n  KROK\nKONEC"), 1);
}

TEST(names_and_commands_explain_themselves)
{
    SAME(mentioned("sko|c\n\n; Over it.\n; More.\nPRIKAZ SKOČ\nKONEC"), "SKOČ@32 Over it.");
    SAME(mentioned("PRIKAZ |A ; Beside.\nKRK"), "A@7 Beside.");
    SAME(mentioned("DOKUD neni z|ed"), "neni zed@0 There is no wall ahead.");
    SAME(mentioned("KD|YZ ZED"), "KDYZ@0 Do the lines up to KONEC only if the condition holds.");
    SAME(mentioned("KROK ; KR|OK"), "");
    SAME(mentioned("PŘÍKAZ 1\n  KROK\nKONEC\nB\n  PŘÍKAZ 1|\nKONEC"), "PŘÍKAZ 1@0 ");
    SAME(edit_tints(page_of("ÚKOL #2\n KROK;\nKONEC\nÚKOL #3\n STOP\nKONEC").analysis),
         "nnnnnnnn..aaaac.kkkkk.nnnnnnnn..aaaa.kkkkk");
}

TEST(clicks_take_away_statements_and_find_the_count)
{
    Page page = page_of("KROK\nOPAKUJ 12|\n  POLOZ\nKONEC");
    Range count = edit_tiles(page.analysis).all.items[1].operand;
    assert_true(count.start == 12 && count.end == 14);
    SAME(changed(page, edit_removal(page.analysis, page.cursor)), "KROK\nPOLOZ|");
}

TEST(formatting_only_indents)
{
    SAME(formatted("  prikaz a \nkdyz zed\n; c\n \nkrok\n    jinak\nstop\nkonec\nkonec\n a"),
         "prikaz a \n  kdyz zed\n    ; c\n \n    krok\n  jinak\n    stop\n  konec\nkonec\na");
    SAME(formatted("OPAKUJ 2\n\tKROK\nPOLOZ\nKONEC"), "OPAKUJ 2\n\tKROK\n\tPOLOZ\nKONEC");
    SAME(formatted("OPAKUJ 2\nKRK\nKONEC"), "OPAKUJ 2\nKRK\nKONEC");
}

TEST(robotin_is_served_too)
{
    file_name = "a.robotin";
    SAME(typed("|", "fila\nfila: a e\nnp? fila\ng:\nd"), "fila\nfila: a e\n      np? fila\ng:\n  d|");
    SAME(formatted("  f\n (one\n   two)\n f: a\n(x)\ne\n  (g)\ng:\nd"),
         "f\n(one\n   two)\nf: a\n   (x)\n   e\n(g)\ng:\n  d");
    SAME(clicked("|", "a,np?,e,s1:,d,s1:"), "a np? e\ns1: d\ns2: |");
    SAME(clicked("(h|m)a", "d"), "(hm) d| a");
    SAME(offered("n|\nnorte: a"), "np?,nle?,nla?,norte,");
    SAME(offered("(n|)"), "");
    SAME(offered("f: a (g:\n n|)"), "");
    SAME(typed("fila: a (x:\ny:) e|", "\n"), "fila: a (x:\ny:) e\n      |");
    SAME(repaired("aad"), "a a d");
    SAME(repaired("np a"), "np? a");
    SAME(repaired("!p? a"), "np? a");
    SAME(repaired("a (hm\nd"), "a (hm)\nd");
    SAME(repaired("f\nf a"), "f\nf: a");
    assert_int_equal(nagging("a np? |"), 0);
    assert_int_equal(nagging("zz a n|"), 1);
    SAME(mentioned("f|\n(A row.)\nf: a"), "f@11 A row.");
    SAME(mentioned("n|p? a"), "np?@0 Do the next instruction only if there is no wall ahead.");
}

static int start(__attribute__((unused)) void **state)
{
    arena = arena_new();
    file_name = "a.karel";
    return 0;
}

static int finish(__attribute__((unused)) void **state)
{
    messages_use_language("en");
    arena_free(arena);
    return 0;
}

#define EACH(test) cmocka_unit_test_setup_teardown(test, start, finish)

int unit_main(void)
{
    const struct CMUnitTest tests[] = {
        EACH(enter_indents_and_supplies_the_end),
        EACH(a_typed_end_moves_out_and_takes_the_place_of_the_supplied_one),
        EACH(dictionaries_are_typed_without_prikaz),
        EACH(a_program_is_written_by_clicks_alone),
        EACH(completion_knows_the_place),
        EACH(errors_carry_their_repairs),
        EACH(the_line_being_written_is_not_nagged_about),
        EACH(names_and_commands_explain_themselves),
        EACH(clicks_take_away_statements_and_find_the_count),
        EACH(formatting_only_indents),
        EACH(robotin_is_served_too),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
