/* A PC without a C compiler has no linker either, and none of the files that linking with the C library takes. So that
 * linking is done when karelc itself is built. The result is the template: an executable with the whole runtime, and on
 * Windows the manifest, but no program. Here libtcc compiles the program into an object file, the linker points its
 * calls at the template's functions, and executable_extend adds it to a copy of the template as two more sections,
 * of code and of data. The system then loads those like any others: the executable unpacks nothing, makes no memory
 * runnable, and holds neither libtcc nor any of the compiler. */
#include "compiler/backend/parts.h"
#include "runtime/launch/launch.h"

#include <stdlib.h>

enum { WORD_SIZE_AT = 4, WORDS_OF_64_BITS = 2 };

void *object_entries(const ObjectFile *object, const ObjectSection *table)
{
    return arena_copy(object->arena, object->bytes + table->offset, table->size);
}

static bool refuse_processor(Diagnostics *diagnostics)
{
    report_error(diagnostics, (Span){0}, _("on this processor, karelc needs a C compiler for this"));
    report_help(diagnostics, _("install gcc or clang, or name yours in CC"));
    return false;
}

bool object_take(ObjectFile *object, TCCState *state, const char *folder, Diagnostics *diagnostics)
{
    static const char NAME[] = "program.o";
    Arena *arena = diagnostics->arena;
    *object = (ObjectFile){.arena = arena};
    Arena *brief = arena_new(); /* While it lasts, no relative path of the user's can be opened. */
    if (folder)
        object->path = arena_text(arena, path_for_libraries(brief, folder, NAME));
    bool written = folder && tcc_output_file(state, object->path) == 0;
    arena_free(brief);
    libtcc_end(state);
    if (!written)
        return false;
    size_t size = 0;
    const char *path = folder_path(arena, folder, NAME);
    object->bytes = file_read(arena, path, SIZE_MAX / 2, &size);
    if (!object->bytes)
        return report_file_error(diagnostics, path, _("cannot read this file: %s"));
    ObjectHeader *header = &object->header;
    if (size >= sizeof *header) {
        memcpy(header, object->bytes, sizeof *header);
        if (header->identity[WORD_SIZE_AT] != WORDS_OF_64_BITS)
            return refuse_processor(diagnostics);
    }
    /* libtcc does not notice a full disk. It writes this table last. */
    ObjectSection all = {.offset = header->sections_offset, .size = header->section_count * sizeof all};
    if (size < sizeof *header || all.offset + all.size > size)
        return report_error(diagnostics, (Span){0}, _("there is no room in the temporary folder"));

    object->sections = object_entries(object, &all);
    const ObjectSection *table = object->sections;
    while (table->type != SECTION_SYMBOLS)
        table++;
    object->symbols = object_entries(object, table);
    object->symbol_count = (int)(table->size / sizeof(ObjectSymbol));
    object->names = object->bytes + object->sections[table->link].offset;
    return true;
}

const ObjectSection *object_section(const ObjectFile *object, const char *name)
{
    const char *names = object->bytes + object->sections[object->header.names_section].offset;
    for (int i = 0; i < object->header.section_count; i++)
        if (strcmp(names + object->sections[i].name, name) == 0)
            return &object->sections[i];
    return NULL;
}

const ObjectSymbol *object_definition(const ObjectFile *object, const char *name)
{
    for (const ObjectSymbol *symbol = object->symbols; symbol < object->symbols + object->symbol_count; symbol++)
        if (symbol->section && symbol->kind >= SYMBOL_IS_GLOBAL && strcmp(object->names + symbol->name, name) == 0)
            return symbol;
    return NULL;
}

enum { ALIGNMENT = 64 };

/* An instruction that jumps through a pointer, at the distance that follows. */
static const char JUMP_THROUGH[] = {(char)0xFF, 0x25};
enum { JUMP_SIZE = sizeof JUMP_THROUGH + sizeof(int32_t) };

/* Windows' libtcc describes each function's frame there, for unwinding, which the runtime never does. */
static const char UNWIND_TABLE[] = ".pdata";

/* The object's code goes right after the template in memory, and its data after that. So every distance is known here,
 * and only pointers have to wait until the executable starts. */
