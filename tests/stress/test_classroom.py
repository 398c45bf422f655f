"""The marks that `grade` gives."""

from crossleap.contest.stress import classroom
from crossleap.contest.stress.input_source import InputSource, generate
from crossleap.contest.stress.judge import Judge
from crossleap.contest.stress.running.solutions import Solution
from crossleap.contest.stress.tester import SolutionTester as Runner
from crossleap.contest.tasks import find_task
from crossleap.contest.tasks.oracle import Oracle
from crossleap.process.ending import Ending
from crossleap.process.judging import Limits


class RightOnce(Solution):
    def __init__(self, answer):
        self.answers = [answer]

    def run(self, text):
        return Ending(value=self.answers.pop()) if self.answers else Limits(1).timed_out()

    def close(self):
        pass


def test_inputs_that_were_not_run_count_against_the_share():
    oracle = Oracle(find_task("boj-16948"))
    inputs = list(generate(oracle, 10, 0))
    conditions = classroom.Conditions(None, 0, False, False, 1)
    mark = classroom._mark(
        "a",
        Runner(Judge(InputSource(oracle)), RightOnce(inputs[0].answers.text)),
        inputs,
        conditions,
    )
    assert (mark.verdict, mark.passed, mark.share) == ("timeout", 1, 0.1)
