"""Hold each claim of a result against the case, and against what its certificate shows."""

from collections.abc import Iterator
from copy import copy
from fractions import Fraction
from itertools import pairwise
from math import inf
from typing import NamedTuple

from . import routes
from .certificates import examine
from .errors import FalseClaimError, Json, expect, listed, require, whole_numbers
from .exact import Number, Surd, is_float_of, is_near, is_number, text_of
from .problem import Problem
from .routes import Length
from .shown import Shown
from .units import tolerance_of

PROVED, FALSE, UNPROVED, SILENT = "proved", "false", "not proved", "no claim"

_CLAIMS = {
    "found": {
        "moves",
        "path",
        "leaps",
        "cost",
        "cost_exact",
        "count",
        "bound",
        "paths",
        "edges",
        "times",
    },
    "unknown": {"moves", "path", "cost", "cost_exact", "bound", "edges", "times"},
    "none": {"count"},
    "unbounded": {"cycle"},
    "unsupported": set(),
    "error": set(),
}
"""The keys that may stand beside each status."""

_MORE_CLAIMS = {"k-shortest": {"costs"}, "distances": {"table", "distances"}}
_ALL_CLAIMS = set[str]().union(*_CLAIMS.values(), *_MORE_CLAIMS.values())
_REMARKS = {
    *("version", "status", "certificate", "cost_places", "tolerance", "evidence", "unchecked"),
    *("backend", "seconds", "reason", "presolved", "notes", "name", "case", "graph", "query"),
}
MOST_PLACES = 2_000


class Verdict(NamedTuple):
    """What became of one result."""

    word: str
    why: str


def judge(problem: Problem, result: Json) -> Verdict:
    expect(isinstance(result, dict), "a result is a JSON object")
    expect(result.get("version", 1) == 1, "its version is unknown")
    expect(result.get("status") in list(_CLAIMS), "it has no known status")
    claims = {key: value for key, value in result.items() if value is not None}
    if claims["status"] not in ("found", "none", "unbounded") and _ALL_CLAIMS.isdisjoint(claims):
        return Verdict(SILENT, f"its status is {claims['status']}")
    if "count" in claims and problem.kind != "k-shortest":
        problem = copy(problem)
        problem.counts = True
    try:
        trial = _Trial(problem, claims)
        doubts = list(trial.doubts())
    except FalseClaimError as error:
        return Verdict(FALSE, str(error))
    if doubts and "certificate" in claims and claims.get("evidence") == "proof":
        return Verdict(FALSE, f"it is marked as proved, and nothing shows {doubts[0]}")
    doubts += [f"its key {key!r}" for key in sorted(claims.keys() - _ALL_CLAIMS - _REMARKS)]
    if doubts:
        return Verdict(UNPROVED, f"nothing shows {' or '.join(doubts)}")
    return Verdict(PROVED, trial.conclusion)