typedef struct {
    Diagnostics *diagnostics;
    Arena *arena;
    ObjectFile object;   /* its sections get their addresses, or keep 0 */
    uint64_t *addresses; /* of each symbol, once it is needed */
    uint64_t slots;      /* the address of a pointer for each symbol, at the end of the data */
    uint64_t jumps;      /* the address of room for a jump for each symbol, at the end of the code */
    uint64_t origin;     /* of karel_late_pointers */
    ARRAY(LatePointer) late;
    Addition code, data;
} Linker;

/* Returns the address of the bytes, which are zeros if they are NULL. */
static uint64_t append(Linker *linker, Addition *addition, const void *bytes, size_t size)
{
    size_t offset = round_up(addition->size, ALIGNMENT);
    char *longer = arena_alloc(linker->arena, offset + size);
    memcpy(longer, addition->bytes, addition->size);
    if (bytes)
        memcpy(longer + offset, bytes, size);
    *addition = (Addition){addition->address, longer, offset + size};
    return addition->address + offset;
}

static Addition *home_of(Linker *linker, const ObjectSection *section)
{
    return section->flags & SECTION_IS_CODE ? &linker->code : &linker->data;
}

static void gather(Linker *linker, Addition *addition, uint64_t address)
{
    const ObjectSection *unwinding = object_section(&linker->object, UNWIND_TABLE);
    *addition = (Addition){address, arena_alloc(linker->arena, 0), 0};
    for (int i = 0; i < linker->object.header.section_count; i++) {
        ObjectSection *each = &linker->object.sections[i];
        if (!(each->flags & SECTION_IS_LOADED) || home_of(linker, each) != addition || each == unwinding)
            continue;
        const void *bytes = each->type == SECTION_ZEROS ? NULL : linker->object.bytes + each->offset;
        each->address = append(linker, addition, bytes, each->size);
    }
}

static uint64_t address_in_template(Linker *linker, const char *name)
{
    size_t length = strlen(name);
    for (const char *line = carried_for_linking.symbols; *line; line = strchr(line, '\n') + 1)
        if (strncmp(line, name, length) == 0 && line[length] == ' ')
            return strtoull(line + length + strlen(" T "), NULL, 16);
    report_error(linker->diagnostics, (Span){0}, _("the program uses '%s', which karelc's runtime does not have"),
                 name);
    return UINT64_MAX;
}

/* The system fills in the template's tables of functions at its start, so a function is reached through its row. */
static uint64_t address_of_import(Linker *linker, int number, const char *name)
{
    const Symbol *helper = symbol_find(karel_libtcc_helpers, name);
    const Symbol *row = helper ? helper : symbol_find(karel_c_functions, name);
    if (!row)
        return address_in_template(linker, name);
    uint64_t table = address_in_template(linker, helper ? "karel_libtcc_helpers" : "karel_c_functions");
    uint64_t pointer = table + (uint64_t)((const char *)&row->address -
                                          (const char *)(helper ? karel_libtcc_helpers : karel_c_functions));
    uint64_t jump = linker->jumps + (uint64_t)number * JUMP_SIZE;
    int32_t distance = (int32_t)(pointer - (jump + JUMP_SIZE));
    char *bytes = memcpy(linker->code.bytes + (jump - linker->code.address), JUMP_THROUGH, sizeof JUMP_THROUGH);
    memcpy(bytes + sizeof JUMP_THROUGH, &distance, sizeof distance);
    return jump;
}

static uint64_t address_of(Linker *linker, int number)
{
    const ObjectSymbol *symbol = &linker->object.symbols[number];
    if (linker->addresses[number])
        return linker->addresses[number];
    if (symbol->section && symbol->section < linker->object.header.section_count)
        linker->addresses[number] = linker->object.sections[symbol->section].address + symbol->offset;
    else
        linker->addresses[number] = address_of_import(linker, number, linker->object.names + symbol->name);
    return linker->addresses[number];
}

static void set_late(Linker *linker, uint64_t place, uint64_t target)
{
    ARRAY_PUSH(linker->arena, linker->late,
               (LatePointer){(int32_t)(place - linker->origin), (int32_t)(target - linker->origin)});
}

