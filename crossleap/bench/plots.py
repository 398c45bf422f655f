"""Cactus plots, performance profiles, and plots of scaling, gaps and pairs."""

import warnings
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from io import BytesIO
from math import ceil, inf
from statistics import median
from typing import Any

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import (
    LogLocator,
    MaxNLocator,
    NullFormatter,
    PercentFormatter,
    StrMethodFormatter,
)

from crossleap.bench.conditions import size_unit
from crossleap.bench.scores import VIRTUAL_BEST, Contest, Standing
from crossleap.text import printable

COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#6b4c9a", "#8c6d31")
MARKERS = "os^Dv<>PX*h"
FLOOR = 1e-6
FEWEST_FITTED, MOST_UNEXPLAINED = 5, 0.05
"""A law needs so many sizes, and may leave at most this share of their variance."""
_SIGNATURES = {
    "svg": ("Date", "Creator", "Format", "Type"),
    "pdf": ("CreationDate",),
    "png": ("Software",),
}
"""What Matplotlib would write into a file, so that two equal plots would differ."""
_LIMIT: Any = {"color": "#b93225", "linestyle": "--", "linewidth": 0.9}
_STYLE: Any = {
    "text.parse_math": False,
    "svg.fonttype": "none",
    "svg.hashsalt": "crossleap",
    "pdf.fonttype": 42,  # publishers refuse Type 3
    "savefig.dpi": 200,
    "font.size": 10,
}


def render(contest: Contest, form: str, pairs: bool = False) -> Iterator[tuple[str, bytes]]:
    """Yield each plot's name and its file. With `pairs`, each scatter pair comes alone too."""
    makers: dict[str, Callable[[Contest], Figure | None]] = {
        "cactus": cactus,
        "profile": profile,
        "scaling": scaling,
        "scatter": scatter,
    }
    for a, b in _pairs(contest) if pairs and len(contest.fair) > 2 else ():
        makers[f"scatter {a.backend} vs {b.backend}"] = partial(scatter, only=(a, b))
    if not any(standing.solved for standing in contest.fair):
        makers = {}
    for name, make in (makers | {"gaps": gaps}).items():
        with matplotlib.rc_context(_STYLE), warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Glyph")  # a user's series may be named in any script
            figure = make(contest)
            file = _saved(figure, form) if figure else None
        if file:
            yield name, file


def _look(contest: Contest, standing: Standing) -> dict[str, Any]:
    if standing.backend == VIRTUAL_BEST:
        return {"color": "black", "linestyle": ":", "linewidth": 1.2}
    index = sorted(s.backend for s in contest.fair).index(standing.backend)
    return {
        "color": COLOURS[index % len(COLOURS)],
        "marker": MARKERS[index % len(MARKERS)],
        "markersize": 5,
    }


def _draw_limit(axes: Axes, contest: Contest) -> str:
    """Draw the time limit as a line, and return its label."""
    axes.axhline(contest.time_limit, **_LIMIT)
    return f"time limit, {contest.time_limit:g} s"


def cactus(contest: Contest) -> Figure:
    figure = _figure(contest, 8, 4)
    axes, labels = figure.subplots(), []
    for standing in contest.fair + (contest.standings[-1:] if len(contest.fair) > 1 else []):
        times = np.maximum(standing.solved, FLOOR)
        axes.plot(range(1, len(times) + 1), times, **_look(contest, standing))
        labels.append(printable(standing.backend))
    axes.set(
        xlabel=f"instances solved, of {len(contest.squares)}",
        ylabel="seconds for the slowest of them",
    )
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    labels.append(_draw_limit(axes, contest))
    _finish(axes, labels, "y")
    return figure


