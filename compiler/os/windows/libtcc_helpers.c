#include "compiler/os/toolchain.h"

/* Windows grows a stack only if its pages are touched in order. So libtcc opens a frame of a page or more by calling
 * the first of these, with the size in eax. Unlike gcc's function of that name, it must also push rbp and move rsp.
 * The second makes room for an array whose length is a variable. */
__asm__(".text\n"
        "open_large_frame:\n"
        "    pop %r11\n"
        "    push %rbp\n"
        "    mov %rsp, %rbp\n"
        "    call ___chkstk_ms\n"
        "    sub %rax, %rsp\n"
        "    jmp *%r11\n"
        "extend_frame:\n"
        "    pop %r11\n"
        "    lea 15(%rcx), %rax\n"
        "    and $-16, %rax\n"
        "    call ___chkstk_ms\n"
        "    sub %rax, %rsp\n"
        "    mov %rsp, %rax\n"
        "    jmp *%r11\n");
void open_large_frame(void), extend_frame(void);

const Symbol karel_libtcc_helpers[] = {
    {"__chkstk", (const void *)open_large_frame}, {"alloca", (const void *)extend_frame}, {0}};
