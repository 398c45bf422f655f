"""From records to standings. A wrong answer anywhere disqualifies its backend everywhere."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Sequence
from dataclasses import dataclass
from math import inf
from statistics import median, quantiles
from typing import Any, TypeVar

from crossleap.bench.records import Record
from crossleap.engine.compare import find_faults
from crossleap.errors import InputError
from crossleap.model.answer import DECIDED
from crossleap.model.cost import with_tolerance
from crossleap.model.result import Result

K = TypeVar("K", bound=Hashable)
VIRTUAL_BEST = "virtual best"
HEADER = (
    "backend",
    "solved",
    "PAR-2 (s)",
    "median of solved (s)",
    "quartiles (s)",
    "repeats",
    "peak MB",
    "note",
)
Key = tuple[str, str]
"""An instance: its problem's digest and its name."""


def grouped(records: Iterable[Record], key: Callable[[Record], K]) -> dict[K, list[Record]]:
    groups: dict[K, list[Record]] = defaultdict(list)
    for record in records:
        groups[key(record)].append(record)
    return groups


def disqualified(records: Sequence[Record]) -> dict[str, str]:
    """Each backend that gave a wrong answer, with the first one."""
    wrong: dict[str, str] = {}
    for runs in grouped(records, lambda record: record.problem).values():
        results = [
            Result(
                r.backend,
                r.status,
                r.moves,
                None,
                r.count,
                r.evidence,
                reason=r.reason,
                cost=with_tolerance(r.cost) if r.tolerance and r.cost is not None else r.cost,
            ).but(gist=r.gist)
            for r in runs
        ]
        for expect in dict.fromkeys(run.expect for run in runs):
            faults = find_faults(
                runs[0].optimum or ("shortest" if runs[0].kind == "path" else None), results, expect
            )
            first = next(run for run in runs if run.expect == expect)
            for fault in (fault for fault in faults if fault.kind != "crash"):
                wrong.setdefault(fault.backend, f"on {first.series}, {first.case}: {fault.message}")
    return wrong


def seconds(record: Record, clock: str) -> float:
    """Infinite for a run that did not solve its problem within the limit, on that clock."""
    if record.status not in DECIDED:
        return inf
    spent = record.cpu_seconds if clock == "cpu" else record.seconds
    if spent is None:
        raise InputError("some runs are from a release that kept no CPU time; use --clock wall")
    return spent if spent <= record.time_limit or clock == record.clock else inf


@dataclass(frozen=True)
class Standing:
    """One backend's scores in one series."""

    backend: str
    times: dict[Key, float]
    """For each instance, the median over the repeats; infinite if it is unsolved."""
    runs: list[Record]
    wrong: str | None = None

    @property
    def solved(self) -> list[float]:
        return sorted(time for time in self.times.values() if time < inf)


