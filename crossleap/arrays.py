"""The types of NumPy arrays. Importing them does not import NumPy, which is slow to load."""

from typing import TYPE_CHECKING, Any, Protocol

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    Integers = NDArray[np.integer[Any]]
    Flags = NDArray[np.bool_]
    Floats = NDArray[np.float64]
    Ticks = NDArray[Any]
    """Whole numbers in 32 or 64 bits, or Python's own."""
    Numbers = NDArray[Any]
    """Whole numbers or floats."""
    ArcArrays = tuple[Integers, Integers, Ticks]
    """Each move's tail, head and cost."""
else:
    Integers = Flags = Floats = Numbers = Ticks = ArcArrays = object

__all__ = ["ArcArrays", "Flags", "Floats", "IntBuffer", "Integers", "Numbers", "Ticks"]


class IntBuffer(Protocol):
    """Whole numbers in a row, in an `array` or, for a compiled loop, in NumPy."""

    def __len__(self) -> int: ...

    def __getitem__(self, index: int, /) -> int: ...

    def __setitem__(self, index: int, value: int, /) -> None: ...
