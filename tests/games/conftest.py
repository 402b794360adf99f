"""One Chromium for all of the games' tests, and a bare page in it with no kernel."""

import pytest
from playwright.sync_api import sync_playwright

from support.bare_page import SEEDED, html
from support.players import CHROMIUM


@pytest.fixture(scope="package")
def tab():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM)
        yield browser.new_page(viewport={"width": 360, "height": 740}, reduced_motion="reduce", offline=True)


@pytest.fixture
def show(tab):
    """Put games on a phone's page. They must raise no error, and leave the page no wider."""
    errors = []

    def record(error):
        errors.append(error)

    tab.on("pageerror", record)

    def show(*games, style=""):
        tab.mouse.move(0, 0)  # or it would hover over whatever now lies under its last click
        tab.set_content(
            f"<!doctype html><body style='{style}'><script>{{{SEEDED}}}</script>{''.join(map(html, games))}"
        )
        return tab.locator(".halving-game")

    yield show
    tab.remove_listener("pageerror", record)
    assert errors == [] and tab.evaluate("document.documentElement.scrollWidth") <= 360
