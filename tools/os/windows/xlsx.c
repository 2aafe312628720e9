/* libxlsxwriter is linked in. */
#include "tools/os/xlsx.h"

#define ADDRESS(name) name,
struct Xlsx xlsx = {XLSX_FUNCTIONS(ADDRESS)};

const char *xlsx_load(void)
{
    return NULL;
}

/* The library is built to call this for tmpfile(), which on Windows writes where only an administrator may. */
FILE *xlsx_temporary_file(void)
{
    wchar_t *path = _wtempnam(NULL, L"karelc");
    FILE *file = path ? _wfopen(path, L"w+bTD") : NULL;
    free(path);
    return file;
}
