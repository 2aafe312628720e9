/* The search for a repair: what it writes, says and credits. test_repair.py has that it finds one. */
#include "tests/support/unit.h"
#include "tools/school/repair/repair.h"

#include <math.h>

#define CARPET "DOKUD NENI ZED\n  POLOZ\n  KROK\nKONEC\n"
#define LEFT "VLEVO-VBOK\n"
#define CORRIDOR "a.txt", ">...\n", "a.goal.txt", "1111\n"

static Arena *arena;
static Exercise exercise;
static Checker *checker;

static void take(Exercise loaded, Diagnostics *diagnostics)
{
    exercise = loaded;
    CheckOptions options = default_check_options;
    options.worlds = 200;
    checker = diagnostics->errors ? NULL : checker_new(&exercise, options, diagnostics);
    diagnostics_print(diagnostics, stderr);
    assert_non_null(checker);
}

static void use_level(const char *name)
{
    Diagnostics diagnostics = {.arena = arena};
    take(exercise_load(name, (ExerciseOptions){.with_goals = true}, &default_run_options, &diagnostics), &diagnostics);
}

/* Names and texts in turn, up to a NULL. */
static void use_files(const char *const *files)
{
    ZipMembers members = {0};
    for (; *files; files += 2)
        ARRAY_PUSH(arena, members, (ZipMember){files[0], .bytes = {files[1], strlen(files[1])}});
    ExerciseFiles all = {.name = "exercise", .folder = ""};
    exercise_files_take(arena, &all, members, "");
    Diagnostics diagnostics = {.arena = arena};
    take(exercise_of_files(all, (ExerciseOptions){.with_goals = true}, &default_run_options, &diagnostics),
         &diagnostics);
}

static RepairSearch *search_for(const char *text, int most_edits)
{
    const char *name = arena_printf(arena, "answer.%s", exercise_language(&exercise)->id);
    const Source *source =
        source_decode(name, arena_text(arena, text), strlen(text), NULL, &(Diagnostics){.arena = arena});
    return repair_start(arena, &exercise, checker, source, exercise_front(&exercise, (FrontOptions){0}), most_edits);
}

static const Repaired *repair_within(const char *text, int most_edits)
{
    RepairSearch *search = search_for(text, most_edits);
    assert_true(repair_continue(search, INFINITY));
    return repair_found(search);
}

static const Repaired *repair(const char *text)
{
    const Repaired *repaired = repair_within(text, MOST_REPAIR_EDITS);
    assert_non_null(repaired);
    return repaired;
}

static void expect(const char *text, const char *mended, RepairKind kind, int line, const char *sentence)
{
    const Repaired *repaired = repair(text);
    assert_string_equal(repaired->source->as_saved, mended);
    assert_int_equal(repaired->edits.count, 1);
    assert_string_equal(repaired->edits.items->sentence, sentence);
    assert_int_equal(repaired->edits.items->kind, kind);
    assert_int_equal(repaired->edits.items->line, line);
}

static int percent_written(const char *text)
{
    const Repaired *repaired = repair(text);
    return 100 * repaired->written / repaired->whole;
}

TEST(new_words_are_written_as_the_pupil_writes)
{
    use_level("05-carpet");
    expect("; můj\ndokud není zeď\n    krok ; dál\nkonec\npolož",
           "; můj\ndokud není zeď\n    polož\n    krok ; dál\nkonec\npolož", REPAIR_ADD, 2,
           "Add 'polož' after 'dokud není zeď' on line 2.");
    expect("Poloz\r\nKdyz neni zed\r\n\tKrok\r\n\tPoloz\r\nKonec\r\n",
           "Poloz\r\nDokud neni zed\r\n\tKrok\r\n\tPoloz\r\nKonec\r\n", REPAIR_BLOCK, 2,
           "Change 'Kdyz neni zed' on line 2 to 'Dokud neni zed'.");
    expect("POLOŽ\nKROK\n\nPOLOŽ\n", "DOKUD NENÍ ZEĎ\n  POLOŽ\n  KROK\nKONEC\n\nPOLOŽ\n", REPAIR_WRAP, 1,
           "Add 'DOKUD NENÍ ZEĎ' before 'POLOŽ' on line 1, and 'KONEC' after 'KROK' on line 2.");
    use_level("three-steps");
    expect("OPAKUJ 2-KRÁT\nKROK\nKONEC\n", "OPAKUJ 3-KRÁT\nKROK\nKONEC\n", REPAIR_COUNT, 1,
           "Change 'OPAKUJ 2-KRÁT' on line 1 to 'OPAKUJ 3-KRÁT'.");
}

