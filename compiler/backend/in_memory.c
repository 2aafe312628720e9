#include "compiler/backend/in_memory.h"

#include "compiler/backend/headers.h"
#include "runtime/text/messages.h"

#include <libtcc.h>

#define SYMBOL(symbol)                                      \
    {                                                       \
        .name = #symbol, .address = (const void *)&(symbol) \
    }

static const struct {
    const char *name;
    const void *address;
} symbols[] = {
    SYMBOL(karel_now),
    SYMBOL(karel_ways),
    SYMBOL(karel_end),
    SYMBOL(karel_poll),
    SYMBOL(karel_region_enter),
    SYMBOL(karel_region_poll),
    SYMBOL(karel_region_end),
    SYMBOL(karel_do_step),
    SYMBOL(karel_do_turn_left),
    SYMBOL(karel_do_put_mark),
    SYMBOL(karel_do_pick_mark),
    SYMBOL(karel_do_forward),
    SYMBOL(karel_do_turn_right),
    SYMBOL(karel_do_switch_light),
    SYMBOL(karel_do_stop),
    SYMBOL(karel_do_loop),
    SYMBOL(karel_do_pass),
    SYMBOL(karel_do_enter),
    SYMBOL(karel_do_leave),
    SYMBOL(karel_do_hurry),
    SYMBOL(karel_do_wall_ahead),
    SYMBOL(karel_do_on_mark),
    SYMBOL(karel_do_at_home),
    SYMBOL(karel_do_lit_ahead),
    SYMBOL(karel_do_unlit_ahead),
    SYMBOL(karel_do_facing_east),
    SYMBOL(karel_do_facing_north),
    SYMBOL(karel_do_facing_west),
    SYMBOL(karel_do_facing_south),
};

static void on_message(void *diagnostics, const char *message)
{
    report_error(diagnostics, (Span){0}, _("karelc made C that libtcc refuses, which is a fault in karelc: %s"),
                 message);
}

static void release(void *state)
{
    tcc_delete(state);
}

ProgramMain *compile_in_memory(const char *text, bool inlined, Diagnostics *diagnostics)
{
    TCCState *state = tcc_new();
    if (!state)
        out_of_memory();
    arena_defer(diagnostics->arena, release, state);
    tcc_set_error_func(state, diagnostics, on_message);
    /* Set before the output type, these keep libtcc from opening any file. */
    tcc_set_options(state, "-nostdlib -nostdinc -w");
    tcc_set_output_type(state, TCC_OUTPUT_MEMORY);
    const char *whole = arena_printf(diagnostics->arena, "%s%s%s%s", header_settings(inlined), header_text(),
                                     engine_header_text(), text);
    if (tcc_compile_string(state, whole) < 0)
        return NULL;
    for (int i = 0; i < COUNT_OF(symbols); i++)
        tcc_add_symbol(state, symbols[i].name, symbols[i].address);
#ifdef TCC_RELOCATE_AUTO
    int relocated = tcc_relocate(state, TCC_RELOCATE_AUTO);
#else
    int relocated = tcc_relocate(state);
#endif
    return relocated < 0 ? NULL : (ProgramMain *)tcc_get_symbol(state, "karel_main");
}
