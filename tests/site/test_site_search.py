"""The site's search, from disk."""

import re
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from support.players import needs_browser
from support.site_pages import CHAPTERS, PHONE, SITE, browser, opened  # noqa: F401

# ruff: noqa: F811
pytestmark = [pytest.mark.site, needs_browser]


@pytest.fixture(scope="module")
def search(browser):
    """Return a function that gives a query's summary, the sections found, and the words marked in them."""
    with opened(browser, "search.html", **PHONE) as page:

        def search(query):
            page.goto(f"{SITE.as_uri()}/search.html?q={quote(query)}")
            assert page.get_by_role("searchbox").input_value() == query
            summary, links, marks = (
                page.locator(f"#search-results {part}") for part in (".search-summary", "a", "mark")
            )
            return summary.text_content(), links.all_text_contents(), {m.lower() for m in marks.all_text_contents()}

        yield search


@pytest.mark.parametrize(
    "query, chapter, word",
    [
        ("17.04", "2. Guess my word", "17.04"),
        ("267751", "3. Powers of two", "267,751"),
        ("113/24", "4. Guess Who", "113"),
        ("summary", "1. Why twenty guesses cover a million › Summary", "summary"),
        ("guess who", "4. Guess Who", "who"),
        ("Huffman's methods", "10. Bits", "method"),
        ("what is entrop", "10. Bits", "entropy"),
        ("optimal_tree time_limit", "API", "time_limit"),
    ],
)
def test_words_numbers_and_beginnings_are_found(search, query, chapter, word):
    summary, sections, marked = search(query)
    assert summary.startswith("Found in") and word in marked
    assert any(section.startswith(chapter) for section in sections)


def test_the_inside_of_a_word_is_no_match(search):
    _, sections, marked = search("hat")
    assert "hat" in marked and all(word.startswith("hat") for word in marked)
    assert len(sections) < 40  # nearly every section has "that" or "what"


@pytest.mark.parametrize("typed, meant", [("earings", "earrings"), ("entrpy", "entropy"), ("wordel", "wordle")])
def test_a_misspelt_word_gives_the_nearest(search, typed, meant):
    summary, sections, marked = search(typed)
    assert summary.startswith(f"No “{typed}”: the nearest word is “{meant}”.") and meant in marked
    assert sections == search(meant)[1]


@pytest.mark.parametrize(
    "query, saying",
    [('<zqzq id="zqzq_">', "No passage has"), ("zqzq", "Nothing"), ("17.0499", "Nothing"), ("?", "Nothing")],
)
def test_what_is_lacking_is_said(search, query, saying):
    assert search(query)[0].startswith(saying)


@pytest.mark.parametrize(
    "query, chapter, term",
    [
        ("entropy", "10", "entropy"),
        ("What is entropy?", "10", "entropy"),
        ("ECDF", "02", "empirical cumulative distribution function"),
        ("positions", "04", "position"),
    ],
)
def test_a_definition_comes_first(browser, query, chapter, term):
    with opened(browser, f"search.html?q={quote(query)}", **PHONE) as page:
        page.locator("#search-results a").first.tap()
        page.wait_for_url(re.compile(CHAPTERS[chapter]))
        expect(page.locator(":target strong", has_text=term)).to_be_in_viewport()


def test_excerpts_show_formulas_and_no_tex(browser, search):
    for query in "log mean", "entropy", "chance":
        with opened(browser, f"search.html?q={query}", **PHONE) as page:
            expect(page.locator("#search-results mjx-container").first).to_be_visible()
            assert not re.findall(r"cdot|\\\(|\\frac|[⟦⟧]", page.locator("#search-results").inner_text())
            assert page.locator("[data-mml-node=merror]").count() == 0
            assert page.evaluate("document.documentElement.scrollWidth") == 390
    assert not search("cdot")[0].startswith("Found")


def test_a_search_spoils_no_exercise(browser):
    with opened(browser, "search.html") as page:
        indexed = page.evaluate("PASSAGES.map(([address]) => address)")
    with opened(browser, CHAPTERS["10"]) as page:
        spoilers = page.locator("form.exercise, details:has(> summary:text-matches('^(Hint|Solution)$'))")
        assert spoilers.count() > 6 and spoilers.locator("[id^=passage-]").count() == 0
        assert "waiting" not in page.locator("article").inner_text()
        question = page.locator("p:has(> strong:text-matches('^Exercise'))").first
        assert f"{CHAPTERS['10']}#{question.get_attribute('id')}" in indexed


def test_from_the_sidebar_to_folded_code(browser):
    with opened(browser, CHAPTERS["03"], **PHONE) as page:
        folded = page.locator("details.above-input pre").last
        anchor, text = folded.get_attribute("id"), folded.text_content()
        page.locator(".nav-overlay-icon").tap()
        page.get_by_role("textbox", name="Search").fill(" ".join(re.findall(r"[A-Za-z]+", text)))
        page.keyboard.press("Enter")
        page.locator(f"#search-results a[href$='#{anchor}']").first.tap()
        page.wait_for_url(re.compile(f"#{anchor}$"))
        page.evaluate("window.MathJax?.startup?.promise")
        expect(page.locator(":target")).to_be_in_viewport()
