"""What the shrinker's steps need to know of the test that they work on."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from crossleap.harness.cases.instance import Instance

Step = Callable[[], Instance]


@dataclass(frozen=True)
class Outline:
    """A step's result may still break a promise. Whoever tries it must check that."""

    sides: Sequence[range] = ()
    """Their limits, if they have any."""
    is_square: bool = False
    inset: int = 0
    """How far named squares stay from the edge."""
    codes: int = 1
    """How many the cells can have. Those below `ordered` stand for numbers, in order."""
    ordered: int = 0
    needed: Sequence[int] = ()
    """The codes of marks that a grid must have."""
    sets: Sequence[Sequence[int]] = ()
    lists: Sequence[Sequence[str]] = ()
    """The fields of each list."""
    node_fields: Sequence[str] = ()
    first_node: int = 0
    node_lists: Sequence[str] = ()
    """The fields that have a value for each node."""
    floors: Mapping[str, int] = field(default_factory=dict)
    """The simplest value of each number, if that is not 0."""
    nested: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """For each list of lists, the field with the inner lists' lengths, and their own fields."""
    words: Sequence[Sequence[str]] = ()
    """The fields that are words, with those together that have one length."""
    least_letters: Mapping[str, str] = field(default_factory=dict)
    counters: Sequence[str] = ()
    """The single numbers that may have to fall along with the size, such as the most stops."""
    alike: Sequence[Sequence[str]] = ()
    """The fields that have the same limits, and so may name the same things."""
    mend: Callable[[Instance], Instance] = lambda test: test
    """Restores what a step may have spoilt, such as a border or a free start."""


def weight(test: Instance, outline: Outline) -> tuple[int, ...]:
    """Smaller is simpler."""
    floors = outline.floors
    return (
        test.size + sum(test.values("nodes")),
        sum(test.shape),
        len(test.places) + sum(len(column) for _, column in test.numbers),
        len(test.cells) - test.cells.count(0),
        int(test.table().sum()) if test.cells else 0,
        sum(abs(value - floors.get(name, 0)) for name, column in test.numbers for value in column),
        sum(abs(x - 1) for _, place in test.places for x in place),
    )
