/* A run costs well under a microsecond, so the search simply tries every edit, then every two, then every three, until
 * its budget is spent. Three things keep that small:
 *
 * - A variant is first run in the sieve's few worlds. Only a survivor is written out and gets the whole check, and the
 *   world that it fails in there joins the sieve.
 * - Edits are made from the top of the program down, so a pair is tried in one order; and the last must touch what the
 *   failing run reached.
 * - Among so many edits, those that undo likely slips are tried first, by the sum of their oddness.
 *
 * The editor's fixes change the text, and may change how all of it is read. So they come first: each makes a new start,
 * from which the other edits are tried.
 *
 * All that the search has come to is in the RepairSearch, so that it can stop after any variant. */
#include "tools/school/repair/parts.h"

enum {
    BUDGET = 26000000,              /* steps, and other work at what it costs beside them */
    BUDGET_FOR_ONE_EDIT = 48000000, /* enough for every block round every run of 60 statements */
    LONGEST_PROMISED = 180,         /* the atoms that those can have */
    TRIAL_SPEED = 4,                /* beside the sieve, since a check's program is optimised */
    STEPS_A_SLICE = 100000,
    STEPS_A_VARIANT = 5,
    STEPS_AN_ATOM = 2,
    STEPS_A_CHECK = 5000,
    STEPS_A_BYTE = 20, /* of text that is read */
    LONGEST_TEXT = 100000,
    MOST_STARTS = 24,
};

/* The pupil's text after some of the editor's fixes. */
typedef struct Start {
    Script script;
    Vocabulary vocabulary;
    int fixes;
    const struct Start *before; /* the last of them */
    Repair fix;
} Start;

/* A variant on the way, and the edits that are tried on it. */
typedef struct {
    Variant variant;
    bool *reached;
    Lister lister;
    Edit edit;
} Rung;

struct RepairSearch {
    Arena *arena;
    const Exercise *exercise;
    Checker *checker;
    FrontOptions front;
    int most_edits;
    long long spent;
    Sieve *sieve;
    ARRAY(Start *) starts; /* by their fixes */

    /* The round: all ways to make so many edits, fixes included, from that start, with exactly that oddness. */
    int edits, start, oddness;
    Rung rungs[DEEPEST_SEARCH + 1];
    int height; /* of the rung whose edits are being tried; NOWHERE between rounds */

    Setup *setup; /* of the survivor that is being checked, or NULL */
    Check *check;
    bool over, is_needless;
    const Repaired *found;
};

static Source *source_like(Arena *arena, const Source *model, const char *text)
{
    Source *source = ARENA_NEW(arena, Source, 1);
    *source = *model;
    source->text = text;
    source->end = strchr(text, '\0');
    source->as_saved = NULL;
    return source;
}

static void add_start(RepairSearch *self, const Source *source, const Start *before, Repair fix)
{
    self->spent += STEPS_A_BYTE * (source->end - source->text);
    Start *start = ARENA_NEW(self->arena, Start, 1);
    *start = (Start){script_read(self->arena, source, self->front), .before = before, .fix = fix};
    start->fixes = before ? before->fixes + 1 : 0;
    start->vocabulary = vocabulary_of(self->arena, &start->script, self->exercise);
    if (start->script.plain.count < MOST_ATOMS)
        ARRAY_PUSH(self->arena, self->starts, start);
}

/* Only the first problem is fixed, an error before any warning. The next is then the first of the new start. */
static void add_fixed_starts(RepairSearch *self, const Start *start)
{
    const Analysis *analysis = start->script.analysis;
    Problems problems = edit_problems(analysis);
    const Problem *first = NULL;
    ARRAY_EACH (const Problem, problem, problems)
        if (problem->repairs.count > 0 && (!first || problem->diagnostic->severity < first->diagnostic->severity))
            first = problem;
    for (int i = 0; first && i < first->repairs.count && self->starts.count < MOST_STARTS; i++) {
        Repair fix = first->repairs.items[i];
        const char *text = edit_apply(self->arena, analysis->source, &fix.change, 1);
        add_start(self, source_like(self->arena, analysis->source, text), start, fix);
    }
}

static void release(void *search)
{
    RepairSearch *self = search;
    if (self->setup)
        setup_free(self->setup);
    self->setup = NULL;
}