TEST(a_block_may_be_needed_once_more)
{
#define FILL "KDYZ NENI ZNACKA\nPOLOZ\nKONEC\n"
    use_level("06-potholes");
    expect("DOKUD NENI ZED\n" FILL "KROK\nKONEC\n", "DOKUD NENI ZED\n" FILL "KROK\nKONEC\n" FILL, REPAIR_ADD, 6,
           "Copy the whole block 'KDYZ NENI ZNACKA' on line 2, and put the copy after 'KONEC' on line 6.");
}

TEST(no_comment_is_lost)
{
    use_level("05-carpet");
    expect(CARPET "POLOZ\nKROK ; home\n", CARPET "POLOZ\n; home\n", REPAIR_REMOVE, 6, "Remove 'KROK' on line 6.");
    expect("DOKUD NENI ZED\n  POLOZ\n  KROK\n  POLOZ ; last\nKONEC\n", CARPET "POLOZ ; last\n", REPAIR_END, 5,
           "Move 'KONEC' on line 5 so that it comes before 'POLOZ' on line 4.");
    use_files((const char *[]){"a.txt", "...\n>..\n", "a.goal.txt", "..^\n...\n", NULL});
    expect(LEFT "KROK\nOPAKUJ 2\n  ; on\n  KROK ; east\nKONEC\n",
           "OPAKUJ 2\n  ; on\n  KROK ; east\nKONEC\n" LEFT "KROK\n", REPAIR_MOVE, 3,
           "Move the whole block 'OPAKUJ 2' on line 3 so that it comes before 'VLEVO-VBOK' on line 1.");
}

TEST(errors_are_mended_with_or_without_the_editors_help)
{
    use_level("05-carpet");
    expect(CARPET "POLZO\n", CARPET "POLOZ\n", REPAIR_FIX, 5, "Line 5: Write 'POLOZ'.");
    expect(CARPET "HOTOVO A DOST\n", CARPET "POLOZ\n", REPAIR_REPLACE, 5,
           "Change 'HOTOVO A DOST' on line 5 to 'POLOZ'.");
    expect("DOKUD NENI ZED\nPOLOZ\nKROK\nPOLOZ\n", "DOKUD NENI ZED\nPOLOZ\nKROK\nKONEC\nPOLOZ\n", REPAIR_END, 3,
           "Add 'KONEC' after 'KROK' on line 3.");
    expect("PRIKAZ Běhoun\n" CARPET "POLOZ\nKONEC\n", "PRIKAZ Běhoun\n" CARPET "POLOZ\nKONEC\nBěhoun\n", REPAIR_ADD, 7,
           "Add 'Běhoun' after 'KONEC' on line 7.");
}

TEST(lines_are_those_of_the_pupils_text)
{
    use_level("05-carpet");
    const Repaired *repaired = repair("DOKUD NENI ZED\n  POLZO\n  KROK\nPOLOZ\nPOLOZ\n");
    int lines[] = {3, 2, 4};
    assert_int_equal(repaired->edits.count, COUNT_OF(lines));
    for (int i = 0; i < COUNT_OF(lines); i++)
        assert_int_equal(repaired->edits.items[i].line, lines[i]);
    assert_false(repaired->only_adds_or_moves);
}

TEST(a_dictionary_is_run_from_its_entry)
{
    use_files((const char *[]){CORRIDOR, "exercise.ini", "entry: koberec\n", NULL});
    expect("DÁL\n  POLOŽ\nKONEC\n\nKOBEREC\n  OPAKUJ 3\n    DÁL\n  KONEC\n  POLOŽ\nKONEC\n",
           "DÁL\n  POLOŽ\n  KROK\nKONEC\n\nKOBEREC\n  OPAKUJ 3\n    DÁL\n  KONEC\n  POLOŽ\nKONEC\n", REPAIR_ADD, 2,
           "Add 'KROK' after 'POLOŽ' on line 2.");
}

