"""Fixtures that put games on a bare page with no kernel, in Chromium."""

from functools import cache

import pytest
from playwright.sync_api import sync_playwright

from halving import widgets
from support.players import CHROMIUM

duel_game = cache(widgets.duel_game)
SEEDED = "let seed = 1; Math.random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;"


def html(game):
    return game._repr_mimebundle_()["text/html"]


@pytest.fixture(scope="module")
def tab():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM)
        yield browser.new_page(viewport={"width": 360, "height": 740}, reduced_motion="reduce", offline=True)


@pytest.fixture
def show(tab):
    """Put games on a phone's page. They must raise no error, and leave the page no wider."""
    errors = []
    tab.on("pageerror", lambda error: errors.append(error))

    def show(*games, style=""):
        tab.mouse.move(0, 0)  # or it would hover over whatever now lies under its last click
        tab.set_content(
            f"<!doctype html><body style='{style}'><script>{{{SEEDED}}}</script>{''.join(map(html, games))}"
        )
        return tab.locator(".halving-game")

    yield show
    assert errors == [] and tab.evaluate("document.documentElement.scrollWidth") <= 360
