/* What a path holds, as one tree in memory: a zip is a folder like any other. */
#ifndef ITEMS_H
#define ITEMS_H

#include "runtime/os/files.h"
#include "runtime/text/text.h"

/* The folder of a report holds this list of its files, and this folder. They are nobody's work. */
#define REPORT_LIST ".karelc-report"
#define REPORT_PAGES "pages"

typedef struct Item {
    const char *name; /* composed, as people type it */
    const char *path; /* in a zip, it goes on from the zip's own */
    bool is_folder, in_zip;
    ARRAY(struct Item *) items;  /* with 2 before 10 */
    Bytes bytes;                 /* in a zip */
    const struct Item *left_out; /* a README or a hidden program that it holds, or NULL */
    const struct Item *link;     /* the innermost symbolic link on its path, which may be itself; or NULL */
    const char *problem;         /* why it cannot be read, or NULL. Then it is no folder */
} Item;

/* It leaves out the files that are spared and what tools leave about, and warns of links that lead in a circle. */
Item *items_read(const char *path, Paths spared, Diagnostics *diagnostics);

/* Returns NULL, or why the file cannot be read. The bytes have a NUL after them. */
const char *item_bytes(Arena *arena, const Item *item, Bytes *bytes);

/* Or NULL. */
const Item *item_named(const Item *folder, const char *name);

/* The names end in NULL. */
bool item_is_one_of(const Item *item, const char *const *names);

/* How many of the things in a folder are so. */
int item_count(const Item *folder, bool (*is_so)(const Item *item));

/* Warns that something gets no row. However many there are, each is named. */
void pass_over(const char *path, const char *cause, Diagnostics *diagnostics);

const char *item_why_hidden(void);

bool has_program_ending(const char *name);

#endif
