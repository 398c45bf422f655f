"""Every reader: the same result however the text was saved, and only InputError for the rest."""

import json
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import ROOT

from crossleap import Board, InputError, Piece, Tour, solve
from crossleap.bench.records import parse_records
from crossleap.bench.suite import parse_suite
from crossleap.contest.tasks import CATALOGUE, find_task
from crossleap.contest.tasks.language.loading import parse_spec
from crossleap.contest.tasks.oracle import Oracle
from crossleap.formats.maps.drawn import parse_map
from crossleap.formats.notation import Notation, parse_size
from crossleap.formats.notes import Notes
from crossleap.formats.routes.answers import parse_answers
from crossleap.formats.stored.cases import parse_cases
from crossleap.formats.stored.dimacs import parse_header, parse_solution
from crossleap.formats.stored.results import parse_results
from crossleap.harness.grading.review import review
from crossleap.herd.field import parse_field
from crossleap.text import decode


def stored(name):
    return (ROOT / "tests" / "stored" / "v1" / name).read_text("utf-8")


def output_of(name, given):
    task = find_task(name)
    tests = task.read(given)
    return lambda text: task.grade(tests, Oracle(task).of_input(tests), text)


def own_answer(text):
    tour = Tour(Board(3, 4), "knight")
    return review(tour, parse_answers(text, tour, Notation(tour.board), Notes()), solve)


def suite(text):
    return parse_suite(text, Path("suite.toml"), 0)


def variant(text):
    return parse_spec(text, Path("task.toml"))


MOVING_AI = "type octile\nheight 2\nwidth 3\nmap\n.@T\nGS.\n"
CASE = (ROOT / "cases" / "paths" / "corner-trap.json").read_text()
READERS = {
    "case": (parse_cases, CASE),
    "cases": (parse_cases, stored("cases.jsonl")),
    "results": (parse_results, stored("results.jsonl")),
    "records": (parse_records, stored("bench.jsonl")),
    "suite": (suite, stored("suite.toml")),
    "variant": (variant, stored("task.toml")),
    "grid": (parse_map, "2 3\nS.#\n.#G\n"),
    "map": (parse_map, MOVING_AI),
    "herd": (parse_field, "5 5\n2 2\nОвцы: 1 1, 3 3\n0 0, 4 0\n5\n"),
    "herd without sheep": (parse_field, "5 5\n2 2\n\n0 0\n5\n"),
    "herd grid": (parse_field, "P.S\n#.W\n"),
    "horse": (find_task("horse").read, "3 3 1 1 1 1 3 3\n"),
    "labyrinth": (find_task("labyrinth").read, "2 3\nA.#\n..B\n"),
    "knight-moves": (find_task("knight-moves").read, "e2 e4\na1 b2\n"),
    "knights-tour": (find_task("knights-tour").read, "2 1\n"),
    "horse output": (output_of("horse", "3 3 1 1 1 1 3 3"), "2\n1 1\n2 2\n3 3\n"),
    "labyrinth output": (output_of("labyrinth", "1 3 A.B"), "YES\n2\nRR\n"),
    "function": (find_task("leetcode-1926").read, '[["+","."],[".","."]]\n[1,0]\n'),
    "listed walls": (find_task("uva-10653").read, "2 3\n1\n0 1 1\n0 0\n0 2\n0 0\n"),
    "levels": (find_task("uva-532").read, "2 1 2\nS#\n\n.E\n\n0 0 0\n"),
    "task language": (variant, (CATALOGUE / "leetcode-864.toml").read_text()),
    "own route": (own_answer, "1. a1\n2. b3\n3. d2\n"),
    "own pairs": (own_answer, "2\n3 1\n1 2\n2 4\n"),
    "own board": (own_answer, " 0  3  6  9\n 7 10  1  4\n 2  5  8 11\n"),
    "solver output": (parse_solution, "c hello\ns SATISFIABLE\nv 1 -2\nv 3 0\n"),
    "dimacs": (parse_header, stored("tour.cnf")[:400]),
}
SAVINGS = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "powershell": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16 big-endian, no mark": lambda text: text.encode("utf-16-be"),
    "blank lines": lambda text: ("\n" + text.replace("\n", "\n\n")).encode(),
    "trailing spaces": lambda text: text.replace("\n", " \t\n").encode(),
    "no final newline": lambda text: text.rstrip("\n").encode(),
}


@pytest.mark.parametrize("name", READERS)
def test_the_way_of_saving_makes_no_difference(name):
    read, text = READERS[name]
    for how, save in SAVINGS.items():
        assert read(decode(save(text))) == read(text), how
    if '"' not in text:
        assert read(text.replace(" ", "\t")) == read(text)


