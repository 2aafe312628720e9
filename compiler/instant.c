#include "compiler/compile.h"

#include "compiler/emit/emit.h"
#include "compiler/optimise/optimise.h"
#include "compiler/sites/walk.h"

#include <stdlib.h>

/* A run is optimised once it has made this many slow steps, and this many more for each copy of a site that the region
 * would hold. By then it has shown most of its hot code, and spent a fair part of what optimising costs. */
enum { PATIENCE = 100000, PATIENCE_A_COPY = 100 };

enum { LARGE_COPIES = 4000, VISITS_A_SURPRISE = 40 };

typedef struct {
    WalkedCode walked; /* first, so that its code leads back here. libtcc's pieces may take the place of the walk */
    const Tree *tree;
    Sites sites;
    Diagnostics *diagnostics;
    long long least_patience;
    bool tried_lookup_alone;
} Instant;

static void open_text(Writer *out, Arena *scratch)
{
    *out = (Writer){.arena = scratch, .bare = true};
    writer_open(out);
    writer_line(out, "%s", carried.engine_h);
}

static karel_piece *try_piece(Instant *self, int number)
{
    Writer out;
    open_text(&out, arena_new());
    emit_piece(&out, self->tree, &self->sites, number);
    void *piece =
        compile_in_memory(writer_close(&out), arena_printf(out.arena, "karel_piece_%d", number), self->diagnostics);
    arena_free(out.arena);
    return self->walked.code.tables.pieces[number] = (karel_piece *)piece;
}

/* libtcc has compiled a piece before, so only a lack of memory can bring this about. */
static _Noreturn void fail_during_run(const Instant *self)
{
    diagnostics_print(self->diagnostics, stderr);
    _Exit(STATUS_ERROR);
}

static karel_piece *compile_piece(ProgramCode *code, int number)
{
    karel_piece *piece = try_piece((Instant *)code, number);
    if (!piece)
        fail_during_run((Instant *)code);
    return piece;
}

static void *keep(Arena *arena, const void *items, int count, size_t size)
{
    return count ? arena_copy(arena, items, size * (size_t)count) : NULL;
}

static void compile_form(Instant *self, FastForm form, Writer *out, EmittedRegion emitted)
{
    Arena *arena = self->diagnostics->arena;
    struct karel_region *region = keep(arena, &emitted.tables, 1, sizeof *region);
    region->exits = keep(arena, region->exits, emitted.exit_count, sizeof *region->exits);
    region->scopes = keep(arena, region->scopes, emitted.scope_count, sizeof *region->scopes);
    const char *function = arena_printf(out->arena, "karel_run_%s", emitted.name);
    /* A walk needs no memory that may run, and where there is none it goes on without a region. */
    bool walks = !self->walked.code.compile_piece;
    Diagnostics *diagnostics = walks ? &(Diagnostics){.arena = arena} : self->diagnostics;
    region->run = (int (*)(int))compile_in_memory(writer_close(out), function, diagnostics);
    if (region->run)
        code_use_region(&self->walked.code, arena, form, region);
    else if (!walks)
        fail_during_run(self);
}

static void compile_lookup(Instant *self, const Profile *profile, Arena *scratch)
{
    const Lookup *lookup = tabulate(scratch, self->tree, profile);
    if (!lookup)
        return;
    Writer out;
    open_text(&out, scratch);
    compile_form(self, FORM_LOOKUP, &out, emit_lookup(&out, lookup, self->tree, &self->sites));
}

static void compile_region(Instant *self, Profile profile, Arena *scratch)
{
    const Graph *graph = optimise(scratch, self->tree, &profile);
    if (!graph)
        return;
    Writer out;
    open_text(&out, scratch);
    compile_form(self, FORM_BRANCHES, &out, emit_region(&out, "region", graph, self->tree, &self->sites, true));
    compile_lookup(self, &profile, scratch);
}

void instant_optimise(ProgramCode *code)
{
    Instant *self = (Instant *)code;
    Arena *scratch = arena_new();
    compile_region(self, profile_of(scratch, self->tree, code->visits, DEFAULT_DEPTH), scratch);
    arena_free(scratch);
}

static void optimise_all(Instant *self)
{
    Arena *scratch = arena_new();
    compile_region(self, profile_guess(scratch, self->tree, &self->sites, NULL), scratch);
    arena_free(scratch);
}

/* Whether a region would take long to make, and then lose to the look-up. */
static bool is_large_and_patternless(const Profile *profile)
{
    return profile->copies >= LARGE_COPIES && profile->surprises * VISITS_A_SURPRISE > profile->times;
}

/* A region is made again when the code that it left out has cost as much as making it does, and then twice that. */
static void consider_optimising(ProgramCode *code, int max_depth)
{
    Instant *self = (Instant *)code;
    Arena *scratch = arena_new();
    Profile profile = profile_of(scratch, self->tree, code->visits, max_depth);
    profile.capacity = karel_now.capacity;
    long long wanted = self->least_patience + (long long)PATIENCE_A_COPY * profile.copies;
    if (code->slow_steps >= wanted) {
        compile_region(self, profile, scratch);
        code->slow_steps = 0;
        code->patience = self->least_patience = 2 * wanted;
    } else if (!self->tried_lookup_alone && is_large_and_patternless(&profile)) {
        self->tried_lookup_alone = true;
        compile_lookup(self, &profile, scratch);
        code->patience = wanted;
    } else {
        code->patience = MAX(wanted, code->slow_steps + code->slow_steps / 4);
    }
    arena_free(scratch);
}

static Instant *instant_new(const Tree *tree, Sites sites, Diagnostics *diagnostics)
{
    Instant *self = ARENA_NEW(diagnostics->arena, Instant, 1);
    *self = (Instant){.tree = tree, .sites = sites, .diagnostics = diagnostics, .least_patience = PATIENCE};
    walked_code_open(&self->walked, diagnostics->arena, sites);
    self->walked.code.patience = PATIENCE + sites.tables.site_count;
    return self;
}

static ProgramCode *plan_optimising(Instant *self, Optimise optimise)
{
    if (optimise >= OPTIMISE_ON)
        optimise_all(self);
    if (optimise != OPTIMISE_OFF)
        self->walked.code.consider_optimising = consider_optimising;
    return &self->walked.code;
}

ProgramCode *instant_walked_code(const Tree *tree, Sites sites, Optimise optimise, Diagnostics *diagnostics)
{
    return plan_optimising(instant_new(tree, sites, diagnostics), optimise);
}

ProgramCode *instant_code(const Tree *tree, Sites sites, Optimise optimise, Diagnostics *diagnostics)
{
    Instant *self = instant_new(tree, sites, diagnostics);
    ProgramCode *code = &self->walked.code;
    code->compile_piece = compile_piece;
    for (int i = 0; i < piece_count(&sites); i++)
        code->tables.pieces[i] = NULL;
    return try_piece(self, sites.tables.first_site / KAREL_PIECE_SITES) ? plan_optimising(self, optimise) : NULL;
}
