/* Runs a boxed program's instructions.
 *
 * The loader has checked all that an instruction says by itself: its registers, its place in the frame, where it jumps.
 * What is left to check here is what the program computes. A pointer must carry its object's tag and an offset that
 * fits, and what is loaded must have been given a value. Instructions are counted a straight stretch at a time, at each
 * jump and call, and that is also where the limit is kept. */
#include "tools/box/parts.h"

enum { JUMPS_IN_OVERTIME = 1 << 21, BYTES_CLEARED_AN_INSTRUCTION = 32, INSTRUCTIONS_A_TURN = 1 << 21 };

/* A run that is over its limit may be anywhere inside its endless loop. So it is watched for a while, and the loop to
 * blame is the outermost that goes round. */
static void watch_overtime(Box *box, const Instruction *jump, const Instruction *target)
{
    BoxState *state = &box->state;
    int start = (int)(target - box->program->code);
    bool is_shallower = state->frame_count < state->loop_depth;
    bool encloses = state->frame_count == state->loop_depth && start <= state->loop_start;
    bool is_outer = !state->loop_line || is_shallower || encloses;
    if (target <= jump && jump->line && is_outer) {
        state->loop_depth = state->frame_count;
        state->loop_start = start;
        state->loop_line = (int)jump->line;
    }
    if (++state->overtime > JUMPS_IN_OVERTIME || state->left < -FIRST_INSTRUCTIONS)
        box_fail_for(box, (Crash){.cause = CAUSE_LOOP});
}

static void keep_limit(Box *box, const Instruction *jump, const Instruction *target)
{
    if (box->state.left >= 0)
        return;
    if (box_earn_instructions(box))
        box->state.overtime = box->state.loop_line = 0;
    else
        watch_overtime(box, jump, target);
}

/* C can compute for seconds between two steps, and a caller that runs it in slices has a window to serve. */
static void end_long_turn(Box *box, long long last_instruction, const Instruction *next)
{
    Machine *machine = box->machine;
    BoxState *state = &box->state;
    if (state->allowed - state->left <= last_instruction || fuel_progress(machine).steps >= machine->until)
        return;
    if (box->program->options.by_statement) { /* A timeline has places only at steps. */
        fuel_count(machine);
        fuel_give(machine, 0);
        machine->until = machine->run.progress.steps;
    } else {
        state->at = (int32_t)(next - box->program->code);
        fuel_pause(machine, box_line(box));
    }
}

static void clear(Box *box, uint32_t start, uint32_t size)
{
    memset(box->memory + start, 0, size);
    memset(box->memory + box->room + start, 0, size);
    box->state.left -= size / BYTES_CLEARED_AN_INSTRUCTION;
}

/* Where so many bytes start below the stack. */
static inline uint32_t below_stack(Box *box, uint32_t stack, uint64_t size)
{
    if (size > stack - box->program->stack_end)
        box_fail(box, FAULT_FULL_STACK);
    return stack - (uint32_t)size;
}

static void open_frame(Box *box, int function, uint32_t frame, uint32_t arguments)
{
    const ImageFunction *called = &box->program->functions[function];
    uint32_t stack = below_stack(box, frame, (uint32_t)called->frame);
    *box_push_frame(box) = (Frame){function, box->state.at, frame, stack, .arguments = arguments};
    clear(box, stack, (uint32_t)called->frame);
    box->state.at = called->start;
    box->state.arguments = 0;
}

static void call_function(Box *box, int function, uint32_t arguments)
{
    if (arguments < (uint32_t)box->program->functions[function].parameters)
        box_fail_for(box, (Crash){CAUSE_ARGUMENTS, .index = function});
    if (karel_now.call == karel_now.call_limit)
        box_fail(box, FAULT_FULL_STACK);
    int line = box_line(box);
    open_frame(box, function, below_stack(box, top_frame(box)->stack, arguments), arguments);
    *karel_now.call++ = line;
}

static void call_host(Box *box, int row, uint32_t arguments)
{
    below_stack(box, top_frame(box)->stack, arguments);
    box->state.arguments = arguments;
    box_call_host(box, row);
    box->state.arguments = 0;
    box->state.at++;
}

