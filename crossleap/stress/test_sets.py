"""Folders of tests: read a judge's own, and write a set or a problem package."""

import re
import shutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing
from itertools import chain
from pathlib import Path

from crossleap.errors import InputError, at, plural
from crossleap.formats.files import write_file
from crossleap.process import system
from crossleap.process.program import Limits, Runner, require_runnable
from crossleap.stress.input_source import generate
from crossleap.stress.inputs import Input
from crossleap.stress.running.building import build, is_source
from crossleap.tasks.oracle import Oracle
from crossleap.text import PathLike, in_natural_order, place_of, read_text

GENERATOR_LIMITS = Limits(60)
_ANSWERS = (".ans", ".out", ".a", ".sol", ".ok")
_NO_TESTS = (".yaml", ".md", ".desc", ".hint", ".png", ".py", ".cpp", ".c", ".java", ".toml")
_IN, _OUT = (re.compile(rf"(?<![a-z]){word}(put)?(?![a-z])") for word in ("in", "out"))


def _files(folder: Path) -> list[Path]:
    """Of a Kattis package, only those under `data`."""
    if (folder / "problem.yaml").is_file() and (folder / "data").is_dir():
        folder /= "data"

    def is_hidden(path: Path) -> bool:
        return any(part[0] == "." or part == "__MACOSX" for part in path.relative_to(folder).parts)

    return in_natural_order(p for p in folder.rglob("*") if p.is_file() and not is_hidden(p))


def _is_input(name: str) -> bool:
    suffix = Path(name).suffix
    if suffix == ".in" or suffix in _ANSWERS or suffix in _NO_TESTS:
        return suffix == ".in"
    return bool(_IN.search(name) or Path(name).name.isdecimal()) and not _OUT.search(name)


def _answer_names(name: str) -> list[str]:
    beside = [Path(name).with_suffix(suffix).as_posix() for suffix in _ANSWERS]
    return [*beside, _IN.sub(r"out\1", name)] if _IN.search(name) else beside


def _pairs(folder: Path, warn: Callable[[str], None]) -> list[tuple[Path, Path | None]]:
    """Return inputs with their answers, as Kattis, oj, CSES, Polygon, AtCoder or HackerRank name
    them."""
    files = {path.relative_to(folder).as_posix().lower(): path for path in _files(folder)}
    pairs = [
        (path, next(filter(None, map(files.get, _answer_names(name))), None))
        for name, path in files.items()
        if _is_input(name)
    ]
    used = set(chain.from_iterable(pairs))
    others = [
        path for path in files.values() if path not in used and path.suffix.lower() not in _NO_TESTS
    ]
    if pairs and others:
        warn(
            f"passed over {plural(len(others), 'file')} not named as a test, such as "
            f"{place_of(others[0])}"
        )
    return pairs


def given_inputs(oracle: Oracle, place: PathLike, warn: Callable[[str], None]) -> Iterator[Input]:
    """One file, or a folder's. Where an answer lies beside an input, it is checked."""
    task, path = oracle.task, Path(place)
    pairs = _pairs(path, warn) if path.is_dir() else [(path, None)]
    if not pairs:
        raise InputError(f"{place_of(place)} holds no tests; name each input NAME.in")
    for source, answer in pairs:
        with at(place_of(place if source == path else source)):
            tests = task.read(text := read_text(place if source == path else source))
            truths = oracle.of_input(tests)
        if answer:
            with at(place_of(answer)):
                grade = task.grade(tests, truths, read_text(answer, lenient=True))
            if grade.failed:
                warn(
                    f"{place_of(answer)} is not a right answer to this task ({grade.message}); "
                    f"crossleap's is used"
                )
        yield Input.of(task, tests, text if text.endswith("\n") else text + "\n", str(source))


def from_generator(oracle: Oracle, command: str, cases: int, seed: int) -> Iterator[Input]:
    """Yield what a user's program prints, for one seed after another."""
    try:
        words = system.split_command(command)
    except ValueError as error:
        raise InputError(f"--generator: {error}; balance the quotes") from None
    with ExitStack() as stack:
        with at("--generator"):
            if words and is_source(Path(words[0])) and not shutil.which(words[0]):
                folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="crossleap-")))
                words[:1] = build(Path(words[0]), folder, GENERATOR_LIMITS, sanitize=False).command
            require_runnable(words)
        runner = stack.enter_context(closing(Runner()))
        for number in range(seed * cases + 1, (seed + 1) * cases + 1):
            with at(name := f"--generator with the seed {number}"):
                execution = runner.start([*words, str(number)], "", GENERATOR_LIMITS)()
                if execution.trouble:
                    raise InputError(execution.detail)
                if not (tests := oracle.task.read(execution.output)):
                    raise InputError("it printed no test")
                if oracle.task.promises_a_route:
                    oracle.of_input(tests)
            yield Input.of(oracle.task, tests, execution.output.removesuffix("\n") + "\n", name)


def write_set(
    oracle: Oracle,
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
    for count, given in enumerate(generate(oracle, cases, seed, packed=True), 1):
        write_test(oracle, given, folder / f"{count:0{max(3, len(str(cases)))}}", suffix)
        advance()
    return count


def write_test(oracle: Oracle, given: Input, stem: Path, suffix: str) -> None:
    truths = oracle.of_input(given.tests)
    for truth in {id(truth): truth for truth in truths}.values():
        if truth.result.evidence != "proof":
            oracle.confirm(truth)
    write_file(f"{stem}.{suffix}", oracle.task.print_answers(given.tests, truths))
    write_file(f"{stem}.in", given.text)
