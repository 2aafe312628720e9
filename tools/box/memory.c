/* The memory of a boxed run: its objects, its heap, a fresh start, and snapshots.
 *
 * A check starts 10,000 runs, so a start must cost no more than the run before it touched. Small global variables are
 * copied back in one piece. A large one starts with no byte writable, and each write past that point moves it on, which
 * tells how much to reset. The stack and the heap are cleared as they are handed out. */
#include "tools/box/parts.h"

#include <stdlib.h>

enum {
    FIRST_HEAP_BYTES = 1 << 20,
    KEPT_BOXES = 8,         /* a check has one machine take turns at a program and the solutions */
    RESTING_OBJECTS = 1024, /* so many that are gone can still be named to a pointer that is left over */
    SMALLEST_BLOCK = 16,
    BYTES_AN_INSTRUCTION = 8,
    BYTES_RESET_AN_INSTRUCTION = 64,
    HAS_VALUE = 0xFF,
};

/* The latest first. */
typedef struct {
    Box *items[KEPT_BOXES];
} Boxes;

static void close_files(Box *box)
{
    for (int i = 0; i < MOST_FILES; i++)
        if (box->files[i]) {
            fclose(box->files[i]);
            box->files[i] = NULL;
        }
}

static void free_box(Box *box)
{
    if (!box)
        return;
    close_files(box);
    free(box->memory);
    free(box->objects);
    free(box->frames);
    free(box);
}

static void free_boxes(void *boxes)
{
    for (int i = 0; i < KEPT_BOXES; i++)
        free_box(((Boxes *)boxes)->items[i]);
}

/* The start of the stack that is in use. */
static uint32_t lowest_in_use(const Box *box)
{
    return box->state.frame_count ? top_frame(box)->stack - box->state.arguments : box->program->heap_start;
}

/* Only what is in use is moved, so that the rest is never paged in, as a browser's calloc would have it. Frames and
 * blocks are cleared when they are made. */
static void make_room_for_heap(Box *box, size_t heap_end)
{
    const Boxed *program = box->program;
    if (box->memory && heap_end <= box->room)
        return;
    size_t heap = MIN(MAX(2 * (heap_end - program->heap_start), FIRST_HEAP_BYTES), MOST_HEAP_BYTES);
    size_t room = program->heap_start + heap;
    unsigned char *memory = allocated(malloc(2 * room));
    size_t low = lowest_in_use(box);
    for (size_t half = 0; half < 2 && box->memory; half++) {
        memcpy(memory + half * room, box->memory + half * box->room, program->stack_end);
        memcpy(memory + half * room + low, box->memory + half * box->room + low, box->state.heap_end - low);
    }
    free(box->memory);
    box->memory = memory;
    box->room = room;
}

static void make_room_for_objects(Box *box, uint32_t count)
{
    if (!box->objects || count > box->object_room) {
        box->object_room = 2 * count + 1;
        box->objects = allocated(realloc(box->objects, sizeof *box->objects * box->object_room));
    }
}

static void make_room_for_frames(Box *box, uint32_t count)
{
    if (count > box->frame_room) {
        box->frame_room = 2 * count;
        box->frames = allocated(realloc(box->frames, sizeof *box->frames * box->frame_room));
    }
}

static void give_first_value(Box *box, int object, uint32_t size)
{
    const ImageSymbol *symbol = &box->program->symbols[object];
    unsigned char *bytes = box->memory + box->objects[object].start;
    if (symbol->start >= 0)
        memcpy(bytes, box->program->data + symbol->start, size);
    else
        memset(bytes, 0, size);
}

static Box *new_box(Machine *machine, const Boxed *program)
{
    Box *box = allocated(malloc(sizeof *box));
    *box = (Box){program, program->serial, .machine = machine};
    make_room_for_heap(box, program->heap_start);
    memset(box->memory, 0, program->stack_end);
    memset(box->memory + box->room, HAS_VALUE, program->stack_end);
    make_room_for_objects(box, (uint32_t)program->symbol_count);
    memcpy(box->objects, program->objects, sizeof *box->objects * (size_t)program->symbol_count);
    for (int i = 0; i < program->symbol_count; i++)
        if (box->objects[i].readable > 0 && program->symbols[i].start >= 0)
            give_first_value(box, i, box->objects[i].readable);
    return box;
}

Box *box_of(const Machine *machine)
{
    return ((Boxes *)machine->boxes)->items[0];
}

