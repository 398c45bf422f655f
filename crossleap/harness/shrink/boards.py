"""The shrinker's steps on a board."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import product

import numpy as np

from crossleap.harness.cases.instance import Instance, Place
from crossleap.harness.shrink.loop import halvings, runs
from crossleap.harness.shrink.outline import Outline, Step

SIMPLE_LEAPS = ((0, 0), (0, 1), (1, 0), (1, 1), (1, 2), (2, 1))
TINY_SIDES = (1, 2, 3, 5)
EVERY_LINE_UP_TO = 16
MOST_SQUARES_FOR_OTHER_ENDS = 16
Cuts = dict[int, tuple[int, int]]
"""For some axes, the first line to remove, from 1, and how many."""


def cut(outline: Outline, test: Instance, cuts: Cuts) -> Instance:
    """Return a test without some lines. What must stay moves to the nearest line left."""
    shape = [side - cuts.get(axis, (0, 0))[1] for axis, side in enumerate(test.shape)]

    def where(place: Place) -> Place:
        moved = list(place)
        for axis, (first, count) in cuts.items():
            x = place[axis] if place[axis] < first else max(first - 1, place[axis] - count)
            moved[axis] = max(1, min(shape[axis] - outline.inset, max(1 + outline.inset, x)))
        return tuple(moved)

    smaller = replace(test, shape=tuple(shape), places=tuple((n, where(p)) for n, p in test.places))
    if not test.cells:
        return outline.mend(smaller)
    table = test.table()
    for axis, (first, count) in cuts.items():
        table = np.delete(table, slice(first - 1, first - 1 + count), axis)
    for code in outline.needed:
        marks = test.where(code) if test.cells.count(code) <= 2 else []
        for place in marks if (table == code).sum() < len(marks) else ():
            spare = np.flatnonzero(~np.isin(table, outline.needed))
            if len(spare):
                table.flat[spare[abs(spare - smaller.index(where(place))).argmin()]] = code
    return outline.mend(smaller.with_table(table, outline.codes))


def tiny(outline: Outline, test: Instance) -> Iterator[Step]:
    """Many faults show on any board at all."""
    least = [allowed[0] for allowed in outline.sides] or [1] * len(test.shape)
    for side in TINY_SIDES if test.shape else ():
        kept = [min(old, max(side, low)) for old, low in zip(test.shape, least, strict=True)]
        cuts = {axis: (keep + 1, test.shape[axis] - keep) for axis, keep in enumerate(kept)}
        yield partial(cut, outline, test, cuts)


def lines(outline: Outline, test: Instance) -> Iterator[Step]:
    """Without some rows, some columns, or both. Long runs come first."""
    axes = range(len(test.shape))
    choices = [*((axis,) for axis in axes), tuple(axes[-2:])] if test.shape else []
    lengths = {choice: min(test.shape[axis] for axis in choice) for choice in choices}
    halves = (count for length in lengths.values() for count in halvings(length // 2))
    for count in sorted({1, 2, 4, *halves}, reverse=True):
        for choice, length in lengths.items():
            last = length - count + 1
            inner = range(2, last) if length <= EVERY_LINE_UP_TO else [(last + 1) // 2]
            for first in (last, 1, *inner) if count < length else ():
                yield partial(cut, outline, test, dict.fromkeys(choice, (first, count)))
    if outline.is_square and test.cells and test.shape[-1] <= EVERY_LINE_UP_TO // 2:
        for row, col in product(range(1, test.shape[-1] + 1), repeat=2):
            yield partial(cut, outline, test, {axes[-2]: (row, 1), axes[-1]: (col, 1)})


def cells(outline: Outline, test: Instance) -> Iterator[Step]:
    """Plain squares in place of walls and marks, and lower numbers."""

    def cleared(run: range, kept: Sequence[int]) -> Instance:
        table = test.table()
        part = table.ravel()[run.start : run.stop]
        part[~np.isin(part, kept)] = 0
        return outline.mend(test.with_table(table, outline.codes))

    def lowered(run: range) -> Instance:
        table = test.table()
        part = table.ravel()[run.start : run.stop]
        part[part < outline.ordered] //= 2
        return outline.mend(test.with_table(table, outline.codes))

    def without_set(group: Sequence[int], last: Sequence[int]) -> Instance:
        table = test.table()
        table[np.isin(table, group)] = 0
        for old, new in zip(last, group, strict=False):
            table[table == old] = new
        return test.with_table(table, outline.codes)

    present = [group for group in outline.sets if group[0] in test.cells]
    yield from (partial(without_set, group, present[-1]) for group in present[::-1])
    has_spare_marks = any(test.cells.count(code) > 1 for code in outline.needed)
    filled = np.flatnonzero(test.table() if test.cells else [])
    for some in runs(len(filled)):
        run = range(filled[some[0]], filled[some[-1]] + 1)
        yield partial(cleared, run, outline.needed)
        if has_spare_marks:
            yield partial(cleared, run, ())
        if outline.ordered:
            yield partial(lowered, run)


def leaps(outline: Outline, test: Instance) -> Iterator[Step]:
    """A shorter leap; also along with the board, which keeps how tightly it fits."""

    def scaled(share: float) -> Instance:
        def smaller(place: Place) -> Place:
            return tuple(round((x - 1) * share) + 1 for x in place)

        places = tuple((name, smaller(place)) for name, place in test.places)
        return replace(
            with_leap(round(p * share), round(q * share)), shape=smaller(test.shape), places=places
        )

    def with_leap(down: int, right: int) -> Instance:
        return test.with_values({"p": [down], "q": [right]})

    if test.count("p") != 1 or test.count("q") != 1:
        return
    (p,), (q,) = test.values("p"), test.values("q")
    yield from (partial(with_leap, *leap) for leap in SIMPLE_LEAPS)
    yield from (partial(with_leap, p - less, q - less) for less in halvings(min(p, q)))
    shares = {*(i / max(p, q) for i in range(1, min(max(p, q), 5))), 0.25, 0.5, 0.75, 0.9}
    yield from (partial(scaled, share) for share in sorted(shares) if not test.cells)


def nearer(outline: Outline, test: Instance) -> Iterator[Step]:
    """Move the named squares toward the first, together and one by one."""

    def shifted(which: range, shift: dict[int, int]) -> Instance:
        places = list(test.places)
        for i in which:
            name, place = places[i]
            places[i] = name, tuple(x - shift.get(axis, 0) for axis, x in enumerate(place))
        moved = replace(test, places=tuple(places))
        return outline.mend(moved) if all(test.holds(place) for _, place in places) else moved

    count = len(test.places)
    groups = [range(count), *(range(i, i + 1) for i in range(min(count, 4)))] if count else []
    for which in groups:
        axes = zip(*(test.places[i][1] for i in which), strict=True)
        room = [min(axis, key=abs) - 1 for axis in axes]
        signs = [1 if x > 0 else -1 for x in room]
        yield from (partial(shifted, which, dict(enumerate(shift))) for shift in (room, signs))
        for axis, x in enumerate(room):
            for less in halvings(abs(x)):
                yield partial(shifted, which, {axis: less * signs[axis]})


def other_ends(outline: Outline, test: Instance) -> Iterator[Step]:
    """The last resort on a small board: one line fewer, with any start and goal."""
    if test.size > MOST_SQUARES_FOR_OTHER_ENDS or len(test.shape) != 2 or len(test.places) != 2:
        return
    names = [name for name, _ in test.places]
    for axis in (axis for axis in (0, 1) if test.shape[axis] > 1):
        smaller = cut(outline, test, {axis: (test.shape[axis], 1)})
        for ends in product(map(smaller.at, range(smaller.size)), repeat=2):
            yield partial(replace, smaller, places=tuple(zip(names, ends, strict=True)))
