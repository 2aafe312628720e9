/* Twice a second a job goes to the disk. It looks whether the file has changed, saves it if that is wanted, and keeps
 * the recovery copy equal to any unsaved text. It reads the file just before it saves, and replaces only the text that
 * it was told to expect.
 *
 * Three texts are compared: the document's, the file's, and the base, which the two last had in common. When the file
 * changes and the document still equals the base, the document follows. If both have left the base there is a conflict,
 * and nothing is saved until the user has chosen. A recovery copy records its base, so the same holds after a crash. */
#include "tools/studio/text/text_file.h"

#include "compiler/os/folder.h"
#include "runtime/text/decode.h"
#include "runtime/text/messages.h"

#include <errno.h>
#include <string.h>

static const double SECONDS_BETWEEN_JOBS = 0.5;

static const char *kept(Arena *arena, const char *text)
{
    return text ? arena_printf(arena, "%s", text) : NULL;
}

static void announce(TextFile *file, const char *news)
{
    file->news = news;
    file->news_is_bad = file->news_is_of_encoding = false;
    file->news_revision = file->document->revision;
}

bool text_file_is_unsaved(const TextFile *file)
{
    const char *text = file->document->source.text;
    if (file->version->source)
        return strcmp(text, file->version->source->text) != 0;
    return file->lost || text_hash(text) != file->base;
}

FileQuestion text_file_trouble(const TextFile *file)
{
    if (file->conflict)
        return ASK_CONFLICT;
    if (file->save_error == EILSEQ)
        return ASK_LACKING;
    return file->save_error || file->version->error ? ASK_FAILURE : ASK_NOTHING;
}

const char *text_file_failure(const TextFile *file)
{
    errno = file->save_error;
    return file->version->error ? file->version->error : file_error_cause();
}

static bool is_misread(const Source *source)
{
    Arena *arena = arena_new();
    bool misread = source->encoding_origin == ENCODING_DEFAULT &&
                   !source_check_text((Span){source, source->text, source->end}, &(Diagnostics){.arena = arena});
    arena_free(arena);
    return misread;
}

static void take_form(TextFile *file, const Source *like)
{
    Source *form = &file->document->source;
    if (strcmp(form->encoding, like->encoding) != 0)
        form->encoding = kept(file->arena, like->encoding);
    form->encoding_origin = like->encoding_origin;
    form->line_end = like->line_end;
    form->had_mark = like->had_mark;
}

static void take_over(TextFile *file)
{
    const Source *theirs = file->version->source;
    if (is_misread(theirs) && !is_misread(&file->document->source))
        file->question = ASK_ENCODING;
    document_set_text(file->document, theirs->text);
    take_form(file, theirs);
    file->base = text_hash(theirs->text);
    file->conflict = false;
}

static void see(TextFile *file, FileVersion *seen)
{
    file->lost = !seen->source && (file->lost || file->version->source);
    version_free(file->version);
    file->version = seen;
    file->conflict = false;
    if (file->question == ASK_ENCODING)
        file->question = seen->source && is_misread(seen->source) ? ASK_ENCODING : ASK_NOTHING;
    if (!seen->source)
        return;
    unsigned long long mine = text_hash(file->document->source.text);
    unsigned long long theirs = text_hash(seen->source->text);
    if (theirs == mine || theirs == file->base) {
        file->base = theirs;
        take_form(file, seen->source);
    } else if (mine == file->base) {
        take_over(file);
        announce(file, _("Another program changed this file. Undo brings back what was here."));
    } else {
        file->conflict = true;
    }
}

static void start_job(TextFile *file)
{
    Arena *arena = arena_new();
    DiskJob *job = ARENA_NEW(arena, DiskJob, 1);
    *job = (DiskJob){arena, file->options.path, file->options.encoding, .known = file->version};
    bool unsaved = text_file_is_unsaved(file);
    const Source *text = unsaved || file->save_wanted ? document_copy(file->document, arena) : NULL;
    if (!unsaved && file->version->source) {
        file->base = file->conflict ? text_hash(file->version->source->text) : file->base;
        file->conflict = file->save_wanted = false;
    }
    if (!unsaved || (file->save_error == EILSEQ && !version_lacking(text).start))
        file->save_error = 0;
    if (!file->conflict && (file->save_wanted || (unsaved && file->options.saves_itself)))
        job->to_save = text;
    job->copy =
        (RecoveryCopy){NULL, job->path, job->encoding, file->base, file->document->cursor, unsaved ? text->text : NULL};
    if (unsaved || file->copied_revision)
        job->copy_paths = file->copy_paths;
    file->job_revision = file->document->revision;
    job->current_copy = file->copied_revision == file->job_revision ? file->current_copy : NULL;
    file->job_is_wanted_save = file->save_wanted;
    file->save_wanted = false;
    file->job = job;
    disk_worker_start(file->worker, job);
}

