"""All the moves on a board as arrays, made from every square at once."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import DTypeLike

from crossleap.arrays import ArcArrays, Integers
from crossleap.model import Board, Scale
from crossleap.space.strides import LEAP, RIDE, Stride

NOWHERE = -1


class BoardArcs:
    """Squares are indexes. Without a scale, every move costs 1."""

    def __init__(self, board: Board, scale: Scale | None, kind: DTypeLike) -> None:
        self._board, self._scale, self._kind = board, scale, kind
        self._indexes = np.arange(board.size, dtype=np.int32).reshape(board.shape)
        if board.mask:
            self._indexes[np.frombuffer(board.mask, np.bool_).reshape(board.shape)] = NOWHERE
        self._landing = np.full(board.size, board.unit_landing if scale else 1, kind)
        if scale and board.packed_costs:
            self._landing = np.asarray(board.flat_costs, kind)

    def of(self, strides: Sequence[Stride]) -> ArcArrays:
        scale, parts = self._scale or Scale(), [self._links()]
        for stride in strides:
            factor = scale.root if stride.slant else scale.one
            for tails, heads in self._ends(stride):
                parts.append((tails, heads, self._landing[heads] * factor))
        tails, heads, costs = map(np.concatenate, zip(*parts, strict=True))
        return tails, heads, costs

    def _links(self) -> ArcArrays:
        board, scale = self._board, self._scale
        tails = np.array([board.index(tail) for tail, _, _ in board.links], np.int32)
        heads = np.array([board.index(head) for _, head, _ in board.links], np.int32)
        costs = self._landing[heads]
        for link, (_, _, toll) in enumerate(board.link_units):
            if scale and toll is not None:
                costs[link] = toll
        return tails, heads, costs * (scale.one if scale else 1)

    def _beyond(self, down: int, right: int) -> Integers:
        """Return for each square the one so far away, or NOWHERE for a wall or past an edge."""
        table = np.roll(self._indexes, (-down, -right), (0, 1))
        for lines, shift, wraps in zip(
            (table, table.T), (down, right), self._board.wraps, strict=True
        ):
            if shift > 0 and not wraps:
                lines[-shift:] = NOWHERE
            elif not wraps:
                lines[:-shift] = NOWHERE
        return table.ravel()

    def _ends(self, stride: Stride) -> Iterator[tuple[Integers, Integers]]:
        """Yield the tails and the heads of a stride's moves, the shortest first."""
        following, own = self._beyond(stride.down, stride.right), self._indexes.ravel()
        can_move = (own != NOWHERE) & (following != NOWHERE) & (following != own)
        for vector in stride.clear:
            can_move &= self._beyond(*vector) != NOWHERE
        tails, heads = own[can_move], following[can_move]
        if stride.manner == LEAP:
            yield tails, heads
            return
        while len(tails):
            further = following[heads]
            is_blocked = further == NOWHERE
            yield (
                (tails, heads) if stride.manner == RIDE else (tails[is_blocked], heads[is_blocked])
            )
            goes_on = ~is_blocked & (further != tails)
            tails, heads = tails[goes_on], further[goes_on]
