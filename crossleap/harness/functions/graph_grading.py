"""Grade what a function returns for a graph: a route, a length, several routes or a table."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from itertools import islice, pairwise
from math import inf, isclose
from typing import Any

from crossleap.api import solve
from crossleap.engine.proving import without_count
from crossleap.errors import plural
from crossleap.harness.functions.calling import says_no_route
from crossleap.harness.functions.graph_cases import GraphCase
from crossleap.harness.functions.values import (
    MOST_ITEMS,
    MalformedError,
    Nodes,
    distance,
    is_number,
)
from crossleap.harness.grading import Grade, Terms, grade_answer
from crossleap.model import Answer, Distances, Problem, Result, ShortestPath
from crossleap.model.cost import TOLERANCE, cost_text
from crossleap.process.ending import Ending

OK = Grade("ok")
UNTESTED = Grade("declined")
"""For a call whose right answer could not be found."""
MOST_STEPS = 100_000
"""For listing the shortest paths, where a cycle that costs nothing may make many dead ends."""
_SAYS_CYCLE = re.compile(r"(?i)unbounded|negative|cycle")


class TooManyPathsError(Exception):
    """The shortest paths cannot be listed in reasonable time."""


def shortest_simple_paths(case: GraphCase) -> Iterator[list[int]]:
    """Yield the shortest paths that repeat no node, by the arcs that a proved table makes tight."""
    start, goal = case.ends
    table = solve(Distances(case.ground, starts=[start])).table
    assert table is not None
    far, before = table[0].tolist(), dict[int, set[int]]()
    for u, v, cost in case.arcs:
        if abs(far[v]) < inf and far[u] + cost == far[v]:
            before.setdefault(v, set()).add(u)
    waiting = [[goal]] if abs(far[goal]) < inf else []
    for _ in range(MOST_STEPS):
        if not waiting:
            return
        if (route := waiting.pop())[0] == start:
            yield route
        else:
            waiting += [[node, *route] for node in before.get(route[0], set()).difference(route)]
    raise TooManyPathsError


def has_more_shortest_paths(case: GraphCase, most: int) -> bool:
    try:
        return len(list(islice(shortest_simple_paths(case), most + 1))) > most
    except TooManyPathsError:
        return True


def grade_route(
    problem: Problem, answer: Answer, truth: Result, terms: Terms, ratio: float
) -> Grade:
    """Grade a route, or a length, that may be `ratio` times the best. A float that is near enough
    counts as the length that it stands for."""
    if ratio == 1 or answer.status != "found" or truth.status != "found":
        return grade_answer(problem, answer, lambda: truth, terms)
    legal = answer if answer.path is None else replace(answer, cost=None)
    grade = grade_answer(problem, legal, lambda: truth, terms._replace(must_be_best=False))
    best, length = truth.length or 0, grade.made.length if grade.made else answer.cost
    if grade.failed or length is None or not problem.optimum:
        return grade
    if answer.cost is not None and not isclose(answer.cost, length, rel_tol=TOLERANCE):
        return Grade(
            "wrong-length", f"it says {answer.cost}, but its route costs {cost_text(length)}"
        )
    if isclose(length, best, rel_tol=TOLERANCE) or best <= length <= best * ratio * (1 + TOLERANCE):
        return OK
    allowed = (
        f", which is over {ratio:g} times"
        if ratio > 1 + 2 * TOLERANCE and length > best
        else ", and"
    )
    return Grade(
        "wrong-length", f"it costs {cost_text(length)}{allowed} the best, {cost_text(best)}"
    )


class GraphGrader:
    """Grades the reply to one call."""

    def __init__(self, case: GraphCase) -> None:
        self.case, self.signature, self.nodes = case, case.signature, Nodes(list(case.nodes))
        self._terms = Terms(
            lambda place: repr(case.nodes[place % len(case.nodes)]), may_only_count=True
        )
        self._has_floats = any(edge.cost % 1 for edge in case.edges)
        self._is_signed = any(edge.cost < 0 for edge in case.edges)
        self.lists_all_paths = False

    def grade(self, ending: Ending) -> Grade:
        case = self.case
        if not case.truth.decided:
            return UNTESTED
        if ending.raised and not says_no_route(ending):
            return OK if self._may_raise(ending) else Grade("crash", ending.detail)
        try:
            if self.signature.is_a_table:
                return self._grade_table(ending.value)
            if self.signature.question == "k-shortest":
                return self._grade_k_routes(ending.value)
            return self._grade_one_answer(ending.value)
        except MalformedError as error:
            return Grade("malformed", str(error))
        except TooManyPathsError:
            return UNTESTED

    def _may_raise(self, ending: Ending) -> bool:
        """Many libraries refuse a graph for a negative cycle anywhere in it, and say so."""
        truth = self.case.truth
        if truth.status == "unbounded" or (truth.table is not None and (truth.table == -inf).any()):
            return True
        return bool(_SAYS_CYCLE.search(ending.detail)) and self.case.has_an_improving_cycle

    def _graded(self, answer: Answer) -> Grade:
        ratio = self.signature.ratio or (1 + TOLERANCE if self._has_floats else 1)
        return grade_route(
            without_count(self.case.problem), answer, self.case.truth, self._terms, ratio
        )

    def _grade_one_answer(self, value: Any) -> Grade:
        signature = self.signature
        if isinstance(value, dict) and signature.ends == 2:
            value = self.nodes.by_node(value).get(self.case.ends[1])
        is_counted = bool(signature.asked.get("count"))
        may_be_many = signature.question == "path" or (is_counted and not signature.closed)
        if may_be_many and self._is_list_of_routes(value):
            self.lists_all_paths = True
            return self._grade_all_routes(
                list(map(self.nodes.route, value)), len(value) == MOST_ITEMS
            )
        if is_counted and (is_number(value) or not value):
            return self._grade_count(max(0, value or 0))
        return self._graded(self._answer(value))

    def _is_list_of_routes(self, value: Any) -> bool:
        return (
            isinstance(value, list | tuple)
            and not self.nodes.is_route(value)
            and all(map(self.nodes.is_route, value))
        )

    def _answer(self, value: Any) -> Answer:
        """Read a route, a length, or both in either order."""
        cost = None
        if isinstance(value, list | tuple) and len(value) == 2 and not self.nodes.is_route(value):
            cost, value = value if isinstance(value[1], list | tuple) else value[::-1]
        if not isinstance(value, list | tuple):
            return self._of_length(value)
        if not (route := self.nodes.route(value)):
            return Answer("none")
        if self.case.problem.is_cycle and len(route) > 1 and route[0] == route[-1]:
            route.pop()
        if self.case.is_a_tour_of_two and sorted(route) == list(range(self.nodes.count)):
            route = [0, 1, 2]
        is_measured = cost is not None and self.case.problem.optimum
        return Answer("found", route, cost=distance(cost, True) if is_measured else None)

    def _of_length(self, value: object) -> Answer:
        length = distance(value, self._is_signed)
        if abs(length) < inf:
            return Answer("found", cost=length)
        is_endless = length * self.signature.sign < 0 and is_number(value) and value != -1
        return Answer("unbounded" if is_endless and self.case.problem.may_be_unbounded else "none")

    def _grade_count(self, count: float) -> Grade:
        case, problem = self.case, self.case.problem
        if not isinstance(problem, ShortestPath):
            due = case.truth.count
        elif any(edge.cost <= 0 for edge in case.edges):
            due = len(list(shortest_simple_paths(case)))
        else:
            due = solve(problem.but(count=True)).count
        if due is None or case.truth.status == "unbounded":
            return UNTESTED
        return (
            OK if count == due else Grade("wrong-count", f"it counts {count}, and there are {due}")
        )

    def _grade_all_routes(self, routes: list[list[int]], is_cut_short: bool) -> Grade:
        case = self.case
        for route in routes:
            if (grade := self._graded(Answer("found", route))).failed:
                return replace(grade, message=f"{self._named(route)}: {grade.message}")
            if len(set(route)) < len(route):
                return Grade("wrong-route", f"{self._named(route)} repeats a node")
        listed = set(map(tuple, routes))
        if len(listed) < len(routes) and not case.graph().is_multigraph():
            twice = next(a for a, b in pairwise(sorted(routes)) if a == b)
            return Grade("wrong-count", f"it lists {self._named(twice)} twice")
        if case.problem.count:
            return self._grade_count(len(listed))
        for route in () if is_cut_short else shortest_simple_paths(case):
            if tuple(route) not in listed:
                lists = f"it lists {plural(len(routes), 'path')}"
                return Grade("wrong-count", f"{lists}, and misses {self._named(route)}")
        return OK

    def _named(self, route: list[int]) -> str:
        return repr([self.case.nodes[place] for place in route])

    def _grade_k_routes(self, value: Any) -> Grade:
        if value is None or value in ([], ()):
            return self._graded(Answer("none"))
        if not isinstance(value, list | tuple):
            raise MalformedError(value, "list of routes or of lengths")
        if all(map(is_number, value)):
            answer = Answer("found", costs=value)
        else:
            paths = [list(self._answer(item).path or ()) for item in value]
            answer = Answer("found", paths=paths)
        return grade_answer(self.case.problem, answer, lambda: self.case.truth, self._terms)

    def _grade_table(self, value: Any) -> Grade:
        case = self.case
        if isinstance(value, tuple) and len(value) == 2 and all(isinstance(x, dict) for x in value):
            value = max(value, key=lambda part: all(map(is_number, part.values())))
        if not case.ends:
            rows = self._rows(value)
        elif (
            isinstance(value, list)
            and len(value) == 1
            and isinstance(value[0], list)
            and len(value[0]) > 1
        ):
            rows = {case.ends[0]: value[0]}
        else:
            rows = {case.ends[0]: value}
        starts = case.ends or range(self.nodes.count)
        try:
            table = [self._row(start, rows.get(start) or {}) for start in starts]
        except _IllegalRouteError as error:
            return Grade("wrong-route", str(error))
        return grade_answer(
            case.problem, Answer("found", table=table), lambda: case.truth, self._terms
        )

    def _rows(self, value: Any) -> dict[int, Any]:
        is_by_pairs = isinstance(value, dict) and not any(map(self.nodes.has, value))
        if not is_by_pairs or not all(isinstance(key, tuple) and len(key) == 2 for key in value):
            return self.nodes.by_node(value, holds_rows=True)
        rows: dict[int, Any] = {}
        for (start, goal), entry in value.items():
            rows.setdefault(self.nodes.place(start), {})[goal] = entry
        return rows

    def _row(self, start: int, value: object) -> list[float]:
        """A library may leave out the start itself, and what it does not reach."""
        entries = {start: 0} | self.nodes.by_node(value)
        return [self._entry(start, goal, entries.get(goal)) for goal in range(self.nodes.count)]

    @cached_property
    def _cheapest(self) -> dict[tuple[int, int], float]:
        return {(u, v): cost for u, v, cost in sorted(self.case.arcs, reverse=True)}

    def _entry(self, start: int, goal: int, value: object) -> float:
        if not isinstance(value, list | tuple):
            return distance(value, self._is_signed)
        if not (route := self.nodes.route(value)):
            return 0 if start == goal else inf
        if (route[0], route[-1]) != (start, goal) or not set(
            pairwise(route)
        ) <= self._cheapest.keys():
            ends = f"from {self._terms.name(start)} to {self._terms.name(goal)}"
            raise _IllegalRouteError(f"{self._named(route)} is no route {ends}")
        return sum(map(self._cheapest.__getitem__, pairwise(route)))


class _IllegalRouteError(Exception):
    """A table of routes holds one that is none."""
