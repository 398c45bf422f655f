"""A task as a problem package. A judge needs crossleap only where several outputs are right."""

import json
import re
import shlex
import sys
from collections.abc import Callable
from hashlib import sha256
from pathlib import Path
from uuid import UUID

from crossleap.contest.generate.stages import Plan
from crossleap.contest.stress.inputs import Input
from crossleap.contest.stress.judge import Judge
from crossleap.contest.stress.packaging.statement import statement
from crossleap.contest.stress.session import Programs
from crossleap.contest.stress.test_sets import write_set, write_test
from crossleap.contest.tasks.file_task import FileTask
from crossleap.errors import InputError
from crossleap.formats.files import replacing, write_file
from crossleap.text import place_of, read_text

_SCRIPT = """#!/bin/sh
# Needs crossleap: on the PATH, or where it was when this package was made.
here=$(dirname "$0")
{finding}
exec "$crossleap" {call}
"""
_SUBMISSION = """/* A right answer, by crossleap. Put a solution of your own beside it. */
#include <unistd.h>

int main(void) {{
  execl("/bin/sh", "sh", "-c",
{script}, (char *) 0);
  return 1;
}}
"""


def package(
    judge: Judge,
    programs: Programs,
    folder: Path,
    layout: str,
    cases: int,
    seed: int,
    advance: Callable[[], None],
) -> int:
    """Returns the number of tests. The folder appears whole, or not at all."""
    task = judge.task
    if not isinstance(task, FileTask):
        raise InputError("the task json has no fixed input to package; choose another")
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise InputError(f"{place_of(folder)} is not empty; choose another folder")
    reference, checker = (Path(str(x)) if x else None for x in programs.of(task))
    files = _files(task, checker)
    with replacing(folder, is_folder=True) as scratch:
        if layout == "oj":
            _program(scratch, "checker", 'checker "$here/task.toml" "$@"', files)
            return write_set(judge, cases, seed, scratch / "test", "out", advance)
        _kattis(scratch, task, files)
        accepted = scratch / "submissions" / "accepted"
        if task.is_solved:
            write_file(accepted / "by_crossleap.c", _submission(files))
        if reference:
            write_file(accepted / reference.name, reference.read_bytes())
        for number, given in enumerate(judge.samples or _short_inputs(judge, seed), 1):
            write_test(judge, given, scratch / "data" / "sample" / str(number), "ans")
        return write_set(judge, cases, seed, scratch / "data" / "secret", "ans", advance)


def _short_inputs(judge: Judge, seed: int) -> list[Input]:
    short = [given for given in judge.inputs(Plan(40, seed)) if len(given.text) < 300]
    return short[len(short) // 2 :][:2]


def _files(task: FileTask, checker: Path | None) -> dict[str, str]:
    """Return the task file and the files that it names, under names that lie in one folder."""
    named = {"rules": task.spec.rules_path, "checker": checker}
    names = {"rules": "task.rules", "checker": f"own_checker{checker.suffix if checker else ''}"}
    text = re.sub(
        r"(?m)^\s*(rules|reference|checker)\s*=\s*[\"'].*\n?", "", read_text(task.spec.path)
    )
    keys = "".join(f'{key} = "{names[key]}"\n' for key, path in named.items() if path)
    files = {names[key]: read_text(path) for key, path in named.items() if path}
    if checker and (header := checker.with_name("testlib.h")).is_file():
        files[header.name] = read_text(header)
    return {"task.toml": keys + text, **files}


def _finding() -> str:
    """Shell lines that find crossleap: on the PATH, or else where it is now."""
    here = shlex.quote(str(Path(sys.executable).with_name("crossleap")))
    return f"crossleap=crossleap\ncommand -v crossleap >/dev/null || crossleap={here}"


def _program(folder: Path, name: str, call: str, files: dict[str, str]) -> None:
    for file, text in files.items():
        write_file(folder / file, text)
    write_file(folder / name, _SCRIPT.format(finding=_finding(), call=call))
    (folder / name).chmod(0o755)


def _kattis(root: Path, task: FileTask, files: dict[str, str]) -> None:
    has_checker = any(name.startswith("own_checker") for name in files)
    is_plain = task.has_one_answer and not has_checker
    validation = "default" if is_plain else "custom"
    if is_plain:
        validation += "\nvalidator_flags: case_sensitive"
    if is_plain and (tolerance := task.spec.file.output.tolerance):
        validation += f" float_tolerance {tolerance:g}"
    identity = UUID(bytes=sha256(repr(files).encode()).digest()[:16], version=4)
    write_file(
        root / "problem.yaml",
        f"name: {json.dumps(task.name)}\nuuid: {identity}\nvalidation: {validation}\n"
        "limits:\n  memory: 4096\n  output: 64\n  validation_time: 300\n  validation_memory: "
        "4096\n",
    )
    write_file(root / "problem_statement" / "problem.en.tex", statement(task))
    calls = {"input_validators": 'validate "$here/task.toml" --kattis'}
    if not is_plain:  # else the judge's own comparison will do, with no crossleap there
        calls["output_validators"] = 'checker "$here/task.toml" --kattis "$@"'
    for kind, call in calls.items():
        _program(home := root / kind / "crossleap", "run", call, files)
        write_file(home / "build", "#!/bin/sh\n")
        (home / "build").chmod(0o755)


def _submission(files: dict[str, str]) -> str:
    """In C, as every judge has that. It unpacks the task, and has crossleap judge the input."""
    unpack = (f'printf %s {shlex.quote(text)} > "$here/{name}"' for name, text in files.items())
    lines = ["here=$(mktemp -d)", "trap 'rm -r \"$here\"' EXIT", *unpack, _finding()]
    script = "\n".join([*lines, '"$crossleap" judge "$here/task.toml" --no-prove']).encode()
    escaped = (
        "".join(chr(b) if 32 <= b < 127 and b not in b'"\\?' else f"\\{b:03o}" for b in line)
        for line in script.split(b"\n")
    )
    return _SUBMISSION.format(script="\n".join(f'    "{line}\\n"' for line in escaped))
