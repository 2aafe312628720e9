#include "runtime/view/keep/disk.h"

#include "runtime/os/system.h"
#include "runtime/os/thread.h"

#include <errno.h>
#include <stdlib.h>
#include <time.h>

enum { LINES_SEARCHED = 100 };

typedef struct {
    Bytes text;
    const char *end; /* empty for the last */
} SavedLine;
typedef ARRAY(SavedLine) SavedLines;

unsigned long long text_hash(const char *text)
{
    unsigned long long hash = 0xCBF29CE484222325; /* FNV-1a */
    for (; *text; text++)
        hash = (hash ^ (unsigned char)*text) * 0x100000001B3;
    return hash | 1;
}

const Source *version_decode(const FileVersion *version, Arena *arena, const char *path, const char *encoding)
{
    Bytes bytes = version->bytes;
    return bytes.start ? source_decode(path, bytes.start, bytes.size, encoding, &(Diagnostics){.arena = arena}) : NULL;
}

bool version_decode_as(FileVersion *version, const char *path, const char *encoding)
{
    const Source *source = version_decode(version, version->arena, path, encoding);
    if (!source)
        return false;
    version->source = source;
    version->hash = text_hash(source->text);
    version->error = NULL;
    return true;
}

FileVersion *version_read(const char *path, const char *encoding)
{
    Arena *arena = arena_new();
    FileVersion *version = ARENA_NEW(arena, FileVersion, 1);
    *version = (FileVersion){arena, .stamp = file_stamp(path)};
    Diagnostics diagnostics = {.arena = arena};
    if (!path)
        return version;
    if (file_kind(path) == FILE_SPECIAL) {
        version->error = _("it is not an ordinary file");
        return version;
    }
    version->bytes.start = file_read(arena, path, (size_t)MOST_FILE_MIB << 20, &version->bytes.size);
    if (version->bytes.start)
        version->source = source_decode(path, version->bytes.start, version->bytes.size, encoding, &diagnostics);
    else if (errno == EFBIG)
        version->error = arena_printf(arena, _("this file is larger than the limit of %d MiB"), MOST_FILE_MIB);
    else if (errno != ENOENT)
        version->error = arena_text(arena, file_error_cause());
    if (diagnostics.errors)
        version->error = diagnostics_first_error(&diagnostics)->message;
    version->hash = version->source ? text_hash(version->source->text) : 0;
    return version;
}

void version_free(FileVersion *version)
{
    if (version)
        arena_free(version->arena);
}

static SavedLines lines_of(Arena *arena, const char *text)
{
    SavedLines lines = {0};
    for (const char *end = "\n"; *end;) {
        size_t size = line_size(text);
        end = arena_copy(arena, text + size, (size_t)line_end_size(text + size));
        ARRAY_PUSH(arena, lines, (SavedLine){{text, size}, end});
        text += size + strlen(end);
    }
    return lines;
}

static void take_end(SavedLine *line, const SavedLine *old)
{
    if (*line->end && *old->end)
        line->end = old->end;
}

/* Lines are paired from the bottom while they agree, and then from the top. One that has no like keeps the end of the
 * line whose place it has. */
static void take_ends(SavedLines lines, SavedLines old)
{
    while (MIN(lines.count, old.count) > 0 &&
           bytes_are_equal(lines.items[lines.count - 1].text, old.items[old.count - 1].text))
        take_end(&lines.items[--lines.count], &old.items[--old.count]);
    int next = 0;
    ARRAY_EACH (SavedLine, line, lines) {
        int last = MIN(old.count, next + LINES_SEARCHED);
        int like = next;
        while (like < last && !bytes_are_equal(line->text, old.items[like].text))
            like++;
        if (next < old.count)
            take_end(line, &old.items[like < last ? like : next]);
        if (like < last)
            next = like + 1;
    }
}

/* With its line ends, and with the Ctrl-Z by which DOS ended a file cut off into the tail. */
static const char *as_saved(Arena *arena, const Source *old, const char **tail)
{
    *tail = old->as_saved;
    for (const char *at = old->text; *at; at++)
        *tail += *at == '\n' ? line_end_size(*tail) : 1;
    return arena_copy(arena, old->as_saved, (size_t)(*tail - old->as_saved));
}

