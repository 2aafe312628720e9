/* Builds the tree from Robotín's tokens. The first half is for a word that is neither an instruction nor a subroutine:
 * it may start a phrase like "si no hay pared", be an everyday word like "avanza", or be a slip. */
#include "compiler/front/robotin_syntax.h"

/* Puts several everyday words that stand for one instruction of Robotín into his: "no hay pared", "enciende la luz". */

typedef struct {
    Span span; /* with no start if there is no phrase */
    Idea idea;
    const char *instruction; /* or NULL if Robotín has none for it */
} Phrase;

enum { MOST_WORDS = 8 };

/* Words with only blanks between them, up to a subroutine's name or a '?'. */
typedef struct {
    Token tokens[MOST_WORDS];
    const char *keys[MOST_WORDS];
    int count;
} WordRun;

static WordRun run_from(const Token *first, Names *names, Arena *arena)
{
    WordRun run = {0};
    Span start = first->place.span;
    Scanner scanner = {.rest = {start.source, start.start, start.source->end}};
    while (run.count < MOST_WORDS) {
        const char *next = scanner.rest.start + strspn(scanner.rest.start, " \t");
        Token token = robotin_scan(&scanner);
        Span word = token.place.span;
        if (word.start != next || token.kind == TOKEN_LABEL)
            break;
        if (token.kind == TOKEN_CALL && names_find(names, word))
            break;
        run.keys[run.count] = span_loose_key(arena, word);
        run.tokens[run.count++] = token;
        if (token.kind == TOKEN_CONDITION)
            break;
    }
    return run;
}

/* The words after any that only fill the sentence, if those lead to the idea; else all of them. */
static Words past(Words words, Idea wanted)
{
    Words rest = words;
    Idea idea = IDEA_FILLER;
    while (idea == IDEA_FILLER)
        idea = everyday_take(&rest, PART_CONDITION).idea;
    return idea == wanted ? rest : words;
}

/* "si no hay pared", "la luz está apagada" and "no p?". */
static Phrase take_condition(Words *words, Arena *arena)
{
    Words rest = *words;
    bool asks = everyday_take(&rest, PART_OPENER).idea == IDEA_IF;
    if (!asks)
        rest = *words;
    Phrase phrase = {0};
    int negations = 0;
    while (rest.count > 0 && !phrase.instruction) {
        if (strchr(*rest.items, '?')) {
            if (negations == 0)
                break;
            phrase = (Phrase){.idea = IDEA_NOT, .instruction = *rest.items};
            *words = (Words){0};
            break;
        }
        Idea idea = everyday_take(&rest, PART_CONDITION).idea;
        if (idea == IDEA_IS || idea == IDEA_NOT)
            asks = true;
        negations += idea == IDEA_NOT;
        if (idea_rows[idea].robotin || (idea == IDEA_LIGHT && asks)) {
            phrase = (Phrase){.idea = idea, .instruction = idea_rows[idea].robotin};
            *words = past(rest, IDEA_AHEAD);
        } else if (idea != IDEA_IS && idea != IDEA_NOT && idea != IDEA_FILLER && idea != IDEA_AHEAD &&
                   idea != IDEA_LIGHT) {
            break;
        }
    }
    const char *own = phrase.instruction;
    /* Two negations cancel out in English but not in Czech. */
    if (negations > 1 && own)
        return (Phrase){.idea = IDEA_NOT};
    if (negations > 0 && own)
        phrase.instruction = *own == 'n' ? own + 1 : arena_printf(arena, "n%s", own);
    return phrase;
}

/* "gira a la derecha" and "enciende la luz". */
static Phrase take_command(Words *words)
{
    Idea idea = everyday_take(words, PART_LINE).idea;
    if (idea == IDEA_SWITCH)
        *words = past(*words, IDEA_LIGHT);
    return (Phrase){.idea = idea, .instruction = idea_rows[idea].robotin};
}

