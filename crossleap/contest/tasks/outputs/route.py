"""An output about one best route: whether there is one, its length, how many, or the route."""

import json
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache, partial
from itertools import pairwise, repeat
from operator import sub

from crossleap.checker import RejectionError
from crossleap.contest.tasks.inputs import EndlessInput, GraphInput
from crossleap.contest.tasks.language.spec import ENDS
from crossleap.contest.tasks.language.tokens import Tokens
from crossleap.contest.tasks.outputs.base import NO_ROUTE, OK, Output, grade_numbers
from crossleap.contest.tasks.outputs.route_parser import RouteParser
from crossleap.contest.tasks.search import Moves, Search, Until
from crossleap.contest.tasks.task import Solver, Truth
from crossleap.engine.proving import without_count
from crossleap.errors import InputError, UndecidedError, digits
from crossleap.harness.cases.instance import Instance, Position
from crossleap.harness.grading import Grade, Terms, grade_answer, of_rejection
from crossleap.harness.grading.grader import of_false_claim
from crossleap.model import Answer, BestPath, Graph, Problem, Reach, ShortestPath, Tour
from crossleap.model.ground import Route

BOTTLENECKS = {"minimax": max, "widest": min}


class RouteOutput(Output):
    """The answer to a path, a reach or a tour."""

    def __init__(self, moves: Moves) -> None:
        super().__init__(moves)
        self.has_one_answer = not self.spec.prints_route
        self.kind, self.counts = self.spec.file.kind, "count" in self.spec.claims

    def problem(self, test: Instance, search: Search) -> Problem | None:
        """Return what a test asks; None if it has no route because an end is on a wall."""
        file, (ground, piece) = self.spec.file, (search.ground, search.piece)
        starts, goals, count = search.starts, search.goals, self.counts
        if self.kind == "tour":
            given = sum(len(self.input.ends(test, end)) for end in ENDS)
            if not ground.free_count or given > len(starts + goals):
                return None
            start, end = (next(iter(ends), None) for ends in (starts, goals))
            tour = Tour(ground, piece, closed=file.closed, start=start, end=end)
            each_edge = count and isinstance(ground, Graph)
            return tour.but(count=count, directed=count and not file.closed, each_edge=each_edge)
        if not (starts and goals):
            return None
        if self.kind == "reach":
            moves = test.number("k", default=self.spec.limits["k"].start)
            return Reach(ground, piece, None, goals, moves, within=file.within, starts=starts)
        if file.objective != "shortest":
            return BestPath(ground, piece, None, goals, objective=file.objective, starts=starts)
        return ShortestPath(ground, piece, None, goals, count=count, starts=starts)

    def truth(self, test: Instance, solver: Solver) -> Truth:
        until: Until = "goals" if self.counts else "nearest goal"
        stops_at_goals = self.kind == "path" and not self.spec.may_pass_a_goal
        search = self.moves.search(test, until if stops_at_goals else "everything")
        if (problem := self.problem(test, search)) is None:
            return Truth(None, NO_ROUTE)
        if stops_at_goals and problem.may_be_unbounded:
            raise InputError("the rules give a negative cost; add output.unbounded to the task")
        graph = problem.graph
        if self.counts and self.kind == "path" and graph and self.spec.graph:
            problem = problem.but(board=with_repeats_apart(graph))
        result = solver.answer(problem)
        if result.length and result.length != int(result.length):
            raise InputError(
                f"the rules give a route the cost {result.length}, and a task's lengths are whole "
                'numbers; set kind = "any", and give a reference'
            )
        route: Sequence[Position] = result.route or ()  # type: ignore[assignment]
        if graph and problem.board is not graph:
            route = list(filter(graph.is_free, route))
        return Truth(problem, result, route=search.positions(route), states=search.states(route))

    def picture(self, test: Instance, truth: Truth) -> str | None:
        if truth.states:
            is_tall = any("\n" in state for state in truth.states)
            return ("\n\n" if is_tall else " -> ").join(truth.states)
        return None if "board" in self.spec.claims else self.input.picture(test, truth.route)

    # Writing.

    def _first_cost(self, test: Instance, route: Sequence[Position]) -> int:
        return self.input.first_cost(test, route) if self.spec.first_counts else 0

    def _length(self, test: Instance, truth: Truth) -> int:
        length, first = int(truth.result.length or 0), self._first_cost(test, truth.route)
        if not (self.spec.first_counts and (choose := BOTTLENECKS.get(self.spec.file.objective))):
            return length + first
        return choose(length, first) if truth.result.moves else first

    def _numbers(self, test: Instance, truth: Truth) -> dict[str, int]:
        result, modulus = truth.result, self.keys.modulus
        if self.spec.prints_route and not truth.route:
            raise UndecidedError(f"{result.backend} gives no route; choose another backend")
        count = result.count or 0
        return {
            "length": self._length(test, truth),
            "moves": len(truth.route) - 1,
            "count": count % modulus if modulus else count,
        }

    def write(self, test: Instance, truth: Truth, case: int) -> str:
        if truth.result.status == "unbounded":
            return self.unbounded(test, case) + "\n"
        if truth.result.status != "found":
            return self.filled(test, case, None) + "\n"
        numbers = self._numbers(test, truth)
        claims = {
            name: digits(numbers[name])
            if name in numbers
            else self._listed(name, test, truth.route)
            for name in self.spec.claims
        }
        text = self.filled(test, case, claims)
        has_no_moves = claims.get("directions", claims.get("edges")) == ""
        return (text.removesuffix("\n") if has_no_moves else text) + "\n"

    def _listed(self, form: str, test: Instance, route: Sequence[Position]) -> str:
        given, keys = self.input, self.keys
        if form == "directions":
            words = self._directions(test, route)
            text = self.separator.join(words)
            return json.dumps(words if self.separator else text) if self.is_json else text
        if form == "edges":
            assert isinstance(given, GraphInput)
            numbers = given.cheapest_edges(test) if "{number}" in keys.edge else {}
            moves = pairwise([*route, route[0]] if self.spec.file.closed else route)
            fields = ({"from": u, "to": v, "number": numbers.get((u, v))} for u, v in moves)
            return self.joined(list(map(keys.edge.format_map, fields)), "{to}" in keys.edge)
        if form == "board":
            cells = [str(-1 if keys.wall is None else keys.wall)] * given.table_size(test)
            for number, place in enumerate(route, keys.first):
                cells[given.index(test, place)] = str(number)
            return self.in_rows(cells, given.table_columns(test))
        names = [given.name(test, place) for place in route]
        are_lists = isinstance(given, EndlessInput) and not given.is_one_word
        return self.joined(names if keys.with_start else names[1:], are_lists)

    def _directions(self, test: Instance, route: Sequence[Position]) -> list[str]:
        given, words = self.input, {step: word for word, step in self.keys.directions.items()}
        assert isinstance(given, EndlessInput)
        steps: Iterable[tuple[int, int]]
        if self.spec.file.wrap:
            ways = ((s for s in words if given.moved(test, a, s) == b) for a, b in pairwise(route))
            steps = (next(fitting, (0, 0)) for fitting in ways)
        elif isinstance(route, Route):
            rows, cols = route.rows, route.cols
            steps = zip(map(sub, rows[1:], rows), map(sub, cols[1:], cols), strict=True)
        else:
            steps = ((b[-2] - a[-2], b[-1] - a[-1]) for a, b in pairwise(route))
        if "" in (items := list(map(words.get, steps, repeat("")))):
            raise InputError("a move of the piece has no word; add it to output.directions")
        return items

    # Grading.

    def grade_test(self, test: Instance, truth: Truth, words: Tokens, case: int) -> Grade:
        if self.has_one_answer and words.skips(self.write(test, truth, case)):
            return OK
        if grade := self.grade_unbounded(test, truth, words, case):
            return grade
        parser = RouteParser(self, test, cache(partial(self.moves.goal_positions, test)))
        is_found, said = self.read_claims(test, words, case, parser.read), parser.numbers
        if parser.objection:
            return Grade("wrong-route", parser.objection)
        if parser.route is not None:
            if (grade := self._grade_route(test, truth, parser.route, said)).failed:
                return grade
            said = {name: value for name, value in said.items() if name == "count"}
        if is_found != (truth.result.status == "found"):
            return of_false_claim("tour" if self.kind == "tour" else "path", truth.result)
        best = "the least is" if self.spec.sign > 0 else "the greatest is"
        return grade_numbers(said, self._numbers(test, truth), best) if said else OK

    def _grade_route(
        self, test: Instance, truth: Truth, route: Sequence[Position], said: dict[str, int]
    ) -> Grade:
        name, counts_first = partial(self.input.name, test), bool(self.spec.first_counts)
        try:
            search, nodes = self.moves.retraced(test, route, name)
        except RejectionError as rejection:
            return of_rejection(rejection)
        if (problem := self.problem(test, search)) is None:
            return OK  # that it claims a route at all is the fault
        length = said["length"] - self._first_cost(test, route) if "length" in said else None
        is_a_cost = "costs" in problem.features or (self.moves.has_own_costs and not counts_first)
        moves = said.get("moves", None if is_a_cost else length)
        answer = Answer(
            "found", nodes, moves, cost=length if is_a_cost or "moves" in said else None
        )
        terms = Terms(name, self.keys.shortest, counts_first and "moves" not in said)
        grade = grade_answer(without_count(problem), answer, truth.answer, terms)
        if not grade.failed and self.keys.simple:
            for place in (place for place, times in Counter(route).items() if times > 1):
                return Grade("wrong-route", f"the path visits {name(place)} twice")
        return grade


def with_repeats_apart(graph: Graph) -> Graph:
    """Return it with a node of its own halfway along each repeated edge, so that routes which
    differ only in such edges are different routes."""
    arcs = list(graph.edges)
    if not graph.directed:
        arcs += [(v, u, cost) for u, v, cost in arcs if u != v]
    nodes, edges, seen = list(graph.nodes), [], set()
    for u, v, cost in arcs:
        if (u, v) in seen:
            nodes.append(nodes[-1] + 1)
            edges += [(u, nodes[-1], cost), (nodes[-1], v, 0)]
        else:
            seen.add((u, v))
            edges.append((u, v, cost))
    return Graph(nodes, edges, directed=True) if len(nodes) > graph.size else graph
