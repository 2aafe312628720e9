/* Builds executables with the system's C compiler. */
#include "compiler/backend/parts.h"
#include "compiler/emit/c_text.h"
#include "runtime/os/files.h"
#include "runtime/os/system.h"

#include <math.h>
#include <stdint.h>
#include <stdlib.h>

static void remove_folder(void *path)
{
    scratch_folder_remove(path);
}

const char *scratch_folder(Arena *arena, Diagnostics *diagnostics)
{
    const char *folder = NULL;
    if (!scratch_folder_create(diagnostics->arena, &folder)) {
        report_file_error(diagnostics, folder, _("cannot make a temporary folder: %s"));
        return NULL;
    }
    arena_defer(arena, remove_folder, (void *)folder);
    return folder;
}

const char *scratch_put(const char *folder, const char *name, Bytes bytes, Diagnostics *diagnostics)
{
    const char *path = folder_path(diagnostics->arena, folder, name);
    if (file_write(path, bytes.start, bytes.size, false))
        return path;
    report_file_error(diagnostics, path, _("cannot write this file: %s"));
    return NULL;
}

static void write_text_field(Stream *out, const char *field, const char *text)
{
    if (!text)
        return;
    stream_printf(out, ".%s = ", field);
    c_write_string(out, text, strchr(text, '\0'));
    stream_put(out, ",\n");
}

const char *listing_c(Arena *arena, const Build *build)
{
    const Program *program = build->program;
    Stream out = {0};
    stream_put(&out, "const struct karel_listing karel_listing = {\n");
    write_text_field(&out, "name", file_base_name(program->source->name));
    write_text_field(&out, "source", program->source->text);
    write_text_field(&out, "tints", program->tints);
    write_text_field(&out, "c_source", program->c_source ? program->c_source->text : NULL);
    write_text_field(&out, "world", build->world);
    stream_printf(&out, ".written_in_c = %d, .plain = %d};\n", build->text != NULL, build->plain);
    return stream_close(&out, arena);
}

enum { SECONDS_BEFORE_NOTICE = 1 };

/* The time that gcc -O2 takes grows faster than the size of a function, so in a longer file commands stay calls. */
enum { LARGEST_INLINED_C = 32 * 1024 };

/* The units are compiled side by side, and then linked. */
typedef struct {
    Arena *arena;
    Diagnostics *diagnostics;
    CCompiler compiler;
    const char *folder;
    Stream *log;
    ARRAY(Child) children;
    Texts link;
    double notice_at;
    bool failed;
} Builder;

static const char BLANKS[] = " \t";

/* As in make, CC may be a command with arguments. */
CCompiler c_compiler_find(Arena *arena)
{
    const char *const *named = split_words(arena, getenv("CC"), BLANKS);
    if (*named)
        return (CCompiler){named, true};
    for (const char *const *name = toolchain.compilers; *name; name++)
        if (program_is_on_path(arena, *name))
            return (CCompiler){split_words(arena, *name, BLANKS), false};
    return (CCompiler){0};
}

static const char *put_file(Builder *builder, const char *name, Bytes bytes)
{
    const char *path = builder->failed ? NULL : scratch_put(builder->folder, name, bytes, builder->diagnostics);
    builder->failed = !path;
    return path;
}

static void add_words(Builder *builder, Texts *command, const char *const *words)
{
    texts_add_all(builder->arena, command, texts_of(words));
}

static const char *log_path(const Builder *builder, int child)
{
    return builder->log ? arena_printf(builder->arena, "%s/%d.log", builder->folder, child) : NULL;
}

static void read_log(const Builder *builder, int child)
{
    Bytes text = builder->log ? read_bytes(builder->arena, log_path(builder, child)) : (Bytes){0};
    if (text.start)
        stream_write(builder->log, text.start, text.size);
}

static void start(Builder *builder, Texts command)
{
    ARRAY_PUSH(builder->arena, command, NULL);
    Child child;
    if (builder->failed)
        return;
    if (child_start(&child, command.items, builder->folder, log_path(builder, builder->children.count))) {
        ARRAY_PUSH(builder->arena, builder->children, child);
        return;
    }
    builder->failed = !report_file_error(builder->diagnostics, command.items[0], _("cannot start the C compiler: %s"));
    report_help(builder->diagnostics, _("install gcc or clang, or name yours in CC"));
}

