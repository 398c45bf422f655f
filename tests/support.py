"""Helpers that several test files share."""

import io
import json
import logging
import os
import shutil
import subprocess
import sys
import time
from contextlib import chdir, contextmanager, redirect_stderr, redirect_stdout, suppress
from pathlib import Path
from unittest.mock import patch

import psutil
import pytest

ROOT = Path(__file__).parent.parent
SOLUTIONS = ROOT / "tests" / "solutions"
GROWING_LIMITS = (0.5, 2, 8, 32)
"""Where something must happen before a time limit strikes, a slow machine takes the next limit."""


def _in_this_process(words, stdin, folder):
    """Starting Python and loading the libraries would take most of the suite's time."""
    from crossleap.commands import app
    from crossleap.commands.common import output
    from crossleap.plugin import registry

    out, err = io.StringIO(), io.StringIO()
    given = io.TextIOWrapper(io.BytesIO(stdin.encode()), "utf-8")
    logger, handler = logging.getLogger("crossleap"), logging.StreamHandler(err)
    logger.addHandler(handler)
    try:
        with chdir(folder), redirect_stdout(out), redirect_stderr(err), patch("sys.stdin", given):
            code, trouble = app.run(words[1:])
            if trouble is not None:
                output.warn(f"crossleap: {trouble}")
    finally:
        logger.removeHandler(handler)
        registry.forget_enrolled()
    return subprocess.CompletedProcess(words, code, out.getvalue(), err.getvalue())


class Cli:
    """Runs the command: in a process of its own if it has an environment, or is told `apart`."""

    def __init__(self, folder, **environment):
        self.folder, self.env = folder, os.environ | environment
        self._own_env = dict(os.environ)

    def _words(self, line, more):
        return ["crossleap", *line.split(), *map(str, more)]

    def __call__(self, line, *more, stdin="", code=0, apart=False):
        words = self._words(line, more)
        if apart or self.env != self._own_env:
            options = {"cwd": self.folder, "env": self.env, "timeout": 170, "encoding": "utf-8"}
            done = subprocess.run(words, input=stdin, capture_output=True, **options)
        else:
            done = _in_this_process(words, stdin, self.folder)
        assert "Traceback" not in done.stderr, done.stderr
        assert done.returncode == code, done.stdout[-2000:] + done.stderr
        return done

    def json(self, line, *more, **options):
        done = self(
            line.replace(" ", " --json ", 1) if " " in line else f"{line} --json", *more, **options
        )
        return list(map(json.loads, done.stdout.splitlines()))

    def refuses(self, line, *more, **options):
        """The one line of a bad-input message."""
        done = self(line, *more, code=2, **options)
        assert done.stdout == ""
        (message,) = done.stderr.splitlines()
        return message

    @contextmanager
    def started(self, line, *more):
        streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        with psutil.Popen(
            self._words(line, more), cwd=self.folder, env=self.env, **streams
        ) as process:
            try:
                yield process
            finally:
                with suppress(psutil.Error):
                    process.kill()

    def write(self, name, content):
        path = self.folder / name
        path.write_text(content if isinstance(content, str) else json.dumps(content), "utf-8")
        return path


def register(site, entries):
    """Make a folder that, on the path, installs these backend entry points."""
    info = site / "plugins-1.0.dist-info"
    info.mkdir(parents=True)
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: plugins\nVersion: 1.0\n")
    lines = [f"{name} = {target}" for name, target in entries.items()]
    (info / "entry_points.txt").write_text("\n".join(["[crossleap.backends]", *lines]))
    return site


def tool(name):
    """A program's path. Without it a test is skipped, except in CI."""
    if path := shutil.which(name):
        return path
    assert not os.environ.get("CROSSLEAP_REQUIRE_TOOLS"), f"{name} is not installed"
    return pytest.skip(f"skipped the tests that need {name}: it is not installed")


def command_for(source, folder):
    if source.suffix == ".py":
        return [sys.executable, "-S", str(source)]
    subprocess.run([tool("g++"), "-O1", "-o", folder / source.stem, source], check=True)
    return [str(folder / source.stem)]


def eventually(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return value


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def busy_workers(process, seconds=0.5):
    """The solver processes below `process` that have been working a while."""
    found = []
    for child in process.children(recursive=True):
        with suppress(psutil.Error):
            if "process.worker" in " ".join(child.cmdline()) and child.cpu_times().user > seconds:
                found.append(child)
    return found


@contextmanager
def serving(folder, flags="", **environment):
    with Cli(folder, **environment).started(f"serve --port 0 --no-browser {flags}") as process:
        process.address = process.stdout.readline().split()[2]
        yield process