/* The phrase of two words or more that starts with an unknown word. It reports nothing. */
static Phrase phrase_from(const Token *first, Names *names, Arena *arena)
{
    WordRun run = run_from(first, names, arena);
    if (run.count < 2)
        return (Phrase){0};
    Words words = {.items = run.keys, .count = run.count};
    Phrase phrase = take_condition(&words, arena);
    if (!phrase.idea)
        phrase = take_command(&words);
    int taken = run.count - words.count;
    if (taken < 2)
        return (Phrase){0};
    const char *end = run.tokens[taken - 1].place.span.end;
    phrase.span = (Span){first->place.span.source, first->place.span.start, end + (*end == '?')};
    return phrase;
}

enum { LONGEST_SPACED_OUT = 30, MOST_TOKENS_AHEAD = 2000 };

/* Finds the same word again at the start of a line, where a label would stand. */
static Span later_line_start(const Token *call)
{
    Span word = call->place.span;
    Scanner scanner = {.rest = {word.source, word.end, word.source->end}};
    for (int i = 0; i < MOST_TOKENS_AHEAD; i++) {
        Token token = robotin_scan(&scanner);
        if (token.kind == TOKEN_END)
            break;
        Span other = token.place.span;
        if (token.kind == TOKEN_CALL && token.opens_line && span_length(other) == span_length(word) &&
            strncasecmp(other.start, word.start, (size_t)span_length(word)) == 0)
            return other;
    }
    return (Span){0};
}

static const char *spaced_out(Arena *arena, Span word)
{
    const char *text = arena_copy(arena, word.start, 1);
    for (int i = 1; i < span_length(word) && i < LONGEST_SPACED_OUT; i++)
        text = arena_printf(arena, "%s %c", text, word.start[i]);
    return text;
}

/* What a course must have taught before the advice on this idea is of use. */
static const char *needed_for(Idea idea)
{
    switch (idea) {
    case IDEA_TURN:
    case IDEA_TURN_ROUND:
    case IDEA_BACK: return "d";
    case IDEA_IF:
    case IDEA_ELSE:
    case IDEA_NOT: return "p?";
    case IDEA_DEFINE:
    case IDEA_CALL:
    case IDEA_STOP:
    case IDEA_END: return "s1:";
    case IDEA_LIGHT:
    case IDEA_SWITCH: return "le?";
    default: return "a";
    }
}

static const char *see_the_cards(void)
{
    return _("the cards have all the words that this level needs");
}

/* For what Robotín has no word for, or NULL. */
static const char *advice_on(Idea idea, const char *taught)
{
    if (!robotin_is_taught(taught, needed_for(idea)))
        return see_the_cards();
    switch (idea) {
    case IDEA_TURN:
    case IDEA_TURN_ROUND:
    case IDEA_BACK: return _("'d' turns right, 'i' turns left, and 'd d' turns round");
    case IDEA_PUT:
    case IDEA_PICK:
    case IDEA_MARK: return _("Robotín has no marks; 'e' switches the light under him");
    case IDEA_REPEAT:
    case IDEA_WHILE:
    case IDEA_UNTIL:
    case IDEA_TIMES:
        if (!robotin_is_taught(taught, "s1:") || !robotin_is_taught(taught, "p?"))
            return _("Robotín has no loops or counts: write it again");
        return _("Robotín has no loops or counts: write it again, or let a subroutine call itself, like 'f: a np? f'");
    case IDEA_IF:
    case IDEA_ELSE:
    case IDEA_NOT:
        return _("a condition decides on the next instruction: 'p? d' turns at a wall, 'np? a' steps if there is none");
    case IDEA_DEFINE:
    case IDEA_CALL: return _("a subroutine starts with its name and a colon, and its name alone calls it");
    case IDEA_STOP:
    case IDEA_END: return _("no word ends the program or a subroutine: each runs up to the next label");
    case IDEA_LIGHT:
    case IDEA_SWITCH: return _("'le?' asks about a lit light ahead, and 'la?' about an unlit one");
    default: return NULL;
    }
}

/* "3", "a3" and "3a". */
static bool is_counted(Words words)
{
    bool has_count = false;
    for (int i = 0; i < words.count; i++) {
        const char *word = words.items[i];
        has_count |= strspn(word, "0123456789") > 0;
        if (strspn(word, "0123456789") == 0 && (word[1] || !strchr("adiex", *word)))
            return false;
    }
    return has_count;
}

