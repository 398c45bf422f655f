"""Set up a task's judge with the user's reference and checker, and answer for their faults."""

import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from crossleap.contest.stress.input_source import InputSource
from crossleap.contest.stress.inputs import Answers, Input
from crossleap.contest.stress.judge import OK, Judge
from crossleap.contest.stress.own_checker import CHECKER_LIMITS, OwnChecker
from crossleap.contest.stress.reference import Reference, ReferenceFaultError
from crossleap.contest.stress.running.building import (
    Built,
    build,
    is_source,
    refuse_other_languages,
)
from crossleap.contest.stress.running.solutions import Solution, opened
from crossleap.contest.stress.samples import samples_of
from crossleap.contest.tasks.file_task import FileTask
from crossleap.contest.tasks.oracle import Oracle
from crossleap.contest.tasks.outputs.text import NEEDS_A_REFERENCE
from crossleap.errors import InputError, at
from crossleap.formats.files import write_file
from crossleap.harness.grading import Grade
from crossleap.process.judging import Limits
from crossleap.process.program import require_runnable
from crossleap.text import PathLike, place_of, printable

REFERENCE_LIMITS = Limits(5.0, 2048)
SWEEP_SECONDS = 2.0


class Programs(NamedTuple):
    """The user's own programs. Each that is not given here may be named by the task file."""

    reference: PathLike | Solution | None = None
    checker: PathLike | None = None

    def of(self, task: object) -> "Programs":
        if not isinstance(task, FileTask):
            return self
        spec = task.spec
        return Programs(
            self.reference or spec.beside(spec.file.reference),
            self.checker or spec.beside(spec.file.checker),
        )


NO_PROGRAMS = Programs()


@contextmanager
def judging(
    oracle: Oracle,
    programs: Programs = NO_PROGRAMS,
    *,
    seconds: float = REFERENCE_LIMITS.seconds,
    jobs: int = 1,
    is_cached: bool = False,
    out: PathLike | None = None,
) -> Iterator[Judge]:
    """Yield a judge whose samples hold. A fault of the reference is shrunk, and saved in `out`."""
    task = oracle.task
    program, checker = programs.of(task)
    with ExitStack() as stack:
        judge = Judge(stack.enter_context(closing(InputSource(oracle, jobs, is_cached))))
        if program and not isinstance(program, Solution):
            limits = Limits(max(seconds, REFERENCE_LIMITS.seconds), REFERENCE_LIMITS.megabytes)
            with at("the reference"):
                program = stack.enter_context(opened(task, [_word(Path(program))], limits))
        if isinstance(program, Solution):
            judge.reference = Reference(task, program)
        if checker:
            folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="crossleap-"))
            with at("the checker"):
                judge.checker = OwnChecker(_built(Path(checker), Path(folder)))
        try:
            judge.samples = samples_of(judge)
            yield judge
        except ReferenceFaultError as fault:
            raise InputError(_shrunk(judge, fault, out)) from None


def require_answers(judge: Judge) -> None:
    if not (judge.task.is_solved or judge.reference or judge.checker):
        raise InputError(NEEDS_A_REFERENCE)


def _word(program: Path) -> str:
    if not program.is_file():
        raise InputError(f"there is no file {place_of(program)}")
    return str(program if is_source(program) else program.absolute())


def _built(checker: Path, folder: Path) -> Built:
    if is_source(Path(word := _word(checker))):
        return build(checker, folder, CHECKER_LIMITS, sanitize=False)
    refuse_other_languages(checker)
    require_runnable([word])
    return Built([word], CHECKER_LIMITS)


class _JudgeOfTheReference(Judge):
    """With no answer from the engine, the checker sees the reference's output as its answer too."""

    def grade(self, given: Input, answers: Answers, output: str) -> Grade:
        if answers.giver != "nobody":
            return self.compare(given, answers, output)
        return self.compare(given, answers._replace(text=output), output) if self.checker else OK


def _shrunk(judge: Judge, fault: ReferenceFaultError, out: PathLike | None) -> str:
    """Return the whole story of a reference's fault, on the smallest input that shows it."""
    from crossleap.contest.stress.account import account
    from crossleap.contest.stress.excerpts import side_by_side
    from crossleap.contest.stress.shrinking import FailureShrinker
    from crossleap.contest.stress.tester import SolutionTester

    assert judge.reference
    tester = SolutionTester(
        _JudgeOfTheReference(judge.source, None, judge.checker), judge.reference.program
    )
    if not (failure := tester.first_failure([fault.input])):
        return side_by_side(str(fault), fault.input.text, {})
    failure = FailureShrinker(tester).minimal(failure, judge.oracle.settings.seed, SWEEP_SECONDS)
    grade, text = failure.grade, failure.input.text
    culprit = "the reference"
    if judge.checker and not judge.task.is_solved and grade.verdict != "crash":
        culprit += ", or the checker,"
    lines = [printable(f"{culprit} is at fault: {grade.verdict}: {grade.message}")]
    lines += account(tester, failure, "its")
    if out is not None:
        saved = Path(out, f"reference-{sha256(text.encode()).hexdigest()[:8]}.in")
        write_file(saved, text)
        lines.append(f"saved: {place_of(saved)}")
    return "\n".join(lines)
