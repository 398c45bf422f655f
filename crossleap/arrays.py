"""The types of NumPy arrays. Importing them does not import NumPy, which is slow to load."""

from typing import TYPE_CHECKING, Any, Protocol

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    Integers = NDArray[np.integer[Any]]
    Flags = NDArray[np.bool_]
    Floats = NDArray[np.float64]
else:
    Integers = Flags = Floats = object

__all__ = ["Flags", "Floats", "IntBuffer", "Integers"]


class IntBuffer(Protocol):
    """Whole numbers in a row, in an `array` or, for a compiled loop, in NumPy."""

    def __len__(self) -> int: ...

    def __getitem__(self, index: int, /) -> int: ...

    def __setitem__(self, index: int, value: int, /) -> None: ...
