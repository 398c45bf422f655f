"""The certificate `states`: each move from a listed state is dominated, breaks a limit, or cannot
lead to a cheaper route.

So every route that keeps to the limits costs at least the least bound of any move that leaves the
list, or the cost of a listed state at which it could end.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from fractions import Fraction
from heapq import heappop, heappush
from itertools import chain
from math import ceil, inf
from operator import le, mul
from typing import NamedTuple

from crossleap.checker.limited import Arc, Limits, Used
from crossleap.checker.rejection import Shown, require
from crossleap.errors import plural, quote
from crossleap.model import Certificate, Problem
from crossleap.model.cost import cost_text

Entering = dict[int, list[tuple[int, Arc]]]


class State(NamedTuple):
    node: int
    visited: int
    """For a tour, a bit for each node."""
    ticks: int
    used: Used


def _least_to(
    goals: Iterable[int], entering: Entering, weight: Callable[[Arc], int]
) -> dict[int, int]:
    """Return the least weight of a route from each node to some goal, by Dijkstra's method."""
    least: dict[int, int] = {}
    queue = [(0, goal) for goal in sorted(goals)]
    while queue:
        so_far, head = heappop(queue)
        if head not in least:
            least[head] = so_far
            for tail, arc in entering.get(head, ()):
                if tail not in least:
                    heappush(queue, (so_far + weight(arc), tail))
    return least


def _whole_numbers(given: object, count: int, what: str) -> list[int]:
    fits = isinstance(given, list) and len(given) == count and all(type(x) is int for x in given)
    require(fits, f"{what} must be {plural(count, 'whole number')}")
    assert isinstance(given, list)
    return given


class _Argument(ABC):
    """What differs between paths and tours."""

    def __init__(self, problem: Problem) -> None:
        self.problem, self.limits, index = problem, Limits(problem), problem.board.index
        self.starts, self.goals = (
            list(map(index, problem.starts)),
            set(map(index, problem.finishes)),
        )
        self.leaving = {
            node: self.limits.leaving(node) for node in map(index, problem.board.free_squares())
        }
        self.entering: Entering = {}
        for tail, arcs in self.leaving.items():
            for arc in arcs:
                self.entering.setdefault(arc.head, []).append((tail, arc))

    def first(self, start: int) -> State | None:
        return State(start, 0, 0, self.limits.at_first(start))

    @abstractmethod
    def after(self, state: State, arc: Arc) -> State | None:
        """Return the state after a move, or None if the move breaks a limit."""

    @abstractmethod
    def finished(self, state: State) -> float:
        """Return the cost of ending the route here, or infinity."""

    @abstractmethod
    def bound(self, state: State) -> float:
        """Return a cost that no route through this state beats."""

    @abstractmethod
    def is_doomed(self, state: State) -> bool:
        """Return whether every way on from here breaks a limit."""

    @abstractmethod
    def why_none(self) -> str: ...


