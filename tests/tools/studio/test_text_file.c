/* An edited file loses nothing: not by saving, not by a crash, and not by another program's changes. */
#include "tests/support/unit.h"
#include "tools/studio/text/text_file.h"

static Arena *arena;

#define WRITE(path, bytes) assert_true(file_write(path, bytes, sizeof(bytes) - 1, false))
#define FOLDERS(...) ((Paths){(const char *[]){__VA_ARGS__}, COUNT_OF(((const char *[]){__VA_ARGS__})), 0})
#define ASSERT_HOLDS(path, bytes) assert_holds(path, bytes, sizeof(bytes) - 1)

static void assert_holds(const char *path, const char *bytes, size_t size)
{
    size_t found = 0;
    const char *held = file_read(arena, path, 1 << 20, &found);
    assert_non_null(held);
    assert_string_equal(held, bytes);
    assert_int_equal(found, size);
    assert_memory_equal(held, bytes, size);
}

static TextFile *open_with(KeptFileOptions options)
{
    const char *error = NULL;
    options.recovery_folders = options.recovery_folders.count ? options.recovery_folders : FOLDERS("kept/copies");
    TextFile *file = text_file_open(&options, arena, &error);
    assert_non_null(file);
    return file;
}

static TextFile *open_file(const char *path)
{
    return open_with((KeptFileOptions){.path = path});
}

static void type_at(TextFile *file, int place, const char *text)
{
    document_select(file->document, place, place);
    document_insert(file->document, text);
}

static void save(TextFile *file)
{
    kept_file_save(file->kept);
    kept_file_flush(file->kept);
}

static void answer(TextFile *file, KeptAnswer which)
{
    kept_file_answer(file->kept, which);
    kept_file_flush(file->kept);
}

static bool may_close;

static void allow_closing(__attribute__((unused)) void *target, __attribute__((unused)) int command,
                          __attribute__((unused)) int value)
{
    may_close = true;
}

static void ask_to_close(TextFile *file)
{
    may_close = kept_file_may_close(file->kept, (Handler){.run = allow_closing});
}

static void assert_asks_about(const TextFile *file, KeptState state)
{
    assert_int_equal(file->kept->phase, PHASE_CHOOSING);
    assert_int_equal(kept_file_state(file->kept), state);
}

static void assert_asks_nothing(const TextFile *file)
{
    assert_int_equal(file->kept->phase, PHASE_EDITING);
    assert_int_not_equal(file->reading, READING_IN_DOUBT);
}

static int copies_of(const char *path)
{
    return recovery_find(arena, FOLDERS("kept/copies"), path).count;
}

/* Closing without an answer leaves on the disk just what a kill would. */
static void type_and_crash(const char *path, const char *text)
{
    TextFile *file = open_file(path);
    type_at(file, 0, text);
    text_file_close(file);
}

TEST(untouched_bytes_survive_a_save)
{
    WRITE("mixed.karel", "\xEF\xBB\xBF"
                         "A\r\nB\nC ; \xE8\rD\nE\r\nF\n\x1A\r\n");
    TextFile *file = open_file("mixed.karel");
    assert_asks_nothing(file);
    type_at(file, 12, "\nY");
    type_at(file, 0, "X\n");
    save(file);
    ASSERT_HOLDS("mixed.karel", "\xEF\xBB\xBF"
                                "X\r\nA\r\nB\nC ; \xE8\rD\n\r\nYE\r\nF\n\x1A\r\n");
    assert_false(kept_file_is_unsaved(file->kept));
    text_file_close(file);
}

TEST(any_edit_of_mixed_line_ends_reads_back_the_same)
{
    static const char *const pieces[] = {"\n", "\r", "\r\n", "\v", "\xE2\x80\xA8", "a", "b"};
    for (unsigned trial = 1; trial <= 60; trial++) {
        unsigned seed = trial;
        const char *bytes = "";
        for (int i = 0; i < 12; i++)
            bytes = arena_printf(arena, "%s%s", bytes, pieces[random_below(&seed, COUNT_OF(pieces))]);
        assert_true(file_write("ends.karel", bytes, strlen(bytes), false));
        TextFile *file = open_file("ends.karel");
        int place = random_below(&seed, document_size(file->document));
        document_select(file->document, place, place + random_below(&seed, 3));
        document_insert(file->document, trial % 2 ? "\n" : "");
        const Source *typed = document_copy(file->document, arena);
        save(file);
        assert_string_equal(file->kept->version->source->text, typed->text);
        text_file_close(file);
    }
}

