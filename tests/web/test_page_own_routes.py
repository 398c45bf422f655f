"""The page checks a route that is clicked or pasted."""

import re

import pytest
from page_actions import at, click, says
from playwright.sync_api import expect

pytestmark = pytest.mark.slow


def follow(page, address, route):
    page.goto(f"/#{address}")
    page.get_by_label("My route").check()
    click(page, *map(at, route.split()))


def is_the_bad_step(page, name):
    square = page.locator("#square-{}-{}".format(*at(name)))
    expect(square).to_have_attribute("aria-label", re.compile("first bad step"))


def test_ones_own_route_is_checked(page):
    page.goto("/#start=8,1&goals=4,3")
    page.get_by_label("My route").check()
    click(page, (6, 2))
    says(page, "Legal so far")
    click(page, (4, 3))
    says(page, "Your answer is right")
    page.fill("#own", "a1 c2 c3")
    expect(page.locator("#reason")).to_contain_text("from c2 to c3")
    expect(page.locator("#square-6-3")).to_have_attribute(
        "aria-label", re.compile("first bad step")
    )
    page.fill("#own", "a1 c2 d4 e6 c5")
    says(page, "not the best")


@pytest.mark.parametrize(
    ("address", "route"),
    [
        ("mode=tour&closed=true", "a1 b3 a1"),
        ("mode=tour", "a1 b3 c5 b3"),
        ("mode=tour", "a1 b3 b3"),
        ("mode=tour&closed=true", "a1 a1"),
        ("mode=reach&k=6&within=true&start=8,1&goals=1,8", "b3 a1 b3 a1 b3 a1 b3"),
    ],
)
def test_a_route_is_wrong_at_the_click_that_spoils_it(page, address, route):
    page.goto(f"/#{address}")
    page.get_by_label("My route").check()
    *earlier, last = [(9 - int(rank), "abcdefgh".index(file) + 1) for file, rank in route.split()]
    click(page, *earlier[:5])
    says(page, "Legal so far")
    click(page, *earlier[5:], last)
    says(page, "Your answer is wrong")


def test_a_pasted_tour_is_checked_without_counting_and_a_typo_is_marked(page, cli):
    (found,) = cli.json("tour --board 8")
    numbers = {tuple(square): str(step) for step, square in enumerate(found["path"], 1)}

    def drawn():
        return "\n".join(" ".join(numbers[r, c] for c in range(1, 9)) for r in range(1, 9))

    page.goto("/#mode=tour&count=true")
    page.click("#own-panel summary")
    page.fill("#own", drawn())
    says(page, "Your answer is right")
    numbers[tuple(found["path"][29])] = "9"
    page.fill("#own", drawn())
    says(page, "Your answer is wrong")
    marked = page.locator(".marked").evaluate_all("all => all.map(x => x.id)")
    assert set(marked) == {"square-{}-{}".format(*found["path"][step]) for step in (8, 29)}
    expect(page.locator("#key")).not_to_contain_text("bad step")


def test_a_cycle_is_not_blamed_for_a_move_that_nobody_made(page):
    follow(page, "mode=longest&closed=true", "a1 b3 d4")
    expect(page.locator("#reason")).to_contain_text("no move leads from d4 back to a1")
    says(page, "Legal so far")
    click(page, at("a1"))
    expect(page.locator("#reason")).to_contain_text("from d4 to a1, is illegal")


def test_a_square_that_is_clicked_twice_is_a_bad_step(page):
    follow(page, "mode=reach&k=2&start=8,1&goals=5,4", "b3 b3 d4")
    expect(page.locator("#reason")).to_contain_text("both of its ends")
    says(page, "Your answer is wrong")
    is_the_bad_step(page, "b3")


@pytest.mark.parametrize(("meant", "typed"), [(56, "65"), (1, "65"), (30, "0"), (12, "l2")])
def test_the_mistyped_square_of_a_numbered_tour_is_marked(page, cli, meant, typed):
    path = cli.json("tour --board 8 --closed")[0]["path"]
    numbers = {tuple(square): str(step) for step, square in enumerate(path, 1)}
    numbers[tuple(path[meant - 1])] = typed
    page.goto("/#mode=tour")
    page.click("#own-panel summary")
    page.fill("#own", "\n".join(" ".join(numbers[r, c] for c in range(1, 9)) for r in range(1, 9)))
    says(page, "Your answer is wrong")
    expect(page.locator(".marked")).to_have_id("square-{}-{}".format(*path[meant - 1]))


def test_the_mark_stays_where_a_path_left_its_goal(page):
    follow(page, "mode=longest&start=8,1&goals=6,2", "b3 d4 f5 h6")
    expect(page.locator("#reason")).to_contain_text("goes on past its end, b3")
    is_the_bad_step(page, "d4")


@pytest.mark.parametrize("route", ["a1 b3 a1", "a1 a1"])
def test_a_repeat_in_a_short_cycle_is_marked(page, route):
    follow(page, "mode=longest&closed=true", route)
    says(page, "Your answer is wrong")
    is_the_bad_step(page, "a1")


def test_a_longest_path_that_can_go_on_gives_nothing_away(page):
    follow(page, "mode=longest", "a1 b3")
    says(page, "Legal so far")
    expect(page.locator("#key .key-better")).to_have_count(0)
