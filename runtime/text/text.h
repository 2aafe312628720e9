/* Users' text: from a file's bytes to its lines and words, and what karelc says about it, in the user's language. */
#ifndef TEXT_H
#define TEXT_H

#include "runtime/base/base.h"

#include <karel.h>
#include <stdio.h>

/* Messages in the user's language, from catalogues built into the program. */

/* N_ marks a message that is translated later; P_ picks the plural form for a count. */
#define _(english) message_for(english)
#define N_(english) english
#define P_(one, many, count) message_for_count(one, many, count)

__attribute__((format_arg(1))) const char *message_for(const char *english);
__attribute__((format_arg(1), format_arg(2))) const char *message_for_count(const char *one, const char *many,
                                                                            long long count);

/* "4,096", or as the language has it. */
const char *with_thousands(Arena *arena, long long number);

/* "en", "cs" or "es". At first it is the system's; another can be chosen by its code, and an unknown one is ignored. */
const char *messages_language(void);
void messages_use_language(const char *code);

/* What karelc needs to know about characters. Text is UTF-8 that may hold stray bytes. */

enum { UNICODE_STRAY_BYTE = -1 };

int unicode_next_beyond_ascii(const char **at, const char *end);

/* Returns the character at *at, or UNICODE_STRAY_BYTE, and moves past it. */
static inline int unicode_next(const char **at, const char *end)
{
    return (unsigned char)**at < 0x80 ? *(*at)++ : unicode_next_beyond_ascii(at, end);
}

#define UNICODE_BYTE_ORDER_MARK "\xEF\xBB\xBF"

bool unicode_is_ascii(const char *start, const char *end);

/* ASCII is answered here: scanners ask about every character, and paging in utf8proc's tables shows at start-up. */
bool unicode_is_blank_beyond_ascii(int character);
bool unicode_is_word_beyond_ascii(int character);
bool unicode_is_invisible_beyond_ascii(int character);

/* A space of any kind, or a tab. */
static inline bool unicode_is_blank(int character)
{
    if (character >= 0x80)
        return unicode_is_blank_beyond_ascii(character);
    return character == ' ' || character == '\t' || character == '\f' || character == '\v';
}

/* A letter, a digit, an accent or an underscore. */
static inline bool unicode_is_word(int character)
{
    if (character >= 0x80)
        return unicode_is_word_beyond_ascii(character);
    int lower = character | 0x20;
    if (lower >= 'a' && lower <= 'z')
        return true;
    return (character >= '0' && character <= '9') || character == '_';
}

/* Takes no room and means nothing, like the soft hyphens that word processors leave. */
static inline bool unicode_is_invisible(int character)
{
    return character >= 0x80 && unicode_is_invisible_beyond_ascii(character);
}

static inline bool unicode_is_trimmed(int character)
{
    return unicode_is_blank(character) || unicode_is_invisible(character);
}

/* A quotation mark or an apostrophe of any shape: straight, curly, low or angled. */
bool unicode_is_quote(int character);

/* The ASCII that a word processor has replaced by this: a hyphen, a quote or an apostrophe. Else 0. */
char unicode_plain_form(int character);

/* False for what could command a terminal or reorder the text round it. */
bool unicode_is_printable(int character);

/* Moves *start and *end past the blanks at either end. */
void unicode_trim(const char **start, const char **end);

/* Columns on a terminal, as unicode_printable() shows the text. */
int unicode_width(const char *start, const char *end);
int text_width(const char *text);

/* A copy that is safe to show: a tab becomes a space, and what else is not printable U+FFFD. */
char *unicode_printable(Arena *arena, const char *start, const char *end);
char *text_printable(Arena *arena, const char *text);

/* A copy that starts with a capital. */
char *text_capitalised(Arena *arena, const char *text);

/* A copy in which only stray bytes become U+FFFD. */
char *unicode_valid(Arena *arena, const char *text);

/* Keys for comparing: lower case, one normal form, trimmed, with single spaces. The loose key also has no accents and
 * only plain hyphens and quotes. */
char *unicode_key(Arena *arena, const char *start, const char *end);
char *unicode_loose_key(Arena *arena, const char *start, const char *end);
char *text_loose_key(Arena *arena, const char *text);

/* The same keys for a short while: all but the longest are put in the room, and take nothing from the arena. */
typedef struct {
    char text[256];
} KeyRoom;
char *unicode_key_in(KeyRoom *room, Arena *arena, const char *start, const char *end);
char *unicode_loose_key_in(KeyRoom *room, Arena *arena, const char *start, const char *end);

/* A user's file as text, and places in it. */

/* DOS's mark of a file's end. */
enum { CTRL_Z = 0x1A };

