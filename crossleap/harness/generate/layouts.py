"""Ways to lay out walls, each hard in its own way. All return a mask: 1 is a wall."""

from collections.abc import Callable
from random import Random

Layout = Callable[[Random, int, int], bytearray]


def empty(rng: Random, rows: int, cols: int) -> bytearray:
    return bytearray(rows * cols)


def scattered(rng: Random, rows: int, cols: int, density: float | None = None) -> bytearray:
    """Walls at random. Near 0.4 the free squares only just hang together."""
    share = round(256 * (rng.choice((0.05, 0.15, 0.3, 0.38, 0.5)) if density is None else density))
    return bytearray(rng.randbytes(rows * cols).translate(b"\1" * share + b"\0" * (256 - share)))


def serpentine(rng: Random, rows: int, cols: int) -> bytearray:
    """One corridor that runs to and fro from the top left corner."""
    mask = bytearray(rows * cols)
    for row in range(1, rows, 2):
        mask[row * cols : (row + 1) * cols] = b"\1" * cols
        mask[row * cols + (cols - 1 if row % 4 == 1 else 0)] = 0
    return mask


def staircases(rng: Random, rows: int, cols: int) -> bytearray:
    """A diagonal serpentine. Its walls are thin, so its corridor takes two squares in three."""
    mask = bytearray(rows * cols)
    for diagonal in range(2, rows + cols - 1, 3):
        first, last = max(0, diagonal - cols + 1), min(rows - 1, diagonal)
        for row in range(first + diagonal % 2, last + diagonal % 2):
            mask[row * cols + diagonal - row] = 1
    return mask


def spiral(rng: Random, rows: int, cols: int) -> bytearray:
    mask = bytearray(b"\1" * (rows * cols))
    row = col = mask[0] = 0
    down, right, turn = 0, 1, 0
    while (length := (rows if down else cols) - 1 - 2 * max(0, (turn - 1) // 2)) > 0 or not turn:
        for _ in range(length):
            row, col = row + down, col + right
            mask[row * cols + col] = 0
        down, right, turn = right, -down, turn + 1
    return mask


def maze(rng: Random, rows: int, cols: int) -> bytearray:
    """A depth-first maze, and half the time a few holes that make loops."""
    mask = bytearray(b"\1" * (rows * cols))
    mask[0], stack = 0, [0]
    while stack:
        here = stack[-1]
        col = here % cols
        ways = (
            (1, col + 2 < cols),
            (-1, col > 1),
            (cols, here + 2 * cols < len(mask)),
            (-cols, here >= 2 * cols),
        )
        if steps := [step for step, fits in ways if fits and mask[here + 2 * step]]:
            step = rng.choice(steps)
            mask[here + step] = mask[here + 2 * step] = 0
            stack.append(here + 2 * step)
        else:
            stack.pop()
    for _ in range(rng.choice((0, 1 + len(mask) // 50))):
        mask[rng.randrange(len(mask))] = 0
    return mask


def barrier(rng: Random, rows: int, cols: int) -> bytearray:
    """A wall across the board, one or two thick, with a gap or none."""
    mask = bytearray(rows * cols)
    col, gap = rng.randrange(cols), rng.choice((-1, 0, rows - 1, rng.randrange(rows)))
    for thick in range(col, min(cols, col + rng.randint(1, 2))):
        mask[thick::cols] = bytes(row != gap for row in range(rows))
    return mask


def pillars(rng: Random, rows: int, cols: int) -> bytearray:
    """A lattice of single walls: very many routes tie."""
    mask = bytearray(rows * cols)
    for row in range(1, rows, 2):
        mask[row * cols + 1 : (row + 1) * cols : 2] = b"\1" * (cols // 2)
    return mask


def branching(rng: Random, rows: int, cols: int) -> bytearray:
    """An H-tree from the centre: its leaves are equally far, so the search front gets huge."""
    mask = bytearray(b"\1" * (rows * cols))
    reach = 1 << max(0, (min(rows, cols) + 1).bit_length() - 3)
    centres = [rows // 2 * cols + cols // 2]
    mask[centres[0]] = 0
    while reach >= 2:
        for step in (1, cols):
            for centre in centres:
                mask[centre - reach * step : centre + reach * step + 1 : step] = bytes(
                    2 * reach + 1
                )
            centres = [centre + side * reach * step for centre in centres for side in (-1, 1)]
        reach //= 2
    return mask


def corridor(rng: Random, rows: int, cols: int) -> bytearray:
    """All walls, but for one way down and right from the first corner to the last."""
    mask, here = bytearray(b"\1" * (rows * cols)), 0
    steps = [1] * (cols - 1) + [cols] * (rows - 1)
    for step in (0, *rng.sample(steps, len(steps))):
        mask[here := here + step] = 0
    return mask


LAYOUTS: dict[str, Layout] = {
    layout.__name__: layout
    for layout in (
        empty,
        scattered,
        serpentine,
        staircases,
        spiral,
        maze,
        barrier,
        pillars,
        branching,
    )
}
"""Suites name these, and stored results rest on what each gives for a seed."""
LARGEST_DUG = 199


def pick(rng: Random) -> str:
    """The name of a layout for a test input; scattered walls come most often."""
    return rng.choice([*LAYOUTS, *["scattered"] * 8])


def quickly(name: str, rng: Random, rows: int, cols: int) -> bytearray:
    """A layout by its name. A maze is slow to dig, so a large one is a small one mirrored."""
    if name != "maze" or rows * cols <= LARGEST_DUG**2:
        return LAYOUTS[name](rng, rows, cols)
    import numpy as np

    high, wide = (min(side - 1 + side % 2, LARGEST_DUG) for side in (rows, cols))
    tile = np.frombuffer(maze(rng, high, wide), np.uint8).reshape(high, wide)
    return bytearray(np.pad(tile, ((0, rows - high), (0, cols - wide)), "reflect").tobytes())
