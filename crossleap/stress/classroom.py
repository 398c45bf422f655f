"""Grade a folder of solutions on the same inputs."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from crossleap.errors import InputError
from crossleap.process.program import Limits
from crossleap.stress.building import is_source
from crossleap.stress.hunt import Hunt
from crossleap.stress.inputs import Input
from crossleap.stress.solutions import opened
from crossleap.tasks.reference import Reference
from crossleap.text import place_of

SHRINK_SECONDS, SWEEP_SECONDS = 10.0, 2.0


@dataclass(frozen=True)
class Mark:
    """How one solution did."""

    solution: str
    verdict: str
    """As in `stress`, or `compile-error`."""
    passed: int = 0
    """The inputs before the first that failed."""
    message: str = ""
    size: str = ""
    input: str = ""
    output: str = ""
    answer: str = ""


def solutions_in(folder: Path) -> tuple[list[Path], list[Path]]:
    """The source files, and the other files."""
    if not folder.is_dir():
        raise InputError(f"{place_of(folder)} is no folder; name the one that holds the solutions")
    files = [
        path
        for path in sorted(folder.rglob("*"))
        if path.is_file()
        and not any(x.startswith((".", "__")) for x in path.relative_to(folder).parts)
    ]
    if not (sources := list(filter(is_source, files))):
        raise InputError(f"{place_of(folder)} holds no C, C++, Java or Python file")
    return sources, [path for path in files if not is_source(path)]


def marks(
    reference: Reference,
    folder: Path,
    inputs: list[Input],
    limits: Limits,
    seed: int,
    sanitize: bool,
) -> Iterator[Mark]:
    for source in solutions_in(folder)[0]:
        name, hunt = source.relative_to(folder).as_posix(), None
        try:
            with opened(reference.task, [str(source)], limits, sanitize) as solution:
                hunt = Hunt(reference, solution)
                if not (first := hunt.first_failure(inputs, again=True)):
                    yield Mark(name, "declined" if hunt.declined == hunt.runs else "ok", hunt.runs)
                    continue
                passed, failure = (
                    hunt.runs - 1,
                    hunt.minimal(first, seed, SWEEP_SECONDS, SHRINK_SECONDS),
                )
        except InputError as error:
            if hunt or "is not installed" in str(error):
                raise
            yield Mark(
                name, "compile-error", message=str(error).removeprefix(f"{place_of(source)}: ")
            )
            continue
        reference.confirm(failure.input.truths[failure.blamed])
        where = f" (first on {Path(first.input.name).name})" * bool(first.input.name)
        texts = failure.input.text, failure.output, hunt.answer(failure)
        yield Mark(
            name,
            failure.grade.verdict,
            passed,
            failure.grade.message + where,
            hunt.extent(failure),
            *texts,
        )
