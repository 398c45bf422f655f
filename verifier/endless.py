"""The certificate `prices`, for leaps on the endless board.

A price gives a value to one row and to one column, such that no leap gains more than it costs. A
route then costs the first price of its whole way, plus what its leaps waste. Labels bound the
waste that has been spent when some way is left to go, and the other prices bound the waste to come.
"""

from fractions import Fraction
from math import ceil, inf

from .errors import Json, listed, require, whole_numbers
from .exact import Number
from .ground import LEAP, Vector
from .problem import Problem
from .shown import NO_ROUTE, Shown
from .units import Units

State = tuple[int, int, int]
"""The rows and the columns left to go, and for exact reach the parity of the moves left."""

ARRIVED = 0, 0, 0


def prices(problem: Problem, certificate: Json, units: Units) -> Shown:
    """It has a part for each gap between a start and a goal, in the order of the gaps."""
    require(all(step.manner == LEAP for step in problem.ground.steps), "the piece slides")
    moves = problem.moves((0, 0))
    leaps = {leap: units.one if cost == 1 else units.root for leap, cost in moves.items()}
    period = 1 if problem.exact_moves is None else 2
    gaps = {(g[0] - s[0], g[1] - s[1]) for s in problem.starts for g in problem.ends}
    parts = listed(certificate.get("parts"), "its parts")
    require(len(parts) == len(gaps), "it lacks a part for each goal")
    least = min(
        _Part(part, leaps, period).least_ticks((*gap, problem.k % period))
        for part, gap in zip(parts, sorted(gaps), strict=True)
    )
    if least == inf or (problem.exact_moves and not leaps):
        return NO_ROUTE
    # Ticks count √2 as root / one. No fraction of a smaller denominator lies between the two, so
    # costs below `one` are in the same order as their ticks.
    cost = units.number(least)
    require(units.one == 1 or 0 <= cost < units.one, "its bound is too large for its ticks")
    return Shown(cost)


def _dot(a: tuple[int, ...], b: tuple[int, ...]) -> int:
    return a[0] * b[0] + a[1] * b[1]


def _cross(a: tuple[int, ...], b: tuple[int, ...]) -> int:
    return a[0] * b[1] - a[1] * b[0]


def _rows(part: Json, key: str, width: int) -> list[tuple[int, ...]]:
    rows = listed(part.get(key), f"its {key}")
    return [tuple(whole_numbers(row, f"each of its {key}", width)) for row in rows]


class _Part:
    """The argument for one gap. Its prices and wastes are ticks times `scale`."""

    def __init__(self, part: Json, leaps: dict[Vector, int], period: int) -> None:
        require(isinstance(part, dict), "a part is not an object")
        self.scale, prices = part.get("scale"), _rows(part, "prices", 2)
        require(type(self.scale) is int and self.scale > 0 and prices, "a part has no price")
        self.period, self.price = period, prices[0]
        self.labels = {row[:3]: row[3] for row in _rows(part, "states", 4)}
        self.fences = _rows(part, "fences", 2)
        """No leap gains anything by a fence, so a way on which one gains cannot be gone."""
        self.free = _rows(part, "free", 2)
        """States that differ by these vectors share a label."""
        self.surcharges = [(row - self.price[0], col - self.price[1]) for row, col in prices]
        self.wastes = {}
        for leap, ticks in leaps.items():
            require(all(_dot(p, leap) <= self.scale * ticks for p in prices), "a price is too high")
            require(all(_dot(fence, leap) <= 0 for fence in self.fences), "a leap crosses a fence")
            self.wastes[leap] = self.scale * ticks - _dot(self.price, leap)
        self._check_free_vectors()

    def _check_free_vectors(self) -> None:
        require(len(self.free) <= 2, "it has over two free vectors")
        require(len(self.free) < 2 or _cross(*self.free), "its free vectors are parallel")
        for vector in self.free:
            require(any(vector), "a free vector is 0")
            for form in self.surcharges + self.fences:
                require(_dot(form, vector) == 0, "a price or a fence tells a free vector from 0")

    def _state(self, row: int, col: int, moves: int) -> State:
        """Return the one state that stands for all that differ from this by free vectors."""
        if len(self.free) == 2:
            a, b = self.free
            fits = [_cross((row, col), b) // _cross(a, b), _cross(a, (row, col)) // _cross(a, b)]
        else:
            fits = [_dot((row, col), a) // _dot(a, a) for a in self.free]
        for times, (down, right) in zip(fits, self.free, strict=True):
            row, col, moves = row - times * down, col - times * right, moves - times
        return row, col, moves % self.period

    def least_ticks(self, gap: State) -> Number:
        """A route either keeps within the labels until it has arrived, or leaves them once."""
        entries = [(self._state(*gap), 0)]
        for (row, col, moves), label in self.labels.items():
            for (down, right), waste in self.wastes.items():
                entries.append((self._state(row - down, col - right, moves - 1), label + waste))
        wastes = [self.labels[ARRIVED]] if ARRIVED in self.labels else []
        for state, waste in entries:
            is_labelled = self.labels.get(state, inf) <= waste
            is_fenced_off = any(_dot(fence, state) > 0 for fence in self.fences)
            if not is_labelled and not is_fenced_off:
                wastes.append(waste + max(_dot(extra, state) for extra in self.surcharges))
        if not wastes:
            return inf
        return ceil(Fraction(_dot(self.price, gap) + min(wastes), self.scale))
