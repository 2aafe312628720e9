#include "tools/school/grade/items.h"

#include "tools/school/archive/zip.h"

#include <errno.h>
#include <stdlib.h>
#include <utf8proc.h>

_Static_assert(offsetof(ZipMember, name) == 0, "members are sorted as names are");

enum { MOST_ZIPS_DEEP = 4, MOST_FOLDERS_DEEP = 32 };

typedef struct {
    Arena *arena;
    Paths spared;
    Diagnostics *diagnostics;
    Paths open_folders; /* real paths, from the outermost to the one being read */
    size_t unpacked;
    int spared_count; /* of the exercise's files and of reports */
} ItemReader;

bool has_program_ending(const char *name)
{
    return file_ends_in(name, ENDINGS_OF_PROGRAMS | ENDING_TXT);
}

/* What tools leave about. macOS puts a ._NAME beside every NAME, and Word a ~$NAME. */
static bool is_clutter(const char *name)
{
    static const char *const names[] = {"desktop.ini", "Thumbs.db", "__MACOSX"};
    if (*name == '.')
        return name[1] == '_' || !has_program_ending(name);
    for (int i = 0; i < COUNT_OF(names); i++)
        if (strcasecmp(name, names[i]) == 0)
            return true;
    return strncmp(name, "~$", 2) == 0;
}

/* Only so many warnings are kept, so the last one lists the rest. */
void pass_over(const char *path, const char *cause, Diagnostics *diagnostics)
{
    if (diagnostics->warnings < MOST_DIAGNOSTICS)
        report_warning(diagnostics, span_of_file(diagnostics->arena, path), "%s", cause);
    else
        report_help(diagnostics, "%s: %s", text_printable(diagnostics->arena, path), cause);
}

const char *item_why_hidden(void)
{
    return _("this file is not graded: it is hidden, because its name starts with a dot");
}

const Item *item_named(const Item *folder, const char *name)
{
    ARRAY_EACH (Item *, each, folder->items)
        if (strcasecmp((*each)->name, name) == 0)
            return *each;
    return NULL;
}

bool item_is_one_of(const Item *item, const char *const *names)
{
    for (; *names; names++)
        if (strcasecmp(item->name, *names) == 0)
            return true;
    return false;
}

int item_count(const Item *folder, bool (*is_so)(const Item *item))
{
    int count = 0;
    ARRAY_EACH (Item *, each, folder->items)
        count += is_so(*each);
    return count;
}

static const char *read_file(Arena *arena, const char *path, int most_mib, Bytes *bytes)
{
    bytes->start = file_read(arena, path, (size_t)most_mib << 20, &bytes->size);
    if (bytes->start)
        return NULL;
    return errno == EFBIG ? arena_printf(arena, _("this file is larger than the limit of %d MiB"), most_mib)
                          : arena_printf(arena, _("cannot read this file: %s"), file_error_cause());
}

const char *item_bytes(Arena *arena, const Item *item, Bytes *bytes)
{
    *bytes = item->bytes;
    return item->problem || item->in_zip ? item->problem : read_file(arena, item->path, MOST_FILE_MIB, bytes);
}

static Item *item_new(Arena *arena, const char *path, const char *name)
{
    Item *item = ARENA_NEW(arena, Item, 1);
    item->path = path;
    item->name = arena_adopt(arena, utf8proc_NFC((const utf8proc_uint8_t *)text_printable(arena, name)));
    return item;
}

/* The folder remembers what may be all that a pupil has handed in. */
static bool leaves_out(const ItemReader *self, Item *folder, const Item *item)
{
    if (is_clutter(item->name))
        return true;
    bool is_hidden = *item->name == '.';
    if (!is_hidden && strcasecmp(item->name, "README") != 0 && strcasecmp(item->name, "README.md") != 0)
        return false;
    if (is_hidden)
        pass_over(item->path, item_why_hidden(), self->diagnostics);
    folder->left_out = item;
    return true;
}

/* The members come in order, so a folder that is there already is the last. */
static Item *add_part(Arena *arena, Item *folder, Item *item)
{
    Item *last = folder->items.count ? folder->items.items[folder->items.count - 1] : NULL;
    if (item->is_folder && last && last->is_folder && strcmp(last->name, item->name) == 0)
        return last;
    return ARRAY_PUSH(arena, folder->items, item);
}

static void open_zip(ItemReader *self, Item *item, int depth);

static void add_member(ItemReader *self, Item *folder, const ZipMember *member, int depth)
{
    const char *rest = member->name;
    for (int level = 0; *(rest += strspn(rest, "/")); level++) {
        size_t length = level < MOST_FOLDERS_DEEP ? strcspn(rest, "/") : strlen(rest);
        const char *name = arena_copy(self->arena, rest, length);
        rest += length;
        if (strcmp(name, ".") == 0 || strcmp(name, "..") == 0)
            continue;
        Item *item = item_new(self->arena, arena_printf(self->arena, "%s/%s", folder->path, name), name);
        if (leaves_out(self, folder, item))
            return;
        item->in_zip = true;
        item->link = folder->link;
        item->is_folder = *rest;
        folder = add_part(self->arena, folder, item);
        if (item->is_folder)
            continue;
        item->bytes = member->bytes;
        item->problem = member->problem;
        if (file_ends_in(name, ENDING_ZIP) && !item->problem)
            open_zip(self, item, depth + 1);
    }
}

