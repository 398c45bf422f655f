"""`stress` finds and shrinks failures in tests/solutions. The benchmark does the same in full."""

import shlex
import signal
import sys
import tomllib
from copy import copy
from functools import lru_cache
from itertools import islice, tee

import pytest
from support import SOLUTIONS, command_for, tool

from crossleap.contest.stress.input_source import InputSource, generate, smaller_inputs
from crossleap.contest.stress.inputs import Input, longest_side
from crossleap.contest.stress.judge import Judge
from crossleap.contest.stress.running.named_files import named_in
from crossleap.contest.stress.running.solutions import Command, opened
from crossleap.contest.stress.shrinking import FailureShrinker
from crossleap.contest.stress.tester import SolutionTester as Runner
from crossleap.contest.tasks import CATALOGUE, find_task
from crossleap.contest.tasks.oracle import Oracle
from crossleap.process.judging import Limits

KNOWN = tomllib.loads((SOLUTIONS / "faults.toml").read_text())
SLOW_TO_CATCH = {
    "uva-10653",
    "aoc-2022-12",
    "wrong_path_buffer",
    "wrong_depth_limit",
    "wrong_recursive_path",
    "wrong_stays_near",
}
"""These tasks and solutions are left to the benchmark, as they fail only on larger inputs."""
LARGER = {"boj-1697": 9, "cses-1671": 9}
"""It has numbers in place of sides."""
SUM = """
version = 2
piece = "knight"
tests = true
input = ["size", "start_row start_col goal_row goal_col"]
limits = {size = [1, 30], tests = [1, 100000]}
"""


def named(path):
    return f"{path.parent.name}/{path.name}"


@lru_cache(maxsize=1)
def generated(task, cases, seed):
    """The solutions of one task share its oracle and inputs. A copy of a tee starts afresh."""
    oracle = Oracle(find_task(task))
    (inputs,) = tee(generate(oracle, cases, seed), 1)
    return oracle, inputs


def hunted(source, cases, seed, most=None):
    tool({".cpp": "g++", ".java": "javac"}.get(source.suffix, "sh"))
    oracle, inputs = generated(source.parent.name, cases, seed)
    is_script = source.suffix == ".py" and not oracle.task.function
    words = [sys.executable, "-S", str(source)] if is_script else [str(source)]
    with opened(oracle.task, words, Limits(60), files=named_in(source.read_text())) as solution:
        tester = Runner(Judge(InputSource(oracle)), solution)
        failure = tester.first_failure(islice(copy(inputs), most))
        shrinker = FailureShrinker(tester, 20 if source.parent.name in LARGER else 0.5)
        return failure and (shrinker.minimal(failure, seed, 0.01) if most else failure)


WRONG = [path for path in sorted(SOLUTIONS.glob("*/wrong_*.*")) if path.stem not in SLOW_TO_CATCH]


@pytest.mark.slow
@pytest.mark.parametrize("source", WRONG, ids=named)
def test_a_wrong_solution_is_caught(source):
    assert hunted(source, 300, 1).grade.verdict in KNOWN["verdicts"][named(source)].split()


@pytest.mark.slow
@pytest.mark.parametrize(
    "fault", [f for f in KNOWN["fault"] if f["task"] not in SLOW_TO_CATCH], ids=lambda f: f["task"]
)
def test_a_planted_fault_is_caught_on_a_small_input(fault, tmp_path):
    (right,) = (SOLUTIONS / fault["task"]).glob("right.*")
    (wrong := tmp_path / fault["task"] / right.name).parent.mkdir()
    assert fault["old"] in right.read_text()
    wrong.write_text(right.read_text().replace(fault["old"], fault["new"]))
    failure = hunted(wrong, 300, 0, most=300)
    assert failure.grade.verdict in fault["verdicts"].split()
    assert longest_side(find_task(fault["task"]), failure.input.tests) <= LARGER.get(
        fault["task"], 8
    )


@pytest.mark.slow
@pytest.mark.parametrize("source", sorted(SOLUTIONS.glob("*/right*.*")), ids=named)
def test_a_right_solution_is_not_blamed(source):
    assert hunted(source, 40, 2, most=4 if source.suffix == ".java" else 12) is None


def test_every_task_has_a_right_and_a_wrong_solution():
    tasks = {path.stem for path in CATALOGUE.glob("*.toml")}
    assert tasks <= {path.parent.name for path in SOLUTIONS.glob("*/right*")}
    assert tasks <= {f["task"] for f in KNOWN["fault"]} | {
        name.split("/")[0] for name in KNOWN["verdicts"]
    }


@pytest.mark.slow
def test_the_generator_reaches_the_limits():
    oracle = Oracle(find_task("horse"))
    inputs = list(generate(oracle, 300, 3))
    fields = zip(*(map(int, given.text.split()) for given in inputs), strict=True)
    ranges = [(min(values), max(values)) for values in fields]
    assert ranges == [(1, 100)] * 2 + [(0, 100)] * 2 + [(1, 100)] * 4
    lengths = [oracle(given.tests[0]).result.moves for given in inputs]
    assert max(filter(None, lengths)) > 1200
    assert 30 < lengths.count(None) < 150
    problems = [oracle(given.tests[0]).problem for given in inputs]
    assert all(problem.board.size <= 25 for problem in problems[:100])
    assert {oracle(given.tests[0]).result.evidence for given in inputs} == {"proof"}
    strips = {(problem.board.size, problem.start, problem.goals[0]) for problem in problems}
    for end in ((1, 100), (100, 1)):
        assert {(100, (1, 1), end), (100, end, (1, 1))} <= strips


