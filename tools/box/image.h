/* What the compiler hands to the loader: instructions for a made-up processor, and the tables that go with them.
 *
 * The processor has registers of 64 bits, in which a number of 32 is sign-extended. A call's arguments lie in cells of
 * 8 bytes from the frame pointer up, and its variables below. The result comes back in register 0.
 *
 *     marks[n] = 1;      LOAD_LOCAL_32 r0, -16       n
 *                        ADDRESS_LOCAL r1, marks
 *                        INDEX         r1, r1, r0    4 bytes each, and there are 3
 *                        CONSTANT      r0, 1
 *                        STORE_32      r0, r1
 *
 * A pointer has the tag of an object in its upper half, and an offset in its lower. So it never leaves its object for
 * another, as an address would. */
#ifndef BOX_IMAGE_H
#define BOX_IMAGE_H

#include <stdint.h>

/* A tag is the number of an object, and under that a count of the times that the number was used again. */
enum { TAG_SHIFT = 32, GENERATION_BITS = 10, OBJECT_SHIFT = TAG_SHIFT + GENERATION_BITS };

enum { FREE_REGISTERS = 14, SCRATCH_REGISTER = 14, ZERO_REGISTER = 15, REGISTER_COUNT = 16, CELL = 8 };

/* Only a global variable this small is written without a pointer. */
enum { SMALL_OBJECT = 256 };