static bool can_be_repaired(const Exercise *exercise, const Source *source, FrontOptions front)
{
    const ProgramLanguage *language = front_language(front, source->name);
    return exercise_language(exercise)->has_tree && (!language || language->has_tree) &&
           source->end - source->text <= LONGEST_TEXT;
}

static void prepare(RepairSearch *self)
{
    for (int i = 0; i < self->starts.count && self->starts.items[i]->fixes < self->most_edits; i++)
        add_fixed_starts(self, self->starts.items[i]);
    self->sieve = sieve_new(self->arena, self->exercise->language, checker_rules(self->checker), &self->spent);
    ARRAY_EACH (const Task, task, self->exercise->tasks)
        sieve_add(self->sieve, task->world, task->goals, self->exercise->settings.par_time);
    int room = 0;
    ARRAY_EACH (Start *, start, self->starts)
        room = MAX(room, (*start)->script.plain.count + MOST_NEW_ATOMS + 1);
    for (Rung *rung = self->rungs; rung <= self->rungs + DEEPEST_SEARCH; rung++) {
        rung->variant.atoms = ARENA_NEW(self->arena, Atom, room);
        rung->reached = ARENA_NEW(self->arena, bool, room);
        rung->lister = (Lister){self->arena, .variant = &rung->variant};
    }
    sieve_allow_for(self->sieve, &self->starts.items[self->starts.count - 1]->script);
}

RepairSearch *repair_start(Arena *arena, const Exercise *exercise, Checker *checker, const Source *source,
                           FrontOptions front, int most_edits)
{
    RepairSearch *self = ARENA_NEW(arena, RepairSearch, 1);
    *self = (RepairSearch){arena, exercise, checker, front, most_edits, .edits = NOWHERE, .height = NOWHERE};
    arena_defer(arena, release, self);
    if (can_be_repaired(exercise, source, front))
        add_start(self, source, NULL, (Repair){0});
    self->over =
        self->starts.count == 0 || edit_tree(self->starts.items[0]->script.analysis)->language != exercise->language;
    if (!self->over)
        prepare(self);
    return self;
}

static const Start *current_start(const RepairSearch *self)
{
    return self->starts.items[self->start];
}

/* The edits of this round that are no fixes. */
static int round_height(const RepairSearch *self)
{
    return self->edits - current_start(self)->fixes;
}

static long long steps_left(const RepairSearch *self)
{
    bool is_promised = self->edits <= 1 && self->starts.items[0]->script.plain.count <= LONGEST_PROMISED;
    return (is_promised ? BUDGET_FOR_ONE_EDIT : BUDGET) - self->spent;
}

/* Where in the pupil's own text a position in a start's comes from. */
static Span pupils_place(const Start *start, int position)
{
    for (; start->before; start = start->before) {
        Change change = start->fix.change;
        int end = change.range.start + (int)strlen(change.text);
        position = position >= end ? position - end + change.range.end : MIN(position, change.range.start);
    }
    const Source *source = start->script.analysis->source;
    return analysis_point(start->script.analysis, MIN(position, (int)(source->end - source->text) - 1));
}

static void describe_fixes(Arena *arena, const Start *start, Repaired *repaired)
{
    if (!start->before)
        return;
    describe_fixes(arena, start->before, repaired);
    int line = span_line(pupils_place(start->before, start->fix.change.range.start));
    const char *sentence = arena_printf(arena, _("Line %d: %s."), line, start->fix.label);
    ARRAY_PUSH(arena, repaired->edits, (RepairEdit){REPAIR_FIX, line, .sentence = sentence});
}

/* For each of the start's atoms; and at least one. */
static const int *pupils_lines(Arena *arena, const Start *start)
{
    const Script *script = &start->script;
    int *lines = ARENA_NEW(arena, int, script->plain.count + 1);
    const char *counted = pupils_place(start, 0).source->text;
    int line = lines[0] = 1;
    for (int i = 0; i < script->plain.count; i++) {
        for (Span place = pupils_place(start, range_of(script->places[i]).start); counted < place.start; counted++)
            line += *counted == '\n';
        lines[i] = line;
    }
    return lines;
}

static bool adds_or_removes_turn(const Rung *rung)
{
    const Edit *edit = &rung->edit;
    Atom atom = edit->kind == REPAIR_REMOVE ? rung->variant.atoms[edit->at] : edit->atom;
    bool is_turn = atom.kind == LINE_ACTION && atom.value == ACTION_TURN_LEFT;
    return is_turn && (edit->kind == REPAIR_ADD || edit->kind == REPAIR_REMOVE);
}

