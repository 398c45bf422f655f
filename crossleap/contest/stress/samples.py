"""Official answers bind: a task, or a reference, that contradicts one is not used."""

from dataclasses import replace

from crossleap.contest.stress.excerpts import side_by_side
from crossleap.contest.stress.inputs import Answers, Input
from crossleap.contest.stress.judge import Judge
from crossleap.contest.tasks.file_task import FileTask
from crossleap.errors import InputError, at


def read_input(judge: Judge, text: str, name: str) -> Input:
    """Return an input that a user gives, if it keeps the task's limits and promises."""
    tests = judge.task.read(text)
    if judge.task.has_searched_promises:
        judge.oracle.of_input(tests)
    return Input.of(judge.task, tests, text.removesuffix("\n") + "\n", name)


def with_official_answer(judge: Judge, given: Input, official: str, place: str) -> Input:
    """Return the input with its answer. Raise InputError if the official one is contradicted."""
    if judge.task.is_solved:
        own = judge.answers(given)
        assert own
        whose = "the task's rules" if judge.task.has_own_rules else "the task"
        others = {f"by {whose}": own.text}
        grade, culprit = judge.compare(given, own, official), "task"
    else:
        own = Answers.given_by("sample", official)
        text = judge.reference.answer(given) if judge.reference else None
        others = {} if text is None else {"the reference": text}
        grade, culprit = judge.compare(given, own, official), "checker"
        if text is not None and not grade.failed:
            grade, culprit = judge.compare(given, own, text), "reference"
    if grade.failed:
        heading = f"the {culprit} contradicts {place}; correct one of them ({grade.message})"
        raise InputError(side_by_side(heading, given.text, {place: official, **others}))
    return replace(given, answers=own)


def samples_of(judge: Judge) -> list[Input]:
    """Return the task's own samples, each held against it."""
    inputs = []
    samples = judge.task.spec.file.samples if isinstance(judge.task, FileTask) else []
    for number, sample in enumerate(samples, 1):
        with at(name := f"sample {number}"):
            given = read_input(judge, sample.input, name)
        inputs.append(with_official_answer(judge, given, sample.output, name))
    return inputs
