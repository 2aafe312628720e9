#include "runtime/os/code_page.h"

#include "runtime/os/windows/win32.h"

#include <stdint.h>

bool code_page_exists(unsigned code_page)
{
    CPINFO about;
    return IsValidCodePage(code_page) && GetCPInfo(code_page, &about) && about.MaxCharSize <= 2;
}

int code_page_write(unsigned code_page, int character, char bytes[2])
{
    /* Windows' own code pages give their unused bytes these control characters. */
    bool filler = character >= 0x80 && character < 0xA0 && code_page >= 1250 && code_page <= 1258;
    if (filler || character > UINT16_MAX)
        return 0;
    BOOL lacking = FALSE;
    int size = WideCharToMultiByte(code_page, WC_NO_BEST_FIT_CHARS, &(wchar_t){(wchar_t)character}, 1, bytes, 2, NULL,
                                   &lacking);
    return lacking ? 0 : size;
}

size_t code_page_read(unsigned code_page, const char *bytes, size_t size, int *character)
{
    int length = size > 1 && IsDBCSLeadByteEx(code_page, (BYTE)*bytes) ? 2 : 1;
    wchar_t wide = 0;
    char again[2];
    bool valid = MultiByteToWideChar(code_page, 0, bytes, length, &wide, 1) == 1 &&
                 code_page_write(code_page, wide, again) == length && memcmp(again, bytes, (size_t)length) == 0;
    *character = wide;
    return valid ? (size_t)length : 0;
}
