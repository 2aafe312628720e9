#include "compiler/c/c.h"

void c_report_libtcc_log(const Source *source, const char *log, bool failed, Diagnostics *diagnostics);
