#include "tools/studio/in_c/in_c.h"

#include "tools/box/box.h"

/* However large the program's data, a moment takes only so long to read. A long array shows round its change. */
enum {
    MOST_CALLS = 6,
    MOST_VALUES = 2000, /* of which a struct, or one too deep to show, is no cell */
    MOST_ITEMS = 64,
    MOST_INNER_ITEMS = 16,
    MOST_ROWS = 8,
    MOST_CHARACTERS = 60,
    MOST_POINTERS_FOLLOWED = 4,
    DEEPEST_TYPE = 12,
    MOST_COPIED_BYTES = 4 << 20,
};

/* A variable of one call, or a block from malloc. */
typedef struct {
    int call;
    unsigned long long id;
    BoxMemory memory;
} Copy;

enum { ON_THE_HEAP = BOX_GLOBALS - 1 };

typedef struct Memories {
    Arena *arena;
    ARRAY(Copy) copies;
    int bytes, call_count;
} Memories;

typedef struct {
    Variables *variables;
    const Machine *machine;
    const Memories *old; /* or NULL */
    Memories *copied;
    int values;
    bool has_change;
    bool joins, starts_line; /* for the next cell */
} Reading;

/* A variable, or a part of one. */
typedef struct {
    const BoxType *type;
    const char *name, *label;
    BoxMemory now, before; /* the second has no bytes where it is not known */
    bool is_new;
    int depth, pointers;
} Value;

static BoxMemory part_of(BoxMemory memory, int offset, int size)
{
    if (!memory.bytes || offset + size > memory.size)
        return (BoxMemory){0};
    return (BoxMemory){memory.bytes + offset, memory.set + offset, size};
}

static bool is_set(BoxMemory memory)
{
    return memory.set && !memchr(memory.set, 0, (size_t)memory.size);
}

static bool has_changed(Value value)
{
    size_t size = (size_t)value.now.size;
    if (!value.before.bytes)
        return value.is_new && value.now.set[0];
    return memcmp(value.now.bytes, value.before.bytes, size) != 0 || memcmp(value.now.set, value.before.set, size) != 0;
}

static const Copy *find_copy(const Memories *memories, int call, unsigned long long id)
{
    for (int i = 0; memories && i < memories->copies.count; i++)
        if (memories->copies.items[i].call == call && memories->copies.items[i].id == id)
            return &memories->copies.items[i];
    return NULL;
}

/* Keeps a copy for the next moment, and finds the one from the last. */
static void remember(Reading *reading, int call, unsigned long long id, Value *value)
{
    Memories *copied = reading->copied;
    BoxMemory now = value->now;
    if (now.size > MOST_COPIED_BYTES - copied->bytes)
        return;
    copied->bytes += now.size;
    BoxMemory copy = {(unsigned char *)arena_copy(copied->arena, now.bytes, (size_t)now.size),
                      (unsigned char *)arena_copy(copied->arena, now.set, (size_t)now.size), now.size};
    ARRAY_PUSH(copied->arena, copied->copies, (Copy){call, id, copy});
    const Copy *old = find_copy(reading->old, call, id);
    value->before = old ? part_of(old->memory, 0, now.size) : (BoxMemory){0};
    bool is_innermost = call == copied->call_count - 1;
    value->is_new = !old && reading->old && is_innermost && copied->call_count >= reading->old->call_count;
}

static void add_cell(Reading *reading, Cell cell)
{
    Variables *variables = reading->variables;
    cell.joins = reading->joins;
    cell.starts_line = reading->starts_line;
    if (!cell.joins || cell.starts_line)
        cell.label = cell.name;
    reading->has_change |= cell.is_lit;
    reading->joins = cell.kind != CELL_CALL;
    reading->starts_line = false;
    ARRAY_PUSH(variables->arena, variables->cells, cell);
}

static void add_gap(Reading *reading)
{
    add_cell(reading, (Cell){CELL_GAP, "", "", .text = "…"});
}

static void add_text(Reading *reading, Value value, const char *text)
{
    add_cell(reading,
             (Cell){CELL_VALUE, value.name, value.label, text ? text : "?", .is_unset = !text, has_changed(value)});
}

static unsigned long long bits_of(BoxMemory memory)
{
    unsigned long long bits = 0;
    memcpy(&bits, memory.bytes, (size_t)MIN(memory.size, (int)sizeof bits));
    return bits;
}

static const char *character_text(Arena *arena, int code)
{
    if (code == '\n' || code == '\t')
        return code == '\n' ? "'\\n'" : "'\\t'";
    return code >= ' ' && code <= '~' ? arena_printf(arena, "'%c' %d", code, code) : arena_printf(arena, "%d", code);
}

static const char *fraction_text(Arena *arena, BoxMemory memory)
{
    float small = 0;
    double large = 0;
    bool is_small = memory.size == sizeof small;
    if (is_small)
        memcpy(&small, memory.bytes, sizeof small);
    else
        memcpy(&large, memory.bytes, sizeof large);
    const char *text = is_small ? arena_printf(arena, "%.7g", small) : arena_printf(arena, "%.15g", large);
    return strpbrk(text, ".en") ? text : arena_printf(arena, "%s.0", text);
}

