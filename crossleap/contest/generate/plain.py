"""Tests with no board to draw: numbers, words, lists, and squares of the endless board."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, partial

from crossleap.contest.generate.file_generator import FileGenerator
from crossleap.contest.generate.generator import Recipe
from crossleap.contest.generate.puzzles import PuzzleWalker
from crossleap.harness.cases.instance import Instance, Place
from crossleap.harness.generate.ranges import clamp

AT_THE_LIMITS = 4
SHARE_WALKED = 0.7


class PlainGenerator(FileGenerator):
    """Draws each field within its limits."""

    def up_to(self, side: int, effort: int = 8) -> Instance | None:
        return self.first_valid(partial(self._draft, side))

    def extremes(self) -> list[Recipe]:
        def at_the_limits() -> list[Instance | None]:
            return [self.first_valid(partial(self._draft, self._widest, at_most=True), 5)]

        def far() -> list[Instance | None]:
            return [self.up_to(self._widest + 1) for _ in range(2 if self.spec.lists else 12)]

        def along_the_axes() -> list[Instance | None]:
            ends = ((self._widest, 0), (-self._widest, 0), (0, self._widest), (0, -self._widest))
            return [self.first_valid(partial(self._with_last_square, end), 5) for end in ends]

        drafts: list[Recipe] = [at_the_limits, far] * (AT_THE_LIMITS if self.spec.lists else 1)
        return [*drafts, along_the_axes] if self.spec.places else drafts

    def _with_last_square(self, coordinates: Place) -> Instance:
        test = self._draft(1)
        last = [(name, self._within_limits(name, coordinates)) for name, _ in test.places[-1:]]
        return replace(test, places=(*test.places[:-1], *last))

    def of_any_size(self, number: int) -> Instance | None:
        """At every scale. Long lists and many states are slow, so there the small ones prevail."""
        is_slow = self.spec.lists or self.spec.file.words or self.spec.rules_path
        share = self.rng.random() ** (2 if is_slow else 0.5)
        return self.up_to(1 + round(self._widest**share))

    @cached_property
    def _widest(self) -> int:
        spec = self.spec
        names = (*spec.fields, *spec.lists.values(), *spec.word_lengths.values())
        names = tuple(name for name in names if name not in spec.codecs)
        sized = [name for name in names if name in spec.limits and name not in spec.lists]
        spans = [spec.limits[name] for name in sized]
        return max((max(abs(span[0]), abs(span[-1])) for span in spans), default=9)

    def _draft(self, side: int, at_most: bool = False) -> Instance:
        spec, rng = self.spec, self.rng
        leap = [name for name in "pq" if name in spec.fields and spec.has_squares]
        known = {name: clamp(rng.randint(0, side), spec.limits[name]) for name in leap}
        values = self.fields.amounts({} if at_most else known, side, at_most)
        places = [
            (name, self._square(name, side, at_most))
            for name in spec.places
            for _ in range(values[spec.lists[name]] if name in spec.lists else 1)
        ]
        test = Instance((), b"", tuple(places), self.fields.numbers(values, {}, at_most))
        is_walked = self._walker.applies and rng.random() < SHARE_WALKED
        return self._walker.walked(test, side) if is_walked else test

    @cached_property
    def _walker(self) -> PuzzleWalker:
        return PuzzleWalker(self.task, self.rng)

    def _square(self, name: str, side: int, at_most: bool) -> Place:
        """Return one at most `side` - 1 from the origin, and often just that far."""
        rng, reach, some = self.rng, side - 1, self.rng.randrange(side)
        gaps = rng.choice(
            ((some, reach - some), (reach, 0), (reach, reach), (some, rng.randint(0, some)))
        )
        signed = [rng.choice((-1, 1)) * gap for gap in rng.sample(gaps, 2)]
        if at_most and "distance" not in self.spec.limits:
            signed = [self._widest] * 2
        return self._within_limits(name, signed)

    def _within_limits(self, name: str, coordinates: Sequence[int]) -> Place:
        spans = [self.spec.limits.get(f"{name}_{part}", range(1)) for part in ("row", "col")]
        pairs = zip(coordinates, spans, strict=True)
        return tuple(clamp(x, span) + 1 - self.spec.file.base for x, span in pairs)
