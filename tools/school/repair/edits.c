/* The edits come in families. The first repair that is found is the one that is given, so the order of `families` is
 * the teacher's preference: what is not needed goes, rather than being undone by an addition; a line that is nearly
 * right is put right; and a line is added before another is rewritten. Within a family the earlier place wins. */
#include "tools/school/repair/parts.h"

#include "compiler/front/robotin_syntax.h"

enum { LARGEST_USUAL_COUNT = 4, LEAST_ODD_COUNTS = 12, MOST_ODD_COUNTS = 30, LARGEST_RARE_COUNT = 100 };

static void add_word(Arena *arena, Vocabulary *all, WordClass class, LineKind kind, int value, bool negated)
{
    ARRAY_PUSH(arena, all->classes[class], (Atom){kind, negated, .value = value, .origin = NOWHERE});
}

static bool asks_about(const Script *script, int sense)
{
    for (const Atom *atom = script->plain.atoms; atom < script->plain.atoms + script->plain.count; atom++)
        if (role_has_condition(atom->kind) && atom->value == sense)
            return true;
    return false;
}

static void add_karel_words(Arena *arena, Vocabulary *all, const Script *script, int longest_side)
{
#define ACTION(constant, ...) constant,
    static const Action actions[] = {ACTION_TABLE(ACTION, NO_ROW, ACTION)};
    static const Sense senses[] = {SENSE_TABLE(ACTION, NO_ROW, ACTION)};
    for (int i = 0; i < COUNT_OF(actions); i++)
        add_word(arena, all, actions[i] == ACTION_STOP ? WORDS_ODD : WORDS_USUAL, LINE_ACTION, (int)actions[i], false);
    int odd_counts = MIN(MAX(longest_side, LEAST_ODD_COUNTS), MOST_ODD_COUNTS);
    for (int count = 2; count <= LARGEST_RARE_COUNT; count++) {
        WordClass class = count <= odd_counts ? WORDS_ODD : WORDS_RARE;
        add_word(arena, all, count <= LARGEST_USUAL_COUNT ? WORDS_USUAL : class, LINE_REPEAT, count, false);
    }
    for (int i = 0; i < 2 * COUNT_OF(senses); i++) {
        int sense = (int)senses[i / 2];
        bool is_usual = sense == SENSE_WALL || sense == SENSE_MARK || asks_about(script, sense);
        add_word(arena, all, is_usual ? WORDS_USUAL : WORDS_ODD, LINE_IF, sense, i % 2);
        add_word(arena, all, is_usual ? WORDS_USUAL : WORDS_ODD, LINE_WHILE, sense, i % 2);
        add_word(arena, all, WORDS_ODD, LINE_UNTIL, sense, i % 2);
    }
    add_word(arena, all, WORDS_ODD, LINE_REPEAT, FOREVER, false);
    add_word(arena, all, WORDS_USUAL, LINE_END, 0, false);
    add_word(arena, all, WORDS_ODD, LINE_ELSE, 0, false);
}

static void add_robotin_words(Arena *arena, Vocabulary *all)
{
#define ROBOTIN_ACTION(constant, ...) add_word(arena, all, WORDS_USUAL, LINE_ACTION, constant, false);
#define ROBOTIN_SENSE(constant, ...)                             \
    add_word(arena, all, WORDS_USUAL, LINE_IF, constant, false); \
    add_word(arena, all, WORDS_USUAL, LINE_IF, constant, true);
    ACTION_TABLE(NO_ROW, ROBOTIN_ACTION, ROBOTIN_ACTION)
    SENSE_TABLE(NO_ROW, ROBOTIN_SENSE, ROBOTIN_SENSE)
}

static void keep_to_taught(Vocabulary *all, const Script *script)
{
    for (int class = 0; class < COUNT_OF(all->classes); class ++) {
        int kept = 0;
        ARRAY_EACH (const Atom, word, all->classes[class])
            if (script_may_use(script, *word))
                all->classes[class].items[kept++] = *word;
        all->classes[class].count = kept;
    }
}

