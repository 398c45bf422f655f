"""Painting, pasting, resizing and undoing on the page."""

import pytest
from page_actions import choose, click, paste, says
from playwright.sync_api import expect

pytestmark = pytest.mark.slow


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


def test_a_bad_size_or_address_gets_a_message(page):
    click(page, (1, 1), (2, 3))
    says(page, "1 move")
    page.fill("#rows", "101")
    says(page, "Rows: Use a whole number")
    expect(page.locator("#overlay .step")).to_have_count(0)
    expect(page.locator("#rows-error")).to_contain_text("from 4 to 100")
    expect(page.locator("[role=gridcell]")).to_have_count(64)
    page.goto("/#start=9,9")
    says(page, "bad value for start")
    page.goto("/#walls=AAAA____AAA%3D")
    says(page, "bad value for walls")
    page.goto("/#start=1,1&goals=2,2&piece=<img src=x>")
    says(page, "Unknown piece '<img src=x>'")


def test_a_size_loses_nothing_and_a1_stays(page):
    page.goto("/#start=8,1&goals=1,8&walls=AAAAAAgAAAA%3D")
    says(page, "6 moves")
    page.fill("#rows", "4")
    expect(page.locator("#notice")).to_contain_text("1 thing beyond the edge")
    page.locator("#rows").select_text()
    page.locator("#rows").press_sequentially("12", delay=700)
    says(page, "6 moves")
    expect(page.locator("#command")).to_contain_text(
        "--board 12x8 --piece knight --from a1 --to h8 --wall d4"
    )
    expect(page.locator("#ranks span").last).to_have_text("1")
    expect(page.locator("#files span").first).to_have_text("a")
    page.locator("#cols").select_text()
    page.keyboard.type("10")
    click(page, (10, 2))
    expect(page.locator("#command")).to_contain_text(
        "--board 12x10 --piece knight --from a1 --to b3"
    )
    for _ in range(2):
        page.get_by_role("button", name="Undo").click()
        page.wait_for_timeout(200)
    expect(page.locator("#cols")).to_have_value("8")


def test_a_pasted_map_painted_costs_and_wrapping(page):
    page.select_option("#piece", "wazir")
    page.click("#map-panel summary")
    page.fill("#map", "S,0,1,0\n1,0,1,0\n0,0,0,F\n")
    page.click("#map-use")
    expect(page.locator("#map-error")).to_contain_text("0 and 1 could go either way")
    expect(page.locator("#map-error")).not_to_contain_text("--")
    page.fill("#legend", "--legend wall=1 goal=F")
    page.click("#map-use")
    says(page, "5 moves")
    page.get_by_label("Cost", exact=True).check()
    click(page, (2, 2))
    says(page, "Cost 9, 5 moves")
    page.select_option("#wrap", "cols")
    page.reload()
    says(page, "Cost 3, 3 moves")


def test_undo_takes_back_a_refused_size_and_nothing_more(page):
    page.get_by_label("Wall", exact=True).check()
    click(page, (2, 2), (3, 3))
    page.fill("#rows", "200")
    page.keyboard.press("Control+z")
    expect(page.locator("#rows")).to_have_value("8")
    says(page, "place the piece")
    expect(page.locator(".wall")).to_have_count(2)


def test_every_edit_is_undone_and_the_page_stays(page):
    page.get_by_label("Wall", exact=True).check()
    for index in range(55):
        page.dispatch_event(f"#square-{index // 8 + 1}-{index % 8 + 1}", "click")
    expect(page.locator(".wall")).to_have_count(55)
    page.keyboard.down("Control")
    for _ in range(120):
        page.keyboard.down("z")
    page.keyboard.up("Control")
    expect(page.locator(".wall")).to_have_count(0)
    expect(page.locator("#undo")).to_be_disabled()
    page.get_by_role("button", name="Redo").click()
    expect(page.locator(".wall")).to_have_count(1)


def test_a_drag_during_a_herds_game_edits_nothing(page):
    page.goto("/#mode=herd&rows=5&cols=5&turns=5&shepherd=3,3&sheep=2,2;4,4;5,5&wolves=1,1;5,1")
    says(page, "2 of 3 sheep saved")
    page.get_by_label("Wall", exact=True).check()
    page.fill("#step", "3")
    address = page.url
    page.drag_and_drop("#square-2-1", "#square-2-5")
    expect(page.locator("#step-label")).to_contain_text("turn 0 of 5: 3 sheep")
    expect(page.locator(".wall")).to_have_count(0)
    assert page.url == address


def test_the_herd_takes_its_own_field(page):
    page.goto("/#mode=herd&rows=5&cols=6&turns=5&shepherd=3,3&sheep=2,2;4,4;5,5&wolves=1,1;5,1")
    says(page, "of 3 sheep saved")
    address = page.url
    with page.expect_download() as download:
        page.click("#download")
    page.get_by_role("button", name="Clear").click()
    paste(page, download.value.path().read_text())
    says(page, "of 3 sheep saved")
    assert page.url == address


