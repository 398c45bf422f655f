"""The functions that Python programs call."""

from collections.abc import Iterable, Iterator, Mapping
from math import inf
from typing import TYPE_CHECKING, Any

from crossleap import engine
from crossleap.engine import Comparison, Settings, listing
from crossleap.errors import InputError, quote
from crossleap.limits import DEFAULT_TIME_LIMIT
from crossleap.model import Distances, Ground, Node, Problem, Result, ShortestPath
from crossleap.model.questions import PieceLike
from crossleap.plugin import registry
from crossleap.plugin.registry import BackendLike

if TYPE_CHECKING:
    from numpy.typing import NDArray


def _limit(seconds: float | None) -> float:
    return inf if seconds is None else seconds


def _require_problem(problem: object) -> None:
    if not isinstance(problem, Problem):
        raise InputError(
            f"a problem is a ShortestPath, a Tour or another Problem, not {quote(problem)}"
        )


def solve(
    problem: Problem,
    backend: BackendLike | None = None,
    *,
    time_limit: float | None = DEFAULT_TIME_LIMIT,
    seed: int = 0,
    prove: bool | None = None,
    presolve: bool = True,
    memory_limit: float | None = None,
) -> Result:
    """Return one backend's checked result. A timeout or a crash is a result, not an exception.

    Args:
        problem: A `ShortestPath`, a `Tour` or any other `Problem`.
        backend: A name such as `"sat:crt"`, or a `Backend`. With None, the best one answers.
        time_limit: The seconds allowed, or None for no limit.
        seed: The same seed gives the same answer.
        prove: True asks for a certificate and False for none. With None, one is made if that is
            cheap.
        presolve: Whether to try the counting arguments before a search for a tour.
        memory_limit: The MB allowed. None is half of the machine's memory.

    >>> from crossleap import Board, Tour
    >>> solve(Tour(Board(5, 5), "knight", closed=True)).reason
    '13 light squares and 12 dark, and every move changes colour'
    """
    _require_problem(problem)
    settings = Settings(_limit(time_limit), seed, prove, presolve, memory_limit)
    if isinstance(backend, str) and len(registry.select(backend)) > 1:
        raise InputError(f"solve takes one backend; for {quote(backend)} use cross_check")
    backend = registry.named(backend)
    backends = None if backend is None else [registry.find(backend)]
    return engine.answer(problem, backends, settings).results[0]


def cross_check(
    problem: Problem,
    backends: BackendLike | Iterable[BackendLike] = "all",
    *,
    time_limit: float | None = DEFAULT_TIME_LIMIT,
    seed: int = 0,
    prove: bool | None = None,
    presolve: bool = True,
    memory_limit: float | None = None,
) -> Comparison:
    """Solve with several backends, and return the comparison of their results.

    Args:
        problem: As for `solve`.
        backends: Names, as a list or with commas. `"all"` is every backend that takes the problem.
        time_limit: The seconds allowed to each backend.
        seed: As for `solve`.
        prove: As for `solve`.
        presolve: As for `solve`.
        memory_limit: The MB allowed to each backend.

    >>> from crossleap import Board, Reach
    >>> comparison = cross_check(Reach(Board(8, 8), "knight", (1, 1), [(8, 8)], k=7))
    >>> comparison.agree, comparison.voices, comparison.best.status, comparison.best.evidence
    (True, 4, 'none', 'proof')
    """
    _require_problem(problem)
    settings = Settings(_limit(time_limit), seed, prove, presolve, memory_limit)
    return engine.answer(problem, registry.applicable(backends, problem), settings)


def verify(
    problem: Problem,
    result: Result | Mapping[str, Any],
    *,
    time_limit: float | None = DEFAULT_TIME_LIMIT,
) -> Result:
    """Return a result as the checker finds it now. Nothing is solved.

    Its `unchecked` lists the claims that the checker could not confirm.

    Args:
        problem: The problem that the result claims to answer.
        result: A `Result`, or a dict from its `to_dict` or from `--json`.
        time_limit: The seconds allowed for checking a long proof.

    >>> from crossleap import Board
    >>> problem = ShortestPath(Board(8, 8), "knight", (1, 1), [(8, 8)])
    >>> saved = solve(problem).to_dict()
    >>> verify(problem, saved).evidence, verify(problem, saved | {"moves": 4}).evidence
    ('proof', 'rejected')
    """
    from crossleap.engine.recheck import Saved, recheck
    from crossleap.formats.stored.results import saved_from_dict

    _require_problem(problem)
    saved = Saved(result) if isinstance(result, Result) else saved_from_dict(result)
    return recheck(problem, saved, Settings(_limit(time_limit)))


def shortest_paths(
    problem: ShortestPath, backend: BackendLike | None = None
) -> Iterator[list[Node]]:
    """Yield every shortest path to every nearest goal. Each is checked before it is yielded.

    Args:
        problem: A `ShortestPath`.
        backend: `"bfs"` or `"networkx"`. With None, the first that takes the problem.

    >>> from crossleap import Board, ShortestPath
    >>> len(list(shortest_paths(ShortestPath(Board(8, 8), "knight", (1, 1), [(8, 8)]))))
    108
    """
    if not isinstance(problem, ShortestPath):
        raise InputError(f"shortest_paths takes a ShortestPath, not {quote(problem)}")
    backend = registry.named(backend)
    return listing.shortest_paths(problem, None if backend is None else registry.find(backend))


def distances(
    board: Ground,
    piece: PieceLike | None = None,
    start: Node = None,
    *,
    starts: Iterable[Node] | None = None,
    backend: BackendLike | None = None,
    time_limit: float | None = DEFAULT_TIME_LIMIT,
) -> "NDArray[Any]":
    """Return the fewest moves, or the least cost, to every square as `table[row - 1, col - 1]`.

    It is -1 where there is no path. A graph's table has an entry for each node, in order. The
    checker confirms the whole table. For negative costs, or several rows, solve a `Distances`.

    Args:
        board: A `Board` or a `Graph`.
        piece: A piece's name, a leap `(p, q)` or a `Piece`. A graph takes none.
        start: The square or node to measure from.
        starts: Several of them, in place of `start`. The nearest counts.
        backend: The backend that makes the table. With None, the first that can.
        time_limit: The seconds allowed, or None for no limit.

    >>> from crossleap import Board
    >>> distances(Board(3, 3), "knight", (1, 1)).tolist()
    [[0, 3, 2], [3, -1, 1], [2, 1, 4]]
    """
    from crossleap.engine.tabulate import tabulate

    if (start is None) == (starts is None):
        raise InputError("give either start, or a list of starts")
    problem = Distances(board, piece, [start] if starts is None else starts, nearest=True)
    backend = registry.named(backend)
    maker = None if backend is None else registry.find(backend)
    return tabulate(problem, maker, Settings(_limit(time_limit), certificates=False)).costs