Vocabulary vocabulary_of(Arena *arena, const Script *script, const Exercise *exercise)
{
    Vocabulary all = {0};
    int longest_side = 0;
    ARRAY_EACH (const Task, task, exercise->tasks)
        longest_side = MAX(longest_side, MAX(task->world->width, task->world->height));
    if (script->analysis->karel)
        add_karel_words(arena, &all, script, longest_side);
    else
        add_robotin_words(arena, &all);
    keep_to_taught(&all, script);
    for (int i = 0; i < script->names.count; i++)
        add_word(arena, &all, WORDS_USUAL, LINE_NAME, i, false);
    return all;
}

static bool is_reached(const Lister *self, int at)
{
    return !self->reached || self->reached[at];
}

static void offer(Lister *self, Edit edit)
{
    ARRAY_PUSH(self->arena, self->listed, edit);
}

static void offer_removal(Lister *self, int at, int count)
{
    offer(self, (Edit){REPAIR_REMOVE, at, count, .to = at});
}

/* Whether it can be added or removed alone, with every block still ended. */
static bool stands_alone(const Lister *self, Atom atom)
{
    return atom_is_simple(atom) || atom.kind == LINE_ELSE || (atom.kind == LINE_IF && !self->script->analysis->karel);
}

/* In Robotín a label ends the subroutine before it. */
static bool ends_procedure(const Lister *self, int at)
{
    const Atom *atoms = self->variant->atoms;
    return self->script->analysis->karel ? line_closes(atoms[at].kind) && atoms[atoms[at].partner].kind == LINE_DEFINE
                                         : atoms[at].kind == LINE_DEFINE;
}

/* Putting it before that place gives the same program as at an earlier one; or, between two of Karel's procedures, the
 * same as below them. */
static bool is_needless_place(const Lister *self, int at, Atom atom)
{
    const Atom *atoms = self->variant->atoms;
    if (at > 0 && atom_equal(atoms[at - 1], atom) && (stands_alone(self, atom) || line_closes(atom.kind)))
        return true;
    if (at == self->variant->count || atoms[at].kind != LINE_DEFINE || !self->script->analysis->karel)
        return false;
    return !role_outdents(atom.kind) && (at == 0 || ends_procedure(self, at - 1));
}

static void list_removals(Lister *self, int at, const Atoms *words)
{
    (void)words;
    int after = variant_after(self->variant, at);
    if (stands_alone(self, self->variant->atoms[at]))
        offer_removal(self, at, 1);
    if (after > at + 1)
        offer_removal(self, at, after - at);
}

static void list_unwraps(Lister *self, int at, const Atoms *words)
{
    (void)words;
    Atom head = self->variant->atoms[at];
    if (atom_is_head(head) && line_closes(self->variant->atoms[head.partner].kind) && !stands_alone(self, head))
        offer(self, (Edit){REPAIR_UNWRAP, at, 1, .to = head.partner});
}

/* What it is to write the word in place of the atom; REPAIR_FIX if that would leave a block unpaired. */
static RepairKind kind_of_change(const Lister *self, Atom atom, Atom word)
{
    if (atom.kind == word.kind && !atom_is_simple(atom))
        return atom.kind == LINE_REPEAT ? REPAIR_COUNT : REPAIR_CONDITION;
    if (line_closes(atom.kind) && line_closes(word.kind))
        return REPAIR_CONDITION;
    if (stands_alone(self, atom) && stands_alone(self, word))
        return REPAIR_REPLACE;
    return atom_is_head(atom) && atom_is_head(word) ? REPAIR_BLOCK : REPAIR_FIX;
}

/* Those that keep the atom's condition, or only turn it round, come first. */
static void list_changes(Lister *self, int at, const Atoms *words, RepairKind one, RepairKind other)
{
    Atom atom = self->variant->atoms[at];
    for (int keeps_value = 1; keeps_value >= 0; keeps_value--)
        ARRAY_EACH (const Atom, word, *words) {
            if ((word->value == atom.value) != keeps_value || atom_equal(*word, atom))
                continue;
            RepairKind kind = kind_of_change(self, atom, *word);
            if (kind == one || kind == other)
                offer(self, (Edit){kind, at, 1, at, .atom = *word});
        }
}

