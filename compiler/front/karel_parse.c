/* Builds the tree from Karel's lines. The open blocks are on a stack of their own, which lets it read on after an
 * error. */
#include "compiler/front/karel_hints.h"

typedef struct {
    LineKind kind; /* LINE_NONE for the main program, LINE_ELSE for a KDYZ in its second half */
    const Line *opener;
    Node *node;
    NodeList list;
} OpenBlock;

typedef struct {
    Tree *tree;
    Names *names;
    Diagnostics *diagnostics;
    Arena *arena;
    Outline outline;
    OpenBlock open[MOST_NESTING + 2]; /* the main program and a procedure are not nested blocks */
    int depth;
    Procedure *procedure;
    const Line *outdented; /* the first opener whose end is indented less than it is */
    const Line *previous;
    const Line *comments;            /* the first of those not yet placed, or NULL */
    const char *foreign_comment_end; /* the lines up to it have had their error */
    bool free_names, met_unknown, given_up;
} Parser;

/* A message or a keyword, in the program's tongue. */
__attribute__((format_arg(2))) static const char *said(const Parser *parser, const char *text)
{
    return tongue_prose(parser->arena, parser->tree->tongue, text);
}

static OpenBlock *innermost(Parser *parser)
{
    return &parser->open[parser->depth];
}

static void place_comments(Parser *parser, NodeList *list, const Line *until)
{
    for (; parser->comments && parser->comments < until; parser->comments++) {
        if (parser->comments->after_gap)
            node_append(parser->arena, list, NODE_COMMENT, (Place){0});
        node_append(parser->arena, list, NODE_COMMENT, parser->comments->place);
    }
}

/* Comments that touch a definition belong to it. Others before the first statement are about the whole file. */
static void place_comments_before(Parser *parser, const Line *line, Procedure *defined)
{
    const Line *paragraph = line;
    while (defined && parser->comments && paragraph > parser->comments && !paragraph->after_gap)
        paragraph--;
    NodeList preface = {&parser->tree->preface};
    bool is_preface = !parser->previous && (defined || line->after_gap);
    place_comments(parser, is_preface ? &preface : &innermost(parser)->list, paragraph);
    if (defined)
        place_comments(parser, &(NodeList){&defined->comments}, line);
    parser->comments = NULL;
}

static Node *add_statement(Parser *parser, NodeKind kind, const Line *line)
{
    if (parser->outline.dictionary && parser->depth == 0) {
        report_error(parser->diagnostics, line->place.span,
                     _("this statement stands outside every procedure of the dictionary"));
        report_help(parser->diagnostics, "%s", said(parser, _("there may be a KONEC too many above it")));
    }
    parser->tree->memory++;
    if (line->after_gap)
        node_append(parser->arena, &innermost(parser)->list, NODE_COMMENT, (Place){0});
    return node_append(parser->arena, &innermost(parser)->list, kind, line->place);
}

static Test *test_of(Parser *parser, const Line *line)
{
    Test *test = ARENA_NEW(parser->arena, Test, 1);
    *test = (Test){
        .sense = (Sense)line->meaning.value, .negated = line->meaning.negated, .place = place_shortened(line->place)};
    return test;
}

/* The outline has checked the nesting, so only lines that were reported and then read as openers can fill the stack. */
static void push(Parser *parser, OpenBlock block)
{
    parser->given_up = parser->depth + 1 == COUNT_OF(parser->open);
    if (!parser->given_up)
        parser->open[++parser->depth] = block;
}

static void open_block(Parser *parser, const Line *line, LineKind kind)
{
    static const NodeKind node_kinds[] = {
        [LINE_REPEAT] = NODE_REPEAT, [LINE_WHILE] = NODE_WHILE, [LINE_IF] = NODE_IF, [LINE_HURRY] = NODE_HURRY};
    Node *node = add_statement(parser, node_kinds[kind], line);
    if (kind == LINE_WHILE || kind == LINE_IF)
        node->block->test = test_of(parser, line);
    else
        node->block->count = line->meaning.value;
    push(parser, (OpenBlock){kind, line, node, {&node->block->body}});
}

