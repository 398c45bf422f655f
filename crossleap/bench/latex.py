"""A report as booktabs tables."""

from collections.abc import Iterator, Sequence
from math import inf

from crossleap.bench import conditions
from crossleap.bench.scores import COST_HEADER, VIRTUAL_BEST, Contest, grouped
from crossleap.formats.markup import latex

ROWS_A_TABLE = 40
TABLES_A_PAGE = 16
"""LaTeX holds only so many floats."""
_OPENING = r"""% \input this into a paper that has \usepackage{booktabs}, or compile it alone.
% With graphicx too, a wide table is scaled to fit.
\expandafter\ifx\csname @nodocument\endcsname\relax
  \def\crossleapend{}
\else
  \documentclass{article}\usepackage{booktabs,graphicx}\def\crossleapend{\end{document}}
  \begin{document}
\fi
\providecommand{\resizebox}[3]{\leavevmode#3}"""


def _number(value: float | None) -> str:
    if value is None or value == inf:
        return "--"
    for least, places in ((100, 0), (1, 2), (0.01, 3)):
        if value >= least:
            return f"{value:.{places}f}"
    return f"{value:.5f}"


def _best_marked(values: Sequence[float | None], texts: Sequence[str]) -> list[str]:
    """The least in bold, and any that prints the same."""
    least = min((value for value in values if value is not None), default=inf)
    best = {text for value, text in zip(values, texts, strict=True) if value == least < inf}
    return [
        rf"\textbf{{{t}}}" if t in best and v is not None else t
        for v, t in zip(values, texts, strict=True)
    ]


def _table(
    caption: str,
    header: Sequence[str],
    rows: Sequence[Sequence[str]],
    footer: Sequence[Sequence[str]] = (),
    notes: Sequence[str] = (),
) -> str:
    def lines(table: Sequence[Sequence[str]]) -> list[str]:
        return [" & ".join(row) + r" \\" for row in table]

    return "\n".join(
        [
            r"\begin{table}[htbp]\centering\small",
            rf"\caption{{{caption}}}",
            r"\setbox0\hbox{%",
            rf"\begin{{tabular}}{{l{'r' * (len(header) - 1)}}}",
            *(r"\toprule", *lines([header]), r"\midrule", *lines(rows)),
            *([r"\midrule", *lines(footer)] if footer else []),
            *(r"\bottomrule", r"\end{tabular}}"),
            r"\ifdim\wd0>\linewidth\resizebox{\linewidth}{!}{\box0}\else\leavevmode\box0\fi",
            *(rf"\par\smallskip{{\footnotesize\raggedright {latex(note)}\par}}" for note in notes),
            r"\end{table}",
        ]
    )


def _by_series(contest: Contest) -> str:
    fair = contest.fair
    figures = [contest.figures(standing) for standing in contest.standings]

    def column(name: str) -> list[str]:
        texts = [
            f"{f['solved']}/{f['instances']}" if name == "solved" else _number(f[name])
            for f in figures
        ]
        values = [(-f[name] or None) if name == "solved" else f[name] for f in figures[: len(fair)]]
        return [*_best_marked(values, texts[: len(fair)]), *texts[len(fair) :]]

    names = [
        f"{latex(s.backend)} (disqualified)" if s.wrong else latex(s.backend)
        for s in contest.standings
    ]
    medians = [_number(f["median"]) for f in figures]
    rows = list(
        zip(
            names,
            column("solved"),
            column("par2"),
            medians,
            column("shifted_geometric_mean"),
            strict=True,
        )
    )
    footer = [rows.pop()] if contest.standings[-1].backend == VIRTUAL_BEST else []
    header = "backend", "solved", "PAR-2 (s)", "median of solved (s)", "shifted mean (s)"
    caption = f"{latex(contest.title)}. {latex(conditions.extent(contest))} The best is in bold."
    runs = contest.runs
    notes = [
        conditions.lead(contest),
        " ".join(conditions.methods(contest)),
        f"{conditions.machines(runs)} {conditions.versions(runs)}",
        conditions.SCORING,
    ]
    return _table(caption, header, rows, footer, notes)


