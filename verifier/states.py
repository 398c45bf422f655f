"""The certificate `states`, for a path or a tour with limits.

A state is a node, a cost, what has been used, and for a tour the nodes visited. Follow any route
that keeps to the limits. As long as a listed state is no worse than the route's own, the same move
can be made from that state. The state after it is again no worse. So the route either ends where a
listed state could, or makes a move that leaves the list, whose bound it cannot beat.
"""

from collections.abc import Callable, Iterator
from fractions import Fraction
from heapq import heappop, heappush
from itertools import count
from math import inf
from operator import le, mul, sub
from typing import NamedTuple

from .errors import Json, listed, require, whole_numbers
from .exact import Number
from .ground import Node
from .limits import Arc, Limits, Used
from .problem import Problem
from .shown import Shown
from .units import Units


class State(NamedTuple):
    node: Node
    visited: frozenset[Node]
    cost: Number
    used: Used


def _least_to(
    limits: Limits, goals: list[Node], weight: Callable[[Arc], Number]
) -> dict[Node, Number]:
    """Return the least weight of a route from each node to some goal, by Dijkstra's method."""
    entering: dict[Node, list[tuple[Node, Arc]]] = {node: [] for node in limits.leaving}
    for tail, arcs in limits.leaving.items():
        for arc in arcs:
            entering[arc.head].append((tail, arc))
    least, ties = dict.fromkeys(limits.leaving, inf), count()
    queue: list[tuple[Number, int, Node]] = [(0, next(ties), goal) for goal in goals]
    while queue:
        so_far, _, head = heappop(queue)
        if so_far < least[head]:
            least[head] = so_far
            for tail, arc in entering[head]:
                heappush(queue, (so_far + weight(arc), next(ties), tail))
    return least


class _Path:
    """Bounds for a path. With `rates`, what is used has a price, and what may be used a credit."""

    def __init__(self, problem: Problem, certificate: Json, units: Units) -> None:
        self.problem, self.limits = problem, (limits := Limits(problem))
        self.ahead = _least_to(limits, problem.ends, lambda arc: arc.cost)
        self.needed = [self._least_use(thing) for thing in range(len(limits.most))]
        self.rates: list[Fraction] = []
        if "rates" in certificate:
            divisor, *rates = whole_numbers(certificate["rates"], "rates", 1 + len(limits.most))
            require(min(rates) >= 0 < divisor, "its rates give no bound")
            self.rates = [Fraction(rate, divisor) for rate in rates]
            self.priced_ahead = _least_to(
                limits, problem.ends, lambda arc: arc.cost + sum(map(mul, self.rates, arc.uses))
            )

    def _least_use(self, thing: int) -> dict[Node, Number]:
        return _least_to(self.limits, self.problem.ends, lambda arc: arc.uses[thing])

    def may_enter(self, node: Node, visited: frozenset[Node]) -> bool:
        return True

    def visiting(self, node: Node, visited: frozenset[Node]) -> frozenset[Node]:
        return visited

    def cost_of_ending(self, state: State) -> Number:
        return state.cost if state.node in self.problem.ends else inf

    def bound(self, state: State) -> Number:
        ahead = self.ahead[state.node]
        if self.rates:
            credit = sum(map(mul, self.rates, map(sub, self.limits.most, state.used)))
            ahead = max(ahead, self.priced_ahead[state.node] - credit)
        return state.cost + ahead

    def is_doomed(self, state: State) -> bool:
        things = zip(state.used, self.needed, self.limits.most, strict=True)
        return any(used + needed[state.node] > most for used, needed, most in things)


