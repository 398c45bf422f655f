"""The moves of a problem with limits, as the backends see them. All numbers are whole."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from crossleap.model import Node, ShortestPath, Tour
from crossleap.model.resources import TIME, Amounts, places_of, units_within
from crossleap.space import space_of

Used = tuple[int, ...]


class Move(NamedTuple):
    """One edge in one direction, between the indexes of two nodes."""

    tail: int
    head: int
    ticks: int
    uses: Used
    edge: int
    """Its place among a graph's edges, or else -1."""


class Budget:
    """A path's moves, and the `most` that it may use of each thing: its moves, if they are
    limited, and then the resources by name."""

    def __init__(self, problem: ShortestPath) -> None:
        self.ground, graph = problem.board, problem.graph
        self.starts = list(map(self.ground.index, problem.starts))
        self.goals = set(map(self.ground.index, problem.goals))
        columns = [graph.resources[name] for name in problem.limits] if graph else []
        limits = zip(problem.limits.values(), columns, strict=True)
        most = [units_within(limit, column.places) for limit, column in limits]
        if problem.max_moves is not None:
            columns.insert(0, Amounts([1] * len(graph.tails) if graph else [], 0))
            most.insert(0, problem.max_moves)
        self.most, self.places = tuple(most), [column.places for column in columns]
        self.moves = [move for move in _moves(problem, columns) if move.tail != move.head]

    def named(self, route: list[int]) -> list[Node]:
        return list(map(self.ground.at, route))


def _moves(problem: ShortestPath | Tour, columns: list[Amounts]) -> Iterator[Move]:
    if not (graph := problem.graph):
        moves = space_of(problem).numbered()
        index = list(map(problem.board.index, moves.nodes))
        yield from (Move(index[u], index[v], ticks, (1,), -1) for u, v, ticks in moves.arcs())
        return
    costs = graph.costs if problem.priced else [0] * len(graph.tails)
    rows = zip(graph.tails, graph.heads, costs, *(x.units for x in columns), strict=True)
    for edge, row in enumerate(rows):
        yield Move(row[0], row[1], row[2], row[3:], edge)
        if not graph.directed:
            yield Move(row[1], row[0], row[2], row[3:], edge)


@dataclass
class Timetable:
    """A tour as a route from its start through all nodes to `finish`, which is one more node.

    A move to the finish is one back to the start, or for an open tour a free one. Each move uses
    one thing, its time, which is 0 if there are no windows.
    """

    start: int
    finish: int
    moves: list[Move]
    earliest: list[int]
    latest: list[int]
    before: set[tuple[int, int]]
    """Pairs of nodes, neither of which is the finish."""
    walks: list[Move] = field(default_factory=list, compare=False)
    """The graph's own moves, with those back to the start."""

    @property
    def is_timed(self) -> bool:
        return any(self.latest) or any(move.uses[0] for move in self.moves)


def timetable_of(problem: Tour) -> Timetable:
    graph = problem.graph
    assert graph
    start, finish = graph.index(problem.start), graph.size
    times = _times(problem)
    moves = walks = [move for move in _moves(problem, [times]) if move.tail != move.head]
    if not problem.closed:
        closing = [Move(node, finish, 0, (0,), -1) for node in range(finish)]
    else:
        closing = [
            move._replace(head=finish) for move in moves if move.head == start and finish > 2
        ]
    moves = [move for move in moves if move.head != start]
    moves += [move for move in closing if move.tail != start or finish == 1]
    windows = {
        graph.index(node): [units_within(time, times.places) for time in window]
        for node, *window in problem.windows
    }
    last_opening = max((opening for opening, _ in windows.values()), default=0)
    horizon = last_opening + 2 * finish * max(times.units, default=0)
    if problem.closed and start in windows:
        windows[finish] = windows[start]
    spans = [windows.get(node, (0, horizon)) for node in range(finish + 1)]
    before = {(graph.index(first), graph.index(second)) for first, second in problem.before}
    for end in map(graph.index, problem.finishes):
        before |= {(node, end) for node in range(finish) if node != end}
    earliest, latest = [x[0] for x in spans], [min(x[1], horizon) for x in spans]
    return Timetable(start, finish, moves, earliest, latest, before, walks)


def _times(problem: Tour) -> Amounts:
    graph = problem.graph
    assert graph
    if not problem.windows:
        return Amounts([0] * len(graph.tails), 0)
    exact = graph.unrounded() if graph.is_rounded else graph
    units, own = graph.resources.get(TIME, Amounts(exact.costs, exact.places))
    places = max(own, *(places_of(time) for _, *window in problem.windows for time in window))
    return Amounts([time * 10 ** (places - own) for time in units], places)


def largest_sum(table: Timetable) -> int:
    """Return a number that no tour's cost or time passes."""
    dearest = max((max(move.ticks, *move.uses) for move in table.moves), default=0)
    return max(table.latest) + (table.finish + 1) * dearest
