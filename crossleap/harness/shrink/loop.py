"""The shrinker's one loop, and what its steps are made from."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from time import monotonic
from typing import TypeVar

from crossleap.errors import InputError

FEWEST_RUNS, MOST_PICKING = 16, 40_000
T = TypeVar("T")
Steps = Callable[[T], Iterable[Callable[[], T]]]
"""Gives the steps of one kind. Each makes a candidate, or raises InputError if there is none."""


def minimise(
    value: T,
    fails: Callable[[T], bool],
    kinds: Sequence[Steps[T]],
    weigh: Callable[[T], tuple[int, ...]],
    seconds: float,
) -> T:
    """Apply each kind of step while it keeps the failure, until none does or time is up.

    The last kind is dear, and is tried only when the others are stuck.
    """
    deadline, tried = monotonic() + seconds, set()

    def improve(steps: Iterable[Callable[[], T]]) -> T | None:
        heaviest = weigh(value)
        for step in steps:
            if monotonic() > deadline:
                return None
            try:
                candidate = step()
            except InputError:
                continue
            # Equal pieces may be spelt differently, and so be different inputs.
            key = hash(candidate), repr(getattr(candidate, "piece", "")), weigh(candidate)
            if key not in tried and key[-1] < heaviest:
                tried.add(key)
                if fails(candidate):
                    return candidate
        return None

    before = None
    while value is not before:
        before = value
        for kind in kinds[:-1]:
            while smaller := improve(kind(value)):
                value = smaller
        if value is before:
            value = improve(kinds[-1](value)) or value
    return value


def halvings(most: int) -> Iterator[int]:
    while most > 0:
        yield most
        most //= 2


def runs(size: int) -> Iterator[range]:
    """Yield all of the places, then either half, and so on. Many are not picked over one by one."""
    for length in halvings(size):
        if size // length <= max(FEWEST_RUNS, MOST_PICKING // size):
            yield from (range(first, min(size, first + length)) for first in range(0, size, length))


def without(items: Sequence[T], run: range) -> tuple[T, ...]:
    return (*items[: run.start], *items[run.stop :])


def thinned(items: Sequence[T]) -> Iterator[tuple[T, ...]]:
    return (without(items, run) for run in runs(len(items)))
