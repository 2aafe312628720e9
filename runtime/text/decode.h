/* From a file's bytes to a Source, and back. No encoding is ever guessed from the text. */
#ifndef DECODE_H
#define DECODE_H

#include "runtime/text/diagnostics.h"

/* Reads a file, or standard input for "-". A byte-order mark names its encoding; else it is the one given, if any; else
 * Windows-1250 for a .K99; else UTF-8. Returns NULL after an error. */
const Source *source_load(const char *path, const char *encoding, Diagnostics *diagnostics);

/* As source_load, from bytes. It takes them over, and they must have a NUL after them. */
const Source *source_decode(const char *name, char *bytes, size_t size, const char *encoding, Diagnostics *diagnostics);

/* Writes text with the encoding, byte-order mark and line ends of an earlier version, or without one in the encoding
 * that source_load() would take. The cause of failure is in errno: EILSEQ if the encoding lacks a character. */
bool source_save(const char *path, const char *text, const Source *like, const char *encoding);

/* Adds to the latest error, which is about a word that is not known. A code page reads any bytes as some letters, so
 * that is the only sign of a wrong one. It says nothing of a word in ASCII, or of a file in UTF-8. */
void report_how_it_was_read(Diagnostics *diagnostics);

/* Reports the first stray byte in the span, if any. Readers call it on all but comments. */
bool source_check_text(Span span, Diagnostics *diagnostics);

/* Between another encoding and UTF-8, without loss. Both update *size, and put a NUL after their result, which for
 * UTF-8 is what they were given. They return NULL, with EINVAL, if there is no such encoding.
 *
 * What is not valid in the encoding becomes stray bytes, and these become the same bytes again. A character that the
 * encoding lacks is EILSEQ. */
char *encoding_to_utf8(Arena *arena, const char *encoding, char *bytes, size_t *size);
char *encoding_from_utf8(Arena *arena, const char *encoding, char *text, size_t *size);

/* Whether the two bytes there stand for one that encoding_to_utf8() could not convert. */
bool encoding_is_kept_byte(const char *text);

#endif