/* Returns whether there is advice. A single letter is a usual name for a subroutine, so it gets none. */
static bool advise_by_meaning(Span word, Spelling subroutine, bool may_be_label, const char *taught,
                              Diagnostics *diagnostics)
{
    bool asks = word.end[-1] == '?';
    Words words = everyday_split(diagnostics->arena, TONGUE_CS, subroutine.typed);
    Match match = everyday_whole(words, asks ? PART_CONDITION | PART_LINE : PART_ANY);
    if (is_counted(words) && !subroutine.meant)
        match = (Match){IDEA_TIMES, 0};
    else if (span_length(word) == 1)
        return false;
    const char *own = idea_rows[match.idea].robotin;
    const char *advice = advice_on(match.idea, taught);
    bool is_certain = match.slips <= 0 && own;
    if (!is_certain && (subroutine.meant || may_be_label))
        return false;
    if (own && (!asks || strchr(own, '?'))) {
        report_suggestion(diagnostics, own);
        report_suggestion(diagnostics, subroutine.distance == 1 ? subroutine.meant : NULL);
        return true;
    }
    if (advice)
        report_help(diagnostics, "%s", advice);
    return advice != NULL;
}

static void report_unknown(const Token *call, const char *taught, Names *names, Diagnostics *diagnostics)
{
    Arena *arena = diagnostics->arena;
    Span word = call->place.span;
    const char *name = span_quote(arena, word);
    Span with_question = {word.source, word.start, word.end + (*word.end == '?')};
    report_error(diagnostics, with_question,
                 taught ? _("Robotín does not know '%s'") : _("there is no subroutine named '%s'"), name);
    Spelling subroutine = names_nearest(names, word);
    Span label = later_line_start(call);
    Span letters =
        unicode_is_ascii(word.start, word.end) ? word : span_of_text(unicode_key(arena, word.start, word.end));
    if (call->builtin) {
        report_help(diagnostics, _("a condition has '?' straight after it: '%s?'"), name);
        const char *next = word.end + strspn(word.end, " ");
        report_fix(diagnostics, (Span){word.source, word.start, *next == '?' ? next + 1 : word.end}, "%s?", name);
    } else if (robotin_is_run_together(letters)) {
        report_help(diagnostics, _("instructions need spaces between them: '%s'"), spaced_out(arena, letters));
        if (span_length(letters) <= LONGEST_SPACED_OUT)
            report_fix(diagnostics, word, "%s", spaced_out(arena, letters));
    } else if (advise_by_meaning(with_question, subroutine, label.start, taught, diagnostics)) {
        return;
    } else if (subroutine.meant) {
        report_suggestion(diagnostics, subroutine.meant);
    } else if (label.start) {
        report_note(diagnostics, label, _("if it starts here, it needs a colon: '%s:'"), name);
        report_fix(diagnostics, label, "%s:", name);
    } else if (!robotin_is_taught(taught, "s1:")) {
        report_help(diagnostics, "%s", see_the_cards());
    } else {
        report_help(diagnostics, _("to define it, write '%s:' and its instructions after the main program"), name);
    }
}

/* For an unknown word that starts a phrase, whose words would mislead one by one. Returns where that ends, or NULL. */
static const char *report_phrase(const Token *call, const char *taught, Names *names, Diagnostics *diagnostics)
{
    Phrase phrase = phrase_from(call, names, diagnostics->arena);
    if (!phrase.span.start)
        return NULL;
    report_error(diagnostics, phrase.span, _("Robotín does not know '%s'"),
                 span_quote(diagnostics->arena, phrase.span));
    if (phrase.instruction)
        report_suggestion(diagnostics, phrase.instruction);
    else if (advice_on(phrase.idea, taught))
        report_help(diagnostics, "%s", advice_on(phrase.idea, taught));
    return phrase.span.end;
}

enum { MOST_PHRASES_SOUGHT = 1000 };

typedef struct {
    Tree *tree;
    const char *taught;
    Names *names;
    Diagnostics *diagnostics;
    Arena *arena;
    Scanner *scanner;
    Procedure *procedure;
    NodeList list;
    Node **heading; /* where the comments start that stand on their own lines after the last instruction, or NULL */
    Node *chain;    /* the conditions that still wait for their instruction */
    Test *last_test;
    int unknown_words;
} Parser;

