#include "compiler/compile.h"

#include "compiler/emit/emit.h"
#include "compiler/optimise/optimise.h"
#include "compiler/sites/walk.h"

enum { LEAST_TRIAL_STEPS = 20000, TRIAL_STEPS = 1000000, TRIAL_STEPS_A_SITE = 500, MOST_TRIAL_STEPS = 30000000 };

/* The time that gcc takes to optimise grows faster than the size of a function. Past this many ops a region is left as
 * it is, which is still faster than under libtcc; and past this many sites the plain form's commands stay calls. */
enum { LARGEST_OPTIMISED = 5500, LARGEST_INLINED = 1500 };

static void open_text(Writer *out, Arena *arena, const Tree *tree, bool for_people, bool debug)
{
    const char *name = tree->source->name;
    *out = (Writer){.arena = arena, .bare = !for_people, .echoes = for_people};
    out->line_file = debug ? c_string(arena, name, strchr(name, '\0')) : NULL;
    writer_open(out);
}

/* Runs the start of the program in its default world, to see what is hot. NULL if that is too short to tell. */
static const Visits *try_out(Arena *arena, const Tree *tree, const Sites *sites)
{
    WalkedCode walked;
    walked_code_open(&walked, arena, *sites);
    Program program = {.code = &walked.code};
    Limits limits = {MIN(TRIAL_STEPS + TRIAL_STEPS_A_SITE * (long long)sites->tables.site_count, MOST_TRIAL_STEPS),
                     DEFAULT_DEPTH, .lets_endless_play = true};
    Machine *machine = machine_new(arena);
    machine_start(machine, &program, tree->world ? tree->world : world_default(arena, tree->language), limits);
    return machine_run(machine, MOST_STEPS, NULL, NULL)->steps >= LEAST_TRIAL_STEPS ? program.code->visits : NULL;
}

/* The C to study comes first, and is what a later release runs if its engine has changed. It is counted, so that
 * the result is then the same. */
static void emit_optimised(Writer *out, Tree *tree)
{
    Sites sites = sites_number(out->arena, tree);
    Profile guess = profile_guess(out->arena, tree, &sites, try_out(out->arena, tree, &sites));
    const Graph *graph = optimise(out->arena, tree, &guess);
    const Lookup *lookup = tabulate(out->arena, tree, &guess);
    emit_study(out, tree, sites.sites, true);
    writer_end_paragraph(out);
    writer_line(out, "/* The rest runs in place of all that. If you change the program above, delete the rest. */");
    writer_line(out, "#include <karel_engine.h>");
    writer_line(out, "#if KAREL_ENGINE == %d", KAREL_ENGINE);
    writer_end_paragraph(out);
    writer_line(out, "/* The program a site at a time. This form starts it, and does all that is rare. */");
    for (int i = 0; i < piece_count(&sites); i++)
        emit_piece(out, tree, &sites, i);
    EmittedRegions regions = {0};
    if (graph) {
        writer_line(out, "/* The same optimised, with a copy for each way that the robot can face. */");
        ARRAY_PUSH(out->arena, regions, emit_region(out, "region", graph, tree, &sites, false));
    }
    if (lookup) {
        writer_line(out, "/* The same as a table, which is the faster form where tests have no pattern. */");
        ARRAY_PUSH(out->arena, regions, emit_lookup(out, lookup, tree, &sites));
    }
    emit_tables(out, &sites, regions);
    writer_line(out, "#endif");
}

const char *generate_file(Arena *arena, Tree *tree, GenerateOptions options)
{
    Writer out;
    open_text(&out, arena, tree, true, options.debug);
    if (options.optimise)
        emit_optimised(&out, tree);
    else
        emit_study(&out, tree, NULL, options.counted);
    return writer_close(&out);
}

/* The region is for what the trial did. Since another world may lead elsewhere, its fallback and the look-up leave
 * nothing out. Each is a unit of its own, so that they are compiled side by side. */
static EmittedRegions add_fast_units(Arena *arena, Build *build, const Tree *tree, const Sites *sites, bool for_libtcc)
{
    const Visits *trial = try_out(arena, tree, sites);
    Profile guess = profile_guess(arena, tree, sites, trial);
    Profile seen = trial ? profile_of(arena, tree, trial, DEFAULT_DEPTH) : guess;
    const Graph *graphs[] = {optimise(arena, tree, &seen), trial ? optimise(arena, tree, &guess) : NULL};
    const Lookup *lookup = tabulate(arena, tree, &guess);
    const char *const names[] = {"region", "fallback"};
    EmittedRegions regions = {0};
    Writer out;
    for (int i = 0; i < COUNT_OF(graphs); i++) {
        if (!graphs[i])
            continue;
        open_text(&out, arena, tree, false, false);
        bool for_cc_to_optimise = !for_libtcc && graphs[i]->ops.count <= LARGEST_OPTIMISED;
        ARRAY_PUSH(arena, regions, emit_region(&out, names[i], graphs[i], tree, sites, !for_cc_to_optimise));
        ARRAY_PUSH(arena, build->units,
                   (Unit){writer_close(&out), for_cc_to_optimise ? UNIT_OPTIMISED : UNIT_AS_IT_IS});
    }
    if (lookup) {
        open_text(&out, arena, tree, false, false);
        ARRAY_PUSH(arena, regions, emit_lookup(&out, lookup, tree, sites));
        ARRAY_PUSH(arena, build->units, (Unit){writer_close(&out), UNIT_OPTIMISED});
    }
    return regions;
}

Build generate_units(Arena *arena, Tree *tree, const Sites *sites, const Program *program, GenerateOptions options)
{
    Build build = {program, .plain = !options.for_libtcc && (options.debug || !options.optimise)};
    EmittedRegions regions = {0};
    if (!build.plain && options.optimise)
        regions = add_fast_units(arena, &build, tree, sites, options.for_libtcc);
    Writer out;
    if (build.plain) {
        open_text(&out, arena, tree, false, options.debug);
        UnitStyle style = sites->tables.site_count <= LARGEST_INLINED ? UNIT_INLINED : UNIT_AS_IT_IS;
        if (options.debug)
            style = UNIT_DEBUGGED;
        emit_plain(&out, tree, sites, style == UNIT_INLINED);
        ARRAY_PUSH(arena, build.units, (Unit){writer_close(&out), style});
    }

    open_text(&out, arena, tree, false, false);
    for (int i = 0; i < piece_count(sites); i++)
        emit_piece(&out, tree, sites, i);
    emit_tables(&out, sites, regions);
    if (!build.plain)
        writer_line(&out, "void karel_main(void) {}");
    emit_about(&out, tree);
    ARRAY_PUSH(arena, build.units, (Unit){writer_close(&out), UNIT_AS_IT_IS});
    return build;
}