static bool finish_job(TextFile *file)
{
    DiskJob *job = file->job;
    bool new_copy_error = job->copy_error != file->copy_error;
    file->job = NULL;
    file->copy_error = job->copy_error;
    file->current_copy = job->current_copy;
    file->copied_revision = job->has_copy ? file->job_revision : 0;
    if (job->saved)
        file->base = text_hash(job->to_save->text);
    if (job->to_save)
        file->save_error = job->save_error;
    if (job->seen)
        see(file, job->seen);
    if (file->job_is_wanted_save || (file->question > ASK_ENCODING && file->question != ASK_UNSAVED))
        file->question = text_file_trouble(file);
    /* The file was not as expected, but has turned out to be no obstacle. */
    file->save_wanted |= file->job_is_wanted_save && job->to_save && !job->saved && !file->question;
    bool changed = job->seen || new_copy_error;
    arena_free(job->arena);
    return changed;
}

static void wait_for_job(TextFile *file)
{
    if (file->job && disk_worker_is_done(file->worker, true))
        finish_job(file);
}

bool text_file_look(TextFile *file, double now)
{
    bool changed = file->job && disk_worker_is_done(file->worker, false) && finish_job(file);
    /* What stood in the way has gone by itself. */
    if (file->closing && !file->question && !file->may_close)
        text_file_ask_to_close(file);
    if (!file->job && (file->save_wanted || now >= file->next_job)) {
        file->next_job = now + SECONDS_BETWEEN_JOBS;
        start_job(file);
    }
    return changed;
}

void text_file_flush(TextFile *file)
{
    wait_for_job(file);
    do {
        start_job(file);
        wait_for_job(file);
    } while (file->save_wanted);
}

void text_file_save(TextFile *file)
{
    file->save_wanted = true;
    if (!file->job)
        start_job(file);
}

void text_file_ask_to_close(TextFile *file)
{
    file->closing = true;
    text_file_flush(file);
    file->may_close = !text_file_is_unsaved(file);
    FileQuestion trouble = text_file_trouble(file);
    file->question = file->may_close ? ASK_NOTHING : trouble ? trouble : ASK_UNSAVED;
}

/* The file's name with a number, like maze-2.karel. */
static const char *free_path(TextFile *file, const char *folder)
{
    const char *name = file_base_name(file->options.path);
    const char *ending = strrchr(name, '.') ? strrchr(name, '.') : strchr(name, '\0');
    for (int number = 2;; number++) {
        const char *path = folder_path(
            file->arena, folder, arena_printf(file->arena, "%.*s-%d%s", (int)(ending - name), name, number, ending));
        if (!file_exists(path))
            return path;
    }
}

static bool save_under_new_name(TextFile *file, Source text, const FileVersion *old, const char *news)
{
    const char *path = file->options.path;
    const char *spare = file->options.spare_folder;
    /* A mark makes sure that it is read rightly, whatever its name and the options. */
    if (!old && (text.encoding_origin == ENCODING_FROM_OPTION || version_lacking(&text).start)) {
        text.encoding = "UTF-8";
        text.had_mark = true;
    }
    path = free_path(file, file_folder_prefix(file->arena, path));
    bool saved = version_save(path, &text, old);
    if (!saved && spare) {
        path = free_path(file, spare);
        saved = folder_make(spare) && version_save(path, &text, old);
    }
    announce(file, saved ? arena_printf(file->arena, news, path)
                         : arena_printf(file->arena, _("Cannot save %s: %s"), path, file_error_cause()));
    file->news_is_bad = !saved;
    return saved;
}

/* Returns whether to save next. */
static bool settle_conflict(TextFile *file, FileAnswer answer)
{
    const FileVersion *theirs = file->version;
    if (answer == ANSWER_TAKE_THEIRS) {
        take_over(file);
        return false;
    }
    if (answer == ANSWER_KEEP_BOTH &&
        !save_under_new_name(file, *theirs->source, theirs, _("The other version is now in %s")))
        return false;
    file->base = text_hash(theirs->source->text);
    file->conflict = false;
    return true;
}

void text_file_answer(TextFile *file, FileAnswer answer)
{
    unsigned long long asked_about = file->version->stamp;
    wait_for_job(file);
    Source *form = &file->document->source;
    bool saves = answer == ANSWER_SAVE || answer == ANSWER_USE_UTF8;
    file->question = ASK_NOTHING;
    if (answer == ANSWER_USE_UTF8) {
        form->encoding = "UTF-8";
        form->had_mark = true;
    } else if (answer == ANSWER_SAVE_COPY || answer == ANSWER_DISCARD) {
        bool safe = answer == ANSWER_DISCARD || save_under_new_name(file, *form, NULL, _("Your text is now in %s"));
        file->discarded = file->may_close = safe && file->closing;
    } else if (answer != ANSWER_CANCEL && answer != ANSWER_SAVE && file->conflict) {
        if (file->version->stamp == asked_about)
            saves = settle_conflict(file, answer);
        else
            file->question = ASK_CONFLICT;
    }
    if (saves)
        text_file_save(file);
    file->closing &= answer != ANSWER_CANCEL;
    if (file->closing && !file->may_close)
        text_file_ask_to_close(file);
}

