#include "compiler/front/karel_hints.h"

#include "compiler/front/front.h"

static bool is_sense(Idea idea)
{
    return idea >= IDEA_WALL && idea <= IDEA_EAST;
}

Condition karel_take_condition(Words *words)
{
    Idea sense = IDEA_NONE;
    int negations = 0;
    bool has_verb = false;
    bool ahead = false;
    for (Words rest = *words; rest.count > 0; *words = rest) {
        bool article = !sense && strcmp(*rest.items, "a") == 0;
        Idea idea = everyday_take(&rest, PART_CONDITION).idea;
        bool verb = idea == IDEA_IS || idea == IDEA_NOT;
        if (!sense && is_sense(idea))
            sense = idea;
        else if (!verb && !article && idea != IDEA_AHEAD && idea != IDEA_FILLER)
            break;
        has_verb |= verb;
        negations += idea == IDEA_NOT;
        ahead |= idea == IDEA_AHEAD;
    }
    bool about_wall = sense == IDEA_WALL || sense == IDEA_NO_WALL;
    /* Two negations cancel out in English but not in Czech, and Karel sees no mark ahead. */
    if (negations > 1 || (ahead && !about_wall))
        sense = IDEA_NONE;
    bool negated = (negations > 0) != (sense == IDEA_NO_WALL);
    return (Condition){idea_rows[sense == IDEA_NO_WALL ? IDEA_WALL : sense].karel, negated, has_verb};
}

const char *karel_condition_text(Arena *arena, Tongue tongue, Condition condition, bool opposite)
{
    const char *verb = condition.negated != opposite ? "NENI" : "JE";
    return tongue_prose(arena, tongue, arena_printf(arena, "%s %s", verb, condition.sense));
}

Span karel_bare_name(Span name)
{
    while (name.end > name.start && strchr("(){:.,! \t", name.end[-1]))
        name.end--;
    return name;
}

static LineKind kind_of(Arena *arena, const char *statement)
{
    return line_meaning(TONGUE_CS, text_loose_key(arena, statement)).kind;
}

static const char *repeat_statement(Arena *arena, Words words)
{
    if (words.count == 0 || everyday_whole(words, PART_COUNT).idea == IDEA_FOREVER)
        return "OPAKUJ";
    const char *count = everyday_take_count(&words);
    const char *statement = count && words.count == 0 ? arena_printf(arena, "OPAKUJ %s", count) : NULL;
    return statement && kind_of(arena, statement) == LINE_REPEAT ? statement : NULL;
}

static void complete_test(Arena *arena, Meant *meant, LineKind kind, bool opposite)
{
    static const char *const keywords[] = {[LINE_WHILE] = "DOKUD", [LINE_IF] = "KDYZ", [LINE_UNTIL] = "AZ"};
    Words words = meant->operand;
    Condition condition = karel_take_condition(&words);
    meant->kind = kind;
    if (condition.sense && words.count == 0)
        meant->statement =
            arena_printf(arena, "%s %s", keywords[kind], karel_condition_text(arena, TONGUE_CS, condition, opposite));
}

static void complete_definition(Arena *arena, Meant *meant)
{
    if (line_meaning(meant->operand.tongue, span_loose_key(arena, meant->name)).kind != LINE_NAME)
        return;
    meant->kind = LINE_DEFINE;
    meant->statement = arena_printf(arena, "PRIKAZ %s", span_quote(arena, meant->name));
}

/* "4x" and "4 krát opakuj". */
static bool starts_with_count(Words words)
{
    int before = words.count;
    if (!everyday_take_count(&words))
        return false;
    return words.count == 0 ? before > 1 : everyday_whole(words, PART_OPENER).idea == IDEA_REPEAT;
}

/* "konec když", "end while" and "*dokud". */
static bool ends_named_block(Words words)
{
    return everyday_take(&words, PART_LINE).idea == IDEA_END && everyday_whole(words, PART_OPENER).idea;
}

/* "JE ZED", alone or after one unknown word. */
static bool lacks_only_opener(Words words)
{
    for (int unknown = 0; unknown <= 1 && unknown < words.count; unknown++) {
        Words rest = words_part(words, unknown, words.count - unknown);
        Condition condition = karel_take_condition(&rest);
        if (condition.sense && condition.has_verb && rest.count == 0)
            return true;
    }
    return false;
}

/* The idea of a line that has no operand. */
static Match whole_line_idea(Words words)
{
    Match whole = ends_named_block(words) ? (Match){IDEA_END, 0} : everyday_whole(words, PART_LINE);
    Match opener = everyday_take(&words, PART_OPENER);
    return whole.slips > 0 && opener.idea && opener.slips == 0 ? (Match){0} : whole;
}

