#include "tools/school/archive/zip.h"

#include "runtime/text/text.h"

#include <zip.h>

/* What each member counts beside its name and bytes, so that the limit bounds their number too. */
enum { MEMBER_COST = 1024, MIB = 1 << 20 };

bool zip_has_signature(Bytes bytes)
{
    return bytes.size >= 4 && (memcmp(bytes.start, "PK\3\4", 4) == 0 || memcmp(bytes.start, "PK\5\6", 4) == 0);
}

/* A name that is not marked as UTF-8 is so all the same from macOS or Linux. Windows' Explorer writes the DOS code page
 * of its country without naming it, so the catalogue of each language does. */
static bool is_in_code_page(Arena *arena, zip_t *zip, zip_uint64_t index, const char *raw)
{
    zip_uint8_t system = 0;
    zip_file_get_external_attributes(zip, index, 0, &system, NULL);
    bool is_marked = strcmp(raw, zip_get_name(zip, index, ZIP_FL_ENC_STRICT)) == 0;
    return !is_marked && (system == ZIP_OPSYS_DOS || strcmp(unicode_valid(arena, raw), raw) != 0);
}

static const char *member_name(Arena *arena, zip_t *zip, zip_uint64_t index)
{
    char *name = arena_text(arena, zip_get_name(zip, index, ZIP_FL_ENC_RAW));
    if (is_in_code_page(arena, zip, index, name)) {
        char *converted = encoding_to_utf8(arena, _("CP437"), name, &(size_t){strlen(name)});
        if (converted)
            name = converted;
    }
    for (char *at = name; (at = strchr(at, '\\'));)
        *at = '/';
    return name;
}

static int most_mib(const zip_stat_t *about)
{
    return file_ends_in(about->name, ENDING_ZIP) ? MOST_ZIP_MIB : MOST_FILE_MIB;
}

static bool is_too_large(const zip_stat_t *about)
{
    return about->size > (zip_uint64_t)most_mib(about) * MIB;
}

/* Returns the problem, or NULL. */
static const char *unpack_member(Arena *arena, zip_t *zip, const zip_stat_t *about, Bytes *bytes)
{
    if (is_too_large(about))
        return arena_printf(arena, _("this file is larger than the limit of %d MiB"), most_mib(about));
    if (about->encryption_method != ZIP_EM_NONE)
        return _("this file is locked with a password");
    if (!zip_compression_method_supported(about->comp_method, 0))
        return _("this file is packed in a way that karelc does not know; unpack the zip first");
    char *room = arena_alloc(arena, (size_t)about->size + 1);
    zip_file_t *file = zip_fopen_index(zip, about->index, 0);
    /* The checksum is compared by the read that finds the end. */
    bool whole =
        file && zip_fread(file, room, about->size) == (zip_int64_t)about->size && zip_fread(file, &(char){0}, 1) == 0;
    if (file)
        zip_fclose(file);
    if (!whole)
        return _("this file is damaged in the zip");
    *bytes = (Bytes){room, (size_t)about->size};
    return NULL;
}

static const char *damaged(void)
{
    return _("this zip is damaged, or its download was not finished");
}

/* It is measured first, so that a zip which is refused takes nothing from what the others may unpack to. */
static const char *unpack_members(Arena *arena, zip_t *zip, size_t *unpacked, ZipMembers *members)
{
    zip_uint64_t count = (zip_uint64_t)zip_get_num_entries(zip, 0);
    zip_stat_t about;
    size_t total = *unpacked;
    for (zip_uint64_t i = 0; i < count; i++) {
        if (zip_stat_index(zip, i, 0, &about) != 0)
            return damaged();
        total += MEMBER_COST + strlen(about.name) + (is_too_large(&about) ? 0 : about.size);
        if (total > (size_t)MOST_ZIP_MIB * MIB)
            return arena_printf(arena, _("this zip unpacks to more than %d MiB; unpack it, and give the folder"),
                                MOST_ZIP_MIB);
    }
    *unpacked = total;
    for (zip_uint64_t i = 0; i < count && zip_stat_index(zip, i, 0, &about) == 0; i++) {
        ZipMember member = {member_name(arena, zip, i), {"", 0}, NULL};
        member.problem = unpack_member(arena, zip, &about, &member.bytes);
        ARRAY_PUSH(arena, *members, member);
    }
    return NULL;
}

static void check_memory(bool enough)
{
    if (!enough)
        out_of_memory();
}

static zip_source_t *source_of(Bytes bytes)
{
    return allocated(zip_source_buffer_create(bytes.start, bytes.size, 0, NULL));
}

const char *zip_unpack(Arena *arena, Bytes bytes, size_t *unpacked, ZipMembers *members)
{
    if (bytes.size == 0) /* libzip would take it for a new one. */
        return damaged();
    zip_source_t *source = source_of(bytes);
    zip_t *zip = zip_open_from_source(source, ZIP_RDONLY, NULL);
    if (!zip) {
        zip_source_free(source);
        return damaged();
    }
    const char *problem = unpack_members(arena, zip, unpacked, members);
    zip_discard(zip);
    return problem;
}

static void add_member(zip_t *zip, const ZipMember *member)
{
    enum { FIRST_DAY = 1 << 5 | 1, NOON = 12 << 11 }; /* of 1980 */
    enum { USUAL_LEVEL = 6 }; /* libzip's own, 9, takes many times as long over a large world. */
    zip_source_t *source = source_of(member->bytes);
    zip_int64_t added = zip_file_add(zip, member->name, source, ZIP_FL_OVERWRITE);
    if (added < 0 && zip_error_code_zip(zip_get_error(zip)) == ZIP_ER_EXISTS) { /* It cannot overwrite an odd name. */
        zip_source_free(source);
        return;
    }
    check_memory(added >= 0);
    zip_set_file_compression(zip, (zip_uint64_t)added, ZIP_CM_DEFLATE, USUAL_LEVEL);
    zip_file_set_dostime(zip, (zip_uint64_t)added, NOON, FIRST_DAY, 0);
    zip_file_set_external_attributes(zip, (zip_uint64_t)added, 0, ZIP_OPSYS_UNIX, 0100644U << 16);
}

Bytes zip_pack(Arena *arena, ZipMembers members)
{
    static const char empty[22] = "PK\5\6"; /* libzip writes nothing where there are no members. */
    if (members.count == 0)
        return (Bytes){empty, sizeof empty};
    zip_source_t *packed = source_of((Bytes){0});
    zip_t *zip = allocated(zip_open_from_source(packed, ZIP_TRUNCATE, NULL));
    zip_source_keep(packed);
    ARRAY_EACH (const ZipMember, member, members)
        add_member(zip, member);
    zip_stat_t about;
    check_memory(zip_close(zip) == 0 && zip_source_stat(packed, &about) == 0 && zip_source_open(packed) == 0);
    char *bytes = arena_alloc(arena, (size_t)about.size + 1);
    zip_source_read(packed, bytes, about.size);
    zip_source_free(packed);
    return (Bytes){bytes, (size_t)about.size};
}

void pass_members(Wire *wire, ZipMembers *members)
{
    PASS_COUNT(wire, *members);
    ARRAY_EACH (ZipMember, member, *members) {
        pass_text(wire, &member->name);
        pass_bytes(wire, &member->bytes);
        pass_text(wire, &member->problem);
    }
}
