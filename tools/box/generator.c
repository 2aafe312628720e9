/* libtcc, with a code generator for the processor of image.h.
 *
 * libtcc parses, and keeps a stack of values that are constants, in registers or in memory. It asks a generator to
 * load, store, combine and test them. That alone would lose what a pupil must be told: `marks[3]` would be folded into
 * an offset in the frame, where another variable lies. So hooks tell this generator of each variable, index and
 * statement. It reaches memory directly only where it can see that the place is inside its variable, and otherwise
 * through a pointer, which the interpreter checks. */
#include "tools/box/generator.h"

#include "runtime/base/base.h"

#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

/* libtcc's files are the headers that it was given, and its clock stands still. */
static int open_header(const char *name);
static int read_header(int descriptor, void *bytes, size_t size);
#define open(name, ...) open_header(name)
#define read(descriptor, bytes, size) read_header(descriptor, bytes, size)
#define lseek(descriptor, offset, whence) 0
#define close(descriptor) (void)0
#define time(result) (*(result) = 946684800)
#define localtime(moment) gmtime(moment)

#define TCC_TARGET_RISCV64
#define TCC_TARGET_BOX
#include <libtcc.c> /* NOLINT(bugprone-suspicious-include): a generator works on its static variables */
#define USING_GLOBALS
#include <tcc.h>

/* libtcc sets the generator's parameters, and an instruction leaves out the operands that it has no use for. */
#pragma GCC diagnostic ignored "-Wunused-parameter"
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"
/* NOLINTBEGIN(misc-unused-parameters) */

/* Functions that call the program back are compiled with it, if it uses them. The sort is stable. */
static const char PRELUDE[] =
    "#undef __builtin_va_arg\n"
    "#define __builtin_va_arg(list, T) (*(T *)((list += (sizeof(T) + 7) & -8) - ((sizeof(T) + 7) & -8)))\n"
    "void *__box_memmove();\n"
    "static inline void __box_qsort(char *items, unsigned long count, long size, int (*compare)(void *, void *)) {\n"
    "    if (count < 2) return;\n"
    "    char *left = items, *middle = items + count / 2 * size, *right = middle, *end = items + count * size;\n"
    "    __box_qsort(left, count / 2, size, compare);\n"
    "    __box_qsort(right, count - count / 2, size, compare);\n"
    "    char merged[count * size], *to = merged;\n"
    "    for (; left < middle; to += size)\n"
    "        if (right == end || compare(left, right) <= 0) __box_memmove(to, left, size), left += size;\n"
    "        else __box_memmove(to, right, size), right += size;\n"
    "    __box_memmove(items, merged, right - items);\n"
    "}\n"
    "static inline void *__box_bsearch(void *key, char *items, unsigned long end, long size,\n"
    "                                  int (*compare)(void *, void *)) {\n"
    "    for (unsigned long start = 0; start < end;) {\n"
    "        unsigned long middle = (start + end) / 2;\n"
    "        int order = compare(key, items + middle * size);\n"
    "        if (order == 0) return items + middle * size;\n"
    "        if (order < 0) end = middle; else start = middle + 1;\n"
    "    }\n"
    "    return 0;\n"
    "}\n";

enum { MOST_OPEN_HEADERS = INCLUDE_STACK_SIZE + 2 };

typedef struct {
    const Sym *definition;
    int scope, type;
} KnownStruct;

typedef struct {
    int pointer;
    CType item;
} PendingPointer;

typedef struct {
    int variable, scope;
} OpenVariable;

static struct {
    Arena *arena;
    BoxHeaders headers;
    const char *unread[MOST_OPEN_HEADERS]; /* of the header at each depth of #include */

    Stream tables[TABLE_COUNT];
    ARRAY(int) constants; /* the symbols of texts in quotes */
    ARRAY(KnownStruct) structs;
    ARRAY(PendingPointer) pointers;
    ARRAY(OpenVariable) open_variables;

    ImageFunction function;
    int line;
    int statement_line; /* not 0 if the next instruction starts a statement */
    bool keeps_other_bits;
    bool has_allocated; /* the scratch register has an array that is still to be stored */
    Instruction comparison;
} self;

#define TABLE(Type, table) ((Type *)self.tables[table].text)
#define COUNT(Type, table) ((int)(self.tables[table].size / sizeof(Type)))
#define APPEND(Type, table, item) (stream_write(&self.tables[table], &(item), sizeof(Type)), COUNT(Type, table) - 1)

