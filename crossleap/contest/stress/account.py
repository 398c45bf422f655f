"""A failure as its reader wants to see it: the input, both answers and the board."""

from crossleap.contest.stress.excerpts import PASTED_CHARACTERS, excerpt
from crossleap.contest.stress.tester import Failure, SolutionTester, blamed


def account(tester: SolutionTester, failure: Failure, whose: str = "your") -> list[str]:
    """The right answer is left out where it is dear, and the solution gave none to compare."""
    text, judge = failure.input.text, tester.judge
    lines = list(excerpt("input", text, is_whole=len(text) <= PASTED_CHARACTERS))
    lines += excerpt(f"{whose} output", failure.ending.value)
    has_no_output = failure.grade.verdict in ("crash", "timeout", "runaway-output")
    if has_no_output and len(text) > PASTED_CHARACTERS:
        return lines
    with judge.overlooking_faults():
        answers = judge.answers(failure.input)
    if not answers or answers.giver == "nobody":
        return lines
    lines += excerpt(judge.credit(answers, blamed(failure)), answers.text)
    if answers.giver != "engine":
        return lines
    truth = judge.oracle(blamed(failure))
    if picture := tester.task.picture(blamed(failure), truth):
        is_a_board = not truth.states and len(tester.task.shape(blamed(failure))) == 2
        lines += excerpt("the board" if is_a_board else "a right route", picture)
    return lines