SPLINTERS = [
    *b'{}[]",:=#.-+0 \n\0\xff',
    b"null",
    b"true",
    b"-1",
    b"1e999",
    b"NaN",
    b"9" * 5000,
    b"9" * 12,
]
SPLINTERS += [b"[" * 3000, b'"\\ud800"', b"\\u0000", b"[]", b"{}", b'""', "²٣".encode(), b"0.5"]
splinters = st.sampled_from([bytes([s]) if isinstance(s, int) else s for s in SPLINTERS])
edits = st.lists(st.tuples(st.floats(0, 1), st.integers(0, 12), splinters), min_size=1, max_size=3)


@pytest.mark.slow
@pytest.mark.parametrize("name", READERS)
@settings(max_examples=120)
@given(noise=st.binary(max_size=60), edits=edits)
def test_any_bytes_give_a_result_or_an_input_error(name, noise, edits):
    read, text = READERS[name]
    data = text.encode()
    for where, length, splinter in edits:
        at = int(where * len(data))
        data = data[:at] + splinter + data[at + length :]
    for attempt in (noise, data):
        try:
            assert read(decode(attempt)) is not None
        except InputError as error:
            assert 0 < len(str(error)) < 1000


@given(st.text(max_size=12) | st.from_regex(r"[a-c0-9x×,+() -]{1,9}", fullmatch=True))
def test_any_flag_gives_a_value_or_an_input_error(text):
    for read in (parse_size, Piece, Notation(Board(8, 8)).parse):
        with suppress(InputError):
            assert read(text)


@pytest.mark.parametrize(
    ("read", "text", "words"),
    [
        (parse_map, "...\n..\n", "line 2: this row has 2 squares"),
        (parse_map, "S..\n\n..S\n", "line 3: a second start"),
        (parse_map, "#.\n.?\n", "line 2: unknown character '?' in column 2"),
        (parse_map, "3 2\n..\n..\n", "line 1: it says 3 rows"),
        (parse_map, MOVING_AI.replace("width 3", "width 4"), "line 5: this row has 3"),
        (parse_map, MOVING_AI.replace("2", "1000000").replace("3", "1000000"), "over 200,000,000"),
        (
            parse_cases,
            CASE.replace('"start"', '"piece": "king",\n"start"'),
            "line 7: the key 'piece' appears twice",
        ),
        (
            parse_cases,
            CASE.replace('"goals"', '"gaols"'),
            "line 8: unknown key 'gaols' (did you mean goals",
        ),
        (
            parse_cases,
            CASE.replace('"walls"', '"wall"'),
            "line 5: unknown key 'wall' (did you mean walls",
        ),
        (parse_cases, CASE.replace("[1, 1]", "[4, 4]"), "line 7: the start (4, 4) is on a wall"),
        (
            parse_cases,
            CASE.replace("[1, 1]", "[1, true]"),
            "line 7: the start must be a (row, col) pair",
        ),
        (parse_cases, CASE.replace('"version": 1', '"version": 2'), "upgrade crossleap"),
        (parse_cases, CASE.replace('"moves"', '"count"'), "does not ask for one"),
        (parse_cases, json.dumps(json.loads(CASE)) + "\n{", "line 2, column 2: not valid JSON"),
        (parse_cases, "[" * 100_000, "nests too deeply"),
        (variant, stored("task.toml") + "path = false\n", "appears twice"),
        (variant, stored("task.toml").replace("start_row", "strat_row"), "did you mean start_row"),
        (variant, stored("task.toml").replace('"IMPOSSIBLE"', "3"), "could be taken for a length"),
        (suite, stored("suite.toml").replace("networkx", "netwrokx"), "did you mean networkx"),
        (
            suite,
            stored("suite.toml").replace('"path"', '"paht"'),
            "line 9: unknown kind 'paht' (did",
        ),
        (variant, stored("task.toml").replace("tests = true", 'tests = "end"'), "choose from eof"),
        (parse_field, "5 5\n2 2\n1 1\n5\n", "expected five lines"),
        (
            parse_field,
            "5 5\n2 2\n\n1 1\n\n5\n",
            "line 4: this list could be the sheep or the wolves",
        ),
        (parse_field, "5 5\n2 2\n1 5\n\n5\n", "line 3: a sheep on 1 5 is off"),
        (parse_field, "P.\n.P\n", "line 2: a second shepherd"),
        (find_task("horse").read, "101 3 1 1 1 1 3 3", "rows must be from 1 to 100"),
        (
            find_task("labyrinth").read,
            "1 2\nAB\n..\n",
            "line 3: '..' follows what should be the end",
        ),
    ],
)
def test_what_is_ambiguous_gets_its_line_and_cause(read, text, words):
    with pytest.raises(InputError) as caught:
        read(text)
    assert words in str(caught.value)
