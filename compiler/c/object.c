#include "compiler/c/object.h"

#include "compiler/backend/parts.h"
#include "compiler/c/tokens.h"
#include "compiler/os/folder.h"
#include "compiler/os/toolchain.h"
#include "runtime/os/files.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

const char C_OBJECT_NAME[] = "program.o";

const void *c_object_address_of(const CJob *job, const char *name)
{
    const Symbol *const tables[] = {job->stand_ins, runtime_symbols, karel_c_functions, karel_libtcc_helpers};
    for (int i = 0; i < COUNT_OF(tables); i++) {
        const Symbol *found = tables[i] ? symbol_find(tables[i], name) : NULL;
        if (found)
            return found->address;
    }
    return NULL;
}

static void log_message(void *log, const char *message)
{
    stream_printf(log, "%s\n", message);
}

static bool write_object(const CJob *job, const char *folder, Diagnostics *diagnostics)
{
    Arena *arena = arena_new();
    const char *name = job->source->name;
    const char *own_folder = file_real_path(arena, file_folder(arena, name));
    TCCState *state = libtcc_begin(TCC_OUTPUT_OBJ, "-g", diagnostics);
    tcc_set_error_func(state, job->log, log_message);
    folder = path_for_libraries(arena, folder, ".");
    tcc_add_include_path(state, folder);
    if (own_folder)
        tcc_add_include_path(state, own_folder);
    tcc_define_symbol(state, "KAREL_IMPORT", job->listing ? "" : IMPORTED_FROM_KARELC);
    tcc_define_symbol(state, "KAREL_LONG_MAX", arena_printf(arena, "%ldL", LONG_MAX));
    tcc_define_symbol(state, "KAREL_RAND_MAX", arena_printf(arena, "%d", RAND_MAX));
    tcc_define_symbol(state, "KAREL_CLOCKS_PER_SEC", arena_printf(arena, "%ldL", (long)CLOCKS_PER_SEC));
    /* libtcc calls these to fill and to copy, so a program's own must have other names. */
    CTokens tokens = c_tokens(arena, job->source);
    for (const char *const *own = (const char *[]){"memset", "memmove", "memcpy", "alloca", NULL}; *own; own++)
        if (c_tokens_definition(&tokens, *own, NAME_FUNCTION) || c_tokens_definition(&tokens, *own, NAME_VARIABLE))
            tcc_define_symbol(state, *own, arena_printf(arena, "karel_own_%s", *own));
    bool written = tcc_compile_string(state, job->source->text) == 0 &&
                   (!job->listing ||
                    tcc_compile_string(state, arena_printf(arena, "%s%s", engine_header_text(), job->listing)) == 0) &&
                   tcc_output_file(state, folder_path(arena, folder, C_OBJECT_NAME)) == 0;
    tcc_delete(state);
    libtcc_end();
    arena_free(arena);
    return written;
}

static bool can_be_linked(const ObjectFile *object, const CJob *job)
{
    size_t before = job->log->size;
    if (object_definition(object, "main"))
        stream_put(job->log, "multiple definition of `main'\n");
    else if (!object_definition(object, "karel_main"))
        stream_put(job->log, "undefined reference to `karel_main'\n");
    for (int i = 1; i < object->symbol_count; i++) {
        const char *name = object->names + object->symbols[i].name;
        if (!object->symbols[i].section && !c_object_address_of(job, name))
            stream_printf(job->log, "undefined reference to `%s'\n", name);
    }
    uint64_t size = 0;
    for (int i = 0; i < object->header.section_count; i++)
        size += object->sections[i].flags & SECTION_IS_LOADED ? object->sections[i].size : 0;
    if (size > (uint64_t)MOST_C_MIB << 20)
        stream_put(job->log, "relocation truncated to fit\n");
    return job->log->size == before;
}

static bool write_headers(const char *folder, const char *preface, Diagnostics *diagnostics)
{
    for (int i = 0; c_header_name(i); i++) {
        const char *text = c_header_text(c_header_name(i));
        if (text == header_text())
            text = arena_printf(diagnostics->arena, "#ifndef KAREL_H\n%s\n#endif\n%s", preface, text);
        if (!scratch_put(folder, c_header_name(i), text, strlen(text), diagnostics))
            return false;
    }
    return true;
}

bool c_object_compile(ObjectFile *object, const CJob *job, const char *folder, Diagnostics *diagnostics)
{
    return write_headers(folder, job->preface ? job->preface : "", diagnostics) &&
           write_object(job, folder, diagnostics) &&
           object_read(object, folder_path(diagnostics->arena, folder, C_OBJECT_NAME), diagnostics) &&
           can_be_linked(object, job);
}
