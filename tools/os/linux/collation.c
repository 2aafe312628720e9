#include "tools/os/collation.h"

#include <locale.h>
#include <string.h>

const char *collation_key(Arena *arena, const char *name)
{
    locale_t locale = newlocale(LC_COLLATE_MASK, "", (locale_t)0);
    if (!locale)
        return NULL;
    char *key = NULL;
    if (strcoll_l("a", "B", locale) < 0) { /* The C locales put every capital first. */
        size_t size = strxfrm_l(NULL, name, 0, locale) + 1;
        key = arena_alloc(arena, size);
        strxfrm_l(key, name, size, locale);
    }
    freelocale(locale);
    return key;
}
