"""Systems and signals that are not the usual ones."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from harness import KARELC, linux_only, must, run, wait_until, write

pytestmark = linux_only("it uses Linux's signals and system calls")

SPIN = "OPAKUJ 2000000000\nOPAKUJ 2000000000\nVLEVO-VBOK\nKONEC\nKONEC\n"

# Linked in front of the C library, it stands in for a kernel with larger pages, or for one that forbids running memory.
MPROTECT = """
#define _GNU_SOURCE
#include <errno.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>
int mprotect(void *start, size_t size, int how)
{
    int on_heap = (char *)start < (char *)sbrk(0) && (char *)start >= (char *)sbrk(0) - (64 << 20);
    if (how & PROT_EXEC && (on_heap || getenv("NOTHING_RUNS")))
        return errno = EACCES, -1;
    return (int)syscall(SYS_mprotect, start, size, how);
}
"""


@pytest.fixture
def no_heap_code() -> str:
    must("cc", "-shared", "-fPIC", write("mprotect.c", MPROTECT), "-o", "mprotect.so")
    return str(Path("mprotect.so").resolve())


def test_an_instant_run_needs_no_executable_heap(no_heap_code: str) -> None:
    program = write("prog.txt", "OPAKUJ 1000000\nVLEVO-VBOK\nKONEC\n")
    assert must(KARELC, program, "--json", LD_PRELOAD=no_heap_code).json["steps"] == 2000000


def test_where_no_memory_may_run_it_says_so(no_heap_code: str) -> None:
    write("prog.txt", "KROK\n"), write("task/a.txt", ">.\n"), write("task/a.goal.txt", ".>\n")
    strict = {"LD_PRELOAD": no_heap_code, "NOTHING_RUNS": "1"}
    done = run(KARELC, "prog.txt", "--json", stdin=b"", **strict)
    assert (done.status, done.json["outcome"]) == (2, "error") and "run code from memory" in done.err
    write("long.txt", "OPAKUJ 1000000\nVLEVO-VBOK\nKONEC\nKROK\n")
    assert must(KARELC, "grade", "task", "long.txt", "--json", **strict).json[0]["points"] == 10
    must(KARELC, "prog.txt", "-o", "prog", **strict)
    assert must("./prog", "--json", **strict).json["steps"] == 1


def test_a_build_with_sigchld_ignored() -> None:
    ignoring = (
        "import os, signal, sys; signal.signal(signal.SIGCHLD, signal.SIG_IGN); os.execv(sys.argv[1], sys.argv[1:])"
    )
    must(sys.executable, "-c", ignoring, KARELC, write("prog.txt", "KROK\n"), "-o", "prog")
    assert must("./prog", "--json").json["steps"] == 1


def cpu_ticks(process: int) -> int:
    try:
        fields = Path(f"/proc/{process}/stat").read_text().split()
    except OSError:
        return -1
    return -1 if fields[2] == "Z" else int(fields[13])


def busy_worker(grader: int) -> int:
    def workers() -> list[int]:
        children = " ".join(path.read_text() for path in Path(f"/proc/{grader}/task").glob("*/children"))
        return [int(child) for child in children.split() if cpu_ticks(int(child)) > 2]

    wait_until(workers)
    return workers()[0]


def start_grading(*programs: Path) -> "subprocess.Popen[bytes]":
    write("task/a.txt", ">.\n"), write("task/a.goal.txt", ".>\n")
    command = ["taskset", "-c", str(min(os.sched_getaffinity(0))), str(KARELC), "grade", "task", *map(str, programs)]
    return subprocess.Popen([*command, "--max-steps=9000000000000000000", "--csv"], stdout=subprocess.PIPE)


@pytest.mark.parametrize("ending, status", [(signal.SIGTERM, 130), (signal.SIGKILL, -9)])
def test_no_worker_outlives_the_grader(ending: signal.Signals, status: int) -> None:
    grader = start_grading(write("spin.txt", SPIN))
    worker = busy_worker(grader.pid)
    grader.send_signal(ending)
    assert grader.wait(timeout=60) == status
    wait_until(lambda: cpu_ticks(worker) < 0)


def test_a_dead_worker_costs_one_row() -> None:
    grader = start_grading(write("a.txt", "KROK\n"), write("spin.txt", SPIN), write("z.txt", "KROK\n"))
    os.kill(busy_worker(grader.pid), signal.SIGKILL)
    rows = grader.communicate(timeout=60)[0].decode().splitlines()[1:]
    assert [row.split(",")[1] for row in rows] == ["1", "", "1"] and "cut short" in rows[1]


def test_ctrl_c_never_breaks_into_the_c_library() -> None:
    """The program spends its time in an allocator that aborts if it is entered twice, as malloc can."""
    source = """#include <karel.h>
        #include <stdlib.h>
        void *__libc_malloc(size_t);
        static _Thread_local volatile int inside;
        void *malloc(size_t size) {
            if (inside) abort();
            inside = size == 12345;
            while (inside) ;
            return __libc_malloc(size);
        }
        void karel_main(void) { karel_step(); void *volatile block = malloc(12345); (void)block; }"""
    must(KARELC, write("prog.c", source), "-g", "-o", "prog")
    running = subprocess.Popen(["./prog", "--json"], stdout=subprocess.PIPE)
    wait_until(lambda: cpu_ticks(running.pid) > 2)
    running.send_signal(signal.SIGINT)
    out = running.communicate(timeout=60)[0]
    assert running.returncode == 130 and b'"outcome": "interrupted"' in out and b'"steps": 1,' in out
