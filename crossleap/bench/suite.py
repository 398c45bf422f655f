"""Suites: which problems, backends and limits. docs/benchmarking.md has the format."""

import logging
from collections.abc import Iterator
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path
from typing import Annotated, Literal

import msgspec

from crossleap.bench.series import GRAPH_SUFFIXES, Series, cases_of, files_in, swept
from crossleap.errors import InputError, at, quote, unknown
from crossleap.formats.stored.cases import SUFFIXES, Case, read_cases
from crossleap.formats.structured import KeyedError, convert, require_version, toml_document, under
from crossleap.formats.wording import describe
from crossleap.limits import MAX_STORED_SQUARES, MAX_TOML_BYTES
from crossleap.model import FEATURES
from crossleap.outside import enrol
from crossleap.plugin import registry
from crossleap.text import place_of, printable, read_text, suffix_of

SUITE_VERSION = 5
BUNDLED = ("paths", "reach", "tours", "refutations", "lesson", "limits")
MOST_REPEATS = 1000
_Positive = Annotated[float, msgspec.Meta(gt=0, le=1e9)]


class _Suite(msgspec.Struct, forbid_unknown_fields=True):
    """The keys of a suite file."""

    version: int = SUITE_VERSION
    name: str | None = None
    backends: list[str] = []
    time_limit: _Positive = 10.0
    memory_limit: _Positive | None = None
    repeats: Annotated[int, msgspec.Meta(ge=1, le=MOST_REPEATS)] = 3
    presolve: bool = True
    clock: Literal["wall", "cpu"] = "wall"
    solvers: list[str] = []
    programs: list[str] = []
    program_features: list[str] = []
    plugins: list[str] = []
    cases: list[str] = []
    series: list[Series] = []


@dataclass(frozen=True)
class Instance:
    """One problem of a suite."""

    series: str
    case: Case
    backends: list[str]
    is_scaled: bool = False
    """Whether its series draws one kind of problem at growing sizes."""


@dataclass(frozen=True)
class Suite:
    """The instances of a benchmark, and how they are run."""

    name: str
    instances: list[Instance]
    time_limit: float
    memory_limit: float | None
    repeats: int
    presolve: bool
    clock: str


def load_suite(name: str, seed: int) -> Suite:
    """A bundled suite, a TOML file, or a file or folder of cases, scenarios, graphs or maps.

    The seed places random walls."""
    if name.lower() in BUNDLED:
        text = files("crossleap.bench").joinpath(f"suites/{name.lower()}.toml").read_text()
        return parse_suite(text, Path(name), seed)
    path = Path(name)
    if path.suffix.lower() == ".toml":
        with at(place_of(name)):
            return parse_suite(read_text(name, MAX_TOML_BYTES), path, seed)
    if name != "-" and not path.exists() and not path.suffix:
        raise unknown("suite", name, [*BUNDLED, "FILE.toml", "FILE.json"])
    if not (series := _series_for_files(name)):
        return _suite(_Suite(), path.stem, list(_listed(read_cases(name), [])))
    found = [Instance(series.name, case, ["all"]) for case in cases_of(series, Path(), seed)]
    return _suite(_Suite(), path.resolve().stem, found)


def _series_for_files(name: str) -> Series | None:
    """Return the usual question for a file or folder of graphs or maps, or None for cases."""
    path = Path(name)
    if path.is_dir():
        graphs = files_in(path, GRAPH_SUFFIXES)
        if not graphs and files_in(path, SUFFIXES):
            return None
    elif suffix_of(path) in (*GRAPH_SUFFIXES, ".map"):
        graphs = [] if suffix_of(path) == ".map" else files_in(path, GRAPH_SUFFIXES)
    else:
        return None
    if not graphs:
        return Series("wazir paths", "path", maps=name, piece="wazir")
    if all(suffix_of(file) in (".sop", ".tw") for file in graphs):
        return Series("cheapest tours", "tour", graphs=name, cheapest=True)
    if all(suffix_of(file) in (".tsp", ".atsp") for file in graphs):
        return Series("cheapest tours", "tour", graphs=name, closed=True, cheapest=True)
    return Series("closed tours", "tour", graphs=name, closed=True)


def _require_room(all_series: list[Series]) -> None:
    walled = (series for series in all_series if series.walls or series.layout != "empty")
    squares = sum(s.samples * (s.rows or size) * size for s in walled for size in s.sizes)
    if squares > MAX_STORED_SQUARES:
        raise InputError(
            f"its boards with walls have over {MAX_STORED_SQUARES:,} squares; split it"
        )


def parse_suite(text: str, path: Path, seed: int) -> Suite:
    document = toml_document(text)
    instances: list[Instance] = []
    with document.located():
        require_version(document.value, SUITE_VERSION, "suite")
        tables = document.value.get("series")
        sweeps = (
            {"series": [one for table in tables for one in swept(table)]}
            if isinstance(tables, list)
            else {}
        )
        raw = convert(document.value | sweeps, _Suite)
        if outside := [*raw.solvers, *raw.programs, *raw.plugins]:
            said = printable(", ".join(outside))
            logging.getLogger("crossleap").warning("%s runs code: %s", place_of(path), said)
        for feature in set(raw.program_features).difference(FEATURES):
            raise KeyedError(str(unknown("feature", feature, FEATURES)), "program_features")
        added = enrol(raw.solvers, raw.programs, raw.plugins, raw.program_features, path.parent)
        with under("backends"):
            registry.select([*raw.backends, *(b for s in raw.series for b in s.backends), "all"])
        if len({series.name for series in raw.series}) < len(raw.series):
            raise KeyedError("two series have the same name; rename one", "name", last=True)
        with under("sizes"):
            _require_room(raw.series)
            for series in raw.series:
                with at(f"series {quote(series.name)}"):
                    backends = series.backends or registry.joined(raw.backends or ["all"], added)
                    cases = cases_of(series, path.parent, seed)
                    instances += (
                        Instance(series.name, case, backends, bool(series.sizes)) for case in cases
                    )
        with under("cases"):
            for entry in raw.cases:
                instances += _listed(
                    read_cases(path.parent / entry), registry.joined(raw.backends or ["all"], added)
                )
        if not instances:
            raise InputError("it has no problem; add a [[series]] or cases = [...]")
    return _suite(raw, path.stem, instances)


def _suite(raw: _Suite, name: str, instances: list[Instance]) -> Suite:
    return Suite(
        raw.name or name,
        instances,
        raw.time_limit,
        raw.memory_limit,
        raw.repeats,
        raw.presolve,
        raw.clock,
    )


def _listed(cases: list[Case], backends: list[str]) -> Iterator[Instance]:
    for case in cases:
        kind = case.problem.kind + (" count" if case.problem.count else "")
        named = Case(case.problem, case.name or describe(case.problem), None, case.expect)
        yield Instance(f"{kind} cases", named, backends or ["all"])
