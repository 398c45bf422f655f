"""Shrink a problem. Its board or graph is put as a test, so that the same steps serve both."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from crossleap.harness.cases.instance import EDGE_FIELDS, Instance
from crossleap.harness.shrink.boards import SIMPLE_LEAPS
from crossleap.harness.shrink.loop import minimise, thinned
from crossleap.harness.shrink.outline import Outline, Step, weight
from crossleap.harness.shrink.steps import KINDS
from crossleap.model import Board, Graph, Piece, Problem
from crossleap.model.cost import exactly
from crossleap.model.resources import Amounts

Candidate = Callable[[], Problem]
LARGEST_FRAME = 50
LINK_FIELDS = ("link from", "link to", "toll")


def shrink(
    problem: Problem,
    fails: Callable[[Problem], bool],
    seconds: float = 30.0,
    keeps_names: bool = False,
) -> Problem:
    """Return the smallest problem found for which `fails` is still true.

    The nodes that are left of a graph take its first names, unless it `keeps_names`.
    """
    usual = [partial(_lifted, kind, keeps_names=keeps_names) for kind in KINDS[:-1]]
    return minimise(
        problem, fails, [*usual[:3], _framed, _simpler, *usual[3:], _last_resort], _weight, seconds
    )


def _lifted(
    kind: Callable[[Outline, Instance], Iterator[Step]], problem: Problem, keeps_names: bool = False
) -> Iterator[Candidate]:
    put = _AsTest(problem, keeps_names)
    return (partial(put.problem_after, step) for step in kind(put.outline, put.test))


def _last_resort(problem: Problem) -> Iterator[Candidate]:
    """Other ends, and with them the plainest piece."""
    yield from _lifted(KINDS[-1], problem)
    if isinstance(problem.board, Board):
        yield from _lifted(KINDS[-1], problem.but(piece="wazir"))


def _weight(problem: Problem) -> tuple[int, ...]:
    put, piece = _AsTest(problem), problem.piece
    size, sides, *clutter = weight(put.test, put.outline)
    asked = [
        value for value in problem.arguments().values() if value is not None and value is not False
    ]
    reach = sum(abs(p) + abs(q) for p, q in piece.leaps | piece.steps) + 9 * len(piece.slides)
    dearness = 0 if not isinstance(problem.board, Board) else sum(problem.board.flat_costs)
    return (
        size if problem.board.is_finite else problem.board.size,
        sides,
        len(problem.features),
        len(asked) + len(problem.named_nodes()) + len(problem.arguments().get("limits", ())),
        len(piece.parts),
        reach,
        clutter[0],
        dearness,
        *clutter[1:],
    )


class _AsTest:
    """Each node that the question names is a place called `named`, or on a graph such a number."""

    def __init__(self, problem: Problem, keeps_names: bool = False) -> None:
        self.keeps_names = keeps_names
        self.problem, self.named = problem, list(dict.fromkeys(problem.named_nodes()))
        given = problem.arguments().items()
        self.asked = [
            n for n, value in given if problem.keys[n].holds == "number" and value is not None
        ]
        numbers = {name: [getattr(problem, name)] for name in self.asked}
        if leap := None if problem.graph else problem.piece.leap:
            numbers |= {"p": [leap[0]], "q": [leap[1]]}
        ground, self.palette = problem.board, list[int]()
        test = Instance(()).with_values(numbers)
        if isinstance(ground, Graph):
            self.test, self.outline = self._of_graph(test, ground)
            return
        test = replace(test, places=tuple(("named", square) for square in self.named))
        self.test, self.outline = (
            self._of_board(test, ground) if isinstance(ground, Board) else (test, Outline())
        )

    def _of_graph(self, test: Instance, graph: Graph) -> tuple[Instance, Outline]:
        columns: dict[str, Iterable[int]] = {
            "nodes": [graph.size],
            "named": map(graph.index, self.named),
        }
        columns |= {"from": graph.tails, "to": graph.heads, "cost": graph.costs}
        used = {f"uses {name}": amounts.units for name, amounts in graph.resources.items()}
        own = {"name": range(graph.size)} if self.keeps_names else {}
        outline = Outline(
            lists=[(*EDGE_FIELDS, *used)],
            node_fields=("from", "to", "named"),
            node_lists=[*own],
            floors={"cost": 1},
        )
        columns |= own | used
        return test.with_values(columns), outline

    def _of_board(self, test: Instance, board: Board) -> tuple[Instance, Outline]:
        """A cell's code is the place of its cost in `palette`, and the last code is a wall."""
        units = board.flat_costs or [board.unit_landing] * board.size
        self.palette = list(dict.fromkeys([board.unit_landing, *sorted(units)]))
        code, wall = {cost: place for place, cost in enumerate(self.palette)}, len(self.palette)
        walls = board.mask or bytes(board.size)
        cells = tuple(wall if is_wall else code[x] for x, is_wall in zip(units, walls, strict=True))
        tails, heads, tolls = zip(*board.link_units, strict=True) if board.links else ((), (), ())
        places = *test.places, *(("link from", x) for x in tails), *(("link to", x) for x in heads)
        test = replace(test, shape=board.shape, places=places, cells=cells if any(cells) else b"")
        test = test.with_values({"toll": list(map(_toll_code, tolls))})
        return test, Outline(codes=wall + 1, ordered=wall, lists=[LINK_FIELDS])

    def problem_after(self, step: Step) -> Problem:
        test, problem = step(), self.problem
        changes: dict[str, Any] = {name: test.values(name)[0] for name in self.asked}
        if test.values("p"):
            changes["piece"] = Piece((test.values("p")[0], test.values("q")[0]))
        ground, nodes = problem.board, test.named("named")
        if isinstance(ground, Graph):
            ground = self._graph(test, ground)
            nodes = list(map(ground.at, test.values("named")))
        elif isinstance(ground, Board):
            ground = self._board(test, ground)
        return problem.moved(
            ground, dict(zip(self.named, nodes, strict=True)).__getitem__, **changes
        )

    def _graph(self, test: Instance, old: Graph) -> Graph:
        names = list(map(old.at, test.values("name"))) or old.nodes[: test.number("nodes")]
        edges = zip(*map(test.values, EDGE_FIELDS), strict=True)
        costed = [(names[u], names[v], exactly(cost, 0, old.places)) for u, v, cost in edges]
        used = {
            name: Amounts(test.values(f"uses {name}"), amounts.places).listed()
            for name, amounts in old.resources.items()
        }
        return Graph(names, costed, old.directed, resources=used)

    def _board(self, test: Instance, old: Board) -> Board:
        board, wall = Board(*test.shape), len(self.palette)  # type: ignore[arg-type]
        cells = list(test.cells or bytes(test.size))
        for _, square in test.places:
            index = board.index(board.square(square, "square"))
            cells[index] = 0 if cells[index] == wall else cells[index]
        prices = [exactly(units, 0, old.places) for units in (*self.palette, old.unit_landing)]
        costs = board.nested(map(prices.__getitem__, cells)) if old.packed_costs else None
        tolls = (
            exactly(x - 1 if x > 0 else x, 0, old.places) if x else None
            for x in test.values("toll")
        )
        links = zip(test.named("link from"), test.named("link to"), tolls, strict=True)
        mask = bytes(cell == wall for cell in cells)
        return board.but(
            mask=mask, wrap=old.wrap, costs=costs, links=[k for k in links if k[0] != k[1]]
        )