/* What chose a file's encoding. Each goes before those above it. */
typedef enum { ENCODING_DEFAULT, ENCODING_FROM_EXTENSION, ENCODING_FROM_OPTION, ENCODING_FROM_MARK } EncodingOrigin;

typedef struct {
    const char *name;
    const char *text; /* UTF-8, perhaps with stray bytes; lines end in LF; no NUL but the one after it */
    const char *end;
    const char *encoding; /* that it was really read in */
    EncodingOrigin encoding_origin;
    const char *line_end; /* as it was saved */
    const char *as_saved; /* the text with its own line ends and DOS's Ctrl-Z, or NULL if it is from no file */
    bool had_mark;        /* a byte-order mark */
} Source;

/* A stretch of a source. Without start it is the whole file; without source, no file at all. */
typedef struct {
    const Source *source;
    const char *start, *end;
} Span;

/* The size of the line end that starts there, or 0. Besides LF, CR and both, these end a line: the vertical tab that
 * Shift+Enter makes in Word, U+0085, U+2028, U+2029, and a form feed inside a line. */
int line_end_size(const char *at);

/* From a line's start up to its line end, or to the end of the text. */
size_t line_size(const char *text);

/* With LF for every line end, and without a Ctrl-Z at its end. It is the same text if that changes nothing. */
const char *text_with_plain_line_ends(Arena *arena, const char *text);

Source *source_of_text(Arena *arena, const char *name, const char *text);

/* Moves *line, which starts zeroed, to the next line of the source, less its LF. False after the last. */
bool source_next_line(const Source *source, Span *line);

/* Both count from 1, and are 0 for a span with no start. The column counts characters. */
int span_line(Span span);
int span_column(Span span);

Span span_whole_line(Span span);
Span span_trim(Span span);

/* Or a span with no start. */
Span span_first_stray_byte(Span span);

/* The blanks that open the span's line. */
Span span_indentation(Span span);

/* The empty spans at either end. */
static inline Span span_at_start(Span span)
{
    return (Span){span.source, span.start, span.start};
}

static inline Span span_at_end(Span span)
{
    return (Span){span.source, span.end, span.end};
}

/* Up to the first of that character, or all of it. */
Span span_before(Span span, char character);

static inline int span_length(Span span)
{
    return (int)(span.end - span.start);
}

static inline bool span_is_blank(Span span)
{
    return span_length(span_trim(span)) == 0;
}

/* Of a text that is in no file. */
Span span_of_text(const char *text);

/* Its text, with a NUL after it. */
char *span_copy(Arena *arena, Span span);

/* The text, safe to show and cut short if it is long: for quoting in a message. */
const char *span_quote(Arena *arena, Span span);

/* The unicode_loose_key() of its text. */
char *span_loose_key(Arena *arena, Span span);

/* Errors and warnings, gathered so that they can go to a terminal, to JSON or to the window. */

typedef enum { SEVERITY_ERROR, SEVERITY_WARNING } Severity;

/* Advice on what to do or, with a span, another place that matters. */
typedef struct {
    Span span;
    const char *text;
} Remark;

/* A repair that an editor can make: the text takes the place of the span. */
typedef struct {
    Span span;
    const char *text;
    /* For its button. With none, the text is in our words, which an editor spells as the file does, with a level of
     * indentation for each tab. With one, it is the user's own. */
    const char *label;
} Fix;

typedef struct {
    Severity severity;
    Span span;
    const char *message;
    ARRAY(Remark) remarks;
    ARRAY(Fix) fixes; /* to choose from, the likeliest first */
} Diagnostic;

/* Starts as {.arena = arena}. The list is in the order of the text, a file at a time. */
typedef struct {
    Arena *arena;
    ARRAY(Diagnostic *) list;
    int errors, warnings; /* up to MOST_DIAGNOSTICS of each are kept */
    Diagnostic *latest;
} Diagnostics;

/* Returns false, for the caller to pass on. */
PRINTF_LIKE(3, 4) bool report_error(Diagnostics *diagnostics, Span span, const char *format, ...);
PRINTF_LIKE(3, 4) void report_warning(Diagnostics *diagnostics, Span span, const char *format, ...);

/* These add to the latest error or warning. */
PRINTF_LIKE(2, 3) void report_help(Diagnostics *diagnostics, const char *format, ...);
PRINTF_LIKE(3, 4) void report_note(Diagnostics *diagnostics, Span span, const char *format, ...);
PRINTF_LIKE(3, 4) void report_fix(Diagnostics *diagnostics, Span span, const char *format, ...);

