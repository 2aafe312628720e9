#include "tests/support/unit.h"
#include "tools/school/archive/zip.h"

static Bytes zip_of(Arena *arena, const char *name, Bytes bytes)
{
    ZipMembers members = {0};
    ARRAY_PUSH(arena, members, (ZipMember){"empty/", {"", 0}, NULL});
    ARRAY_PUSH(arena, members, (ZipMember){name, bytes, NULL});
    return zip_pack(arena, members);
}

static ZipMember after_packing(Arena *arena, const char *name, Bytes bytes)
{
    Bytes zip = zip_of(arena, name, bytes);
    assert_true(zip_has_signature(zip));
    ZipMembers members = {0};
    assert_null(zip_unpack(arena, zip, &(size_t){0}, &members));
    assert_int_equal(members.count, 2);
    assert_null(members.items[0].problem);
    return members.items[1];
}

TEST(names_and_bytes_come_back)
{
    Arena *arena = arena_new();
    ZipMember member = after_packing(arena, "Jana Nová/úkol.txt", (Bytes){"KROK\0\xFF", 6});
    assert_string_equal(member.name, "Jana Nová/úkol.txt");
    assert_int_equal(member.bytes.size, 6);
    assert_memory_equal(member.bytes.start, "KROK\0\xFF", 7);
    assert_string_equal(after_packing(arena, "Nov\xA0\\1.txt", (Bytes){"", 0}).name, "Nová/1.txt");
    assert_null(zip_unpack(arena, zip_pack(arena, (ZipMembers){0}), &(size_t){0}, &(ZipMembers){0}));
    arena_free(arena);
}

TEST(a_large_member_costs_only_itself_and_a_large_whole_is_refused)
{
    Arena *arena = arena_new();
    size_t size = ((size_t)MOST_FILE_MIB << 20) + 1;
    assert_non_null(strstr(after_packing(arena, "film", (Bytes){arena_alloc(arena, size), size}).problem, "16 MiB"));
    size_t unpacked = ((size_t)MOST_ZIP_MIB << 20) - 5000;
    Bytes zip = zip_of(arena, "a", (Bytes){arena_alloc(arena, 5000), 5000});
    assert_non_null(strstr(zip_unpack(arena, zip, &unpacked, &(ZipMembers){0}), "unpacks to more than"));
    arena_free(arena);
}

TEST(damage_never_gives_other_bytes)
{
    Arena *arena = arena_new();
    const char *text = "OPAKUJ 4\n  KROK\nKONEC\n";
    Bytes zip = zip_of(arena, "a.txt", (Bytes){text, strlen(text)});
    for (size_t at = 0; at < zip.size; at++) {
        char *changed = arena_copy(arena, zip.start, zip.size);
        changed[at] ^= 0x14;
        ZipMembers members = {0};
        if (!zip_unpack(arena, (Bytes){changed, zip.size}, &(size_t){0}, &members) && !members.items[1].problem)
            assert_string_equal(members.items[1].bytes.start, text);
        assert_non_null(zip_unpack(arena, (Bytes){zip.start, at}, &(size_t){0}, &members));
    }
    arena_free(arena);
}

int unit_main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(names_and_bytes_come_back),
        cmocka_unit_test(a_large_member_costs_only_itself_and_a_large_whole_is_refused),
        cmocka_unit_test(damage_never_gives_other_bytes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