TEST(a_project_keeps_its_encoding_and_its_city)
{
#define CITY "KONEC\r\nVelikost m\xECsta: 1, 1\r\nDefinice m\xECsta:\r\n.\r\n"
    WRITE("p.K99", "JDI\r\n" CITY);
    TextFile *file = open_file("p.K99");
    type_at(file, 4, " POLOŽ\n");
    save(file);
    ASSERT_HOLDS("p.K99", "JDI\r\n POLO\x8E\r\n" CITY);

    type_at(file, 0, "; ñ\n");
    save(file);
    assert_asks_about(file, KEPT_LACKING);
    assert_string_equal(span_quote(arena, kept_file_lacking(file->kept, arena)), "ñ");
    ASSERT_HOLDS("p.K99", "JDI\r\n POLO\x8E\r\n" CITY);
    answer(file, ANSWER_USE_UTF8);
    ASSERT_HOLDS("p.K99",
                 "\xEF\xBB\xBF; ñ\r\nJDI\r\n POLOŽ\r\nKONEC\r\nVelikost města: 1, 1\r\nDefinice města:\r\n.\r\n");
    assert_int_equal(kept_file_trouble(file->kept), KEPT_SAVED);
    text_file_close(file);
}

TEST(a_file_that_is_not_utf8_asks_and_the_answer_outlasts_a_crash)
{
    WRITE("dos.karel", "POLO\xA6\n");
    TextFile *file = open_file("dos.karel");
    assert_int_equal(file->reading, READING_IN_DOUBT);
    text_file_read_as(file, "CP852");
    assert_string_equal(file->document->source.text, "POLOŽ\n");
    assert_false(document_can_undo(file->document) || kept_file_is_unsaved(file->kept));
    type_at(file, 0, "Ž");
    text_file_close(file);
    file = open_file("dos.karel");
    assert_asks_nothing(file);
    save(file);
    ASSERT_HOLDS("dos.karel", "\xA6POLO\xA6\n");
    text_file_close(file);
}

TEST(an_encoding_is_remembered_until_the_file_needs_none)
{
    WRITE("win.karel", "POLO\x8E\n");
    TextFile *file = open_file("win.karel");
    text_file_read_as(file, "WINDOWS-1250");
    text_file_close(file);
    file = open_file("win.karel");
    assert_asks_nothing(file);
    type_at(file, 0, "Ž");
    save(file);
    ASSERT_HOLDS("win.karel", "\x8EPOLO\x8E\n");
    text_file_close(file);
    WRITE("win.karel", "POLOŽ\n");
    file = open_file("win.karel");
    assert_string_equal(file->document->source.text, "POLOŽ\n");
    text_file_close(file);
}

TEST(utf16_stays_with_or_without_its_mark)
{
    WRITE("marked.karel", "\xFF\xFE"
                          "a\0\r\0\n\0");
    WRITE("bare.karel", "\0a\0\n");
    TextFile *marked = open_file("marked.karel");
    TextFile *bare = open_with((KeptFileOptions){"bare.karel", .encoding = "UTF-16BE"});
    type_at(marked, 0, "ž\n");
    type_at(bare, 0, "ž\n");
    save(marked);
    save(bare);
    ASSERT_HOLDS("marked.karel", "\xFF\xFE\x7E\x01\r\0\n\0a\0\r\0\n\0");
    ASSERT_HOLDS("bare.karel", "\x01\x7E\0\n\0a\0\n");
    text_file_close(marked);
    text_file_close(bare);
}

TEST(what_is_no_text_does_not_open)
{
    const char *error = NULL;
    WRITE("picture.karel", "\x89PNG\0\0\0\0");
    assert_null(text_file_open(&(KeptFileOptions){.path = "picture.karel"}, arena, &error));
    assert_non_null(strstr(error, "zero bytes"));
    WRITE("damaged.karel", "KROK\nKR\0OK\n\n");
    assert_null(text_file_open(&(KeptFileOptions){.path = "damaged.karel"}, arena, &error));
    assert_null(text_file_open(&(KeptFileOptions){.path = "none.karel", .encoding = "KLINGON"}, arena, &error));
    assert_non_null(strstr(error, "KLINGON"));
}

