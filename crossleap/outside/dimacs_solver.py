"""Any SAT solver that reads DIMACS, as a backend."""

import re
import shutil
from functools import cached_property
from pathlib import Path

from crossleap.checker import RejectionError
from crossleap.engine.encoding import encoder
from crossleap.errors import InputError
from crossleap.formats.stored import dimacs
from crossleap.model import Answer, Problem, Reach, ShortestPath
from crossleap.model.questions.features import with_any_piece
from crossleap.outside.programs import OutsideBackend
from crossleap.plugin.backend import Run
from crossleap.process import system
from crossleap.process.disk import temporary_disk
from crossleap.process.judging import Limits
from crossleap.process.program import execute
from crossleap.space import space_of
from crossleap.text import printable, read_text

DECENT_EXITS = (10, 20, 15)
"""The exit codes for satisfiable and unsatisfiable, and CryptoMiniSat's for giving up."""


class DimacsSolver(OutsideBackend):
    """It is given the formula that `export dimacs` writes, as a file. A shortest path is a search
    over formulas for reach."""

    presolves = True
    variants = ("crt", "position", "steps")
    features = with_any_piece("graph one-way costs wrap links starts directed")

    @cached_property
    def _version(self) -> str:
        said = execute([self.command[0], "--version"], "", Limits(1), self.folder)
        first = said.value.strip().partition("\n")[0][:100]
        is_own = not said.trouble and re.search("[0-9]", first) and len(self.command) < 9
        return " ".join(filter(None, [printable(first) if is_own else "", self._checksum()]))

    @property
    def _encoder(self) -> str | None:
        return f"sat:{self.variant}" if self.variant else None

    def method(self, problem: Problem) -> str:
        encoding = self.variant or ("crt" if problem.visits_all else "steps")
        return f"{encoding} encoding as DIMACS, `{self.line}`"

    def version(self) -> str:
        return self._version

    def declines(self, problem: Problem) -> str | None:
        if problem.count or space_of(problem).weighted:
            return "one DIMACS formula holds neither counts nor costs"
        try:
            encoder(self._encoder, "cnf", _within(problem, 1), loaded=False)
        except InputError as error:
            return str(error)
        return None

    def load(self, problem: Problem) -> None:
        encoder(self._encoder, "cnf", _within(problem, 1))

    def solve(self, problem: Problem, run: Run) -> Answer:
        if not isinstance(problem, ShortestPath):
            return self._decide(problem, run)
        too_few, best, most = -1, Answer("none"), problem.board.free_count - 1
        while too_few < most:
            moves = min(most, 2 * too_few + 3) if best.path is None else (too_few + 1 + most) // 2
            answer = self._decide(_within(problem, moves), run)
            if answer.status == "none":
                too_few, best = moves, answer if best.path is None else best
            elif answer.path is None:
                return answer
            else:
                best, most = answer, len(list(answer.path)) - 2
        return best

    @temporary_disk()
    def _decide(self, problem: Problem, run: Run) -> Answer:
        path = system.scratch_folder() / "formula.cnf"
        try:
            with run.building(), open(path, "w", encoding="utf-8") as file:
                cnf = encoder(self._encoder, "cnf", problem).cnf(problem)
                run.size.update(variables=cnf.variables, clauses=len(cnf.clauses))
                file.writelines(f"{line}\n" for line in dimacs.formula_lines(cnf))
            execution = self._run("", run, str(path))
            if execution.trouble and execution.code not in DECENT_EXITS:
                return Answer("error", reason=execution.detail)
            answer = dimacs.to_answer(self._solution(execution.value, path, run), cnf)
        except InputError as error:
            return Answer("error", reason=f"its output: {error}")
        finally:
            shutil.rmtree(path.parent)
        if isinstance(answer, str):
            raise RejectionError(answer)
        return answer

    def _solution(self, output: str, formula: Path, run: Run) -> dimacs.Solution:
        """A solver such as MiniSat prints no model, and writes one if it is given a second file."""
        try:
            return dimacs.parse_solution(output, chatty=True)
        except dimacs.NoModelError:
            model = formula.with_name("model.txt")
            self._run("", run, str(formula), str(model))
            if not model.is_file():
                raise
            return dimacs.parse_solution(read_text(model))


def _within(problem: Problem, moves: int) -> Problem:
    if not isinstance(problem, ShortestPath):
        return problem
    piece = None if problem.graph else problem.piece
    return Reach(
        problem.board, piece, None, problem.goals, moves, within=True, starts=problem.starts
    )
