/* A variant is turned straight into a table of sites and walked, with no text and no tree. Atom n has the sites 2n and
 * 2n + 1, so linking needs no numbering, and the visits that a run leaves tell which atoms it reached. The sieve only
 * has to let every right variant through: what it lets through is then checked as text. */
#include "tools/school/repair/parts.h"

#include "compiler/sites/walk.h"

enum {
    STEPS_A_RUN = 30, /* what starting one costs */
    SQUARES_LOADED_A_STEP = 8,
    SQUARES_COMPARED_A_STEP = 4,

    /* The limits of a run. */
    LEAST_STEPS = 1000,
    STEPS_A_SQUARE = 50,
    SLOWNESS = 8, /* beside a run that is known to end */
    LONGEST_MODEL_RUN = 100000,
    PATIENCE = 4000000,
    PATIENT_SHARE = 16, /* of what is left of it, for one run */
    LEAST_DEPTH = 32,
    CALLS_A_SQUARE = 4,
};

/* One of its worlds. */
typedef struct {
    const World *world;
    World *left;
    Goals goals;
    Limits limits;
    long long refuted, cost; /* so far */
} Mesh;

struct Sieve {
    Arena *arena;
    TrialRules rules;
    long long *spent;
    long long patience; /* the steps that runs may still take beyond their limits */
    ARRAY(Mesh) meshes; /* the best value first */
    Machine *machine;
    Program program;
    WalkedCode walked;
    Site *sites;
    Flow *flows;
    int room;    /* for atoms */
    int *starts; /* by procedure */
};

Sieve *sieve_new(Arena *arena, Language language, TrialRules rules, long long *spent)
{
    Sieve *self = ARENA_NEW(arena, Sieve, 1);
    *self = (Sieve){arena, rules, .machine = machine_new(arena), .program = {language, .code = &self->walked.code}};
    self->spent = spent;
    self->patience = PATIENCE;
    return self;
}

static void make_room(Sieve *self, int atoms)
{
    if (atoms < self->room)
        return;
    self->room = 2 * (atoms + 1);
    int count = 2 * self->room;
    self->sites = ARENA_NEW(self->arena, Site, count);
    self->flows = ARENA_NEW(self->arena, Flow, count);
    self->starts = ARENA_NEW(self->arena, int, self->room);
    Sites all = {self->sites, self->flows, {self->sites, count, .may_loop = true}};
    walked_code_open(&self->walked, self->arena, all);
}

static Flow test_flow(Atom atom, int holds, int fails)
{
    return (Flow){AT_TEST, .sense = (Sense)atom.value, .next = atom.negated ? fails : holds,
                  .other = atom.negated ? holds : fails};
}

/* It does nothing but leave a visit. */
static Flow jump_to(int site)
{
    return (Flow){AT_HURRY, .next = site};
}

static void link_end(Flow *flow, int site, Atom end, Atom head)
{
    int top = 2 * end.partner;
    int on = site + 2;
    flow[1] = (Flow){.kind = AT_RETURN};
    if (head.kind == LINE_DEFINE)
        flow[0] = jump_to(site + 1);
    else if (!line_is_loop(head.kind))
        flow[0] = jump_to(on);
    else if (end.kind == LINE_UNTIL)
        flow[0] = test_flow(end, on, atom_is_counted(head) ? site + 1 : top);
    else if (!atom_is_counted(head))
        flow[0] = jump_to(top);
    if (atom_is_counted(head))
        flow[end.kind == LINE_UNTIL] = (Flow){AT_AGAIN, .next = top + 1, .other = on};
}