static const char *number_text(Arena *arena, BoxKind kind, unsigned long long bits, int width)
{
    int spare = 64 - width;
    long long number = (long long)(bits << spare) >> spare;
    switch (kind) {
    case BOX_BOOL: return bits << spare ? "true" : "false";
    case BOX_CHAR: return character_text(arena, (int)number);
    case BOX_UNSIGNED: return arena_printf(arena, "%llu", bits << spare >> spare);
    default: return arena_printf(arena, "%lld", number);
    }
}

/* NULL unless it is text with its 0 at the end. An array of small numbers is not. */
static const char *string_text(Arena *arena, BoxMemory memory)
{
    const unsigned char *end = memchr(memory.bytes, 0, (size_t)memory.size);
    if (!end || !is_set(part_of(memory, 0, (int)(end + 1 - memory.bytes))))
        return NULL;
    Stream text = {0};
    bool is_text = true;
    const char *at = (const char *)memory.bytes;
    for (int count = 0; at < (const char *)end && count < MOST_CHARACTERS; count++) {
        const char *start = at;
        int character = unicode_next(&at, (const char *)end);
        if (character == '\n' || character == '\t')
            stream_put(&text, character == '\n' ? "\\n" : "\\t");
        else if (unicode_is_printable(character))
            stream_write(&text, start, (size_t)(at - start));
        else
            is_text = false;
    }
    const char *shown = arena_printf(arena, "\"%s%s\"", stream_close(&text, arena), at < (const char *)end ? "…" : "");
    return is_text ? shown : NULL;
}

/* An array of char may hold flags or counts, of which the first happens to be 0. */
static bool holds_small_numbers(BoxMemory memory)
{
    for (int i = 1; i < memory.size; i++)
        if (memory.set[i] && memory.bytes[i] && memory.bytes[i] < '\t')
            return true;
    return false;
}

static Value part(const Reading *reading, Value whole, const BoxType *type, int offset, const char *label)
{
    Value value = whole;
    value.type = type;
    value.name = arena_printf(reading->variables->arena, "%s%s", whole.name, label);
    value.label = label;
    if (whole.depth && *whole.label == '.')
        value.label = arena_printf(reading->variables->arena, "%s%s", whole.label, label);
    value.now = part_of(whole.now, offset, type->size);
    value.before = part_of(whole.before, offset, type->size);
    value.depth++;
    return value;
}

static void add_value(Reading *reading, Value value);

static int first_changed_item(Value array, int item_size)
{
    for (int i = 0; array.before.bytes && i < array.now.size; i++)
        if (array.now.bytes[i] != array.before.bytes[i] || array.now.set[i] != array.before.set[i])
            return i / item_size;
    return 0;
}

static void add_items(Reading *reading, Value array)
{
    const BoxType *item = array.type->item;
    Arena *arena = reading->variables->arena;
    bool may_be_text = item->kind == BOX_CHAR && !holds_small_numbers(array.now);
    const char *string = may_be_text ? string_text(arena, array.now) : NULL;
    if (string || item->size == 0) {
        add_text(reading, array, string ? string : "…");
        return;
    }
    bool has_rows = item->kind == BOX_ARRAY || item->kind == BOX_STRUCT;
    int most = array.depth ? MOST_INNER_ITEMS : MOST_ITEMS;
    if (has_rows)
        most = MOST_ROWS;
    int count = array.now.size / item->size;
    int first = first_changed_item(array, item->size) / most * most;
    for (int i = first; i < MIN(count, first + most); i++) {
        if (item->kind == BOX_ARRAY && item->item->kind != BOX_CHAR)
            reading->starts_line = true;
        if (has_rows)
            reading->joins = false;
        add_value(reading, part(reading, array, item, i * item->size, arena_printf(arena, "[%d]", i)));
    }
    if (first + most < count)
        add_gap(reading);
}

static void add_members(Reading *reading, Value whole, const char *sign)
{
    Arena *arena = reading->variables->arena;
    for (int i = 0; i < whole.type->member_count; i++) {
        const BoxMember *member = &whole.type->members[i];
        const char *label = *member->name ? arena_printf(arena, "%s%s", sign, member->name) : "";
        Value value = part(reading, whole, member->type, member->offset, label);
        if (!member->bits || !value.now.bytes) {
            add_value(reading, value);
            continue;
        }
        add_text(reading, value,
                 number_text(arena, member->type->kind, bits_of(value.now) >> member->first_bit, member->bits));
    }
}

