#include "tools/studio/text/text_file.h"

static bool is_misread(const Source *source)
{
    Arena *arena = arena_new();
    bool misread = source->encoding_origin == ENCODING_DEFAULT &&
                   !source_check_text((Span){source, source->text, source->end}, &(Diagnostics){.arena = arena});
    arena_free(arena);
    return misread;
}

static const char *text_of(void *self, int *cursor)
{
    const Document *document = ((TextFile *)self)->document;
    *cursor = document->cursor;
    return document->source.text;
}

/* Messages about the text say how it was read. */
static bool take(void *self, const Source *text)
{
    TextFile *file = self;
    Source *source = &file->document->source;
    if (!is_misread(text))
        file->reading = READING_SURE;
    else if (!is_misread(source))
        file->reading = READING_IN_DOUBT;
    document_set_text(file->document, text->text);
    if (strcmp(source->encoding, text->encoding) != 0)
        source->encoding = arena_text(file->arena, text->encoding);
    source->encoding_origin = text->encoding_origin;
    return true;
}

static void select_range(void *self, int from, int to)
{
    document_select(((TextFile *)self)->document, from, to);
}

static bool restore(void *self, const char *text, int cursor)
{
    TextFile *file = self;
    file->reading = READING_SURE; /* It was read so when this was typed. */
    document_set_text(file->document, text);
    select_range(file, cursor, cursor);
    return true;
}

static bool read_as(TextFile *file, const char *encoding)
{
    bool is_fresh = !document_can_undo(file->document);
    if (!kept_file_read_as(file->kept, encoding))
        return false;
    if (is_fresh)
        document_reset(file->document, file->kept->version->source->text);
    return true;
}

/* Where it cannot be noted, the user is asked again. */
void text_file_read_as(TextFile *file, const char *encoding)
{
    bool is_read = read_as(file, encoding);
    file->reading = READING_SURE;
    ARRAY_EACH (const char *, folder, file->kept->options.recovery_folders) {
        const char *note = recovery_encoding_path(file->arena, *folder, file->kept->path);
        if (!is_read || (folder_make(*folder) && file_write(note, encoding, strlen(encoding), false)))
            break;
    }
}

static void read_as_before(TextFile *file)
{
    enum { LONGEST_NAME = 64 };
    const char *noted = NULL;
    Paths folders = file->kept->options.recovery_folders;
    for (int i = 0; i < folders.count && !noted; i++) {
        const char *note = recovery_encoding_path(file->arena, folders.items[i], file->kept->path);
        noted = file_read(file->arena, note, LONGEST_NAME, &(size_t){0});
    }
    if (noted && read_as(file, noted)) {
        file->reading = READING_AS_BEFORE;
        file->read_revision = file->document->revision;
    }
}

/* NULL if the encoding is not worth offering. A program takes more room in UTF-16 than in UTF-8, and nonsense less. */
static const Source *offered_text(const TextFile *file, Arena *arena, const char *encoding)
{
    const FileVersion *version = file->kept->version;
    const Source *source = version_decode(version, arena, file->kept->path, encoding);
    if (!source || !starts_with(encoding, "UTF-16"))
        return source;
    return strlen(source->text) < version->bytes.size ? source : NULL;
}

static void offer_utf16(TextFile *file, const char *encoding)
{
    if (file->kept->version->error && offered_text(file, file->arena, encoding) && read_as(file, encoding))
        file->reading = READING_IN_DOUBT;
}

TextFile *text_file_open(const KeptFileOptions *options, Arena *arena, const char **error)
{
    Arena *own = arena_new();
    TextFile *file = ARENA_NEW(own, TextFile, 1);
    *file = (TextFile){own, .document = document_new(options->path, "")};
    file->kept = kept_file_open(options, (WorkHolder){file, text_of, take, restore, .select = select_range});
    document_reset(file->document, arena_text(own, file->document->source.text));
    select_range(file, 0, 0);
    if (!options->encoding) {
        offer_utf16(file, "UTF-16LE");
        offer_utf16(file, "UTF-16BE");
        if (file->reading == READING_IN_DOUBT)
            read_as_before(file);
    }
    if (file->kept->version->error) {
        *error =
            arena_printf(arena, _("Cannot open %s: %s"), file_base_name(options->path), file->kept->version->error);
        text_file_close(file);
        return NULL;
    }
    kept_file_recover(file->kept);
    return file;
}

