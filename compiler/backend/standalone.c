/* A PC without a C compiler has no linker either, and none of the files that linking with the C library takes. So that
 * linking is done when karelc itself is built. The result is the template: an executable with the whole runtime, and on
 * Windows the manifest, but no program. Here libtcc compiles the program into an object file, link.c points its calls
 * at the template's functions, and os/executable_file.h adds it to a copy of the template as two more sections, of code
 * and of data. The system then loads those like any others: the executable unpacks nothing, makes no memory runnable,
 * and holds neither libtcc nor any of the compiler. */
#include "compiler/backend/standalone.h"

#include "compiler/backend/headers.h"
#include "compiler/backend/libtcc_state.h"
#include "compiler/backend/link.h"
#include "compiler/backend/listing.h"
#include "compiler/backend/scratch.h"
#include "compiler/os/folder.h"
#include "compiler/os/toolchain.h"

static const char OBJECT[] = "program.o";

static bool compile_unit(TCCState *state, Arena *arena, const char *text)
{
    return tcc_compile_string(state, arena_printf(arena, "%s%s%s", header_text(), engine_header_text(), text)) == 0;
}

static bool write_object(const Build *build, const char *folder, Diagnostics *diagnostics)
{
    Arena *scratch = arena_new();
    TCCState *state = libtcc_begin(TCC_OUTPUT_OBJ, "-w", diagnostics);
    bool compiled = compile_unit(state, scratch, listing_c(scratch, build));
    ARRAY_EACH (const Unit, unit, build->units)
        compiled = compiled && compile_unit(state, scratch, unit->text);
    bool written = compiled && tcc_output_file(state, path_for_libraries(scratch, folder, OBJECT)) == 0;
    tcc_delete(state);
    libtcc_end();
    arena_free(scratch);
    return written;
}

Bytes build_standalone(const Build *build, Diagnostics *diagnostics)
{
    Arena *scratch = arena_new();
    const char *folder = scratch_folder(scratch, diagnostics);
    ObjectFile object;
    bool compiled = folder && write_object(build, folder, diagnostics) &&
                    object_read(&object, folder_path(scratch, folder, OBJECT), diagnostics);
    arena_free(scratch);
    return compiled ? link_into_template(&object, diagnostics) : (Bytes){0};
}
