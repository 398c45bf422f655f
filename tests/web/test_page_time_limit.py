"""The page, when a backend runs out of time."""

import pytest
from page_actions import says
from playwright.sync_api import expect

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def server_flags():
    return "--time-limit 4"


def test_a_slow_backend_costs_the_herd_only_its_own_answer(page):
    page.get_by_label("Herd", exact=True).check()
    page.get_by_label("Wolf").check()
    says(page, "A click now places a wolf. To place the shepherd, choose Shepherd.")
    page.goto("/#mode=herd&rows=4&cols=9&turns=3&shepherd=1,1&sheep=1,3&wolves=4,9")
    says(page, "1 of 1 sheep saved")
    page.get_by_role("button", name="Compare").click()
    expect(page.locator("#agreement")).to_contain_text(
        "dawdler had no answer within the limit of 4 s"
    )
    says(page, "1 of 1 sheep saved")
    page.fill("#step", "3")
    spots = page.locator("#overlay .shepherd, #overlay .sheep").evaluate_all(
        "all => all.map(x => x.getAttribute('cx'))"
    )
    assert len(set(spots)) == 2


def test_a_board_too_wide_to_count_still_gets_its_tour(page):
    held = []
    page.route("**/api/solve", lambda route: held.append(route))
    page.goto("/#mode=tour&rows=14&cols=14&count=true")
    says(page, "195 moves; counting")
    expect(page.locator("#reason")).to_contain_text("cannot count")
    held.pop().continue_()
    says(page, "195 moves; cannot count the tours")
    expect(page.locator("#overlay .step")).to_have_count(194)


def test_a_backend_that_times_out_is_told_apart_from_one_that_disagrees(page):
    page.goto("/#mode=tour&rows=40&cols=40&closed=true&backend=backtrack:plain")
    says(page, "Out of time")
    expect(page.locator("#reason")).to_contain_text("does not mean that there is none")
    expect(page.locator("#command")).to_contain_text("--time-limit 4")