static Node *add_instruction(Parser *parser, NodeKind kind, Place place)
{
    NodeList guarded = {parser->chain ? &parser->chain->block->body : NULL};
    Node *node = node_append(parser->arena, parser->chain ? &guarded : &parser->list, kind, place);
    parser->chain = NULL;
    return node;
}

/* Even an everyday word may be meant as a name, if a later line has it before an instruction. */
static void offer_label(const Token *call, Diagnostics *diagnostics)
{
    Span label = later_line_start(call);
    Scanner rest = {.rest = label.start ? (Span){label.source, label.end, span_whole_line(label).end} : label};
    if (!robotin_scan(&rest).builtin || !diagnostics->latest)
        return;
    ARRAY_EACH (const Fix, fix, diagnostics->latest->fixes)
        if (fix->span.start == label.start)
            return;
    report_fix(diagnostics, label, "%s:", span_quote(diagnostics->arena, label));
}

static void add_call(Parser *parser, const Token *token)
{
    Procedure *callee = names_find(parser->names, token->place.span);
    add_instruction(parser, NODE_CALL, token->place)->callee = callee;
    if (callee) {
        callee->called |= callee != parser->procedure;
        return;
    }
    bool worth_a_look = ++parser->unknown_words <= MOST_PHRASES_SOUGHT;
    const char *phrase_end =
        worth_a_look ? report_phrase(token, parser->taught, parser->names, parser->diagnostics) : NULL;
    if (phrase_end) {
        parser->scanner->rest.start = phrase_end;
    } else if (!names_is_excused(parser->names, token->place.span)) {
        names_excuse(parser->names, token->place.span);
        report_unknown(token, parser->taught, parser->names, parser->diagnostics);
        report_how_it_was_read(parser->diagnostics);
    }
    if (parser->unknown_words == 1)
        offer_label(token, parser->diagnostics);
}

static void check_negation(const Token *condition, Diagnostics *diagnostics)
{
    Span span = condition->place.span;
    if (span.start == span.source->text || span.start[-1] != '!')
        return;
    const RobotinWord *opposite = condition->builtin + (condition->builtin->negated ? -1 : 1);
    span.start--;
    report_warning(diagnostics, span, _("'!' does not turn a condition round"));
    report_help(diagnostics, _("for the opposite, write '%s?'"), opposite->word);
    report_fix(diagnostics, span, "%s?", opposite->word);
}

static void add_condition(Parser *parser, const Token *token)
{
    check_negation(token, parser->diagnostics);
    Test *test = ARENA_NEW(parser->arena, Test, 1);
    *test = (Test){.sense = (Sense)token->builtin->value,
                   .negated = token->builtin->negated,
                   .place = place_shortened(token->place)};
    if (parser->chain) {
        parser->last_test->next = test;
    } else {
        parser->chain = node_append(parser->arena, &parser->list, NODE_IF, token->place);
        parser->chain->block->test = test;
    }
    parser->last_test = test;
}

static void add_comment(Parser *parser, const Token *token)
{
    if (token->opens_line && !parser->heading)
        parser->heading = parser->list.tail;
    Span rest = token->place.span;
    for (int line = token->place.line; rest.start < rest.end; line++) {
        Span text = span_before(rest, '\n');
        if (!span_is_blank(text))
            node_append(parser->arena, &parser->list, NODE_COMMENT, (Place){span_trim(text), line});
        rest.start = text.end + 1;
    }
}

static Node *take_heading(Parser *parser)
{
    if (!parser->heading)
        return NULL;
    Node *comments = *parser->heading;
    *parser->heading = NULL;
    parser->list.tail = parser->heading;
    return comments;
}

static void end_body(Parser *parser)
{
    if (parser->chain)
        report_warning(parser->diagnostics, tree_place(parser->tree, parser->last_test->place).span,
                       _("this condition has no instruction after it to skip"));
    parser->chain = NULL;
}

