import compileall
import os
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings
from support import ROOT, Cli, register

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
os.environ["PATH"] = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])


def pytest_sessionstart(session):
    """Many tests start Python. Where it writes no bytecode, each would compile the source again."""
    if not hasattr(session.config, "workerinput"):
        for package in ("crossleap", "backends"):
            compileall.compile_dir(ROOT / package, quiet=1)


@pytest.fixture(autouse=True, scope="session")
def own_cache(tmp_path_factory):
    """No test reads or fills the user's cache."""
    os.environ["CROSSLEAP_CACHE"] = str(tmp_path_factory.mktemp("cache"))


@pytest.fixture
def cli(tmp_path):
    """The installed command, run in an empty folder."""
    return Cli(tmp_path)


@pytest.fixture
def faulty(tmp_path):
    """The same, with the backends of faulty.py installed as a third party's would be."""
    names = "toolong illegal falsenone hang crash hog miscount lopsided noisy unloadable"
    site = register(tmp_path / "site", {name: f"faulty:{name.title()}" for name in names.split()})
    return Cli(tmp_path, PYTHONPATH=os.pathsep.join([str(site), str(Path(__file__).parent)]))
