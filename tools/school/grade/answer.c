#include "tools/school/grade/answer.h"

#include <limits.h>
#include <stdlib.h>
#include <utf8proc.h>

enum { LAST_CHARACTER = 0x10FFFF };

/* Moodle cleans its HTML, so it is a few kinds of tag, and letters are written as themselves. */
typedef struct {
    Stream out;
    const char *verbatim; /* the name of the outermost tag in which line ends count */
    int open;             /* how many tags of that name are open, from it inward */
} OnlineText;

static bool at_line_start(const Stream *out)
{
    return out->size == 0 || out->text[out->size - 1] == '\n';
}

/* Returns what comes after the tag. */
static const char *take_tag(Arena *arena, const char *at, OnlineText *text)
{
    static const char *const blocks[] = {"p", "div", "pre", "li", "tr", "h1", "h2", "h3", "h4", "h5", "h6", NULL};
    const char *end = at + strcspn(at, ">");
    const char *tag = unicode_key(arena, at + 1, end);
    bool closes = *tag == '/';
    const char *name = arena_copy(arena, tag + closes, strcspn(tag + closes, " \n/"));
    if (strcmp(name, "br") == 0 || (word_index(name, blocks) >= 0 && !at_line_start(&text->out)))
        stream_byte(&text->out, '\n');
    bool keeps_lines = strcmp(name, "pre") == 0 || strstr(tag, "white-space: pre") || strstr(tag, "white-space:pre");
    if (text->open == 0)
        text->verbatim = keeps_lines && !closes ? name : NULL;
    if (text->verbatim && strcmp(name, text->verbatim) == 0)
        text->open += closes ? -1 : 1;
    return *end ? end + 1 : end;
}

static const char *take_entity(const char *at, Stream *out)
{
    static const char *const entities[][2] = {{"&nbsp;", " "}, {"&lt;", "<"},    {"&gt;", ">"},
                                              {"&amp;", "&"},  {"&quot;", "\""}, {"&apos;", "'"}};
    for (int i = 0; i < COUNT_OF(entities); i++)
        if (starts_with(at, entities[i][0])) {
            stream_put(out, entities[i][1]);
            return at + strlen(entities[i][0]);
        }
    char *end = NULL;
    long long number = 0;
    if (at[1] == '#')
        number = at[2] == 'x' ? strtoll(at + 3, &end, 16) : strtoll(at + 2, &end, 10);
    if (number <= 0 || number > LAST_CHARACTER || *end != ';') {
        stream_byte(out, '&');
        return at + 1;
    }
    utf8proc_uint8_t letter[4];
    stream_write(out, letter, (size_t)utf8proc_encode_char((int)number, letter));
    return end + 1;
}

Bytes online_text(Arena *arena, const char *html)
{
    OnlineText text = {0};
    const char *body = strstr(html, "<body");
    for (const char *at = body ? body : html; *at;)
        if (*at == '<') {
            at = take_tag(arena, at, &text);
        } else if (*at == '&') {
            at = take_entity(at, &text.out);
        } else if (!text.open && strchr("\r\n", *at)) {
            stream_put(&text.out, at_line_start(&text.out) ? "" : " ");
            at += strspn(at, "\r\n");
        } else {
            stream_byte(&text.out, *at++);
        }
    Bytes bytes = stream_close_bytes(&text.out, arena);
    const Source *source = source_of_text(arena, "", bytes.start);
    for (Span line = {0}; source_next_line(source, &line);)
        if (*span_loose_key(arena, line))
            return bytes;
    return (Bytes){"", 0};
}

bool answer_is_as_given(Arena *arena, const Exercise *exercise, const HandedFile *handed)
{
    const ExerciseFiles *files = &exercise->files;
    const char *encoding = exercise->encoding;
    FileRole role = exercise_file_role(files, handed->name);
    Diagnostics ignored = {.arena = arena};
    bool is_handed_out = role == ROLE_WORLD || role == ROLE_GOAL || role == ROLE_START;
    ARRAY_EACH (const ExerciseFile, file, files->list)
        if (is_handed_out && strcmp(file->name, handed->name) == 0) {
            ExerciseFile copy = {handed->name, handed->bytes, handed->problem};
            const Source *given = exercise_file_source(files, file, encoding, &ignored);
            const Source *returned = exercise_file_source(files, &copy, encoding, &ignored);
            return given && returned && strcmp(given->text, returned->text) == 0;
        }
    return false;
}

static const char *without_layout(Arena *arena, const char *text)
{
    const Source *source = source_of_text(arena, "", text);
    Stream out = {0};
    for (Span line = {0}; source_next_line(source, &line);)
        stream_put(&out, span_copy(arena, span_trim(line)));
    return stream_close(&out, arena);
}

bool answer_is_untouched(const Exercise *exercise, const HandedFile *handed)
{
    Arena *arena = arena_new();
    const ExerciseFile file = {handed->name, handed->bytes, handed->problem};
    const Source *source = exercise_file_source(&exercise->files, &file, NULL, &(Diagnostics){.arena = arena});
    const char *text = source ? without_layout(arena, source->text) : NULL;
    bool is_untouched = false;
    Texts starts = exercise_starting_texts(arena, exercise, NULL);
    ARRAY_EACH (const char *, start, starts)
        is_untouched |= text && strcmp(without_layout(arena, *start), text) == 0;
    arena_free(arena);
    return is_untouched;
}

