"""karelc fmt."""

import json
import random
import re
from pathlib import Path

import pytest
from generate import random_program
from harness import EXAMPLES, KARELC, ROOT, SANITIZED, karelc, must, run, write

FLAT = "když je zeď ; Ž \nkrok\n\n    konec"
INDENTED = "když je zeď ; Ž \n  krok\n\nkonec"


@pytest.mark.parametrize(
    "encoding, mark, line_end, options",
    [
        ("utf-8", "", "\n", []),
        ("utf-8", "\ufeff", "\r\n", []),
        ("utf-16-le", "\ufeff", "\r\n", []),
        ("utf-16-be", "\ufeff", "\r", []),
        ("cp852", "", "\r\n", ["--encoding", "CP852"]),
    ],
)
def test_the_encoding_and_the_line_ends_stay(encoding: str, mark: str, line_end: str, options: list[str]) -> None:
    before, after = ((mark + text.replace("\n", line_end)).encode(encoding) for text in (FLAT, INDENTED))
    assert must(SANITIZED, "fmt", write("a.karel", before), *options).err == ""
    assert Path("a.karel").read_bytes() == after


def test_mixed_line_ends_stray_bytes_and_the_end_mark_of_dos_stay() -> None:
    must(SANITIZED, "fmt", write("a.karel", b"OPAKUJ 2 ; \xff\r\nKROK\nKROK\rKROK\r\n KONEC\r\n\x1a"))
    assert Path("a.karel").read_bytes() == b"OPAKUJ 2 ; \xff\r\n  KROK\n  KROK\r  KROK\r\nKONEC\r\n\x1a"


def test_a_project_keeps_its_city_and_a_dictionary_its_free_names() -> None:
    city = " Velikost města: 2, 1\nPozice Karla: 1, 1\nOtočení Karla: VÝCHOD\nUmístění domova: 1, 1\nDefinice města:\n ..\n"
    text = "PŘÍKAZ 1\n   OPAKUJ 2-\n%sPOLOŽ\n   KONEC\nKONEC\nÚKOL #2\n   PŘÍKAZ 1\nKONEC\n" + city
    must(KARELC, "fmt", write("a.K99", (text % " ").encode("cp1250")))
    assert Path("a.K99").read_bytes().decode("cp1250") == text % "      "
    assert karelc("a.K99", "--entry", "úkol #2", "--json").json["grid"] == ["2."]


def test_check_only_reports() -> None:
    done = karelc("fmt", "--check", write("a.karel", FLAT), write("b.karel", INDENTED))
    assert (done.status, done.out) == (1, "") and done.err.startswith("a.karel:2:1: warning: 2 lines need indenting\n")
    assert "b.karel" not in done.err and Path("a.karel").read_text() == FLAT


def test_what_has_errors_is_left_alone_and_the_rest_is_done() -> None:
    left = {"bad.karel": FLAT + "\nKRK", "city.txt": " >..\n ...\n", "prog.c": "int main(void)\n{\n    step();\n}\n"}
    done = karelc("fmt", "missing.karel", *(write(*each) for each in left.items()), write("a.karel", FLAT))
    assert done.status == 2 and all(name in done.err for name in ["missing.karel", *left])
    assert {name: Path(name).read_text() for name in left} == left and Path("a.karel").read_text() == INDENTED


def test_standard_input_is_always_printed() -> None:
    assert [karelc("fmt", "-", stdin=text.encode()).out for text in (FLAT, INDENTED)] == [INDENTED] * 2


def test_the_examples_are_indented() -> None:
    must(KARELC, "fmt", "--check", *EXAMPLES.glob("*.karel"), *EXAMPLES.glob("*.robotin"))


def scrambled(chance: random.Random, text: str) -> str:
    return re.sub("(?m)^[ \t]*", lambda _: chance.choice(["", "", " ", "   ", "\t", "\u00a0"]), text.lstrip("\ufeff"))


def test_the_program_stays_the_same_and_a_second_run_changes_nothing() -> None:
    chance = random.Random(1)
    cases = [json.loads(line) for line in (ROOT / "tests/compiler/cases.jsonl").read_text().split("\n") if line]
    texts = [case["program"] for case in cases if case["program"] and len(case["program"]) < 5000]
    texts += [random_program(chance, seed % 3 == 0).text() for seed in range(60)]
    before = {write(f"{n}.txt", text): text for n, text in enumerate(texts + [scrambled(chance, t) for t in texts])}
    run(SANITIZED, "fmt", *before)
    after = {path: path.read_bytes().decode() for path in before}
    assert "indenting" not in run(SANITIZED, "fmt", "--check", *before).err
    changed = [path for path in before if before[path] != after[path]]
    assert len(changed) > 100
    for path in changed:
        assert [line.lstrip() for line in before[path].split("\n")] == [
            line.lstrip() for line in after[path].split("\n")
        ]
    for path in chance.sample(changed, 12):
        now = karelc(path, "--json", "--max-steps=1000").json
        then = karelc(write(path, before[path]), "--json", "--max-steps=1000").json
        assert now | {"diagnostics": None} == then | {"diagnostics": None}


def test_words_are_translated_in_the_files_own_encoding_and_layout() -> None:
    def saved(text: str) -> bytes:
        return ("\ufeff" + text.replace("\n", "\r\n")).encode("utf-16-le")

    write("a.karel", saved(FLAT))
    checked = karelc("fmt", "--words", "es", "--check", "a.karel")
    assert checked.status == 1 and "3 lines need translating" in checked.err
    must(SANITIZED, "fmt", "--words", "es", "a.karel")
    assert Path("a.karel").read_bytes() == saved("si hay pared ; Ž \navanza\n\n    fin")
    must(KARELC, "fmt", "--words", "cs", "a.karel")
    assert Path("a.karel").read_bytes() == saved(FLAT)


def test_a_name_that_would_clash_is_refused_and_the_file_left_alone() -> None:
    text = "PRIKAZ STEP\nKROK\nKONEC\nSTEP\n"
    done = karelc("fmt", "--words", "en", write("a.karel", text), write("b.karel", "KROK\n"))
    assert done.status == 2 and "a.karel:1:8: error: 'STEP' is one of the new words" in done.err
    assert (Path("a.karel").read_text(), Path("b.karel").read_text()) == (text, "STEP\n")


def test_a_failed_run_and_the_c_to_study_speak_the_programs_words() -> None:
    assert "use IF NOT WALL or WHILE NOT WALL" in karelc(write("a.karel", "REPEAT\nstep ; on\nEND\n")).err
    assert "use SI HAY MARCA" in karelc(write("b.karel", "KROK\nAPRENDE KROK\nrecoge\nFIN\n")).err
    assert re.search(r"karel_pick_mark\(\); +/\* recoge", must(KARELC, "b.karel", "--emit-c").out)
