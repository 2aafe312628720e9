/* Makes a program of an image. The process that made the image may have been taken over by the text that it compiled,
 * so nothing in it is believed: each number that leads anywhere is checked here, once, and never while it runs. */
#include "tools/box/parts.h"

#include <stdatomic.h>

enum { DEEPEST_TYPE = 64, MOST_WORLD_PIECES = 1 << 16, MOST_WORLD_BYTES = 16 << 20 };

typedef struct {
    Arena *arena;
    Boxed *program;
    CReport *report;
    int lines;
    void *tables[TABLE_COUNT];
    int counts[TABLE_COUNT];
} Loading;

static bool is_within(int64_t start, int64_t size, int64_t from, int64_t to)
{
    return size >= 0 && start >= from && start + size <= to;
}

static bool has(const Loading *self, int table, int64_t item)
{
    return is_within(item, 1, 0, self->counts[table]);
}

static bool read_tables(Loading *self, Bytes image)
{
    static const size_t item_sizes[TABLE_COUNT] = {sizeof(Instruction),
                                                   sizeof(ImageSymbol),
                                                   sizeof(ImageFunction),
                                                   sizeof(ImageVariable),
                                                   sizeof(ImageVariable),
                                                   sizeof(ImageType),
                                                   sizeof(ImageMember),
                                                   1,
                                                   1};
    uint32_t sizes[TABLE_COUNT];
    if (image.size < sizeof sizes || image.size > INT32_MAX)
        return false;
    memcpy(sizes, image.start, sizeof sizes);
    size_t at = sizeof sizes;
    for (int i = 0; i < TABLE_COUNT; at += sizes[i++]) {
        if (sizes[i] > image.size - at || sizes[i] % item_sizes[i] != 0)
            return false;
        /* The globals follow the locals, and are read with them too. The names get a NUL at their end. */
        size_t size = i == LOCALS ? MIN((size_t)sizes[i] + sizes[GLOBALS], image.size - at) : sizes[i];
        self->tables[i] = memcpy(arena_alloc(self->arena, size + 1), image.start + at, size);
        self->counts[i] = (int)(sizes[i] / item_sizes[i]);
    }
    return true;
}

static bool is_size_of(BoxKind kind, int size)
{
    switch (kind) {
    case BOX_SIGNED:
    case BOX_UNSIGNED: return size == 1 || size == 2 || size == 4 || size == 8;
    case BOX_BOOL:
    case BOX_CHAR: return size == 1;
    case BOX_FLOAT: return size == 4 || size == 8;
    case BOX_POINTER: return size == 8;
    case BOX_OTHER:
    case BOX_ARRAY:
    case BOX_STRUCT: return size >= 0;
    default: return false;
    }
}

/* Returns how deep the types in it go, or -1. A member that does not fit is left out: it may be a bit-field. */
static int load_members(const Loading *self, const ImageType *from, BoxType *type, const int *depths, int *loaded)
{
    const BoxType *types = self->program->types;
    if (from->first_member != *loaded || !is_within(*loaded, from->member_count, 0, self->counts[MEMBERS]))
        return -1;
    BoxMember *members = ARENA_NEW(self->arena, BoxMember, from->member_count);
    type->members = members;
    int depth = 0;
    for (int i = 0; i < from->member_count; i++) {
        const ImageMember *member = (const ImageMember *)self->tables[MEMBERS] + (*loaded)++;
        if (!has(self, NAMES, member->name) || !is_within(member->type, 1, 0, type - types))
            return -1;
        const BoxType *of_member = &types[member->type];
        if (is_within(member->offset, of_member->size, 0, type->size) &&
            is_within(member->first_bit, member->bits, 0, 8 * MIN(of_member->size, CELL)))
            members[type->member_count++] = (BoxMember){self->program->names + member->name, of_member, member->offset,
                                                        member->first_bit, member->bits};
        depth = MAX(depth, depths[member->type] + 1);
    }
    return depth;
}