/* The function or label that a pointer points at; NULL if it is neither. */
static const ImageSymbol *symbol_at(const Box *box, Pointer pointer)
{
    const Object *object = object_of(box, pointer);
    if (!object || pointer != pointer_to(object) || object - box->objects >= box->program->symbol_count)
        return NULL;
    return &box->program->symbols[object - box->objects];
}

static void call_pointer(Box *box, Pointer pointer, uint32_t arguments)
{
    const ImageSymbol *symbol = symbol_at(box, pointer);
    if (symbol && symbol->kind == SYMBOL_FUNCTION)
        call_function(box, symbol->start, arguments);
    else if (symbol && symbol->kind == SYMBOL_IMPORT)
        call_host(box, symbol->start, arguments);
    else
        box_fail_at(box, pointer ? CAUSE_WILD : CAUSE_NULL, 0);
}

static int label_at(Box *box, Pointer pointer)
{
    const ImageSymbol *symbol = symbol_at(box, pointer);
    const ImageFunction *function = &box->program->functions[top_frame(box)->function];
    if (!symbol || symbol->kind != SYMBOL_LABEL || symbol->start < function->start || symbol->start >= function->end)
        box_fail_at(box, CAUSE_WILD, 0);
    return symbol->start;
}

static bool is_between(int code, int first, int last)
{
    return code >= first && code <= last;
}

static bool is_store(int code)
{
    return is_between(code, DO_STORE_LOCAL_8, DO_STORE_LOCAL_64) ||
           is_between(code, DO_STORE_GLOBAL_8, DO_STORE_GLOBAL_64) || is_between(code, DO_STORE_8, DO_STORE_64);
}

/* Whether the instructions after a call surely read register 0. They may first load another operand. */
static bool uses_result(const Instruction *call)
{
    const Instruction *next = call + 1;
    for (; next->a != 0 && !next->statement && !is_store(next->code); next++) {
        bool only_loads = next->code <= DO_LOAD_GLOBAL_64 || is_between(next->code, DO_CONSTANT, DO_ADDRESS_GLOBAL);
        if (!only_loads)
            break;
    }
    if (next->code == DO_STATEMENT || next->statement)
        return false;
    if (is_store(next->code) || next->code == DO_ARGUMENT)
        return next->a == 0;
    if (is_between(next->code, DO_ADD_32, DO_EXTEND_ZEROS) || is_between(next->code, DO_IF_EQUAL, DO_IF_ABOVE) ||
        is_between(next->code, DO_INDEX_POINTER, DO_INDEX_OR_END))
        return next->b == 0 || next->c == 0;
    return is_between(next->code, DO_LOAD_S8, DO_LOAD_64) && next->b == 0;
}

static void return_from_function(Box *box, bool lacks_result)
{
    Frame *frame = top_frame(box);
    if (box->state.frame_count == 1)
        fuel_end_of_program(box->machine);
    if (lacks_result && uses_result(&box->program->code[frame->caller]))
        box_fail_for(box, (Crash){CAUSE_NO_RESULT, .index = frame->function});
    while (frame->objects)
        box_drop_first_object(box, &frame->objects);
    while (frame->arrays)
        box_drop_first_object(box, &frame->arrays);
    box->state.at = frame->caller + 1;
    box->state.frame_count--;
    karel_now.call--;
}

/* A local variable becomes an object when its address is first taken. */
static Pointer give_address(Box *box, int number)
{
    const ImageVariable *variable = &box->program->variables[number];
    Frame *frame = top_frame(box);
    int size = variable->size == REST_OF_ARGUMENTS ? (int)frame->arguments - variable->offset : variable->size;
    Object object = {
        .start = frame->frame + (uint32_t)variable->offset, .readable = (uint32_t)size, .variable = number};
    Pointer pointer = pointer_to(box_add_object(box, &frame->objects, object));
    memcpy(box->memory + frame->frame + variable->address, &pointer, sizeof pointer);
    box->state.left -= 4;
    return pointer;
}

