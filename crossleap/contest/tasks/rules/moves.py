"""The moves that a rules file gives, explored into a graph."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from functools import lru_cache, partial

from crossleap.checker import RejectionError
from crossleap.contest.tasks.inputs import GraphInput, PlainInput
from crossleap.contest.tasks.rules import array_rules
from crossleap.contest.tasks.rules.following import follow
from crossleap.contest.tasks.rules.script import Script
from crossleap.contest.tasks.rules.view import View
from crossleap.contest.tasks.search import Moves, Search, StateSpace, Until
from crossleap.contest.tasks.task import UNREACHED
from crossleap.errors import InputError, TooManyStatesError
from crossleap.harness.cases.instance import Instance, Position
from crossleap.limits import MAX_NODES
from crossleap.model import Graph, Naming, Node, ShortestPath
from crossleap.model.exploring import explore_states
from crossleap.model.ground import frozen
from crossleap.process.alarm import Alarm, cpu_alarm
from crossleap.space import space_of
from crossleap.text import place_of

NO_GOAL = "(no goal)"
"""A state that no move leads to. It is the goal where no real one can be reached."""
USUAL_STATES = 5_000_000
"""The most states of one test, unless `limits.states` says more. They take about 2 GB."""
FEW_STATES, STATES_A_SQUARE = 400_000, 100
MOST_STATES_SHOWN = 60
MOST_SECONDS = 120.0


@dataclass(frozen=True)
class StateSearch(Search):
    """A graph whose nodes, from 0, stand for the states that the starts lead to."""

    rules: "RuleMoves"
    test: Instance
    state_of: Sequence[Node]

    def _position(self) -> Callable[[Node], Position | None]:
        return partial(self.rules.position, self.rules.view(self.test))

    def positions(self, route: Sequence[Node]) -> list[Position]:
        with self.rules.running():
            found = list(map(self._position(), map(self.state_of.__getitem__, route)))
        return [position for position in found if position is not None]

    def states(self, route: Sequence[Node]) -> list[str]:
        rules = self.rules
        if rules.input.has_positions and not rules.script.defines("show"):
            return []
        with rules.running():
            return [rules.shown(self.state_of[node]) for node in route[:MOST_STATES_SHOWN]]

    def by_position(self, distances: list[int]) -> list[int]:
        given, position = self.rules.input, self._position()
        table = [UNREACHED] * given.table_size(self.test)
        with self.rules.running():
            for state, distance in zip(self.state_of, distances, strict=True):
                if distance != UNREACHED and (where := position(state)) is not None:
                    index = given.index(self.test, where)
                    is_first = table[index] == UNREACHED
                    table[index] = distance if is_first else min(distance, table[index])
        return table


class RuleMoves(Moves):
    """The moves of a task with rules. Making one runs the rules file."""

    has_own_costs = True

    def __init__(self, given: PlainInput) -> None:
        super().__init__(given)
        spec = given.spec
        assert spec.rules_path
        self.script = script = Script(spec.rules_path)
        self.view = lru_cache(maxsize=2)(self._prepared_view)
        self.most_states = max(USUAL_STATES, spec.limits.get("states", [0])[-1])
        has_arrays = script.defines("all_moves") and bool(spec.sides)
        self.in_arrays, self.layers = (
            has_arrays and not script.defines("moves"),
            script.get("LAYERS", 1),
        )
        self.has_own_moves = script.defines("moves") or self.in_arrays
        if spec.is_solved and not self.has_own_moves:
            raise InputError(f"{place_of(script.path)}: it must define moves(test, state)")
        may_repeat = isinstance(given, GraphInput) and "no repeats" not in given.promises
        if may_repeat and "count" in spec.claims and re.search(r"\.around\b", script.source):
            raise InputError(
                f"{place_of(script.path)}: test.around merges repeated edges, so routes would be "
                'miscounted; promise "no repeats", or give a move for each of test.edges'
            )
        if spec.prints_route and not (given.has_positions or script.defines("show")):
            raise InputError(
                "a {route} with no board needs a way to print a state; define show(state) in "
                "the rules"
            )

    def running(self) -> AbstractContextManager[None]:
        return self.script.running()

    @contextmanager
    def sparing(self, bulk: int) -> Iterator[None]:
        before, worth = self.most_states, max(FEW_STATES, min(USUAL_STATES, STATES_A_SQUARE * bulk))
        self.most_states = self.input.spec.limits.get("states", [worth])[-1]
        try:
            yield
        finally:
            self.most_states = before

    def _prepared_view(self, test: Instance) -> View:
        view = View(self.input, test)
        with self.running():
            self.script.get("prepare", lambda _: None)(view)
        return view

    def is_valid(self, test: Instance) -> bool:
        if not self.script.defines("valid"):
            return True
        view = View(self.input, test)
        with self.running():
            return bool(self.script.get("valid")(view))

    def square(self, view: View, state: Node) -> Node:
        """Return a state's square or node, as rules count them."""
        if self.in_arrays:
            return array_rules.square(view, state, self.layers)
        if self.script.defines("square") and state is not NO_GOAL:
            return self.script.get("square")(state)
        return self.input.square_of(state)

    def position(self, view: View, state: Node) -> Position | None:
        """Return where a state is, as the task writes it; None for one that is nowhere."""
        if not self.input.has_positions:
            return None if state is NO_GOAL else self.shown(state)
        return self.input.from_rules(self.square(view, state))

    def shown(self, state: Node) -> str:
        return str(self.script.get("show", str)(state))

    def state_space(self, test: Instance) -> StateSpace:
        view, script = self.view(test), self.script
        square, is_goal = partial(self.square, view), set(view.goals).__contains__
        if script.defines("is_goal"):
            is_goal = partial(script.get("is_goal"), view)
        elif self.input.has_positions or script.defines("square"):
            is_goal = partial(_is_on, set(view.goals), square)
        if self.in_arrays:
            graph = self._explored(test, MAX_NODES, "everything").ground
            moves = space_of(ShortestPath(graph, start=0, goals=[0])).moves
            return StateSpace(array_rules.starts(view), moves, is_goal, square)
        with self.running():
            starts = list(script.get("starts")(view) if script.defines("starts") else view.starts)
        return StateSpace(starts, partial(script.get("moves"), view), is_goal, square)

    def search(self, test: Instance, until: Until) -> StateSearch:
        try:
            return self._explored(test, self.most_states, until)
        except TooManyStatesError:
            raise TooManyStatesError(
                f"{place_of(self.script.path)}: the moves lead to over {self.most_states:,} "
                "states; keep the states within bounds, or raise limits.states"
            ) from None

    def from_start(self, test: Instance, start: Position) -> Search:
        return self.search(self.input.with_query(test, (start, start)), "everything")

    def _explored(self, test: Instance, limit: int, until: Until) -> StateSearch:
        view = self.view(test)
        try:
            with self.running(), cpu_alarm(MOST_SECONDS):
                if self.in_arrays:
                    found = array_rules.explore(view, self.script.get("all_moves"), self.layers)
                else:
                    found = _explore(self.state_space(test), limit, until)
        except Alarm:
            took = f"one test took over {MOST_SECONDS:g} s; does moves() ever end?"
            raise InputError(f"{place_of(self.script.path)}: {took}") from None
        graph, starts, goals, states = found
        return StateSearch(graph, None, starts, goals, self, test, states)

    def goal_positions(self, test: Instance) -> Collection[Position]:
        if self.input.has_positions and not self.script.defines("is_goal"):
            return super().goal_positions(test)
        found = self.search(test, "goals")
        return set(found.positions(found.goals))

    def retraced(
        self, test: Instance, route: Sequence[Position], name: Naming
    ) -> tuple[Search, Sequence[Node]]:
        if not route:
            raise RejectionError("the path is empty")
        view, script, for_rules = self.view(test), self.script, self.input.for_rules

        def why(state: Node, position: Position) -> str | None:
            return (
                script.get("why")(view, state, for_rules(position))
                if script.defines("why")
                else None
            )

        def objection() -> str | None:
            seen = list(map(for_rules, route))
            return script.get("objection")(view, seen) if script.defines("objection") else None

        with self.running():
            where = partial(self.position, view)
            line = follow(self.state_space(test), where, list(route), name, why, objection)
        return Search(line, None, [1], [line.size]), list(line.nodes)