const char *answer_why_unfit(const Exercise *exercise, const char *name)
{
    const ProgramLanguage *language = language_of_file(name);
    if (!language || !language->has_tree)
        return NULL;
    const char *reason = exercise_needs_other_language(exercise, language);
    return reason ? reason : exercise_unfit_for(exercise, language->robot);
}

enum { UNREADABLE = INT_MAX };

typedef struct {
    const Source *source;
    int errors;
    bool has_stray_bytes; /* which do no harm in a comment */
} Decoding;

/* Any bytes are UTF-16 of a kind, but hardly a letter of them is ASCII. */
static bool is_gibberish(const Source *source)
{
    ptrdiff_t ascii = 0;
    for (const char *at = source->text; at < source->end; at++)
        ascii += (unsigned char)*at < 0x80;
    return ascii * 4 < source->end - source->text;
}

static Decoding decode(Arena *arena, const HandedFile *file, const char *encoding)
{
    Diagnostics ignored = {.arena = arena};
    const Source *source = source_decode(file->name, file->bytes.start, file->bytes.size, encoding, &ignored);
    if (!source || (encoding && is_gibberish(source)))
        return (Decoding){.errors = UNREADABLE};
    return (Decoding){source,
                      .has_stray_bytes = !source_check_text((Span){source, source->text, source->end}, &ignored)};
}

/* An error at a word with a letter beyond ASCII may be the encoding's fault, unless the word was understood. */
static bool may_be_misread(Decoding decoding, const char *tints, Span error)
{
    if (!error.start || unicode_is_ascii(error.start, error.end))
        return false;
    char tint = tints[error.start - decoding.source->text];
    return decoding.has_stray_bytes || (tint != TINT_KEYWORD && tint != TINT_ACTION);
}

static Decoding with_errors_counted(Decoding decoding, FrontOptions front)
{
    if (!decoding.source)
        return decoding;
    const ProgramLanguage *language = front_language(front, decoding.source->name);
    if (language && !language->has_tree) /* C has them only in comments and texts. */
        return decoding;
    Diagnostics trial = {.arena = arena_new()};
    const Tree *tree = front_parse(decoding.source, front, &trial);
    const char *tints = front_tints(trial.arena, decoding.source, tree->language);
    decoding.errors = trial.errors;
    ARRAY_EACH (Diagnostic *, each, trial.list)
        if ((*each)->severity == SEVERITY_ERROR && may_be_misread(decoding, tints, (*each)->span))
            decoding.errors = UNREADABLE;
    arena_free(trial.arena);
    return decoding;
}

static bool is_document(Bytes bytes)
{
    static const char *const signatures[] = {"{\\rtf", "%PDF-", "\xD0\xCF\x11\xE0", "\x89PNG", "\xFF\xD8\xFF"};
    for (int i = 0; i < COUNT_OF(signatures); i++)
        if (starts_with(bytes.start, signatures[i]))
            return true;
    return zip_has_signature(bytes);
}

static bool is_surely_read_right(Decoding decoding)
{
    if (!decoding.source)
        return false;
    EncodingOrigin origin = decoding.source->encoding_origin;
    return origin == ENCODING_FROM_MARK || (origin == ENCODING_DEFAULT && !decoding.has_stray_bytes);
}

/* Of the encodings that the teacher has named, the right one gives the fewest errors. */
AnswerText answer_text(Arena *arena, const HandedFile *file, Paths encodings, FrontOptions front)
{
    if (is_document(file->bytes))
        return (AnswerText){.problem = _("this is not plain text: save the program as plain text in UTF-8")};
    Decoding best = decode(arena, file, NULL);
    if (is_surely_read_right(best))
        return (AnswerText){.source = best.source};
    best = with_errors_counted(best, front);
    const char *tried = encoding_of_ending(file->name) ? encoding_of_ending(file->name) : "UTF-8";
    ARRAY_EACH (const char *, encoding, encodings) {
        Decoding other = with_errors_counted(decode(arena, file, *encoding), front);
        if (other.errors < best.errors || (other.errors == best.errors && best.has_stray_bytes))
            best = other;
        tried = arena_printf(arena, "%s, %s", tried, *encoding);
    }
    if (best.errors != UNREADABLE)
        return (AnswerText){.source = best.source};
    return (AnswerText){
        NULL, arena_printf(arena, _("read as %s, this file makes no sense; it may be in another encoding"), tried),
        true};
}

/* A quarter of a program is words of the language, or mistakes that have a repair. */
bool answer_is_no_program(const Source *source, const ProgramLanguage *language, const char *tints,
                          const Diagnostics *errors)
{
    if (language && language->main_heading)
        return !strchr(source->text, '{') || !strstr(source->text, "main");
    if (front_is_world(source))
        return true;
    if (language_of_file(source->name))
        return false;
    if (strstr(source->text, "<karel.h>"))
        return true;
    ptrdiff_t known = 0;
    ptrdiff_t all = 0;
    for (const char *at = source->text; at < source->end; at++, tints++) {
        known += *tints == TINT_KEYWORD || *tints == TINT_ACTION || *tints == TINT_VALUE;
        all += *tints != TINT_COMMENT && !strchr(" \t\n", *at);
    }
    ARRAY_EACH (Diagnostic *, each, errors->list)
        known += (*each)->fixes.count ? span_length((*each)->span) : 0;
    return 4 * known < all;
}

/* The tree is written out from its entry. Procedures are numbered, and follow, in the order of their first calls. */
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
