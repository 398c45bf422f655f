"""Smooth heights for a grid, on which very many routes rise all the way."""

from random import Random

import numpy as np

from crossleap.arrays import Integers

SHAPES = ("slope", "slope", "hill", "spiral", "snake")


def heights(rng: Random, shape: tuple[int, ...], top: int) -> Integers:
    """Return a height from 0 to `top` for each square, in reading order."""
    rows, cols = int(np.prod(shape[:-1])), shape[-1]
    row, col = np.indices((rows, cols))
    row, col = rng.choice((row, row[::-1])), rng.choice((col, col[:, ::-1]))
    ring = np.minimum.reduce([row, col, rows - 1 - row, cols - 1 - col])
    lap, along = 2 * (rows + cols), row + col - 2 * ring
    is_outward = (row == ring) | (col == cols - 1 - ring)
    levels = {
        "slope": row + col,
        "hill": -abs(row - rng.randrange(rows)) - abs(col - rng.randrange(cols)),
        "spiral": ring * lap + np.where(is_outward, along, lap - 1 - along),
        "snake": row * cols + np.where(row % 2, cols - 1 - col, col),
    }[rng.choice(SHAPES)]
    steps: Integers = np.unique(rng.choice((1, -1)) * levels.ravel(), return_inverse=True)[1]
    highest = int(steps.max())
    return steps if highest <= top else steps * top // highest
