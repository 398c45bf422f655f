"""`report`."""

import json
import re
from pathlib import Path

import click

from crossleap.bench import documents, scores
from crossleap.bench.latex import to_latex
from crossleap.bench.records import Record, read_records
from crossleap.commands.common import options, output
from crossleap.commands.common.help import Command
from crossleap.commands.common.standings import CLOCKS, exit_code_of, print_tables
from crossleap.errors import InputError, unknown
from crossleap.formats.files import write_file
from crossleap.text import place_of


def _slug(text: str) -> str:
    return "-".join(re.findall("[a-z0-9]+", text.lower()))[:60]


@click.command(cls=Command)
@click.argument("files", nargs=-1, required=True, type=click.Path(), metavar="RESULTS...")
@click.option(
    "--csv", "csv_file", type=click.Path(), metavar="FILE", help="Write a row for each run."
)
@click.option(
    "--html",
    "html_file",
    type=click.Path(),
    metavar="FILE",
    help="Write one page with tables and plots.",
)
@click.option(
    "--latex", "latex_file", type=click.Path(), metavar="FILE", help="Write booktabs tables."
)
@click.option("--backend", metavar="NAMES", help="Show only these: a comma list.")
@click.option(
    "--clock", type=CLOCKS, help="Which time to report.  [default: the one that limited the runs]"
)
@click.option("--plots", type=click.Path(), metavar="DIR", help="Save each plot as a file.")
@click.option(
    "--format",
    "form",
    type=click.Choice(["svg", "pdf", "png"], case_sensitive=False),
    default="svg",
    show_default=True,
    help="For --plots.",
)
@options.as_json
def report(
    files: tuple[str, ...],
    csv_file: str | None,
    html_file: str | None,
    latex_file: str | None,
    backend: str | None,
    clock: str | None,
    plots: str | None,
    form: str,
    as_json: bool,
) -> int:
    """Turn benchmark results into tables and plots. Exit code 1 is a wrong answer or a crash.

    \b
    Example:
      crossleap report results.jsonl --html report.html --csv runs.csv
    """
    records = read_records(*files)
    for target in filter(None, (csv_file, html_file, latex_file)):
        if Path(target).resolve() in (Path(file).resolve() for file in files):
            raise InputError(f"{place_of(target)} holds the results; write the report elsewhere")
    chosen = _backends_named(backend or "all", records)
    contests = scores.contests(records, clock, chosen)
    if csv_file:
        write_file(csv_file, documents.to_csv(records, chosen))
    if latex_file:
        write_file(latex_file, to_latex(contests))
    if html_file:
        write_file(html_file, documents.to_html(records, map(_with_plots, contests)))
    for number, contest in enumerate(contests if plots else (), 1):
        _save_plots(contest, Path(plots or ""), number, form)
    code = output.settle(int(exit_code_of(records) == 1))
    if as_json:
        for contest in contests:
            for standing in contest.standings:
                output.say(json.dumps(contest.figures(standing)))
    else:
        print_tables(contests)
    return code


def _backends_named(names: str, records: list[Record]) -> list[str]:
    labels = {record.backend.lower(): record.backend for record in records}
    shown = [name.strip().lower() for name in names.split(",")]
    for name in set(shown).difference(labels, ["all"]):
        raise unknown("backend", name, labels)
    return [label for name, label in labels.items() if name in shown or "all" in shown]


def _with_plots(contest: scores.Contest) -> tuple[scores.Contest, list[bytes]]:
    from crossleap.bench.plots import render

    return contest, [plot for _, plot in render(contest, "svg")]


def _save_plots(contest: scores.Contest, folder: Path, number: int, form: str) -> None:
    from crossleap.bench.plots import render

    stem, taken = _slug(contest.title.rpartition(" (")[0]), set[str]()
    for name, plot in render(contest, form, pairs=True):
        slug = f"{_slug(name)}-{len(taken)}" if _slug(name) in taken else _slug(name)
        taken.add(slug)
        write_file(folder / f"{number}-{stem}-{slug}.{form}", plot)
