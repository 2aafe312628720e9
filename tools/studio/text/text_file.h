/* A document and its file, kept so that nothing is lost. This is the state; file_questions.h shows it. */
#ifndef TEXT_FILE_H
#define TEXT_FILE_H

#include "tools/studio/text/disk_job.h"
#include "tools/studio/text/document.h"

/* The texts are copied, and all but the path may be NULL. */
typedef struct {
    const char *path;         /* the file need not exist */
    const char *encoding;     /* as --encoding gives it */
    const char *first_text;   /* of a file that does not exist. It is not saved until it is changed */
    Paths recovery_folders;   /* the first that can be made and written to is used */
    const char *spare_folder; /* for copies, where the file's own folder cannot take them */
    bool saves_itself;
} TextFileOptions;

typedef enum { ASK_NOTHING, ASK_ENCODING, ASK_CONFLICT, ASK_LACKING, ASK_FAILURE, ASK_UNSAVED } FileQuestion;

typedef struct {
    Arena *arena;
    TextFileOptions options;
    Document *document; /* its source has the encoding, mark and line ends to save with */

    FileVersion *version;    /* the latest seen */
    unsigned long long base; /* the text_hash() of what the typing started from */
    bool conflict;           /* the file no longer holds that */
    bool lost;               /* the file was there, and has gone */
    int save_error, copy_error;

    FileQuestion question;
    bool closing, may_close, discarded;
    const char *news; /* of what has just been done, or NULL */
    bool news_is_bad;
    bool news_is_of_encoding; /* which can then be chosen again */
    long long news_revision;  /* it is stale once the text changes */

    DiskWorker *worker;
    DiskJob *job;
    double next_job;
    bool save_wanted, job_is_wanted_save;
    Paths copy_paths;
    const char *current_copy;                /* the one of them that holds the copied revision, or NULL */
    long long job_revision, copied_revision; /* the second is 0 while there is no copy */
} TextFile;

/* NULL, with a sentence for the user, if the file is there and cannot be read. Unsaved text from before comes back. */
TextFile *text_file_open(const TextFileOptions *options, Arena *arena, const char **error);

/* Flushes first, so unsaved text comes back next time unless the user has let it go. */
void text_file_close(TextFile *file);

/* Call it often; it never waits. Returns whether there is anything new to show. */
bool text_file_look(TextFile *file, double now);

/* Waits until the text is on the disk: in the file if that saves itself, else in the recovery copy. */
void text_file_flush(TextFile *file);

/* Ctrl+S. It is done in the background. */
void text_file_save(TextFile *file);

bool text_file_is_unsaved(const TextFile *file);

/* What keeps the text from being saved, if anything. */
FileQuestion text_file_trouble(const TextFile *file);

/* For ASK_FAILURE. */
const char *text_file_failure(const TextFile *file);

/* Sets may_close, at once or when the questions have been answered. */
void text_file_ask_to_close(TextFile *file);

typedef enum {
    ANSWER_CANCEL,
    ANSWER_SAVE,
    ANSWER_DISCARD,
    ANSWER_KEEP_BOTH, /* the file's version gets a new name */
    ANSWER_KEEP_MINE,
    ANSWER_TAKE_THEIRS, /* which can be undone */
    ANSWER_USE_UTF8,
    ANSWER_SAVE_COPY,
} FileAnswer;

void text_file_answer(TextFile *file, FileAnswer answer);

/* The answer to ASK_ENCODING. It is remembered, for as long as the file cannot be read without it. */
void text_file_read_as(TextFile *file, const char *encoding);

#endif
