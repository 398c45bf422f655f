"""The moves of a piece on a board."""

from functools import cached_property
from math import gcd, lcm
from typing import TYPE_CHECKING

from crossleap.errors import InputError
from crossleap.model import Board, Ground, Node, Piece, Scale, Square
from crossleap.space import strides as geometry
from crossleap.space.base import Space
from crossleap.space.strides import LEAP, RIDE, ROLL, Stride, Vector

if TYPE_CHECKING:
    from numpy.typing import DTypeLike

    from crossleap.arrays import ArcArrays


def on_board(ground: Ground, piece: Piece, scale: Scale | None) -> Space:
    if isinstance(ground, Board):
        return BoardSpace(ground, piece, scale)
    return EndlessSpace(ground, piece, scale)


def _symmetric(piece: Piece) -> bool:
    return all((-down, -right) in piece.steps for down, right in piece.steps)


class BoardSpace(Space):
    """`board`, `piece` and `strides` are its regular layout, for kernels and coordinate models."""

    def __init__(self, board: Board, piece: Piece, scale: Scale | None = None) -> None:
        self.ground = self.board = board
        self.piece, self.scale, self._priced = piece, scale or Scale(), scale is not None
        self.strides = geometry.strides(board, piece)
        has_tolls = any(cost not in (None, 1) for _, _, cost in board.links)
        is_uneven = bool(board.packed_costs) or has_tolls or self.scale != Scale()
        self.weighted = self._priced and is_uneven
        self.reversible = _symmetric(piece) and not board.links and self._walls_act_both_ways()
        self.regular = not (self.weighted or board.wrap or board.links or piece.features)
        """Whether it is just a leaper or slider among walls, with every move costing 1."""

    def _walls_act_both_ways(self) -> bool:
        """Return whether what stops a move is sure to stop the move back too."""
        for down, right, manner, clear, _ in geometry.special_strides(self.piece):
            seen_from_its_end = {(r - down, c - right) for r, c in clear}
            back = {(-r, -c) for r, c in clear}
            if manner == ROLL or (self.board.mask and seen_from_its_end != back):
                return False
        return True

    @cached_property
    def most_moves(self) -> int:  # type: ignore[override]
        lines = {max(s[:2], (-s.down, -s.right)) for s in self.strides if s.manner == RIDE}
        single = [stride for stride in self.strides if stride.manner != RIDE]
        most_links = max(map(len, self._links.values()), default=0)
        return len(single) + sum(map(self._line_length, lines)) + most_links

    def _line_length(self, line: Vector) -> int:
        """The most other squares on a line through a square."""
        axes = list(zip(line, self.board.shape, self.board.wraps, strict=True))
        if edged := [(side - 1) // abs(step) for step, side, wraps in axes if step and not wraps]:
            return min(edged)
        return lcm(*(side // gcd(step, side) for step, side, _ in axes)) - 1

    @cached_property
    def _links(self) -> dict[Square, list[tuple[Square, int | None]]]:
        links: dict[Square, list[tuple[Square, int | None]]] = {}
        for tail, head, cost in self.board.link_units:
            links.setdefault(tail, []).append((head, cost))
        return links

    def shifted(self, square: Square, down: int, right: int) -> Square | None:
        """Return the square so far away, or None for a wall or a place past an edge."""
        board, row, col = self.board, square[0] + down, square[1] + right
        if board.wrap:
            row = (row - 1) % board.rows + 1 if board.wrap != "cols" else row
            col = (col - 1) % board.cols + 1 if board.wrap != "rows" else col
        return (row, col) if board.is_free((row, col)) else None

    def landings(self, square: Square, stride: Stride) -> list[Square]:
        """Return the squares that one stride can end on, the nearest first."""
        down, right, manner, clear, _ = stride
        if clear and not all(self.shifted(square, *near) for near in clear):
            return []
        passed: list[Square] = []
        target = self.shifted(square, down, right)
        while target and target != square:
            passed.append(target)
            if manner == LEAP:
                return passed
            target = self.shifted(target, down, right)
        if manner == RIDE:
            return passed
        return [] if target else passed[-1:]  # a roll that comes full circle never stops

    def end_of_roll(self, square: Square, step: Vector) -> Square | None:
        """Return where a move that way ends, for a piece that does not choose how far it goes."""
        if any(stride.manner != ROLL for stride in self.strides):
            return None
        ends = (self.landings(square, stride) for stride in self.strides if stride[:2] == step)
        return next((landings[0] for landings in ends if landings), None)

    def moves(self, node: Node) -> dict[Node, int]:
        found = [(t, stride.slant) for stride in self.strides for t in self.landings(node, stride)]
        links = self._links.get(node, ())
        if not self.weighted:
            return dict.fromkeys([target for target, _ in (*found, *links)], 1)
        costs, index, scale = self.board.flat_costs, self.board.index, self.scale

        def landing(target: Square) -> int:
            return costs[index(target)] if costs else self.board.unit_landing

        priced = [(t, landing(t) * (scale.root if slant else scale.one)) for t, slant in found]
        priced += [(t, (landing(t) if cost is None else cost) * scale.one) for t, cost in links]
        moves: dict[Node, int] = {}
        choose = max if self.takes_dearest_move else min
        for target, ticks in priced:
            moves[target] = choose(ticks, moves.get(target, ticks))
        return moves

    def arc_arrays(self, kind: "DTypeLike" = "int64") -> "ArcArrays":
        from crossleap.space.board_arrays import BoardArcs

        scale = self.scale if self.weighted else None
        return BoardArcs(self.board, scale, kind).of(self.strides)

    def tabulate(self, number: dict[Node, int]) -> tuple[list[list[int]], list[list[int]] | None]:
        if not self.regular or self.piece.slides:
            return super().tabulate(number)
        jumps = [stride[:2] for stride in self.strides]  # a plain leaper needs only a look-up
        return [
            [v for down, right in jumps if (v := number.get((r + down, c + right))) is not None]
            for r, c in number
        ], None


class EndlessSpace(Space):
    """With no walls and no edges, all squares are alike, and moves can be made in any order."""

    def __init__(self, ground: Ground, piece: Piece, scale: Scale | None) -> None:
        self.ground, self.scale = ground, scale or Scale()
        self.leaps: dict[Vector, int] = {}
        """Each leap's cost."""
        self.lines: list[Vector] = []
        """Each line along which the piece goes any distance either way, at the cost of one move."""
        for down, right, manner, _, slant in geometry.strides(ground, piece):
            if manner == LEAP:
                ticks = self.scale.root if slant else self.scale.one
                self.leaps[down, right] = min(ticks, self.leaps.get((down, right), ticks))
            elif (down, right) > (0, 0):
                self.lines.append((down, right))
        self.weighted, self.reversible = self.scale.one > 1, _symmetric(piece)
        self.most_moves = ground.size if self.lines else len(self.leaps)

    def moves(self, node: Node) -> dict[Node, int]:
        if self.lines:
            raise InputError("on the endless board this piece has endlessly many moves")
        return {(node[0] + r, node[1] + c): ticks for (r, c), ticks in self.leaps.items()}
