/* The box's processor, as libtcc sees it. contrib/libtcc/50-box.patch has libtcc include this in place of the
 * description of RISC-V, whose conventions it otherwise keeps, and call these hooks. */
#ifndef BOX_TARGET_H
#define BOX_TARGET_H

#include "tools/box/image.h"

/* Any register holds any number. */
#define NB_REGS FREE_REGISTERS
#define RC_INT 1
#define RC_FLOAT RC_INT
#define RC_IRET 2
#define RC_IRE2 4
#define RC_FRET RC_IRET
#define REG_IRET 0
#define REG_IRE2 1
#define REG_FRET REG_IRET

#define PTR_SIZE 8
#define LDOUBLE_SIZE 8
#define LDOUBLE_ALIGN 8
#define MAX_ALIGN 16

struct CType;
struct Sym;

static int hook_line(void);
static void hook_at(int line);
static void hook_statement(int token, int line);
static void hook_local(struct CType *type, int name, int offset, int size, int has_value);
static void hook_static(struct Sym *symbol, int name, int is_text);
static void hook_end_of_scope(void);
static void hook_keep_other_bits(int keeps);
static int hook_may_fold(int64_t offset);
static int hook_convert(int to, int to_size, int from, int from_size);
static int hook_index(void);
static void hook_allow_end(void);
static int hook_own_name(int name);
static void hook_no_result(void);
static void hook_end_of_text(void);
static void hook_end_of_code(void);

#endif
