"""Each page of the site: its links, downloads, games and printing."""

import re
import tomllib
import zipfile
from functools import cache
from pathlib import Path
from urllib.parse import urldefrag, urlsplit
from urllib.request import url2pathname

import pytest
from playwright.sync_api import expect

from halving._cli.tutorial import copy_tutorial
from support.players import needs_browser, play_all
from support.site_pages import CHAPTERS, SITE, browser, opened, saved, smallest_lettering  # noqa: F401
from support.tutorial import NOTEBOOKS, ROOT, cells, stored_text

# ruff: noqa: F811
pytestmark = [pytest.mark.site, needs_browser]

NARROW = {"width": 360, "height": 740}
MANUAL = [page for page in sorted(ROOT.glob("docs/**/*.md")) if "website" not in page.relative_to(ROOT).parts]
PAGES = [*MANUAL, ROOT / "src/halving/data/README.md", *ROOT.glob("CHANGELOG.md")]
PAGES = [page.relative_to(ROOT).with_suffix(".html").as_posix() for page in PAGES]
DATA_FILES = [file for file in ROOT.glob("notebooks/[!.]*.*") if file.suffix != ".ipynb"]
VERSION = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
SOURCES = {  # in each of these chapters, some figures use other people's data and some do not
    "gamble_map_narrow": [],
    "duel_openings": ["Chalkdust"],
    "five_word_trees": [],
    "real_words_ecdf": ["Ngrams"],
    "twelve_coins": [],
    "wordle_game": ["SCOWL"],
    "pool_tree": [],
}

# Of the tables and formulas that overflow, those that do not say so.
WITHOUT_A_CUE = """() => [...document.querySelectorAll("article div")]
    .filter(box => box.querySelector("table, mjx-container") && box.scrollWidth > box.clientWidth + 2)
    .filter(box => getComputedStyle(box).overflowX == "auto" && !box.closest(".halving-game"))
    .filter(box => !getComputedStyle(box, "::before").content.includes("Scroll")).length == 0"""


@pytest.fixture(scope="module")
def own_folder(tmp_path_factory):
    """What `halving lab` gives a reader. A notebook from the site must fit in there."""
    return copy_tutorial(tmp_path_factory.mktemp("own")).parent


@cache
def ids_in(file):
    return set(re.findall(r' id="([^"]*)"', file.read_text("utf-8")))


def leads_somewhere(address):
    address, anchor = urldefrag(address)
    file = Path(url2pathname(urlsplit(address).path))
    return SITE in file.parents and file.is_file() and (not anchor or anchor in ids_in(file))


def addresses(links):
    return links.evaluate_all("all => all.map(link => link.href)")


def figures_of(number):
    return re.findall(r"<Figure (\S+) \w+>", stored_text(number))


def check_page(page):
    links = set(addresses(page.locator("a[href]")))
    assert len(links) > 15
    assert [link for link in links if not link.startswith("http") and not leads_somewhere(link)] == []
    assert page.locator("img:not([alt]), img[alt='']:not(.halving-game img)").count() == 0  # games have decorative ones
    images = page.locator("img").evaluate_all("all => all.map(i => [i.src, i.naturalWidth || i.loading])")
    assert [address for address, works in images if works == "auto" or not leads_to_an_image(address)] == []
    assert page.locator(".math:not(:has(mjx-container)), [data-mml-node=merror]").count() == 0
    expect(page.locator("footer").get_by_role("link", name="Cite", exact=True)).to_be_visible()
    page.locator("details").evaluate_all("all => all.forEach(fold => { fold.open = true; })")
    page.wait_for_function(WITHOUT_A_CUE)
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


def leads_to_an_image(address):
    return address.startswith("data:") or leads_somewhere(address)


@pytest.mark.parametrize("name", [*PAGES, "play.html", "source.html", "licences.html", "search.html"])
def test_a_page_on_a_phone(browser, name):
    with opened(browser, name, viewport=NARROW) as page:
        check_page(page)


@pytest.mark.parametrize("number", CHAPTERS)
def test_a_chapter_on_a_phone(browser, own_folder, number):
    code, prose = ("\n".join(cell.source for cell in cells(number, kind)) for kind in ("code", "markdown"))
    with opened(browser, CHAPTERS[number], viewport=NARROW) as page:
        wanted = [f"figures/{name}.{kind}" for name in figures_of(number) for kind in ("svg", "pdf", "png", "csv")]
        assert addresses(page.locator("figure:not(.animation) .downloads a")) == [
            (SITE / file).as_uri() for file in wanted
        ]
        assert all((SITE / file).read_bytes() == (ROOT / file).read_bytes() for file in wanted)
        place = f"chapter {int(number)}" if int(number) else "the introduction"
        credits = page.locator("figure:not(.animation) .credit p", has_text=f"{place} of")
        assert credits.count() == len(figures_of(number))
        files = [NOTEBOOKS[number], *(file for file in sorted(DATA_FILES) if file.name in code)]
        for link, file in zip(page.locator(".notebook a").all(), files, strict=True):
            assert saved(link) == (file.name, (own_folder / file.name).read_bytes())

        assert page.locator("a.in-notebook").count() == len(re.findall(r"In\s+the\s+notebook,", prose))
        for file in re.findall(r"\]\(\.\./((?:docs|src)/\S+?)\)", prose):
            address = file.removesuffix(".md").replace(".", "_") + ".html"
            assert page.locator(f"article a[href*='{address}']").count() > 0
        if number != "00":
            folded = page.locator("details.setup:not([open]) .cell_input").all_text_contents()
            opening = [cells(number, "code")[0], *cells(number, tag="parameters")]
            assert [text.strip() for text in folded[:2]] == [cell.source for cell in opening]
            assert page.locator("details.above-input:not([open])").count() == len(cells(number, tag="hide-input"))
        answers = page.locator("details:not([open]):has(> summary:text-is('Solution')):has(pre)")
        assert answers.count() == len(cells(number, tag="answer"))
        assert page.locator("mjx-container[display]").count() >= bool(re.search(r"(?m)^\$\$", prose))

        assert len(play_all(page)) == stored_text(number).count("<Game ")
        check_page(page)


