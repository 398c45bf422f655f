"""Run the examples in the README, the manual and the docstrings."""

import doctest
import re
import runpy
import shutil
import subprocess
import sys
from importlib import import_module

import click
import pytest
from support import ROOT, tool

import crossleap
from crossleap import testing
from crossleap.commands import app

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"(?:<!-- file: (\S+) -->\n)?```(\w+)\n(.*?)```", re.DOTALL)
PROGRESS = re.compile(r"(?m)^(\w+: \d+/\d+(, about \d+ s left)?|shrinking: \d+ runs, .*)\n")
"""The lines that only a slow run prints."""
LOOSELY = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def untimed(text):
    return re.sub(r"\b\d+\.\d{3}\b", "TIME", PROGRESS.sub("", text))


@pytest.mark.slow
@pytest.mark.parametrize(
    "page", [p for p in PAGES if "```console" in p.read_text()], ids=lambda p: p.name
)
def test_console_examples(page, cli):
    for folder in ("cases", "tests/solutions"):
        shutil.copytree(ROOT / folder, cli.folder / folder)
    for name, language, body in BLOCK.findall(page.read_text("utf-8")):
        if name:
            (cli.folder / name).parent.mkdir(exist_ok=True)
            cli.write(name, body)
        if name == "plugin/pyproject.toml":  # a third party's backend, installed as the page says
            install = (
                "-m pip install --quiet --no-index --no-build-isolation --target site ./plugin"
            )
            subprocess.run([sys.executable, *install.split()], cwd=cli.folder, check=True)
            cli.env["PYTHONPATH"] = str(cli.folder / "site")
        for example in re.split(r"(?m)^\$ ", body)[1:] if language == "console" else ():
            command, _, expected = example.partition("\n")
            if command.startswith("cadical"):
                tool("cadical")
            done = subprocess.run(
                ["bash", "-c", command],
                cwd=cli.folder,
                env=cli.env,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                text=True,
            )
            assert doctest.OutputChecker().check_output(
                untimed(expected), untimed(done.stdout), LOOSELY
            ), f"$ {command}\n{done.stdout}"


def test_examples_are_compared_without_the_machines_speed():
    slow = "inputs: 96/301, about 22 s left\nshrinking: 127 runs, the smallest\nok in 1.250 s\n"
    assert untimed(slow) == "ok in TIME s\n"


def test_python_examples():
    blocks = BLOCK.findall((ROOT / "docs" / "python.md").read_text())
    body = "\n".join(body for _, language, body in blocks if language == "pycon")
    outcome = doctest.DocTestRunner().run(
        doctest.DocTestParser().get_doctest(body, {}, "page", None, 0)
    )
    assert (outcome.failed, outcome.attempted > 0) == (0, True)


@pytest.mark.slow
def test_the_readmes_python_example():
    blocks = BLOCK.findall((ROOT / "README.md").read_text("utf-8"))
    (body,) = (body for _, language, body in blocks if language == "python")
    *setup, call = body.splitlines()
    exec("\n".join(setup), names := {})
    assert eval(call, names).startswith("ok: right on 300 inputs")


def test_the_reference_is_current_and_has_every_public_name():
    script = runpy.run_path(str(ROOT / "docs" / "make_reference.py"))
    page = (ROOT / "docs" / "reference.md").read_text("utf-8")
    assert page == script["page"]() + "\n", "run make reference"
    entries = dict(re.findall(r"(?s)### (?:testing\.)?(\w+)\n(.*?)(?=\n##|$)", page))
    assert entries.keys() == {*crossleap.__all__, *testing.__all__}
    assert {name for name, text in entries.items() if ">>>" not in text} == set(script["VALUES"])


def test_the_help_shows_every_command_and_flag_whole(cli):
    assert "..." not in cli("--help").stdout.partition("Options:")[2]
    for name in app.COMMANDS:
        shown = cli(f"{name} --help").stdout
        for parameter in app.app.get_command(None, name).params:
            assert (
                not isinstance(parameter, click.Option)
                or parameter.hidden
                or parameter.opts[0] in shown
            )
    assert "\nThe question:\n  --from" in cli("path --help").stdout


def test_docstring_examples():
    sources = [
        path for path in (ROOT / "crossleap").rglob("*.py") if ">>>" in path.read_text("utf-8")
    ]
    assert sources
    for source in sources:
        name = ".".join(source.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
        assert doctest.testmod(import_module(name), optionflags=doctest.ELLIPSIS).failed == 0, name


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text("utf-8"))
            assert anchor in [re.sub("[.']", "", h.lower()).replace(" ", "-") for h in headings], (
                anchor
            )
