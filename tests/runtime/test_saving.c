#include "tests/support/unit.h"

#include <errno.h>

typedef struct {
    const char *encoding; /* as --encoding gives it */
    const char *bytes;
    size_t size;
} File;
#define BYTES(literal) literal, sizeof(literal) - 1

static const char PATH[] = "saved.txt";

static const Source *decoded(Arena *arena, File file)
{
    return source_decode(PATH, arena_copy(arena, file.bytes, file.size), file.size, file.encoding,
                         &(Diagnostics){.arena = arena});
}

static void assert_saved(Arena *arena, File file)
{
    size_t size = 0;
    const char *bytes = file_read(arena, PATH, BUFSIZ, &size);
    assert_int_equal(size, file.size);
    assert_memory_equal(bytes, file.bytes, size);
    remove(PATH);
}

TEST(a_file_is_saved_as_it_was_read)
{
    static const File files[] = {
        {NULL, BYTES("\xEF\xBB\xBF; \xC5\xBE\r\n>\r\n")},
        {NULL, BYTES("; \xE8\xFF\r>\r")},
        {NULL, BYTES("\xFF\xFE;\0\x7E\x01\r\0\n\0")},
        {NULL, BYTES("\xFE\xFF\0;\xD8\x00\0x\0\n")},
        {NULL, BYTES("\xFF\xFE\0\0;\0\0\0")},
        {"UTF-8", BYTES("\xEF\xBB\xBF; \xE8\n")},
        {"UTF-16", BYTES("\xFE\xFF\0;\0\n")},
        {"UTF-16", BYTES(";\0\n\0")},
        {"UTF-16BE", BYTES("\0;\0\n\x01")},
        {"WINDOWS-1250", BYTES("; \x9E\x81\x98\xFF\n")},
        {"WINDOWS-1250", BYTES("\xEF\xBB\xBF; \xE2\x98\xBA\n")},
        {"ASCII", BYTES("; \xC3\xA1\n")},
    };
    Arena *arena = arena_new();
    for (int i = 0; i < COUNT_OF(files); i++) {
        const Source *source = decoded(arena, files[i]);
        assert_int_equal(*source->text, ';');
        assert_true(source_save(PATH, source->text, source, files[i].encoding));
        assert_saved(arena, files[i]);
    }
    arena_free(arena);
}

TEST(a_character_that_the_encoding_lacks_is_refused)
{
    Arena *arena = arena_new();
    assert_true(source_save(PATH, "ž", NULL, "WINDOWS-1250"));
    assert_false(source_save(PATH, "title: año", NULL, "WINDOWS-1250"));
    assert_int_equal(errno, EILSEQ);
    assert_saved(arena, (File){NULL, BYTES("\x9E")});
    arena_free(arena);
}

int unit_main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_is_saved_as_it_was_read),
        cmocka_unit_test(a_character_that_the_encoding_lacks_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
