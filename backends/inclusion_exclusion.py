"""Count tours by inclusion and exclusion: a second voice where repeated edges count apart.

A closed walk with as many moves as there are points is a tour unless it misses a point. So add up,
for every set of points, the walks that avoid it, with the sign of the set's size.
"""

from typing import Any

from crossleap.model import Answer, Problem, Tour
from crossleap.model.questions.features import with_any_piece
from crossleap.plugin.backend import Backend, Run, too_large

MOST_NODES = 21
SETS_AT_ONCE = 2048


class InclusionExclusion(Backend):
    summary = "counts the tours of a small graph by counting walks, with repeated edges apart"
    library = "numpy"
    imports = ("crossleap.space.cycle",)
    features = with_any_piece("graph one-way costs decimals root-two wrap links starts directed")
    questions = ("tour", "each-edge")
    order = 76

    def declines(self, problem: Problem) -> str | None:
        if "each-edge" not in problem.questions:
            return "it only counts tours that differ in repeated edges"
        return too_large("nodes in a set", problem.board.free_count, MOST_NODES)

    def solve(self, problem: Problem, run: Run) -> Answer:
        from crossleap.space.cycle import Cycle

        assert isinstance(problem, Tour)
        return Cycle(problem).counted(_cycles)


def _cycles(edges: Any, modulus: int) -> int:
    import numpy as np

    root, total = len(edges) - 1, 0
    for first in range(0, 1 << root, SETS_AT_ONCE):
        avoided = np.arange(first, min(1 << root, first + SETS_AT_ONCE))
        is_open = avoided[:, None] >> np.arange(root) & 1 == 0
        walks = edges[root, :root] * is_open
        for _ in range(root - 1):
            walks = walks @ edges[:root, :root] * is_open
            walks -= np.rint(walks / modulus) * modulus
        closed = (walks @ edges[:root, root]).astype(np.int64) % modulus
        is_odd = np.bitwise_count(avoided) % 2 == 1
        total += sum(closed[~is_odd].tolist()) - sum(closed[is_odd].tolist())
    return total % modulus
