#include "tools/os/spawn.h"

#include "runtime/base/base.h"

#include <errno.h>
#include <linux/audit.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

#if defined __x86_64__
#define OWN_ARCHITECTURE AUDIT_ARCH_X86_64
#elif defined __aarch64__
#define OWN_ARCHITECTURE AUDIT_ARCH_AARCH64
#elif defined __riscv
#define OWN_ARCHITECTURE AUDIT_ARCH_RISCV64
#endif

#ifdef OWN_ARCHITECTURE
#define LOOK_AT(field) BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, field))
#define ANSWER(answer) BPF_STMT(BPF_RET | BPF_K, answer)
#define ALLOW(call) BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_##call, 0, 1), ANSWER(SECCOMP_RET_ALLOW)
#define ALLOW_ON(call, descriptor)                                                                    \
    BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_##call, 0, 4), LOOK_AT(args[0]),                          \
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, (unsigned)(descriptor), 0, 1), ANSWER(SECCOMP_RET_ALLOW), \
        ANSWER(SECCOMP_RET_ERRNO | EPERM)

/* It can get memory that maps no file, use the channel, and end. */
static void refuse_system_calls(int channel)
{
    struct sock_filter rules[] = {
        LOOK_AT(arch),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, OWN_ARCHITECTURE, 1, 0),
        ANSWER(SECCOMP_RET_KILL_PROCESS),
        LOOK_AT(nr),
        ALLOW(brk),
        ALLOW(munmap),
        ALLOW(mremap),
        ALLOW(exit_group),
        ALLOW(rt_sigreturn),
        ALLOW(sigaltstack), /* for a sanitizer, at each longjmp */
        ALLOW_ON(read, channel),
        ALLOW_ON(write, channel),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_mmap, 0, 3),
        LOOK_AT(args[4]),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, (unsigned)-1, 0, 1),
        ANSWER(SECCOMP_RET_ALLOW),
        ANSWER(SECCOMP_RET_ERRNO | EPERM),
    };
    prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &(struct sock_fprog){COUNT_OF(rules), rules});
}
#else
static void refuse_system_calls(int channel)
{
    (void)channel;
}
#endif

static void limit(int resource, rlim_t most)
{
    setrlimit(resource, &(struct rlimit){most, most});
}

/* A sanitizer reserves terabytes. */
static size_t bytes_mapped(void)
{
    char pages[32] = "";
    FILE *file = fopen("/proc/self/statm", "r");
    bool known = file && fgets(pages, sizeof pages, file);
    if (file)
        fclose(file);
    return known ? strtoull(pages, NULL, 10) * (size_t)sysconf(_SC_PAGESIZE) : 0;
}

void confine_this_process(const Channel *parent, size_t bytes, int seconds)
{
    for (char **variable = environ; *variable; variable++)
        explicit_bzero(*variable, strlen(*variable));
    for (int descriptor = 0; descriptor < parent->descriptor; descriptor++)
        close(descriptor);
    closefrom(parent->descriptor + 1);
    limit(RLIMIT_AS, bytes_mapped() + bytes);
    limit(RLIMIT_CPU, (rlim_t)seconds);
    limit(RLIMIT_CORE, 0);
    limit(RLIMIT_FSIZE, 0);
    limit(RLIMIT_NPROC, 0);
    limit(RLIMIT_NOFILE, 0); /* So even a system that refuses the filter opens no file or socket for it. */
    prctl(PR_SET_DUMPABLE, 0);
    prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
    refuse_system_calls(parent->descriptor);
}
