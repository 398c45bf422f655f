"""Dial's search: the best routes of a leaper on a table of small costs.

A move costs what its landing square does, so the first settled square to reach a square gives it
its final distance. Each is therefore queued once, into a ring of buckets with one for each
distance, and no distance is stored: a reached cell only notes the leap that came to it.
"""

from array import array
from functools import lru_cache

from crossleap.arrays import IntBuffer
from crossleap.jit import Ints, Kernels, filled, uncleared, unsigned
from crossleap.model import Answer, Board, ShortestPath
from crossleap.plugin.backend import Run
from crossleap.space import BoardSpace, space_of

from .dijkstra import BREAK_EVEN, Dijkstra
from .objectives import Objective, objective_of
from .padded import PaddedGrid

GOAL, WALL, START = 256, -1, -2
"""A cell holds its cost, plus GOAL; once reached, START less 1 + the number of its leap."""
EXHAUSTED, NEEDS_ROOM = -1, -2
MOST_ROOM_UNASKED = 2**28
"""Under a bottleneck one bucket may get most cells, so each is offered room for all of them."""

_kernels = Kernels(break_even=4 * BREAK_EVEN)


def search(grid: Ints, leaps: Ints, objective: Objective, buckets: IntBuffer, sizes: Ints) -> int:
    """The cell of a nearest goal, EXHAUSTED or NEEDS_ROOM. A goal is queued as its negative."""
    ring, room = len(sizes) - 1, len(buckets) // len(sizes)
    sign, is_sum, least = objective
    turn = idle = 0
    while idle <= ring:
        base, taken = (turn & ring) * room, 0
        while taken < sizes[unsigned(turn & ring)]:
            cell = buckets[unsigned(base + taken)]
            taken += 1
            if cell < 0:
                return -1 - cell
            for i in range(len(leaps)):
                target = cell + leaps[i]
                cost = grid[unsigned(target)]
                if cost >= 0:
                    grid[unsigned(target)] = START - 1 - i
                    key = turn + cost if is_sum else max(turn, least + sign * (cost % GOAL))
                    bucket = key & ring
                    size = sizes[unsigned(bucket)]
                    if size == room:
                        return NEEDS_ROOM
                    buckets[unsigned(bucket * room + size)] = target if cost < GOAL else -1 - target
                    sizes[unsigned(bucket)] = size + 1
        sizes[unsigned(turn & ring)] = 0
        turn, idle = turn + 1, 0 if taken else idle + 1
    return EXHAUSTED


class Dial(Dijkstra):
    """It keeps no distances, so its tables are Dijkstra's."""

    @staticmethod
    def suits(space: BoardSpace) -> bool:
        board = space.board
        if not space.weighted or board.features != {"costs"} or board.flat_costs.itemsize > 1:
            return False
        return space.scale.one == 1 and all(stride.is_plain_leap for stride in space.strides)

    def _has_compiled_buckets(self) -> bool:
        arcs = self.space.most_arcs
        return self.always_compiled or arcs > BREAK_EVEN or _kernels.worth_compiling(arcs)

    def warm_up(self) -> None:
        if self._has_compiled_buckets():
            _compile()

    def solve(self, run: Run) -> Answer:
        board, padded = self.space.board, PaddedGrid(self.space)
        compiled = self._has_compiled_buckets()
        _kernels.charge(self.space.most_arcs)
        leaps = array("i", (padded.offset(*stride[:2]) for stride in self.space.strides))
        cell, room = NEEDS_ROOM, max(len(self.problem.starts), sum(board.shape))
        while cell == NEEDS_ROOM:
            with run.building():
                grid = padded.laid_out("h", board.flat_costs, WALL, by_numpy=compiled)
            dearest = int(padded.inside(grid).max()) if compiled else max(grid)
            objective = objective_of(self.problem).for_costs(0, dearest)
            count = 1 << (dearest if objective.is_sum else dearest + 1).bit_length()
            if compiled and not objective.is_sum:
                room = max(room, min(board.size, MOST_ROOM_UNASKED // count))
            buckets = uncleared(count * room, "i") if compiled else filled(count * room)
            sizes = self._begin(padded, grid, buckets, count)
            cell = _kernels.get(search, compiled)(grid, leaps, objective, buckets, sizes)
            room *= 8
        run.size["cells"] = len(grid)
        if cell < 0:
            return self.out_of_reach()
        cells = [cell]
        while grid[cells[-1]] != START:
            cells.append(cells[-1] - leaps[START - 1 - grid[cells[-1]]])
        return Answer("found", padded.route(reversed(cells)))

    def _begin(self, padded: PaddedGrid, grid: Ints, buckets: IntBuffer, count: int) -> Ints:
        """Mark the ends on the grid, queue the starts, and return the sizes of the buckets."""
        for goal in map(padded.cell, self.problem.goals):
            grid[goal] += GOAL
        sizes = filled(count)
        for place, start in enumerate(map(padded.cell, self.problem.starts)):
            buckets[place] = start if grid[start] < GOAL else -1 - start
            grid[start] = START
            sizes[0] += 1
        return sizes


@lru_cache
def _compile() -> None:
    tiny = ShortestPath(Board(1, 1, costs=[[1]]), "wazir", (1, 1), [(1, 1)])
    Dial(tiny, space_of(tiny), compiled=True).solve(Run())
