"""Folders of tests: read a judge's own, and write a set or a problem package."""

import re
import shutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing
from dataclasses import replace
from itertools import chain
from pathlib import Path

from crossleap.contest.generate.stages import Plan
from crossleap.contest.stress.inputs import Answers, Input
from crossleap.contest.stress.judge import Judge
from crossleap.contest.stress.running.building import build, is_source
from crossleap.contest.stress.samples import read_input, with_official_answer
from crossleap.contest.tasks.outputs.text import NEEDS_A_REFERENCE
from crossleap.errors import InputError, at, plural
from crossleap.formats.files import write_file
from crossleap.process import system
from crossleap.process.judging import Limits
from crossleap.process.program import Runner, require_runnable
from crossleap.text import PathLike, in_natural_order, place_of, read_text

GENERATOR_LIMITS = Limits(60)
_ANSWERS = (".ans", ".out", ".a", ".sol", ".ok")
_PROGRAMS = (b"\x7fELF", b"\xcf\xfa\xed\xfe")
"""How compiled programs begin, on Linux and macOS."""
_NO_TESTS = (".yaml", ".md", ".desc", ".hint", ".png", ".py", ".cpp", ".c", ".java", ".toml")
_NO_TEST_FOLDERS = ("__MACOSX", "invalid_input", "invalid_inputs", "invalid_output")
_IN, _OUT = (re.compile(rf"(?<![a-z]){word}(put)?(?![a-z])") for word in ("in", "out"))


def _files(folder: Path) -> list[Path]:
    """Of a Kattis package, only those under `data`."""
    if (folder / "problem.yaml").is_file() and (folder / "data").is_dir():
        folder /= "data"

    def is_hidden(path: Path) -> bool:
        parts = path.relative_to(folder).parts
        return any(part[0] == "." or part in _NO_TEST_FOLDERS for part in parts)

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


def answer_beside(source: Path) -> Path | None:
    """A compiler's `a.out` is no answer to `a.in`."""
    files = (Path(name) for name in _answer_names(source.as_posix()))
    answers = (file for file in files if file != source and file.is_file())
    return next((file for file in answers if not file.read_bytes().startswith(_PROGRAMS)), None)


def given_inputs(judge: Judge, place: PathLike, warn: Callable[[str], None]) -> list[Input]:
    """One file, or a folder's. Every answer beside an input is held against the task first."""
    path, inputs = Path(place), []
    pairs = _pairs(path, warn) if path.is_dir() else [(path, answer_beside(path))]
    if not pairs:
        raise InputError(f"{place_of(place)} holds no tests; name each input NAME.in")
    for source, answer in pairs:
        with at(place_of(place if source == path else source)):
            given = read_input(judge, read_text(place if source == path else source), str(source))
        if answer:
            with at(place_of(answer)):
                official = read_text(answer, lenient=True)
            given = with_official_answer(judge, given, official, place_of(answer))
        inputs.append(given)
    return inputs


def from_generator(judge: Judge, command: str, cases: int, seed: int) -> Iterator[Input]:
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
                execution = runner.run([*words, str(number)], "", GENERATOR_LIMITS)
                if execution.trouble:
                    raise InputError(execution.detail)
                if not (given := read_input(judge, execution.value, name)).tests:
                    raise InputError("it printed no test")
            yield given


def write_set(
    judge: Judge,
    cases: int,
    seed: int,
    folder: Path,
    suffix: str,
    advance: Callable[[], None],
) -> int:
    """Return the number of tests. An input that is too large for the reference is left out."""
    if folder.is_dir() and any(file.stem.isdecimal() for file in folder.iterdir()):
        raise InputError(
            f"{place_of(folder)} already holds numbered tests; empty it or choose another folder"
        )
    count = 0
    for given in judge.inputs(Plan(cases, seed, is_packed=True)):
        if write_test(judge, given, folder / f"{count + 1:0{max(3, len(str(cases)))}}", suffix):
            count += 1
        advance()
    return count


def write_test(judge: Judge, given: Input, stem: Path, suffix: str) -> bool:
    """Return whether it had an answer. The engine's is proved, or confirmed by a second backend."""
    if judge.task.is_solved:
        truths = judge.oracle.of_input(given.tests)
        for truth in {id(truth): truth for truth in truths}.values():
            if truth.result.evidence != "proof":
                judge.oracle.confirm(truth)
        given = replace(
            given, answers=Answers(judge.task.print_answers(given.tests, truths), [], None, 0)
        )
    elif not judge.reference:
        raise InputError(NEEDS_A_REFERENCE)
    if not (answers := judge.answers(given)):
        return False
    judge.require_sound(given, answers)
    write_file(f"{stem}.{suffix}", answers.text)
    write_file(f"{stem}.in", given.text)
    return True


def origin_of_answers(judge: Judge) -> str:
    if not judge.task.is_solved:
        return "each answer the reference's"
    trusted = f", and resting on {judge.rests_on}" if judge.task.has_own_rules else ""
    return f"each answer proved or confirmed{trusted}"