TEST(course_work_saves_itself_once_it_is_changed)
{
    TextFile *file = open_with((KeptFileOptions){"level.karel", .first_text = "; go\n", .saves_itself = true});
    kept_file_flush(file->kept);
    assert_false(file_exists("level.karel"));
    type_at(file, 5, "KROK");
    for (int now = 0; kept_file_is_unsaved(file->kept); now += !file->kept->visit)
        kept_file_look(file->kept, now, SECONDS_BETWEEN_VISITS);
    ASSERT_HOLDS("level.karel", "; go\nKROK");
    assert_true(file_remove("level.karel"));
    kept_file_flush(file->kept);
    ask_to_close(file);
    assert_true(may_close);
    ASSERT_HOLDS("level.karel", "; go\nKROK");
    text_file_close(file);
    assert_int_equal(copies_of("level.karel"), 0);
}

TEST(unsaved_text_comes_back_until_it_is_saved_or_let_go)
{
    WRITE("own.karel", "A\n");
    type_and_crash("own.karel", "B\n");
    type_and_crash("./own.karel", "C\n");
    ASSERT_HOLDS("own.karel", "A\n");
    TextFile *file = open_file("own.karel");
    assert_string_equal(file->document->source.text, "C\nB\nA\n");
    assert_int_equal(file->document->cursor, 2);
    ask_to_close(file);
    assert_asks_about(file, KEPT_UNSAVED);
    answer(file, ANSWER_CANCEL);
    assert_false(file->kept->on_closing.run || may_close);
    ask_to_close(file);
    kept_file_answer(file->kept, ANSWER_DISCARD);
    assert_true(may_close);
    text_file_close(file);
    assert_int_equal(copies_of("own.karel"), 0);

    type_and_crash("new.karel", "N");
    assert_false(file_exists("new.karel"));
    file = open_file("new.karel");
    ask_to_close(file);
    kept_file_answer(file->kept, ANSWER_SAVE);
    assert_true(may_close);
    text_file_close(file);
    ASSERT_HOLDS("new.karel", "N");
    assert_int_equal(copies_of("new.karel"), 0);
}

TEST(a_change_made_since_the_crash_is_a_conflict)
{
    WRITE("since.karel", "A\n");
    type_and_crash("since.karel", "mine\n");
    WRITE("since.karel", "theirs\r\n");
    text_file_close(open_file("since.karel"));
    TextFile *file = open_file("since.karel");
    assert_asks_about(file, KEPT_CONFLICT);
    answer(file, ANSWER_KEEP_BOTH);
    ASSERT_HOLDS("since-2.karel", "theirs\r\n");
    ASSERT_HOLDS("since.karel", "mine\r\nA\r\n");
    text_file_close(file);
}

TEST(two_windows_keep_a_copy_each)
{
    TextFile *one = open_file("two.karel");
    TextFile *other = open_file("two.karel");
    type_at(one, 0, "one");
    type_at(other, 0, "other");
    text_file_close(one);
    text_file_close(other);
    one = open_file("two.karel");
    assert_string_equal(one->document->source.text, "other");
    ASSERT_HOLDS("two-2.karel", "one");

    other = open_file("two.karel");
    ask_to_close(other);
    kept_file_answer(other->kept, ANSWER_DISCARD);
    text_file_close(other);
    kept_file_flush(one->kept);
    assert_int_equal(copies_of("two.karel"), 1);
    text_file_close(one);
}

TEST(an_outside_change_is_taken_over_only_where_nothing_was_typed)
{
    WRITE("out.karel", "A\n");
    TextFile *file = open_with((KeptFileOptions){"out.karel", .saves_itself = true});
    WRITE("out.karel", "BB\n");
    kept_file_flush(file->kept);
    assert_string_equal(file->document->source.text, "BB\n");

    type_at(file, 0, "mine ");
    WRITE("out.karel", "CCC\n");
    save(file);
    assert_asks_about(file, KEPT_CONFLICT);
    assert_string_equal(file->document->source.text, "mine BB\n");
    ASSERT_HOLDS("out.karel", "CCC\n");
    assert_int_equal(copies_of("out.karel"), 1);

    WRITE("out.karel", "DDDD\n");
    answer(file, ANSWER_KEEP_MINE);
    ASSERT_HOLDS("out.karel", "DDDD\n");
    assert_asks_about(file, KEPT_CONFLICT);
    answer(file, ANSWER_TAKE_THEIRS);
    assert_string_equal(file->document->source.text, "DDDD\n");
    document_undo(file->document);
    kept_file_flush(file->kept);
    ASSERT_HOLDS("out.karel", "mine BB\n");
    text_file_close(file);
}

