"""An "ok" has tried the hard inputs, says what it tried, and keeps them for the next run."""

import sys
from functools import partial
from itertools import pairwise
from pathlib import Path
from random import Random

import pytest
from support import SOLUTIONS, tool

from crossleap.contest.generate import stages
from crossleap.contest.stress import cache
from crossleap.contest.stress.coverage import Coverage
from crossleap.contest.stress.inputs import Input, widen
from crossleap.contest.tasks import CATALOGUE, find_task
from crossleap.contest.tasks.oracle import Oracle
from crossleap.harness.shrink.problems import shrink

SUM = """
version = 2
rules = "pairs.py"
input = ["n m", "m*{a b}"]
limits = {n = [2, 50], m = [1, 200], a = [1, 50], b = [1, 50]}
"""
PAIRS = """
def starts(test):
    return [1]

def moves(test, node):
    return [b for a, b in zip(test.a, test.b) if a == node]

def is_goal(test, node):
    return node == test.n
"""
SEARCH = """
n, m, *ends = map(int, open(0).read().split())
far, waiting = {1: 0}, [1]
while waiting:
    node = waiting.pop(END)
    for a, b in zip(ends[::2], ends[1::2]):
        if a == node and b not in far:
            far[b] = far[a] + 1
            waiting.append(b)
print(far.get(n, -1))
"""
HASTY = """
from heapq import heappop, heappush
from crossleap import Answer, Backend, space_of

class Hasty(Backend):
    features = {"graph", "costs", "one-way"}

    def declines(self, problem):
        return None if problem.kind == "path" and problem.graph and not problem.count else "no"

    def solve(self, problem, run):
        queue, done = [(0, 0, [problem.start])], set()
        while queue:
            cost, _, path = heappop(queue)
            if path[-1] in problem.goals:
                return Answer("found", path)
            if path[-1] not in done:
                done.add(path[-1])
                for node, step in space_of(problem).moves(path[-1]).items():
                    if node in problem.goals:
                        return Answer("found", [*path, node])
                    heappush(queue, (cost + step, repr(path + [node]), [*path, node]))
        return Answer("none")
"""
THRIFTY = """
from crossleap import Answer, Backend, space_of

class Thrifty(Backend):
    features = {"graph"}

    def declines(self, problem):
        is_plain = problem.kind == "tour" and problem.closed and not (problem.count or problem.ends)
        return None if is_plain and problem.graph else "no"

    def solve(self, problem, run):
        moves, paths = space_of(problem).moves, [[problem.board.nodes[0]]]
        for _ in range(200):
            if paths:
                path = paths.pop()
                if 2 < len(path) == problem.board.size and path[0] in moves(path[-1]):
                    return Answer("found", path)
                paths += [[*path, node] for node in moves(path[-1]) if node not in path]
        return Answer("none")
"""


def first_line(cli, asked):
    """The verdict comes before the shrinking."""
    with cli.started(asked) as process:
        return process.stdout.readline()


@pytest.mark.slow
@pytest.mark.parametrize("name", sorted(path.stem for path in CATALOGUE.glob("*.toml")))
def test_a_tasks_inputs_reach_each_of_its_limits(name):
    oracle, plan, coverage = Oracle(find_task(name)), stages.Plan(300, 0), Coverage()
    planned = stages.planned(oracle, plan)
    widest_first = sorted(
        planned, key=lambda batch: batch.stage not in ("at the limits", "many tests")
    )
    for tests in (tests for batch in widest_first for tests in stages.make(oracle, plan, batch)):
        widen(coverage.extents, Input.of(oracle.task, tests, "").extents)
        if all(most >= limit for most, limit in coverage.reached(oracle.task).values()):
            break
    reached = coverage.reached(oracle.task)
    assert {name: pair for name, pair in reached.items() if pair[0] < pair[1]} == {}


@pytest.mark.parametrize("seed", range(3))
def test_a_task_with_negative_costs_also_gets_its_greatest_distance(seed):
    oracle, plan = Oracle(find_task("aoj-grl-1-c")), stages.Plan(300, seed)
    batches = [batch for batch in stages.planned(oracle, plan) if batch.stage == "at the limits"]
    made = [
        test for batch in batches for tests in stages.make(oracle, plan, batch) for test in tests
    ]
    assert [20_000_000] * 99 in [list(dict(test.numbers)["cost"]) for test in made]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_repeated_groups_range_over_their_limits(cli, seed):
    cli.write("pairs.toml", SUM)
    cli.write("pairs.py", PAIRS)
    cli.write("deep.py", SEARCH.replace("END", "-1"))
    asked = (
        f"stress pairs.toml --seed {seed} --no-cache --sweep-time 0 -- {sys.executable} -S deep.py"
    )
    assert first_line(cli, asked).startswith("FAILED wrong-length")


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("plugin", [HASTY, THRIFTY], ids=["hasty", "thrifty"])
def test_fuzz_spends_its_cases_on_what_a_plugin_takes(cli, plugin, seed, monkeypatch):
    monkeypatch.setattr("crossleap.harness.fuzz.trial.shrink", partial(shrink, seconds=1))
    cli.write("mine.py", plugin)
    printed = cli(f"fuzz --plugin mine.py --seed {seed} --jobs 1", code=1).stdout
    assert "FAILED" in printed and "mine:" in printed