def test_a_pasted_maze_is_walked(page):
    paste(page, "S#..G\n.#.##\n.#...\n.....\n")
    choose(page, "The wazir")
    says(page, "10 moves")
    page.select_option("#piece", "knight")
    expect(page.locator("#reason")).to_contain_text("This piece jumps")


def test_a_readers_questions_and_notes_are_buttons(page):
    paste(page, "S 0 1\n1 0 1\n1 0 G\n")
    choose(page, "1 is wall")
    choose(page, "The wazir")
    says(page, "4 moves")
    paste(page, "my maze\nS....#.\n.#.....\n......G\n")
    expect(page.locator("#notice")).to_contain_text("Line 1")
    expect(page.locator("#notice button")).to_have_count(1)
    page.click("#own-panel summary")
    for route, place, words in (
        ("0,0 0,1", "#reason", "starts on"),
        ("1,1 2,1 3,1 4,1 4,2 5,2 6,2 7,2 7,3", "#reason", "swapped"),
    ):
        page.fill("#own", route)
        expect(page.locator(place)).to_contain_text(words)
        assert "--" not in page.inner_text("#stage")


def test_a_cost_is_erased_by_a_second_click_or_by_the_eraser(page):
    page.get_by_label("Cost", exact=True).check()
    click(page, (2, 2), (3, 3), (4, 4), (2, 2))
    expect(page.locator(".priced")).to_have_count(2)
    page.get_by_label("Erase").check()
    click(page, (3, 3))
    expect(page.locator(".priced")).to_have_count(1)


@pytest.mark.parametrize("leaves_the_field", [True, False])
def test_undo_returns_to_the_last_piece_that_worked(page, leaves_the_field):
    page.goto("/#start=8,1&goals=4,4")
    page.select_option("#piece", "")
    page.locator("#custom").select_text()
    page.keyboard.type("3,4")
    expect(page.locator("#status")).to_have_text("1 move")
    page.keyboard.type("junk")
    says(page, "junk")
    if leaves_the_field:
        page.keyboard.press("Tab")
    page.keyboard.press("Control+z")
    expect(page.locator("#custom")).to_have_value("3,4")
    expect(page.locator("#status")).to_have_text("1 move")


@pytest.mark.parametrize("floor", ". ")
@pytest.mark.parametrize("first_indent", ["", "    "])
def test_an_indent_can_be_removed(page, floor, first_indent):
    rows = ["#####", "#S..#", "#.#.#", "#..G#", "#####"]
    paste(page, first_indent + "\n    ".join(rows).replace(".", floor))
    if floor == " " or not first_indent:
        question = page.locator("#map-error").get_by_role("button", name="an indent to remove")
        expect(question).to_be_in_viewport()
        question.click()
    choose(page, "The wazir")
    says(page, "4 moves")
    expect(page.locator("[role=gridcell]")).to_have_count(25)


@pytest.mark.parametrize(
    ("text", "answers", "squares", "moves"),
    [
        ("S#G \n ## \n    \n    \n", ["It is a row"], 16, 8),
        ("  S#G \n   ## \n      \n", ["It is a row", "an indent to remove"], 12, 8),
        ("S#G\n   \n", ["It is a row"], 6, 4),
        ("S # \n      # \n    #  G\n", ["an indent to remove"], 12, 5),
        ("#####\n\t#S..#\n\t#..G#\n\t#####\n", ["an indent to remove"], 20, 3),
    ],
)
def test_each_doubt_about_spaces_is_asked_in_its_turn(page, text, answers, squares, moves):
    paste(page, text)
    for words in [*answers, "The wazir"]:
        choose(page, words)
    says(page, f"{moves} moves")
    expect(page.locator("[role=gridcell]")).to_have_count(squares)


@pytest.mark.parametrize(("tool", "field"), [("Cost", "#brush"), ("Clue", "#clue")])
def test_a_refused_number_paints_nothing(page, tool, field):
    page.goto("/#mode=tour")
    page.get_by_label(tool, exact=True).check()
    page.fill(field, "99999")
    click(page, (3, 3))
    expect(page.locator(f"{field}-error")).to_contain_text("whole number")
    expect(page.locator("#undo")).to_be_enabled()
    expect(page.locator(".priced, #overlay .clue")).to_have_count(0)


def test_a_legend_may_have_spaces(page):
    page.evaluate("() => document.getElementById('map-panel').open = true")
    page.fill("#legend", "wall = 1 goal =F")
    paste(page, "S01\n101\n10F\n")
    choose(page, "The wazir")
    says(page, "4 moves")
