"""A small client of the Language Server Protocol, which keeps its own copy of one document."""

import json
import re
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager

from harness import KARELC, Json, runnable

CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


def framed(body: bytes) -> bytes:
    return b"Content-Length: %d\r\n\r\n%s" % (len(body), body)


class Client:
    def __init__(self, server: "subprocess.Popen[bytes]") -> None:
        assert server.stdin and server.stdout
        self.server, self.to_server, self.from_server = server, server.stdin, server.stdout
        self.uri, self.text, self.units = "", "", "utf-16"

    def write(self, data: bytes) -> None:
        self.to_server.write(data)
        self.to_server.flush()

    def notify(self, method: str, params: Json = None, **more: Json) -> None:
        self.write(framed(json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **more}).encode()))

    def receive(self) -> Json:
        length = re.fullmatch(rb"Content-Length: (\d+)\r\n", self.from_server.readline())
        assert length and self.from_server.readline() == b"\r\n"
        return json.loads(self.from_server.read(int(length[1])))

    def request(self, method: str, params: Json = None) -> Json:
        self.notify(method, params, id=method)
        reply = self.receive()
        assert reply["id"] == method
        return reply

    def initialise(self, **params: Json) -> None:
        self.units = self.request("initialize", params)["result"]["capabilities"]["positionEncoding"]
        self.notify("initialized", {})

    def ask(self, method: str, **params: Json) -> Json:
        return self.request(f"textDocument/{method}", {"textDocument": {"uri": self.uri}, **params})["result"]

    def open(self, text: str, name: str = "a.karel", language: str = "") -> Json:
        """Returns the diagnostics, as change() does."""
        self.uri, self.text = f"file:///{name}", text
        self.notify("textDocument/didOpen", {"textDocument": {"uri": self.uri, "languageId": language, "text": text}})
        return self.receive()["params"]["diagnostics"]

    def position(self, index: int) -> Json:
        *above, last = re.split("\r\n|\r|\n", self.text[:index])
        codec, size = CODECS[self.units]
        return {"line": len(above), "character": len(last.encode(codec, "surrogatepass")) // size}

    def index(self, position: Json) -> int:
        start: int = [0, *(end.end() for end in re.finditer("\r\n|\r|\n", self.text))][position["line"]]
        codec, size = CODECS[self.units]
        rest = self.text[start:]
        room = position["character"] * size
        return start + next(i for i in range(len(rest) + 1) if len(rest[:i].encode(codec, "surrogatepass")) >= room)

    def at(self, word: str) -> Json:
        return self.position(self.text.index(word))

    def under(self, found: Json) -> str:
        return self.text[self.index(found["range"]["start"]) : self.index(found["range"]["end"])]

    def send_changes(self, changes: Json) -> Json:
        self.notify("textDocument/didChange", {"textDocument": {"uri": self.uri}, "contentChanges": changes})
        return self.receive()["params"]["diagnostics"]

    def change(self, *changes: tuple[int, int, str]) -> Json:
        sent = []
        for start, end, text in changes:
            sent.append({"range": {"start": self.position(start), "end": self.position(end)}, "text": text})
            self.text = self.text[:start] + text + self.text[end:]
        return self.send_changes(sent)

    def apply(self, edits: Json) -> Json:
        ranges = [(self.index(e["range"]["start"]), self.index(e["range"]["end"]), e["newText"]) for e in edits]
        return self.change(*reversed(ranges))


@contextmanager
def connected() -> Iterator[Client]:
    with subprocess.Popen(runnable(KARELC, "lsp", "--stdio"), stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:
        yield Client(server)
