"""From a sampled board to a test: give it the task's symbols, marks, lists and numbers."""

from dataclasses import replace
from itertools import chain
from typing import Any, NamedTuple

import numpy as np

from crossleap import engine
from crossleap.arrays import Flags, Integers
from crossleap.contest.generate.fields import USUAL_COUNTS, FieldGenerator
from crossleap.contest.tasks.inputs import PlainInput
from crossleap.contest.tasks.language.spec import ENDS
from crossleap.contest.tasks.language.template import SIDES
from crossleap.engine.settings import Settings
from crossleap.engine.tabulate import tabulate
from crossleap.harness.cases.instance import Instance, Place
from crossleap.harness.generate import layouts, surfaces
from crossleap.harness.generate.ranges import clamp
from crossleap.model import Board, Distances, ShortestPath

MANY_MARKS = 20_000
"""Only the boards that are meant to have the most of a mark have more."""
SHARE_OF_ENDS_ON_WALLS = 0.06
SHARE_OF_FENCED_BOARDS = 0.7
SHARE_OF_VALLEYS = 0.5
SHARE_OF_SMOOTH_GRIDS = 0.2
WALL_COST = 50
"""Of crossing a wall, in the search for the fewest walls to take away."""
PLACE_TRIES = 20
DEEP_ENOUGH = 2
"""The least drop that is no ordinary step."""


class Most(NamedTuple):
    """What a test is to have as many of as its limits allow."""

    role: str
    """That of a mark, `wall` or `numbers`."""
    is_one_symbol: bool = False


MOST_WALLS, EVERY_NUMBER = Most("wall"), Most("numbers")


