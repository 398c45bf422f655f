"""Tests for a described task: dressed sketches that keep its promises, and spring its traps."""

from collections import Counter
from collections.abc import Callable
from math import isqrt
from random import Random
from typing import Any

from crossleap.errors import TooManyStatesError
from crossleap.generate import layouts, traps
from crossleap.generate.aimed import Bounds, Sketcher
from crossleap.generate.furnishing import Dresser
from crossleap.model import Board, Piece, ShortestPath
from crossleap.tasks.instance import Instance
from crossleap.tasks.promises import fixed_places, is_region
from crossleap.tasks.reference import Reference
from crossleap.tasks.spec import Spec
from crossleap.tasks.toml_task import TomlTask

STATES = 150_000
"""The most states in a generated test of a task with rules, unless `limits.states` says more."""


def bounds_of(spec: Spec) -> Bounds:
    """For the board inside any border of walls."""
    margin = 2 * ("border" in spec.file.promises)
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


class Drafter:
    def __init__(self, reference: Reference, rng: Random) -> None:
        assert isinstance(reference.task, TomlTask)
        self.task, self.spec, self.reference, self.rng = (
            reference.task,
            reference.task.spec,
            reference,
            rng,
        )
        self.sketcher = Sketcher(bounds_of(self.spec), rng)
        self.dresser = Dresser(self.spec, self.sketcher)
        self.most_states = self.spec.limits.get("states", [STATES])[-1]
        self._seen: Counter[object] = Counter()

    def keeps_promises(self, test: Instance) -> bool:
        """Also: whether its rules lead to few enough states."""
        task = self.task
        if task.flaw_of(test):
            return False
        if not task.rules and not task.promises_a_route:
            return True
        before, task.most_states = task.most_states, self.most_states
        try:
            return self.reference(test).result.status == "found" or not task.promises_a_route
        except TooManyStatesError:
            return False
        finally:
            task.most_states = before

    def first_valid(self, sketch: Callable[[], ShortestPath], tries: int = 30) -> Instance | None:
        drafts = (self.dresser.dressed(sketch()) for _ in range(tries))
        return next(filter(self.keeps_promises, drafts), None)

    def up_to(self, side: int, drafts: int = 8) -> Instance | None:
        """On a small board, of several drafts the one whose traps have come up least."""
        spec, rng = self.spec, self.rng
        if not spec.sides:
            return self.first_valid(lambda: self.dresser.endless(side))
        is_plain = not (self.task.rules or spec.alphabet.prices is not None or spec.file.goal)
        if (
            is_plain
            or not spec.has_cells
            or not 3 < side <= 14
            or drafts < 3
            or spec.file.kind != "path"
        ):
            return self.first_valid(
                lambda: self.sketcher.up_to(side, drafts if is_plain else min(drafts, 3))
            )
        pool = (
            self.dresser.dressed(self.sketcher.up_to(side, 1))
            for _ in range(drafts if self.task.rules else 4)
        )
        found = {test: self._traps(test) for test in pool if not self.task.flaw_of(test)}
        scores = {
            t: sum(1 / (1 + self._seen[x]) for x in found[t]) + rng.random() / 99 for t in found
        }
        best = next(filter(self.keeps_promises, sorted(scores, key=scores.__getitem__)[::-1]), None)
        self._seen.update(found[best] if best else ())
        return best or self.first_valid(lambda: self.sketcher.up_to(side, 3))

    def _traps(self, test: Instance) -> set[str]:
        task = self.task
        if task.rules:
            view, rules = task.view(test), task.rules
            with rules.running():
                return traps.sprung(
                    rules.starts(view),
                    lambda s: rules.moves(view, s),
                    rules.goal_test(view),
                    rules.square,
                )
        problem = task.ask(test).problem
        return traps.of_problem(problem) if isinstance(problem, ShortestPath) else {"blocked"}

    def large(self, sketch: ShortestPath) -> Instance | None:
        """With rules, a board with too many states is filled up but for one corridor, or cut
        down."""
        board = sketch.board
        assert isinstance(board, Board)
        if (
            not self.task.rules
            or board.size * self.spec.limits.get("levels", [1])[-1] <= self.most_states / 3
        ):
            return self.first_valid(lambda: sketch, 2) or self._smaller(
                board.size // 2 if self.task.rules else 0
            )
        if self.spec.alphabet.walls and self.rng.random() < 0.3:
            mask = layouts.corridor(self.rng, *board.shape)
            narrow = ShortestPath(board.but(mask=mask), sketch.piece, (1, 1), [board.shape])
            return self.first_valid(lambda: narrow, 1)
        return self._smaller(self.most_states // 3)

    def _smaller(self, squares: int) -> Instance | None:
        side = isqrt(squares)
        return (
            self.first_valid(lambda: self.sketcher.huge(side), 1)
            or (self._smaller(squares // 3) if side > 3 else None)
            if side
            else None
        )
