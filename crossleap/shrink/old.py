"""Make a failing problem as small as it can be while it fails the same way."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from time import monotonic
from typing import Any, TypeVar

from crossleap.errors import InputError
from crossleap.model import Board, Endless, Graph, Piece, Problem, Reach, Tour
from crossleap.shrink import smaller_boards
from crossleap.shrink.steps import Step, halvings, thinned

T = TypeVar("T")
Steps = Callable[[T], Iterator[Callable[[], T]]]


def weight(problem: Problem) -> tuple[int, ...]:
    """Smaller is simpler."""
    ground, piece, nodes = problem.board, problem.piece, problem.named_nodes()
    if isinstance(ground, Graph):
        clutter = len(ground.costs), sum(abs(cost - 1) for cost in ground.costs)
    else:
        clutter = smaller_boards.clutter(ground) if isinstance(ground, Board) else (0, 0)
    return (
        ground.size,
        0 if isinstance(ground, Endless) else sum(ground.shape),
        len(problem.features),
        *clutter,
        len(nodes) + problem.count,
        len(piece.parts),
        sum(abs(p) + abs(q) for p, q in piece.leaps | piece.steps) + 9 * len(piece.slides),
        problem.k if isinstance(problem, Reach) else 0,
        0 if problem.graph else sum(abs(side) for square in nodes for side in square),
    )


def minimise(
    value: T,
    fails: Callable[[T], bool],
    kinds: Sequence[Steps[T]],
    last_resort: Steps[T],
    weigh: Callable[[T], tuple[int, ...]],
    seconds: float,
) -> T:
    """Apply each kind of step while it keeps the failure, until none does or time is up."""
    deadline, tried = monotonic() + seconds, set()

    def improve(steps: Iterator[Callable[[], T]]) -> T | None:
        heaviest = weigh(value)
        for step in steps:
            if monotonic() > deadline:
                return None
            try:
                candidate = step()
            except InputError:
                continue
            key = hash(candidate), repr(getattr(candidate, "piece", "")), weigh(candidate)
            if key not in tried and key[2] < heaviest:
                tried.add(key)
                if fails(candidate):
                    return candidate
        return None

    before = None
    while value is not before:
        before = value
        for kind in kinds:
            while smaller := improve(kind(value)):
                value = smaller
        if value is before:
            value = improve(last_resort(value)) or value
    return value


def shrink(problem: Problem, fails: Callable[[Problem], bool], seconds: float = 30.0) -> Problem:
    kinds = *smaller_boards.CUTS, _smaller_graph, _bounded, _simpler, *smaller_boards.TIDYINGS
    return minimise(problem, fails, kinds, smaller_boards.other_ends, weight, seconds)


def _simpler(problem: Problem) -> Iterator[Step]:
    def but(**changes: Any) -> Step:
        return partial(problem.but, **changes)

    if problem.count:
        yield but(count=False)
    if isinstance(problem, Tour):
        yield from (but(start=None), but(end=None), but(directed=False))
    else:
        yield from (but(goals=goals) for goals in thinned(problem.goals) if goals)
        yield from (but(starts=few) for few in thinned(problem.starts) if few)
    if isinstance(problem, Reach):
        yield from (but(k=problem.k - less) for less in (*halvings(problem.k), 2))
    if not problem.graph:
        yield from (but(piece=piece) for piece in _simpler_pieces(problem.piece))


def _simpler_pieces(piece: Piece) -> Iterator[Piece]:
    yield from (Piece("+".join(parts)) for parts in thinned(piece.parts) if parts)
    yield from map(Piece, ((0, 0), (0, 1), (1, 0), (1, 1), (1, 2), (2, 1)))
    if piece.features:
        yield from map(Piece, ("king", "rook"))
    others = [part for part in piece.parts if not part.startswith("steps")]
    for steps in filter(None, thinned(sorted(piece.steps))):
        yield Piece("+".join([*others, f"steps({' '.join(f'{r},{c}' for r, c in steps)})"]))
    if piece.leap:
        p, q = piece.leap
        for less in halvings(max(p, q)):
            for leap in ((p - less, q - less), (p - less, q), (p, q - less)):
                with suppress(InputError):
                    yield Piece(leap)


def _smaller_graph(problem: Problem) -> Iterator[Step]:
    if not (graph := problem.graph):
        return

    def on(nodes: Sequence[Any], edges: Sequence[Any], directed: bool = graph.directed) -> Problem:
        kept = set(nodes)
        smaller = Graph(nodes, [edge for edge in edges if kept.issuperset(edge[:2])], directed)
        return problem.but(board=smaller)

    def merged(a: Any, b: Any) -> Problem:
        def where(node: Any) -> Any:
            return a if node == b else node

        joined = [(where(u), where(v), c) for u, v, c in edges if {u, v} != {a, b}]
        return problem.moved(
            Graph([n for n in graph.nodes if n != b], joined, graph.directed), where
        )

    nodes, edges = graph.nodes, list(graph.edges)
    yield from (partial(on, fewer, edges) for fewer in thinned(nodes))
    yield from (partial(on, nodes, fewer) for fewer in thinned(edges))
    yield from (partial(merged, u, v) for u, v, _ in edges if u != v)
    yield from (partial(on, nodes, edges, False), partial(on, nodes, [edge[:2] for edge in edges]))
    for i, (u, v, cost) in enumerate(edges):
        yield from (
            partial(on, nodes, [*edges[:i], (u, v, c), *edges[i + 1 :]]) for c in (1, cost // 2)
        )


def _bounded(problem: Problem) -> Iterator[Step]:
    """On the endless board: the ends nearer to each other, and then a board with edges."""
    if not isinstance(problem.board, Endless):
        return
    (top, left), squares = problem.start, problem.named_nodes()

    def nearer(down: int, right: int) -> Problem:
        return problem.moved(
            problem.board, lambda s: (int((s[0] - top) / down), int((s[1] - left) / right))
        )

    def framed(margin: int) -> Problem:
        low = [min(square[axis] for square in squares) - margin - 1 for axis in (0, 1)]
        rows, cols = (
            max(square[axis] for square in squares) + margin - low[axis] for axis in (0, 1)
        )
        return problem.moved(
            Board(min(rows, 50), min(cols, 50)), lambda s: (s[0] - low[0], s[1] - low[1])
        )

    shares = (1, 1), (10**6, 10**6), (100, 100), (2, 2), (2, 1), (1, 2)
    yield from (partial(nearer, *share) for share in shares)
    yield from (partial(framed, margin) for margin in (0, 4))
