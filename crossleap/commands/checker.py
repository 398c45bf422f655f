"""`checker`."""

import os
import re
from collections.abc import Callable
from functools import partial

import click

from crossleap.commands.common import output
from crossleap.commands.common.help import Command
from crossleap.contest.tasks import find_task
from crossleap.contest.tasks.file_task import FileTask
from crossleap.contest.tasks.oracle import Oracle
from crossleap.errors import CrossleapError, InputError, at, plural
from crossleap.harness.grading import Grade
from crossleap.text import place_of, printable, read_text

OK, WRONG, BAD_FORM, FAIL = range(4)
_OPENINGS = ("ok", "wrong answer", "wrong output format", "FAIL")


class _JudgesCommand(Command):
    """A bad call is a FAIL here, as exit code 2 would blame the contestant."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if "--kattis" in args:  # what follows the three files is the package's, whatever it is
            files = [i for i, word in enumerate(args) if word != "--kattis"]
            args = ["--kattis", *(args[i] for i in files[:4])]
        appes = [word for word in args if word.lower() == "-appes"]
        try:
            return super().parse_args(ctx, [*(w for w in args if w not in appes), *appes])
        except click.UsageError as error:
            output.warn(f"FAIL {error.format_message()}")
            ctx.exit(FAIL)


@click.command(cls=_JudgesCommand, context_settings={"ignore_unknown_options": True})
@click.argument("name", metavar="TASK")
@click.argument(
    "files", nargs=-1, type=click.Path(readable=False), metavar="INPUT OUTPUT [ANSWER [REPORT]]"
)
@click.option(
    "--kattis",
    is_flag=True,
    help="Take INPUT ANSWER FEEDBACK_DIR, and the output on standard input.",
)
@click.option("--testset", "--group", multiple=True, hidden=True, expose_value=False)
def checker(name: str, files: tuple[str, ...], kattis: bool) -> int:
    """Check an output, as a testlib checker, oj's judge command or a Kattis validator.

    Exit codes are testlib's: 0 ok, 1 wrong answer, 2 wrong format, 3 failure. With --kattis,
    42 is accepted and 43 wrong. The jury's answer is checked too, and a wrong one is a failure.

    \b
    Example:
      crossleap checker horse test.in test.out test.ans
    """
    from crossleap.formats.files import write_file

    report, as_xml = None, files[4:] in (("-appes",), ("-APPES",)) and not kattis
    files = files[:4] if as_xml else files
    try:
        if unknown := [word for word in files[: 3 if kattis else None] if re.match("-.", word)]:
            raise InputError(f"no such option {unknown[0]}")
        if kattis and len(files) >= 3:  # a problem package may pass flags of its own after these
            report = os.path.join(files[2], "judgemessage.txt")
            code, message = _check(name, files[0], "-", files[1])
        elif not kattis and 2 <= len(files) <= 4:
            report = files[3] if len(files) == 4 else None
            code, message = _check(name, files[0], files[1], files[2] if len(files) > 2 else None)
        else:
            usage = "INPUT ANSWER FEEDBACK_DIR" if kattis else "INPUT OUTPUT [ANSWER]"
            raise InputError(f"give {usage} after the task")
    except CrossleapError as error:
        code, message = FAIL, str(error)
    except Exception as error:  # Python's own exit code 1 would read as "wrong answer"
        code, message = FAIL, f"{type(error).__name__}: {error}"
    try:
        if report:
            write_file(
                report,
                _xml(code, message) if as_xml else printable(f"{_OPENINGS[code]} {message}") + "\n",
            )
    except InputError as error:
        code, message = FAIL, str(error)
    output.warn(f"{_OPENINGS[code]} {message}")
    return (42, 43, 43, FAIL)[code] if kattis else code


def _xml(code: int, message: str) -> str:
    """The report that testlib writes for -appes."""
    from xml.sax.saxutils import escape

    outcome = ("accepted", "wrong-answer", "presentation-error", "fail")[code]
    return (
        f'<?xml version="1.0" encoding="utf-8"?><result outcome = '
        f'"{outcome}">{escape(printable(message))}</result>\n'
    )


def _check(name: str, given: str, printed: str, jury: str | None) -> tuple[int, str]:
    task = find_task(name)
    file = task.spec.file if isinstance(task, FileTask) else None
    if file and (file.checker or file.samples or not task.is_solved):
        return _check_by_the_users_files(Oracle(task), given, printed, jury)
    with at(place_of(given)):
        tests = task.read(read_text(given))
        truths = Oracle(task).of_input(tests)
    if jury is not None:
        with at(place_of(jury)):
            grade = task.grade(tests, truths, read_text(jury))
        if grade.verdict != "ok":
            return FAIL, f"the jury's answer is wrong: {grade.message}"
    return _verdict(printed, partial(task.grade, tests, truths), len(tests))


def _check_by_the_users_files(
    oracle: Oracle, source: str, printed: str, jury: str | None
) -> tuple[int, str]:
    from crossleap.contest.stress.samples import read_input, with_official_answer
    from crossleap.contest.stress.session import judging

    with judging(oracle) as judge:
        with at(place_of(source)):
            given = read_input(judge, read_text(source), source)
        if jury is not None:
            judge.reference = None  # it may be a brute force, and the jury has answered
            with at(place_of(jury)):
                official = read_text(jury)
            given = with_official_answer(judge, given, official, "the jury's answer")
        if not (answers := judge.answers(given)):
            return FAIL, "there is no answer to compare with; give the jury's"
        return _verdict(printed, partial(judge.compare, given, answers), len(given.tests))


def _verdict(printed: str, grade_of: Callable[[str], Grade], tests: int) -> tuple[int, str]:
    try:
        with at(place_of(printed)):
            text = read_text(printed, lenient=True)
    except InputError as error:
        return BAD_FORM, str(error)
    if (grade := grade_of(text)).verdict == "ok":
        return OK, f"{plural(tests, 'answer')} right"
    return BAD_FORM if grade.verdict == "malformed" else WRONG, grade.message
