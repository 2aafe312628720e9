"""Measures one command: CPU time, wall time and peak memory."""

import os
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path


@dataclass
class Timing:
    cpu: float
    wall: float
    megabytes: float
    output: str


def once(command: list[str | Path]) -> Timing:
    with tempfile.TemporaryFile() as output:
        start = time.perf_counter()
        child = subprocess.Popen(command, stdout=output, stderr=subprocess.DEVNULL)
        usage = os.wait4(child.pid, 0)[2]
        wall = time.perf_counter() - start
        child.returncode = 0
        output.seek(0)
        return Timing(usage.ru_utime + usage.ru_stime, wall, usage.ru_maxrss / 1024, output.read().decode())


def best(command: list[str | Path], runs: int = 5) -> Timing:
    return min((once(command) for _ in range(runs)), key=lambda timing: timing.cpu)
