"""A figure on the site: its large view, its downloads, its dark style, and the animations."""

import io
import re
import time

import pytest
from PIL import Image, ImageChops
from playwright.sync_api import expect

from support.players import button, needs_browser
from support.site_pages import CHAPTERS, LAPTOP, PHONE, SITE, browser, opened, saved, smallest_lettering  # noqa: F401
from support.tutorial import ROOT

# ruff: noqa: F811
pytestmark = [pytest.mark.site, needs_browser]
on_each_screen = pytest.mark.parametrize("screen", [PHONE, LAPTOP], ids=["phone", "laptop"])
ANIMATED = {"01": "shrinking_range", "04": "faces_going_down"}


def enlarge(page, name):
    """Open a figure, wait until a tap would be a new one, and return the large picture."""
    page.locator(f"#{name} a.enlarge").click()
    page.wait_for_timeout(550)
    return page.locator("dialog img")


def is_closed(page):
    expect(page.locator("dialog")).to_have_count(0)
    page.wait_for_function("history.state === null")
    return True


@on_each_screen
def test_a_figure_opens_whole_and_as_large_as_fits(browser, screen):
    with opened(browser, CHAPTERS["04"], **screen) as page:
        for name in "three_trees", "face_cards", "strategies_compared":
            large = enlarge(page, name)
            expect(large).to_be_in_viewport(ratio=1)
            picture, room = large.bounding_box(), page.locator("dialog .picture").bounding_box()
            assert 0.99 < max(picture[side] / room[side] for side in ("width", "height")) <= 1
            button(page, "Close").click()
            assert is_closed(page)


def test_a_tap_zooms_in_on_its_place_far_enough_to_read_and_out_again(browser):
    with opened(browser, CHAPTERS["04"], **PHONE) as page:
        large = enlarge(page, "three_trees")
        whole = large.bounding_box()
        x, y = whole["x"] + 0.8 * whole["width"], whole["y"] + 0.5 * whole["height"]
        page.touchscreen.tap(x, y)
        zoomed = large.bounding_box()
        assert smallest_lettering("three_trees", zoomed["width"]) >= 12
        place = zoomed["x"] + 0.8 * zoomed["width"], zoomed["y"] + 0.5 * zoomed["height"]
        assert place == pytest.approx((x, y), abs=3)

        page.mouse.move(200, 300)
        page.mouse.wheel(-2000, -2000)
        page.wait_for_function("image => image.getBoundingClientRect().left === 0", arg=large.element_handle())
        page.touchscreen.tap(50, 50)
        assert large.bounding_box() == whole

        for _ in range(2):  # at once, which is no double tap
            button(page, "Zoom in").tap()
        assert large.bounding_box()["width"] == pytest.approx(2.25 * whole["width"], abs=1)
        for _ in range(3):
            button(page, "Zoom out").tap()
        assert large.bounding_box() == whole

        page.set_viewport_size({"width": 664, "height": 390})
        expect(large).to_be_in_viewport(ratio=1)


@on_each_screen
def test_back_closes_a_figure_and_keeps_the_readers_place(browser, screen):
    with opened(browser, "licences.html", **screen) as page:
        page.goto((SITE / CHAPTERS["04"]).as_uri())
        page.evaluate("window.MathJax?.startup?.promise")
        enlarge(page, "three_trees")
        place = page.evaluate("scrollY")
        page.go_back()
        assert is_closed(page) and page.url.endswith(CHAPTERS["04"])
        assert abs(page.evaluate("scrollY") - place) <= 1  # the browser restores a whole number of pixels

        page.go_forward()
        button(page, "Close").click()
        assert is_closed(page)
        page.go_back()  # closing took back its own step
        assert page.url.endswith("licences.html")


def test_a_double_tap_counts_once(browser):
    with opened(browser, CHAPTERS["04"], **PHONE) as page:
        screen = page.context.new_cdp_session(page)

        def double_tap(x, y):
            """Each tap carries its own time, which a busy machine cannot stretch."""
            page.wait_for_timeout(800)
            start = time.time()
            for i, kind in enumerate(["mousePressed", "mouseReleased"] * 2):
                tap = {"type": kind, "x": x, "y": y, "button": "left", "clickCount": 1, "timestamp": start + i / 20}
                screen.send("Input.dispatchMouseEvent", tap)

        page.locator("#three_trees a.enlarge").evaluate("link => link.scrollIntoView({block: 'end'})")
        double_tap(330, 640)  # Close is about to appear here
        large = page.locator("dialog img")
        expect(large).to_be_in_viewport(ratio=1)
        double_tap(200, 300)
        assert large.bounding_box()["width"] >= 799
        double_tap(330, 640)  # and the figure is still beneath it
        assert is_closed(page)


