/* Zips, read and written in memory. A member's name is only a label: nothing here touches a file. */
#ifndef KARELC_ZIP_H
#define KARELC_ZIP_H

#include "runtime/base/base.h"
#include "tools/os/message.h"

typedef struct {
    const char *name;    /* UTF-8, with '/' between its parts. A folder's ends in '/' */
    Bytes bytes;         /* with a NUL after them */
    const char *problem; /* why there are no bytes, in the user's language; or NULL */
} ZipMember;

typedef ARRAY(ZipMember) ZipMembers;

/* A .docx starts so too. */
bool zip_has_signature(Bytes bytes);

/* Adds the members, in the zip's order. Returns NULL, or why the zip as a whole cannot be read.
 * *unpacked starts at 0 and counts towards MOST_ZIP_MIB. Zips within a zip share one count. */
const char *zip_unpack(Arena *arena, Bytes bytes, size_t *unpacked, ZipMembers *members);

/* The same members always give the same bytes. */
Bytes zip_pack(Arena *arena, ZipMembers members);

void pass_members(Wire *wire, ZipMembers *members);

#endif
