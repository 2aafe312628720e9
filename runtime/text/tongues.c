#include "runtime/text/tongues.h"

const char *const tongue_codes[] = {"cs", "en", "es", NULL};

Tongue tongue_of_user(void)
{
    return (Tongue)word_index(messages_language(), tongue_codes);
}

const char *tongue_name(Tongue tongue)
{
    static const char *const names[] = {"Čeština", "English", "Español"};
    return names[tongue];
}

#define SAID(...)   \
    {               \
        __VA_ARGS__ \
    }
#define ACTION(constant, name, word, letter, said, ...) {SAID said, LINE_ACTION, constant},
#define SENSE(constant, name, word, letter, said, ...) {SAID said, LINE_NONE, constant},

const Keyword karel_whole_lines[] = {
    ACTION_TABLE(ACTION, NO_ROW, ACTION) /* and then: */
    {{"OPAKUJ", "REPEAT", "REPITE"}, LINE_REPEAT, FOREVER},
    {{"RYCHLE", "FAST", "RÁPIDO"}, LINE_HURRY, 0},
    {{"POMALU", "SLOW", "LENTO"}, LINE_SLOW, 0},
    {{"KONEC", "END", "FIN"}, LINE_END, 0},
    {{"JINAK", "ELSE", "SINO"}, LINE_ELSE, 0},
    {{"KONEC JINAK", "ELSE", "SINO"}, LINE_ELSE, 0},
    {{"KONEC, JINAK", "ELSE", "SINO"}, LINE_ELSE, 0},
    {{"KONEC,JINAK", "ELSE", "SINO"}, LINE_ELSE, 0},
    {{"VLEVO VBOK", "LEFT", "IZQUIERDA"}, LINE_ACTION, ACTION_TURN_LEFT},
    {{"STOP", "STOP", "STOP"}, LINE_ACTION, ACTION_STOP},
    {.said = {0}},
};

const Keyword karel_first_words[] = {
    {{"PŘÍKAZ", "DEFINE", "APRENDE"}, LINE_DEFINE, 0},
    {{"OPAKUJ", "REPEAT", "REPITE"}, LINE_REPEAT, 0},
    {{"DOKUD", "WHILE", "MIENTRAS"}, LINE_WHILE, 0},
    {{"KDYŽ", "IF", "SI"}, LINE_IF, 0},
    {{"AŽ", "UNTIL", "HASTA QUE"}, LINE_UNTIL, 0},
    {{"AŽ", "UNTIL", "HASTA"}, LINE_UNTIL, 0},
    {.said = {0}},
};

const Keyword karel_senses[] = {SENSE_TABLE(SENSE, NO_ROW, SENSE){.said = {0}}};

/* The last is the name that a new procedure is given. */
static const Keyword small_words[] = {
    {.said = {"NENÍ", "NOT", "NO"}},
    {.said = {"KRÁT", "TIMES", "VECES"}},
    {.said = {"NOVÝ", "NEW", "NUEVO"}},
    {.said = {0}},
};

const Keyword *const karel_not = &small_words[0], *const karel_times = &small_words[1];

/* The plain capital of an accented one, of those that keywords have; else 0. */
static char without_accent(const char *text)
{
    static const char accented[][sizeof "ÁA"] = {"ÁA", "ČC", "ĎD", "ÍI", "ŘR", "ÝY", "ŽZ"};
    for (int i = 0; i < COUNT_OF(accented); i++)
        if (text[0] == accented[i][0] && text[1] == accented[i][1])
            return accented[i][2];
    return 0;
}

/* Takes a character, and gives it as a plain capital. */
static inline int take_plain(const char **text)
{
    unsigned char byte = *(*text)++;
    if (byte < 0x80)
        return byte >= 'a' && byte <= 'z' ? byte + 'A' - 'a' : byte;
    char plain = without_accent(*text - 1);
    *text += plain != 0;
    return plain ? plain : byte;
}

static bool opens_with_word(const char *text)
{
    enum { LONGEST_CHARACTER = 4 };
    return *text && unicode_is_word(unicode_next(&text, text + strnlen(text, LONGEST_CHARACTER)));
}

const char *after_words(const char *text, const char *words)
{
    while (*words)
        if (take_plain(&text) != take_plain(&words))
            return NULL;
    return opens_with_word(text) ? NULL : text;
}

/* A quick test, as every line of a program meets every keyword. None starts with an accent. */
static bool starts_alike(const char *text, const char *keyword)
{
    return (*text | ' ') == (*keyword | ' ');
}

const Keyword *keyword_take(const Keyword *table, Tongue tongue, const char **text)
{
    const Keyword *found = NULL;
    const char *start = *text;
    for (; *table->said; table++) {
        const char *rest = starts_alike(start, table->said[tongue]) ? after_words(start, table->said[tongue]) : NULL;
        if (rest && rest > *text) {
            found = table;
            *text = rest;
        }
    }
    return found;
}

/* Or NULL. */
static const char *next_word(const char *words)
{
    const char *space = strchr(words, ' ');
    return space ? space + 1 : NULL;
}

/* What stands after the negation. NENÍ takes the place of JE, while NOT and NO go before all the words. */
static const char *sense_words(const Keyword *sense, Tongue tongue, bool negated)
{
    return negated && tongue == TONGUE_CS ? next_word(sense->said[tongue]) : sense->said[tongue];
}

