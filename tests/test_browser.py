"""The page, clicked in Chromium."""

import json
import shlex

import pytest
from playwright.sync_api import expect, sync_playwright
from support import serving, tool

QUIET = "background-networking", "component-update", "sync", "quic"
expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    path, flags = tool("chromium"), [f"--disable-{name}" for name in QUIET]
    with serving(tmp_path_factory.mktemp("serve")) as server, sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=path, args=flags)
        yield chromium, server.address
        chromium.close()


@pytest.fixture
def page(browser):
    chromium, address = browser
    page, troubles = chromium.new_page(base_url=address), []
    page.on("pageerror", troubles.append)
    page.on(
        "request",
        lambda request: (
            request.url.removeprefix("blob:").startswith(address) or troubles.append(request)
        ),
    )
    page.goto("/")
    says(page, "place the piece")
    yield page
    page.close()
    assert not troubles


def says(page, words):
    expect(page.locator("#status")).to_contain_text(words)


def click(page, *squares):
    for row, col in squares:
        page.click(f"#square-{row}-{col}")


def test_a_kings_path_a_wall_and_a_comparison(page, cli):
    page.select_option("#piece", "king")
    click(page, (1, 1), (3, 3))
    says(page, "2 moves")
    page.get_by_label("Wall", exact=True).check()
    click(page, (2, 2))
    says(page, "3 moves")
    page.get_by_label("Show all shortest paths").check()
    says(page, "3 moves, 2 shortest paths")
    expect(page.locator(".shaded")).to_have_count(6)
    page.get_by_role("button", name="Compare").click()
    expect(page.locator("#agreement")).to_have_text("4 independent backends agree.")
    expect(page.locator("#comparison tbody tr")).to_have_count(4)

    assert "3 moves, count 2" in cli("", *shlex.split(page.inner_text("#command"))[1:]).stdout
    with page.expect_download() as download:
        page.click("#download")
    assert json.loads(download.value.path().read_text())["board"]["walls"] == [[2, 2]]
    page.reload()
    says(page, "3 moves, 2 shortest paths")
    page.get_by_role("button", name="Again").click()
    says(page, "place the piece")
    expect(page.locator(".wall")).to_have_count(0)


def test_dragging_paints_and_goals_add_up(page):
    page.select_option("#piece", "wazir")
    click(page, (1, 1), (1, 8))
    page.get_by_label("Wall", exact=True).check()
    page.drag_and_drop("#square-1-4", "#square-8-4")
    says(page, "No path")
    page.get_by_label("Goal", exact=True).check()
    click(page, (4, 1))
    says(page, "3 moves")
    page.get_by_label("Reach").check()
    says(page, "No path")
    page.fill("#k", "5")
    says(page, "5 moves")


def test_a_tour_plays(page):
    page.get_by_label("Tour", exact=True).check()
    says(page, "63 moves")
    page.get_by_role("button", name="Step back").click()
    expect(page.locator("#step-label")).to_have_text("move 62 of 63")
    page.fill("#step", "58")
    expect(page.locator("#overlay .step")).to_have_count(59)
    page.get_by_role("button", name="Play").click()
    expect(page.locator("#overlay .step")).to_have_count(64)


def test_the_herd_plays(page):
    page.goto("/#mode=herd&rows=5&cols=5&turns=5&shepherd=3,3&sheep=2,2;4,4;5,5&wolves=1,1;5,1")
    says(page, "2 of 3 sheep saved")
    page.get_by_role("button", name="Play").click()
    expect(page.locator("#overlay .wolf")).to_have_count(0)


def test_by_keyboard_on_a_narrow_screen(page):
    page.set_viewport_size({"width": 340, "height": 640})
    page.focus("#board")
    for key in ("Enter", "ArrowDown", "ArrowRight", "Space"):
        page.keyboard.press(key)
    says(page, "4 moves")
    assert page.evaluate("() => document.documentElement.scrollWidth") <= 340


def test_a_bad_size_or_address_gets_a_message(page):
    page.fill("#rows", "101")
    expect(page.locator("#rows-error")).to_contain_text("from 4 to 100")
    expect(page.locator("[role=gridcell]")).to_have_count(64)
    page.goto("/#start=9,9")
    says(page, "bad value for start")
    page.goto("/#start=1,1&goals=2,2&piece=<img src=x>")
    says(page, "unknown piece '<img src=x>'")


def test_cancelling_and_late_replies(page):
    held = []
    page.route("**/api/solve", lambda route: held.append(route), times=2)
    click(page, (1, 1), (8, 8))
    page.get_by_role("button", name="Cancel").click()
    says(page, "Cancelled")
    click(page, (2, 2))
    expect(page.get_by_role("button", name="Cancel")).to_be_visible()
    click(page, (2, 3))
    says(page, "1 move")
    for route in held:
        route.fulfill(json={"error": "late"}, status=400)
    page.wait_for_timeout(200)
    says(page, "1 move")
