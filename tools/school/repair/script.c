/* The search edits a flat list, and not the tree, since a block's end must move as freely as any line, and a text with
 * errors has no sound tree. Each atom remembers where it came from, so that writing copies all that no edit touched. */
#include "tools/school/repair/parts.h"

#include "compiler/front/robotin_syntax.h"

typedef struct {
    Arena *arena;
    Script script;
    Atoms atoms;
    ARRAY(Span) places;
    ARRAY(const Procedure *) procedures;
} ScriptReader;

/* NOWHERE if there is no such procedure. */
static int procedure_number(ScriptReader *self, Span name)
{
    const Procedure *procedure = names_find(self->script.analysis->reading.names, name);
    if (!procedure)
        return NOWHERE;
    for (int i = 0; i < self->procedures.count; i++)
        if (self->procedures.items[i] == procedure)
            return i;
    ARRAY_PUSH(self->arena, self->procedures, procedure);
    ARRAY_PUSH(self->arena, self->script.names, procedure->name.start ? procedure->name : name);
    return self->procedures.count - 1;
}

static void add_atom(ScriptReader *self, Atom atom, Span place, Span name)
{
    if (self->atoms.count == MOST_ATOMS)
        return;
    if (atom.kind == LINE_NAME || atom.kind == LINE_DEFINE) {
        atom.value = procedure_number(self, name);
        if (atom.value == NOWHERE)
            atom.kind = LINE_NONE;
    }
    atom.origin = (short)self->atoms.count;
    ARRAY_PUSH(self->arena, self->atoms, atom);
    ARRAY_PUSH(self->arena, self->places, place);
}

static void read_karel(ScriptReader *self)
{
    const Outline *outline = &self->script.analysis->reading.outline;
    ARRAY_EACH (const Line, line, outline->lines) {
        Meaning meaning = line->meaning;
        Span name = meaning.kind == LINE_DEFINE ? line_defined_name(outline, line) : line->place.span;
        if (meaning.kind != LINE_NONE)
            add_atom(self, (Atom){meaning.kind, meaning.negated, .value = meaning.value}, line->place.span, name);
    }
}

static void read_robotin(ScriptReader *self)
{
    static const LineKind kinds[] = {[TOKEN_ACTION] = LINE_ACTION,
                                     [TOKEN_CONDITION] = LINE_IF,
                                     [TOKEN_CALL] = LINE_NAME,
                                     [TOKEN_LABEL] = LINE_DEFINE};
    Scanner scanner = robotin_scanner(self->script.analysis->source, NULL);
    for (Token token; (token = robotin_scan(&scanner)).kind != TOKEN_END;) {
        if (token.kind == TOKEN_COMMENT)
            continue;
        Atom atom = {.kind = kinds[token.kind]};
        if (token.kind == TOKEN_ACTION || token.kind == TOKEN_CONDITION) {
            atom.value = token.builtin->value;
            atom.negated = token.builtin->negated;
        }
        Span name = token.place.span;
        add_atom(self, atom, (Span){name.source, name.start, scanner.rest.start}, name);
    }
}

Script script_read(Arena *arena, const Source *source, FrontOptions front)
{
    ScriptReader self = {arena, .script = {edit_analyse(arena, source, front), .prefers_main = front.entry_if_needed}};
    if (self.script.analysis->karel)
        read_karel(&self);
    else
        read_robotin(&self);
    self.script.entry = front.entry ? procedure_number(&self, span_of_text(front.entry)) : NOWHERE;
    self.script.places = self.places.items;
    self.script.plain =
        (Variant){self.atoms.count ? self.atoms.items : ARENA_NEW(arena, Atom, 1), .count = self.atoms.count};
    variant_pair(&self.script.plain, &self.script);
    return self.script;
}

/* A condition's partner is the instruction that it may skip. */
static void pair_robotin(Variant *variant)
{
    for (int i = 0; i < variant->count; i++) {
        Atom *atom = &variant->atoms[i];
        bool skips = atom->kind == LINE_IF && i + 1 < variant->count && atom[1].kind != LINE_DEFINE;
        atom->partner = (short)(i + skips);
        variant->unknown += atom->kind == LINE_NONE;
    }
}

