/* From C written by hand to something that runs natively: with the C compiler where there is one that works, and else
 * with libtcc.
 *
 * libtcc does not tell what it has put where in memory. So even a program that runs in this process goes there by way
 * of an object file, whose debugging tables give each line's code. A crash can then name its line. */
#include "compiler/backend/parts.h"
#include "compiler/c/parts.h"
#include "runtime/launch/launch.h"

#include <limits.h>
#include <stdlib.h>
#include <time.h>

static Texts own_names(Arena *arena, const Source *source)
{
    Texts names = {0};
    CTokens tokens = c_tokens(arena, source);
    ARRAY_EACH (CName *, name, tokens.names)
        if ((*name)->kind == NAME_FUNCTION || (*name)->kind == NAME_VARIABLE)
            ARRAY_PUSH(arena, names, (*name)->definition->text);
    return names;
}

Bytes c_build_with_cc(const Build *build, Diagnostics *diagnostics)
{
    Arena *arena = diagnostics->arena;
    CCompiler compiler = c_compiler_find(arena);
    if (!compiler.words)
        return (Bytes){0};
    const Source *source = build->program->source;
    Build logged = *build;
    logged.log = &(Stream){0};
    logged.own_names = own_names(arena, source);
    Diagnostics of_compiler = {.arena = arena};
    Bytes executable = build_with_cc(&logged, compiler, &of_compiler);
    CReport report = {stream_close(logged.log, arena), .failed = !executable.start};
    if (system_interrupted())
        return (Bytes){0};
    Diagnostics of_program = {.arena = arena};
    diagnostics_append(&of_program, diagnostics);
    if (c_report_what_is_known(source, &report, &of_program) || executable.start) {
        *diagnostics = of_program;
    } else if (compiler.named || build->debug) {
        fputs(report.log, stderr);
        diagnostics_append(diagnostics, &of_compiler);
    }
    return of_program.errors ? (Bytes){0} : executable;
}

/* Of a name that the program uses and does not define; NULL if there is no such thing. */
static const void *address_of(const char *name)
{
    const Symbol *const tables[] = {runtime_symbols, karel_c_functions, karel_libtcc_helpers};
    for (int i = 0; i < COUNT_OF(tables); i++) {
        const Symbol *found = symbol_find(tables[i], name);
        if (found)
            return found->address;
    }
    return NULL;
}

static void log_message(void *log, const char *message)
{
    stream_printf(log, "%s\n", message);
}

static TCCState *begin(Arena *scratch, const Source *source, const char *folder, Diagnostics *diagnostics)
{
    TCCState *state = libtcc_begin(TCC_OUTPUT_OBJ, "-g", diagnostics);
    const char *own_folder = file_real_path(scratch, file_folder(scratch, source->name)); /* while that leads there */
    tcc_add_include_path(state, path_for_libraries(scratch, folder, "."));
    if (own_folder)
        tcc_add_include_path(state, own_folder);
    tcc_define_symbol(state, "KAREL_LONG_MAX", arena_printf(scratch, "%ldL", LONG_MAX));
    tcc_define_symbol(state, "KAREL_RAND_MAX", arena_printf(scratch, "%d", RAND_MAX));
    tcc_define_symbol(state, "KAREL_CLOCKS_PER_SEC", arena_printf(scratch, "%ldL", (long)CLOCKS_PER_SEC));
    /* libtcc calls these to fill and to copy, so a program's own must have other names. */
    Texts names = own_names(scratch, source);
    ARRAY_EACH (const char *, name, names)
        if (word_index(*name, (const char *[]){"memset", "memmove", "memcpy", "alloca", NULL}) >= 0)
            tcc_define_symbol(state, *name, arena_printf(scratch, "karel_own_%s", *name));
    return state;
}

static void check_linking(const ObjectFile *object, CReport *report)
{
    report->starts_wrongly = object_definition(object, "main") || !object_definition(object, "karel_main");
    for (int i = 1; i < object->symbol_count; i++) {
        const char *name = object->names + object->symbols[i].name;
        if (!object->symbols[i].section && !address_of(name))
            ARRAY_PUSH(object->arena, report->missing, name);
    }
    uint64_t size = 0;
    for (int i = 0; i < object->header.section_count; i++)
        if (object->sections[i].flags & SECTION_IS_LOADED)
            size += object->sections[i].size;
    report->too_large = size > (uint64_t)MOST_C_MIB << 20;
    report->failed = report->starts_wrongly || report->missing.count > 0 || report->too_large;
}

/* An executable has a listing, and code in memory none. The file lasts as long as the scratch arena. */
static bool compile(ObjectFile *object, const Build *build, const char *listing, Arena *scratch,
                    Diagnostics *diagnostics)
{
    const char *folder = scratch_folder(scratch, diagnostics);
    for (int i = 0; folder && c_header_name(i); i++) {
        const char *text = c_header_text(c_header_name(i));
        if (!scratch_put(folder, c_header_name(i), text_bytes(text), diagnostics))
            return false;
    }
    if (!folder)
        return false;
    const char *text = toolchain.libtcc_lacks_long_double ? with_formats_for_double(scratch, build->text) : build->text;
    Stream log = {0};
    TCCState *state = begin(scratch, build->program->source, folder, diagnostics);
    tcc_set_error_func(state, &log, log_message);
    tcc_define_symbol(state, "KAREL_IMPORT", listing ? "" : IMPORTED_FROM_KARELC);
    bool compiled = tcc_compile_string(state, text) == 0;
    if (compiled && listing)
        compiled = tcc_compile_string(state, arena_printf(scratch, "%s%s", carried.engine_h, listing)) == 0;
    CReport report = {.failed = !object_take(object, state, compiled ? folder : NULL, diagnostics)};
    report.log = stream_close(&log, diagnostics->arena);
    if (!report.failed)
        check_linking(object, &report);
    c_report(build->program->source, &report, diagnostics);
    return !diagnostics->errors;
}