static void start_unit(Builder *builder, const char *name, const char *text, const char *const *flags)
{
    const char *source = put_file(builder, arena_printf(builder->arena, "%s.c", name), text_bytes(text));
    const char *object = arena_printf(builder->arena, "%s/%s.o", builder->folder, name);
    Texts command = texts_of(builder->compiler.words);
    add_words(builder, &command, flags);
    add_words(builder, &command, (const char *[]){"-isystem", builder->folder, "-c", source, "-o", object, NULL});
    start(builder, command);
    ARRAY_PUSH(builder->arena, builder->link, object);
}

static const char INCLUDES[] = "#include <karel.h>\n#include <karel_engine.h>\n";

static const char INLINING[] =
    "extern volatile int karel_last_site;\n"
    "static inline int karel_noted(int site) { karel_last_site = site; return site; }\n"
    "#define KAREL_DO(command) karel_inline_##command(karel_noted(KAREL_SITE))\n#include <karel_rules.h>\n";

/* The state is stored and loaded again all the time. That is quickest through a register, a field at a time, and with
 * small procedures inlined. */
#define INLINED_FLAGS "-O2", "-fPIC", "-fno-tree-slp-vectorize", "--param=max-inline-insns-auto=200"

static void finish_children(Builder *builder, const Source *source)
{
    ARRAY_EACH (Child, child, builder->children) {
        if (!child_wait(child, builder->notice_at)) {
            fprintf(stderr, "karelc: %s\n", _("the C compiler is still at work on the executable…"));
            child_wait(child, builder->notice_at = INFINITY);
        }
        read_log(builder, (int)(child - builder->children.items));
        if (!child->succeeded && !builder->failed && !system_interrupted())
            report_error(builder->diagnostics, (Span){.source = source},
                         _("the C compiler, %s, could not build this program"), builder->link.items[0]);
        builder->failed |= !child->succeeded || system_interrupted();
    }
    builder->children.count = 0;
}

/* A program does what it would do through libtcc. With tail calls, recursion without end would become a loop. clang
 * drops some loops that never end, and gcc takes `i > 0` to hold for ever while i doubles. */
#define USERS_FLAGS "-fno-optimize-sibling-calls", "-fno-finite-loops", "-fwrapv", "-fno-strict-aliasing"

/* karelc has warnings of its own for these, which leave right programs alone. */
#define WARNING_FLAGS "-Wall", "-Wno-unused", "-Wno-parentheses", "-Wno-return-type", "-Wno-empty-body"

/* An optimiser may do anything with a null pointer or a division by zero. These flags check for both, and call the two
 * functions below with the place. The margin lies between the program's arrays and the runtime's variables. */
#define CHECKING_FLAGS "-fsanitize=null,integer-divide-by-zero", "-fno-sanitize-recover=all"

static const char CHECKS[] =
    "char karel_margin[2048] = {1};\n"
    "struct place { const char *file; int line; };\n"
    "void karel_null_pointer(int), karel_division_by_zero(int);\n"
    "void __ubsan_handle_type_mismatch_v1_abort(struct place *at) { karel_null_pointer(at->line); }\n"
    "void __ubsan_handle_divrem_overflow_abort(struct place *at) { karel_division_by_zero(at->line); }\n";

/* A program's own free() or write() would take the place of the C library's, in the runtime too. So the linker gets
 * other names, except for those that it looks for. gdb would show them, so not with -g. */
static const char *renamings(Arena *arena, const Build *build)
{
    Stream text = {0};
    stream_put(&text, "#pragma GCC diagnostic ignored \"-Wpragmas\"\n");
    ARRAY_EACH (const char *, name, build->own_names)
        if (!build->debug && !strstr(" main karel_main karel_about karel_code ", arena_printf(arena, " %s ", *name)))
            stream_printf(&text, "#pragma redefine_extname %s karel_own_%s\n", *name, *name);
    /* These would end the process before the run is judged. */
    for (const char *const *name = (const char *[]){"exit", "_Exit", "_exit", "quick_exit", NULL}; *name; name++)
        if (!texts_have(build->own_names, *name))
            stream_printf(&text, "#pragma redefine_extname %s karel_exit\n", *name);
    return stream_close(&text, arena);
}

/* A program may have a karel_face() of its own, as the rules that would be inlined do. */
static bool clashes_with_rules(Arena *arena, const Build *build)
{
    ARRAY_EACH (const char *, name, build->own_names)
        if (starts_with(*name, "karel_") && strstr(carried.rules_h, arena_printf(arena, " %s(", *name)))
            return true;
    return false;
}

/* The user's C is compiled as karelc decoded it, under its own name, and finds its own headers beside it. That is done
 * plainly first, so that its errors are not buried in our macros. */