static void list_operands(Lister *self, int at, const Atoms *words)
{
    Atom atom = self->variant->atoms[at];
    if (atom.kind == LINE_REPEAT || role_has_condition(atom.kind))
        list_changes(self, at, words, REPAIR_COUNT, REPAIR_CONDITION);
}

/* A condition may be the wrong way round; and however large a count is, it may be a little off. */
static void list_near_operands(Lister *self, int at, const Atoms *words)
{
    (void)words;
    static const int changes[] = {1, -1, 2, -2};
    Atom atom = self->variant->atoms[at];
    if (role_has_condition(atom.kind))
        offer(self, (Edit){REPAIR_CONDITION, at, 1, at, .atom = {atom.kind, !atom.negated, .value = atom.value}});
    for (int i = 0; i < COUNT_OF(changes) && atom_is_counted(atom); i++) {
        long long count = (long long)atom.value + changes[i];
        if (count > 0 && count <= MOST_REPEATS)
            offer(self, (Edit){REPAIR_COUNT, at, 1, at, .atom = {LINE_REPEAT, .value = (int)count}});
    }
}

static void list_blocks(Lister *self, int at, const Atoms *words)
{
    if (atom_is_head(self->variant->atoms[at]))
        list_changes(self, at, words, REPAIR_BLOCK, REPAIR_BLOCK);
}

static void list_replacements(Lister *self, int at, const Atoms *words)
{
    Atom atom = self->variant->atoms[at];
    if (stands_alone(self, atom))
        list_changes(self, at, words, REPAIR_REPLACE, REPAIR_REPLACE);
    else if (atom.kind == LINE_END && line_is_loop(self->variant->atoms[atom.partner].kind))
        list_changes(self, at, words, REPAIR_CONDITION, REPAIR_CONDITION);
}

static void list_additions(Lister *self, int at, const Atoms *words)
{
    ARRAY_EACH (const Atom, word, *words) {
        bool may_help = is_reached(self, at) || word->kind == LINE_ELSE; /* which opens lines that were skipped */
        if (may_help && stands_alone(self, *word) && !is_needless_place(self, at, *word))
            offer(self, (Edit){REPAIR_ADD, at, 0, at, .atom = *word});
    }
}

/* A program that is all procedures lacks a call, though moving an end would turn a body into the main program too. */
static void list_first_calls(Lister *self, int at, const Atoms *words)
{
    const Variant *variant = self->variant;
    if (at < variant->count || !self->script->analysis->karel)
        return;
    for (int top = 0; top < variant->count; top = variant->atoms[top].partner + 1)
        if (variant->atoms[top].kind != LINE_DEFINE)
            return;
    ARRAY_EACH (const Atom, word, *words)
        if (word->kind == LINE_NAME)
            offer(self, (Edit){REPAIR_ADD, at, 0, at, .atom = *word});
}

/* A block is a statement too, and the one that is missing after a loop is mostly one that is inside it. */
static void list_copies(Lister *self, int at, const Atoms *words)
{
    (void)words;
    const Atom *atoms = self->variant->atoms;
    for (int from = 0; from < self->variant->count; from++) {
        int copied = variant_after(self->variant, from) - from;
        if (copied > 1 && copied <= LONGEST_COPY && atoms[from].origin != NOWHERE &&
            !is_needless_place(self, at, atoms[from]))
            offer(self, (Edit){REPAIR_ADD, at, 0, at, atoms[from], from, copied});
    }
}

/* The nearest places first. */
static void offer_moves(Lister *self, int at, int count)
{
    const Variant *variant = self->variant;
    if (count == 1 && at > self->first && atom_equal(variant->atoms[at - 1], variant->atoms[at]))
        return;
    /* Then blocks that were reached may get other ends. */
    bool pairs_anew = count == 1 && self->script->analysis->karel && !atom_is_simple(variant->atoms[at]);
    for (int far = 1; at - far >= self->first || at + count + far <= variant->count; far++) {
        int places[] = {at + count + far, at - far};
        for (int i = 0; i < COUNT_OF(places); i++) {
            int to = places[i];
            if (to < self->first || to > variant->count || MIN(at, to) > self->last)
                continue;
            bool is_needless = count == 1 && is_needless_place(self, to, variant->atoms[at]);
            if (!is_needless && (pairs_anew || is_reached(self, at) || is_reached(self, to)))
                offer(self, (Edit){REPAIR_MOVE, at, count, .to = to});
        }
    }
}

