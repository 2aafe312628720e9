/* Debian has no static libxlsxwriter, and karelc must run where the shared one is missing. */
#include "tools/os/xlsx.h"

#include "runtime/os/linux/library.h"

#include <xlsxwriter.h>

struct Xlsx xlsx;

const char *xlsx_load(void)
{
#define NAME(name) #name,
    static const char *const names[] = {XLSX_FUNCTIONS(NAME) NULL};
    return library_load("libxlsxwriter.so." LXW_SOVERSION, names, &xlsx);
}