/* "did you mean …?", unless meant is NULL. Where the error has a place, its fix is to put meant in that place. */
void report_suggestion(Diagnostics *diagnostics, const char *meant);

/* An error for a failed file operation, with errno's cause. The format takes that cause. */
bool report_file_error(Diagnostics *diagnostics, const char *path, const char *format);

/* errno, in the user's language where it is a common one. */
const char *file_error_cause(void);

/* A span that stands for a whole file. */
Span span_of_file(Arena *arena, const char *path);

/* Both must be in the same arena. */
void diagnostics_append(Diagnostics *diagnostics, const Diagnostics *more);

/* Takes back all that was said of that source. */
void diagnostics_drop(Diagnostics *diagnostics, const Source *source);

/* True once there are so many errors that reading on is pointless. */
bool diagnostics_full(const Diagnostics *diagnostics);

/* Or NULL. */
Diagnostic *diagnostics_first_error(const Diagnostics *diagnostics);

/* The message with its advice, on one line. */
const char *diagnostic_summary(Arena *arena, const Diagnostic *diagnostic);

/* A message for the window: after its line, or with none, starting with a capital. */
const char *sentence_at_line(Arena *arena, int line, const char *message);

/* Each with its line of source and a caret; in colour on a terminal. */
void diagnostics_print(const Diagnostics *diagnostics, FILE *out);

/* From a file's bytes to a Source, and back. No encoding is ever guessed from the text. */

/* Reads a file, or standard input for "-". A byte-order mark names its encoding; else it is the one given, if any; else
 * Windows-1250 for a .K99; else UTF-8. Returns NULL after an error. */
const Source *source_load(const char *path, const char *encoding, Diagnostics *diagnostics);

/* As source_load, from bytes. It copies them. */
const Source *source_decode(const char *name, const char *bytes, size_t size, const char *encoding,
                            Diagnostics *diagnostics);

/* Writes text with the encoding, byte-order mark and line ends of an earlier version, or without one in the encoding
 * that source_load() would take. The cause of failure is in errno: EILSEQ if the encoding lacks a character. */
bool source_save(const char *path, const char *text, const Source *like, const char *encoding);

/* Adds to the latest error, which is about a word that is not known. A code page reads any bytes as some letters, so
 * that is the only sign of a wrong one. It says nothing of a word in ASCII, or of a file in UTF-8. */
void report_how_it_was_read(Diagnostics *diagnostics);

/* Reports the first stray byte in the span, if any. Readers call it on all but comments. */
bool source_check_text(Span span, Diagnostics *diagnostics);

/* Between another encoding and UTF-8, without loss. Both update *size, and put a NUL after their result, which for
 * UTF-8 is what they were given. They return NULL, with EINVAL, if there is no such encoding.
 *
 * What is not valid in the encoding becomes stray bytes, and these become the same bytes again. A character that the
 * encoding lacks is EILSEQ. */
char *encoding_to_utf8(Arena *arena, const char *encoding, char *bytes, size_t *size);
char *encoding_from_utf8(Arena *arena, const char *encoding, char *text, size_t *size);

/* Whether the two bytes there stand for one that encoding_to_utf8() could not convert. */
bool encoding_is_kept_byte(const char *text);

/* Finds the word that a misspelt one was meant to be. */

typedef struct {
    const char *typed;
    const char *meant; /* the best so far, or NULL while none is close */
    int distance;
} Spelling;

/* Compares the typed word with key, and keeps shown as the answer if it is the closest yet. */
void spelling_consider(Spelling *spelling, const char *key, const char *shown);

/* The closest of the words, which end with NULL; or NULL. */
const char *spelling_nearest(const char *typed, const char *const *words);

/* Lines like "name: value", as in worlds, patterns, exercise.ini, hand-in.ini and the studio's own files. */

typedef struct {
    Span line;
    Span name;  /* all before the first colon, trimmed */
    Span value; /* all after it, trimmed. It has no start if there is no colon */
} KeyLine;

KeyLine key_line(Span line);

/* For a value that is no free text: less a comment after ';' or '#', and less any quotes round it. */
Span key_plain_value(Span value);

/* The value on the first line with that name, in any case, or NULL. */
const char *key_get(Arena *arena, const Source *source, const char *name);

/* A name may be a file's, and so hold what would end it. */
const char *key_as_written(Arena *arena, const char *name);

/* Notes the name's place in *first, or reports that it has been given before. */
bool key_is_first(Span name, Span *first, Diagnostics *diagnostics);

/* Stores a whole number from 1 to most, or reports what the key takes. */
bool key_read_number(const char *name, Span value, int most, int *number, Diagnostics *diagnostics);

