/* The two forms of C that run a site at a time. Both say at each site what happens, and jump to the next unless it
 * follows.
 *
 * The stepped form has a `case` for each site, so a run can be taken up at any; its calls and counters are the
 * machine's. It keeps nothing on the C stack, so a command pauses or ends the run by jumping out of it:
 *
 *     case 0: karel_at_count(0, 4);                        OPAKUJ 4
 *     case 1: site_1: karel_at_pass(1);
 *     case 2: karel_at_step(2);                              KROK
 *     case 3: if (karel_at_again(3)) goto site_1;          KONEC
 *     case 4: return karel_at_return(4);
 *
 * The plain form has C's own calls, and its counters in one array, so that a frame has a known size. */
#include "compiler/emit/emit.h"

typedef struct {
    Writer *out;
    const Tree *tree;
    const Sites *sites;
    bool stepped;
    const char *prefix; /* of the commands */
    int first, end;     /* the sites of this function */
    bool *labelled;     /* by site, from the first */
} Function;

Place echo_of_site(const Writer *out, const Tree *tree, const Sites *sites, int site)
{
    const Site *shown = &sites->sites[site];
    Place place = {.line = sites->flows[site].line};
    if (out->echoes && shown->line) {
        const char *start = tree->source->text + shown->offset;
        place.span = (Span){tree->source, start, start + shown->length};
    }
    return place;
}

static bool is_inside(const Function *function, int site)
{
    return site >= function->first && site < function->end;
}

/* Where a site jumps if its test holds, and where it goes otherwise. Either may be NO_SITE. */
typedef struct {
    int branch, rest;
    bool on_yes;
} Jumps;

static Jumps jumps_of(const Function *function, int site)
{
    const Flow *flow = &function->sites->flows[site];
    bool on_yes = flow->next != site + 1;
    Jumps jumps = {NO_SITE, flow->next, on_yes};
    if (flow->kind == AT_CALL && !function->stepped)
        jumps.rest = site + 1;
    else if (flow_branches(flow) && on_yes)
        jumps = (Jumps){flow->next, flow->other, true};
    else if (flow_branches(flow))
        jumps.branch = flow->other;
    if (jumps.rest == site + 1 && is_inside(function, jumps.rest))
        jumps.rest = NO_SITE;
    return jumps;
}

static void find_labels(Function *function)
{
    function->labelled = ARENA_NEW(function->out->arena, bool, function->end - function->first);
    for (int site = function->first; site < function->end; site++) {
        Jumps jumps = jumps_of(function, site);
        if (is_inside(function, jumps.branch))
            function->labelled[jumps.branch - function->first] = true;
        if (is_inside(function, jumps.rest))
            function->labelled[jumps.rest - function->first] = true;
    }
}

static const Procedure *procedure_at(const Tree *tree, int first_site)
{
    int low = 0;
    for (int high = tree->procedures.count; low < high;) {
        int middle = (low + high) / 2;
        if (tree_procedure(tree, middle)->first_site < first_site)
            low = middle + 1;
        else
            high = middle;
    }
    return tree_procedure(tree, low);
}

static void write_stepped_control(const Function *function, int site, char *code, size_t size)
{
    const Flow *flow = &function->sites->flows[site];
    switch (flow->kind) {
    case AT_COUNT: snprintf(code, size, "karel_at_count(%d, %d);", site, flow->count); break;
    case AT_AGAIN: snprintf(code, size, "karel_at_again(%d)", site); break;
    case AT_CALL: snprintf(code, size, "karel_at_call(%d);", site); break;
    case AT_HURRY: snprintf(code, size, "karel_at_hurry(%d);", site); break;
    case AT_RETURN: snprintf(code, size, "return karel_at_return(%d);", site); break;
    default: break;
    }
}