class _OfAPath(_Argument):
    """Its `rates` put a price on each limited thing, for a bound in the manner of Lagrange."""

    def __init__(self, problem: Problem, certificate: Certificate) -> None:
        super().__init__(problem)
        self.ahead = _least_to(self.goals, self.entering, lambda arc: arc.ticks)
        self.needed = [self._least_use(thing) for thing in range(len(self.limits.names))]
        self.rates: list[int] = []
        if "rates" in certificate:
            self._price(certificate["rates"])

    def _least_use(self, thing: int) -> dict[int, int]:
        return _least_to(self.goals, self.entering, lambda arc: arc.uses[thing])

    def _price(self, given: object) -> None:
        weights = _whole_numbers(given, 1 + len(self.needed), "its rates")
        is_plain = self.problem.scale.one == 1
        require(min(weights) >= 0 < weights[0] and is_plain, "its rates give no bound")
        # They are for whole amounts, and ours are in units.
        places = [self.problem.scale.places, *self.limits.places]
        self.divisor, *self.rates = (
            weight * 10 ** (max(places) - own) for weight, own in zip(weights, places, strict=True)
        )
        self.priced_ahead = _least_to(
            self.goals, self.entering, lambda arc: self._priced(arc.ticks, arc.uses)
        )
        self.allowance = self._priced(0, tuple(map(int, self.limits.most)))

    def _priced(self, ticks: int, used: Used) -> int:
        priced: int = self.divisor * ticks + sum(map(mul, self.rates, used))
        return priced

    def after(self, state: State, arc: Arc) -> State | None:
        used = self.limits.after(state.used, arc)
        return None if used is None else State(arc.head, 0, state.ticks + arc.ticks, used)

    def finished(self, state: State) -> float:
        return state.ticks if state.node in self.goals else inf

    def bound(self, state: State) -> float:
        if state.node not in self.ahead:
            return inf
        plain = state.ticks + self.ahead[state.node]
        if not self.rates:
            return plain
        priced = self._priced(state.ticks, state.used) + self.priced_ahead[state.node]
        return max(plain, ceil(Fraction(priced - self.allowance, self.divisor)))

    def is_doomed(self, state: State) -> bool:
        things = zip(state.used, self.needed, self.limits.most, strict=True)
        return any(used + needed[state.node] > most for used, needed, most in things)

    def why_none(self) -> str:
        limits, starts = self.limits, [start for start in self.starts if start in self.ahead]
        if not starts:
            return "no route leads to a goal, whatever the limits"
        for thing, needed in enumerate(self.needed):
            if (least := min(needed[start] for start in starts)) > limits.most[thing]:
                spent = f"{limits.text(thing, least)} {limits.names[thing]}"
                most = limits.text(thing, limits.most[thing])
                return f"every route needs at least {spent}, and the limit is {most}"
        return "each limit alone can be kept, and no route keeps to all of them"


class _OfATour(_Argument):
    """Its prices for `leaving` and `entering` each node add up to no more than any move's cost."""

    def __init__(self, problem: Problem, certificate: Certificate) -> None:
        super().__init__(problem)
        limits, size = self.limits, problem.board.size
        (self.start,), self.everything = self.starts, (1 << size) - 1
        self.earlier = [sum(1 << x for x in limits.earlier.get(node, ())) for node in range(size)]
        for end in self.goals:
            self.earlier[end] |= self.everything ^ 1 << end
        self.deadlines = self._deadlines()
        self.out, self.into = (
            _whole_numbers(certificate.get(key, [0] * size), size, "its prices")
            for key in ("leaving", "entering")
        )
        self._check_prices()
        self._rest: dict[int, int] = {}

    def _deadlines(self) -> dict[int, list[tuple[float, int]]]:
        """Return for each node the last time to leave it for each other node, soonest first."""
        deadlines: dict[int, list[tuple[float, int]]] = {node: [] for node in self.leaving}
        for other, closing in self.limits.closes.items():
            quickest = _least_to([other], self.entering, lambda arc: arc.uses[0])
            for node in deadlines:
                deadlines[node].append(
                    (closing - quickest[node] if node in quickest else -inf, other)
                )
        return {node: sorted(times) for node, times in deadlines.items()}

    def _check_prices(self) -> None:
        """An open tour ends with a free move back to its start."""
        is_open = not self.problem.is_cycle
        for tail, arcs in self.leaving.items():
            earliest = self.limits.at_first(tail)
            for arc in (arc for arc in arcs if arc.head != tail):
                is_backward = (
                    is_open if arc.head == self.start else self.earlier[tail] >> arc.head & 1
                )
                is_usable = not is_backward and self.limits.after(earliest, arc) is not None
                price = self.out[tail] + self.into[arc.head]
                require(price <= arc.ticks or not is_usable, "a move costs less than its prices")
            may_be_last = not any(earlier >> tail & 1 for earlier in self.earlier)
            if is_open and may_be_last and (tail != self.start or len(self.out) == 1):
                require(self.out[tail] + self.into[self.start] <= 0, "ending has a price")

    def first(self, start: int) -> State | None:
        return (
            None
            if self.earlier[start]
            else State(start, 1 << start, 0, self.limits.at_first(start))
        )

    def after(self, state: State, arc: Arc) -> State | None:
        if state.visited >> arc.head & 1 or self.earlier[arc.head] & ~state.visited:
            return None
        if (used := self.limits.after(state.used, arc)) is None:
            return None
        return State(arc.head, state.visited | 1 << arc.head, state.ticks + arc.ticks, used)

    def finished(self, state: State) -> float:
        if state.visited != self.everything:
            return inf
        if not self.problem.is_cycle:
            return state.ticks
        back = (arc for arc in self.leaving[state.node] if arc.head == self.start)
        in_time = [arc.ticks for arc in back if self.limits.after(state.used, arc) is not None]
        return state.ticks + min(in_time) if in_time and len(self.out) >= 3 else inf

    def bound(self, state: State) -> float:
        if state.visited not in self._rest:
            left = (node for node in self.leaving if not state.visited >> node & 1)
            self._rest[state.visited] = sum(self.out[node] + self.into[node] for node in left)
        return (
            state.ticks + self.out[state.node] + self._rest[state.visited] + self.into[self.start]
        )

    def _missed(self, state: State) -> int | None:
        for deadline, other in self.deadlines[state.node]:
            if deadline >= state.used[0]:
                break
            is_due_back = other == self.start and self.problem.is_cycle
            if is_due_back or not state.visited >> other & 1:
                return other
        return None

    def is_doomed(self, state: State) -> bool:
        return self._missed(state) is not None

    def why_none(self) -> str:
        limits, first = self.limits, self.first(self.start)
        if first and (missed := self._missed(first)) is not None:
            name, closing = quote(self.problem.board.at(missed)), limits.closes[missed]
            return f"no route reaches {name} before its window closes at {limits.text(0, closing)}"
        kinds = {"the windows": limits.closes, "the order": limits.earlier}
        return f"no tour keeps to {' and '.join(kind for kind in kinds if kinds[kind])}"


