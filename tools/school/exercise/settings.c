#include "tools/school/exercise/exercise.h"

enum { DEFAULT_POINTS = 10, LARGEST_NUMBER = 1000000000, TEXT_INDENT = 2 };

const char *const construct_names[] = {"loop", "procedure", "recursion", "condition", NULL};
const char *const check_names[] = {"marks", "square", "heading", NULL};

/* The plain keys, and then each kind of text in each language. */
typedef enum {
    LANGUAGE,
    CHECKS,
    MUST_USE,
    MAX_MEMORY,
    PAR_MEMORY,
    PAR_TIME,
    POINTS,
    WORLDS,
    REPAIR,
    ENTRY,
    MODE,
    BRINGS, /* from here on, only the course has them */
    KIND,
    LOOK,
    PLAIN_KEYS
} PlainKey;
#define IN_EACH_LANGUAGE(key) key, key "-en", key "-cs", key "-es"
static const char *const keys[] = {"language",
                                   "checks",
                                   "must-use",
                                   "max-memory",
                                   "par-memory",
                                   "par-time",
                                   "points",
                                   "worlds",
                                   "repair",
                                   "entry",
                                   "mode",
                                   "brings",
                                   "kind",
                                   "look",
                                   IN_EACH_LANGUAGE("title"),
                                   IN_EACH_LANGUAGE("statement"),
                                   IN_EACH_LANGUAGE("hint"),
                                   IN_EACH_LANGUAGE("ending"),
                                   IN_EACH_LANGUAGE("card"),
                                   NULL};

/* One line of the file or, for a text, with the lines that go on from it. */
typedef struct {
    Span all, name, value; /* the value has no start if there is no colon */
    const char *key;       /* the name as it is compared; NULL for a comment or an empty line */
    int index;             /* among the keys, or -1 */
} Entry;

const char *exercise_settings_text_key(SettingsText kind, int language)
{
    return keys[PLAIN_KEYS + kind * TEXT_LANGUAGES + language];
}

static Entry entry_of_line(Arena *arena, Span line)
{
    Span content = span_trim(line);
    Entry entry = {.all = line, .index = -1};
    if (span_length(content) == 0 || *content.start == ';' || *content.start == '#')
        return entry;
    KeyLine key = key_line(line);
    entry.name = key.name;
    entry.key = span_loose_key(arena, key.name);
    entry.value = key.value;
    if (key.value.start)
        entry.index = word_index(entry.key, keys);
    return entry;
}

static bool is_text(const Entry *entry)
{
    return entry->index >= PLAIN_KEYS;
}

/* Moves *entry, which starts zeroed, to the next. A text goes on over the lines that are indented more than its key. */
static bool next_entry(Arena *arena, const Source *source, Entry *entry)
{
    Span line = entry->all;
    if (!source_next_line(source, &line))
        return false;
    *entry = entry_of_line(arena, line);
    while (is_text(entry) && source_next_line(source, &line)) {
        Span content = span_trim(line);
        if (span_length(content) == 0)
            continue;
        if (content.start - line.start <= entry->name.start - entry->all.start)
            break;
        entry->all.end = entry->value.end = line.end;
    }
    return true;
}

/* A text has no comment: ';' and '#' are part of it. A name in a dictionary may have a '#', like ÚKOL #2. */
static Span without_comment(const Entry *entry)
{
    if (entry->index == ENTRY)
        return span_before(entry->all, ';');
    return is_text(entry) ? entry->all : span_before(span_before(entry->all, ';'), '#');
}

static Span plain_value(const Entry *entry)
{
    return entry->index == ENTRY ? span_trim(span_before(entry->value, ';')) : key_plain_value(entry->value);
}

static void warn_if_like_a_setting(Span line, Diagnostics *diagnostics)
{
    Entry entry = entry_of_line(diagnostics->arena, line);
    if (entry.index < 0 || !starts_with(entry.name.start, entry.key))
        return;
    report_warning(diagnostics, entry.name, _("this line is indented, so it is part of the text above it"));
    report_help(diagnostics, _("if it is a setting, remove the blanks before it"));
}

static bool is_fence(Span words)
{
    return span_length(words) == 3 && starts_with(words.start, "```");
}

/* Lines are joined into paragraphs. Those of a block of code stay, and are indented as they are from its fence. */
static const char *text_of(Span value, bool has_paragraphs, Diagnostics *diagnostics)
{
    Stream text = {0};
    bool gap = false;
    int margin = -1; /* of the block of code that is open */
    for (Span rest = value, line; rest.start < rest.end; rest.start = line.end + 1) {
        line = span_before(rest, '\n');
        Span words = span_trim(line);
        bool fence = has_paragraphs && is_fence(words);
        int indent = (int)(words.start - line.start);
        if (line.start > value.start && margin < 0)
            warn_if_like_a_setting(line, diagnostics);
        if (margin >= 0)
            stream_printf(&text, "\n%*s", fence || span_length(words) == 0 ? 0 : MAX(0, indent - margin), "");
        else if (span_length(words) > 0 && text.size > 0)
            stream_byte(&text, (gap && has_paragraphs) || fence ? '\n' : ' ');
        stream_put(&text, unicode_printable(diagnostics->arena, words.start, words.end));
        gap = span_length(words) == 0 || fence;
        if (fence && margin >= 0)
            margin = -1;
        else if (fence)
            margin = line.start > value.start ? indent : TEXT_INDENT;
    }
    return stream_close(&text, diagnostics->arena);
}