class _Trial:
    """One result on trial. A false claim raises an error, and one without proof is a doubt."""

    def __init__(self, problem: Problem, claims: Json) -> None:
        self.problem, self.claims, self.status = problem, claims, claims["status"]
        allowed = _CLAIMS[self.status]
        if self.status == "found":
            allowed = allowed | _MORE_CLAIMS.get(problem.kind, set())
        stray = sorted(_ALL_CLAIMS.intersection(claims) - allowed)
        require(not stray, f"it says {self.status}, and gives {stray}")
        self.tolerance = tolerance_of(problem)
        self._has_whole_costs = all(cost.denominator == 1 for cost in problem.costs)
        self.shown, self.conclusion = Shown(), ""
        if "certificate" in claims:
            try:
                self.shown = examine(problem, claims["certificate"])
            except FalseClaimError as error:
                raise FalseClaimError(f"its certificate fails: {error}") from None
            if claims["certificate"].get("rounding") == "none":
                self.tolerance = 0

    def doubts(self) -> Iterator[str]:
        require(self.shown.least != inf or self.status == "none", "there is no route")
        require(not self.shown.cycle or self.status == "unbounded", "there is no best route")
        if self.status == "none":
            yield from self._of_none()
        elif self.status == "unbounded":
            yield from self._of_unbounded()
        elif self.problem.kind == "distances":
            yield from self._of_table()
        else:
            yield from self._of_route()

    def _of_none(self) -> Iterator[str]:
        require(self.claims.get("count", 0) == 0, "it says none, and counts some")
        require(not self.shown.is_met or self.shown.least == inf, "its labels show a route")
        self.conclusion = "there is no route"
        if self.shown.least != inf:
            yield "that there is no route"

    def _of_unbounded(self) -> Iterator[str]:
        require(self.shown.least == -inf, "its certificate shows a bound")
        if "cycle" in self.claims:
            cycle = routes.read_route(self.problem, self.claims["cycle"])
            routes.check_improving(self.problem, cycle)
            require(self.shown.cycle in (None, cycle), "its certificate has another cycle")
        self.conclusion = "a cycle improves a route without end"
        if not self.shown.cycle:
            yield "that there is no best route"

    def _stands_for(self, written: Json, number: Number) -> bool:
        """Return whether a number in the result is this cost."""
        if not is_number(written) or number in (inf, -inf):
            return False
        if self.tolerance and self.problem.kind != "distances":
            return is_near(written, number, self.tolerance)
        if self._has_whole_costs and not isinstance(number, Surd):
            return bool(written == number)
        return is_float_of(written, number)

    def _of_table(self) -> Iterator[str]:
        given = _ALL_CLAIMS.intersection(self.claims)
        require(given and given <= _MORE_CLAIMS["distances"], "it is not just a table")
        if self.shown.table is None:
            yield "the table"
            return
        for key in sorted(given):
            entries = self._entries(key)
            require(len(entries) == len(self.shown.table), "its table has the wrong size")
            for entry, due in zip(entries, self.shown.table, strict=True):
                is_right = entry == due or self._stands_for(entry, due)
                require(is_right, f"its table has {entry} for {text_of(due)}")
        self.conclusion = f"all {len(self.shown.table)} entries hold{self._margin()}"

    def _entries(self, key: str) -> list[Json]:
        """A `table` has a list for each start. `distances` has the board's shape, and -1."""
        problem, table = self.problem, listed(self.claims[key], "its table")
        if key == "distances":
            require(min(problem.costs, default=0) >= 0, "-1 could be a cost")
            return [inf if entry == -1 else entry for entry in problem.flattened(table)]
        if not problem.pairs:
            widths = {len(listed(row, "a row of its table")) for row in table}
            require(widths == {len(problem.ground.places)}, "its table has the wrong size")
            table = [entry for row in table for entry in row]
        return [inf if entry is None else -inf if entry == "-inf" else entry for entry in table]

    def _margin(self) -> str:
        return ", to one part in 10^9" if self.tolerance else ""

    def _of_route(self) -> Iterator[str]:
        problem, claims = self.problem, self.claims
        length = self._length_of_its_route()
        if length:
            require(claims.get("moves", length.moves) == length.moves, "it miscounts its moves")
            cost = length.cost
        elif self.shown.is_met:
            cost = self.shown.least * problem.sign
            yield from self._of_moves_alone(cost)
        else:
            yield "that there is a route"
            return
        self._check_cost(cost)
        self.conclusion = "the route does what was asked"
        if problem.kind == "k-shortest":
            yield from self._of_list(cost)
            return
        self._check_further_paths(cost)
        yield from self._of_bound()
        yield from self._of_count()
        if problem.objective:
            yield from self._of_optimum(cost)
        elif "cost" in claims:
            yield "its cost, which plays no part"

    def _length_of_its_route(self) -> Length | None:
        problem, claims, length = self.problem, self.claims, None
        if "leaps" in claims:
            length = routes.length_of_leaps(problem, routes.tally_of_leaps(claims["leaps"]))
        paths = [claims["path"]] if "path" in claims else listed(claims.get("paths", []), "paths")
        if not paths:
            require(
                claims.keys().isdisjoint(("edges", "times")), "it has edges or times, and no path"
            )
            return length
        route = routes.read_route(problem, paths[0])
        if length:
            is_same = routes.tally_of_route(route) == routes.tally_of_leaps(claims["leaps"])
            require(is_same, "its leaps are not those of its path")
        length = routes.length_of_route(problem, route, claims.get("edges"))
        if "times" in claims:
            said = listed(claims["times"], "its times")
            fit = len(said) == len(length.times) and all(map(is_number, said))
            require(fit and all(map(is_float_of, said, length.times)), "its times are wrong")
        return length

    def _of_moves_alone(self, cost: Number) -> Iterator[str]:
        problem = self.problem
        is_plain = not problem.costs and all(step.factor == 1 for step in problem.ground.steps)
        if "moves" in self.claims and is_plain and not problem.is_bottleneck:
            require(self.claims["moves"] == cost, f"the fewest moves are {text_of(cost)}")
        elif "moves" in self.claims:
            yield "its moves"

    def _check_cost(self, cost: Number) -> None:
        wrong = f"its cost is {text_of(cost)}, and it says another"
        if "cost" in self.claims and self.problem.objective:
            require(self._stands_for(self.claims["cost"], cost), wrong)
        if "cost_exact" in self.claims:
            plain, roots = whole_numbers(self.claims["cost_exact"], "its exact cost", 2)
            places = self.claims.get("cost_places", 0)
            require(type(places) is int and 0 <= places <= MOST_PLACES, "its places are no count")
            said = Surd(plain, roots) * Fraction(1, 10**places)
            require(is_near(said, cost, self.tolerance), wrong)

    def _of_optimum(self, cost: Number) -> Iterator[str]:
        least, signed = self.shown.least, cost * self.problem.sign
        is_best = least != -inf and (signed <= least or is_near(least, signed, self.tolerance))
        if self.problem.is_bottleneck:  # the route with no move is the best, whatever others cost
            is_best = signed == least
        best = text_of(least * self.problem.sign)
        require(is_best or not self.shown.is_met, f"its own labels show that the best is {best}")
        gap = "" if signed == least else f", and none beats {best}"
        self.conclusion = f"the best route has the length {text_of(cost)}{gap}"
        if not is_best:
            yield "that the route is the best" + ("" if least == -inf else gap)

    def _of_bound(self) -> Iterator[str]:
        if "bound" in self.claims:
            bound, least = self.claims["bound"], self.shown.least
            require(is_number(bound), "its bound is no number")
            signed = bound * self.problem.sign
            if not (signed <= least or self._stands_for(signed, least)):
                require(least == -inf, f"its certificate shows only the bound {text_of(least)}")
                yield "its bound"

    def _of_count(self) -> Iterator[str]:
        if self.problem.counts and self.status == "found":
            count = self.claims.get("count")
            require(type(count) is int and count > 0, "it lacks the count that was asked for")
            require(self.shown.count in (None, count), f"the count is {self.shown.count}")
            if self.shown.count is None:
                yield "its count"

    def _listed_routes(self) -> list[Length]:
        given = listed(self.claims.get("paths", []), "its paths")
        paths = [routes.read_route(self.problem, path) for path in given]
        require(len(set(map(tuple, paths))) == len(paths), "it lists a route twice")
        return [routes.length_of_route(self.problem, path) for path in paths]

    def _check_further_paths(self, cost: Number) -> None:
        lengths, count = self._listed_routes(), self.claims.get("count")
        require(type(count) is not int or len(lengths) <= count, "it lists more than it counts")
        if self.problem.objective:
            require(all(x.cost == cost for x in lengths), "it lists routes of different lengths")

    def _of_list(self, first: Number) -> Iterator[str]:
        costs = [length.cost for length in self._listed_routes()]
        require(0 < len(costs) <= self.problem.k, "it must list from 1 to k routes")
        require(costs[0] == first, "its path is not the first of its paths")
        require(all(a <= b for a, b in pairwise(costs)), "its routes are out of order")
        if "costs" in self.claims:
            said = listed(self.claims["costs"], "its costs")
            is_right = len(said) == len(costs) and all(map(self._stands_for, said, costs))
            require(is_right, "its costs are not those of its routes")
        self.conclusion = f"these are the {len(costs)} shortest walks"
        if self.shown.walks != costs:
            yield "that no other route belongs in the list"
        yield from (f"its {key}" for key in ("count", "bound") if key in self.claims)
