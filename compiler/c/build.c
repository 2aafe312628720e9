#include "compiler/c/build.h"

#include "compiler/backend/parts.h"
#include "compiler/c/load.h"
#include "compiler/c/messages.h"
#include "compiler/c/tokens.h"
#include "runtime/os/system.h"
#include "runtime/text/messages.h"

#include <string.h>

static void find_own_names(Arena *arena, Build *build)
{
    CTokens tokens = c_tokens(arena, build->program->source);
    ARRAY_EACH (CName *, name, tokens.names)
        if ((*name)->kind == NAME_FUNCTION || (*name)->kind == NAME_VARIABLE)
            ARRAY_PUSH(arena, build->own_names, (*name)->definition->text);
}

Bytes c_build_with_cc(const Build *build, Diagnostics *diagnostics)
{
    Arena *arena = diagnostics->arena;
    CCompiler compiler = c_compiler_find(arena);
    if (!compiler.words)
        return (Bytes){0};
    Stream stream = {0};
    Build logged = *build;
    logged.log = &stream;
    find_own_names(arena, &logged);
    Diagnostics of_compiler = {.arena = arena};
    Diagnostics of_program = {.arena = arena};
    diagnostics_append(&of_program, diagnostics);
    Bytes executable = build_with_cc(&logged, compiler, &of_compiler);
    const char *log = stream_close(&stream, arena);
    if (system_interrupted())
        return (Bytes){0};
    if (c_report_what_is_known(build->program->source, &(CReport){log, .failed = !executable.start}, &of_program) ||
        executable.start) {
        *diagnostics = of_program;
    } else if (compiler.named || build->debug) {
        fputs(log, stderr);
        diagnostics_append(diagnostics, &of_compiler);
    }
    return of_program.errors ? (Bytes){0} : executable;
}

void c_report_libtcc_log(const Source *source, const char *log, bool failed, Diagnostics *diagnostics)
{
    if (c_prepare(source, diagnostics))
        c_report(source, &(CReport){log, .failed = failed}, diagnostics);
}

const Source *migrate_c(Arena *arena, const Source *source)
{
    const char *text = c_prepare(source, &(Diagnostics){.arena = arena});
    return text ? source_of_text(arena, source->name, text) : source;
}

Bytes c_build_alone(const Build *build, Diagnostics *diagnostics)
{
    Stream log = {0};
    CJob job = {source_of_text(diagnostics->arena, build->program->source->name, build->text),
                .listing = listing_c(diagnostics->arena, build), .log = &log};
    Arena *scratch = arena_new();
    const char *folder = scratch_folder(scratch, diagnostics);
    ObjectFile object;
    bool compiled = folder && c_object_compile(&object, &job, folder, diagnostics);
    arena_free(scratch);
    c_report(build->program->source, &(CReport){stream_close(&log, diagnostics->arena), .failed = !compiled},
             diagnostics);
    return compiled && !diagnostics->errors ? link_into_template(&object, diagnostics) : (Bytes){0};
}

void c_build_in_memory(const Build *build, Setup *setup)
{
    const Source *source = build->program->source;
    Stream log = {0};
    const LoadedC *loaded =
        c_load(&(CJob){source_of_text(setup->arena, source->name, build->text), .log = &log}, &setup->diagnostics);
    c_report(source, &(CReport){stream_close(&log, setup->arena), .failed = !loaded}, &setup->diagnostics);
    if (!loaded)
        return;
    struct karel_parts parts = loaded->parts;
    parts.listing = &(struct karel_listing){.name = source->name, .source = source->text, .written_in_c = true};
    parts_load(parts, setup, false);
    setup->program.lines = loaded->lines.items;
    setup->program.line_count = loaded->lines.count;
}
