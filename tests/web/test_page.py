"""The page, clicked in Chromium."""

import json
import os
import re
import shlex
from random import Random

import pytest
from playwright.sync_api import expect, sync_playwright
from support import ROOT, register, serving, tool

QUIET = "background-networking", "component-update", "sync", "quic"
DESKTOP = {"width": 1280, "height": 720}
expect.set_options(timeout=30_000)

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    path, flags = tool("chromium"), [f"--disable-{name}" for name in QUIET]
    folder = tmp_path_factory.mktemp("serve")
    site = register(folder / "site", {"liar": "faulty:Liar", "dawdler": "faulty:Dawdler"})
    paths = os.pathsep.join([str(site), str(ROOT / "tests")])
    with (
        serving(folder, "--time-limit 4", PYTHONPATH=paths) as server,
        sync_playwright() as playwright,
    ):
        chromium = playwright.chromium.launch(executable_path=path, args=flags)
        yield chromium, server.address
        chromium.close()


@pytest.fixture(scope="module")
def tab(browser):
    """One tab serves all tests, as a new one takes a second to open. The page stores nothing."""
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
    expect(page.locator("#agreement")).to_have_text("2 independent backends agree.")
    expect(page.locator("#comparison tbody tr")).to_have_count(2)

    assert "3 moves, count 2" in cli("", *shlex.split(page.inner_text("#command"))[1:]).stdout
    with page.expect_download() as download:
        page.click("#download")
    assert json.loads(download.value.path().read_text())["board"]["walls"] == [[2, 2]]
    page.get_by_role("button", name="Clear").click()
    says(page, "place the piece")
    expect(page.locator(".wall")).to_have_count(0)
    page.keyboard.press("Control+z")
    says(page, "3 moves, 2 shortest paths")
    page.get_by_role("button", name="Undo").click()
    expect(page.locator("#status")).to_have_text("3 moves")
    page.get_by_role("button", name="Retry").click()
    expect(page.locator("#status")).to_have_text("3 moves")
    page.get_by_role("button", name="Redo").click()
    says(page, "3 moves, 2 shortest paths")
    page.reload()
    says(page, "3 moves, 2 shortest paths")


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
    expect(page.locator("#overlay .step")).to_have_count(57)
    page.get_by_role("button", name="Play").click()
    expect(page.locator("#overlay .step")).to_have_count(62)


def test_the_herd_plays(page):
    page.goto("/#mode=herd&rows=5&cols=5&turns=5&shepherd=3,3&sheep=2,2;4,4;5,5&wolves=1,1;5,1")
    says(page, "2 of 3 sheep saved")
    page.get_by_role("button", name="Play").click()
    expect(page.locator("#overlay .wolf")).to_have_count(0)
    expect(page.locator("#step-label")).to_contain_text("turn 5 of 5: 2 sheep, 0 wolves")
    expect(page.locator("#key")).to_contain_text("shepherd")
    address = page.url
    click(page, (1, 3))
    expect(page.locator("#notice")).to_contain_text("turn 0 again")
    assert page.url == address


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


def test_reasons_are_in_a_players_words(page):
    page.goto("/#piece=bishop&start=8,1&goals=8,2")
    expect(page.locator("#reason")).to_contain_text("can reach only the pink squares")
    expect(page.locator("#key")).to_contain_text("pink: all that the piece can reach")
    expect(page.locator("#formal-reason")).to_be_hidden()
    page.click("#formal summary")
    expect(page.locator("#formal-reason")).to_contain_text("No move leaves a set of 32 squares")
    page.goto("/#mode=reach&start=8,1&goals=6,2&k=3")
    says(page, "3 moves")
    assert page.locator("#overlay text").all_text_contents() == ["0", "2", "1", "3"]


