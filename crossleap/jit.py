"""Run one loop either interpreted or compiled by numba, whichever is sooner done.

A kernel is a plain function over ints and flat `array.array` buffers. Importing numba takes as
long as interpreting a few million steps, so small problems never import it. numba's cache notices
a change only in a kernel's own file, so the name of a cached kernel has its helpers' checksum.
"""

from array import array
from collections.abc import Callable, Iterable, Iterator, MutableSequence
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import cache
from typing import Any, ParamSpec, TypeVar

from crossleap.arrays import IntBuffer
from crossleap.machine import cores

P = ParamSpec("P")
R = TypeVar("R")

Ints = MutableSequence[int]
PARTS_A_THREAD = 4

_is_compiling = ContextVar("is_compiling", default=False)


@contextmanager
def compiling() -> Iterator[None]:
    """Inside this, any job is worth compiling for: use it where loading is outside the clock."""
    token = _is_compiling.set(True)
    try:
        yield
    finally:
        _is_compiling.reset(token)


def unsigned(number: int) -> int:
    """Tells numba that an index is not negative, which saves a test on each use of it.

    Add it only to another unsigned number: with a signed one, numba makes a float.
    """
    return number


def lowest_bit(word: int) -> int:
    """Return the place of the lowest bit that is set. Compiled, it is one instruction."""
    return (word & -word).bit_length() - 1


def set_bits(word: int) -> int:
    """Return how many bits are set. Compiled, it is one instruction."""
    return word.bit_count()


def prefetch(numbers: object, index: int) -> None:
    """Compiled, this has the processor fetch an item that will soon be needed. Any index is
    safe."""


def _prefetching(context: Any, builder: Any, signature: Any, given: Any) -> Any:
    from llvmlite import ir

    numbers = context.make_array(signature.args[0])(context, builder, given[0])
    address = builder.bitcast(builder.gep(numbers.data, [given[1]]), ir.IntType(8).as_pointer())
    word = ir.IntType(32)
    kind = ir.FunctionType(ir.VoidType(), [address.type, word, word, word])
    instruction = builder.module.declare_intrinsic("llvm.prefetch", [address.type], kind)
    for_reading, into_every_cache, of_data = word(0), word(3), word(1)
    builder.call(instruction, [address, for_reading, into_every_cache, of_data])
    return context.get_dummy_value()


@cache
def _teach_numba() -> None:
    import numpy
    from numba import types
    from numba.cpython.unsafe.numbers import trailing_zeros
    from numba.extending import intrinsic, overload

    def population(context: Any, word: Any) -> Any:
        return word(word), lambda context, builder, signature, given: builder.ctpop(given[0])

    def fetching(context: Any, numbers: Any, index: Any) -> Any:
        return types.void(numbers, types.int64), _prefetching

    counted, fetched = intrinsic(population), intrinsic(fetching)
    overload(prefetch, jit_options={"_nrt": False})(
        lambda numbers, index: lambda numbers, index: fetched(numbers, index)
    )
    overload(lowest_bit, jit_options={"_nrt": False})(
        lambda word: lambda word: trailing_zeros(word)
    )
    overload(set_bits, jit_options={"_nrt": False})(lambda word: lambda word: counted(word))

    overload(unsigned, jit_options={"_nrt": False})(
        lambda number: lambda number: numpy.uint64(number)
    )


def filled(length: int, value: int = 0, typecode: str = "i") -> "array[int]":
    return array(typecode, [value]) * length


def uncleared(length: int, typecode: str = "q") -> IntBuffer:
    """Return room for a compiled loop. The system lends only the part that is used."""
    import numpy

    room: IntBuffer = numpy.empty(length, typecode)
    return room


def zeros(length: int) -> IntBuffer:
    """Return room for an interpreted loop, which holds whole numbers of any size."""
    return [0] * length


