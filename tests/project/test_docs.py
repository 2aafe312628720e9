"""The manual is true: its commands run, its programs and worlds are sound, and its links lead somewhere."""

import os
import re
import shutil
from pathlib import Path

import pytest
from harness import BUILD, EXAMPLES, KARELC, ROOT, STRICT, linux_only, must, result, write

pytestmark = linux_only("the manual's commands are for sh")

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page: Path, kind: str) -> list[str]:
    return re.findall(rf"^```{kind}\n(.*?)^```", page.read_text(), re.M | re.S)


@pytest.mark.parametrize("page", PAGES, ids=[page.name for page in PAGES])
def test_page(page: Path) -> None:
    shutil.copytree(EXAMPLES, "examples")
    for commands in blocks(page, "sh"):
        must("sh", "-ec", commands, PATH=f"{BUILD}:{os.environ['PATH']}")
    for program in blocks(page, "karel"):
        assert must(KARELC, write("prog.txt", program), "--headless").err == ""
    for world in blocks(page, "world"):
        must(KARELC, "world", write("world.txt", world), "--headless")
    for program in blocks(page, "robotin"):
        found = result(program, *blocks(page, "world"))
        assert (found["outcome"], found["diagnostics"]) == ("solved" if blocks(page, "world") else "finished", [])
    for code in blocks(page, "c"):
        must("cc", *STRICT, "-c", write("prog.c", "#include <karel.h>\n" + code))
    for target, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", page.read_text()):
        linked = page.parent / target if target else page
        assert linked.exists()
        assert not anchor or f"# {anchor.replace('-', ' ')}\n" in linked.read_text().lower()


def test_the_readme_shows_the_c_that_karelc_writes() -> None:
    assert blocks(PAGES[0], "karel") == [(EXAMPLES / "first.karel").read_text()]
    assert blocks(PAGES[0], "c")[0] in must(KARELC, EXAMPLES / "first.karel", "--emit-c").out
