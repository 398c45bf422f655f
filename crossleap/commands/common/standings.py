"""What `bench` and `report` share."""

from collections.abc import Sequence

import click

from crossleap.bench import conditions, scores
from crossleap.bench.records import Record
from crossleap.commands.common import output
from crossleap.model.answer import DECIDED
from crossleap.text import printable

CLOCKS = click.Choice(["wall", "cpu"], case_sensitive=False)


def exit_code_of(records: Sequence[Record]) -> int:
    if scores.disqualified(records) or any(record.status == "error" for record in records):
        return 1
    return 0 if any(record.status in DECIDED for record in records) else 3


def print_tables(contests: list[scores.Contest]) -> None:
    for number, contest in enumerate(contests):
        output.say(("\n" if number else "") + printable(contest.title))
        rows = map(contest.row, contest.standings)
        output.table(contest.header, rows, right=range(1, len(contest.header) - 1))
        output.say(printable(conditions.lead(contest)))
