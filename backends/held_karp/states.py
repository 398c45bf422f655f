"""The table over sets of nodes for a tour with limits, which keeps only undominated states.

It is filled in one step of the tour at a time. A narrow pass, which keeps only the most promising
states, first finds a tour to beat. The states of the full pass are the certificate.
"""

from bisect import bisect_left
from itertools import accumulate
from math import inf
from operator import or_
from typing import NamedTuple

import numpy as np

from crossleap.counting.timetables import prices
from crossleap.model import Answer, Certificate, Node, Tour
from crossleap.model.resources import units_within
from crossleap.plugin.backend import Run
from crossleap.space.limited import Move, Timetable, timetable_of

WIDTHS = (30, 300)
"""Of the narrow passes."""


class _State(NamedTuple):
    bound: int
    """Its cost, and the prices of all that is left to leave and to enter."""
    time: int
    node: int
    visited: int
    edge: int
    before: "_State | None"

    def route(self) -> list["_State"]:
        states = [self]
        while earlier := states[-1].before:
            states.append(earlier)
        return states[::-1]


class Table:
    """It reasons about the limits only as the checker does, so that the checker can follow it."""

    def __init__(self, problem: Tour) -> None:
        self.problem, self.table = problem, (table := timetable_of(problem))
        self.earlier = [0] * table.finish + [(1 << table.finish) - 1]
        for first, second in table.before:
            self.earlier[second] |= 1 << first
        self.deadlines = _deadlines(problem, table)
        table.moves = list(filter(self._is_usable, table.moves))
        nothing = [0] * (table.finish + 1)
        self.out, self.into = (
            prices(table) if problem.cheapest and table.finish > 2 else (nothing, nothing)
        )
        self.leaving: list[list[tuple[int, int, int, int]]] = [[] for _ in range(table.finish)]
        for tail, head, ticks, (time,), edge in table.moves:
            self.leaving[tail].append((ticks - self.out[tail] - self.into[head], time, head, edge))
        for moves in self.leaving:
            moves.sort()
        self.kept: list[_State] = []
        self.least = sum(self.out) + sum(self.into)

    def _is_usable(self, move: Move) -> bool:
        table = self.table
        if move.head == table.finish and not self.problem.closed:
            return not any(earlier >> move.tail & 1 for earlier in self.earlier[:-1])
        is_in_time = table.earliest[move.tail] + move.uses[0] <= table.latest[move.head]
        return is_in_time and not self.earlier[move.tail] >> move.head & 1

    def fill(self, ceiling: float, width: int | None, most_states: float) -> _State | None:
        """Return the best whole tour below `ceiling`. Raise OverflowError past `most_states`."""
        start = self.table.start
        first = _State(self.least, self.table.earliest[start], start, 1 << start, -1, None)
        layer, self.kept = [] if self.earlier[start] else [first], []
        for _ in range(self.table.finish):
            self.kept += layer
            if len(self.kept) > most_states:
                raise OverflowError
            layer = self._next(layer, ceiling)
            if width:
                layer = sorted(layer, key=lambda state: state[:2])[:width]
        return min(layer, key=lambda state: state.bound, default=None)

    def _next(self, layer: list[_State], ceiling: float) -> list[_State]:
        earliest, latest, earlier = self.table.earliest, self.table.latest, self.earlier
        fronts: dict[tuple[int, int], list[_State]] = {}
        for state in layer:
            bound, time, node, visited = state[:4]
            for extra, spent, head, edge in self.leaving[node]:
                if bound + extra >= ceiling:
                    break
                if visited >> head & 1 or earlier[head] & ~visited or time + spent > latest[head]:
                    continue
                served, seen = max(time + spent, earliest[head]), visited | 1 << head
                if not self._is_doomed(head, served, seen):
                    reached = _State(bound + extra, served, head, seen, edge, state)
                    _admit(fronts.setdefault((head, seen), []), reached)
        return [state for front in fronts.values() for state in front]

    def _is_doomed(self, node: int, time: int, visited: int) -> bool:
        times, missed = self.deadlines[node]
        return bool(missed[bisect_left(times, time)] & ~visited)

    def tour(self, finished: _State) -> list[Node]:
        return [self.problem.board.at(state.node) for state in finished.route()[:-1]]

    def certificate(self) -> Certificate:
        places = {id(state): place for place, state in enumerate(self.kept)}
        rows = [[places.get(id(x.before), -1), x.node + 1, x.edge] for x in self.kept]
        entering = self.into[:-1]
        entering[self.table.start] = self.into[-1]
        return {"kind": "states", "states": rows, "leaving": self.out[:-1], "entering": entering}


def _admit(front: list[_State], new: _State) -> None:
    for old in front:
        if old.bound <= new.bound and old.time <= new.time:
            return
    front[:] = [old for old in front if old.bound < new.bound or old.time < new.time]
    front.append(new)


def _deadlines(problem: Tour, table: Timetable) -> list[tuple[list[float], list[int]]]:
    """Return for each node its last times to leave for the others, soonest first, and the set of
    those that are missed after each."""
    size, index = table.finish + 1, problem.board.index
    windowed = {index(node) for node, _, _ in problem.windows}
    if problem.closed and table.start in windowed:
        windowed.add(table.finish)
    quickest = np.full((size, size), inf, object)
    np.fill_diagonal(quickest, 0)
    for tail, head, _, (time,), _ in table.walks:
        quickest[tail, head] = min(quickest[tail, head], time)
    quickest[:-1, -1] = quickest[:-1, table.start]
    for via in range(table.finish) if windowed else ():
        quickest = np.minimum(quickest, quickest[:, via, None] + quickest[via])
    deadlines = []
    for row in quickest.tolist():
        due = sorted((table.latest[other] - row[other], other) for other in windowed)
        missed = accumulate((1 << other for _, other in due), or_, initial=0)
        deadlines.append(([time for time, _ in due], list(missed)))
    return deadlines


def search(problem: Tour, run: Run, most_states: float) -> Answer:
    """Return the answer with its certificate, or `unknown` if it needs more states."""
    with run.building():
        table = Table(problem)
    best, ceiling = None, inf
    if problem.cheapest and run.best and run.best.cost is not None:
        best, ceiling = run.best.path, units_within(run.best.cost, problem.scale.places)
    try:
        for width in (*(() if best else WIDTHS), None):
            if finished := table.fill(ceiling, width, inf if width else most_states):
                best, ceiling = table.tour(finished), finished.bound
                if not problem.cheapest:
                    return Answer("found", best)
                run.offer(best, problem.scale.cost(max(0, table.least)))
    except OverflowError:
        reason = f"its table would have over {most_states:,} states"
        return Answer("unknown", best, reason=reason)
    run.add_stats(states=len(table.kept))
    return Answer("found" if best else "none", best, certificate=table.certificate())