static void start_users_c(Builder *builder, const Build *build)
{
    const Source *source = build->program->source;
    const char *name = source->name;
    const char *folder = file_folder(builder->arena, name);
    /* clang renames what is defined below the pragma, and gcc what is above it, except for the first definition. */
    const char *renamed = renamings(builder->arena, build);
    const char *text = arena_printf(builder->arena, "char karel_first = 1;\n%s#line 1 %s\n%s\n\n%s", renamed,
                                    c_string(builder->arena, name, strchr(name, '\0')), build->text, renamed);
    bool inlined =
        !build->debug && source->end - source->text <= LARGEST_INLINED_C && !clashes_with_rules(builder->arena, build);
    const char *const *flags = build->debug ? (const char *[]){"-g", "-fwrapv", NULL}
                                            : (const char *[]){"-O2", USERS_FLAGS, CHECKING_FLAGS, NULL};
    Texts first = {0};
    add_words(builder, &first, (const char *[]){"-iquote", folder, WARNING_FLAGS, NULL});
    add_words(builder, &first, flags);
    ARRAY_PUSH(builder->arena, first, NULL);
    start_unit(builder, "program", text, first.items);
    if (!inlined)
        return;
    finish_children(builder, source);
    builder->link.count--; /* The inlined object takes its place. */
    start_unit(builder, "inlined", arena_printf(builder->arena, "%s%s", INLINING, text),
               (const char *[]){"-iquote", folder, "-w", INLINED_FLAGS, USERS_FLAGS, CHECKING_FLAGS, NULL});
}

static void start_generated_unit(Builder *builder, Unit unit)
{
    static const char *const flags[][6] = {
        [UNIT_AS_IT_IS] = {"-w"},
        [UNIT_OPTIMISED] = {"-w", "-O1"}, /* -O2 takes twice as long, for little */
        [UNIT_INLINED] = {"-w", INLINED_FLAGS},
        [UNIT_DEBUGGED] = {"-w", "-g"},
    };
    const char *name = arena_printf(builder->arena, "unit%d", builder->link.count);
    const char *text =
        arena_printf(builder->arena, "%s%s", unit.style == UNIT_INLINED ? INLINING : INCLUDES, unit.text);
    start_unit(builder, name, text, flags[unit.style]);
}

static Bytes build_in(Builder *builder, const Build *build)
{
    const char *output = arena_printf(builder->arena, "%s/program%s", builder->folder, toolchain.executable_ending);
    builder->link = texts_of(builder->compiler.words);
    put_file(builder, "karel.h", text_bytes(carried.karel_h));
    put_file(builder, "karel_engine.h", text_bytes(carried.engine_h));
    put_file(builder, "karel_rules.h", text_bytes(carried.rules_h));
    /* First, so that a write past the end of the program's arrays does not reach the runtime's variables. */
    ARRAY_PUSH(builder->arena, builder->link, arena_printf(builder->arena, "%s/libkarel.o", builder->folder));
    if (build->text)
        start_users_c(builder, build);
    ARRAY_EACH (const Unit, unit, build->units)
        start_generated_unit(builder, *unit);
    const char *checks = build->text && !build->debug ? CHECKS : "";
    start_generated_unit(
        builder, (Unit){arena_printf(builder->arena, "%s%s", listing_c(builder->arena, build), checks), UNIT_AS_IT_IS});
    put_file(builder, "libkarel.o", unpack_runtime_object(builder->arena));
    finish_children(builder, build->program->source);
    add_words(builder, &builder->link, (const char *[]){"-o", output, NULL});
    add_words(builder, &builder->link, split_words(builder->arena, carried_for_linking.flags, BLANKS));
    start(builder, builder->link);
    finish_children(builder, build->program->source);

    Bytes executable = {0};
    executable.start = builder->failed ? NULL : file_read(builder->arena, output, SIZE_MAX / 2, &executable.size);
    if (!builder->failed && !executable.start)
        report_file_error(builder->diagnostics, output, _("cannot read this file: %s"));
    return executable;
}

Bytes build_with_cc(const Build *build, CCompiler compiler, Diagnostics *diagnostics)
{
    Arena *scratch = arena_new();
    Builder builder = {diagnostics->arena, diagnostics,
                       compiler,           scratch_folder(scratch, diagnostics),
                       build->log,         .notice_at = system_seconds() + SECONDS_BEFORE_NOTICE};
    Bytes executable = builder.folder ? build_in(&builder, build) : (Bytes){0};
    arena_free(scratch);
    return executable;
}
