"""When a gap is allowed, and which numbers a certificate's whole labels stand for.

Only `tolerance_of` is part of any argument. A wrong unit gives wrong labels, and those are caught
when they are held against the costs.
"""

from fractions import Fraction

from .errors import Json, require
from .exact import Number, Rational, Surd, decimal_places, is_number
from .problem import Problem

TOLERANCE = Fraction(1, 10**9)

MOST_PLACES, MOST_UNITS, MOST_UNITS_IN_ALL = 18, 10**15, 2**60
"""What a search in 64 bits holds: decimals; units in one cost; and units in all the costs."""

MOST_UNITS_IN_A_TOUR = 2**55
"""What it holds of the dearest move times the square of a tour's points."""

MOST_ROUNDED_PLACES, LARGEST_BYTE, ENDLESS_SPAN = 250, 255, 4 * 10**30


def _places_of(costs: list[Rational]) -> int:
    return max(map(decimal_places, set(costs)), default=0)


def _fit(costs: list[Rational], places: int) -> bool:
    units = [abs(cost) * 10**places for cost in costs]
    return places <= MOST_PLACES and max(units) <= MOST_UNITS and sum(units) <= MOST_UNITS_IN_ALL


def _had_to_round(problem: Problem) -> bool:
    places, ground = _places_of(problem.costs), problem.ground
    if not places:
        return False
    if not _fit(problem.costs, places):
        return True
    if problem.kind != "tour":
        return False
    points = len(ground.nodes) + 1
    if ground.is_graph:
        weight = max(problem.costs) * (2 * points if ground.is_one_way else points) ** 2
    else:
        weight = _all_costs(problem) * len(ground.places) * (2 * points) ** 2
    return bool(weight * 10**places > MOST_UNITS_IN_A_TOUR)


def _all_costs(problem: Problem) -> Rational:
    landings = sum(problem.ground.landing.values()) or len(problem.ground.places)
    return landings + sum(max(toll, -toll) for toll in problem.ground.edge_costs)


def tolerance_of(problem: Problem) -> Rational:
    """Return the share of its cost by which a route may miss the best: 0, or one part in 10⁹."""
    takes_a_gap = (
        problem.kind in ("path", "distances", "tour", "simple-path") and not problem.has_limits
    )
    if takes_a_gap and _had_to_round(problem) and min(problem.costs) >= 0:
        return TOLERANCE
    return 0


class Units:
    """Labels count ticks. `one` of them make the last decimal place, and `root` make √2 such."""

    def __init__(self, problem: Problem, certificate: Json) -> None:
        rounding = certificate.get("rounding")
        self.tolerance = 0 if rounding == "none" else tolerance_of(problem)
        self.places = _places_of(problem.costs)
        ceiling: Rational = MOST_UNITS
        if rounding not in (None, "none"):
            require(self.tolerance, "it rounds costs that need no rounding")
            self.places, ceiling = _read_rounding(rounding)
        elif rounding is None and problem.costs and not _fit(problem.costs, self.places):
            self.places = _places_that_fit(problem.costs)
        self.one = self.root = 1
        if problem.objective and any(step.factor != 1 for step in problem.ground.steps):
            most = self._most_roots(problem, ceiling, has_table=rounding is not None)
            self.one, self.root = 2, 3
            while self.one <= most:  # root / one is a convergent of √2
                self.one, self.root = self.one + self.root, 2 * self.one + self.root

    def _most_roots(self, problem: Problem, ceiling: Rational, has_table: bool) -> Rational:
        """Return the bound that crossleap takes for how often a label adds √2."""
        ground, unit = problem.ground, 10**self.places
        if ground.is_endless:
            return ENDLESS_SPAN
        landings = [min(ground.landing.get(place, 1), ceiling) * unit for place in ground.places]
        if (has_table or ground.landing) and max(landings) < LARGEST_BYTE + 1:
            landings = [LARGEST_BYTE] * len(landings)
        tolls = [abs(min(toll, ceiling)) * unit for toll in ground.edge_costs]
        laps = 2 * problem.k + 1 if problem.walks else 1
        total: Rational = sum(map(int, landings + tolls))
        return total * laps

    def number(self, ticks: int) -> Number:
        """Return the cost that a label stands for."""
        roots = ticks * pow(self.root, -1, self.one) % self.one
        plain = (ticks - roots * self.root) // self.one
        unit = Fraction(1, 10**self.places) if self.places else 1
        return (Surd(plain, roots) if roots else plain) * unit


def _read_rounding(rounding: Json) -> tuple[int, Rational]:
    message = "its rounding is not a number of places and a ceiling"
    require(isinstance(rounding, list) and len(rounding) == 2, message)
    places, ceiling = rounding
    require(type(places) is int and 0 <= places <= MOST_ROUNDED_PLACES, message)
    require(is_number(ceiling) and 0 < ceiling <= MOST_UNITS, message)
    return places, ceiling


def _places_that_fit(costs: list[Rational]) -> int:
    """Return the places of a stored certificate that rounded floats without saying so."""
    places = _places_of([Fraction(repr(float(cost))) for cost in costs])
    while places and not _fit(costs, places):
        places -= 1
    return places