/* clang-format off */
#define EACH_LOAD(ROW, place) \
    ROW(LOAD##place##_S8) ROW(LOAD##place##_U8) ROW(LOAD##place##_S16) ROW(LOAD##place##_U16) \
    ROW(LOAD##place##_32) ROW(LOAD##place##_64)
#define EACH_STORE(ROW, place) ROW(STORE##place##_8) ROW(STORE##place##_16) ROW(STORE##place##_32) ROW(STORE##place##_64)
#define EACH_ON_INTEGERS(ROW, bits) \
    ROW(ADD_##bits) ROW(SUBTRACT_##bits) ROW(MULTIPLY_##bits) ROW(DIVIDE_##bits) ROW(REMAINDER_##bits) \
    ROW(UNSIGNED_DIVIDE_##bits) ROW(UNSIGNED_REMAINDER_##bits) \
    ROW(LEFT_##bits) ROW(RIGHT_##bits) ROW(UNSIGNED_RIGHT_##bits)
#define EACH_ON_FRACTIONS(ROW, type) \
    ROW(ADD_##type) ROW(SUBTRACT_##type) ROW(MULTIPLY_##type) ROW(DIVIDE_##type) \
    ROW(EQUAL_##type) ROW(LESS_##type) ROW(AT_MOST_##type) ROW(SIGNED_TO_##type) ROW(UNSIGNED_TO_##type)

/* a, b and c are registers, x and y numbers. */
#define EACH_INSTRUCTION(ROW) \
    EACH_LOAD(ROW, _LOCAL) EACH_STORE(ROW, _LOCAL)      /* a, at x in the frame. A load with c may find no value */ \
    EACH_LOAD(ROW, _GLOBAL) EACH_STORE(ROW, _GLOBAL)    /* a, at x in object y */ \
    EACH_LOAD(ROW, ) EACH_STORE(ROW, )                  /* a, where b points */ \
    EACH_ON_INTEGERS(ROW, 32) EACH_ON_INTEGERS(ROW, 64) /* a = b with c + x */ \
    ROW(AND) ROW(OR) ROW(XOR) \
    EACH_ON_FRACTIONS(ROW, FLOAT) EACH_ON_FRACTIONS(ROW, DOUBLE) /* a = b with c */ \
    ROW(FLOAT_TO_DOUBLE) ROW(DOUBLE_TO_FLOAT) ROW(DOUBLE_TO_32) ROW(DOUBLE_TO_64) ROW(DOUBLE_TO_UNSIGNED) \
    ROW(EXTEND_SIGN) ROW(EXTEND_ZEROS)                  /* a = b without its upper x bits */ \
    ROW(CONSTANT)                                       /* a = y, x */ \
    ROW(ADDRESS_LOCAL) ROW(ADDRESS_GLOBAL)              /* a = x bytes into variable y, or object y */ \
    ROW(INDEX_POINTER)                                  /* a = b + c * x */ \
    ROW(INDEX) ROW(INDEX_OR_END)                        /* the same, in an array of y */ \
    ROW(UNSET)                                          /* y bytes at x in the frame have no value */ \
    ROW(ALLOCATE)                                       /* a = b bytes of the stack, for variable y */ \
    ROW(JUMP)                                           /* to x */ \
    ROW(IF_EQUAL) ROW(IF_UNEQUAL)                       /* to x, by b and c + y */ \
    ROW(IF_LESS) ROW(IF_AT_LEAST) ROW(IF_AT_MOST) ROW(IF_GREATER) \
    ROW(IF_BELOW) ROW(IF_NOT_BELOW) ROW(IF_NOT_ABOVE) ROW(IF_ABOVE) \
    ROW(JUMP_POINTER)                                   /* to the label b */ \
    ROW(ARGUMENT) ROW(ARGUMENT_STRUCT)                  /* a, or y bytes from where b points, x below the stack */ \
    ROW(CALL) ROW(CALL_POINTER)                         /* object y, or b, with x bytes of arguments */ \
    ROW(RETURN)                                         /* with x, it lacks its value */ \
    ROW(CALL_HOST) ROW(STATEMENT)                       /* only the loader writes these two */
/* clang-format on */

#define INSTRUCTION_CONSTANT(name) DO_##name,
enum { EACH_INSTRUCTION(INSTRUCTION_CONSTANT) };

typedef struct {
    uint8_t code, a, b, c;
    uint32_t line : 24;     /* 0 in a header */
    uint32_t statement : 8; /* in an image, 1 if one starts here. Behind a STATEMENT, the instruction's own code */
    int32_t x, y;
} Instruction;

typedef enum {
    SYMBOL_NOTHING,
    SYMBOL_VARIABLE, /* `size` bytes, which start as the data from `start` on, or as zeros if that is -1 */
    SYMBOL_CONSTANT, /* the same, but never written */
    SYMBOL_FUNCTION, /* number `start` */
    SYMBOL_LABEL,    /* at instruction `start` */
    SYMBOL_IMPORT,   /* used, and not defined */
} SymbolKind;

/* The objects that a run starts with. Number 0 is what a null pointer points at. A name is an offset into the names. */
typedef struct {
    int32_t kind, name, start, size;
} ImageSymbol;

typedef struct {
    int32_t name;
    int32_t start, end;                   /* of its instructions, which follow those of the function before */
    int32_t frame, parameters;            /* in bytes */
    int32_t first_variable, end_variable; /* likewise */
} ImageFunction;

enum { REST_OF_ARGUMENTS = -1 };

typedef struct {
    int32_t name, type;
    int32_t start, end;   /* of the instructions that see it */
    int32_t object;       /* 0 if it is in the frame */
    int32_t offset, size; /* there. An array whose length only the run knows has a pointer in its place */
    int32_t address;      /* the cell of the frame that keeps its address, once that is taken; or 0 */
} ImageVariable;

/* The types that it holds by value come before it. */
typedef struct {
    int32_t kind, size, item, first_member, member_count;
} ImageType;

typedef struct {
    int32_t name, type, offset, first_bit, bits;
} ImageMember;

/* An image is the size in bytes of each of these tables, as an int32_t, and then the tables. */
enum { INSTRUCTIONS, SYMBOLS, FUNCTIONS, LOCALS, GLOBALS, TYPES, MEMBERS, NAMES, DATA, TABLE_COUNT };

/* The program cannot replace a function of the library that is called by its name with this in front. */
#define HIDDEN_PREFIX "__box_"

#endif
