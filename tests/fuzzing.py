"""Fuzzes the two parsers and the readers of worlds, patterns and settings. Usage: fuzzing.py SECONDS [KIND...]"""

import json
import os
import subprocess
import sys
from pathlib import Path

from tools import BUILD, EXAMPLES, ROOT, write

KINDS = ["karel", "robotin", "world", "pattern", "settings"]
SAMPLES = {"pattern": "*.pattern", "settings": "*.ini"}


def fuzz(kind: str, corpus: Path, *options: str) -> int:
    cases = [json.loads(line) for line in (ROOT / "tests/cases.jsonl").read_text().split("\n") if line]
    for path in EXAMPLES.rglob(SAMPLES[kind]) if kind in SAMPLES else []:
        write(corpus / f"{path.parent.name}-{path.name}", path.read_bytes())
    for case in cases:
        text = case["world" if kind == "world" else "program"]
        if text and kind in ("world", "robotin" if case["group"] == "robotin" else "karel"):
            write(corpus / case["name"], text)
    command = [
        str(BUILD / "fuzz/fuzzer"),
        str(corpus),
        "-max_len=1000",
        "-timeout=20",
        f"-artifact_prefix={corpus}-",
        *options,
    ]
    return subprocess.run(command, env=os.environ | {"FUZZ": kind}).returncode


if __name__ == "__main__":
    sys.exit(any(fuzz(kind, BUILD / "fuzz" / kind, f"-max_total_time={sys.argv[1]}") for kind in sys.argv[2:] or KINDS))