static void pair_karel(Variant *variant, bool is_dictionary)
{
    struct {
        short opener, latest; /* the latest is its JINAK, once it has one */
    } open[MOST_NESTING + 1];
    Atom *atoms = variant->atoms;
    int depth = 0;
    for (short i = 0; i < (short)variant->count; i++) {
        LineKind kind = atoms[i].kind;
        atoms[i].partner = i;
        if (kind == LINE_DEFINE) {
            variant->flaws += depth;
            depth = 0;
        } else if (depth == 0) {
            variant->flaws += is_dictionary || role_outdents(kind);
        } else if (role_outdents(kind)) {
            depth--;
            variant->flaws += !line_may_end(kind, atoms[open[depth].latest].kind);
            atoms[open[depth].latest].partner = i;
            atoms[i].partner = open[depth].opener;
            atoms[i].depth = (unsigned char)depth;
            open[depth].latest = i;
            depth += kind == LINE_ELSE;
            continue;
        }
        atoms[i].depth = (unsigned char)depth;
        variant->unknown += kind == LINE_NONE;
        if (line_opens(kind) && depth == COUNT_OF(open)) {
            variant->flaws++;
        } else if (line_opens(kind)) {
            open[depth].opener = open[depth].latest = i;
            depth++;
        }
    }
    variant->flaws += depth;
}

void variant_pair(Variant *variant, const Script *script)
{
    variant->flaws = variant->unknown = 0;
    if (script->analysis->karel)
        pair_karel(variant, script->analysis->blocks.dictionary);
    else
        pair_robotin(variant);
    variant->flaws += variant->unknown;
}

Variant variant_copy(Atom *room, const Variant *variant)
{
    Variant copy = *variant;
    copy.atoms = memcpy(room, variant->atoms, sizeof(Atom) * (size_t)variant->count);
    return copy;
}

int variant_after(const Variant *variant, int at)
{
    if (at == variant->count || !(atom_is_simple(variant->atoms[at]) || atom_is_head(variant->atoms[at])))
        return NOWHERE;
    int last = variant->atoms[at].partner;
    return 1 + (variant->atoms[last].kind == LINE_ELSE ? variant->atoms[last].partner : last);
}

static const char *karel_word(const Script *script, Atom atom, Tongue tongue)
{
    Meaning meaning = {.kind = atom.kind, .negated = atom.negated, .value = atom.value};
    return karel_statement(script->analysis->arena, tongue, meaning);
}

static const char *robotin_word(const Script *script, Atom atom)
{
    TokenKind kind = atom.kind == LINE_IF ? TOKEN_CONDITION : TOKEN_ACTION;
    const RobotinWord *row = robotin_words;
    while (row->kind != kind || row->value != atom.value || row->negated != atom.negated)
        row++;
    char *word = arena_printf(script->analysis->arena, "%s%s", row->word, kind == TOKEN_CONDITION ? "?" : "");
    int model = 0;
    while (model < script->plain.count && script->plain.atoms[model].kind != LINE_ACTION)
        model++;
    if (model < script->plain.count && letter_case_of(script->places[model]) == CASE_UPPER)
        for (char *letter = word; *letter >= 'a'; letter++)
            *letter += 'A' - 'a';
    return word;
}

/* So that "OPAKUJ 3-KRÁT" keeps its ending. */
static const char *with_other_count(Arena *arena, Span line, int count)
{
    const char *text = span_copy(arena, line);
    size_t before = strcspn(text, "0123456789");
    return arena_printf(arena, "%.*s%d%s", (int)before, text, count,
                        text + before + strspn(text + before, "0123456789"));
}

bool script_may_use(const Script *script, Atom atom)
{
    const Analysis *analysis = script->analysis;
    if (!analysis->options.taught)
        return true;
    for (int i = 0; i < script->plain.count; i++)
        if (atom_equal(atom, script->plain.atoms[i]) ||
            (atom_is_counted(atom) && atom_is_counted(script->plain.atoms[i])))
            return true;
    const char *words = analysis->karel ? karel_word(script, atom, TONGUE_CS) : robotin_word(script, atom);
    return analysis_has_taught(analysis, words);
}

const char *script_word(const Script *script, Atom atom)
{
    Arena *arena = script->analysis->arena;
    const Atom *atoms = script->plain.atoms;
    if (atom.origin != NOWHERE && atom_equal(atom, atoms[atom.origin]))
        return span_copy(arena, script->places[atom.origin]);
    for (int i = 0; i < script->plain.count; i++)
        if (atom_equal(atom, atoms[i]))
            return span_copy(arena, script->places[i]);
    for (int i = 0; i < script->plain.count && atom_is_counted(atom); i++)
        if (atom_is_counted(atoms[i]))
            return with_other_count(arena, script->places[i], atom.value);
    if (atom.kind == LINE_NAME)
        return span_copy(arena, script->names.items[atom.value]);
    if (!script->analysis->karel)
        return robotin_word(script, atom);
    const char *statement = karel_word(script, atom, edit_tongue(script->analysis));
    return style_spell(arena, script->analysis->style, span_of_text(statement));
}