static Box *bring_to_front(Machine *machine, const Boxed *program)
{
    if (!machine->boxes) {
        machine->boxes = ARENA_NEW(machine->arena, Boxes, 1);
        arena_defer(machine->arena, free_boxes, machine->boxes);
    }
    Box **boxes = ((Boxes *)machine->boxes)->items;
    int at = 0;
    while (at < KEPT_BOXES - 1 && boxes[at] && boxes[at]->serial != program->serial)
        at++;
    Box *box = boxes[at];
    if (!box || box->serial != program->serial) {
        free_box(box);
        box = new_box(machine, program);
    }
    memmove(boxes + 1, boxes, sizeof *boxes * (size_t)at);
    return boxes[0] = box;
}

static void reset_large_variables(Box *box)
{
    ARRAY_EACH (const int, large, box->program->large_variables) {
        give_first_value(box, *large, box->objects[*large].writable);
        box->objects[*large].writable = 0;
    }
}

Box *box_start(Machine *machine)
{
    const Boxed *program = boxed_of(machine->program);
    Box *box = bring_to_front(machine, program);
    close_files(box);
    memcpy(box->memory, program->small_variables, program->small_end);
    reset_large_variables(box);
    long long cost = program->small_end / BYTES_RESET_AN_INSTRUCTION + program->large_variables.count;
    box->state = (BoxState){.allowed = FIRST_INSTRUCTIONS,
                            .left = FIRST_INSTRUCTIONS - cost,
                            .object_count = (uint32_t)program->symbol_count,
                            .heap_end = program->heap_start};
    return box;
}

/* Snapshots. */

typedef struct {
    enum { MEASURING, SAVING, RESTORING } way;
    char *bytes;
    size_t size;
} Transfer;

static void transfer(Transfer *self, void *memory, size_t size)
{
    if (size == 0)
        return;
    if (self->way == SAVING)
        memcpy(self->bytes + self->size, memory, size);
    else if (self->way == RESTORING)
        memcpy(memory, self->bytes + self->size, size);
    self->size += size;
}

/* Each piece tells the size of those after it. */
static size_t transfer_run(Box *box, Transfer self)
{
    BoxState *state = &box->state;
    transfer(&self, state, sizeof *state);
    transfer(&self, box->frames, sizeof *box->frames * (size_t)state->frame_count);
    transfer(&self, box->objects, sizeof *box->objects * state->object_count);
    transfer(&self, box->memory, box->program->small_end);
    ARRAY_EACH (const int, large, box->program->large_variables)
        /* NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult): the objects were restored above */
        transfer(&self, box->memory + box->objects[*large].start, box->objects[*large].writable);
    uint32_t low = lowest_in_use(box);
    transfer(&self, box->memory + low, state->heap_end - low);
    transfer(&self, box->memory + box->room + low, state->heap_end - low);
    return self.size;
}

size_t box_state_size(const Machine *machine)
{
    return transfer_run(box_of(machine), (Transfer){.way = MEASURING});
}

void box_save(const Machine *machine, void *state)
{
    transfer_run(box_of(machine), (Transfer){SAVING, .bytes = state});
}

void box_restore(Machine *machine, const void *state)
{
    Box *box = box_of(machine);
    BoxState saved;
    memcpy(&saved, state, sizeof saved);
    reset_large_variables(box);
    make_room_for_heap(box, saved.heap_end);
    make_room_for_objects(box, saved.object_count);
    make_room_for_frames(box, (uint32_t)saved.frame_count);
    transfer_run(box, (Transfer){RESTORING, .bytes = (char *)state});
}

/* The limit. */

/* They grow in proportion to a step limit that is more than a check's usual one. */
static long long first_instructions(long long max_steps)
{
    enum { FOR_A_STEP_OF_LIMIT = 20 };
    bool has_limit = max_steps < MOST_STEPS / FOR_A_STEP_OF_LIMIT;
    return MAX(FIRST_INSTRUCTIONS, has_limit ? FOR_A_STEP_OF_LIMIT * max_steps : 0);
}

bool box_earn_instructions(Box *box)
{
    Progress progress = fuel_progress(box->machine);
    long long allowed =
        first_instructions(box->machine->limits.max_steps) + INSTRUCTIONS_A_STEP * robot_steps(&progress);
    box->state.left += allowed - box->state.allowed;
    box->state.allowed = allowed;
    return box->state.left >= 0;
}

/* A run that is over its limit gets as much again here, since it is yet to be watched for the loop to blame. */
void box_charge(Box *box, uint64_t instructions)
{
    box->state.left -= (long long)MIN(instructions, 4ULL * FIRST_INSTRUCTIONS);
    if (box->state.left < 0 && !box_earn_instructions(box) && box->state.left < -FIRST_INSTRUCTIONS)
        box_fail_for(box, (Crash){.cause = CAUSE_LOOP});
}