static void link_atom(Sieve *self, const Variant *variant, int at, bool is_karel)
{
    Atom atom = variant->atoms[at];
    int site = 2 * at;
    int on = site + 2;
    int past = 2 * atom.partner + 2;
    Flow *flow = &self->flows[site];
    switch (atom.kind) {
    case LINE_ACTION: flow[0] = (Flow){AT_ACTION, .action = (Action)atom.value, .next = on}; break;
    case LINE_NAME:
        /* Robotín loops by a call that comes last. As a jump, it can be proved endless. */
        if (!is_karel && (at + 1 == variant->count || variant->atoms[at + 1].kind == LINE_DEFINE)) {
            flow[0] = (Flow){AT_LOOP, .next = site + 1};
            flow[1] = (Flow){AT_PASS, .next = self->starts[atom.value]};
        } else {
            flow[0] = (Flow){AT_CALL, .next = self->starts[atom.value]};
            flow[1] = (Flow){AT_BACK, .next = on};
        }
        break;
    case LINE_DEFINE:
        flow[0] = jump_to(is_karel ? past : site + 1);
        flow[1] = (Flow){.kind = AT_RETURN};
        break;
    case LINE_IF: flow[0] = test_flow(atom, on, past); break;
    case LINE_WHILE:
        flow[0] = (Flow){AT_LOOP, .next = site + 1};
        flow[1] = test_flow(atom, on, past);
        break;
    case LINE_REPEAT:
        flow[0] = (Flow){atom_is_counted(atom) ? AT_COUNT : AT_LOOP, .next = atom.value ? site + 1 : past,
                         .count = atom.value};
        flow[1] = (Flow){AT_PASS, .next = on};
        break;
    case LINE_HURRY: flow[0] = jump_to(on); break;
    case LINE_ELSE: flow[0] = jump_to(past); break;
    default: link_end(flow, site, atom, variant->atoms[atom.partner]);
    }
}

static void link_variant(Sieve *self, const Script *script, const Variant *variant)
{
    bool is_karel = script->analysis->karel;
    const Atom *atoms = variant->atoms;
    struct karel_code *tables = &self->walked.code.tables;
    make_room(self, variant->count + script->names.count);
    bool has_main = false;
    bool is_past_main = false;
    tables->nesting = 0;
    for (int i = 0; i < script->names.count; i++)
        self->starts[i] = 2 * variant->count;
    for (int i = 0; i < variant->count; i++) {
        if (atoms[i].kind == LINE_DEFINE) {
            self->starts[atoms[i].value] = 2 * i + 2;
            is_past_main = !is_karel;
        }
        has_main |= atoms[i].depth == 0 && !is_past_main && (atom_is_simple(atoms[i]) || atom_is_head(atoms[i]));
        /* A counter for each depth is more than is needed, and simpler than counting the loops. */
        self->sites[2 * i].loops = self->sites[2 * i + 1].loops = atoms[i].depth;
        tables->nesting = MAX(tables->nesting, atoms[i].depth + 1);
    }
    for (int i = 0; i < variant->count; i++)
        link_atom(self, variant, i, is_karel);
    self->flows[2 * variant->count] = jump_to(2 * variant->count + 1);
    self->flows[2 * variant->count + 1] = (Flow){.kind = AT_RETURN};
    bool runs_main = script->entry == NOWHERE || (has_main && script->prefers_main);
    tables->first_site = runs_main ? 0 : self->starts[script->entry];
}

static long long area_of(const World *world)
{
    return (long long)world->width * world->height;
}

static void charge(Sieve *self, Mesh *mesh, long long cost)
{
    mesh->cost += cost;
    *self->spent += cost;
}

static const Progress *run(Sieve *self, const Program *program, Mesh *mesh, Limits limits)
{
    machine_start(self->machine, program, mesh->world, limits);
    const Progress *progress = machine_run(self->machine, MOST_STEPS, NULL, NULL);
    charge(self, mesh, STEPS_A_RUN + area_of(mesh->world) / SQUARES_LOADED_A_STEP + progress->steps);
    return progress;
}

static void allow_steps(const Sieve *self, Mesh *mesh, long long steps, long long depth)
{
    Limits *limits = &mesh->limits;
    limits->max_steps = MIN(MAX(limits->max_steps, steps), self->rules.limits.max_steps);
    limits->max_depth = (int)MIN(MAX(limits->max_depth, depth), self->rules.limits.max_depth);
}

static void allow_for(Sieve *self, const Program *program, Mesh *mesh)
{
    Limits limits = {LONGEST_MODEL_RUN, self->rules.limits.max_depth, .ignores_interrupts = true};
    const Progress *progress = run(self, program, mesh, limits);
    Outcome outcome = progress->outcome;
    if (outcome != OUTCOME_STEP_LIMIT && outcome != OUTCOME_TOO_DEEP && outcome != OUTCOME_ENDLESS)
        allow_steps(self, mesh, SLOWNESS * progress->steps, progress->steps / 2);
}

