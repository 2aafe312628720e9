/* libxlsxwriter, which is called through a table, so that a system can load it late. */
#ifndef KARELC_XLSX_H
#define KARELC_XLSX_H

#include <xlsxwriter/workbook.h>

#define XLSX_FUNCTIONS(X)      \
    X(workbook_new)            \
    X(workbook_add_worksheet)  \
    X(workbook_add_format)     \
    X(workbook_close)          \
    X(worksheet_write_string)  \
    X(worksheet_write_number)  \
    X(worksheet_set_column)    \
    X(worksheet_set_row)       \
    X(worksheet_print_area)    \
    X(worksheet_fit_to_pages)  \
    X(worksheet_freeze_panes)  \
    X(worksheet_autofilter)    \
    X(worksheet_set_landscape) \
    X(format_set_bold)         \
    X(format_set_align)        \
    X(format_set_num_format)   \
    X(format_set_rotation)     \
    X(format_set_bg_color)     \
    X(lxw_strerror)

#define XLSX_POINTER(name) __typeof__(name) *(name);
extern struct Xlsx {
    XLSX_FUNCTIONS(XLSX_POINTER)
} xlsx;

/* Fills in the table. Returns NULL, or the system's words for why it cannot. */
const char *xlsx_load(void);

#endif