bool version_save(const char *path, const Source *text, const FileVersion *old)
{
    Arena *arena = arena_new();
    SavedLines lines = lines_of(arena, text->text);
    for (int i = 0; i + 1 < lines.count; i++)
        lines.items[i].end = text->line_end;
    const char *tail = "";
    if (old && old->source)
        take_ends(lines, lines_of(arena, as_saved(arena, old->source, &tail)));
    Stream out = {0};
    ARRAY_EACH (const SavedLine, line, lines) {
        stream_write(&out, line->text.start, line->text.size);
        /* CR and then LF would be read as one line end. */
        bool would_join = out.size > 0 && out.text[out.size - 1] == '\r' && *line->end == '\n';
        stream_put(&out, would_join ? "\r" : line->end);
    }
    stream_put(&out, tail);
    Source form = *text;
    form.line_end = "\n";
    bool saved = source_save(path, stream_close(&out, arena), &form, NULL);
    arena_free(arena);
    return saved;
}

static bool can_encode(const char *encoding, const char *start, const char *end)
{
    Arena *arena = arena_new();
    size_t size = (size_t)(end - start);
    bool can = encoding_from_utf8(arena, encoding, arena_copy(arena, start, size), &size);
    arena_free(arena);
    return can;
}

Span version_lacking(const Source *text)
{
    /* Opening a converter is slow, so each letter of the usual alphabets is tried only once. */
    bool has[0x800] = {0};
    for (const char *start = text->text, *end = start; start < text->end; start = end) {
        int character = unicode_next(&end, text->end);
        bool usual = character >= 0 && character < COUNT_OF(has);
        end += encoding_is_kept_byte(start);
        if (usual && has[character])
            continue;
        if (!can_encode(text->encoding, start, end))
            return (Span){text, start, end};
        if (usual)
            has[character] = true;
    }
    return (Span){0};
}

/* The same however the path is spelt, and whether or not the file exists yet. */
static const char *name_start(Arena *arena, const char *file)
{
    const char *real = file_real_path(arena, file);
    if (real)
        file = real;
    const char *parent = folder_parent(arena, file);
    const char *folder = file_real_path(arena, parent ? parent : ".");
    const char *name = file_base_name(file);
    if (file_names_match("a", "A", 1))
        name = unicode_key(arena, name, strchr(name, '\0'));
    return arena_printf(arena, "%016llx-", text_hash(folder ? arena_printf(arena, "%s/%s", folder, name) : file));
}

const char *recovery_new_path(Arena *arena, const char *folder, const char *file)
{
    return arena_printf(arena, "%s/%s%lld-%.0f.txt", folder, name_start(arena, file), (long long)time(NULL),
                        system_seconds() * 1e9);
}

static const char *value_of(Arena *arena, const char *keys, const char *key)
{
    const char *value = key_get(arena, source_of_text(arena, "", keys), key);
    return value ? value : "";
}

static int newest_first(const void *one, const void *other)
{
    const char *names[] = {file_base_name(((const RecoveryCopy *)one)->path),
                           file_base_name(((const RecoveryCopy *)other)->path)};
    return file_compare_names(&names[1], &names[0]);
}

RecoveryCopies recovery_find(Arena *arena, Paths folders, const char *file)
{
    RecoveryCopies copies = {0};
    Paths paths = {0};
    ARRAY_EACH (const char *, folder, folders) {
        Paths inside = {0};
        folder_list(arena, *folder, &inside);
        texts_add_all(arena, &paths, inside);
    }
    const char *start = name_start(arena, file);
    ARRAY_EACH (const char *, path, paths) {
        size_t size = 0;
        bool ours = starts_with(file_base_name(*path), start);
        char *keys = ours ? file_read(arena, *path, (size_t)MOST_FILE_MIB << 22, &size) : NULL;
        char *gap = keys ? strstr(keys, "\n\n") : NULL;
        if (!gap)
            continue;
        *gap = '\0';
        const char *encoding = value_of(arena, keys, "encoding");
        ARRAY_PUSH(arena, copies,
                   (RecoveryCopy){*path, file, *encoding ? encoding : NULL,
                                  strtoull(value_of(arena, keys, "base"), NULL, 16),
                                  (int)strtol(value_of(arena, keys, "cursor"), NULL, 10), gap + 2});
    }
    ARRAY_SORT(copies, newest_first);
    return copies;
}

