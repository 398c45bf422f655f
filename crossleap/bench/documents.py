"""A report as CSV and as one self-contained HTML page."""

import json
from collections.abc import Collection, Iterable, Sequence
from html import escape

import msgspec

from crossleap.bench import conditions
from crossleap.bench.records import Record
from crossleap.bench.scores import Contest, disqualified
from crossleap.formats.markup import spreadsheet
from crossleap.text import printable

_STYLE = """
body { font: 15px/1.45 system-ui, sans-serif; color: #1d232b; }
body { max-width: 1000px; margin: 2em auto; padding: 0 1em; }
h2 { margin-top: 2em; border-top: 1px solid #c9ced6; padding-top: 1em; overflow-wrap: anywhere; }
div { overflow-x: auto; }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; }
th, td { padding: 3px 12px; border-bottom: 1px solid #dde1e6; }
th, td { text-align: right; white-space: nowrap; }
tr > :first-child, tr > :last-child { text-align: left; white-space: normal; }
.wrong { color: #b93225; }
figure { margin: 1.5em 0; }
svg { max-width: 100%; height: auto; }
"""
_REPEATS = "“Repeats” is the typical swing between the runs of one instance."


def to_csv(records: Sequence[Record], shown: Collection[str]) -> str:
    """A row for each run."""
    wrong = disqualified(records)
    records = [record for record in records if record.backend in shown]
    rows = ([*msgspec.to_builtins(record).values(), record.backend in wrong] for record in records)
    cells = (
        [json.dumps(x) if isinstance(x, dict | list | tuple) else x for x in row] for row in rows
    )
    return spreadsheet([[*Record.__struct_fields__, "disqualified"], *cells])


def _paragraph(lines: Iterable[str]) -> str:
    return f"<p>{'<br>'.join(escape(printable(line)) for line in lines)}</p>"


def to_html(records: Sequence[Record], sections: Iterable[tuple[Contest, list[bytes]]]) -> str:
    """`sections` pairs each contest with its plots as SVG."""
    parts = [
        '<!doctype html>\n<html lang="en"><meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>crossleap benchmark</title><style>{_STYLE}</style>",
        f"<h1>crossleap benchmark</h1><p>{len(records)} runs. {conditions.SCORING} {_REPEATS}</p>",
        _paragraph([conditions.machines(records), conditions.versions(records)]),
    ]
    for contest, plots in sections:
        parts.append(f"<h2>{escape(printable(contest.title))}</h2>")
        parts.append(_paragraph([conditions.extent(contest), *conditions.methods(contest)]))
        parts.append("<div><table>")
        parts.append("<tr>" + "".join(f"<th>{name}</th>" for name in contest.header) + "</tr>")
        for standing in contest.standings:
            cells = "".join(f"<td>{escape(printable(cell))}</td>" for cell in contest.row(standing))
            parts.append(
                f'<tr class="wrong">{cells}</tr>' if standing.wrong else f"<tr>{cells}</tr>"
            )
        parts.append("</table></div>")
        parts.append(_paragraph([conditions.lead(contest)]))
        parts += (f"<figure>{plot[plot.index(b'<svg') :].decode()}</figure>" for plot in plots)
    return "\n".join([*parts, "</html>\n"])
