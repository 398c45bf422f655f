"""The page, served and opened in Chromium."""

import os

import pytest
from page_actions import says
from playwright.sync_api import expect, sync_playwright
from support import ROOT, register, serving, tool

QUIET = "background-networking", "component-update", "sync", "quic"
DESKTOP = {"width": 1280, "height": 720}
expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def server_flags():
    return "--time-limit 60"


@pytest.fixture(scope="module")
def browser(tmp_path_factory, server_flags):
    path, flags = tool("chromium"), [f"--disable-{name}" for name in QUIET]
    folder = tmp_path_factory.mktemp("serve")
    site = register(folder / "site", {"liar": "faulty:Liar", "dawdler": "faulty:Dawdler"})
    paths = os.pathsep.join([str(site), str(ROOT / "tests")])
    with (
        serving(folder, server_flags, PYTHONPATH=paths) as server,
        sync_playwright() as playwright,
    ):
        chromium = playwright.chromium.launch(executable_path=path, args=flags)
        yield chromium, server.address
        chromium.close()


@pytest.fixture(scope="module")
def tab(browser):
    """One tab serves a whole file, as a new one takes a second to open. The page stores nothing."""
    chromium, address = browser
    tab, troubles = chromium.new_page(base_url=address), []

    def note_if_foreign(request):
        if not request.url.removeprefix("blob:").startswith(address):
            troubles.append(request)

    tab.on("pageerror", troubles.append)
    tab.on("request", note_if_foreign)
    return tab, troubles


@pytest.fixture
def page(tab):
    page, troubles = tab
    troubles.clear()
    page.set_viewport_size(DESKTOP)
    page.goto("/")
    says(page, "place the piece")
    yield page
    page.unroute_all(behavior="ignoreErrors")
    page.goto("about:blank")
    assert not troubles
