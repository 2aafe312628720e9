#include "tools/school/archive/zip.h"

#include "runtime/base/bounds.h"
#include "runtime/base/min_max.h"
#include "runtime/text/encoding.h"
#include "runtime/text/messages.h"
#include "runtime/text/unicode.h"

#include <minizip/unzip.h>
#include <minizip/zip.h>
#include <string.h>

enum { FLAG_ENCRYPTED = 1, FLAG_UTF8_NAME = 1 << 11, MIB = 1 << 20, LONGEST_NAME = 0xFFFF, END_RECORD_SIZE = 22 };

/* What each member counts beside its name and bytes, so that the limit bounds their number too. */
enum { MEMBER_COST = 1024 };

/* minizip's file. Its bytes are those given or, while writing, those of the stream. */
typedef struct {
    Bytes bytes;
    Stream written;
    size_t at;
} MemoryFile;

static voidpf memory_open(voidpf file, const void *name, int mode)
{
    (void)name, (void)mode;
    return file;
}

static uLong memory_read(voidpf opaque, voidpf stream, void *bytes, uLong size)
{
    (void)opaque;
    MemoryFile *file = stream;
    size_t count = MIN(size, file->bytes.size - file->at);
    memcpy(bytes, file->bytes.start + file->at, count);
    file->at += count;
    return count;
}

/* minizip goes back to fill in each header. */
static uLong memory_write(voidpf opaque, voidpf stream, const void *bytes, uLong size)
{
    (void)opaque;
    MemoryFile *file = stream;
    size_t over = MIN(size, file->written.size - file->at);
    stream_write(&file->written, (const char *)bytes + over, size - over);
    memcpy(file->written.text + file->at, bytes, over);
    file->bytes = (Bytes){file->written.text, file->written.size};
    file->at += size;
    return size;
}

static ZPOS64_T memory_tell(voidpf opaque, voidpf stream)
{
    (void)opaque;
    return ((MemoryFile *)stream)->at;
}

static long memory_seek(voidpf opaque, voidpf stream, ZPOS64_T offset, int origin)
{
    (void)opaque;
    MemoryFile *file = stream;
    size_t from = origin == ZLIB_FILEFUNC_SEEK_CUR ? file->at : 0;
    from = origin == ZLIB_FILEFUNC_SEEK_END ? file->bytes.size : from;
    if (offset > file->bytes.size - from)
        return -1;
    file->at = from + offset;
    return 0;
}

static int memory_succeed(voidpf opaque, voidpf stream)
{
    (void)opaque, (void)stream;
    return 0;
}

static zlib_filefunc64_def functions_for(MemoryFile *file)
{
    return (zlib_filefunc64_def){memory_open, memory_read,    memory_write,   memory_tell,
                                 memory_seek, memory_succeed, memory_succeed, file};
}

bool zip_has_signature(Bytes bytes)
{
    return bytes.size >= 4 && (memcmp(bytes.start, "PK\3\4", 4) == 0 || memcmp(bytes.start, "PK\5\6", 4) == 0);
}

/* macOS writes UTF-8 without saying so. Windows' Explorer writes the DOS code page of its country without naming it,
 * so the catalogue of each language does. */
static const char *member_name(Arena *arena, const char *raw)
{
    size_t size = strlen(raw);
    char *name = arena_copy(arena, raw, size);
    char *converted = strcmp(unicode_valid(arena, raw), raw) ? encoding_to_utf8(arena, _("CP437"), name, &size) : NULL;
    name = converted ? converted : name;
    for (char *at = name; (at = strchr(at, '\\'));)
        *at = '/';
    return name;
}

static bool is_too_large(const unz_file_info64 *about)
{
    return about->uncompressed_size > (ZPOS64_T)MOST_FILE_MIB * MIB;
}

/* Returns the problem, or NULL. minizip never gives more bytes than the member declares. */
static const char *unpack_member(Arena *arena, unzFile zip, const unz_file_info64 *about, Bytes *bytes)
{
    if (is_too_large(about))
        return arena_printf(arena, _("this file is larger than the limit of %d MiB"), MOST_FILE_MIB);
    if (about->flag & FLAG_ENCRYPTED)
        return _("this file is locked with a password");
    if (about->compression_method != 0 && about->compression_method != Z_DEFLATED)
        return _("this file is packed in a way that karelc does not know; unpack the zip first");
    int size = (int)about->uncompressed_size;
    char *room = arena_alloc(arena, (size_t)size + 1);
    if (unzOpenCurrentFile(zip) != UNZ_OK || unzReadCurrentFile(zip, room, (unsigned)size) != size ||
        unzCloseCurrentFile(zip) != UNZ_OK)
        return _("this file is damaged in the zip");
    *bytes = (Bytes){room, (size_t)size};
    return NULL;
}