static void open_zip(ItemReader *self, Item *item, int depth)
{
    ZipMembers members = {0};
    item->problem = depth < MOST_ZIPS_DEEP ? zip_unpack(self->arena, item->bytes, &self->unpacked, &members)
                                           : _("this zip lies inside too many others");
    if (item->problem)
        return;
    item->is_folder = true;
    ARRAY_SORT(members, file_compare_names);
    ARRAY_EACH (const ZipMember, member, members)
        add_member(self, item, member, depth);
}

static bool is_spared(const ItemReader *self, const char *path)
{
    const char *name = file_base_name(path);
    ARRAY_EACH (const char *, file, self->spared)
        if (file_names_match(file_base_name(*file), name, strlen(name) + 1) && file_same(*file, path))
            return true;
    return false;
}

static bool leads_back(const ItemReader *self, const char *path)
{
    const char *real = file_real_path(self->arena, path);
    ARRAY_EACH (const char *, open, self->open_folders)
        if (real && folder_holds(real, *open))
            return true;
    return false;
}

static bool is_part_of_report(const char *path)
{
    const char *name = file_base_name(path);
    bool is_overview = starts_with(name, "index") && file_ends_in(name, ENDING_HTML);
    bool is_workbook = starts_with(name, "marks") && file_has_ending(name, ".xlsx");
    return is_overview || is_workbook || strcmp(name, REPORT_PAGES) == 0;
}

/* `folder` is the real path of the one that the path names it in. */
static bool is_link(Arena *arena, const char *path, const char *folder)
{
    const char *real = file_real_path(arena, path);
    const char *real_folder = real ? folder_parent(arena, real) : NULL;
    if (!folder || !real_folder)
        return false;
    const char *name = file_base_name(path);
    return strcmp(real_folder, folder) != 0 || !file_names_match(file_base_name(real), name, strlen(name) + 1);
}

static void read_item(ItemReader *self, Item *item);

static void read_entry(ItemReader *self, Item *folder, const char *path)
{
    Item *item = item_new(self->arena, path, file_base_name(path));
    int spared_before = self->spared_count;
    self->spared_count += is_spared(self, path);
    if (self->spared_count > spared_before || leaves_out(self, folder, item))
        return;
    const char *real_folder = self->open_folders.items[self->open_folders.count - 1];
    item->link = is_link(self->arena, path, real_folder) ? item : folder->link;
    FileKind kind = file_kind(path);
    if (kind == FILE_SPECIAL) {
        pass_over(item->path, _("this is not graded: it is a pipe or a device, not a file"), self->diagnostics);
    } else if (kind == FILE_FOLDER && leads_back(self, path)) {
        pass_over(item->path, _("this link is not followed: it leads back to a folder that holds it"),
                  self->diagnostics);
    } else {
        if (kind == FILE_UNREACHABLE)
            item->problem = read_file(self->arena, path, MOST_FILE_MIB, &item->bytes);
        else
            read_item(self, item);
        /* An empty folder is a pupil who handed in nothing, unless it only seems empty. */
        if (item->items.count > 0 || self->spared_count == spared_before)
            ARRAY_PUSH(self->arena, folder->items, item);
    }
}

static void read_folder(ItemReader *self, Item *folder)
{
    const char *real = file_real_path(self->arena, folder->path);
    Paths entries = {0};
    if (!real || !folder_list(self->arena, folder->path, &entries)) {
        folder->problem = arena_printf(self->arena, _("cannot read this folder: %s"), file_error_cause());
        return;
    }
    folder->is_folder = true;
    ARRAY_PUSH(self->arena, self->open_folders, real);
    bool with_report = file_exists(folder_path(self->arena, folder->path, REPORT_LIST));
    self->spared_count += with_report;
    ARRAY_EACH (const char *, entry, entries)
        if (!with_report || !is_part_of_report(*entry))
            read_entry(self, folder, *entry);
    self->open_folders.count--;
}

static void read_item(ItemReader *self, Item *item)
{
    if (file_kind(item->path) == FILE_FOLDER) {
        read_folder(self, item);
    } else if (file_ends_in(item->path, ENDING_ZIP)) {
        item->problem = read_file(self->arena, item->path, MOST_ZIP_MIB, &item->bytes);
        if (!item->problem)
            open_zip(self, item, 0);
    }
}

Item *items_read(const char *path, Paths spared, Diagnostics *diagnostics)
{
    Arena *arena = diagnostics->arena;
    const char *real = *file_base_name(path) ? NULL : file_real_path(arena, path);
    Item *item = item_new(arena, path, file_base_name(real ? real : path));
    if (is_link(arena, path, file_real_path(arena, file_folder(arena, path))))
        item->link = item;
    read_item(&(ItemReader){arena, spared, .diagnostics = diagnostics}, item);
    return item;
}