/* Writing goes through the variant and the old text side by side. An atom that stays brings the text up to it, less the
 * atoms that are gone from there; any other is written where the writer stands. */
typedef struct {
    const Script *script;
    const Variant *variant;
    Stream out;
    const char *done; /* the old text is dealt with up to here */
    int next;         /* and its atoms up to this one */
    const Atom **now; /* by the script's atom: what has become of it, or NULL */
} ScriptWriter;

static bool stays(Atom atom)
{
    return atom.origin != NOWHERE && !atom.moved;
}

/* The origin of the first atom from there on that stays, or the count of the script's. */
static int next_to_stay(const ScriptWriter *self, int at)
{
    while (at < self->variant->count && !stays(self->variant->atoms[at]))
        at++;
    return at < self->variant->count ? self->variant->atoms[at].origin : self->script->plain.count;
}

static void put_between(ScriptWriter *self, const char *start, const char *end)
{
    stream_write(&self->out, start, (size_t)(end - start));
}

static void copy_to(ScriptWriter *self, const char *end)
{
    if (end > self->done)
        put_between(self, self->done, end);
    self->done = MAX(self->done, end);
}

static const char *next_line(Span place)
{
    const char *end = span_whole_line(place).end;
    return end + (*end == '\n');
}

static void end_line(ScriptWriter *self)
{
    if (self->out.size > 0 && self->out.text[self->out.size - 1] != '\n')
        stream_byte(&self->out, '\n');
}

/* Then the comments above it are inside a block that moves, and go along. */
static bool moves_with_previous(const ScriptWriter *self, const Atom *atom)
{
    return atom && atom->moved && atom->origin > 0 && atom > self->variant->atoms && atom[-1].moved &&
           atom[-1].origin + 1 == atom->origin;
}

/* Up to the line of that atom. A line that is removed leaves its comment behind. */
static void pass_lines(ScriptWriter *self, int origin)
{
    for (; self->next < origin; self->next++) {
        Span code = self->script->places[self->next];
        Span line = span_whole_line(code);
        Span comment = span_trim((Span){code.source, code.end, line.end});
        if (!moves_with_previous(self, self->now[self->next]))
            copy_to(self, line.start);
        if (!self->now[self->next] && span_length(comment) > 0) {
            put_between(self, line.start, code.start);
            put_between(self, comment.start, next_line(code));
        }
        self->done = next_line(code);
    }
    if (origin < self->script->plain.count)
        copy_to(self, span_whole_line(self->script->places[origin]).start);
}

/* A pupil who indents no block gets no indentation. */
static const char *indentation_step(const Script *script)
{
    bool has_blocks = false;
    for (int i = 0; i < script->plain.count; i++) {
        if (span_length(span_indentation(script->places[i])) > 0)
            return script->analysis->style.step;
        has_blocks |= script->plain.atoms[i].depth > 0;
    }
    return has_blocks ? "" : script->analysis->style.step;
}

/* A new line follows the one before it at once, unless it belongs more to the next. */
static bool clings_to_next(const Variant *variant, int at)
{
    const Atom *atoms = variant->atoms;
    bool wraps = atom_is_head(atoms[at]) && atoms[at].origin == NOWHERE && atoms[at + 1].origin != NOWHERE;
    if (at == 0 || wraps)
        return true;
    return line_closes(atoms[at - 1].kind) && atoms[atoms[at - 1].partner].kind == LINE_DEFINE;
}

