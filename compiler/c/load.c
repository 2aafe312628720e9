/* libtcc does not tell what it has put where in memory. So the program goes there by way of an object file, whose
 * debugging tables give each line's code, and between two small units, whose variables mark the ends of its own. */
#include "compiler/c/load.h"

#include "compiler/backend/parts.h"
#include "compiler/os/toolchain.h"

#include <stdlib.h>
#include <string.h>

/* The arrays are a margin: an index a little outside one of the program's own reaches no code, and no later run. */
static const char BEFORE[] = "char karel_data[2048] = {1}, karel_zeros[2048];";
static const char AFTER[] =
    "char karel_more_data[2048] = {1}, karel_data_end = 1, karel_more_zeros[2048], karel_zeros_end;";

enum { MAIN, ABOUT, CODE, DATA, DATA_END, ZEROS, ZEROS_END };

static struct {
    Diagnostics diagnostics; /* whose arena is never freed, since a program that is stuck runs on */
    LoadedC loaded;
    void *addresses[ZEROS_END + 1];
    const char *first_data;
} program;

static const char *const names[] = {"karel_main",     "karel_about", "karel_code",      "karel_data",
                                    "karel_data_end", "karel_zeros", "karel_zeros_end", NULL};

static size_t size_from(int start)
{
    return (size_t)((char *)program.addresses[start + 1] - (char *)program.addresses[start]);
}

/* libtcc does not warn of a variable that was never given a value. It should not seem to work, or hold the last run's.
 */
static __attribute__((noinline)) void spoil_the_stack(void)
{
    char stack[16 << 10];
    memset(stack, 0x55, sizeof stack);
    __asm__ volatile("" : : "r"(stack) : "memory"); /* which keeps an optimiser from leaving that out */
}

/* The gap keeps its variables clear of the top of that function's frame, which is not filled. */
static __attribute__((noinline)) void call_below_a_gap(void (*start)(void))
{
    volatile char gap[128] = {0};
    start();
    (void)gap[0];
}

static void run_afresh(void)
{
    memcpy(program.addresses[DATA], program.first_data, size_from(DATA));
    memset(program.addresses[ZEROS], 0, size_from(ZEROS));
    srand(1); /* NOLINT(cert-msc32-c,cert-msc51-cpp): as at the start of a process */
    spoil_the_stack();
    call_below_a_gap((void (*)(void))program.addresses[MAIN]);
}

/* An entry of the debugging tables. A line's value is its distance from the start of its function. */
typedef struct {
    uint32_t name;
    uint8_t type, unused;
    uint16_t line;
    uint32_t value;
} Stab;

enum { STAB_FUNCTION = 0x24, STAB_LINE = 0x44, STAB_HEADER = 0x82, STAB_HEADER_END = 0xA2 };

static void read_lines(const ObjectFile *object)
{
    const ObjectSection *table = object_section(object, ".stab");
    const ObjectSection *fixes = object_section(object, ".rela.stab");
    if (!table || !fixes)
        return;
    Stab *stabs = object_entries(object, table);
    const Relocation *relocations = object_entries(object, fixes);
    for (size_t i = 0; i < fixes->size / sizeof *relocations; i++)
        stabs[relocations[i].offset / sizeof *stabs].value += object->symbols[relocations[i].symbol].offset;

    Arena *arena = program.diagnostics.arena;
    const char *code = (char *)program.addresses[MAIN] - object_definition(object, names[MAIN])->offset;
    const char *function = code;
    int headers = 0;
    for (const Stab *stab = stabs; stab < stabs + table->size / sizeof *stabs; stab++) {
        headers += (stab->type == STAB_HEADER) - (stab->type == STAB_HEADER_END);
        if (stab->type == STAB_FUNCTION)
            function = code + stab->value;
        else if (stab->type == STAB_LINE)
            ARRAY_PUSH(arena, program.loaded.lines, (CodeLine){function + stab->value, headers ? 0 : stab->line});
    }
    ARRAY_PUSH(arena, program.loaded.lines, (CodeLine){code + object_section(object, ".text")->size, 0});
}

static bool link_object(const ObjectFile *object, const CJob *job, const char *path)
{
    TCCState *state = libtcc_begin(TCC_OUTPUT_MEMORY, "-w", &program.diagnostics);
    tcc_compile_string(state, BEFORE);
    tcc_add_file(state, path);
    tcc_compile_string(state, AFTER);
    for (int i = 1; i < object->symbol_count; i++) {
        const char *name = object->names + object->symbols[i].name;
        if (!object->symbols[i].section)
            tcc_add_symbol(state, name, c_object_address_of(job, name));
    }
    link_in_memory(state, names, program.addresses, &program.diagnostics);
    libtcc_end();
    return !program.diagnostics.errors;
}

const LoadedC *c_load(const CJob *job, Diagnostics *diagnostics)
{
    program.diagnostics.arena = arena_new();
    Arena *scratch = arena_new();
    const char *folder = scratch_folder(scratch, diagnostics);
    ObjectFile object;
    bool loaded = folder && c_object_compile(&object, job, folder, diagnostics) &&
                  link_object(&object, job, path_for_libraries(scratch, folder, C_OBJECT_NAME));
    arena_free(scratch);
    diagnostics_append(diagnostics, &program.diagnostics);
    if (!loaded)
        return NULL;
    program.first_data = arena_copy(program.diagnostics.arena, program.addresses[DATA], size_from(DATA));
    program.loaded.parts = (struct karel_parts){program.addresses[CODE], program.addresses[ABOUT], NULL, run_afresh};
    const char *end = job->source->end;
    if (span_line((Span){job->source, end, end}) <= UINT16_MAX)
        read_lines(&object);
    return &program.loaded;
}
