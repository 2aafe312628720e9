/* How much of a repaired program the pupil wrote. Counting edits would not tell: `OPAKUJ 9` for `DOKUD NENI ZED` is one
 * edit, and so is a missing last mark. So each line has a weight, of which the pupil gets what the edits left:
 *
 *     DOKUD NENI ZED    4, none of it if the pupil had OPAKUJ there
 *       POLOZ           2, and half of it in a loop that the pupil did not think of
 *       KROK            2
 *     KONEC             1
 *     POLOZ             2
 *
 * That makes 5 of 11 for the count, and 9 of 11 for the mark. First the program is stripped of all that it does not
 * need, so that padding earns nothing; and the lines of the starting text are left out. */
#include "tools/school/repair/parts.h"

enum {
    END_WEIGHT = 1,
    STATEMENT_WEIGHT = 2,
    HEAD_WEIGHT = 4, /* the word, and its count or condition */
    STEPS_TO_STRIP = 3000000,
    LONGEST_PADDING = 16, /* in statements, which are needless only together */
};

typedef struct {
    const Script *script;
    Sieve *sieve;
    Variant kept, trial, half_way;
    long long cost; /* of making the trials; the sieve counts that of running them */
} Stripper;

static bool is_pupils(const Script *script, Atom atom)
{
    return atom.origin != NOWHERE && !atom.moved && atom_equal(atom, script->plain.atoms[atom.origin]);
}

static bool keep_if_right(Stripper *self, const Variant *from, Edit edit)
{
    edit_make(&edit, self->script, from, &self->trial);
    self->cost += from->count;
    if (self->trial.flaws > 0 || !sieve_passes(self->sieve, self->script, &self->trial))
        return false;
    Variant longer = self->kept;
    self->kept = self->trial;
    self->trial = longer;
    return true;
}

/* Takes away something needless that starts there: a run of statements, a block round some, or a statement together
 * with a later one that undoes it. */
static bool strip_at(Stripper *self, int at)
{
    const Variant *kept = &self->kept;
    Atom atom = kept->atoms[at];
    if (!is_pupils(self->script, atom))
        return false;
    int to = at;
    for (int i = 0; i < LONGEST_PADDING && (to = variant_after(kept, to)) != NOWHERE; i++)
        if (keep_if_right(self, kept, (Edit){REPAIR_REMOVE, at, to - at, .to = at}))
            return true;
    Edit removal = {REPAIR_REMOVE, at, 1, .to = at};
    if (atom_is_head(atom) && line_closes(kept->atoms[atom.partner].kind))
        return keep_if_right(self, kept, (Edit){REPAIR_UNWRAP, at, 1, .to = atom.partner});
    if (atom.kind == LINE_DEFINE)
        return false;
    if (keep_if_right(self, kept, removal))
        return true;
    edit_make(&removal, self->script, kept, &self->half_way);
    for (int i = at + 1; i < MIN(self->half_way.count, at + LONGEST_PADDING); i++)
        if (atom_is_simple(self->half_way.atoms[i]) && is_pupils(self->script, self->half_way.atoms[i]) &&
            keep_if_right(self, &self->half_way, (Edit){REPAIR_REMOVE, i, 1, .to = i}))
            return true;
    return false;
}

/* Returns how many of the atoms, from the first, are known to be needed. */
static int strip(Stripper *self, const long long *spent)
{
    long long until = *spent + STEPS_TO_STRIP;
    int examined = 0;
    for (int before = self->kept.count + 1; self->kept.count < before;) {
        before = self->kept.count;
        for (int at = 0; at < self->kept.count;) {
            if (*spent + self->cost > until)
                return examined;
            at += !strip_at(self, at);
            examined = MAX(examined, at);
        }
    }
    return examined;
}

static int calls_of(const Variant *variant, int procedure)
{
    int calls = 0;
    for (int i = 0; i < variant->count; i++)
        calls += variant->atoms[i].kind == LINE_NAME && variant->atoms[i].value == procedure;
    return calls;
}

/* Pupils carry their procedures from task to task, so those that nothing calls are left out. */
static int statements_in_use(const Variant *variant)
{
    int count = 0;
    bool is_used = true;
    for (const Atom *atom = variant->atoms; atom < variant->atoms + variant->count; atom++)
        if (atom->kind == LINE_DEFINE)
            is_used = calls_of(variant, atom->value) > 0;
        else if (atom->kind == LINE_END && atom->partner != NOWHERE)
            is_used |= variant->atoms[atom->partner].kind == LINE_DEFINE;
        else
            count += is_used && (atom_is_simple(*atom) || atom_is_head(*atom));
    return count;
}

