"""`backends`."""

import json
from collections.abc import Iterator, Mapping
from typing import Any

import click

from crossleap.commands.common import options, output
from crossleap.commands.common.help import Command
from crossleap.engine.limited import Report, load
from crossleap.model import FEATURES, Board, Graph, Problem
from crossleap.model.questions import QUESTIONS
from crossleap.plugin import registry
from crossleap.plugin.backend import Backend
from crossleap.plugin.modelling import ModelBackend, installed_solvers


def _samples() -> dict[str, list[Problem]]:
    """Return a few problems of each form, as a backend may take only graphs or only the knight."""
    ring = Graph(4, [(1, 2), (2, 3), (3, 4), (4, 1)])
    samples: dict[str, list[Problem]] = {}
    for question in QUESTIONS.values():
        for ground, piece in ((Board(3, 4), "king"), (Board(6, 6), "knight"), (ring, None)):
            for form, problem in question.samples(ground, piece).items():
                samples.setdefault(form.removeprefix("exact "), []).append(problem)
    return samples


def _try_loading(report: Report, backend: Backend, problem: Problem) -> str | None:
    return load(backend, problem)


@click.command(cls=Command)
@options.outside
@options.as_json
def backends(as_json: bool) -> None:
    """Show what each backend can do, and its library's version.

    \b
    Example:
      crossleap backends
    """
    for backend in registry.everyone():
        about = _about(backend)
        if as_json:
            output.say(json.dumps(about))
        else:
            output.say("\n".join(_lines(backend, about)))


def _about(backend: Backend) -> dict[str, Any]:
    from crossleap.process import pool

    taken, declines = {}, {}
    for form, problems in _samples().items():
        if able := [problem for problem in problems if not registry.why_not(backend, problem)]:
            taken[form] = able[0]
        else:
            declines[form] = registry.why_not(backend, problems[0])
    for form in [*taken, *declines]:  # closed ones are named only where they differ
        (taken if form in taken else declines).pop(f"closed {form}", None)
    trouble = backend.why if isinstance(backend, registry.Unavailable) else None
    if taken:
        ending = pool.call(_try_loading, (backend, next(iter(taken.values()))))
        trouble = ending.value if ending.is_done else ending.detail or "it did not load"
    version = registry.library_version(backend)
    return {
        "backend": backend.name,
        "name": backend.name,
        "summary": backend.summary,
        "library": backend.library or "crossleap",
        "library_version": version,
        "available": bool(version and not trouble),
        "reason": trouble,
        "features": [name for name in (*FEATURES, "negative") if name in backend.features],
        "supports": list(taken),
        "declines": declines,
        "variants": backend.variants,
    } | ({"solvers": installed_solvers()} if isinstance(backend, ModelBackend) else {})


def _lines(backend: Backend, about: dict[str, Any]) -> Iterator[str]:
    name, library, declines = backend.name, about["library"], about["declines"]
    yield f"{name} ({library} {about['library_version'] or 'is not installed'}): {backend.summary}"
    if not about["available"]:
        yield f"  unavailable: {about['reason'] or f'run `pip install {library}`'}"
        return
    yield f"  answers: {', '.join(about['supports']) or 'none of the small problems tried'}"
    features = ", ".join(about["features"]) or "none beyond leapers and sliders among walls"
    yield f"  features: {features}"
    for why in dict.fromkeys(declines.values()):
        yield f"  declines {', '.join(form for form in declines if declines[form] == why)}: {why}"
    if isinstance(backend.options, Mapping) and backend.options:
        settings = (f"{name}:{key}={value}" for key, value in backend.options.items())
        yield f"  options: {', '.join(settings)}"
    if "solvers" in about:
        yield f"  solvers installed: {', '.join(about['solvers'])}"
    if backend.variants:
        yield f"  variants: {', '.join(f'{name}:{variant}' for variant in backend.variants)}"