static bool load_types(const Loading *self)
{
    BoxType *types = ARENA_NEW(self->arena, BoxType, self->counts[TYPES]);
    int *depths = ARENA_NEW(self->arena, int, self->counts[TYPES]);
    self->program->types = types;
    for (int i = 0, members = 0; i < self->counts[TYPES]; i++) {
        const ImageType *from = (const ImageType *)self->tables[TYPES] + i;
        bool may_hold_itself = from->kind == BOX_ARRAY && from->item >= i;
        if (!is_size_of((BoxKind)from->kind, from->size) || !has(self, TYPES, from->item) || may_hold_itself)
            return false;
        types[i] = (BoxType){(BoxKind)from->kind, from->size, .item = &types[from->item]};
        if (from->kind == BOX_ARRAY)
            depths[i] = depths[from->item] + 1;
        if (from->kind == BOX_STRUCT)
            depths[i] = load_members(self, from, &types[i], depths, &members);
        if (depths[i] < 0)
            return false;
        if (depths[i] > DEEPEST_TYPE)
            types[i] = (BoxType){BOX_OTHER, .size = from->size};
    }
    return true;
}

static bool is_data(const ImageSymbol *symbol)
{
    return symbol->kind == SYMBOL_VARIABLE || symbol->kind == SYMBOL_CONSTANT;
}

static bool is_small_variable(const ImageSymbol *symbol)
{
    return symbol->kind == SYMBOL_VARIABLE && symbol->size <= SMALL_OBJECT;
}

static bool load_symbol(const Loading *self, ImageSymbol *symbol)
{
    if (!has(self, NAMES, symbol->name))
        return false;
    const char *name = self->program->names + symbol->name;
    if (is_data(symbol))
        return symbol->start == -1 ? symbol->size >= 0 : is_within(symbol->start, symbol->size, 0, self->counts[DATA]);
    if (symbol->kind == SYMBOL_IMPORT) {
        symbol->start = box_find_in_library(name);
        if (symbol->start < 0 && self->report->missing.count <= MOST_DIAGNOSTICS)
            ARRAY_PUSH(self->arena, self->report->missing, name);
    }
    if (symbol->kind != SYMBOL_FUNCTION)
        return true;
    self->report->starts_wrongly |= strcmp(name, "main") == 0;
    if (strcmp(name, "karel_main") == 0)
        self->program->main = symbol->start;
    return has(self, FUNCTIONS, symbol->start);
}

/* Returns where they end. */
static int64_t lay_out(const Loading *self, bool small, int64_t start)
{
    Boxed *program = self->program;
    for (int i = 0; i < program->symbol_count; i++) {
        const ImageSymbol *symbol = &program->symbols[i];
        if (!is_data(symbol) || is_small_variable(symbol) != small)
            continue;
        Object *object = &program->objects[i];
        object->start = (uint32_t)start;
        object->readable = (uint32_t)symbol->size;
        object->writable = small ? object->readable : 0;
        if (!small && symbol->kind == SYMBOL_VARIABLE)
            ARRAY_PUSH(self->arena, program->large_variables, i);
        start += ((int64_t)symbol->size + CELL - 1) / CELL * CELL;
    }
    return start;
}

static bool load_symbols(const Loading *self)
{
    Boxed *program = self->program;
    ImageSymbol *symbols = self->tables[SYMBOLS];
    if (program->symbol_count == 0 || program->symbol_count > MOST_OBJECTS / 2 || symbols[0].kind != SYMBOL_NOTHING)
        return false;
    program->objects = ARENA_NEW(self->arena, Object, program->symbol_count);
    for (int i = 0; i < program->symbol_count; i++) {
        if (!load_symbol(self, &symbols[i]))
            return false;
        program->objects[i] = (Object){(uint32_t)i << GENERATION_BITS, .variable = NO_VARIABLE};
    }
    int64_t small_end = lay_out(self, true, 0);
    int64_t end = lay_out(self, false, small_end);
    self->report->too_large = end > MOST_VARIABLE_BYTES;
    self->report->starts_wrongly |= program->main < 0;
    if (self->report->too_large || self->report->starts_wrongly || self->report->missing.count > 0)
        return false;
    program->small_end = (uint32_t)small_end;
    program->stack_end = (uint32_t)end;
    program->heap_start = program->stack_end + STACK_BYTES;
    program->small_variables = arena_alloc(self->arena, program->small_end);
    for (int i = 0; i < program->symbol_count; i++)
        if (is_small_variable(&symbols[i]) && symbols[i].start >= 0)
            memcpy(program->small_variables + program->objects[i].start, program->data + symbols[i].start,
                   (size_t)symbols[i].size);
    return true;
}

static bool is_in_frame(const ImageFunction *function, int64_t offset, int64_t size)
{
    return is_within(offset, size, -function->frame, function->parameters);
}

