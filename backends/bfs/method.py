"""What each of the searches offers to the backend that chooses among them."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from crossleap.model import Answer, Certificate, Journey, Node
from crossleap.plugin.backend import Run
from crossleap.space import Space


class Meeting(NamedTuple):
    """What a search has found. Nodes are indexes."""

    path: list[int]
    """Empty if there is none."""
    certificate: Certificate | None = None
    """Potentials: from the starts the distance, near the goals the whole cost less the distance
    to them, and between the two the forward radius."""


class Method(ABC):
    """One algorithm, set up for one problem. With `compiled` its loops are never interpreted."""

    def __init__(self, problem: Journey, space: Space, compiled: bool) -> None:
        self.problem, self.space, self.always_compiled = problem, space, compiled

    @abstractmethod
    def too_large(self) -> str | None:
        """Return the reason to decline the problem, if there is one."""

    @abstractmethod
    def most_seconds(self) -> float:
        """Return a generous bound on `solve`."""

    def warm_up(self) -> None:  # noqa: B027 (those with no kernel have nothing to do)
        """Compile the kernels now if the problem will need them."""

    @abstractmethod
    def solve(self, run: Run) -> Answer: ...

    def table(self) -> Any:
        """Return each place's distance from the nearest start, flat, with -1 for no path."""
        raise NotImplementedError

    def parity_tables(self) -> list[Any]:
        """Return such a table for the walks of an even number of moves, and one for the odd."""
        raise NotImplementedError

    def all_paths(self) -> Iterator[list[Node]]:
        raise NotImplementedError

    def movable_starts(self) -> Sequence[Node]:
        """Return the starts from which a fitting walk could begin."""
        must_move = bool(self.problem.exact_moves)
        return [s for s in self.problem.starts if not must_move or self.space.moves(s)]

    def answer(self, path: Any) -> Answer:
        """Turn the shortest fitting walk into the answer. An empty one means that there is none.

        Where every move can be undone, exactly k moves need no k rounds of search: the shortest
        walk with the parity of k is lengthened by stepping to and fro at its start.
        """
        most, exact = self.problem.most_moves, self.problem.exact_moves
        if not len(path) or (most is not None and len(path) - 1 > most):
            return self.out_of_reach()
        if exact in (None, len(path) - 1):
            return Answer("found", path)
        to_and_fro = [path[0], next(iter(self.space.moves(path[0])))]
        return Answer("found", [*to_and_fro * (((exact or 0) + 1 - len(path)) // 2), *path])

    def out_of_reach(self) -> Answer:
        problem = self.problem
        if problem.most_moves is not None:
            bound = "at most" if problem.exact_moves is None else "exactly"
            reason = f"the search met no goal in {bound} {problem.most_moves} moves"
            return Answer("none", reason=reason)
        reason = f"the search ran out of {problem.board.noun}s and met no goal"
        return Answer("none", count=0 if problem.count else None, reason=reason)
