"""What a reader needs in order to judge or repeat a benchmark, in words, for every report."""

from collections.abc import Sequence
from statistics import mean

from crossleap.bench.records import Record
from crossleap.bench.scores import Contest, grouped
from crossleap.bench.statistics import CONFIDENCE, interval_of_the_mean
from crossleap.errors import plural

SCORING = (
    "An instance's time is the median of its repeats, model building included. PAR-2 adds the "
    "times of the solved instances and twice the limit for each unsolved one. Medians and "
    "quartiles cover solved instances only, so they flatter a backend that solves few. The "
    "virtual best takes the fastest named backend on each instance. A gap is measured from the "
    "best cost known, whether or not the search ended. The gap over time is the primal integral "
    "divided by the limit. The shifted mean is geometric, with a shift of 1 s, and counts an "
    "unsolved instance at the limit. An own bound is the backend's word. Every route was checked "
    "and every answer compared with the others: a wrong one disqualifies its backend."
)


def machines(records: Sequence[Record]) -> str:
    """Return a sentence that names each machine that took part."""
    units = {"cores": "{} cores", "memory_gb": "{} GB"}
    named = {
        ", ".join(units.get(name, "{}").format(value) for name, value in run.machine.items())
        for run in records
    }
    return f"Machine: {'; '.join(sorted(named))}."


def versions(records: Sequence[Record]) -> str:
    named = {
        f"{name} {version}" for run in records for name, version in run.versions.items() if version
    }
    return f"Versions: {', '.join(sorted(named))}."


def extent(contest: Contest) -> str:
    """Return a sentence with the number of instances, their sizes, the repeats and the clock."""
    runs = contest.runs
    repeats = [len(own) for own in grouped(runs, lambda r: (r.backend, r.problem, r.case)).values()]
    sizes = f"{_span([run.squares for run in runs])} {size_unit(runs)}"
    if edges := [run.edges for run in runs if run.edges is not None]:
        sizes += f" and {_span(edges)} edges"
    often = "once" if set(repeats) == {1} else f"{_span(repeats)} times"
    clock = "CPU" if contest.clock == "cpu" else "wall-clock"
    return f"{plural(len(contest.squares), 'instance')} of {sizes}, each run {often}; {clock} time."


def size_unit(runs: Sequence[Record]) -> str:
    if all(run.edges is not None for run in runs):
        return "nodes"
    is_known = all(run.edges is None and run.scaled is not None for run in runs)
    return "squares" if is_known else "squares or nodes"


def methods(contest: Contest) -> list[str]:
    """Return a sentence for each backend, with the encodings and solvers that it used."""
    sentences = []
    for standing in contest.standings:
        used = dict.fromkeys(run.method for run in standing.runs if run.method)
        if standing.runs:
            sentences.append(f"{standing.backend}: {'; or '.join(used) or 'method not recorded'}.")
    return sentences


def _span(numbers: Sequence[int]) -> str:
    least, most = min(numbers), max(numbers)
    return f"{least:,}" if least == most else f"{least:,} to {most:,}"


def lead(contest: Contest) -> str:
    """Return a sentence on the ranking, and on whether the best one's lead could be chance."""
    measure = "the gap over time" if contest.is_by_gap else "PAR-2"
    said = f"Ranked by {measure}."
    if len(contest.fair) < 2:
        return said
    best, second = contest.fair[:2]
    own, other = contest.penalties(best), contest.penalties(second)
    differences = [other[key] - own[key] for key in own if key in other]
    if not (interval := interval_of_the_mean(differences)):
        return f"{said} The instances are too few for an interval."
    form = "{:.2%}" if contest.is_by_gap else "{:.3g} s"
    middle, low, high = map(form.format, (mean(differences), *interval))
    verdict = "" if interval[0] > 0 else ", so the lead may be chance"
    return (
        f"{said} {best.backend} leads {second.backend} by {middle} an instance; the "
        f"{CONFIDENCE:.0%} bootstrap interval is {low} to {high}{verdict}."
    )
