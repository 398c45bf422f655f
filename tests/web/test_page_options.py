"""The page's options together, and what it says of them."""

import pytest
from page_actions import says
from playwright.sync_api import expect

pytestmark = pytest.mark.slow


def test_several_paths_on_a_wrapped_board_with_costs(page):
    page.goto("/#start=8,1&goals=1,8&wrap=both&objective=several&costs=2,2,5")
    expect(page.locator("#step-label")).to_contain_text("path 1 of 5: cost 2")
    expect(page.locator(".across").first).to_be_attached()


def test_a_fault_of_the_server_is_not_told_as_silence(page):
    page.route("**/api/solve", lambda route: route.fulfill(status=500, body="Server Error"))
    page.goto("/#start=8,1&goals=1,8")
    says(page, "a fault of its own")


def test_the_offered_command_gives_a_route_that_cannot_be_counted(page, cli, tmp_path):
    page.goto("/#piece=wazir&start=1,1&goals=1,4&all=true&costs=1,2,0;1,3,0")
    expect(page.locator("#reason")).to_contain_text("cannot be counted")
    with page.expect_download() as download:
        page.click("#download")
    (found,) = cli.json(f"solve {download.value.path()}")
    assert (found["status"], found["cost"]) == ("found", 1)


def test_a_piece_that_is_junk_is_told_before_the_ends_are_placed(page):
    page.goto("/#piece=junk")
    says(page, "Unknown piece")


def test_a_closed_route_has_no_goal(page):
    page.goto("/#mode=longest&piece=steps(0,1)&start=1,1")
    page.get_by_role("radio", name="Goal").check()
    page.check("#closed")
    says(page, "No cycle")
    expect(page.get_by_role("radio", name="Goal")).to_be_hidden()
    expect(page.locator("#reason")).not_to_contain_text("goal")


def test_the_herd_says_what_saved_means(page):
    page.goto("/#mode=herd&rows=5&cols=5&turns=5&shepherd=3,3&sheep=2,2&wolves=5,5")
    expect(page.locator("#reason")).to_contain_text("saved if no wolf has eaten it")
