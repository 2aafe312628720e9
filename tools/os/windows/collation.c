#include "tools/os/collation.h"

#include "runtime/os/windows/win32.h"

/* A sort key is bytes that end in a NUL, whatever the type of the argument says. */
const char *collation_key(Arena *arena, const char *name)
{
    const wchar_t *wide = wide_text(arena, name);
    int size = LCMapStringEx(LOCALE_NAME_USER_DEFAULT, LCMAP_SORTKEY, wide, -1, NULL, 0, NULL, NULL, 0);
    void *key = arena_alloc(arena, (size_t)size + 1);
    LCMapStringEx(LOCALE_NAME_USER_DEFAULT, LCMAP_SORTKEY, wide, -1, key, size, NULL, NULL, 0);
    return key;
}
