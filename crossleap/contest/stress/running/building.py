"""From a source file to a command, with the flags that judges usually use."""

import ast
import json
import os
import re
import shutil
import subprocess
import sys
import warnings
from dataclasses import dataclass, field, replace
from pathlib import Path

from crossleap.contest.stress.running.named_files import NO_FILES, NamedFiles, named_in
from crossleap.contest.stress.running.signatures import (
    Function,
    cpp_call,
    needs_a_driver,
    without_comments,
)
from crossleap.errors import InputError, at
from crossleap.process.disk import BLOCK_BYTES, temporary_disk
from crossleap.process.judging import STACK_MEGABYTES, Limits
from crossleap.text import place_of, printable, read_text

_C = ("gcc", "clang", "cc"), ["-std=gnu17"]
_OLD = "-std=gnu++11 -include cstring -include cstdio -include cstdlib -include climits"
_CPP = ("g++", "clang++", "c++"), ["-std=gnu++17", "-std=gnu++20", "-std=gnu++2b", _OLD]
"""Each is tried if the one before it fails. Older compilers brought in those headers unasked."""
COMPILERS = {".c": _C, ".cpp": _CPP, ".cc": _CPP, ".cxx": _CPP, ".c++": _CPP}
SANITIZERS = [
    "-g",
    "-fsanitize=address,undefined",
    "-fno-sanitize-recover=all",
    "-D_GLIBCXX_ASSERTIONS",
]
OTHER_LANGUAGES = {
    ".rs": "Rust",
    ".go": "Go",
    ".kt": "Kotlin",
    ".cs": "C#",
    ".js": "JavaScript",
    ".ts": "TypeScript",
    ".rb": "Ruby",
    ".hs": "Haskell",
    ".swift": "Swift",
    ".pas": "Pascal",
    ".scala": "Scala",
    ".php": "PHP",
    ".jl": "Julia",
    ".lua": "Lua",
    ".ml": "OCaml",
    ".pl": "Perl",
    ".r": "R",
    ".d": "D",
    ".nim": "Nim",
    ".zig": "Zig",
    ".dart": "Dart",
}
DRIVERS = Path(__file__).with_name("drivers")
PYTHON_2_NAMES = {"xrange", "raw_input"}
JAVA_IMPORTS = (
    "".join(
        f"import java.{package}.*; " for package in ("util", "util.function", "util.stream", "math")
    )
    + "import javafx.util.*; "
)
JAVA_MAIN = (b"\1\0\4main", b"([Ljava/lang/String;)V")
"""The name and the type of the method, as a class file holds them."""
COMPILER_ROOM = 2 * 2**20
"""With fewer bytes free, a compiler that fails has not shown that the source is at fault."""
JVM_MEGABYTES = 200
"""What Java may use beside its heap."""


@dataclass(frozen=True)
class Built:
    """The command that runs a source file."""

    command: list[str]
    limits: Limits
    environment: dict[str, str] = field(default_factory=dict)
    is_program: bool = True
    """False for Python that never touches standard input."""
    files: NamedFiles = NO_FILES


class CompileError(InputError):
    """A source file is at fault, and not the machine. `why` does not name the file."""

    def __init__(self, why: str) -> None:
        super().__init__(why)
        self.why = why


def is_source(path: Path) -> bool:
    return path.suffix.lower() in (*COMPILERS, ".py", ".java")


def refuse_other_languages(path: Path) -> None:
    if language := OTHER_LANGUAGES.get(path.suffix.lower()):
        raise InputError(
            f"{place_of(path)} is in {language}, and crossleap builds only C, C++, Java and "
            "Python; "
            "give the command that runs it after --"
        )


def build(
    source: Path, folder: Path, limits: Limits, sanitize: bool, function: Function | None = None
) -> Built:
    """`function` is the task's, if it has one. A solution that is no program gets a driver."""
    with at(place_of(source)), temporary_disk():
        text, suffix = read_text(source, lenient=True), source.suffix.lower()
        if suffix == ".py":
            built = _python(source, text, limits)
        elif suffix == ".java":
            built = _java(text, folder, limits, function)
        else:
            built = _native(source, text, folder, limits, sanitize, function)
        return replace(built, files=named_in(text))


