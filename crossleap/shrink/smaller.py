"""The shrinker's steps on a test of a described task."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import product

import numpy as np

from crossleap.generate.furnishing import as_cells
from crossleap.generate.ranges import clamp
from crossleap.shrink.smaller_boards import cuts_of, stretches
from crossleap.shrink.steps import halvings, thinned
from crossleap.tasks.instance import Instance, Place
from crossleap.tasks.promises import given_ends, is_region
from crossleap.tasks.spec import ENDS, Spec

Step = Callable[[], Instance]


def weight(test: Instance) -> tuple[int, ...]:
    """Smaller is simpler."""
    return (
        test.size,
        sum(test.shape),
        len(test.places) + len(test.numbers),
        len(test.cells) - test.cells.count(0),
        int(_table(test).sum()) if test.cells else 0,
        sum(abs(value) for _, value in test.numbers),
        sum(abs(x - 1) for _, place in test.places for x in place),
    )


def _table(test: Instance) -> np.ndarray:
    cells = test.cells
    flat = np.frombuffer(cells, np.uint8) if isinstance(cells, bytes) else np.array(cells)
    return flat.reshape(test.shape).copy()


class Steps:
    """Each method gives the steps of one kind. A step's result may still break a promise."""

    def __init__(self, spec: Spec) -> None:
        self.spec, alphabet = spec, spec.alphabet
        self._needed = [c for mark in alphabet.marks if mark.count[0] for c in mark.codes]
        self._needed += {code for group in alphabet.sets for code in group}
        self.kinds = self.tiny, self.lines, self.lists, self.cells, self.numbers, self.nearer

    def _mended(self, test: Instance) -> Instance:
        """With the border and the free ends that the task promises."""
        spec = self.spec
        if not test.cells or not spec.alphabet.walls:
            return test
        table = _table(test)
        for place in test.border() if "border" in spec.file.promises else ():
            table.flat[test.index(place)] = spec.alphabet.walls[0]
        for end in () if spec.file.ends_on_walls else (e for e in ENDS if not is_region(spec, e)):
            for index in map(test.index, filter(test.holds, given_ends(spec, test, end))):
                table.flat[index] *= table.flat[index] not in spec.alphabet.walls
        return replace(test, cells=as_cells(spec, table))

    def _cut(self, test: Instance, cuts: dict[int, tuple[int, int]]) -> Instance:
        """Without, on each of some axes, a count of lines from a first one. What must stay on the
        board moves to the nearest line left."""
        shape, inset = list(test.shape), "border" in self.spec.file.promises
        for axis, (_, count) in cuts.items():
            shape[axis] -= count

        def where(place: Place) -> Place:
            moved = list(place)
            for axis, (first, count) in cuts.items():
                x = place[axis] if place[axis] < first else max(first - 1, place[axis] - count)
                moved[axis] = max(1, min(shape[axis] - inset, max(1 + inset, x)))
            return tuple(moved)

        smaller = replace(
            test, shape=tuple(shape), places=tuple((n, where(p)) for n, p in test.places)
        )
        if not test.cells:
            return smaller
        table = _table(test)
        for axis, (first, count) in cuts.items():
            table = np.delete(table, slice(first - 1, first - 1 + count), axis)
        for code in self._needed:
            lost = test.where(code) if test.cells.count(code) <= 2 else []
            for place in lost if (table == code).sum() < len(lost) else ():
                spare = np.flatnonzero(~np.isin(table, self._needed))
                if len(spare):
                    table.flat[spare[abs(spare - smaller.index(where(place))).argmin()]] = code
        return self._mended(replace(smaller, cells=as_cells(self.spec, table)))

    def tiny(self, test: Instance) -> Iterator[Step]:
        """Many faults show on any board at all."""
        for side in (1, 2, 3, 5) if test.shape else ():
            kept = [
                min(old, clamp(side, allowed))
                for old, allowed in zip(test.shape, self.spec.sides, strict=True)
            ]
            yield partial(
                self._cut, test, {a: (k + 1, test.shape[a] - k) for a, k in enumerate(kept)}
            )

    def lines(self, test: Instance) -> Iterator[Step]:
        axes = range(len(test.shape))
        choices = [*((axis,) for axis in axes), tuple(axes[-2:])] if test.shape else []
        lengths = {choice: min(test.shape[axis] for axis in choice) for choice in choices}
        for choice, first, count in cuts_of(lengths):
            yield partial(self._cut, test, dict.fromkeys(choice, (first, count)))
        if self.spec.is_square and test.cells and test.shape[-1] <= 8:
            for row, col in product(range(1, test.shape[-1] + 1), repeat=2):
                yield partial(self._cut, test, {axes[-2]: (row, 1), axes[-1]: (col, 1)})

    def lists(self, test: Instance) -> Iterator[Step]:
        def only(names: list[str], kept: tuple[int, ...]) -> Instance:
            places = [
                (n, p)
                for n in self.spec.places
                for i, p in enumerate(test.named(n))
                if n not in names or i in kept
            ]
            numbers = [
                (n, v)
                for n in self.spec.numbers
                for i, v in enumerate(test.values(n))
                if n not in names or i in kept
            ]
            return replace(test, places=tuple(places), numbers=tuple(numbers))

        for limit in dict.fromkeys(self.spec.lists.values()):
            names = [name for name, other in self.spec.lists.items() if other == limit]
            count = len(test.named(names[0]) or test.values(names[0]))
            yield from (partial(only, names, kept) for kept in thinned(range(count)))

    def cells(self, test: Instance) -> Iterator[Step]:
        """Plain squares in place of walls and marks, and lower numbers."""
        alphabet = self.spec.alphabet

        def changed(begin: int, end: int, how: str) -> Instance:
            table = _table(test)
            part = table.ravel()[begin:end]
            if how == "lower":
                part[part < len(alphabet.numbers)] //= 2
            else:
                part[~np.isin(part, self._needed) | (how == "all")] = 0
            return self._mended(replace(test, cells=as_cells(self.spec, table)))

        def without(group: tuple[int, ...], last: tuple[int, ...]) -> Instance:
            table = _table(test)
            table[np.isin(table, group)] = 0
            for old, new in zip(last, group, strict=False):
                table[table == old] = new
            return replace(test, cells=as_cells(self.spec, table))

        present = [group for group in alphabet.sets if group[0] in test.cells]
        yield from (partial(without, group, present[-1]) for group in present[::-1])
        several = any(mark.count[0] and len(mark.count) > 1 for mark in alphabet.marks)
        hows = ["clear", *["all"] * several, *["lower"] * bool(alphabet.numbers)]
        for begin, end in stretches(len(test.cells)):
            if test.cells[begin:end].count(0) < end - begin:
                yield from (partial(changed, begin, end, how) for how in hows)

    def numbers(self, test: Instance) -> Iterator[Step]:
        def but(**values: int) -> Instance:
            return replace(test, numbers=tuple((n, values.get(n, v)) for n, v in test.numbers))

        def scaled(share: float) -> Instance:
            """Shrink the leap along with the board, which keeps how tightly it fits."""

            def smaller(place: Place) -> Place:
                return tuple(round((x - 1) * share) + 1 for x in place)

            places = tuple((name, smaller(place)) for name, place in test.places)
            leap = {name: round(value * share) for name, value in test.numbers if name in "pq"}
            return replace(but(**leap), shape=smaller(test.shape), places=places)

        if test.values("p"):
            p, q = test.values("p")[0], test.values("q")[0]
            yield from (
                partial(but, p=a, q=b) for a, b in ((0, 0), (0, 1), (1, 0), (1, 1), (1, 2), (2, 1))
            )
            yield from (partial(but, p=p - less, q=q - less) for less in halvings(min(p, q)))
            shares = {*(i / max(p, q) for i in range(1, min(max(p, q), 5))), 0.25, 0.5, 0.75, 0.9}
            yield from (partial(scaled, share) for share in sorted(shares) if not test.cells)
        for i, (name, value) in enumerate(test.numbers[:50]):
            for less in halvings(abs(value)):
                lower = name, value - less * (1 if value > 0 else -1)
                yield partial(
                    replace, test, numbers=(*test.numbers[:i], lower, *test.numbers[i + 1 :])
                )

    def nearer(self, test: Instance) -> Iterator[Step]:
        """Move the named squares toward the first, together and one by one."""

        def shifted(which: range, shift: dict[int, int]) -> Instance:
            places = tuple(
                (name, tuple(x - shift.get(axis, 0) * (i in which) for axis, x in enumerate(place)))
                for i, (name, place) in enumerate(test.places)
            )
            moved = replace(test, places=places)
            return self._mended(moved) if all(test.holds(p) for _, p in places) else moved

        count = len(test.places)
        for which in (
            (range(count), *(range(i, i + 1) for i in range(min(count, 4)))) if count else ()
        ):
            room = [
                min(axis, key=abs) - 1
                for axis in zip(*(test.places[i][1] for i in which), strict=True)
            ]
            signs = [1 if x > 0 else -1 for x in room]
            yield from (partial(shifted, which, dict(enumerate(x))) for x in (room, signs))
            for axis, x in enumerate(room):
                yield from (
                    partial(shifted, which, {axis: less * signs[axis]}) for less in halvings(abs(x))
                )

    def other_ends(self, test: Instance) -> Iterator[Step]:
        """The last resort on a small board: one line fewer, with any start and goal."""
        if test.size > 16 or len(test.shape) != 2 or len(test.places) != 2:
            return
        for axis in (axis for axis in (0, 1) if test.shape[axis] > 1):
            smaller = self._cut(test, {axis: (test.shape[axis], 1)})
            for ends in product(map(smaller.at, range(smaller.size)), repeat=2):
                places = tuple(zip((name for name, _ in test.places), ends, strict=True))
                yield partial(replace, smaller, places=places)