TEST(a_file_that_was_away_for_a_while_is_saved)
{
    WRITE("away.karel", "A");
    TextFile *file = open_file("away.karel");
    type_at(file, 0, "B");
    assert_true(file_remove("away.karel"));
    kept_file_flush(file->kept);
    assert_int_equal(kept_file_state(file->kept), KEPT_GONE);
    WRITE("away.karel", "A");
    save(file);
    ASSERT_HOLDS("away.karel", "BA");
    text_file_close(file);
}

TEST(a_failure_shows_and_the_text_can_go_elsewhere)
{
    TextFile *file = open_with((KeptFileOptions){"gone/a.karel", .spare_folder = "spare", .saves_itself = true});
    type_at(file, 0, "KROK");
    kept_file_flush(file->kept);
    assert_int_equal(kept_file_trouble(file->kept), KEPT_FAILED);
    assert_string_equal(kept_file_failure(file->kept), "no such file or folder");
    assert_int_equal(copies_of("gone/a.karel"), 1);
    ask_to_close(file);
    assert_asks_about(file, KEPT_FAILED);
    kept_file_answer(file->kept, ANSWER_SAVE_COPY);
    assert_non_null(strstr(kept_file_news(file->kept)->text, "a-2.karel"));
    ask_to_close(file);
    assert_true(may_close);
    ASSERT_HOLDS("spare/a-2.karel", "KROK");
    text_file_close(file);

    WRITE("blocked", "");
    file = open_with((KeptFileOptions){"b.karel", .recovery_folders = FOLDERS("blocked/copies")});
    type_at(file, 0, "KROK");
    kept_file_flush(file->kept);
    assert_int_not_equal(file->kept->copy_error, 0);
    text_file_close(file);
}

TEST(a_copy_goes_to_the_first_folder_that_takes_it_and_comes_back_from_any)
{
    WRITE("stick", "");
    KeptFileOptions options = {"c.karel", .recovery_folders = FOLDERS("stick/copies", "kept/copies")};
    TextFile *file = open_with(options);
    type_at(file, 0, "KROK");
    kept_file_flush(file->kept);
    assert_true(file->kept->copy_error == 0 && copies_of("c.karel") == 1);
    text_file_close(file);
    assert_true(file_remove("stick"));
    file = open_with(options);
    assert_string_equal(file->document->source.text, "KROK");
    assert_true(copies_of("c.karel") == 0 && recovery_find(arena, options.recovery_folders, "c.karel").count == 1);
    save(file);
    assert_int_equal(recovery_find(arena, options.recovery_folders, "c.karel").count, 0);
    text_file_close(file);
}

int unit_main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(untouched_bytes_survive_a_save),
        cmocka_unit_test(any_edit_of_mixed_line_ends_reads_back_the_same),
        cmocka_unit_test(a_project_keeps_its_encoding_and_its_city),
        cmocka_unit_test(a_file_that_is_not_utf8_asks_and_the_answer_outlasts_a_crash),
        cmocka_unit_test(an_encoding_is_remembered_until_the_file_needs_none),
        cmocka_unit_test(utf16_stays_with_or_without_its_mark),
        cmocka_unit_test(what_is_no_text_does_not_open),
        cmocka_unit_test(course_work_saves_itself_once_it_is_changed),
        cmocka_unit_test(unsaved_text_comes_back_until_it_is_saved_or_let_go),
        cmocka_unit_test(a_change_made_since_the_crash_is_a_conflict),
        cmocka_unit_test(two_windows_keep_a_copy_each),
        cmocka_unit_test(an_outside_change_is_taken_over_only_where_nothing_was_typed),
        cmocka_unit_test(a_file_that_was_away_for_a_while_is_saved),
        cmocka_unit_test(a_failure_shows_and_the_text_can_go_elsewhere),
        cmocka_unit_test(a_copy_goes_to_the_first_folder_that_takes_it_and_comes_back_from_any),
    };
    arena = arena_new();
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    arena_free(arena);
    return failed;
}
