"""Where things stand on the page, at any width and by keyboard."""

import pytest
from page_actions import click, says
from playwright.sync_api import expect

pytestmark = pytest.mark.slow


def test_by_keyboard_on_a_narrow_screen(page):
    page.set_viewport_size({"width": 340, "height": 640})
    page.focus("#board")
    for key in ("Enter", "ArrowDown", "ArrowRight", "Space"):
        page.keyboard.press(key)
    says(page, "4 moves")
    assert page.evaluate("() => document.documentElement.scrollWidth") <= 340
    for part in ("#reason", "#compare", "#files"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    expect(page.locator(".cursor")).to_have_css("z-index", "auto")


def test_a_move_is_drawn_round_the_edge_only_if_it_goes_there(page):
    page.goto("/#piece=rook&wrap=cols&start=5,3&goals=5,6")
    says(page, "1 move")
    expect(page.locator(".across")).to_have_count(0)
    page.get_by_label("Wall", exact=True).check()
    page.drag_and_drop("#square-1-4", "#square-8-4")
    expect(page.locator(".across")).to_have_count(2)
    points = page.locator(".across").evaluate_all("all => all.map(x => x.getAttribute('points'))")
    assert points == ["250,450 -250,450", "1050,450 550,450"]
    page.goto("/#piece=steps(0,6)&wrap=cols&start=5,1&goals=5,7")
    expect(page.locator("#command")).to_contain_text("steps")
    says(page, "1 move")
    expect(page.locator(".across")).to_have_count(0)


def test_on_a_phone_the_status_stays_in_view_and_the_controls_stay_still(page):
    page.set_viewport_size({"width": 360, "height": 640})
    page.goto("/#start=8,1&goals=8,2")
    says(page, "3 moves")
    page.locator("#backend").scroll_into_view_if_needed()
    place = page.locator("#backend").bounding_box()
    for change, words in (
        (lambda: page.select_option("#piece", "bishop"), "No path"),
        (lambda: page.select_option("#piece", "king"), "1 move"),
        (lambda: page.fill("#cols", "30"), "1 move"),
    ):
        change()
        says(page, words)
        page.wait_for_timeout(600)
        assert page.locator("#backend").bounding_box() == place
        expect(page.locator("#status")).to_be_in_viewport(ratio=1)


def test_the_board_stays_under_the_pointer(page):
    page.goto("/#start=8,1&goals=1,8")
    page.get_by_label("Wall", exact=True).check()
    page.get_by_role("button", name="Compare").click()
    expect(page.locator("#agreement")).to_be_visible()
    page.wait_for_timeout(200)
    place = page.locator("#square-6-5").bounding_box()
    page.mouse.move(place["x"] + 20, place["y"] + 20)
    page.mouse.down()
    expect(page.locator("#comparison")).to_be_hidden()
    page.mouse.move(place["x"] + 21, place["y"] + 20)
    page.mouse.up()
    expect(page.locator(".wall")).to_have_count(1)
    assert page.locator("#square-6-5").bounding_box() == place


@pytest.mark.parametrize("width", [1280, 340])
def test_a_long_message_moves_nothing_and_is_shown_whole(page, width):
    page.set_viewport_size({"width": width, "height": 720})
    page.goto("/#start=8,1&goals=1,8")
    says(page, "6 moves")
    place = page.locator("#board").bounding_box()
    page.goto("/#start=8,1&goals=1,8&piece=junk")
    says(page, "Unknown piece")
    expect(page.locator("#whole")).to_have_text(page.text_content("#status"))
    assert page.locator("#board").bounding_box() == place
    assert page.evaluate("() => why.scrollHeight <= why.clientHeight")


def test_cancel_by_keyboard_keeps_the_focus(page):
    page.route("**/api/solve", lambda route: None)
    click(page, (1, 1), (8, 8))
    page.get_by_role("button", name="Cancel").press("Enter")
    expect(page.get_by_role("button", name="Retry")).to_be_focused()


def test_a_cost_is_drawn_over_a_marker(page):
    page.goto("/#start=8,1&goals=6,2&costs=6,2,999")
    says(page, "Cost 999")
    expect(page.locator("#overlay > :last-child")).to_have_text("999")


@pytest.mark.parametrize("width", [390, 761, 768, 844, 900, 1061, 1280])
def test_the_headline_can_be_read_at_any_width(page, width):
    page.set_viewport_size({"width": width, "height": 800})
    page.goto("/#start=8,1&goals=1,8&all=true")
    says(page, "108 shortest paths")
    assert page.locator("#status").bounding_box()["width"] > 200
    assert page.evaluate("() => document.documentElement.scrollWidth") <= width