TEST(robotin_keeps_its_punctuation)
{
    use_files((const char *[]){"a.txt", "...o\n>o..\n", NULL});
    expect("(ya) A, E, A, A, I, E.\n", "(ya) A, E, A, A, I, A, E.\n", REPAIR_ADD, 1,
           "Add 'A' after 'I' (line 1, word 5).");
    expect("a, e, d, a, a, i, a, e.\n", "a, e, a, a, i, a, e.\n", REPAIR_REMOVE, 1, "Remove 'd' (line 1, word 3).");
    expect("a e f i a e\nf: a p? f\n", "a e f i a e\nf: a np? f\n", REPAIR_CONDITION, 2,
           "Change 'p?' (line 2, word 3) to 'np?'.");
    expect("a e luz i a e\nluz a a\n", "a e luz i a e\nluz: a a\n", REPAIR_FIX, 2, "Line 2: Write 'luz:'.");
    expect("f: a a.\n\na e f\ni a e\n", "a e f\ni a e\n\nf: a a.\n", REPAIR_FIX, 1,
           "Line 1: Move the main program to the top.");
    expect("a e aa i a e\n", "a e a a i a e\n", REPAIR_FIX, 1, "Line 1: Write 'a a'.");
}

TEST(requirements_must_be_met_too)
{
    use_files((const char *[]){CORRIDOR, "exercise.ini", "max-memory: 4\n", NULL});
    expect(CARPET "POLOZ\n" LEFT, CARPET "POLOZ\n", REPAIR_REMOVE, 6, "Remove 'VLEVO-VBOK' on line 6.");
    use_files((const char *[]){CORRIDOR, "exercise.ini", "must-use: condition\n", NULL});
    const Repaired *repaired = repair("OPAKUJ 3\n  POLOZ\n  KROK\nKONEC\nPOLOZ\n");
    assert_string_equal(repaired->source->text, CARPET "POLOZ\n");
    assert_true(repaired->edits.items->was_counted);
}

TEST(a_slow_program_is_not_taken_for_an_endless_one)
{
    use_files((const char *[]){CORRIDOR, "exercise.ini", "must-use: loop\n", NULL});
    const Repaired *repaired =
        repair_within("PRIKAZ A\nOPAKUJ 20000\n" LEFT "KONEC\nKONEC\nZVEDNI\nA\n" CARPET "POLOZ\n", 1);
    assert_non_null(repaired);
    assert_int_equal(repaired->edits.items->line, 6);
}

TEST(the_share_ranks_a_slip_above_a_count_above_a_word)
{
    use_level("05-carpet");
    assert_in_range(percent_written(CARPET), 75, 99);
    assert_in_range(percent_written(CARPET "POLZO\n"), 75, 99);
    assert_in_range(percent_written(CARPET "POLOZ\nKROK\n"), 75, 99);
    assert_in_range(percent_written("OPAKUJ 4\nPOLOZ\nKROK\nKONEC\nPOLOZ\n"), 30, 49);
    assert_in_range(percent_written("POLOZ\n"), 0, 20);
    use_level("three-steps");
    assert_int_equal(percent_written("KROK\n"), 100 / 3); /* No loop has been taught, so it lacks two steps. */
}

TEST(padding_earns_nothing)
{
    static const char *const padded[] = {
        LEFT LEFT LEFT LEFT CARPET,
        "POLOZ\n" LEFT LEFT "ZVEDNI\n" LEFT LEFT CARPET,
        "POLOZ\nZVEDNI\nDOKUD NENI ZED\nKROK\nPOLOZ\nKONEC\n",
        "OPAKUJ 1\nRYCHLE\n" CARPET "POMALU\nKONEC\n",
        "KDYZ JE ZNACKA\nKROK\nKROK\nKONEC\n" CARPET,
        "PRIKAZ A\nKROK\nPOLOZ\nKROK\nKONEC\n" CARPET,
        "PRIKAZ A\nB\nKONEC\nPRIKAZ B\n" CARPET "KONEC\nA\n",
        "PRIKAZ A\nKONEC\nA\nA\nA\n" CARPET,
        "DOKUD NENI ZED\nPOLOZ\nKDYZ NENI ZED\nKROK\nKONEC\nKONEC\n",
    };
    use_level("05-carpet");
    int plain = percent_written(CARPET);
    for (int i = 0; i < COUNT_OF(padded); i++)
        assert_int_equal(percent_written(padded[i]), plain);
}

