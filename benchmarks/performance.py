"""Measure every figure on docs/performance.md.

`python benchmarks/performance.py [--write] [SECTION ...]` prints the tables; `--write` also puts
them on the page. A run that gives a wrong answer stops the script.
"""

import gc
import os
import re
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from importlib.metadata import version
from pathlib import Path
from random import Random
from statistics import median
from time import perf_counter

import catch_rate
import costs
import default
import graphs
import hard
import limited
import numpy as np
import objectives
import peers
import questions
from measuring import COMMAND, Lines, peak_of, require, timed, with_bytecode

from crossleap import Board, Problem, ShortestPath, Tour, solve
from crossleap.bench.runs import machine
from crossleap.formats.files import write_file
from crossleap.harness.generate.layouts import serpentine

DOCS = Path(__file__).parent.parent / "docs"

BOARDS = 41


def solving(
    problem: Problem, backend: str | None, status: str = "found", repeats: int = 5
) -> float:
    """Median seconds from the problem to the checked result, after one run that warms up."""

    def once() -> None:
        result = solve(problem, backend, time_limit=600)
        require(result.status == status and result.evidence != "unchecked", repr(result))

    return median([timed(once) for _ in range(1 + repeats)][1:])


def hardware() -> Lines:
    facts = machine()
    libraries = (
        "numba",
        "scipy",
        "igraph",
        "networkit",
        "rustworkx",
        "pandana",
        "networkx",
        "ortools",
        "python-sat",
    )
    yield "{processor}, {cores} cores, {memory_gb} GB, {system}.".format(**facts)
    yield f"Python {sys.version.split()[0]}, {', '.join(f'{x} {version(x)}' for x in libraries)}."


def _our_path(walls: peers.Walls, piece: str) -> tuple[float, int]:
    began = perf_counter()
    rows, cols = walls.shape
    result = solve(
        ShortestPath(Board.from_mask(rows, cols, walls), piece, (1, 1), [(rows, cols)]), "bfs"
    )
    seconds = perf_counter() - began
    require(result.evidence == "witness", repr(result))
    return seconds, result.moves or 0


def _scattered(side: int, seed: int) -> peers.Walls:
    walls = np.random.default_rng(seed).random((side, side)) < 0.2
    walls[:3, :3] = walls[-3:, -3:] = False
    return walls


def _corridor(side: int, seed: int) -> peers.Walls:
    """Each seed makes it a column wider, so that no run finds its board already prepared."""
    return np.frombuffer(serpentine(Random(), side, side + seed), np.bool_).reshape(side, -1)


def paths() -> Lines:
    yield "| problem | crossleap (s) | ratio to SciPy | to igraph | to networkx |"
    yield "|---|--:|--:|--:|--:|"
    for title, piece, make in (
        ("knight, 1000×1000, 20% walls", "knight", partial(_scattered, 1000)),
        ("wazir, 1001×1001 serpentine", "wazir", partial(_corridor, 1001)),
        ("queen, 500×500, 20% walls", "queen", partial(_scattered, 500)),
    ):
        _our_path(make(BOARDS), piece)
        own, timings = [], defaultdict(list)
        for name, peer in peers.GRAPH_PEERS.items():
            if piece == "queen" and "CSR" in name:
                continue
            gc.collect()
            for seed in range(BOARDS if "SciPy" in name else 3):
                seconds, moves = _our_path(walls := make(seed), piece)
                timings[name].append(peer(walls, piece))
                require(timings[name][-1][2] == moves, name)
                if "SciPy" in name:  # the close race, so the two take turns
                    own.append(seconds)
        ours = median(own)
        totals = {name: median(run[0] + run[1] for run in runs) for name, runs in timings.items()}
        scipy = min(total for name, total in totals.items() if "SciPy" in name)
        ratios = (f"{total / ours:,.1f}" for total in (scipy, totals["igraph"], totals["networkx"]))
        yield f"| {title} | {ours:.3g} | {' | '.join(ratios)} |"


_LARGE = """
import random, time, crossleap as c
rng, walled = random.Random(1), bytes(i < 51 for i in range(256))
mask = bytearray()
for _ in range({side}):
    mask += rng.randbytes({side}).translate(walled)
for i in range(3):
    mask[i * {side} : i * {side} + 3] = mask[-i * {side} - 3 : len(mask) - i * {side}] = bytes(3)
board = c.Board.from_mask({side}, {side}, mask)
del mask
result = c.solve(c.ShortestPath(board, "knight", (1, 1), [({side}, {side})]), "bfs")
assert result.status == "found"
print(result.seconds)
"""


def scale() -> Lines:
    yield "| board | search (s) | ns a square | peak memory (MB) |"
    yield "|---|--:|--:|--:|"
    for side in (1000, 10_000):
        peak, printed = peak_of(_LARGE.format(side=side))
        seconds = float(printed)
        yield f"| {side}×{side} | {seconds:.3g} | {seconds / side**2 * 1e9:.1f} | {peak:.0f} |"


def startup() -> Lines:
    commands = {
        "`crossleap judge horse`": [COMMAND, "judge", "horse"],
        '`python -c "import networkx"`': [sys.executable, "-c", "import networkx"],
    }
    times: dict[str, list[float]] = {name: [] for name in commands}
    with tempfile.TemporaryDirectory() as cache:
        env = os.environ | with_bytecode(cache)
        run = partial(subprocess.run, input=b"8 8 1 2 1 1 8 8", capture_output=True, env=env)
        for _ in range(21):
            for name, words in commands.items():
                times[name].append(timed(partial(run, words, check=True)))
    yield "| process | seconds |"
    yield "|---|--:|"
    yield from (f"| {name} | {median(seconds):.3f} |" for name, seconds in times.items())


