/* What the files of the box share: a loaded program, the state of one run of it, and checked ways into its memory. */
#ifndef BOX_PARTS_H
#define BOX_PARTS_H

#include "compiler/c/c.h"
#include "runtime/run/fuel.h"
#include "tools/box/box.h"
#include "tools/box/image.h"

#include <stdio.h>

enum {
    STACK_BYTES = 64 << 20,
    MOST_VARIABLE_BYTES = MOST_C_MIB << 20,
    MOST_HEAP_BYTES = 256 << 20,
    MOST_OBJECTS = 1 << 22,
    MOST_PRINTED = 1 << 20, /* the rest is not kept */
    MOST_FILES = 16,
    SIZE_CLASSES = 128,
    NO_VARIABLE = -1,
};

/* A run has so many instructions, and earns more with each step of the robot. */
enum { FIRST_INSTRUCTIONS = 200000000, INSTRUCTIONS_A_STEP = 200 };

typedef uint64_t Pointer;

/* Something that a pointer can point into. */
typedef struct {
    uint32_t tag;
    uint32_t start;    /* in the memory */
    uint32_t readable; /* its size, or 0 once it is gone */
    uint32_t writable; /* a large global variable's grows as it is written, so that no more need be reset or saved */
    int32_t variable;
    int32_t line;  /* of its malloc, or once it is gone of its free */
    uint32_t next; /* in its frame's list, or in the queue of numbers to use again */
    bool is_gone;
} Object;

/* A program that load.c has found sound: every number in it that leads somewhere leads inside. It stays as it is. */
typedef struct {
    Interpreter interpreter; /* first, so that a Program leads back here */
    BoxOptions options;
    unsigned serial;

    Instruction *code;
    const ImageFunction *functions;
    const ImageSymbol *symbols;     /* an import starts at its row of the library */
    const ImageVariable *variables; /* the locals, and then the globals */
    const BoxType *types;
    const char *names;
    const unsigned char *data;
    int function_count, symbol_count, local_count, variable_count, main;

    /* The memory is the small variables, the other static objects, the stack and the heap. */
    Object *objects;
    unsigned char *small_variables;
    ARRAY(int) large_variables;
    uint32_t small_end, stack_end, heap_start;

    /* These are for the program's runs to write. */
    struct Console {
        Stream typed;
        bool has_ended;
        char *printed;
    } * console;
} Boxed;

typedef struct {
    int32_t function;
    int32_t caller;           /* the instruction that made the call */
    uint32_t frame, stack;    /* where its arguments start, and where its variables end */
    uint32_t arguments;       /* in bytes */
    uint32_t objects, arrays; /* lists: its variables that have an address; those whose length only the run knows */
} Frame;

/* With the frames, the objects and the memory in use, this is the whole of a run. */
typedef struct {
    uint64_t registers[REGISTER_COUNT];
    int32_t at;         /* the instruction that is being done */
    bool has_announced; /* its statement, so that it is not to be announced again after a pause */
    int32_t frame_count;
    uint32_t arguments; /* bytes, below the stack, of the host's latest call */

    long long allowed, left; /* instructions */
    int overtime;            /* jumps that have been watched for the loop that never ends */
    int loop_depth, loop_start, loop_line;
    Fault fault; /* that it is about to end with */

    uint32_t object_count, first_spare, last_spare, spare_count;
    uint32_t heap_end, free_blocks[SIZE_CLASSES];

    uint32_t random[31];
    int random_at; /* plus 1; 0 before it has a seed */
    Pointer rest_of_tokens;
    uint32_t read, shown; /* of what was typed */
    int unread;           /* what ungetc gave back, plus 1 */
    bool met_end_of_input;
} BoxState;

typedef struct {
    const Boxed *program;
    unsigned serial; /* of the program, which may be gone */
    Machine *machine;
    BoxState state;

    unsigned char *memory; /* and `room` bytes further on, for each byte, whether it has a value */
    size_t room;
    Object *objects;
    Frame *frames;
    uint32_t object_room, frame_room;

    const char *inside; /* the function of the library that is at work, if the program called it by name */
    FILE *files[MOST_FILES];
} Box;

static inline const Boxed *boxed_of(const Program *program)
{
    return (const Boxed *)program->interpreter;
}

static inline Frame *top_frame(const Box *box)
{
    return &box->frames[box->state.frame_count - 1];
}

static inline Pointer pointer_to(const Object *object)
{
    return (Pointer)object->tag << TAG_SHIFT;
}

/* The lowest bit of a tag says so, even when the object is long gone. */
static inline bool is_on_heap(Pointer pointer)
{
    return (pointer + (1U << 31)) >> TAG_SHIFT & 1;
}

/* What a pointer points into or near, even if that is gone; NULL if there is no such thing. */
static inline Object *object_of(const Box *box, Pointer pointer)
{
    Pointer nearest = pointer + (1U << 31);
    uint32_t number = (uint32_t)(nearest >> OBJECT_SHIFT);
    bool exists = number > 0 && number < box->state.object_count && box->objects[number].tag == nearest >> TAG_SHIFT;
    return exists ? &box->objects[number] : NULL;
}

/* Makes a step of the place that the run was let pause at. */
static inline void count_statement(const Box *box)
{
    karel_now.fuel -= KAREL_COST(1, 0);
    box->machine->run.progress.statements++;
}

/* compile.c: those that are built in, and then the program's own. */
BoxHeaders box_all_headers(Arena *arena, BoxHeaders own);

