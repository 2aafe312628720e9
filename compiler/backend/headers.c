#include "compiler/backend/headers.h"

#include "runtime/os/embed.h"

EMBED(karel_h, "include/karel.h");
EMBED(karel_engine_h, "include/karel_engine.h");

#define NUMBERED_SITES "#define KAREL_SITE __COUNTER__\n"

const char *header_text(void)
{
    return karel_h;
}

const char *engine_header_text(void)
{
    return karel_engine_h;
}

const char *header_settings(bool inlined)
{
    return inlined ? NUMBERED_SITES "#define KAREL_DO(command) karel_inline_##command(KAREL_SITE)\n" : NUMBERED_SITES;
}

const char *header_settings_for_c(void)
{
    return "#define KAREL_DO(command) (KAREL_DRY ? karel_do_##command(__LINE__) : karel_inline_##command(__LINE__))\n";
}
