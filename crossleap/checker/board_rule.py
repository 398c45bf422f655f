"""The rule for a piece on a board. It reads the piece's name, and knows the pieces by itself."""

import re
from collections.abc import Iterable
from itertools import product
from typing import Any, NamedTuple

from crossleap.checker.rule import PricedMove, Rule
from crossleap.model import Board, Naming, Node, Problem, Route, Square, Walk

Vector = tuple[int, int]

LONG = 4000
"""From this many moves on, NumPy clears the plain leaps, and the rule sees only the rest."""


class Hop(NamedTuple):
    """A move of fixed length."""

    down: int
    right: int
    over: tuple[Vector, ...] = ()
    """Where a wall stops it."""
    diagonal: bool = False
    """Whether it costs √2."""


class Ray(NamedTuple):
    """A step that is made again and again, as far as a wall or the edge."""

    down: int
    right: int
    may_stop_early: bool = True


def _images(p: int, q: int) -> list[Vector]:
    """Return every displacement whose two lengths are p and q."""
    signed = product(((p, q), (q, p)), (1, -1), (1, -1))
    return sorted({(a * i, b * j) for (a, b), i, j in signed})


def _leaper(*shapes: Vector) -> list[Hop | Ray]:
    return [Hop(*vector) for shape in shapes for vector in _images(*shape)]


def _slider(*shapes: Vector, may_stop_early: bool = True) -> list[Hop | Ray]:
    return [Ray(*vector, may_stop_early) for shape in shapes for vector in _images(*shape)]


_CORNERS = _images(1, 1)
PIECES: dict[str, list[Hop | Ray]] = {
    "wazir": _leaper((0, 1)),
    "ferz": _leaper((1, 1)),
    "king": _leaper((0, 1), (1, 1)),
    "knight": _leaper((1, 2)),
    "camel": _leaper((1, 3)),
    "giraffe": _leaper((1, 4)),
    "zebra": _leaper((2, 3)),
    "antelope": _leaper((3, 4)),
    "rook": _slider((0, 1)),
    "bishop": _slider((1, 1)),
    "queen": _slider((0, 1), (1, 1)),
    "nightrider": _slider((1, 2)),
    "roller": _slider((0, 1), may_stop_early=False),
    "mao": [
        *(Hop(2 * i, j, ((i, 0),)) for i, j in _CORNERS),
        *(Hop(i, 2 * j, ((0, j),)) for i, j in _CORNERS),
    ],
    "strict-king": [*_leaper((0, 1)), *(Hop(i, j, ((i, 0), (0, j))) for i, j in _CORNERS)],
    "octile": [*_leaper((0, 1)), *(Hop(i, j, ((i, 0), (0, j)), True) for i, j in _CORNERS)],
}


def _moves_named(name: str) -> list[Hop | Ray]:
    numbers = list(map(int, re.findall(r"-?\d+", name)))
    if name.startswith("steps"):
        return list(map(Hop, numbers[::2], numbers[1::2]))
    return _leaper((numbers[0], numbers[1])) if numbers else PIECES[name]


class PieceRule(Rule):
    """A piece on the endless board, where nothing is in its way."""

    def __init__(self, problem: Problem) -> None:
        super().__init__(problem)
        self.piece = problem.piece
        moves = [move for name in self.piece.parts for move in _moves_named(name)]
        self.hops = sorted({move for move in moves if isinstance(move, Hop) and move[:2] != (0, 0)})
        self.rays = sorted({move for move in moves if isinstance(move, Ray)})

    def factor(self, hop: Hop) -> int:
        """Return the ticks of a hop for each unit that its landing costs."""
        return self.scale.root if hop.diagonal else self.scale.one

    def targets(self, node: Node) -> dict[Node, int]:
        """Return those of its hops alone."""
        dearest_first = sorted(self.hops, key=self.factor, reverse=True)
        return {(node[0] + h.down, node[1] + h.right): self.factor(h) for h in dearest_first}

    def price(self, a: Node, b: Node) -> int | None:
        if any(_in_line(b[0] - a[0], b[1] - a[1], ray) for ray in self.rays):
            return self.scale.one
        return self.targets(a).get(b)

    def why_illegal(self, a: Node, b: Node, name: Naming) -> str:
        down, right = b[0] - a[0], b[1] - a[1]
        if a == b:
            return "it stays on its square"
        if "steps" in self.piece.features:
            return f"it makes the step {down},{right}, which is no move of the piece {self.piece}"
        return f"it goes {abs(down)} by {abs(right)}, which is no move of the piece {self.piece}"


def _in_line(down: int, right: int, ray: Ray) -> bool:
    """Return whether this is the ray's step, made one or more times."""
    times = down // ray.down if ray.down else right // ray.right
    return times > 0 and (times * ray.down, times * ray.right) == (down, right)


