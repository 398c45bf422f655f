"""Costs that add up and compare exactly: whole numbers, decimals, and sums with √2."""

from copy import copy
from dataclasses import dataclass
from fractions import Fraction
from math import isqrt, ulp
from typing import Any, Self

SHOWN_PLACES = 5
"""How many decimals of a sum with √2 are printed."""
_GUARD_BITS = 200
"""√2 is taken to this many binary places, so that a sum rounds to the nearest float."""
_FEWEST_PLACES = 2
TOLERANCE = 1e-9
"""Where a search has to round, its answer is the best to this share of itself. It is also the
most that adding up a route's costs in floating point may lose."""
LEAST_SUMMING_ERROR = 1e-13
"""A share of the sum that floating point loses however many decimals the costs have."""
LARGEST_SUMMING_ERROR = 1e-6


class ExactCost(float):
    """(`whole` + `roots`·√2) / 10^`places`. It is a float, but two of them compare exactly."""

    whole: int
    roots: int
    places: int
    tolerance = 0.0
    """The share of itself by which another cost may differ and still match it."""

    @classmethod
    def _of(cls, whole: int, roots: int, places: int) -> Self:
        scaled = (whole << _GUARD_BITS) + _times_root_two(roots << _GUARD_BITS)
        self = float.__new__(cls, scaled / (10**places << _GUARD_BITS))
        self.whole, self.roots, self.places = whole, roots, places
        return self

    def _above(self, other: Any) -> Any:
        """Return a number with the sign of the difference."""
        if isinstance(other, ExactCost):
            whole, roots, divisor = other.whole, other.roots, 10**other.places
        elif isinstance(other, float) or not hasattr(other, "as_integer_ratio"):
            return float(self) - other
        else:  # an int, a Decimal or a Fraction
            whole, divisor = other.as_integer_ratio()
            roots = 0
        wholes_apart = self.whole * divisor - whole * 10**self.places
        roots_apart = self.roots * divisor - roots * 10**self.places
        return wholes_apart * abs(wholes_apart) + 2 * roots_apart * abs(roots_apart)

    def __eq__(self, other: object) -> bool:
        if not hasattr(other, "as_integer_ratio"):
            return NotImplemented
        return bool(self._above(other) == 0)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __lt__(self, other: float) -> bool:
        return bool(self._above(other) < 0)

    def __le__(self, other: float) -> bool:
        return bool(self._above(other) <= 0)

    def __gt__(self, other: float) -> bool:
        return bool(self._above(other) > 0)

    def __ge__(self, other: float) -> bool:
        return bool(self._above(other) >= 0)

    __hash__ = float.__hash__


class RootSum(ExactCost):
    """A cost with √2 in it: a float that compares exactly.

    Args:
        whole: The part without √2.
        roots: How many times √2 is added.
        places: Both parts are divided by 10 to this power.

    >>> RootSum(2, 1), round(RootSum(2, 1), 3), RootSum(0, 10**18) < RootSum(1, 10**18)
    (2 + 1√2, 3.414, True)
    """

    def __new__(cls, whole: int, roots: int, places: int = 0) -> Self:
        return cls._of(whole, roots, places)

    def __getnewargs__(self) -> tuple[int, int, int]:  # type: ignore[override]
        return self.whole, self.roots, self.places

    def __repr__(self) -> str:
        whole, roots = (decimal_text(part, self.places) for part in (self.whole, self.roots))
        return f"{whole} + {roots}√2"


class DecimalCost(ExactCost):
    """A cost with decimals: a float that prints and compares exactly.

    Args:
        units: The cost as a whole number of its last decimal place.
        places: How many decimal places that is.

    >>> DecimalCost(30, 2), DecimalCost(30, 2) == 0.3
    (0.3, True)
    """

    def __new__(cls, units: int, places: int) -> Self:
        return cls._of(units, 0, places)

    def __getnewargs__(self) -> tuple[int, int]:  # type: ignore[override]
        return self.whole, self.places

    def __repr__(self) -> str:
        return decimal_text(self.whole, self.places)


Cost = int | float


def _times_root_two(number: int) -> int:
    """Return `number`·√2, rounded toward 0."""
    size = isqrt(2 * number * number)
    return size if number >= 0 else -size


def decimal_text(units: int, places: int) -> str:
    """Return `units` / 10^`places` in full, with no 0 at the end of its decimals."""
    before, after = divmod(abs(units), 10**places)
    sign = "-" if units < 0 else ""
    return f"{sign}{before}.{after:0{places}}".rstrip("0").removesuffix(".")


def exactly(whole: int, roots: int = 0, places: int = 0) -> Cost:
    """Return (`whole` + `roots`·√2) / 10^`places` in the plainest type that holds it."""
    if roots:
        return RootSum(whole, roots, places)
    return DecimalCost(whole, places) if places else whole


