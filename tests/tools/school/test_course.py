"""The course: its texts, its pars, and that each level tells right answers from near misses."""

import re
import unicodedata
from pathlib import Path

import pytest
from harness import EXAMPLES, ROOT, karelc, write

COURSE = EXAMPLES / "course"


def lines_of(track: str) -> list[Path]:
    lines = (COURSE / track / "levels.list").read_text().splitlines()
    return [COURSE / track / line for line in lines if line and not line.startswith(";")]


def settings_of(level: Path) -> str:
    return (level / "exercise.ini" if level.is_dir() else level.with_suffix(".ini")).read_text()


def values(level: Path, key: str) -> list[str]:
    """With the lines that go on from each."""
    return [value.strip() for value in re.findall(rf"(?m)^{key}: (.*(?:\n(?: .*)?$)*)", settings_of(level))]


def is_example(path: Path) -> bool:
    return path.parent.name == "chapters"


def listed(track: str) -> list[Path]:
    """The levels in which a pupil writes a program."""
    return [path for path in lines_of(track) if not is_example(path) and values(path, "kind") != ["predict"]]


def taught_until(level: Path) -> set[str]:
    """The words of its own cards and of earlier levels', without their accents."""
    track = lines_of(level.relative_to(COURSE).parts[0])
    earlier = [path for path in track[: track.index(level)] if not is_example(path)]
    return words_of(" ".join(card for path in [*earlier, level] for card in values(path, "card(?:-..)?")))


def words_of(code: str) -> set[str]:
    plain = unicodedata.normalize("NFD", code).encode("ascii", "ignore").decode()
    return set(re.findall(r"[\w?-]+", plain))


EXERCISES, LEVELS = listed("karel"), listed("robotin")
TRACKS = ("karel", "robotin", "c")
KEYWORDS = {
    "karel": words_of(
        "KROK VLEVO-VBOK POLOZ ZVEDNI STOP OPAKUJ DOKUD AZ KDYZ JINAK PRIKAZ NENI ZED ZNACKA SEVER DOMOV"
    ),
    "robotin": words_of("a d i e p? np? le? nle? la? nla?"),
}
CODE = re.compile(r"```.*?```|`[^`]*`", re.DOTALL)


def name(path: Path) -> str:
    return path.name


def board_of(level: Path) -> Path:
    return level / "board.txt" if level.is_dir() else level


def pars_of(level: Path) -> list[tuple[str, str]]:
    return re.findall(r"par-(\w+): (\d+)", board_of(level).read_text() + settings_of(level))


def answer_to(level: Path) -> Path:
    """One that earns all the stars."""
    if level.parent.name == "karel":
        return level / "solution.karel"
    [answer] = (level.parent / "solutions").glob(f"{level.stem}.*.robotin")
    return answer


def test_every_level_is_listed() -> None:
    for track in TRACKS:
        folders = [path.parent for path in (COURSE / track).rglob("exercise.ini")]
        assert sorted(lines_of(track)) == sorted([*folders, *(COURSE / track).glob("*.txt")])
        assert is_example(lines_of(track)[0])
    assert [sum(not is_example(path) for path in lines_of(track)) for track in TRACKS] == [38, 33, 13]


@pytest.mark.parametrize("track", TRACKS)
def test_every_text_is_in_every_language_with_its_code_marked(track: str) -> None:
    for level in lines_of(track):
        for key in ("title", "statement", "ending" if is_example(level) else "hint"):
            texts = [values(level, key + ending) for ending in ("", "-cs", "-es")]
            assert len(texts[0]) == len(texts[1]) == len(texts[2]) > 0, level
            for text in sum(texts, []):
                prose = CODE.sub("", text)
                assert not words_of(prose) & (KEYWORDS["karel"] | {"KONEC"}), text
                assert not re.search(r"`|karel_|\(\)|[{}]|\b(n?p|nl[ae]|le)\?", prose), text
        assert len(values(level, "card-cs")) == len(values(level, "card-es")) in (0, len(values(level, "card"))), level


@pytest.mark.parametrize("track", KEYWORDS)
def test_answers_and_texts_keep_to_the_cards_taught_so_far(track: str) -> None:
    for level in lines_of(track):
        code = CODE.findall(settings_of(level))
        code += [path.read_text() for path in level.glob("start*")]
        code += [answer_to(level).read_text()] if level in EXERCISES + LEVELS else []
        assert words_of(" ".join(code)) & KEYWORDS[track] <= taught_until(level), level