def _listed(argument: _Argument, rows: object) -> list[State]:
    """Each row has the place of an earlier state or -1, a node from 1, and perhaps an edge."""
    require(isinstance(rows, list), "its states must be a list")
    assert isinstance(rows, list)
    states: list[State] = []
    for row in rows:
        parent, key, edge = _whole_numbers(row, 3, "a state")
        require(-1 <= parent < len(states), "a state follows one that is not listed before it")
        state = argument.first(key - 1) if parent < 0 and key - 1 in argument.starts else None
        for arc in argument.leaving[states[parent].node] if parent >= 0 else ():
            if arc.head == key - 1 and arc.edge in (None, edge):
                state = argument.after(states[parent], arc)
                break
        require(state, "no legal move leads to one of its states")
        assert state
        states.append(state)
    return states


def states(problem: Problem, certificate: Certificate) -> Shown:
    argument = (_OfATour if problem.visits_all else _OfAPath)(problem, certificate)
    listed = _listed(argument, certificate.get("states"))
    alike: dict[tuple[int, int], list[State]] = {}
    for state in listed:
        alike.setdefault(state[:2], []).append(state)

    def is_dominated(state: State) -> bool:
        rivals = alike.get(state[:2], ())
        return any(x.ticks <= state.ticks and all(map(le, x.used, state.used)) for x in rivals)

    least = min(map(argument.finished, listed), default=inf)
    moves = (argument.after(x, arc) for x in listed for arc in argument.leaving[x.node])
    for reached in filter(None, chain(map(argument.first, argument.starts), moves)):
        bound = argument.bound(reached)
        if bound < least and not is_dominated(reached) and not argument.is_doomed(reached):
            least = bound
    if least == inf:
        return Shown(argument.why_none())
    require(problem.optimum, "its states do not rule out every tour")
    cost = problem.scale.cost(int(least))
    reason = (
        f"{plural(len(listed), 'state')} show that none within the limits beats {cost_text(cost)}"
    )
    return Shown(reason, cost, bound_only=True, may_be_slack=True)
