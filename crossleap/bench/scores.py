"""From records to standings. A wrong answer anywhere disqualifies its backend everywhere."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import inf
from statistics import mean, median, quantiles
from typing import Any, TypeVar

from crossleap.bench.records import Record
from crossleap.bench.statistics import primal_integral, shifted_geometric_mean
from crossleap.engine.compare import find_faults
from crossleap.errors import InputError
from crossleap.model.answer import DECIDED
from crossleap.model.cost import TOLERANCE, with_tolerance
from crossleap.model.result import Result
from crossleap.plugin.registry import Default

K = TypeVar("K", bound=Hashable)
VIRTUAL_BEST = "virtual best"
TIME_HEADER = (
    "solved",
    "PAR-2 (s)",
    "median of solved (s)",
    "shifted mean (s)",
    "quartiles (s)",
    "repeats",
    "peak MB",
)
COST_HEADER = ("best found", "mean cost", "mean gap", "gap over time", "mean own bound")
SIZES_SHOWN = 2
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
                bound=r.bound,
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

    @cached_property
    def costs(self) -> dict[Key, float]:
        """For each instance on which it has a route, the median over the repeats."""
        with_routes = (run for run in self.runs if run.length is not None)
        instances = grouped(with_routes, lambda run: (run.problem, run.case))
        return {key: median(run.length or 0 for run in runs) for key, runs in instances.items()}

    @cached_property
    def model_size(self) -> dict[str, float]:
        """The median of each size that the backend reports."""
        return _medians(run.model_size for run in self.runs)

    @cached_property
    def stats(self) -> dict[str, float]:
        return _medians(run.stats for run in self.runs)

    @cached_property
    def bounds(self) -> dict[Key, float]:
        """Its own median bound on each instance. A search that ended is bound by its cost."""
        own = (
            {(run.problem, run.case): run.length if run.status == "found" else run.bound}
            for run in self.runs
        )
        return _medians(own)

    @property
    def model(self) -> str:
        shown = list(self.model_size.items())[:SIZES_SHOWN]
        return ", ".join(f"{size:,.0f} {name}" for name, size in shown)

    @property
    def statistics(self) -> str:
        return ", ".join(f"{amount:,.6g} {name}" for name, amount in self.stats.items())


def _medians(figures: Iterable[Mapping[K, object]]) -> dict[K, float]:
    numbers = defaultdict(list)
    for name, figure in (pair for own in figures for pair in own.items()):
        if isinstance(figure, int | float):
            numbers[name].append(figure)
    return {name: median(values) for name, values in numbers.items()}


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

    @cached_property
    def best_costs(self) -> dict[Key, float]:
        """For each instance, the best cost that any run found or that its case expects."""
        best = {}
        with_routes = (run for s in self.fair for run in s.runs if run.length is not None)
        for key, runs in grouped(with_routes, lambda run: (run.problem, run.case)).items():
            expected = runs[0].expect.cost if runs[0].expect else None
            known = [expected, *(run.length for run in runs)]
            choose = max if runs[0].optimum == "longest" else min
            best[key] = choose(cost for cost in known if cost is not None)
        return best

    def best_bound(self, key: Key) -> float | None:
        """Return the tightest bound of any run. A search that ended is bound by its own cost."""
        runs = [run for s in self.fair for run in s.runs if (run.problem, run.case) == key]
        bounds = [run.length if run.status == "found" else run.bound for run in runs]
        bounds += [run.proved_bound for run in runs]
        choose = min if runs[0].optimum == "longest" else max
        return choose((bound for bound in bounds if bound is not None), default=None)

    def gaps(self, standing: Standing) -> dict[Key, float]:
        """Return how far each of its routes is from the best known, as a share of that."""
        if standing.wrong:
            return {}
        best = self.best_costs
        return {
            key: abs(cost - best[key]) / (best[key] or 1) for key, cost in standing.costs.items()
        }

    def gaps_over_time(self, standing: Standing) -> dict[Key, float]:
        """Return the primal integral on each instance that has a route, as a median."""
        found = []
        for run in standing.runs:
            if (key := (run.problem, run.case)) in self.best_costs and not standing.wrong:
                spent = run.cpu_seconds if run.clock == "cpu" else run.seconds
                last = [] if run.length is None else [(spent or 0.0, run.length)]
                routes = [*(run.improvements or ()), *last]
                found.append({key: primal_integral(routes, self.best_costs[key], self.time_limit)})
        return _medians(found)

    @cached_property
    def is_by_gap(self) -> bool:
        """Whether it is ranked by the gap over time, as some run has a route and no more."""
        return any(run.length is not None and run.status != "found" for run in self.runs)

    def penalties(self, standing: Standing) -> dict[Key, float]:
        """Return for each instance the figure by whose mean the backends are ranked."""
        if self.is_by_gap:
            return self.gaps_over_time(standing)
        return {key: min(time, 2 * self.time_limit) for key, time in standing.times.items()}

    def rank(self, standing: Standing) -> tuple[bool, bool, float]:
        penalties = self.penalties(standing).values()
        return bool(standing.wrong), self.par2(standing) is None, mean(penalties or [inf])

    @property
    def header(self) -> list[str]:
        of_costs = COST_HEADER if self.best_costs else ()
        of_models = ["median model"] if self.has_models else []
        of_stats = ["median statistics"] if self.has_stats else []
        return ["backend", *TIME_HEADER, *of_costs, *of_models, *of_stats, "note"]

    @property
    def has_stats(self) -> bool:
        return any(standing.stats for standing in self.standings)

    @property
    def has_models(self) -> bool:
        return any(standing.model for standing in self.standings)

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
            "shifted_geometric_mean": self._shifted_mean(standing),
            **self._of_routes(standing),
            "model_size": standing.model_size,
            "stats": standing.stats,
            "crashes": len(crashes),
            "disqualified": standing.wrong,
        }

    def _shifted_mean(self, standing: Standing) -> float | None:
        if self.par2(standing) is None:
            return None
        return shifted_geometric_mean(
            min(time, self.time_limit) for time in standing.times.values()
        )

    def _of_routes(self, standing: Standing) -> dict[str, float | None]:
        gaps, over_time = self.gaps(standing).values(), self.gaps_over_time(standing).values()
        has_all_bounds = not standing.wrong and standing.bounds.keys() >= self.best_costs.keys()
        bounds = [standing.bounds[key] for key in self.best_costs if has_all_bounds]
        return {
            "best_found": len([gap for gap in gaps if gap <= TOLERANCE]) if gaps else None,
            "mean_cost": mean(standing.costs.values()) if gaps else None,
            "mean_gap": mean(gaps) if gaps else None,
            "primal_integral": mean(over_time) if over_time else None,
            "mean_own_bound": mean(bounds) if bounds else None,
        }

    def row(self, standing: Standing) -> list[str]:
        """The figures as text, under `header`."""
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
        if 0 < len(standing.costs) < len(self.best_costs):
            notes.append(f"had a route on only {len(standing.costs)}")
        return [
            standing.backend,
            f"{figures['solved']}/{figures['instances']}",
            shown("par2", "{:.4g}"),
            shown("median"),
            shown("shifted_geometric_mean"),
            f"{shown('lower_quartile')} to {shown('upper_quartile')}" if figures["solved"] else "-",
            shown("repeat_spread", "±{:.0%}"),
            shown("peak_mb", "{:.0f}"),
            *self.cost_cells(standing),
            *([standing.model or "-"] if self.has_models else []),
            *([standing.statistics or "-"] if self.has_stats else []),
            "; ".join(notes),
        ]

    def cost_cells(self, standing: Standing) -> list[str]:
        """The figures under COST_HEADER, if the series has them."""
        figures = self.figures(standing)
        forms = {
            "best_found": f"{{}}/{figures['instances']}",
            "mean_cost": "{:.8g}",
            "mean_gap": "{:.2%}",
            "primal_integral": "{:.2%}",
            "mean_own_bound": "{:.8g}",
        }
        cells = [
            "-" if figures[name] is None else form.format(figures[name])
            for name, form in forms.items()
        ]
        return cells if self.best_costs else []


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
        contest.standings[:] = sorted(contest.standings, key=contest.rank)
        if fair := [s for s in contest.fair if s.backend != Default.name] or contest.fair:
            best = {key: min(s.times.get(key, inf) for s in fair) for key in contest.squares}
            contest.standings.append(Standing(VIRTUAL_BEST, best, []))
        found.append(contest)
    return found
