"""The page answers, compares, and gives the command that does the same."""

import json
import shlex
from random import Random

import pytest
from page_actions import at, click, paste, says
from playwright.sync_api import expect

pytestmark = pytest.mark.slow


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
        assert (result["status"], count) == (shown["status"], shown["count"])
        another_won_the_race = not chosen and result["backend"] != shown["backend"]
        if not another_won_the_race:
            assert (result["backend"], result["path"]) == (shown["backend"], shown["path"])


def test_paths_round_a_free_cycle_are_shown_though_not_counted(page):
    page.goto("/#piece=wazir&rows=4&cols=4&start=1,1&goals=1,4&costs=1,2,0;1,3,0&all=true")
    says(page, "Cost 1, 3 moves")
    expect(page.locator("#reason")).to_contain_text("cannot be counted: cheapest routes can go")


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
