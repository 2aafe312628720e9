/* Finds the programs to grade. Whatever may be a pupil's work gets a row or a warning. */
#include "compiler/grade/grade.h"
#include "compiler/os/folder.h"
#include "runtime/base/bounds.h"
#include "runtime/text/messages.h"

#include <string.h>

typedef struct {
    const Exercise *exercise;
    Paths *programs;
    Diagnostics *diagnostics;
    Paths open_folders; /* real paths, from the outermost to the one being read */
    int passed_over;
} Collector;

static bool has_program_ending(const char *path)
{
    static const char *const endings[] = {".txt", ".karel", ".robotin", ".K99", ".c"};
    for (int i = 0; i < COUNT_OF(endings); i++)
        if (file_has_ending(path, endings[i]))
            return true;
    return false;
}

static bool belongs_to(const Exercise *exercise, const char *path)
{
    const char *name = file_base_name(path);
    ARRAY_EACH (const char *, file, exercise->paths)
        if (file_names_match(file_base_name(*file), name, strlen(name) + 1) && file_same(*file, path))
            return true;
    return false;
}

/* Notes, and what tools leave about. macOS puts a ._NAME beside every NAME. */
static bool is_clutter(const char *path)
{
    static const char *const names[] = {"README", "README.md", "desktop.ini", "Thumbs.db"};
    const char *name = file_base_name(path);
    if (file_is_hidden(path))
        return name[1] == '_' || !has_program_ending(name);
    for (int i = 0; i < COUNT_OF(names); i++)
        if (strcasecmp(name, names[i]) == 0)
            return true;
    return false;
}

/* Only so many warnings are kept, so the last one lists the rest. */
static void pass_over(Collector *self, const char *path, const char *cause)
{
    self->passed_over++;
    if (self->diagnostics->warnings < MOST_DIAGNOSTICS)
        report_warning(self->diagnostics, span_of_file(self->diagnostics->arena, path), "%s", cause);
    else
        report_help(self->diagnostics, "%s: %s", path, cause);
}

static bool holds_an_open_folder(const Collector *self, const char *real)
{
    ARRAY_EACH (const char *, open, self->open_folders)
        if (folder_holds(real, *open))
            return true;
    return false;
}

static void collect_entry(Collector *self, const char *path);

/* False, with the cause in errno, if it cannot be read. */
static bool collect_folder(Collector *self, const char *path)
{
    Arena *arena = self->diagnostics->arena;
    const char *real = file_real_path(arena, path);
    Paths entries = {0};
    if (!real || !folder_list(arena, path, &entries))
        return false;
    if (holds_an_open_folder(self, real)) {
        pass_over(self, path, _("this link is not followed: it leads back to a folder that holds it"));
        return true;
    }
    int before = self->programs->count + self->passed_over;
    ARRAY_PUSH(arena, self->open_folders, real);
    ARRAY_EACH (const char *, entry, entries)
        if (!is_clutter(*entry) && !belongs_to(self->exercise, *entry))
            collect_entry(self, *entry);
    self->open_folders.count--;
    if (self->programs->count + self->passed_over == before)
        pass_over(self, path, _("there is no program in this folder"));
    return true;
}

/* What cannot be read is graded all the same, so that it has a row which says why. */
static void collect_entry(Collector *self, const char *path)
{
    FileKind kind = file_kind(path);
    if (file_is_hidden(path))
        pass_over(self, path, _("this file is not graded: it is hidden, because its name starts with a dot"));
    else if (kind == FILE_SPECIAL)
        pass_over(self, path, _("this is not graded: it is a pipe or a device, not a file"));
    else if (kind == FILE_REGULAR && !has_program_ending(path) && strchr(file_base_name(path), '.'))
        pass_over(self, path, _("this file is not graded: programs end in .txt, .karel, .robotin or .K99"));
    else if (kind != FILE_FOLDER || !collect_folder(self, path))
        ARRAY_PUSH(self->diagnostics->arena, *self->programs, path);
}

void grade_collect(const char *path, const Exercise *exercise, Paths *programs, Diagnostics *diagnostics)
{
    if (file_kind(path) != FILE_FOLDER)
        ARRAY_PUSH(diagnostics->arena, *programs, path);
    else if (!collect_folder(&(Collector){exercise, programs, .diagnostics = diagnostics}, path))
        report_file_error(diagnostics, path, _("cannot read this folder: %s"));
}
