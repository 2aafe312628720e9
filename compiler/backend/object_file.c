#include "compiler/backend/object_file.h"

#include "runtime/os/files.h"
#include "runtime/text/messages.h"

#include <string.h>

enum { WORD_SIZE_AT = 4, WORDS_OF_64_BITS = 2 };

void *object_entries(const ObjectFile *object, const ObjectSection *table)
{
    return arena_copy(object->arena, object->bytes + table->offset, table->size);
}

bool object_refuse_processor(Diagnostics *diagnostics)
{
    report_error(diagnostics, (Span){0}, _("on this processor, karelc needs a C compiler for this"));
    report_help(diagnostics, _("install gcc or clang, or name yours in CC"));
    return false;
}

bool object_read(ObjectFile *object, const char *path, Diagnostics *diagnostics)
{
    size_t size = 0;
    *object = (ObjectFile){diagnostics->arena, .bytes = file_read(diagnostics->arena, path, SIZE_MAX / 2, &size)};
    if (!object->bytes)
        return report_file_error(diagnostics, path, _("cannot read this file: %s"));
    ObjectHeader *header = &object->header;
    if (size >= sizeof *header) {
        memcpy(header, object->bytes, sizeof *header);
        if (header->identity[WORD_SIZE_AT] != WORDS_OF_64_BITS)
            return object_refuse_processor(diagnostics);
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