static void write_plain_control(const Function *function, int site, char *code, size_t size)
{
    const Flow *flow = &function->sites->flows[site];
    int counter = function->sites->sites[site].loops;
    if (flow->kind == AT_COUNT)
        snprintf(code, size, "karel_left[%d] = %d;", counter, flow->count);
    else if (flow->kind == AT_AGAIN)
        snprintf(code, size, "--karel_left[%d]", counter);
    else if (flow->kind == AT_CALL)
        snprintf(code, size, "%senter(%d), %s(), %sleave(%d);", function->prefix, site,
                 procedure_at(function->tree, flow->next)->c_name, function->prefix, site);
}

/* A statement, or for a site that branches, a condition. */
static void write_command(const Function *function, int site, char *code, size_t size)
{
    const Flow *flow = &function->sites->flows[site];
    const char *prefix = function->prefix;
    *code = '\0';
    switch (flow->kind) {
    case AT_ACTION: snprintf(code, size, "%s%s(%d);", prefix, c_action_names[flow->action], site); break;
    case AT_TEST: snprintf(code, size, "%s%s(%d)", prefix, c_sense_names[flow->sense], site); break;
    case AT_PASS: snprintf(code, size, "%spass(%d);", prefix, site); break;
    case AT_LOOP: snprintf(code, size, "%sloop(%d);", prefix, site); break;
    default: (function->stepped ? write_stepped_control : write_plain_control)(function, site, code, size);
    }
}

static const char *jump_to(const Function *function, int site)
{
    return is_inside(function, site) ? "goto site_" : "return ";
}

static void emit_site(const Function *function, int site)
{
    enum { LONGEST_COMMAND = 160, LONGEST_JUMP = 32 };
    char label[2 * LONGEST_JUMP] = "";
    char command[LONGEST_COMMAND];
    char rest[LONGEST_JUMP] = "";
    Jumps jumps = jumps_of(function, site);
    int length = function->stepped ? sprintf(label, "case %d: ", site) : 0;
    if (function->labelled[site - function->first])
        sprintf(label + length, "site_%d:; ", site);
    write_command(function, site, command, sizeof command);
    if (jumps.rest != NO_SITE)
        sprintf(rest, " %s%d;", jump_to(function, jumps.rest), jumps.rest);

    Writer *out = function->out;
    Place echo = echo_of_site(out, function->tree, function->sites, site);
    if (jumps.branch == NO_SITE)
        writer_row(out, echo, "%s%s%s", label, command, rest);
    else
        writer_row(out, echo, "%sif (%s%s) { %s%d; }%s", label, jumps.on_yes ? "" : "!", command,
                   jump_to(function, jumps.branch), jumps.branch, rest);
}

static void emit_sites(Function function)
{
    find_labels(&function);
    for (int site = function.first; site < function.end; site++)
        emit_site(&function, site);
}

void emit_piece(Writer *out, const Tree *tree, const Sites *sites, int number)
{
    int first = number * KAREL_PIECE_SITES;
    writer_line(out, "int karel_piece_%d(int site)", number);
    writer_line(out, "{");
    out->indent++;
    writer_line(out, "switch (site) {");
    emit_sites((Function){out, tree, sites, true, "karel_at_", first,
                          .end = MIN(first + KAREL_PIECE_SITES, sites->tables.site_count)});
    writer_line(out, "}");
    writer_line(out, "return site;");
    out->indent--;
    writer_line(out, "}");
    writer_end_paragraph(out);
}

static void emit_procedure(Writer *out, const Tree *tree, const Sites *sites, const Procedure *procedure,
                           const char *prefix)
{
    int counters = 0;
    for (int site = procedure->first_site; site < procedure->return_site; site++)
        counters = MAX(counters, sites->flows[site].kind == AT_COUNT ? sites->sites[site].loops + 1 : 0);
    int line = procedure->place.line ? procedure->place.line : sites->flows[procedure->first_site].line;
    writer_row(out, (Place){.line = line}, "%svoid %s(void) {", procedure == tree->main ? "" : "static ",
               procedure->c_name);
    if (counters)
        writer_line(out, "int karel_left[%d];", counters);
    emit_sites((Function){out, tree, sites, false, prefix, procedure->first_site, .end = procedure->return_site + 1});
    writer_row(out, (Place){.line = sites->flows[procedure->return_site].line}, "}");
}