class BoardRule(PieceRule):
    """A piece's moves among a board's walls, costs and links."""

    def __init__(self, problem: Problem, board: Board) -> None:
        super().__init__(problem)
        self.board, self.wraps = board, board.wraps
        self.costs: Any = board.flat_costs if self.priced else memoryview(b"")
        self.plain_landing = board.unit_landing if self.priced else 1
        """What it costs to land where there is no table of costs."""
        self.links: dict[Square, list[tuple[Square, int | None]]] = {}
        for a, b, units in board.link_units:
            self.links.setdefault(a, []).append((b, units if self.priced else None))
        self._by_shift: dict[Vector, list[Hop]] = {}
        for hop in self.hops:
            self._by_shift.setdefault(self._reduced(hop.down, hop.right), []).append(hop)
        self.plain = {hop[:2] for hop in self.hops if not hop.over}
        """The hops that no wall stops."""
        self.symmetric = self._can_be_undone()

    def _can_be_undone(self) -> bool:
        ways = {(hop.down, hop.right, frozenset(hop.over)) for hop in self.hops}
        ways_back = {
            (-down, -right, frozenset((r - down, c - right) for r, c in over))
            for down, right, over in ways
        }
        stops_anywhere = all(ray.may_stop_early for ray in self.rays)
        return ways == ways_back and stops_anywhere and not self.links

    def _reduced(self, down: int, right: int) -> Vector:
        (rows, cols), (rows_wrap, cols_wrap) = self.board.shape, self.wraps
        return down % rows if rows_wrap else down, right % cols if cols_wrap else right

    def _beyond(self, square: Square, down: int, right: int) -> Square:
        row, col = self._reduced(square[0] - 1 + down, square[1] - 1 + right)
        return row + 1, col + 1

    def _along(self, a: Square, ray: Ray) -> tuple[list[Square], Square]:
        """Return the free squares along a ray, and what ends it: a wall, the edge or `a` itself."""
        passed: list[Square] = []
        b = self._beyond(a, ray.down, ray.right)
        while b != a and self.board.is_free(b):
            passed.append(b)
            b = self._beyond(b, ray.down, ray.right)
        return passed, b

    def _stops(self, a: Square, ray: Ray) -> list[Square]:
        passed, end = self._along(a, ray)
        if ray.may_stop_early:
            return passed
        return [] if end == a else passed[-1:]

    def landing(self, square: Square) -> int:
        return self.costs[self.board.index(square)] if self.costs else self.plain_landing

    def _blocker(self, a: Square, hop: Hop) -> Square | None:
        for down, right in hop.over:
            if not self.board.is_free(square := self._beyond(a, down, right)):
                return square
        return None

    def targets(self, node: Node) -> dict[Node, int]:
        one, ways = self.scale.one, []
        for hop in self.hops:
            b = self._beyond(node, hop.down, hop.right)
            if b != node and self.board.is_free(b) and not self._blocker(node, hop):
                ways.append((self.landing(b) * self.factor(hop), b))
        for ray in self.rays:
            ways += [(self.landing(b) * one, b) for b in self._stops(node, ray)]
        for b, units in self.links.get(node, ()):
            ways.append(((self.landing(b) if units is None else units) * one, b))
        return {b: ticks for ticks, b in sorted(ways, reverse=self.sign > 0)}

    def price(self, a: Node, b: Node) -> int | None:
        board, shift = self.board, (b[0] - a[0], b[1] - a[1])
        if a == b or not board.is_free(b):
            return None
        if not self.priced and shift in self.plain:
            return 1
        if a in self.links or (board.wrap and self.rays):
            return self.targets(a).get(b)
        hops = self._by_shift.get(self._reduced(*shift), ())
        factors = [self.factor(hop) for hop in hops if not self._blocker(a, hop)]
        if any(_in_line(*shift, ray) and b in self._stops(a, ray) for ray in self.rays):
            factors.append(self.scale.one)
        return self.landing(b) * (min if self.sign > 0 else max)(factors) if factors else None

    def priced_moves(self, route: Walk) -> Iterable[PricedMove]:
        if self.priced or not _is_long(route):
            return super().priced_moves(route)
        from crossleap.checker.long_routes import doubtful_moves

        assert isinstance(route, Route)
        doubtful = doubtful_moves(self.board, self.plain, route)
        return ((move, self.price(route[move], route[move + 1])) for move in doubtful)

    def has_repeats(self, route: Walk) -> bool:
        if not _is_long(route):
            return super().has_repeats(route)
        from crossleap.checker.long_routes import count_squares

        assert isinstance(route, Route)
        return count_squares(self.board, route) < len(route)

    def why_illegal(self, a: Node, b: Node, name: Naming) -> str:
        if b not in self.board:
            return "it leaves the board"
        if not self.board.is_free(b):
            return "it lands on a wall"
        shift = b[0] - a[0], b[1] - a[1]
        for hop in self._by_shift.get(self._reduced(*shift), ()):
            if wall := self._blocker(a, hop):
                return f"the wall on {name(wall)} blocks it"
        for ray in (ray for ray in self.rays if _in_line(*shift, ray)):
            passed, end = self._along(a, ray)
            if b in passed:
                return "a roller stops only before a wall or the edge"
            return f"the wall on {name(end)} blocks it"
        return super().why_illegal(a, b, name)


def _is_long(route: Walk) -> bool:
    return isinstance(route, Route) and len(route) >= LONG
