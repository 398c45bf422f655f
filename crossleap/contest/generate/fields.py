"""Draw a test's numbers, words and lists of them, within limits that may depend on each other."""

from collections.abc import Mapping, Sequence
from functools import partial
from itertools import cycle, islice, pairwise
from random import Random

from crossleap.contest.tasks.language.spec import Spec
from crossleap.contest.tasks.language.template import Nested
from crossleap.harness.cases.columns import Column
from crossleap.harness.cases.instance import code_of, word_of
from crossleap.harness.generate import graph_families
from crossleap.harness.generate.graph_fitting import Demands, disguised, fitted
from crossleap.harness.generate.graphs import Wanted
from crossleap.harness.generate.ranges import clamp

USUAL_COUNTS = range(1, 11)
"""For a list that has no limit."""
SMALL_SCALE = 14
SHARE_OF_UNRELATED_WORDS = 0.25
SHARE_OF_SMALL_COUNTERS = 0.6
SHARE_OF_LISTED_NAMES = 0.9
MOST_NESTED_ITEMS = 200_000
"""In all the lists of a list of lists, where the task sets no limit on that."""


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
        counts = dict.fromkeys(spec.lists.values())
        for name in spec.shared_lengths:
            values[name] = self._length(spec.limits[name], scale, at_most)
        for name in (*spec.limits, *counts, *spec.file.words):
            if name in values or not (name in counts or name in self._single):
                continue
            allowed = (
                (spec.allowed(name, values) or spec.limits[name])
                if name in spec.limits
                else USUAL_COUNTS
            )
            if name in spec.file.words:
                values[name] = self._word(name, values, "", scale, at_most)
            elif at_most:
                values[name] = allowed[-1]
            elif name in counts:
                values[name] = self.count(allowed, scale)
            elif name in spec.file.decimals:
                values[name] = graph_families.cost_drawer(self.rng, allowed)()
            elif self._is_a_counter(name) and self.rng.random() < SHARE_OF_SMALL_COUNTERS:
                values[name] = self.rng.choice(allowed[: max(2, scale - 1)])
            else:
                values[name] = self._number(allowed, scale)
        return values

    def _is_a_counter(self, name: str) -> bool:
        """A number beside a graph, such as the most stops, tells nothing once it is large."""
        return self.spec.graph is not None and name not in self.spec.node_fields

    def _length(self, allowed: range, scale: int, at_most: bool) -> int:
        most = clamp(scale, allowed)
        return allowed[-1] if at_most else self.rng.randint(clamp(most // 2, allowed), most)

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
        listed = (name for name in self.spec.lists if name in self.spec.numbers)
        ceilings = (self.spec.limits[name][-1] for name in listed if name not in self.spec.codecs)
        return not self.spec.sides and any(allowed[-1] - ceiling in (0, 1) for ceiling in ceilings)

    def _word(
        self, name: str, values: Mapping[str, int], anchor: str, scale: int, at_most: bool = False
    ) -> int:
        """Return a word's code: mostly of one that differs little from `anchor`."""
        rng, limit = self.rng, self.spec.word_lengths[name]
        alphabet = self.spec.file.words[name].letters
        length = values.get(limit) or self._length(self.spec.limits[limit], scale, at_most)
        if rng.random() < SHARE_OF_UNRELATED_WORDS or (not anchor and length > SMALL_SCALE):
            used = alphabet[: rng.choice((2, 3, len(alphabet), len(alphabet)))]
            return code_of("".join(rng.choices(used, k=length)))
        letters = [x if x in alphabet else alphabet[0] for x in anchor[:length].ljust(length, "\0")]
        changes = min(length, rng.choice((0, 1, 1, 1, 1, 1, 2, 2, 3)))
        for place in rng.sample(range(length), changes):
            turned = alphabet.index(letters[place]) + rng.choice((-1, -1, -1, 1, 1, 1, 2, -2))
            letters[place] = alphabet[turned % len(alphabet)]
        return code_of("".join(letters))

    def numbers(
        self, values: Mapping[str, int], given: Mapping[str, Sequence[int]], at_most: bool = False
    ) -> tuple[tuple[str, Column], ...]:
        """Return an instance's numbers: those `given`, those in `values`, and the other lists."""
        columns = {name: [values[name]] for name in self._single if name not in given}
        listed = {**self._as_edges(values), **given}
        for nested in self.spec.nested:
            listed |= self._lists_of_lists(nested, values, at_most)
            columns |= self._named_from(nested, listed[nested.fields[0]])
        for name in self.spec.numbers:
            if name not in columns and name not in listed:
                listed[name] = self._column(name, values, at_most)
        return tuple((name, columns.get(name) or listed[name]) for name in self.spec.numbers)

    def _lists_of_lists(
        self, nested: Nested, values: Mapping[str, int], at_most: bool
    ) -> dict[str, Sequence[int]]:
        rng, spec, count = self.rng, self.spec, values[nested.count]
        allowed = spec.allowed(nested.lengths, values) or spec.limits[nested.lengths]
        room = spec.limits.get(nested.total, [MOST_NESTED_ITEMS])[-1]
        longest = clamp(room // max(1, count), allowed)
        if not at_most:
            longest = min(longest, allowed[0] + rng.choice((1, 2, 3, 3, 1 + count)))
        lengths = [longest if at_most else rng.randint(allowed[0], longest) for _ in range(count)]
        if at_most and count > 1 and longest < allowed[-1] and rng.choice((True, False)):
            others = [allowed[0]] * (count - 1)
            lengths = [clamp(room - sum(others), allowed), *others]
        columns: dict[str, Sequence[int]] = {}
        for name in nested.fields:
            if name == nested.fields[0] and name not in spec.codecs:
                rows = self._overlapping(spec.allowed(name, values) or spec.limits[name], lengths)
                if name in spec.file.unique:
                    rows = [list(dict.fromkeys(row)) for row in rows]
                lengths, columns[name] = list(map(len, rows)), [x for row in rows for x in row]
            else:
                columns[name] = self._column(name, {**values, nested.total: sum(lengths)}, at_most)
        return columns | {nested.lengths: lengths}

    def _overlapping(self, allowed: range, lengths: list[int]) -> list[list[int]]:
        """Return lists that share values: each with the list before it, or all at random."""
        rng, total = self.rng, sum(lengths)
        wanted = max([1, *lengths, round(total * rng.choice((0.4, 0.7, 1, 1)))])
        within = rng.choice((allowed, allowed[:wanted]))
        pool = rng.sample(within, min(wanted, len(within)))
        if wanted < total:
            samples = (rng.sample(pool, min(length, len(pool))) for length in lengths)
            return [list(islice(cycle(x), n)) for x, n in zip(samples, lengths, strict=True)]
        rows, begin = [], 0
        for length in lengths:
            rows.append([pool[(begin + place) % len(pool)] for place in range(length)])
            begin += max(0, length - 1)
        return [rng.sample(row, len(row)) for row in rows]

    def _named_from(self, nested: Nested, items: Sequence[int]) -> dict[str, list[int]]:
        """A number with the same limits as the lists' items mostly is one of them. The first such
        is taken from their beginning, and the others from their end."""
        rng, limits = self.rng, self.spec.limits
        alike = [x for x in self._single if limits.get(x) == limits.get(nested.fields[0], ())]
        some = rng.choice((1, 3, len(items)))
        return {
            name: [rng.choice(items[-some:] if place else items[:some])]
            for place, name in enumerate(alike)
            if items and rng.random() < SHARE_OF_LISTED_NAMES
        }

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
        if spec.sides or spec.graph or name in spec.codecs:
            return None
        if name in spec.formulas:
            return next(iter(spec.formulas[name].names), None)
        whole = (x for x in self._single if x not in spec.codecs)
        alike = (x for x in whole if spec.limits[x][-1] - spec.limits[name][-1] in (0, 1))
        return next(alike, None)

    def _column(self, name: str, values: Mapping[str, int], at_most: bool) -> list[int]:
        rng, spec, count = self.rng, self.spec, values[self.spec.lists[name]]
        if name in spec.file.words:
            return self._words(name, values, count, at_most)
        span = self._span(name, values)
        if name in spec.file.unique:
            return rng.sample(span, min(count, len(span)))
        is_a_name = self._bound_of(name) or name in spec.node_fields
        draw = partial(rng.choice, span) if is_a_name else graph_families.cost_drawer(rng, span)
        return [span[-1] if at_most and not item else draw() for item in range(count)]

    def _words(self, name: str, values: Mapping[str, int], count: int, at_most: bool) -> list[int]:
        """Return words that are near one of the single words, and are seldom that word itself."""
        anchors = [values[other] for other in self._single if other in self.spec.file.words]
        anchor, words = word_of(self.rng.choice([0, *anchors])), list[int]()
        is_unique, seen = name in self.spec.file.unique, set(anchors)
        for attempt in range(10 * count):
            word = self._word(name, values, anchor, 1 + count, at_most and not words)
            if len(words) == count:
                break
            if word not in seen or (not is_unique and attempt > 5 * count):
                words.append(word)
            seen.update([word] if is_unique else [])
        return words

    def _as_edges(self, values: Mapping[str, int]) -> dict[str, Sequence[int]]:
        """Two lists side by side that stay below one number are drawn as the edges of a graph."""
        spec, rng = self.spec, self.rng
        nested = [name for lists in spec.nested for name in (lists.lengths, *lists.fields)]
        others = {*spec.file.unique, *spec.codecs, *nested}
        listed = [name for name in spec.numbers if name in spec.lists and name not in others]
        for tail, head in pairwise(listed):
            span, count = self._span(tail, values), values[spec.lists[tail]]
            is_pair = spec.lists[tail] == spec.lists[head] and span == self._span(head, values)
            if is_pair and self._bound_of(tail) and len(span) <= 10 * count + 100:
                promises = rng.choice(((), ("no loops", "no repeats")))
                demands = Demands(range(count, count + 1), range(1, 2), False, promises)
                wanted = Wanted(demands.costs)
                draft = wanted.draft(rng, wanted.some_family(rng), len(span), count)
                graph = fitted(rng, draft._replace(nodes=len(span)), demands)
                if len(graph.tails) == count:
                    ends = {graph.goal: len(span) - 1, graph.start: 0}
                    edges = disguised(rng, graph, True, ends).edges
                    return {
                        tail: [span[u] for u, _, _ in edges],
                        head: [span[v] for _, v, _ in edges],
                    }
        return {}