static void describe(RepairSearch *self, Repaired *repaired)
{
    const Start *start = current_start(self);
    const int *lines = pupils_lines(self->arena, start);
    describe_fixes(self->arena, start, repaired);
    repaired->only_adds_or_moves = true;
    for (const Rung *rung = self->rungs; rung < self->rungs + round_height(self); rung++) {
        RepairEdit edit = edit_describe(self->arena, &rung->edit, &start->script, &rung->variant, lines);
        edit.is_same_turn = rung > self->rungs && rung[-1].edit.at == rung->edit.at && adds_or_removes_turn(rung - 1) &&
                            adds_or_removes_turn(rung);
        repaired->only_adds_or_moves &= edit.kind <= REPAIR_END;
        ARRAY_PUSH(self->arena, repaired->edits, edit);
    }
}

static const char *with_line_ends(Arena *arena, const Source *source)
{
    Stream out = {0};
    for (Span line = {0}; source_next_line(source, &line);)
        stream_printf(&out, "%.*s%s", span_length(line), line.start, *line.end ? source->line_end : "");
    return stream_close(&out, arena);
}

/* The pupil began with the starting text that leaves the least share. */
static void accept(RepairSearch *self)
{
    Arena *arena = self->arena;
    const Source *checked = self->setup->program.source;
    Source *source = source_like(arena, checked, arena_text(arena, checked->text));
    source->as_saved = with_line_ends(arena, source);
    Repaired described = {.source = source};
    describe(self, &described);
    const Variant *variant = &self->rungs[round_height(self)].variant;
    Texts starts = exercise_starting_texts(arena, self->exercise, exercise_language(self->exercise));
    ARRAY_EACH (const char *, given, starts) {
        Script start = script_read(arena, source_like(arena, source, *given), self->front);
        Repaired *next = (Repaired *)arena_copy(arena, &described, sizeof described);
        share_count(next, &current_start(self)->script, variant, &start.plain, self->sieve, &self->spent);
        if (!self->found || next->written * self->found->whole < self->found->written * next->whole)
            self->found = next;
    }
}

static void start_check(RepairSearch *self, const Variant *variant)
{
    const Script *script = &current_start(self)->script;
    Setup *setup = self->setup = setup_new();
    const Source *source =
        source_like(setup->arena, script->analysis->source, script_write(setup->arena, script, variant));
    self->spent += STEPS_A_CHECK + STEPS_A_BYTE * (source->end - source->text);
    Tree *tree = front_parse(source, self->front, &setup->diagnostics);
    compile_note_tree(tree, false, setup);
    self->check = setup->diagnostics.errors ? NULL : check_start(self->checker, setup, tree);
    if (self->check && self->check->unmet.count == 0)
        check_hurry(self->check, steps_left(self));
    else
        release(self);
}

static void continue_check(RepairSearch *self)
{
    const Check *check = self->check;
    if (!check_continue(self->check, 0))
        return;
    const Finding *failure = check_first_failure(check);
    self->spent += check->cost / TRIAL_SPEED;
    self->over = check->right || check->fault.errors;
    self->is_needless = check->right && self->edits == 0;
    if (check->right && self->edits > 0)
        accept(self);
    if (!self->over && failure->counterexample) {
        sieve_add(self->sieve, failure->world, failure->goals, 0);
        sieve_allow_for(self->sieve, &current_start(self)->script);
    }
    release(self);
}

/* Only a quick look, which spares most checks of a program that passes every world and lacks something else. */
static bool may_meet_requirements(const ExerciseSettings *settings, const Variant *variant)
{
    bool has[CONSTRUCT_COUNT] = {0};
    int memory = 0;
    for (const Atom *atom = variant->atoms; atom < variant->atoms + variant->count; atom++) {
        memory += atom_is_simple(*atom) || atom_is_head(*atom);
        has[CONSTRUCT_LOOP] |= line_is_loop(atom->kind);
        has[CONSTRUCT_PROCEDURE] |= atom->kind == LINE_DEFINE;
        has[CONSTRUCT_RECURSION] |= atom->kind == LINE_NAME;
        has[CONSTRUCT_CONDITION] |= role_has_condition(atom->kind);
    }
    for (int i = 0; i < CONSTRUCT_COUNT; i++)
        if (settings->must_use[i] && !has[i])
            return false;
    return !settings->max_memory || memory <= settings->max_memory;
}