/* A global variable has no function. */
static bool load_variable(const Loading *self, int number, const ImageFunction *function)
{
    const ImageVariable *variable = &self->program->variables[number];
    if (!has(self, NAMES, variable->name) || !has(self, TYPES, variable->type) || !has(self, SYMBOLS, variable->object))
        return false;
    if (variable->object) {
        self->program->objects[variable->object].variable = number;
        return variable->address == 0;
    }
    if (!function)
        return false;
    if (variable->address && !is_in_frame(function, variable->address, CELL))
        return false;
    return is_in_frame(function, variable->offset, variable->size == REST_OF_ARGUMENTS ? 0 : variable->size);
}

/* Of a load or a store, given the first load of its family. */
static int bytes_moved(int code, int first)
{
    static const int sizes[] = {1, 1, 2, 2, 4, 8, 1, 2, 4, 8};
    return sizes[code - first];
}

static bool link_global(const Loading *self, Instruction *instruction)
{
    if (!has(self, SYMBOLS, instruction->y))
        return false;
    const Object *object = &self->program->objects[instruction->y];
    uint32_t limit = instruction->code >= DO_STORE_GLOBAL_8 ? object->writable : object->readable;
    if (!is_within(instruction->x, bytes_moved(instruction->code, DO_LOAD_GLOBAL_S8), 0, limit))
        return false;
    instruction->x += (int32_t)object->start;
    return true;
}

/* A call of something that is no function fails when it is made, as one through a pointer would. */
static bool link_call(const Loading *self, Instruction *instruction)
{
    if (!has(self, SYMBOLS, instruction->y))
        return false;
    const ImageSymbol *symbol = &self->program->symbols[instruction->y];
    instruction->y = symbol->start;
    if (symbol->kind == SYMBOL_IMPORT) {
        instruction->code = DO_CALL_HOST;
    } else if (symbol->kind != SYMBOL_FUNCTION) {
        instruction->code = DO_CALL_POINTER;
        instruction->b = ZERO_REGISTER;
    }
    return instruction->x >= 0;
}

static bool link_instruction(const Loading *self, const ImageFunction *function, Instruction *instruction)
{
    int code = instruction->code;
    int64_t x = instruction->x;
    int64_t y = instruction->y;
    if (MAX(instruction->a, MAX(instruction->b, instruction->c)) >= REGISTER_COUNT || code > DO_RETURN)
        return false;
    if (code <= DO_STORE_LOCAL_64)
        return is_in_frame(function, x, bytes_moved(code, DO_LOAD_LOCAL_S8));
    if (code <= DO_STORE_GLOBAL_64)
        return link_global(self, instruction);
    if (code >= DO_JUMP && code <= DO_IF_ABOVE)
        return is_within(x, 1, function->start, function->end);
    bool is_own_variable = is_within(y, 1, function->first_variable, function->end_variable);
    switch (code) {
    case DO_ADDRESS_LOCAL: return is_own_variable && self->program->variables[y].address != 0;
    case DO_ALLOCATE: return is_own_variable;
    case DO_UNSET: return is_in_frame(function, x, y);
    case DO_ARGUMENT: return x >= CELL;
    case DO_ARGUMENT_STRUCT: return y >= 0 && x >= (y + CELL - 1) / CELL * CELL;
    case DO_CALL: return link_call(self, instruction);
    case DO_CALL_POINTER: return x >= 0;
    default: return true;
    }
}

/* Such a statement needs no pause of its own. */
static bool starts_with_robot_step(const Instruction *first)
{
    return first[0].code == DO_CONSTANT && first[1].code == DO_ARGUMENT && first[2].code == DO_CALL_HOST &&
           box_is_robot_step(first[2].y);
}

static bool load_function(const Loading *self, const ImageFunction *function)
{
    Instruction *code = self->program->code;
    self->report->too_large = function->frame > INT32_MAX / 2;
    if (!has(self, NAMES, function->name) || !is_within(0, function->frame, 0, INT32_MAX / 2) ||
        !is_within(0, function->parameters, 0, STACK_BYTES / 2) || code[function->end - 1].code != DO_RETURN)
        return false;
    for (int i = function->first_variable; i < function->end_variable; i++)
        if (!load_variable(self, i, function))
            return false;
    for (int i = function->start; i < function->end; i++)
        if (!link_instruction(self, function, &code[i]))
            return false;
    for (int i = function->start; i < function->end; i++) {
        if ((int)code[i].line > self->lines)
            code[i].line = 0;
        if (self->program->options.by_statement && code[i].statement && code[i].line &&
            !starts_with_robot_step(&code[i])) {
            code[i].statement = code[i].code;
            code[i].code = DO_STATEMENT;
        }
    }
    return true;
}