static void list_end_moves(Lister *self, int at, const Atoms *words)
{
    (void)words;
    if (role_outdents(self->variant->atoms[at].kind) && !ends_procedure(self, at))
        offer_moves(self, at, 1);
}

static void list_moves(Lister *self, int at, const Atoms *words)
{
    (void)words;
    int after = variant_after(self->variant, at);
    if (after != NOWHERE || ends_procedure(self, at))
        offer_moves(self, at, 1);
    if (after > at + 1)
        offer_moves(self, at, after - at);
}

static void list_wraps(Lister *self, int at, const Atoms *words)
{
    for (int to = at; self->script->analysis->karel && (to = variant_after(self->variant, to)) != NOWHERE;)
        ARRAY_EACH (const Atom, word, *words) {
            /* A run that never gets through the first pass would fail as before. */
            bool may_help = word->kind == LINE_IF || word->kind == LINE_WHILE || is_reached(self, to);
            if (may_help && (atom_is_head(*word) || word->kind == LINE_UNTIL))
                offer(self, (Edit){REPAIR_WRAP, at, 0, to, .atom = *word});
        }
}

/* For a variant with flaws. The search keeps only those that leave fewer. */
static void list_mends(Lister *self, int at, const Atoms *words)
{
    bool is_last = at == self->variant->count;
    Atom atom = is_last ? (Atom){.kind = LINE_ACTION} : self->variant->atoms[at];
    if (!atom_is_simple(atom) && atom.kind != LINE_DEFINE && words == self->vocabulary->classes) {
        offer_removal(self, at, 1);
        if (atom.kind != LINE_NONE)
            offer_moves(self, at, 1);
    }
    ARRAY_EACH (const Atom, word, *words) {
        if (atom.kind == LINE_NONE)
            offer(self, (Edit){REPAIR_REPLACE, at, 1, at, .atom = *word});
        else if (!atom_is_simple(atom) && kind_of_change(self, atom, *word) != REPAIR_FIX)
            offer(self, (Edit){kind_of_change(self, atom, *word), at, 1, at, .atom = *word});
        if (!stands_alone(self, *word) && !is_needless_place(self, at, *word))
            offer(self, (Edit){REPAIR_ADD, at, 0, at, .atom = *word});
    }
}

typedef struct {
    void (*list)(Lister *self, int at, const Atoms *words);
    WordClass words;
    int oddness;
} Family;

static const Family families[] = {
    {list_mends, WORDS_USUAL, 0},      {list_mends, WORDS_ODD, 0},           {list_removals, WORDS_USUAL, 0},
    {list_unwraps, WORDS_USUAL, 0},    {list_near_operands, WORDS_USUAL, 0}, {list_first_calls, WORDS_USUAL, 0},
    {list_end_moves, WORDS_USUAL, 0},  {list_additions, WORDS_USUAL, 0},     {list_operands, WORDS_USUAL, 0},
    {list_blocks, WORDS_USUAL, 0},     {list_operands, WORDS_ODD, 0},        {list_replacements, WORDS_USUAL, 0},
    {list_moves, WORDS_USUAL, 0},      {list_copies, WORDS_USUAL, 0},        {list_wraps, WORDS_USUAL, 1},
    {list_blocks, WORDS_ODD, 1},       {list_operands, WORDS_RARE, 1},       {list_additions, WORDS_ODD, 1},
    {list_replacements, WORDS_ODD, 1}, {list_wraps, WORDS_ODD, 2},           {list_blocks, WORDS_RARE, 3},
    {list_wraps, WORDS_RARE, 3},
};

void lister_rewind(Lister *lister)
{
    lister->family = lister->taken = lister->listed.count = 0;
    lister->at = lister->first;
}