class _Tour:
    """Bounds for a tour, which leaves each node once and enters it once, at no less than a price.

    An open tour is taken to end with a free move back to its start.
    """

    def __init__(self, problem: Problem, certificate: Json, units: Units) -> None:
        self.problem, self.limits = problem, (limits := Limits(problem))
        self.nodes, self.start = frozenset(limits.leaving), problem.starts[0]
        self.earlier = {node: set[Node]() for node in self.nodes}
        for first, second in [
            *problem.before,
            *((x, end) for end in problem.ends for x in self.nodes - {end}),
        ]:
            self.earlier[second].add(first)
        self.quickest = {
            node: _least_to(limits, [node], lambda arc: arc.uses[0]) for node in problem.windows
        }
        self.out, self.into = (
            self._prices(certificate, key, units) for key in ("leaving", "entering")
        )
        for tail, head, cost in self._possible_moves():
            require(self.out[tail] + self.into[head] <= cost, "a move costs less than its prices")
        self._rest: dict[frozenset[Node], Number] = {}

    def _prices(self, certificate: Json, key: str, units: Units) -> dict[Node, Number]:
        nodes = self.problem.ground.nodes
        ticks = whole_numbers(certificate.get(key, [0] * len(nodes)), "prices", len(nodes))
        return dict(zip(nodes, map(units.number, ticks), strict=True))

    def _possible_moves(self) -> Iterator[tuple[Node, Node, Number]]:
        closed, not_last = self.problem.closed, set[Node]().union(*self.earlier.values())
        for tail, arcs in self.limits.leaving.items():
            for arc in arcs:
                is_in_order = (
                    closed if arc.head == self.start else arc.head not in self.earlier[tail]
                )
                is_in_time = self.limits.after(self.limits.at_first(tail), arc) is not None
                if is_in_order and is_in_time and arc.head != tail:
                    yield tail, arc.head, arc.cost
            if not closed and tail not in not_last and (tail != self.start or len(self.nodes) == 1):
                yield tail, self.start, 0

    def may_enter(self, node: Node, visited: frozenset[Node]) -> bool:
        return node not in visited and self.earlier[node] <= visited

    def visiting(self, node: Node, visited: frozenset[Node]) -> frozenset[Node]:
        return visited | {node}

    def cost_of_ending(self, state: State) -> Number:
        if state.visited != self.nodes or (self.problem.closed and len(self.nodes) < 3):
            return inf
        back = (arc for arc in self.limits.leaving[state.node] if arc.head == self.start)
        costs = [arc.cost for arc in back if self.limits.after(state.used, arc) is not None]
        return state.cost + (min(costs, default=inf) if self.problem.closed else 0)

    def bound(self, state: State) -> Number:
        if state.visited not in self._rest:
            left = self.nodes - state.visited
            self._rest[state.visited] = sum(self.out[node] + self.into[node] for node in left)
        return state.cost + self.out[state.node] + self._rest[state.visited] + self.into[self.start]

    def is_doomed(self, state: State) -> bool:
        due = self.nodes - state.visited | ({self.start} if self.problem.closed else set())
        return any(
            state.used[0] + self.quickest[node][state.node] > self.problem.windows[node][1]
            for node in due.intersection(self.quickest)
        )


def _following(rules: _Path | _Tour, state: State | None) -> Iterator[tuple[int | None, State]]:
    """Yield each state that one move leads to, with its edge; after None, the first states."""
    limits, nothing = rules.limits, frozenset[Node]()
    if state is None:
        for start in rules.problem.starts:
            if rules.may_enter(start, nothing):
                yield None, State(start, rules.visiting(start, nothing), 0, limits.at_first(start))
        return
    for arc in limits.leaving[state.node]:
        may_enter = rules.may_enter(arc.head, state.visited)
        if may_enter and (used := limits.after(state.used, arc)) is not None:
            visited = rules.visiting(arc.head, state.visited)
            yield arc.edge, State(arc.head, visited, state.cost + arc.cost, used)


def states(problem: Problem, certificate: Json, units: Units) -> Shown:
    """Each listed state is the place of an earlier one or -1, a node from 1, and an edge."""
    rules = (_Tour if problem.kind == "tour" else _Path)(problem, certificate, units)
    after: dict[int, list[tuple[int | None, State]]] = {-1: list(_following(rules, None))}
    alike: dict[tuple[Node, frozenset[Node]], list[State]] = {}
    least = inf
    for place, row in enumerate(listed(certificate.get("states"), "its states")):
        parent, key, edge = whole_numbers(row, "a state", 3)
        node = problem.ground.places[key - 1] if 0 < key <= len(problem.ground.places) else None
        fitting = (x for by, x in after.get(parent, ()) if x.node == node and by in (None, edge))
        state = next(fitting, None)
        require(state, "no legal move leads to one of its states")
        assert state
        after[place] = list(_following(rules, state))
        alike.setdefault(state[:2], []).append(state)
        least = min(least, rules.cost_of_ending(state))
    for _, state in (move for moves in after.values() for move in moves):
        rivals = alike.get(state[:2], ())
        if not any(x.cost <= state.cost and all(map(le, x.used, state.used)) for x in rivals):
            bound = rules.bound(state)
            if bound < least and not rules.is_doomed(state):
                least = bound
    return Shown(least=least) if problem.objective or least == inf else Shown()