/* Where no header has just this name, it is read as Windows reads it: capitals do not count, and \ is /. */
static int open_header(const char *name)
{
    int descriptor = (int)(tcc_state->include_stack_ptr - tcc_state->include_stack) + 1;
    char *path = arena_printf(self.arena, "%s", name);
    for (char *at = path; (at = strchr(at, '\\'));)
        *at = '/';
    path += strncmp(path, "./", 2) == 0 ? 2 : 0;
    const BoxHeader *found = NULL;
    for (const BoxHeader *header = self.headers.items; header < self.headers.items + self.headers.count; header++)
        if (strcasecmp(header->name, path) == 0 && (!found || strcmp(found->name, path) != 0))
            found = header;
    if (!found || descriptor >= MOST_OPEN_HEADERS)
        return -1;
    self.unread[descriptor] = found->text;
    return descriptor;
}

static int read_header(int descriptor, void *bytes, size_t size)
{
    if (!self.unread[descriptor])
        return 0;
    size = strnlen(self.unread[descriptor], size);
    memcpy(bytes, self.unread[descriptor], size);
    self.unread[descriptor] += size;
    return (int)size;
}

/* Names, types and variables. */

static int add_name(const char *name)
{
    int offset = (int)self.tables[NAMES].size;
    stream_write(&self.tables[NAMES], name, strlen(name) + 1);
    return offset;
}

static int add_token(int token)
{
    token &= ~SYM_FIELD;
    return token >= TOK_IDENT && token < SYM_FIRST_ANOM ? add_name(get_tok_str(token, NULL)) : 0;
}

static int size_of(CType *type)
{
    int alignment = 0;
    return type_size(type, &alignment);
}

static BoxKind kind_of(CType *type)
{
    if (size_of(type) < 0 && !(type->t & VT_ARRAY))
        return BOX_OTHER;
    switch (type->t & VT_BTYPE) {
    case VT_BOOL: return BOX_BOOL;
    case VT_BYTE: return type->t & VT_UNSIGNED ? BOX_UNSIGNED : BOX_CHAR;
    case VT_SHORT:
    case VT_INT:
    case VT_LLONG: return type->t & VT_UNSIGNED ? BOX_UNSIGNED : BOX_SIGNED;
    case VT_FLOAT:
    case VT_DOUBLE: return BOX_FLOAT;
    case VT_PTR: return type->t & (VT_ARRAY | VT_VLA) ? BOX_ARRAY : BOX_POINTER;
    case VT_STRUCT: return BOX_STRUCT;
    default: return BOX_OTHER;
    }
}

static int add_type_by_value(CType *type);

static void add_members(ImageType *described, const Sym *definition)
{
    ARRAY(ImageMember) members = {0};
    for (Sym *field = definition->next; field; field = field->next) {
        ImageMember member = {add_token(field->v), add_type_by_value(&field->type), field->c};
        if (field->type.t & VT_BITFIELD) {
            /* libtcc may have moved it to a byte from which its whole type would reach past the struct. */
            int alignment = 0;
            int moved = field->c % type_size(&field->type, &alignment);
            member.offset -= moved;
            member.first_bit = BIT_POS(field->type.t) + 8 * moved;
            member.bits = BIT_SIZE(field->type.t);
        }
        ARRAY_PUSH(self.arena, members, member);
    }
    described->first_member = COUNT(ImageMember, MEMBERS);
    described->member_count = members.count;
    ARRAY_EACH (ImageMember, member, members)
        APPEND(ImageMember, MEMBERS, *member);
}

static int add_type_by_value(CType *type)
{
    ImageType described = {kind_of(type), type->t & VT_VLA ? 0 : MAX(0, size_of(type))};
    if (described.kind == BOX_ARRAY)
        described.item = add_type_by_value(pointed_type(type));
    if (described.kind == BOX_STRUCT) {
        ARRAY_EACH (KnownStruct, known, self.structs)
            if (known->definition == type->ref)
                return known->type;
        add_members(&described, type->ref);
    }
    int number = APPEND(ImageType, TYPES, described);
    if (described.kind == BOX_STRUCT)
        ARRAY_PUSH(self.arena, self.structs, (KnownStruct){type->ref, local_scope, number});
    if (described.kind == BOX_POINTER)
        ARRAY_PUSH(self.arena, self.pointers, (PendingPointer){number, *pointed_type(type)});
    return number;
}

/* What pointers point at comes last, since it may hold the type itself. */
static int add_type(CType *type)
{
    int number = add_type_by_value(type);
    while (self.pointers.count > 0) {
        PendingPointer pending = self.pointers.items[--self.pointers.count];
        int item = add_type_by_value(&pending.item);
        TABLE(ImageType, TYPES)[pending.pointer].item = item;
    }
    return number;
}

static int instruction_number(int offset)
{
    return offset / (int)sizeof(Instruction);
}

static int add_local(ImageVariable variable)
{
    variable.start = variable.end = instruction_number(ind);
    int number = APPEND(ImageVariable, LOCALS, variable);
    ARRAY_PUSH(self.arena, self.open_variables, (OpenVariable){number, local_scope});
    return number;
}