def test_the_keyboard_sees_opens_zooms_and_closes_a_tall_figure(browser):
    with opened(browser, CHAPTERS["04"], **LAPTOP) as page:
        link = page.locator("#three_trees a.enlarge")
        link.focus()
        page.keyboard.press("Shift+Tab")
        page.keyboard.press("Tab")
        assert link.bounding_box()["height"] > page.viewport_size["height"]
        with_ring = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
        link.blur()
        without = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
        left, top, right, bottom = ImageChops.difference(with_ring, without).getbbox()
        assert right - left >= link.bounding_box()["width"] - 2 and bottom - top > 300

        link.press("Enter")
        large = page.locator("dialog img")
        page.keyboard.press("+")
        before = large.bounding_box()["y"]
        page.keyboard.press("ArrowDown")
        page.wait_for_function(f"image => image.getBoundingClientRect().y < {before}", arg=large.element_handle())
        page.keyboard.press("-")
        expect(large).to_be_in_viewport(ratio=1)
        page.keyboard.press("Escape")
        assert is_closed(page)
        expect(link).to_be_focused()


def test_from_disk_each_format_is_saved_and_the_page_stays(browser):
    with opened(browser, CHAPTERS["01"]) as page:
        for kind in "svg", "pdf", "png", "csv":
            link = page.locator("#shrinking_range").get_by_role("link", name=kind.upper(), exact=True)
            assert saved(link) == (f"shrinking_range.{kind}", (ROOT / f"figures/shrinking_range.{kind}").read_bytes())
        assert page.url.endswith(CHAPTERS["01"])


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


def plays(image):
    """Wait until three more frames have been shown."""
    image.evaluate("image => { image.shown = new Set(); image.onload = () => image.shown.add(image.src); }")
    return image.page.wait_for_function("image => image.shown.size >= 3", arg=image.element_handle())


def stands_still(image):
    frame = image.get_attribute("src")
    image.page.wait_for_timeout(4000)  # longer than any frame lasts
    return image.get_attribute("src") == frame


@pytest.mark.parametrize("number, theme", [("01", "light"), ("04", "dark")])
def test_an_animation_plays_beside_its_figure_with_a_pause_a_download_and_a_credit(browser, number, theme):
    name = ANIMATED[number]
    with opened(browser, CHAPTERS[number], color_scheme=theme, **PHONE) as page:
        animation = page.locator(f"#{name} + figure.animation")
        image = animation.locator("img:visible")
        animation.scroll_into_view_if_needed()
        assert plays(image)
        button(animation, "Pause").tap()
        assert stands_still(image)
        corner = Image.open(io.BytesIO(image.screenshot())).convert("L").getpixel((3, 3))
        assert (corner < 128) == (theme == "dark")

        file, content = saved(animation.get_by_role("link", name="GIF"))
        assert file == f"{name}.gif"
        frames = SITE / ("figures/dark" if theme == "dark" else "figures") / name
        assert Image.open(io.BytesIO(content)).n_frames == len(list(frames.iterdir())) > 10
        assert animation.locator(".credit p").text_content() == page.locator(f"#{name} .credit p").text_content()


def test_under_reduced_motion_an_animation_waits_to_be_played(browser):
    with opened(browser, CHAPTERS["04"], reduced_motion="reduce") as page:
        animation = page.locator("figure.animation")
        animation.scroll_into_view_if_needed()
        assert stands_still(animation.locator("img:visible"))
        button(animation, "Play").press("Enter")
        assert plays(animation.locator("img:visible"))


def test_the_animations_show_the_same_games_as_their_figures():
    numbers, faces = ((ROOT / f"figures/{name}.csv").read_text("utf-8").splitlines() for name in ANIMATED.values())
    code = (ROOT / "docs/website/animations.py").read_text("utf-8")
    first_guess, secret = (int(line.split(",")[1]) for line in (numbers[1], numbers[-1]))
    assert f"plots.search({2 * first_guess:_}, {secret:_}," in code
    assert f'classic_board(), "{faces[1].split(",")[0]}",' in code


def test_an_animation_that_a_notebook_shows_gets_the_same_controls(browser):
    with opened(browser, CHAPTERS["08"], reduced_motion="reduce") as page:
        expect(page.locator("img[src^='data:image/gif']")).to_have_count(0)
        animation = page.locator("figure.animation")
        assert saved(animation.get_by_role("link", name="GIF"))[1].startswith(b"GIF")
        button(animation, "Play").click()
        assert plays(animation.locator("img:visible"))
