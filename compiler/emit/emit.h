/* From a program to C. Each form has a file of its own. */
#ifndef EMIT_H
#define EMIT_H

#include "compiler/emit/c_text.h"
#include "compiler/optimise/graph.h"

/* study.c: the C for people. With sites, it notes in each its line of this C. Counted, it has karel.h's macros for
 * loops and calls, which make a step of each pass and call. */
void emit_study(Writer *out, Tree *tree, Site *sites, bool counted);

/* The same for the studio, where it is edited and its world lies beside it: with printf at hand, and little else. */
void emit_to_go_on_with(Writer *out, Tree *tree, Site *sites);

/* Its last lines, which say what program it is. */
void emit_about(Writer *out, const Tree *tree);

/* stepped.c: karel_piece_N of the stepped form. */
void emit_piece(Writer *out, const Tree *tree, const Sites *sites, int number);

/* The plain form: a C function for each procedure, so that a debugger shows the robot's calls. */
void emit_plain(Writer *out, Tree *tree, const Sites *sites, bool inlined);

/* The tables of the function karel_run_NAME, which lack only that function. The name is a field of karel_code. */
typedef struct {
    const char *name;
    struct karel_region tables;
    int exit_count, scope_count;
} EmittedRegion;

typedef ARRAY(EmittedRegion) EmittedRegions;

/* region.c */
EmittedRegion emit_region(Writer *out, const char *name, const Graph *graph, const Tree *tree, const Sites *sites,
                          bool nested);

/* lookup.c */
EmittedRegion emit_lookup(Writer *out, const Lookup *lookup, const Tree *tree, const Sites *sites);

/* stepped.c: the karel_code that joins the pieces and the regions up, for a C compiler. */
void emit_tables(Writer *out, const Sites *sites, EmittedRegions regions);

/* The source of a site, to write beside its C. */
Place echo_of_site(const Writer *out, const Tree *tree, const Sites *sites, int site);

#endif