static void write_karel(ScriptWriter *self, Arena *arena)
{
    const Script *script = self->script;
    const char *step = indentation_step(script);
    const char *indentations[MOST_NESTING + 2] = {""}; /* by depth: of the last line there */
    for (int i = 0; i < self->variant->count; i++) {
        const Atom *atom = &self->variant->atoms[i];
        Span old = atom->origin == NOWHERE ? (Span){0} : script->places[atom->origin];
        if (stays(*atom) || clings_to_next(self->variant, i))
            pass_lines(self, next_to_stay(self, i));
        if (script->plain.count == 0)
            copy_to(self, script->analysis->source->end);
        end_line(self);
        if (moves_with_previous(self, atom))
            put_between(self, next_line(script->places[atom->origin - 1]), span_whole_line(old).start);
        if (stays(*atom) && atom->depth == script->plain.atoms[atom->origin].depth)
            indentations[atom->depth] = arena_copy(arena, self->done, (size_t)(old.start - self->done));
        if (line_opens(atom->kind) || atom->kind == LINE_ELSE)
            indentations[atom->depth + 1] = arena_printf(arena, "%s%s", indentations[atom->depth], step);
        stream_printf(&self->out, "%s%s", indentations[atom->depth], script_word(script, *atom));
        if (old.start)
            put_between(self, old.end, span_whole_line(old).end);
        end_line(self);
        if (stays(*atom)) {
            self->done = next_line(old);
            self->next++;
        }
    }
    pass_lines(self, script->plain.count);
}

/* Up to that atom. A word that is gone takes along what parted it from the one before, or else from the next. */
static void pass_words(ScriptWriter *self, int origin)
{
    for (; self->next < origin; self->next++) {
        Span word = self->script->places[self->next];
        copy_to(self, word.start);
        size_t kept = self->out.size;
        while (kept > 0 && strchr(" \t,", self->out.text[kept - 1]))
            kept--;
        bool is_first = kept == 0 || strchr("\n:", self->out.text[kept - 1]);
        self->done = word.end + (is_first ? strspn(word.end, " ,") : 0);
        bool ends_line = *self->done == '\n';
        if (ends_line || (!is_first && strchr(" ,.", *word.end)))
            self->out.size = kept;
        if (ends_line && (kept == 0 || self->out.text[kept - 1] == '\n'))
            self->done++;
    }
    if (origin < self->script->plain.count)
        copy_to(self, self->script->places[origin].start);
}

/* What the author puts between two instructions, going by the first two. */
static const char *separator_of(const Script *script, Arena *arena)
{
    for (int i = 1; i < script->plain.count; i++) {
        Span between = {NULL, script->places[i - 1].end, script->places[i].start};
        if (atom_is_simple(script->plain.atoms[i - 1]) && script->plain.atoms[i].kind != LINE_DEFINE &&
            strspn(between.start, " \t\n,") == (size_t)span_length(between))
            return span_copy(arena, between);
    }
    return " ";
}

static void write_robotin(ScriptWriter *self, Arena *arena)
{
    const char *separator = separator_of(self->script, arena);
    for (int i = 0; i < self->variant->count; i++) {
        const Atom *atom = &self->variant->atoms[i];
        if (stays(*atom) || i == 0)
            pass_words(self, next_to_stay(self, i));
        bool touches_last = i > 0 && (!stays(*atom) || !strchr(" \t\n,.)", self->out.text[self->out.size - 1]));
        bool touched_last = stays(*atom) && i > 0 && stays(atom[-1]) && atom[-1].origin + 1 == atom->origin &&
                            atom_equal(atom[-1], self->script->plain.atoms[atom[-1].origin]);
        if (touches_last && !touched_last && atom->kind == LINE_DEFINE)
            stream_byte(&self->out, '\n');
        else if (touches_last && !touched_last)
            stream_put(&self->out, atom_is_simple(atom[-1]) ? separator : " ");
        stream_put(&self->out, script_word(self->script, *atom));
        if (stays(*atom))
            self->done = self->script->places[self->next++].end;
    }
    pass_words(self, self->script->plain.count);
}

const char *script_write(Arena *arena, const Script *script, const Variant *variant)
{
    const Source *source = script->analysis->source;
    ScriptWriter self = {script, variant, .done = source->text,
                         .now = ARENA_NEW(arena, const Atom *, script->plain.count)};
    for (const Atom *atom = variant->atoms; atom < variant->atoms + variant->count; atom++)
        if (atom->origin != NOWHERE)
            self.now[atom->origin] = atom;
    if (script->analysis->karel)
        write_karel(&self, arena);
    else
        write_robotin(&self, arena);
    copy_to(&self, source->end);
    bool lacked_line_end = source->end > source->text && source->end[-1] != '\n';
    if (lacked_line_end && self.out.size > 0 && self.out.text[self.out.size - 1] == '\n')
        self.out.size--;
    return stream_close(&self.out, arena);
}
