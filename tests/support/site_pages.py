"""Open the pages that `make site` wrote, from disk in Chromium, with every outside request blocked."""

import re
from contextlib import contextmanager

import pytest
from playwright.sync_api import sync_playwright

from support.players import CHROMIUM
from support.tutorial import NOTEBOOKS, ROOT

SITE = ROOT / "site"
CHAPTERS = {n: "index.html" if n == "00" else f"notebooks/{path.stem}.html" for n, path in NOTEBOOKS.items()}
PHONE = {"viewport": {"width": 390, "height": 664}, "has_touch": True, "is_mobile": True}
LAPTOP = {"viewport": {"width": 1280, "height": 720}}


@pytest.fixture(scope="module")
def browser():
    assert SITE.is_dir(), "run `make site` first"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@contextmanager
def opened(browser, name, **options):
    page, faults = browser.new_page(**options), []
    page.route(re.compile("^(?!file:)"), lambda route: (faults.append(route.request.url), route.abort()))
    page.on("requestfailed", lambda request: "ABORTED" in request.failure or faults.append(request.url))
    page.on("pageerror", lambda error: faults.append(str(error)))
    page.goto(f"{SITE.as_uri()}/{name}")
    page.evaluate("window.MathJax?.startup?.promise")
    yield page
    page.close()
    assert faults == []


def saved(link):
    """Click a link, and return the name and the bytes of the file that the browser saves."""
    with link.page.expect_download() as saving:
        link.click()
    return saving.value.suggested_filename, saving.value.path().read_bytes()


def smallest_lettering(figure, width):
    """Return the size of a figure's smallest letters when it is shown at some width, in the same unit."""
    svg = (SITE / f"figures/{figure}.svg").read_text("utf-8")
    points_wide = float(re.search(r'width="([\d.]+)pt"', svg)[1])
    smallest = 100 * min(map(float, re.findall(r"scale\((0\.\d+) -\1\)", svg)))  # letters are drawn at 100 pt
    return smallest * width / points_wide
