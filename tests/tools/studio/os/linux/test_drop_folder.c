/* Handing in to a folder that lets files be made, and nothing else. Linux has such rights only on a network share, so
 * the calls that it would refuse are stood in for. */
#include "tests/support/studio_driver.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

static bool is_guarded, hides_files;

static bool refuses(const char *path)
{
    if (!is_guarded || !strstr(path, "drop-box"))
        return false;
    errno = EACCES;
    return true;
}

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the library's names are reserved. */
int rename(const char *from, const char *to)
{
    return refuses(from) || refuses(to) ? -1 : renameat(AT_FDCWD, from, AT_FDCWD, to);
}

int unlink(const char *path)
{
    return refuses(path) ? -1 : unlinkat(AT_FDCWD, path, 0);
}

int scandir(const char *path, struct dirent ***entries, int (*filter)(const struct dirent *),
            int (*order)(const struct dirent **, const struct dirent **))
{
    return hides_files && refuses(path) ? -1 : scandirat(AT_FDCWD, path, entries, filter, order);
}

int open(const char *path, int flags, ...)
{
    bool creates = flags & O_EXCL;
    return hides_files && !creates && refuses(path) ? -1 : openat(AT_FDCWD, path, flags, 0666);
}
/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */

TEST(a_drop_folder_gets_whole_hand_ins_and_nothing_else)
{
    write_program("karel/three-steps", "KROK\n");
    press("Hand in");
    give_name("Jana");
    Bytes zip = read_bytes(arena, folder_path(arena, studio.pupil.work_folder, "Jana.zip"));
    for (int hides = 0; hides < 2; hides++) {
        const char *folder = arena_printf(arena, "drop-box-%d", hides);
        assert_true(folder_make(folder));
        is_guarded = true;
        hides_files = hides;
        for (int again = 0; again < 2; again++) {
            press("Save it in another folder");
            DROP(folder);
            assert_int_equal(shows("info"), hides);
            press("Choose this folder");
            if (again && !hides)
                press("Replace it");
            assert_says("success", again ? "Jana 2.zip" : "Jana.zip");
        }
        is_guarded = false;
        Paths left = {0};
        assert_true(folder_list(arena, folder, &left));
        assert_int_equal(left.count, 2);
        ARRAY_EACH (const char *, path, left)
            assert_true(bytes_are_equal(read_bytes(arena, *path), zip));
    }
}

int unit_main(void)
{
    arena = arena_new();
    const struct CMUnitTest tests[] = {
        CASE(a_drop_folder_gets_whole_hand_ins_and_nothing_else),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
