"""The values of one field of a test. Long columns are packed, and handled as whole arrays."""

from array import array
from collections.abc import Sequence
from contextlib import suppress

from crossleap.arrays import Integers

Column = Sequence[int]
LONG = 30_000
"""From this many values on, whole arrays repay the loading of NumPy and SciPy."""


class Packed(array):  # type: ignore[type-arg]
    """A long column, which is quick to hash, to send and to store. Nothing may change it."""

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(self.tobytes())

    def as_numpy(self) -> Integers:
        import numpy as np

        return np.frombuffer(self, self.typecode).astype(np.int64)


def column_of(values: Sequence[int] | Integers) -> Column:
    """Return values in the one form that they have in a test, so that equal tests compare equal."""
    if len(values) >= LONG:
        with suppress(OverflowError):
            return values if isinstance(values, Packed) else _packed(values)
    return tuple(values if isinstance(values, Sequence) else values.tolist())


def _packed(values: Sequence[int] | Integers) -> Packed:
    import numpy as np

    wide = np.asarray(values, np.int64)
    narrow = wide.astype(np.intc)
    if np.array_equal(narrow, wide):
        return Packed("i", narrow.tobytes())
    return Packed("q", wide.tobytes())


def extent_of(column: Column) -> tuple[int, int]:
    """Return the least and the greatest value."""
    if isinstance(column, Packed):
        numbers = column.as_numpy()
        return int(numbers.min()), int(numbers.max())
    return min(column), max(column)


def rows_as_text(parts: Sequence[str | Packed]) -> str:
    """Return row after row, each of which has these texts and its number of each column."""
    import numpy as np

    count = next(len(part) for part in parts if isinstance(part, Packed))
    places: list[Integers] = []
    for part in parts:
        if isinstance(part, Packed):
            places += _characters(part.as_numpy())
        else:
            places += [np.full(count, byte, np.uint8) for byte in part.encode()]
    return np.stack(places, axis=1).tobytes().translate(None, b"\0").decode()


def _characters(numbers: Integers) -> list[Integers]:
    """Return an array for the sign and for each digit. A number has 0 where it needs none."""
    import numpy as np

    rest = np.abs(numbers).astype(np.uint64)
    digits: list[Integers] = []
    while not digits or rest.any():
        higher = rest // 10
        digit = (rest - higher * 10).astype(np.uint8) + ord("0")
        digits.append(np.where(rest > 0, digit, 0) if digits else digit)
        rest = higher
    sign = np.where(numbers < 0, np.uint8(ord("-")), np.uint8(0))
    return [sign, *reversed(digits)]
