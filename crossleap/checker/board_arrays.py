"""A board's rule on whole arrays, for tables too large to check square by square."""

import numpy as np
from numpy.typing import DTypeLike

from crossleap.arrays import ArcArrays, Flags, Integers, Ticks
from crossleap.checker.board_rule import BoardRule, Hop, Ray
from crossleap.model import Board


def free_squares(board: Board) -> Flags:
    return ~np.frombuffer(board.mask or bytes(board.size), np.bool_).reshape(board.shape)


class Sweep:
    """Makes each move of a piece from all squares at once. `far` stands for no label."""

    def __init__(self, rule: BoardRule, far: int) -> None:
        self.rule, self.board, self.far = rule, rule.board, far
        self.free = free_squares(rule.board)

    def least_arriving(self, labels: Integers, paying: bool) -> Ticks:
        """Return for each square the least label one move before it, plus its cost if `paying`."""
        rule, table = self.rule, labels.reshape(self.board.shape)
        factors = dict.fromkeys([rule.scale.one, *map(rule.factor, rule.hops)])
        by_factor = {factor: np.full_like(table, self.far) for factor in factors}
        for hop in filter(self._leaves_its_square, rule.hops):
            self._hop(table, hop, by_factor[rule.factor(hop)])
        least = by_factor[rule.scale.one]
        for ray in rule.rays:
            self._slide(table, ray, least)
        landing = (
            np.asarray(rule.costs).astype(table.dtype).reshape(table.shape)
            if rule.costs
            else rule.plain_landing
        )
        for factor, arriving in by_factor.items():
            if paying:
                arriving += landing * factor
            np.minimum(least, arriving, out=least)
        lowest = ~self.free * least.dtype.type(self.far)  # `far` on a wall, and 0 elsewhere
        flat = least.clip(lowest, self.far, out=least).ravel()
        self._follow_links(labels, flat, paying)
        return flat

    def arcs(self, kind: DTypeLike) -> ArcArrays:
        """Return the hops and the links, by carrying each square's index as if it were a label."""
        rule, index = self.rule, self.board.index
        indexes = np.where(
            self.free, np.arange(self.board.size).reshape(self.board.shape), self.far
        )
        landing = np.broadcast_to(
            np.asarray(rule.costs or rule.plain_landing, kind), self.board.size
        )
        linked = [(index(a), index(b), x) for a in rule.links for b, x in rule.targets(a).items()]
        parts = [tuple(np.array(linked, kind).reshape(-1, 3).T)]
        for hop in filter(self._leaves_its_square, rule.hops):
            origins = np.full_like(indexes, self.far)
            self._hop(indexes, hop, origins)
            heads = np.flatnonzero(self.free & (origins != self.far))
            parts.append((origins.ravel()[heads], heads, landing[heads] * rule.factor(hop)))
        tails, heads, costs = map(np.concatenate, zip(*parts, strict=True))
        return tails.astype(np.int32), heads.astype(np.int32), costs

    def _leaves_its_square(self, hop: Hop) -> bool:
        axes = zip(hop[:2], self.board.shape, self.rule.wraps, strict=True)
        return any(shift % side if wraps else shift for shift, side, wraps in axes)

    def _hop(self, table: Integers, hop: Hop, least: Ticks) -> None:
        for down, right in hop.over:
            table = np.where(self._moved(self.free, -down, -right, False), table, self.far)
        arriving, part = self._carried(table, hop.down, hop.right)
        np.minimum(least[part], arriving, out=least[part])

    def _slide(self, table: Integers, ray: Ray, least: Ticks) -> None:
        """Each round doubles how far back `behind` looks, where all squares that far are open."""
        down, right, may_stop_early = ray
        may_stop = may_stop_early or ~self._moved(self.free, -down, -right, False)
        behind = self._moved(table, down, right, self.far)
        is_open = self._moved(self.free, down, right, False)
        while is_open.any():
            further = np.where(is_open, self._moved(behind, down, right, self.far), self.far)
            np.minimum(behind, further, out=behind)
            is_open &= self._moved(is_open, down, right, False)
            down, right = 2 * down, 2 * right
        np.minimum(least, behind, out=least, where=may_stop)

    def _follow_links(self, labels: Integers, least: Ticks, paying: bool) -> None:
        index = self.board.index
        for a in self.rule.links:
            label = int(labels[index(a)])
            for b, ticks in self.rule.targets(a).items():
                least[index(b)] = min(int(least[index(b)]), label + ticks if paying else label)

    def _carried(self, table: Ticks, down: int, right: int) -> tuple[Ticks, tuple[slice, ...]]:
        """Return the entries that stay on the board when carried that far, and where they land."""
        sources, targets = [], []
        for axis, shift in enumerate((down, right)):
            length = table.shape[axis]
            if self.rule.wraps[axis]:
                table, shift = np.roll(table, shift, axis), 0
            shift = max(-length, min(length, shift))
            sources.append(slice(max(0, -shift), length - max(0, shift)))
            targets.append(slice(max(0, shift), length - max(0, -shift)))
        return table[tuple(sources)], tuple(targets)

    def _moved(self, table: Ticks, down: int, right: int, fill: int) -> Ticks:
        """Return each entry carried that far, and `fill` where none arrives."""
        entries, part = self._carried(table, down, right)
        moved = np.full_like(table, fill)
        moved[part] = entries
        return moved
