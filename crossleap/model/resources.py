"""What a route uses up beside its cost, and the limits on that. Every amount is exact."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from crossleap.errors import InputError, plural, quote
from crossleap.model.cost import Cost, ExactCost, exactly
from crossleap.model.units import Naming, in_units

TIME = "time"
"""The resource that windows go by, if the graph has it."""


class Amounts(NamedTuple):
    """Numbers as whole units of 10^-`places`."""

    units: Sequence[int]
    places: int

    def listed(self) -> list[Cost]:
        return [exactly(units, 0, self.places) for units in self.units]


def amounts_of(values: Any, name: Naming) -> Amounts:
    """Return numbers from 0 with all of their digits."""
    units, places, given = in_units(values, name, least=0)
    if given is None:
        return Amounts(units, places)
    from crossleap.model.decimals import Repeating
    from crossleap.model.rounding import exact_units

    for index in (i for i, value in enumerate(given) if isinstance(value, Repeating)):
        raise InputError(f"{name(index)} is a fraction with no exact decimal form")
    return Amounts(*exact_units(given))


def amount(value: object, what: str) -> Cost:
    return amounts_of([value], lambda _: what).listed()[0]


def resources_of(given: Mapping[str, Any] | None, edges: int) -> dict[str, Amounts]:
    if not isinstance(given, Mapping | None):
        raise InputError(f'resources are a dict such as {{"fuel": [4, 7]}}, not {quote(given)}')
    resources = {}
    for name, values in (given or {}).items():
        if not isinstance(name, str) or not hasattr(values, "__len__") or len(values) != edges:
            raise InputError(
                f"the resource {quote(name)} needs a name, and {plural(edges, 'number')}: one for "
                "each edge"
            )
        resources[name] = _resource(name, values)
    return dict(sorted(resources.items()))


def _resource(name: str, values: Any) -> Amounts:
    numbers = values.to_numpy() if hasattr(values, "to_numpy") else values
    return amounts_of(numbers, lambda edge: f"the {quote(name)} of edge {edge + 1}")


def places_of(number: Cost) -> int:
    return number.places if isinstance(number, ExactCost) else 0


def units_within(number: Cost, places: int) -> int:
    """Return the most units of 10^-`places` that do not pass a number."""
    whole = number.whole if isinstance(number, ExactCost) else int(number)
    units: int = whole * 10**places // 10 ** places_of(number)
    return units
