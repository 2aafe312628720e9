#include "compiler/backend/native.h"

#include "compiler/backend/headers.h"
#include "compiler/emit/c_text.h"
#include "compiler/os/process.h"
#include "runtime/base/stream.h"
#include "runtime/os/embed.h"
#include "runtime/os/files.h"
#include "runtime/os/system.h"
#include "runtime/text/messages.h"

#include <errno.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

EMBED(runtime_object, "libkarel.o");

enum { SECONDS_BEFORE_NOTICE = 1 };

typedef struct {
    Arena *arena;
    Diagnostics *diagnostics;
    const char *folder;
    ARRAY(const char *) command;
    bool failed;
} Workshop;

static void add_argument(Workshop *shop, const char *argument)
{
    ARRAY_PUSH(shop->arena, shop->command, argument);
}

static const char *put_file(Workshop *shop, const char *name, const char *bytes, size_t size)
{
    const char *path = arena_printf(shop->arena, "%s/%s", shop->folder, name);
    if (!shop->failed && !file_write(path, bytes, size, false))
        shop->failed = !report_file_error(shop->diagnostics, path, _("cannot write this file: %s"));
    return path;
}

static const char *put_text(Workshop *shop, const char *name, const char *text)
{
    return put_file(shop, name, text, strlen(text));
}

static void write_text_field(FILE *out, const char *text)
{
    if (text)
        c_write_string(out, text, strchr(text, '\0'));
    fputs(text ? ",\n" : "0,\n", out);
}

/* Defines the karel_listing of runtime/run/program.h. */
static const char *listing_c(Arena *arena, const Build *build)
{
    const Program *program = build->program;
    Stream stream;
    FILE *out = stream_open(&stream);
    fputs("void karel_headless_main(void);\nstatic const int sites[] = {\n", out);
    for (const Site *site = program->sites; site && site < program->sites + program->site_count; site++)
        fprintf(out, "%d,%d,%d,%d,%d,\n", site->offset, site->length, site->line, site->c_line, site->flags);
    fputs("0};\nconst struct { const char *texts[5]; const int *sites; int count; void (*main)(void); } karel_listing "
          "= {{\n",
          out);
    write_text_field(out, file_base_name(program->source->name));
    write_text_field(out, program->source->text);
    write_text_field(out, program->tints);
    write_text_field(out, program->c_source ? program->c_source->text : NULL);
    write_text_field(out, build->world);
    fprintf(out, "}, %s, %d, %s};\n", program->written_in_c ? "0" : "sites", program->site_count,
            build->headless_c ? "karel_headless_main" : "0");
    return stream_close(&stream, arena);
}

/* The user's C is compiled as karelc decoded it, under its own name, and finds its own headers beside it. */
static void add_users_c(Workshop *shop, const Source *source)
{
    const char *name = source->name;
    add_argument(shop, "-iquote");
    add_argument(shop, arena_printf(shop->arena, "%.*s.", (int)(file_base_name(name) - name), name));
    add_argument(shop, put_text(shop, "program.c",
                                arena_printf(shop->arena, "#line 1 %s\n%s\n",
                                             c_string(shop->arena, name, strchr(name, '\0')), source->text)));
}

static void add_generated_c(Workshop *shop, const Build *build)
{
    /* The window is in no hurry, and gcc is several times quicker when it does not optimise. */
    const char *unhurried = build->headless_c ? "#if !defined __clang__\n#pragma GCC optimize \"O0\"\n#endif\n" : "";
    add_argument(shop, "-w");
    add_argument(shop, "-fno-tree-slp-vectorize"); /* Fields stored together are slow to load apart. */
    add_argument(shop,
                 put_text(shop, "watched.c",
                          arena_printf(shop->arena, "%s%s%s", unhurried, header_settings(false), build->watched_c)));
    if (build->headless_c)
        add_argument(
            shop,
            put_text(shop, "headless.c",
                     arena_printf(
                         shop->arena,
                         "%s#define karel_main karel_headless_main\n#include <karel.h>\n#include <karel_engine.h>\n%s",
                         header_settings(build->inlined), build->headless_c)));
}

static void prepare(Workshop *shop, const Build *build, const char *output)
{
    /* As in make, CC may be a command with arguments. */
    char *compiler = arena_printf(shop->arena, "%s", getenv("CC") ? getenv("CC") : "");
    for (char *rest = NULL, *word = strtok_r(compiler, " \t", &rest); word; word = strtok_r(NULL, " \t", &rest))
        add_argument(shop, word);
    if (shop->command.count == 0)
        add_argument(shop, "cc");
    add_argument(shop, build->debug ? "-g" : "-O2");
    add_argument(shop, arena_printf(shop->arena, "-I%s", shop->folder));
    put_text(shop, "karel.h", header_text());
    put_text(shop, "karel_engine.h", engine_header_text());
    if (build->program->written_in_c)
        add_users_c(shop, build->program->source);
    else
        add_generated_c(shop, build);
    add_argument(shop, put_text(shop, "listing.c", listing_c(shop->arena, build)));
    add_argument(shop, put_file(shop, "libkarel.o", runtime_object, (size_t)(runtime_object_end - runtime_object)));
    add_argument(shop, "-lm");
    add_argument(shop, "-o");
    add_argument(shop, output);
    add_argument(shop, NULL);
}

static bool run_compiler(const Workshop *shop, const Source *source)
{
    const char *compiler = shop->command.items[0];
    Child child;
    if (!child_start(&child, shop->command.items, shop->folder)) {
        report_file_error(shop->diagnostics, compiler, _("cannot start the C compiler: %s"));
        report_help(shop->diagnostics, _("executables need one: install gcc or clang, or name yours in CC"));
        return false;
    }
    if (!child_wait(&child, SECONDS_BEFORE_NOTICE)) {
        fprintf(stderr, "karelc: %s\n", _("the C compiler is still at work on the executable…"));
        child_wait(&child, -1);
    }
    return !system_interrupted() &&
           (child.succeeded || report_error(shop->diagnostics, (Span){.source = source},
                                            _("the C compiler, %s, could not build this program"), compiler));
}

Executable build_executable(const Build *build, Diagnostics *diagnostics)
{
    Executable executable = {0};
    system_catch_interrupts(NULL);
    Workshop shop = {.arena = diagnostics->arena, .diagnostics = diagnostics};
    if (!scratch_folder_create(shop.arena, &shop.folder)) {
        report_file_error(diagnostics, shop.folder, _("cannot make a temporary folder: %s"));
        return executable;
    }
    const char *output = arena_printf(shop.arena, "%s/program", shop.folder);
    prepare(&shop, build, output);
    if (!shop.failed && run_compiler(&shop, build->program->source)) {
        executable.bytes = file_read(shop.arena, output, SIZE_MAX / 2, &executable.size);
        if (!executable.bytes)
            report_file_error(diagnostics, output, _("cannot read this file: %s"));
    }
    scratch_folder_remove(shop.folder);
    return executable;
}
