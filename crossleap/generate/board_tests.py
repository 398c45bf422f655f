"""Tests on a board: furnished sketches that keep their task's promises, and spring its traps."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice, product
from math import prod
from random import Random
from typing import Any

from crossleap.generate import traps
from crossleap.generate.drafter import Draft, Tests
from crossleap.generate.extremes import every_tiny, extremes, minima
from crossleap.generate.furnishing import Furnisher
from crossleap.generate.sketches import Bounds, Sketcher
from crossleap.generate.toml_drafter import TomlDrafter
from crossleap.model import Board, Piece, ShortestPath
from crossleap.tasks.instance import Instance
from crossleap.tasks.promises import fixed_places, is_region
from crossleap.tasks.reference import Reference
from crossleap.tasks.spec import Spec

TINY = 5
LARGEST_WITH_TRAPS = 14
LARGEST_FILLER, LARGEST_FILLER_WITH_RULES = 150, 24
HUGE_SQUARES = 8_000_000
"""How many squares, in all, may go to random boards at the limits: they are slow to run."""
RULES_SLOWNESS = 25
"""A square of a task with rules takes as long as this many others."""
EXTREME_SQUARES = 200_000_000
"""The same for the planned extremes, though there are never fewer than this many of them:"""
FEWEST_EXTREMES = 7


def bounds_of(spec: Spec) -> Bounds:
    """For the board inside any border of walls."""
    margin = 2 if "border" in spec.file.promises else 0
    rows, cols = (
        range(max(1, side[0] - margin), max(2, side.stop - margin))
        for side in (spec.sides or (range(1, 2),) * 2)[-2:]
    )

    def fixed(end: str) -> Callable[[Board], Any] | None:
        if getattr(spec.file, end) is None or is_region(spec, end) or margin:
            return None
        return lambda board: tuple(map(min, fixed_places(spec, end, board.shape)[0], board.shape))

    return Bounds(
        rows,
        cols,
        spec.piece or (None if "p" in spec.fields else Piece("wazir")),
        spec.limits.get("p", range(1)),
        spec.limits.get("q", range(1)),
        square=spec.is_square,
        walls=spec.has_cells,
        distinct=spec.distinct and rows[-1] * cols[-1] > 1,
        most_squares=min(
            spec.limits.get("squares", [10**9])[-1], spec.totals.get("squares", 10**9)
        ),
        start=fixed("start"),
        goal=fixed("goal"),
    )


class BoardDrafter(TomlDrafter):
    def __init__(self, reference: Reference, rng: Random) -> None:
        super().__init__(reference, rng)
        self.bounds = bounds_of(self.spec)
        self.sketcher = Sketcher(self.bounds, rng)
        self.furnisher = Furnisher(self.spec, self.fields)
        self._seen: Counter[object] = Counter()
        self._largest = min(self.bounds.rows[-1] * self.bounds.cols[-1], self.bounds.most_squares)
        self._slowness = RULES_SLOWNESS if self.spec.rules_path else 1

    def furnished(self, sketch: Callable[[], ShortestPath], tries: int = 30) -> Instance | None:
        return self.first_valid(lambda: self.furnisher.furnished(sketch()), tries)

    def _from(self, sketch: ShortestPath, most: str | None = None) -> Instance | None:
        return self.first_valid(partial(self.furnisher.furnished, sketch, most), 3)

    def least(self, wanted: int) -> list[Instance | None]:
        sketches = sorted(dict.fromkeys(minima(self.sketcher)), key=lambda one: one.board.size)
        return list(map(self._from, sketches[:wanted]))

    def up_to(self, side: int, effort: int = 8) -> Instance | None:
        spec = self.spec
        slides = spec.piece and spec.piece.slides
        is_plain = not (spec.rules_path or spec.has_costs or spec.file.goal or slides)
        has_traps = (
            not is_plain and spec.has_cells and spec.file.kind == "path" and not spec.has_queries
        )
        if has_traps and 3 < side <= LARGEST_WITH_TRAPS and effort >= 3:
            best = self._most_telling(side, effort if spec.rules_path or slides else 4)
            if best:
                return best
        return self.furnished(
            lambda: self.sketcher.up_to(side, effort if is_plain else min(effort, 3))
        )

    def _most_telling(self, side: int, drafts: int) -> Instance | None:
        """Return, of several drafts, the one whose traps have come up least."""
        pool = (self.furnisher.furnished(self.sketcher.up_to(side, 1)) for _ in range(drafts))
        found = {test: self._traps(test) for test in pool if not self.task.flaw_of(test)}

        def rarity(test: Instance) -> float:
            return (
                sum(1 / (1 + self._seen[trap]) for trap in sorted(found[test]))
                + self.rng.random() / 99
            )

        best = next(filter(self.is_valid, sorted(found, key=rarity, reverse=True)), None)
        self._seen.update(found[best] if best else ())
        return best

    def _traps(self, test: Instance) -> set[str]:
        asker = self.task.asker
        if rules := asker.rules:
            view = asker.view(test)
            with rules.running():
                square = partial(rules.square, view)
                return traps.sprung(
                    rules.starts(view), rules.mover(view), rules.goal_test(view), square
                )
        problem = asker.problem(test)
        return traps.of_problem(problem) if isinstance(problem, ShortestPath) else {"blocked"}

    def extremes(self) -> list[Draft]:
        return [self._hardest_boards, self._fullest_boards, self._many_huge_boards]

    def _hardest_boards(self) -> Iterator[Instance | None]:
        most = max(FEWEST_EXTREMES, EXTREME_SQUARES // (self._largest * self._slowness))
        return map(self._from, islice(extremes(self.sketcher), most))

    def _fullest_boards(self) -> Iterator[Instance | None]:
        """The most of each mark, of each list and of every number; and each side at its limit."""
        sketcher, rows, cols = self.sketcher, self.bounds.rows[-1], self.bounds.cols[-1]
        full, piece = sketcher.board(rows, cols), sketcher.leaper(0, 1)
        for most in self.furnisher.things_with_a_most():
            yield self._from(sketcher.between(full, piece, (1, 1), full.shape), most)
        for strip in (
            (sketcher.board(rows, 1), sketcher.board(1, cols)) if full.size < rows * cols else ()
        ):
            yield self._from(sketcher.between(strip, piece, (1, 1), strip.shape))

    def _many_huge_boards(self) -> Iterator[Tests]:
        count = min(self.most_tests, 20, 1 + HUGE_SQUARES // (4 * self._largest * self._slowness))
        if count > 1:
            yield [self._from(self.sketcher.huge()) for _ in range(count)]

    def of_any_size(self, number: int) -> Instance | None:
        spec, bounds = self.spec, self.bounds
        if number % 2 and number // 2 < HUGE_SQUARES // (self._largest * self._slowness):
            return self._from(self.sketcher.huge())
        if number % 4 == 0 and not bounds.square:
            return self.furnished(self.sketcher.thin, 3)
        most = LARGEST_FILLER_WITH_RULES if spec.rules_path else LARGEST_FILLER
        if not spec.has_cells and not spec.places:  # the size is all that can differ
            most += number
        return self.up_to(self.rng.randint(1, min(max(bounds.rows[-1], bounds.cols[-1]), most)), 3)

    def everything(self, most: int) -> list[Instance]:
        spec = self.spec
        if spec.has_cells or spec.lists:
            return []
        sides = spec.sides[1:] if spec.is_square else spec.sides
        numbers = [spec.limits[name] for name in spec.numbers]
        ways = prod(map(len, (*sides, *numbers))) * self._largest ** len(spec.places)
        if ways > 3 * most:
            return []
        tests = []
        for shape in (s for s in product(*spec.sides) if not spec.is_square or s[-1] == s[-2]):
            squares = [Instance(shape).at(index) for index in range(prod(shape))]
            for places, values in product(
                product(squares, repeat=len(spec.places)), product(*numbers)
            ):
                columns = zip(spec.numbers, zip(values, strict=True), strict=True)
                tests.append(
                    Instance(
                        shape, b"", tuple(zip(spec.places, places, strict=True)), tuple(columns)
                    )
                )
        return sorted(filter(self.is_valid, tests), key=lambda test: test.size)

    def like(self, failing: Instance, side: int) -> Iterator[Instance | None]:
        """Without walls the tiny boards are swept. Else every third has the failing piece."""
        spec, sketcher, piece = self.spec, self.sketcher, self.task.asker.piece(failing)
        if any(allowed[0] > side for allowed in spec.sides):
            return
        if side == TINY and not spec.has_cells and len(spec.places) == 2:
            sketches = every_tiny(sketcher, TINY, piece, self.reference(failing).result.moves)
            yield from filter(self.is_valid, map(self.furnisher.furnished, sketches))
            return
        may_need_it = not spec.piece and max(piece.leap or (0,)) < side
        while True:
            if may_need_it:
                yield self.furnished(lambda: sketcher.with_piece(sketcher.up_to(side, 3), piece))
            yield from (self.up_to(side, 3), self.up_to(side, 3))
