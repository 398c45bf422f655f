"""From a sketch to a test: give it the task's symbols, marks, lists and numbers."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from crossleap import engine
from crossleap.engine import Settings
from crossleap.generate import layouts
from crossleap.generate.aimed import Sketcher
from crossleap.generate.ranges import clamp
from crossleap.model import Board, ShortestPath
from crossleap.tasks.instance import Instance, Place
from crossleap.tasks.promises import fixed_places, is_region
from crossleap.tasks.spec import ENDS, Spec

MOST_MARKS = 20_000


def as_cells(spec: Spec, table: Any) -> Any:
    return (
        table.astype(np.uint8).tobytes()
        if spec.alphabet.size <= 256
        else tuple(table.ravel().tolist())
    )


class Dresser:
    def __init__(self, spec: Spec, sketcher: Sketcher) -> None:
        self.spec, self.sketcher, self.rng = spec, sketcher, sketcher.rng

    def endless(self, side: int) -> ShortestPath:
        rng, limits, base = self.rng, self.spec.limits, self.spec.file.base

        def end(name: str) -> Any:
            spans = (limits.get(f"{name}_{part}", range(1)) for part in ("row", "col"))
            far = rng.randint(0, side - 1)
            gaps = rng.choice(
                (
                    (far, side - 1 - far),
                    (side - 1, 0),
                    (side - 1, side - 1),
                    (far, rng.randint(0, far)),
                )
            )
            signed = (rng.choice((-1, 1)) * gap for gap in rng.sample(gaps, 2))
            return tuple(
                clamp(gap, span) + 1 - base for gap, span in zip(signed, spans, strict=True)
            )

        piece = self.sketcher.leaper(rng.randint(0, side), rng.randint(0, side))
        return ShortestPath("endless", piece, end("start"), [end("goal")])

    def _count(self, allowed: range, room: int, scale: int) -> int:
        rng, low = self.rng, allowed[0]
        some = rng.randint(0, max(1, scale))
        wanted = rng.choice(
            (low, low + 1, low + 1, low + 2, low + 3, low + some // 8, low + some // 3, scale)
        )
        return min(clamp(wanted, allowed), max(low, min(room, MOST_MARKS)))

    def _number(self, allowed: range, scale: int) -> int:
        rng, low, high = self.rng, allowed[0], allowed[-1]
        near = clamp(rng.randint(-scale * (low < 0), 2 * scale), allowed)
        return rng.choice(
            (
                near,
                near,
                near,
                low + min(near - low, 1),
                rng.randint(low, high),
                high if scale > 14 else near,
            )
        )

    def dressed(self, sketch: ShortestPath) -> Instance:
        """It may still have a flaw."""
        spec, rng = self.spec, self.rng
        if "path" in spec.file.promises and spec.has_cells and spec.file.kind == "path":
            sketch = _opened_up(sketch)
        ends: dict[str, Place] = {"start": sketch.start, "goal": sketch.goals[0]}
        test = Instance(())
        if spec.sides:
            mask = self._mask(sketch, ends)
            test = Instance(mask.shape)
            for end in ENDS:
                if getattr(spec.file, end) and not is_region(spec, end):
                    ends[end] = tuple(map(min, fixed_places(spec, end, mask.shape)[0], mask.shape))
                if not (spec.file.ends_on_walls and rng.random() < 0.06):
                    mask.flat[test.index(ends[end])] = False
                elif spec.file.ends_on_walls:
                    mask.flat[test.index(ends[end])] = True
            if spec.has_cells:
                test = replace(
                    test,
                    cells=as_cells(spec, self._cells(mask, [test.index(ends[e]) for e in ENDS])),
                )
        counts = {
            limit: self._count(spec.limits.get(limit, range(1, 11)), test.size, test.size)
            for limit in spec.lists.values()
        }
        places = [
            (name, place)
            for name in spec.places
            for place in self._places(test, name, ends, counts)
        ]
        leap = dict(zip("pq", sketch.piece.leap or (0, 0), strict=True))
        numbers = [
            (
                name,
                leap[name]
                if name in leap
                else self._number(spec.limits[name], max(test.shape, default=9)),
            )
            for name in spec.numbers
            for _ in range(counts.get(spec.lists.get(name, ""), 1))
        ]
        return replace(test, places=tuple(places), numbers=tuple(numbers))

    def _places(
        self, test: Instance, name: str, ends: dict[str, Place], counts: dict[str, int]
    ) -> Iterator[Place]:
        count = counts.get(self.spec.lists.get(name, ""), 1)
        yield from [ends[name]] if name in ends else []
        taken = set(ends.values())
        for _ in range(count - (name in ends)):
            for _ in range(20):
                place = (
                    test.at(index := self.rng.randrange(test.size))
                    if test.shape
                    else self.endless(9).start
                )
                if place not in taken and not (
                    test.cells and test.cells[index] in self.spec.alphabet.walls
                ):
                    break
            taken.add(place)
            yield place

    def _mask(self, sketch: ShortestPath, ends: dict[str, Place]) -> Any:
        """The walls, with any border and levels. The ends are moved to match."""
        spec, rng, board = self.spec, self.rng, sketch.board
        assert isinstance(board, Board)
        levels = [bytearray(board.mask or board.size)]
        if len(spec.sides) > 2:
            for _ in range(clamp(rng.choice((1, 2, 3, *board.shape)), spec.sides[0]) - 1):
                levels.append(layouts.LAYOUTS[layouts.pick(rng)](rng, *board.shape))
            rng.shuffle(levels)
        mask = np.frombuffer(bytearray().join(levels), np.bool_).reshape(-1, *board.shape)
        if "border" in spec.file.promises:
            mask = np.pad(mask, ((0, 0), (1, 1), (1, 1)), constant_values=True)
            ends.update({end: (row + 1, col + 1) for end, (row, col) in ends.items()})
        if len(spec.sides) > 2:
            choices = (1, len(levels), rng.randint(1, len(levels)))
            ends.update({end: (rng.choice(choices), *place) for end, place in ends.items()})
            return mask
        if is_region(spec, "goal") and min(board.shape) > 2 and rng.random() < 0.7:
            # With many ways out, the nearest is seldom far.
            shut = np.pad(np.zeros((board.rows - 2, board.cols - 2), bool), 1, constant_values=True)
            doors = np.flatnonzero(shut).tolist()
            shut.flat[rng.sample(doors, rng.choice((0, 1, 1, 2, 3)))] = False
            mask = mask | shut if mask[0].shape == shut.shape else mask
        return mask[0]

    def _cells(self, mask: Any, ends: list[int]) -> Any:
        spec, rng, alphabet = self.spec, self.rng, self.spec.alphabet
        numpy_rng, cells = np.random.default_rng(rng.getrandbits(64)), np.zeros(mask.size, np.int64)
        walls, marked = mask.ravel(), {c for mark in alphabet.marks for c in mark.codes}
        priced = [code for code in alphabet.prices or () if code not in (*marked, *alphabet.walls)]
        if alphabet.numbers or priced:
            top = (len(alphabet.numbers) or len(priced)) - 1
            low = rng.choice((0, 0, min(1, top)))
            high = rng.choice((top, top, min(top, 3), min(top, max(mask.shape) // 2 + 1)))
            cells = numpy_rng.integers(low, max(low, high) + 1, mask.size)
            style = rng.choice(("even", "even", "contrast", "flat" if mask.size > 99 else "even"))
            if style == "contrast":  # the cheap way follows the sketch's corridors
                cells = np.where(walls, top, low)
            elif style == "flat":
                cells[:] = rng.choice((low, top))
            cells = cells if alphabet.numbers else np.array(priced)[cells]
        if alphabet.walls:
            if (allowed := spec.limits.get(spec.lists.get("wall", ""))) and walls.sum() > allowed[
                -1
            ]:
                walls[numpy_rng.permutation(np.flatnonzero(walls))[allowed[-1] :]] = False
            cells[walls] = alphabet.walls[0]
        if marked or alphabet.sets:
            self._mark(cells, ~walls if alphabet.walls else np.ones_like(walls), ends, numpy_rng)
        return cells

    def _mark(self, cells: Any, is_free: Any, ends: list[int], numpy_rng: Any) -> None:
        spec, rng, alphabet = self.spec, self.rng, self.spec.alphabet
        is_free[ends], room = False, int(is_free.sum())
        codes: list[int] = []
        for mark in alphabet.marks:
            count = self._count(mark.count, room - len(codes), room // 2)
            if mark.role in ENDS:
                cells[ends[ENDS.index(mark.role)]], count = mark.codes[0], count - 1
            codes += rng.choices(
                rng.sample(mark.codes, rng.choice((1, min(3, len(mark.codes)), len(mark.codes)))),
                k=max(0, count),
            )
        if alphabet.sets:
            allowed = spec.limits.get("sets", range(len(alphabet.sets) + 1))
            codes += sum(alphabet.sets[: clamp(min(rng.choice(allowed), room // 3), allowed)], ())
        if codes:
            free = np.flatnonzero(is_free)
            spots = numpy_rng.choice(free, min(len(codes), len(free)), replace=False)
            cells[spots] = codes[: len(spots)]


def _opened_up(sketch: ShortestPath) -> ShortestPath:
    """With as few walls taken away as give it a path."""
    board = sketch.board
    if not isinstance(board, Board) or not board.mask:
        return sketch
    settings = Settings(prove=False)
    if engine.answer(sketch, None, settings).results[0].status == "found":
        return sketch
    mask = np.frombuffer(bytearray(board.mask), np.uint8)
    priced = Board(*board.shape, costs=1 + 50 * mask.reshape(board.shape))
    piece = "wazir" if sketch.piece.slides or sketch.piece.specials else sketch.piece
    cheapest = engine.answer(
        ShortestPath(priced, piece, sketch.start, sketch.goals), None, settings
    )
    mask[list(map(board.index, cheapest.results[0].path or ()))] = 0
    return replace(sketch, board=board.but(mask=mask))
