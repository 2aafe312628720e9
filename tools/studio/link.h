/* What stands after the # of a link. People keep links, so every release must read all of these:
 *
 *     v1/karel/07-tidy-up             a level. No level's name is the start of another's, so a cut shows
 *     v1/program/120/pdnas...         a program and its world
 *     v1/hand-out/840/pdnlk...        a hand-out, or a friend's challenge
 *     v1/mine/programs/house.karel    a file of whoever is working, for Back and a reload. It carries nothing
 *
 * The number counts the characters after it. They are base 32, as in RFC 4648, since chat programs take _ and - for
 * marks. It holds a zlib stream, whose checksum finds damage, of each file's name and text with a NUL after each.
 *
 * Where there is no site to link to, a zip has the same files, and last link.ini, which says "link: v1/program". */
#ifndef LINK_H
#define LINK_H

#include "tools/school/archive/zip.h"
#include "tools/studio/studio.h"

typedef enum { LINK_TO_MAP, LINK_TO_LEVEL, LINK_TO_MINE, LINK_TO_PROGRAM, LINK_TO_HAND_OUT } LinkKind;

typedef struct {
    LinkKind kind;
    const char *place; /* a level's id, or a name in the pupil's folder */
    ZipMembers files;  /* the program first; or a hand-out's, in a folder of its name */
} Link;

const char *link_write(Arena *arena, Link link);

/* NULL, or a sentence on why not. It bears with what mail and chat add: line breaks, and a full stop at the end. */
const char *link_read(Arena *arena, const char *text, Link *link);

const char *link_is_damaged(void);

/* The same from its zip. */
bool link_is_in_file(const char *path);
const char *link_read_file(Arena *arena, const char *path, Link *link);

/* The exercise must be free of errors. */
Link link_to_hand_out(Arena *arena, const Exercise *exercise, const char *name);

/* For the button that calls link_give(). It is marked with N_. */
const char *link_give_label(const Studio *studio);

/* Copies it to the clipboard. Where there is no site, or it would be too long, it gives a file of that name. */
void link_give(Studio *studio, Link link, const char *name);

#endif