/* What it points at is shown too, unless that is a variable, which has boxes of its own. */
static void add_pointer(Reading *reading, Value pointer)
{
    Arena *arena = reading->variables->arena;
    unsigned long long address = bits_of(pointer.now);
    const BoxType *item = pointer.type->item;
    const char *name = NULL;
    BoxMemory target = box_follow(arena, reading->machine, address, item, &name);
    const char *string = target.size && item->kind == BOX_CHAR ? string_text(arena, target) : NULL;
    if (!address) {
        add_text(reading, pointer, "NULL");
    } else if (name || string) {
        add_text(reading, pointer, arena_printf(arena, "→ %s", name ? name : string));
    } else if (item->size == 0 || target.size < item->size) {
        add_text(reading, pointer, target.size || item->kind == BOX_OTHER ? "→ …" : "→ ?");
    } else {
        bool is_shown = find_copy(reading->copied, ON_THE_HEAP, address) != NULL;
        add_text(reading, pointer, is_shown || pointer.pointers == MOST_POINTERS_FOLLOWED ? "→ …" : "→");
        if (is_shown || pointer.pointers == MOST_POINTERS_FOLLOWED)
            return;
        BoxType array = {BOX_ARRAY, target.size, .item = item};
        bool is_one_struct = item->kind == BOX_STRUCT && target.size < 2 * item->size;
        Value block = {is_one_struct ? item : &array, pointer.name, "", target, .pointers = pointer.pointers + 1};
        remember(reading, ON_THE_HEAP, address, &block);
        if (is_one_struct)
            add_members(reading, block, "->");
        else
            add_items(reading, block);
    }
}

static void add_value(Reading *reading, Value value)
{
    Arena *arena = reading->variables->arena;
    BoxKind kind = value.type->kind;
    if (++reading->values > MOST_VALUES || !value.now.size || value.depth > DEEPEST_TYPE)
        return;
    if (kind == BOX_ARRAY)
        add_items(reading, value);
    else if (kind == BOX_STRUCT)
        add_members(reading, value, ".");
    else if (kind == BOX_OTHER || !is_set(value.now))
        add_text(reading, value, NULL);
    else if (kind == BOX_POINTER)
        add_pointer(reading, value);
    else if (kind == BOX_FLOAT)
        add_text(reading, value, fraction_text(arena, value.now));
    else
        add_text(reading, value, number_text(arena, kind, bits_of(value.now), 8 * MIN(value.now.size, 8)));
}

static void add_heading(Reading *reading, const char *text)
{
    reading->joins = false;
    add_cell(reading, (Cell){CELL_CALL, "", "", .text = text});
}

static void add_call(Reading *reading, int call)
{
    Arena *arena = reading->variables->arena;
    BoxVariable *variables = NULL;
    int count = box_variables(arena, reading->machine, call, &variables);
    if (call != BOX_GLOBALS) {
        BoxCall open = box_call(reading->machine, call);
        add_heading(reading,
                    open.line ? arena_printf(arena, _("%s (line %d)"), open.function, open.line) : open.function);
    } else if (count > 0) {
        add_heading(reading, _("global"));
    }
    /* Arrays come last, so that they do not push the rest out of view. */
    for (int arrays = 0; arrays < 2; arrays++)
        for (const BoxVariable *each = variables; each < variables + count; each++) {
            if ((each->type->kind == BOX_ARRAY) != arrays || !each->memory.size)
                continue;
            Value value = {each->type, each->name, each->name, .now = each->memory};
            remember(reading, call, (unsigned)each->id, &value);
            reading->joins = false;
            add_value(reading, value);
        }
}

static void forget(Memories *memories)
{
    if (memories)
        arena_free(memories->arena);
}

/* Makes the cells anew, lit where they differ from the old. */
static Reading read_against(Variables *variables, const Machine *machine, const Memories *old)
{
    arena_free(variables->arena);
    *variables = (Variables){.arena = arena_new(), variables->latest, variables->earlier};
    Arena *arena = arena_new();
    Reading reading = {variables, machine, old, .copied = ARENA_NEW(arena, Memories, 1)};
    int count = box_call_count(machine);
    *reading.copied = (Memories){arena, .call_count = count};
    for (int call = count - 1; call >= 0; call--) {
        if (call == count - MOST_CALLS && call > 1) {
            const char *more = P_("and %s more call", "and %s more calls", call);
            add_heading(&reading, arena_printf(variables->arena, more, with_thousands(variables->arena, call)));
            call = 0;
        }
        add_call(&reading, call);
    }
    add_call(&reading, BOX_GLOBALS);
    return reading;
}

bool variables_read(Variables *variables, const Machine *machine)
{
    Reading reading = read_against(variables, machine, variables->latest);
    if (reading.has_change) {
        forget(variables->earlier);
        variables->earlier = variables->latest;
    } else {
        forget(variables->latest);
    }
    variables->latest = reading.copied;
    if (!reading.has_change && variables->earlier)
        forget(read_against(variables, machine, variables->earlier).copied);
    return reading.has_change;
}

void variables_clear(Variables *variables)
{
    forget(variables->latest);
    forget(variables->earlier);
    arena_free(variables->arena);
    *variables = (Variables){0};
}