static void hook_end_of_scope(void)
{
    /* The function's own block lasts through its RETURN, so that a pause there still shows the variables. */
    int end = instruction_number(ind) + (local_scope <= 1);
    for (; self.open_variables.count > 0; self.open_variables.count--) {
        OpenVariable last = self.open_variables.items[self.open_variables.count - 1];
        if (last.scope < local_scope)
            break;
        TABLE(ImageVariable, LOCALS)[last.variable].end = end;
    }
    while (self.structs.count > 0 && self.structs.items[self.structs.count - 1].scope >= local_scope)
        self.structs.count--;
}

/* The variable that holds this byte of the frame; -1 for one of libtcc's temporaries. */
static int local_at(int offset)
{
    for (int i = COUNT(ImageVariable, LOCALS) - 1; i >= self.function.first_variable; i--) {
        const ImageVariable *variable = &TABLE(ImageVariable, LOCALS)[i];
        if (variable->type && !variable->object && offset >= variable->offset &&
            offset < variable->offset + variable->size)
            return i;
    }
    return -1;
}

/* Instructions. */

static Instruction *instruction_at(int offset)
{
    return (Instruction *)(text_section->data + offset);
}

static int hook_line(void)
{
    return strcmp(file->filename, "<string>") == 0 ? file->line_num : 0;
}

static void hook_at(int line)
{
    self.line = line;
}

static void emit(Instruction instruction)
{
    if (nocode_wanted)
        return;
    if (cur_text_section != text_section)
        tcc_error("a function cannot have a section of its own");
    instruction.statement = self.statement_line != 0;
    instruction.line = self.statement_line ? self.statement_line : self.line;
    self.statement_line = 0;
    if (ind + sizeof instruction > text_section->data_allocated)
        section_realloc(text_section, ind + sizeof instruction);
    *instruction_at(ind) = instruction;
    ind += sizeof instruction;
}

/* Its y becomes the symbol's object, once all is compiled. */
static void emit_with_symbol(Instruction instruction, Sym *symbol)
{
    greloca(text_section, symbol, ind, R_DATA_PTR, 0);
    emit(instruction);
}

static void hook_statement(int token, int line)
{
    self.line = line;
    bool is_label = token == TOK_CASE || token == TOK_DEFAULT || (token >= TOK_UIDENT && tok == ':');
    if (!is_label && token != '{' && token != ';' && token != TOK_DO && !nocode_wanted)
        self.statement_line = line;
}

static void hook_local(CType *type, int name, int offset, int size, int has_value)
{
    if (nocode_wanted > 0 && !name)
        return;
    add_local((ImageVariable){add_token(name), add_type(type), .offset = offset, .size = size});
    if (name && has_value)
        hook_statement(name, hook_line());
    else if (name) /* for each pass of a loop */
        emit((Instruction){DO_UNSET, .x = offset, .y = size});
}

static void hook_static(Sym *symbol, int name, int is_text)
{
    if (is_text)
        ARRAY_PUSH(self.arena, self.constants, symbol->c);
    if (!name)
        return;
    ImageVariable variable = {add_token(name), add_type(&symbol->type), .object = symbol->c};
    if (local_scope)
        add_local(variable);
    else
        APPEND(ImageVariable, GLOBALS, variable);
}

static int hook_own_name(int name)
{
    const char *hidden = arena_printf(self.arena, HIDDEN_PREFIX "%s", get_tok_str(name, NULL));
    return tok_alloc(hidden, (int)strlen(hidden))->tok;
}

/* Loads and stores. */

ST_DATA const int reg_classes[NB_REGS] = {RC_INT | RC_IRET, RC_INT | RC_IRE2, [2 ... NB_REGS - 1] = RC_INT};

static bool is_constant(const SValue *value)
{
    return (value->r & (VT_VALMASK | VT_LVAL | VT_SYM)) == VT_CONST;
}

static int width_of(const SValue *value)
{
    switch (value->type.t & VT_BTYPE) {
    case VT_BOOL:
    case VT_BYTE: return 1;
    case VT_SHORT: return 2;
    case VT_INT:
    case VT_FLOAT: return 4;
    default: return 8;
    }
}

static int64_t constant_of(const SValue *value)
{
    return width_of(value) == 8 ? (int64_t)value->c.i : (int32_t)value->c.i;
}

static void load_constant(int r, int64_t number)
{
    emit((Instruction){DO_CONSTANT, r, .x = (int32_t)number, .y = (int32_t)(number >> 32)});
}

static void load_address_of(int r, int number, int offset)
{
    ImageVariable *variable = &TABLE(ImageVariable, LOCALS)[number];
    if (!variable->address)
        variable->address = loc = (loc - CELL) & -CELL;
    emit((Instruction){DO_ADDRESS_LOCAL, r, .x = offset - variable->offset, .y = number});
}

