"""`grade`."""

import json
from dataclasses import asdict, astuple, fields, replace
from math import floor
from pathlib import Path
from typing import Any

import click

from crossleap.commands.common import options, output
from crossleap.commands.common.help import Command
from crossleap.contest.generate.stages import Plan
from crossleap.contest.stress.classroom import Conditions, Mark, marks, solutions_in
from crossleap.contest.stress.coverage import Coverage
from crossleap.contest.stress.inputs import Input
from crossleap.contest.stress.judge import Judge
from crossleap.contest.stress.running.building import OTHER_LANGUAGES
from crossleap.contest.stress.session import Programs, judging, require_answers
from crossleap.contest.stress.test_sets import given_inputs
from crossleap.contest.tasks import find_task
from crossleap.contest.tasks.oracle import Oracle
from crossleap.engine.settings import Settings
from crossleap.errors import plural
from crossleap.formats.files import write_file
from crossleap.formats.markup import spreadsheet
from crossleap.machine import cores
from crossleap.process.ending import Ending
from crossleap.process.judging import Limits
from crossleap.text import place_of

MOST_IN_A_CELL = 30_000
"""Spreadsheets hold no more characters than about this."""


@click.command(cls=Command)
@click.argument("name", metavar="TASK")
@click.argument("folder", type=click.Path(path_type=Path))
@click.option(
    "--tests",
    type=click.Path(),
    metavar="DIR",
    help="Use these tests; with --cases, generated ones too.",
)
@click.option(
    "--csv",
    "sheet",
    type=click.Path(),
    metavar="FILE",
    help="Save the table, with each failing input.",
)
@options.cases("300")
@options.seed
@options.own_programs
@options.judged
@options.testing
@click.option("--shrink/--no-shrink", default=True, help="Make each failing input small.")
@options.out_folder("Where the failing inputs are saved.")
@options.as_json
def grade(
    name: str,
    folder: Path,
    tests: str | None,
    sheet: str | None,
    cases: int | None,
    seed: int,
    reference: str | None,
    checker: str | None,
    time_limit: float,
    memory_limit: float | None,
    sanitize: bool,
    jobs: int | None,
    cache: bool,
    shrink: bool,
    out: str,
    as_json: bool,
) -> int:
    """Test every solution in a folder on the same inputs.

    \b
    Example:
      crossleap grade labyrinth submissions --csv marks.csv
    """
    oracle = Oracle(find_task(name), settings=Settings(seed=seed))
    sources, others = solutions_in(folder)
    if others:
        language = OTHER_LANGUAGES.get(others[0].suffix.lower())
        example = place_of(others[0]) + (f", which is in {language}" if language else "")
        output.warn(
            f"passed over {plural(len(others), 'file')} in no known language, such as {example}"
        )
    conditions = Conditions(
        Limits(time_limit, memory_limit), seed, sanitize, shrink, jobs or cores()
    )
    done: list[Mark] = []
    try:
        with judging(
            oracle,
            Programs(reference, checker),
            seconds=time_limit,
            jobs=conditions.jobs,
            is_cached=cache,
            out=out,
        ) as judge:
            inputs = _inputs(judge, tests, cases, seed)
            with output.progress("solutions", len(sources)) as advance:
                for mark in marks(judge, folder, inputs, conditions):
                    if mark.verdict == "ok":
                        judge.require_a_telling_checker()
                    done.append(mark)
                    _save(mark, out)
                    if as_json:
                        output.say(json.dumps(asdict(mark)))
                    advance()
    finally:
        if done and not as_json:
            _print_table(done)
        if done and sheet:
            _write_sheet(done, sheet, out)
    right = [mark.verdict for mark in done].count("ok")
    said = f"{right} of {len(done)} right on {plural(len(inputs), 'input')}"
    if judge.rests_on:
        said += f", by {judge.rests_on}"
    if any(mark.input for mark in done):
        said += f"; the failing inputs are in {place_of(out)}"
    output.notes(as_json)(said)
    return 0 if right == len(done) else 1


def _inputs(judge: Judge, tests: str | None, cases: int | None, seed: int) -> list[Input]:
    inputs = [] if tests is None else given_inputs(judge, tests, output.warn)
    if not inputs or not all(given.answers for given in inputs):
        require_answers(judge)
    if cases or tests is None:
        require_answers(judge)
        coverage, inputs = Coverage(), [*judge.samples, *inputs]
        with output.progress("inputs", cases or 300) as advance:
            for given in judge.inputs(Plan(cases or 300, seed)):
                inputs.append(replace(given, answers=(answers := judge.answers(given))))
                coverage.add(given, answers, Ending(value=given.text))
                advance()
        coverage.require_telling_answers(are_generated=True)
        if coverage.unanswered:
            output.warn(
                f"{plural(coverage.unanswered, 'input')} had no answer, and can show only a crash "
                "or a timeout"
            )
    return inputs


def _save(mark: Mark, out: str) -> None:
    """With no answer, the output is not saved either: a replay would take it for the answer."""
    texts = {"in": mark.input} | ({"ans": mark.answer, "out": mark.output} if mark.answer else {})
    for suffix in ("in", "ans", "out") if mark.input else ():
        if suffix in texts:
            write_file(Path(out, f"{mark.solution}.{suffix}"), texts[suffix])
        else:
            Path(out, f"{mark.solution}.{suffix}").unlink(missing_ok=True)


def _print_table(done: list[Mark]) -> None:
    header = ["solution", "verdict", "passed", "share", "smallest", "input", "why"]
    rows = (
        [
            m.solution,
            m.verdict,
            str(m.passed),
            f"{floor(100 * m.share)}%",
            m.size,
            _glimpse(m.input),
            m.message,
        ]
        for m in done
    )
    output.table(header, rows, right=[2, 3])


def _write_sheet(done: list[Mark], sheet: str, out: str) -> None:
    rows: list[list[Any]] = [[field.name for field in fields(Mark)]]
    for mark in done:
        too_long = f"see {Path(out, mark.solution)}.in"
        rows.append([x if len(str(x)) <= MOST_IN_A_CELL else too_long for x in astuple(mark)])
    write_file(sheet, spreadsheet(rows))


def _glimpse(text: str) -> str:
    line = text[:99].strip().replace("\n", " / ")
    return line if len(line) <= 40 else line[:37] + "..."