/* Frames and objects. */

Frame *box_push_frame(Box *box)
{
    make_room_for_frames(box, (uint32_t)++box->state.frame_count);
    return top_frame(box);
}

Object *box_add_object(Box *box, uint32_t *list, Object object)
{
    enum { GENERATIONS = 1 << GENERATION_BITS };
    BoxState *state = &box->state;
    uint32_t number = state->first_spare;
    uint32_t generation = 0;
    if (state->spare_count > RESTING_OBJECTS) {
        generation = (box->objects[number].tag + 2) & (GENERATIONS - 2);
        state->first_spare = box->objects[number].next;
        state->spare_count--;
    } else if (state->object_count < MOST_OBJECTS) {
        number = state->object_count++;
        make_room_for_objects(box, state->object_count);
    } else {
        box_fail(box, list ? FAULT_FULL_STACK : FAULT_OUT_OF_MEMORY);
    }
    object.tag = number << GENERATION_BITS | generation | !list;
    object.writable = object.readable;
    if (list) {
        object.next = *list;
        *list = number;
    }
    box->objects[number] = object;
    return &box->objects[number];
}

void box_drop_first_object(Box *box, uint32_t *list)
{
    BoxState *state = &box->state;
    uint32_t number = *list;
    Object *object = &box->objects[number];
    *list = object->next;
    object->readable = object->writable = 0;
    object->is_gone = true;
    if (state->spare_count++ == 0)
        state->first_spare = number;
    else
        box->objects[state->last_spare].next = number;
    state->last_spare = number;
}

/* The heap. Sizes are rounded up to one of four in each doubling, and each has a list of free blocks. */

static int size_class(uint32_t *size)
{
    uint32_t last = MAX(*size, SMALLEST_BLOCK) - 1;
    int shift = 29 - __builtin_clz(last);
    *size = ((last >> shift) + 1) << shift;
    return 4 * shift + (int)(last >> shift & 3);
}

/* So many of its first bytes are kept as they are. */
static Pointer new_block(Box *box, uint32_t start, uint32_t size, uint32_t kept)
{
    box_charge(box, (size - kept) / BYTES_AN_INSTRUCTION);
    memset(box->memory + start + kept, 0, size - kept);
    memset(box->memory + box->room + start + kept, 0, size - kept);
    Object block = {.start = start, .readable = size, .variable = NO_VARIABLE, .line = box_line(box)};
    return pointer_to(box_add_object(box, NULL, block));
}

/* A beginner does not test for NULL, and would be told of a null pointer. So too much ends the run. */
Pointer box_allocate(Box *box, uint64_t size)
{
    BoxState *state = &box->state;
    if (size > MOST_HEAP_BYTES)
        box_fail(box, FAULT_OUT_OF_MEMORY);
    uint32_t rounded = (uint32_t)size;
    uint32_t *free_block = &state->free_blocks[size_class(&rounded)];
    uint32_t start = *free_block;
    if (start) {
        memcpy(free_block, box->memory + start, sizeof *free_block);
    } else {
        start = state->heap_end;
        if (start - box->program->heap_start + rounded > MOST_HEAP_BYTES)
            box_fail(box, FAULT_OUT_OF_MEMORY);
        make_room_for_heap(box, start + rounded);
        state->heap_end += rounded;
    }
    return new_block(box, start, (uint32_t)size, 0);
}

/* Ends the object of a block, which leaves its bytes to the caller. Returns it as it was. */
static Object end_block(Box *box, Pointer block)
{
    Object *object = object_of(box, block);
    if (!object)
        box_fail_to_reach(box, block, 0);
    if (!is_on_heap(block) || block != pointer_to(object))
        box_fail_at(box, CAUSE_NOT_FROM_MALLOC, block);
    if (object->is_gone)
        box_fail_at(box, CAUSE_FREED_TWICE, block);
    Object before = *object;
    object->line = box_line(box);
    box_drop_first_object(box, &(uint32_t){object->tag >> GENERATION_BITS});
    return before;
}

void box_free(Box *box, Pointer block)
{
    Object object = end_block(box, block);
    uint32_t *free_block = &box->state.free_blocks[size_class(&object.readable)];
    memcpy(box->memory + object.start, free_block, sizeof *free_block);
    *free_block = object.start;
}

/* Within its class it stays in place, so that growing by one item at a time is cheap. It is a new object even so. */
Pointer box_reallocate(Box *box, Pointer block, uint64_t size)
{
    const Object *old = object_of(box, block);
    uint32_t before = old && block == pointer_to(old) ? old->readable : 0;
    uint32_t kept = (uint32_t)MIN(size, before);
    if (size <= MOST_HEAP_BYTES && size_class(&(uint32_t){(uint32_t)size}) == size_class(&before))
        return new_block(box, end_block(box, block).start, (uint32_t)size, kept);
    Pointer moved = box_allocate(box, size);
    box_copy(box, moved, block, kept);
    box_free(box, block);
    return moved;
}