def _toll_code(toll: int | None) -> int:
    """0 stands for a link with no cost of its own."""
    if toll is None:
        return 0
    return toll + 1 if toll >= 0 else toll


def _simpler(problem: Problem) -> Iterator[Candidate]:
    """With less asked, a plainer ground or a plainer piece."""
    for name, value in problem.arguments().items():
        key = problem.keys[name]
        if value is True:
            yield partial(problem.but, **{name: False})
        elif key.holds == "amounts":
            yield from (partial(problem.but, **{name: dict(x)}) for x in thinned([*value.items()]))
        elif key.holds in ("nodes", "numbered nodes", "edges", "windows") and value:
            yield from (partial(problem.but, **{name: fewer}) for fewer in thinned(value))
        elif key.holds != "flag" and value is not None and not key.is_required:
            yield partial(problem.but, **{name: None})
    ground = problem.board
    if isinstance(ground, Graph):
        for plainer in (ground.but(directed=False), ground.without_costs()):
            yield partial(problem.but, board=plainer)
        return
    if isinstance(ground, Board):
        yield from (partial(problem.but, board=ground.but(**{x: None})) for x in ("wrap", "costs"))
    yield from (partial(problem.but, piece=piece) for piece in _simpler_pieces(problem.piece))


def _simpler_pieces(piece: Piece) -> Iterator[Piece]:
    yield from (Piece("+".join(parts)) for parts in thinned(piece.parts) if parts)
    yield from map(Piece, SIMPLE_LEAPS)
    if piece.features:
        yield from map(Piece, ("king", "rook"))
    yield from map(piece.with_steps, filter(None, thinned(sorted(piece.steps))))


def _framed(problem: Problem) -> Iterator[Candidate]:
    """In place of the endless board, one with edges round the squares that are named."""

    def framed(margin: int) -> Problem:
        rows, cols = zip(*problem.named_nodes(), strict=True)
        top, left = min(rows) - margin - 1, min(cols) - margin - 1
        sides = (min(LARGEST_FRAME, side + margin) for side in (max(rows) - top, max(cols) - left))
        return problem.moved(
            Board(next(sides), next(sides)), lambda at: (at[0] - top, at[1] - left)
        )

    return (partial(framed, margin) for margin in (0, 4) if not problem.board.is_finite)
