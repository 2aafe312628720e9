"""Fuzzes the two parsers, the editing core, the box and every other reader. Usage: fuzzing.py SECONDS [KIND...]"""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

from harness import BUILD, EXAMPLES, ROOT, Json, write

KINDS = ["karel", "robotin", "world", "pattern", "settings", "protocol", "c", "image", "host", "choices"]
SLOW_KINDS = ["repair", "link", "work"]  # These are left out of the tests.
SAMPLES = {"pattern": "*.pattern", "settings": "*.ini", "c": "*.c"}
HAND_OUT = "a.txt~>.\n~a.goal.txt~.>\n~exercise.ini~statement: Go.\npar-memory: 1\n~start.karel~KROK~"
WORK = "work-1|" + "1\n9000000000000000000\n" * 5 + "|"
CARRIED = {
    "link": [
        "v1/karel/three-steps",
        "v1/mine/programs/d%C5%AFm.karel",
        "v1/program/71/pcoewon2hzls6o5rfa2ypqj3zdpzwk6a37d772c6f2dbjedyjfcqta45typboayadc2q2ai",
        "a.karel|KROK|a.txt|>.\n|",
        "../a.c|int main(void) {}|",
        "a/" + HAND_OUT.replace("~", "|"),
    ],
    "work": [
        f"{WORK}programs/a.karel|KROK|programs/a.txt|>.|course/a.karel|POLOZ|course/kept/a/../1-memory1-time1.karel|K|",
        f"{WORK}exercises/a.zip|{HAND_OUT}|exercises/a 2.zip|a.txt~>..~|exercises/a.karel|KROK|exercises/kept/a/b.karel|K|"
        "progress.ini|stars exercises/a: 3\nlast: exercises/a\nworld a.karel: b\n|",
    ],
}


def conversation(program: str, method: str) -> str:
    """With a language server, a message a line."""
    document: Json = {"textDocument": {"uri": "a"}}
    position = {"line": 1, "character": 0}
    place: Json = {"range": {"start": position, "end": position}}
    messages = [
        {"id": 1, "method": "initialize", "params": {"capabilities": {"general": {"positionEncodings": ["utf-8"]}}}},
        {"method": "textDocument/didOpen", "params": {"textDocument": {"uri": "a", "text": program}}},
        {"method": "textDocument/didChange", "params": {**document, "contentChanges": [{**place, "text": "ž\r\n"}]}},
        {
            "id": 2,
            "method": f"textDocument/{method}",
            "params": {**document, **place, "position": position, "ch": "\n"},
        },
    ]
    return "\n".join(json.dumps(message, separators=(",", ":")) for message in messages)


def fuzz(fuzzer: Path, kind: str, corpus: Path, *options: str) -> int:
    corpus.mkdir(parents=True, exist_ok=True)
    cases = [json.loads(line) for line in (ROOT / "tests/compiler/cases.jsonl").read_text().split("\n") if line]
    for path in EXAMPLES.rglob(SAMPLES[kind]) if kind in SAMPLES else []:
        write(corpus / f"{path.parent.name}-{path.name}", path.read_bytes())
    for case in cases:
        text = case["world" if kind == "world" else "program"]
        if text and kind in ("world", "repair", "robotin" if case["group"] == "robotin" else "karel"):
            write(corpus / case["name"], text)
    methods = re.findall(r'"textDocument/(\w+)"', (ROOT / "tools/lsp/answers.c").read_text())
    for case, method in zip(cases, methods * 20) if kind == "protocol" else []:
        write(corpus / case["name"], conversation(case["program"], method))
    for function in range(120) if kind == "host" else []:
        for format in (b"%d %5s%n", b"%-*.*Lf %[a-z]%c"):
            write(corpus / f"{function}-{len(format)}", format + bytes([10, function, 13, 8, 13, 6, 6, 6]))
    for number, sample in enumerate(CARRIED.get(kind, [])):
        write(corpus / str(number), sample)
    if kind == "choices":
        choice = dict.fromkeys(["exercise", "class", "pupil", "file", "checksum", "among", "solution"], "a")
        write(corpus / "one", json.dumps({"version": 1, "choices": [choice | {"points": 1.5, "language": "karel"}]}))
    command = [
        str(fuzzer),
        str(corpus),
        "-max_len=1000",
        "-timeout=20",
        f"-artifact_prefix={corpus}-",
        *options,
    ]
    return subprocess.run(command, env=os.environ | {"FUZZ": kind, "FUZZ_FOLDER": str(corpus.parent)}).returncode


if __name__ == "__main__":
    sys.exit(
        any(
            fuzz(BUILD / "fuzz/fuzzer", kind, BUILD / "fuzz" / kind, f"-max_total_time={sys.argv[1]}")
            for kind in sys.argv[2:] or KINDS + SLOW_KINDS
        )
    )
