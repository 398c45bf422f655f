"""`stress` on the programs in tests/solutions. The benchmark does the same on five seeds."""

import shlex
import sys
from pathlib import Path

import pytest
from support import SOLUTIONS, command_for

from crossleap import solve
from crossleap.stress.hunt import Hunt
from crossleap.stress.inputs import generate
from crossleap.tasks import find_task
from crossleap.tasks.grading import Reference


def named(path):
    return f"{path.parent.name}/{path.name}"


@pytest.mark.parametrize("source", sorted(SOLUTIONS.glob("*/wrong_*.*")), ids=named)
def test_a_wrong_solution_is_caught(source, tmp_path):
    task = find_task(source.parent.name)
    if source.suffix == ".py":
        compile(source.read_text(), source, "exec")  # a syntax error would be caught too easily
    hunt = Hunt(task, command_for(source, tmp_path), Reference(), 60)
    assert hunt.first_failure(generate(task, 300, 1))


@pytest.mark.parametrize("source", sorted(SOLUTIONS.glob("*/right_*.*")), ids=named)
def test_a_right_solution_is_not_blamed(source, tmp_path):
    task = find_task(source.parent.name)
    hunt = Hunt(task, command_for(source, tmp_path), Reference(), 60)
    assert hunt.first_failure(generate(task, 30 if task.name == "labyrinth" else 80, 2)) is None


def test_the_generator_reaches_the_limits():
    task = find_task("horse")
    problems = [problem for (problem,) in generate(task, 300, 3)]
    fields = zip(*(map(int, task.write([problem]).split()) for problem in problems), strict=True)
    assert [(min(values), max(values)) for values in fields] == [(1, 100)] * 2 + [(0, 100)] * 2 + [
        (1, 100)
    ] * 4
    lengths = [solve(problem, "bfs").moves for problem in problems]
    assert max(filter(None, lengths)) > 1200
    assert 30 < lengths.count(None) < 150
    assert all(problem.board.size <= 25 for problem in problems[:100])


def test_a_failure_is_shrunk_saved_and_replayed(cli):
    program = command_for(SOLUTIONS / "horse" / "wrong_depth_first.py", cli.folder)
    (found,) = cli.json("stress horse", "--out", "my failures", "--", *program, code=1)
    assert found["verdict"] == "wrong-length"
    assert max(map(int, found["input"].split()[:2])) <= 5
    saved = cli.folder / found["saved"]
    assert saved.read_text() == found["input"]
    cli("checker horse", saved, saved.with_suffix(".ans"))
    replayed = cli("", *shlex.split(found["replay"])[1:], code=1).stdout
    assert "from bfs and networkx" in replayed
    assert "the board" in replayed


def test_a_large_failure_is_traded_for_a_tiny_one_and_no_input_is_run_twice(cli):
    """The program fails on wide boards, and on a kind of tiny one that shrinking cannot reach."""
    right = shlex.join(command_for(SOLUTIONS / "horse" / "right_arrays.cpp", cli.folder))
    script = f"""read m n p q rest; echo $m $n $p $q $rest >> {cli.folder}/log
        [ $n -gt 50 ] && exit 1; [ $m$n$p$q = 5421 ] && echo 77; echo $m $n $p $q $rest | {right}"""
    task = find_task("horse")
    hunt = Hunt(task, ["sh", "-c", script], Reference(), 60)
    assert hunt.minimal(hunt.attempt(task.read("90 80 3 4 5 6 7 8")), 1).text.startswith("5 4 2 1")
    log = (cli.folder / "log").read_text().splitlines()
    assert len(log) == len(set(log))


@pytest.mark.parametrize(
    ("code", "limit", "verdict"),
    [
        ("raise SystemExit(3)", 60, "crash"),
        ("while True: pass", 0.2, "timeout"),
        ("while True: print('x' * 99999)", 60, "runaway-output"),
        ("import os; os.write(1, b'\\xff\\x1b[2J')", 60, "malformed"),
    ],
)
def test_programs_that_end_badly(cli, code, limit, verdict):
    said = cli(f"stress horse --time-limit {limit} --", sys.executable, "-c", code, code=1).stdout
    assert said.startswith(f"FAILED {verdict}")
    assert "\x1b" not in said


def test_a_program_that_declines_everything_does_not_pass(cli):
    assert (
        "nothing was tested"
        in cli("stress json --cases 5 -- echo", '{"status": "unknown"}', code=3).stderr
    )


def test_a_test_set_is_written_once(cli):
    cli("stress horse --write set --cases 25")
    names = sorted(Path(cli.folder, "set").iterdir())
    assert [name.name for name in names[:2]] == ["001.ans", "001.in"]
    assert len(names) == 50
    cli("checker horse set/025.in set/025.ans")
    assert "already holds" in cli.refuses("stress horse --write set")