/* Up to a comma or a blank, which is passed too. */
static Span take_word(Span *rest)
{
    Span word = span_at_start(*rest);
    while (rest->start < rest->end) {
        int character = unicode_next(&rest->start, rest->end);
        if (character == ',' || unicode_is_blank(character))
            break;
        word.end = rest->start;
    }
    return word;
}

static bool read_choices(Span list, const char *const *choices, const char *key, bool *chosen, Diagnostics *diagnostics)
{
    bool valid = true;
    for (Span rest = list; rest.start < rest.end;) {
        Span word = take_word(&rest);
        if (span_is_blank(word))
            continue;
        int choice = key_read_choice(key, key_plain_value(word), choices, diagnostics);
        valid &= choice >= 0;
        if (choice >= 0)
            chosen[choice] = true;
    }
    return valid;
}

bool checks_read(Span list, Checks *checks, Diagnostics *diagnostics)
{
    bool chosen[3] = {0};
    if (!read_choices(list, check_names, "checks", chosen, diagnostics))
        return false;
    if (!chosen[0] && !chosen[1] && !chosen[2])
        return report_error(diagnostics, list, _("something must be checked: list any of marks, square and heading"));
    *checks = (Checks){.marks = chosen[0], .square = chosen[1], .heading = chosen[2]};
    return true;
}

static void read_language(Span value, ExerciseSettings *settings, Diagnostics *diagnostics)
{
    const char *ids[PROGRAM_LANGUAGE_COUNT + 1] = {0};
    for (int i = 0; i < PROGRAM_LANGUAGE_COUNT; i++)
        ids[i] = program_languages[i].id;
    int choice = key_read_choice("language", value, ids, diagnostics);
    settings->language = choice >= 0 ? &program_languages[choice] : NULL;
}

static int read_mode(Span value, Diagnostics *diagnostics)
{
    static const char *const modes[] = {"normal", "immediate", NULL};
    return key_read_choice("mode", value, modes, diagnostics) == 1 ? MODE_IMMEDIATE : MODE_NORMAL;
}

static void read_kind(Span value, ExerciseSettings *settings, Diagnostics *diagnostics)
{
    static const char *const kinds[] = {"predict", "mend", NULL};
    int choice = key_read_choice("kind", value, kinds, diagnostics);
    settings->predicts = choice == 0;
    settings->mends = choice == 1;
}

static void read_words(Span list, Texts *words, Arena *arena)
{
    for (Span rest = list; rest.start < rest.end;) {
        Span word = take_word(&rest);
        if (!span_is_blank(word))
            ARRAY_PUSH(arena, *words, span_copy(arena, word));
    }
}

static void read_plain(PlainKey key, Span value, ExerciseSettings *settings, Diagnostics *diagnostics)
{
    int *const numbers[] = {[MAX_MEMORY] = &settings->max_memory,
                            [PAR_MEMORY] = &settings->par_memory,
                            [PAR_TIME] = &settings->par_time,
                            [POINTS] = &settings->points,
                            [WORLDS] = &settings->worlds};
    static const char *const answers[] = {"no", "yes", NULL};
    switch (key) {
    case LANGUAGE: read_language(value, settings, diagnostics); break;
    case CHECKS: checks_read(value, &settings->checks, diagnostics); break;
    case MUST_USE: read_choices(value, construct_names, keys[key], settings->must_use, diagnostics); break;
    case REPAIR: settings->hides_repairs = key_read_choice(keys[key], value, answers, diagnostics) == 0; break;
    case ENTRY: settings->entry = span_is_blank(value) ? NULL : span_copy(diagnostics->arena, value); break;
    case MODE: settings->mode = read_mode(value, diagnostics); break;
    case BRINGS: read_words(value, &settings->brings, diagnostics->arena); break;
    case KIND: read_kind(value, settings, diagnostics); break;
    case LOOK: settings->look = span_copy(diagnostics->arena, value); break;
    default: key_read_number(keys[key], value, key == WORLDS ? MOST_WORLDS : LARGEST_NUMBER, numbers[key], diagnostics);
    }
}

static void read_text(const Entry *entry, Span *first, ExerciseSettings *settings, Diagnostics *diagnostics)
{
    SettingsText kind = (entry->index - PLAIN_KEYS) / TEXT_LANGUAGES;
    int language = (entry->index - PLAIN_KEYS) % TEXT_LANGUAGES;
    const char *text = text_of(entry->value, kind != TEXT_TITLE, diagnostics);
    if (*text && (kind == TEXT_HINT || kind == TEXT_CARD || key_is_first(entry->name, first, diagnostics)))
        ARRAY_PUSH(diagnostics->arena, settings->texts[kind][language], text);
}

