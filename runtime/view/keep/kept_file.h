/* Keeps work and its file together, so that neither loses anything: it saves, watches, settles conflicts and recovers.
 * Programs, worlds and the files of a teacher's exercise all go through it.
 *
 * Three texts are compared: the work's, the file's, and the base, which the two last had in common.
 *
 *     work   file
 *     base   base    saved
 *     other  base    unsaved: it is saved if it saves itself, and else goes into a recovery copy
 *     base   other   the work follows the file
 *     other  other   a conflict: nothing is saved until the user has chosen
 *
 * A recovery copy records its base, so the same holds after a kill.
 *
 * All that touches the disk happens in a visit (disk.h). kept_file_look() makes one now and then on a thread, since a
 * school's network drive can take seconds. Nothing else needs a thread: a host that has none calls kept_file_flush()
 * in its place. */
#ifndef KEPT_FILE_H
#define KEPT_FILE_H

#include "runtime/view/keep/disk.h"
#include "runtime/view/kit/kit.h"

/* What holds the work: an editor of text, or of a world. */
typedef struct {
    void *self;

    /* The work as the text of its file. It lasts until the work changes. */
    const char *(*text)(void *self, int *cursor);

    /* Puts the file's text in place of the work, and returns whether Undo brings that back. */
    bool (*take)(void *self, const Source *text);

    /* Puts the text of a recovery copy there. False if it makes no sense here. */
    bool (*restore)(void *self, const char *text, int cursor);

    /* The rest may be NULL. */

    void (*select)(void *self, int from, int to);

    /* This text is the base from now on. */
    void (*rebase)(void *self, const Source *base);

    /* Another program has changed the file, or the work has been put back to it. */
    void (*changed)(void *self);

    /* NULL if the file can take the work; else the path of a new file for it. */
    const char *(*other_path)(void *self, Arena *arena);
} WorkHolder;

/* The texts are copied, and any may be NULL. */
typedef struct {
    const char *path;         /* the file need not exist. Without one, the holder must give another path */
    const char *encoding;     /* as --encoding gives it */
    const char *first_text;   /* of a file that does not exist. It is not saved until it is changed */
    Paths recovery_folders;   /* the first that can be made and written to is used */
    const char *side_folder;  /* for copies and other versions; with none they go beside the file */
    const char *spare_folder; /* for those, where that fails */
    bool saves_itself;
    const char *suffix;   /* recovery copies go by the path and this */
    const char *stand_in; /* which they go by where there is no path */
} KeptFileOptions;

/* From KEPT_CONFLICT on, something stands in the way of saving. */
typedef enum {
    KEPT_SAVED,
    KEPT_UNSAVED,
    KEPT_GONE, /* the file was there, and has been moved or deleted */
    KEPT_CONFLICT,
    KEPT_LACKING, /* the file's encoding lacks a character */
    KEPT_FAILED,
} KeptState;

/* What the user is about. */
typedef enum { PHASE_EDITING, PHASE_SAVING, PHASE_CHOOSING } KeptPhase;

/* What has just been done. It shows until the work changes. */
typedef struct {
    const char *text; /* or NULL */
    NoteKind kind;
    unsigned long long about; /* the text_hash() of the work */
} KeptNews;

/* Others only read it. */
typedef struct {
    Arena *arena;
    KeptFileOptions options;
    WorkHolder holder;
    const char *path; /* of the file, or of where saving was last tried if there is none */
    Source form;      /* has the encoding, mark and line ends to save with */

    FileVersion *version;    /* the latest seen */
    unsigned long long base; /* its text_hash() */
    bool has_existed;
    unsigned long long saved_elsewhere; /* the text_hash() of the last copy that the user asked for, or 0 */
    int save_error, copy_error;         /* an errno, or 0 */

    KeptPhase phase;
    Handler on_closing; /* while the user is choosing before it closes */
    KeptNews news;

    Visitor *visitor;
    Visit *visit; /* under way, or NULL */
    double next_visit;
    int hurries; /* by the last visit */
    Paths copy_paths;
    const char *current_copy;  /* the one of them that holds the copied text, or NULL */
    unsigned long long copied; /* the text_hash() of that, or 0 while there is no copy */
} KeptFile;

/* Reads the file, and has the holder take its text. If it cannot be read, the version says why. */
KeptFile *kept_file_open(const KeptFileOptions *options, WorkHolder holder);

/* Brings back unsaved work from before. Call it once, when the holder is ready. */
void kept_file_recover(KeptFile *file);

/* Flushes first, so work that is unsaved comes back next time. */
void kept_file_close(KeptFile *file);

/* Call it often; it never waits. It starts a visit if the last was so many seconds ago. Returns whether there is
 * anything new to show. */
bool kept_file_look(KeptFile *file, double now, double seconds_between);

/* Has every file's next look start a visit. It is for a page of a browser that may be about to close. */
void kept_files_hurry(void);

/* Twice a second is enough not to lose work. */
#define SECONDS_BETWEEN_VISITS 0.5

/* Waits until the work is on the disk: in the file if that saves itself, else in the recovery copy. */
void kept_file_flush(KeptFile *file);

/* Ctrl+S. The next look or flush does it, and asks if something stands in the way. */
void kept_file_save(KeptFile *file);

/* The work, as its holder gives it. */
const char *kept_file_text(const KeptFile *file);

KeptState kept_file_state(const KeptFile *file);
bool kept_file_is_unsaved(const KeptFile *file);

/* The state if something stands in the way, and else KEPT_SAVED. It does not ask the holder for its text. */
KeptState kept_file_trouble(const KeptFile *file);

/* For KEPT_FAILED. */
const char *kept_file_failure(const KeptFile *file);

/* For KEPT_LACKING: the first such character in the work. */
Span kept_file_lacking(const KeptFile *file, Arena *arena);

/* NULL once the work has changed since. */
const KeptNews *kept_file_news(KeptFile *file);

/* True if nothing is unsaved, after a flush. Else the user is asked, and once that is so the handler is run. */
bool kept_file_may_close(KeptFile *file, Handler then);

typedef enum {
    ANSWER_CANCEL,
    ANSWER_SAVE,
    ANSWER_DISCARD,
    ANSWER_KEEP_BOTH, /* the file's version gets a new name */
    ANSWER_KEEP_MINE,
    ANSWER_TAKE_THEIRS,
    ANSWER_USE_UTF8,
    ANSWER_SAVE_COPY,
} KeptAnswer;

/* It may run the handler of kept_file_may_close(), and that may close the file. */
void kept_file_answer(KeptFile *file, KeptAnswer answer);

/* Has the holder take the file's text in that encoding. False if it is no text in it. */
bool kept_file_read_as(KeptFile *file, const char *encoding);

/* Its trouble or its news, if it has any, at the end of a column. */
void kept_file_draw_notice(KeptFile *file, Layout *column);

/* The three answers that a host words for itself. Their handlers are filled in. */
typedef struct {
    Button save, discard, go_on;
} ClosingAnswers;

/* A dialog, while the user is choosing. Draw it last. */
void kept_file_draw_question(KeptFile *file, Ui *ui, ClosingAnswers words);

#endif
