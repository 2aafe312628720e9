/* Nothing in a file says which code page it is in, but its keywords and names do: the right one gives fewest errors. */
#include "tools/school/grade/reading.h"

#include "compiler/compile.h"
#include "runtime/base/words.h"
#include "runtime/text/decode.h"
#include "runtime/text/messages.h"
#include "runtime/text/unicode.h"
#include "tools/school/archive/zip.h"

#include <limits.h>
#include <string.h>

enum { UNREADABLE = INT_MAX };

typedef struct {
    const Source *source;
    int errors;
    bool has_stray_bytes; /* which do no harm in a comment */
} Attempt;

typedef struct {
    Arena *arena;
    const char *name;
    Bytes bytes;
    FrontOptions front;
} File;

/* Any bytes are UTF-16 of a kind, but hardly a letter of them is ASCII. */
static bool is_gibberish(const Source *source)
{
    ptrdiff_t ascii = 0;
    for (const char *at = source->text; at < source->end; at++)
        ascii += (unsigned char)*at < 0x80;
    return ascii * 4 < source->end - source->text;
}

static bool has_stray_bytes(Arena *arena, Span span)
{
    return span.start && !source_check_text(span, &(Diagnostics){.arena = arena});
}

static Attempt decode(const File *file, const char *encoding)
{
    const Source *source = source_decode(file->name, arena_copy(file->arena, file->bytes.start, file->bytes.size),
                                         file->bytes.size, encoding, &(Diagnostics){.arena = file->arena});
    if (!source || (encoding && is_gibberish(source)))
        return (Attempt){.errors = UNREADABLE};
    return (Attempt){source,
                     .has_stray_bytes = has_stray_bytes(file->arena, (Span){source, source->text, source->end})};
}

static Attempt attempt(const File *file, const char *encoding)
{
    Attempt made = decode(file, encoding);
    if (!made.source || is_c_file(file->name)) /* C has such letters only in its comments and strings. */
        return made;
    Diagnostics trial = {.arena = arena_new()};
    front_parse(made.source, file->front, &trial);
    made.errors = trial.errors;
    ARRAY_EACH (Diagnostic *, each, trial.list)
        if ((*each)->severity == SEVERITY_ERROR && has_stray_bytes(trial.arena, (*each)->span))
            made.errors = UNREADABLE;
    arena_free(trial.arena);
    return made;
}

static bool is_document(Bytes bytes)
{
    static const char *const signatures[] = {"{\\rtf", "%PDF-", "\xD0\xCF\x11\xE0", "\x89PNG", "\xFF\xD8\xFF"};
    for (int i = 0; i < COUNT_OF(signatures); i++)
        if (starts_with(bytes.start, signatures[i]))
            return true;
    return zip_has_signature(bytes);
}

static Reading refuse(Arena *arena, const char *encoding)
{
    if (!encoding)
        return (Reading){.problem = _("this is not plain text: save the program as plain text in UTF-8")};
    return (Reading){NULL, arena_printf(arena, _("this file is in another encoding, probably %s"), encoding), encoding};
}

Reading reading_of(Arena *arena, const char *name, Bytes bytes, Paths encodings, FrontOptions front)
{
    if (is_document(bytes))
        return refuse(arena, NULL);
    File file = {arena, name, bytes, front};
    Attempt best = decode(&file, NULL);
    if (best.source && (best.source->encoding_origin == ENCODING_FROM_MARK ||
                        (best.source->encoding_origin == ENCODING_DEFAULT && !best.has_stray_bytes)))
        return (Reading){.source = best.source};
    best = attempt(&file, NULL);
    ARRAY_EACH (const char *, encoding, encodings) {
        Attempt other = attempt(&file, *encoding);
        if (other.errors < best.errors || (other.errors == best.errors && best.has_stray_bytes))
            best = other;
    }
    /* Each catalogue puts its own country's first. */
    const char *const *usual = split_words(arena, _("WINDOWS-1250 WINDOWS-1252 CP852 UTF-8 UTF-16LE UTF-16BE"), " ");
    const char *better = NULL;
    for (int fewest = best.errors; *usual && fewest > 0; usual++) {
        int errors = attempt(&file, *usual).errors;
        better = errors < fewest ? *usual : better;
        fewest = errors < fewest ? errors : fewest;
    }
    return better || best.errors == UNREADABLE ? refuse(arena, better) : (Reading){.source = best.source};
}