/* If its declaration is reached again, the array that it made before is out of scope, and so are all made after it. */
static Pointer allocate_array(Box *box, int variable, int64_t size)
{
    Frame *frame = top_frame(box);
    uint32_t earlier = frame->arrays;
    for (; earlier && box->objects[earlier].variable != variable; box->state.left--)
        earlier = box->objects[earlier].next;
    while (earlier && !box->objects[earlier].is_gone)
        box_drop_first_object(box, &frame->arrays);
    frame->stack = frame->arrays ? box->objects[frame->arrays].start
                                 : frame->frame - (uint32_t)box->program->functions[frame->function].frame;
    if (size < 0)
        box_fail_for(box, (Crash){CAUSE_LENGTH, .variable = variable});
    uint32_t start = below_stack(box, frame->stack, (uint64_t)size);
    clear(box, start, (uint32_t)size);
    Object array = {.start = start, .readable = (uint32_t)size, .variable = variable};
    Pointer pointer = pointer_to(box_add_object(box, &frame->arrays, array));
    frame->stack = start;
    return pointer;
}

static void pass_struct(Box *box, Pointer from, uint32_t distance, uint32_t size)
{
    const unsigned char *source = box_reading(box, from, size);
    uint32_t start = below_stack(box, top_frame(box)->stack, distance);
    clear(box, start, (size + CELL - 1) & -(uint32_t)CELL);
    memmove(box->memory + start, source, size);
    memmove(box->memory + box->room + start, source + box->room, size);
}

/* A right program may move what has no value: from one array to another, or a struct's padding byte by byte. */
static bool only_moves(const Instruction *load, int size)
{
    const Instruction *next = load + 1;
    int code = load->code == DO_STATEMENT ? load->statement : load->code;
    bool through_pointer = is_between(code, DO_LOAD_S8, DO_LOAD_64);
    if (load->c || !through_pointer)
        return load->c;
    bool stores = is_between(next->code, DO_STORE_8, DO_STORE_64) || (size == 1 && next->code == DO_STORE_LOCAL_8);
    return stores && next->a == load->a;
}

static uint64_t quotient(int64_t dividend, int64_t divisor)
{
    return divisor == -1 ? -(uint64_t)dividend : (uint64_t)(dividend / divisor);
}

static uint64_t rest(int64_t dividend, int64_t divisor)
{
    return divisor == -1 ? 0 : (uint64_t)(dividend % divisor);
}

static uint64_t whole_int(double number)
{
    return of_int(number > -0x1p31 - 1 && number < 0x1p31 ? (uint32_t)(int32_t)number : 1U << 31);
}

static uint64_t whole_unsigned(double number)
{
    return number >= 0x1p63 && number < 0x1p64 ? (uint64_t)number : whole_part(number);
}

#define RARELY(condition) __builtin_expect(!!(condition), 0)
#define A registers[at->a]
#define B registers[at->b]
#define C registers[at->c]
/* NOLINTBEGIN(bugprone-macro-parentheses): these are statements and labels */
#define DISPATCH goto *handlers[at->code]
#define GO_ON goto *handlers[(++at)->code]

/* Outside this function the run is in the Box. Inside, the busiest parts of it are in variables. */
#define PUT_AWAY                                                                                              \
    (state->left = left - (at - stretch), stretch = at, left = state->left, state->at = (int32_t)(at - code), \
     progress->instructions = state->allowed - left)
#define TAKE_UP                                                                                   \
    (left = state->left, at = stretch = code + state->at, memory = box->memory, room = box->room, \
     frame = memory + top_frame(box)->frame)
#define OUTSIDE(work) (PUT_AWAY, (work), left = state->left)

#define JUMP_TO(number)                                             \
    do {                                                            \
        const Instruction *target = code + (number);                \
        left -= at + 1 - stretch;                                   \
        if (RARELY(left < least_left)) {                            \
            stretch = at;                                           \
            OUTSIDE(keep_limit(box, at, target));                   \
            end_long_turn(box, last_instruction, target);           \
            least_left = MAX(0, state->allowed - last_instruction); \
        }                                                           \
        at = stretch = target;                                      \
        DISPATCH;                                                   \
    } while (0)

