/* The system's conversions between UTF-8 and other encodings. */
#ifndef CONVERTER_H
#define CONVERTER_H

#include "runtime/base/base.h"

typedef struct Converter Converter;
typedef enum { TO_UTF8, FROM_UTF8 } Conversion;

/* NULL, with EINVAL, if there is no such encoding. */
Converter *converter_open(const char *encoding, Conversion conversion);

/* Converts up to the end, or to what cannot be converted. Returns how many bytes it took. */
size_t converter_run(Converter *converter, const char *bytes, size_t size, Stream *out);

/* Writes what it still holds. */
void converter_close(Converter *converter, Stream *out);

#endif