@pytest.mark.slow
def test_ok_says_what_was_tried_and_what_was_not(cli):
    cli.write("pairs.toml", SUM)
    cli.write("pairs.py", PAIRS)
    cli.write("wide.py", SEARCH.replace("END", "0"))
    printed = cli("stress pairs.toml wide.py --cases 30").stdout
    assert "n 50 of 50, m 200 of 200" in printed and "warning" not in printed
    assert "no route in" in printed and "of the 5 s allowed" in printed
    cli.write("make.sh", "echo $((2 + $1 % 5)) 1; echo 1 2")
    printed = cli("stress pairs.toml wide.py --cases 5 --generator", "sh make.sh").stdout
    assert "warning: m was 1 in every input" in printed and "n reached only 6" in printed
    cli.write("make.sh", "echo 99 1 1 2")
    assert "n must be" in cli.refuses("stress pairs.toml wide.py --generator", "sh make.sh")


@pytest.mark.slow
def test_a_generators_input_is_shrunk(cli):
    cli.write("make.sh", "echo 30 20 1 2 15 10 $((1 + $1 % 20)) 7")
    source = SOLUTIONS / "horse" / "wrong_missing_direction.py"
    (found,) = cli.json("stress horse --sweep-time 0", source, "--generator", "sh make.sh", code=1)
    assert max(map(int, found["input"].split()[:2])) <= 8


@pytest.mark.slow
def test_inputs_are_kept_and_a_damaged_entry_costs_only_time(cli, tmp_path, monkeypatch):
    monkeypatch.setenv("CROSSLEAP_CACHE", str(tmp_path / "cache"))
    made, make = [], stages.make
    monkeypatch.setattr(
        "crossleap.contest.stress.input_source.make", lambda *given: made.append(1) or make(*given)
    )

    def batches_made(more=""):
        made.clear()
        source = SOLUTIONS / "boj-16948" / "right.py"
        assert "ok: right on 8" in cli(f"stress boj-16948 --cases 8 --jobs 1 {more}", source).stdout
        return len(made)

    assert (first := batches_made()) > 0
    assert (batches_made(), batches_made("--no-cache")) == (0, first)
    for entry in Path(tmp_path / "cache").rglob("*.pickle"):
        entry.write_bytes(entry.read_bytes()[:-9] + b"nine byte")
    assert batches_made() == first
    monkeypatch.setattr(cache, "MOST_BYTES", 0)
    assert batches_made("--seed 1") > 0
    assert not list((tmp_path / "cache").rglob("*.pickle"))


def test_rules_that_never_end_get_a_message(cli, monkeypatch):
    monkeypatch.setattr("crossleap.contest.tasks.rules.moves.USUAL_STATES", 100)
    cli.write(
        "t.toml", 'version = 3\nrules = "r.py"\ninput = ["n"]\nlimits = {n = [1, 9], states = 500}'
    )
    cli.write(
        "r.py",
        "starts = lambda t: [0]\nmoves = lambda t, x: [x + 2]\nis_goal = lambda t, x: x < 0",
    )
    assert "states" in cli.refuses("judge t.toml", stdin="3")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("old", "new", "verdict"),
    [
        ("    if (d > far[a]) continue;\n", "", "timeout"),
        ("long long Distance", "int Distance", "wrong-length"),
    ],
    ids=["no stale check", "32 bits"],
)
def test_slow_and_narrow_searches_are_caught(cli, old, new, verdict):
    tool("g++")
    cli.write("s.cpp", (SOLUTIONS / "cses-1671" / "right.cpp").read_text().replace(old, new))
    limit = "--time-limit 0.5" if verdict == "timeout" else ""
    asked = f"stress cses-1671 s.cpp {limit} --cases 40"
    assert first_line(cli, asked).startswith(f"FAILED {verdict}")


def test_a_hill_has_valleys_on_its_way_up():
    oracle = Oracle(find_task("aoc-2022-12"))
    generator, drops = stages.generator_for(oracle, Random(1)), []
    for test in filter(None, (generator.up_to(20, 1) for _ in range(12))):
        rows = oracle.task.write([test]).translate(str.maketrans("SE", "az")).split()
        heights = [ord(rows[row - 1][col - 1]) for row, col in oracle(test).route]
        drops += (before - after for before, after in pairwise(heights))
    assert max(drops) > 1