def profile(contest: Contest) -> Figure | None:
    """Dolan and Moré's: the share of instances solved within some factor of the fastest."""
    if len(fair := contest.fair) < 2:
        return None
    times = np.array(
        [[standing.times.get(key, inf) for key in contest.squares] for standing in fair]
    )
    times = np.maximum(times, FLOOR)
    fastest = times.min(axis=0)
    ratios = [np.sort(own[own < inf] / fastest[own < inf]) for own in times]
    widest = 2 * max(own.max(initial=1) for own in ratios)
    figure = _figure(contest, 8, 4)
    axes = figure.subplots()
    for standing, own in zip(fair, ratios, strict=True):
        factors = np.unique([1, *own, widest])
        shares = own.searchsorted(factors, "right") / len(contest.squares)
        axes.step(factors, shares, where="post", **_look(contest, standing))
    axes.set(
        xlabel="times the fastest backend's seconds", ylabel="instances solved", ylim=(-0.03, 1.03)
    )
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    _finish(axes, [printable(standing.backend) for standing in fair], "x")
    return figure


def gaps(contest: Contest) -> Figure | None:
    """As the cactus, for how near the routes came to the best that is known."""
    if not contest.best_costs:
        return None
    figure = _figure(contest, 8, 4)
    axes = figure.subplots()
    for standing in contest.fair:
        shares = sorted(contest.gaps(standing).values())
        axes.plot(range(1, len(shares) + 1), shares, **_look(contest, standing))
    axes.set(
        xlabel=f"instances with a route, of {len(contest.squares)}",
        ylabel="the widest gap to the best cost",
    )
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=2))
    _finish(axes, [printable(standing.backend) for standing in contest.fair], "")
    return figure


def scaling(contest: Contest) -> Figure | None:
    """Time against size. Unrelated instances get a point each, with no line and no fit."""
    if len(set(contest.squares.values())) < 2:
        return None
    misses = any(inf in standing.times.values() for standing in contest.fair)
    if misses and contest.is_scaled:
        figure = _figure(contest, 8, 5.4)
        axes, lowest = figure.subplots(2, sharex=True, height_ratios=[3, 1])
        _draw_shares_solved(lowest, contest)
    else:
        figure = _figure(contest, 8, 4)
        axes = lowest = figure.subplots()
    draw = _draw_growth if contest.is_scaled else _draw_instances
    labels = [draw(axes, contest, standing) for standing in contest.fair]
    labels.append(_draw_limit(axes, contest))
    said = "median of those solved" if contest.is_scaled else "unsolved ones are on the limit"
    axes.set_ylabel(f"seconds ({said})")
    lowest.set_xlabel(f"{size_unit(contest.runs)}, n")
    _finish(axes, labels, "xy")
    return figure


def _by_size(contest: Contest, standing: Standing) -> dict[int, list[float]]:
    times = defaultdict(list)
    for key in sorted(standing.times, key=contest.squares.__getitem__):
        times[contest.squares[key]].append(max(FLOOR, standing.times[key]))
    return times


def _draw_growth(axes: Axes, contest: Contest, standing: Standing) -> str:
    typical = {
        size: median(time for time in times if time < inf)
        for size, times in _by_size(contest, standing).items()
        if min(times) < inf
    }
    axes.plot(list(typical), list(typical.values()), **_look(contest, standing))
    # The slowest runs are those that are missing, so a fit to the others would flatter.
    is_censored = inf in standing.times.values()
    return printable(standing.backend) + ("" if is_censored else growth(typical))


def _draw_instances(axes: Axes, contest: Contest, standing: Standing) -> str:
    sizes = [contest.squares[key] for key in standing.times]
    times = np.clip(list(standing.times.values()), FLOOR, contest.time_limit)
    axes.plot(sizes, times, linestyle="none", fillstyle="none", **_look(contest, standing))
    return printable(standing.backend)


def _draw_shares_solved(axes: Axes, contest: Contest) -> None:
    for standing in contest.fair:
        by_size = _by_size(contest, standing)
        shares = [np.isfinite(times).mean() for times in by_size.values()]
        axes.plot(list(by_size), shares, **_look(contest, standing))
    axes.set(ylabel="solved", ylim=(-0.08, 1.08))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.grid(alpha=0.3)


def _pairs(contest: Contest) -> list[tuple[Standing, Standing]]:
    """Return the best backend with each other one."""
    return [(contest.fair[0], other) for other in contest.fair[1:]]


