"""karelc lsp, with a small client and with Neovim."""

import json
import os
import random
import re
from collections.abc import Iterator
from pathlib import Path

import pytest
from lsp_client import Client, connected, framed
from harness import BUILD, ROOT, SANITIZED, linux_only, must, run, write


@pytest.fixture
def client() -> Iterator[Client]:
    with connected() as started:
        started.initialise()
        yield started


def test_the_life_of_a_server() -> None:
    with connected() as client:
        assert client.request("shutdown")["error"]["code"] == -32002
        client.initialise(locale="es-419")
        assert "no conoce" in client.open("KROK\nKRK")[0]["message"]
        client.notify("textDocument/didClose", {"textDocument": {"uri": client.uri}})
        assert client.receive()["params"] == {"uri": client.uri, "diagnostics": []}
        assert client.request("shutdown")["result"] is None
        assert client.request("shutdown")["error"]["code"] == -32600
        client.notify("exit")
        assert client.server.wait(60) == 0


@pytest.mark.parametrize("units", ["utf-8", "utf-16", "utf-32"])
def test_random_changes_keep_both_sides_in_step(units: str) -> None:
    """Every word is unknown, so the errors show what the server has, and where."""
    chance = random.Random(units)
    pieces = [
        "žz",
        "𝒵z",
        "qq",
        " ",
        "😀 ",
        "\n",
        "\r\n",
        "\r",
        "\x1a",
        "\0",
        "\v",
        "\f",
        "\x85",
        "\u2028",
        "\\",
        "\udc00",
    ]
    if units == "utf-16":  # Such a client can cut a pair in two, and join the halves again.
        pieces += ["\ud83d", "\ud83d\ude00"]
    with connected() as client:
        client.initialise(capabilities={"general": {"positionEncodings": ["utf-7", units]}})
        assert client.units == units
        client.open("", language="robotin")
        for _ in range(600):
            places = [i for i in range(len(client.text) + 1) if client.text[max(i - 1, 0) : i + 1] != "\r\n"]
            start, end = sorted(chance.choices(places, k=2))
            found = client.change((start, end, "".join(chance.choices(pieces, k=chance.randrange(6)))))
            assert [client.under(each) for each in found] == list(dict.fromkeys(re.findall(r"\w+", client.text)))
            assert all(f"'{client.under(each)}'" in each["message"] for each in found)


def test_a_stray_byte_counts_as_one() -> None:
    with connected() as client:
        client.initialise(capabilities={"general": {"positionEncodings": ["utf-8"]}})
        document = b'{"uri": "file:///a.robotin", "text": "(\xe8\xe9) qq"}'
        client.write(framed(b'{"method": "textDocument/didOpen", "params": {"textDocument": %s}}' % document))
        assert client.receive()["params"]["diagnostics"][0]["range"]["start"] == {"line": 0, "character": 5}


@pytest.mark.parametrize("end", ["\r", "\v", "\u2028"])
def test_every_line_end_parts_statements(client: Client, end: str) -> None:
    assert client.open("OPAKUJ 2|KROK|KONEC|\x1a".replace("|", end)) == []
    assert client.under(client.ask("hover", position=client.at("ROK"))) == "KROK"
    client.apply(client.ask("formatting"))
    assert client.text == "OPAKUJ 2|  KROK|KONEC|\x1a".replace("|", end)
    (found,) = client.change((len(client.text), len(client.text), "KROK"))
    assert client.under(found) == "\x1aKROK"


def test_pasted_line_numbers_have_one_repair(client: Client) -> None:
    (found,) = client.open("1. opakuj 2\r\n2. \tkrok ; Dál…\r\n3. konec\r\n")
    (action,) = client.ask("codeAction", range=found["range"])
    assert action["title"] == "Remove the line numbers" and client.apply(action["edit"]["changes"][client.uri]) == []
    assert client.text == "opakuj 2\r\n\tkrok ; Dál…\r\nkonec\r\n"


def test_fixes_and_formatting_keep_crlf(client: Client) -> None:
    found = client.open("\ufeffpříkaz Á ; 😀\r\n  opakuj 2\r\n    krok\r\n  polož\r\nkonec\r\n    á\x1a")
    assert client.under(found[0]["relatedInformation"][0]["location"]) == "opakuj 2"
    assert client.ask("formatting") == []
    assert client.ask("codeAction", range={"start": client.at("krok"), "end": client.at("krok")}) == []
    (action,) = client.ask("codeAction", range=found[0]["range"])
    assert action["title"] == "Add 'konec'" and client.apply(action["edit"]["changes"][client.uri]) == []
    client.apply(client.ask("formatting"))
    assert client.text == "\ufeffpříkaz Á ; 😀\r\n  opakuj 2\r\n    krok\r\n  konec\r\n  polož\r\nkonec\r\ná\x1a"