/* Checked access. */

static Object *reach(Box *box, Pointer pointer, uint64_t size)
{
    Object *object = object_of(box, pointer);
    uint64_t offset = object ? pointer - pointer_to(object) : 0;
    if (!object || offset > object->readable || size > object->readable - offset)
        box_fail_to_reach(box, pointer, size);
    box_charge(box, size / BYTES_AN_INSTRUCTION);
    return object;
}

const unsigned char *box_reading(Box *box, Pointer pointer, uint64_t size)
{
    return size ? box->memory + reach(box, pointer, size)->start + (uint32_t)pointer : box->memory;
}

static unsigned char *reach_to_write(Box *box, Pointer pointer, uint64_t size)
{
    Object *object = reach(box, pointer, size);
    uint32_t end = (uint32_t)(pointer + size);
    if (end > object->writable) {
        if (box->program->symbols[object - box->objects].kind != SYMBOL_VARIABLE)
            box_fail_at(box, CAUSE_CONSTANT, pointer);
        uint32_t before = object->writable;
        object->writable = MIN(2 * end, object->readable);
        box_charge(box, (object->writable - before) / BYTES_RESET_AN_INSTRUCTION);
    }
    return box->memory + object->start + (uint32_t)pointer;
}

unsigned char *box_writing(Box *box, Pointer pointer, uint64_t size)
{
    unsigned char *bytes = size ? reach_to_write(box, pointer, size) : box->memory;
    memset(bytes + box->room, HAS_VALUE, size);
    return bytes;
}

static bool is_union(const BoxType *type)
{
    return type->member_count > 1 && type->members[1].offset == 0;
}

void box_check_room_for_text(Box *box, Pointer text, uint64_t size)
{
    box_reading(box, text, 1);
    int variable = object_of(box, text)->variable;
    const Boxed *program = box->program;
    BoxPart part = {"", variable < 0 ? NULL : &program->types[program->variables[variable].type], (int32_t)text};
    for (bool goes_on = part.type; goes_on && !is_union(part.type); goes_on = box_narrow(NULL, &part)) {
        const BoxType *type = part.type;
        box_charge(box, 1 + (uint64_t)type->member_count);
        bool holds_text = type->kind == BOX_ARRAY && type->item->kind == BOX_CHAR && type->size > 0;
        if (holds_text && part.offset + size > (uint64_t)type->size)
            box_fail_for(box, (Crash){CAUSE_NO_ROOM, .variable = variable, .offset = (int32_t)text,
                                      .index = part.offset + (long long)size, .length = type->size});
    }
    box_reading(box, text, size);
}

/* What had no value has none in the copy, unless that is a global variable. */
void box_copy(Box *box, Pointer to, Pointer from, uint64_t size)
{
    if (size == 0)
        return;
    const unsigned char *source = box_reading(box, from, size);
    unsigned char *copy = reach_to_write(box, to, size);
    memmove(copy, source, size);
    if (copy >= box->memory + box->program->stack_end)
        memmove(copy + box->room, source + box->room, size);
}

Bytes box_text_up_to(Box *box, Pointer pointer, uint64_t most)
{
    const unsigned char *text = box_reading(box, pointer, most > 0);
    uint64_t room = most > 0 ? object_of(box, pointer)->readable - (uint32_t)pointer : 0;
    size_t length = strnlen((const char *)text, MIN(room, most));
    box_charge(box, length / BYTES_AN_INSTRUCTION);
    const unsigned char *unset = memchr(text + box->room, 0, MIN(length + 1, MIN(room, most)));
    if (unset == text + box->room)
        box_fail_at(box, CAUSE_UNSET, pointer);
    if (unset || (length == room && length < most))
        box_fail_at(box, CAUSE_UNENDED_TEXT, pointer);
    return (Bytes){(const char *)text, length};
}

uint64_t box_argument(Arguments *arguments)
{
    Box *box = arguments->box;
    uint32_t offset = CELL * arguments->taken++;
    uint64_t argument = 0;
    if (arguments->list)
        memcpy(&argument, box_reading(box, arguments->list + offset, CELL), CELL);
    else if (offset + CELL <= box->state.arguments)
        memcpy(&argument, box->memory + lowest_in_use(box) + offset, CELL);
    else
        box_fail_at(box, CAUSE_FORMAT, 0);
    return argument;
}
