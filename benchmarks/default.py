"""The default beside each backend that could be named, on published instances."""

import os
import sys
from collections import Counter
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from measuring import Lines, require

from crossleap import Problem, Result, SimplePath, Tour, solve
from crossleap.bench.series import GRAPH_SUFFIXES, files_in
from crossleap.formats.graphs import load_graphs
from crossleap.machine import cores

SECONDS, MEGABYTES = 10, 8000


def published(variable: str, answers: str) -> tuple[Path, dict[str, int]]:
    """Return the folder that a variable names, and its file of a name and a number a line."""
    folder = Path(os.environ[variable])
    lines = (folder / answers).read_text().splitlines()
    return folder, {name: int(value) for name, value in map(str.split, lines)}


def cheapest_tours(variable: str) -> tuple[dict[str, Tour], dict[str, int]]:
    folder, optima = published(variable, "optima.txt")
    graphs = {name: load_graphs(next(folder.glob(f"{name}.*tsp"))).only() for name in optima}
    return {name: Tour(graph, closed=True, cheapest=True) for name, graph in graphs.items()}, optima


def _beside(
    problems: Mapping[str, Problem], named: Sequence[str], known: Mapping[str, int]
) -> Lines:
    """A named backend uses one core, so as many run at a time as there are cores."""

    def result_of(name: str, backend: str | None) -> Result:
        problem = problems[name]
        result = solve(problem, backend, time_limit=SECONDS, memory_limit=MEGABYTES, prove=False)
        value = result.count if problem.count else result.cost
        require(result.status != "error" and (result.status != "none" or problem.count), name)
        require(not result.decided or known.get(name, value) == value, name)
        print(
            name, backend, result.backend, result.status, f"{result.seconds:.1f}", file=sys.stderr
        )
        return result

    solved = {}
    with ThreadPoolExecutor(cores()) as threads:
        for backend in named:
            results = threads.map(result_of, problems, [backend] * len(problems))
            solved[backend] = {name for name, r in zip(problems, results, strict=True) if r.decided}
    raced = {name: result_of(name, None) for name in problems}
    winners = Counter(result.backend for result in raced.values() if result.decided)
    by_any = set[str]().union(*solved.values())
    missed = [name for name in by_any if not raced[name].decided]
    shares = ", ".join(f"`{backend}` {count}" for backend, count in winners.most_common())
    yield f"| backend | solved in {SECONDS} s, of {len(problems)} | |"
    yield "|---|--:|---|"
    yield f"| **default** | **{winners.total()}** | won by {shares} |"
    yield f"| virtual best | {len(by_any)} | the default misses {len(missed)} of these |"
    yield from (f"| `{backend}` | {len(names)} | |" for backend, names in solved.items())


def cycles() -> Lines:
    """On the folder that CROSSLEAP_GRAPHS names."""
    paths = files_in(Path(os.environ["CROSSLEAP_GRAPHS"]), GRAPH_SUFFIXES)
    tours = {path.stem: Tour(load_graphs(path).only(), closed=True) for path in paths}
    yield from _beside(tours, ("frontier", "sat:directed", "sat:lazy", "cpsat"), {})


def cheapest() -> Lines:
    """On the folder that CROSSLEAP_TSPLIB names."""
    tours, optima = cheapest_tours("CROSSLEAP_TSPLIB")
    yield from _beside(tours, ("milp", "held-karp", "cpsat"), optima)


def bounded_paths() -> Lines:
    """On the folder that CROSSLEAP_ICGCA names."""
    folder, counts = published("CROSSLEAP_ICGCA", "counts.txt")
    problems = {}
    for path in sorted(folder.glob("*.col")):
        file = load_graphs(path)
        start, end = file.ends or (None, None)
        problems[path.stem] = SimplePath(
            file.only(), start=start, end=end, count=True, max_moves=file.max_moves
        )
    yield from _beside(problems, ("frontier", "backtrack"), counts)
