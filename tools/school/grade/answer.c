/* Moodle cleans this HTML, so it is a few kinds of tag, and letters are written as themselves. */
#include "tools/school/grade/answer.h"

#include "compiler/compile.h"
#include "runtime/base/stream.h"
#include "runtime/base/words.h"
#include "runtime/run/program.h"
#include "runtime/text/decode.h"
#include "runtime/text/messages.h"
#include "runtime/text/unicode.h"
#include "tools/school/archive/zip.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

static bool is_one_of(const char *word, size_t length, const char *const *words)
{
    for (; *words; words++)
        if (strlen(*words) == length && strncasecmp(word, *words, length) == 0)
            return true;
    return false;
}

static bool at_line_start(const Stream *out)
{
    return out->size == 0 || out->text[out->size - 1] == '\n';
}

/* Returns what comes after the tag. A line end there is only the HTML's own layout. */
static const char *take_tag(const char *at, Stream *out)
{
    static const char *const blocks[] = {"p", "div", "pre", "li", "tr", "h1", "h2", "h3", "h4", "h5", "body", NULL};
    const char *name = at + 1 + (at[1] == '/');
    size_t length = strcspn(name, " \r\n/>");
    bool is_break = is_one_of(name, length, (const char *const[]){"br", NULL});
    bool is_block = is_one_of(name, length, blocks);
    if (is_break || (is_block && !at_line_start(out)))
        stream_byte(out, '\n');
    at += strcspn(at, ">");
    at += *at == '>';
    return is_break || is_block ? at + strspn(at, "\r\n") : at;
}

static const char *take_entity(const char *at, Stream *out)
{
    static const char *const entities[][2] = {
        {"&nbsp;", " "}, {"&lt;", "<"}, {"&gt;", ">"}, {"&amp;", "&"}, {"&quot;", "\""}};
    for (int i = 0; i < COUNT_OF(entities); i++)
        if (starts_with(at, entities[i][0])) {
            stream_put(out, entities[i][1]);
            return at + strlen(entities[i][0]);
        }
    char *end = NULL;
    long long number = at[1] != '#' ? 0 : strtoll(at + 2 + (at[2] == 'x'), &end, at[2] == 'x' ? 16 : 10);
    if (number <= 0 || number > UINT16_MAX || *end != ';') {
        stream_byte(out, '&');
        return at + 1;
    }
    utf8proc_uint8_t letter[4];
    stream_write(out, letter, (size_t)utf8proc_encode_char((int)number, letter));
    return end + 1;
}

Bytes online_text(Arena *arena, const char *html)
{
    Stream out = {0};
    const char *body = strstr(html, "<body");
    for (const char *at = body ? body : html; *at;)
        if (*at == '<')
            at = take_tag(at, &out);
        else if (*at == '&')
            at = take_entity(at, &out);
        else
            stream_byte(&out, *at++);
    return stream_close_bytes(&out, arena);
}

/* Nothing in a file says which code page it is in, but its keywords and names do: the right one gives fewest errors. */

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

/* The tree is written out from its entry. Procedures are numbered as they are first called, and follow in that order.
 */

typedef struct {
    Stream out;
    int *numbers; /* by a procedure's index; 0 until it is met */
    const Procedure **met;
    int count;
} Fingerprint;

static int number_of(Fingerprint *self, const Procedure *procedure)
{
    if (!self->numbers[procedure->index]) {
        self->met[self->count++] = procedure;
        self->numbers[procedure->index] = self->count;
    }
    return self->numbers[procedure->index];
}

static void write_tests(Fingerprint *self, const Test *test)
{
    for (; test; test = test->next)
        stream_printf(&self->out, "%c%d", test->negated ? '!' : '?', test->sense);
}

static void write_list(Fingerprint *self, const Node *node)
{
    stream_byte(&self->out, '(');
    for (; node; node = node->next)
        if (node->kind == NODE_ACTION) {
            stream_printf(&self->out, "a%d", node->action);
        } else if (node->kind == NODE_CALL) {
            stream_printf(&self->out, "c%d", number_of(self, node->callee));
        } else if (node_is_block(node)) {
            stream_printf(&self->out, "b%d,%d", node->kind, node->block->count);
            write_tests(self, node->block->test);
            write_list(self, node->block->body);
            write_list(self, node->block->otherwise);
            write_tests(self, node->block->until);
        }
    stream_byte(&self->out, ')');
}

const char *fingerprint_of_tree(Arena *arena, const Tree *tree)
{
    if (!nodes_do_something(tree->entry->body))
        return NULL;
    int count = tree->procedures.count + 1;
    Fingerprint self = {.numbers = ARENA_NEW(arena, int, count), .met = ARENA_NEW(arena, const Procedure *, count)};
    number_of(&self, tree->entry);
    for (int i = 0, uncalled = 0; i < self.count; i++) {
        write_list(&self, self.met[i]->body);
        while (i + 1 == self.count && uncalled < tree->procedures.count)
            number_of(&self, tree->procedures.items[uncalled++]);
    }
    return stream_close(&self.out, arena);
}

const char *fingerprint_of_text(Arena *arena, const char *text, const char *tints)
{
    char *words = arena_printf(arena, "text %s", text);
    char *to = words + strlen("text ");
    for (; *text; text++, tints++, to++)
        if (*tints == TINT_COMMENT || *text == '\n')
            *to = ' ';
    return unicode_loose_key(arena, words, to);
}
