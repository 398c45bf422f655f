"""Find backends through the entry-point group `crossleap.backends`."""

import re
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import cache
from importlib.metadata import EntryPoint, PackageNotFoundError, entry_points, version
from itertools import count
from typing import Any

from crossleap.errors import InputError, UndecidedError, at, quote, unknown
from crossleap.model import Answer, Problem
from crossleap.plugin.backend import Backend, Run
from crossleap.plugin.default_order import ORDER
from crossleap.plugin.precision import as_searched

BackendLike = str | Backend


class Unavailable(Backend):
    """Stands in for a backend whose module fails to import, and declines everything."""

    def __init__(self, variant: str, why: str) -> None:
        self.variant, self.why = variant, why

    def refuses(self, problem: Problem) -> str:
        return self.why

    def solve(self, problem: Problem, run: Run) -> Answer:
        return Answer("unsupported", reason=self.why)


class Default(Backend):
    """Stands for the race that is held when no backend is named. The engine holds it."""

    name = "default"
    summary = "a race of the backends that suit the problem"

    def refuses(self, problem: Problem) -> str | None:
        return None if preferred(problem) else why_none(problem)

    def solve(self, problem: Problem, run: Run) -> Answer:
        raise TypeError("`default` is run by crossleap.solve")


_enrolled: dict[str, tuple[Callable[[str], Backend], object]] = {}


@cache
def _entries() -> dict[str, EntryPoint]:
    found = {entry.name.lower(): entry for entry in entry_points(group="crossleap.backends")}
    if not found:
        raise InputError("no backend is installed; run `pip install .` in the checkout")
    return found


def enrol(wanted: str, make: Callable[[str], Backend], origin: object) -> str:
    """Add a backend for this process. Returns its name, which gets a number if it is taken."""
    stem = re.sub(r"[\s,:=]+", "-", wanted.strip().lower()) or "backend"
    free = (f"{stem}{number if number > 1 else ''}" for number in count(1))
    name = next(
        n
        for n in free
        if n not in (*_entries(), "all", Default.name)
        and _enrolled.get(n, (make, origin))[1] == origin
    )
    _enrolled[name] = make, origin
    everyone.cache_clear()
    return name


def forget_enrolled() -> None:
    """Drop all that `enrol` has added."""
    _enrolled.clear()
    everyone.cache_clear()


def joined(wanted: Iterable[str], added: Iterable[str]) -> list[str]:
    """With each added name that is not there yet, with or without a variant."""
    given = {name.strip().lower().partition(":")[0] for name in wanted}
    return [*wanted, *(name for name in added if name not in given)]


@cache
def everyone() -> tuple[Backend, ...]:
    """One of each backend, in the order that they declare."""
    found = map(find, [*sorted(_entries()), *_enrolled])
    return tuple(sorted(found, key=lambda backend: backend.order))


def names() -> list[str]:
    return [backend.name for backend in everyone()]


def find(wanted: BackendLike) -> Backend:
    """The backend for `NAME`, `NAME:VARIANT` or `NAME:OPTION=VALUE`."""
    if isinstance(wanted, Backend):
        return wanted
    if not isinstance(wanted, str):
        raise InputError(f"a backend is a name or a Backend instance, not {quote(wanted)}")
    if named(wanted) is None:
        return Default()
    name, _, typed = wanted.strip().partition(":")
    if (name := name.lower()) not in _entries() and name not in _enrolled:
        raise unknown("backend", name, [*names(), "all", Default.name])
    try:
        with at(f"backend {name}"):
            backend = _made(_enrolled[name][0] if name in _enrolled else _loaded(name), typed)
    except InputError:
        raise
    except Exception as error:
        backend = Unavailable(typed.lower(), f"it failed to load ({type(error).__name__}: {error})")
    backend.name = name
    return backend


@cache
def _loaded(name: str) -> Any:
    return _entries()[name].load()


def _made(make: Callable[[str], Any], typed: str) -> Backend:
    """`typed` is what follows the name: a variant, options, or both, with colons between."""
    declared, parts = getattr(make, "options", None), typed.split(":")
    has_options = isinstance(declared, Mapping) and declared
    settings = [part for part in parts if "=" in part and has_options]
    backend = make(":".join(part for part in parts if part not in settings).lower())
    if not isinstance(backend, Backend):
        raise TypeError("its entry point is not a subclass of crossleap.Backend")
    if settings:
        backend.set_options(settings)
    return backend