/* Of what the value is, or would be with VT_LVAL. Returns the register that has it: r, or the one that had it. */
static int load_address(int r, const SValue *value)
{
    int place = value->r & VT_VALMASK;
    int offset = (int)value->c.i;
    if (place < VT_CONST)
        return place;
    if (nocode_wanted)
        return r;
    if (place == VT_LLOCAL) {
        emit((Instruction){DO_LOAD_LOCAL_64, r, .x = offset});
    } else if (place == VT_LOCAL) {
        int number = local_at(offset);
        if (number < 0) /* A temporary's size is not known. */
            number = add_local((ImageVariable){.offset = offset, .size = MAX(0, -offset)});
        load_address_of(r, number, offset);
    } else if (value->r & VT_SYM) {
        emit_with_symbol((Instruction){DO_ADDRESS_GLOBAL, r, .x = offset}, value->sym);
    } else {
        load_constant(r, (int64_t)value->c.i);
    }
    return r;
}

static bool is_within_local(const SValue *value)
{
    int number = local_at((int)value->c.i);
    if (number < 0)
        return (int)value->c.i + width_of(value) <= self.function.parameters;
    const ImageVariable *variable = &TABLE(ImageVariable, LOCALS)[number];
    return (int)value->c.i + width_of(value) <= variable->offset + variable->size;
}

static bool is_within_global(const SValue *value, bool writes)
{
    const ElfSym *symbol = elfsym(value->sym);
    if (!symbol || symbol->st_shndx == SHN_UNDEF || symbol->st_shndx == text_section->sh_num)
        return false;
    if (writes && (symbol->st_size > SMALL_OBJECT || value->sym->v >= SYM_FIRST_ANOM))
        return false;
    return value->c.i < symbol->st_size && value->c.i + width_of(value) <= symbol->st_size;
}

/* `variant` counts from the first of the loads, or of the stores. */
static void reach_memory(int r, const SValue *value, bool writes, int variant)
{
    int place = value->r & VT_VALMASK;
    Instruction instruction = {.a = r, .c = self.keeps_other_bits, .x = (int)value->c.i};
    if (place == VT_LOCAL && is_within_local(value)) {
        instruction.code = variant + (writes ? DO_STORE_LOCAL_8 : DO_LOAD_LOCAL_S8);
        emit(instruction);
    } else if (place == VT_CONST && (value->r & VT_SYM) && is_within_global(value, writes)) {
        instruction.code = variant + (writes ? DO_STORE_GLOBAL_8 : DO_LOAD_GLOBAL_S8);
        emit_with_symbol(instruction, value->sym);
    } else {
        instruction.code = variant + (writes ? DO_STORE_8 : DO_LOAD_S8);
        instruction.b = load_address(SCRATCH_REGISTER, value);
        emit(instruction);
    }
}

static void hook_keep_other_bits(int keeps)
{
    self.keeps_other_bits = keeps;
}

/* Gives r the number `passed` here, and the opposite where the jumps come from. */
static void load_truth(int r, int passed, int jumps)
{
    load_constant(r, passed);
    int over = gjmp(0);
    gsym_addr(jumps, ind);
    if (jumps)
        CODE_ON();
    load_constant(r, !passed);
    gsym(over);
}

ST_FUNC void load(int r, SValue *value)
{
    static const int variants[] = {[1] = 0, [2] = 2, [4] = 4, [8] = 5};
    int place = value->r & VT_VALMASK;
    int width = width_of(value);
    if (value->r & VT_LVAL) {
        bool is_unsigned = (value->type.t & VT_UNSIGNED) || (value->type.t & VT_BTYPE) == VT_BOOL;
        reach_memory(r, value, false, variants[width] + (width < 4 && is_unsigned));
    } else if (is_constant(value)) {
        load_constant(r, constant_of(value));
    } else if (place == VT_CMP) {
        load_truth(r, 0, gjmp_cond(value->cmp_op, 0));
    } else if (place == VT_JMP || place == VT_JMPI) {
        load_truth(r, place & 1, (int)value->c.i);
    } else if (load_address(r, value) != r) {
        emit((Instruction){DO_OR, r, place, ZERO_REGISTER});
    }
}

ST_FUNC void store(int r, SValue *value)
{
    reach_memory(r, value, true, __builtin_ctz(width_of(value)));
}

static int hook_may_fold(int64_t offset)
{
    if ((vtop[-1].r & VT_VALMASK) != VT_LOCAL)
        return true;
    int number = local_at((int)vtop[-1].c.i);
    if (number != local_at((int)offset))
        return false;
    return number >= 0 || (offset >= loc && offset < 0);
}