def tours() -> Lines:
    def closed(side: int, piece: str = "knight") -> Tour:
        return Tour(Board(side, side), piece, closed=True)

    yield "| tour | solver | seconds | ratio |"
    yield "|---|---|--:|--:|"
    ours, plain = solving(closed(70), "sat"), timed(partial(peers.plain_circuit, 70))
    yield f"| knight, 70×70, closed | **sat** | **{ours:.3g}** | 1 |"
    unmerged = solving(closed(70), "sat:unmerged", repeats=1)
    yield f"| | sat:unmerged | {unmerged:.3g} | {unmerged / ours:.0f} |"
    yield f"| | plain CP-SAT circuit | {plain:.3g} | {plain / ours:.0f} |"
    for side, piece in ((300, "knight"), (100, "antelope")):
        seconds = solving(closed(side, piece), "sat", repeats=3)
        yield f"| {piece}, {side}×{side}, closed | sat | {seconds:.3g} | |"
    ours, larger = (solving(closed(side), None) for side in (1000, 3162))
    yield f"| knight, 1000×1000, closed | **default** | **{ours:.3g}** | 1 |"
    for name, peer in peers.WARNSDORFF_PEERS.items():
        began = perf_counter()
        require(peer(1000) == 10**6, name)
        seconds = perf_counter() - began
        yield f"| knight, 1000×1000, open | {name} | {seconds:.3g} | {seconds / ours:.0f} |"
    yield f"| knight, 3162×3162, closed | default | {larger:.3g} | {larger / ours:.1f} |"
    code = "from crossleap import *\n"
    code += "assert solve(Tour(Board(1000, 1000), 'knight', closed=True)).route"
    yield ""
    whole = timed(partial(subprocess.run, [sys.executable, "-c", code], check=True))
    yield (
        f"In a new process, the closed 1000×1000 tour takes {whole:.1f} s with all loading, and "
        f"{peak_of(code)[0]:.0f} MB."
    )


def proofs() -> Lines:
    problems = (
        Tour(Board(4, 200), "knight", closed=True),
        Tour(Board(101, 101), "knight", closed=True),
        Tour(Board(20, 20), "antelope"),
        Tour(Board(12, 12), "zebra", closed=True),
    )
    slowest = max(solving(problem, None, "none") for problem in problems)
    yield f"The slowest of four proofs of no tour, on up to 101×101, takes {slowest:.2g} s."


def lesson() -> Lines:
    with tempfile.TemporaryDirectory() as folder:
        results = f"{folder}/results.jsonl"
        for words in (
            ["bench", "lesson", "tours", "--out", results],
            ["report", results, "--plots", folder],
        ):
            subprocess.run([COMMAND, *words], check=True, stdout=subprocess.DEVNULL)
        for number, name in enumerate(("backtracking", "warnsdorff", "tours"), 1):
            if "--write" in sys.argv:
                (plot,) = Path(folder).glob(f"{number}-*-scaling.svg")
                write_file(DOCS / "images" / f"{name}.svg", plot.read_bytes())
            yield f"![Time against squares: {name}](images/{name}.svg)"
            yield ""


OUTSIDE = {
    "CROSSLEAP_GRAPHS": [default.cycles],
    "CROSSLEAP_TSPLIB": [default.cheapest, questions.proved_tours],
    "CROSSLEAP_TSPLIB_LARGE": [questions.large_tours],
    "CROSSLEAP_CONSTRAINED": [limited.limited_tours],
    "CROSSLEAP_ICGCA": [default.bounded_paths],
}
"""The sections on published instances, each by the variable that names their folder."""
SECTIONS: dict[str, Callable[[], Lines]] = {
    **{
        section.__name__: section
        for section in (hardware, paths, scale, startup, tours, proofs, lesson)
    },
    "costs": costs.report,
    "board_objectives": costs.board_objectives,
    "limited_paths": limited.limited_paths,
    "named_towns": graphs.named_towns,
    **{section.__name__: section for section in (hard.solvers, hard.counts, hard.overheads)},
    **{section.__name__: section for section in (graphs.one_pair, graphs.many_pairs, graphs.files)},
    "prepared_pairs": graphs.prepared_pairs,
    "objectives": objectives.objectives,
    "simple_paths": questions.simple_paths,
    **{
        section.__name__: section
        for variable in OUTSIDE
        if variable in os.environ
        for section in OUTSIDE[variable]
    },
    "catalogue": catch_rate.catalogue,
    "catches": catch_rate.beside_uniform,
}

if __name__ == "__main__":
    for wanted in [word for word in sys.argv[1:] if word != "--write"] or SECTIONS:
        table = "\n".join(SECTIONS[wanted]()).strip()
        print(f"{wanted}\n\n{table}\n", flush=True)
        if "--write" in sys.argv:
            page = DOCS / "performance.md"
            before, after = re.split(
                f"(?s)<!-- {wanted} -->.*?<!-- end -->", page.read_text("utf-8")
            )
            write_file(page, f"{before}<!-- {wanted} -->\n{table}\n<!-- end -->{after}")
