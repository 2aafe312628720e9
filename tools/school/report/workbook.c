/* A cell is a number, or a string that no spreadsheet takes for a formula. What is not graded has no cell. */
#include "tools/school/report/parts.h"

#include "compiler/os/toolchain.h"
#include "tools/os/xlsx.h"

enum { WIDEST_COLUMN = 60, FILTER_BUTTON_WIDTH = 4, LONGEST_CELL = 8000, UPRIGHT_WIDTH = 5, UPRIGHT_DEGREES = 90 };
enum { POINTS_A_LETTER = 7, TALLEST_HEADING = 200 };

typedef struct {
    Arena *arena;
    lxw_worksheet *sheet;
    lxw_format *heading, *upright, *set_mark;
    lxw_format *marks_in[TONE_UNSURE + 1], *words_in[TONE_UNSURE + 1]; /* each tone */
    int row, column;
    ARRAY(int) widths;
} Sheet;

static void next_cell(Sheet *self, int width)
{
    if (self->row == 0)
        ARRAY_PUSH(self->arena, self->widths, width + FILTER_BUTTON_WIDTH);
    int *widest = &self->widths.items[self->column++];
    *widest = MIN(WIDEST_COLUMN, MAX(*widest, width + 1));
}

/* In this format _x0041_ stands for A, and the library leaves that to us. */
static const char *escaped(Arena *arena, const char *text)
{
    Stream out = {0};
    for (const char *at = text; *at && out.size < LONGEST_CELL; at++) {
        bool is_code = at[0] == '_' && at[1] == 'x' && strspn(at + 2, "0123456789abcdefABCDEF") == 4 && at[6] == '_';
        if (is_code)
            stream_put(&out, "_x005F_");
        else
            stream_byte(&out, *at);
    }
    return text_printable(arena, stream_close(&out, arena));
}

static void add_text(Sheet *self, const char *text, lxw_format *format)
{
    if (*text)
        xlsx.worksheet_write_string(self->sheet, (lxw_row_t)self->row, (lxw_col_t)self->column,
                                    escaped(self->arena, text), format);
    next_cell(self, text_width(text));
}

static void add_line(Sheet *self, TableLine line, int first_note)
{
    self->row++;
    self->column = 0;
    ARRAY_EACH (const TableCell, cell, line) {
        MarkCell mark = cell->mark;
        bool is_words = self->column == 0 || self->column >= first_note;
        lxw_format *format = (is_words ? self->words_in : self->marks_in)[cell->tone];
        if (!mark.is_number) {
            add_text(self, mark.text, format);
            continue;
        }
        xlsx.worksheet_write_number(self->sheet, (lxw_row_t)self->row, (lxw_col_t)self->column, mark.number,
                                    strchr(mark.text, SET_MARK_SIGN[0]) ? self->set_mark : format);
        next_cell(self, text_width(mark.text));
    }
}

static void add_headings(Sheet *self, TableLine headings)
{
    int longest = 0;
    ARRAY_EACH (const TableCell, cell, headings) {
        add_text(self, cell->title ? cell->title : cell->mark.text, cell->title ? self->upright : self->heading);
        if (cell->title) {
            longest = MAX(longest, self->widths.items[self->column - 1]);
            self->widths.items[self->column - 1] = UPRIGHT_WIDTH;
        }
    }
    if (longest > 0) /* LibreOffice does not fit a row to upright text. */
        xlsx.worksheet_set_row(self->sheet, 0, MIN(longest * POINTS_A_LETTER, TALLEST_HEADING), NULL);
}

/* The rows can be sorted and filtered. So many columns are printed, on the width of one page. */
static void write_table(Sheet self, MarkTable table, int printed)
{
    add_headings(&self, table.headings);
    ARRAY_EACH (const TableLine, line, table.rows)
        add_line(&self, *line, table.first_note);
    xlsx.worksheet_autofilter(self.sheet, 0, 0, (lxw_row_t)self.row, (lxw_col_t)(self.widths.count - 1));
    xlsx.worksheet_freeze_panes(self.sheet, 1, 1);
    xlsx.worksheet_set_landscape(self.sheet);
    self.row += table.sums.count > 0;
    ARRAY_EACH (const TableLine, line, table.sums)
        add_line(&self, *line, table.first_note);
    self.row += table.remarks.count > 0;
    xlsx.worksheet_print_area(self.sheet, 0, 0, (lxw_row_t)self.row, (lxw_col_t)(printed - 1));
    xlsx.worksheet_fit_to_pages(self.sheet, 1, 0);
    for (int i = 0; i < self.widths.count; i++)
        xlsx.worksheet_set_column(self.sheet, (lxw_col_t)i, (lxw_col_t)i, self.widths.items[i], NULL);
    self.column = 0;
    if (table.remarks.count > 0)
        add_text(&self, texts_joined(self.arena, table.remarks, " "), NULL);
}