def scatter(contest: Contest, only: tuple[Standing, Standing] | None = None) -> Figure | None:
    fair = contest.fair
    if not (pairs := [only] if only else _pairs(contest)):
        return None
    across = min(3, len(pairs))
    down = ceil(len(pairs) / across)
    figure = _figure(contest, max(6, 2.7 * across), 2.7 * down + (0.6 if pairs[1:] else 2.6))
    figure.supxlabel(
        "Seconds. Below the diagonal, the backend on the vertical axis is faster.\n"
        "The dashed lines are the time limit; × is unsolved, drawn at twice the limit.",
        size=9,
    )
    low = max(FLOOR, min(time for standing in fair for time in standing.solved)) / 2
    cap = 2 * contest.time_limit
    high = 2 * cap
    for number, (first, second) in enumerate(pairs, 1):
        axes = figure.add_subplot(down, across, number)
        both = np.array(
            [(first.times[k], second.times[k]) for k in first.times if k in second.times]
        ).reshape(-1, 2)
        missed = np.isinf(both).any(axis=1)
        axes.plot([low, high], [low, high], color="grey", linewidth=0.8)
        _draw_limit(axes, contest)
        axes.axvline(contest.time_limit, **_LIMIT)
        axes.plot(*np.maximum(both[~missed], FLOOR).T, "o", color=COLOURS[0], markersize=4)
        axes.plot(*np.clip(both[missed], FLOOR, cap).T, "x", color=COLOURS[1])
        axes.set(
            xlabel=printable(first.backend),
            ylabel=printable(second.backend),
            xlim=(low, high),
            ylim=(low, high),
        )
        _finish(axes, [], "xy")
        for axis in (axes.xaxis, axes.yaxis):
            axis.set_major_locator(LogLocator(numticks=4))
            axis.set_minor_formatter(NullFormatter())
        axes.set_box_aspect(1)
    return figure


def growth(times: dict[int, float]) -> str:
    """A least-squares fit of log time: n^e, or if that is steep and b^n fits better, b^n.

    The smallest third of the sizes is left out, as fixed costs hide the growth there. There is
    no fit if too few sizes are left, or if they stray from it.
    """
    if len(times) < FEWEST_FITTED:
        return ""
    skipped = min(len(times) // 3, len(times) - FEWEST_FITTED)
    sizes, logs = np.array(list(times), float)[skipped:], np.log(list(times.values()))[skipped:]
    (power, _), power_miss, *_ = np.polyfit(np.log(sizes), logs, 1, full=True)
    (rate, _), rate_miss, *_ = np.polyfit(sizes, logs, 1, full=True)
    is_exponential = power > 4 and rate_miss.sum() < power_miss.sum()
    miss = (rate_miss if is_exponential else power_miss).sum()
    if miss >= MOST_UNEXPLAINED * logs.var() * len(logs):
        return ""
    if is_exponential:
        return f"\n~ {np.exp(rate):.2f}^n (exponential)"
    return f"  ~ n^{power:.2f}"


def _figure(contest: Contest, width: float, height: float) -> Figure:
    figure = Figure((width, height), layout="constrained")
    figure.suptitle(printable(contest.title)[:100], size=11)
    return figure


def _finish(axes: Axes, labels: list[str], logarithmic: str) -> None:
    for name in logarithmic:
        axes.set(**{f"{name}scale": "log"})
        axis = axes.xaxis if name == "x" else axes.yaxis
        low, high = axis.get_view_interval()
        if high < 4 * low:  # too short to be sure of two round numbers
            axis.set_major_locator(MaxNLocator(4))
        elif high < 100 * low:
            axis.set_major_locator(LogLocator(subs=(1, 2, 5)))
        axis.set_major_formatter(StrMethodFormatter("{x:g}"))
        axis.set_minor_formatter(NullFormatter())
    axes.grid(alpha=0.3)
    if labels:
        axes.legend(
            axes.get_lines(), labels, loc="upper left", bbox_to_anchor=(1.01, 1), frameon=False
        )


def _saved(figure: Figure, form: str) -> bytes:
    figure.savefig(buffer := BytesIO(), format=form, metadata=dict.fromkeys(_SIGNATURES[form]))
    return buffer.getvalue()
