/* Writes the report's files. A list in the folder has the checksum and the name of each. The next report first removes
 * the files that still match their line, and then takes only names that are free. So nothing stale is left, and what
 * the teacher has edited or added is never touched. A name from the list is only ever compared, and never used as a
 * path. */
#include "tools/school/report/report.h"

#include "tools/school/grade/items.h"
#include "tools/school/report/parts.h"

#include <stb_ds.h>
#include <zlib.h>

static const char PAGES_FOLDER[] = REPORT_PAGES "/";

enum { LONGEST_NAME = 60, CHECKSUM_DIGITS = 8 };

typedef struct {
    const char *key, *value; /* a file's name, and its whole line */
} ListLine;

struct Report {
    Arena *arena;
    Diagnostics *diagnostics;
    const char *folder;
    ListLine *old_list;
    Stream list;

    const Term *term;
    const char *workbook, *overview; /* their names, once they are written */
    LevelPages *levels;
    int level, entry; /* whose page is next */
    Gallery gallery;  /* of that level */
    enum { WORKBOOK, PAGES, LIST, WRITTEN } stage;
};

static const char *path_of(const Report *self, const char *name)
{
    return folder_path(self->arena, self->folder, name);
}

static const char *line_for(Arena *arena, const char *name, Bytes bytes)
{
    return arena_printf(arena, "%08x %s\n", (unsigned)crc32(0, (const Bytef *)bytes.start, (uInt)bytes.size), name);
}

static Bytes read_whole(Arena *arena, const char *path)
{
    return file_kind(path) == FILE_REGULAR ? read_bytes(arena, path) : (Bytes){0};
}

/* What stays keeps its line, so that the next report mentions it too. */
static void remove_if_ours(Report *self, const char *name)
{
    const char *line = shget(self->old_list, name);
    if (!line)
        return;
    const char *path = path_of(self, name);
    Arena *arena = arena_new();
    Bytes bytes = read_whole(arena, path);
    bool edited = bytes.start && strcmp(line, line_for(arena, name, bytes)) != 0;
    arena_free(arena);
    if (!edited && bytes.start && file_remove(path))
        return;
    const char *cause = edited ? _("it has been edited") : file_error_cause();
    report_warning(self->diagnostics, span_of_file(self->arena, path),
                   _("this file is from an earlier report, and is kept as it is: %s"), cause);
    stream_put(&self->list, line);
}

static void read_old_list(Report *self, const char *path)
{
    const char *list = read_whole(self->arena, path).start;
    const Source *source = source_of_text(self->arena, path, list ? list : "");
    for (Span line = {0}; source_next_line(source, &line);) {
        const char *text = span_copy(self->arena, line);
        if (span_length(line) > CHECKSUM_DIGITS)
            shput(self->old_list, text + CHECKSUM_DIGITS + 1, arena_printf(self->arena, "%s\n", text));
    }
}

static void remove_old(Report *self, const char *subfolder)
{
    Paths paths = {0};
    folder_list(self->arena, path_of(self, subfolder), &paths);
    ARRAY_EACH (const char *, path, paths)
        remove_if_ours(self, arena_printf(self->arena, "%s%s", subfolder, file_base_name(*path)));
}

/* Returns the name that it got, or NULL. */
static const char *add_file(Report *self, const char *stem, const char *ending, Bytes bytes)
{
    const char *path = file_free_name(self->arena, (NumberedNames){path_of(self, stem), "-%d", .ending = ending});
    const char *name = path + strlen(path_of(self, stem)) - strlen(stem);
    if (!file_write(path, bytes.start, bytes.size, false)) {
        report_file_error(self->diagnostics, path, _("cannot write this file: %s"));
        return NULL;
    }
    stream_put(&self->list, line_for(self->arena, name, bytes));
    return name;
}

/* Only a name's letters and digits go into it. The number keeps the order, and no device of Windows has one in front.
 */
static const char *page_stem(Arena *arena, const char *level, const Grades *grades, const Entry *entry)
{
    Stream stem = {0};
    int digits = (int)strlen(arena_printf(arena, "%d", grades->entries.count));
    stream_printf(&stem, "%s%s%0*d", PAGES_FOLDER, level, digits, (int)(entry - grades->entries.items) + 1);
    const char *end = strchr(entry->submission->label, '\0');
    bool in_word = false;
    for (const char *at = entry->submission->label; at < end && stem.size < LONGEST_NAME;) {
        const char *start = at;
        bool is_letter = unicode_is_word(unicode_next(&at, end));
        if (is_letter)
            stream_printf(&stem, "%s%.*s", in_word ? "" : "-", (int)(at - start), start);
        in_word = is_letter;
    }
    return stream_close(&stem, arena);
}

