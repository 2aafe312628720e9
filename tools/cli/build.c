#include "tools/cli/commands.h"

#include "compiler/c/c.h"
#include "compiler/os/toolchain.h"
#include "runtime/run/report.h"

/* gcc takes tens of seconds over a larger program, and its code is then no faster than libtcc's. */
enum { MOST_SITES_FOR_CC = 10000 };

/* With the compiler, if there is one. Returns no bytes after an error or Ctrl-C, and leaves no file behind. */
static Bytes build_executable(const Build *build, CCompiler compiler, Diagnostics *diagnostics)
{
    system_catch_interrupts();
    Bytes executable =
        compiler.words ? build_with_cc(build, compiler, diagnostics) : build_standalone(build, diagnostics);
    return system_interrupted() ? (Bytes){0} : executable;
}

static bool refuse_debugging(const Source *source, const BuildOptions *options, Diagnostics *diagnostics)
{
    if (!options->debug || c_compiler_find(diagnostics->arena).words)
        return false;
    report_error(diagnostics, (Span){.source = source}, _("-g needs a C compiler, and there is none"));
    report_help(diagnostics, _("install gcc or clang, or name yours in CC"));
    return true;
}

/* It has no text after an error. */
static Build load_c(const Compilation *compilation, const BuildOptions *options, Diagnostics *diagnostics)
{
    Program *program = ARENA_NEW(diagnostics->arena, Program, 1);
    program->source = source_load(compilation->path, compilation->encoding, diagnostics);
    Build build = {program, .debug = options->debug};
    if (program->source && !refuse_debugging(program->source, options, diagnostics))
        build.text = c_prepare(program->source, diagnostics);
    return build;
}

static Bytes build_from_c(const Compilation *compilation, const BuildOptions *options, const RunOptions *run,
                          Setup *setup)
{
    Diagnostics *diagnostics = &setup->diagnostics;
    Build build = load_c(compilation, options, diagnostics);
    const World *world = run->world ? setup_read_any_world(run->world, run, diagnostics) : NULL;
    build.world = world ? world_text(setup->arena, world) : NULL;
    if (diagnostics->errors)
        return (Bytes){0};
    system_catch_interrupts();
    Bytes executable = c_build_with_cc(&build, diagnostics);
    if (!executable.start && !diagnostics->errors && !system_interrupted())
        executable = c_build_alone(&build, diagnostics);
    return system_interrupted() ? (Bytes){0} : executable;
}

static Bytes build_with_libtcc(Tree *tree, const Sites *sites, GenerateOptions style, Setup *setup,
                               Diagnostics *diagnostics)
{
    style.for_libtcc = true;
    Build build = generate_units(setup->arena, tree, sites, &setup->program, style);
    return build_executable(&build, (CCompiler){0}, diagnostics);
}

/* A compiler that is merely on the path may lack the C library's files, or be for another processor. That is no reason
 * to do worse than with none. */
static Bytes build_from_tree(Tree *tree, const Compilation *compilation, const BuildOptions *options, Setup *setup)
{
    Diagnostics *diagnostics = &setup->diagnostics;
    CCompiler compiler = c_compiler_find(setup->arena);
    if (refuse_debugging(tree->source, options, diagnostics))
        return (Bytes){0};
    Sites sites = compile_sites(tree, setup, true);
    GenerateOptions style = {.optimise = compilation->optimise != OPTIMISE_OFF, .debug = options->debug};
    bool essential = compiler.named || options->debug;
    Diagnostics unheard = {.arena = setup->arena};
    if (compiler.words && !essential && sites.tables.site_count > MOST_SITES_FOR_CC) {
        Bytes executable = build_with_libtcc(tree, &sites, style, setup, &unheard);
        if (executable.start || system_interrupted())
            return executable;
    }
    if (compiler.words) {
        Build build = generate_units(setup->arena, tree, &sites, &setup->program, style);
        Bytes executable = build_executable(&build, compiler, essential ? diagnostics : &unheard);
        if (executable.start || essential || system_interrupted())
            return executable;
    }
    Bytes executable = build_with_libtcc(tree, &sites, style, setup, diagnostics);
    if (executable.start && compiler.words) {
        report_warning(diagnostics, (Span){.source = tree->source},
                       _("the C compiler, %s, failed, so karelc built the executable without it"), compiler.words[0]);
        report_help(diagnostics, _("it does the same, but may run more slowly"));
    }
    return executable;
}

/* A folder, a device or a stream. */
static bool is_no_file(Arena *arena, const char *path)
{
    if (!*file_base_name(path) || file_kind(path) == FILE_FOLDER)
        return true;
    Destination destination;
    if (!file_find_destination(arena, path, &destination))
        return false;
    return destination.descriptor >= 0 || destination.in_place;
}

/* Windows runs a file only if its name has the ending. */
static const char *executable_path(Arena *arena, const char *path)
{
    const char *ending = toolchain.executable_ending;
    return file_has_ending(path, ending) || is_no_file(arena, path) ? path : arena_printf(arena, "%s%s", path, ending);
}