/* An array of one item may be the last member of a struct that was given more room. */
static int hook_index(void)
{
    CType array = vtop[-1].type;
    if (nocode_wanted || const_wanted)
        return false;
    bool is_indexing = (array.t & VT_BTYPE) == VT_PTR && is_integer_btype(vtop->type.t & VT_BTYPE);
    if (!is_indexing)
        return false;
    bool has_variable_size = (array.t & VT_VLA) || (pointed_type(&array)->t & VT_VLA);
    if (has_variable_size || pointed_size(&array) < 0)
        return false;
    int length = (array.t & VT_ARRAY) && array.ref->c > 1 ? array.ref->c : 0;
    gen_cast_s(VT_LLONG);
    if (is_constant(vtop) && vtop->c.i < (uint64_t)length)
        return false;
    gv2(RC_INT, RC_INT);
    int code = length ? DO_INDEX : DO_INDEX_POINTER;
    emit((Instruction){code, vtop[-1].r, vtop[-1].r, vtop->r, .x = pointed_size(&array), .y = length});
    vtop--;
    vtop->type.t &= ~VT_ARRAY;
    return true;
}

/* Only the address of what is on top is wanted, so it may be one past the end of its array. */
static void hook_allow_end(void)
{
    Instruction *last = nocode_wanted || ind == func_ind ? NULL : instruction_at(ind) - 1;
    if (last && last->code == DO_INDEX && last->a == (vtop->r & VT_VALMASK))
        last->code = DO_INDEX_OR_END;
}

/* Jumps. Those whose target is still unknown form a list through x, which ends with 0. */

ST_FUNC void gsym_addr(int jumps, int target)
{
    while (jumps) {
        Instruction *jump = instruction_at(jumps);
        jumps = jump->x;
        jump->x = instruction_number(target);
    }
}

static int emit_jump(Instruction jump, int others)
{
    if (nocode_wanted)
        return others;
    jump.x = others;
    emit(jump);
    return ind - (int)sizeof jump;
}

ST_FUNC int gjmp(int others)
{
    return emit_jump((Instruction){DO_JUMP}, others);
}

/* The way back to the start of a loop is on the loop's first line. */
ST_FUNC void gjmp_addr(int target)
{
    if (!nocode_wanted && target < ind)
        self.line = instruction_at(target)->line;
    emit((Instruction){DO_JUMP, .x = instruction_number(target)});
}

ST_FUNC int gjmp_cond(int test, int others)
{
    static const uint8_t codes[] = {
        [TOK_EQ] = DO_IF_EQUAL,      [TOK_NE] = DO_IF_UNEQUAL, [TOK_LT] = DO_IF_LESS,   [TOK_GE] = DO_IF_AT_LEAST,
        [TOK_LE] = DO_IF_AT_MOST,    [TOK_GT] = DO_IF_GREATER, [TOK_ULT] = DO_IF_BELOW, [TOK_UGE] = DO_IF_NOT_BELOW,
        [TOK_ULE] = DO_IF_NOT_ABOVE, [TOK_UGT] = DO_IF_ABOVE};
    Instruction jump = self.comparison;
    jump.code = codes[test];
    return emit_jump(jump, others);
}

ST_FUNC int gjmp_append(int jumps, int others)
{
    if (!jumps)
        return others;
    Instruction *last = instruction_at(jumps);
    while (last->x)
        last = instruction_at(last->x);
    last->x = others;
    return jumps;
}

ST_FUNC void ggoto(void)
{
    emit((Instruction){DO_JUMP_POINTER, .b = gv(RC_INT)});
    vtop--;
}

/* Arithmetic. */

static int integer_code(int operation, bool is_long)
{
    int wider = is_long ? DO_ADD_64 - DO_ADD_32 : 0;
    switch (operation) {
    case '&': return DO_AND;
    case '|': return DO_OR;
    case '^': return DO_XOR;
    case '+': return wider + DO_ADD_32;
    case '-': return wider + DO_SUBTRACT_32;
    case '*': return wider + DO_MULTIPLY_32;
    case '%': return wider + DO_REMAINDER_32;
    case TOK_UDIV: return wider + DO_UNSIGNED_DIVIDE_32;
    case TOK_UMOD: return wider + DO_UNSIGNED_REMAINDER_32;
    case TOK_SHL: return wider + DO_LEFT_32;
    case TOK_SAR: return wider + DO_RIGHT_32;
    case TOK_SHR: return wider + DO_UNSIGNED_RIGHT_32;
    default: return wider + DO_DIVIDE_32;
    }
}

static void compare(int test, int left, int right, int32_t constant)
{
    if (!nocode_wanted)
        self.comparison = (Instruction){.b = left, .c = right, .y = constant};
    vset_VT_CMP(test);
}

static void combine_integers(int operation, bool is_long)
{
    int right = ZERO_REGISTER;
    int32_t constant = 0;
    if (is_constant(vtop) && constant_of(vtop) == (int32_t)constant_of(vtop)) {
        constant = (int32_t)constant_of(vtop--);
        gv(RC_INT);
    } else {
        gv2(RC_INT, RC_INT);
        right = vtop--->r;
    }
    int left = vtop->r;
    if (operation >= TOK_ULT && operation <= TOK_GT)
        compare(operation, left, right, constant);
    else
        emit((Instruction){integer_code(operation, is_long), left, left, right, .x = constant});
}

