"""What the shrinker's steps are made from."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from crossleap.model import Problem

T = TypeVar("T")
Step = Callable[[], Problem]
"""Makes a candidate. It may raise InputError, which only means that there is none."""


def halvings(most: int) -> Iterator[int]:
    while most > 0:
        yield most
        most //= 2


def thinned(items: Sequence[T]) -> Iterator[tuple[T, ...]]:
    """Without all of them, without either half, and so on down to single ones."""
    for length in halvings(len(items)):
        for begin in range(0, len(items), length):
            yield (*items[:begin], *items[begin + length :])