/* To a C compiler these endings would ask for something that karelc does not make. */
static bool refuse_ending(const char *path, Diagnostics *diagnostics)
{
    static const char *const endings[] = {".o", ".obj", ".s", ".asm", ".a", ".so", ".lib", ".dll", ".i", ".h", ".cpp"};
    for (int i = 0; i < COUNT_OF(endings); i++)
        if (file_has_ending(path, endings[i])) {
            report_error(diagnostics, span_of_file(diagnostics->arena, path),
                         _("karelc makes an executable or C, and no file of the kind '%s'"), endings[i]);
            report_help(diagnostics, _("leave the ending out for an executable, or write .c for C"));
            return true;
        }
    return false;
}

static void warn_of_misleading_name(const char *path, Diagnostics *diagnostics)
{
    if (*toolchain.executable_ending)
        return;
    Span span = span_of_file(diagnostics->arena, path);
    if (file_has_ending(path, ".exe")) {
        report_warning(diagnostics, span, _("this is a Linux program, which Windows cannot run"));
        report_help(diagnostics, _("for Windows, build it there with karelc.exe"));
    } else if (file_ends_in(path, ENDING_HTML)) {
        report_warning(diagnostics, span, _("this is a Linux program, not a web page"));
        report_help(diagnostics, _("--gif makes an animation that a browser can show"));
    }
}

static void produce(const Compilation *compilation, const BuildOptions *build, const RunOptions *options,
                    const Output *output, Setup *setup)
{
    Diagnostics *diagnostics = &setup->diagnostics;
    Tree *tree = language_of_file(compilation->path) == IN_C ? NULL : compile_tree(compilation, setup);
    if (tree && options->world)
        tree->world = setup_read_world(options->world, tree->language, options, diagnostics);
    if (diagnostics->errors || (tree && build->check))
        return;
    if (tree && output->kind == OUTPUT_C) {
        GenerateOptions style = {
            .optimise = compilation->optimise >= OPTIMISE_ON, .debug = build->debug, .counted = build->counted};
        const char *text = generate_file(setup->arena, tree, style);
        output_write(output, text_bytes(text), diagnostics);
    } else if (build->check || output_check(output, diagnostics)) {
        Bytes executable =
            tree ? build_from_tree(tree, compilation, build, setup) : build_from_c(compilation, build, options, setup);
        if (executable.start && !build->check && output_write(output, executable, diagnostics))
            warn_of_misleading_name(output->path, diagnostics);
    }
}

static int conclude(Setup *setup, bool json)
{
    const Program *program = &setup->program;
    int status = system_interrupted() ? STATUS_INTERRUPTED : STATUS_SUCCESS;
    diagnostics_print(&setup->diagnostics, stderr);
    if (setup->diagnostics.errors) {
        Result result = result_of_errors(setup->arena, program, &setup->diagnostics);
        status = report_result(&result, &setup->diagnostics, json, stdout);
    } else {
        if (json && status == STATUS_SUCCESS) {
            const char *language = program->source ? language_names[program->language] : NULL;
            json_t *memory = json_of_memory(program->source ? program->memory : NO_MEMORY);
            json_t *diagnostics = json_of_diagnostics(&setup->diagnostics);
            json_print(json_pack("{ss? so so}", "language", language, "memory", memory, "diagnostics", diagnostics),
                       stdout);
        }
        status = finish_output(stdout, status);
    }
    setup_free(setup);
    return status;
}

int build_output(const Compilation *compilation, const BuildOptions *build, const RunOptions *options)
{
    Setup *setup = setup_new();
    Paths inputs = {0};
    ARRAY_PUSH(setup->arena, inputs, compilation->path);
    ARRAY_PUSH(setup->arena, inputs, options->world);
    OutputKind kind = build->emit_c || language_of_file(build->output) == IN_C ? OUTPUT_C : OUTPUT_EXECUTABLE;
    const char *path = build->output ? build->output : "-";
    Output output =
        output_new(kind == OUTPUT_C ? path : executable_path(setup->arena, path), kind, inputs, options->force);
    if (kind == OUTPUT_C || !refuse_ending(path, &setup->diagnostics))
        produce(compilation, build, options, &output, setup);
    bool printed = output.stream && !build->check && !setup->diagnostics.errors;
    return conclude(setup, options->json && !printed);
}

typedef struct {
    Loader loader; /* first, so that a Loader leads back here */
    const Build *build;
    const Diagnostics *warnings;
} CLoader;

static void load_c_in_memory(const Loader *loader, Setup *setup, bool watched)
{
    (void)watched;
    const CLoader *self = (const CLoader *)loader;
    diagnostics_append(&setup->diagnostics, self->warnings);
    c_build_in_memory(self->build, setup);
}

int build_and_run_c(const Compilation *compilation, const BuildOptions *build, const RunOptions *options,
                    const char *const *arguments)
{
    Setup *setup = setup_new();
    Diagnostics *diagnostics = &setup->diagnostics;
    Build loaded = load_c(compilation, build, diagnostics);
    system_catch_interrupts();
    Bytes executable = loaded.text ? c_build_with_cc(&loaded, diagnostics) : (Bytes){0};
    if (executable.start) {
        diagnostics_print(diagnostics, stderr);
        process_become(executable.start, executable.size, arguments);
        *diagnostics = (Diagnostics){.arena = setup->arena};
        report_file_error(diagnostics, compilation->path, _("cannot start the built program: %s"));
    }
    if (diagnostics->errors || system_interrupted())
        return conclude(setup, options->json);
    CLoader loader = {{.load = load_c_in_memory}, &loaded, diagnostics};
    int status = session_run(&loader.loader, options, compilation->path);
    setup_free(setup);
    return status;
}