/* The cause of failure is in errno. */
static bool recovery_write(const RecoveryCopy *copy)
{
    Arena *arena = arena_new();
    const char *all = arena_printf(arena, "unsaved text of: %s\nencoding: %s\nbase: %llx\ncursor: %d\n\n%s",
                                   text_printable(arena, copy->file), copy->encoding ? copy->encoding : "", copy->base,
                                   copy->cursor, copy->text);
    bool written = folder_make(folder_parent(arena, copy->path)) && file_save(copy->path, all, strlen(all), false);
    arena_free(arena);
    return written;
}

const char *recovery_encoding_path(Arena *arena, const char *folder, const char *file)
{
    return arena_printf(arena, "%s/for-%sencoding.txt", folder, name_start(arena, file));
}

static bool may_replace(const Visit *visit)
{
    const Source *now = visit->seen->source;
    const Source *known = visit->known->source;
    if (!now)
        return !visit->seen->error;
    return known && strcmp(now->text, known->text) == 0;
}

static void keep_copy(Visit *visit)
{
    const char *current = visit->current_copy;
    visit->current_copy = NULL;
    ARRAY_EACH (const char *, path, visit->copy_paths) {
        visit->copy.path = *path;
        if (visit->saved || !visit->copy.text || visit->current_copy) {
            file_remove(*path);
        } else if ((*path == current && file_exists(*path)) || recovery_write(&visit->copy)) {
            visit->current_copy = *path;
            visit->copy_error = 0;
        } else {
            visit->copy_error = errno;
        }
        visit->has_copy |= file_exists(*path);
    }
}

/* The lock keeps another window from saving between this one's look and its save. */
static void save_if_unchanged(Visit *visit)
{
    Arena *arena = arena_new();
    const char *folder = file_folder(arena, visit->path);
    bool has_folder = file_exists(folder);
    folder_lock(arena, folder);
    visit->seen = version_read(visit->path, visit->encoding);
    if (!has_folder && !visit->seen->error) {
        visit->save_error = ENOENT; /* If it came back now, its file would be taken for missing and replaced. */
    } else if (may_replace(visit)) {
        visit->saved = version_save(visit->path, visit->to_save, visit->seen);
        visit->save_error = visit->saved ? 0 : errno;
    }
    if (visit->saved) {
        version_free(visit->seen);
        visit->seen = version_read(visit->path, visit->encoding);
    }
    arena_free(arena);
}

void visit_make(Visit *visit)
{
    if (visit->to_save)
        save_if_unchanged(visit);
    else if (visit->known->error || file_stamp(visit->path) != visit->known->stamp)
        visit->seen = version_read(visit->path, visit->encoding);
    keep_copy(visit);
}

struct Visitor {
    Thread *thread;
    Visit *visit; /* NULL tells it to end */
};

static void make_visits(void *self)
{
    for (Visitor *visitor = self; visitor->visit; thread_pause(visitor->thread))
        visit_make(visitor->visit);
}

static void end_visitor(void *self)
{
    Visitor *visitor = self;
    visitor_start(visitor, NULL);
    thread_free(visitor->thread);
}

Visitor *visitor_new(Arena *arena)
{
    enum { STACK_BYTES = 1 << 20 };
    Visitor *visitor = ARENA_NEW(arena, Visitor, 1);
    visitor->thread = thread_new(make_visits, NULL, visitor, STACK_BYTES);
    arena_defer(arena, end_visitor, visitor);
    return visitor;
}

void visitor_start(Visitor *visitor, Visit *visit)
{
    visitor->visit = visit;
    thread_resume(visitor->thread);
}

bool visitor_is_done(Visitor *visitor)
{
    return thread_wait(visitor->thread, 0);
}

void visitor_wait(Visitor *visitor)
{
    while (!thread_wait(visitor->thread, 1))
        continue;
}
