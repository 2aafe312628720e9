"""What make windows leaves: karelc.exe, and the zip."""

import re
import tarfile
import zipfile
from pathlib import Path
from urllib.parse import unquote
from xml.etree import ElementTree

import pytest
from harness import BUILD, EXAMPLES, KARELC, ROOT, must, windows_only, write

pytestmark = windows_only

VERSION = re.findall(r'KARELC_VERSION "(.*)"', (ROOT / "runtime/base/version.h").read_text())[0]
# Windows takes these, its "known DLLs", from its own folder, whatever lies beside the program.
WINDOWS_OWN = "advapi32 gdi32 imm32 kernel32 msvcrt ole32 oleaut32 shell32 user32".split()


@pytest.fixture
def unzipped() -> Path:
    zipfile.ZipFile(BUILD / f"karelc-{VERSION}-windows.zip").extractall("Žofie/Moje úlohy")
    return Path(f"Žofie/Moje úlohy/karelc-{VERSION}-windows").resolve()


def test_karelc_and_its_executables_need_only_windows_own_dlls() -> None:
    must(KARELC, write("prog.txt", "KROK\n"), "-o", "prog")
    for program in (KARELC, Path("prog.exe")):
        headers = must("x86_64-w64-mingw32-objdump", "-p", program).out
        assert "pei-x86-64" in headers and "NX_COMPAT" in headers
        assert {"kernel32"} <= set(re.findall(r"dll name: (.*)\.dll", headers.lower())) <= set(WINDOWS_OWN)


def test_it_has_an_icon_a_version_and_a_manifest() -> None:
    resources = must("x86_64-w64-mingw32-windres", "-O", "rc", KARELC).out
    assert "Type: group icon" in resources and f'"ProductVersion", "{VERSION}"' in resources
    assert f"FILEVERSION {VERSION.replace('.', ', ')}, 0" in resources
    # Windows, unlike Wine, will not start a program whose manifest is not well formed.
    (text,) = re.findall(rb"<\?xml[^>]*>\s*<assembly.*?</assembly>", KARELC.read_bytes(), re.S)
    manifest = ElementTree.fromstring(text)
    assert manifest.findall(".//{*}requestedExecutionLevel")[0].get("level") == "asInvoker"


def test_it_runs_where_it_is_unzipped(unzipped: Path) -> None:
    maze = unzipped / "examples/maze.karel", unzipped / "examples/maze.txt"
    assert must(unzipped / "karelc.exe", *maze, "--json").json["steps"] == 836
    must(unzipped / "karelc.exe", *maze, "-o", "maze")
    assert must("./maze", "--json").json["steps"] == 836
    exercise = unzipped / "examples/course/karel/10-maze"
    assert must(unzipped / "karelc.exe", "grade", exercise, exercise / "solution.karel").err == ""


def test_the_zip_has_every_example_under_a_name_that_explorer_can_unzip(unzipped: Path) -> None:
    assert all((unzipped / path.relative_to(ROOT)).exists() for path in EXAMPLES.rglob("*"))
    names = [str(path.relative_to(unzipped.parent)).lower() for path in unzipped.rglob("*")]
    assert len(set(names)) == len(names) and all(re.fullmatch(r"[a-z0-9/._+-]{1,120}", name) for name in names)


def test_the_manual_is_web_pages_whose_links_lead_somewhere(unzipped: Path) -> None:
    assert {page.stem for page in unzipped.glob("docs/*.html")} == {page.stem for page in ROOT.glob("docs/*.md")}
    assert 'href="docs/karel.html"' in (unzipped / "README.html").read_text()
    (unzipped / "karelc.html").unlink()
    for page in unzipped.rglob("*.html"):
        assert '<meta charset="utf-8"' in page.read_text()
        for target, anchor in re.findall(r'(?:href|src)="([^"#]*)#?([^"]*)"', page.read_text()):
            linked = page.parent / target if target else page
            assert linked.exists() and (not anchor or f'id="{unquote(anchor)}"' in linked.read_text()), (page, target)


def test_the_notices_and_the_source_that_the_lgpl_asks_for_are_there(unzipped: Path) -> None:
    named = set(re.findall(r"[\w.-]+\.txt", (unzipped / "licences/README.txt").read_text()))
    assert named | {"README.txt"} == {path.name for path in unzipped.glob("licences/*")}
    assert "LESSER GENERAL PUBLIC LICENSE" in (unzipped / "licences/LGPL-2.1.txt").read_text()
    members = {
        Path(name).name for archive in unzipped.glob("source/*.tar.*") for name in tarfile.open(archive).getnames()
    }
    assert {"libtcc.c", "in_memory.c", "libraries.mk"} <= members