def _by_instance(contest: Contest) -> Iterator[str]:
    fair, rows = contest.fair, []
    edges = {(run.problem, run.case): run.edges for run in contest.runs if run.edges is not None}
    sizes = {conditions.size_unit(contest.runs): contest.squares} | (
        {"edges": edges} if edges else {}
    )
    for key in contest.squares:
        times = [standing.times.get(key) for standing in fair]
        counts = (str(column.get(key, "--")) for column in sizes.values())
        rows.append([latex(key[1][:40]), *counts, *_best_marked(times, list(map(_number, times)))])
    caption = (
        f"{latex(contest.title)}: seconds for each instance. The best is in bold; -- is unsolved."
    )
    for begin in range(0, len(rows) if fair else 0, ROWS_A_TABLE):
        header = ["instance", *sizes, *(latex(standing.backend) for standing in fair)]
        yield _table(caption, header, rows[begin : begin + ROWS_A_TABLE])


def _routes_and_models(contest: Contest) -> Iterator[str]:
    title, fair = latex(contest.title), contest.fair
    if contest.best_costs:
        rows = [list(map(latex, [s.backend, *contest.cost_cells(s)])) for s in fair]
        yield _table(f"{title}: routes.", ["backend", *COST_HEADER], rows)
    if contest.has_models or contest.has_stats:
        rows = [list(map(latex, [s.backend, s.model or "-", s.statistics or "-"])) for s in fair]
        yield _table(f"{title}: models.", ["backend", "median model", "median statistics"], rows)


def _bounds_by_instance(contest: Contest) -> Iterator[str]:
    fair, proved = contest.fair, grouped(contest.runs, lambda run: (run.problem, run.case))
    rows = []
    for key in contest.best_costs:
        checked = (
            run.length if run.evidence == "proof" else run.proved_bound for run in proved[key]
        )
        best = max((bound for bound in checked if bound is not None), default=None)
        rows.append([latex(key[1][:40]), _cost(best), *(_cost(s.bounds.get(key)) for s in fair)])
    caption = f"{latex(contest.title)}: the bound that the checker proved, and each backend's own."
    header = ["instance", "proved", *(latex(standing.backend) for standing in fair)]
    for begin in range(0, len(rows), ROWS_A_TABLE):
        yield _table(caption, header, rows[begin : begin + ROWS_A_TABLE])


def _costs_by_instance(contest: Contest) -> Iterator[str]:
    rows, gaps = [], [contest.gaps(standing) for standing in contest.fair]
    for key, best in contest.best_costs.items():
        bound = contest.best_bound(key)
        shares = (rf"{100 * own[key]:.2f}\%" if key in own else "--" for own in gaps)
        rows.append([latex(key[1][:40]), _cost(best), _cost(bound), *shares])
    caption = f"{latex(contest.title)}: each backend's gap to the best cost; -- is no route."
    header = ["instance", "best cost", "best bound", *(latex(s.backend) for s in contest.fair)]
    for begin in range(0, len(rows), ROWS_A_TABLE):
        yield _table(caption, header, rows[begin : begin + ROWS_A_TABLE])


def _cost(value: float | None) -> str:
    return "--" if value is None else f"{value:.10g}"


def _tables(contest: Contest) -> Iterator[str]:
    yield _by_series(contest)
    yield from _by_instance(contest)
    yield from _routes_and_models(contest)
    yield from _costs_by_instance(contest)
    yield from _bounds_by_instance(contest)


def to_latex(contests: Sequence[Contest]) -> str:
    parts = [_OPENING]
    tables = (table for contest in contests for table in _tables(contest))
    for number, table in enumerate(tables, 1):
        parts.append(table)
        if number % TABLES_A_PAGE == 0:
            parts.append(r"\clearpage")
    return "\n\n".join([*parts, "\\crossleapend\n"])