static bool is_wanted(const Lister *self, const Family *family)
{
    bool suits = (family->list == list_mends) == (self->variant->flaws > 0);
    return suits && family->oddness >= self->least_oddness && family->oddness <= self->most_oddness;
}

static bool may_start_at(const Lister *self, const Family *family, int at)
{
    bool adds = family->list == list_additions || family->list == list_first_calls || family->list == list_copies ||
                family->list == list_mends;
    if (at == self->variant->count && !adds)
        return false;
    bool moves = family->list == list_moves || family->list == list_end_moves;
    return moves || (at <= self->last && (is_reached(self, at) || family->list == list_additions));
}

const Edit *lister_next(Lister *lister)
{
    while (lister->taken == lister->listed.count) {
        if (lister->family == COUNT_OF(families))
            return NULL;
        const Family *family = &families[lister->family];
        lister->taken = lister->listed.count = 0;
        if (lister->at > lister->variant->count || !is_wanted(lister, family)) {
            lister->family++;
            lister->at = lister->first;
            continue;
        }
        if (may_start_at(lister, family, lister->at))
            family->list(lister, lister->at, &lister->vocabulary->classes[family->words]);
        lister->at++;
    }
    return &lister->listed.items[lister->taken++];
}

int lister_oddness(const Lister *lister)
{
    return families[lister->family].oddness;
}

static Atom *append(Variant *result, const Atom *atoms, int count)
{
    Atom *first = memcpy(result->atoms + result->count, atoms, sizeof *atoms * (size_t)count);
    result->count += count;
    return first;
}

static void append_moved(Variant *result, const Atom *atoms, int count)
{
    Atom *moved = append(result, atoms, count);
    for (int i = 0; i < count; i++)
        moved[i].moved = true;
}

/* A wrap that is given by its AŽ opens with an OPAKUJ without a count. */
static Atom head_of_wrap(const Edit *edit)
{
    return edit->atom.kind == LINE_UNTIL ? (Atom){LINE_REPEAT, .value = FOREVER, .origin = NOWHERE} : edit->atom;
}

static Atom end_of_wrap(const Edit *edit)
{
    return edit->atom.kind == LINE_UNTIL ? edit->atom : (Atom){LINE_END, .origin = NOWHERE};
}

void edit_make(const Edit *edit, const Script *script, const Variant *variant, Variant *result)
{
    const Atom *atoms = variant->atoms;
    int at = edit->at;
    int to = edit->to;
    int rest = at + edit->count;
    result->count = 0;
    append(result, atoms, MIN(at, to));
    if (edit->kind == REPAIR_MOVE && to < at) {
        append_moved(result, atoms + at, edit->count);
        append(result, atoms + to, at - to);
    } else if (edit->kind == REPAIR_MOVE) {
        append(result, atoms + rest, to - rest);
        append_moved(result, atoms + at, edit->count);
        rest = to;
    } else if (edit->kind == REPAIR_WRAP) {
        result->atoms[result->count++] = head_of_wrap(edit);
        append(result, atoms + at, to - at);
        result->atoms[result->count++] = end_of_wrap(edit);
        rest = to;
    } else if (edit->kind == REPAIR_UNWRAP) {
        append(result, atoms + rest, to - rest);
        rest = to + 1;
    } else if (edit->copied) {
        Atom *copy = append(result, atoms + edit->from, edit->copied);
        for (int i = 0; i < edit->copied; i++)
            copy[i] = (Atom){copy[i].kind, copy[i].negated, .value = copy[i].value, .origin = NOWHERE};
    } else if (edit->kind == REPAIR_ADD) {
        append(result, &edit->atom, 1);
    } else if (edit->kind != REPAIR_REMOVE) {
        Atom *changed = append(result, &edit->atom, 1);
        changed->origin = atoms[at].origin;
        changed->moved = atoms[at].moved;
    }
    append(result, atoms + rest, variant->count - rest);
    variant_pair(result, script);
}

/* The sentences. */

typedef struct {
    Arena *arena;
    const Script *script;
    const Variant *variant;
    const int *lines;
} Teller;

