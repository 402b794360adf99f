"""Every game, and the site's enlarged figure, in Firefox and WebKit as Debian builds them.

Playwright drives only its own builds, so these tests use Selenium. It is given the path of each driver, so Selenium
Manager, which downloads drivers and sends statistics, never runs.
"""

import os
import shutil
import subprocess
from contextlib import contextmanager

import pytest

import halving
from halving import widgets
from support.bare_page import duel_game
from support.site_pages import CHAPTERS, SITE

pytestmark = pytest.mark.site
BACKSPACE = "\ue003"  # as WebDriver names the keys
TAB = "\ue004"
ENTER = "\ue007"
END = "\ue010"
SECONDS = 60  # to wait, on a busy machine


def find(program):
    path = shutil.which(program)
    if not path:
        give_up = pytest.fail if os.environ.get("HALVING_REQUIRE_BROWSER") else pytest.skip
        give_up(f"no {program} on PATH")
    return path


@contextmanager
def firefox(webdriver):
    options = webdriver.FirefoxOptions()
    options.binary_location = find("firefox-esr")
    options.add_argument("--headless")
    options.set_preference("network.dns.disabled", True)  # or Firefox would look for updates to its own settings
    with webdriver.Firefox(options, webdriver.FirefoxService(find("geckodriver"))) as driver:
        yield driver


@contextmanager
def webkit(webdriver):
    """WebKit has no headless mode, so it gets a screen of its own."""
    program = find("WebKitWebDriver")
    command = [find("Xvfb"), "-displayfd", "1", "-screen", "0", "1280x1000x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            display = {"DISPLAY": f":{screen.stdout.readline().strip()}", "GDK_BACKEND": "x11"}
            with webdriver.WebKitGTK(service=webdriver.WebKitGTKService(program, env=os.environ | display)) as driver:
                yield driver
        finally:
            screen.terminate()


@pytest.fixture(scope="module", params=[firefox, webkit])
def driver(request):
    from selenium import webdriver  # here, since it is slow to import and `make test` runs none of these

    with request.param(webdriver) as driver:
        driver.set_window_size(1000, 900)
        yield driver


def one(driver, selector):
    return driver.find_element("css selector", selector)


def every(driver, selector):
    return driver.find_elements("css selector", selector)


def press(driver, label):
    driver.find_element("xpath", f"//button[. = '{label}']").click()


def type_in(driver, keys):
    """Click first, as a reader would: WebKit lets no script move the focus into a frame."""
    entry = one(driver, "[type=text]")
    entry.click()
    entry.send_keys(keys)


def said(driver):
    return one(driver, "[role=status]").text


def turns(driver):
    """Count the turns until a game is over, and fail if it never is."""
    for turn in range(30):
        if every(driver, "[data-over]"):
            return
        yield turn
    pytest.fail(f"The game has stuck at: {said(driver)}")


def wait_for(driver, expression):
    from selenium.webdriver.support.wait import WebDriverWait

    WebDriverWait(driver, SECONDS, 0.05).until(lambda _: driver.execute_script(f"return {expression}"), expression)


@pytest.fixture
def start(driver, tmp_path):
    """Open a saved game in a frame as wide as a phone, since a window cannot be so narrow. It must stay that wide."""

    def start(game):
        halving.save_game(game, tmp_path / "game.html")
        post = tmp_path / "post.html"
        post.write_text("<!doctype html><iframe width=360 height=740 src=game.html></iframe>", encoding="utf-8")
        driver.get(post.as_uri())
        driver.switch_to.frame(0)

    yield start
    assert driver.execute_script("return document.documentElement.scrollWidth") <= 360


def test_guess_my_number(driver, start):
    start(widgets.guessing_game(20, cheat=True))
    for _ in range(5):
        low, high = (int(bound.text) for bound in every(driver, ".hg-fence b"))
        type_in(driver, f"{(low + high) // 2}{ENTER}")
    assert "You took 5 guesses." in said(driver)
    assert "nobody can win in fewer than 5 guesses" in one(driver, ".hg-ending").text
    driver.execute_script("return document.activeElement").send_keys(TAB)
    assert driver.execute_script("return document.activeElement").text == "New game"


def test_guess_my_word(driver, start):
    start(widgets.word_game())
    type_in(driver, "Aardvark")
    press(driver, "Guess")
    assert "after “aardvark”" in said(driver)
    for _ in turns(driver):
        driver.find_element("xpath", "//button[. = 'Hint']").send_keys(" ")
        type_in(driver, one(driver, "[role=status] b").text + ENTER)
    assert one(driver, ".hg-you").is_displayed()


def test_the_number_game(driver, start):
    start(widgets.number_game(3))
    for label in "Lower", "Higher":
        press(driver, label)
    assert said(driver).startswith("Two answers conflict")
    for label in "Undo answer 2", "Correct":
        press(driver, label)
    assert said(driver) == "Your number is 1, found in 2 guesses."


def test_the_face_game(driver, start, classic):
    start(widgets.face_game(classic))
    wait_for(driver, "[...document.images].filter((image) => image.naturalWidth > 0).length === 24")
    sam = classic.to_frame().loc["Sam"]
    for _ in turns(driver):
        question = one(driver, "[role=status] b").text.removesuffix("?")
        press(driver, "Yes" if sam[question] else "No")
    assert said(driver).startswith("Your face is Sam")
    press(driver, "Not yours?")
    driver.find_element("xpath", "//option[. = 'Tom']").click()
    assert "For Tom the answer is" in said(driver)


def test_the_duel(driver, start, classic):
    start(duel_game(classic))
    press(driver, "Hint")
    assert "Hint" in said(driver)
    for _ in turns(driver):
        if useful := every(driver, ".hg-ask[aria-disabled=false]"):
            useful[0].click()
        else:
            press(driver, "Name it")
    assert "You win!" in said(driver) or "The computer wins." in said(driver)


def test_the_size_explorer(driver, start):
    start(widgets.size_explorer(3))
    type_in(driver, END + BACKSPACE + "7" + ENTER)
    assert "mean 17/7" in said(driver)
    heights = [bar.rect["height"] for bar in every(driver, "rect")]
    assert heights == pytest.approx([heights[0] * count for count in (1, 2, 4)], abs=4)


def test_the_opening_explorer(driver, start, classic):
    start(widgets.opening_explorer(classic))
    one(driver, "option[value=earrings]").click()
    assert said(driver).startswith("Mean 21/4")
    assert len({name.rect["y"] for name in every(driver, ".hg-node b")}) == 24


def test_the_enlarged_figure(driver):
    assert SITE.is_dir(), "run `make site` first"
    chapter = (SITE / CHAPTERS["04"]).as_uri()
    driver.get(chapter)
    link = one(driver, "#three_trees a.enlarge")
    link.send_keys(ENTER)
    is_whole = """[...document.querySelectorAll(".viewer img")].some((image) => {
        const {left, top, right, bottom} = image.getBoundingClientRect();
        return image.naturalWidth > 0 && left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight;
    })"""
    wait_for(driver, is_whole)
    press(driver, "Zoom in")
    wait_for(driver, f"!{is_whole}")

    driver.back()
    wait_for(driver, "!document.querySelector('.viewer')")
    assert driver.current_url == chapter

    link.send_keys(ENTER)
    press(driver, "Close")
    wait_for(driver, "!document.querySelector('.viewer') && !history.state?.enlarged")
    assert driver.current_url == chapter