static void report_unclosed(Parser *parser)
{
    const Line *opener = innermost(parser)->opener;
    report_error(parser->diagnostics, opener->place.span, said(parser, _("'%s' has no KONEC to end it")),
                 span_quote(parser->arena, opener->place.span));
    bool inner = parser->outdented && parser->outdented > opener;
    karel_fix_by_ending(parser->tree->tongue, inner ? parser->outdented : opener, parser->previous,
                        parser->diagnostics);
    if (inner)
        report_note(parser->diagnostics, parser->outdented->place.span,
                    said(parser, _("going by the indentation, this is the block that lacks its KONEC")));
    parser->depth = 0;
}

static void check_name(Parser *parser, const Line *line, Span name)
{
    KeyRoom room;
    Meaning meaning =
        line_meaning(parser->tree->tongue, unicode_loose_key_in(&room, parser->arena, name.start, name.end));
    if (meaning.kind == LINE_NONE)
        report_error(parser->diagnostics, line->place.span, "%s", said(parser, _("PRIKAZ needs a name after it")));
    else if (meaning.kind != LINE_NAME && !parser->free_names)
        report_error(parser->diagnostics, name,
                     _("'%s' already means something in Karel, so it cannot name a procedure"),
                     span_quote(parser->arena, name));
}

static void open_procedure(Parser *parser, const Line *line, Span name)
{
    if (parser->depth > 0 && parser->outline.lacks_end)
        report_unclosed(parser);
    if (parser->depth > 0) {
        report_error(parser->diagnostics, line->place.span, _("a procedure cannot be defined inside a block"));
        report_note(parser->diagnostics, innermost(parser)->opener->place.span, _("move it out of this one"));
    }
    check_name(parser, line, name);
    parser->outdented = NULL;
    parser->procedure = names_define(parser->names, name, line->place);
    place_comments_before(parser, line, parser->procedure);
    push(parser, (OpenBlock){LINE_DEFINE, line, NULL, {&parser->procedure->body}});
}

static void open_else(Parser *parser, const Line *line)
{
    OpenBlock *block = innermost(parser);
    if (block->kind == LINE_IF) {
        block->kind = LINE_ELSE;
        block->node->block->middle = place_shortened(line->place);
        block->list = (NodeList){&block->node->block->otherwise};
        return;
    }
    bool split = parser->previous && parser->previous->meaning.kind == LINE_END &&
                 span_length(karel_operand(line->place.span)) == 0;
    if (split) {
        report_error(parser->diagnostics, line->place.span, "%s",
                     said(parser, _("the KONEC above has already ended the KDYZ")));
        report_help(parser->diagnostics, "%s",
                    said(parser, _("remove that KONEC: JINAK ends the first half by itself")));
        karel_fix_by_removing(parser->previous->place.span, parser->diagnostics);
        open_block(parser, line, LINE_IF);
    } else if (block->kind == LINE_ELSE) {
        report_error(parser->diagnostics, line->place.span, "%s", said(parser, _("a KDYZ can have only one JINAK")));
    } else {
        report_error(parser->diagnostics, line->place.span, "%s", said(parser, _("JINAK belongs to a KDYZ")));
        if (block->opener)
            report_note(parser->diagnostics, block->opener->place.span, _("but the open block is this one"));
    }
}

/* Only in a course, where the likeliest slip is to put the cards under a block and not in it. */
static void warn_if_empty(const Parser *parser, const OpenBlock *block, const Line *end)
{
    if (parser->outline.reading.taught && parser->previous == block->opener)
        report_warning(parser->diagnostics, block->opener->place.span,
                       _("nothing is between '%s' and '%s': move the lines that belong to it there"),
                       span_quote(parser->arena, block->opener->place.span),
                       span_quote(parser->arena, end->place.span));
}

