"""Hand-written search, with no graph library: breadth first, or Dijkstra's where there are costs.

`bfs:plain` is the readable search. The default works on flat arrays, interpreted on small problems
and compiled on large ones; `bfs:compiled` is always compiled, so that small cases test it too.
"""

from collections.abc import Iterator, Sequence
from math import inf
from typing import Any

from crossleap.model import (
    Answer,
    Certificate,
    Ground,
    Journey,
    Node,
    Piece,
    Problem,
    ShortestPath,
)
from crossleap.model.ground import plain
from crossleap.model.questions.features import with_any_piece
from crossleap.plugin.backend import Backend, Run
from crossleap.space import BoardSpace, EndlessSpace, space_of

from .breadth_first import BreadthFirst
from .method import Method
from .textbook import Layers, Textbook

MAX_CERTIFIED_SQUARES = 8_400_000
MOST_LISTED = 10_000
"""Where more squares are reached, labels are a quicker proof of no path than their list."""


def method_for(problem: Problem, variant: str = "") -> Method:
    """Those that a plain board does not need are imported late, which keeps `judge` quick."""
    assert isinstance(problem, Journey)
    space = space_of(problem)
    choice: type[Method]
    if isinstance(space, EndlessSpace):
        from .lattice import Lattice as choice
    elif variant == "plain" or not problem.fits_64_bits:
        choice = Textbook
    elif isinstance(space, BoardSpace) and space.regular:
        choice = BreadthFirst
    elif problem.exact_moves is not None or problem.count:
        choice = Textbook
    elif not isinstance(space, BoardSpace):
        from .bidirectional import Bidirectional as choice
    else:
        from .dial import Dial
        from .dijkstra import Dijkstra

        choice = Dial if Dial.suits(space) else Dijkstra
    return choice(problem, space, compiled=variant == "compiled")


class Bfs(Backend):
    summary = "hand-written search, breadth first or Dijkstra's: paths, counts, reach, distances"
    variants = ("plain", "compiled")
    features = with_any_piece(
        "graph one-way costs decimals root-two wrap links endless starts directed long-sums"
    )
    order = 10

    def declines(self, problem: Problem) -> str | None:
        if not isinstance(problem, Journey):
            return "breadth-first search does not find tours"
        return method_for(problem, self.variant).too_large()

    def method(self, problem: Problem) -> str:
        return f"hand-written search ({type(method_for(problem, self.variant)).__name__})"

    def most_seconds(self, problem: Problem) -> float:
        return (
            inf if self.variant == "compiled" else method_for(problem, self.variant).most_seconds()
        )

    def load(self, problem: Problem) -> None:
        method_for(problem, self.variant).warm_up()

    def solve(self, problem: Problem, run: Run) -> Answer:
        return method_for(problem, self.variant).solve(run)

    def shortest_paths(self, problem: ShortestPath) -> Iterator[list[Node]]:
        return method_for(problem.but(count=True), self.variant).all_paths()

    def distances(self, board: Ground, piece: Piece, sources: Sequence[Node]) -> Any:
        problem = ShortestPath(board, piece, starts=sources, goals=sources)
        return method_for(problem, self.variant).table()

    def certifies(self, problem: Problem) -> bool:
        if not isinstance(problem, Journey):
            return False
        space = space_of(problem)
        if isinstance(space, EndlessSpace):
            return not space.lines and (space.reversible or problem.exact_moves is None)
        is_small = problem.graph or problem.board.size <= MAX_CERTIFIED_SQUARES
        return bool(is_small) and not self.declines(problem)

    def certify(self, problem: Problem, run: Run) -> Certificate | Answer:
        assert isinstance(problem, Journey)
        space = space_of(problem)
        if isinstance(space, EndlessSpace):
            from .lattice import Lattice

            return Lattice(problem, space, compiled=False).certificate(run.wants_proof)
        if problem.exact_moves is None:
            uncounted = problem.but(count=False) if problem.count else problem
            return _labels_or_closed_set(problem, method_for(uncounted).table())
        if not space.reversible:
            return Layers(problem, space).certificate()
        even, odd = method_for(problem).parity_tables()
        return {"kind": "parity", "even": even, "odd": odd}


def _labels_or_closed_set(problem: Journey, labels: Any) -> Certificate:
    ground = problem.board
    if all(labels[ground.index(goal)] < 0 for goal in problem.goals):
        if hasattr(labels, "dtype"):
            reached = (labels >= 0).nonzero()[0][: MOST_LISTED + 1].tolist()
        else:
            reached = [index for index, label in enumerate(labels) if label >= 0]
        if len(reached) <= MOST_LISTED:
            keys = [plain(ground.key(ground.at(index))) for index in reached]
            return {"kind": "closed_set", "squares": keys}
    return {"kind": "distances", "labels": labels}
