"""Long paths by the solvers, large counts, and whole commands."""

import json
import os
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path
from random import Random
from statistics import median
from time import perf_counter
from typing import Any

from catch_rate import SOLUTIONS
from measuring import COMMAND, Lines, peak_of, require, timed, with_bytecode

from crossleap import ShortestPath, read_cases, solve
from crossleap.contest.stress.input_source import generate
from crossleap.contest.tasks import find_task
from crossleap.contest.tasks.oracle import Oracle
from crossleap.machine import cores

RACED_COUNTS = ("closed tours of 6x6", "closed wazir tours of 12x12")
OTHER_COUNTS = ("closed tours of 6x10", "open tours of 6x6")


def solvers() -> Lines:
    oracle = Oracle(find_task("horse"))
    truths = [oracle(given.tests[0]) for given in generate(oracle, 300, 0)]
    middling = [t for t in truths if 100 <= (t.result.moves or 0) <= 200][:10]
    yield "| inputs of `stress horse` | backend | decided in 5 s | median (s) | slowest (s) |"
    yield "|---|---|--:|--:|--:|"
    for title, group, backends in (
        ("all", truths, ("cpsat", "sat")),
        ("100 to 200 moves", middling, ("cpsat", "cpsat:layers", "sat", "sat:steps")),
    ):
        for backend in backends:
            times, decided = [], 0
            for truth in group:
                assert isinstance(truth.problem, ShortestPath)
                result = solve(truth.problem, backend, time_limit=5, prove=False)
                require(not result.decided or result.moves == truth.result.moves, repr(result))
                times.append(result.seconds)
                if result.decided:
                    decided += 1
            figures = f"{decided} of {len(group)} | {median(times):.2g} | {max(times):.2g}"
            yield f"| {title} | {backend} | {figures} |"


def counts() -> Lines:
    yield "| tours | count | `frontier` (s) | states in a layer | Graphillion (s) | ratio |"
    yield "|---|--:|--:|--:|--:|--:|"
    for case in read_cases(Path(__file__).with_name("long-counts.jsonl")):
        races = case.name in RACED_COUNTS
        if not (races or case.name in OTHER_COUNTS):
            continue
        runs = {
            name: [solve(case.problem, name, time_limit=600) for _ in range(3 if races else 1)]
            for name in (("frontier", "graphillion") if races else ("frontier",))
        }
        assert case.expect
        require(
            all(r.count == case.expect.count for rs in runs.values() for r in rs), str(case.name)
        )
        ours, *theirs = (median(result.seconds for result in results) for results in runs.values())
        peer = f"{theirs[0]:.3g} | {theirs[0] / ours:.0f}" if theirs else " | "
        states = runs["frontier"][0].measures["size"]["states"]
        yield f"| {case.name} | {case.expect.count:,} | {ours:.3g} | {states:,} | {peer} |"


def overheads() -> Lines:
    with tempfile.TemporaryDirectory() as folder:
        environment = os.environ | with_bytecode(folder) | {"CROSSLEAP_CACHE": folder}

        def stress(task: str, *command: object) -> tuple[float, float]:
            """Return the seconds of the whole command, and those of the solution."""
            began, words = perf_counter(), [COMMAND, "stress", task, "--json", *map(str, command)]
            said = subprocess.check_output(words, cwd=folder, env=environment)
            return perf_counter() - began, json.loads(said)["cpu_seconds"]

        runs: dict[str, tuple[Any, ...]] = {}
        for task, file in (("labyrinth", "right_from_goal.cpp"), ("cses-1671", "right.cpp")):
            subprocess.check_call(
                ["g++", "-O2", "-w", "-o", f"{folder}/{task}.exe", SOLUTIONS / task / file]
            )
            runs[f"`{task}`, a compiled C++ program"] = (
                task,
                "--jobs",
                cores(),
                "--",
                f"./{task}.exe",
            )
        python = SOLUTIONS / "leetcode-1091" / "right.py"
        runs["`leetcode-1091`, a Python class"] = "leetcode-1091", python
        yield "| `stress` on 300 inputs | first run (s) | second run (s) | in the solution (s) |"
        yield "|---|--:|--:|--:|"
        for title, words in runs.items():
            stress(words[0], "--seed", 1, "--no-cache", *words[1:])  # fills the cache of bytecode
            (first, _), (second, own) = stress(*words), stress(*words)
            yield f"| {title} | {first:.3g} | {second:.3g} | {own:.3g} |"
        check = partial(subprocess.run, [COMMAND, "check"], env=environment, capture_output=True)
        require(check().returncode == 0, "crossleap check")
        yield f"\nA second `crossleap check` takes {timed(check):.1f} s."
        yield from ("", *_judging(Path(folder, "grid.txt")))


_PLAIN_PYTHON = """
import sys
from collections import deque
n, m = map(int, input().split())
grid = sys.stdin.read().split()
far = [[[0, 0] for _ in range(m)] for _ in range(n)]
far[0][0][0], queue = 1, deque([(0, 0, 0)])
while queue and queue[0][:2] != (n - 1, m - 1):
    r, c, broken = queue.popleft()
    for y, x in ((r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)):
        if 0 <= y < n and 0 <= x < m:
            after = broken + int(grid[y][x])
            if after < 2 and not far[y][x][after]:
                far[y][x][after] = far[r][c][broken] + 1
                queue.append((y, x, after))
print(far[-1][-1][queue[0][2]] if queue else -1)
"""


def _judging(path: Path) -> Lines:
    rng = Random(1)
    rows = ("00" + "".join(rng.choices("01", (9, 1), k=996)) + "00" for _ in range(1000))
    path.write_text("\n".join(["1000 1000", *rows]))
    opening = f"import os; os.dup2(os.open({str(path)!r}, os.O_RDONLY), 0)\n"
    codes = f"os.execv({COMMAND!r}, ['crossleap', 'judge', 'boj-2206'])", _PLAIN_PYTHON
    (megabytes, ours), (_, theirs) = (peak_of(opening + code) for code in codes)
    require(ours == theirs, "the answers differ")
    calls = [
        partial(subprocess.check_output, [sys.executable, "-c", opening + code]) for code in codes
    ]
    mine, plain = map(median, zip(*(list(map(timed, calls)) for _ in range(3)), strict=True))
    yield "| 1000×1000, one wall in ten | crossleap (s) | memory (MB) | plain Python (s) |"
    yield "|---|--:|--:|--:|"
    yield f"| `judge boj-2206` | {mine:.3g} | {megabytes:.0f} | {plain:.3g} |"
