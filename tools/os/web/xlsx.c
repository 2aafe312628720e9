/* libxlsxwriter is linked in. */
#include "tools/os/xlsx.h"

#define ADDRESS(name) name,
struct Xlsx xlsx = {XLSX_FUNCTIONS(ADDRESS)};

const char *xlsx_load(void)
{
    return NULL;
}
