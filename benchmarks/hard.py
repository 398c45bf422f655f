"""Long paths by the solvers, Hamiltonian cycles in hard graphs, and large counts."""

import json
import os
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path
from statistics import median
from time import perf_counter

from catch_rate import SOLUTIONS
from measuring import Lines, require, timed

from crossleap import Board, ShortestPath, Tour, read_cases, solve
from crossleap.bench.series import GRAPH_SUFFIXES, files_in
from crossleap.formats.graphs import load_graphs
from crossleap.stress.inputs import generate
from crossleap.tasks import find_task
from crossleap.tasks.reference import Reference

COMMAND = str(Path(sys.executable).with_name("crossleap"))


def solvers() -> Lines:
    truths = [given.truths[0] for given in generate(Reference(find_task("horse")), 300, 0)]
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
                decided += result.decided
            figures = f"{decided} of {len(group)} | {median(times):.2g} | {max(times):.2g}"
            yield f"| {title} | {backend} | {figures} |"


def cycles() -> Lines:
    """On the folder that CROSSLEAP_GRAPHS names."""
    paths = files_in(Path(os.environ["CROSSLEAP_GRAPHS"]), GRAPH_SUFFIXES)
    tours = [Tour(load_graphs(path).only(), closed=True) for path in paths]
    yield f"| backend | limit (s) | checked cycles, of {len(tours)} | found by |"
    yield "|---|--:|--:|---|"
    for backend, limit in ((None, 10), (None, 60), ("cpsat", 10)):
        results = [solve(tour, backend, time_limit=limit) for tour in tours]
        require(all(result.status in ("found", "unknown") for result in results), "a cycle exists")
        found = [result.backend for result in results if result.status == "found"]
        shares = ", ".join(f"{name} {found.count(name)}" for name in sorted(set(found)))
        title = "the plain circuit model (`cpsat`)" if backend else "none named"
        yield f"| {title} | {limit} | {len(found)} | {shares} |"


def counts() -> Lines:
    yield "| tours | count | `frontier` (s) | states in a layer | Graphillion (s) | ratio |"
    yield "|---|--:|--:|--:|--:|--:|"
    for case in read_cases(Path(__file__).with_name("long-counts.jsonl")):
        if case.problem.board.shape in ((8, 8), (7, 7)) and str(case.problem.piece) == "knight":
            continue  # each takes many minutes
        races = case.name in ("closed tours of 6x6", "closed wazir tours of 12x12")
        runs = {
            name: [solve(case.problem, name, time_limit=600) for _ in range(7 if races else 1)]
            for name in ("frontier", *["graphillion"] * races)
        }
        assert case.expect
        require(
            all(r.count == case.expect.count for rs in runs.values() for r in rs), str(case.name)
        )
        ours, *theirs = (median(result.seconds for result in results) for results in runs.values())
        peer = f"{theirs[0]:.3g} | {theirs[0] / ours:.0f}" if theirs else " | "
        states = runs["frontier"][0].measures["size"]["states"]
        yield f"| {case.name} | {case.expect.count:,} | {ours:.3g} | {states:,} | {peer} |"
    yield from ("", "| closed knight's tours of | digits | seconds |", "|---|--:|--:|")
    for cols in (12, 24, 36):
        result = solve(Tour(Board(6, cols), "knight", closed=True, count=True), time_limit=600)
        yield f"| 6×{cols} | {len(str(result.count))} | {result.seconds:.3g} |"


def overheads() -> Lines:
    """With CROSSLEAP_BASELINE, the same by the `crossleap` command that it names."""
    commands = [COMMAND, *filter(None, [os.environ.get("CROSSLEAP_BASELINE")])]
    yield "| command | seconds |" + " baseline (s) |" * (len(commands) - 1)
    yield "|---|" + "--:|" * len(commands)
    with tempfile.TemporaryDirectory() as folder:

        def run(*words: object) -> str:
            done = subprocess.run(list(map(str, words)), cwd=folder, capture_output=True, text=True)
            require(not done.returncode, done.stdout + done.stderr)
            return done.stdout

        run("g++", "-O2", "-o", "right", SOLUTIONS / "labyrinth" / "right_from_goal.cpp")
        suite = 'repeats = 50\nbackends = ["bfs", "networkx"]\n'
        Path(folder, "s.toml").write_text(
            suite + 'series = [{name = "s", kind = "path", sizes = [8, 9]}]'
        )
        for title, line, repeats in (
            ("`stress labyrinth`, 300 inputs, right C++", "stress labyrinth -- ./right", 3),
            ("`bench`, 200 runs of under a millisecond", "bench s.toml --out {}.jsonl", 1),
        ):
            calls = [partial(run, c, *line.format(n).split()) for n, c in enumerate(commands)]
            rounds = [list(map(timed, calls)) for _ in range(repeats)]
            times = map(median, zip(*rounds, strict=True))
            yield f"| {title} | {' | '.join(f'{seconds:.3g}' for seconds in times)} |"
        began = perf_counter()
        said = run(
            COMMAND, "stress", "leetcode-1091", SOLUTIONS / "leetcode-1091" / "right.py", "--json"
        )
        whole, own = perf_counter() - began, json.loads(said)["cpu_seconds"]
        yield f"| `stress leetcode-1091`, 300 inputs, {own:.3g} s in the class | {whole:.3g} |"
