"""Costs become whole units with nothing lost, or else are rounded down by a known amount."""

from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest

from crossleap import InputError
from crossleap.limits import MAX_COST, MAX_PLACES, MAX_TICKS
from crossleap.model.cost import TOLERANCE
from crossleap.model.rounding import (
    Rounding,
    exact_units,
    finest,
    rounded_units,
)
from crossleap.model.units import as_typed, exact_cost, in_units, unit_values

each_form = pytest.mark.parametrize("form", [list, np.array])


@each_form
@pytest.mark.parametrize(
    ("costs", "units", "places"),
    [
        ([2.0, 30.0], [2, 30], 0),
        ([0.1, -2.25], [10, -225], 2),
        ([1.0] * 200 + [0.125], [1000] * 200 + [125], 3),
        ([1e14, 0.5], [10**15, 5], 1),
    ],
)
def test_the_unit_is_the_largest_that_is_exact(costs, units, places, form):
    found = in_units(form(costs), str)
    assert (list(found.values), found.places, found.given) == (units, places, None)


@each_form
@pytest.mark.parametrize(
    ("costs", "places"),
    [
        ([0.125, 1e13], 2),
        ([0.125, 1e14], 1),
        ([0.1255] + [1e12] * (MAX_TICKS // 2 // 10**15), 3),
        ([0.1255] + [1e12] * (MAX_TICKS // 2 // 10**15 + 1), 2),
    ],
)
def test_costs_that_do_not_fit_are_kept_beside_their_units(costs, places, form):
    found = in_units(form(costs), str)
    assert (found.places, list(map(float, found.given))) == (places, costs)
    assert found.values[-1] == costs[-1] * 10**places


def test_other_kinds_of_number():
    assert list(in_units([Fraction(3, 4), Decimal("0.5")], str).values) == [75, 50]
    codes = [in_units(np.array([most]), str, narrow=True).values.typecode for most in (255, 256)]
    assert codes == ["B", "q"]
    for junk in (True, "7"):
        with pytest.raises(InputError, match="1 must be a number"):
            in_units([0.5, junk], str)


@pytest.mark.parametrize("cost", [-2.5, 0.1, 3e3, Decimal("3E+3"), Decimal("-7")])
def test_a_cost_keeps_its_value(cost):
    assert exact_cost(cost) == cost


@pytest.mark.parametrize(
    ("units", "places"),
    [([125, -3], 3), ([MAX_COST], MAX_PLACES), ([10**18 + 1], 2), ([3], 30)],
)
def test_units_give_back_their_costs(units, places):
    costs = unit_values(units, places)
    assert list(map(as_typed, costs)) == [Decimal(unit).scaleb(-places) for unit in units]
    assert isinstance(costs, np.ndarray) == (max(units) <= MAX_COST and places <= MAX_PLACES)


def test_exact_units_lose_nothing():
    assert exact_units([1e-20, 3.0]) == ([1, 3 * 10**20], 20)
    assert exact_units([Decimal(3)]) == ([3], 0)


def test_rounding_goes_one_way_but_for_the_error_of_floats():
    costs, rounding = [0.1 + 0.2, 0.7 - 0.4, 0.36, 0.31, 9.0], Rounding(1, ceiling=5)
    assert list(rounded_units(costs, rounding)) == [3, 3, 3, 3, 50]
    assert list(rounded_units([1e14], Rounding(1))) == [10**15]


@pytest.mark.parametrize(
    ("costs", "most_units", "places"),
    [
        ([2.5, 0.1], 1000, 2),
        ([5000.0], 1000, 0),
        ([0.0], MAX_COST, 250),
        ([0.9] * 1200, MAX_COST, 15),
        ([0.9] * 1300, MAX_COST, 14),
    ],
)
def test_the_finest_rounding_fits_each_cost_and_their_sum(costs, most_units, places):
    assert finest(costs, most_units).places == places


def test_a_rounding_is_fine_only_within_half_of_the_tolerance():
    rounding, least = Rounding(9, ceiling=100), 2 * 1.5 * 10 * 1e-9 / TOLERANCE
    assert rounding.is_fine_for(1.01 * least, moves=10)
    assert not rounding.is_fine_for(0.99 * least, moves=10)
    assert not rounding.is_fine_for(100, moves=1)


@pytest.mark.parametrize(
    ("costs", "is_fine"),
    [
        ([0, 0.21, 5], True),
        ([0, 0.19, 5], False),
        ([-1, 2], False),
        ([1, 6], False),
    ],
)
def test_a_rounding_is_fine_throughout_if_it_is_for_the_least_cost(costs, is_fine):
    assert Rounding(10, ceiling=5).keeps(costs) == is_fine


def test_the_cost_that_is_out_of_range_is_named():
    assert list(in_units([0, MAX_COST], str, least=0).values) == [0, MAX_COST]
    with pytest.raises(InputError, match=r"^2 must be from 0"):
        in_units([0, MAX_COST, -1], str, least=0)