static Meant meant_in_czech(Arena *arena, Tongue tongue, Span line, bool lacks_end)
{
    Words words = everyday_split(arena, tongue, span_loose_key(arena, line));
    Meant meant = {.match = whole_line_idea(words)};
    if (meant.match.idea) {
        meant.statement = idea_rows[meant.match.idea].karel;
        meant.kind = meant.statement ? kind_of(arena, meant.statement) : LINE_NONE;
        return meant;
    }
    if (starts_with_count(words)) {
        meant.match.idea = IDEA_REPEAT;
        words.count = 1;
    } else {
        meant.match = everyday_take(&words, PART_OPENER);
    }
    meant.operand = words;
    meant.name = karel_bare_name(karel_operand(line));
    switch (meant.match.idea) {
    case IDEA_DEFINE: complete_definition(arena, &meant); break;
    case IDEA_IF: complete_test(arena, &meant, LINE_IF, false); break;
    case IDEA_WHILE: complete_test(arena, &meant, LINE_WHILE, false); break;
    case IDEA_REPEAT_UNTIL: complete_test(arena, &meant, LINE_WHILE, true); break;
    case IDEA_UNTIL: complete_test(arena, &meant, lacks_end ? LINE_UNTIL : LINE_WHILE, !lacks_end); break;
    case IDEA_REPEAT:
        meant.kind = LINE_REPEAT;
        meant.statement = repeat_statement(arena, words);
        break;
    case IDEA_NONE: meant.kind = lacks_only_opener(words) ? LINE_IF : LINE_NONE; break;
    default: break;
    }
    return meant;
}

Meant karel_meant(Arena *arena, Tongue tongue, Span line, bool lacks_end)
{
    Meant meant = meant_in_czech(arena, karel_tongue_of_stranger(arena, line, tongue), line, lacks_end);
    if (meant.statement)
        meant.statement = karel_in_tongue(arena, meant.statement, tongue);
    return meant;
}

Tongue karel_tongue_of_stranger(Arena *arena, Span line, Tongue own)
{
    const char *key = span_loose_key(arena, line);
    for (Tongue tongue = 0; tongue < TONGUE_COUNT; tongue++)
        if (line_meaning(tongue, key).kind > LINE_NAME)
            return tongue;
    return own;
}

bool karel_is_misspelt_opener(Arena *arena, Tongue tongue, const Line *line)
{
    if (line->meaning.resembles)
        return line_opens(line->meaning.resembles);
    Meant meant = meant_in_czech(arena, tongue, line->place.span, false);
    if (!line_opens(meant.kind))
        return false;
    bool tests = meant.kind == LINE_IF || meant.kind == LINE_WHILE;
    return meant.statement || (tests && meant.match.slips == 0);
}

bool karel_is_surely_opener(Arena *arena, Tongue tongue, const Line *line)
{
    if (line->meaning.resembles)
        return line_opens(line->meaning.resembles);
    Meant meant = meant_in_czech(arena, tongue, line->place.span, false);
    if (!line_opens(meant.kind) || !meant.statement)
        return false;
    const char *key = span_loose_key(arena, line->place.span);
    if (meant.kind == LINE_DEFINE)
        key = arena_copy(arena, key, strcspn(key, " "));
    const char *openers = text_loose_key(arena, tongue_prose(arena, tongue, "OPAKUJ RYCHLE PRIKAZ"));
    const char *const *keywords = split_words(arena, openers, " ");
    return (meant.kind != LINE_DEFINE && meant.operand.count > 0) || spelling_nearest(key, keywords);
}

/* The code of the tongue whose keyword is nearest, or NULL. The usual one wins a tie. */
static const char *nearest_tongue(Arena *arena, const char *key, Tongue usual)
{
    enum { SHORTEST_TELLING = 4 };
    Spelling nearest = {.typed = key};
    for (int i = 0; i < TONGUE_COUNT && strlen(key) >= SHORTEST_TELLING; i++) {
        Tongue tongue = (usual + i) % TONGUE_COUNT;
        for (Idea idea = IDEA_STEP; idea <= IDEA_IF; idea++)
            if (idea_rows[idea].karel)
                spelling_consider(&nearest, text_loose_key(arena, tongue_prose(arena, tongue, idea_rows[idea].karel)),
                                  tongue_codes[tongue]);
    }
    return nearest.meant;
}

Tongue karel_tongue_of_slip(Arena *arena, Span line, Tongue usual)
{
    const char *key = span_loose_key(arena, line);
    const char *code = nearest_tongue(arena, key, usual);
    Words words = everyday_split(arena, usual, key);
    for (int i = 0; !code && i < words.count; i++)
        code = nearest_tongue(arena, words.items[i], usual);
    return code ? (Tongue)word_index(code, tongue_codes) : usual;
}

/* Takes the letter that a digit's key gives without Shift, and returns the digit; or 0. */
static char take_shiftless(Arena *arena, const char **key)
{
    /* From 0 to 9, and then the two in which a Slovak keyboard differs. */
    static const char *const letters[] = {"é", "+", "ě", "š", "č", "ř", "ž", "ý", "á", "í", "ľ", "ť"};
    for (int i = 0; i < COUNT_OF(letters); i++) {
        const char *letter = unicode_key(arena, letters[i], strchr(letters[i], '\0'));
        if (starts_with(*key, letter)) {
            *key += strlen(letter);
            return "012345678925"[i];
        }
    }
    return 0;
}

const char *karel_shiftless_count(Arena *arena, Span operand)
{
    enum { MOST_DIGITS = 6 };
    char *digits = arena_alloc(arena, MOST_DIGITS + 1);
    const char *rest = unicode_key(arena, operand.start, operand.end);
    for (int i = 0; i < MOST_DIGITS && (i == 0 || digits[i - 1]); i++)
        digits[i] = take_shiftless(arena, &rest);
    Words words = everyday_split(arena, TONGUE_CS, text_loose_key(arena, rest));
    bool is_whole = !*rest || everyday_whole(words, PART_COUNT).idea == IDEA_TIMES;
    return *digits && is_whole ? digits : NULL;
}