/* For a call or a return, which say in the state where to go on. */
#define TRANSFER(work)                                               \
    do {                                                             \
        PUT_AWAY;                                                    \
        work;                                                        \
        if (RARELY(state->left < 0))                                 \
            keep_limit(box, at, at + 1);                             \
        state->left--;                                               \
        if (RARELY(state->allowed - state->left > last_instruction)) \
            end_long_turn(box, last_instruction, code + state->at);  \
        TAKE_UP;                                                     \
        DISPATCH;                                                    \
    } while (0)

/* Where B points, if that many bytes there are within the object's `limit`; otherwise what `slowly` makes of it. */
#define FIND(place, size, limit, slowly)                                                             \
    do {                                                                                             \
        uint64_t number = B >> OBJECT_SHIFT;                                                         \
        const Object *object = box->objects + (number < state->object_count ? number : 0);           \
        if (RARELY(object->tag != B >> TAG_SHIFT || (uint64_t)(uint32_t)B + (size) > object->limit)) \
            OUTSIDE((place) = (unsigned char *)slowly(box, B, size));                                \
        else                                                                                         \
            (place) = memory + object->start + (uint32_t)B;                                          \
    } while (0)

#define LOAD_FROM(place, Type, if_unset)                         \
    {                                                            \
        Type value;                                              \
        Type has_value;                                          \
        memcpy(&value, place, sizeof value);                     \
        memcpy(&has_value, (place) + room, sizeof value);        \
        if (RARELY(!has_value) && !only_moves(at, sizeof value)) \
            OUTSIDE(if_unset);                                   \
        A = (uint64_t)value;                                     \
    }

#define LOADS(name, Type)                                                                       \
    LOAD_LOCAL_##name : LOAD_FROM(frame + at->x, Type, box_fail_unset_local(box, at->x)) GO_ON; \
    LOAD_GLOBAL_##name:                                                                         \
    {                                                                                           \
        Type value;                                                                             \
        memcpy(&value, memory + at->x, sizeof value);                                           \
        A = (uint64_t)value;                                                                    \
    }                                                                                           \
    GO_ON;                                                                                      \
    LOAD_##name : FIND(place, sizeof(Type), readable, box_reading);                             \
    LOAD_FROM(place, Type, box_fail_at(box, CAUSE_UNSET, B)) GO_ON

#define STORE_AT(place, size) (memcpy(place, &A, size), memset((place) + room, 0xFF, size))
#define STORES(bits)                                               \
    STORE_LOCAL_##bits : place = frame + at->x;                    \
    STORE_AT(place, (bits) / 8);                                   \
    GO_ON;                                                         \
    STORE_GLOBAL_##bits : memcpy(memory + at->x, &A, (bits) / 8);  \
    GO_ON;                                                         \
    STORE_##bits : FIND(place, (bits) / 8, writable, box_writing); \
    STORE_AT(place, (bits) / 8);                                   \
    GO_ON

#define COMPUTE(name, result) \
    name:                     \
    A = (result);             \
    GO_ON

#define RIGHT (C + (uint64_t)at->x)
#define DIVISION(name, Unsigned, result)        \
    name:                                       \
    if (RARELY((Unsigned)RIGHT == 0))           \
        OUTSIDE(box_fail(box, FAULT_DIVISION)); \
    A = (result);                               \
    GO_ON