@pytest.mark.parametrize("track", KEYWORDS)
def test_controls_arrive_one_or_two_at_a_time(track: str) -> None:
    brought = [words_of(" ".join(values(level, "brings"))) for level in lines_of(track) if not is_example(level)]
    assert not brought[0] and max(map(len, brought)) <= 2
    assert sum(map(len, brought)) == len(set().union(*brought))


def test_a_level_to_predict_has_no_program_to_grade() -> None:
    refused = karelc(write("guess.karel", "KROK\n"), "where-will-he-stop")
    assert refused.status == 2 and "takes no program" in refused.err


@pytest.mark.parametrize("exercise", EXERCISES, ids=name)
def test_answers_get_what_they_deserve(exercise: Path) -> None:
    """A wrong answer fails in a world on show, a hidden mistake only in a pattern, and an unmet one on a requirement."""
    answers = re.findall(
        r"; (\w+): .*\n([^;]*)", (ROOT / "tests/tools/school/answers" / f"{exercise.name}.karel").read_text()
    )
    answers += [("right", path.read_text()) for path in exercise.glob("solution*.karel")]
    files = [write(f"{number}.karel", text) for number, (_, text) in enumerate(answers)]
    rows = karelc("grade", exercise, *files, "--json").json
    assert len(rows) == len(answers) >= 3
    for (kind, text), row in zip(answers, rows):
        failed = [found for found in row["results"] if found["outcome"] not in ("finished", "stopped")]
        assert "error" not in [found["outcome"] for found in failed], text
        assert any(found["world"].endswith(".txt") for found in failed) == (kind == "wrong"), text
        assert bool(failed) == (kind in ("wrong", "hidden")), text
        assert kind != "unmet" or row["unmet"], text
        assert (row["points"] == row["max_points"]) == (kind == "right"), text


@pytest.mark.parametrize("exercise", EXERCISES, ids=name)
def test_the_solution_meets_the_par_and_an_empty_program_earns_nothing(exercise: Path) -> None:
    model, empty = karelc("grade", exercise, exercise / "solution.karel", write("empty.karel", ""), "--json").json
    assert values(exercise, "par-memory") in ([], [str(model["memory"])]) and not values(exercise, "par-time")
    assert empty["points"] == 0


def restriction_at(level: Path) -> list[str]:
    """What the solver must do without. It keeps both of a pair of conditions, so it may know more than the pupil."""
    track = lines_of("robotin")
    if track.index(level) < track.index(COURSE / "robotin/chapters/una-y-otra-vez"):
        return ["--without=recursion"]
    if "p?" not in taught_until(level):
        return ["--without=conditions"]
    return [] if "la?" in taught_until(level) else ["--without=lights"]


@pytest.mark.parametrize("level", LEVELS, ids=name)
def test_the_par_is_met_and_cannot_be_beaten_with_what_has_been_taught(level: Path) -> None:
    board = board_of(level)
    [(score, par)] = pars_of(level)
    key = "memory" if score == "memory" else "steps"
    played = karelc(answer_to(level), board, "--json").json
    assert (played["outcome"], played[key]) == ("solved", int(par))
    assert karelc(answer_to(level), level.stem, "--headless").status == 0
    if taught_until(level) <= KEYWORDS["robotin"]:  # With no names yet, each instruction is run once.
        score = "time"
    best = karelc("solve", board, "--for", score, *restriction_at(level), "--timeout=max", "--json").json
    assert (best[key], best["optimal"]) == (int(par), True)


@pytest.mark.parametrize("level", LEVELS[LEVELS.index(COURSE / "robotin/el-estribillo.txt") :], ids=name)
def test_ignoring_the_lesson_costs_a_star(level: Path) -> None:
    """Where the lesson is a short program the fastest is too long, and the other way round."""
    [(score, par)] = pars_of(level)
    other, key = ("time", "memory") if score == "memory" else ("memory", "steps")
    assert karelc("solve", board_of(level), "--for", other, "--timeout=max", "--json").json[key] > int(par)


def test_robotins_answers_get_what_they_deserve() -> None:
    for line in (ROOT / "tests/tools/school/answers/robotin.list").read_text().splitlines()[1:]:
        level_name, kind, program = line.split(maxsplit=2)
        [(score, par)] = pars_of(next(level for level in LEVELS if level.stem == level_name))
        found = karelc(write("answer.robotin", program), level_name, "--json", "--max-steps=10000").json
        is_right = found["passed"] == len(found["results"])
        size = found["memory"] if score == "memory" else found["results"][0]["steps"]
        assert kind == ("wrong" if not is_right else "long" if size > int(par) else "best"), line
