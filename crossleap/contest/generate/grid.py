"""Generate boards that keep the task's promises and expose common mistakes."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import islice, product
from math import prod
from random import Random
from typing import Any

from crossleap.contest.generate import traps
from crossleap.contest.generate.extremes import every_tiny, extremes, minima
from crossleap.contest.generate.file_generator import FileGenerator
from crossleap.contest.generate.generator import Recipe, Tests
from crossleap.contest.generate.grid_filler import GridFiller, Most
from crossleap.contest.tasks.inputs import PlainInput
from crossleap.contest.tasks.oracle import Oracle
from crossleap.harness.cases.instance import Instance
from crossleap.harness.generate.board_sampler import BoardSampler, Bounds
from crossleap.model import Board, Piece, ShortestPath

TINY = 5
PATCH_DENSITIES = 0.2, 0.8
TIE_BREAK = 1 / 99
LARGEST_WITH_TRAPS = 14
LARGEST_FILLER, LARGEST_FILLER_WITH_RULES = 150, 24
HUGE_SQUARES = 8_000_000
"""How many squares, in all, may go to random boards at the limits: they are slow to run."""
RULES_SLOWNESS = 25
"""A square of a task with rules takes as long as this many others."""
EXTREME_SQUARES = 200_000_000
"""The same for the planned extremes, though there are never fewer than this many of them:"""
FEWEST_EXTREMES = 7


def bounds_of(given: PlainInput) -> Bounds:
    """Return the limits of the board inside any border of walls."""
    spec = given.spec
    margin = 2 if "border" in spec.file.promises else 0
    rows, cols = (
        range(max(1, side[0] - margin), max(2, side.stop - margin))
        for side in (spec.sides or (range(1, 2),) * 2)[-2:]
    )

    def fixed(end: str) -> Callable[[Board], Any] | None:
        if getattr(spec.file, end) is None or end not in given.single_ends() or margin:
            return None
        return lambda board: tuple(
            map(min, given.fixed_ends(Instance(board.shape), end)[0], board.shape)
        )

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


class GridGenerator(FileGenerator):
    """Samples a board with its ends, and fills it with the task's symbols and numbers."""

    def __init__(self, oracle: Oracle, rng: Random) -> None:
        super().__init__(oracle, rng)
        self.bounds = bounds_of(self.input)
        self.sampler = BoardSampler(self.bounds, rng)
        self.filler = GridFiller(self.input, self.fields)
        self._seen: Counter[object] = Counter()
        self._largest = min(self.bounds.rows[-1] * self.bounds.cols[-1], self.bounds.most_squares)
        self._slowness = RULES_SLOWNESS if self.spec.rules_path else 1
        is_large = min(self.bounds.rows[0], self.bounds.cols[0]) > LARGEST_WITH_TRAPS
        self._has_no_small_boards = is_large and self.spec.has_cells and self.spec.alphabet.walls

    def filled(self, draft: Callable[[], ShortestPath], tries: int = 30) -> Instance | None:
        return self.first_valid(lambda: self._of_its_layout(draft()), tries)

    def _of_its_layout(self, draft: ShortestPath) -> Instance:
        family = self.sampler.layout if self.spec.has_cells else ""
        return replace(self.filler.filled(draft), family=family)

    def _with_few_walls(self, side: int) -> ShortestPath:
        """Where no board is small, a small test has one patch of walls: by an end, or midway."""
        rng, draft = self.rng, self.sampler.up_to(side, 1)
        (rows, cols), ends = draft.board.shape, (draft.start, draft.goals[0])
        midway = tuple((a + b) // 2 for a, b in zip(*ends, strict=True))
        row, col = rng.choice((*ends, *ends, midway))
        reach, density = max(1, side // 2), rng.uniform(*PATCH_DENSITIES)
        patch = product(range(row - reach, row + reach + 1), range(col - reach, col + reach + 1))
        inside = [(r, c) for r, c in patch if 0 < r <= rows and 0 < c <= cols]
        walls = [square for square in inside if square not in ends and rng.random() < density]
        self.sampler.layout = "a patch of walls"
        return draft.but(board=Board(rows, cols, walls))

    def _from(self, draft: ShortestPath, most: Most | None = None) -> Instance | None:
        return self.first_valid(partial(self.filler.filled, draft, most), 3)

    def least(self, wanted: int) -> list[Instance | None]:
        drafts = sorted(dict.fromkeys(minima(self.sampler)), key=lambda one: one.board.size)
        return list(map(self._from, drafts[:wanted]))

    def up_to(self, side: int, effort: int = 8) -> Instance | None:
        spec = self.spec
        if self._has_no_small_boards and side <= LARGEST_WITH_TRAPS:
            return self.filled(partial(self._with_few_walls, side))
        slides = spec.piece and spec.piece.slides
        is_plain = not (spec.rules_path or spec.has_costs or spec.file.goal or slides)
        has_traps = (
            not is_plain and spec.has_cells and spec.file.kind == "path" and not spec.has_queries
        )
        if has_traps and 3 < side <= LARGEST_WITH_TRAPS and effort >= 3:
            best = self._most_telling(side, effort if spec.rules_path or slides else 4)
            if best:
                return best
        return self.filled(lambda: self.sampler.up_to(side, effort if is_plain else min(effort, 3)))

    def _most_telling(self, side: int, drafts: int) -> Instance | None:
        """Return, of several drafts, the one whose traps have come up least."""
        pool = (self._of_its_layout(self.sampler.up_to(side, 1)) for _ in range(drafts))
        found = {test: self._traps(test) for test in pool if not self.task.flaw_of(test)}

        def rarity(test: Instance) -> float:
            return (
                sum(1 / (1 + self._seen[trap]) for trap in sorted(found[test]))
                + self.rng.random() * TIE_BREAK
            )

        best = next(filter(self.is_valid, sorted(found, key=rarity, reverse=True)), None)
        self._seen.update(found[best] if best else ())
        return best

    def _traps(self, test: Instance) -> set[str]:
        moves, piece = self.task.moves, self.input.piece(test)
        if (space := moves.state_space(test)) is None:
            return {"blocked"}
        with moves.running():
            found = traps.sprung(*space)
        if piece.slides and not moves.has_own_costs:
            found |= traps.of_slides(moves.search(test, "everything"))
        return found

    def extremes(self) -> list[Recipe]:
        return [self._hardest_boards, self._fullest_boards, self._many_huge_boards]

    def _hardest_boards(self) -> Iterator[Instance | None]:
        most = max(FEWEST_EXTREMES, EXTREME_SQUARES // (self._largest * self._slowness))
        return map(self._from, islice(extremes(self.sampler), most))

    def _fullest_boards(self) -> Iterator[Instance | None]:
        """The most of each mark, of each list and of every number; and each side at its limit."""
        sampler, rows, cols = self.sampler, self.bounds.rows[-1], self.bounds.cols[-1]
        full, piece = sampler.board(rows, cols), sampler.leaper(0, 1)
        for most in self.filler.things_with_a_most():
            yield self._from(sampler.between(full, piece, (1, 1), full.shape), most)
        for strip in (
            (sampler.board(rows, 1), sampler.board(1, cols)) if full.size < rows * cols else ()
        ):
            yield self._from(sampler.between(strip, piece, (1, 1), strip.shape))

    def _many_huge_boards(self) -> Iterator[Tests]:
        count = min(self.most_tests, 20, 1 + HUGE_SQUARES // (4 * self._largest * self._slowness))
        if count > 1:
            yield [self._from(self.sampler.huge()) for _ in range(count)]

    def of_any_size(self, number: int) -> Instance | None:
        spec, bounds = self.spec, self.bounds
        if number % 2 and number // 2 < HUGE_SQUARES // (self._largest * self._slowness):
            return self._from(self.sampler.huge())
        if number % 4 == 0 and not bounds.square:
            return self.filled(self.sampler.thin, 3)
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
        spec, sampler, piece = self.spec, self.sampler, self.input.piece(failing)
        if any(allowed[0] > side for allowed in spec.sides):
            return
        if side == TINY and not spec.has_cells and len(spec.places) == 2:
            drafts = every_tiny(sampler, TINY, piece, self.oracle(failing).result.moves)
            yield from filter(self.is_valid, map(self.filler.filled, drafts))
            return
        may_need_it = not spec.piece and max(piece.leap or (0,)) < side
        while True:
            if may_need_it:
                yield self.filled(lambda: sampler.with_piece(sampler.up_to(side, 3), piece))
            yield from (self.up_to(side, 3), self.up_to(side, 3))
