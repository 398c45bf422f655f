"""Small changes to a case whose answer is seldom seen. The caller checks that one is valid."""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from random import Random
from typing import Generic, TypeVar

from crossleap.harness.cases.instance import Instance

C = TypeVar("C")
Lists = Sequence[Sequence[str]]
"""The fields of each list."""
FEW_ANSWERS, COMMON_SHARE = 0.1, 0.5
SHARE_OF_SHAPE_CHANGES = 0.67
MOST_KEPT = 30
"""Of the cases with one answer."""


class RareAnswers(Generic[C]):
    """The small cases that passed, by their answers."""

    def __init__(self) -> None:
        self._cases: dict[Hashable, list[C]] = {}
        self._seen: dict[Hashable, int] = {}

    def add(self, answer: Hashable, case: C) -> None:
        self._seen[answer] = self._seen.get(answer, 0) + 1
        self._cases[answer] = [*self._cases.get(answer, ()), case][-MOST_KEPT:]

    @property
    def are_lacking(self) -> bool:
        """Whether the answers are so much alike that the rare ones have hardly been tested."""
        total, commonest = sum(self._seen.values()), max(self._seen.values(), default=0)
        is_narrow = len(self._seen) < FEW_ANSWERS * total or commonest > COMMON_SHARE * total
        return len(self._seen) > 1 and is_narrow

    def pick(self, rng: Random) -> C:
        """Return a case. The rarer its answer, the likelier."""
        answers = list(self._seen)
        (answer,) = rng.choices(answers, [1 / self._seen[answer] for answer in answers])
        return rng.choice(self._cases[answer])


def mutated(rng: Random, test: Instance, lists: Lists, base: int) -> Instance:
    """Return it with a change or two. A graph's nodes count from `base`."""
    for _ in range(rng.choice((1, 1, 2, 3))):
        filled = [fields for fields in lists if test.values(fields[0])]
        if test.cells and rng.random() < SHARE_OF_SHAPE_CHANGES:
            test = _with_another_cell(rng, test)
        elif filled and rng.random() < SHARE_OF_SHAPE_CHANGES:
            test = _with_another_item(rng, test, rng.choice(filled), base)
        elif names := [name for name, column in test.numbers if column and name != "nodes"]:
            name = rng.choice(names)
            column = list(test.values(name))
            column[rng.randrange(len(column))] = _near(rng, test, name, base)
            test = test.with_values({name: column})
    return replace(test, family="a change to an input with a rare answer")


def _near(rng: Random, test: Instance, name: str, base: int) -> int:
    if name in ("from", "to"):
        return base + rng.randrange(test.number("nodes"))
    return rng.choice(test.values(name)) + rng.choice((-1, 0, 0, 1))


def _with_another_cell(rng: Random, test: Instance) -> Instance:
    cells = list(test.cells)
    cells[rng.randrange(len(cells))] = rng.choice(cells)
    return replace(test, cells=type(test.cells)(cells))


def _with_another_item(rng: Random, test: Instance, fields: Sequence[str], base: int) -> Instance:
    """Drop an item, add one, or put a new node in the middle of an edge."""
    columns = {name: list(test.values(name)) for name in fields}
    place, change = rng.randrange(len(columns[fields[0]])), rng.choice(("drop", "add", "split"))
    for name, column in columns.items():
        if change == "drop":
            del column[place]
        else:
            column.append(_near(rng, test, name, base))
    if change == "split" and {"from", "to"} <= columns.keys():
        columns["nodes"] = [test.number("nodes") + 1]
        columns["to"][-1] = columns["to"][place]
        columns["from"][-1] = columns["to"][place] = base + test.number("nodes")
    return test.with_values(columns)