/* A procedure that is used once saves no line, so naming it adds none either. */
static int weight_of(const Script *script, const Variant *variant, Atom atom)
{
    LineKind block = line_closes(atom.kind) ? variant->atoms[atom.partner].kind : atom.kind;
    bool is_only_form =
        block == LINE_DEFINE || block == LINE_HURRY || (atom.kind == LINE_NAME && calls_of(variant, atom.value) == 1);
    if (is_only_form)
        return is_pupils(script, atom) ? 0 : STATEMENT_WEIGHT;
    if (atom.kind == LINE_END)
        return END_WEIGHT;
    return atom_is_head(atom) && script->analysis->karel ? HEAD_WEIGHT : STATEMENT_WEIGHT;
}

/* Whether the pupil had this block, perhaps with another count or condition, or with KDYZ or a bare OPAKUJ for DOKUD.
 */
static bool is_akin(const Script *script, Atom atom)
{
    if (atom.origin == NOWHERE || atom_is_simple(atom))
        return false;
    Atom old = script->plain.atoms[atom.origin];
    if (role_has_condition(old.kind) && role_has_condition(atom.kind))
        return old.kind == atom.kind || old.value == atom.value;
    return old.kind == atom.kind || (old.kind == LINE_REPEAT && old.value == FOREVER);
}

static int credit_for(const Script *script, Atom atom, int weight)
{
    if (is_pupils(script, atom))
        return weight;
    bool only_moved = atom.origin != NOWHERE && atom_equal(atom, script->plain.atoms[atom.origin]);
    return only_moved || is_akin(script, atom) ? weight / 2 : 0;
}

/* Each of the start's atoms accounts for one of the pupil's. The names of procedures may be translated. */
static bool take_from_start(const Script *script, Atom atom, Variant *start)
{
    for (int i = 0; atom.origin != NOWHERE && i < start->count; i++) {
        Atom old = script->plain.atoms[atom.origin];
        bool has_name = old.kind == LINE_NAME || old.kind == LINE_DEFINE;
        if (has_name ? old.kind == start->atoms[i].kind : atom_equal(old, start->atoms[i])) {
            start->atoms[i] = start->atoms[--start->count];
            return true;
        }
    }
    return false;
}

static Variant copy_of(Arena *arena, const Variant *variant)
{
    return variant_copy(ARENA_NEW(arena, Atom, variant->count), variant);
}

static void weigh(Repaired *repaired, const Script *script, const Variant *variant, int examined, Variant *start)
{
    int new_loop_end = 0;
    for (int i = 0; i < variant->count; i++) {
        Atom atom = variant->atoms[i];
        int weight = weight_of(script, variant, atom);
        int credit = credit_for(script, atom, weight);
        if (take_from_start(script, atom, start) || i >= examined) {
            repaired->whole += weight - credit;
        } else {
            repaired->whole += weight;
            repaired->written += i < new_loop_end ? credit / 2 : credit;
        }
        if (line_is_loop(atom.kind) && credit == 0)
            new_loop_end = MAX(new_loop_end, atom.partner);
    }
}

void share_count(Repaired *repaired, const Script *script, const Variant *variant, const Variant *start, Sieve *sieve,
                 const long long *spent)
{
    Arena *arena = arena_new();
    Stripper stripper = {script, sieve, copy_of(arena, variant), copy_of(arena, variant), copy_of(arena, variant), 0};
    int examined = strip(&stripper, spent);
    Variant unclaimed = copy_of(arena, start);
    weigh(repaired, script, &stripper.kept, examined, &unclaimed);
    repaired->is_mostly_needless = 2 * statements_in_use(&stripper.kept) < statements_in_use(&script->plain);

    /* A fix costs half a statement, and all of it if the error was the starting text's own. A line too many costs
     * as much as one too few. */
    int given_errors = start->flaws;
    ARRAY_EACH (const RepairEdit, edit, repaired->edits) {
        if (edit->kind == REPAIR_FIX)
            repaired->written -= given_errors-- > 0 ? HEAD_WEIGHT : STATEMENT_WEIGHT / 2;
        else if (edit->kind == REPAIR_REMOVE || edit->kind == REPAIR_UNWRAP)
            repaired->written -= STATEMENT_WEIGHT;
    }
    repaired->written = MAX(repaired->written, 0);
    repaired->whole = MAX(repaired->whole, repaired->written + 1);
    arena_free(arena);
}
