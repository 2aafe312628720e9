/* A page has no terminal, no signals and one core. */
#include "runtime/os/system.h"

#include "runtime/os/web/page.h"

#include <emscripten.h>
#include <stdlib.h>

/* It is never freed. */
const char *FROM_PAGE(page_languages)(void);

void system_exit_at_once(int status)
{
    _Exit(status);
}

/* emscripten sets it to the browser's first language, which would hide a second that karelc knows. */
__attribute__((constructor)) static void forget_locale(void)
{
    unsetenv("LANG");
}

const char *system_languages(void)
{
    return page_languages();
}

bool system_interrupted(void)
{
    return false;
}

bool system_is_terminal(FILE *file)
{
    (void)file;
    return false;
}

int system_core_count(void)
{
    return 1;
}

double system_seconds(void)
{
    return emscripten_get_now() / 1000;
}
