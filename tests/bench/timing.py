"""Measures one command: CPU time and wall time."""

import os
import subprocess
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path


@dataclass
class Timing:
    cpu: float
    wall: float
    output: str


def once(command: Sequence[str | Path]) -> Timing:
    with tempfile.TemporaryFile() as output:
        start = time.perf_counter()
        child = subprocess.Popen(command, stdout=output, stderr=subprocess.DEVNULL)
        usage = os.wait4(child.pid, 0)[2]
        wall = time.perf_counter() - start
        child.returncode = 0
        output.seek(0)
        return Timing(usage.ru_utime + usage.ru_stime, wall, output.read().decode())


def best(command: Sequence[str | Path], runs: int = 5) -> Timing:
    return min((once(command) for _ in range(runs)), key=lambda timing: timing.cpu)
