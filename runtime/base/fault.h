/* What can go wrong in a program written in C, beyond what a robot can do wrong. */
#ifndef FAULT_H
#define FAULT_H

typedef enum {
    FAULT_NONE,
    FAULT_FULL_STACK,
    FAULT_NULL_POINTER,
    FAULT_BAD_ADDRESS,
    FAULT_DIVISION,
    FAULT_FAILED_ASSERT,
    FAULT_ABORT,
    FAULT_EXIT,
    FAULT_OTHER,
    FAULT_OUT_OF_TIME,
    FAULT_OUT_OF_MEMORY,
} Fault;

/* An address this small is a null pointer, with a field's or an item's offset added. */
enum { NULL_POINTER_REACH = 1 << 16 };

#endif
