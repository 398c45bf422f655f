"""A case's board or graph, and the moves on it."""

import re
from collections.abc import Iterator
from itertools import product
from typing import Any, NamedTuple

from .errors import Json, UnreadableError, expect
from .exact import ROOT_TWO, Number, Rational, is_number

Node = Any
"""A graph's name for a node, or a square as (row, column), counted from 1 with row 1 on top."""

Vector = tuple[int, int]
Move = tuple[Node, Number]
"""Where it leads, and what it costs."""

LEAP, RIDE, ROLL = "leap", "ride", "roll"
"""A step is made once; or any number of times; or until a wall or the edge is next."""


class Step(NamedTuple):
    """One direction in which a piece moves."""

    down: int
    right: int
    manner: str = LEAP
    passes: tuple[Vector, ...] = ()
    """The squares, seen from where it begins, that must be free."""
    factor: Number = 1
    """It costs so many times what landing costs."""


def _every_way(p: int, q: int, manner: str = LEAP) -> list[Step]:
    vectors = {*product((p, -p), (q, -q)), *product((q, -q), (p, -p))}
    return [Step(down, right, manner) for down, right in vectors]


def _strict_king(factor: Number) -> list[Step]:
    corners = product((1, -1), repeat=2)
    return _every_way(0, 1) + [Step(r, c, LEAP, ((r, 0), (0, c)), factor) for r, c in corners]


