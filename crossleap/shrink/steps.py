"""The one set of steps, in the order that they are tried; and those on lists and numbers."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice

from crossleap.shrink import boards, graphs
from crossleap.shrink.loop import halvings, runs, without
from crossleap.shrink.outline import Outline, Step
from crossleap.tasks.instance import Instance
from crossleap.tasks.language.limits import WIDEST

MOST_NUMBERS_LOWERED = 50
HALVINGS_IN_A_LIST = 4


def lists(outline: Outline, test: Instance) -> Iterator[Step]:
    def thinner(names: Sequence[str], run: range) -> Instance:
        places = dict.fromkeys(name for name, _ in test.places)
        kept = {
            name: without(test.named(name), run if name in names else range(0)) for name in places
        }
        columns = {name: without(column, run) for name, column in test.numbers if name in names}
        listed = tuple((name, place) for name in places for place in kept[name])
        return replace(test.with_values(columns), places=listed)

    for names in outline.lists:
        yield from (partial(thinner, names, run) for run in runs(test.count(names[0])))


def numbers(outline: Outline, test: Instance) -> Iterator[Step]:
    """Nearer to their simplest values: a whole list at once, and then one by one."""

    def changed(name: str, run: range, change: Callable[[int], int]) -> Instance:
        column = test.values(name)
        part = map(change, column[run.start : run.stop])
        return test.with_values({name: (*column[: run.start], *part, *column[run.stop :])})

    for name, column in test.numbers:
        if outline.node_fields and name in ("nodes", "from", "to", "name"):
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


KINDS: list[Callable[[Outline, Instance], Iterator[Step]]] = [
    boards.tiny,
    boards.lines,
    graphs.nodes,
    lists,
    graphs.contractions,
    boards.cells,
    boards.leaps,
    numbers,
    boards.nearer,
    boards.other_ends,
]
