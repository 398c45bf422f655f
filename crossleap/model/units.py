"""From the costs that a user gives to whole units of one decimal place."""

import operator
from array import array
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from crossleap.errors import InputError, quote
from crossleap.limits import MAX_COST, MAX_EXACT_PLACES, MAX_PLACES, MAX_TICKS
from crossleap.model.cost import Cost, exactly

if TYPE_CHECKING:
    from decimal import Decimal
    from numbers import Real

LARGEST_BYTE = 255
GivenCosts = Sequence["float | Decimal"]
"""A list, or a NumPy array of floats."""
Naming = Callable[[int], str]
"""Says whose cost stands at an index, as in "the cost of the edge from 1 to 2"."""


class Units(NamedTuple):
    """Costs as whole numbers of 10^-`places`."""

    values: "array[int]"
    places: int = 0
    given: "GivenCosts | None" = None
    """The costs as they were given, if some had more decimals than fit."""


def in_units(
    costs: Sequence[Any], name: Naming, *, narrow: bool = False, least: int = -MAX_COST
) -> Units:
    """Return a list or a NumPy array of costs in the largest unit that keeps them exact.

    With `narrow`, an array of whole costs that all fit a byte keeps to that.
    """
    if len(costs) == 0:
        return Units(array("q"))
    if (masked := first_masked(costs)) is not None:
        raise InputError(f"{name(masked)} is masked; give it a number, or leave it out")
    if getattr(getattr(costs, "dtype", None), "kind", "O") in "iuf":
        return _of_array(costs, name, narrow, least)
    if set(map(type, costs)) == {int}:
        _require_in_range(costs, min(costs), max(costs), name, least)
        return Units(array("q", costs))
    return _of_decimals(
        [_decimal(cost, index, name) for index, cost in enumerate(costs)], name, least
    )


def first_masked(values: Any) -> int | None:
    """Return the flat index of an array's first masked entry. `np.asarray` would drop the mask."""
    mask = getattr(values, "recordmask", None)
    return int(mask.argmax()) if mask is not None and mask.any() else None


def _require_in_range(costs: Sequence[Any], low: Any, high: Any, name: Naming, least: int) -> None:
    if not least <= low <= high <= MAX_COST:  # NaN fails this too
        index = next(i for i, cost in enumerate(costs) if not least <= cost <= MAX_COST)
        raise InputError(
            f"{name(index)} must be from {least:,} to {MAX_COST:,}, not {costs[index]}"
        )


def _decimal(cost: Any, index: int, name: Naming) -> "Decimal":
    from decimal import Decimal
    from numbers import Rational, Real

    from crossleap.model.decimals import of_ratio

    if isinstance(cost, bool) or not isinstance(cost, Real | Decimal):
        raise InputError(f"{name(index)} must be a number, not {quote(cost)}")
    if hasattr(cost, "__index__"):
        return Decimal(operator.index(cost))
    if isinstance(cost, Rational):
        return of_ratio(int(cost.numerator), int(cost.denominator))
    if (exact := as_typed(cost)).is_nan():
        raise InputError(f"{name(index)} must be a number, not NaN")
    return exact


def as_typed(cost: "float | Decimal | Real") -> "Decimal":
    """Return a cost as the decimal that is printed for it: the float 0.1 is one tenth."""
    from decimal import Decimal

    return cost if isinstance(cost, Decimal) else Decimal(str(cost))


def exact_cost(cost: "float | Decimal") -> Cost:
    """Return a given cost in the type that results have."""
    _, digits, exponent = as_typed(cost).as_tuple()
    units = int("".join(map(str, digits))) * 10 ** max(0, int(exponent))
    return exactly(-units if cost < 0 else units, 0, max(0, -int(exponent)))


def unit_values(units: Sequence[int], places: int) -> GivenCosts:
    """Return the costs that some units stand for."""
    if (
        max(map(abs, units), default=0) <= MAX_COST and places <= MAX_PLACES
    ):  # a float then prints as each
        import numpy as np

        floats: GivenCosts = np.asarray(units) / 10.0**places
        return floats
    return [as_typed(exactly(unit, 0, places)) for unit in units]


def _places_that_fit(most: float, total: float) -> int:
    """Return how many decimals leave each cost within MAX_COST units, and their sum in 64 bits."""
    places = MAX_PLACES
    while places and (most * 10**places > MAX_COST or total * 10**places > MAX_TICKS / 2):
        places -= 1
    return places


def _of_decimals(costs: "list[Decimal]", name: Naming, least: int) -> Units:
    from crossleap.model.decimals import exact_arithmetic, places_of

    _require_in_range(costs, min(costs), max(costs), name, least)
    finest = max(set(costs), key=places_of)
    if (needed := places_of(finest)) > MAX_EXACT_PLACES:
        raise InputError(f"{name(costs.index(finest))} has over {MAX_EXACT_PLACES:,} decimals")
    with exact_arithmetic():
        sizes = list(map(abs, costs))
        places = min(needed, _places_that_fit(float(max(sizes)), float(sum(sizes))))
        values = array("q", [round(cost.scaleb(places)) for cost in costs])
    return Units(values, places, costs if places < needed else None)


def _of_array(costs: Any, name: Naming, narrow: bool, least: int) -> Units:
    import numpy as np

    _require_in_range(costs, costs.min(), most := costs.max(), name, least)
    if costs.dtype.kind != "f":
        return Units(packed("B" if narrow and most <= LARGEST_BYTE else "q", costs))
    wide: Any = np.asarray(costs, np.float64)
    most_places = _places_that_fit(float(abs(wide).max()), float(abs(wide).sum()))

    def is_exact(part: slice, places: int) -> bool:
        restored = np.rint(wide[part] * 10.0**places) / 10.0**places
        return bool((restored.astype(costs.dtype, copy=False) == costs[part]).all())

    for places in range(most_places + 1):
        # A few costs mostly show that these places are too few, which spares a pass over all.
        if is_exact(slice(100), places) and is_exact(slice(None), places):
            return Units(packed("q", np.rint(wide * 10.0**places)), places)
    return Units(packed("q", np.rint(wide * 10.0**most_places)), most_places, wide.copy())


def packed(typecode: str, numbers: Any) -> "array[int]":
    """Return a copy of a NumPy array as an `array.array`, which can be used without NumPy."""
    import numpy as np

    copy = array(typecode)
    copy.frombytes(np.ascontiguousarray(numbers, typecode).view(np.uint8).data)
    return copy
