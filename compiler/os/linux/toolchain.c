#include "compiler/os/toolchain.h"
#include "runtime/os/files.h"

#include <elf.h>
#include <sys/mman.h>

const Toolchain toolchain = {
    .executable_ending = "",
    .compilers = (const char *const[]){"cc", "gcc", NULL},
};

const char *path_for_libraries(Arena *arena, const char *folder, const char *name)
{
    return folder_path(arena, folder, name);
}

typedef struct {
    void *start;
    size_t size;
} Mapping;

static void unmap(void *mapping)
{
    munmap(((Mapping *)mapping)->start, ((Mapping *)mapping)->size);
}

void *runnable_memory(Arena *arena, size_t size)
{
    Mapping *mapping = ARENA_NEW(arena, Mapping, 1);
    *mapping = (Mapping){mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0), size};
    if (mapping->start == MAP_FAILED)
        return NULL;
    arena_defer(arena, unmap, mapping);
    /* libtcc makes this same call, and exits if it fails. */
    return mprotect(mapping->start, size, PROT_READ | PROT_WRITE | PROT_EXEC) == 0 ? mapping->start : NULL;
}

/* ELF has no room for more segments once it is linked. So template_room.s gives the template two to spare, of a byte
 * each, which are its last. Here they are pointed at the additions. */

/* 0 for the last that is loaded, 1 for the one before, and so on. */
static Elf64_Phdr *segment_from_end(const char *file, int number)
{
    const Elf64_Ehdr *header = (const Elf64_Ehdr *)file;
    Elf64_Phdr *segment = (Elf64_Phdr *)(file + header->e_phoff) + header->e_phnum;
    for (int found = 0; found <= number;)
        found += (--segment)->p_type == PT_LOAD;
    return segment;
}

enum { SPARE_DATA, SPARE_CODE, OWN_DATA };

uint64_t executable_free_address(Bytes template)
{
    const Elf64_Phdr *last = segment_from_end(template.start, OWN_DATA);
    return round_up(last->p_vaddr + last->p_memsz, EXECUTABLE_PAGE);
}

/* The system reads only the segment. The section is for strip and gdb. */
static void fill(char *file, Elf64_Phdr *segment, size_t offset, Addition addition)
{
    const Elf64_Ehdr *header = (const Elf64_Ehdr *)file;
    Elf64_Shdr *section = (Elf64_Shdr *)(file + header->e_shoff) + header->e_shnum - 1;
    while (section->sh_addr != segment->p_vaddr)
        section--;
    section->sh_addr = segment->p_vaddr = segment->p_paddr = addition.address;
    section->sh_offset = segment->p_offset = offset;
    section->sh_size = segment->p_filesz = segment->p_memsz = addition.size;
    segment->p_align = EXECUTABLE_PAGE;
    memcpy(file + offset, addition.bytes, addition.size);
}

Bytes executable_extend(Arena *arena, Bytes template, Addition code, Addition data, Addition patch)
{
    size_t code_offset = round_up(template.size, EXECUTABLE_PAGE);
    size_t data_offset = code_offset + (data.address - code.address);
    char *file = memcpy(arena_alloc(arena, data_offset + data.size), template.start, template.size);
    fill(file, segment_from_end(file, SPARE_CODE), code_offset, code);
    fill(file, segment_from_end(file, SPARE_DATA), data_offset, data);
    const Elf64_Phdr *own = segment_from_end(file, OWN_DATA);
    memcpy(file + own->p_offset + (patch.address - own->p_vaddr), patch.bytes, patch.size);
    return (Bytes){file, data_offset + data.size};
}