def _native(
    source: Path, text: str, folder: Path, limits: Limits, sanitize: bool, function: Function | None
) -> Built:
    names, standards = COMPILERS[source.suffix.lower()]
    if function and needs_a_driver(code := without_comments(text), function):
        if names == _C[0]:
            raise CompileError(
                "a function in C cannot be run, only one in C++, Java or Python; add a main"
            )
        before, after = read_text(DRIVERS / "driver.cpp").split("SOLUTION")
        text = (
            f"{before}#line 1 "
            f"{json.dumps(source.name)}\n{text}\n{after.replace('CALL', cpp_call(code, function))}"
        )
    # A copy in UTF-8, as compilers take no UTF-16.
    (copy := folder / source.name).write_text(text, "utf-8")
    program, checks = str(folder / "program.exe"), SANITIZERS if sanitize else []
    flags = ["-O2", "-DONLINE_JUDGE", "-w", *checks, f"-I{source.resolve().parent}", "-o", program]
    _compile([[_tool(*names), *std.split(), *flags, str(copy), "-lm"] for std in standards], folder)
    if sanitize:  # the sanitizers' own memory is not the solution's
        return Built(
            [program],
            replace(limits, megabytes=None),
            {"ASAN_OPTIONS": os.environ.get("ASAN_OPTIONS", "detect_leaks=0")},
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
    with open(folder / "room", "wb", buffering=0) as probe:  # a compiler frees what it wrote
        for _ in range(COMPILER_ROOM // BLOCK_BYTES):
            probe.write(bytes(BLOCK_BYTES))
    telling = (line for line in complaints if re.search("error:|undefined reference", line))
    said = next(telling, "".join(complaints[:1])).replace(f"{folder}{os.sep}", "")
    raise CompileError(f"it does not compile: {printable(said.strip()[:300])}")


def _python(source: Path, text: str, limits: Limits) -> Built:
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(source.read_bytes())
            compile(tree, source.name, "exec")
    except (SyntaxError, ValueError) as error:
        line = f"line {error.lineno}: " if getattr(error, "lineno", None) else ""  # type: ignore[union-attr]
        raise CompileError(f"it does not compile: {line}{getattr(error, 'msg', error)}") from None
    _refuse_python_2(tree)
    defines = any(isinstance(node, ast.ClassDef | ast.FunctionDef) for node in tree.body)
    runs = (
        node for node in tree.body if not isinstance(node, ast.ClassDef | ast.FunctionDef | ast.If)
    )
    reads = any(re.search(r"\bstdin\b|\binput\(|\bopen\(0", ast.unparse(node)) for node in runs)
    return Built([sys.executable, str(source.resolve())], limits, is_program=reads or not defines)


def _refuse_python_2(tree: ast.Module) -> None:
    """Some of it compiles as Python 3, and would be blamed for a crash."""
    names = [node for node in ast.walk(tree) if isinstance(node, ast.Name)]
    own = {node.id for node in names if isinstance(node.ctx, ast.Store)}
    own |= {node.name for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)}
    if old := {node.id for node in names} & (PYTHON_2_NAMES - own):
        raise CompileError(f"it uses {min(old)}, so it is in Python 2, which crossleap cannot run")


def _java(text: str, folder: Path, limits: Limits, function: Function | None) -> Built:
    code, classes, sources = without_comments(text), folder / "classes", []
    is_driven = function and needs_a_driver(code, function)
    if is_driven:  # on the first line, so that messages keep their line numbers
        text = JAVA_IMPORTS + re.sub(r"(?m)^\s*?package\s+[\w.]+\s*;", "", text)
        sources = [str(DRIVERS / name) for name in ("Driver.java", "Pair.java")]
    public = re.search(r"(?m)^ ?public\s+(?:final\s+)?class\s+([\w$]+)", code)
    public = public or re.search(r"public\s+(?:final\s+)?class\s+([\w$]+)", code)
    (copy := folder / f"{public[1] if public else 'Main'}.java").write_text(text, "utf-8")
    _compile(
        [
            [
                _tool("javac"),
                "-encoding",
                "UTF-8",
                "-nowarn",
                "-d",
                str(classes),
                str(copy),
                *sources,
            ]
        ],
        folder,
    )
    called = (
        ["crossleap.Driver", function.name]
        if function and is_driven
        else [_main_class(classes, copy.stem)]
    )
    megabytes = limits.megabytes
    flags = [
        "-XX:+UseSerialGC",
        "-XX:-UsePerfData",
        "-DONLINE_JUDGE=true",
        f"-Xss{min(megabytes or STACK_MEGABYTES, 1000):.0f}m",
    ]
    flags += [f"-Xmx{max(megabytes, 8):.0f}m"] if megabytes else []
    limits = replace(limits, megabytes=megabytes and megabytes + JVM_MEGABYTES)
    return Built([_tool("java"), *flags, "-cp", str(classes), *called], limits)


def _main_class(classes: Path, public: str) -> str:
    """A class inside another may name `main` without having one, so the outer ones come first."""
    files = sorted(
        classes.rglob("*.class"), key=lambda file: ("$" in file.stem, file.stem != public)
    )
    for file in files:
        if all(constant in file.read_bytes() for constant in JAVA_MAIN):
            return ".".join(file.relative_to(classes).with_suffix("").parts)
    raise CompileError("no class in it has a main method; add one that reads standard input")
