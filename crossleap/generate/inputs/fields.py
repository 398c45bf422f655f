"""Draw a test's numbers, words and lists of them, within limits that may depend on each other."""

from collections.abc import Mapping, Sequence
from functools import partial
from itertools import pairwise
from random import Random

from crossleap.generate import graph_families
from crossleap.generate.graph_fitting import Demands, disguised, fitted
from crossleap.generate.ranges import clamp
from crossleap.tasks.instance import Column
from crossleap.tasks.language.spec import Spec
from crossleap.tasks.language.words import Words

USUAL_COUNTS = range(1, 11)
"""For a list that has no limit."""
SMALL_SCALE = 14
SHARE_OF_UNRELATED_WORDS = 0.25


class FieldGenerator:
    """Draws the fields of a test that are neither its grid nor its edges."""

    def __init__(self, spec: Spec, rng: Random) -> None:
        self.spec, self.rng = spec, rng
        self._single = [name for name in spec.numbers if name not in spec.lists]

    def amounts(
        self, known: Mapping[str, int], scale: int, at_most: bool = False
    ) -> dict[str, int]:
        """Return `known`, with each list's length and each number that is in no list.

        `scale` is about how large they are, mostly.
        """
        spec, values = self.spec, dict(known)
        counts = set(spec.lists.values())
        for name in (*spec.limits, *counts):
            if name in values or not (name in counts or name in self._single):
                continue
            allowed = (
                (spec.allowed(name, values) or spec.limits[name])
                if name in spec.limits
                else USUAL_COUNTS
            )
            if name in spec.file.words:
                values[name] = self._word(spec.file.words[name], 0)
            elif at_most:
                values[name] = allowed[-1]
            else:
                values[name] = (
                    self.count(allowed, scale) if name in counts else self._number(allowed, scale)
                )
        return values

    def count(self, allowed: range, scale: int) -> int:
        low, some = allowed[0], self.rng.randint(0, max(1, scale))
        few = (low, low + 1, low + 1, low + 2, low + 3, low + some // 8, low + some // 3, scale)
        many = () if self.spec.sides else (some, some, scale + some, scale + some, 2 * scale + some)
        return clamp(self.rng.choice((*few, *many, *many)), allowed)

    def _number(self, allowed: range, scale: int) -> int:
        rng, low, high = self.rng, allowed[0], allowed[-1]
        if self._bounds_a_list(allowed):
            return clamp(rng.randint(scale // 2, scale + 1), allowed)
        near = clamp(rng.randint(-scale if low < 0 else 0, 2 * scale), allowed)
        least = low + min(near - low, 1)
        anywhere = rng.randint(low, high) if self.spec.sides or scale > SMALL_SCALE else near
        return rng.choice(
            (near, near, near, least, anywhere, high if scale > SMALL_SCALE else near)
        )

    def _bounds_a_list(self, allowed: range) -> bool:
        ceilings = (
            self.spec.limits[name][-1] for name in self.spec.lists if name in self.spec.numbers
        )
        return not self.spec.sides and any(allowed[-1] - ceiling in (0, 1) for ceiling in ceilings)

    def _word(self, words: Words, anchor: int) -> int:
        """Return a word: mostly one that differs little from `anchor`."""
        rng, letters = self.rng, list(words.word(anchor % words.count))
        if rng.random() < SHARE_OF_UNRELATED_WORDS:
            return rng.randrange(words.count)
        for place in rng.sample(
            range(words.length), min(words.length, rng.choice((0, 1, 1, 1, 1, 1, 2, 2, 3)))
        ):
            turned = words.letters.index(letters[place]) + rng.choice((-1, -1, -1, 1, 1, 1, 2, -2))
            letters[place] = words.letters[turned % len(words.letters)]
        return words.number("".join(letters), "a word")

    def numbers(
        self, values: Mapping[str, int], given: Mapping[str, Sequence[int]], at_most: bool = False
    ) -> tuple[tuple[str, Column], ...]:
        """Return an instance's numbers: those `given`, those in `values`, and the other lists."""
        columns = {name: [values[name]] for name in self._single if name not in given}
        listed = {**self._as_edges(values), **given}
        for name in self.spec.numbers:
            if name not in columns and name not in listed:
                listed[name] = self._column(name, values, at_most)
        return tuple((name, tuple(columns.get(name) or listed[name])) for name in self.spec.numbers)

    def _span(self, name: str, values: Mapping[str, int]) -> range:
        """A list whose limit is that of a single number mostly means to stay below that number."""
        spec = self.spec
        allowed = spec.allowed(name, values) or spec.limits[name]
        if name not in spec.formulas and (bound := self._bound_of(name)):
            gap = spec.limits[bound][-1] - allowed[-1]
            return range(allowed[0], clamp(values[bound] - gap, allowed) + 1)
        return allowed

    def _bound_of(self, name: str) -> str | None:
        spec = self.spec
        if spec.sides or spec.graph or name in spec.file.words:
            return None
        if name in spec.formulas:
            return next(iter(spec.formulas[name].names), None)
        alike = (x for x in self._single if spec.limits[x][-1] - spec.limits[name][-1] in (0, 1))
        return next(alike, None)

    def _column(self, name: str, values: Mapping[str, int], at_most: bool) -> list[int]:
        rng, spec, count = self.rng, self.spec, values[self.spec.lists[name]]
        span = self._span(name, values)
        if name in spec.file.unique:
            return rng.sample(span, min(count, len(span)))
        if words := spec.file.words.get(name):
            anchors = [values[other] for other in self._single if other in spec.file.words]
            anchor = rng.choice([0, *anchors])
            drawn = [self._word(words, anchor) for _ in range(count)]
            return [rng.randrange(words.count) if word in anchors else word for word in drawn]
        is_a_name = self._bound_of(name) or name in spec.node_fields
        draw = partial(rng.choice, span) if is_a_name else graph_families.cost_drawer(rng, span)
        return [span[-1] if at_most and not item else draw() for item in range(count)]

    def _as_edges(self, values: Mapping[str, int]) -> dict[str, Sequence[int]]:
        """Two lists side by side that stay below one number are drawn as the edges of a graph."""
        spec, rng = self.spec, self.rng
        listed = [
            name for name in spec.numbers if name in spec.lists and name not in spec.file.unique
        ]
        for tail, head in pairwise(listed):
            span, count = self._span(tail, values), values[spec.lists[tail]]
            is_pair = spec.lists[tail] == spec.lists[head] and span == self._span(head, values)
            if is_pair and self._bound_of(tail) and len(span) <= 10 * count + 100:
                promises = rng.choice(((), ("no loops", "no repeats")))
                demands = Demands(range(count, count + 1), range(1, 2), False, promises)
                draft = graph_families.pick(rng)(rng, len(span), count, demands.costs)
                draft = fitted(rng, draft._replace(nodes=len(span)), demands)
                if len(draft.edges) == count:
                    ends = {draft.goal: len(span) - 1, draft.start: 0}
                    edges = disguised(rng, draft, True, ends).edges
                    return {
                        tail: [span[u] for u, _, _ in edges],
                        head: [span[v] for _, v, _ in edges],
                    }
        return {}