@pytest.mark.slow
def test_the_sweep_lists_every_tiny_input_and_long_paths_first(cli):
    text = (
        (CATALOGUE / "horse.toml")
        .read_text()
        .replace("[0, 100]", "[1, 2]", 1)
        .replace("[0, 100]", "2")
    )
    text = 'tests = "eof"\n' + text.replace("[limits]", "[limits]\ntests = [1, 1000]")
    oracle = Oracle(find_task(cli.write("t.toml", text)))
    (like,) = oracle.task.read("50 50 1 2 1 1 9 9")
    inputs = list(smaller_inputs(oracle, like, 5, seed=1))
    tests = {test for given in inputs for test in given.tests}
    assert len(tests) == 2 * (1 + 4 + 9 + 16 + 25) ** 2 == 50 * len(inputs)
    first = islice(smaller_inputs(Oracle(find_task("horse")), like, 5, 1), 100)
    # Of all tiny inputs, 6% are so long.
    assert sum((oracle(given.tests[0]).result.moves or 0) >= 3 for given in first) > 60


@pytest.mark.slow
def test_a_failure_that_needs_a_large_input_says_so(cli):
    right = shlex.join(command_for(SOLUTIONS / "horse" / "right_arrays.cpp", cli.folder))
    script = f"read m rest; [ $m -gt 30 ] && exit 1; echo $m $rest | {right}"
    done = cli("stress horse --cases 30 --sweep-time 0.1 -- sh -c", script, code=1)
    assert "  31 1 " in done.stdout
    assert "no failure smaller than" not in done.stdout  # it is short enough to read
    assert "a longer --sweep-time" in done.stderr


@pytest.mark.slow
def test_the_verdict_and_the_input_come_before_the_shrinking(cli):
    right = shlex.join(command_for(SOLUTIONS / "horse" / "right_arrays.cpp", cli.folder))
    script = f"read m rest; [ $m -gt 30 ] && exit 1; echo $m $rest | {right}"
    with cli.started("stress horse --cases 30 --sweep-time 600 -- sh -c", script) as process:
        assert process.stdout.readline().startswith("FAILED crash")
        assert "is saved as" in process.stdout.readline()
        process.send_signal(signal.SIGTERM)
        assert process.wait(20) == 143
    (saved,) = (cli.folder / "crossleap-failures").glob("*.in")
    assert int(saved.read_text().split()[0]) > 30


@pytest.mark.slow
def test_a_failure_is_shrunk_saved_and_replayed(cli):
    source = SOLUTIONS / "horse" / "wrong_missing_direction.py"
    (found,) = cli.json("stress horse", source, "--out", "my failures", code=1)
    assert found["verdict"] == "false-no-path"
    assert max(map(int, found["input"].split()[:2])) <= 5
    saved = cli.folder / found["saved"]
    assert saved.read_text() == found["input"]
    cli("checker horse", saved, saved.with_suffix(".ans"))
    replayed = cli("", *shlex.split(found["replay"])[1:], code=1).stdout
    assert "from bfs and networkx" in replayed
    assert "the board" in replayed


@pytest.mark.slow
def test_a_large_failure_is_traded_for_a_tiny_one_and_no_input_is_run_twice(cli):
    """The program fails on wide boards, and on a kind of tiny one that shrinking cannot reach."""
    right = shlex.join(command_for(SOLUTIONS / "horse" / "right_arrays.cpp", cli.folder))
    script = f"""read m n p q rest; echo $m $n $p $q $rest >> {cli.folder}/log
        [ $n -gt 50 ] && exit 1; [ $m$n$p$q = 5421 ] && echo 77; echo $m $n $p $q $rest | {right}"""
    oracle = Oracle(find_task("horse"))
    tester = Runner(
        Judge(InputSource(oracle)), solution := Command(["sh", "-c", script], Limits(60))
    )
    large = tester.first_failure([Input.of(oracle.task, oracle.task.read("90 80 3 4 5 6 7 8"))])
    assert FailureShrinker(tester).minimal(large, 1, 20).input.text.startswith("5 4 2 1")
    solution.close()
    log = (cli.folder / "log").read_text().splitlines()
    assert len(log) == len(set(log))


def test_an_input_has_as_many_tests_as_the_task_allows(cli):
    oracle = Oracle(find_task(cli.write("t.toml", SUM)))
    assert max(len(given.tests) for given in generate(oracle, 30, 0)) == 100_000
    packed = [len(given.tests) for given in islice(generate(oracle, 40, 0, packed=True), 10)]
    assert min(packed) > 1


@pytest.mark.slow
def test_a_failure_that_stays_long_says_that_a_smaller_one_may_exist(cli):
    right = shlex.join(command_for(SOLUTIONS / "labyrinth" / "right_from_goal.cpp", cli.folder))
    script = f"read n m; [ $n -gt 40 -a $m -gt 40 ] && exit 1; (echo $n $m; cat) | {right}"
    done = cli("stress labyrinth --cases 60 --sweep-time 0.1 -- sh -c", script, code=1)
    assert "no failure smaller than 41x41 was found" in done.stdout