/* Each instruction and each local variable belongs to one function. */
static bool load_functions(const Loading *self)
{
    const Boxed *program = self->program;
    int instructions = 0;
    int variables = 0;
    for (const ImageFunction *each = program->functions; each < program->functions + program->function_count; each++) {
        bool follows = each->start == instructions && each->end > instructions && each->first_variable == variables &&
                       each->end_variable >= variables;
        if (!follows || each->end > self->counts[INSTRUCTIONS] || each->end_variable > program->local_count ||
            !load_function(self, each))
            return false;
        instructions = each->end;
        variables = each->end_variable;
    }
    for (int i = variables; i < program->variable_count; i++)
        if (!load_variable(self, i, NULL))
            return false;
    return true;
}

static void close_console(void *console)
{
    Arena *arena = arena_new();
    stream_close(&((struct Console *)console)->typed, arena);
    arena_free(arena);
}

Boxed *boxed_load(Arena *arena, Bytes image, int lines, BoxOptions options, CReport *report)
{
    static atomic_uint serial;
    Loading self = {arena, ARENA_NEW(arena, Boxed, 1), report, .lines = lines};
    if (!read_tables(&self, image))
        return NULL;
    Boxed *program = self.program;
    *program = (Boxed){
        .interpreter = box_interpreter,
        .options = options,
        .serial = ++serial,
        .code = self.tables[INSTRUCTIONS],
        .functions = self.tables[FUNCTIONS],
        .symbols = self.tables[SYMBOLS],
        .variables = self.tables[LOCALS],
        .names = self.tables[NAMES],
        .data = self.tables[DATA],
        .function_count = self.counts[FUNCTIONS],
        .symbol_count = self.counts[SYMBOLS],
        .local_count = self.counts[LOCALS],
        .variable_count = self.counts[LOCALS] + self.counts[GLOBALS],
        .main = -1,
        .console = ARENA_NEW(arena, struct Console, 1),
    };
    arena_defer(arena, close_console, program->console);
    if (options.watched)
        program->interpreter.printed = program->console->printed = arena_alloc(arena, MOST_PRINTED);
    return load_types(&self) && load_symbols(&self) && load_functions(&self) ? program : NULL;
}

/* What is there when a run starts, to the end of its object. */
static Bytes first_bytes(const Boxed *program, Pointer pointer)
{
    Pointer number = pointer >> OBJECT_SHIFT;
    const ImageSymbol *symbol = &program->symbols[number < (Pointer)program->symbol_count ? number : 0];
    uint32_t offset = (uint32_t)pointer;
    if (!is_data(symbol) || symbol->start < 0 || offset > (uint32_t)symbol->size)
        return (Bytes){"", 0};
    return (Bytes){(const char *)program->data + symbol->start + offset, (uint32_t)symbol->size - offset};
}

static const char *default_world_text(Arena *arena, const Boxed *program, Pointer list)
{
    Bytes pieces = first_bytes(program, list);
    Stream text = {0};
    for (size_t i = 0; i < MIN(pieces.size / CELL, MOST_WORLD_PIECES) && text.size < MOST_WORLD_BYTES; i++) {
        Pointer piece = 0;
        memcpy(&piece, pieces.start + i * CELL, CELL);
        if (!piece)
            break;
        Bytes bytes = first_bytes(program, piece);
        stream_write(&text, bytes.start, strnlen(bytes.start, bytes.size));
    }
    return stream_close(&text, arena);
}

/* Its memory is only what it says, so no exercise may count on that. */
void boxed_describe(const Boxed *boxed, Program *program, Diagnostics *diagnostics)
{
    struct {
        int32_t language, memory;
        Pointer world;
    } about = {0};
    for (int i = 0; i < boxed->symbol_count; i++) {
        Bytes bytes = first_bytes(boxed, pointer_to(&boxed->objects[i]));
        if (bytes.size >= sizeof about && strcmp(boxed->names + boxed->symbols[i].name, "karel_about") == 0)
            memcpy(&about, bytes.start, sizeof about);
    }
    program->interpreter = &boxed->interpreter;
    program->language = about.language == KAREL_LANGUAGE_ROBOTIN ? KAREL_LANGUAGE_ROBOTIN : KAREL_LANGUAGE_KAREL;
    Arena *arena = diagnostics->arena;
    const char *world = default_world_text(arena, boxed, about.world);
    if (*world)
        program->world = world_read(source_of_text(arena, "<default world>", world), program->language, diagnostics);
}
