"""Puts the page together, from what was built in the folder BUILD.

pack.py code-pages FILE       the tables for runtime/os/web/code_page.c
pack.py site BUILD FOLDER     the page, its module, and the script that keeps both for use offline
pack.py single BUILD FILE     all in one file
"""

import base64
import hashlib
import subprocess
import sys
from pathlib import Path

CODE_PAGES = {number: f"cp{number}" for number in (437, 850, 852, 866, 1250, 1251, 1252)}
CODE_PAGES |= {
    10000: "mac-roman",
    10029: "mac-latin2",
    20127: "ascii",
    28591: "latin1",
    28592: "latin2",
    28605: "latin9",
}

# The browser itself then refuses whatever would reach another host.
POLICY = (
    "default-src 'none'; script-src 'sha256-{script}' 'wasm-unsafe-eval'; worker-src 'self' blob:; "
    "connect-src 'self' data:; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'"
)


def write_code_pages(file: Path) -> None:
    tables = (chr(number) + bytes(range(256)).decode(name, "replace") for number, name in CODE_PAGES.items())
    file.write_bytes("".join(tables).encode("utf-32-le"))


def packed_module(build: Path) -> bytes:
    """The page unpacks it, since many hosts would send it as it is. zlib would make it a twentieth larger."""
    return subprocess.check_output(["libdeflate-gzip", "-12"], input=(build / "glue.wasm").read_bytes())


def page(build: Path, module_address: str) -> bytes:
    script = (build / "main.js").read_text("utf-8")
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    text = Path(__file__).with_name("index.html").read_text("utf-8")
    for name, value in {"POLICY": POLICY.format(script=digest), "MODULE": module_address, "SCRIPT": script}.items():
        text = text.replace(f"@{name}@", value)
    return text.encode()


def write_site(build: Path, folder: Path) -> None:
    """The module is named for the whole release, so that no cache can pair it with the page of another."""
    module = packed_module(build)
    name = f"karelc-{hashlib.sha256(module + page(build, '')).hexdigest()[:12]}.bin"
    folder.mkdir(parents=True, exist_ok=True)
    for old in folder.glob("karelc-*.bin"):
        old.unlink()
    (folder / name).write_bytes(module)
    (folder / "index.html").write_bytes(page(build, name))
    (folder / "offline.js").write_text((build / "offline.js").read_text().replace("@MODULE@", name))
    (folder / "licences.txt").write_bytes((build / "licences.txt").read_bytes())


def write_single(build: Path, file: Path) -> None:
    address = "data:application/gzip;base64," + base64.b64encode(packed_module(build)).decode()
    notices = (build / "licences.txt").read_bytes().replace(b"-->", b"-- >")
    file.write_bytes(page(build, address) + b"<!--\n" + notices + b"-->\n")


if __name__ == "__main__":
    paths = map(Path, sys.argv[2:])
    match sys.argv[1]:
        case "code-pages":
            write_code_pages(*paths)
        case "site":
            write_site(*paths)
        case "single":
            write_single(*paths)
