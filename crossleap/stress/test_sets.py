"""Folders of tests: read a judge's own, and write a set or a problem package."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path

from crossleap.errors import InputError, at
from crossleap.formats.files import write_file
from crossleap.stress.inputs import Input, generate
from crossleap.tasks.reference import Reference
from crossleap.text import PathLike, in_natural_order, place_of, read_text

_ANSWERS = (".ans", ".out", ".a", ".sol", ".ok")


def _pairs(folder: Path) -> list[tuple[Path, Path | None]]:
    """Inputs with their answers, as Kattis, oj, CSES, Polygon, AtCoder or HackerRank name them."""
    files = {
        p
        for p in folder.rglob("*")
        if p.is_file()
        and not any(x[0] == "." or x == "__MACOSX" for x in p.relative_to(folder).parts)
    }
    by_name, pairs = {path.relative_to(folder).as_posix().lower(): path for path in files}, []
    for path in in_natural_order(files):
        name = path.relative_to(folder).as_posix().lower()
        renamed = re.sub(r"(?<![a-z])in(put)?(?![a-z])", r"out\1", name)
        if path.suffix.lower() in _ANSWERS or not (renamed != name or path.name.isdecimal()):
            continue
        if not re.search(r"(?<![a-z])out(put)?(?![a-z])", name):
            others = [
                *(Path(name).with_suffix(s).as_posix() for s in _ANSWERS),
                *[renamed] * (renamed != name),
            ]
            pairs.append((path, next(filter(None, map(by_name.get, others)), None)))
    return pairs


def given_inputs(
    reference: Reference, place: PathLike, warn: Callable[[str], None]
) -> Iterator[Input]:
    """One file, or a folder's. Where an answer lies beside an input, it is checked."""
    task, path = reference.task, Path(place)
    pairs = _pairs(path) if path.is_dir() else [(path, None)]
    if not pairs:
        raise InputError(f"{place_of(place)} holds no tests; name each input NAME.in")
    for source, answer in pairs:
        with at(place_of(place if source == path else source)):
            tests = task.read(text := read_text(place if source == path else source))
            truths = reference.of_input(tests)
        if answer:
            with at(place_of(answer)):
                grade = task.grade(tests, truths, read_text(answer, lenient=True))
            if grade.failed:
                warn(
                    f"{place_of(answer)} is not a right answer to this task ({grade.message}); "
                    f"crossleap's is used"
                )
        yield Input(tests, text if text.endswith("\n") else text + "\n", truths, str(source))


def write_set(
    reference: Reference,
    cases: int,
    seed: int,
    folder: Path,
    suffix: str,
    advance: Callable[[], None],
) -> int:
    """Every answer is proved, or confirmed by a second backend."""
    if folder.is_dir() and any(file.stem.isdecimal() for file in folder.iterdir()):
        raise InputError(
            f"{place_of(folder)} already holds numbered tests; empty it or choose another folder"
        )
    count = 0
    for count, given in enumerate(generate(reference, cases, seed, packed=True), 1):
        write_test(reference, given, folder / f"{count:0{max(3, len(str(cases)))}}", suffix)
        advance()
    return count


def write_test(reference: Reference, given: Input, stem: Path, suffix: str) -> None:
    for truth in {id(truth): truth for truth in given.truths}.values():
        if truth.result.evidence != "proof":
            reference.confirm(truth)
    write_file(f"{stem}.{suffix}", reference.task.print_answers(given.tests, given.truths))
    write_file(f"{stem}.in", given.text)