class GridFiller:
    """Turns a board with walls and two ends into a test of a task."""

    def __init__(self, given: PlainInput, fields: FieldGenerator) -> None:
        self.input, self.spec, self.fields, self.rng = given, given.spec, fields, fields.rng

    def things_with_a_most(self) -> list[Most]:
        spec, marks = self.spec, [mark for mark in self.spec.alphabet.marks if len(mark.count) > 1]
        things = [Most(mark.role) for mark in marks]
        things += [Most(mark.role, is_one_symbol=True) for mark in marks if len(mark.codes) > 1]
        things += [MOST_WALLS] if "wall" in spec.lists else []
        has_numbers = spec.numbers or spec.lists or spec.alphabet.sets or spec.sides[2:]
        return [*things, EVERY_NUMBER] if has_numbers else things

    def filled(self, draft: ShortestPath, most: Most | None = None) -> Instance:
        """Return a test that may still have a flaw."""
        spec, at_most = self.spec, most == EVERY_NUMBER
        if "path" in spec.file.promises and spec.has_cells and spec.file.kind == "path":
            draft = _opened_up(draft)
        ends: dict[str, Place] = {"start": draft.start, "goal": draft.goals[0]}
        mask = self._mask(draft, ends, most)
        test = Instance(mask.shape)
        for end in ENDS:
            if getattr(spec.file, end) and end in self.input.single_ends():
                ends[end] = tuple(map(min, self.input.fixed_ends(test, end)[0], mask.shape))
            is_on_a_wall = spec.file.ends_on_walls and self.rng.random() < SHARE_OF_ENDS_ON_WALLS
            mask.flat[test.index(ends[end])] = is_on_a_wall
        if spec.has_cells:
            codes = self._cells(mask, [test.index(ends[end]) for end in ENDS], most)
            if spec.file.grid.permutation:
                ties = self.rng.sample(range(codes.size), codes.size)
                codes = np.lexsort((ties, codes.ravel())).argsort()
            test = test.with_table(codes, spec.alphabet.size)
        known = dict(zip(SIDES[2::-1], test.shape[::-1], strict=False))
        known |= {"size": test.shape[-1], "squares": test.size}
        if not at_most:
            known |= dict(zip("pq", draft.piece.leap or (0, 0), strict=True))
            for limit in dict.fromkeys(spec.lists.values()):
                known[limit] = self._count(
                    spec.limits.get(limit, USUAL_COUNTS), test.size, test.size
                )
        values = self.fields.amounts(known, max(test.shape), at_most)
        places = [
            (name, place)
            for name in spec.places
            for place in self._places(test, name, ends, values)
        ]
        return replace(test, places=tuple(places), numbers=self.fields.numbers(values, {}, at_most))

    def _count(self, allowed: range, room: int, scale: int) -> int:
        return min(self.fields.count(allowed, scale), max(allowed[0], min(room, MANY_MARKS)))

    def _places(
        self, test: Instance, name: str, ends: dict[str, Place], values: dict[str, int]
    ) -> list[Place]:
        count = values[self.spec.lists[name]] if name in self.spec.lists else 1
        places, taken = [ends[name]] if name in ends else [], set(ends.values())
        while len(places) < count:
            drawn = (test.at(self.rng.randrange(test.size)) for _ in range(PLACE_TRIES))
            free = (place for place in drawn if not self.input.is_wall(test, place))
            first = next(free, ends["goal"])
            places.append(
                next((place for place in chain([first], free) if place not in taken), first)
            )
            taken.add(places[-1])
        return places

    def _mask(self, draft: ShortestPath, ends: dict[str, Place], most: Most | None) -> Any:
        """Return the walls, with any border and levels. The ends are moved to match."""
        spec, rng, board = self.spec, self.rng, draft.board
        assert isinstance(board, Board)
        levels, has_levels = [bytearray(board.mask or board.size)], len(spec.sides) > 2
        if has_levels:
            wanted = (
                spec.sides[0][-1] if most == EVERY_NUMBER else rng.choice((1, 2, 3, *board.shape))
            )
            for _ in range(clamp(wanted, spec.sides[0]) - 1):
                levels.append(layouts.LAYOUTS[layouts.pick(rng)](rng, *board.shape))
            rng.shuffle(levels)
        mask = np.frombuffer(bytearray().join(levels), np.bool_).reshape(-1, *board.shape)
        if "border" in spec.file.promises:
            mask = np.pad(mask, ((0, 0), (1, 1), (1, 1)), constant_values=True)
            ends.update({end: (row + 1, col + 1) for end, (row, col) in ends.items()})
        if has_levels:
            choices = (1, len(levels), rng.randint(1, len(levels)))
            ends.update({end: (rng.choice(choices), *place) for end, place in ends.items()})
            return mask
        is_open = "border" not in spec.file.promises and min(board.shape) > 2
        has_many_goals = "goal" not in self.input.single_ends()
        if has_many_goals and is_open and not most and rng.random() < SHARE_OF_FENCED_BOARDS:
            return mask[0] | self._fence(board)  # with many ways out, the nearest is seldom far
        return mask[0]

    def _fence(self, board: Board) -> Any:
        fence = np.pad(np.zeros((board.rows - 2, board.cols - 2), bool), 1, constant_values=True)
        doors = self.rng.sample(np.flatnonzero(fence).tolist(), self.rng.choice((0, 1, 1, 2, 3)))
        fence.flat[doors] = False
        return fence

    def _cells(self, mask: Flags, ends: list[int], most: Most | None) -> Any:
        alphabet, numpy_rng = self.spec.alphabet, np.random.default_rng(self.rng.getrandbits(64))
        cells, walls = self._floor(mask, ends, numpy_rng), mask.ravel()
        if not alphabet.walls:
            walls = np.zeros_like(walls)
        if most == MOST_WALLS:
            walls = np.ones_like(walls)
            walls[ends] = False
        allowed = self.spec.limits.get(self.spec.lists.get("wall", ""))
        if allowed and walls.sum() > allowed[-1]:
            walls[numpy_rng.permutation(np.flatnonzero(walls))[allowed[-1] :]] = False
        if alphabet.walls:
            cells[walls] = alphabet.walls[0]
        if alphabet.marks or alphabet.sets:
            self._mark(cells, ~walls, ends, most, numpy_rng)
        return cells

    def _floor(self, mask: Flags, ends: list[int], numpy_rng: Any) -> Any:
        """Return each square's number or kind of floor."""
        rng, floors = self.rng, self.spec.alphabet.floors
        top = len(floors) - 1
        is_smooth = isinstance(floors, range) and top > 1 and rng.random() < SHARE_OF_SMOOTH_GRIDS
        if is_smooth and "grid" in self.spec.file.unique and mask.size <= len(floors):
            return surfaces.heights(rng, mask.shape, top).argsort(kind="stable").argsort()
        if is_smooth and "grid" not in self.spec.file.unique:
            return surfaces.heights(rng, mask.shape, top)
        if "grid" in self.spec.file.unique:
            return np.array(
                rng.sample(floors, mask.size) if mask.size <= len(floors) else [0] * mask.size
            )
        if top < 1:
            return np.zeros(mask.size, np.int64)
        styles = ["even", "even", "contrast", "flat" if mask.size > 99 else "even"]
        if self.spec.rules_path and not self.spec.has_costs and mask.ndim == 2:
            styles += ["slope"] * (12 if "path" in self.spec.file.promises else 2)
        low, style = rng.choice((0, 0, 1)), rng.choice(styles)
        if style == "slope":
            levels = _slope(mask, ends, top, numpy_rng)
        elif style == "contrast":  # the cheap way follows the draft's corridors
            levels = np.where(mask.ravel(), top, low)
        elif style == "flat":
            levels = np.full(mask.size, rng.choice((low, top)))
        else:
            high = rng.choice((top, top, min(top, 3), min(top, max(mask.shape) // 2 + 1)))
            levels = numpy_rng.integers(low, max(low, high) + 1, mask.size)
        return levels if isinstance(floors, range) else np.array(floors)[levels]

    def _mark(
        self, cells: Integers, is_free: Flags, ends: list[int], most: Most | None, numpy_rng: Any
    ) -> None:
        spec, rng, alphabet = self.spec, self.rng, self.spec.alphabet
        is_free[ends] = False
        room, codes = int(is_free.sum()), list[int]()
        for mark in alphabet.marks:
            kinds = rng.sample(
                mark.codes, rng.choice((1, min(3, len(mark.codes)), len(mark.codes)))
            )
            count = self._count(mark.count, room - len(codes), room // 2)
            if most and most.role == mark.role:
                count = min(mark.count[-1], room + 1)
                kinds = kinds[:1] if most.is_one_symbol else list(mark.codes)
            if mark.role in ENDS and count:
                cells[ends[ENDS.index(mark.role)]] = mark.codes[0]
                count -= 1
            codes += rng.choices(kinds, k=count)
        if alphabet.sets:
            allowed = spec.limits.get("sets", range(len(alphabet.sets) + 1))
            wanted = allowed[-1] if most == EVERY_NUMBER else rng.choice(allowed)
            codes += chain.from_iterable(alphabet.sets[: clamp(min(wanted, room // 3), allowed)])
        spots = numpy_rng.choice(np.flatnonzero(is_free), min(len(codes), room), replace=False)
        cells[spots] = codes[: len(spots)]


def _slope(mask: Flags, ends: list[int], top: int, numpy_rng: Any) -> Any:
    """Return heights that rise by at most one a step from the start, to the top before the goal.

    Half the long ways cross a valley. The draft's walls are pits or cliffs.
    """
    board = Board.from_mask(mask.shape[0], mask.shape[1], mask)
    start = board.at(ends[0])
    problem = Distances(board, "wazir", [start], nearest=True)
    steps = tabulate(problem, None, Settings()).ticks.ravel().astype(np.int64)
    way = int(steps[ends[1]]) - 1
    if min(top, way - top - 1) >= DEEP_ENOUGH and numpy_rng.random() < SHARE_OF_VALLEYS:
        brink = numpy_rng.integers(DEEP_ENOUGH, min(top, way - top - 1) + 1)
        beyond = (steps - brink - 1) * top // (way - brink - 1)
        rising = np.where(steps <= brink, steps, np.minimum(top, beyond))
    else:
        rising = np.minimum(top, steps * top // max(top, way))
    rough = numpy_rng.choice([0, top, *numpy_rng.integers(0, top + 1, 2)], mask.size)
    return np.where(steps < 0, rough, rising)


def _opened_up(draft: ShortestPath) -> ShortestPath:
    """Return it with as few walls taken away as give it a path."""
    board = draft.board
    if not isinstance(board, Board) or not board.mask:
        return draft
    settings = Settings(prove=False)
    if engine.answer(draft, None, settings).results[0].status == "found":
        return draft
    mask = np.frombuffer(bytearray(board.mask), np.uint8)
    priced = Board(*board.shape, costs=1 + WALL_COST * mask.reshape(board.shape))
    piece = "wazir" if draft.piece.slides or draft.piece.specials else draft.piece
    cheapest = engine.answer(ShortestPath(priced, piece, draft.start, draft.goals), None, settings)
    mask[list(map(board.index, cheapest.results[0].path or ()))] = 0
    return draft.but(board=board.but(mask=mask))