static void close_block(Parser *parser, const Line *line, LineKind kind)
{
    const OpenBlock *block = innermost(parser);
    if (parser->depth == 0) {
        report_error(parser->diagnostics, line->place.span, _("there is no open block for '%s' to end"),
                     span_quote(parser->arena, line->place.span));
        if (kind != LINE_UNTIL)
            karel_fix_by_removing(line->place.span, parser->diagnostics);
        return;
    }
    if (line->meaning.kind == kind && !line_may_end(kind, block->kind)) {
        report_error(parser->diagnostics, line->place.span, "%s",
                     kind == LINE_UNTIL ? said(parser, _("AZ can end only OPAKUJ or DOKUD"))
                                        : said(parser, _("POMALU can end only RYCHLE")));
        report_note(parser->diagnostics, block->opener->place.span, _("but the open block is this one"));
        if (kind == LINE_SLOW)
            report_fix(parser->diagnostics, line->place.span, "%s", said(parser, "KONEC"));
    }
    warn_if_empty(parser, block, line);
    if (!parser->outdented && line_indentation(line) < line_indentation(block->opener))
        parser->outdented = block->opener;
    if (block->node) {
        block->node->block->end = place_shortened(line->place);
        block->node->block->until = kind == LINE_UNTIL ? test_of(parser, line) : NULL;
    } else {
        parser->procedure->end = line->place;
        parser->procedure = parser->tree->main;
    }
    parser->depth--;
}

/* Returns what else to read the line as, if it is no call. */
static Recovery add_call(Parser *parser, const Line *line)
{
    Span name = line->place.span;
    Procedure *callee = names_find(parser->names, name);
    if (callee) {
        callee->called |= callee != parser->procedure;
        add_statement(parser, NODE_CALL, line)->callee = callee;
        return (Recovery){0};
    }
    if (!parser->met_unknown)
        karel_excuse_calls(&parser->outline, parser->names, parser->diagnostics);
    parser->met_unknown = true;
    if (names_is_excused(parser->names, name))
        return (Recovery){0};
    Surroundings around = karel_surroundings(&parser->outline, line, parser->previous, innermost(parser)->opener);
    Recovery recovery = karel_report_unknown(line, around, parser->names, parser->diagnostics);
    report_how_it_was_read(parser->diagnostics);
    parser->foreign_comment_end = recovery.comment_end;
    if (recovery.kind == LINE_NONE && !recovery.comment_end)
        names_excuse(parser->names, name);
    parser->outline.surplus_ends += line_closes(recovery.kind) - line_opens(recovery.kind);
    /* CYKLUS and FUNKCE 1 could well be names, but not a line with a count or a condition. */
    bool may_be_name = recovery.kind == LINE_DEFINE ||
                       (!line->meaning.resembles && !strpbrk(span_loose_key(parser->arena, name), " 0123456789"));
    if (parser->outline.nearly_dictionary && !parser->previous && line_opens(recovery.kind) && may_be_name)
        report_help(parser->diagnostics,
                    _("if it is the name of a procedure in a dictionary, choose what to run with --entry"));
    return recovery;
}

/* Only a definition that would be an error anyway, in a file that is short of ends, can be meant as a call. */
static bool pass_over_call_with_prikaz(Parser *parser, const Line *line)
{
    Outline *outline = &parser->outline;
    if (outline->dictionary || outline->surplus_ends >= 0)
        return false;
    const Procedure *known = names_find(parser->names, line_defined_name(outline, line));
    bool misplaced = parser->depth > 0 || (known && known->place.line);
    if (!misplaced || !karel_report_call_with_prikaz(outline, line, parser->names, parser->diagnostics))
        return false;
    outline->lacks_end = ++outline->surplus_ends < 0;
    parser->comments = NULL;
    return true;
}

/* UNTIL WALL, its body and END: that is how people say it. Returns whether the line is meant so. */
static bool open_loop_of_until(Parser *parser, const Line *line)
{
    if (line_is_loop(innermost(parser)->kind) || parser->outline.surplus_ends < 2)
        return false;
    Meaning opposite = {.kind = LINE_WHILE, .negated = !line->meaning.negated, .value = line->meaning.value};
    report_error(parser->diagnostics, line->place.span, "%s", said(parser, _("AZ can end only OPAKUJ or DOKUD")));
    report_suggestion(parser->diagnostics, karel_statement(parser->arena, parser->tree->tongue, opposite));
    parser->outline.surplus_ends -= 2;
    open_block(parser, line, LINE_WHILE);
    return true;
}

