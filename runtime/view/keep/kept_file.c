#include "runtime/view/keep/kept_file.h"

#include <errno.h>

static const FileVersion NO_FILE;

const char *kept_file_text(const KeptFile *file)
{
    return file->holder.text(file->holder.self, &(int){0});
}

/* A copy of the work, in the form to save it in. */
static Source *work_source(const KeptFile *file, Arena *arena)
{
    Source *source = ARENA_NEW(arena, Source, 1);
    *source = file->form;
    source->text = arena_text(arena, kept_file_text(file));
    source->end = strchr(source->text, '\0');
    return source;
}

static const char *other_path(const KeptFile *file, Arena *arena)
{
    return file->holder.other_path ? file->holder.other_path(file->holder.self, arena) : NULL;
}

static void announce(KeptFile *file, NoteKind kind, const char *text)
{
    file->news = (KeptNews){text, kind, text_hash(kept_file_text(file))};
}

const KeptNews *kept_file_news(KeptFile *file)
{
    if (file->news.text && file->news.about != text_hash(kept_file_text(file)))
        file->news.text = NULL;
    return file->news.text ? &file->news : NULL;
}

bool kept_file_is_unsaved(const KeptFile *file)
{
    const Source *saved = file->version->source;
    if (saved)
        return strcmp(kept_file_text(file), saved->text) != 0;
    return file->has_existed || text_hash(kept_file_text(file)) != file->base;
}

static bool has_left_base(const KeptFile *file)
{
    return file->version->source && file->version->hash != file->base;
}

KeptState kept_file_trouble(const KeptFile *file)
{
    if (file->version->error || has_left_base(file)) {
        Arena *arena = arena_new();
        bool is_in_the_way = !other_path(file, arena);
        arena_free(arena);
        if (is_in_the_way)
            return file->version->error ? KEPT_FAILED : KEPT_CONFLICT;
    }
    if (file->save_error == EILSEQ)
        return KEPT_LACKING;
    return file->save_error ? KEPT_FAILED : KEPT_SAVED;
}

KeptState kept_file_state(const KeptFile *file)
{
    KeptState trouble = kept_file_trouble(file);
    if (trouble)
        return trouble;
    if (file->has_existed && !file->version->source)
        return KEPT_GONE;
    return kept_file_is_unsaved(file) ? KEPT_UNSAVED : KEPT_SAVED;
}

const char *kept_file_failure(const KeptFile *file)
{
    errno = file->save_error;
    return file->version->error ? file->version->error : file_error_cause();
}

Span kept_file_lacking(const KeptFile *file, Arena *arena)
{
    return version_lacking(work_source(file, arena));
}

static void take_form(KeptFile *file, const Source *like)
{
    Source *form = &file->form;
    if (!form->encoding || strcmp(form->encoding, like->encoding) != 0)
        form->encoding = arena_text(file->arena, like->encoding);
    form->encoding_origin = like->encoding_origin;
    form->line_end = like->line_end;
    form->had_mark = like->had_mark;
}

static void set_base(KeptFile *file, const Source *base)
{
    file->base = text_hash(base->text);
    if (file->holder.rebase)
        file->holder.rebase(file->holder.self, base);
}

/* The work becomes what the file holds, or what it would start with if there is no file. Returns whether that can be
 * undone. */
static bool take_file(KeptFile *file)
{
    const Source *text = file->version->source;
    file->has_existed = text != NULL;
    file->save_error = 0;
    if (text)
        take_form(file, text);
    else
        text = source_of_text(file->arena, "", file->options.first_text);
    bool can_undo = file->holder.take(file->holder.self, text);
    set_base(file, text);
    return can_undo;
}

static void tell_of_change(const KeptFile *file)
{
    if (file->holder.changed)
        file->holder.changed(file->holder.self);
}

static bool take_theirs(KeptFile *file)
{
    bool can_undo = take_file(file);
    tell_of_change(file);
    return can_undo;
}

/* Applies the table in kept_file.h to a version that has just been read. The one that was saved is no news. */
static void see(KeptFile *file, FileVersion *seen, const Source *saved)
{
    unsigned long long expected = saved ? text_hash(saved->text) : file->version->hash;
    bool is_news = seen->hash != expected || !seen->error != !file->version->error;
    version_free(file->version);
    file->version = seen;
    if (seen->source) {
        file->has_existed = true;
        take_form(file, seen->source);
    }
    if (saved)
        set_base(file, saved);
    if (has_left_base(file) && !kept_file_is_unsaved(file))
        set_base(file, seen->source);
    if (has_left_base(file) && text_hash(kept_file_text(file)) == file->base) {
        if (take_theirs(file))
            announce(file, NOTE_INFO, _("Another program changed this file. Undo brings back what was here."));
    } else if (is_news) {
        tell_of_change(file);
    }
}