def test_names_are_completed_explained_and_found(client: Client) -> None:
    client.open("; Over a wall.\nPŘÍKAZ PŘESKOČ\n  KROK\nKONEC\npreskoc\npre\n")
    (item,) = client.ask("completion", position=client.position(len(client.text) - 1))["items"]
    assert (item["filterText"], item["detail"]) == ("pre", "Over a wall.")
    assert client.apply([item["textEdit"]]) == [] and client.text.endswith("preskoc\nPŘESKOČ\n")
    assert client.under(client.ask("definition", position=client.at("skoc"))) == "PŘESKOČ"
    assert client.ask("definition", position=client.at("KROK")) is None
    assert client.ask("hover", position=client.at("KROK"))["contents"]["value"] == "Take one step forward."
    assert client.ask("hover", position=client.at("wall")) is None
    assert [client.under(each["location"]) for each in client.ask("documentSymbol")] == [
        "PŘÍKAZ PŘESKOČ\n  KROK\nKONEC"
    ]


@pytest.mark.parametrize(
    "before, key, after",
    [
        ("OPAKUJ 2\n|\nKROK", "\n", "OPAKUJ 2\n  \nKONEC\nKROK"),
        ("OPAKUJ 2\r\n    |", "\n", "OPAKUJ 2\r\n  \r\nKONEC"),
        ("while not wall\n|\nstep", "\n", "while not wall\n  \nend\nstep"),
        ("SI HAY PARED\n  SINO|\nFIN", "O", "SI HAY PARED\nSINO\nFIN"),
        ("OPAKUJ\nAZ ZED\n|\nKONEC\n", "\n", "OPAKUJ\nAZ ZED\n\n"),
        ("KDYZ ZED\n  JINAK|\nKONEC", "K", "KDYZ ZED\nJINAK\nKONEC"),
    ],
)
def test_typing(client: Client, before: str, key: str, after: str) -> None:
    client.open(before.replace("|", ""))
    client.apply(client.ask("onTypeFormatting", position=client.position(before.index("|")), ch=key))
    assert client.text == after


def test_a_malformed_message_gets_an_error_and_the_server_goes_on(client: Client) -> None:
    client.open("KROK")
    hover = b'{"id":1,"method":"textDocument/hover","params":{"textDocument":{"uri":"file:///a.karel"}%s}}'
    for data, code in [
        (framed(b"{"), -32700),
        (framed(b""), -32700),
        (framed(b"[" * 100000), -32700),
        (framed(b"[]"), -32600),
        (framed(b'{"id":[],"method":"shutdown"}'), -32600),
        (framed(b'{"id":1,"method":7}'), -32600),
        (framed(b'{"id":1,"method":"\xff"}'), -32601),
        (framed(b'{"id":1,"method":"textDocument/hover"}'), -32602),
        (framed(hover % b""), -32602),
        (framed(hover % b',"position":{"line":-1,"character":0}'), -32602),
        (b"Content-Length: 3\r\n\r\n" + hover, -32700),
        (b"Content-Length: many\r\n\r\n{}", -32700),
        (b"Content-Length: 99999999999999999999\r\n\r\n{}", -32700),
        (b"Content-Type: text\r\n\r\n{}", -32700),
    ]:
        client.write(data)
        assert client.receive()["error"]["code"] == code, data
        assert client.ask("hover", position={"line": 0, "character": 2**40})
    client.notify("$/unknown")
    assert client.send_changes([{"range": 1, "text": "x"}]) == []
    assert "contentChanges" in client.receive()["params"]["message"]


def test_input_that_ends_early_ends_the_server() -> None:
    done = run(SANITIZED, "lsp", stdin=b"Content-Length: 10\r\n\r\n{")
    assert (done.status, done.out, done.err) == (1, "", "")


@linux_only("it is Debian's Neovim")
def test_neovim_with_the_lines_of_the_manual() -> None:
    setup = re.search(r"```lua\n(.*?)```", (ROOT / "docs/editors.md").read_text(), re.S)
    assert setup
    write("init.lua", setup[1])
    program = write("my program.karel", "PŘÍKAZ SKOČ ; 😀 Hop.\r\nKROK\r\nKONEC\r\nskoc\r\n")
    home = {f"XDG_{name}_HOME": str(Path.cwd()) for name in ("CONFIG", "DATA", "CACHE", "STATE")}
    script = f"luafile {ROOT / 'tests/tools/lsp/neovim.lua'}"
    path = f"{BUILD}:{os.environ['PATH']}"
    must("nvim", "--headless", "-u", "init.lua", "-i", "NONE", program, "-c", script, PATH=path, LANGUAGE="cs", **home)
    assert json.loads(Path("seen.json").read_text()) == {
        "error": [4, "Karel nezná „POLŽ“; nemá tu být „POLOZ“?"],
        "fix": "Napsat „POLOŽ“",
        "completion": "SKOČ",
        "hover": "😀 Hop.",
        "definition": [1, 9],
    }
    assert program.read_bytes().decode() == "PŘÍKAZ SKOČ ; 😀 Hop.\r\n  KROK\r\nKONEC\r\nskoc\r\nPOLOŽ\r\n"