/* The script's atom that is at that place or, for a new one, nearest before it. */
static int origin_near(const Variant *variant, int at)
{
    while (at > 0 && (at == variant->count || variant->atoms[at].origin == NOWHERE))
        at--;
    return variant->count > 0 ? MAX(variant->atoms[at].origin, 0) : 0;
}

static const char *quoted(const Teller *self, Atom atom)
{
    return span_quote(self->arena, span_of_text(script_word(self->script, atom)));
}

/* "'KROK' on line 4". Robotín has many words on a line, so there it says which. */
static const char *named(const Teller *self, int at, int count)
{
    const Atom *atom = &self->variant->atoms[at];
    const char *word = quoted(self, *atom);
    if (atom->origin == NOWHERE)
        return arena_printf(self->arena, _("the added '%s'"), word);
    int line = self->lines[atom->origin];
    if (self->script->analysis->karel)
        return arena_printf(self->arena, count > 1 ? _("the whole block '%s' on line %d") : _("'%s' on line %d"), word,
                            line);
    int first = atom->origin;
    while (first > 0 && self->lines[first - 1] == line)
        first--;
    if (count > 1)
        word = arena_printf(self->arena, "%s %s", word, quoted(self, atom[1]));
    return arena_printf(self->arena, _("'%s' (line %d, word %d)"), word, line, atom->origin - first + 1);
}

static const char *sentence_of(const Teller *self, const Edit *edit)
{
    Arena *arena = self->arena;
    if (self->variant->count == 0)
        return arena_printf(arena, _("Write '%s'."), quoted(self, edit->atom));
    const char *model = edit->copied ? named(self, edit->from, edit->copied) : NULL;
    if (model && edit->at == 0)
        return arena_printf(arena, _("Copy %s, and put the copy before %s."), model, named(self, 0, 1));
    if (model)
        return arena_printf(arena, _("Copy %s, and put the copy after %s."), model, named(self, edit->at - 1, 1));
    if (edit->kind == REPAIR_ADD && edit->at == 0)
        return arena_printf(arena, _("Add '%s' before %s."), quoted(self, edit->atom), named(self, 0, 1));
    if (edit->kind == REPAIR_ADD)
        return arena_printf(arena, _("Add '%s' after %s."), quoted(self, edit->atom), named(self, edit->at - 1, 1));
    const char *it = named(self, edit->at, edit->count);
    switch (edit->kind) {
    case REPAIR_REMOVE: return arena_printf(arena, _("Remove %s."), it);
    case REPAIR_UNWRAP: return arena_printf(arena, _("Remove %s and its end, but keep the lines between them."), it);
    case REPAIR_MOVE:
        if (edit->to < edit->at)
            return arena_printf(arena, _("Move %s so that it comes before %s."), it, named(self, edit->to, 1));
        return arena_printf(arena, _("Move %s so that it comes after %s."), it, named(self, edit->to - 1, 1));
    case REPAIR_WRAP:
        return arena_printf(arena, _("Add '%s' before %s, and '%s' after %s."), quoted(self, head_of_wrap(edit)), it,
                            quoted(self, end_of_wrap(edit)), named(self, edit->to - 1, 1));
    default: return arena_printf(arena, _("Change %s to '%s'."), it, quoted(self, edit->atom));
    }
}

RepairEdit edit_describe(Arena *arena, const Edit *edit, const Script *script, const Variant *variant, const int *lines)
{
    Teller teller = {arena, script, variant, lines};
    bool adds = edit->kind == REPAIR_ADD;
    RepairEdit told = {edit->kind, lines[origin_near(variant, MAX(edit->at - adds, 0))],
                       .sentence = sentence_of(&teller, edit)};
    if (edit->kind == REPAIR_BLOCK || edit->kind == REPAIR_UNWRAP)
        told.was_counted = atom_is_counted(variant->atoms[edit->at]);
    if (adds || edit->kind == REPAIR_MOVE) {
        LineKind kind = adds ? edit->atom.kind : variant->atoms[edit->at].kind;
        if (role_outdents(kind) || kind == LINE_DEFINE)
            told.kind = REPAIR_END;
    }
    return told;
}
