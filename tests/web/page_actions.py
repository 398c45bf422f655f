"""What the tests do on the page, and what they look for."""

from playwright.sync_api import expect


def says(page, words):
    expect(page.locator("#status")).to_contain_text(words)


def click(page, *squares):
    for row, col in squares:
        page.click(f"#square-{row}-{col}")


def at(name):
    return 9 - int(name[1]), "abcdefgh".index(name[0]) + 1


def paste(page, text, button="#map-use"):
    page.evaluate("() => document.getElementById('map-panel').open = true")
    page.fill("#map", text)
    page.click(button)


def choose(page, words):
    """Answer the question that a pasted text raised."""
    page.locator("#map-error").get_by_role("button", name=words).click()
