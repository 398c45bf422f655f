"""Boards of clues on the page."""

import pytest
from page_actions import click, paste, says
from playwright.sync_api import expect

pytestmark = pytest.mark.slow
HIDATO = "1 . 3\n. . .\n. 9 .\n"
CLUES = "/#mode=tour&piece=king&rows=4&cols=4&clues=1,1,1;2,2,5;4,4,16"


@pytest.mark.parametrize("before", ["", "mode=tour&closed=true", "piece=wazir", "start=2,2"])
def test_a_hidato_is_solved_whatever_was_asked_before(page, before):
    page.goto(f"/#{before}")
    paste(page, HIDATO, "#clues-use")
    says(page, "8 moves")
    expect(page.locator("#piece")).to_have_value("king")


@pytest.mark.parametrize(
    ("address", "cause", "remedy"),
    [
        (f"{CLUES}&closed=true", "need not close", "Untick Closed"),
        (CLUES.replace("king", "knight"), "for the king", "Use the king"),
        (CLUES.replace("1,1,1;", "1,1,2;") + "&start=4,1", "another start", "Remove the start"),
    ],
)
def test_the_true_cause_of_no_tour_is_offered(page, address, cause, remedy):
    page.goto(address)
    says(page, "No tour")
    expect(page.locator("#notice")).to_contain_text(cause)
    page.get_by_role("button", name=remedy).click()
    says(page, "15 moves")


def test_clue_1_is_the_start_wherever_the_piece_was(page):
    page.goto(f"{CLUES}&start=3,3")
    says(page, "15 moves")


def test_the_piece_tool_leaves_the_clues(page):
    page.goto(CLUES)
    says(page, "15 moves")
    page.get_by_role("radio", name="Piece", exact=True).check()
    click(page, (3, 2))
    expect(page.locator("#notice")).to_contain_text("Clue 1 is the start")
    expect(page.locator("#overlay .clue")).to_have_count(3)


def test_ones_own_route_begins_at_clue_1(page):
    page.goto(CLUES)
    page.get_by_label("My route").check()
    click(page, (1, 2))
    says(page, "Legal so far")
    expect(page.locator("#own")).to_have_value("a4 b4")
