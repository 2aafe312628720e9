#include "compiler/os/toolchain.h"
#include "runtime/os/windows/win32.h"

#include <assert.h>
#include <windows.h>

const Toolchain toolchain = {
    .executable_ending = ".exe",
    .compilers = (const char *const[]){"gcc", NULL},
    .libtcc_lacks_long_double = true,
};

static void go_back(void *folder)
{
    SetCurrentDirectoryW(folder);
}

/* Libraries read a path in the old code page, which may lack letters of the user's name. */
const char *path_for_libraries(Arena *arena, const char *folder, const char *name)
{
    DWORD length = GetCurrentDirectoryW(0, NULL);
    wchar_t *before = ARENA_NEW(arena, wchar_t, length);
    if (!GetCurrentDirectoryW(length, before) || !SetCurrentDirectoryW(wide_text(arena, folder)))
        return folder_path(arena, folder, name);
    arena_defer(arena, go_back, before);
    return name;
}

/* libtcc tells Windows of the code's functions, and notes in the first bytes where it did. */
static void release(void *memory)
{
    RUNTIME_FUNCTION *functions = *(RUNTIME_FUNCTION **)memory;
    if (functions)
        RtlDeleteFunctionTable(functions);
    VirtualFree(memory, 0, MEM_RELEASE);
}

void *runnable_memory(Arena *arena, size_t size)
{
    void *memory = VirtualAlloc(NULL, size, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE);
    if (memory)
        arena_defer(arena, release, memory);
    /* libtcc makes this same call, and does not look whether it fails. */
    if (memory && VirtualProtect(memory, size, PAGE_EXECUTE_READWRITE, &(DWORD){0}))
        return memory;
    fail_with_last_error();
    return NULL;
}

/* A PE file has room for more sections in its first kilobyte. The new ones go before the table of base relocations,
 * which is last in every linker's output, and which nothing but the header points at. */

static IMAGE_NT_HEADERS64 *headers_of(const char *file)
{
    return (IMAGE_NT_HEADERS64 *)(file + ((const IMAGE_DOS_HEADER *)file)->e_lfanew);
}

static IMAGE_SECTION_HEADER *last_section(IMAGE_NT_HEADERS64 *headers)
{
    return IMAGE_FIRST_SECTION(headers) + headers->FileHeader.NumberOfSections - 1;
}

uint64_t executable_free_address(Bytes template)
{
    IMAGE_NT_HEADERS64 *headers = headers_of(template.start);
    return headers->OptionalHeader.ImageBase + last_section(headers)->VirtualAddress;
}

/* Returns the room that it takes in the file. */
static DWORD append(char *file, const char *name, DWORD flags, const char *bytes, size_t size)
{
    IMAGE_NT_HEADERS64 *headers = headers_of(file);
    IMAGE_OPTIONAL_HEADER64 *image = &headers->OptionalHeader;
    IMAGE_SECTION_HEADER *before = last_section(headers);
    IMAGE_SECTION_HEADER *section = before + 1;
    assert((char *)(section + 1) <= file + image->SizeOfHeaders);
    headers->FileHeader.NumberOfSections++;
    *section = (IMAGE_SECTION_HEADER){
        .Misc.VirtualSize = (DWORD)size,
        .VirtualAddress = (DWORD)round_up(before->VirtualAddress + before->Misc.VirtualSize, EXECUTABLE_PAGE),
        .SizeOfRawData = (DWORD)round_up(size, image->FileAlignment),
        .PointerToRawData = before->PointerToRawData + before->SizeOfRawData,
        .Characteristics = flags,
    };
    memcpy(section->Name, name, strlen(name));
    memcpy(file + section->PointerToRawData, bytes, size);
    image->SizeOfImage = (DWORD)round_up(section->VirtualAddress + size, EXECUTABLE_PAGE);
    return section->SizeOfRawData;
}

Bytes executable_extend(Arena *arena, Bytes template, Addition code, Addition data, Addition patch)
{
    IMAGE_SECTION_HEADER relocations = *last_section(headers_of(template.start));
    char *file = arena_alloc(arena, template.size + code.size + data.size + 2 * EXECUTABLE_PAGE);
    IMAGE_NT_HEADERS64 *headers = headers_of(memcpy(file, template.start, relocations.PointerToRawData));
    IMAGE_OPTIONAL_HEADER64 *image = &headers->OptionalHeader;
    DWORD *relocations_at = &image->DataDirectory[IMAGE_DIRECTORY_ENTRY_BASERELOC].VirtualAddress;
    assert(*relocations_at == relocations.VirtualAddress);

    headers->FileHeader.NumberOfSections--;
    image->SizeOfCode +=
        append(file, ".text1", IMAGE_SCN_CNT_CODE | IMAGE_SCN_MEM_READ | IMAGE_SCN_MEM_EXECUTE, code.bytes, code.size);
    image->SizeOfInitializedData +=
        append(file, ".data1", IMAGE_SCN_CNT_INITIALIZED_DATA | IMAGE_SCN_MEM_READ | IMAGE_SCN_MEM_WRITE, data.bytes,
               data.size);
    append(file, ".reloc", relocations.Characteristics, template.start + relocations.PointerToRawData,
           relocations.Misc.VirtualSize);
    const IMAGE_SECTION_HEADER *section = last_section(headers);
    size_t size = section->PointerToRawData + section->SizeOfRawData;
    *relocations_at = section->VirtualAddress;
    image->CheckSum = 0; /* None, as is usual outside drivers. The seal would make any other wrong. */

    uint64_t place = patch.address - image->ImageBase;
    while (section->VirtualAddress > place)
        section--;
    memcpy(file + section->PointerToRawData + (place - section->VirtualAddress), patch.bytes, patch.size);
    return (Bytes){file, size};
}