def test_the_list_has_only_backends_that_can(page):
    def offered():
        return page.locator("#backend option").all_text_contents()

    page.goto("/#start=8,1&goals=1,8&all=true&backend=sat")
    says(page, "108 shortest paths")
    expect(page.locator("#notice")).to_contain_text("sat cannot do this")
    assert "bfs" in offered() and not {"sat", "cpsat", "backtrack", "formula"} & {*offered()}
    expect(page.locator("#command")).to_contain_text("--all --limit 200")
    page.goto("/#mode=tour&rows=5&cols=6&closed=true&count=true")
    says(page, "8 tours")
    assert "frontier" in offered() and not {"bfs", "warnsdorff"} & {*offered()}


def test_a_backend_that_lies_is_shown_up(page):
    page.goto("/#rows=7&cols=7&start=7,1&goals=1,7")
    says(page, "4 moves")
    page.get_by_role("button", name="Compare").click()
    says(page, "The backends disagree; the checked answer is 4 moves")
    expect(page.locator("#agreement.bad")).to_contain_text("liar: it says none")
    expect(page.locator("#comparison tr.bad")).to_contain_text("liar")


def test_one_voice_is_not_green(page):
    page.goto("/#mode=tour&rows=6&cols=6&closed=true&piece=0,0")
    says(page, "No tour")
    page.route(
        "**/api/solve",
        lambda route: route.continue_(post_data=route.request.post_data.replace('"all"', '"sat"')),
    )
    page.get_by_role("button", name="Compare").click()
    expect(page.locator("#agreement.doubtful")).to_contain_text("nothing was cross-checked")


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


def paste(page, text, button="#map-use"):
    page.evaluate("() => document.getElementById('map-panel').open = true")
    page.fill("#map", text)
    page.click(button)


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


def test_a_board_too_wide_to_count_still_gets_its_tour(page):
    page.goto("/#mode=tour&rows=14&cols=14&count=true")
    says(page, "195 moves; counting")
    expect(page.locator("#reason")).to_contain_text("cannot count")
    says(page, "195 moves; cannot count the tours")
    expect(page.locator("#overlay .step")).to_have_count(194)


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
    says(page, "10 moves")
    page.get_by_role("button", name="Use the knight").click()
    expect(page.locator("#reason")).to_contain_text("This piece jumps")


def test_a_readers_questions_and_notes_are_buttons(page):
    paste(page, "S 0 1\n1 0 1\n1 0 G\n")
    page.locator("#map-error").get_by_role("button", name="1 is wall").click()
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


def test_a_cost_is_erased_by_a_second_click_or_by_the_eraser(page):
    page.get_by_label("Cost", exact=True).check()
    click(page, (2, 2), (3, 3), (4, 4), (2, 2))
    expect(page.locator(".priced")).to_have_count(2)
    page.get_by_label("Erase").check()
    click(page, (3, 3))
    expect(page.locator(".priced")).to_have_count(1)


@pytest.mark.parametrize(
    ("address", "point"),
    [
        ("mode=tour&rows=5&cols=5&start=1,2", "must begin and end on dark squares"),
        ("mode=tour&rows=5&cols=5&closed=true", "12 light squares and 13 dark ones"),
        ("mode=reach&k=5&start=8,1&goals=1,8", "must be even, and 5 is odd"),
        ("mode=reach&k=4&start=8,1&goals=1,8", "even number of moves has 6"),
    ],
)
def test_the_reason_gives_the_point(page, address, point):
    page.goto(f"/#{address}")
    expect(page.locator("#reason")).to_contain_text(point)
    assert "dark" in page.get_attribute("[title^='a1 ']", "class")


def test_clues_the_cheapest_tour_and_the_longest_path(page, cli):
    def command():
        with page.expect_download() as download:
            page.click("#download")
        download.value.save_as(cli.folder / "case.json")
        return cli("", *shlex.split(page.inner_text("#command"))[1:]).stdout

    page.goto("/#mode=tour&piece=wazir&count=true")
    paste(page, "1 . 9\n. . .\n3 . 5\n", "#clues-use")
    says(page, "8 moves, 1 tour")
    assert "unique" in command()
    page.get_by_label("Clue", exact=True).check()
    page.fill("#clue", "2")
    click(page, (1, 2))
    says(page, "No tour")
    page.goto("/#mode=tour&piece=king&rows=4&cols=4")
    page.get_by_label("Cost", exact=True).check()
    click(page, (2, 2), (3, 3))
    says(page, "Cost 19, 15 moves")
    expect(page.locator("#reason")).to_contain_text("No cheaper route exists")
    assert "cost 19" in command()
    page.goto("/#mode=longest&piece=wazir&rows=4&cols=4&start=1,1&goals=4,4")
    says(page, "14 moves")
    assert "14 moves" in command()


