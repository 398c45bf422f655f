"""Hand-written search, with no graph library: breadth first, or Dijkstra's where there are costs.

`bfs:plain` is the readable search. The default works on flat arrays, interpreted on small problems
and compiled on large ones; `bfs:compiled` is always compiled, so that small cases test it too.
The questions that need a label on every node go to `labelling` and `k_shortest`.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from importlib import import_module
from math import inf
from typing import Any, TypeGuard

from crossleap.model import (
    Answer,
    Certificate,
    Distances,
    Ground,
    Journey,
    KShortest,
    Node,
    Piece,
    Problem,
    ShortestPath,
)
from crossleap.model.ground import plain
from crossleap.model.questions.features import with_any_piece
from crossleap.plugin.backend import BASIC_QUESTIONS, Backend, Run, too_large
from crossleap.space import BoardSpace, EndlessSpace, space_of

from .breadth_first import BreadthFirst
from .method import Method
from .objectives import objective_of
from .textbook import Layers, Textbook

MAX_CERTIFIED_SQUARES = 8_400_000
MAX_NETWORK_ARCS = 200_000_000
MAX_LIMITED_ARCS = 10_000_000
FEW_ROWS = 4
SECONDS_A_STEP = 2e-6
MOST_LISTED = 10_000
"""Where more squares are reached, labels are a quicker proof of no path than their list."""


def method_for(problem: Problem, variant: str = "") -> Method:
    """Those that a plain board does not need are imported late, which keeps `judge` quick."""
    problem = problem.as_path() if isinstance(problem, Distances) else problem
    assert isinstance(problem, Journey)
    space = space_of(problem)
    choice: type[Method]
    if isinstance(space, EndlessSpace):
        from .lattice import Lattice as choice
    elif (variant == "plain" and objective_of(problem).is_sum) or not problem.fits_64_bits:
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


def _is_by_rows(problem: Problem) -> TypeGuard[Distances]:
    """Return whether it is a table for which a single search, repeated, is the quickest."""
    if not isinstance(problem, Distances) or problem.may_be_unbounded:
        return False
    return problem.rows <= FEW_ROWS


def _is_labelled(problem: Problem) -> bool:
    """Return whether it is answered on a `Network`, and not by a `Method`."""
    if isinstance(problem, Journey) and not objective_of(problem).is_sum:
        suits_a_board = not problem.graph and not problem.board.has_negative_costs
        return not (suits_a_board and problem.fits_64_bits)
    if isinstance(problem, KShortest | Distances):
        return not _is_by_rows(problem)
    return problem.may_be_unbounded


def _steps(problem: Problem) -> int:
    """Return how many arcs and nodes a network's searches hold at once, or pass."""
    size = space_of(problem).most_arcs + problem.board.size
    if isinstance(problem, KShortest) and problem.walks:
        return size * problem.k
    return size


class Bfs(Backend):
    summary = "hand-written search: paths, counts, reach, best paths, the k shortest, tables"
    variants = ("plain", "compiled")
    features = with_any_piece(
        "graph one-way costs decimals root-two wrap links endless starts directed "
        "long-sums negative"
    )
    questions = BASIC_QUESTIONS | {"best-path", "k-shortest", "distances", "max-moves", "limits"}
    order = 10

    def declines(self, problem: Problem) -> str | None:
        if not problem.repeats_nodes:
            return "breadth-first search does not find tours"
        if problem.has_limits:
            return too_large("moves", space_of(problem).most_arcs, MAX_LIMITED_ARCS)
        if _is_labelled(problem):
            return too_large("moves", _steps(problem), MAX_NETWORK_ARCS)
        return method_for(problem, self.variant).too_large()

    def method(self, problem: Problem) -> str:
        if problem.has_limits:
            return "hand-written search (label setting with dominance)"
        if _is_labelled(problem):
            return "hand-written search (labels on every node)"
        return f"hand-written search ({type(method_for(problem, self.variant)).__name__})"

    def most_seconds(self, problem: Problem) -> float:
        if self.variant == "compiled" or problem.has_limits:
            return inf
        rows = problem.rows
        if not _is_labelled(problem):
            return rows * method_for(problem, self.variant).most_seconds()
        if isinstance(problem, KShortest) and not problem.walks:
            rows = problem.k * problem.board.size
        rounds = problem.board.size if problem.may_be_unbounded else 0
        return SECONDS_A_STEP * _steps(problem) * (rows + rounds)

    def load(self, problem: Problem) -> None:
        if problem.has_limits:
            import_module(f"{__name__}.label_setting")
        elif _is_labelled(problem):
            from .labelling import warm_up

            warm_up(problem, self.variant == "compiled")
        else:
            method_for(problem, self.variant).warm_up()

    def solve(self, problem: Problem, run: Run) -> Answer:
        if problem.has_limits:
            return _within_limits(problem, run, run.wants_proof)
        if _is_by_rows(problem):
            from crossleap.plugin.rows import answer_by_rows

            return answer_by_rows(self, problem)
        if not _is_labelled(problem):
            return method_for(problem, self.variant).solve(run)
        answer = self._labelled(problem)
        is_optional = answer.status != "unbounded" and not isinstance(problem, Distances)
        return replace(answer, certificate=None) if is_optional and not run.wants_proof else answer

    def _labelled(self, problem: Problem) -> Answer:
        from . import k_shortest, labelling

        searches: dict[str, Callable[[Any, bool], Answer]] = {
            "distances": labelling.table,
            "k-shortest": k_shortest.k_shortest,
            "path": labelling.best_path,
            "best-path": labelling.best_path,
        }
        return searches[problem.kind](problem, self.variant == "compiled")

    def shortest_paths(self, problem: ShortestPath) -> Iterator[list[Node]]:
        return method_for(problem.but(count=True), self.variant).all_paths()

    def distances(self, board: Ground, piece: Piece, sources: Sequence[Node]) -> Any:
        problem = ShortestPath(board, piece, starts=sources, goals=sources)
        return method_for(problem, self.variant).table()

    def certifies(self, problem: Problem) -> bool:
        if problem.has_limits or _is_labelled(problem) or isinstance(problem, Distances):
            return not self.declines(problem)
        if not isinstance(problem, Journey):
            return False
        if not objective_of(problem).is_sum:
            return _steps(problem) <= MAX_NETWORK_ARCS
        space = space_of(problem)
        if isinstance(space, EndlessSpace):
            return not space.lines and (space.reversible or problem.exact_moves is None)
        is_small = problem.graph or problem.board.size <= MAX_CERTIFIED_SQUARES
        return bool(is_small) and not self.declines(problem)

    def certify(self, problem: Problem, run: Run) -> Certificate | Answer:
        if problem.has_limits:
            return _within_limits(problem, run, certifies=True).certificate or {}
        if isinstance(problem, KShortest) and not problem.walks:
            return _of_no_path(problem)
        if _is_by_rows(problem):
            return self.solve(problem, run).certificate or {}
        if _is_labelled(problem) or not objective_of(problem).is_sum:
            return self._labelled(problem).certificate or {}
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


def _within_limits(problem: Problem, run: Run, certifies: bool) -> Answer:
    from . import label_setting

    assert isinstance(problem, ShortestPath)
    return label_setting.solve(problem, run, certifies)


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


def _of_no_path(problem: KShortest) -> Certificate | Answer:
    asked = ShortestPath(problem.board, problem.piece, starts=problem.starts, goals=problem.goals)
    certificate = _labels_or_closed_set(asked, method_for(asked).table())
    if certificate["kind"] == "closed_set":
        return certificate
    return Answer(
        "unknown", reason="each path is checked, and their order can only be cross-checked"
    )