/* A pupil's or, after those, the level's overview. In a term, the files' names have the level's number. False after an
 * error. */
static bool add_page(Report *self)
{
    const Grades *grades = &self->term->levels.items[self->level];
    LevelPages *pages = &self->levels[self->level];
    int number = self->term->name ? self->level + 1 : 0;
    if (self->entry == 0) {
        self->gallery = (Gallery){.arena = arena_new()};
        pages->pupils = ARENA_NEW(self->arena, const char *, grades->entries.count);
    }
    Arena *arena = arena_new();
    const char *name = "";
    if (self->entry < grades->entries.count) {
        const Entry *entry = &grades->entries.items[self->entry];
        const char *stem = page_stem(arena, number ? arena_printf(arena, "%d-", number) : "", grades, entry);
        name = pages->pupils[self->entry] =
            add_file(self, stem, ".html", pupil_page(arena, &self->gallery, grades, entry));
    } else if (grades->entries.count > 0 || !number) {
        Bytes page = overview_page(self->gallery.arena, &self->gallery, grades, pages->pupils, self->workbook);
        name = pages->overview =
            add_file(self, number ? arena_printf(arena, "index-level-%d", number) : "index", ".html", page);
    }
    arena_free(arena);
    if (++self->entry > grades->entries.count || !name) {
        arena_free(self->gallery.arena);
        self->level++;
        self->entry = 0;
    }
    return name;
}

/* Returns the overview's name, or NULL. */
static const char *add_overview(Report *self)
{
    if (!self->term->name)
        return self->levels->overview;
    return add_file(self, "index", ".html", term_page(self->arena, self->term, self->levels, self->workbook));
}

bool class_report_prepare(const char *folder, Diagnostics *diagnostics)
{
    const char *list = folder_path(diagnostics->arena, folder, REPORT_LIST);
    const char *folders[] = {folder, folder_path(diagnostics->arena, folder, REPORT_PAGES)};
    for (int i = 0; i < COUNT_OF(folders); i++)
        if (!folder_make(folders[i]))
            return report_file_error(diagnostics, folders[i], _("cannot make this folder: %s"));
    return file_exists(list) || file_save(list, "", 0, false) ||
           report_file_error(diagnostics, list, _("cannot write this file: %s"));
}

Report *class_report_start(const Term *term, const char *folder, Diagnostics *diagnostics)
{
    Report *self = ARENA_NEW(diagnostics->arena, Report, 1);
    *self = (Report){diagnostics->arena, diagnostics, folder, .term = term, .stage = WRITTEN};
    if (!class_report_prepare(folder, diagnostics))
        return self;
    read_old_list(self, path_of(self, REPORT_LIST));
    remove_old(self, "");
    remove_old(self, PAGES_FOLDER);
    shfree(self->old_list);
    self->levels = ARENA_NEW(self->arena, LevelPages, term->levels.count);
    self->stage = WORKBOOK;
    return self;
}

static void write_next_file(Report *self)
{
    if (self->stage == WORKBOOK) {
        Bytes marks = workbook_of(self->term, path_of(self, "marks.xlsx"), self->diagnostics);
        self->workbook = marks.start ? add_file(self, "marks", ".xlsx", marks) : NULL;
        self->stage = PAGES;
    } else if (self->stage == PAGES && self->level < self->term->levels.count) {
        if (!add_page(self))
            self->stage = LIST;
    } else if (self->stage == PAGES) {
        self->overview = add_overview(self);
        self->stage = LIST;
    } else {
        Bytes list = stream_close_bytes(&self->list, self->arena);
        if (!file_save(path_of(self, REPORT_LIST), list.start, list.size, false))
            report_file_error(self->diagnostics, path_of(self, REPORT_LIST), _("cannot write this file: %s"));
        self->stage = WRITTEN;
    }
}

bool class_report_continue(Report *report, double seconds)
{
    for (double deadline = system_seconds() + seconds; report->stage != WRITTEN && system_seconds() < deadline;)
        write_next_file(report);
    return report->stage == WRITTEN;
}

ReportFiles class_report_finish(Report *report)
{
    class_report_continue(report, INFINITY);
    return (ReportFiles){report->overview ? path_of(report, report->overview) : NULL,
                         report->workbook ? path_of(report, report->workbook) : NULL};
}