static const char *recovery_name(const KeptFile *file, Arena *arena)
{
    const KeptFileOptions *options = &file->options;
    return arena_printf(arena, "%s%s", options->path ? options->path : options->stand_in, options->suffix);
}

static void set_path(KeptFile *file, const char *path)
{
    file->path = file->options.path = arena_text(file->arena, path);
    file->copy_paths = (Paths){0};
    ARRAY_EACH (const char *, folder, file->options.recovery_folders)
        ARRAY_PUSH(file->arena, file->copy_paths,
                   recovery_new_path(file->arena, *folder, recovery_name(file, file->arena)));
}

/* Troubles that the user has edited away. */
static void forget_past_troubles(KeptFile *file, bool is_unsaved, Arena *arena)
{
    if (!is_unsaved && has_left_base(file))
        set_base(file, file->version->source);
    bool lacks_no_more = file->save_error == EILSEQ && !kept_file_lacking(file, arena).start;
    if (lacks_no_more || (!is_unsaved && file->phase != PHASE_CHOOSING))
        file->save_error = 0;
}

static void plan_saving(KeptFile *file, Visit *visit)
{
    if (kept_file_trouble(file) == KEPT_CONFLICT)
        return;
    visit->to_save = work_source(file, visit->arena);
    const char *path = other_path(file, visit->arena);
    if (path) {
        visit->path = path;
        visit->known = &NO_FILE;
    }
}

static void plan_copy(KeptFile *file, Visit *visit)
{
    RecoveryCopy *copy = &visit->copy;
    *copy = (RecoveryCopy){.file = recovery_name(file, visit->arena), file->options.encoding, file->base};
    copy->text = arena_text(visit->arena, file->holder.text(file->holder.self, &copy->cursor));
    visit->current_copy = text_hash(copy->text) == file->copied ? file->current_copy : NULL;
}

static Visit *plan_visit(KeptFile *file)
{
    Arena *arena = arena_new();
    Visit *visit = ARENA_NEW(arena, Visit, 1);
    bool is_unsaved = kept_file_is_unsaved(file);
    forget_past_troubles(file, is_unsaved, arena);
    *visit = (Visit){arena, file->options.path, file->options.encoding, .known = file->version};
    if (file->phase == PHASE_SAVING) {
        file->phase = PHASE_EDITING;
        visit->is_asked_for = is_unsaved || !file->version->source;
    }
    if (visit->is_asked_for || (is_unsaved && file->options.saves_itself))
        plan_saving(file, visit);
    if (is_unsaved)
        plan_copy(file, visit);
    if (is_unsaved || file->copied)
        visit->copy_paths = file->copy_paths;
    return visit;
}

/* The work has a file from now on, or another one. */
static void note_move(KeptFile *file, Visit *visit)
{
    if (visit->saved) {
        set_path(file, visit->path);
        return;
    }
    if (!file->path || strcmp(file->path, visit->path) != 0)
        file->path = arena_text(file->arena, visit->path);
    if (visit->seen && visit->seen->error) /* Its folder cannot even be read. */
        file->save_error = EACCES;
    version_free(visit->seen);
    visit->seen = NULL;
}

static void choose_next_phase(KeptFile *file, const Visit *visit)
{
    KeptState trouble = kept_file_trouble(file);
    if (file->phase == PHASE_EDITING && visit->is_asked_for && !visit->saved) {
        /* With no trouble, the file was not as expected but has turned out to be no obstacle. */
        file->phase = trouble ? PHASE_CHOOSING : PHASE_SAVING;
    } else if (file->phase == PHASE_CHOOSING) {
        bool has_reason = file->on_closing.run ? kept_file_is_unsaved(file) : trouble != KEPT_SAVED;
        if (!has_reason) {
            file->phase = PHASE_EDITING;
            file->on_closing = (Handler){0};
        }
    }
}

/* Returns whether there is anything new to show. */
static bool conclude_visit(KeptFile *file, Visit *visit)
{
    bool is_news = visit->seen || visit->copy_error != file->copy_error;
    file->visit = NULL;
    file->copy_error = visit->copy_error;
    file->current_copy = visit->current_copy;
    const char *copied_text = visit->copy.text ? visit->copy.text : "";
    file->copied = visit->has_copy ? text_hash(copied_text) : 0;
    if (visit->to_save)
        file->save_error = visit->save_error;
    if (visit->known == &NO_FILE)
        note_move(file, visit);
    if (visit->seen)
        see(file, visit->seen, visit->saved ? visit->to_save : NULL);
    choose_next_phase(file, visit);
    arena_free(visit->arena);
    return is_news;
}

