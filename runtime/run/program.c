#include "runtime/run/program.h"

#include <stdlib.h>

Span program_span(const Program *program, int site)
{
    const Source *source = program->source;
    if (site == NO_SITE)
        return (Span){.source = source};
    if (program_language(program)->has_tree) {
        const char *start = source->text + program->sites[site].offset;
        return (Span){source, start, start + program->sites[site].length};
    }
    Span line = {0};
    for (int number = 1; source_next_line(source, &line); number++)
        if (number == program_line(program, site))
            return span_trim(line);
    return (Span){.source = source};
}

int program_line(const Program *program, int site)
{
    if (site == NO_SITE)
        return 0;
    return program->sites ? program->sites[site].line : site;
}

int program_line_at(const Program *program, const void *instruction)
{
    int before = 0;
    for (int end = program->line_count; before < end;) {
        int middle = (before + end) / 2;
        if (program->lines[middle].start <= (const char *)instruction)
            before = middle + 1;
        else
            end = middle;
    }
    return before > 0 ? program->lines[before - 1].line : 0;
}

int program_line_of_call(const Program *program, const void *return_address)
{
    return return_address ? program_line_at(program, (const char *)return_address - 1) : 0;
}

int program_next_line(const Program *program, int line)
{
    int next = 0;
    for (int i = 0; i < program->site_count; i++)
        if (program->sites[i].line >= line && (!next || program->sites[i].line < next))
            next = program->sites[i].line;
    return next ? next : line;
}

static Entrances entrances_of(const ProgramCode *code, Arena *arena, const struct karel_region *region)
{
    if (!region)
        return (Entrances){0};
    Entrances entrances = {region, arena_adopt(arena, calloc((size_t)code->tables.site_count, sizeof(int))),
                           ARENA_NEW(arena, int, region->polls)};
    for (int poll = 0; poll < region->polls; poll++) {
        int *first = &entrances.first[region->exits[poll].site];
        entrances.next[poll] = *first;
        *first = poll + 1;
    }
    return entrances;
}

void code_open(ProgramCode *code, Arena *arena, struct karel_code tables)
{
    code->tables = tables;
    /* From calloc, the pages of sites that are never visited cost nothing. */
    code->visits = arena_adopt(arena, calloc((size_t)tables.site_count, sizeof(Visits)));
    code->forms[FORM_BRANCHES] = entrances_of(code, arena, tables.region);
    code->forms[FORM_LOOKUP] = entrances_of(code, arena, tables.lookup);
    code->fallback = entrances_of(code, arena, tables.fallback);
}

void code_use_region(ProgramCode *code, Arena *arena, FastForm form, const struct karel_region *region)
{
    code->forms[form] = entrances_of(code, arena, region);
    if (!code->forms[code->fastest].region)
        code->fastest = form;
}
