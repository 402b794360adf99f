"""What the site adds to the book: the figures' large view and dark style, the drawers, and the duel's own page."""

import re

import pytest
from playwright.sync_api import expect

from games.test_game_controls import FAULTS
from support.bare_page import SEEDED
from support.players import needs_browser, play_face, status
from support.site_pages import CHAPTERS, PHONE, SITE, browser, opened  # noqa: F401

# ruff: noqa: F811
pytestmark = [pytest.mark.site, needs_browser]

FOCUSED = """() => {
    const { left, right } = document.activeElement.getBoundingClientRect();
    return right <= 0 || left >= innerWidth ? "out of sight" : document.activeElement.id || document.activeElement.text;
}"""


@pytest.mark.parametrize("name", ["tree_optimal", "face_cards"])
def test_a_tap_gives_a_figure_that_can_be_read_and_scrolled(browser, name):
    svg = (SITE / f"figures/{name}.svg").read_text("utf-8")
    points_wide = float(re.search(r'width="([\d.]+)pt"', svg)[1])
    smallest = 100 * min(map(float, re.findall(r"scale\((0\.\d+) -\1\)", svg)))  # letters are drawn at 100 pt
    with opened(browser, "gallery.html", **PHONE) as page:
        page.locator(f"#{name} img:visible").tap()
        place, large = page.evaluate("scrollY"), page.locator("dialog img:visible")
        assert smallest * large.bounding_box()["width"] / points_wide >= 12
        assert large.bounding_box()["x"] == 0 <= large.bounding_box()["y"]  # the title and the axis are in sight
        expect(page.get_by_text("Swipe for the rest: sideways")).to_be_in_viewport()
        page.mouse.move(200, 300)
        page.mouse.wheel(2000, 2000)
        page.wait_for_function("image => image.getBoundingClientRect().right < 391", arg=large.element_handle())
        page.get_by_role("button", name="Close").tap()
        expect(page.locator("dialog")).to_have_count(0)
        assert page.evaluate("scrollY") == place


def test_the_keyboard_opens_and_closes_a_figure(browser):
    with opened(browser, CHAPTERS["01"]) as page:
        link = page.locator("#capacity_nested a.enlarge")
        link.press("Enter")
        expect(page.locator("dialog img:visible")).to_be_in_viewport(ratio=1)
        expect(page.locator("dialog p")).to_have_count(0)  # there is nothing to scroll to
        page.keyboard.press("Escape")
        expect(page.locator("dialog")).to_have_count(0)
        expect(link).to_be_focused()


@pytest.mark.parametrize("width, drawers", [(390, ["navigation", "toc"]), (1100, ["toc"])])
def test_tab_skips_a_closed_drawer_and_can_open_it(browser, width, drawers):
    with opened(browser, "docs/install.html", viewport={"width": width, "height": 800}) as page:
        stops = []
        while "Back to top" not in stops[-2:-1] and len(stops) < 100:  # to one past the last link of the page
            page.keyboard.press("Tab")
            stops.append(page.evaluate(FOCUSED))
        assert "out of sight" not in stops and stops[: len(drawers)] == [f"__{name}" for name in drawers]
        for name in drawers:
            link = page.locator(".toc-tree a" if name == "toc" else ".sidebar-tree a").last
            page.locator(f"#__{name}").press("Space")
            link.focus()
            expect(link).to_be_focused()
            expect(link).to_be_in_viewport()
            page.locator(f"#__{name}").press("Space")


@pytest.mark.parametrize("system", ["light", "dark"])
def test_figures_and_games_follow_the_theme_and_print_light(browser, system):
    with opened(browser, CHAPTERS["02"], color_scheme=system) as page:

        def look():
            address = page.locator("#riddle_ecdf img:visible").get_attribute("src")
            background = re.search(r"fill: #(\w\w)", (SITE / "notebooks" / address).read_text("utf-8"))[1]
            return "dark" if int(background, 16) < 128 else "light"

        assert look() == system
        for _ in range(2):
            page.locator(".theme-toggle:visible").click()
            theme = page.locator("body").get_attribute("data-theme")
            assert look() == theme
            expect(page.locator(".halving-game input").first).to_have_css("color-scheme", theme)
            page.emulate_media(media="print")
            assert look() == "light"
            page.emulate_media(media="screen")


def test_the_ways_to_the_duel(browser):
    with opened(browser, "index.html", **PHONE) as page:
        expect(page.locator("article a[href='play.html']").first).to_be_in_viewport()
        expect(page.locator(".sidebar-tree a[href='play.html']")).to_have_count(1)
        game = page.locator(".halving-game")
        play_face(game)
        expect(status(game).get_by_role("link")).to_be_in_viewport()
        status(game).get_by_role("link").tap()
        expect(page.locator("[data-game=duel] [role=status]").first).to_be_visible()
        expect(page.locator("article :is(pre, code)")).to_have_count(0)
        page.locator("html").evaluate("root => root.classList.add('show-back-to-top')")  # as scrolling up does
        expect(page.locator(".back-to-top")).to_be_hidden()
    assert 'href="../play.html"' in (SITE / CHAPTERS["06"]).read_text("utf-8").partition("<article")[2]


@pytest.mark.parametrize("rules", ["guess", "narrow"])
def test_a_whole_turn_of_the_duel_fits_a_phone(browser, rules):
    with opened(browser, "play.html", reduced_motion="reduce", **PHONE) as page:
        page.add_script_tag(content=SEEDED)
        page.get_by_label("Rules").select_option(rules)
        assert page.locator(".halving-game").evaluate(FAULTS, 4) == []