/* Begins to try the edits of a variant: those from that place on, with so much oddness left to spend. */
static void climb(RepairSearch *self, int height, int first, int oddness)
{
    const Start *start = current_start(self);
    Rung *rung = &self->rungs[height];
    Lister *lister = &rung->lister;
    int edits_left = round_height(self) - height;
    lister->script = &start->script;
    lister->vocabulary = &start->vocabulary;
    lister->first = first;
    lister->last = rung->variant.count;
    lister->reached = NULL;
    lister->least_oddness = oddness - MOST_ODDNESS * (edits_left - 1);
    lister->most_oddness = oddness;
    if (rung->variant.flaws == 0) {
        sieve_find_reached(self->sieve, &start->script, &rung->variant, rung->reached);
        while (lister->last > 0 && !rung->reached[lister->last])
            lister->last--;
        lister->reached = edits_left == 1 ? rung->reached : NULL;
    }
    lister_rewind(lister);
    self->height = height;
}

static void arrive(RepairSearch *self, int height, int first, int oddness)
{
    const Variant *variant = &self->rungs[height].variant;
    int edits_left = round_height(self) - height;
    self->spent += STEPS_A_VARIANT + STEPS_AN_ATOM * variant->count;
    if (variant->unknown > edits_left || (variant->flaws > 0 && edits_left == 0))
        return;
    if (edits_left > 0)
        climb(self, height, first, oddness);
    else if (sieve_passes(self->sieve, &current_start(self)->script, variant) &&
             may_meet_requirements(&self->exercise->settings, variant))
        start_check(self, variant);
}

static void try_next_edit(RepairSearch *self)
{
    Rung *rung = &self->rungs[self->height];
    const Edit *edit = lister_next(&rung->lister);
    if (!edit) {
        self->height--;
        return;
    }
    rung->edit = *edit;
    Variant *result = &rung[1].variant;
    edit_make(edit, rung->lister.script, &rung->variant, result);
    /* Flaws are mended first, wherever they are. */
    int first = rung->variant.flaws > 0 ? 0 : MIN(edit->at, edit->to);
    if (result->flaws == 0 || result->flaws < rung->variant.flaws)
        arrive(self, self->height + 1, first, rung->lister.most_oddness - lister_oddness(&rung->lister));
    else
        self->spent += STEPS_A_VARIANT + result->count;
}

/* Of as many edits, the more of them are fixes the better; and of the fixes, the editor's first. */
static int next_start(const RepairSearch *self, int fixes, int after)
{
    for (; fixes >= MAX(self->edits - DEEPEST_SEARCH, 0); fixes--, after = NOWHERE)
        for (int i = after + 1; i < self->starts.count; i++)
            if (self->starts.items[i]->fixes == fixes)
                return i;
    return NOWHERE;
}

static void start_round(RepairSearch *self)
{
    if (self->edits == NOWHERE || ++self->oddness > MOST_ODDNESS * round_height(self)) {
        self->oddness = 0;
        self->start = self->edits == NOWHERE ? NOWHERE : next_start(self, current_start(self)->fixes, self->start);
    }
    if (self->start == NOWHERE) {
        self->edits++;
        self->start = next_start(self, self->edits, NOWHERE);
    }
    self->over = self->start == NOWHERE || self->edits > self->most_edits;
    if (self->over)
        return;
    self->rungs[0].variant = variant_copy(self->rungs[0].variant.atoms, &current_start(self)->script.plain);
    arrive(self, 0, 0, self->oddness);
}

static void work_a_slice(RepairSearch *self)
{
    if (self->setup) {
        continue_check(self);
        return;
    }
    for (long long until = self->spent + STEPS_A_SLICE; !self->over && !self->setup && self->spent < until;)
        if (steps_left(self) <= 0)
            self->over = true;
        else if (self->height == NOWHERE)
            start_round(self);
        else
            try_next_edit(self);
}

bool repair_continue(RepairSearch *search, double seconds)
{
    for (double deadline = system_seconds() + seconds; !search->over;) {
        work_a_slice(search);
        if (system_interrupted() && !checker_rules(search->checker).limits.ignores_interrupts)
            search->over = true;
        if (system_seconds() > deadline)
            break;
    }
    return search->over;
}

const Repaired *repair_found(const RepairSearch *search)
{
    return search->found;
}

bool repair_is_needless(const RepairSearch *search)
{
    return search->is_needless;
}
