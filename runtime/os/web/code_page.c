#include "runtime/os/code_page.h"

#include "runtime/os/system.h"

#include <limits.h>

/* contrib/web/pack.py writes these. */
typedef struct {
    unsigned number;
    int characters[UCHAR_MAX + 1];
} CodePage;

EMBED(code_pages, "code_pages.bin");

enum { UNUSED_BYTE = 0xFFFD };

static const int *characters_of(unsigned number)
{
    for (const CodePage *page = (const void *)code_pages; (const char *)page < code_pages_end; page++)
        if (page->number == number)
            return page->characters;
    return NULL;
}

bool code_page_exists(unsigned code_page)
{
    return characters_of(code_page) != NULL;
}

size_t code_page_read(unsigned code_page, const char *bytes, size_t size, int *character)
{
    (void)size;
    *character = characters_of(code_page)[(unsigned char)*bytes];
    return *character != UNUSED_BYTE;
}

int code_page_write(unsigned code_page, int character, char bytes[2])
{
    const int *characters = characters_of(code_page);
    for (int byte = 0; byte <= UCHAR_MAX && character != UNUSED_BYTE; byte++)
        if (characters[byte] == character) {
            *bytes = (char)byte;
            return 1;
        }
    return 0;
}