void emit_plain(Writer *out, Tree *tree, const Sites *sites, bool inlined)
{
    const char *prefix = inlined ? "karel_inline_" : "karel_do_";
    c_name_procedures(out->arena, tree);
    ARRAY_EACH (Procedure *, each, tree->procedures)
        writer_line(out, "static void %s(void);", (*each)->c_name);
    ARRAY_EACH (Procedure *, each, tree->procedures)
        emit_procedure(out, tree, sites, *each, prefix);
    if (tree->entry == tree->main)
        emit_procedure(out, tree, sites, tree->main, prefix);
    else
        writer_row(out, tree->entry->place, "void karel_main(void) { %s(); }", tree->entry->c_name);
}

/* The tables of karel_engine.h as C. An instant run takes them from memory instead. */

static void emit_region_tables(Writer *out, const EmittedRegion *emitted)
{
    const struct karel_region *region = &emitted->tables;
    const char *name = emitted->name;
    writer_line(out, "static const struct karel_exit karel_%s_exits[] = {", name);
    for (const struct karel_exit *exit = region->exits; exit < region->exits + emitted->exit_count; exit++)
        writer_line(out, "    {%d, %d, %d, %d, %lld},", exit->site, exit->scope, exit->heading, exit->offset,
                    exit->cost);
    writer_line(out, "};");
    writer_line(out, "static const struct karel_scope karel_%s_scopes[] = {", name);
    for (int i = 0; i < emitted->scope_count; i++) {
        const struct karel_scope *scope = &region->scopes[i];
        writer_line(out, "    {%d, %d, %d, %d, %d},", scope->site, scope->outer, scope->passes_left, scope->calls,
                    scope->loops);
    }
    writer_line(out, "    {0},");
    writer_line(out, "};");
    writer_line(out, "int karel_run_%s(int poll);", name);
    writer_line(out, "static const struct karel_region karel_%s = {", name);
    writer_line(out, "    .run = karel_run_%s, .exits = karel_%s_exits, .scopes = karel_%s_scopes,", name, name, name);
    writer_line(out, "    .polls = %d, .steps = %d, .walks = %d, .room = %d, .calls = %d,", region->polls,
                region->steps, region->walks, region->room, region->calls);
    writer_line(out, "};");
}

static void emit_site_table(Writer *out, const Sites *sites)
{
    writer_line(out, "static const struct karel_site karel_sites[] = {");
    for (const Site *site = sites->sites; site < sites->sites + sites->tables.site_count; site++) {
        /* A file for people stands alone, so its errors name its own lines. */
        int line = site->line && out->echoes && !out->line_file ? site->c_line : site->line;
        writer_line(out, "    {%d, %d, %d, %d, %d, %d, %d},", site->offset, site->length, line, site->c_line,
                    site->flags, site->loops, site->hurries);
    }
    writer_line(out, "};");
}

void emit_tables(Writer *out, const Sites *sites, EmittedRegions regions)
{
    emit_site_table(out, sites);
    for (int i = 0; i < piece_count(sites); i++)
        writer_line(out, "karel_piece karel_piece_%d;", i);
    writer_line(out, "static karel_piece *karel_pieces[] = {");
    for (int i = 0; i < piece_count(sites); i++)
        writer_line(out, "    karel_piece_%d,", i);
    writer_line(out, "};");

    ARRAY_EACH (const EmittedRegion, region, regions)
        emit_region_tables(out, region);
    const struct karel_code *code = &sites->tables;
    writer_line(out, "const struct karel_code karel_code = {");
    writer_line(out, "    .sites = karel_sites, .site_count = %d, .first_site = %d,", code->site_count,
                code->first_site);
    writer_line(out, "    .nesting = %d, .may_loop = %d, .hurries = %d,", code->nesting, code->may_loop, code->hurries);
    writer_line(out, "    .pieces = karel_pieces,");
    ARRAY_EACH (const EmittedRegion, region, regions)
        writer_line(out, "    .%s = &karel_%s,", region->name, region->name);
    writer_line(out, "};");
    writer_end_paragraph(out);
}
