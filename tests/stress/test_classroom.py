"""The marks that `grade` gives."""

from crossleap.process.program import Execution
from crossleap.stress import classroom
from crossleap.stress.input_source import InputSource, generate
from crossleap.stress.judge import Judge
from crossleap.stress.running.solutions import Solution
from crossleap.stress.tester import Tester as Runner
from crossleap.tasks import find_task
from crossleap.tasks.oracle import Oracle


class RightOnce(Solution):
    def __init__(self, answer):
        self.answers = [answer]

    def run(self, text):
        return Execution(self.answers.pop()) if self.answers else Execution("", "timeout", "slow")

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
