"""What the site adds to the book: the drawers, the ways from page to page, the source, and the Play page."""

import re
from itertools import pairwise

import pytest
from playwright.sync_api import expect

from games.test_game_controls import FAULTS
from support.bare_page import SEEDED
from support.players import needs_browser, play_all, play_face, status
from support.site_pages import CHAPTERS, LAPTOP, PHONE, SITE, browser, opened  # noqa: F401
from support.tutorial import ROOT

# ruff: noqa: F811
pytestmark = [pytest.mark.site, needs_browser]

FOCUSED = """() => {
    const { left, right } = document.activeElement.getBoundingClientRect();
    return right <= 0 || left >= innerWidth ? "out of sight" : document.activeElement.id || document.activeElement.text;
}"""
BROKEN_NAMES = r"""all => all.flatMap(code => {
    const texts = document.createTreeWalker(code, NodeFilter.SHOW_TEXT), broken = [];
    while (texts.nextNode()) {
        for (const name of texts.currentNode.data.matchAll(/\w+/g)) {
            const range = new Range();
            range.setStart(texts.currentNode, name.index);
            range.setEnd(texts.currentNode, name.index + name[0].length);
            if (range.getClientRects().length > 1) broken.push(name[0]);
        }
    }
    return broken;
})"""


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


def test_next_leads_from_the_front_page_through_every_chapter(browser):
    with opened(browser, "index.html", **PHONE) as page:
        page.locator("a.next-page").tap()
        page.wait_for_url((SITE / CHAPTERS["01"]).as_uri())
        page.locator("a.prev-page").tap()
        page.wait_for_url((SITE / "index.html").as_uri())
    for this, following in pairwise(CHAPTERS.values()):
        link = re.search(r'class="next-page" href="(.*?)"', (SITE / this).read_text("utf-8"))[1]
        assert following.endswith(link)


def test_a_phone_breaks_no_name_in_the_api(browser):
    with opened(browser, "docs/api.html", **PHONE) as page:
        assert page.locator("td code").count() > 50
        assert page.locator("td code").evaluate_all(BROKEN_NAMES) == []


@pytest.mark.parametrize("screen", [PHONE, LAPTOP], ids=["phone", "laptop"])
def test_a_chapter_leads_to_its_source_whole_and_in_colour(browser, screen):
    with opened(browser, CHAPTERS["10"], **screen) as page:
        link = page.locator("article a[href$='_py.html']").last
        file = ROOT / link.inner_text()
        link.click()
        expect(page.locator("h1")).to_contain_text(file.name)
        listing = page.locator("pre.source")
        assert listing.text_content() == file.read_text("utf-8")
        colours = listing.locator("span").evaluate_all("all => all.map(span => getComputedStyle(span).color)")
        assert len(set(colours)) > 3
        assert listing.evaluate("box => box.scrollWidth <= box.clientWidth")
        expect(page.locator(f"article a[href$='{CHAPTERS['10']}']")).to_be_in_viewport()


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
        assert page.locator("[data-game=duel]").evaluate(FAULTS, 4) == []


def test_on_arrival_a_phone_shows_every_question_and_the_ways_to_the_other_games(browser):
    with opened(browser, "play.html", **PHONE) as page:
        questions, ways = page.locator(".hg-ask"), page.locator(".other-games a")
        expect(questions).to_have_count(22)
        for each in *questions.all(), *ways.all():
            expect(each).to_be_in_viewport(ratio=1)
        for way, kind in zip(ways.all(), ["guessing", "word"], strict=True):
            way.tap()
            expect(page.locator(f"[data-game={kind}] input").first).to_be_in_viewport()
        assert play_all(page) == ["duel", "guessing", "guessing", "word"]


def test_chapter_6_links_to_its_own_deal(browser):
    with opened(browser, CHAPTERS["06"], **PHONE) as page:
        page.locator("article a[href*='play.html?']").first.tap()
        page.wait_for_url(re.compile("play.html"))
        expect(page.locator("[data-game=duel]")).to_contain_text("You hold Sam")