class RulesOfValidity(Moves):
    """For a task of kind `any`, whose rules may say no more than which tests are valid."""

    def __init__(self, rules: RuleMoves) -> None:
        super().__init__(rules.input)
        self._rules = rules

    def is_valid(self, test: Instance) -> bool:
        return self._rules.is_valid(test)


def _is_on(goals: set[Node], square: Callable[[Node], Node], state: Node) -> bool:
    return square(state) in goals


def _explore(space: StateSpace, limit: int, until: Until) -> array_rules.Explored:
    starts, goals, number = list(dict.fromkeys(map(frozen, space.starts))), list[int](), -1
    moves, is_goal, stops_at_goals = space.moves, space.is_goal, until != "everything"

    def is_enough(state: Node) -> bool:
        nonlocal number
        number += 1
        if state is not NO_GOAL and is_goal(state):
            goals.append(number)
        return until == "nearest goal" and bool(goals)

    def following(state: Node) -> object:
        is_last = state is NO_GOAL or (stops_at_goals and goals and goals[-1] == number)
        return () if is_last else moves(state)

    states, tails, heads, costs = explore_states([*starts, NO_GOAL], following, limit, is_enough)
    graph = Graph.of_indexes(range(len(states)), tails, heads, costs, directed=True)
    return graph, list(range(len(starts))), goals or [len(starts)], states
