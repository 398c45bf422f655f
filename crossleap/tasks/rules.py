"""A task's own rules: a few Python functions that give its states and moves."""

import traceback
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import Any

from crossleap.checker import IllegalMoveError, RejectionError
from crossleap.engine.settings import Settings
from crossleap.errors import CrossleapError, InputError, at
from crossleap.model import Board, Graph, Node, Piece, ShortestPath
from crossleap.space import BoardSpace, space_of
from crossleap.tasks.instance import Instance, Place
from crossleap.tasks.promises import free_ends
from crossleap.tasks.spec import Spec
from crossleap.text import place_of, read_text

NO_GOAL = "(no goal)"
"""A state that no move leads to. It is the goal where no real one can be reached."""


def from_zero(place: Place) -> Place:
    return tuple(x - 1 for x in place)


class View:
    """One test, as rules see it. Squares are tuples that count from 0.

    `test[square]` is the grid's symbol or number there, and None off the board. Each field of the
    input is an attribute, and a repeated one is a list.
    """

    def __init__(
        self, spec: Spec, test: Instance, board: Callable[[], Board], piece: Piece
    ) -> None:
        self._spec, self._test, self._board, self._piece = spec, test, board, piece
        self.levels, self.rows, self.cols = (1, 1, 1, *test.shape)[-3:]
        self.starts, self.goals = (list(map(from_zero, ends)) for ends in free_ends(spec, test))
        self.start, self.goal = (next(iter(ends), None) for ends in (self.starts, self.goals))
        for name in {*spec.numbers, *spec.places} - {"start", "goal"}:
            values: list[Any] = [*test.values(name), *map(from_zero, test.named(name))]
            setattr(self, name, values if name in spec.lists else values[0])

    @cached_property
    def grid(self) -> list[Any]:
        """A list of rows, or with levels a list of those."""
        test, value = self._test, self._spec.alphabet.value
        values = {code: value(code) for code in {0, *test.cells}}
        nested: list[Any] = list(map(values.__getitem__, test.cells or bytes(test.size)))
        for side in test.shape[:0:-1]:
            nested = [nested[begin : begin + side] for begin in range(0, len(nested), side)]
        return nested

    def __getitem__(self, square: Place) -> Any:
        value = self.grid
        for x in square:
            if not 0 <= x < len(value):
                return None
            value = value[x]
        return value

    def find(self, symbols: str) -> list[Place]:
        """The squares that have one of these symbols."""
        alphabet = self._spec.alphabet
        known = enumerate(alphabet.symbols, len(alphabet.numbers))
        codes = [code for code, symbol in known if symbol in symbols]
        return sorted(from_zero(place) for code in codes for place in self._test.where(code))

    @cached_property
    def _space(self) -> BoardSpace:
        empty = Board(self.rows, self.cols, wrap=self._spec.file.wrap)
        space = space_of(ShortestPath(empty, self._piece, (1, 1), [(1, 1)]))
        assert isinstance(space, BoardSpace)
        return space

    @cached_property
    def _leaps(self) -> list[Place] | None:
        """Where the piece only leaps."""
        plain = self._space.regular and not self._piece.slides
        return [stride[:2] for stride in self._space.strides] if plain else None

    def around(self, square: Place) -> list[Place]:
        """Where the piece could go if there were no walls, on the same level."""
        row, col, rows, cols = square[-2], square[-1], self.rows, self.cols
        if self._leaps is None:
            near = [from_zero(target) for target in self._space.moves((row + 1, col + 1))]
        else:
            near = [
                (row + r, col + c)
                for r, c in self._leaps
                if 0 <= row + r < rows and 0 <= col + c < cols
            ]
        return near if len(square) == 2 else [(square[0], *other) for other in near]

    def distances(self, symbols: str) -> list[list[float]]:
        """The piece's fewest moves from the nearest of these symbols; `inf` if there is no way."""
        from crossleap.engine.tabulate import tabulate

        far = float("inf")
        if not (sources := [(row + 1, col + 1) for row, col in self.find(symbols)]):
            return [[far] * self.cols for _ in range(self.rows)]
        problem = ShortestPath(self._board(), self._piece, starts=sources, goals=sources[:1])
        table = tabulate(problem, None, Settings()).tolist()
        return [[far if x < 0 else x for x in row] for row in table]


class Rules:
    """Loading them runs the file."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._names: dict[str, Any] = {"__name__": "rules", "__file__": str(path)}
        with at(place_of(path)):
            source = read_text(path)
        with self.running():
            exec(compile(source, str(path), "exec"), self._names)
        if not callable(self._names.get("moves")):
            raise InputError(f"{place_of(path)}: it must define moves(test, state)")
        self.moves = self._names["moves"]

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
            self._names.get("prepare", lambda _: None)(view)
        return view

    def valid(self, view: View) -> bool:
        with self.running():
            return "valid" not in self._names or bool(self._names["valid"](view))

    def starts(self, view: View) -> list[Node]:
        with self.running():
            return list(self._names["starts"](view) if "starts" in self._names else view.starts)

    def square(self, state: Node) -> Any:
        """By default the state itself, or its first item if that is a tuple."""
        if "square" in self._names and state is not NO_GOAL:
            return self._names["square"](state)
        return state[0] if type(state) is tuple and type(state[0]) is tuple else state

    def goal_test(self, view: View) -> Callable[[Node], bool]:
        if is_goal := self._names.get("is_goal"):
            return lambda state: is_goal(view, state)
        goals, square = set(view.goals), self.square
        return lambda state: square(state) in goals

    def explore(self, view: View, past_goals: bool, limit: int) -> tuple[Graph, list[Node]]:
        """The graph of states, and its goals."""
        is_goal, moves, goals = self.goal_test(view), self.moves, []

        def following(state: Node) -> Any:
            if state is NO_GOAL:
                return ()
            if is_goal(state):
                goals.append(state)
                if not past_goals:
                    return ()
            return moves(view, state)

        with self.running():
            graph = Graph.explore([*self.starts(view), NO_GOAL], following, limit)
        return graph, goals or [NO_GOAL]

    def follow(
        self, view: View, route: Sequence[Place], name: Callable[[Place], str]
    ) -> list[Node]:
        """The cheapest states for a route that is given by its squares."""
        squares, is_goal = list(map(from_zero, route)), self.goal_test(view)
        with self.running():
            trail = [{s: (0, None) for s in self.starts(view) if self.square(s) == squares[0]}]
            if not trail[0]:
                raise RejectionError(f"the path starts on {name(route[0])}, which is no start")
            for number, square in enumerate(squares[1:], 1):
                reached: dict[Node, tuple[int, Node]] = {}
                for state, (spent, _) in trail[-1].items():
                    moves = self.moves(view, state)
                    for target in (t for t in moves if self.square(t) == square):
                        cost = spent + (moves[target] if isinstance(moves, Mapping) else 1)
                        if target not in reached or cost < reached[target][0]:
                            reached[target] = cost, state
                if not reached:
                    move = f"from {name(route[number - 1])} to {name(route[number])}"
                    raise IllegalMoveError(
                        f"move {number}", f", {move}, is against the task's rules"
                    )
                trail.append(reached)
            if not (ends := list(filter(is_goal, trail[-1]))):
                raise RejectionError(f"the path ends on {name(route[-1])}, which is no goal")
            if objection := self._names.get("objection", lambda *_: None)(view, squares):
                raise IllegalMoveError(str(objection), "")
        states = [min(ends, key=lambda state: trail[-1][state][0])]
        for reached in trail[:0:-1]:
            states.append(reached[states[-1]][1])
        return states[::-1]