void sieve_allow_for(Sieve *sieve, const Script *script)
{
    if (script->plain.flaws > 0)
        return;
    link_variant(sieve, script, &script->plain);
    ARRAY_EACH (Mesh, mesh, sieve->meshes)
        allow_for(sieve, &sieve->program, mesh);
}

void sieve_add(Sieve *sieve, const World *world, Goals goals, long long steps)
{
    Arena *arena = sieve->arena;
    Mesh mesh = {world_copy(arena, world), world_copy(arena, world), goals_copy(arena, goals),
                 .limits = {.ignores_interrupts = true}};
    long long area = area_of(world);
    allow_steps(sieve, &mesh, LEAST_STEPS + STEPS_A_SQUARE * area + SLOWNESS * steps,
                LEAST_DEPTH + CALLS_A_SQUARE * area);
    if (sieve->rules.solution_count > 0)
        allow_for(sieve, sieve->rules.solutions[0], &mesh);
    ARRAY_PUSH(arena, sieve->meshes, mesh);
}

/* A run that is past the usual limit may only be slow. It goes on while there is patience left, and shows by passing
 * that the limit was too low. */
static bool passes(Sieve *self, Mesh *mesh)
{
    Limits limits = mesh->limits;
    limits.max_steps += MIN(self->patience / PATIENT_SHARE, self->rules.limits.max_steps - limits.max_steps);
    const Progress *progress = run(self, &self->program, mesh, limits);
    self->patience -= MAX(progress->steps - mesh->limits.max_steps, 0);
    if (outcome_status(progress->outcome) != STATUS_SUCCESS)
        return false;
    machine_store(self->machine, mesh->left);
    charge(self, mesh, area_of(mesh->world) / SQUARES_COMPARED_A_STEP);
    if (!goal_met(mesh->goals, mesh->left))
        return false;
    allow_steps(self, mesh, progress->steps, 0);
    return true;
}

static void promote(Sieve *self, Mesh *mesh)
{
    mesh->refuted++;
    if (mesh == self->meshes.items || mesh->refuted * mesh[-1].cost <= mesh[-1].refuted * mesh->cost)
        return;
    Mesh better = *mesh;
    *mesh = mesh[-1];
    mesh[-1] = better;
}

bool sieve_passes(Sieve *sieve, const Script *script, const Variant *variant)
{
    link_variant(sieve, script, variant);
    ARRAY_EACH (Mesh, mesh, sieve->meshes)
        if (!passes(sieve, mesh)) {
            promote(sieve, mesh);
            return false;
        }
    return true;
}

static bool was_visited(const Sieve *self, int at)
{
    const unsigned *facing = self->walked.code.visits[2 * at].facing;
    return facing[0] || facing[1] || facing[2] || facing[3];
}

/* A test that said no has also decided on its block's end, or on the instruction that it skips. */
static void note_reached(const Sieve *self, const Variant *variant, bool *reached)
{
    for (int i = 0; i <= variant->count; i++)
        reached[i] = was_visited(self, i);
    for (int i = 0; i < variant->count; i++)
        if (variant->atoms[i].kind == LINE_DEFINE)
            reached[i] |= reached[i + 1];
        else if (reached[i] && !line_closes(variant->atoms[i].kind))
            reached[variant->atoms[i].partner] = true;
}

void sieve_find_reached(Sieve *sieve, const Script *script, const Variant *variant, bool *reached)
{
    link_variant(sieve, script, variant);
    int places = variant->count + 1;
    int fewest = places + 1;
    memset(reached, true, (size_t)places);
    ARRAY_EACH (Mesh, mesh, sieve->meshes) {
        memset(sieve->walked.code.visits, 0, sizeof(Visits) * 2 * (size_t)places);
        if (passes(sieve, mesh))
            continue;
        int visited = 0;
        for (int i = 0; i < places; i++)
            visited += was_visited(sieve, i);
        if (visited < fewest)
            note_reached(sieve, variant, reached);
        fewest = MIN(fewest, visited);
    }
}
