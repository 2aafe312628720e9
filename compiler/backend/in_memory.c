/* Compiles C inside this process, with libtcc. */
#include "compiler/backend/parts.h"
#include "runtime/base/commands.h"
#include "runtime/os/system.h"
#include "runtime/run/outcome.h"

#include <karel.h>
#include <karel_engine.h>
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
    TCCState *state = allocated(tcc_new());
    tcc_set_error_func(state, diagnostics, on_message);
    /* Set before the output type, these keep libtcc from opening any file. */
    tcc_set_options(state, "-nostdlib -nostdinc");
    tcc_set_options(state, options);
    tcc_set_output_type(state, output_type);
    return state;
}

void libtcc_end(TCCState *state)
{
    tcc_delete(state);
    listening = NULL;
}

#define STEPPED(constant, name, ...) {"karel_at_" #name, (const void *)karel_at_##name},
#define PLAIN(constant, name, ...) {"karel_do_" #name, (const void *)karel_do_##name},
#define BOTH(...) STEPPED(__VA_ARGS__) PLAIN(__VA_ARGS__)

const Symbol runtime_symbols[] = {
    {"karel_now", &karel_now},
    EACH_ACTION(BOTH) EACH_SENSE(BOTH) BOTH(, loop) BOTH(, pass) BOTH(, hurry) PLAIN(, enter) PLAIN(, leave)
        STEPPED(, count) STEPPED(, again) STEPPED(, call) STEPPED(, return ){0},
};

/* Left to itself, libtcc puts the code on the heap, where it misjudges pages larger than 4 KB and SELinux forbids
 * running it. The state is then no longer needed. */
void link_in_memory(TCCState *state, const char *const *names, void **addresses, Diagnostics *diagnostics)
{
    int size = tcc_relocate(state, NULL);
    void *memory = size < 0 ? NULL : runnable_memory(diagnostics->arena, (size_t)size);
    if (size >= 0 && !memory) {
        report_error(diagnostics, (Span){0}, _("this system does not let karelc run code from memory: %s"),
                     file_error_cause());
        report_help(diagnostics, _("build an executable with -o, and run that"));
    }
    if (memory && tcc_relocate(state, memory) == 0)
        for (int i = 0; names[i]; i++)
            addresses[i] = tcc_get_symbol(state, names[i]);
    libtcc_end(state);
}

static void add_symbols(TCCState *state, const Symbol *table)
{
    for (; table->name; table++)
        tcc_add_symbol(state, table->name, table->address);
}

void *compile_in_memory(const char *text, const char *function, Diagnostics *diagnostics)
{
    TCCState *state = libtcc_begin(TCC_OUTPUT_MEMORY, "-w", diagnostics);
    tcc_use_registers(state);
    tcc_define_symbol(state, "KAREL_IMPORT", IMPORTED_FROM_KARELC);
    if (tcc_compile_string(state, text) != 0) {
        libtcc_end(state);
        return NULL;
    }
    add_symbols(state, runtime_symbols);
    add_symbols(state, karel_libtcc_helpers);
    void *found = NULL;
    link_in_memory(state, (const char *[]){function, NULL}, &found, diagnostics);
    return found;
}
