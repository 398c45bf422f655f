"""The certificate for the endless board: prices on displacement, and labels on what is left.

A price is a linear form under which no leap is worth more than it costs, so a route costs at
least the price of its displacement. What a route pays beyond the first price is its waste. The
labels bound the waste spent by the time that a given displacement is left to go, where
displacements that differ by `free` vectors count as one.
"""

from collections.abc import Callable, Sequence
from typing import Any

from crossleap.checker.board_rule import PieceRule, Vector
from crossleap.checker.rejection import Shown, require
from crossleap.model import Certificate, Journey
from crossleap.model.cost import cost_text

State = tuple[int, int, int]
"""Rows and columns left to go, and for exact reach the parity of the moves left."""

ARRIVED = 0, 0, 0


def prices(problem: Journey, certificate: Certificate) -> Shown:
    rule, parts, exact = PieceRule(problem), certificate.get("parts"), problem.exact_moves
    require(not rule.rays, "prices do not bound a piece that slides")
    period, odd = (1, 0) if exact is None else (2, exact % 2)
    gaps = sorted({(g[0] - s[0], g[1] - s[1], odd) for s in problem.starts for g in problem.goals})
    require(isinstance(parts, list) and len(parts) == len(gaps), "it lacks a part for each goal")
    leaps = rule.targets((0, 0))
    bounds = [_Part(part, leaps, period).bound(gaps[i]) for i, part in enumerate(parts or ())]
    finite = [bound for bound in bounds if bound is not None]
    must_move_and_cannot = bool(exact) and not leaps
    if not finite or must_move_and_cannot:
        return Shown("labels on what is left to go show that no sum of these leaps reaches a goal")
    length = problem.scale.cost(min(finite))
    reason = f"prices on rows and columns show that no route takes less than {cost_text(length)}"
    if problem.most_moves is None:
        return Shown(reason, length, bound_only=True)
    require(length > problem.most_moves, f"it shows only that a route takes {length} moves or more")
    return Shown(reason + (" moves" if exact is None else " moves with the parity of k"))


def _rows(part: dict[str, Any], key: str, width: int) -> list[Any]:
    rows = part.get(key)
    shaped = isinstance(rows, list) and all(
        isinstance(row, list | tuple) and list(map(type, row)) == [int] * width for row in rows
    )
    require(shaped, f"its {key} are not lists of {width} whole numbers")
    return list(rows or ())


def _dot(form: Sequence[int], vector: Sequence[int]) -> int:
    return form[0] * vector[0] + form[1] * vector[1]


def _cross(a: Sequence[int], b: Sequence[int]) -> int:
    return a[0] * b[1] - a[1] * b[0]


class _Part:
    """The argument for one gap between a start and a goal. Prices and wastes are times `scale`."""

    def __init__(self, part: Any, leaps: dict[Vector, int], period: int) -> None:
        require(isinstance(part, dict), "a part is not an object")
        self.leaps, self.period, self.scale = leaps, period, part.get("scale")
        prices, self.fences, self.free = (_rows(part, k, 2) for k in ("prices", "fences", "free"))
        self.labels = {tuple(row[:3]): row[3] for row in _rows(part, "states", 4)}
        require(type(self.scale) is int and self.scale > 0 and prices, "it has no price")
        for leap, ticks in leaps.items():
            require(all(_dot(p, leap) <= self.scale * ticks for p in prices), "a price is too high")
            require(all(_dot(fence, leap) <= 0 for fence in self.fences), "a leap crosses a fence")
        self.price = prices[0]
        self.extras = [(row - self.price[0], col - self.price[1]) for row, col in prices]
        """What the other prices charge beyond the first: a bound on the waste still to come."""
        self._check_free_vectors()

    def _check_free_vectors(self) -> None:
        forms, free = self.extras + self.fences, self.free
        require(not any(_dot(f, v) for f in forms for v in free), "a free vector is not free")
        require(len(free) <= 2, "it has too many free vectors")
        independent = _cross(*free) if len(free) == 2 else all(map(any, free))
        require(independent, "its free vectors are not independent")

    def _reduced(self, row: int, col: int, odd: int) -> State:
        """Return a state with each free vector taken away as often as it fits."""
        left = row, col
        if len(self.free) == 2:
            a, b = self.free
            fits = [_cross(left, b) // _cross(a, b), _cross(a, left) // _cross(a, b)]
        else:
            fits = [_dot(left, a) // _dot(a, a) for a in self.free]
        for index, times in enumerate(fits):
            row -= times * self.free[index][0]
            col -= times * self.free[index][1]
        return row, col, (odd - sum(fits)) % self.period

    def bound(self, gap: State) -> int | None:
        """Return the least that a route over `gap` can cost, or None if there is no route."""
        arrivals = [(self._reduced(*gap), 0)]
        for (row, col, odd), label in self.labels.items():
            for leap, ticks in self.leaps.items():
                waste = label + self.scale * ticks - _dot(self.price, leap)
                arrivals.append((self._reduced(row - leap[0], col - leap[1], odd - 1), waste))
        # For each way in which a route can leave the labels or finish, a bound on its waste.
        wastes = [
            waste + max(_dot(extra, state) for extra in self.extras)
            for state, waste in arrivals
            if not self._is_covered(state, waste)
        ]
        if ARRIVED in self.labels:
            wastes.append(self.labels[ARRIVED])
        if not wastes:
            return None
        scaled = _dot(self.price, gap) + min(wastes)
        return int(-(-scaled // self.scale))  # rounded up

    def _is_covered(self, state: State, waste: int) -> bool:
        """Return whether a label allows for this waste, or else a fence rules the state out."""
        if state in self.labels and self.labels[state] <= waste:
            return True
        return any(_dot(fence, state) > 0 for fence in self.fences)


KINDS: dict[str, Callable[[Any, Certificate], Shown]] = {"prices": prices}
