"""What the site adds to the book: the search, the figures' large view and dark style, and the duel's own page."""

import re

import pytest
from playwright.sync_api import expect
from test_game_controls import FAULTS, SEEDED

from support.players import needs_browser, play_face, status
from support.site_pages import CHAPTERS, PHONE, SITE, browser, opened  # noqa: F401

# ruff: noqa: F811
pytestmark = [pytest.mark.site, needs_browser]


@pytest.mark.parametrize(
    "query, chapter, words",
    [
        ("17.04", "2. Guess my word", "17.04"),
        ("267,751", "3. Powers of two", "267,751"),
        ("267751", "10. Bits", "267,751"),
        ("113/24", "4. Guess Who", "113"),
        ("Huffman's methods", "10. Bits", "Huffman"),
        ("optimal_tree time_limit", "API", "time_limit"),
        ("externally managed", "Running the notebooks", "externally"),
    ],
)
def test_search_shows_the_passage_and_lands_on_it(browser, query, chapter, words):
    with opened(browser, "play.html", **PHONE) as page:
        page.locator(".nav-overlay-icon").tap()
        page.get_by_role("textbox", name="Search").fill(query)
        page.keyboard.press("Enter")
        results = page.locator("#search-results li", has=page.locator("a[href*='#passage']", has_text=chapter))
        expect(results.last.locator("mark", has_text=words).first).to_be_visible()
        results.last.locator("a").tap()
        expect(page.locator(":target")).to_contain_text(words)
        page.evaluate("window.MathJax?.startup?.promise")
        expect(page.locator(":target")).to_be_in_viewport()


def test_search_opens_a_folded_answer_and_says_what_it_lacks(browser):
    with opened(browser, CHAPTERS["03"]) as page:
        folded = page.locator("section > details p:not(:has(.math))").last
        anchor, text = folded.get_attribute("id"), folded.text_content()
        page.goto(f"{SITE.as_uri()}/search.html?q={'+'.join(re.findall(r'[A-Za-z]+', text))}")
        page.locator(f"#search-results a[href$='#{anchor}']").first.click()
        expect(page.locator(":target")).to_be_in_viewport()
        for query, message in ("<i>zqzq</i>", "Nothing was found"), ("the", "Nothing"), ("zqzq duel", "No passage has"):
            page.goto(f"{SITE.as_uri()}/search.html?q={query}")
            expect(page.locator("#search-results h2")).to_have_text(f"Search: {query}")
            expect(page.locator(".search-summary")).to_contain_text(message)


@pytest.mark.parametrize("name", ["tree_optimal", "face_cards"])
def test_a_tap_gives_a_figure_that_can_be_read_and_scrolled(browser, name):
    svg = (SITE / f"figures/{name}.svg").read_text("utf-8")
    points_wide = float(re.search(r'width="([\d.]+)pt"', svg)[1])
    smallest = 100 * min(map(float, re.findall(r"scale\((0\.\d+) -\1\)", svg)))  # letters are drawn at 100 pt
    with opened(browser, CHAPTERS["04"], **PHONE) as page:
        page.locator(f"#{name} img:visible").tap()
        place, large = page.evaluate("scrollY"), page.locator("dialog img:visible")
        assert smallest * large.bounding_box()["width"] / points_wide >= 12
        page.locator("dialog .picture").evaluate("picture => picture.scrollTo(0, 0)")
        assert (large.bounding_box()["x"], large.bounding_box()["y"]) == (0, 0)
        page.mouse.move(200, 300)
        page.mouse.wheel(2000, 2000)
        page.wait_for_function("image => image.getBoundingClientRect().right < 391", arg=large.element_handle())
        page.get_by_role("button", name="Close").tap()
        expect(page.locator("dialog")).to_have_count(0)
        assert page.evaluate("scrollY") == place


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
