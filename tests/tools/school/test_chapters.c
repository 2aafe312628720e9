/* What the course teaches, in which order, and in each language. */
#include "runtime/view/draw/look.h"
#include "tests/support/unit.h"
#include "tools/school/exercise/check.h"

#include <math.h>

static const char *const languages[] = {"en", "cs", "es"};

static Exercise read_level(Arena *arena, const Level *level)
{
    Diagnostics diagnostics = {.arena = arena};
    Exercise exercise =
        exercise_of_files(level->files, (ExerciseOptions){.with_goals = true}, &default_run_options, &diagnostics);
    if (diagnostics.errors)
        fail_msg("%s: %s", level->name, diagnostics_first_error(&diagnostics)->message);
    return exercise;
}

/* Of its starting program, in the messages' language. Karel's is put into that tongue, as the studio does. */
static bool start_is_right(Arena *arena, const Exercise *exercise, bool *has_errors)
{
    const ProgramLanguage *language = exercise_language(exercise);
    const char *text = exercise_start_text(arena, exercise, language);
    assert_non_null(text);
    if (language == IN_KAREL)
        text = karel_in_tongue(arena, text, tongue_of_user());
    Setup *setup = setup_new();
    Checker *checker = checker_new(exercise, default_check_options, &setup->diagnostics);
    Compilation compilation = {.front = exercise_front(exercise, (FrontOptions){0})};
    const Source *source = source_of_text(arena, arena_printf(arena, "start%s", language->ending), text);
    Tree *tree = compile_source(&compilation, source, setup);
    *has_errors = !tree;
    Check *check = check_start(checker, setup, tree);
    check_hurry(check, 100000);
    assert_true(check_continue(check, INFINITY));
    bool right = check->right;
    setup_free(setup);
    return right;
}

TEST(examples_work_and_programs_to_mend_do_not_in_any_language)
{
    Arena *arena = arena_new();
    Levels levels = course_levels(arena);
    for (int i = COUNT_OF(languages) - 1; i >= 0; i--) {
        messages_use_language(languages[i]);
        ARRAY_EACH (const Level, level, levels) {
            bool opens_chapter = level == levels.items || level[-1].chapter != level->chapter;
            bool has_errors = false;
            if (strcmp(level->track, "c") == 0)
                continue;
            if (opens_chapter) {
                Exercise example = read_level(arena, &level->chapter->example);
                if (!start_is_right(arena, &example, &has_errors))
                    fail_msg("%s in %s", example.files.name, languages[i]);
            }
            if (level_settings(arena, level).mends) {
                Exercise exercise = read_level(arena, level);
                if (start_is_right(arena, &exercise, &has_errors) || has_errors)
                    fail_msg("%s in %s", level->name, languages[i]);
            }
        }
    }
    arena_free(arena);
}

TEST(each_chapter_has_a_look_and_a_name_of_its_own)
{
    Arena *arena = arena_new();
    Levels levels = course_levels(arena);
    ARRAY_EACH (const Level, level, levels) {
        const Chapter *chapter = level->chapter;
        assert_ptr_not_equal(look_named(chapter->look), &plain_look);
        assert_ptr_equal(course_find(levels, level->name), level);
        assert_ptr_equal(course_find_example(levels, chapter->example.name), &chapter->example);
        assert_null(course_find(levels, chapter->example.name));
        for (const Level *other = levels.items; other < level; other++)
            if (other->chapter != chapter && strcmp(other->track, level->track) == 0)
                assert_string_not_equal(other->chapter->look, chapter->look);
    }
    arena_free(arena);
}

TEST(cards_come_with_their_level_and_stay)
{
    Arena *arena = arena_new();
    Levels levels = course_levels(arena);
    const char *const expected[][2] = {
        {"three-steps", "KROK"},
        {"put-a-mark", "POLOŽ, KROK, VLEVO-VBOK"},
        {"02-la-esquina", "i, d, a, e"},
        {"el-estribillo", "hop:, a, e, i, d"},
    };
    for (int i = 0; i < COUNT_OF(expected); i++) {
        Texts cards = course_cards(arena, levels, course_find(levels, expected[i][0]));
        assert_string_equal(texts_joined(arena, cards, ", "), expected[i][1]);
    }
    messages_use_language("es");
    assert_string_equal(course_cards(arena, levels, course_find(levels, "turn-right")).items[0], "PŘÍKAZ DERECHA");
    messages_use_language("en");
    arena_free(arena);
}

TEST(a_teachers_copy_has_none_of_the_courses_keys)
{
    Arena *arena = arena_new();
    ZipMembers files = level_copy(arena, course_find(course_levels(arena), "las-torres"), "Mine");
    Texts names = {0};
    ARRAY_EACH (const ZipMember, file, files) {
        ARRAY_PUSH(arena, names, file->name);
        assert_null(strstr(file->bytes.start, "card"));
        assert_null(strstr(file->bytes.start, "kind"));
    }
    assert_string_equal(texts_joined(arena, names, " "), "board.txt exercise.ini start.robotin");
    arena_free(arena);
}

TEST(a_block_of_code_keeps_its_lines_when_read_and_written)
{
    Arena *arena = arena_new();
    const char *text = "statement: Try\n  this:\n   ```\n   A\n     points: 1\n\n   B\n   ```\n  And go\n  on.\n";
    for (int pass = 0; pass < 2; pass++) {
        Diagnostics diagnostics = {.arena = arena};
        ExerciseSettings settings = exercise_settings_read(source_of_text(arena, "", text), &diagnostics);
        Texts statement = exercise_settings_texts(&settings, TEXT_STATEMENT);
        assert_string_equal(statement.items[0], "Try this:\n```\nA\n  points: 1\n\nB\n```\nAnd go on.");
        assert_int_equal(diagnostics.list.count, 0);
        text = exercise_settings_rewrite(arena, "", "statement", statement);
    }
    arena_free(arena);
}

int unit_main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(examples_work_and_programs_to_mend_do_not_in_any_language),
        cmocka_unit_test(each_chapter_has_a_look_and_a_name_of_its_own),
        cmocka_unit_test(cards_come_with_their_level_and_stay),
        cmocka_unit_test(a_teachers_copy_has_none_of_the_courses_keys),
        cmocka_unit_test(a_block_of_code_keeps_its_lines_when_read_and_written),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