static bool read_as(TextFile *file, const char *encoding)
{
    const Source *source = file->version->source
                               ? version_decode(file->version, file->version->arena, file->options.path, encoding)
                               : NULL;
    if (!source)
        return false;
    file->question = ASK_NOTHING;
    file->options.encoding = kept(file->arena, encoding);
    file->version->source = source;
    bool fresh = !document_can_undo(file->document);
    take_over(file);
    if (fresh)
        document_reset(file->document, source->text);
    return true;
}

void text_file_read_as(TextFile *file, const char *encoding)
{
    wait_for_job(file);
    file->question = ASK_NOTHING;
    file->news = NULL;
    if (read_as(file, encoding))
        recovery_note_encoding(file->options.recovery_folders, file->options.path, encoding);
}

static void read_as_before(TextFile *file)
{
    const char *noted = recovery_noted_encoding(file->arena, file->options.recovery_folders, file->options.path);
    if (!noted || !read_as(file, noted))
        return;
    announce(file, arena_printf(file->arena, _("It is read as %s, as you chose before."), noted));
    file->news_is_of_encoding = true;
}

/* The newest copy goes into the editor. Those of other windows become files, since nobody can choose among them. */
static void recover(TextFile *file, RecoveryCopies copies)
{
    const char *saved = file->version->source ? file->version->source->text : NULL;
    const RecoveryCopy *taken = NULL;
    ARRAY_EACH (const RecoveryCopy, copy, copies) {
        bool safe = (saved && strcmp(copy->text, saved) == 0) || (taken && strcmp(copy->text, taken->text) == 0);
        if (!safe && taken) {
            safe = save_under_new_name(file, *source_of_text(file->arena, "", copy->text), NULL,
                                       _("Another window left unsaved text too. It is now in %s"));
        } else if (!safe) {
            taken = copy;
            document_set_text(file->document, copy->text);
            document_select(file->document, copy->cursor, copy->cursor);
            file->conflict = saved && copy->base != file->base;
            file->base = saved ? copy->base : file->base;
            file->question = file->conflict ? ASK_CONFLICT : ASK_NOTHING;
            announce(file, _("The text that you had not saved is back."));
            text_file_flush(file);
            safe = !file->copy_error;
        }
        if (safe)
            file_remove(copy->path);
    }
}

/* With no mark, UTF-16 shows by its many zero bytes. */
static void guess_utf16(TextFile *file)
{
    FileVersion *version = file->version;
    size_t zeros = 0;
    for (size_t i = 0; version->bytes.start && i < version->bytes.size; i++)
        zeros += !version->bytes.start[i];
    if (zeros <= version->bytes.size / 4 || version->source || file->options.encoding)
        return;
    const char *encoding = strlen(version->bytes.start) % 2 ? "UTF-16LE" : "UTF-16BE";
    version->source = version_decode(version, version->arena, file->options.path, encoding);
    if (version->source) {
        version->error = NULL;
        file->options.encoding = encoding;
        file->question = ASK_ENCODING;
    }
}

static void free_file(TextFile *file)
{
    version_free(file->version);
    arena_free(file->arena);
}

TextFile *text_file_open(const TextFileOptions *options, Arena *arena, const char **error)
{
    Arena *own = arena_new();
    TextFile *file = ARENA_NEW(own, TextFile, 1);
    const char *path = kept(own, options->path);
    RecoveryCopies copies = recovery_find(own, options->recovery_folders, path);
    const char *encoding = !options->encoding && copies.count ? copies.items[0].encoding : kept(own, options->encoding);
    file->arena = own;
    file->options = (TextFileOptions){path, encoding, .spare_folder = kept(own, options->spare_folder),
                                      .saves_itself = options->saves_itself};
    file->version = version_read(path, encoding);
    guess_utf16(file);
    const Source *source = file->version->source;
    Diagnostics diagnostics = {.arena = own};
    const Source *form = source ? source : source_decode(path, arena_copy(own, "", 0), 0, encoding, &diagnostics);
    if (file->version->error || !form) {
        *error = arena_printf(arena, _("Cannot open %s: %s"), path,
                              form ? file->version->error : diagnostics_first_error(&diagnostics)->message);
        free_file(file);
        return NULL;
    }
    file->document = document_new(path, source ? source->text : options->first_text ? options->first_text : "");
    take_form(file, form);
    file->base = text_hash(file->document->source.text);
    file->question = is_misread(form) ? ASK_ENCODING : file->question;
    file->worker = disk_worker_new(own);
    file->options.recovery_folders = paths_copy(own, options->recovery_folders);
    ARRAY_EACH (const char *, folder, options->recovery_folders)
        ARRAY_PUSH(own, file->copy_paths, recovery_new_path(own, *folder, path));
    if (file->question == ASK_ENCODING && copies.count == 0)
        read_as_before(file);
    recover(file, copies);
    return file;
}

void text_file_close(TextFile *file)
{
    wait_for_job(file);
    if (!file->discarded)
        text_file_flush(file);
    else
        ARRAY_EACH (const char *, path, file->copy_paths)
            file_remove(*path);
    document_free(file->document);
    free_file(file);
}
