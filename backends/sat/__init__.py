"""python-sat. A variant names an encoding, a solver or both, as in `sat:lazy:glucose42`."""

from crossleap.errors import InputError, unknown
from crossleap.model import Answer, Certificate, Problem, Reach, ShortestPath, Tour
from crossleap.model.questions.features import with_any_piece
from crossleap.plugin.backend import BASIC_QUESTIONS, Backend, Cnf, Run, too_large
from crossleap.plugin.default_order import is_sparse_graph
from crossleap.space import space_of

ENCODINGS = {
    "lazy": "edges with lazy cuts and merging",
    "directed": "arcs with lazy cuts and merging",
    "unmerged": "edges with lazy cuts",
    "position": "a variable for each step and node",
    "crt": "one-hot remainders",
    "steps": "a variable for each step and node",
}
INCREMENTAL = ("lazy", "directed", "unmerged", "steps")
SOLVERS = (
    *("cadical103", "cadical153", "cadical195", "cadical300", "kissat404", "lingeling", "ergo"),
    *("glucose3", "glucose4", "glucose42", "gluecard3", "gluecard4", "mergesat3"),
    *("maplechrono", "maplecm", "maplesat", "minicard", "minisat22", "minisatep"),
)
ONE_SHOT = "kissat404"
"""It aborts the process if a clause is added after a solve."""
DEFAULT_SOLVERS = {"lazy": "minicard", "unmerged": "cadical195", "steps": "minisat22"}
"""Gluecard is as quick as Minicard on most tours, but it restarts rarely and can stall for long."""

MAX_ARCS = {
    "lazy": 10_000_000,
    "directed": 4_000_000,
    "unmerged": 2_000_000,
    "crt": 400_000,
    "steps": 4_000_000,
}
MAX_LITERALS = 60_000_000
MAX_CERTIFIED_ARCS = 200_000


class Sat(Backend):
    summary = "python-sat: tours, tour counts, paths, reach; sat:lazy:glucose42 names a solver"
    library = "python-sat"
    imports = tuple(f"{__name__}.{module}" for module in ("directed", "eager", "window"))
    variants = tuple(ENCODINGS)
    presolves = True
    features = with_any_piece("graph one-way costs decimals wrap links starts directed")
    questions = BASIC_QUESTIONS | {"fixed-edges", "clues"}
    order = 40

    def __init__(self, variant: str = "") -> None:
        self.variant = variant
        self.encoding, colon, self.solver = variant.partition(":")
        if not colon and self.encoding not in ENCODINGS:
            self.encoding, self.solver = "", self.encoding
        if self.encoding and self.encoding not in ENCODINGS:
            raise unknown("encoding", self.encoding, ENCODINGS)
        if self.solver and self.solver not in SOLVERS:
            what, more = ("solver", ()) if colon else ("variant", ENCODINGS)
            raise unknown(what, self.solver, [*more, *SOLVERS])
        if self.solver == ONE_SHOT and self.encoding in INCREMENTAL:
            raise InputError(
                f"{ONE_SHOT} cannot take clauses after a solve, which {self.encoding} needs; "
                f"use sat:crt:{ONE_SHOT}, or another solver"
            )

    def _encoding(self, problem: Problem) -> str:
        if self.encoding or not problem.visits_all:
            return self.encoding or "steps"
        if "clues" in problem.questions:
            return "position"
        if self.solver == ONE_SHOT:
            return "crt"
        is_sparse = is_sparse_graph(problem)
        is_small = space_of(problem).most_arcs <= MAX_ARCS["directed"]
        return "directed" if is_sparse and is_small and not problem.count else "lazy"

    def declines(self, problem: Problem) -> str | None:
        encoding, arcs = self._encoding(problem), space_of(problem).most_arcs
        if problem.visits_all == (encoding == "steps"):
            return f"{encoding} is no encoding of a {problem.kind} problem; use plain sat"
        if "clues" in problem.questions and encoding != "position":
            return f"{encoding} does not number the steps, which clues need; use plain sat"
        if problem.count and encoding == "steps":
            return "it does not count paths"
        if self.solver == ONE_SHOT and (problem.count or encoding == "steps"):
            return f"{ONE_SHOT} cannot take clauses after a solve, which this problem needs"
        if space_of(problem).weighted and self.solver.startswith("lingeling"):
            return "lingeling gives no unsatisfiable cores, which costs need"
        if encoding == "position":
            size = (arcs + 12 * problem.board.free_count) * problem.board.free_count
            return too_large("literals", size, MAX_LITERALS)
        if problem.exact_moves is not None and arcs <= MAX_ARCS["steps"]:
            return too_large("literals", problem.exact_moves * arcs, MAX_LITERALS)
        return too_large("moves", arcs, MAX_ARCS[encoding])

    def _solver(self, problem: Problem) -> str:
        encoding = self._encoding(problem)
        if self.solver:
            return self.solver
        if problem.graph and encoding == "lazy" and not problem.count:
            return "cadical195"  # slower on boards, and far stronger on hard graphs
        return DEFAULT_SOLVERS.get(encoding, "cadical195")

    def method(self, problem: Problem) -> str:
        encoding = self._encoding(problem)
        return f"{encoding} encoding ({ENCODINGS[encoding]}), {self._solver(problem)}"

    def solve(self, problem: Problem, run: Run) -> Answer:
        from . import directed, eager, lazy, steps, window

        encoding, solver = self._encoding(problem), self._solver(problem)
        if isinstance(problem, ShortestPath | Reach):
            by_window = problem.optimum and not self.encoding
            return steps.solve(
                problem, solver, run, MAX_LITERALS, window.shortest if by_window else None
            )
        assert isinstance(problem, Tour)
        if encoding in eager.ENCODINGS:
            return eager.solve(problem, encoding, solver, run)
        cutter = directed.ArcCutter if encoding == "directed" else lazy.Cutter
        return lazy.solve(problem, solver, run, encoding != "unmerged", cutter)

    def certifies(self, problem: Problem) -> bool:
        size = max(space_of(problem).most_arcs, 8 * problem.board.free_count)
        return problem.questions == {"tour"} and size <= MAX_CERTIFIED_ARCS

    def certify(self, problem: Problem, run: Run) -> Certificate | Answer:
        from .proof import refute

        assert isinstance(problem, Tour)
        return refute(problem, run)

    def exported_as(self, problem: Problem) -> str:
        return (
            f"{self.name}:crt"
            if problem.visits_all and "clues" not in problem.questions
            else self.name
        )

    def cnf(self, problem: Problem) -> Cnf:
        from . import eager, steps

        if isinstance(problem, Reach):
            return steps.whole(problem)
        assert isinstance(problem, Tour)
        if self._encoding(problem) not in eager.ENCODINGS:
            raise InputError(
                f"the {self._encoding(problem)} encoding is incomplete without the cuts that it "
                "adds while solving; export sat:crt or sat:position"
            )
        return eager.ENCODINGS[self._encoding(problem)](problem).cnf()