static void relocate(Linker *linker, const ObjectSection *section, Relocation relocation)
{
    const Addition *home = home_of(linker, section);
    uint64_t place = section->address + relocation.offset;
    uint64_t target = address_of(linker, (int)relocation.symbol);
    char *bytes = home->bytes + (place - home->address);
    if (relocation.type == WANTS_ADDRESS && home == &linker->data) {
        set_late(linker, place, target + (uint64_t)relocation.addend);
        return;
    }
    if (relocation.type == WANTS_POINTER) {
        uint64_t slot = linker->slots + relocation.symbol * sizeof(void *);
        set_late(linker, slot, target);
        target = slot;
    } else if (relocation.type != WANTS_DISTANCE && relocation.type != WANTS_CALL) {
        report_error(linker->diagnostics, (Span){0}, _("libtcc cannot compile the program: %s"),
                     arena_printf(linker->arena, "relocation %d", (int)relocation.type));
    }
    int32_t distance = (int32_t)(target + (uint64_t)relocation.addend - place);
    memcpy(bytes, &distance, sizeof distance);
}

static void relocate_all(Linker *linker)
{
    for (const ObjectSection *each = linker->object.sections;
         each < linker->object.sections + linker->object.header.section_count; each++) {
        if (each->type != SECTION_RELOCATIONS || !linker->object.sections[each->target].address)
            continue;
        const Relocation *relocations = object_entries(&linker->object, each);
        for (size_t i = 0; i < each->size / sizeof *relocations; i++)
            relocate(linker, &linker->object.sections[each->target], relocations[i]);
    }
}

#define PART(name)                                         \
    {                                                      \
        "karel_" #name, offsetof(struct karel_parts, name) \
    }

static void point_at_parts(Linker *linker)
{
    static const struct {
        const char *name;
        size_t offset;
    } parts[] = {PART(code), PART(about), PART(listing), PART(main)};
    uint64_t table = address_in_template(linker, "karel_parts");
    for (int i = 0; i < linker->object.symbol_count; i++)
        for (int part = 0; part < COUNT_OF(parts); part++)
            if (strcmp(linker->object.names + linker->object.symbols[i].name, parts[part].name) == 0)
                set_late(linker, table + parts[part].offset, address_of(linker, i));
}

Bytes link_into_template(const ObjectFile *object, Diagnostics *diagnostics)
{
    Linker linker = {diagnostics, diagnostics->arena, .object = *object};
    if (object->header.machine != MACHINE_X86_64) {
        refuse_processor(diagnostics);
        return (Bytes){0};
    }
    linker.addresses = ARENA_NEW(linker.arena, uint64_t, object->symbol_count);
    int errors = diagnostics->errors;
    Bytes template = unpack_template(linker.arena);
    linker.origin = address_in_template(&linker, "karel_late_pointers");
    gather(&linker, &linker.code, executable_free_address(template));
    linker.jumps = append(&linker, &linker.code, NULL, (size_t)object->symbol_count * JUMP_SIZE);
    gather(&linker, &linker.data, round_up(linker.code.address + linker.code.size, EXECUTABLE_PAGE));
    linker.slots = append(&linker, &linker.data, NULL, (size_t)linker.object.symbol_count * sizeof(void *));
    relocate_all(&linker);
    point_at_parts(&linker);
    if (diagnostics->errors > errors)
        return (Bytes){0};

    uint64_t first = append(&linker, &linker.data, linker.late.items, (size_t)linker.late.count * sizeof(LatePointer));
    struct karel_late_pointers late = {(int32_t)(first - linker.origin), linker.late.count};
    return executable_extend(linker.arena, template, linker.code, linker.data,
                             (Addition){linker.origin, (char *)&late, sizeof late});
}

static bool compile_unit(TCCState *state, Arena *arena, const char *text)
{
    return tcc_compile_string(state, arena_printf(arena, "%s%s%s", carried.karel_h, carried.engine_h, text)) == 0;
}

Bytes build_standalone(const Build *build, Diagnostics *diagnostics)
{
    Arena *scratch = arena_new();
    const char *folder = scratch_folder(scratch, diagnostics);
    TCCState *state = libtcc_begin(TCC_OUTPUT_OBJ, "-w", diagnostics);
    tcc_use_registers(state);
    bool compiled = compile_unit(state, scratch, listing_c(scratch, build));
    ARRAY_EACH (const Unit, unit, build->units)
        compiled = compiled && compile_unit(state, scratch, unit->text);
    ObjectFile object;
    compiled = object_take(&object, state, compiled ? folder : NULL, diagnostics);
    arena_free(scratch);
    return compiled ? link_into_template(&object, diagnostics) : (Bytes){0};
}
