/* What Windows does and Wine does not. Each test puts its own function in the place of Windows', in this program's
 * table of imports, and answers as Microsoft's documentation or public reports say. */
#include "tests/support/unit.h"

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

extern void *parameters_import __asm__("__imp_SystemParametersInfoW");
extern void *create_file_import __asm__("__imp_CreateFileW");
extern void *create_folder_import __asm__("__imp_CreateDirectoryW");

static void *replace_import(void **import, void *function)
{
    void *before = *import;
    assert_true(VirtualProtect(import, sizeof *import, PAGE_READWRITE, &(DWORD){0}));
    *import = function;
    return before;
}

static STICKYKEYS sticky;
static FILTERKEYS filter;

static BOOL WINAPI system_parameters(UINT action, UINT size, void *value, UINT write_to_profile)
{
    bool is_sticky = action == SPI_GETSTICKYKEYS || action == SPI_SETSTICKYKEYS;
    void *setting = is_sticky ? (void *)&sticky : (void *)&filter;
    assert_int_equal(size, is_sticky ? sizeof sticky : sizeof filter);
    assert_int_equal(*(UINT *)value, size);
    assert_false(write_to_profile);
    if (action == SPI_GETSTICKYKEYS || action == SPI_GETFILTERKEYS)
        memcpy(value, setting, size);
    else
        memcpy(setting, value, size);
    return TRUE;
}

static void claim_and_return(DWORD sticky_flags, DWORD filter_flags, DWORD sticky_meanwhile, DWORD filter_meanwhile)
{
    sticky = (STICKYKEYS){sizeof sticky, sticky_flags};
    filter = (FILTERKEYS){sizeof filter, filter_flags, .iWaitMSec = 1000};
    void *before = replace_import(&parameters_import, (void *)system_parameters);
    desktop_claim_shift(true);
    desktop_claim_shift(true);
    assert_int_equal(sticky.dwFlags, sticky_meanwhile);
    assert_int_equal(filter.dwFlags, filter_meanwhile);
    desktop_claim_shift(false);
    assert_int_equal(sticky.dwFlags, sticky_flags);
    assert_int_equal(filter.dwFlags, filter_flags);
    assert_int_equal(filter.iWaitMSec, 1000);
    replace_import(&parameters_import, before);
}

TEST(the_shortcuts_of_shift_rest_during_a_run)
{
    claim_and_return(SKF_HOTKEYACTIVE | SKF_CONFIRMHOTKEY, FKF_HOTKEYACTIVE, SKF_CONFIRMHOTKEY, 0);
}

TEST(a_feature_that_is_on_keeps_its_shortcut)
{
    DWORD sticky_on = SKF_STICKYKEYSON | SKF_HOTKEYACTIVE;
    DWORD filter_on = FKF_FILTERKEYSON | FKF_HOTKEYACTIVE;
    claim_and_return(sticky_on, FKF_HOTKEYACTIVE, sticky_on, 0);
    claim_and_return(SKF_HOTKEYACTIVE, filter_on, 0, filter_on);
}

TEST(a_shortcut_that_was_off_stays_off)
{
    claim_and_return(0, 0, 0, 0);
}

static __typeof__(CreateFileW) *create_file;

static HANDLE WINAPI create_protected_file(const wchar_t *path, DWORD access, DWORD sharing,
                                           SECURITY_ATTRIBUTES *rights, DWORD how, DWORD flags, HANDLE model)
{
    if (how == OPEN_EXISTING)
        return create_file(path, access, sharing, rights, how, flags, model);
    SetLastError(ERROR_FILE_NOT_FOUND);
    return INVALID_HANDLE_VALUE;
}

static BOOL WINAPI create_protected_folder(const wchar_t *path, SECURITY_ATTRIBUTES *rights)
{
    (void)path, (void)rights;
    SetLastError(ERROR_FILE_NOT_FOUND);
    return FALSE;
}

TEST(controlled_folder_access_is_named)
{
    create_file = replace_import(&create_file_import, (void *)create_protected_file);
    void *create_folder = replace_import(&create_folder_import, (void *)create_protected_folder);
    assert_false(file_save("new.txt", "KROK", 4, false));
    assert_non_null(strstr(file_error_cause(), "Controlled folder access"));
    assert_false(folder_make("karelc/no-name"));
    assert_non_null(strstr(file_error_cause(), "Controlled folder access"));
    replace_import(&create_file_import, (void *)create_file);
    replace_import(&create_folder_import, create_folder);

    assert_false(file_save("missing/new.txt", "KROK", 4, false));
    assert_string_equal(file_error_cause(), "no such file or folder");
    assert_false(folder_make_one("missing/new"));
    assert_string_equal(file_error_cause(), "no such file or folder");
}

int unit_main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_shortcuts_of_shift_rest_during_a_run),
        cmocka_unit_test(a_feature_that_is_on_keeps_its_shortcut),
        cmocka_unit_test(a_shortcut_that_was_off_stays_off),
        cmocka_unit_test(controlled_folder_access_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
