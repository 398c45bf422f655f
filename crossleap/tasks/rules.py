"""A task's own rules: a few Python functions that give its states and moves."""

import traceback
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any, Literal, NamedTuple

from crossleap.errors import CrossleapError, InputError, at
from crossleap.limits import MAX_NODES
from crossleap.model import Graph, Node, ShortestPath
from crossleap.model.exploring import explore_states
from crossleap.model.ground import frozen
from crossleap.process.alarm import Alarm, cpu_alarm
from crossleap.space import space_of
from crossleap.tasks import array_rules
from crossleap.tasks.instance import Position
from crossleap.tasks.spec import Spec
from crossleap.tasks.view import View
from crossleap.text import place_of, read_text

NO_GOAL = "(no goal)"
"""A state that no move leads to. It is the goal where no real one can be reached."""

MOST_SECONDS = 120.0
Until = Literal["nearest goal", "goals", None]
"""Where exploring may stop."""


class Explored(NamedTuple):
    """A test's states as a graph with nodes from 0."""

    graph: Graph
    starts: list[int]
    goals: list[int]
    states: Sequence[Any]
    """Each node's state."""


class Rules:
    """Loading them runs the file."""

    def __init__(self, spec: Spec) -> None:
        assert spec.rules_path
        self.spec, self.path = spec, spec.rules_path
        self.names: dict[str, Any] = {"__name__": "rules", "__file__": str(self.path)}
        with at(place_of(self.path)):
            source = read_text(self.path)
        with self.running():
            exec(compile(source, str(self.path), "exec"), self.names)
        self.in_arrays = (
            not self.defines("moves") and self.defines("all_moves") and bool(spec.sides)
        )
        if not (self.defines("moves") or self.in_arrays):
            raise InputError(f"{place_of(self.path)}: it must define moves(test, state)")
        if spec.prints_route and not (spec.has_squares or spec.graph or self.defines("show")):
            raise InputError(
                "a {route} with no board needs a way to print a state; define show(state) in "
                "the rules"
            )

    def defines(self, name: str) -> bool:
        return callable(self.names.get(name))

    @contextmanager
    def running(self) -> Iterator[None]:
        """A fault in the rules is bad input, and is given its line."""
        try:
            yield
        except (CrossleapError, MemoryError):
            raise
        except (Exception, SystemExit) as error:
            frames = traceback.extract_tb(error.__traceback__)
            lines = [f"line {f.lineno}: " for f in frames if f.filename == str(self.path)]
            said = f"{''.join(lines[-1:])}{type(error).__name__}: {error}"
            raise InputError(f"{place_of(self.path)}: {said}") from None

    def prepared(self, view: View) -> View:
        with self.running():
            self.names.get("prepare", lambda _: None)(view)
        return view

    def valid(self, view: View) -> bool:
        with self.running():
            return not self.defines("valid") or bool(self.names["valid"](view))

    def starts(self, view: View) -> list[Node]:
        if self.in_arrays:
            return array_rules.starts(view)
        with self.running():
            return list(self.names["starts"](view) if self.defines("starts") else view.starts)

    def mover(self, view: View) -> Callable[[Node], Any]:
        """Return the function that gives a state's moves."""
        if self.in_arrays:
            return space_of(
                ShortestPath(self.explore(view, MAX_NODES).graph, start=0, goals=[0])
            ).moves
        return partial(self.names["moves"], view)

    def square(self, view: View, state: Node) -> Any:
        """Return a state's square or node: itself, or the first item of a tuple that holds one."""
        if self.in_arrays:
            return array_rules.square(view, state, self.names.get("LAYERS", 1))
        if self.defines("square") and state is not NO_GOAL:
            return self.names["square"](state)
        is_pair = type(state) is tuple and state and (self.spec.graph or type(state[0]) is tuple)
        return state[0] if is_pair else state

    def position(self, view: View, state: Node) -> Position | None:
        """Return where a state is, as the task writes it; None for one that is nowhere."""
        if not (self.spec.graph or self.spec.has_squares):
            return None if state is NO_GOAL else self.shown(state)
        square = self.square(view, state)
        if self.spec.graph:
            return square + self.spec.file.base if isinstance(square, int) else None
        return tuple(x + 1 for x in square) if isinstance(square, tuple) else None

    def shown(self, state: Node) -> str:
        return str(self.names["show"](state) if self.defines("show") else state)

    def goal_test(self, view: View) -> Callable[[Node], bool]:
        if self.defines("is_goal"):
            return partial(self.names["is_goal"], view)
        goals = set(view.goals)
        if not (self.spec.graph or self.spec.has_squares or self.defines("square")):
            return goals.__contains__
        return lambda state: self.square(view, state) in goals

    def explore(self, view: View, limit: int, until: Until = None) -> Explored:
        """Return the states that the starts lead to."""
        with self.running(), self._deadline():
            if self.in_arrays:
                layers = self.names.get("LAYERS", 1)
                return Explored(*array_rules.explore(view, self.names["all_moves"], layers))
            return self._explore_one_by_one(view, limit, until)

    def _explore_one_by_one(self, view: View, limit: int, until: Until) -> Explored:
        is_goal, moves, goals = self.goal_test(view), self.mover(view), []
        starts = list(dict.fromkeys(map(frozen, self.starts(view))))
        number = -1

        def is_enough(state: Node) -> bool:
            nonlocal number
            number += 1
            if state is not NO_GOAL and is_goal(state):
                goals.append(number)
            return until == "nearest goal" and bool(goals)

        def following(state: Node) -> Any:
            is_last = state is NO_GOAL or (until and goals and goals[-1] == number)
            return () if is_last else moves(state)

        states, tails, heads, costs = explore_states(
            [*starts, NO_GOAL], following, limit, is_enough
        )
        graph = Graph.of_indexes(range(len(states)), tails, heads, costs, directed=True)
        return Explored(graph, list(range(len(starts))), goals or [len(starts)], states)

    @contextmanager
    def _deadline(self) -> Iterator[None]:
        try:
            with cpu_alarm(MOST_SECONDS):
                yield
        except Alarm:
            took = f"one test took over {MOST_SECONDS:g} s; does moves() ever end?"
            raise InputError(f"{place_of(self.path)}: {took}") from None