const Keyword *condition_take(Tongue tongue, const char **text, bool *negated)
{
    const char *after_not = after_words(*text, karel_not->said[tongue]);
    *negated = after_not && *after_not == ' ';
    for (const Keyword *sense = karel_senses; *sense->said; sense++)
        for (const char *words = sense_words(sense, tongue, *negated); words; words = next_word(words)) {
            const char *rest = after_words(*negated ? after_not + 1 : *text, words);
            if (rest) {
                *text = rest;
                return sense;
            }
        }
    return NULL;
}

static const Keyword *sense_row(Sense sense)
{
    const Keyword *row = karel_senses;
    while (row->value != (int)sense)
        row++;
    return row;
}

const char *condition_text(Arena *arena, Tongue tongue, Sense sense, bool negated)
{
    const char *words = sense_words(sense_row(sense), tongue, negated);
    return negated ? arena_printf(arena, "%s %s", karel_not->said[tongue], words) : words;
}

const char *sense_noun(Tongue tongue, Sense sense)
{
    const char *words = sense_row(sense)->said[tongue];
    while (next_word(words))
        words = next_word(words);
    return words;
}

/* Ends tell best, since any other keyword may be a name in another tongue, and a program with names has ends. The
 * first tongue wins, as it does when the file is read. */
Tongue tongue_of_source(const Source *source)
{
    Arena *scratch = arena_new();
    Tongue of_ends = TONGUE_COUNT;
    Tongue of_others = TONGUE_CS;
    for (Span line = {0}; source && of_ends != TONGUE_CS && source_next_line(source, &line);) {
        KeyRoom room;
        const char *key = unicode_loose_key_in(&room, scratch, line.start, line.end);
        for (Tongue tongue = 0; tongue < of_ends && !after_words(key, "STOP"); tongue++) {
            const char *rest = key;
            const Keyword *found = keyword_take(karel_whole_lines, tongue, &rest);
            if (found && strchr(";#", rest[*rest == ' ']))
                *(found->kind == LINE_END ? &of_ends : &of_others) = tongue;
        }
    }
    arena_free(scratch);
    return of_ends < TONGUE_COUNT ? of_ends : of_others;
}

/* The word with its accents, if the row has it so in some tongue. */
static Span accented_in(const Keyword *row, Span word)
{
    for (Tongue tongue = 0; tongue < TONGUE_COUNT; tongue++)
        for (const char *said = row->said[tongue]; said; said = next_word(said)) {
            const char *end = starts_alike(word.start, said) ? after_words(said, word.start) : NULL;
            if (end && !unicode_is_ascii(said, end))
                return (Span){NULL, said, end};
        }
    return (Span){0};
}

const char *keyword_accented(Arena *arena, Span word)
{
    static const Keyword *const tables[] = {karel_whole_lines, karel_first_words, karel_senses, small_words};
    word = span_of_text(span_copy(arena, word));
    for (int i = 0; i < COUNT_OF(tables); i++)
        for (const Keyword *row = tables[i]; *row->said; row++) {
            Span found = accented_in(row, word);
            if (found.start)
                return span_copy(arena, found);
        }
    return NULL;
}

/* A Czech keyword in a text of karelc's own. */
typedef struct {
    const char *start, *end;
    const Keyword *keyword; /* NULL once there are no more */
    bool is_sense, negated;
} Mentioned;

static Mentioned mentioned_at(const char *text)
{
    Mentioned found = {.start = text, .end = text};
    found.keyword = condition_take(TONGUE_CS, &found.end, &found.negated);
    found.is_sense = found.keyword != NULL;
    if (!found.keyword)
        found.keyword = keyword_take(karel_whole_lines, TONGUE_CS, &found.end);
    if (!found.keyword)
        found.keyword = keyword_take(karel_first_words, TONGUE_CS, &found.end);
    if (!found.keyword)
        found.keyword = keyword_take(small_words, TONGUE_CS, &found.end);
    for (const char *at = text; found.keyword && at < found.end; at++)
        if (*at >= 'a' && *at <= 'z')
            found.keyword = NULL;
    return found;
}

static Mentioned next_mentioned(const char *text)
{
    for (bool in_word = false; *text; text++) {
        Mentioned found = in_word || *text < 'A' || *text > 'Z' ? (Mentioned){0} : mentioned_at(text);
        if (found.keyword)
            return found;
        if ((*text & 0xC0) != 0x80)
            in_word = opens_with_word(text);
    }
    return (Mentioned){0};
}

const char *tongue_prose(Arena *arena, Tongue tongue, const char *text)
{
    if (tongue == TONGUE_CS)
        return text;
    Stream out = {0};
    for (Mentioned found; (found = next_mentioned(text)).keyword; text = found.end) {
        stream_write(&out, text, (size_t)(found.start - text));
        stream_put(&out, found.is_sense ? condition_text(arena, tongue, (Sense)found.keyword->value, found.negated)
                                        : found.keyword->said[tongue]);
    }
    stream_put(&out, text);
    return stream_close(&out, arena);
}

/* A block's end comes with its card, and a condition with its opposite. */
static bool is_taught(const char *taught, Mentioned word)
{
    LineKind kind = word.keyword->kind;
    if (kind == LINE_END || (kind == LINE_NONE && !word.is_sense))
        return true;
    for (Mentioned card; (card = next_mentioned(taught)).keyword; taught = card.end) {
        bool same_kind = card.keyword->kind == kind && card.is_sense == word.is_sense;
        if (same_kind && card.keyword->value == word.keyword->value)
            return true;
        if (card.keyword->kind == LINE_HURRY && kind == LINE_SLOW)
            return true;
    }
    return false;
}

bool taught_covers(const char *taught, const char *text)
{
    for (Mentioned word; taught && (word = next_mentioned(text)).keyword; text = word.end)
        if (!is_taught(taught, word))
            return false;
    return true;
}
