"""The ways to read some samples as numbers, lists and grids, line by line."""

import re
from collections import deque
from collections.abc import Iterator, Sequence
from heapq import merge
from itertools import repeat, takewhile
from typing import NamedTuple

Lines = Sequence[Sequence[str]]
MOST_NUMBERS, MOST_PARTS, WIDEST_ROW = 6, 6, 5
_WHOLE = re.compile(r"0|-?[1-9][0-9]{0,17}")


class Part(NamedTuple):
    """Some lines of a test. Counts are given by the place of a number among the test's own."""

    kind: str
    """`numbers` on a line; a `list` on a line; `rows`; those of a `tree`, which are one fewer than
    their count; a `grid` of characters; a `table` of numbers; or a `word`."""
    counter: int = -1
    width: int = 0
    """For a grid or a table, the place of its number of columns."""


class Test(NamedTuple):
    """One test as a layout reads it."""

    numbers: list[int]
    lines: list[Lines]
    """Those of each part."""


class Layout(NamedTuple):
    parts: tuple[Part, ...]
    has_several_tests: bool
    tests: list[Test]

    @property
    def loose_ends(self) -> int:
        """How much it leaves unexplained: the numbers that count nothing, and bare words."""
        counts = {part.counter for part in self.parts if part.counter >= 0}
        counts |= {part.width for part in self.parts if part.kind in ("grid", "table")}
        words = [part for part in self.parts if part.kind == "word" and part.counter < 0]
        return len(self.tests[0].numbers) - len(counts) + 2 * len(words)


def _are_numbers(lines: Lines) -> bool:
    return all(_WHOLE.fullmatch(word) for line in lines for word in line)


def _taken(part: Part, numbers: list[int], lines: Lines) -> Lines | None:
    """Return the first lines, if they are that part."""
    count = numbers[part.counter] if part.counter >= 0 else 1
    width = numbers[part.width] if part.kind in ("grid", "table") else part.width
    height, words = {
        "numbers": (1, width),
        "list": (1, count),
        "word": (1, 1),
        "rows": (count, width),
        "tree": (count - 1, width),
        "grid": (count, 1),
        "table": (count, width),
    }[part.kind]
    own = lines[: max(0, height)]
    if part.kind == "list" and count == 0:
        return []
    if len(own) != height or any(len(line) != words for line in own):
        return None
    if part.kind == "grid":
        return own if own and all(len(line[0]) == width for line in own) else None
    if part.kind == "word":
        has_its_length = part.counter < 0 or len(own[0][0]) == count
        return own if has_its_length and (part.counter >= 0 or not _are_numbers(own)) else None
    return own if _are_numbers(own) else None


def _next_parts(numbers: list[int], line: Sequence[str]) -> Iterator[Part]:
    if len(numbers) + len(line) <= MOST_NUMBERS:
        yield Part("numbers", width=len(line))
    yield Part("word")
    for count in (place for place, number in enumerate(numbers) if number > 0):
        yield from (Part("list", count), *([Part("word", count)] if numbers[count] > 1 else ()))
        if len(line) <= WIDEST_ROW:
            yield from (Part(kind, count, len(line)) for kind in ("rows", "tree"))
        for width in range(len(numbers)):
            yield from (Part(kind, count, width) for kind in ("grid", "table"))


def _readings(lines: Lines) -> Iterator[tuple[Part, ...]]:
    """Yield the parts of each way to read some first lines as one test, the fewest parts first."""
    waiting: deque[tuple[Lines, tuple[Part, ...], list[int]]] = deque([(lines, (), [])])
    while waiting:
        rest, parts, numbers = waiting.popleft()
        if parts:
            yield parts
        for part in _next_parts(numbers, rest[0]) if rest and len(parts) < MOST_PARTS else ():
            if own := _taken(part, numbers, rest):
                more = list(map(int, own[0])) if part.kind == "numbers" else []
                waiting.append((rest[len(own) :], (*parts, part), numbers + more))


def _tests(parts: tuple[Part, ...], lines: Lines, has_several: bool) -> list[Test] | None:
    count, tests = 1, []
    if has_several:
        if len(lines[0]) != 1 or not _are_numbers(lines[:1]):
            return None
        count, lines = int(lines[0][0]), lines[1:]
    for _ in range(min(count, len(lines) + 1)):
        tests.append(test := Test([], []))
        for part in parts:
            if (own := _taken(part, test.numbers, lines)) is None:
                return None
            test.lines.append(own)
            test.numbers.extend(map(int, own[0]) if part.kind == "numbers" else ())
            lines = lines[len(own) :]
    return tests if tests and not lines else None


def layouts_of(samples: Sequence[str]) -> Iterator[Layout]:
    """Yield each layout that all of the samples have."""
    files = [[line.split() for line in text.split("\n") if line.strip()] for text in samples]
    if not all(files):
        return
    ways = (zip(_readings(files[0]), repeat(False)), zip(_readings(files[0][1:]), repeat(True)))
    for parts, has_several in merge(*ways, key=lambda way: len(way[0])):
        found = (_tests(parts, lines, has_several) for lines in files)
        read = list(takewhile(bool, found))
        if len(read) == len(files):
            yield Layout(parts, has_several, [test for tests in read for test in tests or ()])