#define ON_INTEGERS(bits, Signed, Unsigned, widen)                                          \
    COMPUTE(ADD_##bits, widen((Unsigned)(B + RIGHT)));                                      \
    COMPUTE(SUBTRACT_##bits, widen((Unsigned)(B - RIGHT)));                                 \
    COMPUTE(MULTIPLY_##bits, widen((Unsigned)(B * RIGHT)));                                 \
    DIVISION(DIVIDE_##bits, Unsigned, widen((Unsigned)quotient((Signed)B, (Signed)RIGHT))); \
    DIVISION(REMAINDER_##bits, Unsigned, widen((Unsigned)rest((Signed)B, (Signed)RIGHT)));  \
    DIVISION(UNSIGNED_DIVIDE_##bits, Unsigned, widen((Unsigned)B / (Unsigned)RIGHT));       \
    DIVISION(UNSIGNED_REMAINDER_##bits, Unsigned, widen((Unsigned)B % (Unsigned)RIGHT));    \
    COMPUTE(LEFT_##bits, widen((Unsigned)B << RIGHT % (bits)));                             \
    COMPUTE(RIGHT_##bits, widen((Unsigned)((Signed)B >> RIGHT % (bits))));                  \
    COMPUTE(UNSIGNED_RIGHT_##bits, widen((Unsigned)B >> RIGHT % (bits)))

#define ON_FRACTIONS(name, type)                                      \
    COMPUTE(ADD_##name, of_##type(as_##type(B) + as_##type(C)));      \
    COMPUTE(SUBTRACT_##name, of_##type(as_##type(B) - as_##type(C))); \
    COMPUTE(MULTIPLY_##name, of_##type(as_##type(B) * as_##type(C))); \
    COMPUTE(DIVIDE_##name, of_##type(as_##type(B) / as_##type(C)));   \
    COMPUTE(EQUAL_##name, as_##type(B) == as_##type(C));              \
    COMPUTE(LESS_##name, as_##type(B) < as_##type(C));                \
    COMPUTE(AT_MOST_##name, as_##type(B) <= as_##type(C));            \
    COMPUTE(SIGNED_TO_##name, of_##type((type)(int64_t)B));           \
    COMPUTE(UNSIGNED_TO_##name, of_##type((type)B))

#define JUMP_IF(name, Type, test)                \
    name:                                        \
    if ((Type)B test(Type)(C + (uint64_t)at->y)) \
        JUMP_TO(at->x);                          \
    GO_ON

#define HANDLER(name) &&name,
/* NOLINTEND(bugprone-macro-parentheses) */

/* NOLINTNEXTLINE(readability-function-size,readability-function-cognitive-complexity): each label is a whole case */
static void run(Machine *machine)
{
    static const void *const handlers[] = {EACH_INSTRUCTION(HANDLER)};
    Box *box = box_of(machine);
    BoxState *state = &box->state;
    Progress *progress = &machine->run.progress;
    uint64_t *registers = state->registers;
    const Instruction *code = box->program->code;
    const Instruction *at = NULL;
    const Instruction *stretch = NULL; /* the first instruction that is not yet counted */
    unsigned char *memory = NULL;
    unsigned char *frame = NULL;
    unsigned char *place = NULL;
    size_t room = 0;
    long long left = 0;
    long long turn = machine->until < MOST_STEPS ? INSTRUCTIONS_A_TURN : MOST_STEPS;
    const long long last_instruction = state->allowed - state->left + turn;
    long long least_left = MAX(0, state->left - turn); /* below which a jump looks at the limit and at the turn */

    box->inside = NULL;
    if (state->fault)
        box_end_with_fault(box);
    TAKE_UP;
    if (state->has_announced && at->code == DO_STATEMENT)
        goto *handlers[at->statement];
    DISPATCH;

    LOADS(S8, int8_t);
    LOADS(U8, uint8_t);
    LOADS(S16, int16_t);
    LOADS(U16, uint16_t);
    LOADS(32, int32_t);
    LOADS(64, int64_t);
    STORES(8);
    STORES(16);
    STORES(32);
    STORES(64);
    ON_INTEGERS(32, int32_t, uint32_t, of_int);
    ON_INTEGERS(64, int64_t, uint64_t, +);
    COMPUTE(AND, B & RIGHT);
    COMPUTE(OR, B | RIGHT);
    COMPUTE(XOR, B ^ RIGHT);
    ON_FRACTIONS(FLOAT, float);
    ON_FRACTIONS(DOUBLE, double);
    COMPUTE(FLOAT_TO_DOUBLE, of_double(as_float(B)));
    COMPUTE(DOUBLE_TO_FLOAT, of_float((float)as_double(B)));
    COMPUTE(DOUBLE_TO_32, whole_int(as_double(B)));
    COMPUTE(DOUBLE_TO_64, whole_part(as_double(B)));
    COMPUTE(DOUBLE_TO_UNSIGNED, whole_unsigned(as_double(B)));
    COMPUTE(EXTEND_SIGN, (uint64_t)((int64_t)(B << (at->x & 63)) >> (at->x & 63)));
    COMPUTE(EXTEND_ZEROS, B << (at->x & 63) >> (at->x & 63));
    COMPUTE(CONSTANT, (uint64_t)at->y << 32 | (uint32_t)at->x);
    COMPUTE(ADDRESS_GLOBAL, ((uint64_t)at->y << OBJECT_SHIFT) + (uint64_t)at->x);
    COMPUTE(INDEX_POINTER, B + C * (uint64_t)at->x);
    JUMP_IF(IF_EQUAL, int64_t, ==);
    JUMP_IF(IF_UNEQUAL, int64_t, !=);
    JUMP_IF(IF_LESS, int64_t, <);
    JUMP_IF(IF_AT_LEAST, int64_t, >=);
    JUMP_IF(IF_AT_MOST, int64_t, <=);
    JUMP_IF(IF_GREATER, int64_t, >);
    JUMP_IF(IF_BELOW, uint64_t, <);
    JUMP_IF(IF_NOT_BELOW, uint64_t, >=);
    JUMP_IF(IF_NOT_ABOVE, uint64_t, <=);
    JUMP_IF(IF_ABOVE, uint64_t, >);

ADDRESS_LOCAL:
    memcpy(&A, frame + box->program->variables[at->y].address, sizeof A);
    if (!A)
        OUTSIDE(A = give_address(box, at->y));
    A += (uint64_t)at->x;
    GO_ON;
INDEX_OR_END:
    if (C == (uint64_t)at->y)
        goto INDEX_POINTER;
INDEX:
    if (RARELY(C >= (uint64_t)at->y))
        OUTSIDE(box_fail_to_index(box, B, (int64_t)C, at->y));
    A = B + C * (uint64_t)at->x;
    GO_ON;
UNSET:
    memset(frame + room + at->x, 0, (size_t)at->y);
    left -= at->y / BYTES_CLEARED_AN_INSTRUCTION;
    if (RARELY(left < 0))
        OUTSIDE(box_charge(box, 0));
    GO_ON;
ALLOCATE:
    TRANSFER(A = allocate_array(box, at->y, (int64_t)B); state->at++);
JUMP:
    JUMP_TO(at->x);
JUMP_POINTER:
    PUT_AWAY;
    JUMP_TO(label_at(box, B));
ARGUMENT:
    if (RARELY((uint32_t)at->x > top_frame(box)->stack - box->program->stack_end))
        OUTSIDE(box_fail(box, FAULT_FULL_STACK));
    place = memory + top_frame(box)->stack - at->x;
    STORE_AT(place, CELL);
    GO_ON;
ARGUMENT_STRUCT:
    OUTSIDE(pass_struct(box, B, (uint32_t)at->x, (uint32_t)at->y));
    GO_ON;
CALL:
    TRANSFER(call_function(box, at->y, (uint32_t)at->x));
CALL_POINTER:
    TRANSFER(state->has_announced = true; call_pointer(box, B, (uint32_t)at->x));
CALL_HOST:
    TRANSFER(state->has_announced = true; call_host(box, at->y, (uint32_t)at->x));
RETURN:
    TRANSFER(return_from_function(box, at->x));
STATEMENT:
    state->has_announced = false;
    OUTSIDE(karel_before((int)at->line, KAREL_STATEMENT));
    count_statement(box);
    goto *handlers[at->statement];
}

static void start(Machine *machine)
{
    Box *box = box_start(machine);
    const Boxed *program = box->program;
    const ImageFunction *main = &program->functions[program->main];
    uint32_t arguments = (uint32_t)main->parameters;
    uint32_t frame = program->heap_start - arguments;
    box->state.at = main->start;
    if ((uint32_t)main->frame > frame - program->stack_end) { /* A run can end only once it runs. */
        box->state.fault = FAULT_FULL_STACK;
        return;
    }
    clear(box, frame, arguments);
    open_frame(box, program->main, frame, arguments);
}

const Interpreter box_interpreter = {start,       run,         box_state_size,   box_save,
                                     box_restore, box_explain, box_forget_input, NULL};
