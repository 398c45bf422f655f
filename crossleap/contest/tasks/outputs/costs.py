"""An output with the costs of the k shortest paths or walks."""

from crossleap.contest.tasks.language.tokens import Tokens
from crossleap.contest.tasks.outputs.base import NO_ROUTE, OK, Output
from crossleap.contest.tasks.outputs.route import with_repeats_apart
from crossleap.contest.tasks.task import Solver, Truth
from crossleap.errors import quote
from crossleap.harness.cases.instance import Instance
from crossleap.harness.grading import Grade
from crossleap.model import KShortest


class CostsOutput(Output):
    """The k least costs in order, or all there are. Routes that differ in an edge are different."""

    def truth(self, test: Instance, solver: Solver) -> Truth:
        search = self.moves.search(test, "everything")
        if not (search.starts and search.goals):
            return Truth(None, NO_ROUTE)
        k, walks = test.number("k", default=self.spec.limits["k"].start), self.spec.file.walks
        problem = KShortest(
            search.ground, search.piece, None, search.goals, k=k, walks=walks, starts=search.starts
        )
        if problem.graph and self.spec.graph:
            problem = problem.but(board=with_repeats_apart(problem.graph))
        result = solver.answer(problem)
        promises_k = "path" in self.spec.file.promises
        return Truth(problem, result, has_open_queries=promises_k and len(result.costs or ()) < k)

    def _costs(self, truth: Truth) -> list[str]:
        return [str(cost + self.spec.first_counts) for cost in truth.result.costs or ()]

    def write(self, test: Instance, truth: Truth, case: int) -> str:
        costs = self._costs(truth)
        return self.filled(test, case, {"costs": self.joined(costs)} if costs else None) + "\n"

    def grade_test(self, test: Instance, truth: Truth, words: Tokens, case: int) -> Grade:
        if words.skips(self.write(test, truth, case)):
            return OK
        due, said = self._costs(truth), list[str]()

        def read(name: str, words: Tokens) -> None:
            while len(said) < max(1, len(due)):
                said.append(words.word("a cost"))
                words.skips(self.separator)

        if not self.read_claims(test, words, case, read):
            return Grade("false-no-path", "it finds no path, but there is one")
        if not due:
            return Grade("false-path", "it says that there is a path, and there is none")
        for number, (one, right) in enumerate(zip(said, due, strict=True), 1):
            if one != right:
                return Grade("wrong-length", f"cost {number} is {quote(one)}, and {right} is right")
        return OK
