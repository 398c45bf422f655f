"""The `json` task: a case in, a result out."""

from collections.abc import Sequence
from dataclasses import replace

from crossleap.contest.tasks.task import Solver, Task, Truth
from crossleap.errors import InputError, plural
from crossleap.formats.stored.cases import Case, case_line, parse_cases
from crossleap.formats.stored.results import parse_results, result_line
from crossleap.formats.text_boards import draw, route_labels
from crossleap.harness.grading.grader import Grade, grade_answer
from crossleap.model import Board, Endless, Problem


class JsonTask(Task[Problem]):
    name = "json"
    title = "any case, in crossleap's own JSON"

    def read(self, text: str) -> list[Problem]:
        return [case.problem for case in parse_cases(text)]

    def write(self, tests: Sequence[Problem]) -> str:
        return "".join(case_line(Case(problem)) + "\n" for problem in tests)

    def truth(self, test: Problem, solver: Solver) -> Truth:
        return Truth(test, solver.answer(test))

    def shape(self, test: Problem) -> tuple[int, ...]:
        return (1,) if isinstance(test.board, Endless) else test.board.shape

    def print_answers(self, tests: Sequence[Problem], truths: Sequence[Truth]) -> str:
        return "".join(result_line(t.result.but(certificate=None)) + "\n" for t in truths)

    def grade(self, tests: Sequence[Problem], truths: Sequence[Truth], output: str) -> Grade:
        try:
            results = parse_results(output)
        except InputError as error:
            return Grade("malformed", str(error))
        if len(results) != len(tests):
            said = f"it has {plural(len(results), 'result')} for {plural(len(tests), 'case')}"
            return Grade("malformed", said)
        for number, (problem, truth, result) in enumerate(zip(tests, truths, results, strict=True)):
            answer = replace(result.answer, reason=result.reason, certificate=None)
            if (one := grade_answer(problem, answer, truth.answer)).verdict != "ok":
                return one.of_test(number, len(tests))
        return Grade("ok")

    def picture(self, test: Problem, truth: Truth) -> str | None:
        if not isinstance(test.board, Board) or max(test.board.shape) > 30:
            return None
        return draw(test.board, route_labels(test, truth.result.route))