static void add_details(Arena *arena, const Grades *grades, TableLine *line)
{
    const Entry *entry = line->items->entry;
    table_line_add(arena, line, texts_joined(arena, entry_notes(arena, entry), " · "),
                   entry_attention(arena, entry).count ? TONE_UNSURE : TONE_PLAIN);
    table_line_add(arena, line, entry_same_as_text(arena, grades, entry), TONE_PLAIN);
    for (int i = 0; i < grades->checks; i++) {
        const Finding *finding = &entry->check.findings[i];
        table_line_add(arena, line, entry->problem ? NULL : finding_in_words(arena, finding),
                       finding->passed ? TONE_RIGHT : TONE_WRONG);
    }
    table_line_add(arena, line, entry->submission->path, TONE_PLAIN);
}

static void write_exercise(Sheet self, const Grades *grades)
{
    Arena *arena = self.arena;
    MarkTable table = exercise_table(arena, grades, IN_REPORT);
    table_line_add(arena, &table.headings, _("notes"), TONE_PLAIN);
    table_line_add(arena, &table.headings, _("same as"), TONE_PLAIN);
    for (int i = 0; i < grades->checks; i++)
        table_line_add(arena, &table.headings, grades_check_name(grades, i), TONE_PLAIN);
    table_line_add(arena, &table.headings, _("program"), TONE_PLAIN);
    ARRAY_EACH (TableLine, line, table.rows)
        add_details(arena, grades, line);
    write_table(self, table, table.first_note + 1);
}

static void write_term(Sheet self, const Term *term)
{
    MarkTable table = term_table(self.arena, term, false);
    write_table(self, table, table.headings.count);
}

static lxw_format *filled(lxw_workbook *book, lxw_color_t colour)
{
    lxw_format *format = xlsx.workbook_add_format(book);
    xlsx.format_set_bg_color(format, colour);
    return format;
}

static Sheet formats_in(Arena *arena, lxw_workbook *book)
{
    Sheet self = {.arena = arena,
                  .heading = filled(book, BACKDROP),
                  .upright = filled(book, BACKDROP),
                  .words_in = {NULL, filled(book, PALE_GREEN), filled(book, PALE_RED), filled(book, PALE_AMBER)},
                  .set_mark = filled(book, SKY),
                  .marks_in = {xlsx.workbook_add_format(book), filled(book, PALE_GREEN), filled(book, PALE_RED),
                               filled(book, PALE_AMBER)}};
    xlsx.format_set_bold(self.heading);
    xlsx.format_set_num_format(self.set_mark, "General\"" SET_MARK_SIGN "\""); /* It is still a number. */
    xlsx.format_set_align(self.set_mark, LXW_ALIGN_CENTER);
    xlsx.format_set_rotation(self.upright, UPRIGHT_DEGREES);
    xlsx.format_set_align(self.upright, LXW_ALIGN_CENTER);
    for (int i = 0; i < COUNT_OF(self.marks_in); i++) /* At the right, a number seems to be under the next heading. */
        xlsx.format_set_align(self.marks_in[i], LXW_ALIGN_CENTER);
    return self;
}

/* After a term's table, each level that was tried has a sheet. It goes by its number, since few names are allowed.
 * A bare number will not do: the library leaves it unquoted in the ranges that name the sheet. */
static lxw_error write_book(Arena *arena, const Term *term, const char *path)
{
    lxw_workbook *book = allocated(xlsx.workbook_new(path));
    Sheet blank = formats_in(arena, book);
    blank.sheet = xlsx.workbook_add_worksheet(book, _("Marks"));
    if (term->name)
        write_term(blank, term);
    else
        write_exercise(blank, term->levels.items);
    for (int i = 0; term->name && i < term->levels.count; i++)
        if (term->levels.items[i].entries.count > 0) {
            blank.sheet = xlsx.workbook_add_worksheet(book, arena_printf(arena, _("Level %d"), i + 1));
            write_exercise(blank, &term->levels.items[i]);
        }
    return xlsx.workbook_close(book);
}

/* The library writes only to a file, and not safely, so it gets a folder of its own. */
Bytes workbook_of(const Term *term, const char *path, Diagnostics *diagnostics)
{
    Arena *arena = diagnostics->arena;
    Bytes bytes = {0};
    const char *missing = xlsx_load();
    const char *folder = NULL;
    if (missing) {
        report_error(diagnostics, span_of_file(arena, path), _("the workbook needs libxlsxwriter: %s"), missing);
        report_help(diagnostics, _("install it, on Debian or Ubuntu with: sudo apt install libxlsxwriter-dev"));
    } else if (!scratch_folder_create(arena, &folder)) {
        report_file_error(diagnostics, folder, _("cannot write this file: %s"));
    } else {
        const char *scratch = arena_printf(arena, "%s/marks.xlsx", folder);
        lxw_error error = write_book(arena, term, scratch);
        if (error)
            report_error(diagnostics, span_of_file(arena, path), _("cannot write this file: %s"),
                         xlsx.lxw_strerror(error));
        else if (!(bytes = read_bytes(arena, scratch)).start)
            report_file_error(diagnostics, scratch, _("cannot read this file: %s"));
        scratch_folder_remove(folder);
    }
    return bytes;
}
