"""An output of which crossleap knows nothing. It is compared with the reference's, word by word."""

import re
from decimal import Context, Decimal, localcontext
from itertools import zip_longest

from crossleap.contest.tasks.language.tokens import Tokens
from crossleap.contest.tasks.outputs.base import NO_ROUTE, OK, Output
from crossleap.contest.tasks.task import Solver, Truth
from crossleap.errors import InputError, quote
from crossleap.harness.cases.instance import Instance
from crossleap.harness.grading import Grade
from crossleap.model import Result, ShortestPath

COMPARED_DIGITS = 50
NOT_ASKED = Truth(None, Result("the reference", "unknown"))
NEEDS_A_REFERENCE = 'a task of kind "any" gets its answers from your program; give --reference FILE'
_NUMBER = re.compile(r"[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]{1,4})?")
_JSON_WORD = re.compile(r'"(?:\\.|[^"\\])*"|[^\s\[\]{},:"]+|[^\s,]')


class TextOutput(Output):
    """The answer to a task of kind `any`."""

    def truth(self, test: Instance, solver: Solver) -> Truth:
        """Return only whether there is a route, and that only where the task promises one."""
        if "path" not in self.spec.file.promises:
            return NOT_ASKED
        found = self.moves.search(test, "nearest goal")
        if not (found.starts and found.goals):
            return Truth(None, NO_ROUTE)
        problem = ShortestPath(found.ground, found.piece, starts=found.starts, goals=found.goals)
        return Truth(problem, solver.answer(problem))

    def write(self, test: Instance, truth: Truth, case: int) -> str:
        raise InputError(NEEDS_A_REFERENCE)

    def grade_test(self, test: Instance, truth: Truth, words: Tokens, case: int) -> Grade:
        raise InputError(NEEDS_A_REFERENCE)


def compare_words(output: str, answer: str, tolerance: float | None, is_json: bool) -> Grade:
    """Return the grade of an output beside a right one. In JSON, 2 and 2.0 are one number."""
    split = _JSON_WORD.findall if is_json else str.split
    said_words, due_words = split(output), split(answer)
    if said_words == due_words:
        return OK
    if is_json and tolerance is None:
        tolerance = 0.0
    for number, (said, due) in enumerate(zip_longest(said_words, due_words), 1):
        if said is None:
            return Grade("wrong-answer", f"it ends where the answer goes on with {quote(due)}")
        if due is None:
            return Grade("wrong-answer", f"it goes on with {quote(said)} where the answer ends")
        if said != due and (tolerance is None or not _is_near(said, due, tolerance)):
            where = f"word {number} is" if len(due_words) > 1 else "it says"
            return Grade("wrong-answer", f"{where} {quote(said)}, and the answer has {quote(due)}")
    return OK


def _is_near(said: str, due: str, tolerance: float) -> bool:
    if not (_NUMBER.fullmatch(said) and _NUMBER.fullmatch(due)):
        return False
    with localcontext(Context(prec=COMPARED_DIGITS, traps=[])):
        allowed = Decimal(str(tolerance)) * max(Decimal(1), abs(Decimal(due)))
        return abs(Decimal(said) - Decimal(due)) <= allowed