static void report_unknown(const Entry *entry, bool after_text, Diagnostics *diagnostics)
{
    const char *meant = entry->value.start ? spelling_nearest(entry->key, keys) : NULL;
    if (entry->value.start)
        report_error(diagnostics, entry->name, _("an exercise has no setting named '%s'"),
                     span_quote(diagnostics->arena, entry->name));
    else
        report_error(diagnostics, entry->name, _("a setting is written with a colon, like 'points: 10'"));
    report_suggestion(diagnostics, meant);
    if (!meant && after_text)
        report_help(diagnostics, _("if this line goes on from the text above, start it with a space"));
    if (!meant && entry->value.start)
        report_help(diagnostics,
                    _("the settings are %s, title, statement and hint; the last three may end in -en, -cs or -es"),
                    texts_joined(diagnostics->arena, (Texts){.items = (const char **)keys, .count = BRINGS}, ", "));
}

ExerciseSettings exercise_settings_read(const Source *source, Diagnostics *diagnostics)
{
    Arena *arena = diagnostics->arena;
    ExerciseSettings settings = {.checks = {.marks = true, .square = true}, .points = DEFAULT_POINTS};
    Span given[COUNT_OF(keys)] = {0};
    bool after_text = false;
    for (Entry entry = {0}; source && next_entry(arena, source, &entry) && !diagnostics_full(diagnostics);) {
        if (!entry.key || !source_check_text(without_comment(&entry), diagnostics))
            continue;
        if (entry.index < 0)
            report_unknown(&entry, after_text, diagnostics);
        else if (is_text(&entry))
            read_text(&entry, &given[entry.index], &settings, diagnostics);
        else if (key_is_first(entry.name, &given[entry.index], diagnostics))
            read_plain(entry.index, plain_value(&entry), &settings, diagnostics);
        after_text = is_text(&entry);
    }
    settings.cards = exercise_settings_texts(&settings, TEXT_CARD);
    return settings;
}

int exercise_settings_text_language(const ExerciseSettings *settings, SettingsText kind)
{
    const Texts *texts = settings->texts[kind];
    for (int i = 1; i < TEXT_LANGUAGES; i++)
        if (texts[i].count > 0 &&
            strcmp(strchr(exercise_settings_text_key(kind, i), '-') + 1, messages_language()) == 0)
            return i;
    for (int i = 0; i < TEXT_LANGUAGES; i++)
        if (texts[i].count > 0)
            return i;
    return 0;
}

Texts exercise_settings_texts(const ExerciseSettings *settings, SettingsText kind)
{
    return settings->texts[kind][exercise_settings_text_language(settings, kind)];
}

static void write_values(Stream *out, Arena *arena, const char *key, Texts values)
{
    ARRAY_EACH (const char *, value, values) {
        const Source *text = source_of_text(arena, key, *value);
        const char *before = arena_printf(arena, "%s: ", key);
        bool in_code = false;
        for (Span line = {0}; source_next_line(text, &line);) {
            Span words = span_trim(line);
            if (span_length(words) == 0 && !in_code)
                continue;
            const char *start = in_code ? line.start : words.start;
            stream_printf(out, "%s%.*s\n", before, (int)(words.end - start), start);
            in_code ^= is_fence(words);
            before = in_code ? "  " : "\n  ";
        }
    }
}

const char *exercise_settings_rewrite(Arena *arena, const char *old, const char *key, Texts values)
{
    const Source *source = source_of_text(arena, "", old);
    Stream out = {0};
    bool after_new = false;
    for (Entry entry = {0}; next_entry(arena, source, &entry);) {
        if (entry.value.start && strcmp(entry.key, key) == 0) {
            write_values(&out, arena, key, values);
            values.count = 0;
            after_new = true;
            continue;
        }
        /* An indented line would become part of a text that now stands before it. */
        const char *start = after_new ? span_trim(entry.all).start : entry.all.start;
        stream_printf(&out, "%.*s\n", (int)(entry.all.end - start), start);
    }
    write_values(&out, arena, key, values);
    return stream_close(&out, arena);
}

const char *exercise_settings_without_comments(Arena *arena, const char *old)
{
    const Source *source = source_of_text(arena, "", old);
    Stream out = {0};
    for (Entry entry = {0}; next_entry(arena, source, &entry);) {
        Span kept = span_trim(without_comment(&entry));
        if (entry.key)
            stream_printf(&out, "%.*s\n", span_length(kept), kept.start);
    }
    return stream_close(&out, arena);
}

const char *exercise_settings_without_course_keys(Arena *arena, const char *old)
{
    for (int key = BRINGS; keys[key]; key++)
        if (key < PLAIN_KEYS || key >= PLAIN_KEYS + TEXT_KINDS * TEXT_LANGUAGES)
            old = exercise_settings_rewrite(arena, old, keys[key], (Texts){0});
    return old;
}
