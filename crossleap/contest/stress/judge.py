"""Who decides whether an output is right: the engine, the user's reference, or their checker."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from crossleap.contest.generate.stages import Plan
from crossleap.contest.stress.excerpts import side_by_side
from crossleap.contest.stress.input_source import InputSource
from crossleap.contest.stress.inputs import Answers, Input
from crossleap.contest.stress.own_checker import CheckerFailureError, OwnChecker
from crossleap.contest.stress.reference import Reference, ReferenceFaultError
from crossleap.contest.tasks.file_task import FileTask
from crossleap.contest.tasks.oracle import Oracle
from crossleap.contest.tasks.outputs.text import compare_words
from crossleap.errors import InputError, UndecidedError
from crossleap.harness.grading import Grade

OK = Grade("ok")
RERUNS = 8


class Judge:
    """Gives an input's answer, and grades outputs by it.

    Where crossleap can solve the task, its own answer counts, and a reference is graded too.
    """

    def __init__(
        self,
        source: InputSource,
        reference: Reference | None = None,
        checker: OwnChecker | None = None,
    ) -> None:
        self.source, self.reference, self.checker = source, reference, checker
        self.oracle: Oracle = source.oracle
        self.task = self.oracle.task
        self.samples: list[Input] = []
        self._overlooks_faults = False

    def inputs(self, plan: Plan) -> Iterator[Input]:
        """Yield generated inputs, most of them of sizes that get an answer."""
        if reference := self.reference:
            return self.source.inputs(plan, lambda: reference.side)
        return self.source.inputs(plan)

    @contextmanager
    def overlooking_faults(self) -> Iterator[None]:
        """Return a context for shrinking, where a fault of the reference only costs an answer."""
        self._overlooks_faults = True
        try:
            yield
        finally:
            self._overlooks_faults = False

    def answers(self, given: Input) -> Answers | None:
        """Return None if the input is too large to get an answer."""
        if known := self.source.answers(given):
            return known
        if not self.reference:
            return (
                None if self.task.is_solved or not self.checker else Answers.given_by("nobody", "")
            )
        if not (self.task.has_one_answer or self.checker):
            return None
        try:
            text = self.reference.answer(given)
        except ReferenceFaultError:
            if not self._overlooks_faults:
                raise
            return None
        return None if text is None else Answers.given_by("reference", text)

    def grade(self, given: Input, answers: Answers, output: str) -> Grade:
        grade = self.compare(given, answers, output)
        try:
            if grade.failed and answers.giver == "reference":
                self._require_steady(given, answers)
            elif answers.giver == "engine":
                grade = self._beside_the_reference(given, answers, output, grade)
        except ReferenceFaultError:
            if not self._overlooks_faults:
                raise
            return OK if answers.giver == "reference" else grade
        return grade

    def _require_steady(self, given: Input, answers: Answers) -> None:
        """Before the solution is blamed, the reference must give its answer again."""
        assert self.reference
        is_worth_more = self.reference.is_quick_on(given) and not self._overlooks_faults
        for _ in range(RERUNS if is_worth_more else 1):
            self.require_sound(given, answers)

    def compare(self, given: Input, answers: Answers, output: str) -> Grade:
        """Return the grade of an output, with no doubt of the answer."""
        task = self.task
        if self.checker:
            try:
                return self.checker.grade(given.text, output, answers.text)
            except CheckerFailureError as error:
                raise InputError(
                    side_by_side(str(error), given.text, {"the output": output})
                ) from None
        if output.rstrip() == answers.text.rstrip():
            return OK
        if answers.giver != "engine":
            tolerance = task.spec.file.output.tolerance if isinstance(task, FileTask) else None
            return compare_words(output, answers.text, tolerance, bool(task.function))
        if task.has_one_answer and output.split() == answers.text.split():
            return OK
        return task.grade(given.tests, answers.truths or self.oracle.of_input(given.tests), output)

    def require_sound(self, given: Input, answers: Answers) -> None:
        """Hold the reference against an answer: the engine's, or its own of before."""
        if not self.reference:
            return
        is_its_own = answers.giver == "reference"
        text = (self.reference.answer_afresh if is_its_own else self.reference.answer)(given)
        if text is not None and (grade := self.compare(given, answers, text)).failed:
            if is_its_own and text != answers.text:
                has_state = self.reference.program.keeps_state
                how = "keeps state, and answers otherwise when run alone" if has_state else None
                grade = replace(grade, message=f"it {how or 'answers otherwise when run again'}")
            raise ReferenceFaultError(given, grade)

    def _beside_the_reference(
        self, given: Input, answers: Answers, output: str, grade: Grade
    ) -> Grade:
        if grade.failed and self.checker and self.compare(given, answers, answers.text).failed:
            texts = {"the task's answer": answers.text}
            raise InputError(
                side_by_side("the checker refuses the task's answer", given.text, texts)
            )
        try:
            self.require_sound(given, answers)
        except ReferenceFaultError as fault:
            if not grade.failed or fault.grade.verdict == "crash":
                raise
            assert self.reference
            is_same = (self.reference.answer(given) or "").split() == output.split()
            if is_same and self.task.has_own_rules and not self._overlooks_faults:
                texts = {"both programs": output, "the task's rules": answers.text}
                why = "both programs contradict the task's rules; check the rules first"
                raise InputError(side_by_side(why, given.text, texts)) from None
            return replace(grade, message=f"{grade.message}; the reference is wrong here too")
        return grade

    def credit(self, answers: Answers, test: object) -> str:
        """Return who vouches for the answer to a test. A second backend confirms the engine's."""
        if answers.giver != "engine":
            return f"the {answers.giver}'s answer"
        voices = " and ".join(self.oracle.confirm(self.oracle(test)))
        by_rules = "by the task's rules, " if self._rules else ""
        return f"a right answer ({by_rules}from {voices})"

    @property
    def _rules(self) -> str | None:
        return self.task.spec.file.rules if isinstance(self.task, FileTask) else None

    @property
    def rests_on(self) -> str | None:
        """What a verdict takes on trust, beside the task file."""
        trusted = [f"the rules in {self._rules}"] if self._rules and self.task.is_solved else []
        trusted += ["the reference"] if self.reference and not self.task.is_solved else []
        trusted += ["the checker"] if self.checker else []
        return " and ".join(trusted) or None

    def require_a_telling_checker(self) -> None:
        if self.checker and self.checker.accepts_junk:
            raise UndecidedError(
                "could not test the program: the checker accepts even junk; it must exit with 1 "
                "for a wrong output"
            )
