/* From a file's bytes to a Source. */
#ifndef DECODE_H
#define DECODE_H

#include "runtime/text/diagnostics.h"

/* Reads a file, or standard input for "-". Without an encoding it is UTF-8, or Windows-1250 for a .K99.
 * Both return NULL after an error. */
const Source *source_load(const char *path, const char *encoding, Diagnostics *diagnostics);

/* Takes over the bytes, which must have a NUL after them. */
const Source *source_decode(const char *name, char *bytes, size_t size, const char *encoding, Diagnostics *diagnostics);

/* Writes text in the encoding, and with the line ends of an earlier version, if any. The cause of failure is in errno.
 */
bool source_save(const char *path, const char *text, const Source *like, const char *encoding);

/* Reports the first stray byte in the span, if any. Readers call it on all but comments. */
bool source_check_text(Span span, Diagnostics *diagnostics);

#endif
