"""The one set of steps, in the order that they are tried; and those on lists and numbers."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import accumulate, islice, pairwise

from crossleap.harness.cases.instance import WIDEST, Instance
from crossleap.harness.shrink import boards, graphs, words
from crossleap.harness.shrink.loop import halvings, runs, without
from crossleap.harness.shrink.outline import Outline, Step

MOST_NUMBERS_LOWERED = 50
HALVINGS_IN_A_LIST = 4
Kind = Callable[[Outline, Instance], Iterator[Step]]


def lists(outline: Outline, test: Instance) -> Iterator[Step]:
    def thinner(names: Sequence[str], run: range) -> Instance:
        places = dict.fromkeys(name for name, _ in test.places)
        kept = {
            name: without(test.named(name), run if name in names else range(0)) for name in places
        }
        columns = {name: without(column, run) for name, column in test.numbers if name in names}
        listed = tuple((name, place) for name in places for place in kept[name])
        columns |= _nested_without(outline, test, names, run)
        return outline.mend(replace(test.with_values(columns), places=listed))

    for names in outline.lists:
        yield from (partial(thinner, names, run) for run in runs(test.count(names[0])))


def _nested_without(
    outline: Outline, test: Instance, names: Sequence[str], run: range
) -> dict[str, tuple[int, ...]]:
    """Return what else changes in a list of lists, when some lists or some items are dropped."""
    columns: dict[str, tuple[int, ...]] = {}
    for lengths, fields in outline.nested.items():
        ends = list(accumulate(test.values(lengths), initial=0))
        if lengths in names:
            items = range(ends[run.start], ends[run.stop])
            columns |= {name: without(test.values(name), items) for name in fields}
        elif fields[0] in names:
            left = [end - len(range(run.start, min(end, run.stop))) for end in ends]
            columns[lengths] = tuple(end - begin for begin, end in pairwise(left))
    return columns


def ranks(outline: Outline, test: Instance) -> Iterator[Step]:
    """With the least numbers that keep the order, and keep equal ones equal."""

    def ranked(names: Sequence[str]) -> Instance:
        values = sorted({value for name in names for value in test.values(name)})
        rank = {value: x for x, value in enumerate(values, outline.floors[names[0]])}
        return test.with_values({name: map(rank.__getitem__, test.values(name)) for name in names})

    return (partial(ranked, names) for names in outline.alike)


def with_counters(kind: Kind) -> Kind:
    """Return the steps of a kind, each also with the counters one lower."""

    def steps(outline: Outline, test: Instance) -> Iterator[Step]:
        def lowered(step: Step, name: str) -> Instance:
            return outline.mend(step().with_values({name: [test.number(name) - 1]}))

        for step in kind(outline, test):
            yield step
            for name in outline.counters:
                if test.number(name) > outline.floors[name]:
                    yield partial(lowered, step, name)

    return steps


def numbers(outline: Outline, test: Instance) -> Iterator[Step]:
    """Nearer to their simplest values: a whole list at once, and then one by one."""

    def changed(name: str, run: range, change: Callable[[int], int]) -> Instance:
        column = test.values(name)
        part = map(change, column[run.start : run.stop])
        return test.with_values({name: (*column[: run.start], *part, *column[run.stop :])})

    for name, column in test.numbers:
        if outline.node_fields and name in ("nodes", "from", "to", "name", "edge"):
            continue
        if name in outline.nested or name in outline.least_letters:
            continue
        floor, everything = outline.floors.get(name, 0), range(len(column))
        for divisor in (WIDEST, 1000, 10, 2) if column[1:] else ():
            yield partial(changed, name, everything, partial(_nearer, floor, divisor))
        for place, value in enumerate(column[:MOST_NUMBERS_LOWERED]):
            for less in islice(
                halvings(abs(value - floor)), None if len(column) < 2 else HALVINGS_IN_A_LIST
            ):
                lower = value - less if value > floor else value + less
                yield partial(
                    changed, name, everything[place : place + 1], partial(_instead, lower)
                )


def _nearer(floor: int, divisor: int, value: int) -> int:
    return floor + int((value - floor) / divisor)


def _instead(new: int, value: int) -> int:
    return new


KINDS: list[Kind] = [
    boards.tiny,
    with_counters(boards.lines),
    with_counters(graphs.nodes),
    lists,
    with_counters(graphs.contractions),
    with_counters(boards.cells),
    boards.leaps,
    words.words,
    ranks,
    numbers,
    boards.nearer,
    boards.other_ends,
]
