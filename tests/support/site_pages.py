"""Open the pages that `make site` wrote, from disk in Chromium, with every outside request blocked."""

import re
from contextlib import contextmanager

import pytest
from playwright.sync_api import sync_playwright

from support.players import CHROMIUM
from support.tutorial import NOTEBOOKS, ROOT

SITE = ROOT / "site"
CHAPTERS = {n: "index.html" if n == "00" else f"notebooks/{path.stem}.html" for n, path in NOTEBOOKS.items()}
PHONE = {"viewport": {"width": 390, "height": 800}, "has_touch": True, "is_mobile": True}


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