def test_a_marked_sentence_leads_to_the_package_and_back_again(browser):
    with opened(browser, CHAPTERS["08"], viewport=NARROW) as page:
        sentence, commands = page.locator("a.in-notebook:visible").last, page.locator("#how-to-run pre")
        for _ in range(2):
            sentence.click()
            expect(commands).to_be_in_viewport()
            expect(sentence).not_to_be_in_viewport()
            page.go_back()
            expect(sentence).to_be_in_viewport()
        with page.expect_download() as saving:
            page.get_by_role("link", name="the Halving package").click()
        wheel = saving.value.suggested_filename
        assert commands.inner_text().splitlines() == [f"python -m pip install {wheel}", "python -m halving lab ."]
        with zipfile.ZipFile(saving.value.path()) as package:
            for file in *NOTEBOOKS.values(), *DATA_FILES:
                assert package.read(f"halving/notebooks/{file.name}") == file.read_bytes()
    with opened(browser, "docs/install.html") as page:
        assert set(re.findall(r"halving-\S+\.whl", page.locator("article").inner_text())) == {wheel}
        assert addresses(page.locator("article a[download]")) == [(SITE / wheel).as_uri()]


def test_the_front_page_opens_with_faces_to_play(browser):
    with opened(browser, "index.html", viewport=NARROW) as page:
        expect(page.locator(".hg-card img")).to_have_count(24)
        expect(page.locator(".hg-card img").first).to_be_in_viewport()
        expect(page.locator("article li", has_text="Checking the article")).to_contain_text("optional")
        expect(page.locator(".sidebar-tree > .caption").last).to_have_text("For developers")
        assert {(SITE / name).as_uri() for name in PAGES} <= set(addresses(page.locator(".sidebar-tree a")))
        expect(page.locator("article a[href='docs/classroom/lesson.html']")).to_be_visible()


def test_the_gallery_opens_with_the_citation_and_credits_only_the_data_in_each_figure(browser):
    with opened(browser, "gallery.html", viewport=NARROW) as page:
        expect(page.locator(".citation")).to_be_in_viewport(ratio=1)
        expect(page.locator(".citation")).to_contain_text(f"Version {VERSION}")
        shown = page.locator("figure:not(.animation)").evaluate_all("all => all.map(figure => figure.id)")
        assert shown == [name for number in NOTEBOOKS for name in figures_of(number)]
        expect(page.locator("figure.animation")).to_have_count(2)
        for name, sources in SOURCES.items():
            credit = page.locator(f"#{name} .credit p").text_content()
            assert re.findall("Chalkdust|Ngrams|SCOWL|nbval", credit) == sources, name
        check_page(page)


def test_the_licences_are_whole():
    texts = {file.stem: " ".join(file.read_text("utf-8").split()) for file in SITE.glob("licences/*")}
    assert set(re.findall(r'href="licences/(.+?)\.txt"', (SITE / "licences.html").read_text("utf-8"))) == set(texts)
    assert texts["mathjax"].startswith("Apache License Version 2.0")
    assert "Kevin Atkinson" in texts["scowl"] and "Luca Ongaro" in texts["minisearch"]
    assert [name for name, text in texts.items() if "AS IS" not in text] == []


@pytest.mark.parametrize("name, pages, pictures", [("worksheet", 2, 0), ("lesson", 2, 0), ("sheets", 1, 2)])
def test_the_lesson_pack_prints(browser, name, pages, pictures):
    with opened(browser, f"docs/classroom/{name}.html", color_scheme="dark") as page:
        for paper in "A4", "Letter":
            assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper))) == pages, paper
        page.emulate_media(media="print")
        expect(page.locator("article p").first).to_have_css("color", "rgb(0, 0, 0)")
        expect(page.locator("article img:visible")).to_have_count(pictures)


def test_the_printed_sheets_fill_their_page_with_lettering_that_can_be_read(browser):
    within_the_margins = {"width": 673, "height": 950}  # pixels, at 96 to the inch: A4 across, and Letter down
    with opened(browser, "docs/classroom/sheets.html", viewport=within_the_margins) as page:
        page.emulate_media(media="print")
        first, second = (sheet.bounding_box() for sheet in page.locator("img.sheet").all())
        assert smallest_lettering("half_sheet", first["width"] * 72 / 96) >= 8
        assert first["width"] > 0.95 * 673 and first["height"] + second["height"] > 0.9 * 950
