"""A task as a problem package. A judge needs crossleap only where several outputs are right."""

import json
import re
import shlex
import sys
from collections.abc import Callable
from hashlib import sha256
from pathlib import Path
from uuid import UUID

from crossleap.errors import InputError
from crossleap.formats.files import replacing, write_file
from crossleap.stress.input_source import generate
from crossleap.stress.packaging.statement import statement
from crossleap.stress.test_sets import write_set, write_test
from crossleap.tasks.file_task import FileTask
from crossleap.tasks.oracle import Oracle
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
    oracle: Oracle,
    folder: Path,
    layout: str,
    cases: int,
    seed: int,
    advance: Callable[[], None],
) -> int:
    """Returns the number of tests. The folder appears whole, or not at all."""
    task = oracle.task
    if not isinstance(task, FileTask):
        raise InputError("the task json has no fixed input to package; choose another")
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise InputError(f"{place_of(folder)} is not empty; choose another folder")
    with replacing(folder, is_folder=True) as scratch:
        if layout == "oj":
            _program(scratch, "checker", 'checker "$here/task.toml" "$@"', task)
            return write_set(oracle, cases, seed, scratch / "test", "out", advance)
        _kattis(scratch, task)
        samples = [given for given in generate(oracle, 40, seed) if len(given.text) < 300]
        for number, given in enumerate(samples[len(samples) // 2 :][:2], 1):
            write_test(oracle, given, scratch / "data" / "sample" / str(number), "ans")
        return write_set(oracle, cases, seed, scratch / "data" / "secret", "ans", advance)


def _files(task: FileTask) -> dict[str, str]:
    text, rules = read_text(task.spec.path), task.spec.rules_path
    if not rules:
        return {"task.toml": text}
    text = re.sub(r"(?m)^\s*rules\s*=.*$", 'rules = "task.rules"', text)
    return {"task.toml": text, "task.rules": read_text(rules)}


def _finding() -> str:
    """Shell lines that find crossleap: on the PATH, or else where it is now."""
    here = shlex.quote(str(Path(sys.executable).with_name("crossleap")))
    return f"crossleap=crossleap\ncommand -v crossleap >/dev/null || crossleap={here}"


def _program(folder: Path, name: str, call: str, task: FileTask) -> None:
    for file, text in _files(task).items():
        write_file(folder / file, text)
    write_file(folder / name, _SCRIPT.format(finding=_finding(), call=call))
    (folder / name).chmod(0o755)


def _kattis(root: Path, task: FileTask) -> None:
    files = _files(task)
    validation = "default" if task.has_one_answer else "custom"
    identity = UUID(bytes=sha256(repr(files).encode()).digest()[:16], version=4)
    write_file(
        root / "problem.yaml",
        f"name: {json.dumps(task.name)}\nuuid: {identity}\nvalidation: {validation}\n"
        "limits:\n  memory: 4096\n  output: 64\n  validation_time: 300\n  validation_memory: "
        "4096\n",
    )
    write_file(root / "problem_statement" / "problem.en.tex", statement(task))
    calls = {"input_validators": 'validate "$here/task.toml" --kattis'}
    if not task.has_one_answer:  # else the judge's own comparison will do, with no crossleap there
        calls["output_validators"] = 'checker "$here/task.toml" --kattis "$@"'
    for kind, call in calls.items():
        _program(home := root / kind / "crossleap", "run", call, task)
        write_file(home / "build", "#!/bin/sh\n")
        (home / "build").chmod(0o755)
    write_file(root / "submissions" / "accepted" / "by_crossleap.c", _submission(files))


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