Bytes c_build_alone(const Build *build, Diagnostics *diagnostics)
{
    Arena *scratch = arena_new();
    ObjectFile object;
    bool compiled = compile(&object, build, listing_c(scratch, build), scratch, diagnostics);
    arena_free(scratch);
    return compiled ? link_into_template(&object, diagnostics) : (Bytes){0};
}

/* An entry of the debugging tables. A line's value is its distance from the start of its function. */
typedef struct {
    uint32_t name;
    uint8_t type, unused;
    uint16_t line;
    uint32_t value;
} Stab;

enum { STAB_FUNCTION = 0x24, STAB_LINE = 0x44, STAB_HEADER = 0x82, STAB_HEADER_END = 0xA2 };

static void read_lines(const ObjectFile *object, const char *code, Program *program)
{
    const ObjectSection *table = object_section(object, ".stab");
    const ObjectSection *fixes = object_section(object, ".rela.stab");
    const char *end = program->source->end;
    if (!table || !fixes || span_line((Span){program->source, end, end}) > UINT16_MAX)
        return;
    Stab *stabs = object_entries(object, table);
    const Relocation *relocations = object_entries(object, fixes);
    for (size_t i = 0; i < fixes->size / sizeof *relocations; i++)
        stabs[relocations[i].offset / sizeof *stabs].value += object->symbols[relocations[i].symbol].offset;

    ARRAY(CodeLine) lines = {0};
    const char *function = code;
    int headers = 0;
    for (const Stab *stab = stabs; stab < stabs + table->size / sizeof *stabs; stab++) {
        headers += (stab->type == STAB_HEADER) - (stab->type == STAB_HEADER_END);
        if (stab->type == STAB_FUNCTION)
            function = code + stab->value;
        else if (stab->type == STAB_LINE)
            ARRAY_PUSH(object->arena, lines, (CodeLine){function + stab->value, headers ? 0 : stab->line});
    }
    ARRAY_PUSH(object->arena, lines, (CodeLine){code + object_section(object, ".text")->size, 0});
    program->lines = lines.items;
    program->line_count = lines.count;
}

/* The program lies between two small units, whose variables mark the ends of its own. Their arrays are a margin: an
 * index a little outside one of the program's reaches no code. */
static const char BEFORE[] = "char karel_data[2048] = {1}, karel_zeros[2048];";
static const char AFTER[] =
    "char karel_more_data[2048] = {1}, karel_data_end = 1, karel_more_zeros[2048], karel_zeros_end;";

enum { MAIN, ABOUT, CODE, DATA, DATA_END, ZEROS, ZEROS_END, PART_COUNT };
static const char *const part_names[] = {"karel_main",     "karel_about", "karel_code",      "karel_data",
                                         "karel_data_end", "karel_zeros", "karel_zeros_end", NULL};

/* A process loads one program, and keeps it to its end: one that is stuck runs on. */
static void *parts[PART_COUNT];
static const char *first_data;

static size_t size_from(int start)
{
    return (size_t)((char *)parts[start + 1] - (char *)parts[start]);
}

static bool load(const ObjectFile *object, Diagnostics *diagnostics)
{
    Diagnostics lasting = {.arena = arena_new()};
    TCCState *state = libtcc_begin(TCC_OUTPUT_MEMORY, "-w", &lasting);
    tcc_compile_string(state, BEFORE);
    tcc_add_file(state, object->path);
    tcc_compile_string(state, AFTER);
    for (int i = 1; i < object->symbol_count; i++) {
        const char *name = object->names + object->symbols[i].name;
        if (!object->symbols[i].section)
            tcc_add_symbol(state, name, address_of(name));
    }
    link_in_memory(state, part_names, parts, &lasting);
    diagnostics_append(diagnostics, &lasting);
    if (!lasting.errors)
        first_data = arena_copy(lasting.arena, parts[DATA], size_from(DATA));
    return !lasting.errors;
}

/* libtcc does not warn of a variable that was never given a value. It should not seem to work. */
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

/* The window can restart it. */
static void run_afresh(void)
{
    memcpy(parts[DATA], first_data, size_from(DATA));
    memset(parts[ZEROS], 0, size_from(ZEROS));
    srand(1); /* NOLINT(cert-msc32-c,cert-msc51-cpp): as at the start of a process */
    spoil_the_stack();
    call_below_a_gap((void (*)(void))parts[MAIN]);
}

void c_build_in_memory(const Build *build, Setup *setup)
{
    Arena *scratch = arena_new();
    ObjectFile object;
    bool loaded = compile(&object, build, NULL, scratch, &setup->diagnostics) && load(&object, &setup->diagnostics);
    arena_free(scratch);
    if (!loaded)
        return;
    const Source *source = build->program->source;
    struct karel_listing listing = {.name = source->name, .source = source->text, .written_in_c = true};
    parts_load((struct karel_parts){parts[CODE], parts[ABOUT], &listing, run_afresh}, setup, false);
    read_lines(&object, (char *)parts[MAIN] - object_definition(&object, part_names[MAIN])->offset, &setup->program);
}
