#include "tools/school/exercise/prose.h"

#include "tools/edit/edit.h"

typedef struct {
    Arena *arena;
    const ProgramLanguage *language;
    Tongue tongue;
    Stream text, kinds;
} ProseWriter;

static void add(ProseWriter *writer, const char *start, const char *end, char kind)
{
    stream_write(&writer->text, start, (size_t)(end - start));
    for (; start < end; start++)
        stream_write(&writer->kinds, &kind, 1);
}

static const char *code_between(const ProseWriter *writer, const char *start, const char *end)
{
    const char *code = arena_copy(writer->arena, start, (size_t)(end - start));
    return writer->language == IN_KAREL ? karel_in_tongue(writer->arena, code, writer->tongue) : code;
}

static void add_block(ProseWriter *writer, const char *start, const char *end)
{
    const ProgramLanguage *language = writer->language;
    const char *code = code_between(writer, start, end);
    const Source *source = source_of_text(writer->arena, language->ending, code);
    FrontOptions front = {.language = 1 + (int)language->robot, .entry_optional = true};
    const char *tints = language->has_tree ? edit_tints(edit_analyse(writer->arena, source, front))
                                           : language->scan_tints(writer->arena, source);
    for (size_t i = 0; source->text[i]; i++)
        add(writer, source->text + i, source->text + i + 1, (char)(tints[i] ? tints[i] : TINT_PLAIN));
}

static void add_line(ProseWriter *writer, const char *start, const char *end)
{
    for (;;) {
        const char *open = memchr(start, '`', (size_t)(end - start));
        const char *close = open ? memchr(open + 1, '`', (size_t)(end - open - 1)) : NULL;
        if (!close || close == open + 1)
            break;
        const char *code = code_between(writer, open + 1, close);
        add(writer, start, open, PROSE_WORDS);
        add(writer, code, strchr(code, '\0'), PROSE_INLINE);
        start = close + 1;
    }
    add(writer, start, end, PROSE_WORDS);
}

static const char *next_line(const char *line)
{
    line += strcspn(line, "\n");
    return line + (*line == '\n');
}

Prose prose_of(Arena *arena, const char *text, const ProgramLanguage *language, Tongue tongue)
{
    ProseWriter writer = {arena, language, .tongue = tongue};
    for (const char *line = text; *line; line = next_line(line)) {
        const char *fence = starts_with(line, "```") ? strstr(line, "\n```") : NULL;
        if (fence) {
            add_block(&writer, next_line(line), fence + 1);
            line = fence + 1;
        } else {
            add_line(&writer, line, next_line(line));
        }
    }
    return (Prose){stream_close(&writer.text, arena), stream_close(&writer.kinds, arena)};
}