ST_FUNC void gen_opi(int operation)
{
    combine_integers(operation, false);
}

ST_FUNC void gen_opl(int operation)
{
    combine_integers(operation, true);
}

static int for_fractions(int type, int code_for_floats)
{
    return code_for_floats + ((type & VT_BTYPE) == VT_FLOAT ? 0 : DO_ADD_DOUBLE - DO_ADD_FLOAT);
}

ST_FUNC void gen_opf(int operation)
{
    static const uint8_t codes[] = {
        ['+'] = DO_ADD_FLOAT,        ['-'] = DO_SUBTRACT_FLOAT,  ['*'] = DO_MULTIPLY_FLOAT, ['/'] = DO_DIVIDE_FLOAT,
        [TOK_EQ] = DO_EQUAL_FLOAT,   [TOK_NE] = DO_EQUAL_FLOAT,  [TOK_LT] = DO_LESS_FLOAT,  [TOK_GT] = DO_LESS_FLOAT,
        [TOK_LE] = DO_AT_MOST_FLOAT, [TOK_GE] = DO_AT_MOST_FLOAT};
    gv2(RC_FLOAT, RC_FLOAT);
    int right = vtop--->r;
    int left = vtop->r;
    int code = for_fractions(vtop->type.t, codes[operation]);
    if (operation == TOK_GT || operation == TOK_GE)
        emit((Instruction){code, left, right, left});
    else
        emit((Instruction){code, left, left, right});
    if (operation >= TOK_ULT && operation <= TOK_GT) /* libtcc takes any other result of a test for a constant. */
        compare(operation == TOK_NE ? TOK_EQ : TOK_NE, left, ZERO_REGISTER, 0);
}

static void change_top(int code, int x)
{
    int r = gv(RC_INT);
    emit((Instruction){code, r, r, .x = x});
}

static int hook_convert(int to, int to_size, int from, int from_size)
{
    if (to_size < 4)
        change_top(to & VT_UNSIGNED ? DO_EXTEND_ZEROS : DO_EXTEND_SIGN, 64 - 8 * to_size);
    else if (to_size < from_size)
        change_top(DO_EXTEND_SIGN, 32);
    else if (to_size == 8 && from == (VT_INT | VT_UNSIGNED))
        change_top(DO_EXTEND_ZEROS, 32);
    return true;
}

ST_FUNC void gen_cvt_itof(int to)
{
    int from = vtop->type.t & (VT_BTYPE | VT_UNSIGNED);
    hook_convert(VT_LLONG, 8, from, 4);
    change_top(for_fractions(to, from & VT_UNSIGNED ? DO_UNSIGNED_TO_FLOAT : DO_SIGNED_TO_FLOAT), 0);
}

ST_FUNC void gen_cvt_ftof(int to)
{
    if ((to & VT_BTYPE) != (vtop->type.t & VT_BTYPE))
        change_top((to & VT_BTYPE) == VT_FLOAT ? DO_DOUBLE_TO_FLOAT : DO_FLOAT_TO_DOUBLE, 0);
}

ST_FUNC void gen_cvt_ftoi(int to)
{
    gen_cvt_ftof(VT_DOUBLE);
    if (to == VT_INT)
        change_top(DO_DOUBLE_TO_32, 0);
    else
        change_top(to == (VT_LLONG | VT_UNSIGNED) ? DO_DOUBLE_TO_UNSIGNED : DO_DOUBLE_TO_64, 0);
    if (to == (VT_INT | VT_UNSIGNED))
        change_top(DO_EXTEND_SIGN, 32);
    vtop->type.t = to;
}

/* Functions. A struct is returned through a pointer, which is the first argument. */

static int cells_for(CType *type)
{
    return (type->t & VT_BTYPE) == VT_STRUCT ? (size_of(type) + CELL - 1) & -CELL : CELL;
}

ST_FUNC int gfunc_sret(CType *type, int variadic, CType *in_registers, int *alignment, int *register_size)
{
    *alignment = 1;
    *register_size = CELL;
    return 0;
}

ST_FUNC void gfunc_call(int count)
{
    int bytes = 0;
    if (vtop->r == VT_CMP)
        gv(RC_INT);
    for (; count > 0; count--, vtop--) {
        bytes += cells_for(&vtop->type);
        if ((vtop->type.t & VT_BTYPE) == VT_STRUCT) {
            int address = load_address(SCRATCH_REGISTER, vtop);
            emit((Instruction){DO_ARGUMENT_STRUCT, .b = address, .x = bytes, .y = size_of(&vtop->type)});
        } else {
            emit((Instruction){DO_ARGUMENT, gv(RC_INT), .x = bytes});
        }
    }
    save_regs(1);
    if ((vtop->r & (VT_VALMASK | VT_LVAL | VT_SYM)) == (VT_CONST | VT_SYM) && vtop->c.i == 0)
        emit_with_symbol((Instruction){DO_CALL, .x = bytes}, vtop->sym);
    else
        emit((Instruction){DO_CALL_POINTER, .b = gv(RC_INT), .x = bytes});
    vtop--;
}