/* The word's place among the choices, which end in NULL; or -1 after an error. */
int key_read_choice(const char *name, Span word, const char *const *choices, Diagnostics *diagnostics);

/* The languages that programs are written in, and what the ending of a file's name says of it. */

/* One of the two robots, with its worlds and its commands. C can drive either. */
typedef enum karel_language Language;
extern const char *const language_names[]; /* as in --lang and JSON, then NULL */

/* What a byte of source is part of, for its colour. */
enum { TINT_PLAIN = '.', TINT_KEYWORD = 'k', TINT_ACTION = 'a', TINT_VALUE = 'v', TINT_NAME = 'n', TINT_COMMENT = 'c' };

/* Returns a TINT_ for each byte. */
typedef const char *TintScanner(Arena *arena, const Source *source);

/* There is one of each, so they are compared by address. Only what chooses a language does that; all else asks for the
 * fact that it needs. The functions that need the compiler are in tools/edit/language_tools.h. */
typedef struct {
    const char *id;     /* as in exercise.ini and JSON, and the name of its track in the course */
    const char *name;   /* for people */
    const char *ending; /* of a new file */
    Language robot;     /* for C, the one that a program drives unless it says otherwise */

    /* The front end reads it. From the tree come its tints, its C, its path's preview and the editor's help; and a site
     * is a stretch of its text, where without one it is a whole line. */
    bool has_tree;
    TintScanner *scan_tints; /* for one with no tree */

    /* It has more state than its world and its calls, so no run is proved endless, and a loop may make no steps. */
    bool has_variables;
    bool prints, has_braces, has_long_lines;
    const char *home_word;    /* by which a program asks whether the robot is at home */
    const char *main_heading; /* of the function that even an empty program must have; or NULL */

    /* On how to mend a run that has failed so, not yet translated; or NULL. */
    struct {
        const char *hit_wall, *no_mark, *too_deep;
    } advice;
} ProgramLanguage;

enum { PROGRAM_LANGUAGE_COUNT = 3 };
extern const ProgramLanguage program_languages[PROGRAM_LANGUAGE_COUNT];
#define IN_KAREL (&program_languages[KAREL_LANGUAGE_KAREL])
#define IN_ROBOTIN (&program_languages[KAREL_LANGUAGE_ROBOTIN])
#define IN_C (&program_languages[2])

/* NULL for any other id. */
const ProgramLanguage *language_with_id(const char *id);

/* NULL if the ending names none, or the path is NULL. */
const ProgramLanguage *language_of_file(const char *path);

/* A set of endings. */
typedef enum {
    ENDING_KAREL = 1 << 0,
    ENDING_K99 = 1 << 1,
    ENDING_ROBOTIN = 1 << 2,
    ENDING_C = 1 << 3,
    ENDING_CPP = 1 << 4, /* what some editors make of a pupil's C */
    ENDING_TXT = 1 << 5, /* a world, a goal, or a program in any language */
    ENDING_PATTERN = 1 << 6,
    ENDING_INI = 1 << 7,
    ENDING_ZIP = 1 << 8,
    ENDING_HTML = 1 << 9,
    ENDING_TABLE = 1 << 10, /* spreadsheets and other data */
    ENDING_H = 1 << 11,
    ENDINGS_OF_PROGRAMS = ENDING_KAREL | ENDING_K99 | ENDING_ROBOTIN | ENDING_C,
} Endings;

/* Whether the name has one of these endings, in any case. False for NULL. */
bool file_ends_in(const char *path, Endings endings);

/* The encoding that such files are in, or NULL if the ending says nothing of it. */
const char *encoding_of_ending(const char *path);

/* What comes along with a text that is copied from a page, a slide or a chat: line numbers, bullets and code fences. */

/* Call it after reading the source. If the errors in it come of such marks, it replaces them all by one error,
 * whose fix takes every mark away, and returns true. A text that has no errors is never touched. */
bool pasted_explain(const Source *source, Diagnostics *diagnostics);

/* Recognises the files of other robots named Karel, which deserve one error and not one for each line. */

typedef struct OtherKarel OtherKarel;

typedef struct {
    const OtherKarel *karel; /* or NULL */
    Span line;               /* the first that shows it */
} Sighting;

/* By an opening that no program or world of ours has. */
Sighting other_karel_by_signature(const Source *source);

/* By several of its words. Only for a program with errors; is_ours() says which of its lines are no evidence. */
Sighting other_karel_by_words(Arena *arena, const Source *source, bool (*is_ours)(Span line, void *context),
                              void *context);

/* Returns false, like report_error(). */
bool other_karel_report(Sighting sighting, Diagnostics *diagnostics);

#endif