static void parse_line(Parser *parser, const Line *line)
{
    LineKind kind = line->meaning.kind;
    /* A misspelt opener makes the outline see a dictionary's procedure end early, and the next call as a definition. */
    if (parser->outline.dictionary && kind == LINE_DEFINE && parser->depth > 0 && !parser->outline.lacks_end)
        kind = LINE_NAME;
    else if (parser->outline.dictionary && kind == LINE_NAME && parser->depth == 0)
        kind = LINE_DEFINE;
    if (line == parser->outline.doubtful_name)
        karel_warn_of_doubtful_name(line, karel_surroundings(&parser->outline, line, NULL, NULL), parser->diagnostics);
    if (line->has_comment)
        karel_check_semicolon(parser->tree->tongue, line, parser->names, parser->diagnostics);
    if (kind == LINE_DEFINE) {
        if (!pass_over_call_with_prikaz(parser, line))
            open_procedure(parser, line, line_defined_name(&parser->outline, line));
        return;
    }
    place_comments_before(parser, line, NULL);
    if (kind == LINE_UNTIL && open_loop_of_until(parser, line))
        return;
    Recovery read_as = kind == LINE_NAME ? add_call(parser, line) : (Recovery){.kind = kind};
    if (read_as.kind == LINE_ACTION)
        add_statement(parser, NODE_ACTION, line)->action = (Action)line->meaning.value;
    else if (read_as.kind == LINE_DEFINE)
        open_procedure(parser, line, read_as.name);
    else if (read_as.kind == LINE_ELSE)
        open_else(parser, line);
    else if (line_opens(read_as.kind))
        open_block(parser, line, read_as.kind);
    else if (line_closes(read_as.kind))
        close_block(parser, line, read_as.kind);
}

static void report_stray_main(Parser *parser, const Line *line)
{
    const Procedure *called = names_find(parser->names, line->place.span);
    const char *name = span_quote(parser->arena, (called ? called : parser->tree->procedures.items[0])->name);
    report_error(
        parser->diagnostics, line->place.span,
        said(parser, _("a file whose procedures have no PRIKAZ is a dictionary, and cannot have a main program")));
    report_help(parser->diagnostics, said(parser, _("start each procedure with PRIKAZ, like 'PRIKAZ %s'")), name);
    report_help(parser->diagnostics, _("or remove the main program, and pass --entry %s"),
                strpbrk(name, " #") ? arena_printf(parser->arena, "\"%s\"", name) : name);
}

static void parse_lines(Parser *parser)
{
    Tree *tree = parser->tree;
    parser->open[0].list = (NodeList){&tree->main->body};
    tree->dictionary = parser->outline.dictionary;
    ARRAY_EACH (const Line, line, parser->outline.lines) {
        if (line->meaning.kind == LINE_NONE) {
            if (!parser->comments)
                parser->comments = line;
            continue;
        }
        if (parser->foreign_comment_end && line->place.span.start <= parser->foreign_comment_end) {
            parser->comments = NULL;
            continue;
        }
        if (line == parser->outline.stray_main && parser->depth == 0 && tree->procedures.count > 0) {
            report_stray_main(parser, line);
            return;
        }
        parse_line(parser, line);
        parser->previous = line;
        if (parser->given_up || diagnostics_full(parser->diagnostics))
            return;
    }
    if (parser->depth > 0)
        report_unclosed(parser);
    if (project_city_start(tree->source))
        tree->world = project_city_read(tree->source, parser->diagnostics);
    else if (tree->dictionary)
        tree->world = world_default_for_dictionary(parser->arena);
    if (parser->comments && !tree->dictionary)
        place_comments(parser, &parser->open[0].list, outline_end(&parser->outline));
}

Outline karel_parse(Tree *tree, KarelReading reading, Names *names, Diagnostics *diagnostics)
{
    Parser parser = {.tree = tree,
                     .names = names,
                     .diagnostics = diagnostics,
                     .arena = diagnostics->arena,
                     .procedure = tree->main,
                     .free_names = reading.rules == RULES_FREE_NAMES};
    parser.outline = karel_outline(tree->source, reading, names, diagnostics);
    if (!diagnostics->errors && parser.outline.fits_rules)
        parse_lines(&parser);
    return parser.outline;
}
