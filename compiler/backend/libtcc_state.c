#include "compiler/backend/libtcc_state.h"

#include "runtime/os/system.h"
#include "runtime/run/outcome.h"
#include "runtime/text/messages.h"

#include <stdlib.h>

/* While libtcc is at work. */
static Diagnostics *listening;

static void on_message(void *diagnostics, const char *message)
{
    report_error(diagnostics, (Span){0}, _("libtcc cannot compile the program: %s"), message);
}

/* libtcc answers some failures with exit(1), which would pass for a robot's crash. */
static void on_exit_of_process(void)
{
    if (!listening)
        return;
    diagnostics_print(listening, stderr);
    system_exit_at_once(STATUS_ERROR);
}

TCCState *libtcc_begin(int output_type, const char *options, Diagnostics *diagnostics)
{
    static bool guarded;
    guarded = guarded || atexit(on_exit_of_process) == 0;
    listening = diagnostics;
    TCCState *state = tcc_new();
    if (!state)
        out_of_memory();
    tcc_set_error_func(state, diagnostics, on_message);
    /* Set before the output type, these keep libtcc from opening any file. */
    tcc_set_options(state, "-nostdlib -nostdinc");
    tcc_set_options(state, options);
    tcc_set_output_type(state, output_type);
    return state;
}

void libtcc_end(void)
{
    listening = NULL;
}