void text_file_close(TextFile *file)
{
    kept_file_close(file->kept);
    document_free(file->document);
    arena_free(file->arena);
}

bool text_file_look(TextFile *file)
{
    return kept_file_look(file->kept, system_seconds(), SECONDS_BETWEEN_VISITS);
}

/* Those for Czech and for Spanish take turns, so that either can come first. */
static const struct {
    const char *name, *label;
} encodings[] = {
    {"WINDOWS-1250", N_("Czech or Slovak, from Windows")},
    {"WINDOWS-1252", N_("Spanish, from Windows")},
    {"CP852", N_("Czech or Slovak, from DOS")},
    {"CP850", N_("Spanish, from DOS")},
    {"ISO-8859-2", N_("Czech or Slovak, from old Linux")},
    {"UTF-8", N_("Leave it as it is")},
    {"UTF-16LE", N_("Unicode, from Windows")},
    {"UTF-16BE", N_("Unicode, from other systems")},
};
enum { PAIRED_ENCODINGS = 4 };

enum { SET_READING, READ_AS };

static void run(void *target, int command, int value)
{
    TextFile *file = target;
    if (command == READ_AS)
        text_file_read_as(file, encodings[value].name);
    else
        file->reading = (Reading)value;
}

void text_file_draw_notice(TextFile *file, Layout *column)
{
    kept_file_draw_notice(file->kept, column);
    if (file->reading != READING_AS_BEFORE || file->read_revision != file->document->revision)
        return;
    Button again = {.label = N_("Choose another encoding"), .handler = {run, file, SET_READING, READING_IN_DOUBT}};
    const char *text =
        arena_printf(column->ui->arena, _("It is read as %s, as you chose before."), file->kept->options.encoding);
    layout_last_notice(column, NOTE_INFO, text, &again, 1);
}

/* The line with the most that an encoding can get wrong. */
static int telling_line(const Document *document)
{
    enum { STRAY_BYTE_SCORE = 10 };
    int best = 0;
    int best_score = 0;
    for (int line = 0; line < document_line_count(document); line++) {
        Span text = document_span(document, document_line(document, line));
        int score = text.start < text.end;
        for (const char *at = text.start; at < text.end;) {
            int character = unicode_next(&at, text.end);
            score += character == UNICODE_STRAY_BYTE ? STRAY_BYTE_SCORE : character > '~';
        }
        if (score > best_score) {
            best = line;
            best_score = score;
        }
    }
    return best;
}

static void draw_encoding(TextFile *file, Layout *column, int index, int line_number)
{
    Ui *ui = column->ui;
    const char *name = encodings[index].name;
    const Source *source = offered_text(file, ui->arena, name);
    if (!source)
        return;
    Span line = {0};
    for (int skipped = 0; skipped <= line_number && source_next_line(source, &line);)
        skipped++;
    const char *preview = line.start ? span_quote(ui->arena, span_trim(line)) : "";
    Button choice = {.text = preview, .name = name, .handler = {run, file, READ_AS, index}};
    layout_sample(column, &choice, arena_printf(ui->arena, "%s (%s)", _(encodings[index].label), name));
}

static void ask_encoding(TextFile *file, Ui *ui)
{
    const char *name = text_printable(ui->arena, file_base_name(file->kept->path));
    const char *heading = arena_printf(ui->arena, _("%s is not in UTF-8. Which line looks right?"), name);
    Layout column = ui_dialog_begin(ui, ui->size.dialog, heading, (Handler){run, file, SET_READING, READING_SURE});
    int line_number = telling_line(file->document);
    /* Enter takes the first, so that is the likeliest for the user's language. */
    bool is_spanish = strcmp(messages_language(), "es") == 0;
    for (int place = 0; place < COUNT_OF(encodings); place++)
        draw_encoding(file, &column, is_spanish && place < PAIRED_ENCODINGS ? place ^ 1 : place, line_number);
    ui_dialog_end(&column);
}

void text_file_draw_question(TextFile *file, Ui *ui)
{
    ClosingAnswers words = {{.label = N_("Save")}, {.label = N_("Don't save")}, {.label = N_("Go on writing")}};
    if (file->reading == READING_IN_DOUBT && file->kept->version->source)
        ask_encoding(file, ui);
    else
        kept_file_draw_question(file->kept, ui, words);
}