static void wait_for_visit(KeptFile *file)
{
    if (!file->visit)
        return;
    visitor_wait(file->visitor);
    conclude_visit(file, file->visit);
}

static int hurries;

void kept_files_hurry(void)
{
    hurries++;
}

bool kept_file_look(KeptFile *file, double now, double seconds_between)
{
    bool is_news = false;
    if (file->visit && visitor_is_done(file->visitor))
        is_news = conclude_visit(file, file->visit);
    if (!file->visit && (file->phase == PHASE_SAVING || now >= file->next_visit || file->hurries != hurries)) {
        file->hurries = hurries;
        file->next_visit = now + seconds_between;
        if (!file->visitor)
            file->visitor = visitor_new(file->arena);
        file->visit = plan_visit(file);
        visitor_start(file->visitor, file->visit);
    }
    return is_news;
}

void kept_file_flush(KeptFile *file)
{
    wait_for_visit(file);
    for (bool again = true; again;) {
        Visit *visit = plan_visit(file);
        visit_make(visit);
        /* A save that found the file changed has not been tried, though the change may be no obstacle. */
        again = visit->to_save && !visit->saved && !visit->save_error;
        conclude_visit(file, visit);
        again &= !kept_file_trouble(file);
    }
}

void kept_file_save(KeptFile *file)
{
    file->phase = PHASE_SAVING;
    file->on_closing = (Handler){0};
}

bool kept_file_may_close(KeptFile *file, Handler then)
{
    kept_file_flush(file);
    bool is_unsaved = kept_file_is_unsaved(file) && text_hash(kept_file_text(file)) != file->saved_elsewhere;
    file->phase = is_unsaved ? PHASE_CHOOSING : PHASE_EDITING;
    file->on_closing = is_unsaved ? then : (Handler){0};
    return !is_unsaved;
}

/* The file's name with a number, like maze-2.karel. */
static const char *numbered_path(KeptFile *file, const char *path, const char *folder)
{
    const char *name = file_base_name(path);
    const char *ending = strrchr(name, '.') ? strrchr(name, '.') : "";
    const char *stem = folder_path(file->arena, folder, arena_copy(file->arena, name, strlen(name) - strlen(ending)));
    return file_free_name(file->arena, (NumberedNames){stem, "-%d", ending, .first = 2});
}

/* The news is a format for the path. The old version is given for a text that comes from it. */
static bool save_under_new_name(KeptFile *file, Source text, const FileVersion *old, const char *news)
{
    /* A mark makes sure that it is read rightly, whatever its name and the options. */
    if (!old && (text.encoding_origin == ENCODING_FROM_OPTION || version_lacking(&text).start)) {
        text.encoding = "UTF-8";
        text.had_mark = true;
    }
    const char *like = file->path ? file->path : other_path(file, file->arena);
    const char *side = file->options.side_folder;
    if (side && file_exists(file_folder(file->arena, like)))
        folder_make(side);
    const char *path = numbered_path(file, like, side ? side : file_folder_prefix(file->arena, like));
    bool saved = version_save(path, &text, old);
    const char *spare = file->options.spare_folder;
    if (!saved && spare) {
        path = numbered_path(file, like, spare);
        saved = folder_make(spare) && version_save(path, &text, old);
    }
    if (saved)
        announce(file, NOTE_INFO, arena_printf(file->arena, news, path));
    else
        announce(file, NOTE_ERROR, arena_printf(file->arena, _("Cannot save %s: %s"), path, file_error_cause()));
    return saved;
}

static void settle_conflict(KeptFile *file, KeptAnswer answer)
{
    const FileVersion *theirs = file->version;
    if (answer == ANSWER_TAKE_THEIRS) {
        take_theirs(file);
    } else if (answer == ANSWER_KEEP_MINE ||
               save_under_new_name(file, *theirs->source, theirs, _("The other version is now in %s"))) {
        set_base(file, theirs->source);
        file->news.about = text_hash(kept_file_text(file));
        file->phase = PHASE_SAVING;
    }
}