def with_tolerance(cost: Cost) -> Cost:
    """Return the same cost, marked as one from a search that had to round."""
    if isinstance(cost, ExactCost):
        marked = copy(cost)
    else:
        whole, divisor = cost.as_integer_ratio()
        places = 0 if divisor == 1 else _places_shown(cost)
        marked = DecimalCost(round(Fraction(whole, divisor) * 10**places), places)
    marked.tolerance = TOLERANCE
    return marked


def tolerance_of(cost: Cost | None) -> float:
    return cost.tolerance if isinstance(cost, ExactCost) else 0.0


@dataclass(frozen=True)
class Scale:
    """Searches and labels count whole ticks: `one` for a unit of cost, and `root` for √2 units.

    A unit is 1, or where costs have decimals, the last of their `places`.
    """

    one: int = 1
    root: int = 1
    places: int = 0

    @classmethod
    def for_roots(cls, most: int, places: int = 0) -> "Scale":
        """Return the least under which sums with up to `most` times √2 keep their exact order.

        `root / one` is a convergent of √2, so no fraction with a smaller denominator lies between
        the two. Stored certificates depend on this choice.
        """
        one, root = 2, 3
        while one <= most:
            one, root = one + root, 2 * one + root
        return cls(one, root, places)

    def parts(self, ticks: Any) -> tuple[Any, Any]:
        """Return the units without √2 and with it that make up `ticks`: a number or an array."""
        # root² = 2·one² ± 1, so root is its own inverse modulo one, but for that sign.
        sign = self.root**2 - 2 * self.one**2
        roots = ticks % self.one * (self.root % self.one) * sign % self.one
        return (ticks - roots * self.root) // self.one, roots

    def cost(self, ticks: int) -> Cost:
        """Return the cost that `ticks` stand for."""
        if self.one == 1:
            return exactly(ticks, 0, self.places)
        return exactly(*self.parts(ticks), self.places)


def rounded_text(cost: Cost) -> str:
    """Return a cost as one number. One with √2 is rounded, and every digit shown is right."""
    if not isinstance(cost, RootSum):
        return str(cost)
    shift = 10 ** (SHOWN_PLACES + 1)
    tenths = (cost.whole * shift + _times_root_two(cost.roots * shift)) // 10**cost.places
    before, after = divmod((abs(tenths) + 5) // 10, 10**SHOWN_PLACES)
    return f"{'-' if tenths < 0 else ''}{before}.{after:0{SHOWN_PLACES}}"


def cost_text(cost: Cost) -> str:
    """Return a cost as messages show it: one with √2 both rounded and exactly."""
    return f"{rounded_text(cost)} ({cost!r})" if isinstance(cost, RootSum) else str(cost)


def _places_shown(number: float) -> int:
    mantissa, _, exponent = repr(float(number)).partition("e")
    return max(0, len(mantissa.partition(".")[2].rstrip("0")) - int(exponent or 0))


def matches(claimed: Cost, cost: Cost) -> bool:
    """Return whether a claimed cost is `cost`.

    A float cannot hold every cost, so it may be off by what floating point loses. No decimal
    holds √2, so there it may also be rounded to the decimals that it shows, two or more.
    """
    tolerance = max(tolerance_of(claimed), tolerance_of(cost))
    margin = tolerance * abs(cost) if tolerance else 0
    if margin and cost - margin <= claimed <= cost + margin:
        return True
    if not isinstance(cost, ExactCost) or isinstance(claimed, ExactCost | int):
        return claimed == cost
    size = abs(cost)
    allowed = max(ulp(cost), min(TOLERANCE * size, LARGEST_SUMMING_ERROR))
    if not cost.roots:  # never so much that a float could have held a nearer decimal
        allowed = min(allowed, max(0.5 * 10.0**-cost.places, LEAST_SUMMING_ERROR * size))
    elif places := _places_shown(claimed):
        allowed = max(allowed, 0.5 * 10.0 ** -max(_FEWEST_PLACES, places))
    return abs(float(cost) - claimed) <= allowed


def matches_published(expected: Cost, cost: Cost) -> bool:
    """Return whether a case's known cost is `cost`.

    MovingAI's lengths have six significant digits or eight decimals, and were added up in single
    precision. This allowance is for them, and never for what an answer claims.
    """
    if not isinstance(cost, RootSum) or isinstance(expected, ExactCost):
        return matches(expected, cost)
    share = 5e-6 if _places_shown(expected) < 7 else 1e-7
    return matches(expected, cost) or abs(float(cost) - expected) <= share * cost


def rounds_to(cost: Cost, claimed: Cost) -> bool:
    """Return whether `claimed` is the cost as people report it, with fewer decimals."""
    places = 0 if isinstance(claimed, int) else _places_shown(claimed)
    margin = 0.5 * 10.0**-places * (1 + TOLERANCE)
    return matches(claimed, cost) or cost - margin <= claimed <= cost + margin