static const char *damaged(void)
{
    return _("this zip is damaged, or its download was not finished");
}

/* minizip looks back for any end record, and in a zip that was cut short it may find that of a zip inside. */
static bool is_whole(Bytes zip, size_t comment_size)
{
    size_t end_size = END_RECORD_SIZE + comment_size;
    return zip.size >= end_size && memcmp(zip.start + zip.size - end_size, "PK\5\6", 4) == 0;
}

/* They are taken in order. */
static bool go_to_member(unzFile zip, ZPOS64_T number, unz_file_info64 *about, char name[LONGEST_NAME + 1])
{
    return (number ? unzGoToNextFile(zip) : unzGoToFirstFile(zip)) == UNZ_OK &&
           unzGetCurrentFileInfo64(zip, about, name, LONGEST_NAME + 1, NULL, 0, NULL, 0) == UNZ_OK;
}

/* It is measured first, so that a zip which is refused takes nothing from what the others may unpack to. */
static const char *unpack_members(Arena *arena, unzFile zip, ZPOS64_T count, size_t *unpacked, ZipMembers *members)
{
    unz_file_info64 about;
    char name[LONGEST_NAME + 1];
    size_t total = *unpacked;
    for (ZPOS64_T i = 0; i < count; i++) {
        if (!go_to_member(zip, i, &about, name))
            return damaged();
        total += MEMBER_COST + about.size_filename + (is_too_large(&about) ? 0 : about.uncompressed_size);
        if (total > (size_t)MOST_ZIP_MIB * MIB)
            return arena_printf(arena, _("this zip unpacks to more than %d MiB; unpack it, and give the folder"),
                                MOST_ZIP_MIB);
    }
    *unpacked = total;
    for (ZPOS64_T i = 0; i < count && go_to_member(zip, i, &about, name); i++) {
        ZipMember member = {member_name(arena, name), {"", 0}, NULL};
        member.problem = unpack_member(arena, zip, &about, &member.bytes);
        ARRAY_PUSH(arena, *members, member);
    }
    return NULL;
}

const char *zip_unpack(Arena *arena, Bytes zip, size_t *unpacked, ZipMembers *members)
{
    if (zip.size == END_RECORD_SIZE && is_whole(zip, 0))
        return NULL; /* minizip refuses a zip with no members. */
    MemoryFile file = {.bytes = zip};
    zlib_filefunc64_def functions = functions_for(&file);
    unzFile opened = unzOpen2_64("", &functions);
    if (!opened)
        return damaged();
    unz_global_info64 whole;
    unzGetGlobalInfo64(opened, &whole);
    const char *problem = is_whole(zip, whole.size_comment)
                              ? unpack_members(arena, opened, whole.number_entry, unpacked, members)
                              : damaged();
    unzClose(opened);
    return problem;
}

Bytes zip_pack(Arena *arena, ZipMembers members)
{
    /* The unzip of Linux takes the names from any other system for DOS's, whatever the flag says. */
    enum { MADE_ON_UNIX = 3 << 8 | 20 };
    static const zip_fileinfo plain_file = {.tmz_date = {.tm_mday = 1, .tm_year = 1980},
                                            .external_fa = 0100644UL << 16};
    MemoryFile file = {0};
    zlib_filefunc64_def functions = functions_for(&file);
    zipFile zip = zipOpen2_64("", APPEND_STATUS_CREATE, NULL, &functions);
    ARRAY_EACH (const ZipMember, member, members)
        if (zipOpenNewFileInZip4(zip, member->name, &plain_file, NULL, 0, NULL, 0, NULL, Z_DEFLATED,
                                 Z_DEFAULT_COMPRESSION, 0, -MAX_WBITS, DEF_MEM_LEVEL, Z_DEFAULT_STRATEGY, NULL, 0,
                                 MADE_ON_UNIX, FLAG_UTF8_NAME) != ZIP_OK ||
            zipWriteInFileInZip(zip, member->bytes.start, (unsigned)member->bytes.size) != ZIP_OK)
            out_of_memory();
    if (zipClose(zip, NULL) != ZIP_OK)
        out_of_memory();
    return stream_close_bytes(&file.written, arena);
}