ST_FUNC void gfunc_prolog(Sym *function)
{
    self.function =
        (ImageFunction){add_name(funcname), instruction_number(ind), .first_variable = COUNT(ImageVariable, LOCALS)};
    self.statement_line = 0;
    self.line = hook_line();
    loc = func_vc = 0;
    int offset = (func_vt.t & VT_BTYPE) == VT_STRUCT ? CELL : 0;
    for (Sym *parameter = function->type.ref->next; parameter; parameter = parameter->next) {
        CType *type = &parameter->type;
        sym_push(parameter->v & ~SYM_FIELD, type, VT_LOCAL | VT_LVAL, offset);
        add_local((ImageVariable){add_token(parameter->v), add_type(type), .offset = offset, .size = size_of(type)});
        offset += cells_for(type);
    }
    self.function.parameters = offset;
    if (ind == 0) /* No jump may stand at 0, which ends a list of them. */
        load_constant(0, 0);
}

/* The end of a function that should have returned a value. That is wrong only if the caller uses it. */
static void hook_no_result(void)
{
    hook_statement('}', hook_line());
    emit((Instruction){DO_RETURN, .x = true});
}

ST_FUNC void gfunc_epilog(void)
{
    hook_statement('}', hook_line());
    emit((Instruction){DO_RETURN});
    self.function.end = instruction_number(ind);
    self.function.frame = (-loc + 2 * CELL - 1) & -2 * CELL;
    self.function.end_variable = COUNT(ImageVariable, LOCALS);
    APPEND(ImageFunction, FUNCTIONS, self.function);
}

ST_FUNC void gen_va_start(void)
{
    int offset = self.function.parameters;
    vtop--;
    int r = get_reg(RC_INT);
    load_address_of(r, add_local((ImageVariable){.offset = offset, .size = REST_OF_ARGUMENTS}), offset);
    vset(&char_pointer_type, r, 0);
}

/* The interpreter gives such an array back when its declaration is reached again, or its function returns. */
ST_FUNC void gen_vla_alloc(CType *type, int alignment)
{
    emit((Instruction){DO_ALLOCATE, SCRATCH_REGISTER, gv(RC_INT), .y = COUNT(ImageVariable, LOCALS) - 1});
    vpop();
    self.has_allocated = true;
}

ST_FUNC void gen_vla_sp_save(int offset)
{
    if (self.has_allocated)
        emit((Instruction){DO_STORE_LOCAL_64, SCRATCH_REGISTER, .x = offset});
    self.has_allocated = false;
}

/* This processor has nothing to do for these. */
ST_FUNC void gen_vla_sp_restore(int offset)
{
}
ST_FUNC void gen_fill_nops(int bytes)
{
}
ST_FUNC void gen_cvt_sxtw(void)
{
}
ST_FUNC void arch_transfer_ret_regs(int after_call)
{
}

/* The image. An object's number is that of its symbol. */

static ElfSym *symbol_at(int number)
{
    return (ElfSym *)symtab_section->data + number;
}

static const char *name_of(const ElfSym *symbol)
{
    return (const char *)symtab_section->link->data + symbol->st_name;
}

static Sym *function_named(const char *prefix, const char *name)
{
    name = arena_printf(self.arena, "%s%s", prefix, name);
    return sym_find(tok_alloc(name, (int)strlen(name))->tok);
}

static void hook_end_of_text(void)
{
    for (int i = 1; i < (int)(symtab_section->data_offset / sizeof(ElfSym)); i++) {
        Sym *own = symbol_at(i)->st_shndx == SHN_UNDEF ? function_named(HIDDEN_PREFIX, name_of(symbol_at(i))) : NULL;
        if (own && !own->c && (own->type.t & VT_INLINE))
            put_extern_sym(own, NULL, 0, 0);
    }
}

/* A name that is declared in a block has a symbol of its own. */
static int definition_of(int number)
{
    if (symbol_at(number)->st_shndx != SHN_UNDEF)
        return number;
    const char *prefixes[] = {"", HIDDEN_PREFIX};
    for (int i = 0; i < COUNT_OF(prefixes); i++) {
        Sym *found = function_named(prefixes[i], name_of(symbol_at(number)));
        if (found && (found->r & VT_SYM) && found->c && elfsym(found)->st_shndx != SHN_UNDEF)
            return found->c;
    }
    return number;
}

