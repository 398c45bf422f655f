"""The searches as a textbook has them, on any space, and counting over what they find."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from heapq import heappop, heappush
from itertools import count
from typing import Any, Self

from crossleap.errors import UndecidedError
from crossleap.model import Answer, Certificate, Journey, Node
from crossleap.plugin.backend import Run, too_large
from crossleap.space import Space

from .method import Method
from .objectives import SUM, Objective

MAX_ARCS = 40_000_000
SECONDS_A_MOVE, SECONDS_A_STEP_BACK = 1e-5, 1e-6
FREE_CYCLE = "cheapest routes can go round a cycle of cost 0, so there is no end to their number"

Moves = Callable[[Any], Mapping[Any, int]]
Parents = Callable[[Any], Iterable[Any]]
"""The states from which a shortest route makes its last move to this one."""


class Search:
    """Dijkstra's search, a state at a time. With equal costs it is a breadth-first search.

    `sources` gives each first state's label. Of states that tie, the one that was queued first
    goes first, unless `newest_first`.
    """

    def __init__(
        self,
        sources: Mapping[Any, int],
        moves: Moves,
        objective: Objective = SUM,
        newest_first: bool = False,
    ) -> None:
        self.distance, self.sources = dict(sources), set(sources)
        self.parents: dict[Any, list[Any]] = {state: [] for state in sources}
        self.ends: list[Any] = []
        self.work = 0
        """The states and the moves that it has looked at."""
        self._moves, self._objective = moves, objective
        self._ties = count(0, -1 if newest_first else 1)
        self.queue = sorted((label, next(self._ties), state) for state, label in sources.items())

    def settle_nearest(self) -> Any:
        """Take the first entry of the queue. Return its state, or None if it was an older entry."""
        queue, distance, parents = self.queue, self.distance, self.parents
        here, _, state = heappop(queue)
        if here > distance[state]:
            return None
        moves, (sign, is_sum, base) = self._moves(state), self._objective
        self.work += len(moves) + 1
        for target, cost in moves.items():
            through = here + cost if is_sum else max(here, base + sign * cost)
            known = distance.get(target)
            if known is None or through < known:
                distance[target], parents[target] = through, [state]
                heappush(queue, (through, next(self._ties), target))
            elif through == known:
                parents[target].append(state)
        return state

    def run(self, goals: Iterable[Any] = ()) -> Self:
        """Go on until every state as near as the nearest goal is settled."""
        wanted = set(goals)
        while self.queue and not (self.ends and self.queue[0][0] > self.distance[self.ends[0]]):
            if (state := self.settle_nearest()) in wanted:
                self.ends.append(state)
        return self

    def path_to(self, state: Any) -> list[Any]:
        path = [state]
        while path[-1] not in self.sources:
            path.append(self.parents[path[-1]][0])
        return path[::-1]

    def path(self) -> list[Any]:
        """To the first of the nearest goals; empty if there is none."""
        return self.path_to(self.ends[0]) if self.ends else []

    def count(self) -> int | None:
        """Carry the number of ways back from the goals. None if a cycle makes it endless."""
        waiting: Counter[Any] = Counter(dict.fromkeys(self.ends, 0))
        used = list(self.ends)
        for state in used:
            used += [parent for parent in self.parents[state] if parent not in waiting]
            waiting.update(self.parents[state])
        ways, total = Counter(self.ends), 0
        done = [end for end in self.ends if not waiting[end]]
        for state in done:
            number = ways.pop(state)
            if state in self.sources:
                total += number
            for parent in self.parents[state]:
                ways[parent] += number
                waiting[parent] -= 1
                if not waiting[parent]:
                    done.append(parent)
        return total if len(done) == len(used) else None


def list_paths(ends: Iterable[Any], parents: Parents, sources: set[Any]) -> Iterator[list[Any]]:
    """Depth first from the ends; every branch leads to a source, so none is wasted."""
    path: list[Any] = []
    choices = [iter(ends)]
    while choices:
        state = next(choices[-1], None)
        if state is None:
            choices.pop()
            continue
        path[len(choices) - 1 :] = [state]
        if state in sources:
            yield path[::-1]
        choices.append(iter(parents(state)))


class Layers:
    """The nodes reached in exactly 0, 1, 2... moves, up to k or until a set comes again."""

    def __init__(self, problem: Journey, space: Space) -> None:
        self.problem, self.k, self.repeat = problem, problem.exact_moves or 0, None
        self.before: dict[Node, list[Node]] = {}
        after: dict[Node, list[Node]] = {}
        numbers = {(layer := frozenset(problem.starts)): 0}
        while len(numbers) <= self.k:
            for node in layer.difference(after):
                after[node] = list(space.moves(node))
                for target in after[node]:
                    self.before.setdefault(target, []).append(node)
            layer = frozenset().union(*map(after.__getitem__, layer))
            if layer in numbers:
                self.repeat = numbers[layer]
                break
            numbers[layer] = len(numbers)
        self.sets = list(numbers)

    def __getitem__(self, moves: int) -> frozenset[Node]:
        if self.repeat is not None and moves >= len(self.sets):
            moves = self.repeat + (moves - self.repeat) % (len(self.sets) - self.repeat)
        return self.sets[moves]

    def walk(self) -> list[Node]:
        walk = [goal for goal in self.problem.goals if goal in self[self.k]][:1]
        for moves in reversed(range(self.k if walk else 0)):
            walk.append(next(filter(self[moves].__contains__, self.before[walk[-1]])))
        return walk[::-1]

    def certificate(self) -> Certificate:
        ground, written = self.problem.board, []
        for layer in self.sets:
            bits = bytearray(ground.size // 8 + 1)
            for index in map(ground.index, layer):
                bits[index // 8] |= 1 << index % 8
            written.append(f"{int.from_bytes(bits, 'little'):x}")
        return {"kind": "layers", "sets": written, "repeat": self.repeat}


class Textbook(Method):
    """The plain searches, for any space and any size of number."""

    def too_large(self) -> str | None:
        return too_large("moves", self.space.most_arcs, MAX_ARCS)

    def most_seconds(self) -> float:
        k, space = self.problem.most_moves or 0, self.space
        rounds = 1 if space.reversible else max(1, k / 10)
        steps = (space.most_arcs + space.ground.size) * rounds
        return steps * SECONDS_A_MOVE + k * SECONDS_A_STEP_BACK

    def solve(self, run: Run) -> Answer:
        problem = self.problem
        if problem.exact_moves is not None:
            return self.answer(self._walk_with_the_parity_of(problem.exact_moves))
        search = self._search(problem.goals)
        if not (problem.count and search.ends):
            return self.answer(search.path())
        if (number := search.count()) is None:
            return Answer("unsupported", reason=FREE_CYCLE)
        return Answer("found", search.path(), count=number)

    def _search(self, goals: Iterable[Node]) -> Search:
        return Search(dict.fromkeys(self.problem.starts, 0), self.space.moves).run(goals)

    def _walk_with_the_parity_of(self, k: int) -> list[Node]:
        if not self.space.reversible:
            return Layers(self.problem, self.space).walk()
        goals = [(goal, k % 2) for goal in self.problem.goals]
        return [node for node, _ in self._by_parity(self.movable_starts(), goals).path()]

    def _by_parity(self, starts: Iterable[Node], goals: Iterable[Any]) -> Search:
        def moves(state: tuple[Node, int]) -> dict[tuple[Node, int], int]:
            return {(node, 1 - state[1]): 1 for node in self.space.moves(state[0])}

        return Search({(start, 0): 0 for start in starts}, moves).run(goals)

    def all_paths(self) -> Iterator[list[Node]]:
        search = self._search(self.problem.goals)
        if search.count() is None:
            raise UndecidedError(FREE_CYCLE)
        return list_paths(search.ends, search.parents.__getitem__, search.sources)

    def table(self) -> tuple[int, ...]:
        distance = self._search(()).distance
        ground = self.space.ground
        return tuple(distance.get(ground.at(index), -1) for index in range(ground.size))

    def parity_tables(self) -> list[tuple[int, ...]]:
        distance, ground = self._by_parity(self.problem.starts, ()).distance, self.space.ground
        nodes = list(map(ground.at, range(ground.size)))
        return [tuple(distance.get((node, odd), -1) for node in nodes) for odd in (0, 1)]