def _mao() -> list[Step]:
    """A knight that begins with a straight step, along its longer side."""
    steps = []
    for step in _every_way(1, 2):
        first = (step.down // 2, 0) if abs(step.down) == 2 else (0, step.right // 2)
        steps.append(step._replace(passes=(first,)))
    return steps


PIECES = {
    "wazir": _every_way(0, 1),
    "ferz": _every_way(1, 1),
    "king": _every_way(0, 1) + _every_way(1, 1),
    "knight": _every_way(1, 2),
    "camel": _every_way(1, 3),
    "giraffe": _every_way(1, 4),
    "zebra": _every_way(2, 3),
    "antelope": _every_way(3, 4),
    "rook": _every_way(0, 1, RIDE),
    "bishop": _every_way(1, 1, RIDE),
    "queen": _every_way(0, 1, RIDE) + _every_way(1, 1, RIDE),
    "nightrider": _every_way(1, 2, RIDE),
    "roller": _every_way(0, 1, ROLL),
    "mao": _mao(),
    "strict-king": _strict_king(1),
    "octile": _strict_king(ROOT_TWO),
}

_PAIR = r"[(\[]?\s*([-+]?\d+)\s*,\s*([-+]?\d+)\s*[)\]]?"
_LIST_OF_STEPS = r"steps\s*\(.*?\)(?=\s*(?:\+|$))"


def steps_of(piece: str) -> list[Step]:
    """Read a name, a leap `P,Q`, a list `steps(DOWN,RIGHT ...)`, or several joined by `+`."""
    steps = []
    text = piece.lower().replace("−", "-")
    unsigned = re.sub(_LIST_OF_STEPS, lambda found: found[0].replace("+", ""), text)
    for part in map(str.strip, unsigned.split("+")):
        pairs = [(int(a), int(b)) for a, b in re.findall(_PAIR, part)]
        if part in PIECES:
            steps += PIECES[part]
        elif part.startswith("steps") and pairs:
            steps += [Step(down, right) for down, right in pairs]
        else:
            expect(re.fullmatch(_PAIR, part), f"{part!r} is no piece")
            steps += _every_way(*pairs[0])
    return steps


def frozen(value: Json) -> Node:
    return tuple(map(frozen, value)) if isinstance(value, list) else value


def _cost(value: Json) -> Rational:
    expect(is_number(value), f"the cost {value!r} is no number")
    cost: Rational = value
    return cost


def amount(value: Json) -> Rational:
    expect(is_number(value) and value >= 0, f"{value!r} is no amount")
    return _cost(value)


class Ground:
    """A graph, a board with a piece, or the endless board with a piece."""

    def __init__(self, case: Json) -> None:
        self.is_graph, self.is_endless, self.is_one_way = "graph" in case, False, False
        self.places: list[Node] = []
        """What a table has an entry for: the nodes in order, or the squares in reading order."""
        self.walls: set[Node] = set()
        self.steps: list[Step] = []
        self.edges: dict[Node, list[Move]] = {}
        """The moves that are listed one by one: a graph's edges, or a board's links."""
        self.edge_costs: list[Rational] = []
        self.edge_places: dict[Node, list[int]] = {}
        """For each move in a graph's `edges`, the place of its edge in the case."""
        self.resources: dict[str, list[Rational]] = {}
        self.landing: dict[Node, Rational] = {}
        """What it costs to land on each square, if the board has a table of that."""
        self.rows = self.cols = 0
        self.wrap: str | None = None
        if self.is_graph:
            expect("board" not in case and "piece" not in case, "it has a graph and a board")
            self._read_graph(**case["graph"])
        elif isinstance(case["board"], str):
            expect(case["board"].strip().lower() == "endless", "its board has no size")
            self.is_endless, self.steps = True, steps_of(case["piece"])
        else:
            self.steps = steps_of(case["piece"])
            self._read_board(**case["board"])

    def _set_places(self, places: list[Node]) -> None:
        self.places = places
        self.nodes = [place for place in places if place not in self.walls]
        self.number = {node: number for number, node in enumerate(self.nodes)}
        expect(len(self.number) == len(self.nodes), "it names a node twice")

    def _read_graph(
        self, nodes: Json, edges: Json, directed: bool = False, resources: Json = None
    ) -> None:
        expect(isinstance(directed, bool), "directed must be true or false")
        self.is_one_way = directed
        self._set_places(list(range(1, nodes + 1) if type(nodes) is int else frozen(nodes)))
        self.resources = {name: list(map(amount, uses)) for name, uses in (resources or {}).items()}
        expect(
            all(len(uses) == len(edges) for uses in self.resources.values()),
            "a resource does not fit its edges",
        )
        for place, edge in enumerate(edges):
            tail, head, cost = edge if len(edge) == 3 else (*edge, 1)
            tail, head = self.given_node(tail), self.given_node(head)
            self.edge_costs.append(_cost(cost))
            self.edges.setdefault(tail, []).append((head, cost))
            self.edge_places.setdefault(tail, []).append(place)
            if not directed:
                self.edges.setdefault(head, []).append((tail, cost))
                self.edge_places.setdefault(head, []).append(place)

    def _read_board(
        self,
        rows: int,
        cols: int,
        walls: Json = (),
        wrap: str | None = None,
        costs: Json = None,
        links: Json = (),
    ) -> None:
        self.rows, self.cols, self.wrap = rows, cols, wrap and wrap.lower()
        expect(self.wrap in (None, "rows", "cols", "both"), f"{wrap!r} is no way to wrap")
        self.walls = set(map(self._named, walls))
        self._set_places(list(product(range(1, rows + 1), range(1, cols + 1))))
        if costs is not None:
            expect(list(map(len, costs)) == [cols] * rows, "its costs do not fit its board")
            self.landing = {(r, c): _cost(costs[r - 1][c - 1]) for r, c in self.places}
            expect(min(self.landing.values()) >= 0, "a square has a negative cost")
        for link in links:
            tail, head, toll = link if len(link) == 3 else (*link, None)
            tail, head = self.given_node(tail), self.given_node(head)
            self.edge_costs.append(0 if toll is None else _cost(toll))
            cost = self.landing.get(head, 1) if toll is None else toll
            self.edges.setdefault(tail, []).append((head, cost))

    def _named(self, value: Json) -> Node:
        """A case may name a square as in chess, with a1 at the bottom left."""
        if self.is_graph or not isinstance(value, str):
            return frozen(value)
        if not (name := re.fullmatch(r"([a-z]+)([0-9]+)", value.strip().lower())):
            raise UnreadableError(f"{value!r} is no square")
        col = 0
        for letter in name[1]:
            col = 26 * col + ord(letter) - ord("a") + 1
        return self.rows + 1 - int(name[2]), col

    def given_node(self, value: Json) -> Node:
        """Return the node that the case names."""
        node = self._named(value)
        expect(self.has(node), f"{value!r} is no node and no free square")
        return node

    def has(self, node: Node) -> bool:
        if self.is_graph:
            return not isinstance(node, bool | dict) and node in self.number
        is_pair = isinstance(node, tuple) and list(map(type, node)) == [int, int]
        return is_pair and (self.is_endless or node in self.number)

    def moves(self, node: Node, toward: Node = None) -> Iterator[Move]:
        """Yield every move from a node.

        On the endless board a ride has no end, so only the one that stops on `toward` is given.
        """
        yield from self.edges.get(node, ())
        for step in self.steps:
            if all(self.has(self._beyond(node, *vector)) for vector in step.passes):
                for square in self._stops(node, step, toward):
                    yield square, step.factor * self.landing.get(square, 1)

    def _beyond(self, square: Vector, down: int, right: int) -> Vector:
        row, col = square[0] + down, square[1] + right
        if self.wrap in ("rows", "both"):
            row = (row - 1) % self.rows + 1
        if self.wrap in ("cols", "both"):
            col = (col - 1) % self.cols + 1
        return row, col

    def _stops(self, origin: Vector, step: Step, toward: Node) -> list[Vector]:
        """Return the squares on which a step may end. Staying on a square is no move."""
        if self.is_endless and step.manner != LEAP:
            return [toward] if step.manner == RIDE and _is_ahead(origin, step, toward) else []
        line: list[Vector] = []
        square = self._beyond(origin, step.down, step.right)
        while self.has(square) and square != origin:
            line.append(square)
            if step.manner == LEAP:
                break
            square = self._beyond(square, step.down, step.right)
        if step.manner != ROLL:
            return line
        has_come_round = square == origin
        return [] if has_come_round else line[-1:]


def _is_ahead(origin: Vector, step: Step, square: Vector) -> bool:
    down, right = square[0] - origin[0], square[1] - origin[1]
    times = down // step.down if step.down else right // step.right
    return times > 0 and (down, right) == (times * step.down, times * step.right)