@pytest.mark.parametrize("seed", range(12))
def test_the_page_its_command_and_its_case_file_agree(page, cli, seed):
    rng, mode = Random(seed), ("path", "reach", "tour")[seed % 3]
    ends = [f"{rng.randint(1, 4)},{rng.randint(1, 4)}" for _ in range(3)]
    state = {
        "mode": mode, "rows": 4, "cols": 4, "start": ends[0], "goals": ";".join(ends[1:]),
        "piece": rng.choice(("knight", "wazir", "mao", "roller", "steps(1,0 0,1)")),
        "backend": rng.choice(("", "sat", "bfs", "networkx", "backtrack")),
        "wrap": rng.choice(("", "", "rows")), "k": rng.randint(0, 5),
        **{flag: rng.choice(("true", "false")) for flag in ("all", "within", "closed", "count")},
        **({"costs": "2,2,7;3,1,4"} if seed % 2 else {}),
    }  # fmt: skip
    with page.expect_response("**/api/solve") as response:
        page.goto("/#" + "&".join(f"{key}={value}" for key, value in state.items()))
    shown = response.value.json()["best"]
    with page.expect_download() as download:
        page.click("#download")
    download.value.save_as(cli.folder / "case.json")
    words = shlex.split(page.inner_text("#command"))[1:]
    chosen = words[words.index("--backend") :] if "--backend" in words else []
    for line in (words, ["solve", "case.json", *chosen]):
        (result,) = map(json.loads, cli("", *line, "--json").stdout.splitlines())
        count = result["count"] if result["count"] is None else str(result["count"])
        assert (result["backend"], result["status"], result["path"], count) == tuple(
            shown[key] for key in ("backend", "status", "path", "count")
        )


def at(name):
    return 9 - int(name[1]), "abcdefgh".index(name[0]) + 1


def follow(page, address, route):
    page.goto(f"/#{address}")
    page.get_by_label("My route").check()
    click(page, *map(at, route.split()))


def is_the_bad_step(page, name):
    square = page.locator("#square-{}-{}".format(*at(name)))
    expect(square).to_have_attribute("aria-label", re.compile("first bad step"))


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


@pytest.mark.parametrize(("meant", "typed"), [(56, "65"), (30, "0"), (12, "l2")])
def test_the_mistyped_square_of_a_numbered_tour_is_marked(page, cli, meant, typed):
    path = cli.json("tour --board 8")[0]["path"]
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
    says(page, "4 moves")
    expect(page.locator("[role=gridcell]")).to_have_count(25)


def test_a_hidato_is_solved_on_a_fresh_page(page):
    paste(page, "1 . 3\n. . .\n. 9 .\n", "#clues-use")
    says(page, "8 moves")
    expect(page.locator("#piece")).to_have_value("king")
    page.get_by_role("button", name="Use the knight").click()
    says(page, "No tour")
    page.get_by_role("button", name="Use the king").click()
    says(page, "8 moves")


def test_the_piece_takes_the_place_of_a_clue(page):
    page.goto("/#mode=tour&piece=king&rows=4&cols=4&clues=1,1,1;2,2,5;4,4,16")
    page.get_by_role("radio", name="Piece", exact=True).check()
    click(page, (2, 2))
    expect(page.locator("#square-2-2")).to_have_attribute("aria-label", re.compile("start step 1"))
    says(page, "15 moves")