def in_parts(work: Callable[[range], R], count: int, is_compiled: bool) -> list[R]:
    """Return `work` of each part of `range(count)`. Compiled loops run on all cores."""
    threads = min(count, cores()) if is_compiled else 1
    if threads < 2:
        return [work(range(count))]
    from concurrent.futures import ThreadPoolExecutor

    step = -(-count // (PARTS_A_THREAD * threads))
    parts = [range(first, min(count, first + step)) for first in range(0, count, step)]
    with ThreadPoolExecutor(threads) as pool:
        return list(pool.map(work, parts))


class Kernels:
    """The kernels of one module. `helpers` are the functions that they call."""

    def __init__(self, *helpers: Callable[..., Any], break_even: int) -> None:
        self._helpers = helpers
        self._steps_left = break_even
        self._compiled: dict[Callable[..., Any], Callable[..., Any]] = {}

    def worth_compiling(self, steps: int) -> bool:
        """Return whether this job, with those interpreted before it, outweighs loading numba."""
        return steps > self._steps_left or bool(self._compiled) or _is_compiling.get()

    def charge(self, steps: int) -> bool:
        """Book a job, and return whether to run it compiled."""
        self._steps_left -= steps
        return self.worth_compiling(0)

    def get(self, kernel: Callable[P, R], compiled: bool) -> Callable[P, R]:
        if not compiled:
            return kernel
        if kernel not in self._compiled:
            _teach_numba()
            for helper in self._helpers:
                _register(helper)
            self._compiled[kernel] = _Compiled(_renamed(kernel, self._helpers))
        return self._compiled[kernel]


@cache
def _register(helper: Callable[..., object]) -> None:
    from numba.extending import register_jitable

    # Without reference counts on arrays, which would cost more than the helpers' work.
    register_jitable(_nrt=False, forceinline=True)(helper)


def _renamed(kernel: Callable[P, R], helpers: Iterable[Callable[..., object]]) -> Callable[P, R]:
    from zlib import crc32

    checksum = 0
    for path in sorted({helper.__code__.co_filename for helper in helpers}):
        with open(path, "rb") as source:
            checksum = crc32(source.read(), checksum)
    kernel.__qualname__ = f"{kernel.__name__}_{checksum:x}"
    return kernel


class _Compiled:
    """A kernel that is loaded from numba's cache, or compiled, before it runs.

    So trouble with the cache is over before the kernel has touched its arguments, and an error in
    the kernel itself is never taken for such trouble.
    """

    def __init__(self, kernel: Callable[..., Any]) -> None:
        import numba
        import numpy

        self._view = numpy.frombuffer
        self._kernel = kernel
        self._ready: set[tuple[Any, ...]] = set()
        try:
            self._dispatcher = numba.njit(cache=True, nogil=True, _nrt=False)(kernel)
        except RuntimeError:  # no folder can hold the cache
            self._go_without_cache()

    def _go_without_cache(self) -> None:
        import numba

        self._dispatcher = numba.njit(nogil=True, _nrt=False)(self._kernel)

    def _viewed(self, value: object, kinds: list[Any]) -> Any:
        """Return `value` with each `array.array` as a NumPy view, and note the types in it."""
        if isinstance(value, tuple):
            parts = [self._viewed(part, kinds) for part in value]
            return tuple.__new__(type(value), parts)
        if isinstance(value, array):
            value = self._view(value, value.typecode)
        kinds.append(getattr(value, "dtype", type(value)))
        return value

    def _load(self, arguments: tuple[Any, ...]) -> None:
        import numba

        signature = tuple(map(numba.typeof, arguments))
        try:
            self._dispatcher.compile(signature)
        except numba.core.errors.NumbaError:
            raise
        except Exception:  # unpickling a damaged file can raise anything
            with suppress(Exception):
                self._dispatcher.recompile()  # empties the cache, for the next process to fill
            self._go_without_cache()

    def __call__(self, *given: object) -> Any:
        kinds: list[Any] = []
        arguments = self._viewed(given, kinds)
        if (key := tuple(kinds)) not in self._ready:
            self._load(arguments)
            self._ready.add(key)
        return self._dispatcher(*arguments)
