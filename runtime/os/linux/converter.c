#include "runtime/os/converter.h"

#include <errno.h>
#include <iconv.h>
#include <stdint.h>
#include <stdio.h>

Converter *converter_open(const char *encoding, Conversion conversion)
{
    iconv_t converter = conversion == TO_UTF8 ? iconv_open("UTF-8", encoding) : iconv_open(encoding, "UTF-8");
    return (intptr_t)converter == -1 ? NULL : converter;
}

static void convert(Converter *converter, const char **bytes, size_t *left, Stream *out)
{
    for (bool more = true; more;) {
        char chunk[BUFSIZ];
        char *to = chunk;
        size_t room = sizeof chunk;
        more = iconv(converter, (char **)bytes, left, &to, &room) == (size_t)-1 && errno == E2BIG;
        stream_write(out, chunk, (size_t)(to - chunk));
    }
}

size_t converter_run(Converter *converter, const char *bytes, size_t size, Stream *out)
{
    size_t left = size;
    convert(converter, &bytes, &left, out);
    return size - left;
}

void converter_close(Converter *converter, Stream *out)
{
    convert(converter, NULL, NULL, out);
    iconv_close(converter);
}
