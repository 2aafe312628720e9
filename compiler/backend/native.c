#include "compiler/backend/native.h"

#include "compiler/backend/headers.h"
#include "compiler/emit/c_text.h"
#include "compiler/os/process.h"
#include "runtime/base/stream.h"
#include "runtime/os/embed.h"
#include "runtime/os/files.h"
#include "runtime/os/system.h"
#include "runtime/text/messages.h"

#include <math.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

EMBED(runtime_object, "libkarel.o");

enum { SECONDS_BEFORE_NOTICE = 1 };

/* The time that gcc -O2 takes grows faster than the size of a function. Past these numbers of ops, regions are left
 * as they are, which is still faster than under libtcc. */
enum { LARGEST_POLISHED = 1400, MOST_POLISHED = 5000 };

/* For the same reason, the commands in a longer file of C stay calls. */
enum { LARGEST_INLINED_C = 32 * 1024 };

typedef ARRAY(const char *) Command;

/* The units are compiled side by side, and then linked. */
typedef struct {
    Arena *arena;
    Diagnostics *diagnostics;
    const char *folder;
    ARRAY(Child) children;
    Command link;
    double notice_at;
    bool failed;
} Workshop;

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
    fputs("0};\nconst struct { const char *texts[5]; const int *sites; int count, nesting; void (*main)(void); } "
          "karel_listing "
          "= {{\n",
          out);
    write_text_field(out, file_base_name(program->source->name));
    write_text_field(out, program->source->text);
    write_text_field(out, program->tints);
    write_text_field(out, program->c_source ? program->c_source->text : NULL);
    write_text_field(out, build->world);
    fprintf(out, "}, %s, %d, %d, %s};\n", program->written_in_c ? "0" : "sites", program->site_count, program->nesting,
            build->inlined ? "karel_headless_main" : "0");
    return stream_close(&stream, arena);
}

static void add_words(Workshop *shop, Command *command, const char *const *words)
{
    for (; *words; words++)
        ARRAY_PUSH(shop->arena, *command, *words);
}

/* As in make, CC may be a command with arguments. */
static Command compiler_command(Workshop *shop)
{
    Command command = {0};
    const char *chosen = getenv("CC");
    char *words = arena_printf(shop->arena, "%s", chosen && chosen[strspn(chosen, " \t")] ? chosen : "cc");
    for (char *rest = NULL, *word = strtok_r(words, " \t", &rest); word; word = strtok_r(NULL, " \t", &rest))
        ARRAY_PUSH(shop->arena, command, word);
    return command;
}

static void start(Workshop *shop, Command command)
{
    ARRAY_PUSH(shop->arena, command, NULL);
    Child child;
    if (shop->failed)
        return;
    if (child_start(&child, command.items, shop->folder)) {
        ARRAY_PUSH(shop->arena, shop->children, child);
        return;
    }
    shop->failed = !report_file_error(shop->diagnostics, command.items[0], _("cannot start the C compiler: %s"));
    report_help(shop->diagnostics, _("executables need one: install gcc or clang, or name yours in CC"));
}

static void start_unit(Workshop *shop, const char *name, const char *text, const char *const *flags)
{
    const char *source = put_text(shop, arena_printf(shop->arena, "%s.c", name), text);
    const char *object = arena_printf(shop->arena, "%s/%s.o", shop->folder, name);
    Command command = compiler_command(shop);
    add_words(shop, &command, flags);
    add_words(shop, &command, (const char *[]){"-isystem", shop->folder, "-c", source, "-o", object, NULL});
    start(shop, command);
    ARRAY_PUSH(shop->arena, shop->link, object);
}

static const char INCLUDES[] = "#include <karel.h>\n#include <karel_engine.h>\n";

/* The state is stored and loaded again all the time. That is quickest through a register, a field at a time, and with
 * small procedures inlined. */
#define INLINED_FLAGS "-O2", "-fPIC", "-fno-tree-slp-vectorize", "--param=max-inline-insns-auto=200"

static void finish_children(Workshop *shop, const Source *source)
{
    ARRAY_EACH (Child, child, shop->children) {
        if (!child_wait(child, shop->notice_at)) {
            fprintf(stderr, "karelc: %s\n", _("the C compiler is still at work on the executable…"));
            child_wait(child, shop->notice_at = INFINITY);
        }
        if (!child->succeeded && !shop->failed && !system_interrupted())
            report_error(shop->diagnostics, (Span){.source = source},
                         _("the C compiler, %s, could not build this program"), shop->link.items[0]);
        shop->failed |= !child->succeeded || system_interrupted();
    }
    shop->children.count = 0;
}

