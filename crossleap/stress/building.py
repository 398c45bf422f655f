"""From a source file to a command, with the flags that judges usually use."""

import ast
import os
import re
import shutil
import subprocess
import sys
import warnings
from dataclasses import dataclass, field, replace
from pathlib import Path

from crossleap.errors import InputError, at
from crossleap.process.program import STACK_MEGABYTES, Limits
from crossleap.text import place_of, printable, read_text

_C = ("gcc", "clang", "cc"), ["-std=gnu17"]
_OLD = "-std=gnu++11 -include cstring -include cstdio -include cstdlib -include climits"
_CPP = ("g++", "clang++", "c++"), ["-std=gnu++17", "-std=gnu++20", _OLD]
"""Each is tried if the one before it fails. Older compilers brought in those headers unasked."""
COMPILERS = {".c": _C, ".cpp": _CPP, ".cc": _CPP, ".cxx": _CPP, ".c++": _CPP}
SANITIZERS = [
    "-g",
    "-fsanitize=address,undefined",
    "-fno-sanitize-recover=all",
    "-D_GLIBCXX_ASSERTIONS",
]
JVM_MEGABYTES = 200
"""What Java may use beside its heap."""


@dataclass(frozen=True)
class Built:
    command: list[str]
    limits: Limits
    environment: dict[str, str] = field(default_factory=dict)
    is_program: bool = True
    """False for Python that never touches standard input."""


def is_source(path: Path) -> bool:
    return path.suffix.lower() in (*COMPILERS, ".py", ".java")


def build(source: Path, folder: Path, limits: Limits, sanitize: bool) -> Built:
    with at(place_of(source)):
        text, suffix = read_text(source, lenient=True), source.suffix.lower()
        if suffix == ".py":
            return _python(source, text, limits)
        if suffix == ".java":
            return _java(text, folder, limits)
        names, standards = COMPILERS[suffix]
        # A copy in UTF-8, as compilers take no UTF-16.
        (copy := folder / f"source{source.suffix.lower()}").write_text(text, "utf-8")
        copy = copy.rename(folder / source.name)
        program = str(folder / "program.exe")
        flags = [
            "-O2",
            "-DONLINE_JUDGE",
            "-w",
            *SANITIZERS * sanitize,
            f"-I{source.resolve().parent}",
        ]
        compiler = _tool(*names)
        _compile(
            [
                [compiler, *std.split(), *flags, "-o", program, str(copy), "-lm"]
                for std in standards
            ],
            folder,
        )
        if sanitize:  # the sanitizers' own memory is not the solution's
            return Built(
                [program], replace(limits, megabytes=None), {"ASAN_OPTIONS": "detect_leaks=0"}
            )
        return Built([program], limits)


def _tool(*names: str) -> str:
    if found := next(filter(None, map(shutil.which, names)), None):
        return found
    raise InputError(
        f"it needs {names[0]}, which is not installed; install it, or give a command after --"
    )


def _compile(attempts: list[list[str]], folder: Path) -> None:
    complaints = []
    for command in attempts:
        done = subprocess.run(command, capture_output=True, stdin=subprocess.DEVNULL)
        if not done.returncode:
            return
        complaints += done.stderr.decode(errors="replace").splitlines()
    telling = (line for line in complaints if re.search("error:|undefined reference", line))
    said = next(telling, "".join(complaints[:1])).replace(f"{folder}{os.sep}", "")
    raise InputError(f"it does not compile: {printable(said.strip()[:300])}")


def _python(source: Path, text: str, limits: Limits) -> Built:
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(source.read_bytes())
            compile(tree, source.name, "exec")
    except (SyntaxError, ValueError) as error:
        line = f"line {error.lineno}: " if getattr(error, "lineno", None) else ""  # type: ignore[union-attr]
        raise InputError(f"it does not compile: {line}{getattr(error, 'msg', error)}") from None
    defines = any(isinstance(node, ast.ClassDef | ast.FunctionDef) for node in tree.body)
    runs = (
        node for node in tree.body if not isinstance(node, ast.ClassDef | ast.FunctionDef | ast.If)
    )
    reads = any(re.search(r"\bstdin\b|\binput\(|\bopen\(0", ast.unparse(node)) for node in runs)
    return Built([sys.executable, str(source.resolve())], limits, is_program=reads or not defines)


def _java(text: str, folder: Path, limits: Limits) -> Built:
    code = re.sub(r'(?s)"(?:\\.|[^"\\\n])*"|//[^\n]*|/\*.*?\*/', "", text)
    public = re.search(r"(?m)^ ?public\s+(?:final\s+)?class\s+([\w$]+)", code)
    public = public or re.search(r"public\s+(?:final\s+)?class\s+([\w$]+)", code)
    (copy := folder / f"{public[1] if public else 'Main'}.java").write_text(text, "utf-8")
    classes = folder / "classes"
    _compile(
        [[_tool("javac"), "-encoding", "UTF-8", "-nowarn", "-d", str(classes), str(copy)]], folder
    )
    files = sorted(classes.rglob("*.class"), key=lambda file: file.stem != copy.stem)
    mains = (file for file in files if b"\1\0\4main" in file.read_bytes())
    if not (main := next(mains, None)):
        raise InputError("no class in it has a main method; add one that reads standard input")
    name = ".".join(main.relative_to(classes).with_suffix("").parts)
    megabytes = limits.megabytes
    flags = [
        "-XX:+UseSerialGC",
        "-XX:-UsePerfData",
        "-DONLINE_JUDGE=true",
        f"-Xss{min(megabytes or STACK_MEGABYTES, 1000):.0f}m",
    ]
    flags += [f"-Xmx{max(megabytes, 8):.0f}m"] if megabytes else []
    limits = replace(limits, megabytes=megabytes and megabytes + JVM_MEGABYTES)
    return Built([_tool("java"), *flags, "-cp", str(classes), name], limits)
