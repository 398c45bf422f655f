"""Costs with more digits than a search can use, and how they are rounded for it.

A search always rounds down. What it shows of the least cost is then a true lower bound, and a
route's own cost is above its rounded cost by less than one unit for each move.
"""

from array import array
from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from math import floor, inf, log10
from typing import NamedTuple

from crossleap.limits import MAX_COST, MAX_TICKS
from crossleap.model.cost import TOLERANCE
from crossleap.model.units import GivenCosts, as_typed, packed

NUDGE = 1e-12
"""A cost this little below a whole unit counts as that unit, so that 0.3 ties with 0.1 + 0.2
whichever way floating point erred. It is far inside the tolerance."""
MOST_FLOAT_PLACES = 250
DIAGONAL = 1.5
"""More than √2, by which a move may multiply its cost."""


class Rounding(NamedTuple):
    """Keeps `places` decimals, and lowers every cost above `ceiling` to it."""

    places: int
    ceiling: float = MAX_COST

    def is_fine_for(self, cost: float, moves: int) -> bool:
        """Return whether a best route of this cost and length is within half of the tolerance."""
        loss = DIAGONAL * moves * 10.0**-self.places
        may_be_capped = self.ceiling < MAX_COST and cost >= self.ceiling
        return not may_be_capped and loss <= cost * TOLERANCE / 2

    def keeps(self, given: GivenCosts) -> bool:
        """Return whether it is fine for every route on these costs, however short."""
        import numpy as np

        costs = np.asarray(given, float)
        if costs.min() < 0 or costs.max() > self.ceiling:
            return False
        return bool(10.0**-self.places <= costs[costs > 0].min(initial=inf) * TOLERANCE / 2)


def finest(given: GivenCosts, most_units: float = MAX_COST, ceiling: float = MAX_COST) -> Rounding:
    """Return the rounding that keeps most digits with no cost above `most_units`."""
    import numpy as np

    costs = np.minimum(np.asarray(given, float), ceiling)
    tiny = 10.0**-MOST_FLOAT_PLACES
    room = min(most_units / (costs.max() + tiny), MAX_TICKS / 2 / (costs.sum() + tiny))
    return Rounding(max(0, min(MOST_FLOAT_PLACES, floor(log10(room)))), ceiling)


def rounded_units(given: GivenCosts, rounding: Rounding) -> "array[int]":
    """Return each cost as a whole number of the last decimal place that is kept."""
    import numpy as np

    units = np.minimum(np.asarray(given, float), rounding.ceiling) * float(10**rounding.places)
    nudge = np.minimum(0.5, units * NUDGE)
    return packed("q", np.floor(units + nudge))


def exact_units(given: Sequence[float | Decimal]) -> tuple[list[int], int]:
    """Return costs in Python's own integers with nothing lost, and their decimal places."""
    typed = {cost: as_typed(cost) for cost in set(given)}
    places = max([0, *(-int(cost.as_tuple().exponent) for cost in typed.values())])
    units = {cost: int(Fraction(exact) * 10**places) for cost, exact in typed.items()}
    return [units[cost] for cost in given], places
