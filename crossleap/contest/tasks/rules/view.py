"""One test, as the rules of its task see it."""

from collections.abc import Iterator
from functools import cached_property
from itertools import chain
from typing import Any

from crossleap.contest.tasks.inputs import PlainInput
from crossleap.contest.tasks.language.spec import ENDS, is_node_field
from crossleap.contest.tasks.language.template import SIDES
from crossleap.contest.tasks.rules.symbols import symbol_array_type, symbol_for_rules
from crossleap.engine.settings import Settings
from crossleap.errors import InputError
from crossleap.harness.cases.edges import edges_of
from crossleap.harness.cases.instance import Instance, Place
from crossleap.model import Board, Distances, ShortestPath
from crossleap.space import BoardSpace, space_of


def from_zero(place: Place) -> Place:
    return tuple(x - 1 for x in place)


class View:
    """One test, as rules see it. Squares are tuples that count from 0, and so do nodes.

    `test[square]` is the grid's symbol or number there, and None off the board. Each field of the
    input is an attribute, and a repeated one is a list.
    """

    def __init__(self, given: PlainInput, test: Instance) -> None:
        spec = given.spec
        self._input, self._spec, self._test, self._piece = given, spec, test, given.piece(test)
        self.levels, self.rows, self.cols = (1, 1, 1, *test.shape)[-3:]
        self.has_levels = len(test.shape) > 2
        ends = zip(ENDS, given.free_ends(test), strict=True)
        self.starts, self.goals = ([self._seen(end, one) for one in some] for end, some in ends)
        self.start, self.goal = (next(iter(ends), None) for ends in (self.starts, self.goals))
        for name, value in given.amounts(test).items():
            if name not in (*ENDS, *SIDES, "starts", "goals") and not hasattr(View, name):
                setattr(self, name, value)
        for name in {*spec.numbers, *spec.places} - {*ENDS, *spec.edge_fields}:
            values = [self._seen(name, one) for one in test.values(name) or test.named(name)]
            setattr(self, name, values if name in spec.lists else values[0])
        for nested in spec.nested:
            for name in nested.fields:
                lists = test.lists(name, nested.lengths)
                setattr(self, name, [[self._seen(name, x) for x in row] for row in lists])

    def _seen(self, name: str, value: Any) -> Any:
        if isinstance(value, tuple):
            return from_zero(value)
        if codec := self._spec.codecs.get(name):
            return codec.value(value)
        return value - self._spec.file.base if self._spec.graph and is_node_field(name) else value

    @cached_property
    def edges(self) -> list[tuple[int, int, float]]:
        """A graph's edges, each `(from, to, cost)`."""
        edges = edges_of(self._test, self._input.base)
        if "cost" in self._spec.codecs:
            return [(u, v, self._seen("cost", cost)) for u, v, cost in edges]
        return list(edges)

    @cached_property
    def _following(self) -> list[dict[int, float]]:
        assert self._spec.graph
        following: list[dict[int, float]] = [{} for _ in range(self._test.values("nodes")[0])]
        backward = [] if self._spec.graph.directed else [(v, u, c) for u, v, c in self.edges]
        for u, v, cost in chain(self.edges, backward):
            following[u][v] = min(cost, following[u].get(v, cost))
        return following

    @cached_property
    def flat(self) -> Any:
        """The grid as one NumPy array in reading order: of numbers if it has no symbols."""
        import numpy as np

        alphabet, cells = self._spec.alphabet, self._test.cells or bytes(self._test.size)
        codes = np.frombuffer(cells, np.uint8) if isinstance(cells, bytes) else np.array(cells)
        if not alphabet.symbols:
            return codes.astype(np.int64) + alphabet.numbers[0]
        symbols = np.array([str(alphabet.value(code)) for code in range(alphabet.size)])
        return symbols[codes].view(symbol_array_type())

    def steps(self) -> Iterator[tuple[Any, Any]]:
        """Yield, for each leap of the piece, arrays of all the squares that it leads from and to.

        Here a square is its place in `flat`, and walls are not looked at.
        """
        import numpy as np

        if self._leaps is None:
            raise InputError("test.steps() is for a piece that only leaps, on a board with edges")
        squares = np.arange(self._test.size, dtype=np.int32).reshape(-1, self.rows, self.cols)
        for down, right in self._leaps:
            rows = slice(max(0, -down), max(0, self.rows - max(0, down)))
            cols = slice(max(0, -right), max(0, self.cols - max(0, right)))
            here = squares[:, rows, cols].ravel()
            yield here, here + (down * self.cols + right)

    @cached_property
    def grid(self) -> list[Any]:
        """A list of rows, or with levels a list of those."""
        test, value = self._test, self._spec.alphabet.value
        values = {code: symbol_for_rules(self._spec, value(code)) for code in {0, *test.cells}}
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

    def find(self, symbols: str | int) -> list[Place]:
        """The squares that have one of these symbols."""
        alphabet = self._spec.alphabet
        known = enumerate(alphabet.symbols, len(alphabet.numbers))
        wanted = [str(symbols)] if isinstance(symbols, int) else symbols
        codes = [code for code, symbol in known if symbol in wanted]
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

    def around(self, square: Any) -> Any:
        """Return where the piece could go if there were no walls, on the same level.

        On a graph, return a dict of the nodes one edge away, with the cost of the cheapest edge.
        """
        if self._spec.graph:
            return self._following[square]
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
        problem = Distances(*self._input.ground(self._test), sources, nearest=True)
        table = tabulate(problem, None, Settings()).ticks.tolist()
        return [[far if x < 0 else x for x in row] for row in table]
