"""From a test to the problem that it asks, and from that problem's answer back to the test."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import lru_cache, partial
from typing import TYPE_CHECKING, Any

from crossleap.errors import TooManyStatesError
from crossleap.model import (
    Board,
    Endless,
    Graph,
    Ground,
    Node,
    Piece,
    Problem,
    Reach,
    Result,
    ShortestPath,
    Tour,
)
from crossleap.tasks.graphs import graph_of, with_repeats_apart
from crossleap.tasks.instance import Instance, Position
from crossleap.tasks.promises import free_ends, given_ends, is_wall, queries_of
from crossleap.tasks.spec import ENDS, Spec
from crossleap.tasks.task import Solver, Truth
from crossleap.text import place_of

if TYPE_CHECKING:
    from crossleap.tasks.rules import Explored, Rules, Until
    from crossleap.tasks.view import View

USUAL_STATES = 5_000_000
"""The most states of one test, unless `limits.states` says more. They take about 2 GB."""
FEW_STATES, STATES_A_SQUARE = 400_000, 100
MOST_STATES_SHOWN = 60
NO_ROUTE = Result("the task's rules", "none", evidence="proof")


class Asker:
    def __init__(self, spec: Spec, rules: "Rules | None") -> None:
        self.spec, self.rules = spec, rules
        self.view = lru_cache(maxsize=2)(self._view)
        self.most_states = max(USUAL_STATES, spec.limits.get("states", [0])[-1])

    @contextmanager
    def sparing(self, bulk: int) -> Iterator[None]:
        """Inside this, a test of this size may have only as many states as are worth generating."""
        before, allowed = (
            self.most_states,
            max(FEW_STATES, min(USUAL_STATES, STATES_A_SQUARE * bulk)),
        )
        self.most_states = self.spec.limits.get("states", [allowed])[-1]
        try:
            yield
        finally:
            self.most_states = before

    def piece(self, test: Instance) -> Piece:
        leap: Any = (*test.values("p"), *test.values("q")) if self.spec.has_squares else ()
        return self.spec.piece or Piece(leap or "wazir")

    def board(self, test: Instance) -> Board:
        alphabet, (rows, cols) = self.spec.alphabet, test.shape[-2:]
        if not test.cells:
            return Board(rows, cols, wrap=self.spec.file.wrap)
        costs = None
        if alphabet.prices is not None:
            prices = {code: alphabet.cost(code) for code in set(test.cells)}
            flat = list(map(prices.__getitem__, test.cells))
            costs = [flat[begin : begin + cols] for begin in range(0, len(flat), cols)]
        mask = alphabet.mask(test.cells)
        return Board.from_mask(rows, cols, mask, wrap=self.spec.file.wrap, costs=costs)

    def ground(self, test: Instance) -> tuple[Ground, Piece | None]:
        if graph := self.spec.graph:
            return graph_of(test, self.spec.file.base, graph.directed), None
        return self.board(test) if test.shape else Endless(), self.piece(test)

    def bare_view(self, test: Instance) -> "View":
        from crossleap.tasks.view import View

        return View(self.spec, test, partial(self.board, test), self.piece(test))

    def _view(self, test: Instance) -> "View":
        assert self.rules
        return self.rules.prepared(self.bare_view(test))

    def explore(self, test: Instance, until: "Until" = None) -> "Explored":
        assert self.rules
        try:
            return self.rules.explore(self.view(test), self.most_states, until)
        except TooManyStatesError:
            raise TooManyStatesError(
                f"{place_of(self.rules.path)}: the moves lead to over {self.most_states:,} states; "
                "keep the states within bounds, or raise limits.states"
            ) from None

    def problem(self, test: Instance, counted: bool = True) -> Problem | None:
        """Return what a test without rules asks; None if an end is on a wall."""
        spec, (ground, piece) = self.spec, self.ground(test)
        starts, goals = free_ends(spec, test)
        if spec.file.kind == "tour":
            return self._tour(test, ground, piece, starts, goals)
        if counted and isinstance(ground, Graph) and "count" in spec.claims:
            ground = with_repeats_apart(ground)
        return self.journey(test, ground, piece, starts, goals)

    def _tour(
        self,
        test: Instance,
        ground: Ground,
        piece: Piece | None,
        starts: list[Node],
        goals: list[Node],
    ) -> Tour | None:
        spec, count = self.spec, "count" in self.spec.claims
        given = given_ends(spec, test, "start") + given_ends(spec, test, "goal")
        if not ground.free_count or len(given) > len(starts + goals):
            return None
        start, end = (next(iter(ends), None) for ends in (starts, goals))
        closed = spec.file.closed
        tour = Tour(
            ground,
            piece,
            closed=closed,
            start=start,
            end=end,
            count=count,
            directed=count and not closed,
        )
        return tour.but(each_edge=True) if count and spec.graph else tour

    def journey(
        self,
        test: Instance,
        ground: Ground,
        piece: Piece | None,
        starts: list[Node],
        goals: list[Node],
    ) -> Problem | None:
        spec = self.spec
        goals = starts[:1] if spec.wants_table else goals
        if not starts or not goals:
            return None
        if spec.file.kind == "reach":
            k = moves_asked(spec, test)
            return Reach(ground, piece, None, goals, k, within=spec.file.within, starts=starts)
        return ShortestPath(ground, piece, None, goals, count="count" in spec.claims, starts=starts)

    def truth(self, test: Instance, solver: Solver) -> Truth:
        if self.spec.has_queries:
            return self._truth_of_queries(test, solver)
        if self.spec.wants_table:
            result, table = self._distances(test, solver)
            return Truth(None, result, table)
        if self.rules:
            return self._truth_by_rules(test, self.rules, solver)
        if (problem := self.problem(test)) is None:
            return Truth(None, NO_ROUTE)
        result = solver.answer(problem)
        route: Any = result.route or ()
        if self.spec.graph:  # without the nodes that keep repeated edges apart
            route = list(filter(self.ground(test)[0].is_free, route))
        return Truth(problem, result, route=route)

    def _truth_by_rules(self, test: Instance, rules: "Rules", solver: Solver) -> Truth:
        spec = self.spec
        until: Until = "goals" if "count" in spec.claims else "nearest goal"
        found = self.explore(test, until if spec.file.kind == "path" else None)
        if (problem := self.journey(test, found.graph, None, found.starts, found.goals)) is None:
            return Truth(None, NO_ROUTE)
        result, view = solver.answer(problem), self.view(test)
        states = [found.states[node] for node in result.path or ()]
        with rules.running():
            positions = [rules.position(view, state) for state in states]
            is_shown = rules.defines("show") or not (spec.has_squares or spec.graph)
            shown = list(map(rules.shown, states[:MOST_STATES_SHOWN])) if is_shown else []
        route = [position for position in positions if position is not None]
        return Truth(problem, result, route=route, states=shown)

    def _distances(self, test: Instance, solver: Solver) -> tuple[Result, list[int]]:
        """Return the distance of each square or node from the test's starts."""
        size = test.values("nodes")[0] if self.spec.graph else test.size
        found = self.explore(test) if self.rules else None
        ground, piece = (found.graph, None) if found else self.ground(test)
        starts = found.starts if found else free_ends(self.spec, test)[0]
        if not starts:
            return NO_ROUTE.but(status="found"), [-1] * size
        result, table = solver.table(ShortestPath(ground, piece, starts=starts, goals=starts[:1]))
        if not (found and self.rules):
            return result, table.tolist()
        flat = [-1] * size
        for state, distance in zip(found.states, table.tolist(), strict=True):
            if (
                distance >= 0
                and (position := self.rules.position(self.view(test), state)) is not None
            ):
                index = self._index(test, position)
                flat[index] = distance if flat[index] < 0 else min(distance, flat[index])
        return result, flat

    def _index(self, test: Instance, position: Position) -> int:
        return int(position - self.spec.file.base) if self.spec.graph else test.index(position)

    def _truth_of_queries(self, test: Instance, solver: Solver) -> Truth:
        """One table answers all the queries that share a start."""
        queries = queries_of(self.spec, test)
        result, tables, lengths = NO_ROUTE.but(status="found"), {}, []
        for start, goal in queries:
            if not (test.shape or self.spec.graph):
                lengths.append(self._length_of_query(test, start, goal, solver))
                continue
            if start not in tables:
                result, tables[start] = self._table_from(test, start, solver)
            lengths.append(tables[start][self._index(test, goal)])
        return Truth(None, result, lengths, has_open_queries=-1 in lengths)

    def _table_from(
        self, test: Instance, start: Position, solver: Solver
    ) -> tuple[Result, list[int]]:
        if self.rules or is_wall(self.spec, test, start):
            return self._distances(_with_ends(self.spec, test, start, start), solver)
        ground, piece = self.ground(test)
        result, table = solver.table(ShortestPath(ground, piece, start, [start]))
        return result, table.tolist()

    def _length_of_query(
        self, test: Instance, start: Position, goal: Position, solver: Solver
    ) -> int:
        alone = _with_ends(self.spec, test, start, goal)
        if self.rules:
            result = self._truth_by_rules(alone, self.rules, solver).result
        else:
            result = solver.answer(ShortestPath(Endless(), self.piece(test), start, [goal]))
        return int(result.length or 0) if result.status == "found" else -1


def _with_ends(spec: Spec, test: Instance, start: Position, goal: Position) -> Instance:
    ends = {end: one for end, one in zip(ENDS, (start, goal), strict=True) if end in spec.lists}
    if not spec.has_squares:
        return test.with_values({end: [value] for end, value in ends.items()})
    others = [(name, place) for name, place in test.places if name not in ends]
    return replace(test, places=(*others, *ends.items()))


def moves_asked(spec: Spec, test: Instance) -> int:
    """Return the k of a task that asks for reach."""
    return (*test.values("k"), spec.limits["k"][0])[0]
