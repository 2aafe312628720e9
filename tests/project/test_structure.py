"""No arrow runs back up: neither among the folders, nor among the files."""

import graphlib
import os
import re
from pathlib import Path

from harness import BUILD, ROOT, linux_only, must

# Each row may include itself and those above it.
LAYERS = [
    "include/",
    "runtime/base/ runtime/os/",
    "runtime/text/",
    "runtime/world/",
    "runtime/run/",
    "runtime/view/kit/",
    "runtime/view/keep/",
    "runtime/view/play/",
    "runtime/view/draw/",
    "runtime/view/pictures",
    "runtime/view/window",
    "runtime/view/app/",
    "runtime/launch/",
    "compiler/os/",
    "compiler/front/",
    "compiler/sites/",
    "compiler/optimise/",
    "compiler/emit/",
    "compiler/backend/",
    "compiler/c/",
    "compiler/instant. compiler/generate. compiler/compile. compiler/os/web/",
    "tools/os/",
    "tools/box/",
    "tools/solve/",
    "tools/school/archive/",
    "tools/edit/",
    "tools/school/pattern/",
    "tools/school/exercise/",
    "tools/school/repair/",
    "tools/school/grade/",
    "tools/school/report/",
    "tools/lsp/",
    "tools/studio/",
    "tools/cli/",
]

FILES = [
    path.relative_to(ROOT).as_posix()
    for top in ("runtime", "compiler", "tools")
    for path in (ROOT / top).rglob("*.[ch]")
]


def layer(path: str) -> int:
    rows = [
        (len(start), row) for row, starts in enumerate(LAYERS) for start in starts.split() if path.startswith(start)
    ]
    assert rows, f"{path} is in no row of LAYERS"
    return max(rows)[1]


def test_no_file_includes_one_from_a_later_folder() -> None:
    includes = [
        (file, header) for file in FILES for header in re.findall('#include "(.*/.*)"', (ROOT / file).read_text())
    ]
    assert includes and [(file, header) for file, header in includes if layer(header) > layer(file)] == []


def test_only_the_kit_cuts_rectangles_by_hand() -> None:
    folders = {Path(file).parent.as_posix() for file in FILES if "kit/cut.h" in (ROOT / file).read_text()}
    assert folders == {"runtime/view/kit"}


@linux_only("on Windows, running out of memory goes from the arena to a message box, which needs an arena")
def test_no_files_call_one_another_in_a_circle() -> None:
    """A file of os/ counts as one with its namesake for this system."""
    objects = {str(BUILD / "obj" / Path(file).with_suffix(".o")): file for file in FILES if file.endswith(".c")}
    listing = must("nm", "--portability", "--print-file-name", "--extern-only", *filter(os.path.exists, objects)).out
    symbols = [(objects[path], name, kind) for path, name, kind in re.findall(r"(.*): (\S+) (\S)", listing)]
    symbols = [(file.replace("/linux/", "/"), name, kind) for file, name, kind in symbols]
    homes = {name: file for file, name, kind in symbols if kind == "T"}
    calls = {(file, homes[name]) for file, name, kind in symbols if kind == "U" and homes.get(name, file) != file}
    assert ("compiler/compile.c", "compiler/front/front.c") in calls
    order: graphlib.TopologicalSorter[str] = graphlib.TopologicalSorter()
    for caller, callee in calls:
        order.add(caller, callee)
    order.prepare()  # Its CycleError names the files.
