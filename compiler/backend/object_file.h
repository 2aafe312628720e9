/* The parts of ELF that libtcc's object files use, on every system. Windows has no <elf.h>. */
#ifndef OBJECT_FILE_H
#define OBJECT_FILE_H

#include "runtime/text/text.h"

#include <stdint.h>

typedef struct {
    char identity[16];
    uint16_t type, machine;
    uint32_t version;
    uint64_t entry, segments_offset, sections_offset;
    uint32_t flags;
    uint16_t size, segment_size, segment_count, section_size, section_count, names_section;
} ObjectHeader;

enum { MACHINE_X86_64 = 62 };

typedef struct {
    uint32_t name, type;
    uint64_t flags, address, offset, size;
    uint32_t link, target; /* the sections that a table's entries refer to, and that relocations change */
    uint64_t alignment, entry_size;
} ObjectSection;

enum { SECTION_SYMBOLS = 2, SECTION_RELOCATIONS = 4, SECTION_ZEROS = 8 }; /* types */
enum { SECTION_IS_LOADED = 2, SECTION_IS_CODE = 4 };                      /* flags */

typedef struct {
    uint32_t name;
    uint8_t kind, visibility;
    uint16_t section; /* 0 for one that is defined elsewhere */
    uint64_t offset, size;
} ObjectSymbol;

enum { SYMBOL_IS_GLOBAL = 0x10 }; /* from this kind up */

typedef struct {
    uint64_t offset;
    uint32_t type, symbol;
    int64_t addend;
} Relocation;

/* What one asks for: an address, the distance to it, the same for a call, or the distance to a pointer to it. */
enum { WANTS_ADDRESS = 1, WANTS_DISTANCE = 2, WANTS_CALL = 4, WANTS_POINTER = 9 };

typedef struct {
    Arena *arena;
    const char *path; /* as path_for_libraries() gives it */
    const char *bytes;
    ObjectHeader header;
    ObjectSection *sections;
    ObjectSymbol *symbols; /* the first is none */
    int symbol_count;
    const char *names; /* of the symbols */
} ObjectFile;

/* A copy, since the file need not be aligned. */
void *object_entries(const ObjectFile *object, const ObjectSection *table);

/* Either may be NULL. The definition is one that other files can use. */
const ObjectSection *object_section(const ObjectFile *object, const char *name);
const ObjectSymbol *object_definition(const ObjectFile *object, const char *name);

#endif