TEST(the_starting_text_earns_nothing)
{
    use_files((const char *[]){CORRIDOR, "start.karel", CARPET, NULL});
    assert_int_equal(percent_written(CARPET), 0);
    assert_int_equal(percent_written(LEFT LEFT LEFT LEFT CARPET), 0);
    use_files((const char *[]){CORRIDOR, "start.karel", "DOKUD NENI ZED\nKONEC\n", NULL});
    assert_int_equal(percent_written(CARPET), 66);
    const char *misspelt = CARPET "POLZO\n";
    use_files((const char *[]){CORRIDOR, "start.karel", misspelt, NULL});
    assert_int_equal(percent_written(misspelt), 0);
}

TEST(slices_change_nothing)
{
    static const char TWO_SLIPS[] = "DOKUD JE ZNACKA\nKROK\nKONEC\nDOKUD NENI ZED\nKROK\nZVEDNI\nKONEC\n";
    use_level("07-tidy-up");
    RepairSearch *search = search_for(TWO_SLIPS, MOST_REPAIR_EDITS);
    int slices = 1;
    while (!repair_continue(search, 0))
        slices++;
    assert_true(slices > 2);
    assert_non_null(repair_found(search));
    assert_int_equal(repair_found(search)->edits.count, 2);
    assert_string_equal(repair_found(search)->source->text, repair(TWO_SLIPS)->source->text);
    assert_null(repair_within(TWO_SLIPS, 1));
}

TEST(some_programs_have_no_repair)
{
    use_level("05-carpet");
    assert_null(repair_within(CARPET "POLOZ\n", MOST_REPAIR_EDITS));
    assert_null(repair_within("OPAKUJ 2000000000\n" LEFT "KONEC\n", 2));
    assert_null(repair_within(arena_printf(arena, CARPET "%200000s", ""), 1));
    use_level("a-variable");
    assert_null(repair_within("int main(void) {}\n", 1));
}

/* For the sanitizers, and to show that whatever is found can be read. */
TEST(any_text_can_be_searched)
{
    static const char *const karel[] = {"KROK\n",   "POLOZ ; a\n",   "KONEC\n", "KONEC\n",     "JINAK\n",    "A\n",
                                        "OPAKUJ\n", "KDYZ JE ZED\n", "\n",      "AZ JE ZED\n", "PRIKAZ A\n", "PRIKAZ\n",
                                        "RYCHLE\n", "POMALU\n",      "  ",      "OPAKUJ 3\n",  "\xff",       "KORK"};
    static const char *const robotin[] = {
        "a ", "a", "e,", "p?", "np? ", "f ", "f:", "g: ", "(", ")", "\n", ".", "\xff"};
    unsigned seed = 1;
    int found = 0;
    for (int i = 0; i < 600; i++) {
        bool in_karel = i < 300;
        if (i % 300 == 0)
            use_files((const char *[]){"a.txt", in_karel ? ">.\ngoal:\n.>\n" : ">o\n", NULL});
        Stream text = {0};
        for (int words = random_below(&seed, 9); words > 0; words--)
            stream_put(&text, in_karel ? karel[random_below(&seed, COUNT_OF(karel))]
                                       : robotin[random_below(&seed, COUNT_OF(robotin))]);
        Arena *outer = arena;
        arena = arena_new();
        const Repaired *repaired = repair_within(stream_close(&text, arena), 2);
        found += repaired != NULL;
        assert_true(!repaired || !repair_within(repaired->source->text, 1));
        arena_free(arena);
        arena = outer;
    }
    assert_true(found > 100);
}

int unit_main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(new_words_are_written_as_the_pupil_writes),
        cmocka_unit_test(a_block_may_be_needed_once_more),
        cmocka_unit_test(no_comment_is_lost),
        cmocka_unit_test(errors_are_mended_with_or_without_the_editors_help),
        cmocka_unit_test(lines_are_those_of_the_pupils_text),
        cmocka_unit_test(a_dictionary_is_run_from_its_entry),
        cmocka_unit_test(robotin_keeps_its_punctuation),
        cmocka_unit_test(requirements_must_be_met_too),
        cmocka_unit_test(a_slow_program_is_not_taken_for_an_endless_one),
        cmocka_unit_test(the_share_ranks_a_slip_above_a_count_above_a_word),
        cmocka_unit_test(padding_earns_nothing),
        cmocka_unit_test(the_starting_text_earns_nothing),
        cmocka_unit_test(slices_change_nothing),
        cmocka_unit_test(some_programs_have_no_repair),
        cmocka_unit_test(any_text_can_be_searched),
    };
    arena = arena_new();
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    arena_free(arena);
    return failed;
}