/* load.c: NULL if the image is not sound, or if the report now says why it cannot run. */
Boxed *boxed_load(Arena *arena, Bytes image, int lines, BoxOptions options, CReport *report);

/* Fills in the rest of the program from its karel_about. */
void boxed_describe(const Boxed *boxed, Program *program, Diagnostics *diagnostics);

/* interpret.c */
extern const Interpreter box_interpreter;

/* crashes.c. Each box_fail ends the run at the instruction that is being done. */
typedef enum {
    CAUSE_NONE, /* the Fault says all */
    CAUSE_NULL,
    CAUSE_NUMBER, /* in place of a pointer */
    CAUSE_WILD,
    CAUSE_INDEX,
    CAUSE_OUTSIDE,
    CAUSE_NO_ROOM,
    CAUSE_UNENDED_TEXT,
    CAUSE_CONSTANT,
    CAUSE_FREED,
    CAUSE_FREED_TWICE,
    CAUSE_NOT_FROM_MALLOC,
    CAUSE_RETURNED,
    CAUSE_UNSET,
    CAUSE_ARGUMENTS,
    CAUSE_NO_RESULT,
    CAUSE_FORMAT,
    CAUSE_FILE,
    CAUSE_LENGTH,
    CAUSE_LOOP,
} Cause;

int box_line(const Box *box);
_Noreturn void box_fail(Box *box, Fault fault);
_Noreturn void box_fail_for(Box *box, Crash crash);
_Noreturn void box_fail_at(Box *box, Cause cause, Pointer pointer);
_Noreturn void box_fail_to_reach(Box *box, Pointer pointer, uint64_t size);
_Noreturn void box_fail_to_index(Box *box, Pointer array, int64_t index, int length);
_Noreturn void box_fail_unset_local(Box *box, int offset);
_Noreturn void box_end_with_fault(Box *box);

/* A piece of a variable, such as grid[2] or robot.x, and a place in it. */
typedef struct {
    const char *name;
    const BoxType *type;
    int offset;
} BoxPart;

/* Goes on to the item or the member that holds the place, and names it if given an arena. False if there is none. */
bool box_narrow(Arena *arena, BoxPart *part);

const char *box_explain(Arena *arena, const Program *program, const Crash *crash, const char **advice);

/* memory.c */
Box *box_of(const Machine *machine);
Box *box_start(Machine *machine);
size_t box_state_size(const Machine *machine);
void box_save(const Machine *machine, void *state);
void box_restore(Machine *machine, const void *state);

/* Counts instructions for what the host does, and ends the run if there are not so many left. */
void box_charge(Box *box, uint64_t instructions);
bool box_earn_instructions(Box *box);

Frame *box_push_frame(Box *box);
Object *box_add_object(Box *box, uint32_t *list, Object object);
void box_drop_first_object(Box *box, uint32_t *list);
Pointer box_allocate(Box *box, uint64_t size);
Pointer box_reallocate(Box *box, Pointer block, uint64_t size);
void box_free(Box *box, Pointer block);

/* Each ends the run unless the program may do that. The addresses hold until memory is next allocated. */
const unsigned char *box_reading(Box *box, Pointer pointer, uint64_t size);
unsigned char *box_writing(Box *box, Pointer pointer, uint64_t size);
void box_copy(Box *box, Pointer to, Pointer from, uint64_t size);

/* Ends the run unless so many bytes fit there: in the array of char itself, if that is a part of a variable. */
void box_check_room_for_text(Box *box, Pointer text, uint64_t size);

/* Up to the NUL, or `most` bytes if those come first. */
Bytes box_text_up_to(Box *box, Pointer pointer, uint64_t most);
static inline Bytes box_text(Box *box, Pointer pointer)
{
    return box_text_up_to(box, pointer, UINT64_MAX);
}

/* library.c, streams.c and maths.c. A function of the host takes its arguments one by one. */
typedef struct {
    Box *box;
    Pointer list; /* a va_list, or 0 for the call's own */
    uint32_t taken;
} Arguments;

typedef struct {
    const char *name;
    uint64_t (*call)(Box *box, Arguments *arguments);
} HostFunction;

uint64_t box_argument(Arguments *arguments);

/* The row of that name; -1 if there is none. */
int box_find_in_library(const char *name);
bool box_is_robot_step(int row);
void box_call_host(Box *box, int row);

/* Each ends with a row that has no name. */
extern const HostFunction box_streams[], box_maths[];

#define HOST(name) \
    static uint64_t host_##name(__attribute__((unused)) Box *box, __attribute__((unused)) Arguments *arguments)
#define HOST_ROW(name) {#name, host_##name},
#define NEXT box_argument(arguments)

typedef union {
    uint64_t bits;
    double as_double;
    float as_float;
} Number;

static inline double as_double(uint64_t bits)
{
    return (Number){bits}.as_double;
}

static inline float as_float(uint64_t bits)
{
    return (Number){bits}.as_float;
}

/* Processors differ in which NaN they make. */
static inline uint64_t of_double(double number)
{
    return number == number ? (Number){.as_double = number}.bits : 0x7FF8000000000000;
}

static inline uint64_t of_float(float number)
{
    Number both = {0};
    both.as_float = number;
    return number == number ? both.bits : 0x7FC00000;
}

static inline uint64_t of_int(uint32_t number)
{
    return (uint64_t)(int64_t)(int32_t)number;
}

/* What does not fit becomes the least number, as it does on x86-64. */
static inline uint64_t whole_part(double number)
{
    return number >= -0x1p63 && number < 0x1p63 ? (uint64_t)(int64_t)number : 1ULL << 63;
}

#endif