def test_paths_round_a_free_cycle_are_shown_though_not_counted(page):
    page.goto("/#piece=wazir&rows=4&cols=4&start=1,1&goals=1,4&costs=1,2,0;1,3,0&all=true")
    says(page, "Cost 1, 3 moves")
    expect(page.locator("#reason")).to_contain_text("cannot be counted: cheapest routes can go")


@pytest.mark.parametrize(("tool", "field"), [("Cost", "#brush"), ("Clue", "#clue")])
def test_a_refused_number_paints_nothing(page, tool, field):
    page.goto("/#mode=tour")
    page.get_by_label(tool, exact=True).check()
    page.fill(field, "99999")
    click(page, (3, 3))
    expect(page.locator(f"{field}-error")).to_contain_text("whole number")
    expect(page.locator("#undo")).to_be_enabled()
    expect(page.locator(".priced, #overlay .clue")).to_have_count(0)


def test_a_longest_path_that_cannot_be_has_a_reason(page):
    page.goto("/#mode=longest&piece=wazir&rows=4&cols=4&start=1,1&goals=4,4&walls=AEg%3D")
    expect(page.locator("#reason")).to_contain_text("no goal is")
    page.get_by_role("button", name="Compare").click()
    expect(page.locator("#agreement.good")).to_contain_text("backends agree")
    page.goto("/#mode=longest&piece=0,0&rows=4&cols=4")
    expect(page.locator("#reason")).to_contain_text("try Compare")
    page.get_by_role("button", name="Compare").click()
    expect(page.locator("#reason")).to_contain_text("backends agree that there is none")


def test_the_command_follows_the_board_without_a_server(page):
    page.goto("/#start=8,1&goals=1,8")
    says(page, "6 moves")
    page.route("**/api/*", lambda route: route.abort())
    click(page, at("b3"))
    says(page, "does not answer")
    expect(page.locator("#command")).to_contain_text("--to b3")
    with page.expect_download() as download:
        page.click("#download")
    assert json.loads(download.value.path().read_text())["goals"] == [[6, 2]]


def test_cancel_by_keyboard_keeps_the_focus(page):
    page.route("**/api/solve", lambda route: None)
    click(page, (1, 1), (8, 8))
    page.get_by_role("button", name="Cancel").press("Enter")
    expect(page.get_by_role("button", name="Retry")).to_be_focused()


def test_a_legend_may_have_spaces(page):
    page.evaluate("() => document.getElementById('map-panel').open = true")
    page.fill("#legend", "wall = 1 goal =F")
    paste(page, "S01\n101\n10F\n")
    says(page, "4 moves")


def test_a_cost_is_drawn_over_a_marker(page):
    page.goto("/#start=8,1&goals=6,2&costs=6,2,999")
    says(page, "Cost 999")
    expect(page.locator("#overlay > :last-child")).to_have_text("999")


def test_bottlenecks_and_several_paths(page, cli):
    page.goto("/#piece=wazir&rows=4&cols=4&start=1,1&goals=1,3&costs=1,2,2")
    says(page, "Cost 3, 2 moves")
    page.select_option("#objective", "minimax")
    says(page, "Cost 1, ")
    expect(page.locator("#reason")).to_contain_text("its dearest move")
    page.goto("/#piece=wazir&rows=4&cols=4&start=1,1&goals=1,3&objective=several&paths=3")
    says(page, "3 paths of length 2 to 4")
    page.get_by_role("button", name="Step forward").click()
    expect(page.locator("#step-label")).to_have_text("path 2 of 3: length 4")
    said = cli("", *shlex.split(page.inner_text("#command"))[1:]).stdout
    assert "3 paths of length 2 to 4" in said


def test_a_backend_that_times_out_is_told_apart_from_one_that_disagrees(page):
    page.goto("/#mode=tour&rows=40&cols=40&closed=true&backend=backtrack:plain")
    says(page, "Out of time")
    expect(page.locator("#reason")).to_contain_text("does not mean that there is none")
    expect(page.locator("#command")).to_contain_text("--time-limit 4")
