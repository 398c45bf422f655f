"""`grade`."""

import json
from dataclasses import asdict, astuple, fields
from pathlib import Path

import click

from crossleap.commands.common import options, output
from crossleap.engine.settings import Settings
from crossleap.errors import plural
from crossleap.formats.files import write_file
from crossleap.formats.markup import spreadsheet
from crossleap.process.program import Limits
from crossleap.tasks import find_task
from crossleap.tasks.reference import Reference
from crossleap.text import place_of

MOST_IN_A_CELL = 30_000
"""Spreadsheets hold no more characters than about this."""


@click.command()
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
@options.judged
@options.out_folder("Where the failing inputs are saved.")
@options.as_json
def grade(
    name: str,
    folder: Path,
    tests: str | None,
    sheet: str | None,
    cases: int | None,
    seed: int,
    time_limit: float,
    memory_limit: float | None,
    sanitize: bool,
    out: str,
    as_json: bool,
) -> int:
    """Test every solution in a folder on the same inputs.

    \b
    Example:
      crossleap grade labyrinth submissions --csv marks.csv
    """
    from crossleap.stress.classroom import Mark, marks, solutions_in
    from crossleap.stress.inputs import generate
    from crossleap.stress.test_sets import given_inputs

    reference = Reference(find_task(name), settings=Settings(seed=seed))
    sources, others = solutions_in(folder)
    if others:
        output.warn(
            f"passed over {plural(len(others), 'file')} in no known language, such as "
            f"{place_of(others[0])}"
        )
    inputs = [] if tests is None else list(given_inputs(reference, tests, output.warn))
    if cases or tests is None:
        with output.progress("inputs", cases or 300) as advance:
            for given in generate(reference, cases or 300, seed):
                inputs.append(given)
                advance()
    done: list[Mark] = []
    try:
        with output.progress("solutions", len(sources)) as advance:
            for mark in marks(
                reference, folder, inputs, Limits(time_limit, memory_limit), seed, sanitize
            ):
                done.append(mark)
                if mark.input:
                    write_file(Path(out, f"{mark.solution}.in"), mark.input)
                    write_file(Path(out, f"{mark.solution}.ans"), mark.answer)
                if as_json:
                    output.say(json.dumps(asdict(mark)))
                advance()
    finally:
        if not as_json and done:
            rows = (
                [m.solution, m.verdict, str(m.passed), m.size, _glimpse(m.input), m.message]
                for m in done
            )
            output.table(["solution", "verdict", "passed", "smallest", "input", "why"], rows, [2])
        if sheet and done:
            cut = (
                [
                    x if len(str(x)) <= MOST_IN_A_CELL else f"see {Path(out, m.solution)}.in"
                    for x in astuple(m)
                ]
                for m in done
            )
            write_file(sheet, spreadsheet([[field.name for field in fields(Mark)], *cut]))
    right = sum(mark.verdict == "ok" for mark in done)
    saved = f"; the failing inputs are in {place_of(out)}" * any(mark.input for mark in done)
    output.notes(as_json)(f"{right} of {len(done)} right on {plural(len(inputs), 'input')}{saved}")
    return int(right < len(done))


def _glimpse(text: str) -> str:
    line = text[:99].strip().replace("\n", " / ")
    return line if len(line) <= 40 else line[:37] + "..."
