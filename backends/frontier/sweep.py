"""Run a plan, layer by layer.

A step changes the number of edges only at the swept node's neighbours. So states that differ in
that number elsewhere never meet, and a large layer is kept in piles that are expanded one at a
time: the hash table stays small, and each old pile is freed as the new ones grow.
"""

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np

from crossleap.errors import OutOfRoomError
from crossleap.jit import Kernels
from crossleap.model import Board, Tour
from crossleap.plugin.backend import Run

from . import kernels
from .kernels import FULL, LIMB, OVERFLOW, Move, Shape
from .ring import Edge, Plan, Ring

Entries = Any
"""A NumPy table with a row for each state."""
PILE, MOST_PILES = 30_000, 512
FIRST_BEAM = 64
OVERHEAD_MEGABYTES = 220

_kernels = Kernels(
    kernels.locate,
    kernels.expand_as,
    kernels.get,
    kernels.put,
    kernels.attach,
    kernels.all_done,
    kernels.join,
    kernels.add,
    break_even=0,
)


def _compiled(kernel: Any) -> Callable[..., Any]:
    return _kernels.get(kernel, True)


def _ints(values: Any) -> Any:
    return np.array(values, np.int64)


class Sweep:
    """The frontier search along one order of the nodes."""

    def __init__(self, plan: Plan, run: Run) -> None:
        self.plan, self.run = plan, run
        bits = (plan.width + 1).bit_length()
        self.shape = Shape(-(-plan.width // (64 // bits)), 1, bits)
        self.moves = [
            Move(s.slot, _ints(s.slots), _ints(s.left), s.forced, _ints(s.others), s.may_close)
            for s in plan.steps
        ]
        self.state, self.table = np.zeros(self.shape.words + 2, np.int64), _ints([])
        self.demands, self.prunes = [_ints(step.demands) for step in plan.steps], True
        self.growth, self.held = 2.0, 0
        self.expand, self.drain, self.deal, self.prune = map(
            _compiled, (kernels.expand, kernels.drain, kernels.deal, kernels.prune)
        )

    def first(self) -> Entries:
        return _ints([[*[0] * self.shape.words, 1]])

    def _shape_of(self, entries: Entries) -> Shape:
        return Shape(self.shape.words, entries.shape[1] - self.shape.words, self.shape.bits)

    def _require_room(self, more: int, number: int) -> None:
        if (
            self.held + self.table.nbytes + more
        ) / 2**20 * 1.1 + OVERHEAD_MEGABYTES > self.run.memory_limit:
            raise OutOfRoomError(
                f"the states would pass the memory limit of {self.run.memory_limit:.0f} MB at node "
                f"{number + 1} of {len(self.moves)}, after {self.run.size.get('states', 1):,} in "
                f"one layer"
            )

    def following(self, number: int, entries: Entries) -> Entries:
        bits = max(4, int(len(entries) * self.growth * 2).bit_length())
        while True:
            shape, length = self._shape_of(entries), entries.shape[1] << bits
            self._require_room(8 * (2 * length - min(length, len(self.table))), number)
            if len(self.table) < length:
                self.table = np.zeros(length, np.int64)
            table = self.table[:length]
            states = self.expand(
                shape, self.moves[number], entries.ravel(), table, bits, self.state
            )
            if states >= 0:
                break
            table[:] = 0
            if states == FULL:
                bits += 1
            elif states == OVERFLOW:  # each count needs one more word
                entries = np.pad(entries, ((0, 0), (0, 1)))
        self.growth = max(1.0, states / max(1, len(entries)))
        found = np.empty((states + 1, entries.shape[1]), np.int64)
        self.drain(shape, table, found.ravel())
        if len(demands := self.demands[number]) and self.prunes:
            states = self.prune(shape, demands, found[:-1].ravel())
        return found[:states]

    def count(self) -> int:
        piles, states = [[self.first()]], 1
        for number in range(len(self.moves)):
            wanted = min(MOST_PILES, 2 ** (states // PILE).bit_length()) if states > 2 * PILE else 1
            new: list[list[Entries]] = [[] for _ in range(wanted)]
            steady, states = np.zeros(self.shape.words, np.int64), 0
            for slot in (
                self.plan.steps[(number + 1) % len(self.moves)].others if wanted > 1 else ()
            ):
                word, shift = kernels.locate(self.shape, slot)
                steady[word] |= 1 << shift
            self.prunes = wanted > 1
            while piles:
                if parts := piles.pop():
                    entries, parts = _joined(parts), []
                    found = self.following(number, entries)
                    self.held += found.nbytes - entries.nbytes
                    states += len(found)
                    self._deal(found, steady, new)
            piles = new
            self._note(number, states)
        last = [row for parts in piles for part in parts for row in part.tolist()]
        return sum(_count(row[self.shape.words :]) for row in last)

    def _note(self, number: int, states: int) -> None:
        if states > self.run.size.get("states", 0):
            self.run.size["states"] = states
        self.run.progress(f"node {number + 1} of {len(self.moves)}, {states:,} states")

    def _deal(self, found: Entries, steady: Any, piles: list[list[Entries]]) -> None:
        if len(piles) == 1:
            piles[0].append(found)
            return
        ends, dealt = np.zeros(len(piles), np.int64), np.empty_like(found)
        self.deal(
            self._shape_of(found),
            steady,
            found.ravel(),
            np.empty(len(found), np.int64),
            ends,
            dealt.ravel(),
        )
        for pile, begin, end in zip(piles, [0, *ends.tolist()], ends.tolist(), strict=False):
            if begin < end:
                pile.append(dealt[begin:end].copy())

    def beam(self, most: int) -> tuple[list[Edge] | None, int | None]:
        """Keep each layer, but only its `most` commonest states. Returns a tour's edges if one is
        left at the end, and the count if no state was dropped."""
        layers, is_whole, self.prunes = [self.first()], True, True
        for number in range(len(self.moves)):
            found = self.following(number, layers[-1])
            self._note(number, len(found))
            if len(found) > most:
                ways = sum(
                    found[:, w] * 2.0 ** (LIMB * (w - found.shape[1]))
                    for w in range(self.shape.words, found.shape[1])
                )
                found, is_whole = found[np.argpartition(ways, -most)[-most:]], False
            layers.append(found)
            self.held += found.nbytes
        self.held, last = 0, layers.pop()
        count = sum(_count(row[self.shape.words :]) for row in last.tolist())
        return self._walk_back(layers, last[0]) if count else None, count if is_whole else None

    def _walk_back(self, layers: list[Entries], target: object) -> list[Edge]:
        edges: list[Edge] = []
        for step, move, entries in zip(
            self.plan.steps[::-1], self.moves[::-1], layers[::-1], strict=True
        ):
            target = entries[
                self.expand(self._shape_of(entries), move, entries.ravel(), target, 0, self.state)
            ]
            edges += [(step.node, step.later[i]) for i in self.state[-2:] if i >= 0]
        return edges


def _joined(parts: list[Entries]) -> Entries:
    width = max(part.shape[1] for part in parts)
    parts = [
        p if p.shape[1] == width else np.pad(p, ((0, 0), (0, width - p.shape[1]))) for p in parts
    ]
    return parts[0] if len(parts) == 1 else np.concatenate(parts)


def _count(limbs: list[int]) -> int:
    return sum(limb << LIMB * place for place, limb in enumerate(limbs))


def solve(plan: Plan, counting: bool, run: Run) -> tuple[list[Edge] | None, int | None]:
    """A tour's edges, if there is one, and the count if it is asked for."""
    sweep, most = Sweep(plan, run), FIRST_BEAM
    edges, count = sweep.beam(most)
    if counting and count is None:
        count = sweep.count()
    while not edges and count != 0:
        edges, exact = sweep.beam(most := 8 * most)
        if exact == 0:
            return None, 0
    return edges, count if counting else None


@cache
def warm_up() -> None:
    ring = Ring(Tour(Board(2, 2), "king", closed=True))
    sweep = Sweep(ring.plan(ring.order()[0]), Run())
    sweep.beam(FIRST_BEAM)
    sweep.prune(sweep.shape, _ints([]), _ints([]))
    sweep._deal(sweep.first(), _ints([1]), [[], []])
