"""Answering an input and grading an output: `judge` and `checker`."""

import subprocess
import sys

import pytest

from crossleap import Result, WrongAnswerError
from crossleap.contest.tasks import find_task
from crossleap.contest.tasks.oracle import Oracle
from crossleap.contest.tasks.task import Truth

HORSE, RIGHT = "3 3 1 1 1 1 3 3\n", "2\n1 1\n2 2\n3 3\n"
TOUR_3X4 = "[[0,3,6,9],[7,10,1,4],[2,5,8,11]]"


def test_judge(cli):
    assert cli("judge horse --backend all", stdin=HORSE).stdout == RIGHT
    assert cli("judge knight-moves", stdin="").stdout == ""
    assert cli("judge knights-tour", stdin="2 1").stdout.split()[1] == "1"
    assert "promises" in cli.refuses("judge boj-2178", stdin="2 2\n10\n01\n")


@pytest.mark.parametrize(
    ("task", "given", "right"),
    [("horse", HORSE, RIGHT), ("labyrinth", "1 3\nA.B\n", "YES\n2\nRR\n")],
)
def test_a_small_input_loads_no_heavy_library(task, given, right):
    code = "import atexit, sys; atexit.register(lambda: print(*sys.modules)); "
    code += "import crossleap.__main__"
    done = subprocess.run(
        [sys.executable, "-c", code, "judge", task], input=given, capture_output=True, text=True
    )
    assert done.stdout.startswith(right)
    assert not {"numpy", "numba", "ortools", "pysat", "networkx", "rich"} & set(done.stdout.split())


@pytest.mark.parametrize(
    ("name", "given", "printed", "verdict", "words"),
    [
        ("horse", HORSE, "4 1 1 2 2 1 1 2 2 3 3", "wrong-length", "the fewest is 2"),
        ("horse", HORSE, "2 1 1 1 3 3 3", "illegal-move", "move 1, from 1 1 to 1 3"),
        ("horse", HORSE, "2 1 1 2 2 3 1", "wrong-route", "ends on 3 1"),
        ("horse", HORSE, "-1", "false-no-path", "2 moves"),
        ("horse", HORSE, "3 1 1 2 2 3 3", "wrong-length", "it counts squares"),
        ("horse", HORSE, "3 1 1 2 2", "malformed", "need 4 squares"),
        ("horse", HORSE, RIGHT + "bye", "malformed", "line 5"),
        ("horse", HORSE, "", "malformed", "ends where"),
        ("labyrinth", "1 3 A.B", "YES 3 RR", "wrong-length", "says 3"),
        ("labyrinth", "1 3 A#B", "YES 2 RR", "illegal-move", "wall"),
        ("labyrinth", "2 2\nA.\n.B", "YES 2 DR", "ok", ""),
        ("labyrinth", "2 2\nA.\n.B", "YES 2 RD", "ok", ""),
        ("knights-tour", "1 1", "1 " * 64, "wrong-route", "number 2"),
        ("knights-tour", "1 1", " ".join(map(str, range(64))), "wrong-route", "from 0, not from 1"),
        ("cses-1194", "3 3\n###\n#A.\n#.#", "YES 3 RLD", "ok", ""),
        ("cses-1194", "3 5\n#####\n#A..M\n#.###", "YES 5 RLRLD", "illegal-move", "a monster"),
        ("cses-1194", "3 3\n###\n#A.\n###", "YES 0", "wrong-route", "no goal"),
        ("boj-7576", "2 2\n1 -1\n-1 0", "0", "false-path", "cut off"),
        ("cses-3217", "4", "0 3 2 5 3 4 1 2 2 1 4 3 5 2 3 4", "wrong-length", "on 4 4"),
        ("leetcode-2664", "3\n4\n0\n0", TOUR_3X4, "ok", ""),
        ("leetcode-2664", "3\n4\n0\n0", TOUR_3X4.replace("],[", ","), "malformed", "3 rows"),
        ("leetcode-490", "[[0,0]]\n[0,0]\n[0,1]", "1", "malformed", "true"),
        ("numbered-knight", "0\n1", '"3"', "malformed", "a number"),
        (
            "json",
            '{"kind": "tour", "board": {"rows": 3, "cols": 3}, "piece": "knight"}',
            '{"status": "found"}',
            "false-path",
            "none",
        ),
    ],
)
def test_faults_are_told_apart(name, given, printed, verdict, words):
    task = find_task(name)
    tests = task.read(given)
    found = task.grade(tests, Oracle(task).of_input(tests), printed)
    assert (found.verdict, words in found.message) == (verdict, True), found


def test_a_wrong_reference_blames_nobody():
    task = find_task("horse")
    (test,) = task.read(HORSE)
    wrong = Truth(Oracle(task)(test).problem, Result("bfs", "none"))
    with pytest.raises(WrongAnswerError, match="legal path"):
        task.grade([test], [wrong], RIGHT)
    with pytest.raises(WrongAnswerError, match="in doubt"):
        Oracle(task).confirm(wrong)


@pytest.mark.parametrize(
    ("files", "code", "opening"),
    [
        ("in right right", 0, "ok"),
        ("in right", 0, "ok"),
        ("--testset tests --group 1 in right right", 0, "ok"),
        ("in wrong right", 1, "wrong answer"),
        ("in wrong right report -appes", 1, "wrong answer"),
        ("in junk right report", 2, "wrong output format"),
        ("in missing right", 2, "wrong output format"),
        ("in right wrong", 3, "FAIL the jury"),
        ("in wrong wrong", 3, "FAIL the jury"),
        ("junk right right", 3, "FAIL"),
        ("in", 3, "FAIL"),
        ("in right --nonsense", 3, "FAIL"),
    ],
)
def test_checker_follows_testlib(cli, files, code, opening):
    for name, text in {"in": HORSE, "right": RIGHT, "wrong": "-1", "junk": "?"}.items():
        cli.write(name, text)
    assert cli(f"checker horse {files}", code=code).stderr.startswith(opening)
    if "-appes" in files:
        assert '<result outcome = "wrong-answer">' in (cli.folder / "report").read_text()


def test_checker_follows_kattis(cli):
    cli.write("in", HORSE)
    cli.write("ans", RIGHT)
    cli("checker horse --kattis in ans feedback/ --tolerance 1 -h", stdin=RIGHT, code=42)
    cli("checker horse --kattis in ans feedback/", stdin="-1", code=43)
    assert "finds no path" in (cli.folder / "feedback" / "judgemessage.txt").read_text()
    cli("checker horse --kattis in in feedback/", stdin=RIGHT, code=3)


@pytest.mark.parametrize(
    ("turn", "verdict"),
    [("DD", "ok"), ("RDDL", "illegal-move"), ("DU", "wrong-route"), ("DX", "malformed")],
)
def test_a_long_route_in_letters_is_followed_to_its_end(turn, verdict):
    task, east, west = find_task("labyrinth"), "R" * 999, "L" * 999
    rows = ["." * 1000, "#" * 999 + ".", "." * 1000, "." + "#" * 999] * 2 + ["." * 999 + "B"]
    tests = task.read("9 1000\nA" + "\n".join(rows)[1:])
    letters = "DD".join([east, west, east, west]) + turn + east
    output = f"YES\n{len(letters)}\n{letters}\n"
    assert task.grade(tests, Oracle(task).of_input(tests), output).verdict == verdict