static void resolve_references(Section *section, bool *used)
{
    ElfW_Rel *references = (ElfW_Rel *)section->reloc->data;
    for (size_t i = 0; i < section->reloc->data_offset / sizeof *references; i++) {
        int object = definition_of(ELFW(R_SYM)(references[i].r_info));
        used[object] = true;
        if (section == text_section)
            instruction_at((int)references[i].r_offset)->y = object;
        else if (ELFW(R_TYPE)(references[i].r_info) == R_DATA_PTR && section->sh_type != SHT_NOBITS)
            add64le(section->data + references[i].r_offset, ((int64_t)object << OBJECT_SHIFT) + references[i].r_addend);
    }
}

static ImageSymbol describe_symbol(const ElfSym *symbol, bool used, int *functions)
{
    if (symbol->st_shndx == SHN_UNDEF)
        return used ? (ImageSymbol){SYMBOL_IMPORT, add_name(name_of(symbol))} : (ImageSymbol){0};
    if (symbol->st_shndx >= tcc_state->nb_sections)
        return (ImageSymbol){0};
    const Section *section = tcc_state->sections[symbol->st_shndx];
    int name = add_name(name_of(symbol));
    if (section == text_section) {
        int start = instruction_number((int)symbol->st_value);
        if (ELFW(ST_TYPE)(symbol->st_info) == STT_FUNC)
            return (ImageSymbol){SYMBOL_FUNCTION, name, functions[start]};
        return (ImageSymbol){SYMBOL_LABEL, name, start};
    }
    ImageSymbol described = {SYMBOL_VARIABLE, name, -1, (int32_t)MIN(symbol->st_size, INT32_MAX)};
    if (section->sh_type != SHT_NOBITS && symbol->st_value + symbol->st_size <= section->data_offset) {
        described.start = (int32_t)self.tables[DATA].size;
        stream_write(&self.tables[DATA], section->data + symbol->st_value, symbol->st_size);
    }
    return described;
}

static void hook_end_of_code(void)
{
    int count = (int)(symtab_section->data_offset / sizeof(ElfSym));
    bool *used = ARENA_NEW(self.arena, bool, count);
    for (int i = 1; i < tcc_state->nb_sections; i++)
        if (tcc_state->sections[i]->reloc)
            resolve_references(tcc_state->sections[i], used);
    stream_write(&self.tables[INSTRUCTIONS], text_section->data, text_section->data_offset);
    int *functions = ARENA_NEW(self.arena, int, COUNT(Instruction, INSTRUCTIONS) + 1); /* by their start */
    for (int i = 0; i < COUNT(ImageFunction, FUNCTIONS); i++)
        functions[TABLE(ImageFunction, FUNCTIONS)[i].start] = i;
    for (int i = 0; i < count; i++) {
        ImageSymbol symbol = describe_symbol(symbol_at(i), used[i], functions);
        APPEND(ImageSymbol, SYMBOLS, symbol);
    }
    ARRAY_EACH (int, constant, self.constants)
        if (TABLE(ImageSymbol, SYMBOLS)[*constant].kind == SYMBOL_VARIABLE)
            TABLE(ImageSymbol, SYMBOLS)[*constant].kind = SYMBOL_CONSTANT;
}

/* Half the room is kept for the error, which comes last. */
static void log_message(void *log, const char *message)
{
    if (((Stream *)log)->size < MOST_LOG_BYTES / 2 || strstr(message, ": error: "))
        stream_printf(log, "%s\n", message);
}

Bytes box_generate(Arena *arena, const char *text, BoxHeaders headers, Stream *log)
{
    self = (__typeof__(self)){arena, headers};
    add_name("");
    APPEND(ImageType, TYPES, (ImageType){BOX_OTHER});

    TCCState *state = tcc_new();
    tcc_set_error_func(state, log, log_message);
    tcc_set_options(state, "-nostdlib -nostdinc -I.");
    tcc_set_output_type(state, TCC_OUTPUT_OBJ);
    /* These would tell the systems apart. */
    tcc_undefine_symbol(state, "__linux__");
    tcc_undefine_symbol(state, "__linux");
    cstr_cat(&state->cmdline_incl, PRELUDE, -1);
    bool compiled = tcc_compile_string(state, text) == 0;
    tcc_delete(state);

    Stream image = {0};
    for (int i = 0; i < TABLE_COUNT; i++)
        stream_write(&image, &(int32_t){(int32_t)self.tables[i].size}, sizeof(int32_t));
    for (int i = 0; i < TABLE_COUNT; i++) {
        Bytes table = stream_close_bytes(&self.tables[i], arena);
        stream_write(&image, table.start, table.size);
    }
    Bytes bytes = stream_close_bytes(&image, arena);
    return compiled ? bytes : (Bytes){0};
}

/* NOLINTEND(misc-unused-parameters) */