@dataclass(frozen=True)
class Contest:
    """One series under one set of limits."""

    title: str
    time_limit: float
    clock: str
    squares: dict[Key, int]
    standings: list[Standing]
    """Best first, then the disqualified, then the virtual best."""

    @property
    def fair(self) -> list[Standing]:
        return [s for s in self.standings if not s.wrong and s.backend != VIRTUAL_BEST]

    @property
    def runs(self) -> list[Record]:
        return [run for standing in self.standings for run in standing.runs]

    @property
    def is_scaled(self) -> bool:
        """Whether the instances differ only in size. Older records show it by their names."""
        return all(
            re.fullmatch(r"\d+x\d+( #\d+)?", run.case) if run.scaled is None else run.scaled
            for run in self.runs
        )

    def par2(self, standing: Standing) -> float | None:
        """None if the backend is disqualified, or has not yet run every instance."""
        if standing.wrong or len(standing.times) < len(self.squares):
            return None
        return sum(min(time, 2 * self.time_limit) for time in standing.times.values())

    def figures(self, standing: Standing) -> dict[str, Any]:
        solved = [] if standing.wrong else standing.solved
        quartiles = quantiles(solved, method="inclusive") if len(solved) > 1 else solved
        repeats = [
            [seconds(run, self.clock) for run in runs]
            for runs in grouped(standing.runs, lambda r: (r.problem, r.case)).values()
        ]
        swings = [
            (max(t) - min(t)) / 2 / median(t)
            for t in repeats
            if len(t) > 1 and 0 < min(t) <= max(t) < inf
        ]
        crashes = [r for r in standing.runs if r.status == "error" and r.evidence != "rejected"]
        return {
            "series": self.title,
            "backend": standing.backend,
            "clock": self.clock,
            "solved": len(solved),
            "instances": len(self.squares),
            "par2": self.par2(standing),
            "median": median(solved) if solved else None,
            "lower_quartile": min(quartiles, default=None),
            "upper_quartile": max(quartiles, default=None),
            "repeat_spread": median(swings) if swings and solved else None,
            "peak_mb": max((run.peak_mb for run in standing.runs if run.peak_mb), default=None),
            "crashes": len(crashes),
            "disqualified": standing.wrong,
        }

    def row(self, standing: Standing) -> list[str]:
        """The figures as text, under HEADER."""
        figures = self.figures(standing)

        def shown(name: str, form: str = "{:.3g}") -> str:
            return "-" if figures[name] is None else form.format(figures[name])

        notes = [f"DISQUALIFIED {standing.wrong}"] if standing.wrong else []
        if len(standing.times) < len(self.squares):
            notes.append("incomplete")
        if figures["crashes"]:
            notes.append(f"crashed {figures['crashes']}×")
        if any(run.presolved for run in standing.runs):
            notes.append("counting arguments answered some")
        return [
            standing.backend,
            f"{figures['solved']}/{figures['instances']}",
            shown("par2", "{:.4g}"),
            shown("median"),
            f"{shown('lower_quartile')} to {shown('upper_quartile')}" if figures["solved"] else "-",
            shown("repeat_spread", "±{:.0%}"),
            shown("peak_mb", "{:.0f}"),
            "; ".join(notes),
        ]


def _terms(run: Record, clock: str | None) -> str:
    """Return the limits that a run had, and the clock if it is reported on another."""
    terms = [f"{run.time_limit:g} s of CPU" if run.clock == "cpu" else f"{run.time_limit:g} s"]
    if clock not in (None, run.clock):
        terms.append("CPU time" if clock == "cpu" else "wall time")
    if run.memory_limit:
        terms.append(f"{run.memory_limit:g} MB")
    if not run.presolve:
        terms.append("no presolve")
    return ", ".join(terms)


def contests(
    records: Sequence[Record], clock: str | None = None, shown: Collection[str] = ()
) -> list[Contest]:
    """By default on the clock that limited the runs. Those not `shown` still count as witnesses."""
    wrong, found = disqualified(records), []
    records = [record for record in records if not shown or record.backend in shown]
    groups = grouped(
        records, lambda r: (r.suite, r.series, r.time_limit, r.memory_limit, r.presolve, r.clock)
    )
    for (suite, series, limit, _, _, limiter), runs in groups.items():
        terms = _terms(runs[0], clock)
        contest = Contest(
            f"{suite}: {series} ({terms})",
            limit,
            clock or limiter,
            {(r.problem, r.case): r.squares for r in runs},
            [],
        )
        for backend, own in grouped(runs, lambda record: record.backend).items():
            instances = grouped(own, lambda record: (record.problem, record.case))
            times = {
                key: median(seconds(run, contest.clock) for run in repeats)
                for key, repeats in instances.items()
            }
            contest.standings.append(Standing(backend, times, own, wrong.get(backend)))
        contest.standings.sort(
            key=lambda s: (bool(s.wrong), contest.par2(s) is None, contest.par2(s) or 0)
        )
        if fair := contest.fair:
            best = {key: min(s.times.get(key, inf) for s in fair) for key in contest.squares}
            contest.standings.append(Standing(VIRTUAL_BEST, best, []))
        found.append(contest)
    return found
