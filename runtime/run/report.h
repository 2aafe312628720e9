/* Prints a result: as a world file with comments, or as JSON. */
#ifndef REPORT_H
#define REPORT_H

#include "runtime/run/result.h"

#include <jansson.h>

/* The result goes to out, and its explanation to standard error. Returns the exit status.
 * The diagnostics are only for the JSON: they are printed before the run. */
int report_result(const Result *result, const Diagnostics *diagnostics, bool json, FILE *out);

/* For errors that leave no program. */
int report_errors(const Diagnostics *diagnostics, bool json);

json_t *json_of_text(const char *text);
json_t *json_of_line(int line);
json_t *json_of_memory(int memory);
json_t *json_of_diagnostics(const Diagnostics *diagnostics);

/* Prints the value on one line, and frees it. */
void json_print(json_t *value, FILE *out);

/* Flushes the output. Returns the status given, or STATUS_ERROR with a message if the output was lost. */
int finish_output(FILE *out, int status);

#endif