static void start_subroutine(Parser *parser, const Token *label)
{
    end_body(parser);
    if (label->builtin && label->builtin->kind == TOKEN_ACTION)
        report_error(parser->diagnostics, label->place.span,
                     _("'%s' is an instruction, so it cannot name a subroutine"), label->builtin->word);
    parser->procedure = names_define(parser->names, label->place.span, label->place);
    parser->procedure->comments = take_heading(parser);
    parser->list = (NodeList){&parser->procedure->body};
}

/* program: instruction* (label instruction*)* */
static void parse_token(Parser *parser, const Token *token)
{
    if (token->kind == TOKEN_COMMENT) {
        add_comment(parser, token);
        return;
    }
    if (parser->heading == &parser->tree->main->body)
        parser->tree->preface = take_heading(parser);
    if (token->kind == TOKEN_LABEL)
        start_subroutine(parser, token);
    else if (token->kind == TOKEN_CONDITION)
        add_condition(parser, token);
    else if (token->kind == TOKEN_CALL)
        add_call(parser, token);
    else
        add_instruction(parser, NODE_ACTION, token->place)->action = (Action)token->builtin->value;
    parser->tree->memory += token->kind != TOKEN_LABEL;
    parser->heading = NULL;
}

void robotin_parse(Tree *tree, const char *taught, Names *names, Diagnostics *diagnostics)
{
    Scanner scanner = robotin_scanner(tree->source, NULL);
    for (Token token; (token = robotin_scan_to_label(&scanner)).kind != TOKEN_END;)
        names_declare(names, token.place.span);

    Parser parser = {tree,
                     taught,
                     names,
                     diagnostics,
                     diagnostics->arena,
                     &scanner,
                     .procedure = tree->main,
                     .list = {&tree->main->body}};
    scanner = robotin_scanner(tree->source, diagnostics);
    for (Token token; (token = robotin_scan(&scanner)).kind != TOKEN_END;) {
        /* A word that a stray byte cuts short is no unknown name: the next token reports the byte. */
        const char *after = scanner.rest.start;
        if (token.kind != TOKEN_CALL || after == scanner.rest.end ||
            unicode_next(&after, scanner.rest.end) != UNICODE_STRAY_BYTE)
            parse_token(&parser, &token);
        /* The error about "pared?" takes in its '?'. */
        if (token.kind == TOKEN_CALL && *scanner.rest.start == '?' && !names_find(names, token.place.span))
            scanner.rest.start++;
    }
    if (!diagnostics->errors)
        end_body(&parser);
}

/* The first line of the last subroutine that follows a full stop or an empty line; or else its last line. */
static const char *late_main_start(const Tree *tree)
{
    Span name = tree->procedures.items[tree->procedures.count - 1]->name;
    Scanner scanner = {.rest = {name.source, name.start, name.source->end}};
    Token before = robotin_scan(&scanner);
    const char *start = NULL;
    for (Token token; (token = robotin_scan(&scanner)).kind != TOKEN_END; before = token) {
        if (!token.opens_line || before.kind == TOKEN_LABEL || before.kind == TOKEN_COMMENT)
            continue;
        start = span_whole_line(token.place.span).start;
        const char *end = before.place.span.end;
        if (token.place.line > before.place.line + 1 || memchr(end, '.', (size_t)(token_start(token) - end)))
            break;
    }
    return start;
}

void robotin_fix_late_main(const Tree *tree, Diagnostics *diagnostics)
{
    const Source *source = tree->source;
    const char *late = late_main_start(tree);
    const char *top = span_whole_line(tree->procedures.items[0]->name).start;
    if (!late || late <= top || !diagnostics->latest)
        return;
    Span first = {source, top, late};
    Span rest = {source, late, source->end - (source->end[-1] == '\n')};
    while (first.end[-1] == '\n')
        first.end--;
    const char *text = arena_printf(diagnostics->arena, "%.*s%.*s%.*s", span_length(rest), late,
                                    (int)(late - first.end), first.end, (int)(first.end - top), top);
    ARRAY_PUSH(diagnostics->arena, diagnostics->latest->fixes,
               (Fix){{source, top, rest.end}, text, _("Move the main program to the top")});
}
