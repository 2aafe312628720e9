/* The -O C of release 0.1.0 is the plain program, which first asks each of its regions to do the work. Those regions
 * were written for another engine, so they are emptied, and decline. Later releases guard theirs with #if. */
#include "compiler/c/migrate.h"

#include "runtime/base/stream.h"
#include "runtime/base/words.h"

#include <string.h>

/* A region stands between the declaration of its tables and their definition. */
static const char TABLES[] = "static const struct karel_region karel_tables_";

const Source *migrate_c(Arena *arena, const Source *source)
{
    if (!strstr(source->text, TABLES))
        return source;
    Stream text = {0};
    int region_lines = 0;
    for (Span line = {0}; source_next_line(source, &line); stream_byte(&text, '\n')) {
        bool names_tables = starts_with(line.start, TABLES);
        if (region_lines == 1)
            stream_printf(&text, "%.*s { return false; }", span_length(line), line.start);
        else if (region_lines == 0 && !names_tables)
            stream_write(&text, line.start, (size_t)span_length(line));
        region_lines = names_tables ? region_lines == 0 : region_lines + (region_lines > 0);
    }
    return source_of_text(arena, source->name, stream_close(&text, arena));
}