def _listed(wanted: BackendLike | Iterable[BackendLike]) -> list[BackendLike]:
    if isinstance(wanted, str):
        return ["all" if name.strip().lower() == "all" else name for name in wanted.split(",")]
    return list(wanted) if isinstance(wanted, Iterable) else [wanted]


def select(wanted: BackendLike | Iterable[BackendLike], *, variants: bool = False) -> list[Backend]:
    """The backends for a name, a comma list or `all`; with `variants`, those of each too."""
    chosen: dict[str, Backend] = {}
    for item in _listed(wanted):
        usual = (
            (backend.name for backend in everyone() if backend.is_among_all)
            if item == "all"
            else [item]
        )
        for backend in map(find, usual):
            chosen.setdefault(backend.label, backend)
            if variants and ":" not in backend.label:
                for variant in backend.variants:
                    label = f"{backend.name}:{variant}"
                    chosen.setdefault(label, find(label))
    if not chosen:
        raise InputError("name at least one backend, or `all`")
    return list(chosen.values())


def named(wanted: BackendLike | None) -> BackendLike | None:
    """Return None for `default`, whose result then bears the name of the winner."""
    return None if isinstance(wanted, str) and wanted.strip().lower() == Default.name else wanted


def applicable(wanted: BackendLike | Iterable[BackendLike], problem: Problem) -> list[Backend]:
    """As `select`, but `all` leaves out those that decline, unless every one does."""
    listed, problem = _listed(wanted), as_searched(problem)
    chosen = select(listed)
    by_name = {find(item).label for item in listed if item != "all"}
    return [b for b in chosen if b.label in by_name or not why_not(b, problem)] or chosen


def why_not(backend: Backend, problem: Problem) -> str | None:
    """`backend.refuses`. If that crashes it is asked again in the run, which reports the crash."""
    try:
        return backend.refuses(as_searched(problem))
    except Exception:
        return None


@cache
def _racing_variants() -> list[Backend]:
    labels = dict.fromkeys(turn.backend for turn in ORDER if ":" in turn.backend)
    return [find(label) for label in labels if label.partition(":")[0] in _entries()]


def preferred(problem: Problem) -> list[Backend]:
    """Those that offer to be the default for a problem, the keenest first."""
    keenness = {}
    for backend in (*everyone(), *_racing_variants()):
        with suppress(Exception):  # a faulty plugin must not disable the default
            if not backend.refuses(problem) and (rank := backend.preference(problem)) is not None:
                keenness[backend] = float(rank)
    return sorted(keenness, key=keenness.__getitem__, reverse=True)


def why_none(problem: Problem) -> str:
    """Why no backend takes a problem, as those say that understand its features."""
    able = [b for b in everyone() if understands(b, problem)] or list(everyone())
    return "no backend takes it; " + "; ".join(f"{b.label}: {why_not(b, problem)}" for b in able)


def understands(backend: Backend, problem: Problem) -> bool:
    return problem.questions <= set(backend.questions) and problem.features <= set(backend.features)


def certifies(backend: Backend, problem: Problem) -> bool:
    return understands(backend, problem) and backend.certifies(problem)


def offering(method: str, lack: str, problem: Problem, wanted: Backend | None = None) -> Backend:
    """`wanted`, or else the first backend, that has an optional method and takes the problem."""
    able = [backend for backend in everyone() if backend.offers(method)]
    backend = wanted or next((b for b in able if not why_not(b, problem)), able[0])
    if not backend.offers(method):
        raise InputError(f"{backend.label} {lack}; use {' or '.join(b.label for b in able)}")
    if why := why_not(backend, problem):
        raise UndecidedError(f"{backend.label}: {why}")
    return backend


def library_version(backend: Backend) -> str | None:
    try:
        return version(backend.library or "crossleap")
    except PackageNotFoundError:
        return None


def versions(backend: Backend) -> dict[str, str | None]:
    """Of its library, and unless it is bundled, of itself."""
    own = backend.version() if callable(backend.version) else backend.version
    library = {backend.library or "crossleap": library_version(backend)}
    return library | ({f"backend {backend.name}": str(own)} if own else {})