/* The user's C is compiled as karelc decoded it, under its own name, and finds its own headers beside it. That is done
 * plainly first, so that its errors are not buried in our macros. */
static void start_users_c(Workshop *shop, const Build *build)
{
    const Source *source = build->program->source;
    const char *name = source->name;
    const char *folder = arena_printf(shop->arena, "%.*s.", (int)(file_base_name(name) - name), name);
    const char *text =
        arena_printf(shop->arena, "#line 1 %s\n%s\n", c_string(shop->arena, name, strchr(name, '\0')), source->text);
    start_unit(shop, "program", text, (const char *[]){"-iquote", folder, build->debug ? "-g" : "-O2", NULL});
    if (build->debug || source->end - source->text > LARGEST_INLINED_C)
        return;
    finish_children(shop, source);
    shop->link.count--; /* The inlined object takes its place. */
    start_unit(shop, "inlined", arena_printf(shop->arena, "%s%s%s", header_settings_for_c(), INCLUDES, text),
               (const char *[]){"-iquote", folder, "-w", INLINED_FLAGS, NULL});
}

static void start_regions(Workshop *shop, const Emitted *code)
{
    Stream polished;
    Stream rough;
    fputs(INCLUDES, stream_open(&polished));
    fputs(INCLUDES, stream_open(&rough));
    int ops = 0;
    ARRAY_EACH (const RegionText, region, code->regions) {
        bool affordable = region->ops <= LARGEST_POLISHED && ops + region->ops <= MOST_POLISHED;
        ops += affordable ? region->ops : 0;
        fputs(region->text, affordable ? polished.file : rough.file);
    }
    const char *texts[] = {stream_close(&polished, shop->arena), stream_close(&rough, shop->arena)};
    if (strcmp(texts[0], INCLUDES) != 0)
        start_unit(shop, "regions", texts[0], (const char *[]){"-w", "-O2", NULL});
    if (strcmp(texts[1], INCLUDES) != 0)
        start_unit(shop, "large_regions", texts[1], (const char *[]){"-w", NULL});
}

static void start_generated_c(Workshop *shop, const Build *build)
{
    start_regions(shop, &build->code);
    /* Nothing but calls, which optimising would only take time over. */
    start_unit(shop, "watched", arena_printf(shop->arena, "%s%s%s", header_settings(false), INCLUDES, build->code.text),
               (const char *[]){"-w", build->debug ? "-g" : NULL, NULL});
    static const char renames[] = "#define karel_main karel_headless_main\n#define karel_about karel_headless_about\n";
    if (build->inlined)
        start_unit(shop, "headless",
                   arena_printf(shop->arena, "%s%s%s%s", header_settings(true), renames, INCLUDES, build->code.text),
                   (const char *[]){"-w", INLINED_FLAGS, NULL});
}

static Executable build_in(Workshop *shop, const Build *build)
{
    const char *output = arena_printf(shop->arena, "%s/program", shop->folder);
    shop->link = compiler_command(shop);
    put_text(shop, "karel.h", header_text());
    put_text(shop, "karel_engine.h", engine_header_text());
    (build->program->written_in_c ? start_users_c : start_generated_c)(shop, build);
    start_unit(shop, "listing", listing_c(shop->arena, build), (const char *[]){"-w", NULL});
    const char *runtime = put_file(shop, "libkarel.o", runtime_object, (size_t)(runtime_object_end - runtime_object));
    finish_children(shop, build->program->source);
    add_words(shop, &shop->link, (const char *[]){runtime, "-lm", "-o", output, NULL});
    start(shop, shop->link);
    finish_children(shop, build->program->source);

    Executable executable = {0};
    executable.bytes = shop->failed ? NULL : file_read(shop->arena, output, SIZE_MAX / 2, &executable.size);
    if (!shop->failed && !executable.bytes)
        report_file_error(shop->diagnostics, output, _("cannot read this file: %s"));
    return executable;
}

Executable build_executable(const Build *build, Diagnostics *diagnostics)
{
    system_catch_interrupts(NULL);
    Workshop shop = {diagnostics->arena, diagnostics, .notice_at = system_seconds() + SECONDS_BEFORE_NOTICE};
    if (!scratch_folder_create(shop.arena, &shop.folder)) {
        report_file_error(diagnostics, shop.folder, _("cannot make a temporary folder: %s"));
        return (Executable){0};
    }
    Executable executable = build_in(&shop, build);
    scratch_folder_remove(shop.folder);
    return executable;
}