void kept_file_answer(KeptFile *file, KeptAnswer answer)
{
    Handler on_closing = file->on_closing;
    unsigned long long asked_about = file->version->hash;
    wait_for_visit(file);
    if (file->phase == PHASE_CHOOSING)
        file->phase = PHASE_EDITING;
    file->on_closing = (Handler){0};
    switch (answer) {
    case ANSWER_CANCEL: return;
    case ANSWER_SAVE: file->phase = PHASE_SAVING; break;
    case ANSWER_DISCARD: take_theirs(file); break;
    case ANSWER_USE_UTF8:
        file->form.encoding = "UTF-8";
        file->form.had_mark = true;
        file->phase = PHASE_SAVING;
        break;
    case ANSWER_SAVE_COPY:
        if (!save_under_new_name(file, *work_source(file, file->arena), NULL, _("Your work is now in %s")))
            break;
        /* What saves itself will be looked for in its own place, so it keeps its recovery copy, and shows the news. */
        if (file->options.saves_itself) {
            file->saved_elsewhere = file->news.about;
            on_closing = (Handler){0};
        } else if (on_closing.run) {
            take_theirs(file);
        }
        break;
    case ANSWER_KEEP_BOTH:
    case ANSWER_KEEP_MINE:
    case ANSWER_TAKE_THEIRS:
        if (has_left_base(file) && file->version->hash == asked_about)
            settle_conflict(file, answer);
        else
            file->phase = PHASE_CHOOSING;
        break;
    }
    if (!on_closing.run)
        kept_file_flush(file);
    else if (kept_file_may_close(file, on_closing))
        handler_run(on_closing);
}

bool kept_file_read_as(KeptFile *file, const char *encoding)
{
    wait_for_visit(file);
    if (!version_decode_as(file->version, file->path, encoding))
        return false;
    file->options.encoding = arena_text(file->arena, encoding);
    take_theirs(file);
    return true;
}

/* Returns whether the copy can go. */
static bool restore(KeptFile *file, const RecoveryCopy *copy)
{
    /* Release 0.2.0 noted the stamp of a world's file. */
    if (file->version->source && copy->base != file->version->stamp)
        file->base = copy->base;
    announce(file, NOTE_INFO, _("The work that you had not saved is back."));
    kept_file_flush(file);
    if (kept_file_trouble(file) == KEPT_CONFLICT)
        file->phase = PHASE_CHOOSING;
    return !file->copy_error;
}

static RecoveryCopies find_copies(const KeptFile *file, Arena *arena)
{
    return recovery_find(arena, file->options.recovery_folders, recovery_name(file, arena));
}

/* The newest copy goes to the holder. Those of other windows become files, since nobody can choose among them. */
void kept_file_recover(KeptFile *file)
{
    Arena *arena = arena_new();
    RecoveryCopies copies = find_copies(file, arena);
    unsigned long long saved = file->version->hash;
    unsigned long long restored = 0;
    ARRAY_EACH (const RecoveryCopy, copy, copies) {
        unsigned long long hash = text_hash(copy->text);
        bool can_go = hash == saved || hash == restored;
        if (!can_go && !restored && file->holder.restore(file->holder.self, copy->text, copy->cursor)) {
            restored = hash;
            can_go = restore(file, copy);
        } else if (!can_go) {
            can_go = save_under_new_name(file, *source_of_text(arena, "", copy->text), NULL,
                                         _("Another window left unsaved work too. It is now in %s"));
        }
        if (can_go)
            file_remove(copy->path);
    }
    arena_free(arena);
}

/* Unsaved work is in the encoding in which its file was read. */
static const char *encoding_of_copies(KeptFile *file)
{
    Arena *arena = arena_new();
    RecoveryCopies copies = find_copies(file, arena);
    const char *encoding = copies.count ? arena_text(file->arena, copies.items[0].encoding) : NULL;
    arena_free(arena);
    return encoding;
}

KeptFile *kept_file_open(const KeptFileOptions *options, WorkHolder holder)
{
    Arena *arena = arena_new();
    KeptFile *file = ARENA_NEW(arena, KeptFile, 1);
    *file = (KeptFile){arena, .holder = holder};
    file->options = (KeptFileOptions){.first_text = arena_text(arena, options->first_text ? options->first_text : ""),
                                      .recovery_folders = paths_copy(arena, options->recovery_folders),
                                      .side_folder = arena_text(arena, options->side_folder),
                                      .spare_folder = arena_text(arena, options->spare_folder),
                                      .saves_itself = options->saves_itself,
                                      .suffix = arena_text(arena, options->suffix ? options->suffix : ""),
                                      .stand_in = arena_text(arena, options->stand_in)};
    set_path(file, options->path);
    file->options.encoding = options->encoding ? arena_text(arena, options->encoding) : encoding_of_copies(file);
    file->version = version_read(file->path, file->options.encoding);

    Diagnostics diagnostics = {.arena = arena};
    const char *name = file->path ? file->path : "";
    const Source *empty = source_decode(name, "", 0, file->options.encoding, &diagnostics);
    if (!empty)
        file->version->error = diagnostics_first_error(&diagnostics)->message;
    take_form(file, empty ? empty : source_of_text(arena, name, ""));
    file->form.name = name;
    take_file(file);
    return file;
}

void kept_file_close(KeptFile *file)
{
    file->holder.changed = NULL;
    kept_file_flush(file);
    version_free(file->version);
    arena_free(file->arena);
}
